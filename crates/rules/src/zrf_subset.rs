//! Rule sets without their history rules, and what is then left that ZRF cannot express.

use std::collections::BTreeSet;

use zrf_base::diagnostic::Span;

use crate::{Counter, CounterPurpose, Extension, Goal, RepetitionRule, RuleKind, Rules, Sum, Term};

/// A rule that keeps a game from being written as ZRF.
#[derive(Clone)]
pub struct BeyondZrf {
    /// What sort of rule it is.
    pub extension: Extension,
    /// Where it was written, if that is known.
    pub span: Option<Span>,
    /// Its kind, if [`Rules::without`] can take it out.
    pub kind: Option<RuleKind>,
}

impl Rules {
    /// The same game without its move limit, or with no more of its rule of repetition than ZRF has.
    ///
    /// All ids stay the same. So the counters that only served that rule remain, but keep their starting values.
    pub fn without(&self, kind: RuleKind) -> Self {
        let mut rest = self.clone();
        if kind == RuleKind::Repetition {
            rest.repetition = RepetitionRule::default();
        }
        rest.end_conditions.retain_mut(|condition| {
            if let Goal::Or(alternatives) = &mut condition.goal
                && !alternatives.is_empty()
            {
                alternatives.retain(|goal| !self.is_of_kind(goal, kind));
                return !alternatives.is_empty();
            }
            !self.is_of_kind(&condition.goal, kind)
        });
        let live = rest.live_counters();
        rest.updates.retain(|update| live.contains(&update.counter));
        rest
    }

    /// The [extensions](Self::extensions) that make the game differ from the nearest one in ZRF.
    ///
    /// A draw on the third repetition is none, whatever it compares of a position, unless it sees progress that ZRF
    /// would not: that only changes the moment of a draw, and not who can force a win.
    pub fn beyond_zrf(&self) -> Vec<BeyondZrf> {
        let mut found = Vec::<BeyondZrf>::new();
        let mut add = |extension, span: Option<&Span>, kind| {
            let is_same = |known: &BeyondZrf| {
                known.extension == extension && known.span.as_ref().map(Span::key) == span.map(Span::key)
            };
            if !found.iter().any(is_same) {
                found.push(BeyondZrf { extension, span: span.cloned(), kind });
            }
        };
        if self.extensions().is_empty() {
            return Vec::new();
        }
        let rest = self.without(RuleKind::MoveLimit).without(RuleKind::Repetition);
        for (extension, span) in rest.extensions() {
            if !matches!(extension, Extension::MoveLimit | Extension::Counter) {
                add(extension, span, None);
            }
        }
        for counter in rest.live_counters() {
            add(Extension::Counter, Some(&rest.counters[counter].span), None);
        }
        for condition in &self.end_conditions {
            if self.is_of_kind(&condition.goal, RuleKind::MoveLimit) {
                add(Extension::MoveLimit, Some(&condition.span), Some(RuleKind::MoveLimit));
            } else if self.is_of_kind(&condition.goal, RuleKind::Repetition) {
                add(Extension::Repetition, Some(&condition.span), Some(RuleKind::Repetition));
            }
        }
        if !self.repeats_as_in_zrf() {
            add(Extension::Repetition, self.repetition.span.as_ref(), Some(RuleKind::Repetition));
        }
        found
    }

    /// Whether a repetition can end the game. In a puzzle it does only if a goal says so.
    pub fn can_end_by_repetition(&self) -> bool {
        self.repetition.times.is_some()
            && (self.sides().count() != 1 || self.repetition_verdicts().next().is_some())
    }

    /// Whether repetition tells positions apart by the hands, in a game where captures fill those.
    pub fn repetition_compares_hands(&self) -> bool {
        self.repetition.compares_stores && self.pieces.values().any(|piece| !piece.captured_as.is_empty())
    }

    fn repeats_as_in_zrf(&self) -> bool {
        let rule = &self.repetition;
        let is_plain_draw = rule.times == Some(RepetitionRule::THREEFOLD)
            && !self.is_repetition_decisive()
            && rule.counters.is_empty()
            && !self.repetition_compares_hands();
        let is_puzzle = self.sides().count() == 1 && !self.can_end_by_repetition();
        rule.is_default() || is_plain_draw || is_puzzle
    }

    /// Whether a goal belongs to a kind of rule, in a way that ZRF cannot say.
    fn is_of_kind(&self, goal: &Goal, kind: RuleKind) -> bool {
        match kind {
            RuleKind::MoveLimit => self.is_move_limit(goal),
            RuleKind::Repetition => goal.is_extended() && goal.asks_about_repetition(),
        }
    }

    /// The counters that the players see or that some rule depends on, directly or through the updates of another.
    fn live_counters(&self) -> BTreeSet<Counter> {
        let is_term_of =
            |counter: Counter, term: &Term| matches!(*term, Term::Counter(_, read) if read == counter);
        let is_in_goal = |counter: Counter, goal: &Goal| goal.has_term(&|term| is_term_of(counter, term));
        let is_in_sum =
            |counter: Counter, sum: &Sum| sum.terms.iter().any(|(_, term)| is_term_of(counter, term));

        let predicates = self.predicates.values().chain(&self.restrictions).chain(&self.extra_turn);
        let mut goals: Vec<_> =
            predicates.map(|predicate| &predicate.goal).chain(&self.repetition.rights).collect();
        goals.extend(self.end_conditions.iter().map(|condition| &condition.goal));
        let is_read = |&counter: &Counter| {
            self.counters[counter].purpose == CounterPurpose::Declared
                || self.repetition.horizon == Some(counter)
                || self.repetition.counters.contains(&counter)
                || self.score.as_ref().is_some_and(|score| is_in_sum(counter, &score.sum))
                || goals.iter().any(|goal| is_in_goal(counter, goal))
        };
        let (mut live, mut pending) = (BTreeSet::new(), Vec::from_iter(self.counters.ids().filter(is_read)));
        while let Some(counter) = pending.pop() {
            if live.insert(counter) {
                for update in self.updates.iter().filter(|update| update.counter == counter) {
                    let is_input =
                        |&input: &Counter| is_in_goal(input, &update.when) || is_in_sum(input, &update.value);
                    pending.extend(self.counters.ids().filter(is_input));
                }
            }
        }
        live
    }
}
