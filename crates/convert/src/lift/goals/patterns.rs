//! Finds the line or the pattern whose places on the board are just those of a goal of the source.

use std::collections::BTreeSet;

use zrf_definition::{Condition, Heading, Objective, Pattern, Seat};

use super::conditions::{GoalTranslator, Placement};
use crate::Feature;

/// A pattern that is not the same everywhere is written out place by place, up to this many.
const MAX_LISTED_PLACEMENTS: usize = 200;

/// `placements` are all in which the pattern can ever match.
pub(super) fn lift_pattern(
    translator: &GoalTranslator,
    placements: BTreeSet<Placement>,
    seat: Seat,
) -> Result<Condition, Feature> {
    let Some(example) = placements.first() else { return Ok(Condition::NEVER) };
    let is_exact = |pattern: &Pattern| placements_of(translator, pattern, seat) == placements;
    let contents: BTreeSet<_> = example.values().copied().collect();
    if let (Some(&only), 1) = (contents.first(), contents.len())
        && let Some(pieces) =
            translator.own_pieces(only).filter(|_| only.friends.members(translator.piece_count).count() == 1)
    {
        let row = |heading: Heading| -> Pattern {
            let place = |steps| if steps == 0 { Heading::ZERO } else { heading * steps };
            (0..example.len() as i32).map(|steps| (place(steps), only)).collect()
        };
        if let Some(heading) =
            steps_within(translator, example, seat).find(|&heading| is_exact(&row(heading)))
        {
            // A row is the same from either end.
            let along = vec![if heading.vector().is_some() { heading.max(-heading) } else { heading }];
            return Ok(Condition::Meets(Objective::Line { length: example.len(), along }, pieces));
        }
    }
    // Whichever side it is for, the same pattern must be measured from the same square.
    if let Some(pattern) = patterns_of(translator, example, seat).filter(is_exact).max() {
        return Ok(Condition::Patterns(vec![pattern]));
    }
    if placements.len() > MAX_LISTED_PLACEMENTS {
        return Err(Feature::LargeGoal);
    }
    Ok(Condition::any(placements.iter().map(|placement| translator.everywhere(placement, seat))))
}

/// The headings that lead from one cell of a placement to another, offsets first.
fn steps_within(
    translator: &GoalTranslator,
    placement: &Placement,
    seat: Seat,
) -> impl Iterator<Item = Heading> {
    let pairs = placement.keys().flat_map(|&from| placement.keys().map(move |&to| (from, to)));
    let steps = pairs.flat_map(|(from, to)| translator.lines.leaps(translator.board, seat, from, to));
    steps.collect::<BTreeSet<_>>().into_iter()
}

/// A placement as a pattern, measured from each of its cells from which a leap leads to every other.
fn patterns_of(
    translator: &GoalTranslator,
    placement: &Placement,
    seat: Seat,
) -> impl Iterator<Item = Pattern> {
    placement.keys().filter_map(move |&anchor| {
        let heading = |cell| match cell == anchor {
            true => Some(Heading::ZERO),
            false => translator.lines.leaps(translator.board, seat, anchor, cell).next(),
        };
        let mut pattern: Pattern = placement
            .iter()
            .map(|(&cell, &contents)| Some((heading(cell)?, contents)))
            .collect::<Option<_>>()?;
        pattern.sort();
        Some(pattern)
    })
}

fn placements_of(translator: &GoalTranslator, pattern: &Pattern, seat: Seat) -> BTreeSet<Placement> {
    let board = translator.board;
    let place = |anchor| -> Option<Placement> {
        pattern
            .iter()
            .map(|&(heading, contents)| Some((board.follow(anchor, heading, seat)?, contents)))
            .collect()
    };
    let placements = board.cells().filter_map(place);
    placements
        .filter(|placement| placement.len() == pattern.len() && translator.can_match(placement, seat))
        .collect()
}
