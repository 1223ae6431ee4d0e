//! `zrf endgame`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use zrf::{
    Error, Event, Game, Result, Rules,
    ir::{PieceType, Player},
    search::endgame::{Line, Resources, Summary, TableProgress, Tablebase},
    wording::{counted, grouped, shortened},
};

use super::{
    Status, output,
    overwrite::Force,
    progress,
    selection::{RulesArgs, Threads, check_playable, look_up},
    table_folder::TableFolder,
};

/// Solve every position of an ending, and find its longest mate
///
/// The tables are kept in the data folder, where the computer and `solve` find them. Move limits and repetition are
/// left out.
#[derive(Args)]
pub(super) struct Endgame {
    #[command(flatten)]
    rules: RulesArgs,

    /// The pieces of the side that moves first in a game, such as King,Rook
    first: String,

    /// The pieces of the second side
    second: String,

    /// The first side's pieces of this type never move, so that the others must mate unaided
    #[arg(long, value_name = "PIECE")]
    fixed: Option<String>,

    /// Write the longest mate as a saved game
    #[arg(short, long, value_name = "SAVE.zsg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// The most memory for the tables, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 4_096, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// Neither read nor write tables in the data folder
    #[arg(long)]
    no_cache: bool,

    #[command(flatten)]
    threads: Threads,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Endgame {
    pub fn run(self) -> Result<Status> {
        let files = self.force.for_command("endgame");
        self.output.as_deref().map_or(Ok(()), |path| files.check_save(path))?;
        let file = self.rules.open()?;
        let game =
            Game::new(Rules::load(self.rules.choice.variant(&file)?.unwrap_or(file.default_variant()))?)?;
        check_playable(&game)?;
        let (side, summary) = self.solve(game.rules())?;
        let played = summary.longest_win.as_ref().map(|line| replayed(&game, line)).transpose()?;
        if self.json {
            output::line(summary_json(&summary, played.as_ref()))?;
        } else {
            output::line(summary_text(game.rules(), side, &summary, played.as_ref()))?;
        }
        match (&self.output, &played) {
            (Some(path), Some(played)) => files.save(path, played, true)?,
            (Some(path), None) => {
                output::note(format_args!("{} is not written, since there is no mate.", path.display()))
            }
            (None, _) => {}
        }
        Ok(Status::Yes)
    }

    /// It gives the first side too.
    fn solve(&self, rules: &Rules) -> Result<(Player, Summary)> {
        let piece = |typed: &str| look_up(rules, &rules.names.pieces, "piece", typed.trim());
        let pieces = |list: &str| {
            list.split(',')
                .filter(|name| !name.trim().is_empty())
                .map(piece)
                .collect::<Result<Vec<PieceType>>>()
        };
        let store = TableFolder::of(rules).filter(|_| !self.no_cache);
        let mut tablebase = Tablebase::new(rules.ir().clone(), store.map(|folder| Box::new(folder) as _))?;
        let (first, second) = (pieces(&self.first)?, pieces(&self.second)?);
        let side = tablebase.sides()[0];
        if let Some(typed) = &self.fixed {
            let kind = Some(piece(typed)?).filter(|kind| first.contains(kind)).ok_or_else(|| {
                Error::usage(format!(
                    "--fixed names a piece of the first side, and `{}` is none",
                    shortened(typed)
                ))
            })?;
            tablebase = tablebase.with_fixed(side, kind);
        }
        let (pool, bar) = (self.threads.pool()?, progress::plain_bar());
        let report = |TableProgress { table, distance, done, total }: TableProgress| {
            if done == 0 {
                bar.set_length(total);
                bar.set_message(format!("{table}: pass {}", distance + 1));
            }
            bar.set_position(done);
        };
        let on_each_thread = |job: &(dyn Fn() + Sync)| _ = pool.broadcast(|_| job());
        let resources = Resources {
            memory: u64::from(self.memory) << 20,
            on_each_thread: &on_each_thread,
            report: &report,
        };
        Ok((side, tablebase.solve([&first, &second], resources)?))
    }
}

/// The line in the game itself, as far as its move limit lets it go.
fn replayed(game: &Game, line: &Line) -> Result<Game> {
    let mut game = game.starting_from(line.start.clone())?;
    for step in &line.steps {
        if game.outcome().is_none() {
            game.play(step.clone())?;
        }
    }
    Ok(game)
}

fn steps(game: &Game) -> Vec<String> {
    let text = |(_, _, event): (_, _, &Event)| {
        if let Event::Step(step) = event { Some(game.notation(step)) } else { None }
    };
    game.numbered_history().filter_map(text).collect()
}

/// Each piece of the position, as in `White King a1`.
fn placements(rules: &Rules, line: &Line) -> Vec<String> {
    let names = &rules.names;
    let mut pieces: Vec<_> = line
        .start
        .pieces()
        .filter(|&(square, piece)| {
            rules.is_on_board(square) && !rules.presentation.pieces[piece.kind].is_dummy
        })
        .collect();
    pieces.sort_by_key(|&(_, piece)| piece.owner);
    pieces
        .iter()
        .map(|&(square, piece)| {
            format!(
                "{} {} {}",
                &names.players[piece.owner], &names.pieces[piece.kind], &names.squares[square]
            )
        })
        .collect()
}

fn summary_json(
    Summary { wins, draws, losses, longest_win }: &Summary,
    played: Option<&Game>,
) -> serde_json::Value {
    let longest = longest_win.as_ref().zip(played);
    json!({
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "longest_mate": longest_win.as_ref().map(|line| line.moves),
        "position": longest.map(|(line, game)| placements(game.rules(), line)),
        "line": played.map(steps),
    })
}

fn summary_text(
    rules: &Rules,
    side: Player,
    Summary { wins, draws, losses, longest_win }: &Summary,
    played: Option<&Game>,
) -> String {
    let side = &rules.names.players[side];
    let total = wins + draws + losses;
    let mut lines = vec![format!("Legal positions with {side} to move: {}", grouped(total))];
    for (name, &count) in [("wins", wins), ("draws", draws), ("losses", losses)] {
        lines.push(format!(
            "  {name:<6} {:>13} {:>6.1}%",
            grouped(count),
            100.0 * count as f64 / total.max(1) as f64
        ));
    }
    match longest_win.as_ref().zip(played) {
        None => lines.push(format!("{side} can force no win.")),
        Some((line, _)) if line.steps.is_empty() => {
            lines.push("In each of the wins the game is over already.".into())
        }
        Some((line, game)) => {
            let (moves, start) = (counted(line.moves as usize, "move"), placements(rules, line).join(", "));
            lines.push(format!("The longest win takes {moves}, from {start}."));
            if let Some(outcome) = game.outcome().filter(|_| steps(game).len() < line.steps.len()) {
                lines.push(format!(
                    "A move limit, which the tables leave out, ends that game first: {outcome}."
                ));
            }
        }
    }
    if rules.is_repetition_decisive() {
        lines.push("The tables take every repetition for a draw, though these rules do not.".into());
    }
    lines.join("\n")
}
