//! A path condition: what is known at one point of a block.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::{Anchor, Atom, Binding, Formula, Site, Sites};
use crate::equipment::Contents;

/// The squares that each anchor may be on, up to the last one that is bound.
#[derive(Clone)]
pub struct Domains(Vec<FixedBitSet>);

impl Domains {
    pub fn new(starts: FixedBitSet) -> Self {
        let mut anywhere = starts.clone();
        anywhere.insert_range(..);
        Self(vec![starts, anywhere.clone(), anywhere])
    }

    pub fn bind(&mut self, anchor: Anchor, sites: &FixedBitSet) {
        self.0.truncate(anchor as usize);
        self.0.push(sites.clone());
    }

    pub fn each(&self) -> impl Iterator<Item = (Anchor, &FixedBitSet)> {
        Anchor::ALL.into_iter().zip(&self.0)
    }

    pub fn of(&self, anchor: Anchor) -> &FixedBitSet {
        &self.0[anchor as usize]
    }

    /// Those in which a formula may hold.
    pub fn narrowed(&self, formula: &Formula, sites: &Sites) -> Self {
        Self(self.each().map(|(anchor, domain)| formula.narrowed(anchor, domain, sites)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().any(FixedBitSet::is_clear)
    }

    /// Whether `site` can stand for `other`.
    pub fn covers(&self, site: Site, other: Site, sites: &Sites) -> bool {
        sites.covers(site, other, self.of(sites.anchor(other)))
    }
}

#[derive(Clone)]
pub struct Path {
    /// What must hold to get here, in the order in which it may be tested.
    pub conjuncts: Vec<Formula>,
    pub domains: Domains,
    /// What the start is known to hold before any test.
    start: Contents,
}

impl Path {
    pub fn new(starts: FixedBitSet, start: Contents) -> Self {
        Self { conjuncts: Vec::new(), domains: Domains::new(starts), start }
    }

    /// `None` if that is plainly impossible.
    pub fn assuming(&self, formula: &Formula, sites: &Sites) -> Option<Self> {
        let domains = Some(self.domains.narrowed(formula, sites)).filter(|domains| !domains.is_empty())?;
        let conjuncts = self.conjuncts.iter().chain(formula.conjuncts()).cloned().collect();
        Some(Self { conjuncts, domains, start: self.start.clone() })
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Rc<Binding>> {
        self.conjuncts.iter().filter_map(Formula::as_binding)
    }

    /// What a site may hold.
    pub fn contents(&self, site: Site, sites: &Sites) -> Contents {
        let is_start = self.domains.covers(Site::START, site, sites);
        let mut contents = if is_start { self.start.clone() } else { self.start.anything() };
        for conjunct in &self.conjuncts {
            let (tested, known) = match conjunct {
                Formula::Holds(tested, known) => (*tested, known),
                Formula::Literal(Atom::Bound(binding), _) => (Site::of(binding.anchor), &binding.contents),
                _ => continue,
            };
            if self.domains.covers(tested, site, sites) {
                contents = &contents & known;
            }
        }
        contents
    }

    /// The formula without the parts that are already decided.
    pub fn simplified(&self, formula: &Formula, sites: &Sites) -> Formula {
        if self.conjuncts.contains(formula) {
            return Formula::constant(true);
        }
        let negated = formula.negated();
        if negated.conjuncts().iter().all(|conjunct| self.conjuncts.contains(conjunct)) {
            return Formula::constant(false);
        }
        let each = |operands: &[Formula]| {
            operands.iter().map(|operand| self.simplified(operand, sites)).collect::<Vec<_>>()
        };
        match formula {
            Formula::All(operands) => Formula::all(each(operands)),
            Formula::Any(operands) => Formula::any(each(operands)),
            Formula::Holds(site, wanted) => match self.contents(*site, sites) {
                known if wanted.includes(&known) => Formula::constant(true),
                known if !wanted.meets(&known) => Formula::constant(false),
                _ => formula.clone(),
            },
            Formula::Literal(atom, _) => {
                let Some(anchor) = atom.decided_by(sites) else { return formula.clone() };
                match formula.narrowed(anchor, self.domains.of(anchor), sites) {
                    narrowed if narrowed.is_clear() => Formula::constant(false),
                    narrowed if narrowed == *self.domains.of(anchor) => Formula::constant(true),
                    _ => formula.clone(),
                }
            }
        }
    }

    /// The paths that have been [joined](Self::join) into this one, unless there are more than `limit`.
    pub fn separated(&self, limit: usize, sites: &Sites) -> Option<Vec<Self>> {
        let (mut pending, mut paths) = (vec![self.clone()], Vec::new());
        while let Some(path) = pending.pop() {
            let Some((index, branches)) = path
                .conjuncts
                .iter()
                .enumerate()
                .find_map(|(index, each)| Some((index, exclusive_branches(each)?)))
            else {
                paths.push(path);
                continue;
            };
            let before = Self { conjuncts: path.conjuncts[..index].to_vec(), ..path.clone() };
            let with_rest = |branch| {
                path.conjuncts[index + 1..]
                    .iter()
                    .try_fold(before.assuming(branch, sites)?, |path, each| path.assuming(each, sites))
            };
            pending.extend(branches.iter().rev().filter_map(with_rest));
            if pending.len() + paths.len() > limit {
                return None;
            }
        }
        Some(paths)
    }

    pub fn common_length(&self, other: &Self) -> usize {
        self.conjuncts.iter().zip(&other.conjuncts).take_while(|(own, other)| own == other).count()
    }

    /// The path that either of two is, and what tells each from the other.
    pub fn join(&self, other: &Self) -> (Self, [Formula; 2]) {
        let common = self.common_length(other);
        let rests = [self, other].map(|path| Formula::all(path.conjuncts[common..].iter().cloned()));
        let mut joined = self.clone();
        joined.conjuncts.truncate(common);
        if rests[0] != rests[1].negated() && rests[1] != rests[0].negated() {
            joined.conjuncts.extend(Formula::any(rests.clone()).conjuncts().iter().cloned());
        }
        for (own, other) in joined.domains.0.iter_mut().zip(&other.domains.0) {
            own.union_with(other);
        }
        (joined, rests)
    }
}

/// The operands of a disjunction, if any two of them have opposite conditions.
fn exclusive_branches(formula: &Formula) -> Option<&[Formula]> {
    let Formula::Any(operands) = formula else { return None };
    let excludes = |one: &Formula, other: &Formula| {
        one.conjuncts().iter().any(|each| other.conjuncts().contains(&each.negated()))
    };
    let are_exclusive = (0..operands.len())
        .all(|index| operands[..index].iter().all(|other| excludes(&operands[index], other)));
    are_exclusive.then_some(operands)
}
