//! Fills a table, after all those that its moves lead to.
//!
//! Tables that lead to each other, as in a game with drops, are a *group* and are filled together. The first pass finds
//! the groups on its way, as the path-based algorithm for strong components does.

use std::sync::atomic::AtomicBool;

use zrf_base::diagnostic::{Error, Result, grouped};

use super::{
    Resources, Tablebase,
    evaluate::{Status, Stop},
    material::Material,
    passes::Passes,
    table::{ENTRY_BYTES, MAX_DISTANCE, Table},
    work::{BLOCK, Block, CHUNK, Group, NO_DISTANCE, Work, locked},
};

/// Counters or hands can make tables without end.
const MAX_TABLES: usize = 10_000;

/// Gives the id of the table, which is then in memory.
pub fn fill(base: &mut Tablebase, material: &Material, resources: Resources) -> Result<usize> {
    let known = base.tables.len();
    let filled = fill_groups(base, material, resources);
    if filled.is_err() {
        base.tables.truncate(known);
        base.table_ids.retain(|_, id| *id < known);
    }
    filled.map(|()| base.table_ids[material])
}

fn fill_groups(base: &mut Tablebase, material: &Material, resources: Resources) -> Result<()> {
    let (mut stack, mut needed) = (Vec::<Group>::new(), Some(material.clone()));
    loop {
        match needed.take().map(|material| (base.table_ids.get(&material).copied(), material)) {
            Some((None, material)) => {
                let work = add_table(base, material, &stack, resources.memory)?;
                stack.extend(work.map(|work| Group { members: vec![work], ..Group::default() }));
            }
            Some((Some(id), _)) => merge_from(&mut stack, id),
            None => {}
        }
        let Some(group) = stack.last() else { return Ok(()) };
        let mut statuses = vec![Status::Finished; base.tables.len()];
        stack.iter().flat_map(|group| &group.members).for_each(|work| statuses[work.id] = Status::Waiting);
        group.members.iter().for_each(|work| statuses[work.id] = Status::Current);
        let spare_bytes = resources.memory.saturating_sub(bytes_in_use(base, &stack));
        let name = base.tables[group.members[0].id].material.in_words(&base.engines.rules);
        let pass = Passes { base, group, statuses: &statuses, resources, name: &name };
        let limit = |what: &str| Err(Error::limit(format!("in the ending {name}, {what}")));
        match pass.first(spare_bytes).and_then(|()| pass.later()) {
            Ok(()) => {}
            Err(Stop::Needs(material)) => {
                needed = Some(*material);
                continue;
            }
            Err(Stop::OutOfMemory) => return Err(out_of_memory(&name, resources.memory)),
            Err(Stop::TooLong) => {
                return limit(&format!("a win takes about {} moves or more", grouped(MAX_DISTANCE)));
            }
            Err(Stop::LeavesTable) => {
                return limit("a move leads to a position that no game reaches, and so no table has");
            }
            Err(Stop::LimitExceeded) => return limit("the rules take too much work for one position"),
        }
        for (work, store) in group.members.iter().flat_map(|work| Some((work, base.store.as_deref()?))) {
            let table = &base.tables[work.id];
            table.save(store, &table.material.table_name(base.fixed));
        }
        stack.pop();
    }
}

/// Joins the group that has a table with all those above it.
fn merge_from(stack: &mut Vec<Group>, id: usize) {
    let Some(lowest) = stack.iter().position(|group| group.members.iter().any(|work| work.id == id)) else {
        return;
    };
    let mut merged = Group::default();
    for Group { members, edges } in stack.drain(lowest..) {
        merged.members.extend(members);
        locked(&merged.edges).append(&mut locked(&edges));
    }
    stack.push(merged);
}

/// `None` if the store has it.
fn add_table(base: &mut Tablebase, material: Material, stack: &[Group], memory: u64) -> Result<Option<Work>> {
    let (layout, rules) = (base.layout(&material)?, &base.engines.rules);
    let (len, shifts) = (layout.len(), layout.turns * material.pieces.len() * rules.board.size().pow(2));
    let bytes = len as u64 * ENTRY_BYTES as u64 + (len.div_ceil(BLOCK) * size_of::<Block>() + shifts) as u64;
    if bytes_in_use(base, stack) + bytes > memory {
        return Err(out_of_memory(&material.in_words(rules), memory));
    }
    if base.tables.len() == MAX_TABLES {
        return Err(Error::limit(format!("the ending leads to more than {} tables", grouped(MAX_TABLES))));
    }
    let (id, name, table) =
        (base.tables.len(), material.table_name(base.fixed), Table::new(material.clone(), layout));
    let is_stored = base.store.as_deref().and_then(|store| table.load(store, &name)).is_some();
    base.table_ids.insert(material, id);
    base.tables.push(table);
    let block = |_| Block { attack: 0.into(), defence: 0.into(), next_distance: NO_DISTANCE.into() };
    let flags = |count| (0..count).map(|_| AtomicBool::new(false)).collect();
    Ok((!is_stored).then(|| Work {
        id,
        blocks: (0..len.div_ceil(BLOCK)).map(block).collect(),
        is_noted: flags(len.div_ceil(CHUNK)),
        shifts: flags(shifts),
    }))
}

fn bytes_in_use(base: &Tablebase, stack: &[Group]) -> u64 {
    let entries = base.tables.iter().map(|table| table.layout.len() * ENTRY_BYTES);
    let work = stack
        .iter()
        .flat_map(|group| &group.members)
        .map(|work| size_of_val(&work.blocks[..]) + work.shifts.len());
    let edges = stack.iter().map(|group| size_of_val(&locked(&group.edges)[..]));
    entries.chain(work).chain(edges).map(|bytes| bytes as u64).sum()
}

fn out_of_memory(ending: &str, memory: u64) -> Error {
    Error::limit(format!("the tables for {ending} need more than {} MB", grouped(memory >> 20)))
        .hint("--memory raises the limit")
}
