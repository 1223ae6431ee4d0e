//! Writes paths in XBetza on boards where a move cannot be reduced to offsets, as a [`MoveSet`](crate::MoveSet) does.
//! A term is used only if it reads as exactly some of the paths.

use std::collections::BTreeSet;

use super::{ATOMS, CANONICAL_ATOMS, Spelling, geometry::TRIAGONAL, read_on, spell::ALL_DIRECTIONS};
use crate::{Board, Leg, Path};

pub(super) fn spell<'p>(paths: &[&'p Path], board: &Board) -> Spelling<'p> {
    let shapes: Vec<_> = paths.iter().map(|path| shape_of(path)).collect();
    let paths_of = |term: &str| -> Option<BTreeSet<usize>> {
        let read = read_on(term, board).ok()?.paths;
        read.iter().map(|path| shapes.iter().position(|shape| shape.as_ref() == Some(&path.legs))).collect()
    };
    let candidates: Vec<_> =
        catalogue(paths, board).into_iter().filter_map(|term| Some((paths_of(&term)?, term))).collect();

    let (mut terms, mut covered) = (Vec::new(), BTreeSet::new());
    // Of two terms that add equally many paths, the earlier in the catalogue is the simpler.
    while let Some((own, term)) =
        candidates.iter().rev().max_by_key(|(own, _)| own.difference(&covered).count())
        && !own.is_subset(&covered)
    {
        covered.extend(own);
        terms.push(term.clone());
    }
    let rest = paths.iter().enumerate().filter(|(index, _)| !covered.contains(index));
    Spelling { terms, rest: rest.map(|(_, &path)| path).collect() }
}

/// The legs without the zone of the landing, which is a modifier. `None` if there is more to the path's shape.
fn shape_of(path: &Path) -> Option<Vec<Leg>> {
    let mut legs = path.legs.clone();
    legs.last_mut()?.zone = None;
    (path.lands_last() && path.probes.is_empty() && !path.is_drop).then_some(legs)
}

/// The terms of one leg whose atoms the paths use, the simplest first.
fn catalogue(paths: &[&Path], board: &Board) -> Vec<String> {
    let first_legs = || paths.iter().filter_map(|path| path.legs.first()?.heading());
    let headings: BTreeSet<_> = first_legs().map(|(heading, _)| heading).collect();
    let limits: BTreeSet<_> =
        first_legs().map(|(_, range)| range.max).filter(|max| (2..10).contains(max)).collect();
    let is_used = |&atom: &char| {
        let leaps = read_on(&atom.to_string(), board).unwrap_or_default().paths;
        leaps.iter().filter_map(|path| path.legs[0].heading()).any(|(leap, _)| headings.contains(&leap))
    };
    let simple = ATOMS[..CANONICAL_ATOMS].iter().map(|&(atom, _)| atom);
    let mut terms = Vec::new();
    for atom in simple.chain([TRIAGONAL, 'K']).filter(is_used) {
        let rider = match atom {
            'W' => "R".into(),
            'F' => "B".into(),
            'K' => "Q".into(),
            _ => format!("{atom}0"),
        };
        let limited = limits.iter().map(|max| format!("{atom}{max}"));
        for form in [atom.into(), format!("p{rider}"), format!("g{rider}"), rider].into_iter().chain(limited)
        {
            for direction in ALL_DIRECTIONS.into_iter().flatten() {
                terms.extend(["", "m", "c"].map(|mode| format!("{direction}{mode}{form}")));
            }
        }
    }
    terms
}
