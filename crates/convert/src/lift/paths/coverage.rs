//! Checks a path against a move table, route by route, and records what the accepted paths cover.

use std::{hash::BuildHasher, ops::ControlFlow};

use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;
use zrf_base::Budget;
use zrf_definition::{Board, Cell, ChainPromotion, Contents, Definition, Effect, Path, PieceId, Route};

use super::{Context, exclusions};
use crate::lift::{
    board::LineIndex,
    condition::{Condition, Disjunction},
    move_table::{Domains, MoveEffect, MoveTable, Mover, effects_that_move},
    promotion, side_effects,
};

/// A path with more routes than this is too general to be a real rule, and is treated as unsound.
const MAX_ROUTES: usize = 400_000;

/// A position in [`MoveTable::moves`].
pub(super) type MoveIndex = usize;
/// Numbers the accepted paths.
pub(super) type PathIndex = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RouteStatus {
    /// It allows a move that the source does not.
    Unsound,
    /// The accepted paths cover it already.
    Covered,
    /// It is sound, and covers something that no accepted path does.
    New,
}

/// One route of a path, checked against the table.
pub(super) struct CheckedRoute<'r> {
    pub mover: Mover,
    pub landing: Option<Cell>,
    pub route: &'r Route,
    pub status: RouteStatus,
    condition: Condition,
    /// Its moves in the table: one for each choice of promotion, or none if it is unsound.
    moves: SmallVec<[MoveIndex; 1]>,
}

impl CheckedRoute<'_> {
    pub fn is_sound(&self) -> bool {
        self.status != RouteStatus::Unsound
    }
}

pub(super) struct Coverage<'c> {
    pub definition: &'c Definition,
    pub piece: PieceId,
    pub table: &'c MoveTable,
    pub domains: &'c Domains,
    pub lines: &'c LineIndex,
    /// Once it is spent, every path is treated as unsound.
    pub budget: Budget<'c>,
    /// For each move of the table, the conditions under which an accepted path allows it.
    covered: Vec<Vec<(PathIndex, Condition)>>,
    /// Those of the table, in no order, so that a path which is unsound in one part of the board fails early.
    movers: Vec<Mover>,
}

impl<'c> Coverage<'c> {
    pub fn new(
        Context { definition, domains, lines, budget }: Context<'c>,
        piece: PieceId,
        table: &'c MoveTable,
    ) -> Self {
        let mut movers = Vec::from_iter(table.movers.iter().copied());
        movers.sort_by_cached_key(|mover| FxBuildHasher.hash_one(mover));
        Self {
            movers,
            definition,
            piece,
            table,
            domains,
            lines,
            budget,
            covered: vec![Vec::new(); table.moves.len()],
        }
    }

    /// Whether `predicate` holds for every route that is open in some position. It stops at the first that fails.
    pub fn all_routes(&self, path: &Path, mut predicate: impl FnMut(CheckedRoute) -> bool) -> bool {
        self.all_routes_without(None, path, &mut predicate)
    }

    pub fn is_sound(&self, path: &Path) -> bool {
        self.all_routes(path, |route| route.is_sound())
    }

    /// To how many moves of the table the path adds coverage. `None` if it is unsound.
    pub fn gain(&self, path: &Path) -> Option<usize> {
        let mut gained = FxHashSet::<MoveIndex>::default();
        let is_sound = self.all_routes(path, |route| {
            if route.status == RouteStatus::New {
                gained.extend(&route.moves);
            }
            route.is_sound()
        });
        is_sound.then_some(gained.len())
    }

    /// Records what the path covers, if it is sound and adds something. Returns whether it did.
    pub fn try_accept(&mut self, index: PathIndex, path: &Path) -> bool {
        let (mut covered, mut adds_something) = (Vec::new(), false);
        let is_sound = self.all_routes(path, |route| {
            adds_something |= route.status == RouteStatus::New;
            covered.extend(route.moves.iter().map(|&move_index| (move_index, route.condition.clone())));
            route.is_sound()
        });
        if !is_sound || !adds_something {
            return false;
        }
        for (move_index, condition) in covered {
            self.covered[move_index].push((index, condition));
        }
        true
    }

    /// Forgets what an accepted path covers.
    pub fn retract(&mut self, index: PathIndex) {
        for conditions in &mut self.covered {
            conditions.retain(|(path, _)| *path != index);
        }
    }

    /// Whether the accepted paths other than `index` cover every route of `path`.
    pub fn is_covered_by_others(&self, index: PathIndex, path: &Path) -> bool {
        self.all_routes_without(Some(index), path, &mut |route| route.status == RouteStatus::Covered)
    }

    /// Whether the accepted paths allow a move of the table wherever `condition` holds.
    pub fn covers(&self, move_index: MoveIndex, mover: Mover, condition: &Condition) -> bool {
        self.covers_without(None, move_index, mover, condition)
    }

    fn covers_without(
        &self,
        excluded: Option<PathIndex>,
        move_index: MoveIndex,
        mover: Mover,
        condition: &Condition,
    ) -> bool {
        let others = self.covered[move_index].iter().filter(|(path, _)| Some(*path) != excluded);
        let covered: Disjunction = others.map(|(_, condition)| condition).collect();
        condition.implies_any(&covered, &self.domains.seen_by(mover.seat))
    }

    fn all_routes_without(
        &self,
        excluded: Option<PathIndex>,
        path: &Path,
        predicate: &mut dyn FnMut(CheckedRoute) -> bool,
    ) -> bool {
        let can_use_path = |mover: &&Mover| {
            mover.origin.is_none() == path.is_drop
                && path.is_first.is_none_or(|first| first == mover.is_unmoved)
        };
        // A slide round a ring would never end.
        let bounded = (!self.definition.board.links.is_empty()).then(|| path.bounded(&self.definition.board));
        let (path, mut routes) = (bounded.as_ref().unwrap_or(path), 0);
        let on_origin = if self.table.is_of_side_effects { Contents::FRIEND } else { Contents::EMPTY };
        !self.budget.is_spent()
            && self.movers.iter().filter(can_use_path).all(|&mover| {
                let flow =
                    path.routes(&self.definition.board, mover.seat, mover.origin, on_origin, |route| {
                        routes += 1;
                        if routes < MAX_ROUTES
                            && self.check(path, mover, route, excluded).is_none_or(&mut *predicate)
                        {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    });
                flow.is_continue()
            })
    }

    /// `None` if the route is open in no position.
    fn check<'r>(
        &self,
        path: &Path,
        mover: Mover,
        route: &'r Route,
        excluded: Option<PathIndex>,
    ) -> Option<CheckedRoute<'r>> {
        let (mut condition, domain) = (
            Condition::for_move(mover.origin, route.needs.iter().copied())?,
            self.domains.seen_by(mover.seat),
        );
        if !condition.is_satisfiable(&domain)
            || !exclusions::add_to_route(
                &mut condition,
                (path, route),
                &self.definition.board,
                mover,
                &domain,
            )
        {
            return None;
        }
        let landing = path.landing.map(|leg| route.ends[leg]);
        let moves = self.find_in_table(path, mover, route, &condition);
        let is_covered =
            |&move_index: &MoveIndex| self.covers_without(excluded, move_index, mover, &condition);
        let status = match &moves {
            None => RouteStatus::Unsound,
            Some(moves) if moves.iter().all(is_covered) => RouteStatus::Covered,
            Some(_) => RouteStatus::New,
        };
        Some(CheckedRoute { mover, landing, route, status, condition, moves: moves.unwrap_or_default() })
    }

    /// The moves that a route makes. `None` unless the table allows each of them wherever `condition` holds.
    fn find_in_table(
        &self,
        path: &Path,
        mover: Mover,
        route: &Route,
        condition: &Condition,
    ) -> Option<SmallVec<[MoveIndex; 1]>> {
        let landing = path.landing.map(|leg| route.ends[leg]);
        let rules = &self.definition.pieces[self.piece].promotions;
        let promotion =
            landing.and_then(|cell| promotion::choices_for(rules, mover.seat, mover.origin, cell));
        let choices = path.becomes.as_deref().or(promotion).unwrap_or(std::slice::from_ref(&self.piece));
        let ends_chain = self.definition.chains.crowning == ChainPromotion::Stops && choices != [self.piece];
        let (leg_effects, pushes) = leg_effects(&self.definition.board, path, mover, route);
        let mut effect = MoveEffect {
            mover,
            landing: landing.filter(|&cell| Some(cell) != mover.origin),
            leg_effects,
            pushes,
            side_effects: side_effects::group_of(path),
            becomes: self.piece,
            keeps_unmoved: path.keeps_unmoved && mover.is_unmoved,
            leaves_copy: path.leaves_copy,
            kind: path.kind.clone(),
            then: if ends_chain { None } else { path.then.clone() },
        };
        let mut moves = SmallVec::new();
        for &choice in choices {
            effect.becomes = choice;
            let (move_index, _, guard) = self.table.moves.get_full(&effect)?;
            if !condition.implies_any(&guard.disjunction(), &self.domains.seen_by(mover.seat)) {
                return None;
            }
            moves.push(move_index);
        }
        Some(moves)
    }
}

type LegEffects = SmallVec<[(Cell, Effect); 2]>;

/// The effects and the pushes of a route, in the normal form that the table has.
fn leg_effects(board: &Board, path: &Path, mover: Mover, route: &Route) -> (LegEffects, Vec<(Cell, Cell)>) {
    let (mut effects, mut pushes) = (LegEffects::new(), Vec::new());
    let at_ends = path.legs.iter().zip(&route.ends).map(|(leg, &end)| (leg, end, &leg.effects));
    let on_the_way = route.passed.iter().map(|&(leg, cell)| (&path.legs[leg], cell, &path.legs[leg].along));
    for (leg, cell, own) in at_ends.chain(on_the_way) {
        for &effect in own {
            match leg.heading().filter(|_| effect == Effect::Push) {
                Some((heading, _)) => {
                    pushes.extend(board.follow(cell, heading, mover.seat).map(|to| (cell, to)))
                }
                None => effects.push((cell, effect)),
            }
        }
    }
    // Picking up the moving piece where it stands, and putting it back, does nothing.
    let handles_mover = |&(cell, effect): &(Cell, Effect)| {
        Some(cell) == mover.origin && path.landing.is_none() && matches!(effect, Effect::Lift | Effect::Put)
    };
    if effects.iter().filter(|effect| handles_mover(effect)).count() == 2 {
        effects.retain(|effect| !handles_mover(effect));
    }
    if !pushes.is_empty() {
        effects.extend(effects_that_move(&mut pushes));
    }
    effects.sort();
    (effects, pushes)
}
