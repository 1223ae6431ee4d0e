//! Holds a path against the table of a piece, route by route.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use zrf_definition::{Cell, Crowning, Definition, Effect, Path, PieceId, Route};

use super::{
    cube::Cube,
    table::{Domains, MoveEffect, Mover, Table},
    tabulate::domain_of,
};

/// A path that has more is too loose to be the rule.
const MOST_ROUTES: usize = 400_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    /// It allows something that the source does not.
    Wrong,
    /// The paths so far say all of it.
    Known,
    New,
}

pub(super) struct Trial<'t> {
    pub mover: Mover,
    pub landing: Option<Cell>,
    pub route: &'t Route,
    pub finding: Finding,
    cube: Cube,
    /// By their places in the table.
    deeds: SmallVec<[usize; 1]>,
}

pub(super) struct Judge<'j> {
    pub definition: &'j Definition,
    pub piece: PieceId,
    pub table: &'j Table,
    pub domains: &'j Domains,
    /// For each deed, when the paths so far allow it, each with the number of its path.
    said: Vec<Vec<(usize, Cube)>>,
    ignored: Option<usize>,
}

impl<'j> Judge<'j> {
    pub fn new(definition: &'j Definition, piece: PieceId, table: &'j Table, domains: &'j Domains) -> Self {
        Self { definition, piece, table, domains, said: vec![Vec::new(); table.deeds.len()], ignored: None }
    }

    /// Each route that some position allows. It tells whether it got through them all.
    pub fn each_route(&self, path: &Path, mut visit: impl FnMut(Trial) -> bool) -> bool {
        let mut patience = MOST_ROUTES;
        let applies = |mover: &&Mover| {
            mover.origin.is_none() == path.is_drop
                && path.is_first.is_none_or(|first| first == mover.is_unmoved)
        };
        self.table.movers.iter().filter(applies).all(|&mover| {
            let flow = path.routes(&self.definition.board, mover.seat, mover.origin, |route| {
                patience -= 1;
                let goes_on = patience > 0 && self.trial(path, mover, route).is_none_or(&mut visit);
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            flow.is_continue()
        })
    }

    /// To how many deeds it adds something, if all its routes are right.
    pub fn gain(&self, path: &Path) -> Option<usize> {
        let mut gained = FxHashSet::<usize>::default();
        let is_right = self.each_route(path, |trial| {
            gained.extend(trial.deeds.iter().filter(|_| trial.finding == Finding::New));
            trial.finding != Finding::Wrong
        });
        is_right.then_some(gained.len())
    }

    /// It is taken only if it is right and adds something.
    pub fn accept(&mut self, number: usize, path: &Path) -> bool {
        let (mut said, mut is_new) = (Vec::new(), false);
        let is_right = self.each_route(path, |trial| {
            is_new |= trial.finding == Finding::New;
            said.extend(trial.deeds.iter().map(|&deed| (deed, trial.cube.clone())));
            trial.finding != Finding::Wrong
        });
        said.into_iter()
            .filter(|_| is_right && is_new)
            .for_each(|(deed, cube)| self.said[deed].push((number, cube)));
        is_right && is_new
    }

    pub fn is_said_by_others(&mut self, number: usize, path: &Path) -> bool {
        self.ignored = Some(number);
        let is_said = self.each_route(path, |trial| trial.finding == Finding::Known);
        self.ignored = None;
        is_said
    }

    pub fn withdraw(&mut self, number: usize) {
        self.said.iter_mut().for_each(|said| said.retain(|(own, _)| *own != number));
    }

    pub fn is_said(&self, deed: usize, mover: Mover, cube: &Cube) -> bool {
        let said = self.said[deed].iter().filter(|(own, _)| Some(*own) != self.ignored);
        cube.is_within(
            &said.map(|(_, cube)| cube).collect::<SmallVec<[_; 8]>>(),
            &domain_of(self.domains, mover.seat),
        )
    }

    fn trial<'t>(&self, path: &Path, mover: Mover, route: &'t Route) -> Option<Trial<'t>> {
        let (domain, mut cube) = (domain_of(self.domains, mover.seat), Cube::default());
        for &(cell, test) in &route.needs {
            cube.require_of_move(mover.origin, cell, test)?;
        }
        cube.is_possible(&domain).then_some(())?;
        let landing = path.landing.map(|leg| route.ends[leg]);
        let mut effects: SmallVec<[_; 2]> = path
            .legs
            .iter()
            .zip(&route.ends)
            .flat_map(|(leg, &end)| leg.effects.iter().map(move |&effect| (end, effect)))
            .collect();
        // To pick up the moving piece where it stands, and put it back, is nothing.
        let is_idle = |&(cell, effect): &(Cell, Effect)| {
            Some(cell) == mover.origin && landing.is_none() && matches!(effect, Effect::Lift | Effect::Put)
        };
        if effects.iter().filter(|item| is_idle(item)).count() == 2 {
            effects.retain(|item| !is_idle(item));
        }
        effects.sort();
        let promotion =
            landing.and_then(|cell| self.definition.pieces[self.piece].promotion_on(mover.seat, cell));
        let choices = path.becomes.as_deref().or(promotion).unwrap_or(std::slice::from_ref(&self.piece));
        let stops = self.definition.chains.crowning == Crowning::Stops && choices != [self.piece];
        let mut deed = MoveEffect {
            mover,
            landing: landing.filter(|&cell| Some(cell) != mover.origin),
            effects,
            becomes: self.piece,
            keeps_unmoved: path.keeps_unmoved && mover.is_unmoved,
            leaves_copy: path.leaves_copy,
            kind: path.kind.clone(),
            then: path.then.clone().filter(|_| !stops),
        };
        let find = |&becomes: &PieceId| {
            deed.becomes = becomes;
            let (number, _, conditions) = self.table.deeds.get_full(&deed)?;
            cube.is_within(&conditions.cubes.iter().collect::<SmallVec<[_; 8]>>(), &domain).then_some(number)
        };
        let deeds = choices.iter().map(find).collect::<Option<SmallVec<_>>>();
        let finding = match &deeds {
            None => Finding::Wrong,
            Some(deeds) if deeds.iter().all(|&deed| self.is_said(deed, mover, &cube)) => Finding::Known,
            Some(_) => Finding::New,
        };
        Some(Trial { mover, landing, route, finding, cube, deeds: deeds.unwrap_or_default() })
    }
}
