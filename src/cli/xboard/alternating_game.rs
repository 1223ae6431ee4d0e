//! Presents a session to XBoard as a game in which White and Black strictly alternate.
//!
//! Where the rules give one side two steps in a row, the other plays a null move between them. Chance moves and forced
//! passes are played without telling XBoard.

use zrf::{
    Game, Result,
    formats::Colour,
    session::{NextActor, Session, View, Viewer},
};

use super::dialect::{Dialect, GuiBoard, GuiMove};

/// Bounds the steps that are played in a row without telling XBoard, since some rules would go on for ever.
const MAX_HIDDEN_STEPS: usize = 1_000;

pub(super) struct AlternatingGame {
    pub session: Session,
    /// The side that XBoard believes is to move.
    pub side: Colour,
    /// What XBoard believes is on the board.
    pub board: GuiBoard,
    /// One for each move that XBoard has seen.
    undo_stack: Vec<Checkpoint>,
}

/// The state before a move.
struct Checkpoint {
    /// The length of the session's history.
    played: usize,
    board: GuiBoard,
}

impl AlternatingGame {
    /// White must be to move in `session`.
    pub fn new(dialect: &Dialect, session: Session) -> Self {
        let board = dialect.board(session.view(Viewer::Spectator).position());
        Self { session, side: Colour::White, board, undo_stack: Vec::new() }
    }

    /// Continues with another game, in which XBoard has `side` to move.
    pub fn reset(&mut self, dialect: &Dialect, game: Game, side: Colour) -> Result<()> {
        self.session.replace_game(game)?;
        self.side = side;
        self.board = dialect.board(self.view(dialect).position());
        self.undo_stack.clear();
        play_hidden_steps(&mut self.session)
    }

    /// The view of the side that XBoard believes is to move.
    pub fn view(&self, dialect: &Dialect) -> View<'_> {
        self.session.view(Viewer::Player(dialect.player(self.side)))
    }

    /// The moves of both sides that XBoard has seen, null moves included.
    pub fn plies(&self) -> usize {
        self.undo_stack.len()
    }

    /// Whether the side to move has to play a null move, because by the rules the other side moves again.
    pub fn must_play_null_move(&self, dialect: &Dialect) -> bool {
        let view = self.view(dialect);
        view.outcome().is_none() && view.to_move() != dialect.player(self.side)
    }

    /// The moves that the side may make: one for each legal step in order, or else only a null move.
    pub fn moves(&self, dialect: &Dialect) -> Vec<GuiMove> {
        if self.must_play_null_move(dialect) {
            return vec![GuiMove::Null];
        }
        dialect.encode_moves(self.view(dialect).legal_moves(), &self.board, self.side)
    }

    /// Plays the move with this index in [`moves`](Self::moves).
    pub fn play(&mut self, dialect: &Dialect, index: usize) -> Result<()> {
        let played = self.view(dialect).played().len();
        let board_after = dialect.board_after(&self.board, self.moves(dialect)[index], self.side);
        if !self.must_play_null_move(dialect) {
            let step = self.view(dialect).legal_moves()[index].clone();
            self.session.play(step)?;
        }
        self.undo_stack.push(Checkpoint { played, board: std::mem::replace(&mut self.board, board_after) });
        self.side = self.side.other();
        play_hidden_steps(&mut self.session)
    }

    /// Takes back one of XBoard's moves with the hidden steps after it, and returns whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        let Some(Checkpoint { played, board }) = self.undo_stack.pop() else { return Ok(false) };
        self.session.go_to(played)?;
        (self.side, self.board) = (self.side.other(), board);
        Ok(true)
    }
}

/// Plays the chance moves and forced passes that are due.
pub(super) fn play_hidden_steps(session: &mut Session) -> Result<()> {
    for _ in 0..MAX_HIDDEN_STEPS {
        if !matches!(session.next_actor(), NextActor::Random | NextActor::Forced) {
            break;
        }
        session.play_random()?;
    }
    Ok(())
}
