//! Symbolic execution with state merging.

use std::rc::Rc;

use zrf_rules::{
    Flag,
    interpreter::Effect,
    program::{Add, Condition, GoTarget, Instruction, Loop, Place},
};

use super::{
    Anchor, Atom, Formula, Leg, Path, Run, Site, Unrolled, UnrolledMove, Unroller, legs::Placement,
    normalise::Draft,
};
use crate::equipment::Contents;

/// The work for one block. It lasts a fraction of a second, and gives more text than Ludii compiles quickly.
const BLOCK_FUEL: usize = 3_000_000;
const MAX_STATES: usize = 200;
const MAX_MOVES: usize = 1_500;
/// The leaves of one formula.
const MAX_FORMULA_SIZE: usize = 1_000;
/// The tests on one path. It bounds the nesting of the text, which Ludii compiles by recursion.
const MAX_PATH_LENGTH: usize = 100;
/// A hop has one path for each place of its hurdle.
const MAX_SEPARATED: usize = 16;

/// Something that has been done on only some of the paths that a state stands for.
pub(super) struct Guarded<T> {
    pub condition: Formula,
    pub item: T,
}

#[derive(Clone)]
pub(super) struct Assignment {
    pub flag: Flag,
    /// The site of a position flag.
    pub site: Option<Site>,
    pub value: Formula,
}

#[derive(Clone)]
pub(super) struct State {
    pub path: Path,
    pub cursor: Site,
    pub mark: Site,
    from: Site,
    to: Option<Site>,
    legs: Vec<(Site, Site)>,
    /// A leg that comes after the one that is added.
    pub carried: Option<(Site, Site)>,
    pub assignments: Vec<Rc<Guarded<Assignment>>>,
    effects: Vec<Rc<Guarded<(Site, Effect)>>>,
    has_looped: bool,
}

impl State {
    fn registers(&mut self) -> Vec<&mut Site> {
        let ends = self.legs.iter_mut().flat_map(|(from, to)| [from, to]);
        [&mut self.cursor, &mut self.mark, &mut self.from]
            .into_iter()
            .chain(&mut self.to)
            .chain(ends)
            .collect()
    }
}

/// One run. A function that returns `None` has run out of fuel or met a limit.
pub(super) struct Machine<'m, 'r> {
    pub unroller: &'m mut Unroller<'r>,
    pub run: Run<'m>,
    pub attack_targets: Contents,
    /// How the anchors that are bound so far may lie.
    pub placements: Vec<Placement>,
    pub moves: Vec<UnrolledMove>,
    fuel: usize,
}

impl Unroller<'_> {
    /// `None` if the block is too large, or has a loop that might not end.
    pub fn unroll(&mut self, run: Run) -> Option<Unrolled> {
        self.run(run, |machine, state| machine.execute_all(&run.block.body, vec![state]).map(drop))
    }

    pub(super) fn run(
        &mut self,
        run: Run,
        execute: impl FnOnce(&mut Machine, State) -> Option<()>,
    ) -> Option<Unrolled> {
        let is_shared = self.rules.pieces[run.kind()].is_shared;
        let is_mover = |owner, kind| kind == run.kind() && (is_shared || owner == run.owner);
        let start = if run.is_drop { self.pieces.anything() } else { self.pieces.matching(is_mover) };
        let state = State {
            path: Path::new(run.starts.clone(), start),
            cursor: Site::START,
            mark: Site::START,
            from: Site::START,
            to: None,
            legs: Vec::new(),
            carried: None,
            assignments: Vec::new(),
            effects: Vec::new(),
            has_looped: run.has_looped,
        };
        let (granted, attack_targets) = (BLOCK_FUEL.min(*self.fuel), !&self.pieces.anything());
        let mut machine = Machine {
            unroller: self,
            run,
            attack_targets,
            placements: Vec::new(),
            moves: Vec::new(),
            fuel: granted,
        };
        let finished = execute(&mut machine, state);
        let Machine { moves, attack_targets, fuel, .. } = machine;
        *self.fuel -= granted - fuel;
        finished.map(|_| Unrolled {
            moves: moves.into_iter().flat_map(|step| self.separated(step)).collect(),
            attack_targets,
        })
    }

    /// The paths of a long hop meet again behind the hurdle, and only when they are apart do they fit a ludeme.
    fn separated(&self, step: UnrolledMove) -> Vec<UnrolledMove> {
        let is_plain = step.is_from_loop
            && step.legs.len() == 1
            && step.changes.iter().all(|change| change.condition.as_constant().is_some());
        match is_plain.then(|| step.path.separated(MAX_SEPARATED, self.sites)).flatten() {
            Some(paths) => paths.into_iter().map(|path| UnrolledMove { path, ..step.clone() }).collect(),
            None => vec![step],
        }
    }
}

impl Machine<'_, '_> {
    pub(super) fn spend(&mut self, cost: usize) -> Option<()> {
        let left = self.fuel.checked_sub(cost);
        self.fuel = left.unwrap_or(0);
        left.map(drop)
    }

    pub(super) fn simplified(&mut self, path: &Path, formula: &Formula) -> Option<Formula> {
        let size = Some(formula.size()).filter(|&size| size <= MAX_FORMULA_SIZE)?;
        self.spend((size + 1) * (path.conjuncts.len() + 10))?;
        Some(path.simplified(formula, self.unroller.sites))
    }

    /// The path if a formula holds and the path if it does not, as far as each is possible.
    pub(super) fn fork(&mut self, path: &Path, formula: &Formula) -> Option<[Option<Path>; 2]> {
        let formula = self.simplified(path, formula).filter(|_| path.conjuncts.len() < MAX_PATH_LENGTH)?;
        Some([formula.clone(), formula.negated()].map(|formula| path.assuming(&formula, self.unroller.sites)))
    }

    fn split(&mut self, state: State, formula: &Formula) -> Option<[Option<State>; 2]> {
        self.spend(state.assignments.len() + state.effects.len())?;
        Some(self.fork(&state.path, formula)?.map(|path| Some(State { path: path?, ..state.clone() })))
    }

    fn split_by(&mut self, state: State, condition: &Condition) -> Option<[Option<State>; 2]> {
        let formula = self.condition(&state, condition)?;
        self.split(state, &formula)
    }

    pub(super) fn execute_all(
        &mut self,
        instructions: &[Instruction],
        mut states: Vec<State>,
    ) -> Option<Vec<State>> {
        for instruction in instructions {
            if states.is_empty() {
                break;
            }
            let mut next = Vec::new();
            for state in states {
                self.spend(10)?;
                next.extend(self.execute(instruction, state)?);
            }
            states = self.merged(next)?;
        }
        Some(states)
    }

    fn execute(&mut self, instruction: &Instruction, mut state: State) -> Option<Vec<State>> {
        let owner = self.run.owner;
        match instruction {
            Instruction::MoveCursor(place) => {
                let site = self.locate(&state, *place);
                return self.go_to(state, site);
            }
            Instruction::Go(GoTarget::From) => state.cursor = state.from,
            Instruction::Go(GoTarget::To) => state.cursor = state.to.unwrap_or(state.cursor),
            Instruction::Go(GoTarget::Mark) => state.cursor = state.mark,
            Instruction::Go(GoTarget::LastFrom) => return self.go_to(state, Site::of(Anchor::LastFrom)),
            Instruction::Go(GoTarget::LastTo) => return self.go_to(state, Site::of(Anchor::LastTo)),
            Instruction::Verify(condition) => {
                let [passed, _] = self.split_by(state, condition)?;
                return Some(passed.into_iter().collect());
            }
            Instruction::If(branches) => {
                let [then, otherwise] = self.split_by(state, &branches.condition)?.map(Vec::from_iter);
                let mut states = self.execute_all(&branches.then, then)?;
                states.extend(self.execute_all(&branches.otherwise, otherwise)?);
                return Some(states);
            }
            Instruction::While(repeated) => return self.repeat(repeated, state),
            Instruction::Mark(place) => {
                let mark = self.locate(&state, *place);
                let [on_board, off_board] = self.split(state, &Atom::OnBoard(mark).into())?;
                return Some(
                    on_board.map(|state| State { mark, ..state }).into_iter().chain(off_board).collect(),
                );
            }
            Instruction::From => state.from = state.cursor,
            Instruction::To => state.to = Some(state.cursor),
            Instruction::Cascade => {
                state.legs.push((state.from, state.to.take().unwrap_or(state.cursor)));
                state.from = state.cursor;
                self.spend(state.legs.len())?;
            }
            Instruction::Capture(place) => self.queue(&mut state, *place, Effect::Capture)?,
            Instruction::Flip(place) => self.queue(&mut state, *place, Effect::Flip)?,
            Instruction::ChangeOwner(place) => self.queue(&mut state, *place, Effect::ChangeOwner(owner))?,
            Instruction::ChangeType(kind, place) => {
                self.queue(&mut state, *place, Effect::ChangeType(*kind))?
            }
            Instruction::Create(named, kind, place) => {
                self.queue(&mut state, *place, Effect::Create(named.unwrap_or(owner), *kind))?;
            }
            Instruction::SetAttribute(attribute, value) => {
                let is_set = self.condition(&state, value)?;
                for (condition, value) in [(is_set.negated(), false), (is_set, true)] {
                    let item = (state.cursor, Effect::SetAttribute(*attribute, value));
                    state.effects.push(Rc::new(Guarded { condition, item }));
                }
            }
            Instruction::SetFlag(flag, value) => self.assign(&mut state, *flag, None, value)?,
            Instruction::SetPositionFlag(flag, value, place) => {
                let site = self.locate(&state, *place);
                self.assign(&mut state, *flag, Some(site), value)?;
            }
            Instruction::Add(add) => self.add(&mut state, add)?,
        }
        Some(vec![state])
    }

    pub(super) fn locate(&mut self, state: &State, place: Place) -> Site {
        let Unroller { rules, board, sites, .. } = self.unroller;
        match place {
            Place::Cursor => state.cursor,
            Place::Square(square) => sites.constant(board.sites[square]),
            Place::Step(step) => {
                sites.neighbour(rules, board, state.cursor, rules.board.oriented(step, self.run.owner))
            }
        }
    }

    fn go_to(&mut self, state: State, site: Site) -> Option<Vec<State>> {
        let [Some(mut state), _] = self.split(state, &Atom::OnBoard(site).into())? else {
            return Some(Vec::new());
        };
        // A walk that has come back gets its old name again, so that paths can be merged.
        let is_same = |&known: &Site| state.path.domains.covers(known, site, self.unroller.sites);
        let is_named = self.unroller.sites.as_constant(site).is_some();
        state.cursor =
            [Site::START, state.mark].into_iter().find(is_same).filter(|_| !is_named).unwrap_or(site);
        Some(vec![state])
    }

    fn repeat(&mut self, repeated: &Loop, state: State) -> Option<Vec<State>> {
        let (mut running, mut finished) = (vec![State { has_looped: true, ..state }], Vec::new());
        while !running.is_empty() {
            let mut entering = Vec::new();
            for state in running {
                let [goes_on, stops] = self.split_by(state, &repeated.condition)?;
                entering.extend(goes_on);
                finished.extend(stops);
            }
            running = self.execute_all(&repeated.body, entering).filter(|_| finished.len() <= MAX_STATES)?;
        }
        Some(finished)
    }

    fn queue(&mut self, state: &mut State, place: Place, effect: Effect) -> Option<()> {
        let site = self.locate(state, place);
        let condition = self.simplified(&state.path, &Atom::OnBoard(site).into())?;
        state.effects.push(Rc::new(Guarded { condition, item: (site, effect) }));
        Some(())
    }

    fn assign(&mut self, state: &mut State, flag: Flag, site: Option<Site>, value: &Condition) -> Option<()> {
        let item = Assignment { flag, site, value: self.condition(state, value)? };
        state.assignments.push(Rc::new(Guarded { condition: Formula::constant(true), item }));
        Some(())
    }

    fn add(&mut self, state: &mut State, add: &Add) -> Option<()> {
        let last = (state.from, state.to.take().unwrap_or(state.cursor));
        let leg = |(from, to), is_copy| Leg { from: Some(from).filter(|_| !self.run.is_drop), to, is_copy };
        let stored = state.legs.iter().map(|&ends| leg(ends, false));
        let own = Some(leg(last, add.is_copy)).filter(|_| state.carried.is_none() || last.1 != Site::START);
        let draft = Draft {
            path: state.path.clone(),
            legs: stored.chain(own).chain(state.carried.map(|ends| leg(ends, false))).collect(),
            effects: state
                .effects
                .drain(..)
                .map(|queued| (queued.item.0, queued.condition.clone(), queued.item.1))
                .collect(),
        };
        let moves = self.normalised(draft, add, state.has_looped)?;
        self.moves.extend(moves);
        state.from = Site::START;
        if self.unroller.rules.options.discard_cascades {
            state.legs.clear();
        }
        (self.moves.len() <= MAX_MOVES).then_some(())
    }

    /// Merges states that stand on the same squares. Those that parted last are merged first, as their conditions cancel.
    fn merged(&mut self, states: Vec<State>) -> Option<Vec<State>> {
        let mut groups: Vec<Vec<State>> = Vec::new();
        for mut state in states {
            self.spend(groups.len())?;
            match groups
                .iter_mut()
                .position(|group| self.common_registers(&mut group[0], &mut state).is_some())
            {
                Some(index) => groups[index].push(state),
                None => groups.push(vec![state]),
            }
        }
        let mut merged = Vec::new();
        for mut group in groups {
            while let Some(second) =
                (1..group.len()).max_by_key(|&index| group[index - 1].path.common_length(&group[index].path))
            {
                self.spend(group.len() * group[0].path.conjuncts.len())?;
                let mut other = group.remove(second);
                match self.common_registers(&mut group[second - 1], &mut other) {
                    Some(registers) => self.merge(&mut group[second - 1], other, registers)?,
                    None => merged.push(other),
                }
            }
            merged.extend(group);
        }
        (merged.len() <= MAX_STATES).then_some(merged)
    }

    /// For each register, a site that serves both states.
    fn common_registers(&self, one: &mut State, other: &mut State) -> Option<Vec<Site>> {
        if one.to.is_some() != other.to.is_some() || one.legs.len() != other.legs.len() {
            return None;
        }
        let [own_sites, other_sites] = [&mut *one, &mut *other]
            .map(|state| state.registers().into_iter().map(|site| *site).collect::<Vec<_>>());
        let serves = |site, state: &State, own| state.path.domains.covers(site, own, self.unroller.sites);
        let common = |(own, others)| match serves(own, other, others) {
            true => Some(own),
            false => serves(others, one, own).then_some(others),
        };
        own_sites.into_iter().zip(other_sites).map(common).collect()
    }

    fn merge(&mut self, state: &mut State, other: State, registers: Vec<Site>) -> Option<()> {
        let (path, conditions) = state.path.join(&other.path);
        let size =
            Some(conditions[0].size() + conditions[1].size()).filter(|&size| size <= MAX_FORMULA_SIZE)?;
        let guarded = merge_logs(&mut state.assignments, &other.assignments, &conditions)
            + merge_logs(&mut state.effects, &other.effects, &conditions);
        state.registers().into_iter().zip(registers).for_each(|(register, site)| *register = site);
        state.path = path;
        state.has_looped |= other.has_looped;
        self.spend((guarded + 1) * (size + 10))
    }
}

/// Keeps what two logs have in common, and puts the rest of each under its condition. It gives the length of those rests.
fn merge_logs<T: Clone>(
    log: &mut Vec<Rc<Guarded<T>>>,
    other: &[Rc<Guarded<T>>],
    conditions: &[Formula; 2],
) -> usize {
    let common = log.iter().zip(other).take_while(|(own, other)| Rc::ptr_eq(own, other)).count();
    let own = log.split_off(common);
    for (rest, condition) in [&own[..], &other[common..]].into_iter().zip(conditions) {
        log.extend(rest.iter().map(|entry| {
            let condition = Formula::all([condition.clone(), entry.condition.clone()]);
            Rc::new(Guarded { condition, item: entry.item.clone() })
        }));
    }
    log.len() - common
}
