use std::collections::BTreeMap;

use super::Square;

pub type Board = BTreeMap<Square, Piece>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }

    pub fn forward(self) -> i8 {
        if self == Self::White { 1 } else { -1 }
    }

    /// This side's rank for what is White's `rank`, where White promotes on `last`.
    pub fn rank(self, rank: i8, last: i8) -> i8 {
        if self == Self::White { rank } else { last + 1 - rank }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub side: Side,
    pub kind: &'static str,
    pub may_castle: bool,
    pub has_technique: bool,
    /// A Secret Hero that has not used its power.
    pub is_hero: bool,
    pub frozen_turns: u8,
}

impl Piece {
    pub fn new(side: Side, kind: &'static str) -> Self {
        let may_castle = matches!(kind, "King" | "Rook");
        Self { side, kind, may_castle, has_technique: false, is_hero: false, frozen_turns: 0 }
    }

    pub fn sample_name(self) -> &'static str {
        if self.is_hero { "Secret-Hero" } else { self.kind }
    }
}

#[derive(Clone, Debug)]
pub struct Position {
    pub board: Board,
    pub side: Side,
    /// The pawn that has just made a long move, and the squares that it passed over.
    pub runner: Option<(Square, Vec<Square>)>,
    /// The move that has just been made, if it captured by landing or en passant.
    pub capture: Option<Capture>,
    /// Turns that must be played before the first move.
    pub preliminaries: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Capture {
    pub from: Square,
    pub to: Square,
    pub victim: Piece,
    pub victim_square: Square,
    pub is_promotion: bool,
}

pub struct Successor {
    pub position: Position,
    /// The rare rules that the move uses.
    pub rules: Vec<String>,
}

impl Position {
    pub fn new(board: Board) -> Self {
        Self { board, side: Side::White, runner: None, capture: None, preliminaries: 0 }
    }

    /// White's pieces by rank, from the a-file with `-` for a gap, and Black's opposite them.
    pub fn mirrored(ranks: &[(i8, Vec<&'static str>)], last: i8) -> Self {
        let mut board = Board::new();
        for side in [Side::White, Side::Black] {
            for (rank, kinds) in ranks {
                let pieces = (0..).zip(kinds).filter(|(_, kind)| **kind != "-");
                board.extend(
                    pieces.map(|(file, kind)| ((file, side.rank(*rank, last)), Piece::new(side, kind))),
                );
            }
        }
        Self::new(board)
    }

    /// The pieces that may move.
    pub fn movers(&self) -> impl Iterator<Item = (Square, Piece)> {
        let own = self.board.iter().filter(|(_, piece)| piece.side == self.side && piece.frozen_turns == 0);
        own.map(|(&square, &piece)| (square, piece))
    }

    pub fn is_empty(&self, square: Square) -> bool {
        !self.board.contains_key(&square)
    }

    pub fn holds(&self, side: Side, square: Square) -> bool {
        self.board.get(&square).is_some_and(|piece| piece.side == side)
    }

    pub fn has_enemy_on(&self, square: Square) -> bool {
        self.holds(self.side.other(), square)
    }

    /// The turn passed on, with nothing moved.
    pub fn passed(&self) -> Successor {
        Successor {
            position: Self { side: self.side.other(), ..Self::new(self.board.clone()) },
            rules: Vec::new(),
        }
    }

    pub fn moved(&self, from: Square, to: Square) -> Successor {
        let mut next = self.passed().moving(from, to);
        let victim = self.board.get(&to).filter(|_| to != from);
        next.position.capture =
            victim.map(|&victim| Capture { from, to, victim, victim_square: to, is_promotion: false });
        next
    }
}

impl Successor {
    pub fn moving(mut self, from: Square, to: Square) -> Self {
        let piece = self.position.board.remove(&from).unwrap();
        self.position.board.insert(to, Piece { may_castle: false, ..piece });
        self
    }

    pub fn without(mut self, square: Square) -> Self {
        self.position.board.remove(&square).unwrap();
        self
    }

    pub fn changing(mut self, square: Square, change: impl FnOnce(&mut Piece)) -> Self {
        change(self.position.board.get_mut(&square).unwrap());
        self
    }

    pub fn promoting(mut self, square: Square, kind: &'static str) -> Self {
        self.position.capture.iter_mut().for_each(|capture| capture.is_promotion = true);
        self.changing(square, |piece| piece.kind = kind).by(&format!("promotion to {kind}"))
    }

    pub fn by(mut self, rule: &str) -> Self {
        self.rules.push(rule.into());
        self
    }

    pub fn by_if(self, applies: bool, rule: &str) -> Self {
        if applies { self.by(rule) } else { self }
    }
}
