//! Lowers the conditions that ZRF's own goals can say. Those are grounded, proved and printed as ZRF.

use std::collections::BTreeSet;

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{Goal, Id, Occupant, Owner, PieceType, Region};

use super::{
    super::{RulesBuilder, player},
    conditions::{Moment, NEVER, all, any, not},
};
use crate::{
    Cell, Cells, Comparison, Condition, Contents, CountedPlace, Heading, Objective, Pattern, PieceCount,
    PieceId, PieceSet, Quantity, Relation, Seat, Whose,
};

/// ZRF can only ask for an exact number of pieces, so a bound up to this one is written as a list of numbers.
const MAX_LISTED_COUNT: u32 = 4;

/// A pattern in one place on the board, sorted by cell.
type Placement = Vec<(Cell, Contents)>;

impl RulesBuilder<'_> {
    pub(super) fn objective(&mut self, objective: &Objective, of: &[PieceId], span: &Span) -> Result<Goal> {
        let pieces = self.types_or_all(of);
        self.charge_nodes(pieces.len(), span)?;
        Ok(match objective {
            Objective::Left(count) if of.is_empty() => Goal::PiecesRemaining(*count, None),
            Objective::Left(count) => {
                any(pieces.into_iter().map(|piece| Goal::PiecesRemaining(*count, Some(piece))).collect())
            }
            Objective::Captured => Goal::Captured(pieces),
            Objective::Reach(zone) => {
                let region = Region::Zone(self.board.zone(zone, "goal"));
                Goal::AbsoluteConfig(pieces.into_iter().map(own).collect(), vec![region])
            }
            Objective::Fill(zone) => by_seat(
                self.definition
                    .seats()
                    .map(|seat| self.filled(&zone[seat], of, span))
                    .collect::<Result<_>>()?,
            ),
            Objective::Line { length, along } => self.line(*length, along, &pieces, span)?,
        })
    }

    /// An empty zone is never filled.
    pub(super) fn filled(&mut self, cells: &Cells, of: &[PieceId], span: &Span) -> Result<Goal> {
        let occupants: Vec<_> = self.types_or_all(of).into_iter().map(own).collect();
        self.charge_nodes(occupants.len() + cells.len(), span)?;
        let squares: Vec<_> = cells.iter().map(|&cell| Region::Square(self.board.square(cell))).collect();
        Ok(if squares.is_empty() { NEVER } else { Goal::AbsoluteConfig(occupants, squares) })
    }

    fn types_or_all(&self, of: &[PieceId]) -> Vec<PieceType> {
        if of.is_empty() {
            (0..self.definition.pieces.len()).map(PieceType::from_index).collect()
        } else {
            of.iter().copied().map(PieceType::from_index).collect()
        }
    }

    /// A `relative-config` would count a piece again where a row comes round a ring, so such rows are laid out.
    fn line(&mut self, length: usize, along: &[Heading], pieces: &[PieceType], span: &Span) -> Result<Goal> {
        self.charge_nodes(pieces.len() * along.len() * 2 * length, span)?;
        let (circling, straight): (Vec<Heading>, Vec<Heading>) =
            along.iter().partition(|&&heading| self.can_come_round(heading, length));
        let mut rows = Vec::new();
        for &piece in pieces {
            rows.extend(straight.iter().map(|&heading| self.row(piece, heading, length)));
            if !circling.is_empty() {
                let condition = Condition::mixed_line(length, &circling, &[piece.index()]);
                rows.push(self.goal(&condition, Moment::BeforeMove, span)?);
            }
        }
        Ok(any(rows))
    }

    /// Whether a row of this length can have one square twice.
    fn can_come_round(&self, heading: Heading, length: usize) -> bool {
        let board = &self.definition.board;
        let comes_back = |seat, start| {
            let row = std::iter::successors(Some(start), |&cell| board.follow(cell, heading, seat));
            row.take(length).skip(1).any(|cell| cell == start)
        };
        board.is_cyclic(heading)
            && board.seats().any(|seat| board.cells().any(|start| comes_back(seat, start)))
    }

    fn row(&self, piece: PieceType, heading: Heading, length: usize) -> Goal {
        let occupant = zrf_rules::Pattern::Occupant(own(piece));
        let mut patterns = vec![occupant];
        for _ in 1..length {
            patterns.extend([zrf_rules::Pattern::Step(self.board.step(heading)), occupant]);
        }
        Goal::RelativeConfig(patterns)
    }

    /// A `relative-config` allows only one type on each square, so patterns are laid out in every place where they fit.
    pub(super) fn patterns(&mut self, patterns: &[Pattern], span: &Span) -> Result<Goal> {
        let mut goals = Vec::new();
        for seat in self.definition.seats() {
            let mut alternatives = Vec::new();
            for placement in self.placements(patterns, seat, span)? {
                let mut tests: Vec<_> =
                    placement.into_iter().map(|(cell, contents)| self.holds(cell, contents)).collect();
                // Most places fail at once if the squares that need a piece come first.
                tests.sort_by_key(|test| matches!(test, Goal::Not(_)));
                alternatives.push(all(tests));
            }
            goals.push(any(alternatives));
        }
        Ok(by_seat(goals))
    }

    fn placements(&mut self, patterns: &[Pattern], seat: Seat, span: &Span) -> Result<BTreeSet<Placement>> {
        let (board, mut placements) = (&self.definition.board, BTreeSet::new());
        for pattern in patterns {
            self.charge_nodes(board.cell_count() * pattern.len(), span)?;
            for anchor in board.cells() {
                let mut placement = Placement::new();
                let fits = pattern.iter().all(|&(heading, contents)| {
                    let cell = board.follow(anchor, heading, seat);
                    placement.extend(cell.map(|cell| (cell, contents & Contents::ANY)));
                    if cell.is_some() { contents.meets(Contents::ANY) } else { contents.is_edge }
                });
                placement.sort_unstable();
                // On a board that wraps, two of its squares may be one.
                if fits && placement.windows(2).all(|pair| pair[0].0 != pair[1].0) {
                    placement.retain(|&(_, contents)| contents != Contents::ANY);
                    placements.insert(placement);
                }
            }
        }
        Ok(placements)
    }

    fn holds(&self, cell: Cell, contents: Contents) -> Goal {
        let listed = if contents.is_empty { !contents } else { contents };
        let mut occupants = Vec::new();
        for id in 0..self.definition.pieces.len() {
            let owner = match (listed.friends.meets(PieceSet::of(id)), listed.enemies.meets(PieceSet::of(id)))
            {
                (true, true) => Owner::Any,
                (true, false) => Owner::Own,
                (false, true) => Owner::Opponent,
                (false, false) => continue,
            };
            occupants.push(Occupant { is_negated: false, owner, piece: PieceType::from_index(id) });
        }
        let holds_listed = Goal::AbsoluteConfig(occupants, vec![Region::Square(self.board.square(cell))]);
        if contents.is_empty { not(holds_listed) } else { holds_listed }
    }

    /// A comparison of one plain count of pieces with a number, if ZRF can say it briefly.
    pub(super) fn comparison_in_zrf(&mut self, comparison: &Comparison, span: &Span) -> Result<Option<Goal>> {
        let number = comparison.right.only_constant().and_then(|number| u32::try_from(number).ok());
        let (Some(Quantity::Pieces(count)), Some(number)) = (comparison.left.only_quantity(), number) else {
            return Ok(None);
        };
        // The count is one of these, or else is none of them.
        let (numbers, is_among) = match comparison.relation {
            Relation::Equal => (number..number + 1, true),
            Relation::Unequal => (number..number + 1, false),
            Relation::Less => (0..number, true),
            Relation::AtMost => (0..number + 1, true),
            Relation::AtLeast => (0..number, false),
            Relation::Greater => (0..number + 1, false),
        };
        if numbers.is_empty() || numbers.end - numbers.start > MAX_LISTED_COUNT + 1 {
            return Ok(None);
        }
        self.charge_nodes(numbers.len() * self.definition.pieces.len(), span)?;
        let goals: Option<Vec<_>> = numbers.map(|number| self.has_exactly(count, number)).collect();
        Ok(goals.map(any).map(|goal| match goal {
            goal if is_among => goal,
            Goal::Not(inner) => *inner,
            goal => not(goal),
        }))
    }

    fn has_exactly(&mut self, count: &PieceCount, number: u32) -> Option<Goal> {
        let type_count = self.definition.pieces.len();
        let members: Vec<_> = count.pieces.members(type_count).collect();
        if count.attack.is_some() || members.is_empty() || members.iter().any(|(_, state)| state.is_some()) {
            return None;
        }
        let types: Vec<_> = members.into_iter().map(|(id, _)| PieceType::from_index(id)).collect();
        let exactly: fn(u32, Option<PieceType>) -> Goal = match count.whose {
            Whose::Own => Goal::PiecesRemaining,
            Whose::All => Goal::TotalPieceCount,
            _ => return None,
        };
        match (&count.place, &types[..]) {
            (CountedPlace::Board, _) if types.len() == type_count => Some(exactly(number, None)),
            (CountedPlace::Board, &[only]) => Some(exactly(number, Some(only))),
            _ if number > 0 || count.whose != Whose::Own => None,
            (CountedPlace::Board, _) => {
                Some(all(types.iter().map(|&piece| exactly(0, Some(piece))).collect()))
            }
            (CountedPlace::Zone(zone), _) => {
                let region = Region::Zone(self.board.zone(zone, "goal"));
                Some(not(Goal::AbsoluteConfig(types.into_iter().map(own).collect(), vec![region])))
            }
            (CountedPlace::Captured, _) => Some(not(Goal::Captured(types))),
            (CountedPlace::Hand, _) => None,
        }
    }
}

fn own(piece: PieceType) -> Occupant {
    Occupant { is_negated: false, owner: Owner::Own, piece }
}

/// The goal of each seat in order, which is stated only once if they are all the same.
fn by_seat(mut goals: Vec<Goal>) -> Goal {
    if goals.windows(2).all(|pair| pair[0] == pair[1]) {
        return goals.pop().unwrap_or(NEVER);
    }
    let possible = Seat::ALL.into_iter().zip(goals).filter(|(_, goal)| *goal != NEVER);
    any(possible.map(|(seat, goal)| Goal::And(vec![Goal::Is(player(seat)), goal])).collect())
}
