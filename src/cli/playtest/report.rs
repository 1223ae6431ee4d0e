//! The report as one page, with no script and nothing to fetch.

use super::{
    plots::{self, escaped},
    summary::Summary,
    text::{self, Rows},
};

const STYLE: &str = include_str!("report.css");

pub(super) fn page(summary: &Summary) -> String {
    let seats = summary.seats.iter().map(|seat| (seat.name.as_str(), vec![Some(seat.share)]));
    let shares: Vec<_> = seats.chain([("draws", vec![Some(summary.draw_share())])]).collect();
    let values: Vec<_> = summary
        .pieces
        .iter()
        .map(|piece| (piece.name, vec![Some(piece.by_rules), piece.by_results]))
        .collect();
    let mut sections = vec![
        section(
            "Balance",
            "",
            &[plots::shares(&shares), table(&text::seats(summary)), table(&text::players(summary))],
        ),
        section("Length", &text::length(summary), &[plots::histogram(&summary.lengths, "moves")]),
        section("Branching", &text::branching(summary), &[plots::curve(&summary.branching_by_move, "move")]),
    ];
    if !values.is_empty() {
        let colours = "Blue is by the piece's moves, and orange by the results of these games.";
        let key = [
            Some("In units of the weakest common piece."),
            summary.has_values_by_results().then_some(colours),
            text::missing_values(summary),
        ];
        let key = key.into_iter().flatten().collect::<Vec<_>>().join(" ");
        sections.push(section(
            "Piece values",
            &key,
            &[plots::values(&values), table(&text::pieces(summary))],
        ));
    }
    let title = escaped(summary.title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Playtest of {title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n<p>{}</p>\n{}</html>\n",
        escaped(&text::heading(summary)),
        sections.concat()
    )
}

fn section(heading: &str, summary: &str, parts: &[String]) -> String {
    let summary = if summary.is_empty() { String::new() } else { format!("<p>{}</p>\n", escaped(summary)) };
    format!("<section>\n<h2>{heading}</h2>\n{summary}{}\n</section>\n", parts.join("\n"))
}

fn table(rows: &Rows) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>()
        )
    };
    format!("<table>\n{}</table>", rows.iter().enumerate().map(row).collect::<String>())
}
