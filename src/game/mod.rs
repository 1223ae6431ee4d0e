//! A game in progress, together with the file that its rules came from.

mod inspect;

use std::{
    fmt,
    ops::{Deref, DerefMut},
    path::Path,
    sync::Arc,
};

pub use zrf_engine::game::{
    Adjudication, Decision, Edit, Event, Game as GameState, PerftPlan, PerftTask, PlayoutCounts,
    PlayoutLimits,
};

pub use self::inspect::{LegInfo, MoveInfo, PieceInfo, PlacedPiece, Reserve, SquareChange};
use crate::{Engine, Move, Outcome, Result, RuleFile, Rules, ir::interpreter::Position};

/// Moves as text: Zillions' notation, which saved games hold, and the shorter forms that people read and type.
pub mod notation {
    pub use zrf_engine::notation::{
        MoveQuery, PlacedByStep, Symbols, begins_round, brief_text, display_text, is_sowing, matching_moves,
        move_text, nearest_moves, number_in, placement, power_used, roll_of, san, visible_actions,
    };
}

/// A game in progress: the rules, the position, and how it came about.
///
/// Its own methods speak of players, pieces and squares by name. It dereferences to [`GameState`], which has the
/// history and the position by [typed index](crate::ir).
///
/// ```
/// let mut game = zrf::Game::open("zrf-samples/chess.zrf")?;
/// assert_eq!(game.legal_moves().len(), 20);
///
/// for text in ["Pawn f2 - f3", "Pawn e7 - e5", "Pawn g2 - g4", "Queen d8 - h4"] {
///     game.play(game.find_move(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(&zrf::Outcome::Win("Black".into())));
///
/// game.undo();
/// assert_eq!(game.player_to_move(), "Black");
/// # Ok::<(), zrf::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Arc<Rules>,
    state: GameState,
}

impl Game {
    /// Starts the default variant of a rule file, zip or folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(Rules::load(RuleFile::open(path)?.default_variant())?)
    }

    /// Starts a game. It fails if the rules live in a plug-in, or if their move code does not end.
    pub fn new(rules: impl Into<Arc<Rules>>) -> Result<Self> {
        Self::with_engine(rules, Engine::default())
    }

    /// Starts a game on a given engine.
    pub fn with_engine(rules: impl Into<Arc<Rules>>, engine: Engine) -> Result<Self> {
        let rules = rules.into();
        Ok(Self { state: GameState::with_engine(rules.ir().clone(), engine)?, rules })
    }

    /// Joins rules to a state that has been played under their [`ir`](Rules::ir).
    pub fn from_state(rules: Arc<Rules>, state: GameState) -> Self {
        Self { rules, state }
    }

    /// The position and history, without the file.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// A game by the same rules that begins at this position, and has no history.
    pub fn starting_from(&self, position: Position) -> Result<Self> {
        Ok(Self { rules: self.rules.clone(), state: self.state.starting_from(position)? })
    }

    /// The rules being played.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The player who chooses the next step.
    pub fn player_to_move(&self) -> &str {
        self.state.player_to_move()
    }

    /// The owner and type of the piece on the named square, if there is such a square and piece.
    pub fn piece_on(&self, square: &str) -> Option<(&str, &str)> {
        self.state.piece_on(square)
    }

    /// The steps that may be played now. A finished game has none, nor has a selection screen.
    pub fn legal_moves(&self) -> &[Move] {
        self.state.legal_moves()
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.state.outcome()
    }

    /// Plays one of the [legal moves](Self::legal_moves), and works out those that follow it.
    ///
    /// After a partial move the same player may be to move again. It fails if the move is not
    /// legal here, or if the rules run into a limit; the game is then unchanged.
    pub fn play(&mut self, step: Move) -> Result<()> {
        self.state.play(step)
    }

    /// Takes back the last step and returns it, or `None` if no step has been played.
    ///
    /// Board edits that a saved game made after that step go with it.
    pub fn undo(&mut self) -> Option<Move> {
        self.state.undo()
    }

    /// The legal move that `text` stands for in Zillions' notation.
    ///
    /// If no move has exactly this text, the order of effects is ignored, and then the numbers of
    /// attributes and of `partial`. The error for an illegal move offers the nearest legal ones.
    pub fn find_move(&self, text: &str) -> Result<Move> {
        self.state.find_move(text)
    }

    /// The legal moves that a person may mean by `typed`: Zillions' notation, or a short form such as `e2e4`, `Nf3`,
    /// `O-O` or `P@e4`. The more it spells out, the fewer they are.
    pub fn matching_moves(&self, typed: &str) -> Vec<Move> {
        notation::matching_moves(&self.state, typed)
    }

    /// A legal move in Zillions' notation, as a saved game holds it.
    pub fn notation(&self, step: &Move) -> String {
        self.state.notation(step)
    }

    /// Counts the sequences of `depth` whole moves from here, on one thread and with no hash table.
    ///
    /// A chain of partial steps is one move, a pass is a move, a finished game has none, and
    /// repetition is ignored.
    ///
    /// ```
    /// assert_eq!(zrf::Game::open("zrf-samples/chess.zrf")?.perft(4)?, 197_281);
    /// # Ok::<(), zrf::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.state.perft(depth)
    }
}

impl Deref for Game {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.state
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut GameState {
        &mut self.state
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.state.fmt(f)
    }
}
