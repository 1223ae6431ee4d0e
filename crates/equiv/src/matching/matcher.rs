//! Proposes matchings: by names, by board geometry, and by the structure of the rules alone.
//!
//! All three fix some pairs and then complete them by individualisation and refinement, as graph isomorphism programs
//! do: refine the colouring, pair two vertices that are still alike, and refine again.

use rustc_hash::{FxHashMap, FxHashSet};
use zrf_base::Budget;
use zrf_rules::{Id, Player, Rules, Square};

use super::{
    Groups, Matching, MatchingOverrides,
    facts::{Facts, Sort, Vertex},
    geometry::overlays,
    overrides::is_consistent,
    refinement::{Cell, Colouring},
};
use crate::{SIDES, Side, analysis::Analysis};

/// The first branch of a choice gets the quota of matchings divided by the number of branches, or by this if it is
/// less. Each later branch gets half of what remains. So the matchings found differ in their early choices too.
const MAX_QUOTA_DIVISOR: usize = 4;

pub(crate) struct Matcher<'a> {
    rules: [&'a Rules; 2],
    overrides: &'a MatchingOverrides,
    facts: [Facts; 2],
}

impl<'a> Matcher<'a> {
    pub fn new(
        rules: [&'a Rules; 2],
        overrides: &'a MatchingOverrides,
        analyses: Option<&[Analysis; 2]>,
    ) -> Self {
        // Evidence that only one side has is of no use.
        let analyses = analyses.filter(|both| both.iter().all(|analysis| analysis.usage.is_some()));
        let facts = SIDES.map(|side| Facts::new(rules[side], analyses.map(|both| &both[side])));
        Self { rules, overrides, facts }
    }

    pub fn likeliest(&self, budget: Budget) -> Option<Matching> {
        self.by_names(budget).or_else(|| self.by_structure(1, budget).pop())
    }

    /// Pairs entities of the same name, and the rest by structure. `None` if the names are no guide: no more than half
    /// of the squares share theirs, or an override goes against them.
    pub fn by_names(&self, budget: Budget) -> Option<Matching> {
        let mut colouring = self.initial_colouring(&[]);
        let paired_squares =
            self.overrides.squares.len() + self.pair_same_names(&mut colouring, Sort::Square);
        for sort in [Sort::Piece, Sort::Player, Sort::Attribute, Sort::MoveType] {
            self.pair_same_names(&mut colouring, sort);
        }
        let [a, b] = self.rules.map(|rules| &rules.names.squares);
        let contradicts_names = |&[own, other]: &[Square; 2]| {
            self.rules[Side::A].is_on_board(own) && b.get(&a[own]).is_some_and(|same_name| same_name != other)
        };
        if 2 * paired_squares <= a.len().min(b.len()) || self.overrides.squares.iter().any(contradicts_names)
        {
            return None;
        }
        self.complete(colouring, 1, budget).pop()
    }

    /// Lays one board on the other, turned or mirrored. Players go by structure, since turning may swap them.
    pub fn by_geometry(&self, budget: Budget) -> impl Iterator<Item = Matching> {
        overlays(self.rules).into_iter().filter_map(move |squares| {
            if !squares.iter().all(|pair| is_consistent(&self.overrides.squares, pair)) {
                return None;
            }
            let mut colouring = self.initial_colouring(&squares);
            for sort in [Sort::Square, Sort::Piece, Sort::Attribute, Sort::MoveType] {
                self.pair_same_names(&mut colouring, sort);
            }
            self.complete(colouring, 1, budget).pop()
        })
    }

    /// Goes by the rules alone, and gives at least one matching. A board with symmetries has several.
    pub fn by_structure(&self, quota: usize, budget: Budget) -> Vec<Matching> {
        self.complete(self.initial_colouring(&[]), quota, budget)
    }

    /// A colouring in which the overrides and these further pairs of squares are fixed.
    fn initial_colouring(&self, squares: &[[Square; 2]]) -> Colouring<'_> {
        let mut colouring = Colouring::new(&self.facts);
        let mut fix = |sort, pair: [usize; 2]| {
            colouring.individualise(SIDES.map(|side| self.facts[side].vertex(sort, pair[side])));
        };
        self.overrides.squares.iter().chain(squares).for_each(|pair| fix(Sort::Square, pair.map(Id::index)));
        self.overrides.pieces.iter().for_each(|pair| fix(Sort::Piece, pair.map(Id::index)));
        self.overrides.players.iter().for_each(|pair| fix(Sort::Player, pair.map(Id::index)));
        for side in SIDES {
            for square in &self.overrides.left_out[side] {
                colouring.isolate(side, self.facts[side].vertex(Sort::Square, square.index()));
            }
        }
        colouring
    }

    /// Fixes each pair of one sort that has the same name and colour. Returns how many there are.
    fn pair_same_names(&self, colouring: &mut Colouring, sort: Sort) -> usize {
        let pairs: Vec<_> =
            colouring.cells(sort).iter().flat_map(|cell| self.same_name_pairs(cell)).collect();
        for &pair in &pairs {
            colouring.individualise(pair);
        }
        pairs.len()
    }

    /// Extends a colouring to between one and `quota` matchings, by backtracking over the choices that it leaves.
    fn complete(&self, mut colouring: Colouring, quota: usize, budget: Budget) -> Vec<Matching> {
        colouring.refine(budget);
        while let Some(cell) = target_cell(&colouring) {
            let default_pairs = self.default_pairs(&cell);
            let [vertex, preferred] = default_pairs[0];
            let mut branch = colouring.clone();
            branch.individualise([vertex, preferred]);
            branch.refine(budget);
            if branch.colour_count() == colouring.colour_count() + 1 {
                // Nothing follows from the choice, so these vertices are interchangeable.
                default_pairs.into_iter().for_each(|pair| colouring.individualise(pair));
                continue;
            }
            let options = &cell.vertices[Side::B];
            let mut found =
                self.complete(branch, quota.div_ceil(options.len().min(MAX_QUOTA_DIVISOR)), budget);
            for &other in options.iter().filter(|&&other| other != preferred) {
                if found.len() >= quota || budget.is_spent() {
                    break;
                }
                let mut branch = colouring.clone();
                branch.individualise([vertex, other]);
                found.extend(self.complete(branch, (quota - found.len()).div_ceil(2), budget));
            }
            return found;
        }
        vec![self.read_matching(&colouring)]
    }

    /// Pairs off a balanced cell: by name where it can, and else in the order of declaration.
    fn default_pairs(&self, cell: &Cell) -> Vec<[Vertex; 2]> {
        let mut pairs = self.same_name_pairs(cell);
        let [a, b] = SIDES.map(|side| {
            let taken: FxHashSet<_> = pairs.iter().map(|pair| pair[side]).collect();
            cell.vertices[side].iter().copied().filter(move |vertex| !taken.contains(vertex))
        });
        pairs.extend(a.zip(b).map(<[Vertex; 2]>::from));
        pairs
    }

    fn same_name_pairs(&self, cell: &Cell) -> Vec<[Vertex; 2]> {
        // Players may share a name, and are then paired in order.
        let mut by_name = FxHashMap::<_, Vec<Vertex>>::default();
        for &b in cell.vertices[Side::B].iter().rev() {
            by_name.entry(self.name(Side::B, b)).or_default().push(b);
        }
        let pair_up = |&a: &Vertex| Some([a, by_name.get_mut(self.name(Side::A, a))?.pop()?]);
        cell.vertices[Side::A].iter().filter_map(pair_up).collect()
    }

    fn name(&self, side: Side, vertex: Vertex) -> &str {
        let (names, index) = (&self.rules[side].names, self.facts[side].index_in_sort(vertex));
        match self.facts[side].sorts[vertex as usize] {
            Sort::Square => &names.squares[Id::from_index(index)],
            Sort::Piece => &names.pieces[Id::from_index(index)],
            Sort::Player => &names.players[Id::from_index(index)],
            Sort::Attribute => &names.attributes[Id::from_index(index)],
            Sort::MoveType => &names.move_types[Id::from_index(index)],
            Sort::Auxiliary => unreachable!("auxiliary vertices are never matched"),
        }
    }

    /// The matching that a colouring with no choice left stands for.
    fn read_matching(&self, colouring: &Colouring) -> Matching {
        let pieces: Groups<_> = self.groups(colouring, Sort::Piece);
        let mut matching = Matching {
            players: self.pair_remaining_players(self.groups(colouring, Sort::Player)),
            squares: self.groups(colouring, Sort::Square),
            pieces_before_merging: pieces.clone(),
            pieces,
            attributes: self.groups(colouring, Sort::Attribute),
            move_types: self.groups(colouring, Sort::MoveType),
        };
        matching.merge_piece_types(&self.overrides.pieces);
        matching
    }

    /// Players without a counterpart are paired by their place in the turn order.
    fn pair_remaining_players(&self, mut players: Groups<Player>) -> Groups<Player> {
        for (a, b) in self.rules[Side::A].turns.iter().zip(&self.rules[Side::B].turns) {
            for pair in [[a.player, b.player], [a.owner, b.owner]] {
                if SIDES.iter().all(|&side| players.shared(side, pair[side]).is_none()) {
                    players = players.regrouped(players.pairs().chain([pair]));
                }
            }
        }
        players
    }

    fn groups<I: Id + PartialEq>(&self, colouring: &Colouring, sort: Sort) -> Groups<I> {
        let mut pairs = Vec::new();
        for cell in colouring.cells(sort) {
            if is_pairable(&cell, sort) {
                pairs.push(cell.vertices.each_ref().map(|vertices| vertices[0]));
            } else if !cell.is_balanced() {
                pairs.extend(self.same_name_pairs(&cell));
            }
        }
        let id = |side: Side, vertex| I::from_index(self.facts[side].index_in_sort(vertex));
        let counts = self.rules.map(|rules| sort.count_in(rules));
        Groups::new(counts, pairs.into_iter().map(|pair| SIDES.map(|side| id(side, pair[side]))))
    }
}

/// The cell to split next: the smallest of the first sort that has one with a choice left.
fn target_cell(colouring: &Colouring) -> Option<Cell> {
    Sort::MATCHED.into_iter().find_map(|sort| {
        let size = |cell: &Cell| cell.vertices[Side::A].len();
        colouring
            .cells(sort)
            .into_iter()
            .filter(|cell| is_pairable(cell, sort) && size(cell) > 1)
            .min_by_key(size)
    })
}

/// Piece types with no evidence at all are left unpaired. Play will show which they must be merged with.
fn is_pairable(cell: &Cell, sort: Sort) -> bool {
    cell.is_balanced() && (cell.has_evidence || sort != Sort::Piece)
}
