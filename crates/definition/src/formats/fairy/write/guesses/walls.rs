//! Guesses the walls of the start, and `wallingRule`.

use super::Guesses;
use crate::{
    Chains, Contents, Effect, Leg, Motion, ORDINARY, Owner, Path, PieceId, PieceSet, SEATS, SideEffect, Start,
};

impl Guesses {
    pub(super) fn guess_walls(&mut self) {
        let Some(wall) = (0..self.rest.pieces.len()).find(|&id| self.is_wall(id)) else { return };
        self.wall = Some(wall);
        if let Some(rule) = self.take_walling_step(wall).or_else(|| self.take_wall_on_origin(wall)) {
            self.set("wallingRule", rule);
        }

        let count = self.rest.pieces.len();
        // A hole is written as a wall, and no move needs to say that it cannot capture one.
        let (rest, others) = (&mut self.rest, (0..count).filter(|&id| id != wall));
        let others = Contents::enemy(PieceSet::any_of(others));
        let walls = rest.starts(None, wall);
        rest.setup.retain(|cell, _| !walls.contains(cell));
        rest.board.holes.extend(walls);
        rest.pieces[wall].is_immune = false;
        for leg in rest.pieces.iter_mut().flat_map(|piece| &mut piece.paths).flat_map(|path| &mut path.legs) {
            if leg.test.contents.includes(others) {
                leg.test.contents = leg.test.contents | Contents::ENEMY;
            }
        }
    }

    /// Whether a piece is always neutral, and never moves.
    fn is_wall(&self, id: PieceId) -> bool {
        let (rest, piece) = (&self.rest, &self.rest.pieces[id]);
        let routes = rest.all_side_effects().flat_map(|effect| &effect.routes);
        let mut paths = rest.pieces.iter().flat_map(|piece| &piece.paths).chain(routes);
        let is_owned =
            piece.starts_in_hand() || SEATS.iter().any(|&seat| !rest.starts(Some(seat), id).is_empty());
        let occurs = !rest.starts(None, id).is_empty() || paths.any(|path| builds(path, id));
        piece.paths.is_empty() && !is_owned && occurs
    }

    /// Takes out the second step of each move, if that is what builds the wall.
    fn take_walling_step(&mut self, wall: PieceId) -> Option<&'static str> {
        let rest = &mut self.rest;
        let is_step = |path: &mut Path| path.landing.is_none() && builds(path, wall);
        let mut steps = Vec::new();
        rest.pieces.iter_mut().for_each(|piece| steps.extend(piece.paths.extract_if(.., is_step)));
        let (step, leg) = steps.first().and_then(|step| Some((step, step.legs.first()?)))?;

        let removes_wall = |effect: &mut SideEffect| effect.kind.as_ref() == Some(&step.kind);
        let moves_on =
            rest.side_effects.extract_if(.., removes_wall).count() > 0 || !step.side_effects.is_empty();
        for path in rest.pieces.iter_mut().flat_map(|piece| &mut piece.paths) {
            (path.kind, path.then) = (ORDINARY.into(), None);
        }
        rest.kinds.clear();
        rest.chains = Chains::default();
        if rest
            .turns
            .order
            .iter()
            .map(|turn| (turn.seat, turn.owner))
            .eq(SEATS.map(|seat| (seat, Some(seat))))
        {
            rest.turns.order.clear();
        }
        if let Some(zone) = leg.zone.as_ref().filter(|&zone| *zone != self.whole_board()) {
            self.set_zone("wallingRegion", zone);
        }
        Some(match leg.motion {
            Motion::Jump if moves_on => "duck",
            Motion::Jump => "static",
            _ => "arrow",
        })
    }

    fn take_wall_on_origin(&mut self, wall: PieceId) -> Option<&'static str> {
        let is_past = |leg: &Leg| leg.start == Start::Origin && leg.effects == [creation(wall)];
        let is_past_effect =
            |effect: &mut SideEffect| effect.routes.iter().all(|route| route.legs.iter().all(is_past));
        let mut found = self.rest.side_effects.extract_if(.., is_past_effect).count();
        for path in self.rest.pieces.iter_mut().flat_map(|piece| &mut piece.paths) {
            found += usize::from(path.legs.pop_if(|leg| is_past(leg)).is_some());
        }
        (found > 0).then_some("past")
    }
}

fn creation(wall: PieceId) -> Effect {
    Effect::Create { piece: wall, owner: Owner::Neutral }
}

fn builds(path: &Path, wall: PieceId) -> bool {
    path.effects().any(|effect| effect == creation(wall))
}
