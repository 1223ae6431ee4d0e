//! Tiny games, each written to show one rule.

use zrf::{Engine, Error, Game, RuleFile, Rules};

/// Four files and four ranks.
pub const GRID: &str = r#"(grid (start-rectangle 0 0 10 10)
    (dimensions ("a/b/c/d" (10 0)) ("4/3/2/1" (0 10)))
    (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0) (ne 1 -1)))"#;

/// The squares of the grid, and two names for tests that add their own.
const SQUARES: &str = "a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4 d1 d2 d3 d4 p q";

/// White and Black on the [`GRID`], with the pieces A, B and K, which at first cannot move.
#[derive(Clone)]
pub struct Toy {
    setup: String,
    board: String,
    pieces: Vec<(&'static str, String)>,
    sections: String,
}

impl Toy {
    /// `setup` is written `White A a1 b1, Black B off 2`.
    pub fn new(setup: &str) -> Self {
        let entries = setup.split(", ").filter_map(|entry| entry.split_once(' '));
        Self {
            setup: entries.map(|(owner, pieces)| format!("({owner} ({pieces}))")).collect(),
            board: GRID.into(),
            pieces: ["A", "B", "K"].map(|name| (name, String::new())).into(),
            sections: String::new(),
        }
    }

    pub fn moves(self, piece: &str, blocks: &str) -> Self {
        self.piece(piece, &format!("(moves {blocks})"))
    }

    pub fn drops(self, piece: &str, blocks: &str) -> Self {
        self.piece(piece, &format!("(drops {blocks})"))
    }

    pub fn piece(mut self, piece: &str, parts: &str) -> Self {
        self.pieces.iter_mut().find(|(name, _)| *name == piece).unwrap().1 += parts;
        self
    }

    pub fn board(mut self, parts: &str) -> Self {
        self.board += parts;
        self
    }

    /// Adds sections to the game. They replace any that it has.
    pub fn with(mut self, sections: &str) -> Self {
        self.sections += sections;
        self
    }

    pub fn option(self, name: &str, value: &str) -> Self {
        self.with(&format!("(option \"{name}\" {value})"))
    }

    pub fn text(&self) -> String {
        let Self { setup, board, pieces, sections } = self;
        let pieces: String =
            pieces.iter().map(|(name, parts)| format!("(piece (name {name}) {parts})\n")).collect();
        format!(
            "(game (title \"Toy\") (players White Black) (turn-order White Black)\n\
             (board {board})\n(board-setup {setup})\n{pieces}{sections})\n"
        )
    }

    pub fn start(&self) -> Game {
        start(&self.text()).unwrap()
    }

    /// The legal moves at the start.
    pub fn list(&self) -> Vec<String> {
        self.after(&[]).list()
    }

    /// The game after some steps, on which both engines must agree.
    pub fn after(&self, steps: &[&str]) -> Game {
        let fast = self.start();
        let reference = Game::with_engine(fast.rules().clone(), Engine::Reference).unwrap().after(steps);
        let fast = fast.after(steps);
        assert_eq!(
            (fast.list(), fast.pieces(), fast.result()),
            (reference.list(), reference.pieces(), reference.result())
        );
        fast
    }

    /// The game after its only legal move.
    pub fn after_only_move(&self) -> Game {
        let [only] = &self.list()[..] else { panic!("{:?}", self.list()) };
        self.after(&[only])
    }
}

/// Starts the default variant of a rule file's text.
pub fn start(text: &str) -> Result<Game, Error> {
    Game::new(Rules::load(RuleFile::from_text("toy.zrf", text)?.default_variant())?)
}

pub trait Playing {
    /// The legal moves, sorted.
    fn list(&self) -> Vec<String>;
    /// Plays steps, each of which must have exactly this text.
    fn after(self, steps: &[&str]) -> Self;
    /// What stands on a toy's board, written `White A a1, Black B b2`.
    fn pieces(&self) -> String;
    fn result(&self) -> String;
}

impl Playing for Game {
    fn list(&self) -> Vec<String> {
        let mut texts: Vec<_> = self.legal_moves().iter().map(|step| self.notation(step)).collect();
        texts.sort();
        texts
    }

    #[track_caller]
    fn after(mut self, steps: &[&str]) -> Self {
        for text in steps {
            let step = self.legal_moves().iter().find(|step| self.notation(step) == *text).cloned();
            let Some(step) = step else { panic!("`{text}` is not among {:?}", self.list()) };
            self.play(step).unwrap();
        }
        self
    }

    fn pieces(&self) -> String {
        let pieces = SQUARES.split(' ').filter_map(|square| {
            self.piece_on(square).map(|(owner, piece)| format!("{owner} {piece} {square}"))
        });
        pieces.collect::<Vec<_>>().join(", ")
    }

    fn result(&self) -> String {
        self.outcome().map_or("ongoing".into(), ToString::to_string)
    }
}
