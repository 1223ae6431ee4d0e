//! Gives each legal step a move of its own.
//!
//! Where the natural move of a step is that of an earlier step, or XBoard would refuse it, another move stands in
//! for it. The choice depends only on the position, so two engines make the same one and understand each other.

use rustc_hash::FxHashSet;
use zrf::{
    Move,
    formats::{Colour, Coordinates},
};

use super::{Dialect, GuiBoard, GuiMove};

impl Dialect {
    /// A move that XBoard accepts for each step. If the board has too few moves, the remaining steps share the null
    /// move.
    pub fn encode_moves(&self, steps: &[Move], board: &GuiBoard, colour: Colour) -> Vec<GuiMove> {
        let mut taken = FxHashSet::default();
        let mut claim = |candidate| {
            let candidate = self.without_automatic_promotion(board, candidate);
            (self.is_accepted(board, candidate, colour) && taken.insert(candidate.as_relayed()))
                .then_some(candidate)
        };
        // All natural moves are claimed first, so that no substitute takes one of them.
        let natural: Vec<_> = steps.iter().map(|step| self.natural_move(board, step)).collect();
        let claimed: Vec<_> = natural.iter().map(|&gui_move| claim(gui_move)).collect();
        let mut arbitrary = self.arbitrary_moves(board, colour);
        let or_substitute = |(natural, claimed): (GuiMove, Option<GuiMove>)| {
            let substitute =
                || self.detours(board, colour, natural).chain(&mut arbitrary).find_map(&mut claim);
            claimed.or_else(substitute).unwrap_or(GuiMove::Null)
        };
        natural.into_iter().zip(claimed).map(or_substitute).collect()
    }

    fn empty_places(&self, board: &GuiBoard) -> impl Iterator<Item = Coordinates> {
        self.grid.places().filter(|&place| board.is_empty_at(place))
    }

    /// The same move through each empty square, which has the same effect on XBoard's board.
    fn detours(&self, board: &GuiBoard, colour: Colour, natural: GuiMove) -> impl Iterator<Item = GuiMove> {
        let through = move |via: Coordinates| {
            let (from, to, promotion) = match natural {
                GuiMove::Normal { from, to, promotion, .. } => (from, to, promotion),
                GuiMove::Drop { to, .. } => (to, to, None),
                GuiMove::Null => return None,
            };
            let is_possible = via != to && board.colour_at(from) == Some(colour);
            is_possible.then_some(GuiMove::Normal { from, via: Some(via), to, promotion })
        };
        self.empty_places(board).filter_map(through)
    }

    /// Every move of a side. Those that leave XBoard's board alone come first, and those that damage it most last.
    fn arbitrary_moves(&self, board: &GuiBoard, colour: Colour) -> impl Iterator<Item = GuiMove> {
        let normal = |from, via, to| GuiMove::Normal { from, via, to, promotion: None };
        let own_places =
            move || self.grid.places().filter(move |&place| board.colour_at(place) == Some(colour));
        let ends = move || own_places().flat_map(move |from| self.grid.places().map(move |to| (from, to)));

        let round_trips = own_places()
            .flat_map(move |from| self.empty_places(board).map(move |via| normal(from, Some(via), from)));
        let drops = self
            .letters
            .in_use()
            .flat_map(move |letter| self.empty_places(board).map(move |to| GuiMove::Drop { letter, to }));
        let one_leg = ends().map(move |(from, to)| normal(from, None, to));
        let two_legs = ends().flat_map(move |(from, to)| {
            self.grid.places().filter(move |&via| via != to).map(move |via| normal(from, Some(via), to))
        });
        round_trips.chain(drops).chain(one_leg).chain(two_legs)
    }
}
