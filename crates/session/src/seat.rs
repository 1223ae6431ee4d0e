//! Who chooses the moves, and who is looking.

use zrf_rules::Player;

/// Who chooses a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Someone outside the session, whose moves the front end passes in.
    Human,
    /// The session's search.
    Computer,
    /// A uniform choice among the legal steps. Chance players, such as dice, always have this seat.
    Random,
}

/// Who has to act for the game to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextActor {
    /// A human, who can do something other than pass.
    Human,
    /// The computer, which has at least two steps to choose from.
    Computer,
    /// A chance player or a random seat.
    Random,
    /// There is nothing to decide: a human can only pass, or the computer has one legal step.
    Forced,
    /// There is no legal step, because the game is over or is a selection screen.
    Nobody,
}

/// Whom a [`View`](crate::View) is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// Whoever has this player's seat.
    Player(Player),
    /// Someone who has no seat.
    Spectator,
}
