//! Chooses options by what rules *resemble*.
//!
//! An option such as `flipEnclosedPieces` stands for a whole family of moves and effects, which a definition can spell
//! in many ways. So these options are guessed from a few signs, and the rules that they replace are taken out of the
//! definition. Only a proof about the text that is read back can tell whether a guess is right.

mod chess960;
mod endings;
mod hands;
mod promotions;
mod side_effects;
mod walls;

use std::fmt::Display;

use super::region;
use crate::{
    Definition, Illegal, PieceId, SEATS, Seat, Zone,
    formats::{Letters, fairy::COLOURS},
};

pub(super) struct Guesses {
    /// The definition without the rules that the options stand for.
    pub rest: Definition,
    pub options: Vec<(String, String)>,
    /// Each piece that promotes to a fixed type, with that type.
    pub promoted_types: Vec<(PieceId, PieceId)>,
    /// The pieces that are royal by `extinctionPseudoRoyal`.
    pub pseudo_royals: Vec<PieceId>,
    /// The piece that the program's walls stand for.
    pub wall: Option<PieceId>,
    pub checks_to_give: Option<u32>,
    pub covers_drops: bool,
    /// That of the starting position, if it has more than the rights to castle.
    pub castling_field: Option<String>,
    /// The rule that `shogiPawnDropMateIllegal` stands for, which is known to differ from it.
    pub ban_on_drop_mate: Option<Illegal>,
    letters: Letters,
}

impl Guesses {
    pub fn none(definition: &Definition) -> Self {
        Self {
            rest: definition.clone(),
            options: Vec::new(),
            promoted_types: Vec::new(),
            pseudo_royals: Vec::new(),
            wall: None,
            checks_to_give: None,
            covers_drops: false,
            castling_field: None,
            ban_on_drop_mate: None,
            letters: Letters::new(definition),
        }
    }

    pub fn new(definition: &Definition) -> Self {
        let mut guesses = Self::none(definition);
        if definition.players.len() == SEATS.len() {
            guesses.guess_chess960();
            guesses.guess_gating();
            guesses.guess_walls();
            guesses.guess_flipping();
            guesses.guess_blast();
            guesses.guess_drops();
            guesses.guess_promoted_types();
            guesses.guess_pseudo_royals();
            guesses.guess_passing_and_score();
            guesses.guess_stalemate_by_count();
            guesses.guess_rules_of_check();
        }
        guesses
    }

    /// The options that depend on a guess.
    pub fn keys(&self) -> Vec<&str> {
        let promotion = (!self.promoted_types.is_empty()).then_some("promotedPieceType");
        let walls = self.wall.map(|_| "the walls");
        self.options.iter().map(|(key, _)| key.as_str()).chain(promotion).chain(walls).collect()
    }

    fn set(&mut self, key: &str, value: impl Display) {
        self.options.push((key.into(), value.to_string()));
    }

    fn has(&self, key: &str) -> bool {
        self.options.iter().any(|(known, _)| known == key)
    }

    fn set_zone(&mut self, key: &str, zone: &Zone) {
        for seat in SEATS {
            self.set(&format!("{key}{}", COLOURS[seat]), region(&self.rest.board, &zone[seat]));
        }
    }

    fn set_pieces(&mut self, key: &str, pieces: &[PieceId]) {
        self.set(key, self.letters.of_all(Seat::North, pieces));
    }

    fn whole_board(&self) -> Zone {
        self.rest.board.common_zone(self.rest.board.grid().collect())
    }
}

fn union<'z>(zones: impl Iterator<Item = &'z Zone> + Clone) -> Zone {
    SEATS.map(|seat| zones.clone().flat_map(|zone| &zone[seat]).copied().collect()).into()
}
