//! Lists the source's moves from its ground rules.

use std::collections::{BTreeSet, VecDeque};

use smallvec::SmallVec;
use zrf_base::{Budget, bdd::Bdd};
use zrf_engine::ground::{Atom, Class, Colours, Fuel, GroundMove, GroundRules, NodeId, Origin, Usage};
use zrf_rules::{
    Attribute, BlockId, Rules, Square,
    interpreter::Piece,
    program::{Block, Instruction},
};

use super::{
    Branch, ListingGuesses, LookAhead, SideEffects, SourceMove, SourceMoves, SourceSideEffect,
    effects::{self, Effects},
    formulas::{FEW_BRANCHES, Formulas, GuardedMove},
    look_ahead,
};
use crate::{
    MoveProblem, Unsupported,
    correspondence::Correspondence,
    lift::{OutOfTime, analysis::BLOCK_FUEL, deferred_captures::marked_types},
};

/// A move that always has a side effect, and has more branches than this, is possible because it has one.
const MAX_BRANCHES_WITHOUT_REQUIREMENT: usize = 4;
/// This bounds the memory for a whole game.
const MAX_MOVES: usize = 600_000;

pub(in crate::lift) struct MoveLister<'l, 'r> {
    rules: &'r Rules,
    ground: GroundRules,
    usage: &'l Usage,
    correspondence: &'l Correspondence,
    victim_mark: Option<Attribute>,
    guesses: ListingGuesses,
    formulas: Formulas,
    /// The blocks whose side effects are factored out.
    factored: BTreeSet<BlockId>,
    /// The blocks whose conditions may have exclusions.
    excluding: BTreeSet<BlockId>,
    listed: SourceMoves<'r>,
}

/// Why the moves from one square were not listed.
enum Interruption {
    Problem(MoveProblem),
    /// The block has side effects, so all its moves must be listed anew.
    NeedsFactoring,
    /// Likewise, since its conditions are shorter with exclusions.
    NeedsExclusions,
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
        victim_mark: Option<Attribute>,
        guesses: ListingGuesses,
    ) -> Self {
        let (formulas, factored, listed) = (Formulas::new(), BTreeSet::new(), SourceMoves::default());
        Self {
            rules,
            ground,
            usage,
            correspondence,
            victim_mark,
            guesses,
            formulas,
            factored,
            excluding: BTreeSet::new(),
            listed,
        }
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
            let of_block = origins.iter().filter(|other| other.block == origin.block);
            match interruption {
                Interruption::Problem(problem) => {
                    unsupported.push(problem.in_block(self.rules, origin.block))
                }
                Interruption::NeedsFactoring => {
                    self.factored.insert(origin.block);
                    pending.extend(of_block);
                }
                Interruption::NeedsExclusions => {
                    self.excluding.insert(origin.block);
                    pending.extend(of_block);
                }
            }
        }
        Ok(self.listed)
    }

    fn list_from(&mut self, origin: Origin) -> Result<(), Interruption> {
        let block = self.rules.block(origin.block);
        let root = self.diagram(origin).ok_or(MoveProblem::ProgramTooLarge)?;
        if let Some(mark) = self.victim_mark.filter(|&mark| block.may_set(mark)) {
            let (diagrams, mover) = (self.ground.diagrams(), origin.piece.owner);
            self.listed
                .marked_types
                .extend(marked_types(diagrams, root, mover, mark, self.usage, self.rules));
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
        let diagrams = self.ground.diagrams();
        let mut moves = self.formulas.moves_of(diagrams, root).ok_or(MoveProblem::ProgramTooLarge)?;
        let has_loop =
            || block.instructions().any(|instruction| matches!(instruction, Instruction::While(_)));
        let look_ahead = self.guesses.look_ahead;
        if look_ahead == LookAhead::Dropped || look_ahead == LookAhead::KeptInLoops && !has_loop() {
            let count = moves.len();
            moves = look_ahead::without_look_ahead(moves, diagrams, &mut self.formulas.bdds, self.rules)
                .ok_or(MoveProblem::ProgramTooLarge)?;
            self.listed.has_dropped_look_ahead |= moves.len() < count;
        }
        for guarded in moves {
            let bare = bare_move(block, origin, self.ground.diagrams().ground_move(guarded.id));
            self.list_cases(bare, guarded)?;
        }
        if self.listed.moves.len() >= MAX_MOVES { Err(MoveProblem::TooManyMoves.into()) } else { Ok(()) }
    }

    fn list_cases(&mut self, mut bare: SourceMove<'r>, mut guarded: GuardedMove) -> Result<(), Interruption> {
        let legs = bare.legs.clone();
        let is_own = |square| legs.iter().any(|&(from, to)| square == from || square == to);
        let too_complex = MoveProblem::DependsOnManySquares(self.formulas.subject_count());
        if self.factored.contains(&bare.block.id) {
            let is_by_block = self.guesses.side_effects == SideEffects::OfBlock;
            bare.side_effects = Some(if is_by_block { bare.block.id.index as usize } else { 0 });
            let tested = self.formulas.tested_squares(guarded.guard);
            let side_effects = effects::factor_out(&mut guarded, &is_own, &tested);
            if let Some(branch) =
                self.list_side_effects(&bare, guarded.guard, side_effects).ok_or(too_complex)?
            {
                let effects = guarded.effects.iter().map(|&(effect, _)| effect).collect();
                self.listed.moves.push(SourceMove { branch, effects, ..bare });
                return Ok(());
            }
        } else if self.guesses.side_effects != SideEffects::Expanded && guarded.effects.len() > 1 {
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
            for branch in self.branches_of(guard, bare.block.id)?.ok_or(too_complex)? {
                self.listed.moves.push(SourceMove { branch, effects: effects.clone(), ..bare.clone() });
            }
        }
        Ok(())
    }

    /// `None` if there are too many. A block has exclusions from all squares or from none, so that its moves look alike.
    fn branches_of(&mut self, guard: Bdd, block: BlockId) -> Result<Option<Vec<Branch>>, Interruption> {
        let plain = self.formulas.cover(guard);
        let count = plain.as_ref().map_or(usize::MAX, Vec::len);
        let has_exclusions = self.excluding.contains(&block);
        let asks_about_last_move = |branch: &Branch| {
            let is_denied = |&(atom, answer): &(Atom, bool)| {
                matches!(atom, Atom::LastFrom(_) | Atom::LastTo(_)) && !answer
            };
            branch.facts.iter().any(is_denied)
        };
        // Most often that forbids a jump back to where the piece has just been.
        let denies_last_move = plain.iter().flatten().all(asks_about_last_move);
        let is_preferred = has_exclusions || count > FEW_BRANCHES || denies_last_move;
        if count > 1
            && (is_preferred || count > FEW_BRANCHES / 2)
            && let Some(branch) =
                self.formulas.as_exclusions(guard, if is_preferred { count } else { count / 2 })
        {
            return if has_exclusions { Ok(Some(vec![branch])) } else { Err(Interruption::NeedsExclusions) };
        }
        Ok(plain)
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
        let (from, landing) = bare.legs[0];
        let of_guard = if is_required { None } else { Some(self.formulas.cover(guard)?) };
        let has_alternatives = of_guard.as_ref().is_some_and(|branches| branches.len() > 1);
        let mut listed = Vec::new();
        for (effects, condition) in side_effects {
            let branches = match has_alternatives {
                true => self.formulas.cover_given(condition, guard)?,
                false => self.formulas.cover(condition)?,
            };
            listed.push((effects, branches));
        }
        let of_move =
            of_guard.unwrap_or_else(|| listed.iter().flat_map(|(_, branches)| branches).cloned().collect());
        let shared = of_move.into_iter().reduce(|mut shared, other| {
            shared.retain_by(&other, true);
            shared
        })?;

        for (effects, branches) in listed {
            let captures = |branch: &Branch| !branch.colours_of(landing).includes(Colours::EMPTY);
            let needs_capture = captures(&shared) || branches.iter().all(captures);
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
            let key = (bare.side_effects?, bare.piece, landing, effects);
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
        let victim_mark = self.victim_mark.map(Class::Attribute);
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
        let root = self.ground.unroll(block, piece.owner, start, &known, &mut Fuel(BLOCK_FUEL))?;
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
        side_effects: None,
    }
}
