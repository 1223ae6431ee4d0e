//! Other moves to stand for a step that would read like another, or that XBoard would refuse.

use rustc_hash::FxHashSet;
use zrf::Move;

use super::{dialect::Dialect, grid::Cell, habits, spelling::Spelling, view::View};

impl Dialect {
    /// One for each step, all of which XBoard accepts. Those for which the board has no room share the null move.
    pub fn spellings(&self, steps: &[Move], view: &View, side: usize) -> Vec<Spelling> {
        let mut taken = FxHashSet::default();
        let mut claim = |spelling| {
            let spelling = habits::unpromoted(self, view, spelling);
            (view.accepts(self, spelling, side) && taken.insert(spelling.as_relayed())).then_some(spelling)
        };
        let plain: Vec<_> = steps.iter().map(|step| self.spelling_on(view, step)).collect();
        let claimed: Vec<_> = plain.iter().map(|&spelling| claim(spelling)).collect();
        let mut codes = self.codes(view, side);
        let fit = |(plain, claimed): (Spelling, Option<Spelling>)| {
            claimed
                .or_else(|| self.detours(view, side, plain).chain(&mut codes).find_map(&mut claim))
                .unwrap_or(Spelling::Null)
        };
        plain.into_iter().zip(claimed).map(fit).collect()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.squares().map(|(cell, _)| cell)
    }

    fn empty_cells(&self, view: &View) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| view.mark(cell).is_none())
    }

    /// The same move through each empty cell.
    fn detours(&self, view: &View, side: usize, plain: Spelling) -> impl Iterator<Item = Spelling> {
        let travel = match plain {
            Spelling::Travel { from, to, promotion, .. } => Some((from, to, promotion)),
            Spelling::Drop(_, to) => Some((to, to, None)),
            Spelling::Null => None,
        };
        let travel = travel.filter(|&(from, ..)| view.side_on(from) == Some(side));
        travel.into_iter().flat_map(move |(from, to, promotion)| {
            let vias = self.empty_cells(view).filter(move |&via| via != to);
            vias.map(move |via| Spelling::Travel { from, via: Some(via), to, promotion })
        })
    }

    /// Any moves at all. Those that leave XBoard's board alone come first, and last those that clear a full one.
    fn codes(&self, view: &View, side: usize) -> impl Iterator<Item = Spelling> {
        let own = move || self.cells().filter(move |&cell| view.side_on(cell) == Some(side));
        let travel = |from, via, to| Spelling::Travel { from, via, to, promotion: None };
        let returns =
            own().flat_map(move |from| self.empty_cells(view).map(move |via| travel(from, Some(via), from)));
        let drops = self
            .letters
            .all()
            .flat_map(move |letter| self.empty_cells(view).map(move |to| Spelling::Drop(letter, to)));
        let ends = move || own().flat_map(move |from| self.cells().map(move |to| (from, to)));
        let leaps = ends().map(move |(from, to)| travel(from, None, to));
        let sweeps = ends().flat_map(move |(from, to)| {
            self.cells().filter(move |&via| via != to).map(move |via| travel(from, Some(via), to))
        });
        returns.chain(drops).chain(leaps).chain(sweeps)
    }
}
