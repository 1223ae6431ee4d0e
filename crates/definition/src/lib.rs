//! Declarative definitions of board games, and the formats that hold them.
//!
//! A [`Definition`] describes a game by its [`Board`], its [`Turns`], its pieces and their [`Path`]s. The readers
//! in [`formats`] produce one from TOML or from a Fairy-Stockfish ini, and [`Definition::to_rules`] builds the
//! `Rules` that the engines play. `docs/native.md` is the user's manual.
//!
//! # Invariants
//!
//! - This crate knows nothing of ZRF syntax, and nothing of the engines.
//! - Every rule that a reader produces has a span in the user's file, and `to_rules` hands those on.
//! - `to_rules` numbers squares, attributes and move types, and orders moves, the same way in every version, because
//!   saved games depend on it.
//! - Headings are written as the first player sees the board. Its [`Seating`] turns them for the others.

mod analysis;
pub mod betza;
mod board;
mod build;
mod castling;
mod chance;
mod condition;
mod contents;
pub mod formats;
mod gating;
mod goal;
mod hands;
mod heading;
mod history;
mod jump;
mod look;
mod move_rules;
mod move_set;
mod path;
mod promotion;
mod route;
mod seat;
mod shorthand;
mod side_effect;
mod square_test;
mod stacks;
mod sum;
mod symmetry;
mod turns;
mod unusual;
mod vector;
mod zone;

use std::collections::BTreeMap;

use zrf_base::diagnostic::{Error, Span};
pub use zrf_rules::look::{BoardStyle, PieceStyle};

pub use self::{
    board::{Board, Lines, Link, Outline, Point, Seating, Shape, SquareSymmetry, Top, Wrap},
    build::{ChancePiece, DIE_SQUARE, Ends, LegCode, OpenPath, PROMOTED, PathCode, UNMOVED},
    castling::Castling,
    chance::{Dice, Roll, Shuffle},
    condition::{Condition, Connection, MoveTest, Pattern},
    contents::{Contents, MAX_PIECES, PieceSet, RESERVED_WORDS},
    gating::with_gating,
    goal::{Check, Goal, Illegal, Objective, Score, Verdict},
    hands::{Captures, Hands},
    heading::{Heading, LinkId},
    history::{Chase, Compared, Counter, CounterId, MoveLimit, PositionIdentity, Repetition, Update},
    jump::Jump,
    look::Look,
    move_rules::{KindRules, MAX_MARKS, Mark, MarkId},
    move_set::MoveSet,
    path::{
        CAPTURE, Effect, Leg, Motion, MoveKind, ORDINARY, Owner, Path, Place, Probe, Range, SourceSpan,
        Start, group_by_modifiers,
    },
    promotion::{Crossing, Promotion},
    route::Route,
    seat::{MAX_PLAYERS, SEATS, Seat, Team},
    shorthand::flying_general_paths,
    side_effect::{SideEffect, Trigger},
    square_test::{Fact, MAX_ATTACK_KINDS, Test},
    stacks::{MAX_HEIGHT, Sowing, SowingCapture, Stack, Surround, Victims},
    sum::{Attack, Comparison, CountedPlace, PieceCount, Quantity, Relation, Sum, Whose},
    symmetry::{SYMMETRIES, Symmetries, Symmetry},
    turns::{ExtraTurn, Pass, Turn, Turns},
    vector::Vector,
    zone::{Cell, Cells, Zone},
};

/// An index into [`Definition::pieces`].
pub type PieceId = usize;

/// A board game.
#[derive(Clone)]
pub struct Definition {
    pub title: String,
    pub description: Option<String>,
    /// One for each of the board's [seats](Board::seats).
    pub players: Vec<String>,
    /// A player who is in none plays alone.
    pub teams: Vec<Team>,
    pub board: Board,
    pub pieces: Vec<Piece>,
    /// Those that are not tied to one move.
    pub side_effects: Vec<SideEffect>,
    pub marks: Vec<Mark>,
    pub kinds: BTreeMap<MoveKind, KindRules>,
    /// The kinds of move that a [`Fact`] may name.
    pub attack_kinds: Vec<MoveKind>,
    /// Whether only landing on a piece attacks it, and a capture by a leg or a side effect does not.
    pub attacks_only_by_landing: bool,
    /// A piece without an owner is an enemy to every side.
    pub setup: BTreeMap<Cell, (Option<Seat>, PieceId)>,
    pub shuffle: Option<Shuffle>,
    pub turns: Turns,
    pub dice: Option<Dice>,
    pub chains: Chains,
    pub hands: Hands,
    pub surround: Option<Surround>,
    /// Tested in this order, and before checkmate, the move limit, repetition and stalemate.
    pub goals: Vec<Goal>,
    pub illegal: Vec<Illegal>,
    pub check: Option<Check>,
    pub score: Option<Score>,
    pub counters: Vec<Counter>,
    /// The result for the side that is checkmated.
    pub checkmate: Verdict,
    /// The result for the side that has no move.
    pub stalemate: Verdict,
    pub move_limit: Option<MoveLimit>,
    pub repetition: Repetition,
    pub look: Look,
    /// What a writer may call these zones. No rule refers to a zone by name.
    pub zone_names: Vec<(String, Zone)>,
    pub spans: Spans,
    pub notation: formats::Notation,
    /// What the reader found doubtful in a text that it could still read.
    pub warnings: Vec<Error>,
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
    /// The figure that is drawn for it, or the name of the piece as which it is disguised.
    pub look: Option<String>,
    /// Whether opponents cannot tell it from the piece that `look` names.
    pub is_secret: bool,
    /// A line on how it moves.
    pub help: Option<String>,
    pub is_royal: bool,
    /// Whether any side may move a neutral piece of this type.
    pub is_shared: bool,
    /// Whether no move and no side effect can capture it, as for a wall.
    pub is_immune: bool,
    /// How many each side has to drop at the start.
    pub in_hand: [u32; MAX_PLAYERS],
    /// What it is in the captor's hand, if not itself.
    pub captured_as: Option<PieceId>,
    /// It may not be dropped on a file where the side has so many of it.
    pub drops_per_file: Option<u32>,
    pub stack: Option<Stack>,
    /// Only a piece that stacks has it.
    pub sowing: Option<Sowing>,
    pub paths: Vec<Path>,
    /// The steps with which it captures en passant.
    pub en_passant: Vec<Vector>,
    pub castlings: Vec<Castling>,
    /// The first rule that fits a move applies.
    pub promotions: Vec<Promotion>,
    /// Set only on the types that are added for dice and shuffles while the rules are built.
    pub chance: Option<ChancePiece>,
    pub span: Option<Span>,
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
    /// Whether a later step in which the piece stays, such as placing a wall, leaves the last move as it was.
    pub keeps_last_move: bool,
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
    /// A game for two with nothing on its board yet.
    pub fn new(title: String, board: Board) -> Self {
        Self {
            title,
            description: None,
            players: vec!["White".into(), "Black".into()],
            teams: Vec::new(),
            board,
            pieces: Vec::new(),
            side_effects: Vec::new(),
            marks: Vec::new(),
            kinds: BTreeMap::new(),
            attack_kinds: Vec::new(),
            attacks_only_by_landing: false,
            setup: BTreeMap::new(),
            shuffle: None,
            turns: Turns::default(),
            dice: None,
            chains: Chains::default(),
            hands: Hands::default(),
            surround: None,
            goals: Vec::new(),
            illegal: Vec::new(),
            check: None,
            score: None,
            counters: Vec::new(),
            checkmate: Verdict::Loss,
            stalemate: Verdict::Draw,
            move_limit: None,
            repetition: Repetition::default(),
            look: Look::default(),
            zone_names: Vec::new(),
            spans: Spans::default(),
            notation: formats::Notation::default(),
            warnings: Vec::new(),
        }
    }

    /// The seats of its players, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        self.board.seats()
    }

    /// Whether two seats are the same, or in one team.
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        one == other
            || self.teams.iter().any(|team| team.members.contains(&one) && team.members.contains(&other))
    }

    /// The players who are not [allies](Self::are_allies) of this one, from the next round the table.
    pub fn opponents(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        let from_next = self.seats().cycle().skip(seat.index() + 1).take(self.players.len());
        from_next
            .filter(move |&other| !self.are_allies(seat, other) && self.sides().any(|side| side == other))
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
    /// Whether any side has one to drop at the start.
    pub fn starts_in_hand(&self) -> bool {
        self.in_hand.iter().any(|&count| count > 0)
    }

    /// The types that it may become on landing on a cell, if it promotes there.
    pub(crate) fn promotion_on(&self, seat: Seat, cell: Cell) -> Option<&[PieceId]> {
        self.promotions.iter().find(|rule| rule.zone[seat].contains(&cell)).map(|rule| &rule.choices[..])
    }
}

/// Whether a word can name a player, a piece, a zone or a kind of move, both in a definition and in the ZRF that is printed from it.
pub fn is_name(word: &str) -> bool {
    !word.is_empty()
        && word.chars().all(|c| c.is_alphanumeric() || "-_+'.".contains(c))
        && !RESERVED_WORDS.contains(&word)
}
