//! The engine's side of the protocol.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use zrf::{
    Outcome, Result,
    formats::{Colour, Coordinates},
    internals::search::{Computer, Effort, Score, SearchResult},
};

use super::{
    dialect::{Dialect, GuiMove as Spelling},
    inbox::{Inbox, Urgency},
    table::Table,
    time_control::TimeControl,
};
use crate::cli::output;

const FEATURES: &str =
    "ping=1 setboard=1 usermove=1 playother=1 highlight=1 colors=0 sigint=0 sigterm=0 draw=0 nps=0";
/// Commands that ask nothing of an engine that does not ponder, learn or talk.
const IGNORED: [&str; 14] = [
    "xboard", "accepted", "rejected", "random", "hard", "easy", "otim", "name", "rating", "ics", "draw", "?",
    "hover", "bk",
];
const ASTRAY: &str = "telluser XBoard cannot show all that this move does, so its board is now wrong. `zrf play` shows this game.";
const HINT_TIME: Duration = Duration::from_millis(500);
const MATE: i64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    /// The engine has this side.
    Play(usize),
    Analyze,
}

pub(super) struct Session {
    dialect: Dialect,
    start: Table,
    /// `None` after a position that could not be set up.
    table: Option<Table>,
    computer: Computer,
    strength: u8,
    mode: Mode,
    time: TimeControl,
    depth_limit: u32,
    posts: bool,
    /// Whether a person plays who has not been told that the board is wrong.
    may_warn: bool,
    /// Where the user has picked up a piece.
    lifted: Option<Coordinates>,
}

impl Session {
    pub fn new(dialect: Dialect, start: Table, computer: Computer, strength: u8) -> Self {
        let (table, time, depth_limit) = (Some(start.clone()), TimeControl::default(), u32::MAX);
        Self {
            dialect,
            start,
            table,
            computer,
            strength,
            mode: Mode::Play(1),
            time,
            depth_limit,
            posts: false,
            may_warn: true,
            lifted: None,
        }
    }

    pub fn run(mut self) -> Result<()> {
        let inbox = Inbox::open();
        while let Some(line) = inbox.take().filter(|line| line != "quit") {
            let done = self.obey(&line, &inbox).and_then(|()| self.go_on(&inbox));
            if let Err(fault) = done {
                output::line(format_args!("tellusererror {fault}"))?;
                // Without a result, a match would wait for the clock.
                if let Mode::Play(_) = std::mem::replace(&mut self.mode, Mode::Force) {
                    output::line("1/2-1/2 {The rules cannot go on}")?;
                }
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: &str, inbox: &Inbox) -> Result<()> {
        let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let (side, made) = self.table.as_ref().map_or((0, 0), |table| (table.side, table.moves_played() / 2));
        let or_error = |done: Option<()>, why: &str| {
            done.map_or_else(|| output::line(format_args!("Error ({why}): {line}")), Ok)
        };
        match word {
            "protover" => return self.send_features(),
            "ping" => return output::line(format_args!("pong {rest}")),
            "variant" if Some(rest) == self.dialect.standard_variant() => {}
            "variant" if rest == self.dialect.own_variant() => {
                return self
                    .dialect
                    .setup_commands(self.start.game.rules(), self.start.game.position())
                    .iter()
                    .try_for_each(output::line);
            }
            "variant" => return or_error(None, "unknown variant"),
            "new" => self.begin(),
            "setboard" => return self.set_board(rest),
            "usermove" => return self.take_move(rest),
            "undo" => return or_error(self.undo(), "command not legal now"),
            "remove" => return or_error(self.undo().and_then(|()| self.undo()), "command not legal now"),
            "force" | "result" | "exit" => self.mode = Mode::Force,
            "go" => {
                self.mode = Mode::Play(side);
                return self.claim_result();
            }
            "playother" => self.mode = Mode::Play(1 - side),
            "analyze" => self.mode = Mode::Analyze,
            "post" | "nopost" => self.posts = word == "post",
            "level" => return or_error(self.time.set_level(rest, made), "bad time control"),
            "st" => return or_error(self.time.set_per_move(rest), "bad time"),
            "time" => return or_error(self.time.set_remaining(rest), "bad time"),
            "sd" => return or_error(rest.parse().ok().map(|depth| self.depth_limit = depth), "bad depth"),
            "hint" => {
                return self
                    .choose(HINT_TIME, inbox)
                    .map_or(Ok(()), |(_, text)| output::line(format_args!("Hint: {text}")));
            }
            "computer" => self.may_warn = false,
            "lift" => return self.lift(rest),
            "put" => return self.offer_promotions(rest),
            _ if IGNORED.contains(&word) => {}
            // Without the feature `usermove`, a move comes bare.
            _ if rest.is_empty() && word.contains(|c: char| c.is_ascii_digit() || c == '@') => {
                return self.take_move(word);
            }
            _ => return or_error(None, "unknown command"),
        }
        Ok(())
    }

    fn send_features(&self) -> Result<()> {
        let variants: Vec<_> =
            self.dialect.standard_variant().into_iter().chain([self.dialect.own_variant()]).collect();
        let version = env!("CARGO_PKG_VERSION");
        output::line(format_args!(
            "feature myname=\"zrf {version}\" variants=\"{}\" {FEATURES} done=1",
            variants.join(",")
        ))
    }

    fn begin(&mut self) {
        self.computer = self.computer.successor();
        (self.table, self.depth_limit) = (Some(self.start.clone()), u32::MAX);
        self.may_warn = true;
        self.time.reset();
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(1);
        }
    }

    fn set_board(&mut self, fen: &str) -> Result<()> {
        // XBoard passes on a null move as the position after it. It sets up others in force mode.
        if let Some(table) = &self.table
            && let Some((view, side)) =
                self.dialect.parse_board(fen).map(|(view, side)| (view, side as usize))
            && side != table.side
            && (view.has_same_occupancy(&table.view)
                || self.mode == Mode::Play(side) && table.moves_played() > 0)
            && let Some(index) =
                table.spellings(&self.dialect).iter().position(|&spelling| spelling == Spelling::Null)
        {
            return self.play(index);
        }
        let start = &self.start.game;
        let read = self.dialect.parse_position(start.rules(), start.position(), fen);
        self.table = read.and_then(|(position, side)| match &position == start.position() {
            true => Some(self.start.clone()),
            false => {
                Table::new(&self.dialect, start.starting_from(position).ok()?, side as usize, self.start.seed)
                    .ok()
            }
        });
        if self.table.is_none() { output::line("tellusererror Illegal position") } else { Ok(()) }
    }

    fn undo(&mut self) -> Option<()> {
        self.table.as_mut()?.undo()
    }

    fn take_move(&mut self, text: &str) -> Result<()> {
        let illegal = |why: &str| output::line(format_args!("Illegal move{why}: {text}"));
        let Some(table) = &self.table else { return illegal(" (no position)") };
        match self.dialect.parse_move(&table.spellings(&self.dialect), text) {
            Some(index) => self.play(index),
            None if table.is_waiting(&self.dialect) => illegal(" (the other side moves again, so pass)"),
            None => illegal(""),
        }
    }

    fn play(&mut self, index: usize) -> Result<()> {
        let Some(table) = &mut self.table else { return Ok(()) };
        table.play(&self.dialect, index)?;
        if self.may_warn && !table.view.has_same_occupancy(&self.dialect.board(table.game.position())) {
            self.may_warn = false;
            output::line(ASTRAY)?;
        }
        if matches!(self.mode, Mode::Play(_)) { self.claim_result() } else { Ok(()) }
    }

    /// Moves or analyses, if it is the time for that.
    fn go_on(&mut self, inbox: &Inbox) -> Result<()> {
        let Some(table) = self.table.as_ref().filter(|table| table.game.outcome().is_none()) else {
            return Ok(());
        };
        if self.mode == Mode::Analyze && !inbox.has(Urgency::Patient) {
            self.choose(Duration::MAX, inbox);
        } else if self.mode == Mode::Play(table.side) {
            let choice = self.choose(self.time.allowance(table.moves_played() / 2), inbox);
            if let Some((index, text)) = choice.filter(|_| !inbox.has(Urgency::Abandon)) {
                text.split_inclusive(',').try_for_each(|leg| output::line(format_args!("move {leg}")))?;
                return self.play(index);
            }
        }
        Ok(())
    }

    /// The place of a move among the spellings, and its text.
    fn choose(&mut self, allowed: Duration, inbox: &Inbox) -> Option<(usize, String)> {
        let (table, dialect) = (self.table.as_ref()?, &self.dialect);
        if table.is_waiting(dialect) {
            return Some((0, dialect.move_text(Spelling::Null)));
        }
        let (begun, is_deep_enough) = (Instant::now(), Cell::new(false));
        let urgency = if self.mode == Mode::Analyze { Urgency::Patient } else { Urgency::MoveNow };
        let must_stop = || is_deep_enough.get() || inbox.has(urgency);
        let thought = self.computer.think(
            &table.game,
            &Effort { strength: self.strength, budget: zrf::Budget::new(allowed).cancelled_by(&must_stop) },
            &mut |thought| {
                is_deep_enough.set(thought.depth >= self.depth_limit);
                if self.posts {
                    _ = output::line(thinking(dialect, thought, begun.elapsed()));
                }
            },
        )?;
        // The step that is played is the one that the other side will take the text for.
        let spellings = table.spellings(dialect);
        let index =
            table.game.legal_moves().iter().position(|step| step.record() == thought.line[0].record())?;
        let text = dialect.move_text(spellings[index]);
        Some((dialect.parse_move(&spellings, &text)?, text))
    }

    fn claim_result(&self) -> Result<()> {
        let Some(game) = self.table.as_ref().map(|table| &table.game) else { return Ok(()) };
        let has_won = |side: usize| {
            game.outcome()
                == Some(&Outcome::Win(
                    game.rules().names.players[self.dialect.player(Colour::BOTH[side])].into(),
                ))
        };
        match game.outcome() {
            None => Ok(()),
            _ if has_won(0) => output::line("1-0 {White wins}"),
            _ if has_won(1) => output::line("0-1 {Black wins}"),
            _ => output::line("1/2-1/2 {Draw}"),
        }
    }

    /// XBoard lifts a piece again on the square that it passes through.
    fn lift(&mut self, name: &str) -> Result<()> {
        let (Some(table), Some(cell)) = (&self.table, self.dialect.parse_square(name)) else { return Ok(()) };
        if table.is_waiting(&self.dialect) {
            return output::line("telluser The other side moves again. To pass, type @@@@ and press Enter.");
        }
        let spellings = table.spellings(&self.dialect);
        let lift = self.dialect.lift(&table.view, &spellings, self.lifted, cell);
        self.lifted = Some(lift.origin);
        output::line(lift.command)
    }

    fn offer_promotions(&self, name: &str) -> Result<()> {
        let (Some(table), Some(cell)) = (&self.table, self.dialect.parse_square(name)) else { return Ok(()) };
        let moves = table.spellings(&self.dialect);
        self.lifted
            .and_then(|from| table.view.promotion_choices(&moves, from, cell))
            .map_or(Ok(()), output::line)
    }
}

fn thinking(dialect: &Dialect, thought: &SearchResult, elapsed: Duration) -> String {
    let score = match thought.score {
        Score::Unknown => 0,
        Score::Material(lead) => lead.into(),
        // As if a lead of four pawns won nine games in ten.
        Score::Chance(chance) => (180.0 * (chance / (1.0 - chance)).ln()).clamp(-2_000.0, 2_000.0) as i64,
        Score::Wins(moves) => MATE + i64::from(moves),
        Score::Loses(moves) => -MATE - i64::from(moves),
    };
    let line = thought.line.iter().map(|step| dialect.pv_text(step));
    let line = line.collect::<Vec<_>>().join(" ");
    format!("{} {score} {} {} {line}", thought.depth, elapsed.as_millis() / 10, thought.nodes)
}
