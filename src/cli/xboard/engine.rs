//! The engine's side of the protocol: it reads commands, keeps the mode, and answers.

use std::{cell::Cell, time::Duration};

use zrf::{
    Budget, Game, Outcome, Result,
    formats::{Colour, Coordinates},
    search::{Score, SearchResult},
    session::{Clock, Session, TimeControl},
};

use super::{
    alternating_game::AlternatingGame,
    dialect::{Dialect, GuiMove},
    input::{CommandQueue, Interrupt},
    time_control::TimeSettings,
};
use crate::cli::output;

const FEATURES: &str =
    "ping=1 setboard=1 usermove=1 playother=1 highlight=1 colors=0 sigint=0 sigterm=0 draw=0 nps=0";
/// Commands that ask nothing of an engine that does not ponder, learn or chat.
const IGNORED_COMMANDS: [&str; 14] = [
    "xboard", "accepted", "rejected", "random", "hard", "easy", "otim", "name", "rating", "ics", "draw", "?",
    "hover", "bk",
];
const OUT_OF_SYNC_WARNING: &str = "telluser XBoard cannot show all that this move does, so its board is now wrong. `zrf play` shows this game.";
const HINT_TIME: Duration = Duration::from_millis(500);
/// The protocol's score for a mate in N moves is this plus N.
const MATE_SCORE: i64 = 100_000;
/// Turns log-odds into centipawns, such that winning nine games in ten is a lead of about four pawns.
const CENTIPAWNS_PER_LOG_ODDS: f32 = 180.0;
const MAX_CENTIPAWNS: f32 = 2_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine only follows the moves that it is sent.
    Force,
    /// The engine plays this side.
    Play(Colour),
    Analyze,
}

/// The move that a search has chosen.
struct ChosenMove {
    /// In [`AlternatingGame::moves`].
    index: usize,
    text: String,
}

pub(super) struct Engine {
    dialect: Dialect,
    /// What `new` goes back to.
    start: Game,
    game: AlternatingGame,
    /// False after a `setboard` that failed, when `game` is not what XBoard has.
    has_position: bool,
    mode: Mode,
    time: TimeSettings,
    depth_limit: u32,
    shows_thinking: bool,
    /// True while a human plays who has not been told that XBoard's board is wrong.
    warns_when_out_of_sync: bool,
    /// Where the user has picked up a piece.
    lifted_from: Option<Coordinates>,
}

impl Engine {
    pub fn new(dialect: Dialect, session: Session) -> Self {
        Self {
            start: session.game(),
            game: AlternatingGame::new(&dialect, session),
            dialect,
            has_position: true,
            mode: Mode::Play(Colour::Black),
            time: TimeSettings::default(),
            depth_limit: u32::MAX,
            shows_thinking: false,
            warns_when_out_of_sync: true,
            lifted_from: None,
        }
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn run(mut self) -> Result<()> {
        let queue = CommandQueue::from_stdin();
        while let Some(line) = queue.next().filter(|line| line != "quit") {
            if let Err(error) = self.execute(&line, &queue).and_then(|()| self.move_or_analyze(&queue)) {
                output::line(format_args!("tellusererror {error}"))?;
                // Without a result, a match would wait until the engine's flag fell.
                if let Mode::Play(_) = std::mem::replace(&mut self.mode, Mode::Force) {
                    output::line("1/2-1/2 {The rules cannot go on}")?;
                }
            }
        }
        Ok(())
    }

    fn execute(&mut self, line: &str, queue: &CommandQueue) -> Result<()> {
        let (command, argument) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let reject = |reason: &str| output::line(format_args!("Error ({reason}): {line}"));
        let or_reject = |parsed: Option<()>, reason: &str| parsed.map_or_else(|| reject(reason), Ok);
        let (side, moves_made) =
            if self.has_position { (self.game.side, self.moves_made()) } else { (Colour::White, 0) };
        match command {
            "protover" => self.send_features()?,
            "ping" => output::line(format_args!("pong {argument}"))?,
            "variant" if Some(argument) == self.dialect.standard_variant() => {}
            "variant" if argument == self.dialect.own_variant() => self.send_setup()?,
            "variant" => reject("unknown variant")?,
            "new" => self.new_game()?,
            "setboard" => self.set_board(argument)?,
            "usermove" => self.receive_move(argument)?,
            "undo" | "remove" => {
                let is_undone =
                    self.has_position && self.game.undo()? && (command == "undo" || self.game.undo()?);
                if !is_undone {
                    reject("command not legal now")?;
                }
            }
            "force" | "result" | "exit" => self.mode = Mode::Force,
            "go" => {
                self.mode = Mode::Play(side);
                self.claim_result()?;
            }
            "playother" => self.mode = Mode::Play(side.other()),
            "analyze" => self.mode = Mode::Analyze,
            "post" | "nopost" => self.shows_thinking = command == "post",
            "level" => or_reject(self.time.set_level(argument, moves_made), "bad time control")?,
            "st" => or_reject(self.time.set_fixed_time(argument), "bad time")?,
            "time" => or_reject(self.time.set_remaining(argument), "bad time")?,
            "sd" => match argument.parse() {
                Ok(depth) => self.depth_limit = depth,
                Err(_) => reject("bad depth")?,
            },
            "hint" => {
                if let Some(hint) = self.search(Clock::new(TimeControl::PerMove(HINT_TIME)), queue) {
                    output::line(format_args!("Hint: {}", hint.text))?;
                }
            }
            "computer" => self.warns_when_out_of_sync = false,
            "lift" => self.highlight_targets(argument)?,
            "put" => self.offer_promotions(argument)?,
            _ if IGNORED_COMMANDS.contains(&command) => {}
            // A GUI that rejects the feature `usermove` sends bare moves.
            _ if argument.is_empty() && command.contains(|c: char| c.is_ascii_digit() || c == '@') => {
                self.receive_move(command)?;
            }
            _ => reject("unknown command")?,
        }
        Ok(())
    }

    /// By the side to move.
    fn moves_made(&self) -> usize {
        self.game.plies() / 2
    }

    fn send_features(&self) -> Result<()> {
        let variants: Vec<_> =
            self.dialect.standard_variant().into_iter().chain([self.dialect.own_variant()]).collect();
        let (version, variants) = (env!("CARGO_PKG_VERSION"), variants.join(","));
        output::line(format_args!(
            "feature myname=\"zrf {version}\" variants=\"{variants}\" {FEATURES} done=1"
        ))
    }

    fn send_setup(&self) -> Result<()> {
        self.dialect
            .setup_commands(self.start.rules(), self.start.position())
            .iter()
            .try_for_each(output::line)
    }

    fn new_game(&mut self) -> Result<()> {
        self.game.reset(&self.dialect, self.start.clone(), Colour::White)?;
        self.has_position = true;
        self.depth_limit = u32::MAX;
        self.warns_when_out_of_sync = true;
        self.time.start_new_game();
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(Colour::Black);
        }
        Ok(())
    }

    fn set_board(&mut self, fen: &str) -> Result<()> {
        if let Some(null_move) = self.null_move_leading_to(fen) {
            return self.play(null_move);
        }
        self.has_position = match self.game_from(fen) {
            Some((game, side)) => self.game.reset(&self.dialect, game, side).is_ok(),
            None => false,
        };
        if !self.has_position {
            output::line("tellusererror Illegal position")?;
        }
        Ok(())
    }

    /// XBoard relays a null move as a `setboard` of the position after it. Any other position comes in force mode.
    fn null_move_leading_to(&self, fen: &str) -> Option<usize> {
        let (board, side) = self.dialect.parse_board(fen)?;
        let is_during_play = self.mode == Mode::Play(side) && self.game.plies() > 0;
        let only_passes_turn =
            side != self.game.side && (is_during_play || board.has_same_occupancy(&self.game.board));
        if !self.has_position || !only_passes_turn {
            return None;
        }
        self.game.moves(&self.dialect).iter().position(|&gui_move| gui_move == GuiMove::Null)
    }

    fn game_from(&self, fen: &str) -> Option<(Game, Colour)> {
        let (position, side) = self.dialect.parse_position(self.start.rules(), self.start.position(), fen)?;
        if position == *self.start.position() {
            return Some((self.start.clone(), Colour::White));
        }
        Some((self.start.starting_from(position).ok()?, side))
    }

    fn receive_move(&mut self, text: &str) -> Result<()> {
        let illegal = |reason: &str| output::line(format_args!("Illegal move{reason}: {text}"));
        if !self.has_position {
            return illegal(" (no position)");
        }
        match self.dialect.parse_move(&self.game.moves(&self.dialect), text) {
            Some(index) => self.play(index),
            None if self.game.must_play_null_move(&self.dialect) => {
                illegal(" (the other side moves again, so pass)")
            }
            None => illegal(""),
        }
    }

    fn play(&mut self, index: usize) -> Result<()> {
        self.game.play(&self.dialect, index)?;
        let true_board = self.dialect.board(self.game.view(&self.dialect).position());
        if self.warns_when_out_of_sync && !self.game.board.has_same_occupancy(&true_board) {
            self.warns_when_out_of_sync = false;
            output::line(OUT_OF_SYNC_WARNING)?;
        }
        if let Mode::Play(_) = self.mode {
            self.claim_result()?;
        }
        Ok(())
    }

    /// Does what the mode calls for after a command.
    fn move_or_analyze(&mut self, queue: &CommandQueue) -> Result<()> {
        if !self.has_position || self.game.view(&self.dialect).outcome().is_some() {
            return Ok(());
        }
        if self.mode == Mode::Analyze && !queue.has_pending(Interrupt::EndAnalysis) {
            self.search(Clock::new(TimeControl::PerMove(Duration::MAX)), queue);
        } else if self.mode == Mode::Play(self.game.side)
            && let Some(chosen) = self.search(self.time.clock(self.moves_made()), queue)
            && !queue.has_pending(Interrupt::Abort)
        {
            // Each leg of a multi-leg move is a command of its own, and all but the last end in a comma.
            for leg in chosen.text.split_inclusive(',') {
                output::line(format_args!("move {leg}"))?;
            }
            self.play(chosen.index)?;
        }
        Ok(())
    }

    /// `None` if there is no move.
    fn search(&mut self, clock: Clock, queue: &CommandQueue) -> Option<ChosenMove> {
        let (game, dialect) = (&mut self.game, &self.dialect);
        if !self.has_position {
            return None;
        }
        if game.must_play_null_move(dialect) {
            return Some(ChosenMove { index: 0, text: dialect.move_text(GuiMove::Null) });
        }
        let interrupt = if self.mode == Mode::Analyze { Interrupt::EndAnalysis } else { Interrupt::MoveNow };
        let is_deep_enough = Cell::new(false);
        let must_stop = || is_deep_enough.get() || queue.has_pending(interrupt);
        let budget = Budget::new(Duration::MAX).cancelled_by(&must_stop);
        let mut on_progress = |result: &SearchResult| {
            is_deep_enough.set(result.depth >= self.depth_limit);
            if self.shows_thinking {
                _ = output::line(thinking_output(dialect, result, budget.elapsed()));
            }
        };
        game.session.set_clock(dialect.player(game.side), clock);
        let result = game.session.think(budget, &mut on_progress).ok()?;

        // Several steps may share a text. The one to play is the one that the opponent will read it as.
        let moves = game.moves(dialect);
        let text = dialect.move_text(moves[game.view(dialect).index_of(&result.line[0])?]);
        Some(ChosenMove { index: dialect.parse_move(&moves, &text)?, text })
    }

    fn claim_result(&self) -> Result<()> {
        let view = self.game.view(&self.dialect);
        let name = |side| &view.rules().names.players[self.dialect.player(side)];
        match view.outcome().filter(|_| self.has_position) {
            None => Ok(()),
            Some(Outcome::Win(winner)) if winner == name(Colour::White) => output::line("1-0 {White wins}"),
            Some(Outcome::Win(winner)) if winner == name(Colour::Black) => output::line("0-1 {Black wins}"),
            Some(_) => output::line("1/2-1/2 {Draw}"),
        }
    }

    /// Answers `lift`, which XBoard sends when the user picks up a piece.
    fn highlight_targets(&mut self, square: &str) -> Result<()> {
        let Some(square) = self.dialect.parse_square(square).filter(|_| self.has_position) else {
            return Ok(());
        };
        if self.game.must_play_null_move(&self.dialect) {
            return output::line("telluser The other side moves again. To pass, type @@@@ and press Enter.");
        }
        let lift =
            self.dialect.lift(&self.game.board, &self.game.moves(&self.dialect), self.lifted_from, square);
        self.lifted_from = Some(lift.origin);
        output::line(lift.command)
    }

    /// Answers `put`, which XBoard sends when the user puts the piece down.
    fn offer_promotions(&self, square: &str) -> Result<()> {
        if self.has_position
            && let Some(from) = self.lifted_from
            && let Some(to) = self.dialect.parse_square(square)
            && let Some(command) =
                self.game.board.promotion_choices(&self.game.moves(&self.dialect), from, to)
        {
            output::line(command)?;
        }
        Ok(())
    }
}

/// A line of thinking output: depth, score, centiseconds, nodes and the principal variation.
fn thinking_output(dialect: &Dialect, result: &SearchResult, elapsed: Duration) -> String {
    let score = match result.score {
        Score::Unknown => 0,
        Score::Material(lead) => lead.into(),
        Score::Chance(chance) => {
            let log_odds = (chance / (1.0 - chance)).ln();
            (CENTIPAWNS_PER_LOG_ODDS * log_odds).clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS) as i64
        }
        Score::Wins(moves) => MATE_SCORE + i64::from(moves),
        Score::Loses(moves) => -MATE_SCORE - i64::from(moves),
    };
    let variation: Vec<_> = result.line.iter().map(|step| dialect.pv_text(step)).collect();
    format!("{} {score} {} {} {}", result.depth, elapsed.as_millis() / 10, result.nodes, variation.join(" "))
}
