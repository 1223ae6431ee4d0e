//! Decomposes one move from one square into legs.
//!
//! A move tests and changes some squares. Each must be the end of a leg, be passed over by one, or be probed from the
//! side. There are many ways to arrange that, so a branch-and-bound search keeps the few that cost least. The costs
//! only express taste: few legs, short steps and no turns are what a rule most likely is.

use zrf_definition::{
    Board, Cell, Effect, Heading, Leg, Motion, Path, Place, Probe, Range, Start, Test, Vector,
};

use super::coverage::Coverage;
use crate::lift::{board::LineIndex, condition::Condition, move_table::MoveEffect};

const KEPT_DECOMPOSITIONS: usize = 4;
const MAX_LEGS: usize = 6;
/// A set of squares must fit in a `u64`.
const MAX_SQUARES: usize = 60;
/// The search stops after so many nodes, or after ten times as many if it has found nothing.
const MAX_NODES: usize = 3_000;
const MAX_NODES_WITHOUT_RESULT: usize = 10 * MAX_NODES;

/// A move that only looks at so many squares may be testing a neighbourhood.
const MIN_NEIGHBOURHOOD: usize = 3;

const LEG_COST: usize = 10;
/// For each square by which a step is longer than a king's, up to two.
const LONG_STEP_COST: usize = 3;
/// For a leg that does not start where the one before it ended.
const RESTART_COST: usize = 2;
const TURN_COST: usize = 1;
/// An offset is easier to read than a link.
const LINK_COST: usize = 1;
/// For a line that passes over something other than empty squares.
const PASSING_PIECES_COST: usize = 2;
/// For a line that passes over anything. One long leap is simpler, but the line may cover more.
const FLIGHT_COST: usize = 2 * LONG_STEP_COST + 1;
/// For a leg that passes a square for the second time, or that only looks at a square after the piece has landed.
const DETOUR_COST: usize = 4;
/// Probing the next square straight ahead is the cheapest way to account for a square.
const PROBE_AHEAD_COST: usize = LEG_COST - 1;
/// Any other probe of an adjacent square, and the extra for each square of distance beyond that.
const PROBE_ASIDE_COST: usize = LEG_COST + 1;
const PROBE_DISTANCE_COST: usize = 4;

/// A path whose legs have exactly the lengths of the one move. It has only its shape: legs, landing and probes.
pub(super) struct Decomposition {
    pub path: Path,
    /// Where each leg ends in that move.
    pub leg_ends: Vec<Cell>,
}

/// How a decomposition begins, and reaches the squares that it only tests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// A line from the origin, unless the move has none to its landing, as a drop does not.
    Line,
    /// A jump to a named square: the landing, or else the first square that is changed.
    Jump,
    /// A line, and each square that the legs need not reach is tested by its name.
    LineWithNamedSquares,
}

/// The cheapest decompositions, the best first.
pub(super) fn decompose(
    coverage: &Coverage,
    effect: &MoveEffect,
    condition: &Condition,
    layout: Layout,
) -> Vec<Decomposition> {
    let origin = effect.mover.origin;
    let tested = condition.tests().iter().map(|&(cell, _)| cell);
    let changed = effect.leg_effects.iter().map(|&(cell, _)| cell);
    let mut cells: Vec<_> =
        tested.chain(changed).chain(effect.landing).filter(|&cell| Some(cell) != origin).collect();
    cells.sort();
    cells.dedup();
    if cells.len() > MAX_SQUARES {
        return Vec::new();
    }
    let squares = cells.into_iter().map(|cell| InvolvedSquare::new(cell, effect, condition)).collect();
    let mut search = Search::new(coverage, effect, squares);
    let direct = if layout == Layout::LineWithNamedSquares {
        search.with_named_squares()
    } else {
        search.explore(search.root(layout));
        search.most_direct(layout)
    };

    let origin = origin.map(|cell| InvolvedSquare::new(cell, effect, condition));
    let finish = |Solution { mut path, leg_ends, .. }| {
        if let Some(origin) = &origin {
            origin.add_as_origin_to(&mut path);
        }
        path.probes.sort();
        path.legs.iter_mut().for_each(|leg| leg.probes.sort());
        Decomposition { path, leg_ends }
    };
    let mut solutions = search.best;
    if let Some(direct) = direct {
        solutions.insert(solutions.len().min(1), direct);
    }
    solutions.into_iter().map(finish).collect()
}

/// A square that the move tests or changes.
struct InvolvedSquare {
    cell: Cell,
    test: Test,
    effects: Vec<Effect>,
}

impl InvolvedSquare {
    fn new(cell: Cell, effect: &MoveEffect, condition: &Condition) -> Self {
        let effects = effect.leg_effects.iter().filter(|(changed, _)| *changed == cell);
        Self { cell, test: condition.test_on(cell), effects: effects.map(|&(_, effect)| effect).collect() }
    }

    /// Whether a line may pass over it.
    fn can_be_passed(&self) -> bool {
        let has_single_effect =
            self.effects.iter().any(|effect| matches!(effect, Effect::Lift | Effect::Put));
        (self.test != Test::ANY || !self.effects.is_empty()) && !has_single_effect
    }

    /// The origin takes no part in the search: its test is a probe, and its effects are a leg that stays there.
    fn add_as_origin_to(&self, path: &mut Path) {
        if self.test.has_facts() {
            path.probes.push(Probe { place: Place::Offset(Vector::ZERO.into()), test: self.test });
        }
        if !self.effects.is_empty() {
            let stay = Leg::new(Motion::Stay, Test::ANY);
            path.legs.push(Leg { start: Start::Origin, effects: self.effects.clone(), ..stay });
        }
    }
}

/// A bit for each of [`Search::squares`].
type SquareSet = u64;

/// A node of the search: the legs so far.
#[derive(Clone, Default)]
struct PartialPath {
    legs: Vec<Leg>,
    leg_ends: Vec<Cell>,
    landing: Option<usize>,
    /// The squares that those legs account for.
    visited: SquareSet,
    cost: usize,
}

/// The squares that a line passes over, their test, and the effects on each.
struct Passage {
    passed: SquareSet,
    over: Test,
    along: Vec<Effect>,
}

struct Solution {
    path: Path,
    leg_ends: Vec<Cell>,
    cost: usize,
}

/// Where a probe is made from. The derived order prefers the cheapest, and then the earliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ProbeSite {
    cost: usize,
    /// `None` for the origin.
    leg: Option<usize>,
    place: Place,
}

struct Search<'s> {
    board: &'s Board,
    lines: &'s LineIndex,
    effect: &'s MoveEffect,
    /// Whether the piece stands on the origin, as in a side effect, and has not been picked up.
    has_landed: bool,
    squares: Vec<InvolvedSquare>,
    /// The squares that a probe cannot account for: the landing, and those with effects.
    required: SquareSet,
    nodes: usize,
    /// Sorted by cost.
    best: Vec<Solution>,
}

impl<'s> Search<'s> {
    fn new(coverage: &'s Coverage, effect: &'s MoveEffect, squares: Vec<InvolvedSquare>) -> Self {
        let (board, lines, has_landed) =
            (&coverage.definition.board, coverage.lines, coverage.table.is_of_side_effects);
        let mut required = 0;
        for (index, square) in squares.iter().enumerate() {
            if Some(square.cell) == effect.landing || !square.effects.is_empty() {
                required |= 1 << index;
            }
        }
        Self { board, lines, effect, has_landed, squares, required, nodes: 0, best: Vec::new() }
    }

    fn root(&self, layout: Layout) -> PartialPath {
        let MoveEffect { mover, landing, ref leg_effects, .. } = *self.effect;
        let is_out_of_line = |&cell: &Cell| {
            mover
                .origin
                .is_none_or(|origin| self.lines.between(self.board, mover.seat, origin, cell).is_empty())
        };
        let first_changed =
            || leg_effects.iter().map(|&(cell, _)| cell).find(|&cell| Some(cell) != mover.origin);
        let jump_target = match layout {
            Layout::Line | Layout::LineWithNamedSquares => landing.filter(is_out_of_line),
            Layout::Jump => landing.or_else(first_changed),
        };
        match self.squares.iter().position(|square| Some(square.cell) == jump_target) {
            Some(target) => self.with_jump(&PartialPath::default(), target),
            None => PartialPath::default(),
        }
    }

    fn explore(&mut self, partial: PartialPath) {
        self.nodes += 1;
        if self.required & !partial.visited == 0
            && let Some(solution) = self.complete_with_probes(&partial)
        {
            self.best.insert(self.best.partition_point(|other| other.cost <= solution.cost), solution);
            self.best.truncate(KEPT_DECOMPOSITIONS);
        }
        let mut successors = self.successors(&partial);
        successors.sort_by_key(|next| (next.visited.count_zeros(), next.cost));
        for next in successors {
            if self.is_worth_exploring(&next) {
                self.explore(next);
            }
        }
    }

    /// The solution in which legs end only where they must, if the best has many that only look at a square. Such legs
    /// fail at the edge of the board, so probes are the better guess for a test of a whole neighbourhood.
    fn most_direct(&self, layout: Layout) -> Option<Solution> {
        let required = self.required.count_ones() as usize;
        if self.squares.len() < required + MIN_NEIGHBOURHOOD || self.best.first()?.path.legs.len() <= required
        {
            return None;
        }
        self.complete_with_probes(&self.required_legs(layout)?)
            .filter(|direct| self.best.iter().all(|other| other.path != direct.path))
    }

    /// `None` if there would be no such square.
    fn with_named_squares(&self) -> Option<Solution> {
        let partial = self.required_legs(Layout::Line).filter(|_| self.effect.mover.origin.is_some())?;
        let probe = |index: usize| Probe {
            place: Place::Extra(self.squares[index].cell),
            test: self.squares[index].test,
        };
        let probes: Vec<_> = self.unvisited(&partial).map(probe).collect();
        let path = Path { landing: partial.landing, probes, ..Path::new(partial.legs) };
        (!path.probes.is_empty()).then_some(Solution { path, leg_ends: partial.leg_ends, cost: partial.cost })
    }

    /// Legs that end only where they must.
    fn required_legs(&self, layout: Layout) -> Option<PartialPath> {
        let mut partial = self.root(layout);
        while self.required & !partial.visited != 0 {
            let reaches_required =
                |next: &PartialPath| next.visited & self.required != partial.visited & self.required;
            let successors = self.successors(&partial).into_iter().filter(reaches_required);
            partial = successors.min_by_key(|next| (next.visited.count_zeros(), next.cost))?;
        }
        Some(partial)
    }

    /// Solutions that cost a whole leg more than the best are of no use.
    fn is_worth_exploring(&self, partial: &PartialPath) -> bool {
        let Some(best) = self.best.first() else { return self.nodes < MAX_NODES_WITHOUT_RESULT };
        let is_complete = partial.visited.count_ones() as usize == self.squares.len();
        let lower_bound = partial.cost + if is_complete { 0 } else { PROBE_AHEAD_COST };
        lower_bound < best.cost + LEG_COST && self.nodes < MAX_NODES
    }

    /// Each way to add one leg. A jump is the last resort, for a required square that no line reaches.
    fn successors(&self, partial: &PartialPath) -> Vec<PartialPath> {
        let mut successors = Vec::new();
        if partial.legs.len() >= MAX_LEGS {
            return successors;
        }
        let starts = self.starts(partial);
        for target in self.unvisited(partial) {
            let before = successors.len();
            for &(start, from) in &starts {
                successors.extend(self.with_lines(partial, start, from, target));
            }
            let is_pushed = self.squares[target].effects.contains(&Effect::Push);
            if successors.len() == before && self.required & 1 << target != 0 && !is_pushed {
                successors.push(self.with_jump(partial, target));
            }
        }
        successors
    }

    fn unvisited(&self, partial: &PartialPath) -> impl Iterator<Item = usize> {
        (0..self.squares.len()).filter(|index| partial.visited & 1 << index == 0)
    }

    /// Where the next leg may start. Until the piece has landed, that is only where the last leg ended.
    fn starts(&self, partial: &PartialPath) -> Vec<(Start, Cell)> {
        let (origin, landing) = (self.effect.mover.origin, self.effect.landing);
        let mut starts = vec![(Start::Previous, partial.leg_ends.last().copied().or(origin))];
        if !partial.legs.is_empty() && (partial.landing.is_some() || landing.is_none()) {
            starts.push((Start::Origin, origin));
            if partial.landing != Some(partial.legs.len() - 1) {
                starts.push((Start::Landing, landing));
            }
        }
        starts.into_iter().filter_map(|(start, cell)| Some((start, cell?))).collect()
    }

    fn with_leg(&self, partial: &PartialPath, leg: Leg, target: usize, extra_cost: usize) -> PartialPath {
        let (mut next, square) = (partial.clone(), &self.squares[target]);
        if next.landing.is_none() && Some(square.cell) == self.effect.landing {
            next.landing = Some(next.legs.len());
        }
        next.legs.push(Leg { effects: square.effects.clone(), ..leg });
        next.leg_ends.push(square.cell);
        next.visited |= 1 << target;
        next.cost += LEG_COST + extra_cost;
        next
    }

    fn with_jump(&self, partial: &PartialPath, target: usize) -> PartialPath {
        let InvolvedSquare { cell, test, .. } = self.squares[target];
        let jump = Leg { zone: Some(self.board.common_zone([cell].into())), ..Leg::new(Motion::Jump, test) };
        self.with_leg(partial, jump, target, 0)
    }

    /// Each way to reach the target in equal steps: by one leap, or by several over squares that have one test.
    fn with_lines(&self, partial: &PartialPath, start: Start, from: Cell, target: usize) -> Vec<PartialPath> {
        let square = &self.squares[target];
        let mut lines = Vec::new();
        for (heading, steps) in self.lines.between(self.board, self.effect.mover.seat, from, square.cell) {
            let Some(Passage { passed, over, along }) = self.passage(from, heading, steps) else { continue };
            let acts_twice = !along.is_empty() && passed & partial.visited != 0;
            if acts_twice || !self.pushes_along(heading, passed | 1 << target) {
                continue;
            }
            let mut cost = LONG_STEP_COST * (length_of(heading).min(3) - 1) + link_cost(heading);
            if over == Test::ANY {
                cost += FLIGHT_COST;
            } else if over != Test::EMPTY {
                cost += PASSING_PIECES_COST;
            }
            if start != Start::Previous {
                cost += RESTART_COST;
            }
            if partial.legs.last().and_then(Leg::heading).is_some_and(|(last, _)| last != heading) {
                cost += TURN_COST;
            }
            if passed & partial.visited != 0 || partial.landing.is_some() && square.effects.is_empty() {
                cost += DETOUR_COST;
            }
            let leg = Leg {
                start,
                over,
                along,
                ..Leg::new(Motion::Line(heading, Range::exactly(steps)), square.test)
            };
            let mut next = self.with_leg(partial, leg, target, cost);
            next.visited |= passed;
            lines.push(next);
        }
        lines
    }

    /// Whether each of these squares whose piece is pushed has it pushed this way.
    fn pushes_along(&self, heading: Heading, squares: SquareSet) -> bool {
        self.effect.pushes.iter().all(|&(from, to)| {
            let is_among = self.index_of(from).is_some_and(|index| squares & 1 << index != 0);
            !is_among || self.board.follow(from, heading, self.effect.mover.seat) == Some(to)
        })
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.squares.binary_search_by_key(&cell, |square| square.cell).ok()
    }

    /// What lies between the ends of a line. `None` unless the move treats all those squares alike. A single piece on the
    /// way is better said with a leg.
    fn passage(&self, from: Cell, heading: Heading, steps: u8) -> Option<Passage> {
        let (mover, mut passed, mut common, mut cell) = (self.effect.mover, 0, None, from);
        for _ in 1..steps {
            cell = self.board.follow(cell, heading, mover.seat)?;
            let mut treatment = (Test::EMPTY, &[][..]);
            if Some(cell) != mover.origin {
                match self.index_of(cell) {
                    Some(index) if self.squares[index].can_be_passed() => {
                        let InvolvedSquare { test, ref effects, .. } = self.squares[index];
                        treatment = (test, effects);
                        // A leg may pass over the landing, but one has to end there too.
                        if Some(cell) != self.effect.landing {
                            passed |= 1 << index;
                        } else if !effects.is_empty() {
                            return None;
                        }
                    }
                    None if length_of(heading) == 1 => treatment.0 = Test::ANY,
                    _ => return None,
                }
            } else if self.has_landed {
                return None;
            }
            if *common.get_or_insert(treatment) != treatment {
                return None;
            }
        }
        let (over, along) = common.unwrap_or((Test::EMPTY, &[]));
        (over == Test::EMPTY && along.is_empty() || steps > 2).then(|| Passage {
            passed,
            over,
            along: along.to_vec(),
        })
    }

    /// Probes each square that no leg accounts for. `None` if one cannot be probed from anywhere.
    fn complete_with_probes(&self, partial: &PartialPath) -> Option<Solution> {
        let mut path = Path { landing: partial.landing, ..Path::new(partial.legs.clone()) };
        let mut cost = partial.cost;
        for index in self.unvisited(partial) {
            let InvolvedSquare { cell, test, .. } = self.squares[index];
            let site = self.cheapest_probe(partial, cell)?;
            let probes = match site.leg {
                Some(leg) => &mut path.legs[leg].probes,
                None => &mut path.probes,
            };
            probes.push(Probe { place: site.place, test });
            cost += site.cost;
        }
        Some(Solution { path, leg_ends: partial.leg_ends.clone(), cost })
    }

    fn cheapest_probe(&self, partial: &PartialPath, cell: Cell) -> Option<ProbeSite> {
        let mover = self.effect.mover;
        let site = |leg: Option<usize>, from: Cell| {
            let offset = self.lines.leaps(self.board, mover.seat, from, cell).next()?;
            let heading = leg.and_then(|leg| partial.legs[leg].heading()).map(|(heading, _)| heading);
            let cost = if heading == Some(offset) {
                PROBE_AHEAD_COST
            } else {
                PROBE_ASIDE_COST + PROBE_DISTANCE_COST * (length_of(offset) - 1) + link_cost(offset)
            };
            Some(ProbeSite { cost, leg, place: Place::Offset(offset) })
        };
        // A drop has no origin, so its first leg probes for it.
        let by_name =
            ProbeSite { cost: LEG_COST, leg: mover.origin.is_none().then_some(0), place: Place::Extra(cell) };
        if self.board.is_extra(cell) {
            return Some(by_name);
        }
        let from_legs = partial.leg_ends.iter().enumerate().filter_map(|(leg, &end)| site(Some(leg), end));
        let nearest = from_legs.chain(mover.origin.and_then(|origin| site(None, origin))).min();
        nearest.or(Some(ProbeSite { cost: 2 * LEG_COST, ..by_name }))
    }
}

/// In king steps, or in steps along a link.
pub(super) fn length_of(heading: Heading) -> usize {
    match heading {
        Heading::Offset(vector) => vector.length() as usize,
        Heading::Link { steps, .. } => steps.unsigned_abs() as usize,
    }
}

fn link_cost(heading: Heading) -> usize {
    if heading.vector().is_some() { 0 } else { LINK_COST }
}
