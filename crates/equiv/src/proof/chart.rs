//! What a failed proof hands to the search: positions to head for, and the moves that lead between contents.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use zrf_rules::{Square, interpreter::Piece};

use super::{
    Prover,
    circuit::{Input, Trait},
    model::Contents,
    solve::{Cube, by_place},
    step::Key,
};
use crate::{
    Side,
    matching::{Matching, Place},
};

/// A plan over more moves than this would take longer than playing at random.
const MOST_WAYS: usize = 300_000;

/// A place holds one of these contents.
pub(crate) type Need = (Place, Vec<u32>);

/// A position in which a rule differs, as far as it matters.
#[derive(Clone)]
pub(crate) struct Target {
    pub needs: Vec<Need>,
    /// If the last move matters, the needs are those before it, and this is it.
    pub last_move: Option<Key>,
}

/// A target as one side sees it.
#[derive(Clone)]
pub struct Example {
    /// Squares, each with what may stand there.
    pub squares: Vec<(Square, BTreeSet<Option<Piece>>)>,
    /// The start and end of a move that is then played.
    pub last_move: Option<(Option<Square>, Square)>,
}

pub(crate) struct Chart {
    pub matching: Matching,
    pub contents: Contents,
    pub tracks_attributes: bool,
    pub needs: IndexSet<Need>,
    pub ways: Vec<Way>,
}

/// A move, seen as a way to put contents on places.
pub(crate) struct Way {
    /// By their numbers in the chart.
    pub needs: Vec<u32>,
    pub gives: Vec<(Place, u32)>,
}

impl Prover<'_> {
    pub fn target(&mut self, mut cube: Cube) -> Target {
        let played = cube.iter().find_map(|answer| match *answer {
            (Input::Played(link), true) => Some(link as usize),
            _ => None,
        });
        if let Some(link) = played {
            let touched = self.touched_by(link);
            cube.retain(|(input, _)| !matches!(input, Input::Holds(place, _) if touched.contains(place)));
            let standing = self.standing(self.links[link].source);
            let before = self.model.circuit.and(standing, self.links[link].when);
            cube.extend(self.model.needs(before).0);
        }
        Target { needs: self.needs_of(&cube), last_move: played.map(|link| self.links[link].key) }
    }

    pub fn example(&self, target: &Target, side: Side) -> Example {
        let square = |place| self.model.matching.squares.member(place, side);
        let squares = target.needs.iter().filter_map(|(place, numbers)| {
            let pieces = numbers.iter().map(|&number| self.model.contents[*place][number as usize][side]);
            Some((square(*place)?, pieces.collect()))
        });
        let last_move = target.last_move.and_then(|(from, to)| Some((from.and_then(square), square(to)?)));
        Example { squares: squares.collect(), last_move }
    }

    fn needs_of(&self, cube: &Cube) -> Vec<Need> {
        let needs = by_place(cube)
            .into_iter()
            .map(|(place, answers)| (place, self.model.fitting(place, &answers).collect()));
        needs.filter(|(place, fitting): &Need| fitting.len() < self.model.contents[*place].len()).collect()
    }

    pub fn chart(&mut self) -> Chart {
        let (mut needs, mut ways) = (IndexSet::new(), Vec::<Way>::new());
        for flow in std::mem::take(&mut self.flows) {
            if ways.len() > MOST_WAYS {
                break;
            }
            let standing = self.standing(self.links[flow.link].source);
            let when = self.model.circuit.and(standing, flow.when);
            let cube = self.model.needs(when).0;
            for (content, origins) in self.yields(&flow) {
                let Some(number) = self.model.contents[flow.place].get_index_of(&content) else { continue };
                let origins =
                    origins.into_iter().flatten().map(|(at, n)| (Input::Holds(at, Trait::Is(n)), true));
                let own = self.needs_of(&cube.iter().copied().chain(origins).collect());
                let own: Vec<_> = own.into_iter().map(|need| needs.insert_full(need).0 as u32).collect();
                match ways.last_mut().filter(|way| way.needs == own) {
                    Some(way) => way.gives.push((flow.place, number as u32)),
                    None => ways.push(Way { needs: own, gives: vec![(flow.place, number as u32)] }),
                }
            }
        }
        let (contents, tracks_attributes) =
            (std::mem::take(&mut self.model.contents), self.model.tracks_attributes);
        Chart { matching: self.model.matching.clone(), contents, tracks_attributes, needs, ways }
    }
}
