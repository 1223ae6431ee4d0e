//! The sentences that the reports of `equiv` share: its text, its JSON and the page.

use crate::{
    equiv::{
        FailedObligation, Method, NamedGroup, Obstacle, PartialProof, Proof, Role, StopReason, SymbolicProof,
    },
    ir::{Ignored, RuleKind, Rules},
    wording::{counted, grouped},
};

const REPETITION_CAVEAT: &str = "One side keeps hidden state that the other does not, or keeps it in another way. So a \
    third repetition, which is a draw on both sides, may fall at a different moment. That cannot change who can force \
    a win.";

pub fn caveat(repetition_timing_may_differ: bool, ignored: Ignored) -> Option<&'static str> {
    (repetition_timing_may_differ && !ignored.has(RuleKind::Repetition)).then_some(REPETITION_CAVEAT)
}

/// Why an obligation failed, with the flag that would remove it.
pub fn cause(rules: [&Rules; 2], obligation: &FailedObligation) -> String {
    let cause = obligation.describe_cause(rules);
    match obligation.ignorable_as() {
        Some(kind) => format!("{cause}; `--ignore {}` leaves it out", kind.name()),
        None => cause,
    }
}

pub fn obstacle(obstacle: Obstacle) -> &'static str {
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
pub fn role(role: Role) -> String {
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

pub fn proof(proof: Proof) -> String {
    match proof {
        Proof::Exhaustive { positions } => {
            format!("all {} pairs of positions that can be reached agree.", grouped(positions))
        }
        Proof::Symbolic(proof) => {
            format!("{}, and so do the setup, turn order, priorities, options and goals.", what_agrees(proof))
        }
    }
}

pub fn partial_proof(proved: PartialProof) -> String {
    match proved {
        PartialProof::NotAttempted | PartialProof::Interrupted(StopReason::FirstFailure) => "nothing.".into(),
        PartialProof::Interrupted(StopReason::OutOfTime) => "nothing, as the proof ran out of time.".into(),
        PartialProof::Interrupted(StopReason::OutOfMemory) => "nothing, as the proof grew too large.".into(),
        PartialProof::AllExceptListed(proof) => {
            format!("{}, and so does all else but what follows.", what_agrees(proof))
        }
    }
}

fn what_agrees(proof: SymbolicProof) -> String {
    let moves = format!("{} of ground moves", counted(proof.paired_moves, "pair"));
    let blocks = format!("{} of blocks", counted(proof.paired_blocks, "pair"));
    if proof.method != Method::SamePrograms {
        format!("{moves} agree over all that can stand on each square")
    } else if proof.paired_moves == 0 {
        format!("{blocks} agree as programs")
    } else {
        format!("{blocks} agree as programs, {moves} agree on any board")
    }
}

/// The pairs that differ in name, how many do not, and what is left out.
pub fn matching(groups: &[NamedGroup]) -> String {
    let (mut renamed, mut same_name, mut only_a, mut only_b) =
        (Vec::new(), 0, Vec::<&str>::new(), Vec::<&str>::new());
    for NamedGroup { a, b } in groups {
        if a.is_empty() || b.is_empty() {
            only_a.extend(a);
            only_b.extend(b);
        } else if a == b && a.len() == 1 {
            same_name += 1;
        } else {
            renamed.push(format!("{}={}", a.join("/"), b.join("/")));
        }
    }
    let mut parts = Vec::new();
    if !renamed.is_empty() {
        parts.push(renamed.join(", "));
    }
    if same_name > 0 {
        parts.push(format!("{same_name}{} by name", if renamed.is_empty() { "" } else { " more" }));
    }
    let left_out = if only_a == only_b { vec![("both", only_a)] } else { vec![("A", only_a), ("B", only_b)] };
    for (sides, names) in left_out.iter().filter(|(_, names)| !names.is_empty()) {
        parts.push(format!("left out of {sides}: {}", names.join(" ")));
    }
    parts.join("; ")
}
