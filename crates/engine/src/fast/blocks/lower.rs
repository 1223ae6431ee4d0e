//! Lowers bytecode for the interpreter, so that each common op takes one dispatch and a few loads.

use rustc_hash::FxHashMap;
use zrf_base::limits;
use zrf_rules::{Attribute, Id, PieceType, Player, Region, Rules, Step, Zone, program::Test};

use crate::{
    bytecode::{Address, Op, Place},
    fast::board::{NO_TEAM, team_of},
};

/// A place in a form that needs no branch: it is the entry `base + (cursor & mask)` of the look-up table.
#[derive(Clone, Copy)]
pub struct Operand {
    base: u32,
    mask: u32,
}

/// A jump that is taken if its test comes out as `when`.
#[derive(Clone, Copy)]
pub struct Branch {
    pub when: bool,
    pub target: Address,
}

/// Each stands at the address of the [`Op`] that it was made from.
#[derive(Clone, Copy)]
pub enum FastOp {
    End,
    Move(Operand),
    Jump(Address),
    IfTeam(Operand, u8, Branch),
    IfEnemy(Operand, Branch),
    IfType(Operand, PieceType, Branch),
    IfAttribute(Operand, Attribute, Branch),
    /// Tests the square's entry in this row of the look-up table.
    IfInZone(Operand, u32, Branch),
    IfSquare(Operand, u32, Branch),
    /// The number is where the flag's row begins among the position flags.
    IfPositionFlag(Operand, u32, Branch),
    SetPositionFlag(Operand, u32, bool),
    /// Any other op. The interpreter runs the original.
    Slow,
}

/// Lowered ops, with the look-up table of their places and zones.
pub struct LoweredCode {
    pub ops: Vec<FastOp>,
    /// Rows with an entry for each square, and one more for off the board. The first row is the identity.
    table: Vec<u32>,
    /// The square number that stands for off the board.
    pub off_board: u32,
    /// Where the row of each step and of each zone begins.
    step_rows: FxHashMap<Step, u32>,
    zone_rows: FxHashMap<(Zone, Player), u32>,
    /// The entries that the position flags of any one block need.
    pub flag_entries: usize,
}

impl LoweredCode {
    pub fn new(rules: &Rules) -> Self {
        let off_board = rules.board.size() as u32;
        Self {
            ops: Vec::new(),
            table: (0..=off_board).collect(),
            off_board,
            step_rows: FxHashMap::default(),
            zone_rows: FxHashMap::default(),
            flag_entries: 0,
        }
    }

    #[inline(always)]
    pub fn locate(&self, at: Operand, cursor: u32) -> u32 {
        self.table[(at.base + (cursor & at.mask)) as usize]
    }

    #[inline(always)]
    pub fn is_in_zone(&self, row: u32, square: u32) -> bool {
        self.table[(row + square) as usize] != 0
    }

    /// Lowers the ops that have been compiled since the last call, which are all for `owner`.
    pub fn lower_new_ops(&mut self, rules: &Rules, ops: &[Op], owner: Player) {
        self.ops.reserve(ops.len() - self.ops.len());
        for &op in &ops[self.ops.len()..] {
            let lowered = self.lower(rules, op, owner);
            self.ops.push(lowered);
        }
    }

    fn lower(&mut self, rules: &Rules, op: Op, owner: Player) -> FastOp {
        match op {
            Op::End => FastOp::End,
            Op::Move(place) => FastOp::Move(self.operand(rules, place)),
            Op::Jump(target) => FastOp::Jump(target),
            Op::SetPositionFlag(flag, value, place) => {
                FastOp::SetPositionFlag(self.operand(rules, place), self.flag_row(flag.index()), value)
            }
            Op::Branch { test, place, when, target } => {
                let (at, branch) = (self.operand(rules, place), Branch { when, target });
                match test {
                    Test::Empty => FastOp::IfTeam(at, NO_TEAM, branch),
                    Test::Friend => FastOp::IfTeam(at, team_of(rules, owner), branch),
                    Test::Enemy => FastOp::IfEnemy(at, branch),
                    Test::OnBoard => FastOp::IfSquare(at, self.off_board, Branch { when: !when, target }),
                    Test::Position(square) => FastOp::IfSquare(at, square.index() as u32, branch),
                    Test::Piece(kind) => FastOp::IfType(at, kind, branch),
                    Test::Attribute(attribute) => FastOp::IfAttribute(at, attribute, branch),
                    Test::InZone(zone) => self
                        .zone_row(rules, zone, owner)
                        .map_or(FastOp::Slow, |row| FastOp::IfInZone(at, row, branch)),
                    Test::PositionFlag(flag) => {
                        FastOp::IfPositionFlag(at, self.flag_row(flag.index()), branch)
                    }
                    _ => FastOp::Slow,
                }
            }
            _ => FastOp::Slow,
        }
    }

    fn operand(&mut self, rules: &Rules, place: Place) -> Operand {
        match place {
            Place::Cursor => Operand { base: 0, mask: u32::MAX },
            Place::Square(square) => Operand { base: square.index() as u32, mask: 0 },
            Place::Step(step) => {
                let targets = rules.board.links_of(step);
                let base = *self.step_rows.entry(step).or_insert_with(|| {
                    let base = self.table.len() as u32;
                    self.table.extend(
                        targets
                            .values()
                            .map(|target| target.map_or(self.off_board, |square| square.index() as u32)),
                    );
                    base
                });
                Operand { base, mask: u32::MAX }
            }
        }
    }

    /// `None` once zones have taken as much room as the links may.
    fn zone_row(&mut self, rules: &Rules, zone: Zone, owner: Player) -> Option<u32> {
        if !self.zone_rows.contains_key(&(zone, owner)) && self.table.len() < limits::LINKS {
            let row = self.table.len();
            self.table.resize(row + self.off_board as usize + 1, 0);
            let squares = rules.board.squares_in(Region::Zone(zone), owner);
            squares.for_each(|square| self.table[row + square.index()] = 1);
            self.zone_rows.insert((zone, owner), row as u32);
        }
        self.zone_rows.get(&(zone, owner)).copied()
    }

    fn flag_row(&mut self, flag: usize) -> u32 {
        let length = self.off_board as usize + 1;
        self.flag_entries = self.flag_entries.max((flag + 1) * length);
        // A row beyond this range makes the engine decline before any block is run.
        (flag * length) as u32
    }
}
