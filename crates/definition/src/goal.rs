//! The goals that end a game, other than checkmate, stalemate and repetition.

use zrf_base::diagnostic::Span;

use crate::{Definition, PieceId, Seat, Vector, Zone};

/// The result of a game for one side.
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

    /// The result for the other side.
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
    /// The result for the side that meets the objective.
    pub verdict: Verdict,
    /// The only side that it applies to, if not both.
    pub side: Option<Seat>,
    pub aim: Objective,
    /// The piece types that count. If it is empty, all do.
    pub of: Vec<PieceId>,
    pub span: Option<Span>,
}

impl Goal {
    /// Whether it is a goal to reach a zone or form a line, and the setup already meets it.
    pub fn holds_by_placement_at_start(&self, definition: &Definition) -> bool {
        definition.setup.iter().any(|(&cell, occupant @ &(owner, piece))| {
            let Some(seat) = owner.filter(|&seat| self.side.is_none_or(|side| side == seat)) else {
                return false;
            };
            let row = |&vector| {
                definition
                    .board
                    .ray(cell, vector)
                    .take_while(|next| definition.setup.get(next) == Some(occupant))
            };
            (self.of.is_empty() || self.of.contains(&piece))
                && match &self.aim {
                    Objective::Reach(zone) => zone[seat].contains(&cell),
                    Objective::Line { length, along } => {
                        along.iter().any(|vector| 1 + row(vector).count() >= *length)
                    }
                    _ => false,
                }
        })
    }
}

/// What must be true of a side for a goal to end the game.
#[derive(Clone, PartialEq)]
pub enum Objective {
    /// It has exactly this many pieces of one of the goal's types, or in total if the goal lists none.
    Left(u32),
    /// It has just lost a piece.
    Captured,
    /// It has a piece in the zone.
    Reach(Zone),
    /// It has a piece on every square of the zone.
    Fill(Zone),
    /// It has `length` pieces of one type in a row, along one of the vectors.
    Line { length: usize, along: Vec<Vector> },
}

impl Objective {
    /// Files, ranks and both diagonals.
    pub const ALL_LINES: [Vector; 4] =
        [Vector::new(0, 1), Vector::new(1, 0), Vector::new(1, 1), Vector::new(-1, 1)];
}
