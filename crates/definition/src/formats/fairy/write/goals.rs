//! Writes the options that end a game.

use std::mem::discriminant;

use super::{Writer, region};
use crate::{
    Compared, Condition, Definition, Goal, Heading, MoveLimit, MoveTest, Objective, PieceId, Repetition,
    SEATS, Seat, Verdict,
    formats::{
        Loss,
        fairy::{
            COLOURS, CONNECT_KEYS, built_in::PAWN, has_board_moves, is_extinction_exact, repetition_horizon,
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
            let kind = |goal: &Goal| goal.objective().map(|(objective, _)| discriminant(objective));
            let is_first_of_kind = definition.goals[..index]
                .iter()
                .all(|earlier| kind(earlier) != kind(goal) || are_for_different_sides(earlier, goal));
            if !(is_first_of_kind && self.try_write_goal(goal)) {
                self.legalizer.lose_goal(goal, "has no such goal, or only one of its kind for both sides");
            }
        }
        self.set_verdict("checkmateValue", definition.checkmate, Verdict::Loss);
        self.set_verdict("stalemateValue", definition.stalemate, Verdict::Draw);
        let pawns = self.write_move_limit(&definition);
        self.write_repetition(&definition, &pawns);
    }

    /// `pawns` are the pieces of each side whose moves reset the program's halfmove clock.
    fn write_repetition(&mut self, definition: &Definition, pawns: &[Vec<PieceId>; 2]) {
        let Repetition { times, verdict, side, perpetual_check, perpetual_chase, compares, since } =
            &definition.repetition;
        if *times != Repetition::THREEFOLD {
            self.set("nFoldRule", times);
        }
        if *times == 0 {
            return;
        }
        // The program's value is for the side to move, and not for the side that has repeated the position. If it is
        // absolute, it is for White.
        let value = if *side == Some(Seat::South) { *verdict } else { verdict.reversed() };
        self.set_verdict("nFoldValue", value, Verdict::Draw);
        if side.is_some() {
            self.set("nFoldValueAbsolute", true);
        }
        if *perpetual_check == Some(Verdict::Loss) {
            self.set("perpetualCheckIllegal", true);
        }
        if perpetual_check.is_some_and(|verdict| verdict != Verdict::Loss) || perpetual_chase.is_some() {
            self.legalizer.lose_repetition_rule("has no such rule for perpetual check or chase");
        }
        let reset = definition.progress_with_pawns(&|seat| pawns[seat].clone());
        let is_timed_alike = definition.position_identity(*compares)
            == definition.position_identity(Compared::Castling)
            && *since == repetition_horizon(definition, &pawns.concat(), &reset);
        let decisive = [Some(*verdict), *perpetual_check]
            .into_iter()
            .flatten()
            .find(|&verdict| verdict != Verdict::Draw);
        if let Some(verdict) = decisive.filter(|_| !is_timed_alike && has_board_moves(definition)) {
            self.legalizer.record(Loss::of_repetition_timing(verdict, definition.spans.repetition.clone()));
        }
    }

    fn set_verdict(&mut self, key: &str, verdict: Verdict, default: Verdict) {
        if verdict == Verdict::Score {
            self.legalizer.lose(
                "the result by score",
                "cannot be told to count in this way",
                "it is a draw",
                None,
            );
        } else if verdict != default {
            self.set(key, verdict.word());
        }
    }

    /// Returns the pieces of each side whose moves reset the program's halfmove clock.
    fn write_move_limit(&mut self, definition: &Definition) -> [Vec<PieceId>; 2] {
        let default_pawns = Vec::from_iter(self.piece_of_type(PAWN));
        let limit = definition.move_limit.as_ref();
        let Some((limit, pawns)) = limit.and_then(|limit| Some((limit, pawns_of(definition, limit)?))) else {
            limit.into_iter().for_each(|limit| {
                self.legalizer.record(Loss::of_move_limit(
                    "Fairy-Stockfish has no rule that counts moves in the same way",
                    Some(limit.span.clone()),
                ))
            });
            self.legalizer.definition.move_limit = None;
            self.set("nMoveRule", 0);
            return SEATS.map(|_| default_pawns.clone());
        };
        self.set("nMoveRule", limit.moves);
        for seat in SEATS.into_iter().filter(|&seat| pawns[seat] != default_pawns) {
            self.set(&format!("nMoveRuleTypes{}", COLOURS[seat]), self.letters(&pawns[seat]));
        }
        pawns
    }

    /// Returns whether the program has such a goal.
    fn try_write_goal(&mut self, goal: &Goal) -> bool {
        let Some((objective, of)) = goal.objective().filter(|_| goal.verdict != Verdict::Score) else {
            return false;
        };
        let pieces = if of.is_empty() { WILDCARD.into() } else { self.letters(of) };
        match objective {
            Objective::Reach(zone) if goal.verdict == Verdict::Win && of.len() <= 1 => match goal.side {
                Some(seat) => {
                    self.set(&format!("flagPiece{}", COLOURS[seat]), pieces);
                    self.set(
                        &format!("flagRegion{}", COLOURS[seat]),
                        region(&self.definition().board, &zone[seat]),
                    );
                }
                None => {
                    self.set("flagPiece", pieces);
                    self.set_zone("flagRegion", zone);
                }
            },
            _ if goal.side.is_some() => return false,
            Objective::Left(count) if is_extinction_exact(self.definition(), of, *count) => {
                self.set("extinctionValue", goal.verdict.word());
                self.set("extinctionPieceTypes", pieces);
                if *count > 0 {
                    self.set("extinctionPieceCount", count);
                }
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

fn are_for_different_sides(one: &Goal, other: &Goal) -> bool {
    one.side.zip(other.side).is_some_and(|(own, other)| own != other)
}

/// The types of each side that make a move limit the program's own, or `None` if no types do.
fn pawns_of(definition: &Definition, limit: &MoveLimit) -> Option<[Vec<PieceId>; 2]> {
    let mut pawns = SEATS.map(|_| Vec::new());
    // The types of one side follow the test for that side.
    let mut seats = SEATS.to_vec();
    limit.reset.for_each(&mut |part| match part {
        Condition::Is(seat) => seats = vec![*seat],
        Condition::Moved(MoveTest::By(pieces)) => seats.iter().for_each(|&seat| pawns[seat].extend(pieces)),
        _ => {}
    });
    let is_same = limit.reset == definition.progress_with_pawns(&|seat| pawns[seat].clone());
    (is_same && limit.unless.is_none() && limit.verdict == Verdict::Draw).then_some(pawns)
}

/// `None` if the options cannot allow exactly these directions, as with only one of the diagonals.
fn connect_keys_to_disable(along: &[Heading]) -> Option<Vec<&'static str>> {
    let options = || Objective::ALL_LINES.into_iter().zip(CONNECT_KEYS);
    let mut disabled: Vec<_> =
        options().filter(|(direction, _)| !along.contains(direction)).map(|(_, key)| key).collect();
    disabled.dedup();
    let is_allowed =
        |wanted: &Heading| options().any(|(direction, key)| direction == *wanted && !disabled.contains(&key));
    along.iter().all(is_allowed).then_some(disabled)
}
