//! Which blocks a path needs.
//!
//! ZRF has one mark, and an `add` forgets the effects before it. So only a path without effects gets loops that
//! add moves, and only one loop of those can be come back to. Every other choice gets a block of its own.

use std::ops::ControlFlow;

use super::block::Blocks;
use crate::{
    Cells, Contents, Effect, Leg, Motion, Path, PieceId, Place, Probe, Range, SEATS, Start, Test, Zone,
};

/// How a leg gets to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Fixed,
    /// To the first square that is not empty.
    Hop,
    /// To the last square that is.
    Run,
    /// It has several ends.
    Open,
}

/// What the piece must become, and whether it must land in each promotion zone.
type Fate = (PieceId, Vec<(Zone, bool)>);

/// A path in which the choices that get no loop have been made.
pub(super) struct Plan {
    pub path: Path,
    pub gaits: Vec<Gait>,
    pub meets_origin: bool,
    /// If its `add` cannot say so.
    pub fate: Option<Fate>,
}

impl Blocks<'_, '_> {
    pub fn plans(&self, path: &Path, most: usize) -> Option<Vec<Plan>> {
        let board = &self.definition.board;
        let meets_origin = self.meets_origin(path);
        let is_pure = path.lands_last()
            && !meets_origin
            && path.legs.iter().all(|leg| leg.effects.is_empty() && leg.start == Start::Previous);
        let creates_enemy = |effect: &Effect| matches!(effect, Effect::Create { is_enemy: true, .. });
        let mut paths = match path.legs.iter().flat_map(|leg| &leg.effects).any(creates_enemy) {
            true => SEATS
                .iter()
                .filter(|&&seat| path.is_for(seat))
                .map(|&seat| Path { side: Some(seat), ..path.clone() })
                .collect(),
            false => vec![path.clone()],
        };
        let (mut gaits, mut has_mark) = (Vec::new(), is_pure);
        for (number, leg) in path.legs.iter().enumerate() {
            let mut gait = gait(leg, meets_origin);
            let is_looped = match leg.line() {
                Some(_) if is_pure && number + 1 == path.legs.len() => true,
                Some((_, range)) if gait == Gait::Open && range.is_unbounded() => {
                    std::mem::take(&mut has_mark)
                }
                _ => false,
            };
            let choices: Vec<_> = match (leg.motion, gait) {
                (Motion::Jump, _) if !(path.is_drop && number == 0) => {
                    let cells: Cells =
                        leg.zone.as_ref().map_or_else(|| board.grid().collect(), |zone| &zone[0] | &zone[1]);
                    let only = |cell| {
                        SEATS.map(|seat| {
                            Cells::from_iter(Some(cell).filter(|cell| {
                                leg.zone.as_ref().is_none_or(|zone| zone[seat].contains(cell))
                            }))
                        })
                    };
                    cells.into_iter().map(|cell| Leg { zone: Some(only(cell)), ..leg.clone() }).collect()
                }
                (Motion::Line(vector, range), Gait::Open) if !is_looped => {
                    gait = Gait::Fixed;
                    let lengths = range.min..=range.max.min(board.max_steps(vector));
                    lengths
                        .map(|length| Leg {
                            motion: Motion::Line(vector, Range::exactly(length)),
                            ..leg.clone()
                        })
                        .collect()
                }
                _ => vec![leg.clone()],
            };
            gaits.push(gait);
            (paths.len() * choices.len() <= most).then_some(())?;
            let with = |path: &Path, leg: &Leg| {
                let mut path = path.clone();
                path.legs[number] = leg.clone();
                path
            };
            paths = paths.iter().flat_map(|path| choices.iter().map(move |leg| with(path, leg))).collect();
        }
        let fates = self.fates(path);
        let plan = |path: &Path, fate: &Option<_>| Plan {
            path: path.clone(),
            gaits: gaits.clone(),
            meets_origin,
            fate: fate.clone(),
        };
        (paths.len() * fates.len() <= most)
            .then(|| paths.iter().flat_map(|path| fates.iter().map(|fate| plan(path, fate))).collect())
    }

    /// An `add` promotes the last piece that moves, which is the wrong one if there are two.
    fn fates(&self, path: &Path) -> Vec<Option<Fate>> {
        if path.leg_with(Effect::Lift).is_none() {
            return vec![None];
        }
        if let Some(choices) = &path.becomes {
            return choices.iter().map(|&piece| Some((piece, Vec::new()))).collect();
        }
        let (mut fates, mut outside) = (Vec::new(), Vec::new());
        for rule in self.definition.pieces[self.piece].promotions.iter().filter(|_| path.landing.is_some()) {
            let zones: Vec<_> = outside.iter().cloned().chain([(rule.zone.clone(), true)]).collect();
            fates.extend(rule.choices.iter().map(|&piece| Some((piece, zones.clone()))));
            outside.push((rule.zone.clone(), false));
        }
        fates.into_iter().chain([Some((self.piece, outside))]).collect()
    }

    fn meets_origin(&self, path: &Path) -> bool {
        let board = &self.definition.board;
        // A test that fails on an empty square hides the route, so all are made to pass.
        let mut open = path.clone();
        open.probes.clear();
        for leg in &mut open.legs {
            leg.test = Test::ANY;
            leg.probes.iter_mut().for_each(|probe| probe.test = (Contents::ANY | Contents::EDGE).into());
        }
        let is_straight =
            path.legs.len() == 1 && path.tests().count() == 1 && path.legs[0].motion != Motion::Jump;
        let stays =
            path.legs.iter().filter(|leg| leg.motion == Motion::Stay && leg.start == Start::Origin).count();
        let meets = |seat, origin| {
            let mut patience = 10_000;
            let found = open.routes(board, seat, Some(origin), |route| {
                patience -= 1;
                let is_met =
                    patience == 0 || route.needs.iter().filter(|(cell, _)| *cell == origin).count() > stays;
                if is_met { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            found.is_break()
        };
        !path.is_drop
            && !is_straight
            && SEATS.iter().any(|&seat| board.cells().any(|origin| meets(seat, origin)))
    }
}

fn gait(leg: &Leg, meets_origin: bool) -> Gait {
    let Some((vector, range)) = leg.line().filter(|(_, range)| range.min < range.max) else {
        return Gait::Fixed;
    };
    let is_stopped = |probe: &Probe| probe.place == Place::Offset(vector) && !probe.test.contents.is_empty;
    match leg.test.contents {
        _ if meets_origin || !range.is_unbounded() => Gait::Open,
        contents if !contents.is_empty => Gait::Hop,
        Contents::EMPTY if leg.probes.iter().any(is_stopped) => Gait::Run,
        _ => Gait::Open,
    }
}
