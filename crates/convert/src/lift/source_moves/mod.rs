//! Lists the source's moves from its ground rules, each with the tests under which it can be made.

mod branch;
mod effects;
mod formulas;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use smallvec::SmallVec;
use zrf_base::{Budget, bdd::Bdd};
use zrf_engine::ground::{Class, Colours, Fuel, GroundMove, GroundRules, NodeId, Origin, Usage};
use zrf_rules::{
    BlockId, PieceType, Rules, Square,
    interpreter::Piece,
    program::{Block, Continuation},
};

pub(super) use self::branch::{Branch, ContentTest};
use self::{
    effects::Effects,
    formulas::{Formulas, GuardedMove},
};
use super::OutOfTime;
use crate::{MoveProblem, Unsupported, correspondence::Correspondence};

/// The most branches that the condition of one move, or of one side effect, may have.
const MAX_BRANCHES: usize = 500;
/// A move that always has a side effect, and has more branches than this, is possible because it has one.
const MAX_BRANCHES_WITHOUT_REQUIREMENT: usize = 4;
/// This bounds the memory for a whole game.
const MAX_MOVES: usize = 600_000;

/// One move of one piece from one square, under one condition.
#[derive(Clone)]
pub(super) struct SourceMove<'r> {
    pub block: &'r Block,
    /// Only its owner and type count. What the move needs of its attributes is in `branch`.
    pub piece: Piece,
    /// For a drop, the square where the block begins to run.
    pub start: Square,
    pub is_drop: bool,
    /// The origin and target of each piece that moves.
    pub legs: SmallVec<[(Square, Square); 2]>,
    pub promotions: SmallVec<[PieceType; 4]>,
    pub is_copy: bool,
    pub continuation: Option<Continuation>,
    pub branch: Branch,
    /// In the order queued, without the side effects.
    pub effects: Effects,
    pub has_side_effects: bool,
}

impl SourceMove<'_> {
    /// Whether the move's tests of this square pass if it holds `content`.
    pub fn allows(&self, square: Square, content: Option<Piece>, rules: &Rules) -> bool {
        self.branch.allows(square, content, self.piece.owner, rules)
    }

    /// Whether each square that it tests can ever hold something that passes.
    pub fn is_satisfiable(&self, usage: &Usage, rules: &Rules) -> bool {
        self.branch.squares.iter().all(|&(square, _)| {
            usage.occupancy.contents(square).any(|content| self.allows(square, content, rules))
        })
    }
}

/// Some effects that follow when a piece lands on one square.
pub(super) struct SourceSideEffect<'r> {
    /// One for each branch of their condition. The piece is on its landing, and stays there.
    pub cases: Vec<SourceMove<'r>>,
    pub needs_capture: bool,
    /// Whether the move is possible only if it has some side effect.
    pub is_required: bool,
}

#[derive(Default)]
pub(super) struct SourceMoves<'r> {
    pub moves: Vec<SourceMove<'r>>,
    /// By piece and landing. A move that comes from one side hides the tests on that side, so of all the moves that
    /// land there, the one that shows most tests counts.
    pub side_effects: BTreeMap<(Piece, Square, Effects), SourceSideEffect<'r>>,
}

pub(super) struct MoveLister<'l, 'r> {
    rules: &'r Rules,
    ground: GroundRules,
    usage: &'l Usage,
    correspondence: &'l Correspondence,
    may_factor: bool,
    formulas: Formulas,
    /// The blocks whose side effects are factored out.
    factored: BTreeSet<BlockId>,
    listed: SourceMoves<'r>,
}

/// Why the moves from one square were not listed.
enum Interruption {
    Problem(MoveProblem),
    /// The block has side effects, so all its moves must be listed anew.
    NeedsFactoring,
}

impl From<MoveProblem> for Interruption {
    fn from(problem: MoveProblem) -> Self {
        Self::Problem(problem)
    }
}

impl<'l, 'r> MoveLister<'l, 'r> {
    /// `ground` must be new. It numbers its moves as it meets them, and that order shows in the text.
    pub fn new(
        rules: &'r Rules,
        ground: GroundRules,
        usage: &'l Usage,
        correspondence: &'l Correspondence,
        may_factor: bool,
    ) -> Self {
        let (formulas, factored, listed) = (Formulas::new(), BTreeSet::new(), SourceMoves::default());
        Self { rules, ground, usage, correspondence, may_factor, formulas, factored, listed }
    }

    /// A block whose moves cannot all be listed is left out whole, and reported in `unsupported`.
    pub fn list(
        mut self,
        budget: Budget,
        unsupported: &mut Vec<Unsupported>,
    ) -> Result<SourceMoves<'r>, OutOfTime> {
        let mut origins = self.usage.live_origins(self.rules);
        origins.retain(|origin| {
            (origin.is_drop || !self.correspondence.is_scaffolding(origin.start))
                && self.correspondence.move_kinds.contains_key(&self.rules.block(origin.block).move_type)
        });
        let mut pending = VecDeque::from(origins.clone());
        while let Some(origin) = pending.pop_front() {
            if budget.is_spent() {
                return Err(OutOfTime::in_block(self.rules, origin.block));
            }
            let Err(interruption) = self.list_from(origin) else { continue };
            self.listed.moves.retain(|listed| listed.block.id != origin.block);
            pending.retain(|other| other.block != origin.block);
            match interruption {
                Interruption::Problem(problem) => {
                    unsupported.push(problem.in_block(self.rules, origin.block))
                }
                Interruption::NeedsFactoring => {
                    self.factored.insert(origin.block);
                    pending.extend(origins.iter().filter(|other| other.block == origin.block));
                }
            }
        }
        Ok(self.listed)
    }

    fn list_from(&mut self, origin: Origin) -> Result<(), Interruption> {
        let block = self.rules.block(origin.block);
        let root = self.diagram(origin).ok_or(MoveProblem::ProgramTooLarge)?;
        if self.rules.chain_marker().is_some_and(|mark| block.may_set(mark)) {
            // `deferred_captures` says why only what the branches of such a move share is listed.
            for (id, common) in self.ground.diagrams().common_paths(root) {
                let bare = bare_move(block, origin, self.ground.diagrams().ground_move(id));
                self.listed.moves.push(SourceMove {
                    branch: Branch::of_path(&common),
                    effects: common.effects,
                    ..bare
                });
            }
            return Ok(());
        }
        for guarded in
            self.formulas.moves_of(self.ground.diagrams(), root).ok_or(MoveProblem::ProgramTooLarge)?
        {
            let bare = bare_move(block, origin, self.ground.diagrams().ground_move(guarded.id));
            self.list_cases(bare, guarded)?;
        }
        if self.listed.moves.len() >= MAX_MOVES { Err(MoveProblem::TooManyMoves.into()) } else { Ok(()) }
    }

    fn list_cases(&mut self, mut bare: SourceMove<'r>, mut guarded: GuardedMove) -> Result<(), Interruption> {
        let legs = bare.legs.clone();
        let is_own = |square| legs.iter().any(|&(from, to)| square == from || square == to);
        let too_complex = MoveProblem::DependsOnManySquares(self.formulas.subject_count());
        bare.has_side_effects = self.factored.contains(&bare.block.id);
        if bare.has_side_effects {
            let tested = self.formulas.tested_squares(guarded.guard);
            let side_effects = effects::factor_out(&mut guarded, &is_own, &tested);
            if let Some(branch) =
                self.list_side_effects(&bare, guarded.guard, side_effects).ok_or(too_complex)?
            {
                let effects = guarded.effects.iter().map(|&(effect, _)| effect).collect();
                self.listed.moves.push(SourceMove { branch, effects, ..bare });
                return Ok(());
            }
        } else if self.may_factor && guarded.effects.len() > 1 {
            let tested = self.formulas.tested_squares(guarded.guard);
            if effects::has_independent_effects(&mut self.formulas.bdds, &guarded, &is_own, &tested)
                .ok_or(too_complex)?
            {
                return Err(Interruption::NeedsFactoring);
            }
        }
        let changed: BTreeSet<_> = guarded.effects.iter().map(|((square, _), _)| square).collect();
        let too_many = MoveProblem::ChangesManySquares(changed.len());
        for (effects, guard) in effects::combinations(&mut self.formulas.bdds, &guarded).ok_or(too_many)? {
            for branch in self.formulas.branches(guard, MAX_BRANCHES).ok_or(too_complex)? {
                self.listed.moves.push(SourceMove { branch, effects: effects.clone(), ..bare.clone() });
            }
        }
        Ok(())
    }

    /// If the move is possible just because it has one of its side effects, gives the other tests that it makes.
    fn list_side_effects(
        &mut self,
        bare: &SourceMove<'r>,
        guard: Bdd,
        side_effects: Vec<(Effects, Bdd)>,
    ) -> Option<Option<Branch>> {
        let bdds = &mut self.formulas.bdds;
        let any = side_effects.iter().try_fold(Bdd::FALSE, |any, &(_, condition)| bdds.or(any, condition))?;
        let is_required =
            any == guard && self.formulas.branches(guard, MAX_BRANCHES_WITHOUT_REQUIREMENT).is_none();
        let mut listed = Vec::new();
        for (effects, condition) in side_effects {
            listed.push((effects, self.formulas.branches(condition, MAX_BRANCHES)?));
        }
        let of_move = match is_required {
            true => listed.iter().flat_map(|(_, branches)| branches).cloned().collect(),
            false => self.formulas.branches(guard, MAX_BRANCHES)?,
        };
        let shared = of_move.into_iter().reduce(|mut shared, other| {
            shared.retain_by(&other, true);
            shared
        })?;

        let (from, landing) = bare.legs[0];
        for (effects, branches) in listed {
            let needs_capture =
                branches.iter().all(|branch| !branch.colours_of(landing).includes(Colours::EMPTY));
            let case = |mut branch: Branch| {
                branch.retain_by(&shared, false);
                branch.squares.retain(|&(square, _)| square != from && square != landing);
                let legs = [(landing, landing)].into_iter().collect();
                let (block, piece, effects) = (bare.block, bare.piece, effects.clone());
                SourceMove { branch, effects, ..plain_move(block, piece, landing, legs) }
            };
            let new = SourceSideEffect {
                cases: branches.into_iter().map(case).collect(),
                needs_capture,
                is_required,
            };
            let tests = |own: &SourceSideEffect| {
                own.cases.iter().map(|case| case.branch.squares.len()).sum::<usize>()
            };
            let key = (bare.piece, landing, effects);
            if self.listed.side_effects.get(&key).is_none_or(|known| tests(known) < tests(&new)) {
                self.listed.side_effects.insert(key, new);
            }
        }
        Some(is_required.then_some(shared))
    }

    /// The decision diagram of a block, without its effects on scaffolding. `None` if it is too large.
    fn diagram(&mut self, origin: Origin) -> Option<NodeId> {
        let Self { rules, usage, correspondence, .. } = *self;
        let Origin { block, piece, start, is_drop } = origin;
        let victim_mark = rules.chain_marker().map(Class::Attribute);
        // What is known of the other squares of the board is not used, so that tests stay as the author meant them.
        let known = |square, class: Class| {
            if Some(class) == victim_mark {
                Some(false)
            } else if correspondence.is_scaffolding(square) {
                usage.occupancy.answer(square, class, piece.owner, rules)
            } else if square == start && !is_drop {
                class.of_mover(piece, rules)
            } else {
                None
            }
        };
        let root = self.ground.unroll(block, piece.owner, start, &known, &mut { Fuel::BLOCK })?;
        Some(self.ground.diagrams_mut().without_effects(root, |square| correspondence.is_scaffolding(square)))
    }
}

/// A move without tests or effects.
fn bare_move<'r>(block: &'r Block, origin: Origin, GroundMove { legs, add }: &GroundMove) -> SourceMove<'r> {
    SourceMove {
        is_drop: origin.is_drop,
        promotions: add.promotions.iter().copied().collect(),
        is_copy: add.is_copy,
        continuation: add.continuation,
        ..plain_move(block, origin.piece, origin.start, legs.clone())
    }
}

fn plain_move(
    block: &Block,
    piece: Piece,
    start: Square,
    legs: SmallVec<[(Square, Square); 2]>,
) -> SourceMove<'_> {
    SourceMove {
        block,
        piece,
        start,
        is_drop: false,
        legs,
        promotions: SmallVec::new(),
        is_copy: false,
        continuation: None,
        branch: Branch::default(),
        effects: Effects::new(),
        has_side_effects: false,
    }
}
