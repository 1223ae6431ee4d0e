//! Rewrites inferred paths as a person would write them: with one zone for a piece, whole ranks and first moves.

use zrf_definition::{
    Board, CAPTURE, Cell, Cells, Definition, Motion, MoveKind, ORDINARY, Path, Piece, PieceId, Range, Start,
    Zone,
};

use super::{coverage::Coverage, generalize::ZoneAt};
use crate::lift::condition::Condition;

/// A piece with more leaps than a king and a knight together may be meant to reach any square.
const MAX_LEAPS: usize = 16;

/// Simplifies the paths of one piece. Each rewritten path is still sound.
pub(super) fn simplify_paths(coverage: &Coverage, paths: Vec<Path>) -> Vec<Path> {
    let paths = with_united_jumps(with_jumps(coverage, paths));
    let paths = with_one_landing_zone(coverage, &paths).unwrap_or_else(|| {
        let simplify = |path| {
            let path = with_simplest_zone(coverage, path, ZoneAt::Origin);
            with_simplest_zone(coverage, path, ZoneAt::Landing)
        };
        paths.into_iter().map(simplify).collect()
    });
    merge_promotion_choices(paths)
}

/// Replaces paths that differ only in the direction of one leap, if they are many, by one that jumps anywhere.
fn with_jumps(coverage: &Coverage, mut paths: Vec<Path>) -> Vec<Path> {
    let as_jump = |path: &Path, leg: usize| {
        path.legs.get(leg)?.heading().filter(|&(_, range)| range == Range::ONCE)?;
        let mut jump = path.clone();
        (jump.legs[leg].motion, jump.legs[leg].start) = (Motion::Jump, Start::Previous);
        Some(jump)
    };
    for leg in 0..paths.iter().map(|path| path.legs.len()).max().unwrap_or(0) {
        let mut jumps: Vec<_> = paths.iter().filter_map(|path| as_jump(path, leg)).collect();
        while let Some(jump) = jumps.pop() {
            let count = 1 + jumps.extract_if(.., |other| *other == jump).count();
            if count > MAX_LEAPS && coverage.is_sound(&jump) {
                paths.retain(|path| as_jump(path, leg).as_ref() != Some(&jump));
                paths.push(jump);
            }
        }
    }
    paths
}

/// Paths that differ only in the zone of one jump are one path with both zones.
fn with_united_jumps(paths: Vec<Path>) -> Vec<Path> {
    let mut united: Vec<Path> = Vec::new();
    for path in paths {
        let absorb = |known: &mut Path| {
            let leg = known.legs.iter().zip(&path.legs).position(|(own, other)| own != other)?;
            let (zone, more) = known.legs[leg].zone.as_ref().zip(path.legs[leg].zone.as_ref())?;
            let both: Zone = zone.iter().zip(more.iter()).map(|(own, other)| own | other).collect();
            let mut alike = known.clone();
            alike.legs[leg].zone = Some(more.clone());
            (alike == path && path.legs[leg].motion == Motion::Jump)
                .then(|| known.legs[leg].zone = Some(both))
        };
        if united.iter_mut().find_map(absorb).is_none() {
            united.push(path);
        }
    }
    united
}

fn has_zone(path: &Path) -> bool {
    path.from.is_some() || path.landing_zone().is_some()
}

/// Replaces all zones with a single one in which the piece must land, as for a king in its palace. `None` if there are
/// no zones, or if that would change the moves.
fn with_one_landing_zone(coverage: &Coverage, paths: &[Path]) -> Option<Vec<Path>> {
    if !paths.iter().any(has_zone) {
        return None;
    }
    let (landings, definition) = (quiet_landings(coverage), coverage.definition);
    let includes_them =
        |named: &&Zone| definition.seats().all(|seat| named[seat].is_superset(&landings[seat]));
    let named = definition.zone_names.iter().map(|(_, named)| named).filter(includes_them);
    named.chain([&landings]).find_map(|region| all_confined_to(region, coverage, paths))
}

fn all_confined_to(region: &Zone, coverage: &Coverage, paths: &[Path]) -> Option<Vec<Path>> {
    let mut confined = Vec::new();
    for path in paths {
        let path = confined_to(region, coverage, path)?;
        if !confined.contains(&path) {
            confined.push(path);
        }
    }
    Some(confined)
}

/// The squares that the piece can move to without capturing.
fn quiet_landings(coverage: &Coverage) -> Zone {
    let mut region = Zone::default();
    for (effect, guard) in coverage.table.moves.iter().filter(|(effect, _)| effect.mover.origin.is_some()) {
        let Some(landing) = effect.landing else { continue };
        let domain = coverage.domains.seen_by(effect.mover.seat);
        let is_quiet = |condition: &Condition| {
            condition.test_on(landing).contents.is_empty && condition.is_satisfiable(&domain)
        };
        if guard.conditions.iter().any(is_quiet) {
            region[effect.mover.seat].insert(landing);
        }
    }
    region
}

/// The path with `region` in place of its zones. A path that leaves the region is kept only if it has no zone.
fn confined_to(region: &Zone, coverage: &Coverage, path: &Path) -> Option<Path> {
    let lands_inside = coverage
        .all_routes(path, |route| route.landing.is_some_and(|cell| region[route.mover.seat].contains(&cell)));
    match path.landing {
        Some(leg) if lands_inside && path.legs[leg].motion != Motion::Jump => {
            let mut confined = Path { from: None, ..path.clone() };
            confined.legs[leg].zone = Some(region.clone());
            coverage.is_sound(&confined).then_some(confined)
        }
        _ if has_zone(path) => None,
        _ => Some(path.clone()),
    }
}

/// Widens one zone of a path to the simplest that is sound: no zone, no zone but only one side, a zone of the source,
/// whole ranks mapped to every side, the same squares mapped to every side, or whole ranks.
fn with_simplest_zone(coverage: &Coverage, path: Path, zone_at: ZoneAt) -> Path {
    let board = &coverage.definition.board;
    let zone = match zone_at {
        ZoneAt::Origin => path.from.as_ref(),
        ZoneAt::Landing => path.landing_zone(),
        ZoneAt::Jump(_) => None,
    };
    let Some(zone) = zone else { return path };
    let with_zone = |zone: Option<Zone>| {
        let mut changed = path.clone();
        match (zone_at, path.landing) {
            (ZoneAt::Landing, Some(leg)) => changed.legs[leg].zone = zone,
            _ => changed.from = zone,
        }
        changed
    };

    let mut candidates = Vec::new();
    if !path.lands_by_jump() {
        let mut users = board.seats().filter(|&seat| !zone[seat].is_empty());
        let only_side = users.next().filter(|_| users.next().is_none());
        candidates.extend([with_zone(None), Path { side: path.side.or(only_side), ..with_zone(None) }]);
    }
    let named = coverage.definition.zone_names.iter().map(|(_, named)| named);
    let includes_it = |named: &&Zone| board.seats().all(|seat| named[seat].is_superset(&zone[seat]));
    candidates.extend(named.filter(includes_it).map(|named| with_zone(Some(named.clone()))));
    let is_in_some_image = |&cell: &Cell| {
        board.seats().any(|seat| board.image(cell, seat).is_some_and(|image| zone[seat].contains(&image)))
    };
    let symmetric = board.zone(board.cells().filter(is_in_some_image).collect());
    let symmetric = board.zone_by(|seat| &symmetric[seat] | &zone[seat]);
    let wider_zones = [whole_ranks(&symmetric, board), symmetric, whole_ranks(zone, board)];
    candidates.extend(wider_zones.map(|zone| with_zone(Some(zone))));
    candidates.into_iter().find(|candidate| coverage.is_sound(candidate)).unwrap_or(path)
}

fn whole_ranks(zone: &Zone, board: &Board) -> Zone {
    zone.map(|cells| {
        let ranks = (0..board.height()).map(|north| board.rank(north));
        ranks.filter(|rank| !rank.is_disjoint(cells)).flatten().chain(cells.iter().copied()).collect()
    })
}

/// Paths that differ only in what the piece becomes are one path with a choice.
fn merge_promotion_choices(paths: Vec<Path>) -> Vec<Path> {
    let mut merged: Vec<Path> = Vec::new();
    for path in paths {
        let is_same_move = |other: &&mut Path| {
            other.becomes.is_some() && Path { becomes: path.becomes.clone(), ..(*other).clone() } == path
        };
        match (merged.iter_mut().find(is_same_move), &path.becomes) {
            (Some(Path { becomes: Some(choices), .. }), Some(more)) => choices.extend(more),
            _ => merged.push(path),
        }
    }
    merged
}

/// The simplifications that need the paths of all pieces.
pub(in crate::lift) fn simplify_definition(definition: &mut Definition) {
    drop_unused_modifiers(definition);
    for piece in 0..definition.pieces.len() {
        replace_home_zones_with_first_moves(definition, piece);
        drop_unused_promotions(&mut definition.pieces[piece], piece);
    }
}

/// Drops references to kinds that no path has, and `keeps_unmoved` where no rule asks whether the piece has moved.
fn drop_unused_modifiers(definition: &mut Definition) {
    let paths = definition.pieces.iter().flat_map(|piece| &piece.paths);
    let kinds: Vec<MoveKind> =
        paths.map(|path| path.kind.clone()).chain([ORDINARY.into(), CAPTURE.into()]).collect();
    definition.turns.priority.retain(|kind| kinds.contains(kind));
    let tracks_unmoved = definition.tracks_unmoved();
    for (piece, tracks_unmoved) in definition.pieces.iter_mut().zip(tracks_unmoved) {
        for path in &mut piece.paths {
            path.keeps_unmoved &= tracks_unmoved;
            path.then.take_if(|next| !kinds.contains(next));
        }
    }
}

/// Drops the promotions of a piece whose moves all say what it becomes.
fn drop_unused_promotions(piece: &mut Piece, id: PieceId) {
    let has_special_moves = !piece.en_passant.is_empty() || !piece.castlings.is_empty();
    if !has_special_moves && piece.paths.iter().all(|path| path.becomes.is_some()) {
        piece.promotions.clear();
        piece.paths.iter_mut().for_each(|path| _ = path.becomes.take_if(|choices| *choices == [id]));
    }
}

/// For a piece that can never return to where it starts, a move from there is a first move.
fn replace_home_zones_with_first_moves(definition: &mut Definition, piece: PieceId) {
    if !definition.unusual_features().is_empty() || !definition.is_unmoved_iff_on_start_cell(piece) {
        return;
    }
    let board = &definition.board;
    let start_squares = board.zone_by(|seat| definition.starts(Some(seat), piece));
    let rank_of_first = |cells: &Cells| Some(board.rank(board.coordinates(*cells.first()?)?.north));
    let start_ranks = start_squares.map(|cells| rank_of_first(cells).unwrap_or_default());
    for path in &mut definition.pieces[piece].paths {
        let is_from_home =
            path.from.as_ref().is_some_and(|from| *from == start_squares || *from == start_ranks);
        if is_from_home && path.is_first.is_none() {
            path.from = None;
            path.is_first = Some(true);
        }
    }
}
