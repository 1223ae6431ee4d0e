//! `zrf why`

use clap::Args;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use zrf::{
    Result,
    lint::{self, Explanation, MoveVerdict, Reason, TraceStep},
    wording::{counted, printable, shortened},
};

use super::{Status, output, selection::PositionArgs};

/// How many steps are shown at each end of a long trace. Its obstacles are always shown.
const SHOWN_STEPS: usize = 8;
const SHOWN_MOVES: usize = 4;

/// Tell why a move is or is not legal, as a trace through the rule file
///
/// It exits 0 if the move is legal, and 1 if not.
#[derive(Args)]
pub(super) struct Why {
    #[command(flatten)]
    position: PositionArgs,

    /// The move: `Pawn e2 - e4`, or a short form such as e2e4, Nf3, O-O or pass
    #[arg(value_name = "MOVE", required = true)]
    words: Vec<String>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

impl Why {
    pub fn run(self) -> Result<Status> {
        let (game, typed) = (self.position.game()?, self.words.join(" "));
        let MoveVerdict { is_legal, explanations } = lint::explain_move(&game, &typed)?;
        if self.json {
            let all: Vec<_> = explanations.iter().map(as_json).collect();
            output::line(json!({ "legal": is_legal, "explanations": all }))?;
        } else {
            output::line(printable(&as_text(&shortened(&typed), is_legal, &explanations)))?;
        }
        Ok(if is_legal { Status::Yes } else { Status::No })
    }
}

fn as_text(typed: &str, is_legal: bool, explanations: &[Explanation]) -> String {
    let paragraphs = explanations.iter().take(SHOWN_MOVES).enumerate().map(|(index, one)| {
        let heading = match (one.reason, is_legal, index) {
            (_, true, _) => format!("{} is legal.", one.text),
            (Reason::Legal, ..) => format!("{typed} is not legal as written, but {} is.", one.text),
            (_, _, 0) => format!("{typed} is not legal: {}.", one.text),
            _ => format!("Nor by another block: {}.", one.text),
        };
        [heading].into_iter().chain(trace_table(&one.path)).collect::<Vec<_>>().join("\n")
    });
    let more = explanations.len().saturating_sub(SHOWN_MOVES);
    let more = (more > 0).then(|| format!("… and {}.", counted(more, "more move")));
    paragraphs.chain(more).collect::<Vec<_>>().join("\n\n")
}

fn trace_table(path: &[TraceStep]) -> Vec<String> {
    let is_shown = |&(index, step): &(usize, &TraceStep)| {
        step.is_obstacle || index < SHOWN_STEPS || index + SHOWN_STEPS >= path.len()
    };
    let shown = path.iter().enumerate().filter(is_shown);
    let mut rows: Vec<_> =
        shown.map(|(index, step)| (index, step, [step.span.brief(), step.code()])).collect();
    // All the steps of a definition's move have the one place, which is shown once.
    for row in (1..rows.len()).rev() {
        if rows[row].2 == rows[0].2 {
            rows[row].2 = Default::default();
        }
    }
    let widths =
        [0, 1].map(|column| rows.iter().map(|(_, _, cells)| cells[column].width()).max().unwrap_or(0));
    let (mut lines, mut expected) = (Vec::new(), 0);
    for (index, step, cells) in &rows {
        if std::mem::replace(&mut expected, index + 1) != *index {
            lines.push("  …".into());
        }
        let [place, code] =
            [0, 1].map(|column| cells[column].clone() + &" ".repeat(widths[column] - cells[column].width()));
        lines.push(format!("{} {place}  {code}  {}", if step.is_obstacle { '×' } else { ' ' }, step.text));
    }
    lines
}

fn as_json(Explanation { reason, text, path }: &Explanation) -> Value {
    let step = |step: &TraceStep| {
        let calls: Vec<_> =
            step.span.macro_calls().map(|call| output::place(call.span(), call.name())).collect();
        let mut place = output::place(&step.span, &step.text);
        (place["obstacle"], place["calls"]) = (step.is_obstacle.into(), calls.into());
        place
    };
    json!({ "reason": reason.name(), "text": text, "path": path.iter().map(step).collect::<Vec<_>>() })
}
