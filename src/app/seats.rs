//! Who is asking, and who has which seat when a game is opened.

use crate::{
    Error, Result, Rules,
    ir::{self, Player},
    session::{Seat, Session},
};

use crate::app::user_data::saved_seat;

/// Whose page a request comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Client {
    /// The user who has started the program, and may do anything.
    Host,
    /// Whoever has the link for a seat, by its place among the sides that are no referees.
    Guest(usize),
}

impl Client {
    pub fn must_be_host(self) -> Result<()> {
        if self == Self::Host { Ok(()) } else { Err(Error::usage("only the host of this game can do that")) }
    }
}

/// A `--computer` or `--random` flag.
pub struct SeatAssignment {
    /// A player's name as the user typed it, or `all`.
    pub player: String,
    pub seat: Seat,
}

/// A seat for each side.
pub(super) type Seating = Vec<(Player, Seat)>;

/// The seats that the flags give, with humans in the others. `None` if they name no player of these rules.
pub(super) fn from_flags(rules: &Rules, assignments: &[SeatAssignment]) -> Option<Seating> {
    let assigned =
        |side| assignments.iter().rfind(|flag| rules.is_named(side, &flag.player)).map(|flag| flag.seat);
    if rules.sides().all(|side| assigned(side).is_none()) {
        return None;
    }
    Some(rules.sides().map(|side| (side, assigned(side).unwrap_or(Seat::Human))).collect())
}

/// The seats of a saved game, if it has a letter for every side.
pub(super) fn from_save(rules: &Rules, letters: &str) -> Option<Seating> {
    rules.sides().map(|side| Some((side, saved_seat(letters, side)?))).collect()
}

/// The seats of the previous game, if its sides had the same names.
pub(super) fn from_previous_game(rules: &Rules, previous: &Session) -> Option<Seating> {
    let old = previous.rules();
    if old.sides().count() != rules.sides().count() {
        return None;
    }
    let same_name = |side| old.sides().find(|&other| old.names.players[other] == rules.names.players[side]);
    rules.sides().map(|side| Some((side, previous.seat(same_name(side)?)))).collect()
}

/// A human moves first, against the computer. Over a network, there are only humans.
pub(super) fn by_default(rules: &Rules, has_guests: bool) -> Seating {
    let is_human = |side| if has_guests { !rules.is_referee(side) } else { Some(side) == first_side(rules) };
    rules.sides().map(|side| (side, if is_human(side) { Seat::Human } else { Seat::Computer })).collect()
}

pub(super) fn first_side(rules: &ir::Rules) -> Option<Player> {
    rules
        .turns
        .iter()
        .map(|turn| turn.player)
        .find(|&player| !rules.is_random(player) && !rules.is_referee(player))
}
