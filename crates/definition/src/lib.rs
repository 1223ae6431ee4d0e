//! Declarative definitions of chess-like games, and the formats that hold them.
//!
//! A [`Definition`] describes a two-player game on a rectangular board by its pieces and their [`Path`]s. The readers
//! in [`formats`] produce one from TOML or from a Fairy-Stockfish ini, and [`Definition::to_rules`] builds the
//! `Rules` that the engines play. `docs/native.md` is the user's manual.
//!
//! # Invariants
//!
//! - This crate knows nothing of ZRF syntax, and nothing of the engines.
//! - Every rule that a reader produces has a span in the user's file, and `to_rules` hands those on.
//! - `to_rules` numbers squares, attributes and move types, and orders moves, the same way in every version, because
//!   saved games depend on it.
//! - Vectors are written as South sees the board. For North they are turned by half a circle.

mod analysis;
pub mod betza;
mod board;
mod build;
mod contents;
pub mod formats;
mod goal;
mod jump;
mod move_set;
mod path;
mod route;
mod shorthand;
mod unmodelled;
mod vector;

use std::collections::BTreeMap;

use zrf_base::diagnostic::Span;

pub use self::{
    board::{Board, Cell, Cells, SEATS, Seat, Zone},
    build::UNMOVED,
    contents::{Contents, Fact, MAX_PIECES, PieceSet, RESERVED_WORDS, Test},
    goal::{Goal, Objective, Verdict},
    jump::Jump,
    move_set::MoveSet,
    path::{
        CAPTURE, Effect, Leg, Motion, MoveKind, ORDINARY, Path, Place, Probe, Range, SourceSpan, Start,
        group_by_modifiers,
    },
    route::Route,
    shorthand::{Castling, flying_general_paths, with_gating},
    unmodelled::{MoveLimit, Unmodelled},
    vector::{SYMMETRIES, Symmetry, Vector},
};

/// An index into [`Definition::pieces`].
pub type PieceId = usize;

/// A game for two players on a rectangular board.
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
    /// The result for the side that is checkmated.
    pub checkmate: Verdict,
    /// The result for the side that has no move.
    pub stalemate: Verdict,
    /// The result for the side that brings a position about for the third time.
    pub repetition: Verdict,
    pub unmodelled: Unmodelled,
    pub spans: Spans,
}

/// Where the rules of the game as a whole were written. Pieces, paths and goals hold their own spans.
#[derive(Clone, Default)]
pub struct Spans {
    /// The title, or the section header of an ini. It is reported for any rule that has no span in the same file.
    pub header: Option<Span>,
    pub checkmate: Option<Span>,
    pub stalemate: Option<Span>,
    pub repetition: Option<Span>,
}

/// A type of piece.
#[derive(Clone, Default)]
pub struct Piece {
    pub name: String,
    /// In upper case, if the definition chooses one for FEN.
    pub letter: Option<char>,
    pub is_royal: bool,
    /// How many each side has to drop at the start.
    pub in_hand: [u32; 2],
    pub paths: Vec<Path>,
    /// The steps with which it captures en passant.
    pub en_passant: Vec<Vector>,
    pub castlings: Vec<Castling>,
    /// The first rule whose zone the piece lands in applies.
    pub promotions: Vec<Promotion>,
    pub span: Option<Span>,
}

#[derive(Clone, PartialEq)]
pub struct Promotion {
    pub zone: Zone,
    /// Promotion is optional if the piece's own type is among them.
    pub choices: Vec<PieceId>,
}

/// Who moves when, and which moves are forced.
#[derive(Clone, Default)]
pub struct Turns {
    /// Turns that are played once, before the sides alternate. A turn with a kind allows only moves of that kind.
    pub opening: Vec<(Seat, Option<MoveKind>)>,
    /// Who moves first after the opening.
    pub first: Seat,
    pub must_capture: bool,
    /// The highest first. A side must play a move of the highest kind that it has.
    pub priority: Vec<MoveKind>,
    pub pass: Pass,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pass {
    #[default]
    Never,
    WhenStuck,
    Always,
}

/// The rules for chains, in which one piece moves several times in a turn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Chains {
    pub must_be_longest: bool,
    /// A player may end a chain that could go on.
    pub may_stop: bool,
    /// Captured pieces stay in the way until the chain ends.
    pub removes_at_end: bool,
    /// A jump must land where the chain can go on, if it can anywhere.
    pub must_land_to_go_on: bool,
    pub crowning: ChainPromotion,
}

/// What a promotion does to a chain.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ChainPromotion {
    /// The promoted piece continues the chain.
    #[default]
    GoesOn,
    /// Promotion ends the chain.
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
            spans: Spans::default(),
        }
    }

    /// Who makes the very first move.
    pub fn first_mover(&self) -> Seat {
        self.turns.opening.first().map_or(self.turns.first, |&(seat, _)| seat)
    }

    /// The cells on which pieces of this owner and type stand at the start.
    pub fn starts(&self, owner: Option<Seat>, piece: PieceId) -> Cells {
        self.setup
            .iter()
            .filter(|(_, occupant)| **occupant == (owner, piece))
            .map(|(&cell, _)| cell)
            .collect()
    }

    pub fn piece_names(&self) -> Vec<&str> {
        self.pieces.iter().map(|piece| piece.name.as_str()).collect()
    }
}

impl Piece {
    /// The types that it may become on landing on a cell, if it promotes there.
    pub fn promotion_on(&self, seat: Seat, cell: Cell) -> Option<&[PieceId]> {
        self.promotions.iter().find(|rule| rule.zone[seat].contains(&cell)).map(|rule| &rule.choices[..])
    }
}

/// Whether a word can name a player, a piece, a zone or a kind of move, both in a definition and in the ZRF that is printed from it.
pub fn is_name(word: &str) -> bool {
    !word.is_empty()
        && word.chars().all(|c| c.is_alphanumeric() || "-_+'.".contains(c))
        && !RESERVED_WORDS.contains(&word)
}
