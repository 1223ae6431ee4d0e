//! Builds the table entry of one piece on one square, by sorting its unrolled blocks into the kinds of move.

use std::ops::Range;

use zrf_rules::interpreter::Piece;

use super::{
    jumps::jumps_of,
    prefilter::Prefilter,
    routes::{Route, RouteGroup, SimpleRoutes, promotes},
    side_effects::CountableMoves,
    simple::SimpleMoves,
};
use crate::fast::{
    Try,
    bitboard::WIDEST,
    blocks::{BlockCache, Body, Mover, Runnable, Selector},
    board::{Mailbox, View},
    moves::{Arrival, ArrivalEffects, MoveTemplates},
    restrictions::Restrictions,
};

/// The time that it takes to sort one route into a ray, and to analyse one general block.
const ROUTE_COST: usize = 100;
const GENERAL_BLOCK_COST: usize = 400;

/// The selected moves of one piece from one square.
///
/// The simple moves of an entry all have one arrival. Those with other arrivals, such as the choices of a promotion,
/// are in the entries right after it, which hold nothing else.
pub struct MoveEntry<const N: usize> {
    pub simple: SimpleMoves<N>,
    /// Whether the piece is royal, before or after a simple move.
    pub is_royal: bool,
    /// The number of entries that follow this one with further arrivals.
    pub further_arrivals: u32,
    /// Whether a restriction could forbid one of its moves.
    pub may_be_restricted: bool,
    /// Whether none of the last three applies, so that its moves can be generated in bulk.
    pub is_plain: bool,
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
    pub restrictions: &'b Restrictions,
    pub has_bitboards: bool,
}

impl EntryBuilder<'_> {
    /// The entry with those that follow it, and the routes of its own simple moves. The arrivals and jumps are
    /// appended to the templates.
    pub fn build(&mut self, mover: Mover, selector: Selector) -> Try<(Vec<MoveEntry<WIDEST>>, Vec<Route>)> {
        let mut general = self.cache.unroll_moves(mover, Some(selector));
        let mut groups = self.take_simple_blocks(mover, &mut general);
        let may_be_restricted = self.restrictions.may_forbid_move(mover.piece.kind);
        let mut entries = Vec::new();
        for group in &groups {
            let arrival = Arrival::new(self.mailbox, mover.piece, group.arrival.clone())?;
            let is_royal = [mover.code, arrival.piece].iter().any(|&code| self.mailbox.pieces[code].is_royal);
            let simple = SimpleMoves::new(&group.routes);
            entries.push(MoveEntry {
                simple,
                is_royal,
                may_be_restricted,
                ..MoveEntry::with_no_moves(self.cache)
            });
            self.templates.arrivals.push(arrival);
            self.cache.budget.spend(ROUTE_COST * group.routes.len());
        }

        let (further_arrivals, routes) = (groups.len() as u32 - 1, groups.swap_remove(0).routes);
        let entry = &mut entries[0];
        entry.further_arrivals = further_arrivals;
        entry.is_plain = !entry.is_royal && further_arrivals == 0 && !may_be_restricted;
        if self.has_bitboards {
            entry.jumps = self.add_jumps(mover, &general)?;
        }
        if self.has_bitboards && entry.is_plain {
            let diagrams = self.cache.ground.diagrams_mut();
            entry.countable =
                CountableMoves::new(&self.mailbox.rules, diagrams, mover, routes.clone(), &general)
                    .map(Box::new);
        }
        self.cache.budget.spend(GENERAL_BLOCK_COST * general.len());
        entry.prefilter = Prefilter::new(self.cache.diagrams(), &general);
        entry.general = general.into();
        Ok((entries, routes))
    }

    /// Removes the simple blocks, and gives their routes in at least one group. A block that needs a piece from the
    /// store stays general.
    fn take_simple_blocks(&self, mover: Mover, blocks: &mut Vec<Runnable>) -> Vec<RouteGroup> {
        let mut all = SimpleRoutes::default();
        let needs_store =
            |group: &RouteGroup| self.mailbox.rules.options.recycle_promotions && promotes(&group.arrival);
        blocks.retain(|block| {
            let simple = match block.body {
                Body::Diagram(root) if self.has_bitboards => {
                    SimpleRoutes::of(self.cache.diagrams(), root, mover.start)
                }
                _ => None,
            };
            let Some(simple) = simple.filter(|simple| !simple.groups.iter().any(needs_store)) else {
                return true;
            };
            all.append(simple);
            false
        });
        if all.groups.is_empty() {
            all.groups.push(RouteGroup { arrival: ArrivalEffects::new(), routes: Vec::new() });
        }
        all.groups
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
            simple: SimpleMoves::new(&[]),
            is_royal: false,
            further_arrivals: 0,
            may_be_restricted: false,
            is_plain: true,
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
            further_arrivals: self.further_arrivals,
            may_be_restricted: self.may_be_restricted,
            is_plain: self.is_plain,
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
