//! A path is one way for a piece to move, in one direction. A rook has four.

use std::sync::Arc;

use zrf_base::diagnostic::Span;

use crate::{
    Cell, Condition, Contents, Heading, MarkId, PieceId, Roll, Seat, SideEffect, Symmetry, Test, Vector, Zone,
};

/// A label on moves, by which turns, priorities and chains choose among them.
pub type MoveKind = Arc<str>;

/// The kind of a move that names none.
pub const ORDINARY: &str = "ordinary";
/// Where captures are forced, it is the kind of every ordinary move that captures.
pub const CAPTURE: &str = "capturing";

/// A sequence of legs, and the modifiers that apply to the move as a whole.
///
/// The legs are walked on the board as it stands before the move, except that the origin counts as empty.
#[derive(Clone, PartialEq, Hash)]
pub struct Path {
    pub legs: Vec<Leg>,
    /// The index of the leg at whose end the piece lands. With `None` the piece stays on its origin.
    pub landing: Option<usize>,
    /// The piece comes from the hand. The first leg is then a jump, and is the landing.
    pub is_drop: bool,
    /// The only side that has this move, if not both.
    pub side: Option<Seat>,
    /// The zone that the origin must be in.
    pub from: Option<Zone>,
    /// Whether the piece must be unmoved, or must have moved.
    pub is_first: Option<bool>,
    pub roll: Roll,
    /// Tests of squares relative to the origin.
    pub probes: Vec<Probe>,
    /// Groups of such tests. The move is impossible if all those of one group pass.
    pub exclusions: Vec<Vec<Probe>>,
    /// What must hold of the side before the move. Such a move is never unrolled, and so is slow.
    pub requires: Option<Condition>,
    /// A mark that the piece must have, and loses by this move.
    pub once: Option<MarkId>,
    /// They come before those of the game.
    pub side_effects: Vec<SideEffect>,
    /// The piece still counts as unmoved afterwards.
    pub keeps_unmoved: bool,
    /// A copy of the piece stays on the origin.
    pub leaves_copy: bool,
    /// The types that the piece may become. They replace its own promotion rules.
    pub becomes: Option<Vec<PieceId>>,
    pub kind: MoveKind,
    /// The piece goes on with a move of this kind, if it has one.
    pub then: Option<MoveKind>,
    pub source: SourceSpan,
}

/// Where a move was written. Equality and hashing ignore it, so the same move written twice is one move.
#[derive(Clone, Default)]
pub struct SourceSpan(pub Option<Span>);

impl std::hash::Hash for SourceSpan {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl PartialEq for SourceSpan {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One straight segment of a path, with the tests and effects at its end.
#[derive(Clone, PartialEq, Hash)]
pub struct Leg {
    pub start: Start,
    pub motion: Motion,
    /// The zone that its end must be in.
    pub zone: Option<Zone>,
    /// The test of the square at its end.
    pub test: Test,
    /// Tests of squares relative to its end.
    pub probes: Vec<Probe>,
    /// Groups of such tests. The leg cannot end where all those of one group pass.
    pub exclusions: Vec<Vec<Probe>>,
    /// Sorted.
    pub effects: Vec<Effect>,
    /// The test of each square that a slide passes over.
    pub over: Test,
    /// The effects on each of those squares. Sorted.
    pub along: Vec<Effect>,
    /// It may not end on the origin, although that counts as empty. Not in a side effect.
    pub ends_elsewhere: bool,
}

/// Where a leg starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Start {
    /// The end of the leg before it, or the origin for the first leg.
    Previous,
    Origin,
    Landing,
    /// Where the last move began. Not in a side effect.
    LastFrom,
    /// Where the last move ended. Not in a side effect.
    LastTo,
    /// Only in a side effect, with [`Motion::Stay`]: the landing square, with the piece on it that the move captures.
    Victim,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Motion {
    Stay,
    /// Repeats a step, over squares that pass [`Leg::over`].
    Line(Heading, Range),
    /// To any square of the leg's zone, or else of the board.
    Jump,
    /// Like a jump, but only to the nearest other squares that pass the leg's tests. It must be the last leg of a move,
    /// and the only one with effects.
    Nearest,
}

/// How many times a step is made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Range {
    pub min: u8,
    pub max: u8,
}

impl Range {
    pub const ONCE: Self = Self::exactly(1);
    pub const ANY: Self = Self { min: 1, max: u8::MAX };

    pub const fn exactly(steps: u8) -> Self {
        Self { min: steps, max: steps }
    }

    pub fn has(self, steps: u8) -> bool {
        (self.min..=self.max).contains(&steps)
    }

    pub fn is_unbounded(self) -> bool {
        self.max == u8::MAX
    }
}

/// A test of a square that the path does not visit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Probe {
    pub place: Place,
    pub test: Test,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Offset(Heading),
    Extra(Cell),
    /// The first square in this direction that is not empty. Without one it is the edge.
    First(Heading),
    /// One step beyond [that](Self::First).
    Behind(Heading),
}

impl Place {
    /// The direction in which it is sought, if it depends on the position.
    pub fn line_of_sight(self) -> Option<Heading> {
        match self {
            Self::First(heading) | Self::Behind(heading) => Some(heading),
            Self::Offset(_) | Self::Extra(_) => None,
        }
    }

    pub fn heading_mut(&mut self) -> Option<&mut Heading> {
        match self {
            Self::Offset(heading) | Self::First(heading) | Self::Behind(heading) => Some(heading),
            Self::Extra(_) => None,
        }
    }
}

/// What happens at the end of a leg. All but `Lift`, `Put` and `Push` act on the piece that stands there after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    /// Picks up a second piece.
    Lift,
    /// Puts the second piece down.
    Put,
    /// Moves the piece one step in the direction of the leg. It captures what it lands on, unless that moves too.
    Push,
    Create {
        piece: PieceId,
        owner: Owner,
    },
    /// Changes the piece's type.
    Change(PieceId),
    /// Gives the piece to the side that moves.
    Convert,
    /// Gives the piece to another owner.
    Give(Owner),
    /// Marks the piece as having moved.
    Disturb,
    /// Sets or clears a mark.
    Mark(MarkId, bool),
    Capture,
}

/// Who gets a piece that is created or given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Mover,
    /// The next player who is not of the mover's team.
    Enemy,
    Neutral,
    Player(Seat),
}

impl Effect {
    /// Who gets the piece, if it is created or given away.
    pub fn new_owner(self) -> Option<Owner> {
        match self {
            Self::Create { owner, .. } | Self::Give(owner) => Some(owner),
            _ => None,
        }
    }

    /// Whether it takes the piece to another square.
    pub fn moves_piece(self) -> bool {
        matches!(self, Self::Lift | Self::Push)
    }
}

impl Leg {
    pub fn new(motion: Motion, test: impl Into<Test>) -> Self {
        Self {
            start: Start::Previous,
            motion,
            zone: None,
            test: test.into(),
            probes: Vec::new(),
            exclusions: Vec::new(),
            effects: Vec::new(),
            over: Test::EMPTY,
            along: Vec::new(),
            ends_elsewhere: false,
        }
    }

    pub fn step(heading: impl Into<Heading>, test: impl Into<Test>) -> Self {
        let heading = heading.into();
        Self::new(
            if heading == Heading::ZERO { Motion::Stay } else { Motion::Line(heading, Range::ONCE) },
            test,
        )
    }

    /// Which way and how far it steps or slides.
    pub fn heading(&self) -> Option<(Heading, Range)> {
        if let Motion::Line(heading, range) = self.motion { Some((heading, range)) } else { None }
    }

    /// Its [heading](Self::heading), if that is an offset.
    pub fn line(&self) -> Option<(Vector, Range)> {
        self.heading().and_then(|(heading, range)| Some((heading.vector()?, range)))
    }

    pub(crate) fn stays_at_origin(&self) -> bool {
        self.motion == Motion::Stay && self.start == Start::Origin
    }

    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty() || !self.along.is_empty()
    }

    pub fn set_range(&mut self, new: Range) {
        if let Motion::Line(_, range) = &mut self.motion {
            *range = new;
        }
    }
}

impl Path {
    /// A path without modifiers, which lands at the end of its last leg.
    pub fn new(legs: Vec<Leg>) -> Self {
        Self {
            landing: legs.len().checked_sub(1),
            legs,
            is_drop: false,
            side: None,
            from: None,
            is_first: None,
            roll: Roll::default(),
            probes: Vec::new(),
            exclusions: Vec::new(),
            requires: None,
            once: None,
            side_effects: Vec::new(),
            keeps_unmoved: false,
            leaves_copy: false,
            becomes: None,
            kind: ORDINARY.into(),
            then: None,
            source: SourceSpan::default(),
        }
    }

    /// The same path, written at `span`.
    pub fn at(self, span: Option<&Span>) -> Self {
        Self { source: SourceSpan(span.cloned()), ..self }
    }

    pub fn is_for(&self, seat: Seat) -> bool {
        self.side.is_none_or(|side| side == seat)
    }

    pub fn lands_last(&self) -> bool {
        self.landing.is_some() && self.landing == self.legs.len().checked_sub(1)
    }

    pub fn lands_by_jump(&self) -> bool {
        self.landing.is_some_and(|leg| self.legs[leg].motion == Motion::Jump)
    }

    pub fn leg_with(&self, effect: Effect) -> Option<usize> {
        self.legs.iter().position(|leg| leg.effects.contains(&effect))
    }

    /// The effects at the end of each leg and along it, without side effects.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.legs.iter().flat_map(|leg| leg.along.iter().chain(&leg.effects)).copied()
    }

    /// Whether a leg lifts or pushes a piece.
    pub fn moves_other_pieces(&self) -> bool {
        self.effects().any(Effect::moves_piece)
    }

    /// Whether it can capture, by landing or by a leg.
    pub fn may_capture(&self) -> bool {
        let takes_by_landing = |leg: &Leg| {
            leg.test.contents.meets(Contents::PIECE) && !leg.effects.iter().any(|effect| effect.moves_piece())
        };
        self.effects().any(|effect| effect == Effect::Capture)
            || self.landing.is_some_and(|leg| takes_by_landing(&self.legs[leg]))
    }

    /// Whether its slides pass only over empty squares, it has no exclusion, its probes are of fixed squares, and it
    /// starts no leg from the last move.
    pub fn has_plain_legs(&self) -> bool {
        let is_plain = |leg: &Leg| {
            (leg.over, leg.along.len(), leg.exclusions.len()) == (Test::EMPTY, 0, 0)
                && leg.motion != Motion::Nearest
                && !leg.ends_elsewhere
                && matches!(leg.start, Start::Previous | Start::Origin | Start::Landing)
        };
        self.exclusions.is_empty() && !self.looks_along_line() && self.legs.iter().all(is_plain)
    }

    /// Whether a probe looks for the first piece in some direction.
    pub(crate) fn looks_along_line(&self) -> bool {
        self.all_probes().any(|probe| probe.place.line_of_sight().is_some())
    }

    /// The probes of the origin and of every leg, with those of exclusions.
    pub(crate) fn all_probes(&self) -> impl Iterator<Item = &Probe> {
        let of_legs =
            self.legs.iter().flat_map(|leg| leg.probes.iter().chain(leg.exclusions.iter().flatten()));
        self.probes.iter().chain(self.exclusions.iter().flatten()).chain(of_legs)
    }

    /// The tests of every probe and leg, and of what a slide passes over if that need not be empty.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        let passed = self.legs.iter().map(|leg| &leg.over).filter(|&&over| over != Test::EMPTY);
        self.all_probes().map(|probe| &probe.test).chain(self.legs.iter().map(|leg| &leg.test)).chain(passed)
    }

    /// The step, range and target of a path that is a single leap or slide, with no probe, fact or effect.
    pub fn plain_line(&self) -> Option<(Vector, Range, Contents)> {
        let [leg] = &self.legs[..] else { return None };
        let (vector, range) = leg.line()?;
        let is_plain = self.lands_last()
            && self.has_plain_legs()
            && leg.effects.is_empty()
            && self.tests().count() == 1
            && !leg.test.has_facts();
        is_plain.then_some((vector, range, leg.test.contents))
    }

    /// The path rotated or reflected. Zones stay as they are.
    pub fn under(&self, symmetry: Symmetry) -> Self {
        let turn = |probes: &mut Vec<Probe>| {
            for probe in probes.iter_mut() {
                if let Some(offset) = probe.place.heading_mut() {
                    *offset = offset.under(symmetry);
                }
            }
            probes.sort();
        };
        let mut image = self.clone();
        turn(&mut image.probes);
        image.exclusions.iter_mut().for_each(turn);
        image.exclusions.sort();
        image.side_effects = self.side_effects.iter().map(|effect| effect.under(symmetry)).collect();
        for leg in &mut image.legs {
            turn(&mut leg.probes);
            leg.exclusions.iter_mut().for_each(turn);
            leg.exclusions.sort();
            if let Motion::Line(vector, _) = &mut leg.motion {
                *vector = vector.under(symmetry);
            }
        }
        image
    }

    /// Its distinct images under the symmetries.
    pub fn images(&self, symmetries: &[Symmetry]) -> Vec<Self> {
        let mut images = Vec::new();
        for image in symmetries.iter().map(|&symmetry| self.under(symmetry)) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        images
    }

    /// The zone in which it must land.
    pub fn landing_zone(&self) -> Option<&Zone> {
        self.legs[self.landing?].zone.as_ref()
    }

    /// The path without its shape: only its side, zones, kind and the like. A placeholder leg holds the landing zone.
    pub fn modifiers(&self) -> Self {
        let zone = self.landing_zone().cloned();
        Self {
            legs: vec![Leg { zone, ..Leg::new(Motion::Stay, Test::ANY) }],
            landing: Some(0),
            probes: Vec::new(),
            exclusions: Vec::new(),
            ..self.clone()
        }
    }
}

/// Groups the paths that have the same [modifiers](Path::modifiers), in the order of their first appearance.
pub fn group_by_modifiers(paths: &[Path]) -> Vec<(Path, Vec<&Path>)> {
    let mut groups: Vec<(Path, Vec<&Path>)> = Vec::new();
    for path in paths {
        let modifiers = path.modifiers();
        match groups.iter_mut().find(|(known, _)| *known == modifiers) {
            Some((_, group)) => group.push(path),
            None => groups.push((modifiers, vec![path])),
        }
    }
    groups
}
