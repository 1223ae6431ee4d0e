//! Ludii's players, who are the sides of the game. Neutral and random players own only neutral pieces.

use zrf_rules::{Player, Rules};

use crate::text::expression::{choose, is_one_of};

/// The player as whom some text is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct View {
    pub player: Player,
    /// Whether that player is certain to be Ludii's `Mover`, so that the text can be the same for all players.
    pub is_relative: bool,
}

impl View {
    pub fn absolute(player: Player) -> Self {
        Self { player, is_relative: false }
    }
}

pub struct Seats {
    /// In the order of their first turns, since Ludii's first player begins.
    pub sides: Vec<Player>,
    /// For each turn, the side that has the move in Ludii. A random player's turn goes to the side that moves next.
    pub hosts: Vec<Player>,
    /// Whether the sides take one turn each, round and round. Otherwise a variable holds the turn.
    pub is_round_robin: bool,
    /// Whether two sides make one step each in turn, so that `Next` is always the opponent.
    pub alternates: bool,
}

impl Seats {
    /// `None` if no side has a turn.
    pub fn new(rules: &Rules) -> Option<Self> {
        let chooser = |turn: usize| Some(rules.turns[turn].player).filter(|&player| rules.is_side(player));
        let host = |turn| {
            let from_here = std::iter::successors(Some(turn), |&turn| Some(rules.turn_after(turn)));
            from_here.take(rules.turns.len()).find_map(chooser).or(rules.sides().next())
        };
        let hosts = (0..rules.turns.len()).map(host).collect::<Option<Vec<_>>>()?;
        let mut sides = Vec::new();
        for &side in &hosts {
            if !sides.contains(&side) {
                sides.push(side);
            }
        }
        let is_round_robin =
            rules.repeat_from == 0 && sides.len() == hosts.len() && rules.extra_turn.is_none();
        let has_chains = rules.blocks().any(|block| block.continuations().next().is_some());
        Some(Self {
            alternates: is_round_robin && sides.len() == 2 && !has_chains,
            sides,
            hosts,
            is_round_robin,
        })
    }

    /// Ludii's number for an owner, which is 0 for all but the sides.
    pub fn number(&self, player: Player) -> usize {
        self.sides.iter().position(|&side| side == player).map_or(0, |index| index + 1)
    }

    pub fn fixed_role(&self, player: Player) -> String {
        match self.number(player) {
            0 => "Neutral".into(),
            number => format!("P{number}"),
        }
    }

    pub fn role(&self, view: View, player: Player) -> String {
        match self.number(player) {
            1.. if view.is_relative && player == view.player => "Mover".into(),
            1.. if view.is_relative && self.alternates => "Next".into(),
            _ => self.fixed_role(player),
        }
    }

    /// The [role](Self::role) as a number.
    pub fn index(&self, view: View, player: Player) -> String {
        match &*self.role(view, player) {
            "Mover" => "(mover)".into(),
            "Next" => "(next)".into(),
            _ => self.number(player).to_string(),
        }
    }

    pub fn is_mover(&self, players: &[Player]) -> String {
        match players {
            [only] => format!("(is Mover {})", self.fixed_role(*only)),
            _ => is_one_of("(mover)", players.iter().map(|&player| self.number(player))),
        }
    }

    /// The text of whichever of these sides is the mover.
    pub fn by_mover(&self, sides: &[Player], text_of: impl Fn(View) -> String) -> String {
        let texts = sides.iter().map(|&player| (player, text_of(View { player, is_relative: true })));
        Self::cases(texts, |players| self.is_mover(players))
    }

    /// Chooses among texts by a key, which must be one of those given. `has_key` tests for some of them.
    pub fn cases<Key>(
        texts: impl Iterator<Item = (Key, String)>,
        has_key: impl Fn(&[Key]) -> String,
    ) -> String {
        let mut groups: Vec<(Vec<Key>, String)> = Vec::new();
        for (key, text) in texts {
            match groups.iter_mut().find(|(_, known)| *known == text) {
                Some((keys, _)) => keys.push(key),
                None => groups.push((vec![key], text)),
            }
        }
        let (_, last) = groups.pop().unwrap_or_default();
        groups.iter().rev().fold(last, |otherwise, (keys, text)| choose(&has_key(keys), text, &otherwise))
    }
}
