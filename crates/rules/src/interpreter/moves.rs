//! Moves, and their canonical form.

use smallvec::SmallVec;

use super::Piece;
use crate::{Attribute, PieceType, Player, Rules, Square, program::Continuation};

/// One step of play: a move, one step of a chain of partial moves, or a pass.
///
/// It means something only to the game that offered it, which also gives its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The pieces that move, all at once. It is empty only in a pass.
    pub legs: SmallVec<[Leg; 1]>,
    /// In the order queued. Each acts on what stands on its square after the movement.
    pub effects: Vec<(Square, Effect)>,
    /// What the piece on the last leg's target becomes.
    pub promotion: Option<PieceType>,
    /// How the turn goes on, if the step is partial.
    pub continuation: Option<Continuation>,
}

/// The movement, drop or copy of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The piece, as it is before the move.
    pub piece: Piece,
    /// Where it starts. `None` in a drop.
    pub from: Option<Square>,
    /// Where it ends. A piece that stood there is captured.
    pub to: Square,
    /// Whether the piece also stays on `from`.
    pub is_copy: bool,
    /// Whether anything stood on `to` before the move.
    pub meets_piece: bool,
}

/// Something that a move does to one square, after its pieces have moved. Captures come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    /// Puts a new piece there, and captures what stood there.
    Create(Player, PieceType),
    /// Changes the piece's type.
    ChangeType(PieceType),
    /// Hands the piece to this player.
    ChangeOwner(Player),
    /// Hands the piece to the player declared before its owner.
    Flip,
    /// Sets or clears an attribute of the piece.
    SetAttribute(Attribute, bool),
    /// Removes the piece.
    Capture,
}

/// One part of a move, with just what a saved game records of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// A piece goes from one square to another.
    Travel {
        /// Its type.
        piece: PieceType,
        /// Where it starts.
        from: Square,
        /// Where it ends.
        to: Square,
        /// Whether anything stood on `to` before the move.
        meets_piece: bool,
    },
    /// An effect. A drop or copy is recorded as a `Create`, and a promotion as a `ChangeType`.
    On(Square, Effect),
}

impl Action {
    /// The square that it ends or acts on.
    pub fn target(self) -> Square {
        match self {
            Self::Travel { to: square, .. } | Self::On(square, _) => square,
        }
    }
}

impl Move {
    /// The move that does nothing.
    pub fn pass() -> Self {
        Self { legs: SmallVec::new(), effects: Vec::new(), promotion: None, continuation: None }
    }

    /// Whether this passes the turn, or stops a chain of partial moves.
    pub fn is_pass(&self) -> bool {
        self.legs.is_empty()
    }

    /// The legs that lift, remove or put down something.
    pub fn active_legs(&self) -> impl DoubleEndedIterator<Item = &Leg> {
        self.legs.iter().filter(|leg| leg.from != Some(leg.to))
    }

    /// The leg that the move is known by, and that a person picks up: the first that goes anywhere.
    pub fn primary_leg(&self) -> Option<&Leg> {
        self.active_legs().next().or(self.legs.first())
    }

    /// The promotion, as the effect that it has.
    pub fn promotion(&self) -> Option<(Square, Effect)> {
        self.legs.last().zip(self.promotion).map(|(leg, piece)| (leg.to, Effect::ChangeType(piece)))
    }

    /// The type of a leg's piece once the move is over.
    pub fn kind_on_arrival(&self, leg: &Leg) -> PieceType {
        let changes =
            self.effects.iter().copied().chain(self.promotion()).filter(|&(square, _)| square == leg.to);
        changes.fold(leg.piece.kind, |kind, (_, effect)| match effect {
            Effect::ChangeType(new) | Effect::Create(_, new) => new,
            _ => kind,
        })
    }

    /// The canonical form of the move. Two moves with the same record are one move, however they were generated.
    pub fn record(&self) -> (SmallVec<[Action; 2]>, Option<Continuation>) {
        (self.actions(), self.continuation)
    }

    /// Its parts in the order that a saved game lists them.
    pub fn actions(&self) -> SmallVec<[Action; 2]> {
        let travel = |leg: &Leg| match leg.from {
            Some(from) if !leg.is_copy || from == leg.to => {
                let meets_piece = leg.meets_piece && from != leg.to;
                Action::Travel { piece: leg.piece.kind, from, to: leg.to, meets_piece }
            }
            _ => Action::On(leg.to, Effect::Create(leg.piece.owner, leg.piece.kind)),
        };
        let mut actions: SmallVec<_> = self.active_legs().map(travel).collect();
        // Zillions swaps each effect ahead of the first capture, which also shuffles the captures.
        let mut first_capture = actions.len();
        for &(square, effect) in &self.effects {
            actions.push(Action::On(square, effect));
            if effect != Effect::Capture {
                let last = actions.len() - 1;
                actions.swap(first_capture, last);
                first_capture += 1;
            }
        }
        actions.extend(self.promotion().map(|(square, effect)| Action::On(square, effect)));
        if actions.is_empty() {
            actions.extend(self.legs.first().map(travel));
        }
        actions
    }

    /// Whether the move lands on `square` or captures there.
    pub fn attacks(&self, square: Square) -> bool {
        self.active_legs().any(|leg| leg.to == square) || self.effects.contains(&(square, Effect::Capture))
    }

    /// Whether the move makes `square` attacked, for check and `attacked?`.
    pub fn threatens(&self, rules: &Rules, square: Square) -> bool {
        if rules.options.attacks_only_by_landing {
            self.active_legs().any(|leg| leg.to == square)
        } else {
            self.attacks(square)
        }
    }
}
