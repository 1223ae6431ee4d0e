//! Prints a player's view of the game.

use std::collections::BTreeSet;

use zrf::{
    Move, Outcome, Result, Rules,
    notation::placement,
    search::{Score, SearchResult},
    selection_screen,
    session::{Tally, View},
};

use super::Diagram;
use crate::cli::output;

/// The board and, below it, the [`status`].
pub(super) fn board(rules: &Rules, view: View) -> Result<()> {
    if !rules.options.selection_screen {
        let diagram = Diagram::new(rules, view.position(), view.legal_moves());
        output::line(format_args!("\n{}\n", diagram.text()))?;
    }
    status(view)
}

/// Whose turn it is or how the game has ended, or else the menu of a selection screen.
pub(super) fn status(view: View) -> Result<()> {
    let rules = view.rules();
    if rules.options.selection_screen {
        for (number, target) in (1..).zip(selection_screen::targets(rules, view.position())) {
            output::line(format_args!("{number:>4}  {}", selection_screen::label(&target)))?;
        }
        return output::line("Choose a game by its number.");
    }
    let translated = |name| rules.presentation.translated(name);
    let player = translated(&rules.names.players[view.to_move()]);
    for line in tallies(view).into_iter().chain(view.end_reason()) {
        output::line(line)?;
    }
    output::line(match view.outcome() {
        None if view.position().chain.is_some() => {
            let may_stop = view.legal_moves().iter().any(Move::is_pass);
            format!("{player} {}{}.", next_step(view), if may_stop { ", or stops with `pass`" } else { "" })
        }
        None => format!("{player} to move{}.", if view.is_in_check()? { ", in check" } else { "" }),
        Some(Outcome::Win(winner)) => format!("Game over: {} wins.", translated(winner)),
        Some(Outcome::Loss(loser)) => format!("Game over: {} loses.", translated(loser)),
        Some(Outcome::Draw) => "Game over: a draw.".into(),
    })
}

/// What the player does in the next step of a chain.
fn next_step(view: View) -> String {
    let names = &view.rules().names;
    let steps = view.legal_moves().iter().filter(|step| !step.is_pass());
    let chained = view.position().last_to;
    let subjects = steps.map(|step| match placement(view.rules(), step) {
        Some(placed) => Some(("places", placed.kind)),
        None => step.primary_leg().filter(|leg| leg.from != chained).map(|leg| ("moves", leg.piece.kind)),
    });
    match subjects.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()[..] {
        [Some((verb, kind))] if view.rules().presentation.look.is_some() => {
            format!("{verb} the {}", &names.pieces[kind])
        }
        _ => "moves the same piece again".into(),
    }
}

/// A line for each score or counter, as in `score: White 12, Black 7`.
fn tallies(view: View) -> Vec<String> {
    let entry = |tally: &Tally| match tally.player {
        Some(player) => format!("{} {}", &view.rules().names.players[player], tally.value),
        None => tally.value.clone(),
    };
    let line = |alike: &[Tally]| {
        format!("{}: {}", alike[0].label, alike.iter().map(entry).collect::<Vec<_>>().join(", "))
    };
    view.tallies().chunk_by(|one, other| one.label == other.label).map(line).collect()
}

/// A numbered list of moves, which must be sorted by their text.
pub(super) fn numbered_moves(view: View, moves: &[Move]) -> Result<()> {
    let texts: Vec<_> = moves.iter().map(|step| view.describe(step).text()).collect();
    let mut entries = Vec::new();
    for (index, (step, text)) in moves.iter().zip(&texts).enumerate() {
        // Moves with the same text differ in something hidden, which the full notation shows.
        let is_ambiguous = texts.get(index + 1) == Some(text) || texts[..index].last() == Some(text);
        let text = if is_ambiguous { &view.notation(step) } else { text };
        entries.push(format!("{:>4}  {text}", index + 1));
    }
    output::line(output::in_columns(&entries))
}

pub(super) fn history(view: View) -> Result<()> {
    let rules = view.rules();
    for entry in view.played() {
        match entry.player {
            Some(player) => {
                let player = rules.presentation.translated(&rules.names.players[player]);
                output::line(format_args!("{}. {player}: {}", entry.number, entry.text))?;
            }
            None => output::line("(the board is edited)")?,
        }
    }
    Ok(())
}

/// The step that has just been played, with the result of the search that chose it, if one did.
pub(super) fn last_step(view: View, search: Option<&SearchResult>) -> Result<()> {
    let Some(step) = view.last_step() else { return Ok(()) };
    let player = view.rules().presentation.translated(&view.rules().names.players[step.player()]);
    output::line(format_args!("{player}: {}{}", step.text(), search.map(evaluation).unwrap_or_default()))
}

pub(super) fn hint(view: View, search: &SearchResult) -> Result<()> {
    output::line(format_args!("Try {}{}", view.describe(&search.line[0]).text(), evaluation(search)))
}

/// What follows a move's text, as in `   (+0.25, depth 6)`.
fn evaluation(search: &SearchResult) -> String {
    match search.score {
        Score::Unknown => String::new(),
        score => format!("   ({score}, depth {})", search.depth),
    }
}
