//! Runs the [code of a path](PathCode), in which each slide or jump binds a new anchor to every square that it reaches.
//!
//! The move is then one, however long its slides are, and is written as a loop over a region.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use zrf_definition::{Ends, PathCode};
use zrf_rules::{Id, Step};

use super::{
    Anchor, Atom, Formula, Path, Run, Site, Unrolled, UnrolledMove, Unroller,
    machine::{Machine, State},
};
use crate::equipment::Contents;

/// The ways in which the anchors of one path may lie. It bounds the time that a large board takes.
const MAX_PLACEMENTS: usize = 500_000;

/// Ludii's loop variables. A loop hides an outer one with the same variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    Site,
    Value,
}

/// Gives an anchor each site of a region in turn.
#[derive(PartialEq, Eq)]
pub struct Binding {
    pub anchor: Anchor,
    pub variable: Variable,
    /// All that the region can have.
    pub sites: FixedBitSet,
    /// What each of its sites is known to hold.
    pub contents: Contents,
    /// `None` if the region is just `sites`.
    pub slide: Option<Slide>,
}

#[derive(PartialEq, Eq)]
pub struct Slide {
    pub from: Site,
    /// One of Ludii's.
    pub direction: usize,
    pub most_steps: Option<usize>,
    /// Whether it may go on beyond the anchor.
    pub passable: Formula,
}

/// A square for each anchor that the start of a move decides or limits, by the index of the anchor.
pub(super) type Placement = [u16; Anchor::ALL.len()];

impl Unroller<'_> {
    /// `None` if a slide follows none of Ludii's directions, or if the loops need more variables than there are.
    pub fn unroll_by_legs(&mut self, run: Run, codes: &[PathCode]) -> Option<Unrolled> {
        self.run(run, |machine, state| {
            codes.iter().try_for_each(|code| machine.walk_in_either_way(code, &state))
        })
    }
}

/// The legs at whose ends the move lands or has effects, or to which a later leg returns.
fn legs_needed_later(code: &PathCode) -> impl Iterator<Item = usize> {
    let legs = || code.legs.iter().enumerate();
    let returns = legs().filter_map(|(index, leg)| leg.start.filter(|start| start + 1 < index));
    legs().filter(|(_, leg)| leg.has_effects).map(|(index, _)| index).chain(code.landing).chain(returns)
}

impl Machine<'_, '_> {
    /// The start is called `(site)` in a drop, and in a move whose first leg is another piece's. Then no loop may hide that.
    fn walk_in_either_way(&mut self, code: &PathCode, start: &State) -> Option<()> {
        let earlier = self.moves.len();
        self.walk(code, start, self.run.is_drop)?;
        let moves_other_first =
            |step: &UnrolledMove| step.primary.from.is_some_and(|from| from != Site::START);
        if self.moves[earlier..].iter().any(moves_other_first) {
            self.moves.truncate(earlier);
            self.walk(code, start, true)?;
        }
        Some(())
    }

    fn walk(&mut self, code: &PathCode, start: &State, is_site_taken: bool) -> Option<()> {
        self.placements = self.run.starts.ones().map(|start| [start as u16; _]).collect();
        let (mut states, mut ends) =
            (self.execute_all(&code.departure, vec![start.clone()])?, Vec::<Site>::new());
        for leg in &code.legs {
            let Some(mut state) = states.pop() else { return Some(()) };
            state.cursor = leg.start.map_or(Site::START, |leg| ends[leg]);
            states = self.execute_all(&leg.approach, vec![state]).filter(|_| states.is_empty())?;
            if let ([state], Some(choice)) = (&mut states[..], &leg.ends) {
                let needed: Vec<_> =
                    legs_needed_later(code).filter_map(|leg| ends.get(leg).copied()).collect();
                let variable = self.free_variable(&state.path, &needed, is_site_taken)?;
                if !self.bind(state, choice, variable)? {
                    return Some(());
                }
            }
            ends.extend(states.first().map(|state| state.cursor));
            states = self.execute_all(&leg.arrival, states).filter(|states| states.len() <= 1)?;
        }
        for state in &mut states {
            let end_of = |leg: Option<usize>| leg.map_or(Site::START, |leg| ends[leg]);
            state.cursor = end_of(code.landing);
            state.carried = code.carried.map(|(lift, put)| (ends[lift], end_of(put)));
        }
        self.execute_all(&code.finish, states).map(drop)
    }

    /// A variable that hides none of these sites.
    fn free_variable(&self, path: &Path, needed: &[Site], is_site_taken: bool) -> Option<Variable> {
        let is_needed = |anchor| needed.iter().any(|&site| self.unroller.sites.anchor(site) == anchor);
        let is_free = |&variable: &Variable| {
            path.bindings().all(|binding| binding.variable != variable || !is_needed(binding.anchor))
        };
        [Variable::Site, Variable::Value].into_iter().skip(is_site_taken.into()).find(is_free)
    }

    /// Takes the cursor to a new anchor. It tells whether that has any site.
    fn bind(&mut self, state: &mut State, ends: &Ends, variable: Variable) -> Option<bool> {
        let Unroller { board, pieces, .. } = *self.unroller;
        let (anchor, from) = (*Anchor::BOUND.get(state.path.bindings().count())?, state.cursor);
        let mut placements = Vec::new();
        for placement in self.possible_placements(&state.path) {
            let start = self.site_in(placement, from)?;
            let reached = match *ends {
                Ends::Slide { step, most_steps, .. } => self.line(start, step, most_steps),
                Ends::Jump(ref squares) => {
                    let own = squares.get(self.run.owner.index())?;
                    own.iter().filter_map(|&square| board.sites[square]).collect()
                }
            };
            placements.extend(reached.into_iter().map(|site| {
                let mut placement = *placement;
                placement[anchor as usize] = site as u16;
                placement
            }));
        }
        let sites = board.set_of(placements.iter().map(|placement| placement[anchor as usize].into()));
        if sites.is_clear() {
            return Some(false);
        }
        let direction = match *ends {
            Ends::Slide { step, most_steps, .. } => {
                Some(self.direction(&state.path, from, step, most_steps)?)
            }
            Ends::Jump(_) => None,
        };
        self.placements = Some(placements).filter(|placements| placements.len() <= MAX_PLACEMENTS)?;
        if let ([only], None) = (&sites.ones().collect::<Vec<_>>()[..], direction) {
            state.cursor = self.unroller.sites.constant(Some(*only));
            return Some(true);
        }

        state.cursor = Site::of(anchor);
        state.path.domains.bind(anchor, &sites);
        let mut binding = Binding { anchor, variable, sites, contents: pieces.anything(), slide: None };
        if let (Ends::Slide { most_steps, passable, contents, .. }, Some(direction)) = (ends, direction) {
            let passable = self.condition(state, passable)?;
            if most_steps.is_none() && passable == Formula::holds(state.cursor, pieces.empty()) {
                if *contents == zrf_definition::Contents::EMPTY {
                    binding.contents = pieces.empty();
                } else if !contents.is_empty {
                    binding.contents = pieces.occupied();
                }
            }
            binding.slide = Some(Slide { from, direction, most_steps: *most_steps, passable });
        }
        state.path.conjuncts.push(Atom::Bound(Rc::new(binding)).into());
        Some(true)
    }

    /// The sites that a step of the rules leads to, one after another.
    fn line(&self, start: usize, step: Step, most_steps: Option<usize>) -> Vec<usize> {
        let Unroller { rules, board, .. } = *self.unroller;
        let step = rules.board.oriented(step, self.run.owner);
        let sites = std::iter::successors(Some(start), |&site| board.follow(rules, site, step));
        sites.skip(1).take(most_steps.unwrap_or(board.size())).collect()
    }

    /// The direction of Ludii's that has the same lines as a step, from wherever a site may be.
    fn direction(&self, path: &Path, from: Site, step: Step, most_steps: Option<usize>) -> Option<usize> {
        let board = self.unroller.board;
        let starts = board
            .set_of(self.possible_placements(path).filter_map(|placement| self.site_in(placement, from)));
        (0..board.compass.len()).find(|&direction| {
            starts.ones().all(|start| {
                let ray = board.ray(start, direction).take(most_steps.unwrap_or(usize::MAX));
                ray.eq(self.line(start, step, most_steps))
            })
        })
    }

    fn possible_placements(&self, path: &Path) -> impl Iterator<Item = &Placement> {
        self.placements.iter().filter(|placement| {
            let mut domains = path.domains.each().filter(|(anchor, _)| !anchor.is_of_last_move());
            domains.all(|(anchor, domain)| domain[placement[anchor as usize].into()])
        })
    }

    fn site_in(&self, placement: &Placement, site: Site) -> Option<usize> {
        self.unroller.sites.at(site, placement[self.unroller.sites.anchor(site) as usize].into())
    }

    /// Whether two sites are one square. Those of a slide and of its start are often known not to be.
    pub(super) fn same(&self, path: &Path, one: Site, other: Site) -> Formula {
        let anchors = [one, other].map(|site| self.unroller.sites.anchor(site));
        let coincide = |placement| {
            self.site_in(placement, one).is_some_and(|site| self.site_in(placement, other) == Some(site))
        };
        let are_apart = anchors[0] != anchors[1]
            && !anchors.iter().any(|anchor| anchor.is_of_last_move())
            && !self.possible_placements(path).any(coincide);
        if are_apart { Formula::constant(false) } else { Atom::Same(one, other).into() }
    }
}
