//! Decides whether two rule sets, A and B, are the same game: it proves that they are, or finds a game that shows they
//! are not. [`EquivalenceCheck::run`] is the entry point.
//!
//! # What "the same game" means
//!
//! A [`Matching`] says which players, squares and piece types of A stand for which of B. The rule sets are equivalent
//! if some matching makes them bisimilar: in every pair of positions reached by matching steps, the same player is to
//! move, the result is the same, and each legal step of one side has a counterpart that leaves the same *visible*
//! board, which is the owner and type of the piece on each compared square. The rest of a position is *hidden state*
//! (attributes, stores, counters, the last move), and counts only through the moves and results that it leads to.
//!
//! # The method
//!
//! 1. **Fast path** (`check`). Take the likeliest matching, and try to prove that the move blocks are the same programs.
//!    That settles most refactorings.
//! 2. **Analysis** (`analysis`). Find each side's live moves, and the squares on which no rule depends. If only
//!    one side has hands, `prison` may restate the other with hands too, and the next steps are first tried on that.
//! 3. **Matching** (`matching`). Propose candidate matchings: by name, by colour refinement over the rules, and by
//!    laying one board on the other.
//! 4. **Prove or refute** each candidate (`candidate`). A short search rejects most wrong matchings. Then `proof` tries
//!    to show, with an inductive invariant and a SAT solver, that the sides agree in every reachable position. Each
//!    obligation that fails describes a position, and `counterexample` plays both sides in lockstep towards it, in turn
//!    with random, breadth-first and adversarial play. `scheduler` divides the time among the candidates.
//! 5. **Report.** One proved candidate gives [`Verdict::Equivalent`]. If all are refuted, the counterexamples of the
//!    best are shrunk and traced to their source lines, for [`Verdict::Different`]. All else is [`Verdict::Undecided`].
//!
//! # What a verdict rests on
//!
//! | verdict | carried by |
//! |---|---|
//! | equivalent | `proof`, which checks whatever matching it is given; or `counterexample::exhaustive`, if it has visited every reachable pair of positions. Also `prison`, if it has restated a side. |
//! | different | `counterexample::spurious`, which rejects a mismatch that other steps could make up for, and then `counterexample::replay`, which plays the game on the reference interpreter and finds the mismatch again. |
//!
//! Everything else is a heuristic: the analysis, the matcher, the merging of piece types, the search strategies,
//! shrinking, the attribution to source lines and every share of the time. A bad guess there cannot make a false proof,
//! nor a counterexample that does not replay.
//!
//! A verdict is about the matching that comes with it, so two guesses do bear on what it means. The matching lists the
//! squares that were left out of the comparison. And "different" says that this matching fails, as does every other
//! that was tried, not that all conceivable ones do: it is given only if the names suggest a matching, the matcher has
//! no more to offer, or the start positions rule out every one.
//!
//! # Invariants
//!
//! This crate sees only [`zrf_rules::Rules`]: it knows no file format or syntax, and does no I/O. It reads time only
//! through the caller's [`Budget`](zrf_base::Budget) and draws random numbers only from the caller's seed, so with a
//! deterministic clock it is deterministic.

#![warn(missing_docs)]

mod analysis;
mod candidate;
mod check;
mod counterexample;
mod describe;
mod hash;
mod history_rules;
mod matching;
mod observed;
mod operand;
mod prison;
mod proof;
mod random_test;
mod rule;
mod scheduler;
mod side;
mod verdict;

pub use self::{
    check::{EquivalenceCheck, Stage},
    counterexample::{Citation, Counterexample, Mismatch, Role, SquareContent},
    describe::NumberedStep,
    history_rules::{RepetitionMode, compared_rules},
    matching::{Group, Groups, Matching, MatchingOverrides, OverrideConflict},
    prison::{WithHands, with_hands},
    proof::{Cause, Example, FailFast, FailedObligation, Method, ProofAttempt, ProofTask, StopReason},
    random_test::{Agreement, TestResult},
    rule::{Rule, Topic},
    side::{SIDES, Side},
    verdict::{Comparison, Coverage, Obstacle, PartialProof, Proof, Statistics, SymbolicProof, Verdict},
};
