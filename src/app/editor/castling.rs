//! Castling rights, which ZRF keeps in attributes or in twin types, each author in a way of their own.
//!
//! So they are found by trial. With the other pieces cleared away, a royal piece and a partner castle if one step moves
//! both. What the partner is after a plain move is what it is without the right.

use super::first_turn_of;
use crate::{
    Game, Move,
    app::protocol::CastlingRight,
    ir::{
        Player, Rules, Square,
        interpreter::{Piece, Position, Squares},
        with_spaces,
    },
};

/// Games with more pieces than this beside a royal one have no castling that is worth the wait.
const MAX_TRIALS: usize = 64;

pub(super) struct Castling {
    /// Each as it is set up.
    royal: (Square, Piece),
    partner: (Square, Piece),
    /// The partner once it has moved.
    moved_partner: Piece,
}

impl Castling {
    pub fn all(game: &Game) -> Vec<Self> {
        let rules = game.rules();
        let setup = Position::start(rules);
        let is_royal = |piece: Piece| rules.roles[piece.owner].royal.contains(&piece.kind);
        let is_in_line = |one: Square, other: Square| {
            let [one, other] = [one, other].map(|square| rules.presentation.squares[square].rectangle);
            one.top == other.top || one.left == other.left
        };
        let mut pairs = Vec::new();
        for royal in setup.pieces().filter(|&(_, piece)| is_royal(piece)) {
            let friends =
                setup.pieces().filter(|&(_, piece)| piece.owner == royal.1.owner && !is_royal(piece));
            pairs.extend(
                friends.filter(|&(square, _)| is_in_line(square, royal.0)).map(|partner| (royal, partner)),
            );
        }
        pairs
            .into_iter()
            .take(MAX_TRIALS)
            .filter_map(|(royal, partner)| Self::tried(game, &setup, royal, partner))
            .collect()
    }

    fn tried(
        game: &Game,
        setup: &Position,
        royal: (Square, Piece),
        partner: (Square, Piece),
    ) -> Option<Self> {
        let (rules, side): (_, Player) = (game.rules(), royal.1.owner);
        let mut position = Position { turn: first_turn_of(rules, side)?, ..setup.clone() };
        for (square, piece) in setup.pieces().filter(|&(square, _)| square != partner.0) {
            let stays = rules.roles[piece.owner].royal.contains(&piece.kind)
                || rules.presentation.is_scaffolding(piece.kind)
                || !rules.is_on_board(square);
            position.squares[square].take_if(|_| !stays);
        }
        let moves = |step: &Move, square: Square| step.active_legs().any(|leg| leg.from == Some(square));
        let castles = |position: Position| {
            let trial = game.starting_from(position).ok()?;
            trial
                .legal_moves()
                .iter()
                .any(|step| moves(step, royal.0) && moves(step, partner.0))
                .then_some(trial)
        };
        let trial = castles(position.clone())?;
        let plain =
            trial.legal_moves().iter().find(|step| moves(step, partner.0) && !moves(step, royal.0))?;
        let moved_partner = trial.preview(plain).ok()?.squares[plain.primary_leg()?.to]?;
        position.squares[partner.0] = Some(moved_partner);
        castles(position).is_none().then_some(Self { royal, partner, moved_partner })
    }

    fn is_on(&self, squares: &Squares) -> bool {
        [self.royal, self.partner].iter().all(|&(square, piece)| squares[square] == Some(piece))
    }

    /// `all` are the game's castlings. Giving the royal piece its right back must not restore the others.
    pub fn set(&self, all: &[Self], squares: &mut Squares, is_on: bool) {
        if !is_on {
            return self.withdraw(squares);
        }
        let lost: Vec<_> =
            all.iter().filter(|other| other.royal == self.royal && !other.is_on(squares)).collect();
        lost.iter().for_each(|other| other.withdraw(squares));
        for (square, piece) in [self.royal, self.partner] {
            squares[square] = Some(piece);
        }
    }

    fn withdraw(&self, squares: &mut Squares) {
        if squares[self.partner.0] == Some(self.partner.1) {
            squares[self.partner.0] = Some(self.moved_partner);
        }
    }

    pub fn right(&self, rules: &Rules, squares: &Squares) -> CastlingRight {
        let (presentation, names, (square, partner)) = (&rules.presentation, &rules.names, self.partner);
        let stands = |(square, piece): (Square, Piece)| {
            let is_alike = |other: Piece| {
                let kinds = [piece.kind, self.moved_partner.kind].map(|kind| presentation.plain_type(kind));
                other.owner == piece.owner
                    && (kinds.contains(&presentation.plain_type(other.kind))
                        || square == self.royal.0 && rules.roles[piece.owner].royal.contains(&other.kind))
            };
            squares[square].is_some_and(is_alike)
        };
        let kind = with_spaces(presentation.translated(&names.pieces[presentation.plain_type(partner.kind)]));
        CastlingRight {
            label: format!(
                "{} with the {kind} on {}",
                presentation.player_label(names, partner.owner),
                &names.squares[square]
            ),
            is_on: self.is_on(squares),
            is_possible: stands(self.royal) && stands(self.partner),
        }
    }
}
