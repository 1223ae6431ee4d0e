//! Flat code once more, with the common ops made so that each takes one dispatch and a few loads.

use rustc_hash::FxHashMap;
use zrf_base::limits;
use zrf_rules::{Attribute, Id, PieceType, Player, Region, Rules, Zone, program::Test};

use crate::ground::{Op, Place};

/// What the board's `holders` have for an empty square, and for the one beyond the edge. Players come before these.
pub(super) const NO_HOLDER: u8 = 64;
pub(super) const BEYOND: u8 = 65;

/// Any place: it is the entry `base + (cursor & mask)` of the look-up table.
#[derive(Clone, Copy)]
pub(super) struct At {
    base: u32,
    mask: u32,
}

/// A jump that is taken if its test comes out as `when`.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub when: bool,
    pub target: u32,
}

/// Each stands at the address of the [`Op`] that it was made from.
#[derive(Clone, Copy)]
pub(super) enum Quick {
    End,
    Move(At),
    Jump(u32),
    IfHolder(At, u8, Jump),
    IfEnemy(At, Jump),
    IfType(At, PieceType, Jump),
    IfAttribute(At, Attribute, Jump),
    /// If the square's entry in this row of the look-up table is set.
    IfListed(At, u32, Jump),
    IfSquare(At, u32, Jump),
    /// The flag's row, among the position flags.
    IfPositionFlag(At, u32, Jump),
    SetPositionFlag(At, u32, bool),
    /// Run the original.
    Other,
}

pub(super) struct Lowered {
    pub ops: Vec<Quick>,
    /// Rows with an entry for each square, and one for beyond the edge. The first gives each its own number.
    table: Vec<u32>,
    /// The number that stands for beyond the edge.
    pub edge: u32,
    directions: FxHashMap<usize, u32>,
    zones: FxHashMap<(Zone, Player), u32>,
    /// The entries that the position flags of any one block need.
    pub flag_entries: usize,
}

impl Lowered {
    pub fn new(rules: &Rules) -> Self {
        let edge = rules.board.size() as u32;
        let (directions, zones) = Default::default();
        Self { ops: Vec::new(), table: (0..=edge).collect(), edge, directions, zones, flag_entries: 0 }
    }

    #[inline(always)]
    pub fn locate(&self, at: At, cursor: u32) -> u32 {
        self.table[(at.base + (cursor & at.mask)) as usize]
    }

    #[inline(always)]
    pub fn is_listed(&self, row: u32, square: u32) -> bool {
        self.table[(row + square) as usize] != 0
    }

    /// Lowers the ops that have been compiled since the last call, which are all for `owner`.
    pub fn catch_up(&mut self, rules: &Rules, ops: &[Op], owner: Player) {
        self.ops.reserve(ops.len() - self.ops.len());
        for &op in &ops[self.ops.len()..] {
            let quick = self.lower(rules, op, owner);
            self.ops.push(quick);
        }
    }

    fn lower(&mut self, rules: &Rules, op: Op, owner: Player) -> Quick {
        match op {
            Op::End => Quick::End,
            Op::Move(place) => Quick::Move(self.at(place)),
            Op::Jump(target) => Quick::Jump(target),
            Op::SetPositionFlag(flag, value, place) => {
                Quick::SetPositionFlag(self.at(place), self.flag_row(flag.index()), value)
            }
            Op::Branch { test, place, when, target } => {
                let (at, jump) = (self.at(place), Jump { when, target });
                match test {
                    Test::Empty => Quick::IfHolder(at, NO_HOLDER, jump),
                    Test::Friend => Quick::IfHolder(at, owner.index() as u8, jump),
                    Test::Enemy => Quick::IfEnemy(at, jump),
                    Test::OnBoard => Quick::IfSquare(at, self.edge, Jump { when: !when, target }),
                    Test::Position(square) => Quick::IfSquare(at, square.index() as u32, jump),
                    Test::Piece(kind) => Quick::IfType(at, kind, jump),
                    Test::Attribute(attribute) => Quick::IfAttribute(at, attribute, jump),
                    Test::InZone(zone) => self
                        .zone_row(rules, zone, owner)
                        .map_or(Quick::Other, |row| Quick::IfListed(at, row, jump)),
                    Test::PositionFlag(flag) => Quick::IfPositionFlag(at, self.flag_row(flag.index()), jump),
                    _ => Quick::Other,
                }
            }
            _ => Quick::Other,
        }
    }

    fn at(&mut self, place: Place) -> At {
        match place {
            Place::Cursor => At { base: 0, mask: u32::MAX },
            Place::Square(square) => At { base: square.index() as u32, mask: 0 },
            Place::Step(targets) => {
                let base = *self.directions.entry(std::ptr::from_ref(targets).addr()).or_insert_with(|| {
                    let base = self.table.len() as u32;
                    self.table.extend(
                        targets
                            .values()
                            .map(|target| target.map_or(self.edge, |square| square.index() as u32)),
                    );
                    base
                });
                At { base, mask: u32::MAX }
            }
        }
    }

    /// `None` once zones have taken as much room as the links may.
    fn zone_row(&mut self, rules: &Rules, zone: Zone, owner: Player) -> Option<u32> {
        if !self.zones.contains_key(&(zone, owner)) && self.table.len() < limits::LINKS {
            let row = self.table.len();
            self.table.resize(row + self.edge as usize + 1, 0);
            let squares = rules.board.squares_in(Region::Zone(zone), owner);
            squares.for_each(|square| self.table[row + square.index()] = 1);
            self.zones.insert((zone, owner), row as u32);
        }
        self.zones.get(&(zone, owner)).copied()
    }

    fn flag_row(&mut self, flag: usize) -> u32 {
        let length = self.edge as usize + 1;
        self.flag_entries = self.flag_entries.max((flag + 1) * length);
        // A row beyond this range makes the engine stuck before any block is run.
        (flag * length) as u32
    }
}
