//! Compares one pair of positions: the boards, the movers, the results, and then the legal steps.
//!
//! Two steps match if they make the same change to the visible board. That is decided by a hash, but a collision
//! cannot spoil a proof: the exhaustive search goes on to compare the resulting boards square by square.

use rustc_hash::FxHashMap;
use zrf_rules::interpreter::{Move, Piece, Position, PositionStatus};

use super::lockstep::{Label, Lockstep, PositionPair};
use crate::{SIDES, Side, hash::hash, observed::has_hands, proof::MoveKey};

/// How two positions that should match do not.
#[derive(Clone)]
pub enum Mismatch {
    /// The visible boards differ. Matching steps keep them the same, so this is found at the start.
    Board,
    /// Another player is to move, or only one side is within a chain of partial moves.
    Turn,
    /// The game has ended on only one side, or with another result.
    Result,
    /// The results differ, and the position is a repetition on the sides marked `true`.
    Repetition([bool; 2]),
    /// A random player has the same steps, but not with the same probabilities.
    Chances,
    /// One side has a step that the other lacks.
    Move {
        /// The side that has it.
        side: Side,
        /// The step, which is legal in that side's game.
        step: Move,
        /// The other side's step between the same squares, if it has one that does something else.
        instead: Option<Move>,
    },
}

impl Mismatch {
    /// The step of this side that has no match, if there is one.
    pub fn step_of(&self, wanted: Side) -> Option<&Move> {
        match self {
            Self::Move { side, step, .. } if *side == wanted => Some(step),
            Self::Move { instead, .. } => instead.as_ref(),
            _ => None,
        }
    }

    /// On which sides the position is a repetition.
    pub(super) fn is_repeated(&self) -> [bool; 2] {
        if let Self::Repetition(sides) = *self { sides } else { [false, false] }
    }
}

/// A step of A and a step of B that match.
#[derive(Clone, Copy)]
pub(super) struct StepPair {
    /// Into [`StepPairing::moves`].
    pub indices: [usize; 2],
    pub label: Label,
}

/// The result of comparing a pair of positions.
#[derive(Default)]
pub(super) struct StepPairing {
    pub moves: [Vec<Move>; 2],
    /// Each step that has a match is in at least one of these.
    pub pairs: Vec<StepPair>,
    pub mismatches: Vec<Mismatch>,
    /// Whether steps with one label leave different hidden state, so that pairing them took a guess.
    pub is_ambiguous: bool,
}

/// One side's legal step. They sort by label, and within a label A's come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LabelledStep {
    label: Label,
    side: Side,
    index: usize,
}

/// What tells apart steps with the same label.
struct StepDetails {
    index: usize,
    /// Like the label, but with all the hidden state that the matching has a name for.
    full_label: u64,
    endpoints: Option<MoveKey>,
    is_paired: bool,
}

impl StepPairing {
    /// `None` if the rules run into a limit.
    pub fn of(lockstep: &Lockstep, pair: &PositionPair) -> Option<Self> {
        let [a, b] = SIDES.map(|side| lockstep.status(side, &pair[side]));
        Some(Self::from_statuses(lockstep, pair, [a?, b?]))
    }

    pub fn from_statuses(lockstep: &Lockstep, pair: &PositionPair, statuses: [PositionStatus; 2]) -> Self {
        let [outcome_a, outcome_b] = SIDES.map(|side| lockstep.outcome(side, &statuses[side]));
        let [mover_a, mover_b] = SIDES.map(|side| lockstep.mover(side, &pair[side]));
        let [in_chain_a, in_chain_b] = pair.each_ref().map(|position| position.chain.is_some());
        let is_ongoing = outcome_a.is_none() && outcome_b.is_none();

        let mut pairing = Self { moves: statuses.map(|status| status.moves), ..Self::default() };
        if lockstep.differing_squares(pair).next().is_some() {
            pairing.mismatches.push(Mismatch::Board);
        } else if in_chain_a != in_chain_b || is_ongoing && mover_a != mover_b {
            pairing.mismatches.push(Mismatch::Turn);
        } else if outcome_a != outcome_b {
            pairing.mismatches.push(Mismatch::Result);
        } else {
            pairing.pair_steps(lockstep, pair, mover_a.is_random);
        }
        pairing
    }

    pub fn steps(&self, pair: StepPair) -> [&Move; 2] {
        SIDES.map(|side| &self.moves[side][pair.indices[side]])
    }

    /// Whether each step is in exactly one pair, given that each is in at least one.
    pub fn is_one_to_one(&self) -> bool {
        self.moves.iter().all(|moves| moves.len() == self.pairs.len())
    }

    /// The pair in which `side` plays this step, or else one that brings such a piece to the same square.
    pub fn most_similar(&self, side: Side, wanted: &Move) -> Option<StepPair> {
        let arrival = |step: &Move| (step.primary_leg().map(|leg| (leg.piece.kind, leg.to)), step.promotion);
        let origin = |step: &Move| step.primary_leg().map(|leg| leg.from);
        let same_arrival =
            self.pairs.iter().copied().filter(|&pair| arrival(self.steps(pair)[side]) == arrival(wanted));
        same_arrival.min_by_key(|&pair| {
            let step = self.steps(pair)[side];
            (origin(step) != origin(wanted), step.record() != wanted.record())
        })
    }

    fn pair_steps(&mut self, lockstep: &Lockstep, positions: &PositionPair, is_random: bool) {
        let [count_a, count_b] = self.moves.each_ref().map(Vec::len);
        let mut labelled = Vec::with_capacity(count_a + count_b);
        for side in SIDES {
            for (index, step) in self.moves[side].iter().enumerate() {
                labelled.push(LabelledStep {
                    label: lockstep.label(side, &positions[side], step),
                    side,
                    index,
                });
            }
        }
        labelled.sort_unstable();

        let mut unpaired = Vec::new();
        let mut has_same_chances = true;
        for same_label in labelled.chunk_by(|one, other| one.label == other.label) {
            let (a, b) = same_label.split_at(same_label.partition_point(|step| step.side == Side::A));
            has_same_chances &= a.len() * count_b == b.len() * count_a;
            match (a, b) {
                ([], _) | (_, []) => unpaired.push(same_label[0]),
                ([a], [b]) => self.pairs.push(StepPair { indices: [a.index, b.index], label: a.label }),
                _ => self.pair_by_hidden_state(lockstep, positions, [a, b]),
            }
        }
        self.report_unpaired(lockstep, unpaired);
        if is_random && !has_same_chances && self.mismatches.is_empty() {
            self.mismatches.push(Mismatch::Chances);
        }
    }

    /// Gives each of several steps with one label the counterpart that is most like it, an unpaired one if it can.
    fn pair_by_hidden_state(
        &mut self,
        lockstep: &Lockstep,
        positions: &PositionPair,
        steps: [&[LabelledStep]; 2],
    ) {
        let label = steps[Side::A][0].label;
        let mut details = SIDES.map(|side| {
            let details_of = |&LabelledStep { index, .. }: &LabelledStep| StepDetails {
                index,
                full_label: full_label(lockstep, side, &positions[side], &self.moves[side][index]),
                endpoints: lockstep.endpoints(side, &self.moves[side][index]),
                is_paired: false,
            };
            steps[side].iter().map(details_of).collect::<Vec<_>>()
        });
        for side in SIDES {
            self.is_ambiguous |= !self.have_same_effect(lockstep, side, &positions[side], steps[side]);
            let [a, b] = &mut details;
            let [own_steps, other_steps] = side.ordered(a, b);
            for own in own_steps.iter_mut().filter(|own| !own.is_paired) {
                let distance = |other: &&mut StepDetails| {
                    (other.full_label != own.full_label, other.endpoints != own.endpoints, other.is_paired)
                };
                let Some(other) = other_steps.iter_mut().min_by_key(distance) else { continue };
                (own.is_paired, other.is_paired) = (true, true);
                self.pairs.push(StepPair { indices: side.ordered(own.index, other.index), label });
            }
        }
    }

    /// Whether steps of one side all lead to positions that no rule can tell apart.
    fn have_same_effect(
        &self,
        lockstep: &Lockstep,
        side: Side,
        position: &Position,
        steps: &[LabelledStep],
    ) -> bool {
        let rules = lockstep.rules()[side];
        let has_other_state =
            rules.reads_move_facts() || rules.options.creates_from_store || has_hands(rules);
        let effect = |labelled: &LabelledStep| {
            let step = &self.moves[side][labelled.index];
            let mut changes = lockstep.changes(side, position, step);
            changes.retain(|&mut (square, new)| position.squares[square] != new);
            let endpoints_matter = lockstep.reads_last_move || step.continuation.is_some();
            let next = has_other_state.then(|| lockstep.play(side, position, step)).flatten();
            let other_state = next.map(|next| (next.stores, next.counters, next.turn, next.first_step));
            (
                changes,
                step.continuation,
                lockstep.endpoints(side, step).filter(|_| endpoints_matter),
                other_state,
            )
        };
        let first = effect(&steps[0]);
        steps[1..].iter().all(|step| effect(step) == first)
    }

    /// Adds a mismatch for each step. A step of A and one of B between the same squares make a single mismatch.
    fn report_unpaired(&mut self, lockstep: &Lockstep, mut unpaired: Vec<LabelledStep>) {
        let step_of = |labelled: &LabelledStep| &self.moves[labelled.side][labelled.index];
        // A pass that only one side has may just follow from its lacking a move.
        if unpaired.iter().any(|labelled| !step_of(labelled).is_pass()) {
            unpaired.retain(|labelled| !step_of(labelled).is_pass());
        }
        unpaired.sort_by_cached_key(|labelled| (labelled.side, step_of(labelled).record()));
        let (of_a, of_b) = unpaired.split_at(unpaired.partition_point(|labelled| labelled.side == Side::A));

        let mut left_of_b: Vec<_> = of_b.iter().map(|labelled| Some(step_of(labelled))).collect();
        let mut first_of_b = FxHashMap::default();
        for (at, labelled) in of_b.iter().enumerate() {
            first_of_b.entry(lockstep.endpoints(Side::B, step_of(labelled))).or_insert(at);
        }
        for step in of_a.iter().map(step_of) {
            let instead =
                first_of_b.get(&lockstep.endpoints(Side::A, step)).and_then(|&at| left_of_b[at].take());
            self.mismatches.push(Mismatch::Move {
                side: Side::A,
                step: step.clone(),
                instead: instead.cloned(),
            });
        }
        for step in left_of_b.into_iter().flatten() {
            self.mismatches.push(Mismatch::Move { side: Side::B, step: step.clone(), instead: None });
        }
    }
}

fn full_label(lockstep: &Lockstep, side: Side, position: &Position, step: &Move) -> u64 {
    let matching = &lockstep.matching;
    let change =
        lockstep.hash_of_change(side, position, step, |square, Piece { owner, kind, attributes }| {
            let piece = (matching.players.of(side, owner), matching.pieces_before_merging.of(side, kind));
            hash((matching.squares.of(side, square), piece, matching.shared_attributes(side, attributes)))
        });
    let continuation =
        step.continuation.map(|next| next.move_type.map(|move_type| matching.move_types.of(side, move_type)));
    hash((change, continuation, step.is_pass()))
}
