//! Builds the table entry of one piece on one square, by sorting its unrolled blocks into the kinds of move.

use std::ops::Range;

use zrf_rules::interpreter::{Effect, Piece};

use super::{
    jumps::jumps_of,
    prefilter::Prefilter,
    side_effects::CountableMoves,
    simple::{Route, SimpleBlock, SimpleMoves},
};
use crate::fast::{
    Try,
    bitboard::WIDEST,
    blocks::{BlockCache, Body, Mover, Runnable, Selector},
    board::{Mailbox, View},
    moves::{Arrival, ArrivalEffects, MoveTemplates},
};

/// The time that it takes to sort one route into a ray, and to analyse one general block.
const ROUTE_COST: usize = 100;
const GENERAL_BLOCK_COST: usize = 400;

/// The selected moves of one piece from one square.
pub struct MoveEntry<const N: usize> {
    pub simple: SimpleMoves<N>,
    /// Whether the piece is royal, before or after a simple move.
    pub is_royal: bool,
    /// The blocks that are not simple.
    pub general: Box<[Runnable]>,
    pub prefilter: Prefilter<N>,
    /// If all moves of the general blocks are jumps, their indices in the templates.
    pub jumps: Range<usize>,
    pub countable: Option<Box<CountableMoves<N>>>,
}

/// Builds entries. Without bitboards, it leaves every block as a general one.
pub struct EntryBuilder<'b> {
    pub mailbox: &'b mut Mailbox,
    pub cache: &'b mut BlockCache,
    pub templates: &'b mut MoveTemplates,
    pub has_bitboards: bool,
}

impl EntryBuilder<'_> {
    /// The entry and the routes of its simple moves. Its arrival and jumps are appended to the templates.
    pub fn build(&mut self, mover: Mover, selector: Selector) -> Try<(MoveEntry<WIDEST>, Vec<Route>)> {
        let mut general = self.cache.unroll_moves(mover, Some(selector));
        let (mut routes, mut effects) = (Vec::new(), ArrivalEffects::new());
        let (mut jumps, mut countable) = (0..0, None);
        if self.has_bitboards {
            (routes, effects) = self.take_simple_blocks(mover, &mut general);
            jumps = self.add_jumps(mover, &general)?;
            let diagrams = self.cache.ground.diagrams_mut();
            countable = CountableMoves::new(&self.mailbox.rules, diagrams, mover, routes.clone(), &general);
        }
        let players = self.mailbox.rules.roles.len();
        let piece = self
            .mailbox
            .intern(effects.iter().fold(mover.piece, |piece, &effect| piece.changed(effect, players)))?;
        self.templates.arrivals.push(Arrival { effects, piece });
        self.cache.budget.spend(ROUTE_COST * routes.len() + GENERAL_BLOCK_COST * general.len());
        let entry = MoveEntry {
            simple: SimpleMoves::new(routes.clone()),
            is_royal: self.mailbox.pieces[mover.code].is_royal || self.mailbox.pieces[piece].is_royal,
            prefilter: Prefilter::new(self.cache.diagrams(), &general),
            general: general.into(),
            jumps,
            countable: countable.map(Box::new),
        };
        Ok((entry, routes))
    }

    /// Removes the simple blocks, and gives their routes and their arrival. An entry has only one arrival, so a block
    /// with another than the first stays general. So does one that needs a piece from the store.
    fn take_simple_blocks(&self, mover: Mover, blocks: &mut Vec<Runnable>) -> (Vec<Route>, ArrivalEffects) {
        let (mut routes, mut common) = (Vec::new(), None);
        blocks.retain(|block| {
            let Body::Diagram(root) = block.body else { return true };
            let Some(simple) = SimpleBlock::of(self.cache.diagrams(), root, mover.start) else { return true };
            let Some(arrival) = simple.arrival else { return false };
            let needs_store = self.mailbox.rules.options.recycle_promotions
                && arrival.iter().any(|effect| matches!(effect, Effect::ChangeType(_)));
            if needs_store || *common.get_or_insert_with(|| arrival.clone()) != arrival {
                return true;
            }
            routes.extend(simple.routes);
            false
        });
        (routes, common.unwrap_or_default())
    }

    /// Adds the moves of the general blocks to the templates if they are all jumps, and gives their indices.
    fn add_jumps(&mut self, mover: Mover, general: &[Runnable]) -> Try<Range<usize>> {
        let jumps = jumps_of(self.cache.diagrams(), mover, general).unwrap_or_default();
        if self.mailbox.rules.options.recycle_promotions && jumps.iter().any(|jump| jump.promotion.is_some())
        {
            return Ok(0..0);
        }
        let first = self.templates.jumps.len();
        self.cache.budget.small_entries += jumps.len();
        for mut jump in jumps {
            if let Some(kind) = jump.promotion {
                jump.arrives_as = self.mailbox.intern(Piece { kind, ..mover.piece })?;
            }
            self.templates.jumps.push(jump);
        }
        Ok(first..self.templates.jumps.len())
    }
}

impl MoveEntry<WIDEST> {
    pub fn with_no_moves(cache: &BlockCache) -> Self {
        Self {
            simple: SimpleMoves::new(Vec::new()),
            is_royal: false,
            general: Box::default(),
            prefilter: Prefilter::new(cache.diagrams(), &[]),
            jumps: 0..0,
            countable: None,
        }
    }

    pub fn resized<const N: usize>(self) -> MoveEntry<N> {
        MoveEntry {
            simple: self.simple.resized(),
            is_royal: self.is_royal,
            general: self.general,
            prefilter: self.prefilter.resized(),
            jumps: self.jumps,
            countable: self.countable.map(|countable| Box::new(countable.resized())),
        }
    }
}

impl<const N: usize> MoveEntry<N> {
    /// Whether its general blocks are worth running. Without bitboards the prefilter cannot tell.
    #[inline(always)]
    pub fn may_have_general_move(&self, view: &View<N>) -> bool {
        !self.general.is_empty() && (N == 0 || self.prefilter.passes(view))
    }
}
