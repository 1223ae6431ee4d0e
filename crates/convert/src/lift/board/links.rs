//! Gives the board those directions of the source that are no offsets: as lines where they fit, or else as links.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{
    Board, Cell, Condition, Definition, Heading, Link, LinkId, Motion, Objective, Path, Shape, Vector,
};
use zrf_engine::ground::Usage;
use zrf_rules::{Direction, Player, Rules, Step};

use super::Cells;
use crate::lift::names::NameAllocator;

/// Where one direction leads from each cell.
type Targets = BTreeMap<Cell, Cell>;

/// Adds a link for every direction that no offset gives. Returns those of them that moves may use. The others are
/// offsets that are missing in places, which for a move a zone says better.
pub(in crate::lift) fn add_directions(
    rules: &Rules,
    usage: &Usage,
    seats: &[Player],
    board: &mut Board,
    cells: &Cells,
) -> Vec<LinkId> {
    let targets = |direction: Direction, player: Player| -> Targets {
        let links = rules.board.targets(Step::Along(direction), player).iter();
        let on_board = links.filter_map(|(from, &to)| Some((cells[from]?, cells[to?]?)));
        on_board.filter(|(from, to)| from != to).collect()
    };
    let of_first: Vec<_> =
        rules.names.directions.ids().map(|direction| targets(direction, seats[0])).collect();
    let goes_straight = |from: Option<Cell>, to: Option<Cell>| {
        let offset = from.zip(to).and_then(|(from, to)| board.offset(from, to));
        offset.is_none_or(|offset| offset == offset.signum() * offset.length())
    };
    if board.shape == Shape::Square
        && usage
            .live_moves
            .iter()
            .all(|live| goes_straight(live.from.and_then(|from| cells[from]), cells[live.to]))
        && let Some(lined) = with_lines(board, &of_first)
    {
        *board = lined;
    }

    let (mut names, mut for_moves) = (NameAllocator::default(), Vec::new());
    for direction in rules.names.directions.ids() {
        let by_seat: Vec<_> = seats.iter().map(|&player| targets(direction, player)).collect();
        let is_known = |link: &Link| board.seats().all(|seat| *link.targets(seat) == by_seat[seat]);
        let offsets: Option<Vec<_>> = by_seat.iter().map(|targets| common_offset(board, targets)).collect();
        let is_whole = |(offset, targets): (&Vector, &Targets)| {
            board.grid().filter(|&cell| board.step(cell, *offset).is_some()).count() == targets.len()
        };
        if by_seat.iter().all(Targets::is_empty)
            || offsets.as_ref().is_some_and(|offsets| offsets.iter().zip(&by_seat).all(is_whole))
            || board.links.iter().any(is_known)
            || board.links.len() == Board::MAX_LINKS
        {
            continue;
        }
        for_moves.extend(offsets.is_none().then_some(board.links.len()));
        let name = link_name(board, &rules.names.directions[direction], &mut names);
        board.links.push(Link::new(name, by_seat));
    }
    for_moves
}

/// The offset that all the steps of a direction are.
fn common_offset(board: &Board, targets: &Targets) -> Option<Vector> {
    let Some((&from, &to)) = targets.first_key_value() else { return Some(Vector::ZERO) };
    let offset = board.offset(from, to)?;
    let offset = if board.lines.is_empty() { offset } else { offset.signum() };
    targets.iter().all(|(&from, &to)| board.step(from, offset) == Some(to)).then_some(offset)
}

fn link_name(board: &Board, wanted: &str, names: &mut NameAllocator) -> String {
    let stem = wanted.replace('+', "-");
    let is_valid = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name != "here"
            && board.parse_heading(name).is_none()
            && board.named(name).is_none()
    };
    let name = names.allocate(&stem);
    if is_valid(&name) { name } else { names.allocate(&format!("link-{stem}")) }
}

/// The board with the lines along which the directions run, as in alquerque or merels. `None` if those are the whole
/// grid, or if a line is one-way or has two next points.
fn with_lines(board: &Board, directions: &[Targets]) -> Option<Board> {
    let mut next = BTreeMap::new();
    for targets in directions {
        let steps: Option<Vec<_>> = targets.iter().map(|(&from, &to)| board.offset(from, to)).collect();
        let Some(steps @ [first, ..]) = steps.as_deref() else { continue };
        let heading = first.signum();
        if steps.iter().all(|&step| step == heading * step.length()) {
            for (&from, &to) in targets {
                if *next.entry((heading, from)).or_insert(to) != to {
                    return None;
                }
            }
        }
    }
    let headings: BTreeSet<_> = next.keys().map(|&(heading, _)| heading).collect();
    let is_plain = |&heading: &Vector| {
        board.grid().all(|cell| board.step(cell, heading) == next.get(&(heading, cell)).copied())
    };
    let is_two_way = next.iter().all(|(&(heading, from), &to)| next.get(&(-heading, to)) == Some(&from));
    if !is_two_way || headings.iter().all(is_plain) {
        return None;
    }
    let starts =
        next.keys().filter(|&&(heading, from)| heading > -heading && !next.contains_key(&(-heading, from)));
    let line = |&(heading, start): &(Vector, Cell)| {
        std::iter::successors(Some(start), |&cell| next.get(&(heading, cell)).copied()).collect()
    };
    let mut lined = board.clone();
    lined.set_lines(starts.map(line).collect()).ok()?;
    (lined.holes == board.holes).then_some(lined)
}

/// Removes the links that no move or goal follows.
pub(in crate::lift) fn remove_unused_links(definition: &mut Definition) {
    let mut used = BTreeSet::new();
    for_each_link(definition, &mut |link| _ = used.insert(*link));
    for_each_link(definition, &mut |link| *link = used.range(..*link).count());
    definition.board.links = used.iter().map(|&link| definition.board.links[link].clone()).collect();
}

/// Visits each reference to a link in the parts of a definition that lifting makes.
fn for_each_link(definition: &mut Definition, visit: &mut dyn FnMut(&mut LinkId)) {
    let visit = &mut |heading: &mut Heading| {
        if let Heading::Link { link, .. } = heading {
            visit(link);
        }
    };
    let routes = definition.side_effects.iter_mut().flat_map(|effect| &mut effect.routes);
    for path in definition.pieces.iter_mut().flat_map(|piece| &mut piece.paths).chain(routes) {
        for_each_heading_of_path(path, visit);
    }
    definition.goals.iter_mut().for_each(|goal| for_each_heading_of_condition(&mut goal.condition, visit));
}

pub(super) fn for_each_heading_of_path(path: &mut Path, visit: &mut dyn FnMut(&mut Heading)) {
    for leg in &mut path.legs {
        if let Motion::Line(heading, _) = &mut leg.motion {
            visit(heading);
        }
    }
    let of_legs =
        path.legs.iter_mut().flat_map(|leg| leg.probes.iter_mut().chain(leg.exclusions.iter_mut().flatten()));
    let probes = of_legs.chain(&mut path.probes).chain(path.exclusions.iter_mut().flatten());
    probes.filter_map(|probe| probe.place.heading_mut()).for_each(&mut *visit);
    for route in path.side_effects.iter_mut().flat_map(|effect| &mut effect.routes) {
        for_each_heading_of_path(route, visit);
    }
}

fn for_each_heading_of_condition(condition: &mut Condition, visit: &mut dyn FnMut(&mut Heading)) {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => {
            parts.iter_mut().for_each(|part| for_each_heading_of_condition(part, visit));
        }
        Condition::Not(inner) => for_each_heading_of_condition(inner, visit),
        Condition::Meets(Objective::Line { along, .. }, _) => along.iter_mut().for_each(visit),
        Condition::Patterns(patterns) => {
            patterns.iter_mut().flatten().for_each(|(heading, _)| visit(heading))
        }
        _ => {}
    }
}
