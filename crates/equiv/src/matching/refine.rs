//! Colour refinement on two sets of facts at once. Things of one colour could be counterparts.
//!
//! The two sets need not be alike. Evidence counts only where both have it equally, so what one
//! file has in scaffolding or in another spelling is passed over.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use zrf_base::Budget;

use super::facts::{Facts, Sort, Thing};
use crate::{SIDES, Side, hash::hash};

/// The things of one colour, on each side.
pub(super) type Cell = [Vec<Thing>; 2];

#[derive(Clone)]
pub(super) struct Colouring<'f> {
    facts: &'f [Facts; 2],
    colours: [Vec<u64>; 2],
}

/// How much the two sides must agree on a kind of evidence.
#[derive(Clone, Copy, PartialEq)]
enum Agreement {
    /// Every amount of it is as common on both sides.
    Whole,
    /// The amount in question is. That can be chance, so it only parts cells that could not be paired off as they are.
    Part,
}

impl<'f> Colouring<'f> {
    pub fn new(facts: &'f [Facts; 2]) -> Self {
        Self { facts, colours: facts.each_ref().map(|facts| facts.sorts.iter().map(hash).collect()) }
    }

    /// Gives a pair a colour of its own.
    pub fn pin(&mut self, pair: [Thing; 2]) {
        SIDES.into_iter().for_each(|side| self.colours[side][pair[side] as usize] = hash(("pin", pair)));
    }

    /// Keeps a thing from being paired.
    pub fn set_apart(&mut self, side: Side, thing: Thing) {
        self.colours[side][thing as usize] = hash((side, thing));
    }

    pub fn count(&self) -> usize {
        self.colours.iter().flatten().collect::<FxHashSet<_>>().len()
    }

    /// The cells of one sort, in A's order. Each comes with whether any evidence has gone into it.
    pub fn cells(&self, sort: Sort) -> Vec<(Cell, bool)> {
        let mut cells = IndexMap::<u64, Cell, FxBuildHasher>::default();
        for side in SIDES {
            let things =
                (0..).zip(&self.colours[side]).filter(|&(t, _)| self.facts[side].sorts[t as usize] == sort);
            things.for_each(|(thing, &colour)| cells.entry(colour).or_default()[side].push(thing));
        }
        cells.into_iter().map(|(colour, cell)| (cell, colour != hash(sort))).collect()
    }

    pub fn refine(&mut self, budget: Budget) {
        while !budget.is_spent() && (self.split(Agreement::Whole) || self.split(Agreement::Part)) {}
    }

    /// One round. Tells whether it has parted anything.
    fn split(&mut self, agreement: Agreement) -> bool {
        let (before, sizes) = (self.count(), sizes(&self.colours));
        let evidence = SIDES.map(|side| {
            let (colours, mut amounts) = (&self.colours[side], FxHashMap::<_, u32>::default());
            let is_open =
                |[a, b]: [usize; 2]| a.min(b) > 0 && (a != b || a > 1 && agreement == Agreement::Whole);
            let is_open: Vec<_> = colours.iter().map(|colour| is_open(sizes[colour])).collect();
            for (relation, things) in &self.facts[side].list {
                let open = || things.iter().enumerate().filter(|&(_, &thing)| is_open[thing as usize]);
                if open().next().is_some() {
                    let seen =
                        things.iter().fold(*relation, |seen, &thing| hash((seen, colours[thing as usize])));
                    open().for_each(|(role, &thing)| {
                        *amounts.entry((hash((seen, role)), thing)).or_default() += 1
                    });
                }
            }
            amounts
        });
        let key = |kind: u64, amount: u32| (kind, if agreement == Agreement::Part { amount } else { 0 });
        let mut totals = FxHashMap::<_, [u64; 2]>::default();
        for side in SIDES {
            for (&(kind, _), &amount) in &evidence[side] {
                let total = &mut totals.entry(key(kind, amount)).or_default()[side];
                *total = total.wrapping_add(hash(amount));
            }
        }
        let mut colours = self.colours.clone();
        for side in SIDES {
            for (&(kind, thing), &amount) in &evidence[side] {
                let ([a, b], colour) = (totals[&key(kind, amount)], &mut colours[side][thing as usize]);
                *colour = colour.wrapping_add(if a == b { hash((kind, amount)) } else { 0 });
            }
        }
        let sizes = self::sizes(&colours);
        for (old, new) in self.colours.iter_mut().flatten().zip(colours.into_iter().flatten()) {
            if sizes[&new][0] == sizes[&new][1] {
                *old = new;
            }
        }
        self.count() > before
    }
}

fn sizes(colours: &[Vec<u64>; 2]) -> FxHashMap<u64, [usize; 2]> {
    let mut sizes = FxHashMap::<_, [usize; 2]>::default();
    for side in SIDES {
        colours[side].iter().for_each(|&colour| sizes.entry(colour).or_default()[side] += 1);
    }
    sizes
}
