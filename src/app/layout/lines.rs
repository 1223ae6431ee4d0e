//! Which links are lines of the board, and which only serve the author's programs.

use std::collections::{BTreeMap, BTreeSet};

use super::{Frame, median, survey::Survey, with_role};
use crate::{
    app::protocol::SquareRole,
    ir::{Rules, Square, Step},
};

/// Enough for the page to tell what sort of board it is.
const MAX_LINKS: usize = 50_000;
/// A square to which one direction leads from so many is where pieces enter or are put away.
const MIN_CONVERGING_LINKS: usize = 3;
/// A link is short up to this many times the usual distance between neighbours, which takes in the diagonals.
const SHORT_LINK: f64 = 1.6;
/// A direction is one of the board's if this share of its links is short, or if this share is travelled.
const MIN_SHORT_SHARE: f64 = 0.6;
const MIN_TRAVELLED_SHARE: f64 = 0.25;
/// The distance between neighbours is measured on this many squares.
const SPACING_SAMPLES: usize = 50;

fn ordered((one, other): (Square, Square)) -> (Square, Square) {
    (one.min(other), one.max(other))
}

pub(super) fn all_links(rules: &Rules, roles: &BTreeMap<Square, SquareRole>) -> BTreeSet<(Square, Square)> {
    let links_from = |&square: &Square| rules.board.neighbours(square).map(move |other| (square, other));
    roles
        .keys()
        .flat_map(links_from)
        .filter(|(one, other)| one != other)
        .take(MAX_LINKS)
        .map(ordered)
        .collect()
}

/// A link of a layer counts as one of its square in `bases`.
pub(super) fn board_lines(
    rules: &Rules,
    survey: &Survey,
    roles: &BTreeMap<Square, SquareRole>,
    bases: &BTreeMap<Square, Square>,
) -> BTreeSet<(Square, Square)> {
    let board: Vec<_> = with_role(roles, SquareRole::Board).collect();
    let length = |(one, other): (Square, Square)| Frame::of(rules, one).distance(Frame::of(rules, other));
    let nearest = |&square: &Square| {
        board
            .iter()
            .map(|&other| length((square, other)))
            .filter(|&length| length > 0.0)
            .min_by(f64::total_cmp)
    };
    let samples = survey.targets.iter().filter(|square| roles.get(square) == Some(&SquareRole::Board));
    let spacing = median(samples.take(SPACING_SAMPLES).filter_map(nearest).collect()).unwrap_or(f64::MAX);
    let is_short = |link| length(link) <= SHORT_LINK * spacing;
    let is_travelled =
        |(one, other)| survey.travels.contains(&(one, other)) || survey.travels.contains(&(other, one));

    let mut lines = BTreeSet::new();
    for direction in rules.names.directions.ids() {
        let targets = rules.board.links_of(Step::Along(direction));
        let base = |square| bases.get(&square).copied().unwrap_or(square);
        let links =
            board.iter().chain(bases.keys()).filter_map(|&from| Some((base(from), base(targets[from]?))));
        let links = links.collect::<BTreeSet<_>>().into_iter();
        let mut links: Vec<_> =
            links.filter(|&(from, to)| from != to && roles.get(&to) == Some(&SquareRole::Board)).collect();
        let mut sources: BTreeMap<Square, usize> = BTreeMap::new();
        links.iter().for_each(|&(_, to)| *sources.entry(to).or_default() += 1);
        links.retain(|(_, to)| sources[to] < MIN_CONVERGING_LINKS);

        let share = |test: &dyn Fn((Square, Square)) -> bool| {
            links.iter().filter(|&&link| test(link)).count() as f64 / links.len().max(1) as f64
        };
        let is_straight = |(one, other): (Square, Square)| {
            let [one, other] = [one, other].map(|square| Frame::of(rules, square));
            (one.x - other.x).abs() < one.width / 2.0 || (one.y - other.y).abs() < one.height / 2.0
        };
        if share(&is_travelled) >= MIN_TRAVELLED_SHARE || share(&is_short) >= MIN_SHORT_SHARE {
            // A direction that scans the board jumps from the end of each row to the start of the next.
            let is_line =
                |&link: &(Square, Square)| is_short(link) || is_travelled(link) || is_straight(link);
            lines.extend(links.iter().copied().filter(is_line).map(ordered));
        }
        if lines.len() > MAX_LINKS {
            break;
        }
    }
    lines
}
