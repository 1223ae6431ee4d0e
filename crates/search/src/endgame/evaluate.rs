//! Works out the entry of one position from those of its successors.
//!
//! A *shift* is a move of one piece that changes nothing else. Its successor is found without playing it.

use std::ops::Range;

use zrf_engine::fast::{FastEngine, LimitExceeded};
use zrf_rules::{
    Id, Player, Rules, Square,
    interpreter::{Ending, Piece, Position},
};

use super::{
    Tablebase,
    material::{Material, Placement, set_turn},
    table::{Entry, Table, Value},
};

/// The most steps in one chain.
const MAX_CHAIN: usize = 200;

/// Why a pass over a table cannot go on.
pub enum Stop {
    /// A move leads to a table that is neither finished nor being filled with this one.
    Needs(Box<Material>),
    /// A move puts a piece on a square that its table lacks.
    LeavesTable,
    LimitExceeded,
    OutOfMemory,
    /// A distance does not fit in an entry.
    TooLong,
}

impl From<LimitExceeded> for Stop {
    fn from(_: LimitExceeded) -> Self {
        Self::LimitExceeded
    }
}

/// Whether a table's values can be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Finished,
    /// It is being filled together with the one that is evaluated.
    Current,
    Waiting,
}

/// What an evaluation is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The first, which uses only finished tables.
    First,
    /// A move may have come to win. The entries up to this distance are final.
    Attack(u32),
    /// A move has come to lose, and none to win.
    Defence(u32),
}

/// What the first evaluation of a position tells of its moves, so that they can be taken back.
pub enum Link {
    /// One piece moves, and nothing else changes.
    Shift { turn: usize, slot: usize, from: Square, to: Square },
    /// Any other move to an entry of a current table.
    Other { table: usize, index: usize },
}

pub struct Evaluator<'e> {
    base: &'e Tablebase,
    rules: &'e Rules,
    statuses: &'e [Status],
    engine: &'e mut dyn FastEngine,
    id: usize,
    table: &'e Table,
    /// What the engine has loaded.
    position: Position,
    placement: Placement,
    /// The steps of the position that are not shifts.
    others: Vec<usize>,
}

/// The best of the moves so far.
#[derive(Default)]
struct Best {
    value: Option<Value>,
    is_open: bool,
    watched: Option<usize>,
}

/// The number by which an entry watches a shift.
#[inline]
pub fn watch_code(rules: &Rules, slot: usize, to: Square) -> usize {
    slot * rules.board.size() + to.index()
}

impl<'e> Evaluator<'e> {
    pub fn new(
        base: &'e Tablebase,
        statuses: &'e [Status],
        id: usize,
        engine: &'e mut dyn FastEngine,
    ) -> Result<Self, Stop> {
        let (rules, table) = (&*base.engines.rules, &base.tables[id]);
        let position = table.material.position(rules, &[], 0);
        engine.load(&position)?;
        Ok(Self {
            base,
            rules,
            statuses,
            engine,
            id,
            table,
            position,
            placement: Placement::new(),
            others: Vec::new(),
        })
    }

    /// Whether the pieces of an entry are on different squares, and the player who has just moved is not in check.
    pub fn is_legal(&mut self, index: usize) -> Result<bool, Stop> {
        let (placement, turns) = (self.table.layout.squares(index), self.table.layout.turns);
        if (1..placement.len()).any(|slot| placement[..slot].contains(&placement[slot])) {
            return Ok(false);
        }
        // After an extra turn it is not the previous player who has just moved.
        if self.rules.extra_turn.is_some() {
            return Ok(true);
        }
        self.set_up(placement, (index + turns - 1) % turns)?;
        Ok(!self.engine.is_in_check()?)
    }

    /// `note` is told of the moves in the first evaluation.
    pub fn evaluate(
        &mut self,
        index: usize,
        purpose: Purpose,
        note: &mut impl FnMut(Link),
    ) -> Result<Entry, Stop> {
        let (layout, rules) = (&*self.table.layout, self.rules);
        let turn = index % layout.turns;
        self.set_up(layout.squares(index), turn)?;
        let mover = self.engine.turn().player;
        let steps = match self.steps()? {
            Ok(steps) => steps,
            Err(ending) => return Ok(Entry::Decided(Value::of_sign(ending.sign_for(rules, mover)))),
        };
        let next = (turn + 1) % layout.turns;
        let (is_same_player, mut best) =
            (rules.turns[rules.repeat_from + next].player == mover, Best::default());
        self.others.clear();
        for step in steps {
            let Some((slot, to)) = self.shift(step) else {
                self.others.push(step);
                continue;
            };
            let Piece { owner, kind, .. } = self.table.material.pieces[slot];
            if self.base.fixed == Some((owner, kind)) {
                continue;
            }
            let from = self.placement[slot];
            let entry = if purpose == Purpose::First {
                if !layout.has(slot, to) {
                    return Err(Stop::LeavesTable);
                }
                note(Link::Shift { turn, slot, from, to });
                Entry::Open(None)
            } else {
                self.placement[slot] = to;
                let successor = layout.index(&self.placement, next);
                self.placement[slot] = from;
                self.table.get(successor.ok_or(Stop::LeavesTable)?)
            };
            match (final_value(entry, purpose).map(|value| value.before_move(is_same_player)), purpose) {
                (Some(win @ Value::Win(_)), _) => return Ok(Entry::Decided(win)),
                (Some(value), _) => best.value = best.value.max(Some(value)),
                (None, Purpose::Defence(_)) => return Ok(Entry::Open(Some(watch_code(rules, slot, to)))),
                (None, _) => (best.is_open, best.watched) = (true, Some(watch_code(rules, slot, to))),
            }
        }
        for number in 0..self.others.len() {
            let step = self.others[number];
            if self.base.fixed.is_none() || self.base.allows(&self.engine.move_at(step)) {
                self.follow(step, (mover, purpose, 0), &mut best, note)?;
            }
        }
        Ok(match best.value {
            Some(win @ Value::Win(_)) => Entry::Decided(win),
            Some(loss @ Value::Loss(_)) if !best.is_open => Entry::Decided(loss),
            Some(Value::Draw) => Entry::Open(None),
            _ => Entry::Open(best.watched),
        })
    }

    fn set_up(&mut self, placement: Placement, turn: usize) -> Result<(), Stop> {
        self.placement.iter().for_each(|&square| self.position.squares[square] = None);
        for (&square, &piece) in placement.iter().zip(&self.table.material.pieces) {
            self.position.squares[square] = Some(piece);
        }
        set_turn(&mut self.position, self.rules, turn);
        let vacated = std::mem::replace(&mut self.placement, placement);
        Ok(self.engine.reload(&self.position, [&vacated, &self.placement])?)
    }

    /// The legal steps, or how the game has ended.
    fn steps(&mut self) -> Result<Result<Range<usize>, Ending>, Stop> {
        if let Some(ending) = self.engine.ending(None)? {
            return Ok(Err(ending));
        }
        let steps = self.engine.generate()?;
        Ok(if steps.is_empty() { Err(self.engine.stalemate()?) } else { Ok(steps) })
    }

    /// The piece and its target, if the step is a whole move that changes nothing else.
    #[inline]
    fn shift(&self, step: usize) -> Option<(usize, Square)> {
        if !self.rules.updates.is_empty() || self.rules.extra_turn.is_some() {
            return None;
        }
        let area = self.base.area();
        let (from, to) = self.engine.shift(step, &|square| area.ignores(square))?;
        Some((self.placement.iter().position(|&square| square == from).filter(|_| area.contains[to])?, to))
    }

    /// Plays a step, and each way of completing its chain.
    fn follow(
        &mut self,
        step: usize,
        (mover, purpose, depth): (Player, Purpose, usize),
        best: &mut Best,
        note: &mut impl FnMut(Link),
    ) -> Result<(), Stop> {
        self.engine.make(Some(step))?;
        if self.engine.is_in_chain() {
            if depth == MAX_CHAIN {
                return Err(Stop::LimitExceeded);
            }
            for next in self.engine.generate()? {
                self.follow(next, (mover, purpose, depth + 1), best, note)?;
            }
        } else {
            let value = match self.engine.ending(None)? {
                Some(ending) => Some(Value::of_sign(ending.sign_for(self.rules, mover)).before_move(true)),
                None => {
                    let is_same_player = self.engine.turn().player == mover;
                    self.look_up(purpose, note)?.map(|value| value.before_move(is_same_player))
                }
            };
            (best.value, best.is_open) = (best.value.max(value), best.is_open || value.is_none());
        }
        self.engine.unmake();
        Ok(())
    }

    /// The value of the engine's position, if that is final.
    fn look_up(&mut self, purpose: Purpose, note: &mut impl FnMut(Link)) -> Result<Option<Value>, Stop> {
        let position = self.engine.position();
        let (material, placement) = self.base.area().split(&position);
        let id = if material == self.table.material {
            Some(self.id)
        } else {
            self.base.table_ids.get(&material).copied()
        };
        let id = id
            .filter(|&id| self.statuses[id] != Status::Waiting)
            .ok_or_else(|| Stop::Needs(Box::new(material)))?;
        let table = &self.base.tables[id];
        let index = table
            .layout
            .index(&placement, position.turn - self.rules.repeat_from)
            .ok_or(Stop::LeavesTable)?;
        if self.statuses[id] == Status::Finished {
            return table.get(index).value().ok_or(Stop::LeavesTable).map(Some);
        }
        if purpose == Purpose::First {
            note(Link::Other { table: id, index });
        }
        Ok(final_value(table.get(index), purpose))
    }
}

/// The value of an entry of a current table, if no later pass can change it.
#[inline]
fn final_value(entry: Entry, purpose: Purpose) -> Option<Value> {
    match (entry, purpose) {
        (Entry::Decided(value), Purpose::Attack(known) | Purpose::Defence(known)) => {
            value.distance().is_some_and(|distance| distance <= known).then_some(value)
        }
        _ => None,
    }
}
