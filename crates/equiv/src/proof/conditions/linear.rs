//! Linear combinations of the numbers that a product state yields, and comparisons of them with a constant.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
};

use zrf_rules::{Id, Player};

use super::atoms::{Atom, GraphId, TypeKey};
use crate::{
    matching::{Group, ProductSquare},
    proof::symbolic::{Bit, ContentId, SymbolicState},
};

/// An unknown integer. Its comment names what makes it equal on both sides.
#[derive(PartialEq, Eq, Hash)]
pub enum Number {
    /// What has come into a reserve since the start, less what has left it: pairing.
    ReserveChange(Group<Player>, TypeKey),
    /// How many such pieces the last move captured: pairing.
    Captured(Group<Player>, TypeKey),
    /// The value of each counter in this [class](super::counters::CounterClasses).
    Counter(usize),
    /// A sum as a counter holds it, which saturates.
    Saturated(Linear),
    /// The empty squares that these players surround.
    Territory(GraphId, BTreeSet<Group<Player>>),
    /// The obligation about repetition.
    CycleLength,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantity {
    /// 1 if the place has this content, and otherwise 0.
    Content(ProductSquare, ContentId),
    /// 1 if the formula holds, and otherwise 0.
    Indicator(Bit),
    /// An index into [`Atoms::numbers`](super::Atoms::numbers).
    Number(usize),
}

/// Each quantity with its coefficient, which is not 0.
pub type Terms = BTreeMap<Quantity, i128>;

/// A sum in normal form. A place has just one content, so its first content is expressed by the others. Thus pieces
/// that never move go into the constant, and two sums can be equal although only one side has such pieces.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    constant: i128,
    terms: Terms,
}

impl Linear {
    pub fn constant(value: impl Into<i128>) -> Self {
        Self { constant: value.into(), terms: Terms::new() }
    }

    pub fn number(state: &mut SymbolicState, number: Number) -> Self {
        let index = state.atoms.numbers.insert_full(number).0;
        Self { constant: 0, terms: [(Quantity::Number(index), 1)].into() }
    }

    /// Adds a multiple of another sum.
    pub fn add(&mut self, factor: impl Into<i128>, other: &Self) {
        let factor = factor.into();
        self.constant += factor * other.constant;
        for (&quantity, &coefficient) in &other.terms {
            self.add_term(quantity, factor * coefficient);
        }
    }

    /// Adds `weight` where a formula holds.
    pub fn add_if(&mut self, condition: Bit, weight: i128) {
        match condition {
            Bit::FALSE => {}
            Bit::TRUE => self.constant += weight,
            _ => self.add_term(Quantity::Indicator(condition), weight),
        }
    }

    /// Adds what a place counts for. There is a weight for each of its contents, in order.
    pub fn add_place(&mut self, place: ProductSquare, weights: &[i32]) {
        let first = weights.first().copied().map_or(0, i128::from);
        self.constant += first;
        for (index, &weight) in weights.iter().enumerate() {
            self.add_term(Quantity::Content(place, ContentId::from_index(index)), i128::from(weight) - first);
        }
    }

    fn add_term(&mut self, quantity: Quantity, coefficient: i128) {
        if coefficient == 0 {
            return;
        }
        let total = self.terms.entry(quantity).or_default();
        *total += coefficient;
        if *total == 0 {
            self.terms.remove(&quantity);
        }
    }

    /// The value that a counter has once this is assigned to it.
    pub fn saturated(self, state: &mut SymbolicState) -> Self {
        let is_counter = |(&quantity, &coefficient): (&Quantity, &i128)| {
            let Quantity::Number(index) = quantity else { return false };
            coefficient == 1
                && matches!(state.atoms.numbers[index], Number::Counter(_) | Number::Saturated(_))
        };
        if self.terms.is_empty() {
            Self::constant(self.constant.clamp(i32::MIN.into(), i32::MAX.into()))
        } else if self.constant == 0 && self.terms.len() == 1 && self.terms.iter().all(is_counter) {
            self
        } else {
            Self::number(state, Number::Saturated(self))
        }
    }

    /// Shifts and scales the sums alike, so that all that is left of them is how they compare with each other.
    pub fn keep_only_order(sums: &mut [Self]) {
        let Some(first) = sums.first().cloned() else { return };
        sums.iter_mut().for_each(|sum| sum.add(-1, &first));
        let numbers = sums.iter().flat_map(|sum| sum.terms.values().chain([&sum.constant]));
        let divisor = numbers.copied().fold(0, gcd).max(1);
        for sum in sums {
            sum.constant /= divisor;
            sum.terms.values_mut().for_each(|coefficient| *coefficient /= divisor);
        }
    }

    /// When it is less than, equal to or greater than 0.
    pub fn compares(&self, state: &mut SymbolicState, ordering: Ordering) -> Bit {
        match ordering {
            Ordering::Less => !self.at_least(state, 0),
            Ordering::Greater => self.at_least(state, 1),
            Ordering::Equal => {
                let (is_not_less, is_greater) = (self.at_least(state, 0), self.at_least(state, 1));
                state.circuit.and(is_not_less, !is_greater)
            }
        }
    }

    /// The inequality is divided until its coefficients have no common factor, and the first is positive.
    fn at_least(&self, state: &mut SymbolicState, bound: i128) -> Bit {
        let missing = bound - self.constant;
        let Some(&first) = self.terms.values().next() else { return (missing <= 0).into() };
        let divisor = self.terms.values().copied().fold(0, gcd);
        let terms =
            self.terms.iter().map(|(&quantity, &factor)| (quantity, factor / divisor * first.signum()));
        let floor = (-missing).div_euclid(divisor);
        if first > 0 {
            reaches(state, terms.collect(), -floor)
        } else {
            !reaches(state, terms.collect(), floor + 1)
        }
    }
}

/// When the terms add up to at least `bound`. Next to their least or greatest total, that is cheap to say exactly.
fn reaches(state: &mut SymbolicState, terms: Terms, bound: i128) -> Bit {
    let summands = Summand::all_of(state, &terms);
    let total = |extreme| summands.as_ref().map(|all| all.iter().map(|each| each.extreme(extreme)).sum());
    let (least, greatest): (Option<i128>, Option<i128>) = (total(Extreme::Least), total(Extreme::Greatest));
    if least.is_some_and(|least| bound <= least) {
        return Bit::TRUE;
    }
    if greatest.is_some_and(|greatest| bound > greatest) {
        return Bit::FALSE;
    }
    let sum = state.atoms.sums.insert_full(terms).0;
    if let Some(&known) = state.atoms.bounds.get(&(sum, bound)) {
        return known;
    }
    let reaches = match &summands {
        Some(summands) if least == Some(bound - 1) => !all_at(state, summands, Extreme::Least),
        Some(summands) if greatest == Some(bound) => all_at(state, summands, Extreme::Greatest),
        _ => state.atoms.bit(&mut state.circuit, Atom::AtLeast(sum, bound)),
    };
    state.atoms.bounds.insert((sum, bound), reaches);
    reaches
}

fn all_at(state: &mut SymbolicState, summands: &[Summand], extreme: Extreme) -> Bit {
    let conditions: Vec<_> = summands.iter().map(|summand| summand.is_at(state, extreme)).collect();
    state.circuit.all(conditions)
}

#[derive(Clone, Copy)]
enum Extreme {
    Least,
    Greatest,
}

/// A part of a sum that has a least and a greatest value.
enum Summand {
    /// With the weight of each of its contents.
    Place(ProductSquare, Vec<i128>),
    Indicator(Bit, i128),
}

impl Summand {
    /// `None` if some term has no bounds.
    fn all_of(state: &SymbolicState, terms: &Terms) -> Option<Vec<Self>> {
        let (mut places, mut summands) = (BTreeMap::new(), Vec::new());
        for (&quantity, &weight) in terms {
            match quantity {
                Quantity::Content(place, id) => {
                    let weights =
                        places.entry(place).or_insert_with(|| vec![0; state.invariant.domain_size(place)]);
                    weights[id.index()] = weight;
                }
                Quantity::Indicator(condition) => summands.push(Self::Indicator(condition, weight)),
                Quantity::Number(_) => return None,
            }
        }
        summands.extend(places.into_iter().map(|(place, weights)| Self::Place(place, weights)));
        Some(summands)
    }

    /// Both sorts of summand can be 0.
    fn extreme(&self, extreme: Extreme) -> i128 {
        let weights = match self {
            Self::Place(_, weights) => weights,
            Self::Indicator(_, weight) => std::slice::from_ref(weight),
        };
        weights.iter().fold(0, |best, &weight| match extreme {
            Extreme::Least => weight.min(best),
            Extreme::Greatest => weight.max(best),
        })
    }

    fn is_at(&self, state: &mut SymbolicState, extreme: Extreme) -> Bit {
        let value = self.extreme(extreme);
        match *self {
            Self::Place(place, ref weights) => {
                !state.has_content_with(place, &|id| weights[id.index()] != value)
            }
            Self::Indicator(condition, _) if value == 0 => !condition,
            Self::Indicator(condition, _) => condition,
        }
    }
}

fn gcd(one: i128, other: i128) -> i128 {
    if other == 0 { one.abs() } else { gcd(other, one % other) }
}
