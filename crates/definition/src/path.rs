//! One way to move, in one direction. A rook has four paths.

use std::sync::Arc;

use zrf_base::diagnostic::Span;

use super::{Cell, Contents, PieceId, Seat, Symmetry, Test, Vector, Zone};

/// A label on moves, by which turns, priorities and chains choose among them.
pub type Kind = Arc<str>;

pub const ORDINARY: &str = "ordinary";
/// Where captures are forced, it is the kind of every ordinary move that captures.
pub const CAPTURE: &str = "capturing";

/// The legs are walked on the board as it stands, but with the moving piece picked up.
#[derive(Clone, PartialEq, Hash)]
pub struct Path {
    pub legs: Vec<Leg>,
    /// The leg at whose end the piece is put down. With none it stays.
    pub landing: Option<usize>,
    /// It comes from the hand, and its first leg is a jump on which it lands.
    pub is_drop: bool,
    pub side: Option<Seat>,
    pub from: Option<Zone>,
    /// Whether the piece must be unmoved, or must have moved.
    pub is_first: Option<bool>,
    /// Tests made from the square that it stands on.
    pub probes: Vec<Probe>,
    pub keeps_unmoved: bool,
    pub leaves_copy: bool,
    /// What it may become, in place of its promotions.
    pub becomes: Option<Vec<PieceId>>,
    pub kind: Kind,
    /// The piece goes on with a move of this kind, if it has one.
    pub then: Option<Kind>,
    pub source: Source,
}

/// Where a path was written. It does not tell two paths apart.
#[derive(Clone, Default)]
pub struct Source(pub Option<Span>);

impl std::hash::Hash for Source {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, PartialEq, Hash)]
pub struct Leg {
    pub start: Start,
    pub motion: Motion,
    /// What its end must be.
    pub zone: Option<Zone>,
    pub test: Test,
    pub probes: Vec<Probe>,
    /// Sorted.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Start {
    Previous,
    Origin,
    Landing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Motion {
    Stay,
    /// Repeats a step, over empty squares.
    Line(Vector, Range),
    /// To any square of the leg's zone, or else of the board.
    Jump,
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

    pub fn is_endless(self) -> bool {
        self.max == u8::MAX
    }
}

/// A test of another square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Probe {
    pub place: Place,
    pub test: Test,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Offset(Vector),
    Extra(Cell),
}

/// What happens at the end of a leg. All but the first two act on what stands there after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    /// Picks up a second piece.
    Lift,
    Put,
    Create {
        piece: PieceId,
        is_enemy: bool,
    },
    Change(PieceId),
    Convert,
    /// It counts as having moved.
    Disturb,
    Capture,
}

impl Leg {
    pub fn new(motion: Motion, test: impl Into<Test>) -> Self {
        Self {
            start: Start::Previous,
            motion,
            zone: None,
            test: test.into(),
            probes: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub fn step(vector: Vector, test: impl Into<Test>) -> Self {
        Self::new(if vector == Vector::ZERO { Motion::Stay } else { Motion::Line(vector, Range::ONCE) }, test)
    }

    pub fn line(&self) -> Option<(Vector, Range)> {
        if let Motion::Line(vector, range) = self.motion { Some((vector, range)) } else { None }
    }

    pub fn set_range(&mut self, new: Range) {
        if let Motion::Line(_, range) = &mut self.motion {
            *range = new;
        }
    }
}

impl Path {
    /// One that lands at the end of its last leg.
    pub fn new(legs: Vec<Leg>) -> Self {
        Self {
            landing: legs.len().checked_sub(1),
            legs,
            is_drop: false,
            side: None,
            from: None,
            is_first: None,
            probes: Vec::new(),
            keeps_unmoved: false,
            leaves_copy: false,
            becomes: None,
            kind: ORDINARY.into(),
            then: None,
            source: Source::default(),
        }
    }

    pub fn at(self, span: Option<&Span>) -> Self {
        Self { source: Source(span.cloned()), ..self }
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

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        let probes = self.probes.iter().chain(self.legs.iter().flat_map(|leg| &leg.probes));
        probes.map(|probe| &probe.test).chain(self.legs.iter().map(|leg| &leg.test))
    }

    /// Its one leg, if it does nothing but go there.
    pub fn plain_line(&self) -> Option<(Vector, Range, Contents)> {
        let [leg] = &self.legs[..] else { return None };
        let (vector, range) = leg.line()?;
        let is_plain =
            self.lands_last() && leg.effects.is_empty() && self.tests().count() == 1 && !leg.test.has_facts();
        is_plain.then_some((vector, range, leg.test.contents))
    }

    /// Turned or mirrored. Zones stay as they are.
    pub fn under(&self, symmetry: Symmetry) -> Self {
        let turn = |probes: &mut Vec<Probe>| {
            for probe in probes.iter_mut() {
                if let Place::Offset(offset) = &mut probe.place {
                    *offset = offset.under(symmetry);
                }
            }
            probes.sort();
        };
        let mut image = self.clone();
        turn(&mut image.probes);
        for leg in &mut image.legs {
            turn(&mut leg.probes);
            if let Motion::Line(vector, _) = &mut leg.motion {
                *vector = vector.under(symmetry);
            }
        }
        image
    }

    /// Its distinct images.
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

    /// All that it says apart from its shape. The zone of its landing is kept as that of an empty leg.
    pub fn terms(&self) -> Self {
        let zone = self.landing_zone().cloned();
        Self {
            legs: vec![Leg { zone, ..Leg::new(Motion::Stay, Test::ANY) }],
            landing: Some(0),
            probes: Vec::new(),
            ..self.clone()
        }
    }
}

/// The paths in groups that have the same [terms](Path::terms).
pub fn by_terms(paths: &[Path]) -> Vec<(Path, Vec<&Path>)> {
    let mut groups: Vec<(Path, Vec<&Path>)> = Vec::new();
    for path in paths {
        let terms = path.terms();
        match groups.iter_mut().find(|(known, _)| *known == terms) {
            Some((_, group)) => group.push(path),
            None => groups.push((terms, vec![path])),
        }
    }
    groups
}
