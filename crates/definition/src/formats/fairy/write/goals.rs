//! Writes the options that end a game.

use std::mem::discriminant;

use super::Writer;
use crate::{
    Definition, Goal, Objective, PieceId, SEATS, Vector, Verdict,
    formats::{
        Loss,
        fairy::{
            COLOURS, CONNECT_KEYS, built_in::PAWN, is_extinction_exact, may_time_repetition_differently,
            settings::WILDCARD,
        },
    },
};

impl Writer {
    pub(super) fn write_endings(&mut self, king: Option<PieceId>) {
        let definition = self.definition().clone();
        if self.legalizer.keep_forced_captures(king) {
            self.set("mustCapture", true);
        }
        for (index, goal) in definition.goals.iter().enumerate() {
            let is_same_kind = |earlier: &Goal| discriminant(&earlier.aim) == discriminant(&goal.aim);
            let is_first_of_kind = !definition.goals[..index].iter().any(is_same_kind);
            if !(is_first_of_kind && goal.side.is_none() && self.try_write_goal(goal)) {
                self.legalizer.lose_goal(goal, "has no such goal, or only one of its kind for both sides");
            }
        }
        self.set_verdict("checkmateValue", definition.checkmate, Verdict::Loss);
        self.set_verdict("stalemateValue", definition.stalemate, Verdict::Draw);
        // The program's value is for the side to move, and not for the side that has repeated the position.
        self.set_verdict("nFoldValue", definition.repetition.reversed(), Verdict::Draw);

        let pawns = self.write_move_limit(&definition);
        let span = definition.unmodelled.repetition.clone();
        if span.is_some() || may_time_repetition_differently(&definition, &pawns) {
            self.legalizer.record(Loss::of_repetition_timing(definition.repetition, span));
        }
    }

    fn set_verdict(&mut self, key: &str, verdict: Verdict, default: Verdict) {
        if verdict != default {
            self.set(key, verdict.word());
        }
    }

    /// Returns the pieces whose moves reset the program's halfmove clock.
    fn write_move_limit(&mut self, definition: &Definition) -> Vec<PieceId> {
        let default_pawns = Vec::from_iter(self.piece_of_type(PAWN));
        let Some(limit) = &definition.unmodelled.move_limit else {
            self.set("nMoveRule", 0);
            return default_pawns;
        };
        self.set("nMoveRule", limit.moves);
        for seat in SEATS.into_iter().filter(|&seat| limit.pawns[seat] != default_pawns) {
            self.set(&format!("nMoveRuleTypes{}", COLOURS[seat]), self.letters(&limit.pawns[seat]));
        }
        limit.pawns.concat()
    }

    /// Returns whether the program has such a goal.
    fn try_write_goal(&mut self, goal: &Goal) -> bool {
        let pieces = if goal.of.is_empty() { WILDCARD.into() } else { self.letters(&goal.of) };
        match &goal.aim {
            Objective::Left(count) if is_extinction_exact(self.definition(), &goal.of, *count) => {
                self.set("extinctionValue", goal.verdict.word());
                self.set("extinctionPieceTypes", pieces);
                if *count > 0 {
                    self.set("extinctionPieceCount", count);
                }
            }
            Objective::Reach(zone) if goal.verdict == Verdict::Win && goal.of.len() <= 1 => {
                self.set("flagPiece", pieces);
                self.set_zone("flagRegion", zone);
            }
            Objective::Line { length, along } if self.definition().pieces.len() == 1 => {
                let Some(keys) = connect_keys_to_disable(along) else { return false };
                self.set("connectN", length);
                keys.into_iter().for_each(|key| self.set(key, false));
                self.set_verdict("connectValue", goal.verdict, Verdict::Win);
            }
            _ => return false,
        }
        true
    }
}

/// `None` if the options cannot allow exactly these directions, as with only one of the diagonals.
fn connect_keys_to_disable(along: &[Vector]) -> Option<Vec<&'static str>> {
    let options = || Objective::ALL_LINES.into_iter().zip(CONNECT_KEYS);
    let mut disabled: Vec<_> =
        options().filter(|(direction, _)| !along.contains(direction)).map(|(_, key)| key).collect();
    disabled.dedup();
    let is_allowed =
        |wanted: &Vector| options().any(|(direction, key)| direction == *wanted && !disabled.contains(&key));
    along.iter().all(is_allowed).then_some(disabled)
}
