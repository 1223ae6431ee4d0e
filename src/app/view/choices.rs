//! Describes the steps that the user has to choose among, each in plain words and by the board that it leaves.

use crate::{
    Move, Result,
    ir::{
        Id, PieceType, Player, Rules, Square,
        interpreter::{Action, Effect, Piece, Position},
        with_spaces,
    },
    notation::is_sowing,
    session::View,
};

use super::{
    aliases::ImageAliases,
    placed_piece,
    step::{sets_attribute, travels},
};
use crate::app::protocol::{Choice, by_index};

/// How many steps are described in one request, and how many each is compared with.
const MAX_CHOICES: usize = 100;

/// `indices` are into the legal moves.
pub(in crate::app) fn choices(view: View, indices: &[usize]) -> Result<Vec<Choice>> {
    let steps = indices.iter().take(MAX_CHOICES).map(|&index| by_index(view.legal_moves().iter(), index));
    let steps: Vec<_> = steps.collect::<Result<_>>()?;
    let describer = Describer { view, aliases: ImageAliases::new(view.rules()) };
    let summaries: Vec<_> = view.legal_moves().iter().map(|step| describer.summary(step)).collect();
    let descriptions: Vec<_> = steps.iter().map(|step| describer.description(step, &summaries)).collect();

    let choices = steps.iter().zip(&descriptions).enumerate().map(|(index, (step, phrases))| {
        let alike = |others: &[Vec<String>]| others.iter().filter(|&other| other == phrases).count();
        let way = || {
            format!(
                "Way {}. These differ only in what the board does not show.",
                alike(&descriptions[..=index])
            )
        };
        let mut choice = Choice {
            phrases: phrases.clone(),
            detail: (alike(&descriptions) > 1).then(way),
            travels: travels(&view.describe(step).visible_actions()),
            arrived: Vec::new(),
            emptied: Vec::new(),
        };
        // If the rules fail on the step, the error is shown when it is played.
        if let Ok(after) = view.preview(step) {
            add_board_changes(&mut choice, view.rules(), view.position(), &after);
        }
        choice
    });
    Ok(choices.collect())
}

fn add_board_changes(choice: &mut Choice, rules: &Rules, before: &Position, after: &Position) {
    let without_attributes = |piece: Option<Piece>| piece.map(|piece| (piece.owner, piece.kind));
    for (square, &piece) in after.squares.iter() {
        if without_attributes(piece) != without_attributes(before.squares[square]) {
            match piece {
                Some(piece) => choice.arrived.push(placed_piece(rules, after, square, piece)),
                None => choice.emptied.push(square.index()),
            }
        }
    }
}

/// Puts legal steps into words.
struct Describer<'s> {
    view: View<'s>,
    aliases: ImageAliases<'s>,
}

impl Describer<'_> {
    /// The step's summary, and then the changes of attributes that tell it from other steps with the same summary.
    /// `summaries` has one for each legal step.
    fn description(&self, step: &Move, summaries: &[Vec<String>]) -> Vec<String> {
        let mut phrases = self.summary(step);
        if let Some(power) = self.view.describe(step).power() {
            phrases.retain(|phrase| *phrase != power);
            // An attribute that it changes on an enemy is the point of the step.
            let mover = step.primary_leg().map(|leg| leg.piece.owner);
            let is_enemy = |square: Square| {
                self.view.position().squares[square].is_some_and(|piece| Some(piece.owner) != mover)
            };
            let changes = self.view.describe(step).visible_actions().into_iter().filter(sets_attribute);
            let on_enemies =
                changes.filter(|action| is_enemy(action.target()) && !step.attacks(action.target()));
            let on_enemies: Vec<_> = on_enemies.filter_map(|action| self.phrase(step, action)).collect();
            phrases.splice(0..0, [power].into_iter().chain(on_enemies));
            return phrases;
        }
        let similar =
            self.view.legal_moves().iter().zip(summaries).filter(|(_, summary)| **summary == phrases);
        let their_changes: Vec<_> =
            similar.take(MAX_CHOICES).map(|(other, _)| self.phrases(other, sets_attribute)).collect();
        let is_common = |phrase: &String| their_changes.iter().all(|changes| changes.contains(phrase));
        phrases.extend(self.phrases(step, sets_attribute).into_iter().filter(|phrase| !is_common(phrase)));
        phrases
    }

    /// A phrase for each visible part of the step, except changes of attributes.
    fn summary(&self, step: &Move) -> Vec<String> {
        if step.is_pass() {
            return vec![if self.view.position().chain.is_some() { "Stop here" } else { "Pass" }.into()];
        }
        if let Some(leg) = step.primary_leg().filter(|_| is_sowing(self.view.rules(), step)) {
            return vec![format!("Sows from {}", self.square_name(leg.to))];
        }
        let presentation = &self.view.rules().presentation;
        let mut phrases = self.phrases(step, |action| !sets_attribute(action));
        if let Some(leg) = step.primary_leg()
            && leg.from == Some(leg.to)
            && !step.attacks(leg.to)
            && !presentation.is_hidden(leg.to)
            && self.view.rules().is_on_board(leg.to)
            && !presentation.is_scaffolding(leg.piece.kind)
        {
            phrases
                .insert(0, format!("{} stays on {}", self.piece_name(leg.piece), self.square_name(leg.to)));
        }
        if phrases.is_empty() {
            phrases.push("Nothing in sight changes".into());
        }
        if step.continuation.is_some() && step.legs.len() == 1 && phrases.len() == 1 {
            phrases.push("May go on from there".into());
        }
        phrases
    }

    /// The phrases for those of the step's visible actions that `is_wanted` selects.
    fn phrases(&self, step: &Move, is_wanted: fn(&Action) -> bool) -> Vec<String> {
        let actions = self.view.describe(step).visible_actions().into_iter().filter(is_wanted);
        let mut phrases: Vec<_> = actions.filter_map(|action| self.phrase(step, action)).collect();
        phrases.dedup();
        phrases
    }

    /// `None` if the action makes no difference that can be seen.
    fn phrase(&self, step: &Move, action: Action) -> Option<String> {
        match action {
            Action::Travel { from, to, .. } if from == to => None,
            Action::Travel { from, to, .. } => self.travel_phrase(step, from, to),
            Action::On(square, Effect::Create(owner, kind)) => {
                let name = self.created_piece_name(step, owner, kind);
                let is_on_board = self.view.rules().is_on_board(square);
                Some(if is_on_board { format!("Puts {name} on {}", self.square_name(square)) } else { name })
            }
            Action::On(square, effect) => self.effect_phrase(step, square, effect),
        }
    }

    fn travel_phrase(&self, step: &Move, from: Square, to: Square) -> Option<String> {
        let leg = step.active_legs().find(|leg| leg.from == Some(from) && leg.to == to)?;
        let (mover, start, end) = (self.piece_name(leg.piece), self.square_name(from), self.square_name(to));
        if !self.view.rules().is_on_board(from) && self.view.rules().is_on_board(to) {
            return Some(format!("{mover} comes onto {end}"));
        }
        let is_vacated = step.active_legs().any(|leg| leg.from == Some(to) && !leg.is_copy);
        Some(match self.view.position().squares[to] {
            Some(victim) if !is_vacated => {
                format!("{mover} {start} takes {} on {end}", self.piece_name(victim))
            }
            _ => format!("{mover} {start} to {end}"),
        })
    }

    /// For an effect on a piece that exists already.
    fn effect_phrase(&self, step: &Move, square: Square, effect: Effect) -> Option<String> {
        // Effects act on what stands on the square after the movement.
        let landed = step.active_legs().rfind(|leg| leg.to == square).map(|leg| leg.piece);
        let piece = landed.or(self.view.position().squares[square])?;
        let (name, place) = (self.piece_name(piece), self.square_name(square));
        match effect {
            Effect::Capture if !self.view.rules().is_on_board(square) => {
                Some(format!("Removes {name} from beside the board"))
            }
            Effect::Capture => Some(format!("Removes {name} on {place}")),
            Effect::ChangeType(kind) => {
                let new_name = self.piece_name(Piece { kind, ..piece });
                (new_name != name).then(|| format!("{name} on {place} becomes {new_name}"))
            }
            Effect::ChangeOwner(_) | Effect::Flip => Some(format!("{name} on {place} changes sides")),
            Effect::SetAttribute(attribute, value) if piece.has(attribute) != value => {
                let rules = self.view.rules();
                let mark = rules.presentation.marks.iter().find(|mark| {
                    mark.attribute == attribute && (mark.on.is_empty() || mark.on.contains(&piece.kind))
                });
                let attribute =
                    mark.map_or(rules.names.attributes[attribute].trim_end_matches('?'), |mark| &mark.name);
                Some(format!("{name} on {place} {} “{attribute}”", if value { "gains" } else { "loses" }))
            }
            Effect::SetAttribute(..) | Effect::Create(..) => None,
        }
    }

    fn piece_name(&self, piece: Piece) -> String {
        with_spaces(self.aliases.label(piece.owner, piece.kind))
    }

    /// A player who drops a disguised piece knows what it is.
    fn created_piece_name(&self, step: &Move, owner: Player, kind: PieceType) -> String {
        let is_dropped = step.primary_leg().is_some_and(|leg| leg.from.is_none() && leg.piece.kind == kind);
        with_spaces(if is_dropped {
            self.aliases.own_label(owner, kind)
        } else {
            self.aliases.label(owner, kind)
        })
    }

    fn square_name(&self, square: Square) -> &str {
        let rules = self.view.rules();
        rules.presentation.translated(&rules.names.squares[square])
    }
}
