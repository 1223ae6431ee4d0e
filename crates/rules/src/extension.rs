//! The parts of the representation that go beyond what ZRF can say.

use std::fmt;

use zrf_base::diagnostic::Span;

use crate::{
    CounterPurpose, Goal, Passing, Rules, Term,
    intrinsic::Intrinsic,
    program::{Block, Instruction},
};

/// A sort of rule that ZRF cannot express. It displays as a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Display` describes each")]
pub enum Extension {
    MoveLimit,
    Counter,
    Restriction,
    ExtraTurn,
    Score,
    Repetition,
    Goal,
    Predicate,
    Sowing,
    Surround,
    CaptureToHand,
    CreationFromStore,
    SharedPiece,
    Teams,
    OnlyLegalMovesForced,
    AttacksOnlyByLanding,
    PassWhenAllAreStuck,
    LastMoveBeforeStay,
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::MoveLimit => "a limit on the moves without progress",
            Self::Counter => "a counter",
            Self::Restriction => "a rule that forbids moves by what they lead to",
            Self::ExtraTurn => "an extra turn",
            Self::Score => "a score other than the number of pieces",
            Self::Repetition => "a repetition rule other than the third occurrence of a board",
            Self::Goal => {
                "a goal that compares numbers, follows a connection, or asks about moves or opponents"
            }
            Self::Predicate => "a move that depends on a condition of the whole position",
            Self::Sowing => "sowing",
            Self::Surround => "the capture of surrounded groups",
            Self::CaptureToHand => "captures that go to the captor's hand",
            Self::CreationFromStore => "a move that also brings a piece from the hand",
            Self::SharedPiece => "a piece that any side may move",
            Self::Teams => "teams",
            Self::OnlyLegalMovesForced => "moves that are forced only if they are legal",
            Self::AttacksOnlyByLanding => "captures that give no check",
            Self::LastMoveBeforeStay => "a test of the last move that looks past its final step",
            Self::PassWhenAllAreStuck => "a pass when no side can move",
        })
    }
}

impl Rules {
    /// Each rule that ZRF cannot express, with the place where it was written if that is known.
    pub fn extensions(&self) -> Vec<(Extension, Option<&Span>)> {
        let mut found = Vec::new();
        for counter in self.counters.values() {
            let is_clock = counter.purpose == CounterPurpose::MoveClock;
            found.push((
                if is_clock { Extension::MoveLimit } else { Extension::Counter },
                Some(&counter.span),
            ));
        }
        found.extend(self.restrictions.iter().map(|rule| (Extension::Restriction, Some(&rule.span))));
        found.extend(self.extra_turn.iter().map(|rule| (Extension::ExtraTurn, Some(&rule.span))));
        found.extend(self.score.iter().map(|score| (Extension::Score, Some(&score.span))));
        found.extend(self.predicates.values().map(|rule| (Extension::Predicate, Some(&rule.span))));
        if !self.repetition.is_default() {
            found.push((Extension::Repetition, self.repetition.span.as_ref()));
        }
        for condition in self.end_conditions.iter().filter(|condition| condition.goal.is_extended()) {
            if !self.is_move_limit(&condition.goal) {
                found.push((Extension::Goal, Some(&condition.span)));
            }
        }
        found.extend(self.blocks().filter_map(|block| Some((intrinsic_of(block)?, Some(&block.span)))));

        let options = self.options;
        let can_be_illegal =
            !self.restrictions.is_empty() || self.roles.values().any(|role| !role.royal.is_empty());
        let switches = [
            (Extension::CaptureToHand, self.pieces.values().any(|piece| !piece.captured_as.is_empty())),
            (Extension::CreationFromStore, options.creates_from_store),
            (Extension::SharedPiece, self.pieces.values().any(|piece| piece.is_shared)),
            (Extension::Teams, !self.teams.is_empty()),
            (
                Extension::OnlyLegalMovesForced,
                options.forces_only_legal_moves && !self.priorities.is_empty() && can_be_illegal,
            ),
            (Extension::AttacksOnlyByLanding, options.attacks_only_by_landing),
            (Extension::LastMoveBeforeStay, options.stays_keep_last_move && self.reads_last_move()),
            (Extension::PassWhenAllAreStuck, options.pass_turn == Passing::WhenStuck),
        ];
        found
            .extend(switches.into_iter().filter(|&(_, is_on)| is_on).map(|(extension, _)| (extension, None)));
        found
    }

    /// Whether a goal reads the halfmove clock.
    pub fn is_move_limit(&self, goal: &Goal) -> bool {
        goal.has_term(&|term| match *term {
            Term::Counter(_, counter) => self.counters[counter].purpose == CounterPurpose::MoveClock,
            _ => false,
        })
    }
}

fn intrinsic_of(block: &Block) -> Option<Extension> {
    block.instructions().find_map(|instruction| {
        let Instruction::Add(add) = instruction else { return None };
        Some(match **add.intrinsic.as_ref()? {
            Intrinsic::Sow(_) => Extension::Sowing,
            Intrinsic::Surround(_) => Extension::Surround,
        })
    })
}
