//! Rules that bear on many moves at once: marks, what all moves of a kind share, and pieces that cannot be captured.

use crate::{Contents, Definition, Effect, Leg, MoveKind, Owner, Path, PieceId, PieceSet, Probe, Test};

/// An index into [`Definition::marks`].
pub type MarkId = usize;

/// A test has one bit for each mark.
pub const MAX_MARKS: usize = u32::BITS as usize;

/// A named Boolean that a piece carries with it, also when it changes its type or its owner.
#[derive(Clone, PartialEq)]
pub struct Mark {
    pub name: String,
    /// The types that have it when they are set up, dropped or created.
    pub starts_on: Vec<PieceId>,
}

/// What every move of one kind has besides its own keys. Castling and en passant are ordinary moves.
#[derive(Clone, Default, PartialEq)]
pub struct KindRules {
    /// As [`Path::probes`]. A drop has no origin, and is exempt.
    pub probes: Vec<Probe>,
    /// As [`Path::exclusions`]. A drop is exempt.
    pub exclusions: Vec<Vec<Probe>>,
    /// As [`Path::then`], for the moves that have none of their own.
    pub then: Option<MoveKind>,
}

impl Definition {
    /// The path with the [rules of its kind](KindRules), and unable to capture an [immune](crate::Piece::is_immune)
    /// piece.
    pub(crate) fn with_shared_rules(&self, mut path: Path) -> Path {
        if let Some(rules) = self.kinds.get(&path.kind) {
            if !path.is_drop {
                path.probes.extend(&rules.probes);
                path.exclusions.extend(rules.exclusions.iter().cloned());
            }
            path.then = path.then.or_else(|| rules.then.clone());
        }
        self.sparing_immune_pieces(path)
    }

    /// The path or route, with no immune piece allowed where it would be captured or changed. A test that allows nothing
    /// but immune pieces is meant for them, and stays as it is.
    pub(crate) fn sparing_immune_pieces(&self, mut path: Path) -> Path {
        let immune = PieceSet::any_of((0..self.pieces.len()).filter(|&piece| self.pieces[piece].is_immune));
        if immune == PieceSet::NONE {
            return path;
        }
        let harms = |effect: &Effect| {
            !matches!(effect, Effect::Lift | Effect::Push | Effect::Disturb | Effect::Mark(..))
        };
        let is_moved_away = |leg: &Leg| leg.effects.iter().any(|effect| effect.moves_piece());
        let spare = |test: &mut Test| {
            *test = test.and((!Contents::piece(immune)).into()).unwrap_or(*test);
        };
        let landing = path.landing;
        let mut follows_push = false;
        for (index, leg) in path.legs.iter_mut().enumerate() {
            let is_taken = Some(index) == landing || follows_push || leg.along.contains(&Effect::Push);
            if (is_taken || leg.effects.iter().any(harms)) && !is_moved_away(leg) {
                spare(&mut leg.test);
            }
            if leg.along.iter().any(harms) {
                spare(&mut leg.over);
            }
            follows_push = leg.effects.contains(&Effect::Push);
        }
        path
    }

    /// Whether a piece that belongs to no player is set up, or can come about.
    pub fn has_neutral_pieces(&self) -> bool {
        let paths = self.pieces.iter().flat_map(|piece| &piece.paths).chain(self.side_effect_routes());
        self.setup.values().any(|(owner, _)| owner.is_none())
            || paths.flat_map(Path::effects).any(|effect| effect.new_owner() == Some(Owner::Neutral))
    }

    /// Whether any promotion is [marked](Self::marks_promotion).
    pub(crate) fn marks_promotions(&self) -> bool {
        self.hands.demotes_to.is_some()
    }

    /// Whether a piece that is promoted from one type to another is marked, so that it turns back when it is captured.
    pub(crate) fn marks_promotion(&self, from: PieceId, to: PieceId) -> bool {
        self.marks_promotions() && from != to && self.pieces[to].captured_as.is_none()
    }

    pub fn mark_names(&self) -> Vec<&str> {
        self.marks.iter().map(|mark| mark.name.as_str()).collect()
    }
}
