//! A move that a person asks for, whether or not the rules have it.

use zrf_base::diagnostic::{Error, Result, shortened};
use zrf_rules::{
    PieceType, Square,
    interpreter::{Action, Effect, Leg, Move, Piece},
};

use super::{
    parse::ParsedMove,
    short_forms::{castling, matching_among},
    write::PASS,
};
use crate::game::Game;

/// The most made-up moves that are spelt out to see whether a short form means them.
const MOST_GUESSES: usize = 50_000;

/// A move that a person asks about. It need not be legal, or even one that the rules could generate.
pub enum MoveQuery {
    /// A pass.
    Pass,
    /// Castling, by the number of O's that it is written with.
    Castling(usize),
    /// A move from a square that holds no piece, or none of this type.
    Vacant(Square, Option<PieceType>),
    /// Any of these, each one leg with or without a promotion and captures elsewhere. There is at least one.
    Plain(Vec<Move>),
}

impl MoveQuery {
    /// Reads Zillions' notation, a short form such as `Nf3`, or two squares.
    pub fn read(game: &Game, typed: &str) -> Result<Self> {
        let bare = typed.trim().trim_end_matches(['+', '#']).replace('-', "").to_lowercase();
        let known = match &*bare {
            "oo" | "00" | "ooo" | "000" => Some(Self::Castling(bare.len())),
            _ if bare.eq_ignore_ascii_case(PASS) => Some(Self::Pass),
            _ => None,
        };
        let query = Self::from_notation(game, typed)
            .or_else(|| Self::sowing(game, typed))
            .or_else(|| Self::from_short_form(game, typed))
            .or(known);
        query.or_else(|| Self::from_two_squares(game, typed)).ok_or_else(|| {
            let example = game.legal_moves().first().map(|step| game.notation(step));
            Error::usage(format!("cannot read `{}` as a move in this game", shortened(typed))).advice(
                example.map(|text| format!("give its two squares, or write it as in `{}`", shortened(&text))),
            )
        })
    }

    /// A move of whatever stands on `from`.
    pub fn travel(game: &Game, from: Square, to: Square) -> Self {
        match game.position().squares[from] {
            Some(piece) => Self::Plain(vec![one_leg_move(game, piece, Some(from), to, None)]),
            None => Self::Vacant(from, None),
        }
    }

    /// A drop of this type, or else of any. `None` if no such type has drops.
    pub fn drop(game: &Game, kind: Option<PieceType>, to: Square) -> Option<Self> {
        let pieces = droppable(game).filter(|piece| kind.is_none_or(|kind| kind == piece.kind));
        let drops: Vec<_> = pieces.map(|piece| one_leg_move(game, piece, None, to, None)).collect();
        if drops.is_empty() { None } else { Some(Self::Plain(drops)) }
    }

    /// The moves of a [`Plain`](Self::Plain) query. Others have none.
    pub fn moves(&self) -> &[Move] {
        if let Self::Plain(moves) = self { moves } else { &[] }
    }

    /// The same without its promotions and captures, if it has any.
    pub fn plainer(&self) -> Option<Self> {
        let bare = |step: &Move| Move { legs: step.legs.clone(), ..Move::pass() };
        let moves: Vec<_> = self.moves().iter().map(bare).collect();
        (moves != self.moves()).then_some(Self::Plain(moves))
    }

    /// Whether a step does all that is asked for. It may do more.
    pub fn is_met_by(&self, game: &Game, step: &Move) -> bool {
        let fits = |wanted: &Move| {
            let Some((wanted_leg, leg)) = wanted.primary_leg().zip(step.primary_leg()) else { return false };
            // A piece that captures without going there is moved onto its victim.
            let arrives = leg.to == wanted_leg.to || leg.from == Some(leg.to) && step.attacks(wanted_leg.to);
            (leg.from, leg.piece.kind) == (wanted_leg.from, wanted_leg.piece.kind)
                && arrives
                && wanted.effects.iter().all(|&(victim, _)| step.attacks(victim))
                && wanted.promotion.is_none_or(|kind| kind == step.kind_on_arrival(leg))
        };
        match self {
            Self::Pass => step.is_pass(),
            Self::Castling(o_count) => castling(game, step) == Some(*o_count),
            Self::Vacant(..) => false,
            Self::Plain(moves) => moves.iter().any(fits),
        }
    }

    /// From Zillions' notation, of which only the first leg, its promotion and the captures count.
    fn from_notation(game: &Game, typed: &str) -> Option<Self> {
        let actions = ParsedMove::read(&game.rules().names, typed)?.actions;
        let (piece, from, to) = match *actions.first()? {
            Action::Travel { piece: kind, from, to, .. } => match game.position().squares[from] {
                Some(piece) if piece.kind == kind => (piece, Some(from), to),
                _ => return Some(Self::Vacant(from, Some(kind))),
            },
            Action::On(to, Effect::Create(owner, kind)) => (Piece::new(game.rules(), owner, kind), None, to),
            Action::On(..) => return None,
        };
        let promotion = actions.iter().rev().find_map(|action| match *action {
            Action::On(square, Effect::ChangeType(kind)) if square == to => Some(kind),
            _ => None,
        });
        let captures = actions.iter().filter_map(|action| match *action {
            Action::On(victim, Effect::Capture) => Some((victim, Effect::Capture)),
            _ => None,
        });
        Some(Self::Plain(vec![Move {
            effects: captures.collect(),
            ..one_leg_move(game, piece, from, to, promotion)
        }]))
    }

    /// From the square of a stack, alone or after `sow`.
    fn sowing(game: &Game, typed: &str) -> Option<Self> {
        let (rules, typed) = (game.rules(), typed.trim());
        let name = typed
            .split_once(' ')
            .filter(|(verb, _)| verb.eq_ignore_ascii_case("sow"))
            .map_or(typed, |(_, name)| name);
        let pit = rules.names.squares.get(name.trim())?;
        let seeds = game.position().squares[pit].filter(|piece| rules.pieces[piece.kind].is_shared)?;
        rules.presentation.pieces[seeds.kind].stack?;
        Some(Self::Plain(vec![one_leg_move(game, seeds, Some(pit), pit, None)]))
    }

    /// From a short form, by trying every piece to each square that the text names.
    fn from_short_form(game: &Game, typed: &str) -> Option<Self> {
        let (rules, lower) = (game.rules(), typed.to_lowercase());
        let is_named = |&square: &Square| {
            lower.contains(&rules.presentation.translated(&rules.names.squares[square]).to_lowercase())
        };
        let targets: Vec<_> = rules.names.squares.ids().filter(is_named).collect();
        let pieces = game.position().pieces().map(|(square, piece)| (piece, Some(square)));
        let pieces: Vec<_> = pieces.chain(droppable(game).map(|piece| (piece, None))).collect();
        let mut promotions = [None].into_iter().chain(rules.names.pieces.ids().map(Some));
        let mut guesses_left = MOST_GUESSES;
        promotions.find_map(|promotion| {
            guesses_left = guesses_left.checked_sub(pieces.len() * targets.len())?;
            let pairs = pieces.iter().flat_map(|&start| targets.iter().map(move |&to| (start, to)));
            let pairs = pairs.filter(|&((_, from), to)| from != Some(to));
            let guesses: Vec<_> =
                pairs.map(|((piece, from), to)| one_leg_move(game, piece, from, to, promotion)).collect();
            Some(matching_among(game, &guesses, typed)).filter(|meant| !meant.is_empty()).map(Self::Plain)
        })
    }

    fn from_two_squares(game: &Game, typed: &str) -> Option<Self> {
        let square = |name: &str| game.rules().names.squares.get(name.trim_matches([' ', '-']));
        typed.char_indices().find_map(|(at, _)| {
            let (from, to) = typed.split_at(at);
            Some(Self::travel(game, square(from)?, square(to).or_else(|| square(to.strip_prefix('x')?))?))
        })
    }
}

fn droppable(game: &Game) -> impl Iterator<Item = Piece> {
    let rules = game.rules();
    let kinds = rules.pieces.ids().filter(|&kind| !rules.pieces[kind].drops.is_empty());
    kinds.map(|kind| Piece::new(rules, rules.turns[game.position().turn].owner, kind))
}

fn one_leg_move(
    game: &Game,
    piece: Piece,
    from: Option<Square>,
    to: Square,
    promotion: Option<PieceType>,
) -> Move {
    let leg = Leg { piece, from, to, is_copy: false, meets_piece: game.position().squares[to].is_some() };
    Move { legs: [leg].into(), promotion, ..Move::pass() }
}
