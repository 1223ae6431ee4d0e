//! The native definition: a game for two on a rectangle, said in terms of pieces and their paths.
//!
//! `docs/native.md` is its manual. It is run by [lowering](lower) it to the text of a ZRF.

pub mod betza;
mod board;
mod contents;
pub mod formats;
mod goal;
mod habits;
mod lower;
mod path;
mod route;
mod shorthand;
mod trace;
mod unmodelled;
mod vector;

use std::collections::BTreeMap;

use zrf_base::diagnostic::Span;

pub use self::{
    board::{Board, Cell, Cells, SEATS, Seat, Zone},
    contents::{Contents, Fact, Kinds, MOST_PIECES, RESERVED_WORDS, Test},
    goal::{Aim, Goal, Verdict},
    habits::flights,
    lower::{UNMOVED, lower},
    path::{
        CAPTURE, Effect, Kind, Leg, Motion, ORDINARY, Path, Place, Probe, Range, Source, Start, by_terms,
    },
    route::Route,
    shorthand::{Castling, gated},
    trace::Repertoire,
    unmodelled::{MoveLimit, Unmodelled},
    vector::{SYMMETRIES, Symmetry, Vector},
};

/// A place in [`Definition::pieces`].
pub type PieceId = usize;

#[derive(Clone)]
pub struct Definition {
    pub title: String,
    pub description: Option<String>,
    pub players: [String; 2],
    pub board: Board,
    pub pieces: Vec<Piece>,
    /// A piece without an owner never moves, and is an enemy to both sides.
    pub setup: BTreeMap<Cell, (Option<Seat>, PieceId)>,
    pub turns: Turns,
    pub chains: Chains,
    /// Tested in this order, and before checkmate, repetition and stalemate.
    pub goals: Vec<Goal>,
    /// For the side that is mated, that has no move, and that brings a position about for the third time.
    pub checkmate: Verdict,
    pub stalemate: Verdict,
    pub repetition: Verdict,
    pub unmodelled: Unmodelled,
}

#[derive(Clone, Default)]
pub struct Piece {
    pub name: String,
    /// In upper case, if the definition chooses one for FEN.
    pub letter: Option<char>,
    pub is_royal: bool,
    pub in_hand: [u32; 2],
    pub paths: Vec<Path>,
    /// The steps with which it captures en passant.
    pub en_passant: Vec<Vector>,
    pub castlings: Vec<Castling>,
    /// The first whose zone it lands in counts.
    pub promotions: Vec<Promotion>,
    pub span: Option<Span>,
}

#[derive(Clone, PartialEq)]
pub struct Promotion {
    pub zone: Zone,
    /// With the piece itself among them, it is optional.
    pub choices: Vec<PieceId>,
}

#[derive(Clone, Default)]
pub struct Turns {
    /// Played once. A turn with a kind allows only moves of that kind.
    pub opening: Vec<(Seat, Option<Kind>)>,
    /// Who moves first after the opening.
    pub first: Seat,
    pub must_capture: bool,
    /// A side that has a move of one of these kinds must play one of the first such.
    pub priority: Vec<Kind>,
    pub pass: Pass,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pass {
    #[default]
    Never,
    WhenStuck,
    Always,
}

/// What holds for moves after which the piece goes on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Chains {
    pub must_be_longest: bool,
    pub may_stop: bool,
    /// Captured pieces stay in the way until the chain ends.
    pub removes_at_end: bool,
    /// A jump must land where the chain can go on, if it can anywhere.
    pub must_land_to_go_on: bool,
    pub crowning: Crowning,
}

/// What a promotion does to a chain.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Crowning {
    #[default]
    GoesOn,
    Stops,
    /// The piece is promoted only if the chain ends in the zone.
    AtEnd,
}

impl Definition {
    /// A game with nothing on its board yet.
    pub fn new(title: String, board: Board) -> Self {
        Self {
            title,
            description: None,
            players: ["White".into(), "Black".into()],
            board,
            pieces: Vec::new(),
            setup: BTreeMap::new(),
            turns: Turns::default(),
            chains: Chains::default(),
            goals: Vec::new(),
            checkmate: Verdict::Loss,
            stalemate: Verdict::Draw,
            repetition: Verdict::Draw,
            unmodelled: Unmodelled::default(),
        }
    }

    /// Who makes the very first move.
    pub fn starter(&self) -> Seat {
        self.turns.opening.first().map_or(self.turns.first, |&(seat, _)| seat)
    }

    pub fn starts(&self, owner: Option<Seat>, piece: PieceId) -> Cells {
        self.setup.iter().filter(|(_, man)| **man == (owner, piece)).map(|(&cell, _)| cell).collect()
    }

    pub fn piece_names(&self) -> Vec<&str> {
        self.pieces.iter().map(|piece| piece.name.as_str()).collect()
    }
}

impl Piece {
    /// What it may become on landing there, if it promotes there.
    pub fn promotion_on(&self, seat: Seat, cell: Cell) -> Option<&[PieceId]> {
        self.promotions.iter().find(|rule| rule.zone[seat].contains(&cell)).map(|rule| &rule.choices[..])
    }
}

/// Whether a word can name a player, a piece, a zone or a kind of move, in a definition and in its ZRF.
pub fn is_name(word: &str) -> bool {
    !word.is_empty()
        && word.chars().all(|c| c.is_alphanumeric() || "-_+'.".contains(c))
        && !RESERVED_WORDS.contains(&word)
}
