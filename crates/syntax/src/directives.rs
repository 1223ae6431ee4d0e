//! The comments that tell `zrf` what ZRF has no words for, and that Zillions ignores.
//!
//! ```text
//! ; zrf: secret TYPE... as TYPE
//! ; zrf: mark ATTRIBUTE "NAME" [on TYPE...] [while TYPE...]
//! ```

use std::sync::Arc;

use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, Errors, Origin, Result, Span, did_you_mean, shortened};
use zrf_rules::Rules;

use crate::tokens::{DIRECTIVE, Token, TokenKind, tokens};

const SECRET_FORM: &str = "write `; zrf: secret Spy as Pawn`";
const MARK_FORM: &str =
    "write `; zrf: mark armed? \"Shield\"`, and then `on` and `while` with types if need be";

#[derive(Clone)]
pub(crate) enum Directive {
    Secret { kinds: Vec<Span>, seen_as: Span },
    Mark { attribute: Span, name: String, on: Vec<Span>, while_present: Vec<Span> },
}

/// The directives of a file and of those that it includes. A misspelt one is an error, since it would leak a secret.
pub(crate) fn directives(texts: &[Arc<Origin>]) -> Result<Vec<Directive>> {
    let (mut found, mut errors) = (Vec::new(), Errors::default());
    for origin in texts.iter().filter(|origin| origin.text().to_ascii_lowercase().contains(DIRECTIVE)) {
        for comment in tokens(origin.text()).filter(|token| token.kind == TokenKind::Comment) {
            match parse(origin, comment) {
                Ok(directive) => found.extend(directive),
                Err(error) => errors.push(error),
            }
        }
    }
    if !found.is_empty() {
        let all = texts.iter().flat_map(|origin| tokens(origin.text()));
        let names: FxHashSet<_> =
            all.filter(|token| token.kind == TokenKind::Name).map(|token| token.text).collect();
        for name in found.iter().flat_map(Directive::names).filter(|name| !names.contains(name.text())) {
            let error = Error::invalid(format!("the rules have no `{}`", shortened(name.text())));
            errors.push(error.at(name, "").advice(did_you_mean(name.text(), names.iter().copied())));
        }
    }
    errors.finish().map(|()| found)
}

/// `None` for any other comment.
fn parse(origin: &Arc<Origin>, comment: Token) -> Result<Option<Directive>> {
    let parts = comment.text.trim_start_matches([';', ' ', '\t']).split_at_checked(DIRECTIVE.len());
    let Some((_, request)) = parts.filter(|(prefix, _)| prefix.eq_ignore_ascii_case(DIRECTIVE)) else {
        return Ok(None);
    };
    let start = comment.range().end - request.len();
    let words = tokens(request).take_while(|word| word.kind != TokenKind::Comment);
    let words: Vec<_> =
        words.map(|word| Span::new(origin, start + word.start..start + word.range().end)).collect();
    let (directive, form) = match words.split_first() {
        Some((verb, rest)) if verb.text() == "secret" => (secret(rest), SECRET_FORM),
        Some((verb, rest)) if verb.text() == "mark" => (mark(rest), MARK_FORM),
        Some((verb, _)) if did_you_mean(verb.text(), ["secret"]).is_some() => (None, SECRET_FORM),
        _ => return Ok(None),
    };
    let unreadable =
        || Error::invalid("this comment to zrf cannot be read").at(&Span::new(origin, comment.range()), "");
    directive.map(Some).ok_or_else(|| unreadable().hint(form))
}

fn secret(words: &[Span]) -> Option<Directive> {
    let [kinds @ .., keyword, seen_as] = words else { return None };
    let is_well_formed = keyword.text() == "as" && !kinds.is_empty();
    is_well_formed.then(|| Directive::Secret { kinds: kinds.to_vec(), seen_as: seen_as.clone() })
}

fn mark(words: &[Span]) -> Option<Directive> {
    let [attribute, name, rest @ ..] = words else { return None };
    let name = name.text().strip_prefix('"')?.strip_suffix('"')?.to_owned();
    let (on, while_present) =
        rest.split_at(rest.iter().position(|word| word.text() == "while").unwrap_or(rest.len()));
    let after = |keyword: &str, clause: &[Span]| match clause {
        [] => Some(Vec::new()),
        [first, kinds @ ..] => (first.text() == keyword && !kinds.is_empty()).then(|| kinds.to_vec()),
    };
    let (on, while_present) = (after("on", on)?, after("while", while_present)?);
    Some(Directive::Mark { attribute: attribute.clone(), name, on, while_present })
}

impl Directive {
    fn names(&self) -> Vec<&Span> {
        match self {
            Self::Secret { kinds, seen_as } => kinds.iter().chain([seen_as]).collect(),
            Self::Mark { attribute, on, while_present, .. } => {
                on.iter().chain(while_present).chain([attribute]).collect()
            }
        }
    }

    /// The directive as a comment for a part of its file. It names only what that part has, as a directive must.
    pub(crate) fn comment_for<'a>(&'a self, is_present: impl Fn(&str) -> bool) -> Option<String> {
        let present = |names: &'a [Span]| -> Vec<_> {
            names.iter().map(Span::text).filter(|name| is_present(name)).collect()
        };
        match self {
            Self::Secret { kinds, seen_as } => {
                let kinds = present(kinds);
                (!kinds.is_empty()).then(|| secret_comment(&kinds, seen_as.text()))
            }
            Self::Mark { attribute, name, on, while_present } => {
                // An empty list would mean every type.
                let narrowed =
                    |all: &'a [Span]| Some(present(all)).filter(|left| left.is_empty() == all.is_empty());
                let (on, while_present) = (narrowed(on)?, narrowed(while_present)?);
                is_present(attribute.text())
                    .then(|| mark_comment(attribute.text(), name, &on, &while_present))
            }
        }
    }
}

/// The directives that keep the secrets of these rules, and the names of their marks, when they are printed as ZRF.
pub(crate) fn printed(rules: &Rules) -> Vec<String> {
    let (names, presentation) = (&rules.names, &rules.presentation);
    if !presentation.has_secrets() {
        return Vec::new();
    }
    let secrets = presentation.pieces.iter().filter_map(|(kind, piece)| {
        Some(secret_comment(&[&names.pieces[kind]], &names.pieces[piece.seen_as?]))
    });
    let marks = presentation.marks.iter().map(|mark| {
        let [on, while_present] = [&mark.on, &mark.while_present]
            .map(|kinds| kinds.iter().map(|&kind| &names.pieces[kind]).collect::<Vec<_>>());
        mark_comment(&names.attributes[mark.attribute], &mark.name, &on, &while_present)
    });
    secrets.chain(marks).collect()
}

fn secret_comment(kinds: &[&str], seen_as: &str) -> String {
    format!("; {DIRECTIVE} secret {} as {seen_as}", kinds.join(" "))
}

fn mark_comment(attribute: &str, name: &str, on: &[&str], while_present: &[&str]) -> String {
    let mut comment = format!("; {DIRECTIVE} mark {attribute} \"{}\"", name.replace(['"', '\n'], " "));
    for (keyword, kinds) in [("on", on), ("while", while_present)] {
        if !kinds.is_empty() {
            comment += &format!(" {keyword} {}", kinds.join(" "));
        }
    }
    comment
}
