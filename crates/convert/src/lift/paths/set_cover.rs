//! Greedy set cover: picks a small set of paths that covers every move of a table.
//!
//! Each round takes a few uncovered moves as examples, builds candidate paths from them, and accepts the candidate that
//! covers most. Simple paths are tried until they cover nothing more, and only then more restricted ones.

use std::{cell::RefCell, cmp::Reverse, hash::BuildHasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use zrf_definition::{Leg, ORDINARY, Path, Range, Test};

use super::{
    InferredPaths,
    coverage::{Coverage, PathIndex},
    decompose::{Decomposition, Layout, decompose},
    examples::{self, Example},
    exclusions::Exclusions,
    generalize::{self, ScoredPath, ZoneAt},
    readings::{
        as_run_of_pieces, with_jumps_elsewhere, with_leg_stopped_by_edge, with_probes_accepting_edge,
    },
};
use crate::{
    SlowMove,
    lift::{OutOfTime, move_table::MoveEffect, side_effects},
};

/// A piece that needs more paths has no regular rule.
const MAX_PATHS: usize = 400;
/// After so many rounds, a stage ends if at its present rate it would need more paths than that.
const ROUNDS_BEFORE_PROJECTING: usize = 12;
/// How many examples compete in one round.
const EXAMPLES_PER_ROUND: usize = 3;
/// Zones cost much more to find, so a round tries only one example, in its simplest decompositions.
const DECOMPOSITIONS_WITH_ZONES: usize = 2;
/// After so many rounds without a path, the next stage begins.
const MAX_FAILED_ROUNDS: usize = 16;
/// A move that tests more squares than this travels along a line, and is not tried as a jump.
const MAX_TESTS_OF_A_JUMP: usize = 4;

/// How restricted the candidate paths may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// A path holds for both sides, on every square, in every state.
    Unrestricted,
    /// It may be for one side, depend on whether the piece has moved, or say what the piece becomes.
    WithModifiers,
    /// It may start or land in a zone.
    WithZones,
}

impl Example<'_> {
    /// Moves of a special kind, such as those of a set-up phase, often go to a named square.
    fn may_jump(&self, stage: Stage) -> bool {
        stage == Stage::WithZones || &*self.effect.kind != ORDINARY
    }
}

pub(super) fn cover(coverage: &mut Coverage) -> Result<InferredPaths, OutOfTime> {
    let mut cover = SetCover {
        uncovered: examples::all(coverage),
        coverage,
        paths: Vec::new(),
        generalized: RefCell::default(),
    };
    for stage in [Stage::Unrestricted, Stage::WithModifiers, Stage::WithZones] {
        cover.run_stage(stage)?;
    }
    let uncovered =
        cover.uncovered.first().map(|example| cover.coverage.table.moves[example.index].span.clone());
    Ok(InferredPaths { paths: cover.into_irredundant_paths(), uncovered })
}

/// The first of those that cover most. Candidates come simplest first, so that is the simplest.
fn best_of(candidates: Vec<ScoredPath>) -> Option<Path> {
    // A slide over anything adds to the same moves as a leap and a slide do, but covers them whole.
    let flies =
        |leg: &Leg| leg.over == Test::ANY && leg.heading().is_some_and(|(_, range)| range.is_unbounded());
    let merit = |candidate: &ScoredPath| Reverse((candidate.gain, candidate.path.legs.iter().any(flies)));
    candidates.into_iter().min_by_key(merit).map(|best| best.path)
}

struct SetCover<'s, 't> {
    coverage: &'s mut Coverage<'t>,
    uncovered: Vec<Example<'t>>,
    paths: Vec<Path>,
    /// What each path, by its hash, generalises to without a zone. The losers of a round come again in the next.
    generalized: RefCell<FxHashMap<u64, Option<Path>>>,
}

impl<'t> SetCover<'_, 't> {
    fn run_stage(&mut self, stage: Stage) -> Result<(), OutOfTime> {
        let count = if stage == Stage::WithZones { 1 } else { EXAMPLES_PER_ROUND };
        let (mut failed_shapes, mut failed_rounds) = (FxHashSet::default(), 0);
        // The number of paths and of uncovered examples before each round that found a path.
        let mut history = Vec::new();
        while failed_rounds < MAX_FAILED_ROUNDS && !self.is_hopeless(&history) {
            if self.coverage.budget.is_spent() {
                return Err(self.out_of_time());
            }
            let examples = examples::commonest(&self.uncovered, count, &failed_shapes);
            if examples.is_empty() {
                break;
            }
            let (mut candidates, mut tried) = (Vec::new(), Vec::new());
            for example in examples {
                let shapes = self.shapes(example, stage);
                // The commonest examples are often one rule in several directions.
                let simplest =
                    shapes.first().map(|shape| (shape.clone(), &example.effect.kind, example.effect.becomes));
                if !candidates.is_empty()
                    && simplest.as_ref().is_some_and(|simplest| tried.contains(simplest))
                {
                    continue;
                }
                if let Some((shape, kind, becomes)) = simplest {
                    tried.extend(
                        self.coverage.lines.images(&shape).into_iter().map(|image| (image, kind, becomes)),
                    );
                }
                let found = self.candidates(example, &shapes, stage);
                if found.is_empty() {
                    failed_shapes.insert(example.shape);
                }
                candidates.extend(found);
            }
            match best_of(candidates) {
                Some(path) => {
                    history.push((self.paths.len(), self.uncovered.len()));
                    self.accept_with_symmetries(&path);
                }
                None => failed_rounds += 1,
            }
        }
        if self.coverage.budget.is_spent() { Err(self.out_of_time()) } else { Ok(()) }
    }

    fn out_of_time(&self) -> OutOfTime {
        let Coverage { definition, piece, table, .. } = *self.coverage;
        let example = examples::commonest(&self.uncovered, 1, &FxHashSet::default()).pop();
        OutOfTime(example.map(|example| SlowMove {
            piece: definition.pieces[piece].name.clone(),
            span: table.moves[example.index].span.clone(),
        }))
    }

    fn is_hopeless(&self, history: &[(usize, usize)]) -> bool {
        let (paths, uncovered) = (self.paths.len(), self.uncovered.len());
        let Some(&(paths_before, uncovered_before)) = history.iter().nth_back(ROUNDS_BEFORE_PROJECTING)
        else {
            return paths >= MAX_PATHS;
        };
        paths + uncovered * (paths - paths_before) / (uncovered_before - uncovered).max(1) > MAX_PATHS
    }

    /// The sound generalisations of an example, under the simplest modifiers that have any.
    fn candidates(&self, example: Example, shapes: &[Path], stage: Stage) -> Vec<ScoredPath> {
        let span = &self.coverage.table.moves[example.index].span;
        for modifiers in self.modifier_choices(example.effect, stage) {
            let mut candidates = Vec::new();
            for Path { legs, landing, probes, exclusions, .. } in shapes.iter().cloned() {
                let path = Path { legs, landing, probes, exclusions, ..modifiers.clone() }.at(Some(span));
                if stage != Stage::WithZones {
                    candidates.extend(self.generalize_everywhere(&path));
                }
                if example.may_jump(stage) {
                    // One that covers little is probably a line that needs a later stage.
                    let is_telling =
                        |jump: &ScoredPath| stage == Stage::WithZones || jump.gain > self.count_like(example);
                    let jumps = generalize::jump_targets(self.coverage, &path, example.effect.mover);
                    let acting = generalize::jumped_squares(self.coverage, &path, example.effect.mover);
                    candidates.extend(jumps.into_iter().chain(acting).filter(is_telling));
                }
                if stage == Stage::WithZones {
                    candidates.extend(generalize::within_zone(self.coverage, path.clone(), ZoneAt::Origin));
                    if !path.lands_by_jump() {
                        candidates.extend(generalize::within_zone(self.coverage, path, ZoneAt::Landing));
                    }
                }
            }
            if !candidates.is_empty() {
                return candidates;
            }
        }
        Vec::new()
    }

    /// How many uncovered examples have the shape of this one.
    fn count_like(&self, example: Example) -> usize {
        self.uncovered.iter().filter(|other| other.shape == example.shape).count()
    }

    /// A drop may go anywhere, but any other jump is nothing without its zone.
    fn generalize_everywhere(&self, path: &Path) -> Option<ScoredPath> {
        if path.lands_by_jump() && !path.is_drop {
            return None;
        }
        let mut path = path.clone();
        if path.is_drop
            && let Some(jump) = path.legs.first_mut()
        {
            jump.zone = None;
        }
        let hash = FxBuildHasher.hash_one(&path);
        let mut known = self.generalized.borrow_mut();
        let general = known.entry(hash).or_insert_with(|| generalize::everywhere(self.coverage, path));
        generalize::score(self.coverage, general.clone()?)
    }

    /// The legs and probes that may be the rule behind an example.
    fn shapes(&self, example: Example, stage: Stage) -> Vec<Path> {
        let board = &self.coverage.definition.board;
        let guard = &self.coverage.table.moves[example.index];
        let condition =
            example.condition.weakened_within(&guard.disjunction()).with_types_excluded(&|cell| {
                Some(cell) == example.effect.landing
                    || example.effect.leg_effects.iter().any(|own| own.0 == cell)
            });
        let mut decompositions = decompose(self.coverage, example.effect, &condition, Layout::Line);
        if stage == Stage::WithZones {
            decompositions.truncate(DECOMPOSITIONS_WITH_ZONES);
        }
        let is_jump_already = decompositions.first().is_some_and(|best| best.path.lands_by_jump());
        if example.may_jump(stage) && !is_jump_already && condition.tests().len() <= MAX_TESTS_OF_A_JUMP {
            decompositions.extend(
                decompose(self.coverage, example.effect, &condition, Layout::Jump).into_iter().next(),
            );
        }
        if stage != Stage::Unrestricted {
            decompositions.extend(decompose(
                self.coverage,
                example.effect,
                &condition,
                Layout::LineWithNamedSquares,
            ));
        }
        if !condition.exclusions().is_empty() {
            let exclusions = Exclusions {
                board,
                lines: self.coverage.lines,
                mover: example.effect.mover,
                condition: &condition,
            };
            let with_exclusions = |own: &Decomposition| {
                let paths = exclusions.added_to(own).into_iter();
                paths.map(|path| Decomposition { path, leg_ends: own.leg_ends.clone() }).collect::<Vec<_>>()
            };
            decompositions = decompositions.iter().flat_map(with_exclusions).collect();
        }
        let mut shapes = Vec::new();
        for decomposition in &decompositions {
            shapes.push(decomposition.path.clone());
            shapes.extend(with_probes_accepting_edge(&decomposition.path));
            shapes.extend(as_run_of_pieces(&decomposition.path));
            if example.effect.mover.origin.is_some() && !self.coverage.table.is_of_side_effects {
                shapes.extend(with_jumps_elsewhere(&decomposition.path));
            }
            if stage == Stage::WithModifiers {
                shapes.extend(with_leg_stopped_by_edge(decomposition, board, example.effect.mover.seat));
            }
        }
        shapes
    }

    /// Paths without legs, whose modifiers a candidate may take. The least restricted come first.
    fn modifier_choices(&self, effect: &MoveEffect, stage: Stage) -> Vec<Path> {
        let Coverage { definition, piece, table, .. } = *self.coverage;
        let plain = Path {
            is_drop: effect.mover.origin.is_none(),
            keeps_unmoved: effect.keeps_unmoved,
            leaves_copy: effect.leaves_copy,
            side_effects: side_effects::placeholder(effect.side_effects),
            kind: effect.kind.clone(),
            then: effect.then.clone(),
            ..Path::new(Vec::new())
        };
        let mut choices = vec![plain.clone()];
        if stage == Stage::Unrestricted {
            return choices;
        }
        if !plain.is_drop && table.movers.iter().any(|mover| mover.is_unmoved) {
            choices.push(Path { is_first: Some(effect.mover.is_unmoved), ..plain.clone() });
        }
        if effect.becomes != piece || !definition.pieces[piece].promotions.is_empty() {
            for choice in choices.clone() {
                choices.push(Path { becomes: Some(vec![effect.becomes]), ..choice });
            }
        }
        if stage == Stage::WithModifiers {
            choices.push(Path { side: Some(effect.mover.seat), ..plain });
        }
        choices
    }

    /// Accepts the path, and each of its rotations and reflections that is sound and adds something.
    fn accept_with_symmetries(&mut self, path: &Path) {
        for image in self.coverage.lines.images(path) {
            if self.coverage.try_accept(self.paths.len(), &image) {
                self.paths.push(image);
            }
        }
        self.uncovered
            .retain(|example| !self.coverage.covers(example.index, example.effect.mover, example.condition));
    }

    /// A later path may cover all that an earlier one did, or all that its longest routes did.
    fn into_irredundant_paths(self) -> Vec<Path> {
        let mut kept = Vec::new();
        for (index, path) in self.paths.into_iter().enumerate() {
            if self.coverage.is_covered_by_others(index, &path) {
                self.coverage.retract(index);
                continue;
            }
            let shortened = without_redundant_lengths(self.coverage, index, path.clone());
            if shortened != path {
                self.coverage.retract(index);
                self.coverage.try_accept(index, &shortened);
            }
            kept.push(shortened);
        }
        kept
    }
}

/// Shortens each leg of limited range for as long as other paths cover its longest routes.
fn without_redundant_lengths(coverage: &Coverage, index: PathIndex, mut path: Path) -> Path {
    for leg in 0..path.legs.len() {
        let Some((_, mut range)) = path.legs[leg].heading() else { continue };
        while range.min < range.max && !range.is_unbounded() {
            path.legs[leg].set_range(Range::exactly(range.max));
            if !coverage.is_covered_by_others(index, &path) {
                break;
            }
            range.max -= 1;
        }
        path.legs[leg].set_range(range);
    }
    path
}
