//! Prints a player's view of the game.

use std::collections::{BTreeMap, BTreeSet};

use zrf::{
    Move, Outcome, Result, Rules,
    notation::placement,
    search::{Score, SearchResult},
    selection_screen,
    session::{MoveListEntry, Tally, TimeControl, View},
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
    let player = rules.presentation.player_label(&rules.names, view.to_move());
    for line in marks(view).into_iter().chain(tallies(view)).chain(clocks(view)).chain(view.end_reason()) {
        output::line(line)?;
    }
    output::line(match view.outcome() {
        None if view.position().chain.is_some() => {
            let may_stop = view.legal_moves().iter().any(Move::is_pass);
            format!("{player} {}{}.", next_step(view), if may_stop { ", or stops with `pass`" } else { "" })
        }
        None if rules.is_random(view.to_move()) => "Chance is to move: `random` goes on.".into(),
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
        Some(player) => {
            format!("{} {}", view.rules().presentation.player_label(&view.rules().names, player), tally.value)
        }
        None => tally.value.clone(),
    };
    let line = |alike: &[Tally]| {
        format!("{}: {}", alike[0].label, alike.iter().map(entry).collect::<Vec<_>>().join(", "))
    };
    view.tallies().chunk_by(|one, other| one.label == other.label).map(line).collect()
}

/// A line for each mark that some piece has, as in `Frozen: e5`.
fn marks(view: View) -> Vec<String> {
    let (rules, position) = (view.rules(), view.position());
    let mut squares: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for mark in &rules.presentation.marks {
        for (square, _) in position.pieces().filter(|&(_, piece)| mark.is_on(piece, position)) {
            squares.entry(&mark.name).or_default().push(&rules.names.squares[square]);
        }
    }
    squares.into_iter().map(|(name, squares)| format!("{name}: {}", squares.join(" "))).collect()
}

/// As in `time: White 4:57, Black 5:00`.
fn clocks(view: View) -> Option<String> {
    let rules = view.rules();
    let shown = |side| {
        let (clock, name) = (view.clock(side), rules.presentation.player_label(&rules.names, side));
        let seconds = clock.remaining.as_secs();
        matches!(clock.control, TimeControl::Periods { .. })
            .then(|| format!("{name} {}:{:02}", seconds / 60, seconds % 60))
    };
    let clocks: Vec<_> = rules.contestants().map(shown).collect::<Option<_>>()?;
    Some(format!("time: {}", clocks.join(", ")))
}

pub(super) fn numbered_moves(view: View, moves: &[Move]) -> Result<()> {
    let entries: Vec<_> =
        (1..).zip(view.distinct_texts(moves)).map(|(number, text)| format!("{number:>4}  {text}")).collect();
    output::line(output::in_columns(&entries))
}

pub(super) fn history(view: View) -> Result<()> {
    for entry in view.played() {
        match entry.player {
            Some(_) => output::line(format_args!("{}. {}", entry.number, entry_text(view, entry)))?,
            None => output::line("(the board is edited)")?,
        }
    }
    Ok(())
}

/// The step that has just been played, unless the view had `seen_before` entries already. A search that chose it adds
/// its result, but not among secrets, on which a score depends.
pub(super) fn last_step(view: View, seen_before: usize, search: Option<&SearchResult>) -> Result<()> {
    let rules = view.rules();
    let Some(entry) = view.played().last().filter(|_| view.played().len() > seen_before) else {
        return Ok(());
    };
    let is_bookkeeping = entry.player.is_some_and(|player| !rules.is_contestant(player))
        || rules.presentation.has_secrets() && !entry.is_forced_pass;
    if entry.is_invisible && is_bookkeeping {
        return Ok(());
    }
    let evaluation = search.filter(|_| !rules.presentation.has_secrets()).map(evaluation).unwrap_or_default();
    output::line(format_args!("{}{evaluation}", entry_text(view, entry)))
}

fn entry_text(view: View, entry: &MoveListEntry) -> String {
    let rules = view.rules();
    let player =
        entry.player.map(|player| rules.presentation.player_label(&rules.names, player)).unwrap_or_default();
    format!("{player}: {}{}", entry.text, if entry.is_forced_pass { " (there is no move)" } else { "" })
}

pub(super) fn hint(view: View, search: &SearchResult) -> Result<()> {
    let remark = if view.is_guess(search) { "   (only a guess)".into() } else { evaluation(search) };
    output::line(format_args!("Try {}{remark}", view.describe(&search.line[0]).text()))
}

/// What follows a move's text, as in `   (+0.25, depth 6)`.
fn evaluation(search: &SearchResult) -> String {
    match search.score {
        Score::Unknown => String::new(),
        score => format!("   ({score}, depth {})", search.depth),
    }
}
