//! The sentences that the text and the JSON share.

use zrf::{
    equiv::{FailedObligation, Obstacle, Role},
    ir::{Ignored, RuleKind, Rules},
};

const REPETITION_CAVEAT: &str = "One side keeps hidden state that the other does not, or keeps it in another way. So a \
    third repetition, which is a draw on both sides, may fall at a different moment. That cannot change who can force \
    a win.";

pub(super) fn caveat(repetition_timing_may_differ: bool, ignored: Ignored) -> Option<&'static str> {
    (repetition_timing_may_differ && !ignored.has(RuleKind::Repetition)).then_some(REPETITION_CAVEAT)
}

/// Why an obligation failed, with the flag that would remove it.
pub(super) fn cause(rules: [&Rules; 2], obligation: &FailedObligation) -> String {
    let cause = obligation.describe_cause(rules);
    match obligation.ignorable_as() {
        Some(kind) => format!("{cause}; `--ignore {}` leaves it out", kind.name()),
        None => cause,
    }
}

pub(super) fn obstacle(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::SpuriousCounterexamples => {
            "Some steps or chances differ, but the other side may reach the same positions by other steps."
        }
        Obstacle::LargeBoard => "The board has too many squares to be compared in this time.",
        Obstacle::UntriedMatchings => {
            "The games differ under each matching that was tried, but there are others. --map can name the right one."
        }
    }
}

/// A predicate whose subject is the cited source.
pub(super) fn role(role: Role) -> String {
    match role {
        Role::MakesMove => "makes the move".into(),
        Role::MakesOtherMove => "makes the other move".into(),
        Role::HasNoCounterpart => "is this side's own block for that piece".into(),
        Role::MakesIllegalMove => "makes it too, but it is not legal".into(),
        Role::HasPriority => "makes a move of higher priority".into(),
        Role::GivesCheck => "would give check".into(),
        Role::Forbids => "forbids it".into(),
        Role::GivesExtraTurn => "gives an extra turn".into(),
        Role::EndsGame => "ends the game".into(),
        Role::SetsHiddenState(index) => {
            format!("made step {}, after which a piece's hidden state differs", index + 1)
        }
    }
}
