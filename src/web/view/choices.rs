//! Steps that a person has to choose among, each in plain words and with the board that it leaves.

use serde_json::{Value, json};
use zrf::{
    Game, Move, Result, Rules,
    ir::{
        Id, PieceType, Player, Square,
        interpreter::{Action, Effect, Piece, Position},
    },
};

use super::{
    guises::ImageAliases,
    placed,
    step::{shown_actions, travels},
};
use crate::web::{desk::nth, sitting::GameSession};

/// The most that are described at once.
const MOST_CHOICES: usize = 100;

pub(in crate::web) fn choices(sitting: &GameSession, indices: &[usize]) -> Result<Value> {
    let game = sitting.game();
    let narrator =
        Narrator { rules: game.rules(), before: game.position(), guises: ImageAliases::new(game.rules()) };
    let steps = indices.iter().take(MOST_CHOICES).map(|&index| nth(game.legal_moves().iter(), index));
    let steps: Vec<_> = steps.collect::<Result<_>>()?;
    let all: Vec<_> = game.legal_moves().iter().map(|step| (narrator.words(step), step)).collect();
    let words: Vec<_> = steps.iter().map(|step| narrator.telling_words(step, &all)).collect();
    let described = steps.iter().zip(&words).map(|(step, own)| {
        // Steps that look alike are told apart by what they do out of sight.
        let has_twin = words.iter().filter(|&other| other == own).count() > 1;
        let actions: Vec<_> = shown_actions(game.rules(), game.position(), step).collect();
        let (arrived, emptied) = changes(game, step);
        json!({
            "words": own,
            "detail": has_twin.then(|| game.notation(step)),
            "travels": travels(&actions),
            "arrived": arrived,
            "emptied": emptied,
        })
    });
    Ok(described.collect())
}

/// The pieces that stand anew after a step, and the squares that it empties.
fn changes(game: &Game, step: &Move) -> (Vec<Value>, Vec<usize>) {
    let (mut arrived, mut emptied) = (Vec::new(), Vec::new());
    // If the rules fail on it, playing it will say so.
    let Ok(after) = game.preview(step) else { return (arrived, emptied) };
    let figure = |position: &Position, square: Square| position.squares[square].map(|it| (it.owner, it.kind));
    for square in
        after.squares.ids().filter(|&square| figure(&after, square) != figure(game.position(), square))
    {
        match after.squares[square] {
            Some(piece) => arrived.push(placed(square, piece)),
            None => emptied.push(square.index()),
        }
    }
    (arrived, emptied)
}

struct Narrator<'g> {
    rules: &'g Rules,
    before: &'g Position,
    guises: ImageAliases<'g>,
}

impl Narrator<'_> {
    /// The step's words, and the changes of attributes that tell it from others with the same words.
    fn telling_words(&self, step: &Move, all: &[(Vec<String>, &Move)]) -> Vec<String> {
        let mut words = self.words(step);
        let twins = all.iter().filter(|(other, _)| *other == words).take(MOST_CHOICES);
        let theirs: Vec<_> = twins.map(|(_, twin)| self.phrases(twin, true)).collect();
        let own = self.phrases(step, true).into_iter();
        words.extend(own.filter(|phrase| !theirs.iter().all(|other| other.contains(phrase))));
        words
    }

    /// The changes of attributes that show, or else all the other parts that do.
    fn phrases(&self, step: &Move, of_attributes: bool) -> Vec<String> {
        let actions = shown_actions(self.rules, self.before, step)
            .filter(|action| matches!(action, Action::On(_, Effect::SetAttribute(..))) == of_attributes);
        let mut phrases: Vec<_> = actions.filter_map(|action| self.phrase(step, action)).collect();
        phrases.dedup();
        phrases
    }

    /// A phrase for each part of the step that shows, attributes aside.
    fn words(&self, step: &Move) -> Vec<String> {
        if step.is_pass() {
            return vec![if self.before.chain.is_some() { "Stop here" } else { "Pass" }.into()];
        }
        let mut phrases = self.phrases(step, false);
        let stays = step.key_leg().filter(|leg| leg.from == Some(leg.to) && !step.strikes(leg.to));
        let look = &self.rules.presentation;
        if let Some(leg) =
            stays.filter(|leg| !look.is_hidden(leg.to) && !look.pieces[leg.piece.kind].is_dummy)
        {
            phrases.insert(0, format!("{} stays on {}", self.name(leg.piece), self.square(leg.to)));
        }
        if phrases.is_empty() {
            phrases.push("Nothing in sight changes".into());
        }
        if step.continuation.is_some() && step.legs.len() == 1 && phrases.len() == 1 {
            phrases.push("May go on from there".into());
        }
        phrases
    }

    fn phrase(&self, step: &Move, action: Action) -> Option<String> {
        let place = self.square(action.target());
        // Effects act on what stands there after the movement.
        let landed = step.active_legs().rfind(|leg| leg.to == action.target()).map(|leg| leg.piece);
        let subject = landed.or(self.before.squares[action.target()]);
        let name = || subject.map(|piece| self.name(piece));
        Some(match action {
            Action::Travel { from, to, .. } if from == to => return None,
            Action::Travel { from, to, .. } => {
                let leg = step.active_legs().find(|leg| leg.from == Some(from) && leg.to == to)?;
                let (mover, start) = (self.name(leg.piece), self.square(from));
                let is_lifted = step.active_legs().any(|leg| leg.from == Some(to) && !leg.is_copy);
                match self.before.squares[to].filter(|_| !is_lifted) {
                    Some(victim) => format!("{mover} {start} takes {} on {place}", self.name(victim)),
                    None => format!("{mover} {start} to {place}"),
                }
            }
            Action::On(_, Effect::Capture) => format!("Removes {} on {place}", name()?),
            Action::On(square, Effect::Create(owner, kind)) if !self.rules.is_on_board(square) => {
                self.new_name(step, owner, kind)
            }
            Action::On(_, Effect::Create(owner, kind)) => {
                format!("Puts {} on {place}", self.new_name(step, owner, kind))
            }
            Action::On(_, Effect::ChangeType(kind)) => {
                let (old, new) = (name()?, spaced(self.guises.label(subject?.owner, kind)));
                (old != new).then(|| format!("{old} on {place} becomes {new}"))?
            }
            Action::On(_, Effect::ChangeOwner(_) | Effect::Flip) => {
                format!("{} on {place} changes sides", name()?)
            }
            Action::On(_, Effect::SetAttribute(attribute, value)) => {
                subject.filter(|piece| piece.has(attribute) != value)?;
                let mark = self.rules.names.attributes[attribute].trim_end_matches('?');
                format!("{} on {place} {} “{mark}”", name()?, if value { "gains" } else { "loses" })
            }
        })
    }

    fn name(&self, piece: Piece) -> String {
        spaced(self.guises.label(piece.owner, piece.kind))
    }

    /// Whoever drops a piece in disguise knows what it is.
    fn new_name(&self, step: &Move, owner: Player, kind: PieceType) -> String {
        let is_dropped = step.key_leg().is_some_and(|leg| leg.from.is_none() && leg.piece.kind == kind);
        spaced(if is_dropped { self.guises.own_label(owner, kind) } else { self.guises.label(owner, kind) })
    }

    fn square(&self, square: Square) -> &str {
        self.rules.presentation.translated(&self.rules.names.squares[square])
    }
}

fn spaced(name: &str) -> String {
    name.replace(['-', '_'], " ")
}
