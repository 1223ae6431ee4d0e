//! Side effects: what a move does to other squares once its piece has landed, such as an explosion or a custodian
//! capture.

use crate::{
    CAPTURE, Definition, Effect, Leg, MoveKind, ORDINARY, Path, PieceId, SourceSpan, Symmetry, Zone,
};

/// Routes that are tried from the square on which a move lands. Each route that matches has its effects.
///
/// All routes see the same board: the moving piece is on its landing square, and the squares that the move has left,
/// captured on or lifted a piece from are empty. No route sees what another one does.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct SideEffect {
    /// Each is made by [`Path::route`]. The first leg starts on the landing square.
    pub routes: Vec<Path>,
    pub on: Trigger,
    /// The types whose moves have it. Empty for all.
    pub by: Vec<PieceId>,
    /// The only kind of move that has it, if not all.
    pub kind: Option<MoveKind>,
    /// The zone in which the move must land to have it.
    pub zone: Option<Zone>,
    /// A move that has it is possible only if some route matches.
    pub is_required: bool,
    pub source: SourceSpan,
}

/// The moves to which a side effect or a promotion applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Trigger {
    #[default]
    Any,
    /// Any but a drop.
    Move,
    Drop,
    /// One that captures by landing or by a leg. Captures by side effects do not count.
    Capture,
    /// One that is neither a drop nor a capture.
    Quiet,
}

impl Trigger {
    /// Whether it can apply to a move along this path, as far as that does not depend on the position.
    pub fn admits(self, path: &Path) -> bool {
        match self {
            Self::Any => true,
            Self::Move | Self::Quiet => !path.is_drop,
            Self::Drop => path.is_drop,
            Self::Capture => path.may_capture(),
        }
    }
}

impl Path {
    /// A route of a [`SideEffect`]. It has only legs.
    pub fn route(legs: Vec<Leg>) -> Self {
        Self { landing: None, ..Self::new(legs) }
    }
}

impl SideEffect {
    /// One that every move has.
    pub fn new(routes: Vec<Path>) -> Self {
        Self { routes, ..Self::default() }
    }

    /// Whether a route moves a piece.
    pub fn moves_pieces(&self) -> bool {
        self.routes.iter().any(Path::moves_other_pieces)
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.routes.iter().flat_map(Path::effects)
    }

    /// Sorted by their shape if their order has no meaning, so that every spelling builds the same program. That lets
    /// two definitions be proved the same without unrolling it.
    pub(crate) fn routes_in_canonical_order(&self) -> Vec<&Path> {
        let mut routes: Vec<_> = self.routes.iter().collect();
        let first = self.effects().next();
        if !self.moves_pieces() && self.effects().all(|effect| Some(effect) == first) {
            routes.sort_by_cached_key(|&route| {
                let shapes = route
                    .legs
                    .iter()
                    .map(|leg| (leg.heading().map(|(heading, _)| heading), &leg.probes, &leg.exclusions));
                shapes.collect::<Vec<_>>()
            });
        }
        routes
    }

    /// With its routes rotated or reflected. If that only permutes them, it is equal to the original.
    pub(crate) fn under(&self, symmetry: Symmetry) -> Self {
        let routes: Vec<_> = self.routes.iter().map(|route| route.under(symmetry)).collect();
        if routes.iter().all(|route| self.routes.contains(route)) {
            self.clone()
        } else {
            Self { routes, ..self.clone() }
        }
    }
}

impl Definition {
    /// The side effects that a move of this piece along this path may have: its own, and then those of the game.
    pub fn side_effects_of<'s>(
        &'s self,
        piece: PieceId,
        path: &'s Path,
    ) -> impl Iterator<Item = &'s SideEffect> {
        // Forced captures are ordinary moves that have been given a kind of their own.
        let is_forced_capture = self.turns.must_capture && &*path.kind == CAPTURE;
        let is_of_kind =
            move |kind: &MoveKind| *kind == path.kind || is_forced_capture && &**kind == ORDINARY;
        path.side_effects.iter().chain(&self.side_effects).filter(move |effect| {
            effect.on.admits(path)
                && (effect.by.is_empty() || effect.by.contains(&piece))
                && effect.kind.as_ref().is_none_or(is_of_kind)
        })
    }

    /// Those of the game, and those of each move.
    pub fn all_side_effects(&self) -> impl Iterator<Item = &SideEffect> {
        let paths = self.pieces.iter().flat_map(|piece| &piece.paths);
        self.side_effects.iter().chain(paths.flat_map(|path| &path.side_effects))
    }

    /// The routes of [all side effects](Self::all_side_effects).
    pub fn side_effect_routes(&self) -> impl Iterator<Item = &Path> {
        self.all_side_effects().flat_map(|effect| &effect.routes)
    }
}
