//! Tells why no game could reach a position. It finds the usual slips, and not every one.

use std::time::Duration;

use crate::{
    Budget, Game,
    app::monotonic_clock,
    ground::{GroundRules, Occupancy, Scope},
    ir::{
        Player, Rules, Square,
        interpreter::{Interpreter, Piece, Position},
        with_spaces,
    },
};

/// The user is waiting for the editor to open. Without the analysis, there is one kind of warning less.
const ANALYSIS_TIME: Duration = Duration::from_millis(500);
const MAX_WARNINGS: usize = 4;

pub(super) struct Plausibility {
    occupancy: Option<Occupancy>,
}

impl Plausibility {
    pub fn new(game: &Game) -> Self {
        let scope = Scope { time: Budget::with_clock(&monotonic_clock, ANALYSIS_TIME), ..Scope::USUAL };
        Self { occupancy: Occupancy::analyse(&mut GroundRules::new(game.rules().ir().clone()), scope).ok() }
    }

    /// A sentence for each fault.
    pub fn warnings(&self, rules: &Rules, position: &Position) -> Vec<String> {
        let name = |player: Player| rules.presentation.player_label(&rules.names, player);
        let type_name =
            |piece: Piece| with_spaces(&rules.names.pieces[rules.presentation.plain_type(piece.kind)]);
        let (mover, setup) = (rules.turns[position.turn].player, Position::start(rules));
        let mut warnings = Vec::new();
        for side in rules.sides() {
            let royal = &rules.roles[side].royal;
            let royals = |position: &Position| -> Vec<Piece> {
                position
                    .pieces()
                    .map(|(_, piece)| piece)
                    .filter(|piece| piece.owner == side && royal.contains(&piece.kind))
                    .collect()
            };
            match (&royals(&setup)[..], royals(position).len()) {
                ([first, ..], 0) => warnings.push(format!("{} has no {}.", name(side), type_name(*first))),
                ([only], 2..) => {
                    warnings.push(format!("{} has more than one {}.", name(side), type_name(*only)))
                }
                _ => {}
            }
            if side != mover && Interpreter::new(rules).is_in_check(position, side, royal).unwrap_or(false) {
                warnings.push(format!("{} is in check, but {} is to move.", name(side), name(mover)));
            }
        }
        for (square, piece) in
            position.pieces().filter(|&(square, piece)| !self.may_stand(rules, square, piece))
        {
            let square = &rules.names.squares[square];
            warnings.push(format!("No {} of {}'s can get to {square}.", type_name(piece), name(piece.owner)));
        }
        warnings.truncate(MAX_WARNINGS);
        warnings
    }

    fn may_stand(&self, rules: &Rules, square: Square, piece: Piece) -> bool {
        let plain = |piece: Piece| (piece.owner, rules.presentation.plain_type(piece.kind));
        self.occupancy.as_ref().is_none_or(|occupancy| {
            occupancy.contents(square).flatten().any(|other| plain(other) == plain(piece))
        })
    }
}
