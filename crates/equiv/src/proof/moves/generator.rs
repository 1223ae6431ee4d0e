//! Generates the symbolic moves of a piece from the ground rules of its blocks.
//!
//! It makes two assumptions, which [`MoveGenerator::finish`] accounts for: that an attack test has the same answer on
//! both sides, and that certain squares of one side never change.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use zrf_engine::ground::{Atom, Class, Diagrams, Fuel, GroundRules, Node, NodeId};
use zrf_rules::{BlockId, MoveType, Square, interpreter::Piece};

use super::{SymbolicMove, execute::Execution, guard, notation::Notations, path_conditions, rule_of};
use crate::{
    Rule, SIDES, Side,
    matching::{Group, ProductSquare},
    proof::{
        Cause, StopReason,
        limits::Limits,
        obligations::{Obligations, attacks::AttackTest},
        product::Mover,
        same_programs::PairedBlocks,
        symbolic::{Bit, Content, Input, SymbolicState},
    },
};

/// Keeps the moves within a few hundred megabytes.
const MAX_MOVES: usize = 1_500_000;
/// A proof can afford larger diagrams than play can, since it has no interpreter to fall back on.
pub const GENEROUS_FUEL: Fuel = Fuel(64 * Fuel::BLOCK.0);
/// On average, in a diagram that needs that fuel. The end of a chain in draughts sweeps up to a hundred squares.
const MAX_EFFECTS_PER_MOVE: usize = 100;

/// A block cannot be unrolled, or one of its moves has too many cases.
pub struct TooLarge;

/// One run of a block.
#[derive(Clone, Copy)]
pub struct BlockRun {
    side: Side,
    piece: Piece,
    block: BlockId,
    start: Square,
}

/// The runs that generate the moves of a content on a place, or its drops if there is no place. Those that the
/// pairing of programs has covered are left out.
pub fn block_runs(
    state: &SymbolicState,
    paired_blocks: Option<&PairedBlocks>,
    place: Option<ProductSquare>,
    content: Content,
) -> Vec<BlockRun> {
    let (squares, mut runs) = (&state.matching.squares, Vec::new());
    for side in SIDES {
        let rules = state.rules[side];
        let Some(piece) = content[side].filter(|piece| rules.roles[piece.owner].pieces_move) else {
            continue;
        };
        let run = |block, start| BlockRun { side, piece, block, start };
        match place.and_then(|place| squares.member(place, side)) {
            Some(start) if !rules.board.is_live(start) => {}
            Some(start) => {
                runs.extend(rules.pieces[piece.kind].moves.iter().map(|block| run(block.id, start)))
            }
            None => {
                for drop in &rules.pieces[piece.kind].drops {
                    runs.extend(
                        drop.starts(&rules.board, piece.owner).map(|start| run(drop.block.id, start)),
                    );
                }
            }
        }
    }
    // The pairing of blocks covers a run only if the other side has the piece, and can start on that place too.
    if let (Some(paired_blocks), [Some(_), Some(_)]) = (paired_blocks, content) {
        let is_live =
            |pair: [Square; 2]| SIDES.iter().all(|&side| state.rules[side].board.is_live(pair[side]));
        runs.retain(|run| {
            let starts_on_both = squares.both(squares.of(run.side, run.start)).is_some_and(is_live);
            !(starts_on_both && paired_blocks.is_paired(run.side, run.piece.owner, run.block))
        });
    }
    runs
}

/// Whether a large diagram is worth translating. Many moves are, but not one move with effects that depend on each other.
fn has_few_effects(diagrams: &Diagrams, root: NodeId) -> bool {
    let nodes = diagrams.reachable(root);
    let count = |is_counted: fn(Node) -> bool| nodes.iter().filter(|&&id| is_counted(diagrams[id])).count();
    count(|node| matches!(node, Node::Queue { .. }))
        <= MAX_EFFECTS_PER_MOVE * count(|node| matches!(node, Node::Add { .. }))
}

pub struct MoveGenerator<'g> {
    ground: &'g mut [GroundRules; 2],
    notations: Notations,
    /// Each with whether it is a `defended?`. The index is that of its [`Input::AttackTest`].
    attack_inputs: IndexSet<(AttackTest, bool), FxBuildHasher>,
    /// The attack tests that both sides can ask.
    shared_attack_tests: BTreeSet<AttackTest>,
    /// Places that a rule was unrolled for as if they never changed.
    assumed_constant: Vec<(ProductSquare, Rule)>,
    move_count: usize,
    /// Once a block has been too large the proof has failed, and the others get only the usual fuel.
    has_exceeded_fuel: bool,
}

impl<'g> MoveGenerator<'g> {
    pub fn new(ground: &'g mut [GroundRules; 2]) -> Self {
        Self {
            ground,
            notations: Notations::default(),
            attack_inputs: IndexSet::default(),
            shared_attack_tests: BTreeSet::new(),
            assumed_constant: Vec::new(),
            move_count: 0,
            has_exceeded_fuel: false,
        }
    }

    /// The moves of a mover on each side, in the order in which the interpreter generates them.
    pub fn generate(
        &mut self,
        state: &mut SymbolicState,
        paired_blocks: Option<&PairedBlocks>,
        mover: &Mover,
        obligations: &mut Obligations,
        limits: Limits,
    ) -> Result<[Vec<SymbolicMove>; 2], StopReason> {
        let mut moves = [Vec::new(), Vec::new()];
        // A drop block often does the same from every start.
        let mut translated = [BTreeSet::new(), BTreeSet::new()];
        for run in block_runs(state, paired_blocks, mover.place, mover.runners) {
            limits.check(state, obligations)?;
            let rules = state.rules;
            let rule = || rule_of(rules, run.side, run.block);
            // A block that was too large from one square is not tried from the others.
            if obligations.has_failed() && obligations.has_failed_with(&rule(), Cause::TooLarge) {
                continue;
            }
            let generated = self.unroll(state, mover, run, paired_blocks.is_some()).and_then(|root| {
                if translated[run.side].insert((run.block, root)) {
                    self.translate(state, mover, run, root)
                } else {
                    Ok(Vec::new())
                }
            });
            match generated {
                Ok(generated) => {
                    self.move_count += generated.len();
                    moves[run.side].extend(generated);
                }
                // This cause overrides any other, since the moves that are missing may explain that one.
                Err(TooLarge) => obligations.fail(rule(), Cause::TooLarge).cause = Cause::TooLarge,
            }
            if self.move_count > MAX_MOVES {
                return Err(StopReason::OutOfMemory);
            }
        }
        Ok(moves)
    }

    /// Checks the assumptions about constant squares against the final invariant. Returns the attack tests whose
    /// answers must yet be proved equal.
    pub fn finish(self, state: &SymbolicState, obligations: &mut Obligations) -> BTreeSet<AttackTest> {
        for (place, rule) in self.assumed_constant {
            if state.invariant.domain_size(place) > 1 {
                obligations.fail(rule, Cause::Differs);
            }
        }
        self.shared_attack_tests
    }

    /// The decision diagram of a run, specialized to what is known of its start square.
    fn unroll(
        &mut self,
        state: &SymbolicState,
        mover: &Mover,
        BlockRun { side, piece, block, start }: BlockRun,
        pairs_programs: bool,
    ) -> Result<NodeId, TooLarge> {
        let (rules, place) = (state.rules[side], state.matching.squares.of(side, start));
        // The pairing of programs does not cover a drop on a square that only one side has. If that square is always full,
        // the drop is dead, but its block may be too large to unroll without knowing so.
        let mut constant = None;
        if pairs_programs && mover.place.is_none() && !state.is_shared(place) {
            constant = state.invariant.domain(place).next().map(|(_, content)| content[side]);
        }
        if constant.is_some() {
            self.assumed_constant.push((place, rule_of(state.rules, side, block)));
        }
        let known = |square, class: Class| {
            if square != start || matches!(class, Class::Attribute(_)) {
                return None;
            }
            match constant {
                Some(occupant) => Some(class.has(occupant, piece.owner, rules)),
                None if mover.place.is_some() => Some(class.has(mover.content[side], piece.owner, rules)),
                None => None,
            }
        };
        let mut fuel = if self.has_exceeded_fuel { Fuel::BLOCK } else { GENEROUS_FUEL };
        let root = self.ground[side].unroll(block, piece.owner, start, &known, &mut fuel);
        let is_large = !self.has_exceeded_fuel && GENEROUS_FUEL.0 - fuel.0 > Fuel::BLOCK.0;
        let root = root.filter(|&root| !is_large || has_few_effects(self.ground[side].diagrams(), root));
        self.has_exceeded_fuel |= root.is_none();
        root.ok_or(TooLarge)
    }

    fn translate(
        &mut self,
        state: &mut SymbolicState,
        mover: &Mover,
        run: BlockRun,
        root: NodeId,
    ) -> Result<Vec<SymbolicMove>, TooLarge> {
        let mut tests = FxHashMap::default();
        for atom in path_conditions::atoms(self.ground[run.side].diagrams(), root) {
            tests.insert(atom, self.test(state, mover, run, atom));
        }
        let diagrams = self.ground[run.side].diagrams();
        let guarded_moves = path_conditions::guarded_moves(
            diagrams,
            root,
            &tests,
            state.transient.is_some(),
            &mut state.circuit,
        );
        let mut moves = Vec::new();
        for guarded in guard::normalize(state, diagrams, mover.owner, guarded_moves) {
            let execution = Execution {
                side: run.side,
                block: state.rules[run.side].block(run.block),
                dropped: if mover.place.is_none() { Some(run.piece) } else { None },
                ground: diagrams.ground_move(guarded.ground),
                guarded: &guarded,
            };
            moves.extend(execution.run(state, &mut self.notations)?);
        }
        Ok(moves)
    }

    fn test(&mut self, state: &mut SymbolicState, mover: &Mover, run: BlockRun, atom: Atom) -> Bit {
        let (side, matching) = (run.side, state.matching);
        let place = |square| matching.squares.of(side, square);
        let input = match atom {
            Atom::Holds(square, class) => {
                return state.is_in_class(side, place(square), class, run.piece.owner);
            }
            Atom::LastFrom(square) => Input::LastFrom(Some(place(square))),
            Atom::LastTo(square) => Input::LastTo(place(square)),
            Atom::Attacked(square, move_type) | Atom::Defended(square, move_type) => {
                let move_type = move_type.map(|move_type| matching.move_types.of(side, move_type));
                self.attack_test(state, mover, place(square), move_type, matches!(atom, Atom::Defended(..)))
            }
        };
        state.circuit.input(input)
    }

    /// The victim is a part of the test: an attacker may take one type and not another, so two pieces that ask about
    /// one square in one position can get different answers.
    fn attack_test(
        &mut self,
        state: &SymbolicState,
        mover: &Mover,
        place: ProductSquare,
        move_type: Option<Group<MoveType>>,
        is_defence: bool,
    ) -> Input {
        let victim = SIDES.map(|side| {
            let (rules, piece) = (state.rules[side], mover.runners[side]?);
            let owner = if is_defence { rules.first_opponent(piece.owner)? } else { piece.owner };
            Some(Piece::new(rules, owner, piece.kind))
        });
        let test = AttackTest { move_type, place, victim: Some(victim) };
        // If the other side cannot ask the same, the input occurs on this side alone, and nothing is assumed of it.
        if mover.runners.iter().all(Option::is_some)
            && state.is_shared(place)
            && move_type.is_none_or(|move_type| state.matching.move_types.is_shared(move_type))
        {
            self.shared_attack_tests.insert(test);
        }
        Input::AttackTest(self.attack_inputs.insert_full((test, is_defence)).0 as u32)
    }
}
