//! The proof: an invariant on pairs of positions, under which both rule sets do the same.
//!
//! The invariant lists what can stand on each place, in A and in B at once. For each piece that it
//! allows, the ground moves of the two sides are paired, and a SAT solver shows that none is left
//! over. What the paired moves put on the board is added to the invariant, until nothing is new.

mod attacks;
mod chart;
mod circuit;
mod colours;
mod counts;
mod frame;
mod goals;
mod homonyms;
mod last_move;
mod marks;
mod mirror;
mod model;
mod pairing;
mod program;
mod reach;
mod solve;
mod sources;
mod spelling;
mod step;
mod stores;
mod term;
mod ways;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use zrf_engine::ground::Grounder;
use zrf_rules::{Rules, Table};

pub use self::{chart::Example, marks::marks_of};
pub(super) use self::{
    chart::{Chart, Need, Target},
    spelling::Speller,
    step::Key,
};
use self::{
    circuit::{Bit, Circuit},
    frame::{Setting, Tiers},
    last_move::{Ends, Recall},
    mirror::Bisimulation,
    model::Model,
    pairing::Link,
    reach::Flow,
    solve::Answer,
    sources::{Question, Source},
    stores::Stores,
};
use super::{
    Budget, Repetition, Rule, SIDES, Topic,
    matching::{Matching, Place},
};

/// These bound the memory to a few hundred megabytes.
const MOST_GATES: usize = 8_000_000;
const MOST_STEPS: usize = 1_500_000;
/// Positions kept for each rule in doubt. Some may not be reachable.
const MOST_TARGETS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Any piece may stand anywhere, and blocks that are the same program are not unrolled.
    Bisimulation,
    /// Only what can be reached from the setup may stand on a square.
    Reach,
    /// The same, but with matched attributes held to be equal, for when they combine in too many ways.
    ReachByType,
    /// As `Reach`, with marks on pieces that last only as long as a chain.
    Marks,
}

/// How far an attempt goes once it has failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FailFast {
    FirstDoubt,
    AllDoubts,
}

/// Why an attempt did not come to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Time,
    Memory,
}

/// A rule that has not been proved the same.
#[derive(Clone)]
pub struct FailedObligation {
    pub rule: Rule,
    pub cause: Cause,
    /// The first position in which it differs, as far as that matters.
    pub example: Option<Example>,
    pub(super) targets: Vec<Target>,
}

impl FailedObligation {
    pub fn new(rule: Rule, cause: Cause) -> Self {
        Self { rule, cause, example: None, targets: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// It differs in a position that the invariant allows.
    Differs,
    /// The block is too large to unroll, and the other side does not have the same program.
    TooLarge,
    TooHard,
    /// One side tells positions apart that the other does not.
    HiddenState,
    /// The engines do not apply it.
    NotModelled,
}

pub struct Attempt {
    pub method: Method,
    pub matching: Box<Matching>,
    pub halt: Option<Halt>,
    pub doubts: Vec<FailedObligation>,
    /// Pairs of ground moves, and pairs of blocks that are the same program.
    pub paired_moves: usize,
    pub paired_blocks: usize,
    /// Whether one side tells positions apart that the other does not.
    pub has_hidden_state: bool,
    pub(super) chart: Option<Box<Chart>>,
}

impl Attempt {
    pub fn is_proof(&self) -> bool {
        self.halt.is_none() && self.doubts.is_empty()
    }

    /// Whether all is proved but the moment at which a repetition falls.
    pub fn doubts_only_repetition(&self) -> bool {
        self.halt.is_none() && matches!(&self.doubts[..], [only] if only.rule.topic == Topic::Repetition)
    }
}

/// `live_ranks` are the priorities that seem to have moves. They only line up the two sides' lists.
pub fn attempt(
    rules: [&Rules; 2],
    matching: &Matching,
    repetition: Repetition,
    method: Method,
    live_ranks: [Option<&BTreeSet<usize>>; 2],
    zeal: FailFast,
    budget: Budget,
) -> Attempt {
    let contents = Table::filled(matching.squares.all().count(), Default::default());
    let tracks_attributes = matches!(method, Method::Reach | Method::Marks);
    let marks = marks_of(rules).filter(|_| method == Method::Marks);
    let mut prover = Prover {
        model: Model {
            rules,
            matching,
            circuit: Circuit::new(),
            contents,
            tracks_attributes,
            marks,
            focus: None,
            texts: Default::default(),
        },
        grounders: rules.map(Grounder::new),
        mirror: None,
        tiers: Tiers::of_both(rules, live_ranks),
        stores: Stores::new(rules, matching),
        settings: IndexMap::new(),
        sources: Vec::new(),
        steps: 0,
        taken_as_fixed: Vec::new(),
        questions: BTreeSet::new(),
        links: Vec::new(),
        flows: Vec::new(),
        claims: Vec::new(),
        stories: FxHashMap::default(),
        doubts: Vec::new(),
        repetition,
        zeal,
        budget,
    };
    let (mut has_hidden_state, mut chart) = (true, None);
    let halt = prover.run(method, &mut has_hidden_state).err();
    if zeal == FailFast::AllDoubts && prover.doubts.iter().any(|doubt| !doubt.targets.is_empty()) {
        chart = Some(prover.chart().into());
    }
    let paired_blocks = prover.mirror.as_ref().map_or(0, Bisimulation::pairs);
    Attempt {
        method,
        matching: matching.clone().into(),
        halt,
        doubts: prover.doubts,
        paired_moves: prover.links.len(),
        paired_blocks,
        has_hidden_state,
        chart,
    }
}

struct Prover<'a> {
    model: Model<'a>,
    grounders: [Grounder<'a>; 2],
    /// Only in that method.
    mirror: Option<Bisimulation>,
    tiers: [Tiers; 2],
    stores: Stores,
    /// Each with the seats that can have moved last, one bit each.
    settings: IndexMap<Setting, u128>,
    sources: Vec<Source<'a>>,
    steps: usize,
    /// Places that a rule was unrolled for as if they never changed.
    taken_as_fixed: Vec<(Place, Rule)>,
    questions: BTreeSet<Question>,
    links: Vec<Link>,
    flows: Vec<Flow>,
    /// They wait until the invariant is whole.
    claims: Vec<Claims>,
    stories: FxHashMap<(Ends, Recall), Bit>,
    doubts: Vec<FailedObligation>,
    repetition: Repetition,
    zeal: FailFast,
    budget: Budget<'a>,
}

/// Conditions that must never hold, each with the rule that it would show to differ.
#[derive(Clone)]
struct Claims {
    source: Option<usize>,
    recall: Recall,
    breaches: Vec<(Bit, Rule)>,
}

impl Prover<'_> {
    fn run(&mut self, method: Method, has_hidden_state: &mut bool) -> Result<(), Halt> {
        let turns = self.compare_turns();
        self.set_up(method == Method::Bisimulation)?;
        // A proof that cannot be finished should still tell the search where to look.
        let whole = self.budget;
        self.budget = if self.zeal == FailFast::AllDoubts { whole.share(0.7) } else { whole };
        let grown = self.grow();
        self.budget = whole;
        if grown == Err(Halt::Time) && self.zeal == FailFast::AllDoubts {
            self.model.focus = None;
            self.settle_claims()?;
        }
        grown?;
        *has_hidden_state = turns.is_uneven || self.has_hidden_state();
        self.check_fixed_places();
        self.compare_options();
        self.check_mirrored_chains();
        self.check_marks()?;
        self.compare_goals(&turns.successions)?;
        SIDES.into_iter().try_for_each(|side| self.compare_homonyms(side))?;
        self.compare_checks()?;
        self.settle_claims()?;
        // This comes last, since it adds the pieces that attack tests imagine to the invariant.
        self.compare_attack_tests()?;
        self.settle_claims()?;
        // Without hidden state, a position comes again on one side just when it does on the other.
        if *has_hidden_state && self.repetition == Repetition::ResultAndTiming {
            self.doubt(Topic::Repetition.into(), Cause::HiddenState);
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Halt> {
        if self.model.circuit.len() > MOST_GATES || self.steps > MOST_STEPS {
            return Err(Halt::Memory);
        }
        let has_failed = self.zeal == FailFast::FirstDoubt && !self.doubts.is_empty();
        if has_failed || self.budget.is_spent() { Err(Halt::Time) } else { Ok(()) }
    }

    fn claim(&mut self, source: Option<usize>, recall: Recall, mut breaches: Vec<(Bit, Rule)>) {
        breaches.retain(|&(bit, _)| bit != Bit::FALSE);
        if !breaches.is_empty() {
            self.claims.push(Claims { source, recall, breaches });
        }
    }

    fn settle_claims(&mut self) -> Result<(), Halt> {
        for Claims { source, recall, mut breaches } in std::mem::take(&mut self.claims) {
            self.check_limits()?;
            breaches.retain(|(bit, rule)| self.wants_targets(rule) && self.model.may_hold(*bit));
            let standing = source.map_or(Bit::TRUE, |source| self.standing(source));
            // Nearly all hold, and one question settles many.
            let any = breaches.iter().fold(Bit::FALSE, |any, &(bit, _)| self.model.circuit.or(any, bit));
            let any = self.model.circuit.and(standing, any);
            if matches!(self.ask(any, recall, usize::MAX), Answer::Never) {
                continue;
            }
            for (bit, rule) in breaches {
                self.check_limits()?;
                let bit = self.model.circuit.and(standing, bit);
                match if self.wants_targets(&rule) {
                    self.ask(bit, recall, usize::MAX)
                } else {
                    Answer::Never
                } {
                    Answer::Never => {}
                    Answer::Unknown => _ = self.doubt(rule, Cause::TooHard),
                    Answer::When(cube) => {
                        let target = self.target(cube);
                        let example = self.example(&target, rule.topic.side());
                        let doubt = self.doubt(rule, Cause::Differs);
                        doubt.example.get_or_insert(example);
                        doubt.targets.push(target);
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks for an early failure. The claims stay, since the invariant may yet grow.
    fn try_claims(&mut self) -> Result<(), Halt> {
        let claims = std::mem::take(&mut self.claims);
        self.claims.extend(claims.last().cloned());
        let result = self.settle_claims();
        self.claims = claims;
        result.and_then(|()| self.check_limits())
    }

    fn wants_targets(&self, rule: &Rule) -> bool {
        !self.doubts.iter().any(|doubt| doubt.rule == *rule && doubt.targets.len() >= MOST_TARGETS)
    }

    fn doubt(&mut self, rule: Rule, cause: Cause) -> &mut FailedObligation {
        let at = self.doubts.iter().position(|doubt| doubt.rule == rule).unwrap_or_else(|| {
            self.doubts.push(FailedObligation::new(rule, cause));
            self.doubts.len() - 1
        });
        &mut self.doubts[at]
    }

    fn differs(&mut self, topic: Topic) {
        self.doubt(topic.into(), Cause::Differs);
    }
}
