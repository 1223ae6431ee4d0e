//! The board of a `zrf` game, kept by reading its moves. Unlike `Game`, it shows attributes, and
//! gives the position after a move without working out the replies.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexSet;
use zrf::{Game, RuleFile, ast};
use zrf_sample_oracles::{Board, Piece, Side, square, square_name};

#[derive(Clone)]
pub struct TrackedBoard {
    names: Arc<Names>,
    pub board: Board,
    /// The pieces on squares that are not named by file and rank.
    pub off_grid: BTreeMap<String, Piece>,
}

struct Names {
    /// Each type, with the attributes that it starts with.
    pieces: BTreeMap<&'static str, Vec<String>>,
    /// In the order of their numbers.
    attributes: IndexSet<String>,
}

impl TrackedBoard {
    /// An empty board, for a variant of the file at `path`.
    pub fn new(path: &str, title: &str) -> Self {
        let file = RuleFile::open(path).unwrap();
        let variant = file.variant(title).unwrap();
        let layers = [variant.inherited_syntax().unwrap(), Some(variant.syntax().unwrap())];
        let pieces: Vec<&ast::Piece> = layers.iter().flatten().flat_map(|game| &game.pieces).collect();
        let name = |attribute: &ast::Attribute| attribute.name.as_str().to_owned();
        let attributes = pieces.iter().flat_map(|piece| &piece.attributes).rev().map(name).collect();
        let pieces = pieces.iter().map(|piece| {
            (
                &*piece.name.as_str().to_owned().leak(),
                piece.attributes.iter().filter(|a| a.initial).map(name).collect(),
            )
        });
        Self {
            names: Arc::new(Names { pieces: pieces.collect(), attributes }),
            board: Board::new(),
            off_grid: BTreeMap::new(),
        }
    }

    /// The pieces of a game in which none has yet changed its attributes.
    pub fn set_up_from(&self, game: &Game) -> Self {
        let mut tracked_board = self.clone();
        for name in (0..16).flat_map(|file| (0..16).map(move |rank| square_name((file, rank)))) {
            tracked_board.put(&name, game.piece_on(&name).map(|(owner, kind)| self.new_piece(owner, kind)));
        }
        tracked_board
    }

    pub fn after(&self, text: &str) -> Self {
        let mut next = self.clone();
        let (mut landings, mut changes) = (Vec::new(), Vec::new());
        let words: Vec<_> = text.split(' ').collect();
        let (mut rest, mut last_target) = (&words[..], "");
        while !rest.is_empty() {
            let length = match *rest {
                ["x" | "flip", ..] => 2,
                ["@", ..] | ["=", _, "on", ..] => 4,
                ["=", ..] => 2,
                ["White" | "Black", ..] => 3,
                _ => 4,
            };
            let part;
            (part, rest) = rest.split_at(length);
            match *part {
                [_, from, "-" | "x", to] => {
                    landings.push((to, next.put(from, None)));
                    last_target = to;
                }
                _ => changes.push(part),
            }
        }
        for (to, piece) in landings {
            next.put(to, piece);
        }
        changes.into_iter().for_each(|part| next.change(part, last_target));
        next
    }

    /// Panics unless the game has the same pieces on the same squares.
    pub fn assert_matches(&self, game: &Game) {
        let described = |(square, piece): (&_, &Piece)| (*square, piece.side, piece.kind);
        let actual = Self { board: Board::new(), ..self.clone() }.set_up_from(game);
        assert!(actual.board.iter().map(described).eq(self.board.iter().map(described)), "the text misleads");
    }

    fn change(&mut self, part: &[&str], last_target: &str) {
        let (square, piece) = match *part {
            ["x", square] => (square, None),
            ["flip", _] => return,
            ["=", kind] => (last_target, self.retyped(last_target, kind)),
            ["=", kind, "on", square] => (square, self.retyped(square, kind)),
            ["@", square, number, value] => {
                let attribute = self.names.attributes[number.parse::<usize>().unwrap()].clone();
                (square, self.put(square, None).map(|piece| with_attribute(piece, &attribute, value == "1")))
            }
            [owner, kind, square] => (square, Some(self.new_piece(owner, kind))),
            _ => panic!("{part:?} is no part of a move"),
        };
        self.put(square, piece);
    }

    fn retyped(&mut self, square: &str, kind: &str) -> Option<Piece> {
        let kind = self.new_piece("White", kind).kind;
        self.put(square, None).map(|piece| Piece { kind, ..piece })
    }

    fn new_piece(&self, owner: &str, kind: &str) -> Piece {
        let (kind, attributes) = self.names.pieces.get_key_value(kind).unwrap();
        let piece = Piece {
            may_castle: false,
            ..Piece::new(if owner == "White" { Side::White } else { Side::Black }, kind)
        };
        attributes.iter().fold(piece, |piece, attribute| with_attribute(piece, attribute, true))
    }

    /// Gives what stood there.
    fn put(&mut self, name: &str, piece: Option<Piece>) -> Option<Piece> {
        match (square(name), piece) {
            (Some(square), Some(piece)) => self.board.insert(square, piece),
            (Some(square), None) => self.board.remove(&square),
            (None, Some(piece)) => self.off_grid.insert(name.into(), piece),
            (None, None) => self.off_grid.remove(name),
        }
    }
}

fn with_attribute(piece: Piece, attribute: &str, value: bool) -> Piece {
    match attribute {
        "unmoved?" | "never-moved?" => Piece { may_castle: value, ..piece },
        "technique?" => Piece { has_technique: value, ..piece },
        "hero?" => Piece { is_hero: value, ..piece },
        "struck?" => Piece { frozen_turns: value.into(), ..piece },
        _ => panic!("{attribute} means nothing here"),
    }
}
