//! Finds the live moves of the source and the squares that play depends on. All other squares are *scaffolding*: places
//! where a ZRF keeps flags, counters or decorations.

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::Budget;
use zrf_engine::ground::{Class, Fuel, GroundRules, Scope, Usage};
use zrf_equiv::WithHands;
use zrf_rules::{Attribute, BlockId, MoveType, Rules, program::Block};

use super::{LiftError, OutOfTime, board, deferred_captures, players::Players};
use crate::{Feature, MoveProblem, Unsupported};

/// Nothing converts without the analysis, so it gets ten times the work of one that only guides a search.
const WORK_LIMIT: usize = Fuel::ANALYSIS.0.saturating_mul(10);
/// For one block from one square. A flying king that looks ahead for its next jump needs several times the usual.
pub(super) const BLOCK_FUEL: usize = 8 * Fuel::BLOCK.0;
const QUICK_WORK_LIMIT: usize = Fuel::ANALYSIS.0 / 10;
/// Each omitted block costs another whole analysis.
const MAX_OMITTED_BLOCKS: usize = 12;

/// What is known of a source before any guess is made.
pub(crate) struct Analysis<'r> {
    pub(super) rules: &'r Arc<Rules>,
    pub(super) players: Players,
    pub(super) usage: Usage,
    /// The attribute of the pieces that a chain has jumped. The analysis takes it that no piece has it, which spares it
    /// the sweep of the board that ends each chain.
    pub(super) victim_mark: Option<Attribute>,
    /// The blocks that were left out.
    pub(super) omitted: Vec<Unsupported>,
}

impl<'r> Analysis<'r> {
    /// With `may_omit`, blocks that are too large to analyse are left out, and do not end the lifting.
    pub fn new(rules: &'r Arc<Rules>, may_omit: bool, budget: Budget) -> Result<Self, LiftError> {
        let players = Players::of(rules)?;
        let (mut ground, mut omitted) = (GroundRules::new(rules.clone()), Vec::new());
        let victim_mark = deferred_captures::victim_mark(&mut ground);
        let usage = if board::is_very_large(rules) {
            // It may be much smaller without its scaffolding.
            analyse_quickly(&mut ground, budget).ok_or(Feature::LargeBoard)?
        } else {
            analyse(&mut ground, victim_mark, may_omit, budget, &mut omitted)?
        };
        Ok(Self { rules, players, usage, victim_mark, omitted })
    }

    /// The source with hands, if it keeps captured pieces on squares beside the board.
    pub fn with_hands(&self, budget: Budget) -> Option<WithHands> {
        // The restatement is trusted, so it needs an analysis that assumes nothing.
        (self.omitted.is_empty() && self.victim_mark.is_none())
            .then(|| zrf_equiv::with_hands(self.rules, &self.usage, budget))?
    }

    pub fn rules(&self) -> &'r Arc<Rules> {
        self.rules
    }
}

/// If `may_omit`, blocks that are too large to analyse are left out, one by one, and reported in `unsupported`.
fn analyse(
    ground: &mut GroundRules,
    victim_mark: Option<Attribute>,
    may_omit: bool,
    budget: Budget,
    unsupported: &mut Vec<Unsupported>,
) -> Result<Usage, LiftError> {
    let rules = ground.rules().clone();
    let mut omissions =
        Omissions { rules: &rules, main_move_type: main_move_type(&rules), too_large: Vec::new() };
    loop {
        let omits = |block: &Block| omissions.reason_to_omit(block).is_some();
        let assumes = |_, class| (Some(class) == victim_mark.map(Class::Attribute)).then_some(false);
        let scope = Scope {
            fuel: WORK_LIMIT,
            block_fuel: BLOCK_FUEL,
            assumes: &assumes,
            time: budget,
            omits: &omits,
        };
        match Usage::analyse(ground, scope) {
            Ok(usage) => {
                unsupported.extend(omissions.report());
                return Ok(usage);
            }
            Err(Some(block)) if budget.is_spent() => return Err(OutOfTime::in_block(&rules, block).into()),
            Err(Some(block)) if may_omit && omissions.too_large.len() < MAX_OMITTED_BLOCKS => {
                omissions.too_large.push(block);
            }
            Err(Some(block)) => return Err(MoveProblem::ProgramTooLarge.in_block(&rules, block).into()),
            Err(None) => return Err(OutOfTime(None).into()),
        }
    }
}

/// `None` unless the analysis takes very little work.
fn analyse_quickly(ground: &mut GroundRules, budget: Budget) -> Option<Usage> {
    Usage::analyse(ground, Scope { fuel: QUICK_WORK_LIMIT, time: budget, ..Scope::USUAL }).ok()
}

/// The blocks that a lossy conversion leaves out.
struct Omissions<'r> {
    rules: &'r Rules,
    main_move_type: Option<MoveType>,
    too_large: Vec<BlockId>,
}

impl Omissions<'_> {
    fn reason_to_omit(&self, block: &Block) -> Option<MoveProblem> {
        // If leaving out one block was not enough, the cause is seldom in the ordinary moves, so only those are kept.
        if self.too_large.len() > 1 && block.move_type != self.main_move_type {
            return Some(MoveProblem::SpecialMoveInComplexGame);
        }
        // All the calls of one macro go together.
        let is_too_large =
            self.too_large.iter().any(|&id| self.rules.block(id).span.starts_with(&block.span));
        is_too_large.then_some(MoveProblem::ProgramTooLarge)
    }

    fn report(&self) -> impl Iterator<Item = Unsupported> {
        let blocks = self.rules.pieces.values().flat_map(|piece| piece.blocks());
        blocks.filter_map(|block| Some(self.reason_to_omit(block)?.in_block(self.rules, block.id)))
    }
}

/// The move type that most piece types of the setup have.
fn main_move_type(rules: &Rules) -> Option<MoveType> {
    let placements = rules.setup.iter().filter(|placement| !placement.squares.is_empty());
    let piece_types: BTreeSet<_> = placements.map(|placement| placement.piece).collect();
    let users = |&move_type: &Option<MoveType>| {
        let has_it = |kind| rules.pieces[kind].moves.iter().any(|block| block.move_type == move_type);
        piece_types.iter().filter(|&&kind| has_it(kind)).count()
    };
    [None].into_iter().chain(rules.names.move_types.ids().map(Some)).max_by_key(users).flatten()
}
