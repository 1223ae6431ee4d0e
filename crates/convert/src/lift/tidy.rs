//! Says the same moves as a person would: one zone for a piece, whole ranks, sides and first moves.

use zrf_definition::{CAPTURE, Cells, Definition, Motion, ORDINARY, Path, SEATS, Seat, Zone};

use super::{
    judge::{Finding, Judge},
    tabulate::domain_of,
};

type ZoneOf = fn(&mut Path) -> Option<&mut Option<Zone>>;

impl Judge<'_> {
    pub fn tidy(&self, paths: Vec<Path>) -> Vec<Path> {
        let mut paths = self
            .confined(&paths)
            .unwrap_or_else(|| paths.into_iter().map(|path| self.with_neat_zones(path)).collect());
        let mut joined: Vec<Path> = Vec::new();
        for path in paths.drain(..) {
            let is_alike =
                |other: &&mut Path| Path { becomes: path.becomes.clone(), ..(*other).clone() } == path;
            match (joined.iter_mut().filter(|other| other.becomes.is_some()).find(is_alike), &path.becomes) {
                (Some(Path { becomes: Some(known), .. }), Some(more)) => known.extend(more),
                _ => joined.push(path),
            }
        }
        joined
    }

    /// With one zone for all the landings in place of any others, if that is the same.
    fn confined(&self, paths: &[Path]) -> Option<Vec<Path>> {
        let is_fenced = |path: &Path| path.from.is_some() || path.landing_zone().is_some();
        paths.iter().any(is_fenced).then_some(())?;
        let mut zone = Zone::default();
        for (deed, conditions) in self.table.deeds.iter().filter(|(deed, _)| deed.mover.origin.is_some()) {
            let (seat, domain) = (deed.mover.seat, domain_of(self.domains, deed.mover.seat));
            let is_quiet = |&cell: &_| {
                conditions
                    .cubes
                    .iter()
                    .any(|cube| cube.test(cell).contents.is_empty && cube.is_possible(&domain))
            };
            zone[seat].extend(deed.landing.filter(is_quiet));
        }
        let confine = |path: &Path| {
            let is_inside = self.each_route(path, |trial| {
                trial.landing.is_some_and(|cell| zone[trial.mover.seat].contains(&cell))
            });
            let mut inside = Path { from: None, ..path.clone() };
            match path.landing.filter(|&leg| is_inside && path.legs[leg].motion != Motion::Jump) {
                Some(leg) => inside.legs[leg].zone = Some(zone.clone()),
                None => return (!is_fenced(path)).then(|| path.clone()),
            }
            self.gain(&inside).map(|_| inside)
        };
        let mut confined: Vec<_> = paths.iter().map(confine).collect::<Option<_>>()?;
        let mut seen = Vec::new();
        confined.retain(|path| {
            !seen.contains(path) && {
                seen.push(path.clone());
                true
            }
        });
        Some(confined)
    }

    fn with_neat_zones(&self, mut path: Path) -> Path {
        let board = &self.definition.board;
        let is_right = |path: &Path| self.each_route(path, |trial| trial.finding != Finding::Wrong);
        let zones: [ZoneOf; 2] =
            [|path| Some(&mut path.from), |path| Some(&mut path.legs[path.landing?].zone)];
        for zone_of in zones {
            let Some(zone) = zone_of(&mut path).and_then(|zone| zone.clone()) else { continue };
            let only = SEATS.into_iter().find(|&seat| zone[seat.other()].is_empty());
            let ranks = |cells: &Cells| {
                (0..board.height())
                    .map(|north| board.rank(north))
                    .filter(|rank| !rank.is_disjoint(cells))
                    .flatten()
                    .chain(cells.clone())
                    .collect()
            };
            let both = board.zone(&zone[Seat::South] | &board.mirrored(&zone[Seat::North]));
            let is_jump = path.lands_by_jump();
            let open = [(None, None), (None, only)].into_iter().filter(|_| !is_jump);
            let neater = [both.each_ref().map(ranks), both.clone(), zone.each_ref().map(ranks)]
                .map(|zone| (Some(zone), None));
            let with = |(zone, side): (Option<Zone>, Option<Seat>)| {
                let mut other = Path { side: path.side.or(side), ..path.clone() };
                *zone_of(&mut other)? = zone;
                Some(other).filter(is_right)
            };
            path = open.chain(neater).find_map(with).unwrap_or(path);
        }
        path
    }
}

/// What can be said only once all the pieces are known.
pub(super) fn finish(definition: &mut Definition) {
    let kinds: Vec<_> = definition
        .pieces
        .iter()
        .flat_map(|piece| &piece.paths)
        .map(|path| path.kind.clone())
        .chain([ORDINARY.into(), CAPTURE.into()])
        .collect();
    definition.turns.priority.retain(|kind| kinds.contains(kind));
    let minds_moving = definition.minds_moving();
    for (piece, minds) in definition.pieces.iter_mut().zip(minds_moving) {
        for path in &mut piece.paths {
            path.keeps_unmoved &= minds;
            path.then = path.then.take().filter(|then| kinds.contains(then));
        }
    }
    for id in 0..definition.pieces.len() {
        let (starts, never_returns) =
            (SEATS.map(|seat| definition.starts(Some(seat), id)), definition.never_returns(id));
        let home = starts.each_ref().map(|cells| {
            cells
                .first()
                .and_then(|&cell| definition.board.place(cell))
                .map(|place| definition.board.rank(place.north))
                .unwrap_or_default()
        });
        for path in &mut definition.pieces[id].paths {
            if never_returns
                && path.is_first.is_none()
                && path.from.as_ref().is_some_and(|from| [&starts, &home].contains(&from))
            {
                (path.from, path.is_first) = (None, Some(true));
            }
        }
    }
}
