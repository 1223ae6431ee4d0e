//! Takes moves back from the entries at one distance, to find those that may have to be evaluated again.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Tablebase,
    evaluate::watch_code,
    table::{Entry, Table, Value},
    work::{BLOCK, Edge, Group, NO_DISTANCE, Origins, Work, origins_index},
};

/// Marks what may precede the entries of one table that are at one distance.
pub struct Marker<'m> {
    pub base: &'m Tablebase,
    pub group: &'m Group,
    pub work: &'m Work,
    pub origins: &'m Origins,
    /// Sorted.
    pub edges: &'m [Edge],
    pub distance: u32,
}

impl Marker<'_> {
    pub fn mark_before_block(&self, first: usize) {
        let (table, next_distance) =
            (&self.base.tables[self.work.id], &self.work.blocks[first / BLOCK].next_distance);
        if next_distance.load(Relaxed) != self.distance {
            return;
        }
        let mut least = NO_DISTANCE;
        for index in first..table.layout.len().min(first + BLOCK) {
            let Entry::Decided(value) = table.get(index) else { continue };
            match value.distance() {
                Some(distance) if distance == self.distance => self.mark_before(table, index, value),
                Some(distance) if distance > self.distance => least = least.min(distance),
                _ => {}
            }
        }
        next_distance.store(least, Relaxed);
    }

    fn mark_before(&self, table: &Table, index: usize, value: Value) {
        let (rules, turns) = (&*self.base.engines.rules, table.layout.turns);
        let player = |index: usize| rules.turns[rules.repeat_from + index % turns].player;
        let value_for = |source: usize| value.before_move(player(source) == player(index));
        let turn = (index + turns - 1) % turns;
        let (origins, shifted) =
            (|slot, to| &self.origins[origins_index(rules, table, turn, slot, to)][..], value_for(turn));
        table.layout.for_each_predecessor(&table.layout.squares(index), turn, origins, |source, slot, to| {
            mark(self.work, table, source, shifted, Some(watch_code(rules, slot, to)));
        });
        let target = (self.work.id as u32, index as u32);
        let edges = &self.edges[self.edges.partition_point(|edge| edge.target < target)..];
        for &Edge { source: (id, source), .. } in edges.iter().take_while(|edge| edge.target == target) {
            let (id, source, members) = (id as usize, source as usize, &self.group.members);
            let work = &members[members.partition_point(|work| work.id < id)];
            mark(work, &self.base.tables[id], source, value_for(source), None);
        }
    }
}

/// Marks an entry if it could change through a move of this value. `shift` is the code of that move, if it is one.
#[inline]
fn mark(work: &Work, table: &Table, index: usize, value: Value, shift: Option<usize>) {
    let block = &work.blocks[index / BLOCK];
    let bits = match (table.get(index), value) {
        (Entry::Open(_), Value::Win(_)) => &block.attack,
        (Entry::Decided(known @ Value::Win(_)), Value::Win(_)) if value > known => &block.attack,
        (Entry::Open(watched), Value::Loss(_)) if watched == shift => &block.defence,
        _ => return,
    };
    bits.fetch_or(1 << (index % BLOCK), Relaxed);
}
