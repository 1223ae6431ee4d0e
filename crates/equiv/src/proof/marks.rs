//! Marks that last only as long as a chain, as on the pieces that a draughtsman has jumped.
//!
//! The proof takes for granted that only the mover's opponents are marked, and only within a chain. Here it is shown
//! that no paired move can change that: one that leaves a mark anywhere is always followed by another of its chain.

use rustc_hash::FxHashMap;
use zrf_rules::{Attribute, Rules};

use super::{
    Cause, Halt, Prover,
    circuit::{Bit, Gate, Input, Trait},
    frame::Setting,
    last_move::Recall,
    model::Content,
    solve::Answer,
    step::Step,
    term::Term,
};
use crate::{SIDES, Side, Topic, matching::Place};

/// The mark of A, and that of B. They are held to be equal.
pub(super) type Marks = [Attribute; 2];

pub fn marks_of(rules: [&Rules; 2]) -> Option<Marks> {
    Some([rules[0].chain_mark()?, rules[1].chain_mark()?])
}

impl<'a> Prover<'a> {
    /// The questions are put in the terms of one side.
    fn mark(&self) -> Option<(Side, Attribute)> {
        self.model.marks.map(|marks| (Side::A, marks[Side::A]))
    }

    pub fn is_marked(&self, content: Content) -> bool {
        self.mark().is_some_and(|(side, mark)| content[side].is_some_and(|piece| piece.has(mark)))
    }

    /// What is taken for granted when the source is about to move.
    pub fn granted(&mut self, source: usize, setting: Setting) -> Bit {
        let Some((side, mark)) = self.mark() else { return Bit::TRUE };
        let mut facts = Vec::new();
        for place in self.model.matching.squares.all() {
            let is_own = if setting.is_chain {
                self.model.holds(place, Trait::Owner(setting.seat))
            } else {
                Bit::TRUE
            };
            let is_marked = self.model.has_attribute(side, place, mark);
            facts.push(!self.model.circuit.and(is_own, is_marked));
        }
        let own = self.sources[source].place.filter(|_| setting.is_chain);
        facts.extend(own.map(|place| self.model.circuit.input(Input::LastTo(place))));
        self.model.circuit.all(facts)
    }

    pub fn step_of(&self, link: usize, side: Side) -> Option<Step<'a>> {
        let link = &self.links[link];
        Some(self.sources[link.source].steps.as_ref()?[side][link.steps[side]].clone())
    }

    /// That one of the places which a link may mark is marked, if it always marks one.
    pub fn marks_left_by(&mut self, link: usize) -> Bit {
        let Some(((side, mark), step)) =
            self.mark().and_then(|mark| Some((mark, self.step_of(link, mark.0)?)))
        else {
            return Bit::TRUE;
        };
        let cases = step
            .results
            .iter()
            .flat_map(|(place, cases)| cases.iter().map(move |&(when, term)| (*place, when, term)));
        let (mut marking, mut marked) = (Vec::new(), Vec::new());
        for (place, when, term) in cases.filter(|case| case.2.sets(mark)) {
            let carries = self.model.carries(side, term, mark);
            marking.push(self.model.circuit.and(when, carries));
            marked.push(self.model.has_attribute(side, place, mark));
        }
        let marking = self.model.circuit.any(marking);
        let marks_none = self.model.circuit.and(self.links[link].when, !marking);
        match self.model.solve(marks_none, usize::MAX, self.budget) {
            Answer::Never => self.model.circuit.any(marked),
            _ => Bit::TRUE,
        }
    }

    pub fn check_marks(&mut self) -> Result<(), Halt> {
        let Some((side, mark)) = self.mark() else { return Ok(()) };
        let (marks, squares) = (self.model.marks.unwrap_or([mark; 2]), &self.model.matching.squares);
        let is_even = |content: &Content| {
            let [a, b] = SIDES.map(|side| content[side].is_some_and(|piece| piece.has(marks[side])));
            a == b
        };
        let are_equal = self
            .model
            .contents
            .iter()
            .all(|(place, contents)| !squares.is_shared(place) || contents.iter().all(is_even));
        // A marked piece has no moves here, but an attack test would run them.
        if !are_equal || !self.questions.is_empty() {
            self.doubt(Topic::Setup.into(), Cause::TooHard);
        }
        let runs: Vec<_> = self
            .links
            .chunk_by(|one, other| (one.source, one.setting) == (other.source, other.setting))
            .map(<[_]>::len)
            .collect();
        let mut first = 0;
        for count in runs {
            self.check_limits()?;
            let (source, setting) = (self.links[first].source, self.links[first].setting);
            let granted = self.granted(source, setting);
            let breaches = (first..first + count).filter_map(|link| {
                let step = self.step_of(link, side)?;
                let breach = self.misplaces_marks(link, &step, (side, mark));
                Some((self.model.circuit.and(granted, breach), self.rule_of(source, side, &step)))
            });
            let breaches = breaches.collect();
            self.claim(Some(source), self.recall(setting), breaches);
            first += count;
        }
        Ok(())
    }

    /// When a link marks a piece of its own side, or leaves a mark with no move to follow.
    fn misplaces_marks(&mut self, link: usize, step: &Step, (side, mark): (Side, Attribute)) -> Bit {
        let (source, setting) = (self.links[link].source, self.links[link].setting);
        let (mut own, mut any) = (Vec::new(), Vec::new());
        for place in self.model.matching.squares.all() {
            for (when, term) in step.result(place) {
                let carries = self.model.carries(side, term, mark);
                let carries = self.model.circuit.and(when, carries);
                let is_new = term != Term::on(place);
                any.extend((is_new || setting.is_chain).then_some(carries));
                let is_own = if is_new { self.model.has_owner(side, term, setting.seat) } else { Bit::FALSE };
                own.push(self.model.circuit.and(carries, is_own));
            }
        }
        let (goes_on, circuit) = (self.goes_on(source, side, step), &mut self.model.circuit);
        let (own, any) = (circuit.any(own), circuit.any(any));
        let is_left = circuit.and(any, !goes_on);
        let breach = circuit.or(own, is_left);
        circuit.and(self.links[link].when, breach)
    }

    /// When, going by the position before a step, its piece has a move with which to go on after it.
    fn goes_on(&mut self, source: usize, side: Side, step: &Step) -> Bit {
        let (own, landing) = (&self.sources[source], step.key.1);
        let (Some(then), [(_, term)]) = (step.then, &step.result(landing)[..]) else { return Bit::FALSE };
        let piece =
            term.value(own.pieces[side], self.model.rules[side]).filter(|_| term.origin() == own.place);
        let is_same_owner = piece.zip(own.pieces[side]).is_some_and(|(new, old)| new.owner == old.owner);
        let next = self
            .sources
            .iter()
            .find(|next| is_same_owner && next.place == Some(landing) && next.pieces[side] == piece);
        let steps = next.and_then(|next| next.steps.as_ref()).into_iter().flat_map(|steps| &steps[side]);
        let conditions: Vec<_> =
            steps.filter(|next| next.block.is_of(then.move_type)).map(|next| next.when).collect();
        let mut known = FxHashMap::default();
        let conditions: Vec<_> =
            conditions.into_iter().filter_map(|when| self.before(when, side, step, &mut known)).collect();
        self.model.circuit.any(conditions)
    }

    /// The condition on the position before a step under which a bit of that side holds after it.
    fn before(&mut self, bit: Bit, side: Side, step: &Step, known: &mut FxHashMap<Bit, Bit>) -> Option<Bit> {
        let found = match (known.get(&bit.positive()), self.model.circuit.gate(bit)) {
            (Some(&found), _) => found,
            (None, Gate::False) => Bit::FALSE,
            (None, Gate::And(one, other)) => {
                let (one, other) =
                    (self.before(one, side, step, known)?, self.before(other, side, step, known)?);
                self.model.circuit.and(one, other)
            }
            (None, Gate::Input(Input::LastFrom(place))) => (place == step.key.0).into(),
            (None, Gate::Input(Input::LastTo(place))) => (place == step.key.1).into(),
            (None, Gate::Input(Input::Holds(place, what))) => self.holds_after(side, step, place, what)?,
            (None, Gate::Input(_)) => return None,
        };
        known.insert(bit.positive(), found);
        Some(if bit.is_negated() { !found } else { found })
    }

    fn holds_after(&mut self, side: Side, step: &Step, place: Place, what: Trait) -> Option<Bit> {
        let model = &mut self.model;
        let case = |(when, term): (Bit, Term)| {
            let holds = match what {
                Trait::Empty => model.is_empty(term),
                Trait::Owner(seat) => model.has_owner(side, term, seat),
                Trait::Class(class) => model.has_class(side, term, class),
                Trait::Kind(own, kind) if own == side => model.has_kind(side, term, kind),
                Trait::Attribute(own, attribute) if own == side => model.carries(side, term, attribute),
                _ => return None,
            };
            Some(model.circuit.and(when, holds))
        };
        let cases: Vec<_> = step.result(place).into_iter().map(case).collect::<Option<_>>()?;
        Some(self.model.circuit.any(cases))
    }

    /// Within a chain, the last move was one that goes on in this setting.
    pub fn recall(&self, setting: Setting) -> Recall {
        let then = Some(setting.wanted).filter(|_| setting.is_chain && self.mark().is_some());
        Recall { seats: self.settings[&setting], disturbed: None, then }
    }
}
