//! Who plays each side at the terminal.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use zrf::{
    Game, Move, Result, Rules,
    internals::search::{Computer, Method, SearchResult},
    ir::{Id, Player},
};

use crate::{
    cli::{clock, selection},
    user_data::Settings,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Sitter {
    Human,
    Computer,
    Random,
}

pub(in crate::cli) struct Seats {
    /// By name, so that the seats outlast the loading of a game. Any other is a person's.
    sitters: FxHashMap<String, Sitter>,
    pub settings: Settings,
    dice: Rng,
    /// Made when it is first needed, and again for other rules.
    computer: Option<(Arc<Rules>, Computer)>,
}

impl Seats {
    pub fn new(settings: Settings, seed: Option<u64>) -> Self {
        let dice = seed.map_or_else(Rng::new, Rng::with_seed);
        Self { sitters: FxHashMap::default(), settings, dice, computer: None }
    }

    /// Gives away the seat of one player, or of `all`.
    pub fn give(&mut self, rules: &Rules, typed: &str, sitter: Sitter) -> Result<()> {
        let sides = selection::sides(rules, typed)?;
        self.sitters.extend(sides.into_iter().map(|side| (rules.names.players[side].into(), sitter)));
        Ok(())
    }

    /// Takes the seats of a saved game, with a `C` for each of the computer's, unless some have been given away.
    pub fn restore(&mut self, rules: &Rules, letters: &str) {
        if self.sitters.is_empty() {
            let taken = rules.sides().filter(|side| letters.as_bytes().get(side.index()) == Some(&b'C'));
            self.sitters.extend(taken.map(|side| (rules.names.players[side].into(), Sitter::Computer)));
        }
    }

    pub fn is_human(&self, rules: &Rules, player: Player) -> bool {
        self.sitter(rules, player) == Sitter::Human
    }

    pub fn sitter(&self, rules: &Rules, player: Player) -> Sitter {
        let given = self.sitters.get(&rules.names.players[player]).copied();
        if rules.is_random(player) { Sitter::Random } else { given.unwrap_or(Sitter::Human) }
    }

    pub fn pick_at_random(&mut self, game: &Game) -> Option<Move> {
        self.dice.choice(game.legal_moves()).cloned()
    }

    pub fn think(&mut self, game: &Game) -> Option<SearchResult> {
        self.computer.take_if(|(rules, _)| !Arc::ptr_eq(rules, game.rules()));
        let (_, computer) = self.computer.get_or_insert_with(|| {
            (game.rules().clone(), Computer::new(game.rules().ir().clone(), Method::Auto, self.dice.u64(..)))
        });
        clock::think(computer, game, self.settings.move_time(), self.settings.strength())
    }
}
