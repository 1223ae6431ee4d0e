//! Finds few paths that together say all the moves of a piece.
//!
//! A move that no path says yet is read as legs, and each reading is stretched. The one that says most is kept, with
//! those of its images that are right too. Paths that hold everywhere come first, and those with zones last.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet, FxHasher};
use zrf_base::{Budget, diagnostic::Span};
use zrf_definition::{Cell, Contents, ORDINARY, Path, Place, Probe, Range, SYMMETRIES};

use super::{cube::Cube, judge::Judge, parse::parse, stretch::Fence, table::MoveEffect, tabulate::domain_of};

const MOST_PATHS: usize = 600;
/// Moves that are tried against each other in one round.
const SEEDS: usize = 3;
/// Zones cost much more to find, so there only one move is tried, in its plainest readings.
const FENCED_READINGS: usize = 2;
/// Rounds without a path after which the next level begins.
const PATIENCE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Plain,
    /// It may be for one side, ask whether the piece has moved, or say what it becomes.
    WithTerms,
    Fenced,
}

/// A deed by its place in the table, and one of its conditions.
type Seed<'t> = (usize, &'t MoveEffect, &'t Cube);

struct Cover<'c, 'j> {
    judge: &'c mut Judge<'j>,
    /// Each with a hash of how it looks from the mover.
    open: Vec<(u64, Seed<'j>)>,
    paths: Vec<Path>,
}

/// The paths, and the block of a move that they do not say, if there is one. `None` if time runs out.
pub(super) fn cover<'j>(judge: &mut Judge<'j>, budget: Budget) -> Option<(Vec<Path>, Option<&'j Span>)> {
    let table = judge.table;
    let seeds = table
        .deeds
        .iter()
        .enumerate()
        .flat_map(|(at, (deed, own))| own.cubes.iter().map(move |cube| (at, deed, cube)));
    let live = seeds.filter(|(_, deed, cube)| cube.is_possible(&domain_of(judge.domains, deed.mover.seat)));
    let open = live.map(|seed| (shape(judge, seed), seed)).collect();
    let mut cover = Cover { judge, open, paths: Vec::new() };
    for level in [Level::Plain, Level::WithTerms, Level::Fenced] {
        let (mut barren, mut patience) = (FxHashSet::default(), PATIENCE);
        while patience > 0 && cover.paths.len() < MOST_PATHS {
            (!budget.is_spent()).then_some(())?;
            let seeds = cover.commonest(&barren, if level == Level::Fenced { 1 } else { SEEDS });
            let tried = |&(shape, seed): &(u64, Seed)| {
                let best = cover.best_for(seed, level);
                barren.extend(best.is_none().then_some(shape));
                best
            };
            match seeds.iter().filter_map(tried).min_by_key(|(gain, _)| Reverse(*gain)) {
                Some((_, path)) => cover.take_with_images(&path),
                None if seeds.is_empty() => break,
                None => patience -= 1,
            }
        }
    }
    let unsaid = cover.open.first().map(|(_, (deed, ..))| &table.deeds[*deed].span);
    Some((cover.without_repeats(), unsaid))
}

fn shape(judge: &Judge, (_, deed, cube): Seed) -> u64 {
    use std::hash::{Hash, Hasher};
    let (board, mover) = (&judge.definition.board, deed.mover);
    let seen = |cell: Cell| {
        board.offset(mover.origin.or(deed.landing)?, cell).map(|offset| offset.seen_by(mover.seat))
    };
    let mut tests: Vec<_> = cube.0.iter().map(|&(cell, test)| (seen(cell), test)).collect();
    let mut effects: Vec<_> = deed.effects.iter().map(|&(cell, effect)| (seen(cell), effect)).collect();
    tests.sort();
    effects.sort();
    let mut hasher = FxHasher::default();
    (
        tests,
        effects,
        deed.landing.map(seen),
        deed.becomes,
        mover.is_unmoved,
        deed.keeps_unmoved,
        &deed.kind,
        &deed.then,
    )
        .hash(&mut hasher);
    hasher.finish()
}

impl<'j> Cover<'_, 'j> {
    fn commonest(&self, barren: &FxHashSet<u64>, most: usize) -> Vec<(u64, Seed<'j>)> {
        let mut shapes = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        self.open
            .iter()
            .filter(|(shape, _)| !barren.contains(shape))
            .for_each(|&(shape, seed)| shapes.entry(shape).or_default().push(seed));
        shapes.sort_by_key(|_, seeds| Reverse(seeds.len()));
        // One from the middle of the board shows most of the rule.
        shapes.iter().take(most).map(|(&shape, seeds)| (shape, seeds[seeds.len() / 4])).collect()
    }

    /// Of two that say as much, the plainer.
    fn best_for(&self, (at, deed, cube): Seed, level: Level) -> Option<(usize, Path)> {
        let (judge, conditions) = (&*self.judge, &self.judge.table.deeds[at]);
        let (board, cube) =
            (&judge.definition.board, cube.widened(&conditions.cubes.iter().collect::<Vec<_>>()));
        let mut readings = parse(board, deed, &cube, false);
        readings.truncate(if level == Level::Fenced { FENCED_READINGS } else { usize::MAX });
        // Moves of a special kind often go to a named square.
        let may_jump = level == Level::Fenced || &*deed.kind != ORDINARY;
        if may_jump && cube.0.len() < 5 && !readings.first().is_some_and(|(path, _)| path.lands_by_jump()) {
            readings.extend(parse(board, deed, &cube, true).into_iter().take(1));
        }
        let shapes: Vec<_> =
            readings.iter().flat_map(|(path, ends)| self.at_edges(path, ends, deed, level)).collect();
        self.terms(deed, level).into_iter().find_map(|terms| {
            let mut found = Vec::new();
            for Path { legs, landing, probes, .. } in shapes.iter().cloned() {
                let path = Path { legs, landing, probes, ..terms.clone() }.at(Some(&conditions.span));
                if path.is_drop || !path.lands_by_jump() {
                    let mut free = path.clone();
                    free.legs.iter_mut().take(usize::from(path.is_drop)).for_each(|leg| leg.zone = None);
                    found
                        .extend((level != Level::Fenced).then(|| judge.stretch(free, Fence::None)).flatten());
                }
                found.extend(may_jump.then(|| judge.stretch_jump(&path, deed.mover)).into_iter().flatten());
                if level == Level::Fenced {
                    let fences = [Fence::Origin, Fence::Landing].into_iter().take(if path.lands_by_jump() {
                        1
                    } else {
                        2
                    });
                    found.extend(fences.filter_map(|fence| judge.stretch(path.clone(), fence)));
                }
            }
            found.into_iter().min_by_key(|(gain, _)| Reverse(*gain))
        })
    }

    /// One move does not show what the edge of the board does to its rule.
    fn at_edges(&self, path: &Path, ends: &[Cell], deed: &MoveEffect, level: Level) -> Vec<Path> {
        let mut lenient = path.clone();
        let probes = lenient.legs.iter_mut().flat_map(|leg| &mut leg.probes).chain(&mut lenient.probes);
        let is_ahead =
            |probe: &&mut Probe| matches!(probe.place, Place::Offset(_)) && !probe.test.has_facts();
        probes.filter(is_ahead).for_each(|probe| probe.test.contents = probe.test.contents | Contents::EDGE);
        let mut paths = vec![path.clone()];
        paths.extend((lenient != *path).then_some(lenient));
        for (number, &end) in ends.iter().enumerate().filter(|_| level == Level::WithTerms) {
            let Some((vector, _)) = path.legs[number].line() else { continue };
            if self.judge.definition.board.step(end, vector.seen_by(deed.mover.seat)).is_none() {
                let mut stopped = path.clone();
                stopped.legs[number]
                    .probes
                    .push(Probe { place: Place::Offset(vector), test: Contents::EDGE.into() });
                stopped.legs[number].probes.sort();
                paths.push(stopped);
            }
        }
        paths
    }

    fn terms(&self, deed: &MoveEffect, level: Level) -> Vec<Path> {
        let Judge { definition, piece, table, .. } = *self.judge;
        let plain = Path {
            is_drop: deed.mover.origin.is_none(),
            keeps_unmoved: deed.keeps_unmoved,
            leaves_copy: deed.leaves_copy,
            kind: deed.kind.clone(),
            then: deed.then.clone(),
            ..Path::new(Vec::new())
        };
        let has_states = table.movers.iter().any(|mover| mover.is_unmoved) && !plain.is_drop;
        let has_change = deed.becomes != piece || !definition.pieces[piece].promotions.is_empty();
        let mut all = vec![plain.clone()];
        if level != Level::Plain {
            all.extend(has_states.then_some(Path { is_first: Some(deed.mover.is_unmoved), ..plain }));
            all.extend(
                all.clone()
                    .into_iter()
                    .filter(|_| has_change)
                    .map(|terms| Path { becomes: Some(vec![deed.becomes]), ..terms }),
            );
            all.extend(
                (level == Level::WithTerms).then(|| Path { side: Some(deed.mover.seat), ..all[0].clone() }),
            );
        }
        all
    }

    fn take_with_images(&mut self, path: &Path) {
        for image in path.images(&SYMMETRIES) {
            if self.judge.accept(self.paths.len(), &image) {
                self.paths.push(image);
            }
        }
        self.open.retain(|&(_, (at, deed, cube))| !self.judge.is_said(at, deed.mover, cube));
    }

    /// A later path may say all that an earlier one did, or all that its longest routes do.
    fn without_repeats(self) -> Vec<Path> {
        let needed = |(number, mut path): (usize, Path)| {
            if self.judge.is_said_by_others(number, &path) {
                self.judge.withdraw(number);
                return None;
            }
            let whole = path.clone();
            for leg in 0..path.legs.len() {
                while let Some((_, range)) =
                    path.legs[leg].line().filter(|(_, range)| range.min < range.max && !range.is_endless())
                {
                    path.legs[leg].set_range(Range::exactly(range.max));
                    let is_needless = self.judge.is_said_by_others(number, &path);
                    path.legs[leg].set_range(Range { max: range.max - u8::from(is_needless), ..range });
                    if !is_needless {
                        break;
                    }
                }
            }
            if path != whole {
                self.judge.withdraw(number);
                self.judge.accept(number, &path);
            }
            Some(path)
        };
        self.paths.into_iter().enumerate().filter_map(needed).collect()
    }
}
