//! The board as Ludii builds it: the ludeme that makes it, the index of each square, and where its directions lead.
//!
//! Ludii derives directions from geometry, and a rule file declares its own. So a move is written with one of Ludii's
//! directions only where this model shows that the two lead to the same squares.

mod graph;
mod grid;
mod hexagons;

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use zrf_rules::{
    Id, Player, Region, Rules, Square, Step, Table, Zone,
    geometry::retain_grid_squares,
    program::{Condition, Instruction, Place, Test},
};

use crate::text::expression::{joined, list};

/// An offset or a position on the lattice of a board, as east and north.
pub type Vector = (i32, i32);

/// The distance between the squares that stand beside the board, in cells.
const EXTRA_PITCH: f64 = 1.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tiling {
    Squares,
    /// A grid of squares on whose crossings the pieces stand.
    Points,
    Hexagons,
    /// Two rows of pits, which may have a store at each end.
    Pits,
    Graph,
}

/// One of Ludii's absolute directions.
pub struct Compass {
    pub name: &'static str,
    pub vector: Vector,
    pub is_diagonal: bool,
}

/// The main part of a board.
struct Shape {
    ludeme: String,
    tiling: Tiling,
    /// In the order of Ludii's indices.
    squares: Vec<Square>,
    /// Where each of those lies. A graph has none.
    places: Vec<Vector>,
    /// The orthogonal ones clockwise from north, and then the diagonal ones.
    compass: Vec<Compass>,
    edges: BTreeSet<(usize, usize)>,
    radials: Option<Vec<Vec<Vec<usize>>>>,
    /// Its right edge, its bottom edge and its height, in Ludii's coordinates.
    bounds: [f64; 3],
    /// Its files and ranks, if it is a whole rectangle.
    rectangle: Option<(usize, usize)>,
}

pub struct Board {
    pub ludeme: String,
    pub tiling: Tiling,
    /// The square of each site.
    pub squares: Vec<Square>,
    /// The site of each square that is in play.
    pub sites: Table<Square, Option<usize>>,
    pub compass: Vec<Compass>,
    /// The ends of each edge of a graph, both ways round.
    edges: BTreeSet<(usize, usize)>,
    /// The straight lines of a graph from each site, if it is certain which Ludii finds.
    radials: Option<Vec<Vec<Vec<usize>>>>,
    pub rectangle: Option<(usize, usize)>,
    /// How many sites the main part has. The others stand apart, beside it.
    pub main_size: usize,
    places: Vec<Vector>,
    by_place: FxHashMap<Vector, usize>,
}

impl Board {
    /// `left_out` is a square that other equipment stands for.
    pub fn new(rules: &Rules, left_out: Option<Square>, sows: bool) -> Self {
        let mut in_play = squares_in_play(rules);
        in_play.retain(|&square| Some(square) != left_out);
        let mut main: Vec<_> =
            in_play.iter().copied().filter(|&square| is_drawn_on_board(rules, square)).collect();
        if main.is_empty() {
            main = in_play.clone();
        }
        let mut gridded = main.clone();
        retain_grid_squares(rules, &mut gridded);
        let pits = if sows { grid::pits(rules, &gridded, &in_play) } else { None };
        let shape =
            pits.or_else(|| grid::shape(rules, &gridded)).unwrap_or_else(|| graph::shape(rules, &main));

        let is_in_shape: BTreeSet<_> = shape.squares.iter().collect();
        let extra: Vec<_> = in_play.iter().copied().filter(|square| !is_in_shape.contains(square)).collect();
        let squares: Vec<_> = shape.squares.iter().chain(&extra).copied().collect();
        let mut sites = Table::filled(rules.board.size(), None);
        for (site, &square) in squares.iter().enumerate() {
            sites[square] = Some(site);
        }
        Self {
            ludeme: with_extra_sites(&shape, extra.len()),
            tiling: shape.tiling,
            squares,
            sites,
            compass: shape.compass,
            edges: shape.edges,
            radials: shape.radials,
            rectangle: shape.rectangle,
            main_size: shape.squares.len(),
            by_place: shape.places.iter().copied().zip(0..).collect(),
            places: shape.places,
        }
    }

    pub fn size(&self) -> usize {
        self.squares.len()
    }

    pub fn is_on_vertices(&self) -> bool {
        !matches!(self.tiling, Tiling::Squares | Tiling::Hexagons)
    }

    /// A set of sites. It has room for one more, which stands for no site at all.
    pub fn set_of(&self, sites: impl IntoIterator<Item = usize>) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.size() + 1);
        set.extend(sites);
        set
    }

    pub fn all(&self) -> FixedBitSet {
        self.set_of(0..self.size())
    }

    /// The sites of each zone for each player.
    pub fn zones(&self, rules: &Rules) -> Table<Zone, Table<Player, FixedBitSet>> {
        let of_zone =
            |zone| rules.roles.ids().map(|player| self.region(rules, Region::Zone(zone), player)).collect();
        rules.names.zones.ids().map(of_zone).collect()
    }

    pub fn region(&self, rules: &Rules, region: Region, player: Player) -> FixedBitSet {
        self.set_of(rules.board.squares_in(region, player).filter_map(|square| self.sites[square]))
    }

    /// Where a step of the rules leads. It is already [oriented](zrf_rules::Board::oriented).
    pub fn follow(&self, rules: &Rules, site: usize, step: Step) -> Option<usize> {
        self.sites[rules.board.links_of(step)[self.squares[site]]?]
    }

    pub fn place(&self, site: usize) -> Option<Vector> {
        self.places.get(site).copied()
    }

    pub fn offset(&self, from: usize, to: usize) -> Option<Vector> {
        let (from, to) = (self.place(from)?, self.place(to)?);
        Some((to.0 - from.0, to.1 - from.1))
    }

    pub fn shifted(&self, site: usize, (east, north): Vector) -> Option<usize> {
        let place = self.place(site)?;
        self.by_place.get(&(place.0 + east, place.1 + north)).copied()
    }

    /// The sites in one of Ludii's directions, up to the edge or the first hole.
    pub fn ray(&self, site: usize, direction: usize) -> impl Iterator<Item = usize> {
        let vector = self.compass[direction].vector;
        std::iter::successors(Some(site), move |&site| self.shifted(site, vector)).skip(1)
    }

    /// The direction and the distance at which Ludii finds one site from another.
    pub fn line(&self, from: usize, to: usize) -> Option<(usize, usize)> {
        let (east, north) = self.offset(from, to)?;
        let is_towards =
            |&Compass { vector: (x, y), .. }: &Compass| x * north == y * east && x * east + y * north > 0;
        let direction = self.compass.iter().position(is_towards)?;
        Some((direction, self.ray(from, direction).position(|site| site == to)? + 1))
    }

    /// The lines on which a ludeme goes from a site in one direction. A graph has the one direction `Orthogonal`, with a
    /// line for each edge. Where it is not known how those go on, each is only its edge.
    pub fn radials(&self, site: usize, direction: usize) -> Vec<Vec<usize>> {
        match &self.radials {
            _ if self.tiling != Tiling::Graph => vec![self.ray(site, direction).collect()],
            Some(radials) => radials.get(site).cloned().unwrap_or_default(),
            None => self.edges.range((site, 0)..(site + 1, 0)).map(|&(_, to)| vec![to]).collect(),
        }
    }

    /// The direction of the [radial](Self::radials) from one site to another, and the sites between them.
    pub fn radial_to(&self, from: usize, to: usize) -> Option<(usize, Vec<usize>)> {
        let direction = if self.tiling == Tiling::Graph { 0 } else { self.line(from, to)?.0 };
        let radial = self.radials(from, direction).into_iter().find(|radial| radial.contains(&to))?;
        Some((direction, radial.into_iter().take_while(|&site| site != to).collect()))
    }

    /// Each of Ludii's names for several directions, with those directions.
    pub fn direction_classes(&self) -> Vec<(&'static str, Vec<usize>)> {
        let those = |is_wanted: fn(&Compass) -> bool| {
            (0..self.compass.len())
                .filter(|&direction| is_wanted(&self.compass[direction]))
                .collect::<Vec<_>>()
        };
        let mut classes = vec![("Orthogonal", those(|compass| !compass.is_diagonal))];
        if self.compass.iter().any(|compass| compass.is_diagonal) {
            classes.push(("Diagonal", those(|compass| compass.is_diagonal)));
            classes.push((if self.tiling == Tiling::Squares { "Adjacent" } else { "All" }, those(|_| true)));
        }
        classes
    }

    /// The name of the directions that lead from each site to just the neighbours that some steps of the rules do.
    pub fn class_of_steps(&self, rules: &Rules, steps: &[Step], player: Player) -> Option<&'static str> {
        let neighbours = |site| {
            let targets = steps
                .iter()
                .filter_map(move |&step| self.follow(rules, site, rules.board.oriented(step, player)));
            targets.map(move |target| (site, target))
        };
        let wanted: BTreeSet<_> = (0..self.size()).flat_map(neighbours).collect();
        if self.tiling == Tiling::Graph {
            return (wanted == self.edges).then_some("Orthogonal");
        }
        let pairs_of = |directions: &[usize]| {
            let along = |&direction| {
                (0..self.size()).filter_map(move |site| Some((site, self.ray(site, direction).next()?)))
            };
            directions.iter().flat_map(along).collect::<BTreeSet<_>>()
        };
        self.direction_classes()
            .into_iter()
            .find(|(_, directions)| pairs_of(directions) == wanted)
            .map(|(name, _)| name)
    }

    /// A site's coordinate in quotes, where Ludii's labels are certain.
    pub fn label(&self, site: usize) -> Option<String> {
        let (files, _) = self.rectangle.filter(|&(files, _)| files <= 26 && self.main_size == self.size())?;
        Some(format!("\"{}{}\"", char::from(b'A' + (site % files) as u8), site / files + 1))
    }
}

fn is_drawn_on_board(rules: &Rules, square: Square) -> bool {
    match &rules.presentation.look {
        Some(look) if look.board.cell_shape().is_some() => look.board.grid[square].is_some(),
        _ => rules.board.is_live(square) && !rules.presentation.is_hidden(square),
    }
}

/// The live squares, and those that were removed from the board but that the rules can still reach.
fn squares_in_play(rules: &Rules) -> Vec<Square> {
    let mut in_play: BTreeSet<_> = rules.board.live_squares().collect();
    in_play.extend(rules.setup.iter().flat_map(|placement| &placement.squares));
    for instruction in rules.blocks().flat_map(|block| block.instructions()) {
        for_each_place(instruction, &mut |place| {
            if let Place::Square(square) = place {
                in_play.insert(square);
            }
        });
    }
    let mut pending: Vec<_> = in_play.iter().copied().collect();
    while let Some(square) = pending.pop() {
        let links = rules.board.links.values().chain(rules.board.reversed_links.values());
        pending.extend(links.filter_map(|targets| targets[square]).filter(|&other| in_play.insert(other)));
    }
    let mut in_play = Vec::from_iter(in_play);
    in_play.sort_by_key(|square| square.index());
    in_play
}

fn for_each_place(instruction: &Instruction, visit: &mut dyn FnMut(Place)) {
    use Instruction::*;
    if let MoveCursor(place)
    | Mark(place)
    | Capture(place)
    | Flip(place)
    | ChangeOwner(place)
    | ChangeType(_, place)
    | Create(_, _, place)
    | SetPositionFlag(_, _, place) = instruction
    {
        visit(*place);
    }
    for_each_test(instruction, &mut |_, place| visit(place));
}

/// Visits the tests in the condition of one instruction, and not those of the instructions inside it.
pub fn for_each_test(instruction: &Instruction, visit: &mut dyn FnMut(Test, Place)) {
    use Instruction::*;
    let mut pending = match instruction {
        If(branches) => vec![&branches.condition],
        While(repeated) => vec![&repeated.condition],
        Verify(condition)
        | SetAttribute(_, condition)
        | SetFlag(_, condition)
        | SetPositionFlag(_, condition, _) => {
            vec![condition]
        }
        _ => Vec::new(),
    };
    while let Some(condition) = pending.pop() {
        match condition {
            Condition::Not(inner) => pending.push(inner),
            Condition::And(operands) | Condition::Or(operands) => pending.extend(operands),
            Condition::Test(test, place) => visit(*test, *place),
            Condition::Constant(_) | Condition::Flag(_) => {}
        }
    }
}

/// Adds sites in columns to the right of the board. They do not touch, so none of Ludii's directions leads anywhere.
fn with_extra_sites(shape: &Shape, count: usize) -> String {
    let [right, bottom, height] = shape.bounds;
    let rows = ((height / EXTRA_PITCH) as usize).max(count.isqrt()).max(1);
    let corners = (0..count).map(|index| {
        let (column, row) = ((index / rows) as f64, (index % rows) as f64);
        format!("{:.1} {:.1}", right + 1.0 + column * EXTRA_PITCH, bottom + row * EXTRA_PITCH)
    });
    match shape.tiling {
        _ if count == 0 => shape.ludeme.clone(),
        Tiling::Squares | Tiling::Hexagons => {
            format!(
                "(union {{{} {}}})",
                shape.ludeme,
                joined(corners.map(|corner| format!("(shift {corner} (square 1))")))
            )
        }
        _ => format!(
            "(union {} (graph vertices:{}))",
            shape.ludeme,
            list(corners.map(|corner| list([corner])))
        ),
    }
}
