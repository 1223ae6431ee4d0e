//! A game in progress, on either engine.

mod engine_pool;
mod perft;

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;
use zrf_base::{
    diagnostic::{Error, ErrorKind, Result, grouped},
    limits,
};
use zrf_rules::{
    Player, Rules, Square,
    interpreter::{Interpreter, Move, Outcome, Piece, Position, PositionStatus, Squares},
};

pub use self::engine_pool::Engine;
pub use self::engine_pool::EnginePool;

/// A game in progress: the rules, the position, and how it came about.
#[derive(Clone)]
pub struct Game {
    engines: EnginePool,
    now: Moment,
    standing: PositionStatus,
    /// Each earlier moment, with what ended it.
    past: Vec<(Moment, Event)>,
    /// How often each board has stood at each entry of the turn order.
    occurrences: FxHashMap<(usize, Squares), u32>,
}

#[derive(Clone)]
struct Moment {
    position: Position,
    /// Which occurrence of its board this is, or 0 if it does not count for repetition.
    occurrence: u32,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Event {
    Step(Move),
    Edits(Vec<Edit>),
}

/// A square, and what is put on it by hand.
pub type Edit = (Square, Option<Piece>);

impl Game {
    /// Starts a game. It fails if the rules live in a plug-in, or if their move code does not end.
    pub fn new(rules: impl Into<Arc<Rules>>) -> Result<Self> {
        Self::with_engine(rules, Engine::default())
    }

    /// Starts a game on a given engine.
    pub fn with_engine(rules: impl Into<Arc<Rules>>, engine: Engine) -> Result<Self> {
        let rules = rules.into();
        rules.plug_in_error().map_or(Ok(()), Err)?;
        let start = Position::start(&rules);
        Self::begin(EnginePool::new(rules, engine), start)
    }

    /// A game by the same rules that has no past.
    pub fn starting_from(&self, position: Position) -> Result<Self> {
        Self::begin(self.engines.clone(), position)
    }

    fn begin(engines: EnginePool, position: Position) -> Result<Self> {
        let occurrences = [(repetition_key(&position), 1)].into_iter().collect();
        let now = Moment { position, occurrence: 1 };
        Ok(Self { standing: now.judged(&engines)?, engines, now, past: Vec::new(), occurrences })
    }

    /// The rules being played.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.engines.rules
    }

    /// The player who chooses the next step.
    pub fn player_to_move(&self) -> &str {
        &self.engines.rules.names.players[self.to_move()]
    }

    /// The owner and type of the piece on the named square, if there is such a square and piece.
    pub fn piece_on(&self, square: &str) -> Option<(&str, &str)> {
        let names = &self.engines.rules.names;
        let piece = self.position().squares[names.squares.get(square)?]?;
        Some((&names.players[piece.owner], &names.pieces[piece.kind]))
    }

    /// The steps that may be played now. A finished game has none, nor has a selection screen.
    pub fn legal_moves(&self) -> &[Move] {
        &self.standing.moves
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.standing.outcome.as_ref()
    }

    /// Plays one of the [legal moves](Self::legal_moves), and works out those that follow it.
    ///
    /// After a partial move the same player may be to move again. It fails if the move is not
    /// legal here, or if the rules run into a limit; the game is then unchanged.
    pub fn play(&mut self, step: Move) -> Result<()> {
        let legal = || self.legal_moves().iter();
        // Two engines may spell one move in two ways.
        let step =
            legal().find(|&own| *own == step).or_else(|| legal().find(|own| own.record() == step.record()));
        let step = step
            .cloned()
            .ok_or_else(|| Error::new(ErrorKind::IllegalMove, "the move is not legal in this position"))?;
        let position = self.engines.play(self.position(), &step)?;
        self.advance(position, Event::Step(step))
    }

    /// Takes back the last step and returns it, or `None` if no step has been played.
    ///
    /// Board edits that a saved game made after that step go with it.
    pub fn undo(&mut self) -> Option<Move> {
        let last_step = self.past.iter().rposition(|(_, event)| matches!(event, Event::Step(_)))?;
        match self.rewind(last_step).pop()? {
            Event::Step(step) => Some(step),
            Event::Edits(_) => None,
        }
    }

    /// Takes back all but the first `kept` steps and edits, and returns them, the last first.
    pub fn rewind(&mut self, kept: usize) -> Vec<Event> {
        // It was judged once before, so judging cannot fail.
        let Some(Ok(standing)) = self.past.get(kept).map(|(moment, _)| moment.judged(&self.engines)) else {
            return Vec::new();
        };
        self.standing = standing;
        let mut undone = Vec::new();
        for (before, event) in self.past.split_off(kept).into_iter().rev() {
            let left = std::mem::replace(&mut self.now, before);
            if left.occurrence > 0 {
                self.occurrences.insert(repetition_key(&left.position), left.occurrence - 1);
            }
            undone.push(event);
        }
        undone
    }

    pub fn engines(&self) -> &EnginePool {
        &self.engines
    }

    /// Whether the board has now come about for the third time.
    pub fn is_repeated(&self) -> bool {
        self.now.occurrence >= 3
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    pub fn to_move(&self) -> Player {
        self.engines.rules.turns[self.position().turn].player
    }

    /// Whether the player to move has a royal piece attacked.
    pub fn is_in_check(&self) -> Result<bool> {
        let player = self.to_move();
        Interpreter::new(&self.engines.rules).is_in_check(
            self.position(),
            player,
            &self.engines.rules.roles[player].royal,
        )
    }

    /// Each step or edit so far, with the position before it.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (&Position, &Event)> + Clone {
        self.past.iter().map(|(moment, event)| (&moment.position, event))
    }

    /// The position that a legal step would lead to.
    pub fn preview(&self, step: &Move) -> Result<Position> {
        self.engines.play(self.position(), step)
    }

    /// Changes the board by hand, as the lines in parentheses of a saved game do.
    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<()> {
        let mut position = self.position().clone();
        for &(square, piece) in &edits {
            position.squares[square] = piece;
        }
        self.advance(position, Event::Edits(edits))
    }

    fn advance(&mut self, position: Position, event: Event) -> Result<()> {
        if self.past.len() * position.size() >= limits::HELD_SQUARES {
            let steps = grouped(self.past.len());
            return Err(Error::limit(format!("a game on this board cannot go on beyond {steps} steps")));
        }
        let is_new = matches!(event, Event::Step(_)) || position.squares != self.position().squares;
        let key = (is_new && position.chain.is_none()).then(|| repetition_key(&position));
        let occurrence = key.as_ref().map_or(0, |key| self.occurrences.get(key).unwrap_or(&0) + 1);
        let next = Moment { position, occurrence };

        self.standing = next.judged(&self.engines)?;
        self.occurrences.extend(key.map(|key| (key, occurrence)));
        self.past.push((std::mem::replace(&mut self.now, next), event));
        Ok(())
    }
}

impl Moment {
    fn judged(&self, engines: &EnginePool) -> Result<PositionStatus> {
        engines.judge(&self.position, self.occurrence >= 3)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.engines.rules)
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}

fn repetition_key(position: &Position) -> (usize, Squares) {
    (position.turn, position.squares.clone())
}
