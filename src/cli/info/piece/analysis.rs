//! Finds out how a piece moves by trying it: alone, and with one more piece on each square in turn.

use std::collections::{BTreeMap, BTreeSet};

use zrf::{
    Move, Result, Rules,
    ir::{
        PieceType, Player, Square,
        geometry::{self, Point},
        interpreter::{Effect, Interpreter, MoveProbe, Piece, Position},
    },
};

/// The nearest squares on which another piece is tried as a hurdle: two rings of a square grid.
const HURDLE_SQUARES: usize = 24;

/// What a piece can do to one square.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub moves: bool,
    /// Whether it captures there by landing, and whether from or on its way to another square.
    pub captures: bool,
    pub takes_in_passing: bool,
    /// Whether a piece somewhere else can prevent it.
    pub is_blockable: bool,
}

/// The piece in one position.
pub(super) struct TestPosition {
    pub position: Position,
    /// Where the other pieces that show stand.
    others: Vec<Square>,
    pub reach: BTreeMap<Square, Reach>,
    pub moves: Vec<Move>,
}

pub(super) struct MoveAnalysis<'r> {
    rules: &'r Rules,
    probe: MoveProbe<'r>,
    pub piece: Piece,
    /// The starting position, with only the dummy pieces and what stands out of sight.
    cleared: Position,
    /// The empty squares of that position, the nearest to the middle first.
    squares: Vec<Square>,
    pub enemy: Option<Piece>,
    pub friend: Piece,
}

impl<'r> MoveAnalysis<'r> {
    /// `drawn` are the squares of the board as a player sees it.
    pub fn new(rules: &'r Rules, kind: PieceType, drawn: &[Square]) -> Self {
        let mut cleared = Position::start(rules);
        for &square in drawn {
            cleared.squares[square].take_if(|piece| !rules.presentation.pieces[piece.kind].is_dummy);
        }
        let mut squares: Vec<_> = drawn.iter().copied().filter(|&s| cleared.squares[s].is_none()).collect();
        let centres = || squares.iter().map(|&square| centre(rules, square));
        let count = squares.len().max(1) as i64;
        let middle = Point {
            x: centres().map(|point| point.x).sum::<i64>() / count,
            y: centres().map(|point| point.y).sum::<i64>() / count,
        };
        squares.sort_by_key(|&square| {
            let centre = centre(rules, square);
            (centre.squared_distance(middle), centre.x, centre.y)
        });

        let owners = || rules.turns.iter().map(|turn| turn.owner);
        let has_one =
            |&owner: &Player| rules.setup.iter().any(|entry| (entry.owner, entry.piece) == (owner, kind));
        let owner = owners().find(has_one).unwrap_or(rules.turns[0].owner);
        let others = owners().chain(rules.roles.ids()).filter(|&other| other != owner);
        let opponent = others.min_by_key(|&other| rules.is_random(other));
        let commonest = |owner| Piece::new(rules, owner, commonest_type(rules, owner, drawn).unwrap_or(kind));
        let (piece, enemy, friend) =
            (Piece::new(rules, owner, kind), opponent.map(commonest), commonest(owner));
        Self { rules, probe: MoveProbe::new(rules, owner), piece, cleared, squares, enemy, friend }
    }

    /// The piece's moves from each square that it can get to alone, the nearest to the middle first.
    /// If it has no place in the setup, any square will do.
    pub fn range(&self) -> Result<Vec<(Square, Vec<Move>)>> {
        let start = Position::start(self.rules);
        let is_home = |&square: &Square| start.squares[square] == Some(self.piece);
        let mut open: Vec<_> = self.squares.iter().copied().filter(is_home).collect();
        let mut found = BTreeMap::new();
        let is_anywhere = open.is_empty();
        if is_anywhere {
            open.clone_from(&self.squares);
        }
        while let Some(square) = open.pop() {
            if !found.contains_key(&square) && self.cleared.squares[square].is_none() {
                let moves = self.probe.moves(&with(&self.cleared, square, self.piece), square)?;
                let unchanged = moves.iter().filter(|step| self.promotion(step, square).is_none());
                open.extend(unchanged.filter_map(|step| landing(step, square)));
                found.insert(square, moves);
            }
        }
        if found.values().all(Vec::is_empty) {
            // It may need other pieces to get anywhere.
            found.extend(self.squares.first().filter(|_| !is_anywhere).map(|&middle| (middle, Vec::new())));
        }
        Ok(self.squares.iter().filter_map(|square| found.remove_entry(square)).collect())
    }

    /// What a step makes of the piece, if it then looks different.
    pub fn promotion(&self, step: &Move, origin: Square) -> Option<PieceType> {
        let target = landing(step, origin)?;
        let changes = step.effects.iter().copied().chain(step.promotion());
        changes.rev().find_map(|change| match change {
            (square, Effect::ChangeType(kind)) if square == target && kind != self.piece.kind => Some(kind),
            _ => None,
        })
    }

    pub fn alone(&self, origin: Square) -> Result<TestPosition> {
        let mut test_position = self.test_position(with(&self.cleared, origin, self.piece), origin, true)?;
        self.find_blockable(&mut test_position, origin)?;
        Ok(test_position)
    }

    /// The position in which one `other` piece lets this one do most that it cannot do alone.
    pub fn with_hurdle(
        &self,
        alone: &TestPosition,
        origin: Square,
        other: Piece,
    ) -> Result<Option<(Square, usize, TestPosition)>> {
        let mut nearest: Vec<_> = self.squares.iter().copied().filter(|&square| square != origin).collect();
        nearest
            .sort_by_key(|&square| centre(self.rules, square).squared_distance(centre(self.rules, origin)));
        let mut best = None;
        for square in nearest.into_iter().take(HURDLE_SQUARES) {
            let test_position = self.test_position(with(&alone.position, square, other), origin, false)?;
            let gain = test_position.gain_over(alone, origin);
            if gain > best.as_ref().map_or(0, |&(_, most, _)| most) {
                best = Some((square, gain, test_position));
            }
        }
        if let Some((_, _, test_position)) = &mut best {
            self.find_blockable(test_position, origin)?;
        }
        Ok(best)
    }

    /// Where the piece may be dropped in the starting position.
    pub fn drops(&self) -> Result<BTreeSet<Square>> {
        let steps = self.probe.drops(&Position::start(self.rules), self.piece.kind)?;
        Ok(steps.iter().filter_map(|step| Some(step.primary_leg()?.to)).collect())
    }

    /// The moves of all such pieces in the starting position.
    pub fn first_moves(&self) -> Result<Vec<Move>> {
        let start = Position::start(self.rules);
        // A shared piece has another owner, and may stand in stacks.
        if self.rules.pieces[self.piece.kind].is_shared {
            let single = |kind: PieceType| {
                self.rules.presentation.pieces[kind].stack.map_or(kind, |(single, _)| single)
            };
            let mut moves = Interpreter::new(self.rules).legal_moves(&start)?;
            moves.retain(|step| {
                step.primary_leg().is_some_and(|leg| single(leg.piece.kind) == self.piece.kind)
            });
            return Ok(moves);
        }
        let homes = start.pieces().filter(|&(_, piece)| piece == self.piece);
        Ok(homes.map(|(square, _)| self.probe.moves(&start, square)).collect::<Result<Vec<_>>>()?.concat())
    }

    fn test_position(&self, position: Position, origin: Square, is_alone: bool) -> Result<TestPosition> {
        let moves = self.probe.moves(&position, origin)?;
        let mut reach: BTreeMap<_, Reach> = BTreeMap::new();
        for square in self.empty_squares(&position) {
            let moves = moves.iter().any(|step| landing(step, origin) == Some(square));
            let strikes = self.strikes(&position, origin, square)?;
            let captures = strikes.iter().any(|step| landing(step, origin) == Some(square));
            // With a hurdle on the board, that would mark every square that a capture of it could reach.
            let takes_in_passing = is_alone && !captures && !strikes.is_empty();
            if moves || captures || takes_in_passing {
                reach.insert(square, Reach { moves, captures, takes_in_passing, is_blockable: false });
            }
        }
        let is_seen = |&square: &Square| square != origin && position.squares[square].is_some();
        let others = self.squares.iter().copied().filter(is_seen).collect();
        Ok(TestPosition { position, others, reach, moves })
    }

    /// The moves that would take an enemy on `square`.
    fn strikes(&self, position: &Position, origin: Square, square: Square) -> Result<Vec<Move>> {
        let Some(enemy) = self.enemy else { return Ok(Vec::new()) };
        let mut moves = self.probe.moves(&with(position, square, enemy), origin)?;
        moves.retain(|step| step.attacks(square));
        Ok(moves)
    }

    fn find_blockable(&self, test_position: &mut TestPosition, origin: Square) -> Result<()> {
        let others = || [self.friend].into_iter().chain(self.enemy);
        for (blocker, other) in
            self.empty_squares(&test_position.position).flat_map(|s| others().map(move |o| (s, o)))
        {
            let blocked = with(&test_position.position, blocker, other);
            let moves = self.probe.moves(&blocked, origin)?;
            // An enemy that leaves nothing but its capture is a compulsory capture, and not a blocker.
            if other != self.friend && moves.iter().all(|step| step.attacks(blocker)) {
                continue;
            }
            for (&square, reach) in &mut test_position.reach {
                if square != blocker && !reach.is_blockable {
                    reach.is_blockable = if reach.moves {
                        !moves.iter().any(|step| landing(step, origin) == Some(square))
                    } else {
                        self.strikes(&blocked, origin, square)?.is_empty()
                    };
                }
            }
        }
        Ok(())
    }

    fn empty_squares(&self, position: &Position) -> impl Iterator<Item = Square> {
        self.squares.iter().copied().filter(|&square| position.squares[square].is_none())
    }
}

impl TestPosition {
    /// The moves that do more to the pieces on the board than to land on one.
    pub fn special_moves(&self, origin: Square) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(move |step| {
            let is_other = |square: Square| self.others.contains(&square);
            let is_touched = |square: Square| is_other(square) && Some(square) != landing(step, origin);
            step.active_legs().any(|leg| leg.from.is_some_and(is_other))
                || step.effects.iter().any(|&(square, _)| is_touched(square))
        })
    }

    fn gain_over(&self, alone: &Self, origin: Square) -> usize {
        let new = self.reach.iter().filter(|(square, now)| {
            let before = alone.reach.get(square).copied().unwrap_or_default();
            now.moves && !before.moves || now.captures && !before.captures
        });
        new.count() + self.special_moves(origin).count().saturating_sub(alone.special_moves(origin).count())
    }
}

/// Where a step takes the piece on `origin`, or a copy of it.
pub(super) fn landing(step: &Move, origin: Square) -> Option<Square> {
    step.active_legs().find(|leg| leg.from == Some(origin)).map(|leg| leg.to)
}

fn with(position: &Position, square: Square, piece: Piece) -> Position {
    let mut position = position.clone();
    position.squares[square] = Some(piece);
    position
}

/// The type of which an owner shows most at the start. It is the least likely to be special.
fn commonest_type(rules: &Rules, owner: Player, drawn: &[Square]) -> Option<PieceType> {
    let entries = rules.setup.iter().filter(|entry| entry.owner == owner);
    let shown = entries.filter(|entry| !rules.presentation.pieces[entry.piece].is_dummy);
    let count =
        |squares: &[Square]| squares.iter().filter(|square| drawn.binary_search(square).is_ok()).count();
    shown.max_by_key(|entry| (count(&entry.squares), entry.in_store)).map(|entry| entry.piece)
}

fn centre(rules: &Rules, square: Square) -> Point {
    geometry::rectangle(rules, square).centre()
}
