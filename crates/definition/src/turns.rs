//! Who moves when, and which moves are forced.

use zrf_base::diagnostic::Span;

use crate::{Condition, Definition, MoveKind, SEATS, Seat};

/// Who moves when, and which moves are forced.
#[derive(Clone, Default)]
pub struct Turns {
    /// Turns that are played once, before the cycle.
    pub opening: Vec<Turn>,
    /// The cycle of turns. If it is empty, each player has one turn, starting with `first`.
    pub order: Vec<Turn>,
    /// Who moves first after the opening, if there is no `order`.
    pub first: Seat,
    /// The players whose moves are chosen by chance. They cannot win or lose.
    pub random: Vec<Seat>,
    pub again: Option<ExtraTurn>,
    pub must_capture: bool,
    /// The highest first. A side must play a move of the highest kind that it has.
    pub priority: Vec<MoveKind>,
    /// Whether only a legal move of a higher kind excludes the others. As in ZRF, one that is illegal does so too
    /// unless this is set.
    pub forces_only_legal_moves: bool,
    pub pass: Pass,
}

/// The same player moves again after a move of which the condition holds.
#[derive(Clone)]
pub struct ExtraTurn {
    pub condition: Condition,
    pub span: Option<Span>,
}

/// One move by one player.
#[derive(Clone, PartialEq)]
pub struct Turn {
    /// Who chooses the move.
    pub seat: Seat,
    /// Whose pieces move: a player's, or else the neutral ones.
    pub owner: Option<Seat>,
    /// The only kind of move that is allowed, or [`Turn::ANY_KIND`].
    pub kind: Option<MoveKind>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pass {
    #[default]
    Never,
    WhenStuck,
    Always,
}

impl Pass {
    /// What holds unless a definition says otherwise. A roll that gives no move must not end the game.
    pub fn usual(has_dice: bool) -> Self {
        if has_dice { Self::WhenStuck } else { Self::Never }
    }
}

impl Turn {
    /// Allows even the kinds of move that have turns of their own.
    pub const ANY_KIND: &str = "any";

    /// A turn in which a player makes any move with their own pieces.
    pub fn of(seat: Seat) -> Self {
        Self { seat, owner: Some(seat), kind: None }
    }
}

impl Turns {
    /// The turns that are listed, in the opening and in the order.
    pub fn listed(&self) -> impl Iterator<Item = &Turn> {
        self.opening.iter().chain(&self.order)
    }

    /// Whether some moves exclude others.
    pub fn has_forced_moves(&self) -> bool {
        self.must_capture || !self.priority.is_empty()
    }
}

impl Definition {
    /// The turns that are repeated after the opening.
    pub fn cycle(&self) -> Vec<Turn> {
        if !self.turns.order.is_empty() {
            return self.turns.order.clone();
        }
        let mut cycle: Vec<_> = self.seats().map(Turn::of).collect();
        cycle.rotate_left(self.turns.first.index());
        cycle
    }

    /// Whether a move can be forced and yet illegal, so that [`Turns::forces_only_legal_moves`] matters.
    pub fn can_force_illegal_moves(&self) -> bool {
        let has_royal = self.pieces.iter().any(|piece| piece.is_royal);
        self.turns.has_forced_moves() && (has_royal || self.check.is_some() || !self.illegal.is_empty())
    }

    /// The players who can win or lose: those who choose a move in some turn.
    pub fn sides(&self) -> impl Iterator<Item = Seat> + Clone {
        let turns = &self.turns;
        let has_turn = |seat: Seat| turns.order.is_empty() || turns.listed().any(|turn| turn.seat == seat);
        self.seats().filter(move |&seat| has_turn(seat) && !turns.random.contains(&seat))
    }

    /// Whether an attack on a royal piece may be carried out before its owner has had a turn to answer it.
    pub fn can_capture_royals(&self) -> bool {
        let order = &self.turns.order;
        let alternates = |(turn, next): (&Turn, &Turn)| {
            turn.seat != next.seat && turn.owner == Some(turn.seat) && !self.turns.random.contains(&turn.seat)
        };
        self.sides().count() > SEATS.len()
            || !order.iter().zip(order.iter().cycle().skip(1)).all(alternates)
            || order.is_empty() && !self.turns.random.is_empty()
            || self.turns.again.is_some()
    }

    /// Who makes the very first move.
    pub fn first_mover(&self) -> Seat {
        self.turns.listed().next().map_or(self.turns.first, |turn| turn.seat)
    }
}
