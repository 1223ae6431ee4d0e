use std::marker::PhantomData;

use smallvec::SmallVec;
use zrf_rules::{Id, Table};

use crate::{SIDES, Side};

/// Things of one kind, from either rule set, that count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group<I>(u32, PhantomData<I>);

impl<I: Id> Id for Group<I> {
    fn from_index(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Puts each thing of one kind in a group. A thing with no counterpart has a group to itself.
#[derive(Clone, PartialEq)]
pub struct Groups<I> {
    of: [Table<I, Group<I>>; 2],
    members: Table<Group<I>, [SmallVec<[I; 1]>; 2]>,
}

impl<I: Id + PartialEq> Groups<I> {
    /// Pairs that have a thing in common make one group. Groups are numbered in A's order.
    pub fn new(counts: [usize; 2], pairs: impl IntoIterator<Item = [I; 2]>) -> Self {
        let mut leaders: Vec<_> = (0..counts[0] + counts[1]).collect();
        let leader = |leaders: &[usize], mut thing: usize| {
            while leaders[thing] != thing {
                thing = leaders[thing];
            }
            thing
        };
        for [a, b] in pairs {
            let (one, other) = (leader(&leaders, a.index()), leader(&leaders, counts[0] + b.index()));
            leaders[one.max(other)] = one.min(other);
        }
        let mut groups = Self { of: Default::default(), members: Table::default() };
        let mut numbers = vec![None; leaders.len()];
        for (side, first) in SIDES.into_iter().zip([0, counts[0]]) {
            for index in 0..counts[side] {
                let group = *numbers[leader(&leaders, first + index)].get_or_insert_with(|| {
                    groups.members.push(Default::default());
                    Group::from_index(groups.members.len() - 1)
                });
                groups.of[side].push(group);
                groups.members[group][side].push(I::from_index(index));
            }
        }
        groups
    }

    pub fn of(&self, side: Side, thing: I) -> Group<I> {
        self.of[side][thing]
    }

    pub fn all(&self) -> impl Iterator<Item = Group<I>> + Clone + use<I> {
        self.members.ids()
    }

    pub fn members(&self, group: Group<I>, side: Side) -> &[I] {
        &self.members[group][side]
    }

    /// The first member on one side.
    pub fn member(&self, group: Group<I>, side: Side) -> Option<I> {
        self.members(group, side).first().copied()
    }

    /// The first member on each side, if there is one on each.
    pub fn both(&self, group: Group<I>) -> Option<[I; 2]> {
        Some([self.member(group, Side::A)?, self.member(group, Side::B)?])
    }

    pub fn is_shared(&self, group: Group<I>) -> bool {
        self.both(group).is_some()
    }

    /// The group of a thing that has a counterpart.
    pub fn shared(&self, side: Side, thing: I) -> Option<Group<I>> {
        Some(self.of(side, thing)).filter(|&group| self.is_shared(group))
    }

    pub fn counterpart(&self, side: Side, thing: I) -> Option<I> {
        self.member(self.of(side, thing), side.other())
    }

    pub fn are_matched(&self, [a, b]: [I; 2]) -> bool {
        self.of(Side::A, a) == self.of(Side::B, b)
    }

    pub fn pairs(&self) -> impl Iterator<Item = [I; 2]> {
        self.members.values().flat_map(|[a, b]| a.iter().flat_map(move |&a| b.iter().map(move |&b| [a, b])))
    }

    /// Groups of the same things, made from other pairs.
    pub fn regrouped(&self, pairs: impl IntoIterator<Item = [I; 2]>) -> Self {
        Self::new(self.of.each_ref().map(Table::len), pairs)
    }
}
