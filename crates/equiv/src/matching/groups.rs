//! A partition of the players, squares or other entities of both rule sets into groups that correspond.

use std::marker::PhantomData;

use smallvec::SmallVec;
use zrf_rules::{Id, Table};

use crate::{SIDES, Side};

/// The index of a group within [`Groups`]: a name for an entity that is valid on both sides.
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

/// Puts each entity of one kind, from either side, into a group. One with no counterpart has a group to itself.
#[derive(Clone, PartialEq)]
pub struct Groups<I> {
    group_of: [Table<I, Group<I>>; 2],
    members: Table<Group<I>, [SmallVec<[I; 1]>; 2]>,
}

impl<I: Id + PartialEq> Groups<I> {
    /// Groups `counts` entities of each side. Pairs that share an entity form one group. Groups are in A's order.
    pub fn new(counts: [usize; 2], pairs: impl IntoIterator<Item = [I; 2]>) -> Self {
        // Union-find over A's entities followed by B's.
        let offsets = [0, counts[Side::A]];
        let mut parents: Vec<_> = (0..counts[Side::A] + counts[Side::B]).collect();
        for pair in pairs {
            let [a, b] = SIDES.map(|side| find_root(&parents, offsets[side] + pair[side].index()));
            parents[a.max(b)] = a.min(b);
        }
        let mut groups = Self { group_of: Default::default(), members: Table::default() };
        let mut group_of_root = vec![None; parents.len()];
        for side in SIDES {
            for index in 0..counts[side] {
                let group =
                    *group_of_root[find_root(&parents, offsets[side] + index)].get_or_insert_with(|| {
                        groups.members.push(Default::default());
                        Group::from_index(groups.members.len() - 1)
                    });
                groups.group_of[side].push(group);
                groups.members[group][side].push(I::from_index(index));
            }
        }
        groups
    }

    /// The group of an entity.
    pub fn of(&self, side: Side, entity: I) -> Group<I> {
        self.group_of[side][entity]
    }

    /// Every group.
    pub fn all(&self) -> impl Iterator<Item = Group<I>> + Clone + use<I> {
        self.members.ids()
    }

    /// The members of a group on one side.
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

    /// Whether a group has members on both sides.
    pub fn is_shared(&self, group: Group<I>) -> bool {
        self.both(group).is_some()
    }

    /// The group of an entity, if it has a counterpart.
    pub fn shared(&self, side: Side, entity: I) -> Option<Group<I>> {
        Some(self.of(side, entity)).filter(|&group| self.is_shared(group))
    }

    /// The first entity of the other side that corresponds to this one.
    pub fn counterpart(&self, side: Side, entity: I) -> Option<I> {
        self.member(self.of(side, entity), side.other())
    }

    /// Whether an entity of A and one of B correspond.
    pub fn are_matched(&self, [a, b]: [I; 2]) -> bool {
        self.of(Side::A, a) == self.of(Side::B, b)
    }

    /// Every pair of entities that correspond.
    pub fn pairs(&self) -> impl Iterator<Item = [I; 2]> {
        self.members.values().flat_map(|[a, b]| a.iter().flat_map(move |&a| b.iter().map(move |&b| [a, b])))
    }

    /// Groups of the same entities, made from other pairs.
    pub(crate) fn regrouped(&self, pairs: impl IntoIterator<Item = [I; 2]>) -> Self {
        Self::new(self.group_of.each_ref().map(Table::len), pairs)
    }
}

fn find_root(parents: &[usize], mut node: usize) -> usize {
    while parents[node] != node {
        node = parents[node];
    }
    node
}
