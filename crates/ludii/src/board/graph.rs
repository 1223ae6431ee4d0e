//! Boards that are no grid: points where the rule file draws them, joined by its links.

use std::{
    collections::{BTreeMap, BTreeSet},
    f64::consts::PI,
};

use zrf_rules::{
    Rules, Square,
    geometry::{TypicalSize, rectangle},
};

use super::{Shape, Tiling};
use crate::text::expression::{call, list};

/// Points that are nearer than this, in typical squares, count as one place.
const OVERLAP: f64 = 0.3;
/// A link is not drawn if it passes this near to a third point.
const CLEARANCE: f64 = 0.35;
/// With more links to a point, their lines would hide the board.
const MAX_MEAN_DEGREE: usize = 8;

/// Ludii takes an edge to go straight on if it turns by less than this angle, in radians.
const MAX_TURN: f64 = 0.25;
/// An angle that is nearer than this to that limit might be rounded to its other side.
const ROUNDING: f64 = 0.001;

type Point = (f64, f64);

/// Of squares that overlap it takes only the first.
pub(super) fn shape(rules: &Rules, candidates: &[Square]) -> Shape {
    let size = TypicalSize::of(rules, candidates);
    // Centres are in half pixels.
    let unit = 2.0 * f64::from(size.width.max(size.height).max(1));
    let (mut squares, mut points) = (Vec::new(), Vec::<Point>::new());
    for &square in candidates {
        let centre = rectangle(rules, square).centre();
        let point = (centre.x as f64 / unit, centre.y as f64 / unit);
        if points.iter().all(|other| (other.0 - point.0).hypot(other.1 - point.1) > OVERLAP) {
            squares.push(square);
            points.push(point);
        }
    }
    let least = |axis: fn(&Point) -> f64| points.iter().map(axis).fold(f64::INFINITY, f64::min);
    let (left, bottom) = (least(|point| point.0), least(|point| point.1));
    let bounds = [-least(|point| -point.0) - left, 0.0, -least(|point| -point.1) - bottom];

    let edges = edges(rules, &squares, &points);
    let written: Vec<_> =
        points.iter().map(|(x, y)| [x - left, y - bottom].map(|value| format!("{value:.2}"))).collect();
    let vertices = list(written.iter().map(list));
    let as_read = |text: &String| text.parse().unwrap_or_default();
    let points: Vec<_> = written.iter().map(|[x, y]| (as_read(x), as_read(y))).collect();
    let pairs = list(edges.iter().filter(|(from, to)| from < to).map(|(from, to)| list([from, to])));
    let pairs = if edges.is_empty() { String::new() } else { format!("edges:{pairs}") };
    Shape {
        ludeme: call("graph", &[&format!("vertices:{vertices}"), &pairs]),
        tiling: Tiling::Graph,
        squares,
        places: Vec::new(),
        compass: Vec::new(),
        radials: radials(&points, &edges),
        edges,
        bounds,
        rectangle: None,
    }
}

/// The lines that a definition draws, or else the links that pass over no third point. Each comes both ways round.
fn edges(rules: &Rules, squares: &[Square], points: &[Point]) -> BTreeSet<(usize, usize)> {
    let sites: BTreeMap<_, _> = squares.iter().copied().zip(0..).collect();
    let drawn = rules.presentation.look.iter().flat_map(|look| &look.board.lines);
    let mut ends: BTreeSet<_> = drawn.map(|&[from, to]| (from, to)).collect();
    let is_drawn = !ends.is_empty();
    if !is_drawn {
        ends.extend(squares.iter().flat_map(|&from| rules.board.neighbours(from).map(move |to| (from, to))));
    }
    let is_clear = |&(from, to): &(usize, usize)| {
        let passes = |third: usize| {
            third != from && third != to && is_near_segment(points[third], points[from], points[to])
        };
        from != to && (is_drawn || !(0..points.len()).any(passes))
    };
    let pairs = ends.into_iter().filter_map(|(from, to)| Some((*sites.get(&from)?, *sites.get(&to)?)));
    let edges: BTreeSet<_> = pairs.filter(is_clear).flat_map(|(from, to)| [(from, to), (to, from)]).collect();
    if is_drawn || edges.len() <= MAX_MEAN_DEGREE * points.len() { edges } else { BTreeSet::new() }
}

/// For each point, the straight line that starts with each of its edges. `None` if Ludii might find others, or if two
/// lines from one point meet again.
fn radials(points: &[Point], edges: &BTreeSet<(usize, usize)>) -> Option<Vec<Vec<Vec<usize>>>> {
    let neighbours = |site: usize| edges.range((site, 0)..(site + 1, 0)).map(|&(_, to)| to);
    let bearing =
        |from: usize, to: usize| (points[to].1 - points[from].1).atan2(points[to].0 - points[from].0);
    let mut straight_on = BTreeMap::new();
    for &(from, over) in edges {
        for to in neighbours(over) {
            let turn = ((bearing(over, to) - bearing(from, over) + PI).rem_euclid(2.0 * PI) - PI).abs();
            let is_one_of_two = turn < MAX_TURN && straight_on.insert((from, over), to).is_some();
            if is_one_of_two || (turn - MAX_TURN).abs() < ROUNDING {
                return None;
            }
        }
    }
    let of_site = |site| {
        let line = |first| {
            let edges =
                std::iter::successors(Some((site, first)), |edge| Some((edge.1, *straight_on.get(edge)?)));
            edges.map(|(_, to)| to).take(points.len()).collect::<Vec<_>>()
        };
        let (lines, mut seen) = (neighbours(site).map(line).collect::<Vec<_>>(), BTreeSet::from([site]));
        lines.iter().flatten().all(|&other| seen.insert(other)).then_some(lines)
    };
    (0..points.len()).map(of_site).collect()
}

fn is_near_segment(point: Point, start: Point, end: Point) -> bool {
    let (along, to_point) = ((end.0 - start.0, end.1 - start.1), (point.0 - start.0, point.1 - start.1));
    let length = along.0.hypot(along.1);
    let progress = (along.0 * to_point.0 + along.1 * to_point.1) / length;
    (0.0..length).contains(&progress)
        && (along.0 * to_point.1 - along.1 * to_point.0).abs() / length < CLEARANCE
}
