//! Colour refinement (the one-dimensional Weisfeiler-Leman algorithm) on both sides' hypergraphs at once.
//!
//! Vertices of one colour could be counterparts. Each round splits a colour by the *features* of its vertices: a
//! feature is a kind of fact, the colours of the vertices in it, and this vertex's position among them.
//!
//! Unlike the textbook algorithm it does not expect the graphs to be isomorphic. A feature counts only where both sides
//! have it equally, so that what one file has in extra squares or in another spelling is passed over.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use zrf_base::Budget;

use super::facts::{Facts, Sort, Vertex};
use crate::{SIDES, Side, hash::hash};

type Colour = u64;
type Feature = u64;
/// For each colour, its number of vertices on each side.
type CellSizes = FxHashMap<Colour, [usize; 2]>;
/// How many times each vertex of one side has each feature.
type FeatureCounts = FxHashMap<(Feature, Vertex), u32>;

/// The vertices of one colour.
#[derive(Default)]
pub(super) struct Cell {
    pub vertices: [Vec<Vertex>; 2],
    /// Whether the colour says more than the sort.
    pub has_evidence: bool,
}

impl Cell {
    pub fn is_balanced(&self) -> bool {
        self.vertices[Side::A].len() == self.vertices[Side::B].len()
    }
}

#[derive(Clone)]
pub(super) struct Colouring<'f> {
    facts: &'f [Facts; 2],
    colours: [Vec<Colour>; 2],
}

/// How far the two sides must agree on a feature for it to count.
#[derive(Clone, Copy, PartialEq)]
enum Agreement {
    /// For every n, as many vertices on each side have it n times.
    Full,
    /// That holds for the n in question. It can be chance, so it is only used to split unbalanced cells.
    Partial,
}

impl<'f> Colouring<'f> {
    /// Colours each vertex by its sort.
    pub fn new(facts: &'f [Facts; 2]) -> Self {
        Self { facts, colours: facts.each_ref().map(|facts| facts.sorts.iter().map(hash).collect()) }
    }

    /// Gives a pair a colour of its own, which matches them.
    pub fn individualise(&mut self, pair: [Vertex; 2]) {
        for side in SIDES {
            self.colours[side][pair[side] as usize] = hash(("pair", pair));
        }
    }

    /// Gives a vertex a colour of its own, which keeps it from being matched.
    pub fn isolate(&mut self, side: Side, vertex: Vertex) {
        self.colours[side][vertex as usize] = hash((side, vertex));
    }

    pub fn colour_count(&self) -> usize {
        self.colours.iter().flatten().collect::<FxHashSet<_>>().len()
    }

    /// The cells of one sort, in A's order.
    pub fn cells(&self, sort: Sort) -> Vec<Cell> {
        let initial_colour = hash(sort);
        let mut cells = IndexMap::<Colour, Cell, FxBuildHasher>::default();
        for side in SIDES {
            for (vertex, &colour) in (0..).zip(&self.colours[side]) {
                if self.facts[side].sorts[vertex as usize] == sort {
                    let cell = cells.entry(colour).or_default();
                    cell.vertices[side].push(vertex);
                    cell.has_evidence = colour != initial_colour;
                }
            }
        }
        cells.into_values().collect()
    }

    /// Splits cells until the colouring is stable.
    pub fn refine(&mut self, budget: Budget) {
        while !budget.is_spent() && (self.split(Agreement::Full) || self.split(Agreement::Partial)) {}
    }

    /// One round. Returns whether it has split a cell.
    fn split(&mut self, agreement: Agreement) -> bool {
        let old_sizes = cell_sizes(&self.colours);
        let counts = SIDES.map(|side| self.count_features(side, &old_sizes, agreement));
        let proposed = self.recoloured(&counts, agreement);
        // A vertex moves to its new cell only if that is balanced. The others stay together, and may yet be matched.
        let new_sizes = cell_sizes(&proposed);
        for (old, new) in self.colours.iter_mut().flatten().zip(proposed.into_iter().flatten()) {
            let [a, b] = new_sizes[&new];
            if a == b {
                *old = new;
            }
        }
        self.colour_count() > old_sizes.len()
    }

    /// The features of the vertices whose cells this round may split.
    fn count_features(&self, side: Side, sizes: &CellSizes, agreement: Agreement) -> FeatureCounts {
        let colours = &self.colours[side];
        let may_split =
            |[a, b]: [usize; 2]| a.min(b) > 0 && (a != b || a > 1 && agreement == Agreement::Full);
        let is_active: Vec<_> = colours.iter().map(|colour| may_split(sizes[colour])).collect();
        let mut counts = FeatureCounts::default();
        for fact in &self.facts[side].list {
            if !fact.vertices.iter().any(|&vertex| is_active[vertex as usize]) {
                continue;
            }
            let coloured_fact = fact
                .vertices
                .iter()
                .fold(fact.relation, |sum, &vertex| hash((sum, colours[vertex as usize])));
            for (position, &vertex) in fact.vertices.iter().enumerate() {
                if is_active[vertex as usize] {
                    *counts.entry((hash((coloured_fact, position)), vertex)).or_default() += 1;
                }
            }
        }
        counts
    }

    /// Mixes each feature on which the sides agree into the colours of the vertices that have it.
    fn recoloured(&self, counts: &[FeatureCounts; 2], agreement: Agreement) -> [Vec<Colour>; 2] {
        let key =
            |feature: Feature, count: u32| (feature, if agreement == Agreement::Partial { count } else { 0 });
        // For each key, a hash of the multiset of counts on each side.
        let mut histograms = FxHashMap::<_, [u64; 2]>::default();
        for side in SIDES {
            for (&(feature, _), &count) in &counts[side] {
                let histogram = &mut histograms.entry(key(feature, count)).or_default()[side];
                *histogram = histogram.wrapping_add(hash(count));
            }
        }
        let mut colours = self.colours.clone();
        for side in SIDES {
            for (&(feature, vertex), &count) in &counts[side] {
                let [a, b] = histograms[&key(feature, count)];
                if a == b {
                    let colour = &mut colours[side][vertex as usize];
                    *colour = colour.wrapping_add(hash((feature, count)));
                }
            }
        }
        colours
    }
}

fn cell_sizes(colours: &[Vec<Colour>; 2]) -> CellSizes {
    let mut sizes = CellSizes::default();
    for side in SIDES {
        for &colour in &colours[side] {
            sizes.entry(colour).or_default()[side] += 1;
        }
    }
    sizes
}
