use std::path::PathBuf;

use clap::Args;
use zrf::{
    Error, Game, Move, Outcome, Result,
    internals::{
        definition::formats::fen::Fen,
        engine::game::Event,
        search::{Computer, Effort, Method, Obstacle, Progress, STRONGEST, Solution, is_solitaire},
    },
    limits,
    wording::{counted, grouped},
};

use super::{
    Status, output,
    overwrite::{Force, OutputFiles},
    progress,
    selection::PositionArgs,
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
        self.check_output()?;
        let mut game = self.start()?;
        let computer = Computer::new(game.rules().ir().clone(), Method::Auto, self.seed);
        let (spinner, mut reached) = (progress::spinner(), Progress::default());
        let effort = Effort { strength: STRONGEST, budget: zrf::Budget::seconds(self.time.into()) };
        let solution = computer.solve(&game, &effort, &mut |progress| {
            reached = progress;
            spinner.set_message(searched(progress));
        });
        drop(spinner);

        let player = game.player_to_move().to_owned();
        let sought = if is_solitaire(&game) { "solution".into() } else { format!("forced win for {player}") };
        let steps = match &solution {
            Solution::Found { line, .. } => Some(line.len()),
            Solution::Lost { steps, .. } => Some(*steps),
            Solution::Impossible | Solution::Undecided(_) => None,
        };
        if let Some(steps) = steps.filter(|&steps| self.may_reach_move_limit(&game, steps)) {
            let win = format!("a win takes {}", counted(steps, "step"));
            output::line(format_args!(
                "Undecided: {win}, and the move limit, which is not modelled, may come first."
            ))?;
            return Ok(Status::Undecided);
        }
        match solution {
            Solution::Found { line, is_shortest } => self.show(&mut game, line, is_shortest),
            Solution::Impossible => output::line(format_args!("There is no {sought}.")).map(|()| Status::No),
            Solution::Lost { winner, steps } => {
                let (winner, steps) = (&game.rules().names.players[winner], counted(steps, "step"));
                output::line(format_args!("There is no {sought}: {winner} wins in {steps}."))
                    .map(|()| Status::No)
            }
            Solution::Undecided(obstacle) => {
                let why = match obstacle {
                    Obstacle::Time => format!("in {} s, and --time gives it longer", self.time),
                    Obstacle::Memory => "within the memory that a search may take".into(),
                    Obstacle::Depth => format!("within {}", counted(limits::SOLVED_STEPS.into(), "step")),
                    Obstacle::Repetition => "except perhaps by repetition, which is not searched".into(),
                    Obstacle::Rules => "before the rules ran into a limit".into(),
                };
                output::line(format_args!(
                    "Undecided: no {sought} was found {why}.\nSearched {}.",
                    searched(reached)
                ))?;
                Ok(Status::Undecided)
            }
        }
    }

    /// It is taken that no move has reset the clock, nor will.
    fn may_reach_move_limit(&self, game: &Game, steps: usize) -> bool {
        let limit = game.rules().unplayed.move_limit.as_ref();
        limit.is_some_and(|limit| {
            let given = self.position.fen.as_deref().map(Fen::clock_in);
            let clock = given.unwrap_or(limit.clock) as usize + game.history().count();
            clock + steps > 2 * limit.moves as usize
        })
    }

    /// A slip must not cost a rule file, nor a long search its result.
    fn check_output(&self) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zsg")) {
            return Err(Error::usage(format!("{} is no name for a saved game", path.display()))
                .hint("it should end in .zsg"));
        }
        self.files().check_with_folder(path)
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

    /// The game itself plays the line and gives the result, so that nothing rests on the search's word.
    fn show(&self, game: &mut Game, line: Vec<Move>, is_shortest: bool) -> Result<Status> {
        let (player, before, length) = (game.player_to_move().to_owned(), game.history().count(), line.len());
        line.into_iter().try_for_each(|step| game.play(step))?;
        if game.outcome() != Some(&Outcome::Win(player.clone())) {
            output::line("Undecided: the line that was found runs into a repetition.")?;
            return Ok(Status::Undecided);
        }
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
