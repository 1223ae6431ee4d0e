//! The state of a game being played, and every way to change it.

use std::{fmt, sync::Arc, time::Duration};

use fastrand::Rng;
use zrf_base::{
    Budget,
    diagnostic::{Error, Result},
};
use zrf_engine::game::{Adjudication, Edit, Event, Game};
use zrf_rules::{Player, Rules, Table, interpreter::Move};
use zrf_search::{Computer, STRONGEST, Score, SearchResult, endgame::Oracle};

use crate::{
    Clock, NextActor, Search, Seat, TimeControl, View, Viewer, clock::step_time, history::History,
    secrets::is_formality,
};

/// The computer accepts a draw if it expects less than this, where a draw is a half.
const LOSING_EXPECTATION: f64 = 0.4;
/// After this move number, it also accepts if it expects no more than `LEVEL_EXPECTATION`.
const MOVES_BEFORE_LEVEL_DRAW: usize = 20;
const LEVEL_EXPECTATION: f64 = 0.52;

/// A game being played, with its seats, history, clocks and computer player.
///
/// Nothing happens by itself. The front end asks for the [`next_actor`](Self::next_actor) and calls the method that
/// plays that kind of step, so pacing, pausing and threads are its own affair.
pub struct Session {
    pub(crate) history: History,
    pub(crate) seats: Table<Player, Seat>,
    pub(crate) clocks: Table<Player, Clock>,
    /// For the current position.
    pub(crate) hint: Option<Move>,
    pub(crate) draw_offers: Vec<Player>,
    /// What the computer thought of its last move in each seat.
    scores: Table<Player, Score>,
    /// What the clocks of a new game are set to.
    time_control: TimeControl,
    keeps_secrets: bool,
    strength: u8,
    /// `None` before the first search, and while a [`Search`] has it.
    computer: Option<Computer>,
    oracle: Option<Arc<dyn Oracle>>,
    rng: Rng,
    /// For the choices that the computer makes among secrets. It is new for each game.
    belief_seed: u64,
    shared_dice_seed: Option<u64>,
}

/// Setting up.
impl Session {
    /// Continues `game` with a human in every seat, and the computer at full strength and one second a move.
    pub fn new(game: Game, seed: u64) -> Result<Self> {
        let time_control = TimeControl::default();
        Ok(Self {
            seats: seats_for(game.rules(), |_| Seat::Human),
            clocks: clocks_for(game.rules(), time_control),
            scores: Table::filled(game.rules().roles.len(), Score::Unknown),
            history: History::new(game, true)?,
            keeps_secrets: true,
            hint: None,
            draw_offers: Vec::new(),
            time_control,
            strength: STRONGEST,
            computer: None,
            oracle: None,
            rng: Rng::with_seed(seed),
            belief_seed: next_seed(!seed),
            shared_dice_seed: None,
        })
    }

    /// Continues with another game, whose rules may differ. The settings stay, the clocks are reset, and each player
    /// keeps the seat of the old player of the same name. On an error the session is unchanged.
    pub fn replace_game(&mut self, game: Game) -> Result<()> {
        let (old, new) = (self.game().rules().clone(), game.rules().clone());
        self.history = History::new(game, self.keeps_secrets)?;
        self.seats = seats_for(&new, |side| {
            let namesake =
                old.names.players.get(&new.names.players[side]).filter(|&player| old.is_side(player));
            namesake.map_or(Seat::Human, |player| self.seats[player])
        });
        self.clocks = clocks_for(&new, self.time_control);
        self.scores = Table::filled(new.roles.len(), Score::Unknown);
        self.belief_seed = next_seed(self.belief_seed);
        self.hint = None;
        self.draw_offers.clear();
        let computer = self.computer.take().filter(|_| Arc::ptr_eq(&old, &new));
        self.computer = computer.map(|mut computer| computer.for_next_game());
        Ok(())
    }

    /// Goes back to the position that the game began in, discards the move list, and resets the clocks.
    pub fn restart(&mut self) -> Result<()> {
        let mut game = self.game().clone();
        game.rewind(0);
        self.replace_game(game)
    }

    /// Who chooses this player's moves.
    pub fn seat(&self, player: Player) -> Seat {
        self.seats[player]
    }

    /// Whether a human has any seat.
    pub fn has_human(&self) -> bool {
        self.seats.values().any(|&seat| seat == Seat::Human)
    }

    /// Changes who chooses a side's moves. It fails for a chance player, and for one who has no turn.
    pub fn set_seat(&mut self, side: Player, seat: Seat) -> Result<()> {
        if !self.game().rules().sides().any(|player| player == side) {
            return Err(Error::usage("that player has no seat"));
        }
        self.seats[side] = seat;
        self.hint = None;
        Ok(())
    }

    /// Sets how well the computer plays. A value outside 1 to 10 is taken as the nearer end.
    pub fn set_strength(&mut self, strength: u8) {
        self.strength = strength.clamp(1, STRONGEST);
    }

    /// Searches with this computer player, which must have been made for the session's rules, instead of a default one.
    pub fn set_computer(&mut self, computer: Computer) {
        self.computer = Some(computer);
    }

    /// Has the computer consult these endgame tables.
    pub fn set_oracle(&mut self, oracle: Option<Arc<dyn Oracle>>) {
        self.oracle = oracle;
    }

    /// Shows every viewer and the computer the true game, in this game and in later ones. It is for a front end that
    /// has to relay every step as it is.
    pub fn reveal_secrets(&mut self) {
        self.keeps_secrets = false;
        self.history.reveal_secrets();
    }

    /// Makes each chance move depend only on `seed` and the number of steps before it, so that separate sessions of one
    /// game roll the same dice without communicating.
    pub fn share_dice(&mut self, seed: u64) {
        self.shared_dice_seed = Some(seed);
    }

    /// Resets every clock to the start of a time control.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.time_control = control;
        self.clocks = clocks_for(self.game().rules(), control);
    }

    /// The time control that the clocks began with.
    pub fn time_control(&self) -> TimeControl {
        self.time_control
    }

    /// Whether the time that a move takes is missing later.
    pub fn has_clocks(&self) -> bool {
        matches!(self.time_control, TimeControl::Periods { .. })
    }

    /// Sets one player's clock, for a handicap or when the official clock is kept elsewhere.
    pub fn set_clock(&mut self, player: Player, clock: Clock) {
        self.clocks[player] = clock;
    }
}

/// Looking.
impl Session {
    /// What `viewer` may see.
    pub fn view(&self, viewer: Viewer) -> View<'_> {
        View::new(self, viewer)
    }

    /// Whose view to show when the humans share one screen: the human to move, or else the one who made the last
    /// human choice, or else the first. With no human, it is a spectator's.
    pub fn hot_seat(&self) -> Viewer {
        let earlier_choosers =
            self.history.choosers()[..self.history.played()].iter().rev().flatten().copied();
        let mover = Some(self.game().to_move()).filter(|_| !is_formality(self.game()));
        let mut candidates = mover.into_iter().chain(earlier_choosers).chain(self.seats.ids());
        candidates.find(|&player| self.seats[player] == Seat::Human).map_or(Viewer::Spectator, Viewer::Player)
    }

    /// Who has to act for the game to go on.
    pub fn next_actor(&self) -> NextActor {
        let game = self.game();
        match (self.seats[game.to_move()], game.legal_moves().len()) {
            (_, 0) => NextActor::Nobody,
            (Seat::Random, _) => NextActor::Random,
            (Seat::Human, _) if self.history.chooser().is_some() => NextActor::Human,
            (Seat::Human, _) | (Seat::Computer, 1) => NextActor::Forced,
            (Seat::Computer, _) => NextActor::Computer,
        }
    }

    /// The game up to the current position, with nothing withheld. It is for saving: show players a [`View`].
    pub fn game(&self) -> &Game {
        self.history.game()
    }

    /// Whether the game is over once all that can be redone has been played.
    pub fn has_ended(&self) -> bool {
        self.history.has_ended()
    }

    /// Like [`game`](Self::game), with all that can be redone played as well.
    pub fn whole_game(&self) -> Result<Game> {
        self.history.whole_game()
    }
}

/// Playing. After an error the position is unchanged.
impl Session {
    /// Plays a legal step, or one of the mover's [`View::legal_moves`], whoever has that seat.
    ///
    /// What had been undone is discarded, unless this step is the first of it.
    pub fn play(&mut self, step: Move) -> Result<()> {
        let mover = self.game().to_move();
        let step = if self.has_secrets() { self.history.offers().resolve(self.game(), step) } else { step };
        self.history.push(Event::Step(step))?;
        self.hint = None;
        if self.history.is_last_unseen() {
            return Ok(());
        }
        if self.game().position().chain.is_none() {
            self.clocks[mover].complete_move();
        }
        // To move on is to decline.
        if self.game().rules().is_side(mover) && !self.draw_offers.contains(&mover) {
            self.draw_offers.clear();
        }
        Ok(())
    }

    fn has_secrets(&self) -> bool {
        self.history.perspective(Viewer::Spectator).is_some()
    }

    /// Plays a step chosen uniformly at random. This is how [`NextActor::Random`] and [`NextActor::Forced`] move.
    pub fn play_random(&mut self) -> Result<()> {
        let game = self.history.game();
        let step = match self.shared_dice_seed {
            _ if is_formality(game) => game.legal_moves().first(),
            Some(seed) if game.rules().is_random(game.to_move()) => {
                // Mixed first, or neighbouring seeds would give the same rolls in another order.
                Rng::with_seed(next_seed(seed) ^ self.history.played() as u64).choice(game.legal_moves())
            }
            _ => self.rng.choice(game.legal_moves()),
        };
        self.play(step.ok_or_else(no_legal_move)?.clone())
    }

    /// [Thinks](Self::think), and plays the best step found.
    pub fn play_computer(&mut self, budget: Budget) -> Result<SearchResult> {
        let result = self.think(budget, &mut |_| {})?;
        self.play(result.line[0].clone())?;
        Ok(result)
    }

    /// Changes the board by hand. An edit is an entry of the move list, and can be undone.
    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.history.push(Event::Edits(edits))?;
        self.hint = None;
        Ok(())
    }

    /// Ends the game here, by a resignation, a loss on time or an agreed draw. It fails if the game is over.
    pub fn adjudicate(&mut self, adjudication: Adjudication) -> Result<()> {
        self.history.adjudicate(adjudication)?;
        self.hint = None;
        self.draw_offers.clear();
        Ok(())
    }

    /// Offers a draw for a side, or accepts the offer of another. The game ends once all sides agree.
    ///
    /// The computer answers at once, by the score of its last move. If it declines, the offer lapses and this returns
    /// false. An offer also lapses when another side moves.
    pub fn offer_draw(&mut self, side: Player) -> Result<bool> {
        let rules = self.game().rules().clone();
        if self.game().outcome().is_some() || rules.rivals().count() < 2 {
            return Err(Error::usage("there is no game to draw"));
        }
        if !self.draw_offers.contains(&side) {
            self.draw_offers.push(side);
        }
        let others = rules.contestants().filter(|other| !self.draw_offers.contains(other));
        let (humans, machines): (Vec<_>, Vec<_>) =
            others.partition(|&other| self.seats[other] == Seat::Human);
        if !machines.into_iter().all(|other| rules.are_allies(side, other) || self.accepts_draw(other)) {
            self.draw_offers.clear();
            return Ok(false);
        }
        if humans.is_empty() {
            self.adjudicate(Adjudication::AgreedDraw)?;
        }
        Ok(true)
    }

    fn accepts_draw(&self, side: Player) -> bool {
        let is_late = self.history.move_list()[..self.history.played()]
            .last()
            .is_some_and(|entry| entry.number > MOVES_BEFORE_LEVEL_DRAW);
        let most = if is_late { LEVEL_EXPECTATION } else { LOSING_EXPECTATION };
        self.seats[side] == Seat::Random
            || self.scores[side].expectation().is_some_and(|expected| expected <= most)
    }

    /// Turns down the offer of a draw, if there is one.
    pub fn decline_draw(&mut self) {
        self.draw_offers.clear();
    }

    /// Takes time off the clock of the player to move. The computer's thinking on its own turn is charged without this.
    pub fn charge_time(&mut self, elapsed: Duration) {
        let mover = self.game().to_move();
        self.clocks[mover].charge(elapsed);
    }
}

/// Searching.
impl Session {
    /// Searches for the best step of the player to move, without playing it. On a human's turn the step becomes that
    /// player's [hint](View::hint). It fails if there is no legal step.
    ///
    /// The player's [`Clock`] decides how long a whole move takes, and the steps of a chain share that time. `budget`
    /// supplies the means to tell the time, and may end the search sooner: pass `Budget::new(Duration::MAX)` to leave
    /// it to the player's clock. Time stands still in [`Budget::UNLIMITED`], so that would never end a search.
    pub fn think(
        &mut self,
        budget: Budget,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult> {
        let mut search = self.begin_search();
        search.run(budget, on_progress);
        self.finish_search(search)
    }

    /// The first part of [`think`](Self::think), for a front end that must stay responsive during the search.
    pub fn begin_search(&mut self) -> Search {
        let game = self.game().clone();
        let mover = game.to_move();
        let computer = self.computer.take();
        Search {
            seed: if computer.is_none() && !is_formality(&game) { self.rng.u64(..) } else { 0 },
            belief: self.history.belief(self.belief_seed),
            computer,
            oracle: self.oracle.clone(),
            strength: self.strength,
            time: step_time(&game, self.clocks[mover].move_time()),
            is_hint: self.seats[mover] == Seat::Human,
            elapsed: Duration::ZERO,
            result: None,
            game,
        }
    }

    /// The last part of [`think`](Self::think). It also fails if the position has changed since the search began.
    pub fn finish_search(&mut self, mut search: Search) -> Result<SearchResult> {
        let is_current = self.has_rules_of(&search) && self.game().position() == search.game.position();
        let (result, is_hint, elapsed) = (search.result.take(), search.is_hint, search.elapsed);
        self.cancel_search(search);
        if !is_current {
            return Err(Error::usage("the position has changed since the search began"));
        }
        let result = result.ok_or_else(no_legal_move)?;
        if is_hint {
            self.hint = Some(result.line[0].clone());
        } else {
            self.charge_time(elapsed);
            if result.score != Score::Unknown {
                let mover = self.game().to_move();
                self.scores[mover] = result.score;
            }
        }
        Ok(result)
    }

    /// Discards the result of a search. Unlike dropping it, this keeps the computer's analysis of the rules.
    pub fn cancel_search(&mut self, search: Search) {
        if self.computer.is_none() && self.has_rules_of(&search) {
            self.computer = search.computer;
        }
    }

    fn has_rules_of(&self, search: &Search) -> bool {
        Arc::ptr_eq(self.game().rules(), search.game.rules())
    }
}

/// Moving through the history. The clocks are not turned back.
impl Session {
    /// Goes back to the last position in which a human had a choice, and returns whether there was one. After an
    /// [adjudication](Self::adjudicate), it takes back only that, and a clock that had run out starts anew.
    pub fn undo(&mut self) -> Result<bool> {
        if let Some(Adjudication::TimeForfeit(player)) = self.game().adjudication() {
            self.clocks[player] = Clock::new(self.time_control);
        }
        if self.history.withdraw_adjudication() {
            return Ok(true);
        }
        let earlier = &self.history.choosers()[..self.history.played()];
        match earlier.iter().rposition(|&chooser| self.is_human(chooser)) {
            Some(events) => self.go_to(events).map(|()| true),
            None => Ok(false),
        }
    }

    /// Goes forward to the next position in which a human has a choice, or else to the end of the move list. With no
    /// human seated it goes forward by one entry.
    pub fn redo(&mut self) -> Result<()> {
        let (choosers, next) = (self.history.choosers(), self.history.played() + 1);
        let next_choice = (next..choosers.len()).find(|&events| self.is_human(choosers[events]));
        self.go_to(if self.has_human() { next_choice.unwrap_or(choosers.len()) } else { next })
    }

    /// Goes back or forward to the position after this many entries of the move list, or to its end.
    pub fn go_to(&mut self, entries: usize) -> Result<()> {
        self.hint = None;
        self.draw_offers.clear();
        self.history.go_to(entries)
    }

    fn is_human(&self, player: Option<Player>) -> bool {
        player.is_some_and(|player| self.seats[player] == Seat::Human)
    }
}

/// The clone has no computer player yet, and makes a default one when it first searches.
impl Clone for Session {
    fn clone(&self) -> Self {
        Self {
            history: self.history.clone(),
            seats: self.seats.clone(),
            clocks: self.clocks.clone(),
            hint: self.hint.clone(),
            draw_offers: self.draw_offers.clone(),
            scores: self.scores.clone(),
            computer: None,
            oracle: None,
            rng: self.rng.clone(),
            ..*self
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Session").field("game", self.game()).finish_non_exhaustive()
    }
}

/// Only the sides have a seat to give away. Every other player's is random.
fn seats_for(rules: &Rules, seat_of_side: impl Fn(Player) -> Seat) -> Table<Player, Seat> {
    let seat = |player| if rules.is_side(player) { seat_of_side(player) } else { Seat::Random };
    rules.roles.ids().map(seat).collect()
}

fn clocks_for(rules: &Rules, control: TimeControl) -> Table<Player, Clock> {
    Table::filled(rules.roles.len(), Clock::new(control))
}

fn next_seed(seed: u64) -> u64 {
    Rng::with_seed(seed).u64(..)
}

fn no_legal_move() -> Error {
    Error::usage("there is no move to play")
}
