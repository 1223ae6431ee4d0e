//! `zrf solve`

use std::path::PathBuf;

use clap::Args;
use zrf::{
    Budget, Error, Event, Game, Move, Result, limits,
    search::{self, Progress, Solution, StopReason, is_solitaire},
    wording::{counted, grouped},
};

use super::{
    Status, output,
    overwrite::{Force, OutputFiles},
    progress,
    selection::PositionArgs,
    table_folder::stored_tables,
};

/// Solve a puzzle, or find a forced win for the player to move
///
/// Exit status: 0 solved, 1 proved impossible, 3 undecided.
#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    position: PositionArgs,

    /// Write the game, solution included, as a saved game
    #[arg(short, long, value_name = "SAVE.zsg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// First take back this many steps of the saved game
    #[arg(long, value_name = "STEPS", default_value_t = 0)]
    back: usize,

    /// Give up after this many seconds
    #[arg(long, value_name = "S", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,

    /// The seed of the dice, if it is their turn first
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        self.output.as_deref().map_or(Ok(()), |path| self.files().check_save(path))?;
        let mut game = self.start()?;
        let (spinner, mut reached) = (progress::spinner(), Progress::default());
        let solution = search::solve_with(
            &game,
            stored_tables(game.rules()),
            Budget::seconds(self.time.into()),
            &mut |progress| {
                reached = progress;
                spinner.set_message(searched(progress));
            },
        );
        drop(spinner);

        let player = game.player_to_move();
        let sought = if is_solitaire(&game) { "solution".into() } else { format!("forced win for {player}") };
        let (status, text) = match solution {
            Solution::Found { line, is_shortest } => return self.show(&mut game, line, is_shortest),
            Solution::Impossible => (Status::No, format!("There is no {sought}.")),
            Solution::Lost { winner, steps } => {
                let (winner, steps) = (game.rules().team_name(winner), counted(steps, "step"));
                (Status::No, format!("There is no {sought}: {winner} wins in {steps}."))
            }
            Solution::Undecided(reason) => {
                (Status::Undecided, format!("Undecided: {}.", self.undecided(reason, &sought, reached)))
            }
        };
        output::line(text).map(|()| status)
    }

    fn undecided(&self, reason: StopReason, sought: &str, reached: Progress) -> String {
        let bound = match reason {
            StopReason::LineRepeats => return "the line that was found runs into a repetition".into(),
            StopReason::Time => format!("in {} s, and --time gives it longer", self.time),
            StopReason::Memory => "within the memory that a search may take".into(),
            StopReason::Depth => format!("within {}", counted(limits::SOLVED_STEPS.into(), "step")),
            StopReason::Repetition => "except perhaps by repetition, which is not searched".into(),
            StopReason::Rules => "before the rules ran into a limit".into(),
        };
        format!("no {sought} was found {bound}.\nSearched {}", searched(reached))
    }

    fn files(&self) -> OutputFiles {
        self.force.for_command("solve")
    }

    fn start(&self) -> Result<Game> {
        let (mut game, mut dice) = (self.position.game()?, fastrand::Rng::with_seed(self.seed));
        for undone in 0..self.back {
            game.undo().ok_or_else(|| {
                Error::usage(format!("the game has only {} to take back", counted(undone, "step")))
            })?;
        }
        for _ in 0..game.rules().turns.len() * limits::LEGS {
            let roll = dice.choice(game.legal_moves()).filter(|_| game.rules().is_random(game.to_move()));
            let Some(roll) = roll.cloned() else { break };
            game.play(roll)?;
        }
        if let Some(outcome) = game.outcome() {
            return Err(Error::usage(format!("the game is over: {outcome}")).hint("--back takes back steps"));
        }
        super::selection::check_playable(&game).map(|()| game)
    }

    fn show(&self, game: &mut Game, line: Vec<Move>, is_shortest: bool) -> Result<Status> {
        let (player, before, length) = (game.player_to_move().to_owned(), game.history().count(), line.len());
        line.into_iter().try_for_each(|step| game.play(step))?;
        for (number, _, event) in game.numbered_history().skip(before) {
            if let Event::Step(step) = event {
                output::line(format_args!("{number}. {}", game.notation(step)))?;
            }
        }
        let quality = if is_shortest { "and no win is shorter" } else { "though a shorter win may exist" };
        output::line(format_args!("{player} wins in {}, {quality}.", counted(length, "step")))?;
        self.output.as_ref().map_or(Ok(()), |path| self.files().save(path, game, true)).map(|()| Status::Yes)
    }
}

fn searched(Progress { positions, excluded }: Progress) -> String {
    format!("{} positions, with no win within {}", grouped(positions), counted(excluded, "step"))
}
