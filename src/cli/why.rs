use clap::Args;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use zrf::{
    Result,
    internals::{
        engine::notation::{MoveQuery, meanings},
        lint::explain::{self, Explanation, Reason, Stop},
    },
    wording::{counted, printable, shortened},
};

use super::{Status, output, selection::PositionArgs};

/// Stops that are shown at each end of a long path. Its obstacles always are.
const SHOWN_STOPS: usize = 8;
const SHOWN_MOVES: usize = 4;

/// Tell why a move is or is not legal, as the way through the rule file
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
        let (meant, query) = (meanings(&game, &typed), MoveQuery::read(&game, &typed));
        // A bare square may be typed for the piece that stands on it, but here it is where to go.
        let is_wished = |step: &&_| query.as_ref().map_or(true, |query| query.is_met_by(&game, step));
        let exact = game.find_move(&typed).ok();
        let meant: Vec<_> =
            exact.as_ref().map_or_else(|| meant.iter().filter(is_wished).collect(), |step| vec![step]);
        let explanations = match meant.is_empty() {
            true => explain::explain(&game, &query?)?,
            false => meant.iter().map(|step| explain::legal(&game, step)).collect::<Result<_>>()?,
        };
        let is_legal = !meant.is_empty();
        if self.json {
            let all: Vec<_> = explanations.iter().map(described).collect();
            output::line(json!({ "legal": is_legal, "explanations": all }))?;
        } else {
            output::line(printable(&told(&shortened(&typed), is_legal, &explanations)))?;
        }
        Ok(if is_legal { Status::Yes } else { Status::No })
    }
}

fn told(typed: &str, is_legal: bool, explanations: &[Explanation]) -> String {
    let paragraphs = explanations.iter().take(SHOWN_MOVES).enumerate().map(|(index, one)| {
        let heading = match (one.reason, is_legal, index) {
            (_, true, _) => format!("{} is legal.", one.text),
            (Reason::Legal, ..) => format!("{typed} is not legal as written, but {} is.", one.text),
            (_, _, 0) => format!("{typed} is not legal: {}.", one.text),
            _ => format!("Nor by another block: {}.", one.text),
        };
        [heading].into_iter().chain(table(&one.path)).collect::<Vec<_>>().join("\n")
    });
    let more = explanations.len().saturating_sub(SHOWN_MOVES);
    let more = (more > 0).then(|| format!("… and {}.", counted(more, "more move")));
    paragraphs.chain(more).collect::<Vec<_>>().join("\n\n")
}

fn table(path: &[Stop]) -> Vec<String> {
    let is_shown = |&(index, stop): &(usize, &Stop)| {
        stop.is_obstacle || index < SHOWN_STOPS || index + SHOWN_STOPS >= path.len()
    };
    let shown = path.iter().enumerate().filter(is_shown);
    let rows: Vec<_> = shown.map(|(index, stop)| (index, stop, [stop.span.brief(), stop.code()])).collect();
    let widths =
        [0, 1].map(|column| rows.iter().map(|(_, _, cells)| cells[column].width()).max().unwrap_or(0));
    let (mut lines, mut expected) = (Vec::new(), 0);
    for (index, stop, cells) in &rows {
        if std::mem::replace(&mut expected, index + 1) != *index {
            lines.push("  …".into());
        }
        let [place, code] =
            [0, 1].map(|column| cells[column].clone() + &" ".repeat(widths[column] - cells[column].width()));
        lines.push(format!("{} {place}  {code}  {}", if stop.is_obstacle { '×' } else { ' ' }, stop.text));
    }
    lines
}

fn described(Explanation { reason, text, path }: &Explanation) -> Value {
    let stop = |stop: &Stop| {
        let calls: Vec<_> =
            stop.span.macro_calls().map(|call| output::place(call.span(), call.name())).collect();
        let mut place = output::place(&stop.span, &stop.text);
        (place["obstacle"], place["calls"]) = (stop.is_obstacle.into(), calls.into());
        place
    };
    json!({ "reason": reason.name(), "text": text, "path": path.iter().map(stop).collect::<Vec<_>>() })
}
