//! The figures as sentences and tables, for the terminal and for the page.

use unicode_width::UnicodeWidthStr;
use zrf::{
    search::Method,
    wording::{counted, grouped},
};

use super::{
    statistics::Estimate,
    summary::{Results, Summary},
};

/// A row of headings, and then the others.
pub(super) type Rows = Vec<Vec<String>>;

pub(super) fn text(summary: &Summary) -> String {
    let mut parts = vec![format!("{}: {}", summary.title, heading(summary))];
    parts.extend([seats(summary), players(summary)].map(|rows| aligned(&rows)));
    parts.push(format!("{}\n{}", length(summary), branching(summary)));
    if !summary.pieces.is_empty() {
        parts.push(aligned(&pieces(summary)));
        parts.extend(missing_values(summary).map(String::from));
    }
    parts.join("\n\n")
}

pub(super) fn heading(summary: &Summary) -> String {
    let is_timed = summary.settings.players.iter().any(|&player| player != Method::Random);
    let pace = if is_timed {
        format!(" at {} ms a move", grouped(summary.settings.move_time.as_millis()))
    } else {
        String::new()
    };
    format!("{}{pace}. Ranges are 95% confidence intervals.", counted(summary.games, "game"))
}

pub(super) fn seats(summary: &Summary) -> Rows {
    let mut rows = result_rows("seat", &summary.seats);
    let label = match summary.cut_off {
        0 => "draws".into(),
        cut_off => format!("draws ({} cut off)", grouped(cut_off)),
    };
    rows.push(vec![label, grouped(summary.draws), percentage(summary.draw_share())]);
    rows
}

pub(super) fn players(summary: &Summary) -> Rows {
    result_rows("player", &summary.players)
}

pub(super) fn length(summary: &Summary) -> String {
    let [shortest, median, longest] = summary.length_range();
    format!(
        "A game takes {} moves: {shortest} at least, {median} in the median, {longest} at most.",
        plus_minus(summary.length, 1)
    )
}

pub(super) fn branching(summary: &Summary) -> String {
    format!("A player chooses among {} moves.", plus_minus(summary.branching, 1))
}

pub(super) fn pieces(summary: &Summary) -> Rows {
    let columns = if summary.has_values_by_results() { 3 } else { 2 };
    let rows = summary.pieces.iter().map(|piece| {
        let by_results = piece.by_results.map_or("not known".into(), |value| plus_minus(value, 1));
        [piece.name.into(), plus_minus(piece.by_rules, 2), by_results]
    });
    let headings = ["piece", "by its moves", "by results"].map(String::from);
    [headings].into_iter().chain(rows).map(|row| row[..columns].into()).collect()
}

pub(super) fn missing_values(summary: &Summary) -> Option<&'static str> {
    let is_missing =
        summary.seats.len() == 2 && summary.pieces.iter().any(|piece| piece.by_results.is_none());
    is_missing.then_some("A value by results needs at least 20 games in which the sides had unequal numbers\nof that piece, and material must decide often enough.")
}

fn result_rows(heading: &str, results: &[Results]) -> Rows {
    let has_losses = results.iter().any(|result| result.losses > 0);
    let row = |name: &str, wins: String, share: String, losses: String| {
        [name.into(), wins, share].into_iter().chain(has_losses.then_some(losses)).collect()
    };
    let rows = results.iter().map(|result| {
        row(&result.name, grouped(result.wins), percentage(result.share), grouped(result.losses))
    });
    [row(heading, "wins".into(), "share".into(), "losses".into())].into_iter().chain(rows).collect()
}

fn percentage(Estimate { value, low, high }: Estimate) -> String {
    format!("{:.0}% ({:.0} to {:.0})", 100.0 * value, 100.0 * low, 100.0 * high)
}

fn plus_minus(estimate: Estimate, decimals: usize) -> String {
    match (estimate.value, estimate.margin()) {
        (value, margin) if margin.is_nan() => format!("{value:.decimals$}"),
        (value, margin) => format!("{value:.decimals$} ± {margin:.decimals$}"),
    }
}

/// The first column to the left, and the others to the right.
fn aligned(rows: &Rows) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(width(column) - cell.width());
            if column == 0 { format!("{cell}{gap}") } else { format!("   {gap}{cell}") }
        });
        cells.collect::<String>()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
