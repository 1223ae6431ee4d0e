//! The directions of a board: their names, their symmetries, and those that lead to neighbours.

use super::{Board, Shape, Top, shape::HEX_STEPS};
use crate::{Heading, SYMMETRIES, Symmetries, Symmetry, Vector};

/// Joins the steps of a leap among hexagons, as in `n+ne`.
const PLUS: &str = "+";
/// Comes before a link that is followed backwards.
const BACKWARDS: char = '-';

impl Top {
    /// The names of [`HEX_STEPS`].
    fn step_names(self) -> [&'static str; 6] {
        match self {
            Self::Flat => ["n", "ne", "se", "s", "sw", "nw"],
            Self::Pointy => ["nw", "ne", "e", "se", "sw", "w"],
        }
    }

    /// The two diagonals that point exactly along an axis of the compass, and so have names of their own.
    fn named_diagonals(self) -> [(&'static str, Vector); 2] {
        match self {
            Self::Flat => [("e", Vector::new(2, 1)), ("w", Vector::new(-2, -1))],
            Self::Pointy => [("n", Vector::new(1, 2)), ("s", Vector::new(-1, -2))],
        }
    }
}

impl Board {
    /// Parses a direction that this board has: one or more steps joined by `+`, each a link or a compass direction.
    pub fn parse_heading(&self, text: &str) -> Option<Heading> {
        if let Some(link) = self.parse_link(text) {
            return Some(link);
        }
        let mut steps = text.split(PLUS).map(str::trim);
        if let Some(link) = steps.clone().next().and_then(|first| self.parse_link(first)) {
            let count = steps.clone().count();
            let is_repeated =
                count < Self::MAX_LINES && steps.all(|step| self.parse_link(step) == Some(link));
            return is_repeated.then(|| link * count as i32);
        }
        let sum = steps.try_fold(Vector::ZERO, |sum, step| Some(sum + self.parse_compass(step)?))?;
        let is_possible =
            sum != Vector::ZERO && sum.length() < Self::MAX_LINES as i32 && (sum.up == 0 || self.levels > 1);
        is_possible.then_some(sum.into())
    }

    fn parse_link(&self, text: &str) -> Option<Heading> {
        let along = |name| self.links.iter().position(|link| link.name == name).map(Heading::along);
        along(text).or_else(|| Some(-along(text.strip_prefix(BACKWARDS)?)?))
    }

    fn parse_compass(&self, text: &str) -> Option<Vector> {
        let Some(top) = self.shape.hex_top() else {
            return Vector::from_compass(text).filter(|_| self.shape == Shape::Square);
        };
        let steps = top.step_names().into_iter().zip(HEX_STEPS).chain(top.named_diagonals());
        steps
            .chain([("u", Vector::UP), ("d", -Vector::UP)])
            .find(|(name, _)| *name == text)
            .map(|(_, step)| step)
    }

    /// The text that [`parse_heading`](Self::parse_heading) reads as this heading.
    pub fn heading_name(&self, heading: Heading) -> String {
        let (vector, top) = match (heading, self.shape.hex_top()) {
            (Heading::Link { link, steps }, _) => {
                let name = &self.links[link].name;
                let step = if steps < 0 { format!("{BACKWARDS}{name}") } else { name.clone() };
                return vec![step; steps.unsigned_abs() as usize].join(PLUS);
            }
            (Heading::Offset(vector), None) => return vector.to_string(),
            (Heading::Offset(vector), Some(top)) => (vector, top),
        };
        let parts = self.shape.leap_parts(vector);
        let name_of = |step| {
            top.step_names().into_iter().zip(HEX_STEPS).find(|&(_, own)| own == step).map(|(name, _)| name)
        };
        let runs = [
            (name_of(parts.straight), parts.straight_steps + parts.diagonal_steps),
            (name_of(parts.diagonal - parts.straight), parts.diagonal_steps),
            (Some(if vector.up > 0 { "u" } else { "d" }), vector.up.abs()),
        ];
        let steps = runs.into_iter().flat_map(|(name, count)| std::iter::repeat_n(name, count as usize));
        steps.flatten().collect::<Vec<_>>().join(PLUS)
    }

    /// What the directions of this board are, for a message about one that is not.
    pub fn describe_headings(&self) -> String {
        let compass = match (self.shape, self.shape.hex_top()) {
            (_, Some(top)) => {
                let names = top.step_names();
                format!(
                    "write one of {}, or a sum of them such as `{}+{}`",
                    names.join(" "),
                    names[0],
                    names[1]
                )
            }
            (Shape::Graph, _) if self.lines.is_empty() => "a graph without `lines` has only its links".into(),
            (Shape::Graph, _) => "write `line` for any line, and `-line` for the way back along it".into(),
            _ => "write a letter for each square, as in `n`, `se`, or `nne` for a knight's leap".into(),
        };
        let levels = if self.levels > 1 { "; `u` and `d` change the level" } else { "" };
        let links: Vec<_> = self.links[self.lines.link_count()..].iter().map(|link| &*link.name).collect();
        let links =
            if links.is_empty() { String::new() } else { format!("; the links are: {}", links.join(", ")) };
        format!("{compass}{levels}{links}")
    }

    /// The identity first. The lines of a graph have no order, so a move along one is always a move along each.
    pub fn symmetries(&self, wanted: Symmetries) -> Vec<Symmetry> {
        let count = self.lines.link_count();
        let (identity, mirror) = (Symmetry::IDENTITY, self.shape.left_right());
        match (wanted, self.shape) {
            (_, Shape::Graph) if count > 0 => (0..count)
                .flat_map(|shift| {
                    [false, true].map(|is_reversed| Symmetry::Lines { shift, count, is_reversed })
                })
                .collect(),
            (Symmetries::None, _) | (_, Shape::Graph) => vec![identity],
            (Symmetries::LeftRight, _) => vec![identity, mirror],
            (Symmetries::Full, Shape::Square) if self.levels == 1 => SYMMETRIES.into(),
            (Symmetries::Full, _) => {
                let turns = (0..360).step_by(self.shape.smallest_turn().into());
                let rotations = turns.map(|degrees| self.shape.rotation(degrees));
                let planar: Vec<_> =
                    rotations.flat_map(|rotation| [rotation, mirror.then(rotation)]).collect();
                let tilts = self.tilts();
                tilts.iter().flat_map(|&tilt| planar.iter().map(move |turn| turn.then(tilt))).collect()
            }
        }
    }

    /// One symmetry for each direction to which up can be taken.
    fn tilts(&self) -> Vec<Symmetry> {
        let cycle_axes = Symmetry::Linear { east: Vector::NORTH, north: Vector::UP, up: Vector::EAST };
        let flips = [Symmetry::IDENTITY, Symmetry::UPSIDE_DOWN];
        match (self.levels, self.shape) {
            (1, _) => vec![Symmetry::IDENTITY],
            (_, Shape::Square) => {
                (0..3).flat_map(|times| flips.map(|flip| flip.then(cycle_axes.repeated(times)))).collect()
            }
            _ => flips.into(),
        }
    }

    /// All the leaps that go `long` steps in one straight direction and `short` in the next.
    pub fn leaps(&self, (short, long): (i32, i32)) -> Vec<Heading> {
        let next = if self.shape.hex_top().is_some() { HEX_STEPS[1] } else { Vector::EAST };
        let mut firsts = match self.shape {
            Shape::Graph if short == 0 && !self.lines.is_empty() => vec![Heading::along(0) * long],
            Shape::Graph => Vec::new(),
            _ => vec![(Vector::NORTH * long + next * short).into()],
        };
        if self.levels > 1 && short == 0 {
            firsts.push((Vector::UP * long).into());
        }
        self.all_images(&firsts)
    }

    /// The distinct images of some headings under every symmetry, from north to south and from east to west.
    pub(crate) fn all_images(&self, headings: &[Heading]) -> Vec<Heading> {
        let symmetries = self.symmetries(Symmetries::Full);
        let mut images: Vec<_> = headings
            .iter()
            .flat_map(|heading| symmetries.iter().map(|&symmetry| heading.under(symmetry)))
            .collect();
        images.sort_by_key(|&image| std::cmp::Reverse(image));
        images.dedup();
        images
    }

    /// The steps to the cells that share an edge with a cell, or that are next to it on a line.
    pub fn adjacent(&self) -> Vec<Heading> {
        if self.shape == Shape::Square && !self.lines.is_empty() {
            let used: Vec<_> = self.lines.directions().into_iter().map(Heading::from).collect();
            return self.all_images(&used);
        }
        self.leaps((0, 1))
    }

    /// The directions in which pieces can stand in a row, one of each opposite pair.
    pub fn line_headings(&self) -> Vec<Heading> {
        let rows = match self.shape {
            Shape::Square if self.levels == 1 => {
                return [(0, 1), (1, 0), (1, 1), (-1, 1)]
                    .map(|(east, north)| Vector::new(east, north).into())
                    .into();
            }
            Shape::Square => {
                let diagonal = Vector::NORTH + Vector::EAST;
                self.all_images(&[Vector::NORTH, diagonal, diagonal + Vector::UP].map(Heading::from))
            }
            _ => self.adjacent(),
        };
        rows.into_iter().filter(|&heading| heading > -heading).collect()
    }
}
