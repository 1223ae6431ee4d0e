//! The summary as JSON.

use serde_json::{Value, json};

use super::{
    statistics::Estimate,
    summary::{Results, Summary},
};

pub(super) fn json(summary: &Summary) -> Value {
    let [shortest, median, longest] = summary.length_range();
    let pieces = summary.pieces.iter().map(|piece| {
        json!({ "name": piece.name, "by_rules": estimate(piece.by_rules), "by_results": piece.by_results.map(estimate) })
    });
    json!({
        "games": summary.games,
        "wins": summary.players.iter().map(|player| player.wins).collect::<Vec<_>>(),
        "draws": summary.draws,
        "cut_off": summary.cut_off,
        "variant": summary.title,
        "players": summary.players.iter().map(results).collect::<Vec<_>>(),
        "seats": summary.seats.iter().map(results).collect::<Vec<_>>(),
        "draw_share": estimate(summary.draw_share()),
        "length": { "mean": estimate(summary.length), "shortest": shortest as u64, "median": median, "longest": longest as u64 },
        "branching": estimate(summary.branching),
        "pieces": pieces.collect::<Vec<_>>(),
        "longest_move_ms": rounded(summary.longest_move.as_secs_f64() * 1_000.0),
    })
}

fn results(results: &Results) -> Value {
    json!({ "name": results.name, "wins": results.wins, "losses": results.losses, "win_share": estimate(results.share) })
}

fn estimate(Estimate { value, low, high }: Estimate) -> Value {
    json!({ "value": rounded(value), "low": rounded(low), "high": rounded(high) })
}

fn rounded(number: f64) -> f64 {
    (number * 1_000.0).round() / 1_000.0
}
