//! Writes a definition as ZRF, by way of the rules that it builds.

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{BeyondZrf, Extension, RuleKind, Rules};

use super::{Loss, Written, loss::NO_NEAREST_GAME};
use crate::Definition;

/// Prints rules as ZRF, and fails on any that ZRF cannot express. This crate does not know that syntax.
pub type ZrfPrinter = fn(&Rules) -> Result<String>;

/// The nearest game may lack a move limit, or have another rule of repetition. It lacks nothing else.
pub(super) fn write(definition: &Definition, print: ZrfPrinter) -> Result<Written> {
    let mut rules = definition.to_rules()?;
    let losses: Vec<_> = rules.beyond_zrf().into_iter().map(|rule| loss_of(definition, rule)).collect();
    if losses.iter().any(Loss::leaves_no_game) {
        return Ok(Written::nothing(definition, losses));
    }
    if !losses.is_empty() {
        rules = rules.without(RuleKind::MoveLimit).without(RuleKind::Repetition);
    }
    Ok(Written { text: print(&rules)?, definition: definition.clone(), losses, doubt: None })
}

fn loss_of(definition: &Definition, BeyondZrf { extension, span, kind }: BeyondZrf) -> Loss {
    let span = span.or_else(|| span_of(definition, extension));
    match kind {
        Some(RuleKind::MoveLimit) => Loss::of_move_limit("ZRF cannot count moves", span),
        Some(kind @ RuleKind::Repetition) => {
            let reason =
                "ZRF knows only the third time that a board stands, with what has moved and no hands";
            Loss::of_rule("the rule of repetition".into(), reason.into(), "ZRF's own rule holds")
                .at(span)
                .with_kind(kind)
        }
        None => {
            let has_stacks = definition.pieces.iter().any(|piece| piece.stack.is_some());
            let reason = if extension == Extension::Goal && has_stacks {
                "ZRF has no such rule, and cannot count pieces by the heights of their stacks"
            } else {
                "ZRF has no such rule"
            };
            Loss::of_rule(extension.to_string().as_str().into(), reason.into(), NO_NEAREST_GAME).at(span)
        }
    }
}

/// Where a rule was written that is only a switch in `Rules`.
fn span_of(definition: &Definition, extension: Extension) -> Option<Span> {
    let span = match extension {
        Extension::SharedPiece => definition.pieces.iter().find(|piece| piece.is_shared)?.span.as_ref(),
        Extension::CaptureToHand | Extension::CreationFromStore => definition.hands.span.as_ref(),
        _ => None,
    };
    span.or(definition.spans.header.as_ref()).cloned()
}
