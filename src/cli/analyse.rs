//! `zrf analyse`

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use clap::{Args, value_parser};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use zrf::{
    Budget, Game, Result,
    analysis::{self, Assessment, Judgement, Options},
    search::Score,
    wording::counted,
};

use super::{
    Status, output, progress,
    selection::{SaveArgs, Threads},
};

/// Score each move of a saved game, and give a better one where there is one
#[derive(Args)]
pub(super) struct Analyse {
    #[command(flatten)]
    save: SaveArgs,

    /// How long to think about each step, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    move_time: u32,

    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    threads: Threads,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(self) -> Result<Status> {
        let game = self.save.replay()?.finished()?;
        let mut options = Options::new(Duration::from_millis(self.move_time.into()));
        options.seed = self.seed;

        let (spinner, total, claimed) = (progress::spinner(), game.history().count(), AtomicUsize::new(0));
        // Each thread goes through the whole game, and takes the steps that no other has reached.
        let claim = |event: usize| {
            let is_first = claimed.fetch_max(event + 1, Ordering::Relaxed) <= event;
            if is_first {
                spinner.set_message(format!("step {} of {total}", event + 1));
            }
            is_first
        };
        let mut steps = self
            .threads
            .on_each(|| analysis::analyse(&game, options, Budget::new(Duration::MAX), &claim))?
            .concat();
        steps.sort_by_key(|step| step.event);
        drop(spinner);

        let result = game.outcome().map_or("ongoing".into(), ToString::to_string);
        if self.json {
            let steps: Vec<_> = steps.iter().map(|step| step_json(&game, step)).collect();
            output::line(json!({ "steps": steps, "result": result }))?;
        } else {
            output::line(format_args!("{}{result}", table(&game, &steps)))?;
        }
        Ok(Status::Yes)
    }
}

fn step_json(game: &Game, step: &Assessment) -> Value {
    let better = step.better.as_ref().map(|better| {
        json!({ "move": game.notation(&better.step), "score": score_text(better.score), "expectation": better.score.expectation() })
    });
    json!({
        "number": step.number,
        "player": &game.rules().names.players[step.player],
        "move": game.notation(&step.step),
        "score": score_text(step.score),
        "expectation": step.score.expectation(),
        "judgement": step.judgement().map(Judgement::name),
        "better": better,
    })
}

fn score_text(score: Score) -> Option<String> {
    (score != Score::Unknown).then(|| score.to_string())
}

/// A line for each step, and then one for each side.
fn table(game: &Game, steps: &[Assessment]) -> String {
    let rules = game.rules();
    let name = |player| rules.presentation.player_label(&rules.names, player);
    let moves: Vec<_> = steps
        .iter()
        .map(|step| format!("{:>3}. {}: {}", step.number, name(step.player), step.text))
        .collect();
    let width = moves.iter().map(|text| text.width()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (step, text) in steps.iter().zip(&moves) {
        let remark = step.judgement().zip(step.better.as_ref()).map(|(judgement, better)| {
            format!("  {}: {} was better ({})", judgement.name(), better.text, better.score)
        });
        let padding = " ".repeat(width - text.width());
        lines.push(format!(
            "{text}{padding}  {:>11}{}\n",
            step.score.to_string(),
            remark.unwrap_or_default()
        ));
    }
    for side in rules.contestants() {
        let count = |judgement| {
            steps.iter().filter(|step| step.player == side && step.judgement() == Some(judgement)).count()
        };
        let [slight, mistakes, blunders] =
            [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder].map(count);
        let slight = format!("{slight} {}", if slight == 1 { "inaccuracy" } else { "inaccuracies" });
        lines.push(format!(
            "{}: {slight}, {}, {}\n",
            name(side),
            counted(mistakes, "mistake"),
            counted(blunders, "blunder")
        ));
    }
    lines.concat()
}
