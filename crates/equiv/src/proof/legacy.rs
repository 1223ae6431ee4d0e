//! SHIM: the former interface of the prover, until its callers have switched.
#![allow(non_upper_case_globals)]

use std::collections::BTreeSet;

use indexmap::IndexSet;
use zrf_base::Budget;
use zrf_rules::{Attribute, Id, PieceType, Player, Rules, Table, interpreter::Piece, program::Block};

use super::{BlockComparer, Constraint, FailFast, FailedObligation, Method, ProofTask, StopReason};
use crate::{
    Repetition, Topic,
    matching::{Matching, Place},
};

pub type Key = (Option<Place>, Place);
pub type Need = (Place, Vec<u32>);
pub type Speller<'a> = BlockComparer<'a>;

impl<'a> Speller<'a> {
    pub fn same_programs(&mut self, owners: [Player; 2], kinds: [PieceType; 2]) -> Vec<[Vec<&'a Block>; 2]> {
        self.equivalence_classes(owners, kinds)
    }
}

impl Method {
    pub const Reach: Self = Self::Reachability;
    pub const ReachByType: Self = Self::ReachabilityByType;
    pub const Marks: Self = Self::TransientAttribute;
}

impl FailFast {
    pub const FirstDoubt: Self = Self::Yes;
    pub const AllDoubts: Self = Self::No;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Time,
    Memory,
}

#[derive(Clone)]
pub struct Target {
    pub needs: Vec<Need>,
    pub last_move: Option<Key>,
}

pub struct Chart {
    pub matching: Matching,
    pub contents: Table<Place, IndexSet<[Option<Piece>; 2]>>,
    pub tracks_attributes: bool,
    pub needs: IndexSet<Need>,
    pub ways: Vec<Way>,
}

pub struct Way {
    pub needs: Vec<u32>,
    pub gives: Vec<(Place, u32)>,
}

pub struct Attempt {
    pub method: Method,
    pub matching: Box<Matching>,
    pub halt: Option<Halt>,
    pub doubts: Vec<FailedObligation>,
    pub paired_moves: usize,
    pub paired_blocks: usize,
    pub has_hidden_state: bool,
    pub chart: Option<Box<Chart>>,
}

impl Attempt {
    pub fn is_proof(&self) -> bool {
        self.halt.is_none() && self.doubts.is_empty()
    }

    pub fn doubts_only_repetition(&self) -> bool {
        self.halt.is_none() && matches!(&self.doubts[..], [only] if only.rule.topic == Topic::Repetition)
    }
}

pub fn marks_of(rules: [&Rules; 2]) -> Option<[Attribute; 2]> {
    super::transient::candidates(rules)
}

pub fn attempt(
    rules: [&Rules; 2],
    matching: &Matching,
    repetition: Repetition,
    method: Method,
    live_ranks: [Option<&BTreeSet<usize>>; 2],
    fail_fast: FailFast,
    budget: Budget,
) -> Attempt {
    let mut new = ProofTask { rules, matching, repetition, live_ranks }.attempt(method, fail_fast, budget);
    let need = |c: &Constraint| (c.place, c.allowed.iter().map(|id| id.index() as u32).collect());
    for failed in &mut new.failed {
        for state in &failed.counterexamples {
            let last_move = state.last_move.map(|key| (key.from, key.to));
            failed.targets.push(Target { needs: state.constraints.iter().map(need).collect(), last_move });
        }
    }
    let chart = new.planning_domain.map(|domain| {
        let invariant = &domain.invariant;
        let ways = domain.actions.into_iter().map(|action| Way {
            needs: action.preconditions,
            gives: action.effects.into_iter().map(|(place, id)| (place, id.index() as u32)).collect(),
        });
        Box::new(Chart {
            contents: invariant
                .places()
                .map(|place| invariant.domain(place).map(|c| *c.1).collect())
                .collect(),
            tracks_attributes: invariant.tracks_attributes(),
            needs: domain.constraints.iter().map(need).collect(),
            ways: ways.collect(),
            matching: domain.matching,
        })
    });
    Attempt {
        method,
        matching: new.matching,
        halt: new
            .stopped
            .map(|reason| if reason == StopReason::OutOfMemory { Halt::Memory } else { Halt::Time }),
        doubts: new.failed,
        paired_moves: new.paired_moves,
        paired_blocks: new.paired_blocks,
        has_hidden_state: new.has_hidden_state,
        chart,
    }
}
