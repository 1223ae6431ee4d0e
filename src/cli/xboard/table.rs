//! A game as XBoard sees it, in which the sides strictly take turns.
//!
//! Where the rules give one side two steps in a row, the other plays a null move between them. Dice, and passes
//! that are forced, are played unseen.

use zrf::{Game, Result, formats::Colour, internals::engine::fast::scrambled};

use super::dialect::{Dialect, GuiBoard as View, GuiMove as Spelling};

/// Steps that are played unseen in a row, at most.
const UNSEEN_STEPS: usize = 1_000;

#[derive(Clone)]
pub(super) struct Table {
    pub game: Game,
    /// 0 if XBoard has White to move, and 1 for Black.
    pub side: usize,
    pub view: View,
    /// For each move that XBoard has seen, the length of the game's history and the view before it.
    past: Vec<(usize, View)>,
    pub seed: u64,
}

impl Table {
    pub fn new(dialect: &Dialect, mut game: Game, side: usize, seed: u64) -> Result<Self> {
        let view = dialect.board(game.position());
        play_unseen(&mut game, seed)?;
        Ok(Self { game, side, view, past: Vec::new(), seed })
    }

    pub fn moves_played(&self) -> usize {
        self.past.len()
    }

    /// Whether the side that XBoard has to move must play a null move.
    pub fn is_waiting(&self, dialect: &Dialect) -> bool {
        self.game.outcome().is_none() && self.game.to_move() != dialect.player(Colour::BOTH[self.side])
    }

    /// The moves that the side may make: one for each legal step, or else only a null move.
    pub fn spellings(&self, dialect: &Dialect) -> Vec<Spelling> {
        match self.is_waiting(dialect) {
            true => vec![Spelling::Null],
            false => dialect.encode_moves(self.game.legal_moves(), &self.view, Colour::BOTH[self.side]),
        }
    }

    /// Plays the move at this place among the `spellings`.
    pub fn play(&mut self, dialect: &Dialect, index: usize) -> Result<()> {
        let (mark, spelling) = (self.game.history().count(), self.spellings(dialect)[index]);
        if !self.is_waiting(dialect) {
            self.game.play(self.game.legal_moves()[index].clone())?;
        }
        let view = dialect.board_after(&self.view, spelling, Colour::BOTH[self.side]);
        self.past.push((mark, std::mem::replace(&mut self.view, view)));
        self.side = 1 - self.side;
        play_unseen(&mut self.game, self.seed)
    }

    pub fn undo(&mut self) -> Option<()> {
        let (mark, view) = self.past.pop()?;
        (mark..self.game.history().count()).for_each(|_| _ = self.game.undo());
        (self.side, self.view) = (1 - self.side, view);
        Some(())
    }
}

/// The dice depend only on the seed and the move number, so that two engines roll alike.
pub(super) fn play_unseen(game: &mut Game, seed: u64) -> Result<()> {
    for _ in 0..UNSEEN_STEPS {
        let step = match game.legal_moves() {
            [] => break,
            rolls if game.rules().is_random(game.to_move()) => {
                let roll = scrambled(scrambled(seed) ^ game.history().count() as u64) >> 32;
                &rolls[roll as usize % rolls.len()]
            }
            [only] if only.is_pass() => only,
            _ => break,
        };
        game.play(step.clone())?;
    }
    Ok(())
}
