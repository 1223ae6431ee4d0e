//! Boolean formulas about the position, in negation normal form.
//!
//! The order of operands matters: a site is tested for being on the board before its content is read.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use zrf_rules::{Attribute, MoveType, PredicateId};

use super::{Anchor, Binding, Site, Sites};
use crate::equipment::Contents;

#[derive(Clone, PartialEq, Eq)]
pub enum Formula {
    All(Rc<[Formula]>),
    Any(Rc<[Formula]>),
    /// The site holds one of these things.
    Holds(Site, Contents),
    Literal(Atom, bool),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Atom {
    OnBoard(Site),
    In(Site, Rc<FixedBitSet>),
    /// Both are on the board, and are the same square.
    Same(Site, Site),
    Attribute(Site, Attribute),
    Attacked(Site, Option<MoveType>),
    Defended(Site, Option<MoveType>),
    Predicate(PredicateId),
    /// The dice show this total.
    Rolled(u32),
    /// The anchor is in its region. It is only ever a whole conjunct of a path, and what follows it lies in its loop.
    Bound(Rc<Binding>),
}

impl Atom {
    /// The anchor whose square decides it, if nothing else does.
    pub fn decided_by(&self, sites: &Sites) -> Option<Anchor> {
        match *self {
            Self::OnBoard(site) | Self::In(site, _) => Some(sites.anchor(site)),
            Self::Same(one, other) if sites.as_constant(one).is_some() => Some(sites.anchor(other)),
            Self::Same(one, other)
                if sites.as_constant(other).is_some() || sites.anchor(one) == sites.anchor(other) =>
            {
                Some(sites.anchor(one))
            }
            _ => None,
        }
    }

    /// Its truth for one value of the anchor that it is [decided by](Self::decided_by).
    fn truth(&self, sites: &Sites, value: usize) -> bool {
        match self {
            Self::OnBoard(site) => sites.at(*site, value).is_some(),
            Self::In(site, set) => sites.at(*site, value).is_some_and(|index| set[index]),
            Self::Same(one, other) => {
                sites.at(*one, value).is_some_and(|index| sites.at(*other, value) == Some(index))
            }
            _ => false,
        }
    }
}

impl From<Atom> for Formula {
    fn from(atom: Atom) -> Self {
        Self::Literal(atom, true)
    }
}

impl Formula {
    pub fn constant(value: bool) -> Self {
        Self::junction(value, Vec::new())
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Self::All(operands) if operands.is_empty() => Some(true),
            Self::Any(operands) if operands.is_empty() => Some(false),
            _ => None,
        }
    }

    pub fn as_binding(&self) -> Option<&Rc<Binding>> {
        if let Self::Literal(Atom::Bound(binding), _) = self { Some(binding) } else { None }
    }

    pub fn holds(site: Site, contents: Contents) -> Self {
        if contents.is_none() || contents.is_anything() {
            Self::constant(contents.is_anything())
        } else {
            Self::Holds(site, contents)
        }
    }

    pub fn all(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::simplified_junction(true, operands.into_iter().collect())
    }

    pub fn any(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::simplified_junction(false, operands.into_iter().collect())
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        match then.as_constant() {
            Some(true) => Self::any([condition, otherwise]),
            Some(false) => Self::all([condition.negated(), otherwise]),
            None => {
                Self::any([Self::all([condition.clone(), then]), Self::all([condition.negated(), otherwise])])
            }
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::All(operands) => Self::Any(operands.iter().map(Self::negated).collect()),
            Self::Any(operands) => Self::All(operands.iter().map(Self::negated).collect()),
            Self::Holds(site, contents) => Self::Holds(*site, !contents),
            Self::Literal(atom, value) => Self::Literal(atom.clone(), !value),
        }
    }

    pub fn conjuncts(&self) -> &[Self] {
        self.operands(true)
    }

    /// Its operands as a conjunction, or else as a disjunction.
    fn operands(&self, is_conjunction: bool) -> &[Self] {
        match (self, is_conjunction) {
            (Self::All(operands), true) | (Self::Any(operands), false) => operands,
            _ => std::slice::from_ref(self),
        }
    }

    fn junction(is_conjunction: bool, mut operands: Vec<Self>) -> Self {
        match (operands.len(), is_conjunction) {
            (1, _) => operands.swap_remove(0),
            (_, true) => Self::All(operands.into()),
            (_, false) => Self::Any(operands.into()),
        }
    }

    /// Flattens the operands, and merges each with the one before it where that is shorter.
    fn simplified_junction(is_conjunction: bool, operands: Vec<Self>) -> Self {
        let mut kept: Vec<Self> = Vec::new();
        for operand in operands.iter().flat_map(|operand| operand.operands(is_conjunction)) {
            let merged = kept.last().and_then(|last| Self::merged(is_conjunction, last, operand));
            if merged.is_some() {
                kept.pop();
            }
            let operand = merged.unwrap_or_else(|| operand.clone());
            if operand.as_constant() == Some(!is_conjunction) {
                return operand;
            }
            kept.extend(operand.operands(is_conjunction).iter().cloned());
        }
        Self::junction(is_conjunction, kept)
    }

    fn merged(is_conjunction: bool, first: &Self, second: &Self) -> Option<Self> {
        if let (Self::Holds(site, one), Self::Holds(other_site, other)) = (first, second)
            && site == other_site
        {
            return Some(Self::holds(*site, if is_conjunction { one & other } else { one | other }));
        }
        let ([lead, rest @ ..], [other_lead, other_rest @ ..]) =
            (first.operands(!is_conjunction), second.operands(!is_conjunction))
        else {
            return None;
        };
        if lead == other_lead {
            let rests = [rest, other_rest].map(|rest| Self::junction(!is_conjunction, rest.into()));
            let inner = Self::simplified_junction(is_conjunction, rests.into());
            return Some(Self::simplified_junction(!is_conjunction, vec![lead.clone(), inner]));
        }
        let are_opposite = rest.is_empty() && other_rest.is_empty() && *lead == other_lead.negated();
        are_opposite.then(|| Self::constant(!is_conjunction))
    }

    /// Whether the square of this anchor alone decides it.
    pub fn is_decided_by(&self, anchor: Anchor, sites: &Sites) -> bool {
        match self {
            Self::All(operands) | Self::Any(operands) => {
                operands.iter().all(|operand| operand.is_decided_by(anchor, sites))
            }
            Self::Holds(..) => false,
            Self::Literal(atom, _) => atom.decided_by(sites) == Some(anchor),
        }
    }

    /// Those values of an anchor for which it may hold.
    pub fn narrowed(&self, anchor: Anchor, domain: &FixedBitSet, sites: &Sites) -> FixedBitSet {
        let mut narrowed = domain.clone();
        match self {
            Self::All(operands) => {
                operands.iter().for_each(|operand| narrowed = operand.narrowed(anchor, &narrowed, sites));
            }
            Self::Any(operands) => {
                narrowed.clear();
                operands
                    .iter()
                    .for_each(|operand| narrowed.union_with(&operand.narrowed(anchor, domain, sites)));
            }
            Self::Literal(atom, wanted) if atom.decided_by(sites) == Some(anchor) => {
                domain
                    .ones()
                    .filter(|&value| atom.truth(sites, value) != *wanted)
                    .for_each(|value| narrowed.remove(value));
            }
            Self::Literal(..) | Self::Holds(..) => {}
        }
        narrowed
    }

    /// The number of its leaves.
    pub fn size(&self) -> usize {
        match self {
            Self::All(operands) | Self::Any(operands) => operands.iter().map(Self::size).sum(),
            Self::Holds(..) | Self::Literal(..) => 1,
        }
    }
}
