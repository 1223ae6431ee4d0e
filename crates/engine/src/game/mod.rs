//! A game in progress, on either engine.

mod engine_pool;
mod perft;
mod playouts;

use std::{fmt, sync::Arc};

use zrf_base::{
    diagnostic::{Error, ErrorKind, Result, grouped},
    limits,
};
use zrf_rules::{
    Cycle, Player, Predicate, RepetitionTracker, Rules, Square,
    interpreter::{Ending, GoalContext, Interpreter, Move, Outcome, Piece, Position, PositionStatus},
};

pub use self::{
    engine_pool::{Engine, EnginePool},
    perft::{PerftPlan, PerftTask},
    playouts::{Decision, PlayoutCounts, PlayoutLimits},
};

/// The position and history of a game. It knows its rules, but not the file that they came from.
#[derive(Clone)]
pub struct Game {
    engines: EnginePool,
    current: Snapshot,
    status: PositionStatus,
    /// Each earlier position, with the event that followed it.
    past: Vec<(Snapshot, Event)>,
    repetitions: RepetitionTracker,
    adjudication: Option<Adjudication>,
}

/// An end that the players or the clock give to a game, and not its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjudication {
    /// This side has given up.
    Resignation(Player),
    /// This side's time has run out.
    TimeForfeit(Player),
    /// All sides have agreed to a draw.
    AgreedDraw,
}

/// A position in the course of a game.
#[derive(Clone)]
struct Snapshot {
    position: Position,
    /// Whether it counts for repetition. One within a chain does not.
    is_tracked: bool,
    /// How it was repeated, if it was.
    cycle: Option<Cycle>,
}

/// An entry of a game's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A step was played.
    Step(Move),
    /// The board was changed by hand.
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

    /// A game by the same rules that begins at this position, and has no history.
    pub fn starting_from(&self, position: Position) -> Result<Self> {
        Self::begin(self.engines.clone(), position)
    }

    fn begin(engines: EnginePool, position: Position) -> Result<Self> {
        let mut repetitions = RepetitionTracker::default();
        repetitions.push(&engines.rules, &position)?;
        let current = Snapshot { position, is_tracked: true, cycle: None };
        let status = current.status(&engines)?;
        Ok(Self { status, engines, current, past: Vec::new(), repetitions, adjudication: None })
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
        &self.status.moves
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.status.outcome.as_ref()
    }

    /// Plays one of the [legal moves](Self::legal_moves), and works out those that follow it.
    ///
    /// After a partial move the same player may be to move again. It fails if the move is not
    /// legal here, or if the rules run into a limit; the game is then unchanged.
    pub fn play(&mut self, step: Move) -> Result<()> {
        let step = self.legal_move_like(&step)?.clone();
        let position = self.engines.play(self.position(), &step)?;
        self.advance(position, Event::Step(step))
    }

    /// Ends the game here. It fails if the game is over. Taking anything back, or an edit, withdraws the adjudication.
    pub fn adjudicate(&mut self, adjudication: Adjudication) -> Result<()> {
        if self.outcome().is_some() {
            return Err(Error::usage("the game is over already"));
        }
        let ending = match adjudication {
            Adjudication::Resignation(loser) | Adjudication::TimeForfeit(loser) => Ending::Loss(loser),
            Adjudication::AgreedDraw => Ending::Draw,
        };
        self.status.outcome = Some(Outcome::new(self.rules(), ending));
        self.status.moves.clear();
        self.adjudication = Some(adjudication);
        Ok(())
    }

    /// How the game was ended, if not by its rules.
    pub fn adjudication(&self) -> Option<Adjudication> {
        self.adjudication
    }

    /// The legal move that is the same as `step`. The two engines may represent one move differently.
    pub fn legal_move_like(&self, step: &Move) -> Result<&Move> {
        let legal = || self.legal_moves().iter();
        let found =
            legal().find(|&own| own == step).or_else(|| legal().find(|own| own.record() == step.record()));
        found.ok_or_else(|| Error::new(ErrorKind::IllegalMove, "the move is not legal in this position"))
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
        // Its status was worked out once before, so this cannot fail.
        let target = self.past.get(kept).map(|(snapshot, _)| snapshot);
        let target = target.or(self.adjudication.take().map(|_| &self.current));
        let Some(Ok(status)) = target.map(|snapshot| snapshot.status(&self.engines)) else {
            return Vec::new();
        };
        self.status = status;
        let mut undone = Vec::new();
        for (before, event) in self.past.split_off(kept.min(self.past.len())).into_iter().rev() {
            let left = std::mem::replace(&mut self.current, before);
            self.untrack(&left);
            undone.push(event);
        }
        undone
    }

    /// The engines that play this game, for a search to borrow.
    pub fn engines(&self) -> &EnginePool {
        &self.engines
    }

    /// Whether the position counts as repeated. In ZRF it does when its board has come about for the third time.
    pub fn is_repeated(&self) -> bool {
        self.current.cycle.is_some()
    }

    /// How the position came to be repeated, if it is.
    pub fn cycle(&self) -> Option<Cycle> {
        self.current.cycle
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.current.position
    }

    /// The player who chooses the next step, by index.
    pub fn to_move(&self) -> Player {
        self.engines.rules.turns[self.position().turn].player
    }

    /// Whether the player to move is in check: has a royal piece attacked, or meets the rules' own condition for it.
    pub fn is_in_check(&self) -> Result<bool> {
        let (rules, position, player) = (&self.engines.rules, self.position(), self.to_move());
        let interpreter = Interpreter::new(rules);
        let meets =
            |check: &Predicate| interpreter.is_met(&check.goal, player, position, GoalContext::default());
        let is_attacked = self
            .engines
            .with_fast(position, |engine| engine.is_in_check())
            .or_else(|_| interpreter.is_in_check(position, player, &rules.roles[player].royal))?;
        Ok(is_attacked || rules.check.as_ref().map_or(Ok(false), meets)?)
    }

    /// Each step or edit so far, with the position before it.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (&Position, &Event)> + Clone {
        self.past.iter().map(|(snapshot, event)| (&snapshot.position, event))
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
        let is_tracked = is_new && position.chain.is_none();
        let cycle = if is_tracked { self.repetitions.push(&self.engines.rules, &position)? } else { None };
        let mut next = Snapshot { position, is_tracked, cycle };

        let status = self.find_chasers(&mut next).and_then(|()| next.status(&self.engines));
        self.status = status.inspect_err(|_| self.untrack(&next))?;
        self.past.push((std::mem::replace(&mut self.current, next), event));
        self.adjudication = None;
        Ok(())
    }

    /// Completes the cycle of the position that comes next, if it is repeated and there is a rule against chasing.
    fn find_chasers(&self, next: &mut Snapshot) -> Result<()> {
        let rules = &self.engines.rules;
        let (Some(cycle), Some(rule)) = (&mut next.cycle, &rules.repetition.chase) else { return Ok(()) };
        let earlier = self.past.iter().map(|(snapshot, _)| snapshot).chain([&self.current]).rev();
        // The move that first brought the position about counts too.
        let earlier = earlier.filter(|snapshot| snapshot.is_tracked).take(cycle.moves as usize + 1);
        let mut line: Vec<_> =
            [&next.position].into_iter().chain(earlier.map(|snapshot| &snapshot.position)).collect();
        line.reverse();
        cycle.chasers = rule.chasers(rules, &line)?;
        Ok(())
    }

    /// Takes the latest position out of the count of repetitions.
    fn untrack(&mut self, snapshot: &Snapshot) {
        if snapshot.is_tracked {
            // Its key was worked out once before, so this cannot fail.
            _ = self.repetitions.pop(&self.engines.rules, &snapshot.position);
        }
    }
}

impl Snapshot {
    fn status(&self, engines: &EnginePool) -> Result<PositionStatus> {
        engines.status(&self.position, self.cycle)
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
