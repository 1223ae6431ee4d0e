//! Goals, illegal moves and scores.

use zrf_base::diagnostic::Span;

use crate::{Condition, Definition, Heading, MAX_PLAYERS, PieceId, Quantity, Seat, Sum, Vector, Zone};

/// The result of a game for one side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
    /// Whoever has the highest [`Score`] wins.
    Score,
}

impl Verdict {
    /// The verdicts that do not depend on the position.
    pub const WORDS: [(&str, Self); 3] = [("win", Self::Win), ("loss", Self::Loss), ("draw", Self::Draw)];

    pub fn word(self) -> &'static str {
        Self::WORDS.get(self as usize).map_or("score", |&(word, _)| word)
    }

    /// The result for the other side.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Draw | Self::Score => self,
        }
    }
}

/// A condition that ends the game.
#[derive(Clone)]
pub struct Goal {
    /// The result for the side of which the condition holds.
    pub verdict: Verdict,
    /// The only side that it applies to, if not all.
    pub side: Option<Seat>,
    pub condition: Condition,
    pub span: Option<Span>,
}

impl Goal {
    /// The objective and the types that count for it, if the goal asks nothing else.
    pub fn objective(&self) -> Option<(&Objective, &[PieceId])> {
        if let Condition::Meets(objective, of) = &self.condition { Some((objective, of)) } else { None }
    }

    /// Whether it is a goal to reach a zone or form a line, and the setup already meets it.
    pub fn holds_by_placement_at_start(&self, definition: &Definition) -> bool {
        let Some((objective, of)) = self.objective() else { return false };
        definition.setup.iter().any(|(&cell, occupant @ &(owner, piece))| {
            let Some(seat) = owner.filter(|&seat| self.side.is_none_or(|side| side == seat)) else {
                return false;
            };
            let row = |heading| {
                std::iter::successors(Some(cell), move |&from| definition.board.follow(from, heading, seat))
                    .take_while(|next| definition.setup.get(next) == Some(occupant))
            };
            (of.is_empty() || of.contains(&piece))
                && match objective {
                    Objective::Reach(zone) => zone[seat].contains(&cell),
                    Objective::Line { length, along } => {
                        along.iter().any(|&heading| row(heading).take(*length).count() == *length)
                    }
                    _ => false,
                }
        })
    }
}

/// The conditions on a side's own pieces that most formats have a word for.
#[derive(Clone, PartialEq, Hash)]
pub enum Objective {
    /// It has exactly this many pieces of one of the types that count, or in total if none is listed.
    Left(u32),
    /// It has just lost a piece.
    Captured,
    /// It has a piece in the zone.
    Reach(Zone),
    /// It has a piece on every square of the zone.
    Fill(Zone),
    /// It has `length` pieces of one type in a row, along one of the directions.
    Line { length: usize, along: Vec<Heading> },
}

impl Objective {
    /// The files, ranks and both diagonals of a square board.
    pub const ALL_LINES: [Heading; 4] = [
        Heading::Offset(Vector::new(0, 1)),
        Heading::Offset(Vector::new(1, 0)),
        Heading::Offset(Vector::new(1, 1)),
        Heading::Offset(Vector::new(-1, 1)),
    ];
}

/// A move after which the condition holds of the mover may not be played.
#[derive(Clone)]
pub struct Illegal {
    pub condition: Condition,
    pub span: Option<Span>,
}

/// What makes a side be in check, besides an attack on a royal piece.
#[derive(Clone)]
pub struct Check {
    pub condition: Condition,
    pub span: Option<Span>,
}

/// What [`Verdict::Score`] compares. Without one, it is the number of a side's pieces on the board.
#[derive(Clone)]
pub struct Score {
    pub sum: Sum,
    /// What is added for each player, in half points.
    pub komi: [i32; MAX_PLAYERS],
    pub span: Option<Span>,
}

impl Definition {
    /// Every condition that a rule of the game states, without those within them.
    pub fn conditions(&self) -> Vec<&Condition> {
        let mut conditions: Vec<_> = self.goals.iter().map(|goal| &goal.condition).collect();
        conditions.extend(self.illegal.iter().map(|rule| &rule.condition));
        conditions.extend(self.check.iter().map(|rule| &rule.condition));
        conditions
            .extend(self.counters.iter().flat_map(|counter| &counter.updates).map(|update| &update.when));
        conditions.extend(self.turns.again.iter().map(|rule| &rule.condition));
        conditions.extend(self.pieces.iter().filter_map(|piece| piece.sowing.as_ref()?.again_if.as_ref()));
        let castlings = self.pieces.iter().flat_map(|piece| &piece.castlings);
        conditions.extend(castlings.filter_map(|castling| castling.requires.as_ref()));
        conditions.extend(&self.repetition.since);
        conditions.extend(
            self.pieces.iter().flat_map(|piece| &piece.paths).filter_map(|path| path.requires.as_ref()),
        );
        if let Some(limit) = &self.move_limit {
            conditions.extend([&limit.reset].into_iter().chain(&limit.unless));
        }
        conditions
    }

    /// Every quantity that a rule of the game reads.
    pub fn quantities(&self) -> Vec<&Quantity> {
        let updates = self.counters.iter().flat_map(|counter| &counter.updates);
        let mut sums: Vec<_> = updates.map(|update| &update.value).collect();
        sums.extend(self.score.iter().map(|score| &score.sum));
        for condition in self.conditions() {
            condition.for_each(&mut |part| {
                if let Condition::Compare(comparison) = part {
                    sums.extend([&comparison.left, &comparison.right]);
                }
            });
        }
        sums.into_iter().flat_map(Sum::quantities).collect()
    }

    /// Whether a condition or a sum asks if a piece of this type has moved.
    pub(crate) fn counts_unmoved(&self, piece: PieceId) -> bool {
        let mut quantities = self.quantities().into_iter();
        quantities
            .any(|quantity| matches!(quantity, Quantity::Pieces(count) | Quantity::Square(count) if count.pieces.tells_apart(piece)))
    }
}
