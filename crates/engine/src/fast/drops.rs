//! Runs drop blocks, on the squares that their first tests admit.

use zrf_rules::{
    Id, PieceType, Player, Rules, Square,
    interpreter::Piece,
    program::{Condition, DropBlock, Instruction, Place, Test},
};

use super::{
    Engine, Set, Try,
    gate::View,
    interpret::{Purpose, Run},
    pieces::tally,
    tables::{Runnable, Selector},
};
use crate::ground::Colours;

/// The drops of one block for one owner.
#[derive(Clone, Copy)]
pub(super) struct Dropper<'r, const N: usize> {
    pub kind: PieceType,
    pub source: &'r DropBlock,
    /// Known once it has been run.
    pub prepared: Option<Prepared<N>>,
}

#[derive(Clone, Copy)]
pub(super) struct Prepared<const N: usize> {
    pub block: Runnable,
    /// Where its slots begin.
    pub row: usize,
    /// Its squares, if a set can give them in their order.
    starts: Option<Set<N>>,
    admitted: Colours,
}

impl<const N: usize> Prepared<N> {
    pub fn new(rules: &Rules, source: &DropBlock, owner: Player, block: Runnable, row: usize) -> Self {
        let starts = || source.starts(&rules.board, owner);
        let admitted = source.block.body.iter().map_while(|instruction| match instruction {
            Instruction::Verify(condition) => colours_where(condition),
            _ => None,
        });
        Self {
            block,
            row,
            starts: (N > 0 && starts().is_sorted()).then(|| starts().collect()),
            admitted: admitted.fold(Colours::ANY, Colours::and),
        }
    }
}

/// The colours at the cursor for which a condition holds, if it asks nothing else.
fn colours_where(condition: &Condition) -> Option<Colours> {
    match condition {
        Condition::Test(Test::Empty, Place::Cursor) => Some(Colours::EMPTY),
        Condition::Test(Test::Friend, Place::Cursor) => Some(Colours::FRIEND),
        Condition::Test(Test::Enemy, Place::Cursor) => Some(Colours::ENEMY),
        Condition::Not(inner) => colours_where(inner).map(Colours::others),
        _ => None,
    }
}

impl<const N: usize> Engine<'_, N> {
    #[inline(never)]
    pub(super) fn collect_drops(&mut self, selector: Selector, owner: Player, view: &View<N>) -> Try<()> {
        self.charge(self.tables.droppers[owner.index()].len())?;
        for index in 0..self.tables.droppers[owner.index()].len() {
            let Dropper { kind, source, .. } = self.tables.droppers[owner.index()][index];
            if self.board.stores[tally(self.rules, owner, kind)] == 0 {
                continue;
            }
            let prepared = self.tables.dropper(owner, index)?;
            if !self.tables.selects(selector, prepared.block) {
                continue;
            }
            self.charge(self.board.cells.len())?;
            let piece = Piece::new(self.rules, owner, kind);
            let (code, purpose, rules) = (self.code(piece)?, Purpose::Collect, self.rules);
            let drop_on = |start: Square| {
                let body = self.tables.drop_body(&prepared, owner, start);
                self.run(body, &Run { piece, code, start, is_drop: true, is_attack_test: false, purpose })
                    .map(drop)
            };
            match prepared.starts {
                Some(starts) => (starts & view.of_colours(prepared.admitted)).try_for_each(drop_on)?,
                None => source.starts(&rules.board, owner).try_for_each(drop_on)?,
            }
        }
        Ok(())
    }
}
