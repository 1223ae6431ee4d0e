//! Sorts moves by the shape of their path, so that those of one shape can be written as one ludeme.

use std::{cell::Cell, collections::BTreeSet};

use super::{
    actions::{Actions, Mechanism, target},
    scope::Scope,
};
use crate::{
    board::{Tiling, Vector},
    equipment::Contents,
    text::expression::{TRUE, and},
    unroll::{Anchor, Domains, Formula, Site, UnrolledMove},
};

/// The tests and effects that a ludeme may carry. A move with more has an unrolled loop among them.
pub const MAX_EXTRAS: usize = 14;

/// An origin and a target.
pub type Pairs = BTreeSet<(usize, usize)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Along one of Ludii's directions, over so many empty sites and one more.
    Slide {
        direction: usize,
        length: usize,
    },
    /// Along a direction, with one site on the way that is not simply empty, and so many empty ones on each side of it.
    Hop {
        direction: usize,
        before: usize,
        after: usize,
    },
    Leap(Vector),
    /// To one site from wherever the piece is.
    Jump,
    Drop,
}

/// All that moves must share to be one ludeme, besides what their target may hold.
#[derive(Clone, PartialEq)]
pub struct Rule {
    /// The direction of the step before a slide that turns a corner.
    pub corner: Option<usize>,
    /// The conditions that do not depend on the target.
    pub of_origin: Vec<String>,
    pub of_target: Vec<String>,
    /// The condition on the site that a hop passes.
    pub of_hurdle: String,
    /// Whether that site must be occupied.
    pub needs_hurdle: bool,
    pub actions: Actions,
}

/// A move, with its sites named `(from)`, `(between)` and `(to)`.
pub struct Pattern<'m> {
    pub moves: Vec<&'m UnrolledMove>,
    pub shape: Shape,
    pub pairs: Pairs,
    pub target: Contents,
    pub rule: Rule,
}

impl Scope<'_, '_> {
    /// `prefers_target` tells whether a site that is in line with both ends of the move is written from its target.
    pub fn pattern<'m>(&self, step: &'m UnrolledMove, prefers_target: bool) -> Option<Pattern<'m>> {
        let (sites, to) = (self.writer.sites.borrow(), target(step));
        let is_drop = step.primary.from.is_none();
        if sites.anchor(to) != Anchor::Start
            || is_drop != (to == Site::START)
            || step.primary.from.is_some_and(|from| from != Site::START)
        {
            return None;
        }
        let pairs: Pairs = step
            .path
            .domains
            .of(Anchor::Start)
            .ones()
            .filter_map(|from| Some((from, sites.at(to, from)?)))
            .filter(|(from, to)| is_drop || from != to)
            .collect();
        let mut conjuncts: Vec<_> = step
            .path
            .conjuncts
            .iter()
            .filter(|formula| !formula.is_decided_by(Anchor::Start, &sites))
            .collect();
        let is_test_of = |formula: &Formula, site| matches!(formula, Formula::Holds(tested, _) if step.path.domains.covers(*tested, site, &sites));
        conjuncts.retain(|formula| !is_test_of(formula, to));
        let Course { shape, passed, corner } =
            if is_drop { Shape::Drop.into() } else { self.course(step, &pairs)? };
        conjuncts.retain(|formula| passed.iter().all(|&site| !is_test_of(formula, site)));

        let hurdle = match shape {
            Shape::Hop { before, .. } => Some(passed[before]),
            _ => None,
        };
        let mut names =
            if is_drop { vec![(to, "(to)")] } else { vec![(Site::START, "(from)"), (to, "(to)")] };
        if prefers_target {
            names.reverse();
        }
        names.extend(hurdle.map(|site| (site, "(between)")));
        let uses_indices = Cell::new(false);
        let scope =
            Scope { names, domains: step.path.domains.clone(), uses_indices: &uses_indices, ..self.clone() };
        let of_hurdle = hurdle.map(|site| Formula::holds(site, step.path.contents(site, &sites)));
        let rule = Rule { corner, ..scope.rule(step, &conjuncts, of_hurdle)? };
        (!uses_indices.get()).then(|| Pattern {
            moves: vec![step],
            shape,
            pairs,
            target: step.path.contents(to, &sites),
            rule,
        })
    }

    fn rule(&self, step: &UnrolledMove, conjuncts: &[&Formula], of_hurdle: Option<Formula>) -> Option<Rule> {
        let conditions = conjuncts.iter().copied().chain(step.changes.iter().map(|change| &change.condition));
        if conditions.map(Formula::size).sum::<usize>() > MAX_EXTRAS {
            return None;
        }
        let actions = self.actions(step);
        let (mut of_origin, mut of_target, mut at_hurdle) = (Vec::new(), Vec::new(), Vec::new());
        let needs_hurdle =
            matches!(&of_hurdle, Some(Formula::Holds(_, contents)) if !contents.may_be_empty());
        at_hurdle.extend(of_hurdle.map(|formula| self.formula(&formula)));
        // Of several tests of what one site holds, the first can stand for all.
        let with_all_known = |&formula: &&Formula| match formula {
            Formula::Holds(site, _) if *site != Site::START => {
                Formula::holds(*site, step.path.contents(*site, &self.writer.sites.borrow()))
            }
            _ => formula.clone(),
        };
        // The ludeme settles only where the move starts. What the path knows of the last move has still to be tested.
        let mut scope =
            Scope { domains: Domains::new(self.domains.of(Anchor::Start).clone()), ..self.clone() };
        let text_of = |formula: &&Formula| {
            let text = scope.formula(&with_all_known(formula));
            scope = scope.assuming(formula);
            text
        };
        for text in conjuncts.iter().map(text_of).filter(|text| text != TRUE) {
            match (text.contains("(to)"), text.contains("(between)")) {
                (true, _) => of_target.push(text),
                (false, true) => at_hurdle.push(text),
                (false, false) => of_origin.push(text),
            }
        }
        // A selection is written outside the ludeme that finds its target, where the hurdle has no name.
        let loses_hurdle = matches!(actions.mechanism, Mechanism::Select(_)) && actions.names("(between)");
        (!loses_hurdle).then(|| Rule {
            corner: None,
            of_origin,
            of_target,
            of_hurdle: and(at_hurdle),
            needs_hurdle,
            actions,
        })
    }

    fn course(&self, step: &UnrolledMove, pairs: &Pairs) -> Option<Course> {
        let (board, sites) = (&self.writer.board, self.writer.sites.borrow());
        let &(from, to) = pairs.first()?;
        if sites.as_constant(target(step)).is_some() {
            return Some(Shape::Jump.into());
        }
        let offset = board.offset(from, to);
        let is_alike = pairs.iter().all(|&(from, to)| board.offset(from, to) == offset);
        if board.tiling != Tiling::Graph && (offset.is_none() || !is_alike) {
            return None;
        }
        let tested = step
            .path
            .conjuncts
            .iter()
            .filter_map(|formula| if let Formula::Holds(site, _) = formula { Some(*site) } else { None });
        let known: Vec<_> = tested
            .chain(step.changes.iter().map(|change| change.site))
            .filter(|&site| sites.anchor(site) == Anchor::Start)
            .collect();
        let is_empty = |site| !step.path.contents(site, &sites).may_be_occupied();
        // The line from one site to another, and the sites on it if the move asks about them all.
        let line = |start: Site, end: Site| {
            let line_from = |&(from, _): &(usize, usize)| {
                Some((from, board.radial_to(sites.at(start, from)?, sites.at(end, from)?)?))
            };
            let lines = pairs.iter().map(line_from).collect::<Option<Vec<_>>>()?;
            let course =
                |(_, (direction, between)): &(usize, (usize, Vec<usize>))| (*direction, between.len() + 1);
            let (direction, length) =
                Some(course(&lines[0])).filter(|&first| lines.iter().all(|line| course(line) == first))?;
            let is_at = |site, index: usize| {
                lines.iter().all(|(from, (_, between))| sites.at(site, *from) == Some(between[index]))
            };
            let passed = (0..length - 1).map(|index| known.iter().copied().find(|&site| is_at(site, index)));
            Some(((direction, length), passed.collect::<Option<Vec<_>>>()?))
        };
        if let Some(((direction, length), passed)) = line(Site::START, target(step)) {
            match (0..passed.len()).filter(|&index| !is_empty(passed[index])).collect::<Vec<_>>()[..] {
                [] => {
                    return Some(Course { shape: Shape::Slide { direction, length }, passed, corner: None });
                }
                [before] => {
                    return Some(Course {
                        shape: Shape::Hop { direction, before, after: length - 2 - before },
                        passed,
                        corner: None,
                    });
                }
                _ => {}
            }
        }
        let offset = offset?;
        if !step.is_from_loop {
            return Some(Shape::Leap(offset).into());
        }
        let corner = *known.iter().find(|&&site| site != Site::START)?;
        let (corner, ((direction, length), passed)) =
            (line(Site::START, corner).filter(|(line, _)| line.1 == 1)?.0.0, line(corner, target(step))?);
        passed.iter().all(|&site| is_empty(site)).then_some(Course {
            shape: Shape::Slide { direction, length },
            passed,
            corner: Some(corner),
        })
    }
}

struct Course {
    shape: Shape,
    /// The sites between its ends that the shape accounts for.
    passed: Vec<Site>,
    corner: Option<usize>,
}

impl From<Shape> for Course {
    fn from(shape: Shape) -> Self {
        Self { shape, passed: Vec::new(), corner: None }
    }
}

/// Patterns that differ only in where they go.
pub struct Family<'m> {
    pub members: Vec<Pattern<'m>>,
}

/// First unites the moves that differ only in what their target holds, such as a rook's quiet move and its capture.
pub fn families(patterns: Vec<Pattern<'_>>) -> Vec<Family<'_>> {
    let mut united: Vec<Pattern> = Vec::new();
    for pattern in patterns {
        // A long hop ends either on empty sites or on the first piece, and never on both.
        let can_unite = |known: &Pattern| {
            !matches!(known.shape, Shape::Hop { .. })
                || known.target.may_be_empty() == pattern.target.may_be_empty()
        };
        let is_same = |known: &&mut Pattern| {
            known.shape == pattern.shape
                && known.pairs == pattern.pairs
                && known.rule == pattern.rule
                && can_unite(known)
        };
        match united.iter_mut().find(is_same) {
            Some(known) => {
                known.target = &known.target | &pattern.target;
                known.moves.extend(pattern.moves);
            }
            None => united.push(pattern),
        }
    }
    let mut families: Vec<Family> = Vec::new();
    for pattern in united {
        let is_alike = |family: &&mut Family| {
            let first = &family.members[0];
            std::mem::discriminant(&first.shape) == std::mem::discriminant(&pattern.shape)
                && first.target == pattern.target
                && first.rule == pattern.rule
        };
        match families.iter_mut().find(is_alike) {
            Some(family) => family.members.push(pattern),
            None => families.push(Family { members: vec![pattern] }),
        }
    }
    families
}
