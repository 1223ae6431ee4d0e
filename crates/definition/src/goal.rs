use zrf_base::diagnostic::Span;

use super::{Definition, PieceId, Seat, Vector, Zone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

impl Verdict {
    pub const WORDS: [(&str, Self); 3] = [("win", Self::Win), ("loss", Self::Loss), ("draw", Self::Draw)];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    /// As the other side sees it.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
        }
    }
}

#[derive(Clone)]
pub struct Goal {
    /// For the side of which it holds.
    pub verdict: Verdict,
    pub side: Option<Seat>,
    pub aim: Aim,
    /// The types that count. With none, all do.
    pub of: Vec<PieceId>,
    pub span: Option<Span>,
}

impl Goal {
    /// Whether it is about where pieces stand, and they start there.
    pub fn is_placed_at_start(&self, definition: &Definition) -> bool {
        definition.setup.iter().any(|(&cell, man @ &(owner, piece))| {
            let Some(seat) = owner.filter(|&seat| self.side.is_none_or(|side| side == seat)) else {
                return false;
            };
            let row = |&way| {
                definition.board.ray(cell, way).take_while(|next| definition.setup.get(next) == Some(man))
            };
            (self.of.is_empty() || self.of.contains(&piece))
                && match &self.aim {
                    Aim::Reach(zone) => zone[seat].contains(&cell),
                    Aim::Line { length, along } => along.iter().any(|way| 1 + row(way).count() >= *length),
                    _ => false,
                }
        })
    }
}

#[derive(Clone, PartialEq)]
pub enum Aim {
    /// It has just so many of one of the types, or else in all.
    Left(u32),
    /// It has just lost a piece.
    Captured,
    /// It has a piece in the zone.
    Reach(Zone),
    /// It has a piece on every square of the zone.
    Fill(Zone),
    /// It has so many of one type in a row.
    Line { length: usize, along: Vec<Vector> },
}

impl Aim {
    pub const ALL_LINES: [Vector; 4] =
        [Vector::new(0, 1), Vector::new(1, 0), Vector::new(1, 1), Vector::new(-1, 1)];
}
