//! Who chooses each player's moves.

use serde::{Deserialize, Serialize};
use zrf::{
    Rules,
    ir::{Id, Player, Table},
};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Seat {
    Person,
    Computer,
    Random,
}

pub(super) type Seats = Table<Player, Seat>;

/// The seats that the command line gives away, each by a player's name or `all`.
#[derive(Default)]
pub(crate) struct SeatPlan(pub Vec<(String, Seat)>);

impl SeatPlan {
    /// The seats of a new game. A plan that names none of its players does not count.
    pub(super) fn seats(&self, rules: &Rules) -> Option<Seats> {
        let given =
            |side| self.0.iter().rfind(|(typed, _)| rules.is_called(side, typed)).map(|&(_, seat)| seat);
        let fits = rules.sides().any(|side| given(side).is_some());
        fits.then(|| seated(rules, |side| given(side).unwrap_or(Seat::Person)))
    }
}

/// A person moves first, against the computer.
pub(super) fn usual(rules: &Rules) -> Seats {
    let first = first_side(rules);
    seated(rules, |side| if Some(side) == first { Seat::Person } else { Seat::Computer })
}

pub(super) fn first_side(rules: &Rules) -> Option<Player> {
    rules.turns.iter().map(|turn| turn.player).find(|&player| !rules.is_random(player))
}

/// The seats that a saved game gives as a letter for each player.
pub(super) fn saved(rules: &Rules, letters: &str) -> Option<Seats> {
    let letter = |side: Player| letters.as_bytes().get(side.index());
    let is_complete = rules.sides().all(|side| matches!(letter(side), Some(b'H' | b'C')));
    is_complete.then(|| {
        seated(rules, |side| if letter(side) == Some(&b'H') { Seat::Person } else { Seat::Computer })
    })
}

/// The seats of the last game, if the same sides play in the next.
pub(super) fn carried_over(last: &Rules, seats: &Seats, next: &Rules) -> Option<Seats> {
    let same = |side: Player| last.sides().find(|&old| last.names.players[old] == next.names.players[side]);
    let is_alike =
        last.sides().count() == next.sides().count() && next.sides().all(|side| same(side).is_some());
    is_alike.then(|| seated(next, |side| same(side).map_or(Seat::Person, |old| seats[old])))
}

/// Dice are always random, and a player without a turn might as well be.
fn seated(rules: &Rules, seat: impl Fn(Player) -> Seat) -> Seats {
    rules.roles.ids().map(|player| if rules.is_side(player) { seat(player) } else { Seat::Random }).collect()
}
