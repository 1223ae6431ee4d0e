//! The inner loop of move generation: the pieces whose moves are all simple and plainly safe.

use multiversion::multiversion;

use super::{
    Set,
    board::Board,
    gate::View,
    safety::Safety,
    steps::Step,
    tables::{Selector, Tables},
};

pub(super) struct Swept<const N: usize> {
    pub counted: u64,
    pub has_move: bool,
    /// The pieces that need more care.
    pub rest: Set<N>,
}

/// It is compiled a second time for processors that count and find bits in one instruction.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn sweep<const N: usize, const COUNT: bool>(
    tables: &Tables<N>,
    board: &Board<N>,
    safety: &Safety<N>,
    view: &View<N>,
    selector: Selector,
    movers: Set<N>,
    list: &mut Vec<Step>,
) -> Swept<N> {
    let (mut counted, mut reached, mut rest) = (0, Set::EMPTY, movers & safety.delicate);
    for from in movers & !safety.delicate {
        let Some(entry) = tables.entry(board.cells[from], selector, from) else {
            rest.insert(from);
            continue;
        };
        let mover = &tables.movers[entry];
        let targets = mover.simple.targets(view.empty, view.enemies);
        let is_doubtful = targets.meets(if mover.is_royal { Set::ALL } else { safety.suspects });
        if is_doubtful || mover.has_general && mover.gate.is_open(view) {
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
    Swept { counted, has_move: !reached.is_empty(), rest }
}
