//! The matchings that are worth a try: the one that the names suggest, and those that the rules do.

use rustc_hash::{FxHashMap, FxHashSet};
use zrf_base::Budget;
use zrf_rules::{Id, Rules, Square};

use super::{
    Groups, Matching, Pins,
    facts::{Facts, Sort, Thing},
    geometry::overlays,
    refine::{Cell, Colouring},
};
use crate::{SIDES, Side, survey::Survey};

const SORTS: [Sort; 5] = [Sort::Square, Sort::Piece, Sort::Player, Sort::Attribute, Sort::MoveType];

pub(crate) struct Matcher<'a> {
    rules: [&'a Rules; 2],
    pins: &'a Pins,
    facts: [Facts; 2],
}

impl<'a> Matcher<'a> {
    pub fn new(rules: [&'a Rules; 2], pins: &'a Pins, surveys: Option<&[Survey; 2]>) -> Self {
        let surveys = surveys.filter(|surveys| surveys.iter().all(|survey| survey.analysis.is_some()));
        let facts = SIDES.map(|side| Facts::new(rules[side], surveys.map(|surveys| &surveys[side])));
        Self { rules, pins, facts }
    }

    /// Pairs things of one name, and the rest by the rules. `None` if the boards have too few names in common,
    /// or if the user has matched a square of the board with another that has a namesake.
    pub fn by_names(&self, budget: Budget) -> Option<Matching> {
        let [a, b] = self.rules.map(|rules| &rules.names.squares);
        let is_crossed = |&[own, other]: &[Square; 2]| {
            self.rules[0].is_on_board(own) && b.get(&a[own]).is_some_and(|namesake| namesake != other)
        };
        let mut colouring = self.pinned(&[]);
        let named_squares = self.pins.squares.len() + self.pin_namesakes(&mut colouring, Sort::Square);
        SORTS[1..].iter().for_each(|&sort| _ = self.pin_namesakes(&mut colouring, sort));
        let is_plausible =
            2 * named_squares > a.len().min(b.len()) && !self.pins.squares.iter().any(is_crossed);
        is_plausible.then(|| self.completions(colouring, 1, budget).pop())?
    }

    /// Lays one board on the other. Players go by the rules, since a board that is turned may have them trade places.
    pub fn by_pictures(&self, budget: Budget) -> impl Iterator<Item = Matching> {
        let is_allowed = |pair: &[Square; 2]| {
            self.pins.squares.iter().all(|pin| (pin[0] == pair[0]) == (pin[1] == pair[1]))
        };
        let overlays = overlays(self.rules).into_iter().filter(move |pairs| pairs.iter().all(is_allowed));
        overlays.filter_map(move |pairs| {
            let mut colouring = self.pinned(&pairs);
            SORTS
                .into_iter()
                .filter(|&sort| sort != Sort::Player)
                .for_each(|sort| _ = self.pin_namesakes(&mut colouring, sort));
            self.completions(colouring, 1, budget).pop()
        })
    }

    /// Tells how many pairs that made.
    fn pin_namesakes(&self, colouring: &mut Colouring, sort: Sort) -> usize {
        let pairs: Vec<_> = colouring.cells(sort).iter().flat_map(|(cell, _)| self.namesakes(cell)).collect();
        pairs.iter().for_each(|&pair| colouring.pin(pair));
        pairs.len()
    }

    /// Goes by the rules alone. A board with symmetries has several such matchings.
    pub fn by_rules(&self, most: usize, budget: Budget) -> Vec<Matching> {
        self.completions(self.pinned(&[]), most, budget)
    }

    pub fn likeliest(&self, budget: Budget) -> Option<Matching> {
        self.by_names(budget).or_else(|| self.by_rules(1, budget).pop())
    }

    fn pinned(&self, more: &[[Square; 2]]) -> Colouring<'_> {
        let mut colouring = Colouring::new(&self.facts);
        let mut pin =
            |sort, pair: [usize; 2]| colouring.pin(SIDES.map(|s| self.facts[s].thing(sort, pair[s])));
        self.pins.squares.iter().chain(more).for_each(|pair| pin(Sort::Square, pair.map(Id::index)));
        self.pins.pieces.iter().for_each(|pair| pin(Sort::Piece, pair.map(Id::index)));
        self.pins.players.iter().for_each(|pair| pin(Sort::Player, pair.map(Id::index)));
        for side in SIDES {
            for square in &self.pins.left_out[side] {
                colouring.set_apart(side, self.facts[side].thing(Sort::Square, square.index()));
            }
        }
        colouring
    }

    /// Where the evidence leaves a choice, each option is tried in turn, a namesake first.
    fn completions(&self, mut colouring: Colouring, most: usize, budget: Budget) -> Vec<Matching> {
        colouring.refine(budget);
        while let Some(cell) = self.open_cell(&colouring) {
            let (in_order, before) = (self.in_order(&cell), colouring.count());
            let [first, preferred] = in_order[0];
            let mut chosen = colouring.clone();
            chosen.pin([first, preferred]);
            chosen.refine(budget);
            if chosen.count() == before + 1 {
                // Nothing follows from the choice, so these things are interchangeable.
                in_order.into_iter().for_each(|pair| colouring.pin(pair));
                continue;
            }
            let mut found = self.completions(chosen, most.div_ceil(cell[0].len().min(4)), budget);
            for &other in cell[1].iter().filter(|&&other| other != preferred) {
                if found.len() >= most || budget.is_spent() {
                    break;
                }
                let mut chosen = colouring.clone();
                chosen.pin([first, other]);
                found.extend(self.completions(chosen, (most - found.len()).div_ceil(2), budget));
            }
            return found;
        }
        vec![self.matching(&colouring)]
    }

    /// The smallest cell with as many on both sides that is not yet a pair.
    fn open_cell(&self, colouring: &Colouring) -> Option<Cell> {
        SORTS.into_iter().find_map(|sort| {
            let cells = self.even_cells(colouring, sort).into_iter().filter(|[a, _]| a.len() > 1);
            cells.min_by_key(|[a, _]| a.len())
        })
    }

    /// Types that nothing speaks for are left to play, which shows whose twins they are.
    fn even_cells(&self, colouring: &Colouring, sort: Sort) -> Vec<Cell> {
        let cells = colouring.cells(sort).into_iter();
        let even = cells
            .filter(|([a, b], has_evidence)| a.len() == b.len() && (*has_evidence || sort != Sort::Piece));
        even.map(|(cell, _)| cell).collect()
    }

    /// Pairs off an even cell: by name where it can, and else in the order of declaration.
    fn in_order(&self, cell: &Cell) -> Vec<[Thing; 2]> {
        let mut pairs = self.namesakes(cell);
        let [a, b] = SIDES.map(|side| {
            let taken: FxHashSet<_> = pairs.iter().map(|pair| pair[side]).collect();
            cell[side].iter().copied().filter(move |thing| !taken.contains(thing))
        });
        pairs.extend(a.zip(b).map(<[Thing; 2]>::from));
        pairs
    }

    fn namesakes(&self, [a, b]: &Cell) -> Vec<[Thing; 2]> {
        // Players may share a name, and are then paired in order.
        let mut by_name = FxHashMap::<_, Vec<Thing>>::default();
        b.iter().rev().for_each(|&b| by_name.entry(self.name(Side::B, b)).or_default().push(b));
        a.iter().filter_map(|&a| Some([a, by_name.get_mut(self.name(Side::A, a))?.pop()?])).collect()
    }

    fn name(&self, side: Side, thing: Thing) -> &str {
        let (names, index) = (&self.rules[side].names, self.facts[side].index(thing));
        match self.facts[side].sorts[thing as usize] {
            Sort::Square => &names.squares[Id::from_index(index)],
            Sort::Piece => &names.pieces[Id::from_index(index)],
            Sort::Player => &names.players[Id::from_index(index)],
            Sort::Attribute => &names.attributes[Id::from_index(index)],
            Sort::MoveType | Sort::Helper => &names.move_types[Id::from_index(index)],
        }
    }

    fn matching(&self, colouring: &Colouring) -> Matching {
        let mut players: Groups<_> = self.groups(colouring, Sort::Player);
        // Whoever is left is known by when they move.
        for (a, b) in self.rules[0].turns.iter().zip(&self.rules[1].turns) {
            for pair in [[a.player, b.player], [a.owner, b.owner]] {
                if SIDES.iter().all(|&side| players.shared(side, pair[side]).is_none()) {
                    players = players.regrouped(players.pairs().chain([pair]));
                }
            }
        }
        let namesakes: Groups<_> = self.groups(colouring, Sort::Piece);
        let mut matching = Matching {
            players,
            squares: self.groups(colouring, Sort::Square),
            pieces: namesakes.clone(),
            namesakes,
            attributes: self.groups(colouring, Sort::Attribute),
            move_types: self.groups(colouring, Sort::MoveType),
        };
        matching.join_pieces(&self.pins.pieces);
        matching
    }

    fn groups<I: Id + PartialEq>(&self, colouring: &Colouring, sort: Sort) -> Groups<I> {
        let uneven = colouring.cells(sort).into_iter().filter(|([a, b], _)| a.len() != b.len());
        let pairs = (self.even_cells(colouring, sort).into_iter().map(|[a, b]| [a[0], b[0]]))
            .chain(uneven.flat_map(|(cell, _)| self.namesakes(&cell)));
        let counts = self.rules.map(|rules| Facts::counts(rules)[sort as usize].1);
        Groups::new(
            counts,
            pairs.map(|pair| SIDES.map(|side| I::from_index(self.facts[side].index(pair[side])))),
        )
    }
}
