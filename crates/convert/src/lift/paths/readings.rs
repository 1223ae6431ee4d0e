//! Other rules that one example of a move may stand for. It does not show, say, what the edge of the board does to its rule.

use zrf_definition::{Board, Contents, Leg, Motion, Path, Place, Probe, Range, Seat, Test};

use super::decompose::Decomposition;

/// The same path with probes that also pass beyond the edge. `None` if that changes nothing.
pub(super) fn with_probes_accepting_edge(path: &Path) -> Option<Path> {
    let mut lenient = path.clone();
    for probe in lenient.legs.iter_mut().flat_map(|leg| &mut leg.probes).chain(&mut lenient.probes) {
        if matches!(probe.place, Place::Offset(_)) && !probe.test.has_facts() {
            probe.test.contents = probe.test.contents | Contents::EDGE;
        }
    }
    (lenient != *path).then_some(lenient)
}

/// The same path with jumps to an empty square that avoid the origin. `None` if it has no such jump.
pub(super) fn with_jumps_elsewhere(path: &Path) -> Option<Path> {
    let mut avoiding = path.clone();
    for leg in &mut avoiding.legs {
        leg.ends_elsewhere = leg.motion == Motion::Jump && leg.test.admits_empty();
    }
    (avoiding != *path).then_some(avoiding)
}

/// A path that acts on a piece in passing, in one line, may stand for one that acts on any piece of an unbroken run.
pub(super) fn as_run_of_pieces(path: &Path) -> Option<Path> {
    let [member, end] = &path.legs[..] else { return None };
    let is_open =
        |leg: &Leg| leg.heading().is_some_and(|(_, range)| range == Range::ONCE) || leg.over == member.test;
    let is_run = path.landing.is_none()
        && member.heading()?.0 == end.heading()?.0
        && !member.test.admits_empty()
        && [member, end].into_iter().all(is_open)
        && [member.over, end.over].contains(&Test::EMPTY)
        && member.along.is_empty();
    let mut run = path.clone();
    run.legs.iter_mut().for_each(|leg| leg.over = member.test);
    is_run.then_some(run)
}

/// For each leg that ends at the edge in the example, the path in which it has to.
pub(super) fn with_leg_stopped_by_edge(
    decomposition: &Decomposition,
    board: &Board,
    seat: Seat,
) -> Vec<Path> {
    let mut paths = Vec::new();
    for (leg, &end) in decomposition.leg_ends.iter().enumerate() {
        let Some((heading, _)) = decomposition.path.legs[leg].heading() else { continue };
        if board.follow(end, heading, seat).is_none() {
            let mut path = decomposition.path.clone();
            let probes = &mut path.legs[leg].probes;
            probes.push(Probe { place: Place::Offset(heading), test: Contents::EDGE.into() });
            probes.sort();
            paths.push(path);
        }
    }
    paths
}
