//! Facts about the last move: it was one of the paired moves, and what that needed and left is still so.

use zrf_rules::{Id, MoveType};

use super::{
    Prover,
    circuit::{Bit, Input, Trait},
    pairing::touched,
    solve::Answer,
    sources::Question,
};
use crate::{SIDES, matching::Place};

/// A `LastFrom` and a `LastTo`.
pub(super) type Ends = [Option<Input>; 2];

/// What is known of the last move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Recall {
    /// Whose piece may have made it, one bit for each seat.
    pub seats: u128,
    /// The place on which an attack test may have imagined a piece since.
    pub disturbed: Option<Place>,
    /// The move types with which it went on, if it is known to have begun or continued a chain.
    pub then: Option<[Option<MoveType>; 2]>,
}

impl Recall {
    pub const ANY: Self = Self { seats: u128::MAX, disturbed: None, then: None };
}

impl Prover<'_> {
    /// Whether a bit can hold. The facts are added only for the last moves that a solution supposes.
    pub fn ask(&mut self, mut bit: Bit, recall: Recall, most_gates: usize) -> Answer {
        let mut told = Vec::new();
        loop {
            let answer = self.model.solve(bit, most_gates.saturating_mul(1 + 20 * told.len()), self.budget);
            // The moves of blocks that the mirror has paired are not known.
            let (Answer::When(cube), None) = (&answer, &self.mirror) else { return answer };
            let supposed = |is_meant: fn(&Input) -> bool| {
                cube.iter().find(|(input, value)| *value && is_meant(input)).map(|answer| answer.0)
            };
            let (from, to) = (
                supposed(|input| matches!(input, Input::LastFrom(Some(_)))),
                supposed(|input| matches!(input, Input::LastTo(_))),
            );
            let ends = [from, to];
            if ends == [None, None] || [ends, [from, None], [None, to]].iter().any(|ends| told.contains(ends))
            {
                return answer;
            }
            if self.budget.is_spent() {
                return Answer::Unknown;
            }
            told.push(ends);
            let is_so: Vec<_> = ends.into_iter().flatten().map(|end| self.model.circuit.input(end)).collect();
            let (is_so, story) = (self.model.circuit.all(is_so), self.story(ends, recall));
            let fact = self.model.circuit.or(!is_so, story);
            bit = self.model.circuit.and(bit, fact);
        }
    }

    /// All the ways in which the last move can have had this start and this end, as far as they are given.
    fn story(&mut self, ends: Ends, recall: Recall) -> Bit {
        if let Some(&story) = self.stories.get(&(ends, recall)) {
            return story;
        }
        let mut story = Bit::FALSE;
        for number in 0..self.links.len() {
            let link = &self.links[number];
            let is_recalled =
                || self.seat(link.source).is_some_and(|seat| recall.seats >> seat.index() & 1 == 1);
            if ends[1].is_none_or(|end| end == Input::LastTo(link.key.1))
                && ends[0].is_none_or(|end| end == Input::LastFrom(link.key.0))
                && is_recalled()
                && (recall.then.is_none() || recall.then == link.then)
                && self.model.may_hold(link.when)
            {
                let traces = self.traces(number, recall);
                story = self.model.circuit.or(story, traces);
            }
        }
        self.stories.insert((ends, recall), story);
        story
    }

    /// The places that a link changes.
    pub fn touched_by(&self, link: usize) -> Vec<Place> {
        let link = &self.links[link];
        let steps = self.sources[link.source].steps.iter();
        steps.flat_map(|steps| touched(SIDES.map(|side| &steps[side][link.steps[side]]))).collect()
    }

    /// What is so just after a link was played.
    fn traces(&mut self, number: usize, recall: Recall) -> Bit {
        let (source, (from, to)) = (self.links[number].source, self.links[number].key);
        let (standing, touched) = (self.standing(source), self.touched_by(number));
        let before = self.model.circuit.and(standing, self.links[number].when);
        let mut kept = self.model.needs(before).0;
        kept.retain(|&(input, _)| matches!(input, Input::Holds(place, _) if !touched.contains(&place)));
        kept.extend(
            [Input::Played(number as u32), Input::LastFrom(from), Input::LastTo(to)]
                .map(|input| (input, true)),
        );

        let flows = &self.flows[self.flows.partition_point(|flow| flow.link < number)..];
        let flows = &flows[..flows.partition_point(|flow| flow.link == number)];
        let flows = flows.chunk_by(|one, other| one.place == other.place);
        // While the invariant grows, what it does not yet hold has not yet happened.
        let left: Vec<Vec<_>> = flows
            .map(|flows| {
                let (place, all) = (flows[0].place, flows.iter().flat_map(|flow| self.yields(flow)));
                let numbers =
                    all.filter_map(|(content, _)| self.model.contents[place].get_index_of(&content));
                numbers.map(|number| Input::Holds(place, Trait::Is(number as u32))).collect()
            })
            .collect();

        let imagined = self.questions.iter().filter(|question| recall.disturbed == Some(question.place));
        let decoys: Vec<_> = imagined
            .filter_map(|Question { place, decoy, .. }| {
                let number = self.model.contents[*place]
                    .get_index_of(&(*decoy)?.map(|piece| self.model.tracked(piece)))?;
                Some(Input::Holds(*place, Trait::Is(number as u32)))
            })
            .collect();

        let mut bits = vec![self.marks_left_by(number)];
        let circuit = &mut self.model.circuit;
        let left = left.into_iter().map(|options| options.into_iter().map(|input| (input, true)).collect());
        for mut options in kept.into_iter().map(|answer| vec![answer]).chain(left) {
            if matches!(options[..], [(Input::Holds(place, _), _), ..] if recall.disturbed == Some(place)) {
                options.extend(decoys.iter().map(|&decoy| (decoy, true)));
            }
            let options: Vec<_> = options
                .into_iter()
                .map(|(input, value)| if value { circuit.input(input) } else { !circuit.input(input) })
                .collect();
            bits.push(circuit.any(options));
        }
        circuit.all(bits)
    }
}
