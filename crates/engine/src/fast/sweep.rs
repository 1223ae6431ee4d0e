//! The inner loop of move generation: the pieces whose moves are all simple and plainly safe.

use multiversion::multiversion;
use zrf_rules::{Id, Square};

use super::{
    Set,
    board::Board,
    gate::{Kind, View},
    safety::Safety,
    steps::Step,
    tables::{Selector, Tables},
};

/// What a sweep is to do.
pub(super) struct Sweep<'s, const N: usize> {
    pub safety: &'s Safety<N>,
    pub view: &'s View<N>,
    pub selector: Selector,
    pub movers: Set<N>,
    pub may_skip_diagrams: bool,
}

pub(super) struct Swept<const N: usize> {
    pub counted: u64,
    pub has_move: bool,
    /// The pieces that need more care.
    pub rest: Set<N>,
    /// Those whose general moves came from their jumps or outlines.
    pub unwalked: Set<N>,
}

/// It is compiled a second time for processors that count and find bits in one instruction.
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn sweep<const N: usize, const COUNT: bool>(
    tables: &Tables<N>,
    board: &Board<N>,
    task: &Sweep<N>,
    list: &mut Vec<Step>,
) -> Swept<N> {
    let Sweep { safety, view, selector, movers, may_skip_diagrams } = *task;
    let (mut counted, mut reached, mut unwalked) = (0, Set::EMPTY, Set::EMPTY);
    let (mut singles, mut rest) = (movers & !safety.delicate, movers & safety.delicate);

    for herd in &tables.herds[selector.0] {
        let mut pieces = singles & board.by_type[herd.tally] & herd.covered & !board.state.marked;
        if !pieces.is_empty() {
            pieces &= !herd.strays(view, safety.suspects);
            singles &= !pieces;
            for (by, able) in herd.moves(view, pieces) {
                reached |= able;
                if COUNT {
                    counted += u64::from(able.len());
                } else {
                    list.extend(able.filter_map(|from| {
                        let to = Square::from_index(from.index().wrapping_add_signed(by as isize));
                        Some(Step::Simple {
                            from,
                            to,
                            mover: tables.entry(board.cells[from], selector, from)? as u32,
                        })
                    }));
                }
            }
        }
    }
    for from in singles {
        let Some(entry) = tables.entry(board.cells[from], selector, from) else {
            rest.insert(from);
            continue;
        };
        let mover = &tables.movers[entry];
        let mut simple = &mover.simple;
        if mover.has_general && mover.gate.is_open(view) {
            match &mover.outline {
                _ if may_skip_diagrams
                    && safety.ward.is_none()
                    && !mover.jumps.is_empty()
                    && !mover.is_royal =>
                {
                    for (jump, index) in tables.jumps[mover.jumps.clone()].iter().zip(mover.jumps.clone()) {
                        if !jump.is_open(view) {
                            continue;
                        }
                        (reached, unwalked) = (reached | Set::of(jump.to), unwalked | Set::of(from));
                        if COUNT && jump.ends_turn(tables, view) {
                            counted += 1;
                        } else {
                            list.push(Step::Jump(index as u32));
                        }
                    }
                }
                Some(outline)
                    if COUNT
                        && may_skip_diagrams
                        && !outline.touched.meets(safety.watched | safety.suspects)
                        && !outline.flipped.meets(board.dangerous())
                        && !outline.gate.is_open(view) =>
                {
                    simple = &outline.moves;
                    unwalked.insert(from);
                }
                _ => {
                    rest.insert(from);
                    continue;
                }
            }
        }
        let targets = simple.targets(view[Kind::Empty], view[Kind::Enemy]);
        if targets.meets(if mover.is_royal { Set::ALL } else { safety.suspects }) {
            rest.insert(from);
            continue;
        }
        reached |= targets;
        if COUNT {
            counted += u64::from(targets.len());
        } else {
            list.extend(targets.map(|to| Step::Simple { from, to, mover: entry as u32 }));
        }
    }
    Swept { counted, has_move: !reached.is_empty(), rest, unwalked: unwalked & !rest }
}
