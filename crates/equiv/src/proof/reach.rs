//! Grows the invariant from the setup, until no paired move leads out of it.

use std::collections::BTreeSet;

use zrf_rules::interpreter::{Piece, Position};

use super::{
    FailFast, Halt, Prover,
    circuit::{Bit, Input, Trait},
    last_move::Recall,
    mirror::Bisimulation,
    model::Content,
    pairing::{cases, touched},
    solve::{Answer, by_place},
    step::Step,
    term::Term,
};
use crate::{SIDES, Side, Topic, matching::Place};

/// Attributes can combine in a great many ways.
const MOST_CONTENTS: usize = 2_048;
const MOST_CONTENTS_IN_ALL: usize = 4_000_000;
/// A flow with a larger condition is taken to be possible, which is always safe.
const MOST_FLOW_GATES: usize = 600;

/// One way in which a link fills a place.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub link: usize,
    pub when: Bit,
    pub place: Place,
    /// On a side that does not have the place, it is nothing.
    pub terms: [Term; 2],
}

/// What a flow puts on its place, given the contents of up to two places that it takes from.
pub(super) type Yield = (Content, [Option<(Place, u32)>; 2]);

impl Prover<'_> {
    pub fn set_up(&mut self, is_mirror: bool) -> Result<(), Halt> {
        let (rules, matching) = (self.model.rules, self.model.matching);
        if is_mirror {
            self.mirror = Some(Bisimulation::new(self)?);
            self.saturate()?;
        }
        let starts = rules.map(Position::start);
        for place in matching.squares.all() {
            let pieces = SIDES.map(|side| starts[side].squares[matching.squares.member(place, side)?]);
            if !matching.squares.is_shared(place) || self.model.can_pair(pieces) {
                self.admit(place, pieces)?;
                continue;
            }
            self.differs(Topic::Setup);
            // The proof has failed, and goes on only to find the other rules that differ.
            self.admit(place, [None, None])?;
            for (side, piece) in SIDES.into_iter().filter_map(|side| Some((side, pieces[side]?))) {
                let twin = matching
                    .players
                    .counterpart(side, piece.owner)
                    .zip(matching.pieces.counterpart(side, piece.kind));
                let twin = twin.map(|(owner, kind)| Piece::new(rules[side.other()], owner, kind));
                twin.map_or(Ok(()), |twin| self.admit(place, side.ordered(Some(piece), Some(twin))))?;
            }
        }
        for side in SIDES {
            for &(owner, kind) in starts[side].stores.keys() {
                self.stock(side, Piece::new(rules[side], owner, kind));
            }
        }
        Ok(())
    }

    /// Allows every matched piece on every shared place.
    fn saturate(&mut self) -> Result<(), Halt> {
        let matching = self.model.matching;
        let pieces = matching.players.pairs().flat_map(|owners| {
            let piece = move |side, kinds: [_; 2]| {
                Some(Piece { owner: owners[side], kind: kinds[side], attributes: 0 })
            };
            matching.pieces.pairs().map(move |kinds| SIDES.map(|side| piece(side, kinds)))
        });
        let pieces: Vec<_> = [[None, None]].into_iter().chain(pieces).collect();
        if pieces.len() * matching.squares.all().count() > MOST_CONTENTS_IN_ALL {
            return Err(Halt::Memory);
        }
        for place in matching.squares.all().filter(|&place| matching.squares.is_shared(place)) {
            self.check_limits()?;
            pieces.iter().try_for_each(|&content| self.admit(place, content))?;
        }
        // A paired block may capture any of them.
        for (side, content) in
            SIDES.into_iter().flat_map(|side| pieces.iter().map(move |content| (side, content)))
        {
            self.note_capture(side, Term::Known(content[side]));
        }
        Ok(())
    }

    fn admit(&mut self, place: Place, pieces: Content) -> Result<(), Halt> {
        let content = pieces.map(|piece| self.model.tracked(piece));
        if self.model.contents[place].insert(content) {
            self.stories.clear();
            self.add_source(Some(place), content);
        }
        let is_full = self.model.tracks_attributes && self.model.contents[place].len() > MOST_CONTENTS;
        if is_full { Err(Halt::Memory) } else { Ok(()) }
    }

    pub fn grow(&mut self) -> Result<(), Halt> {
        // A flow is tried when it is new, and again each time that all else has come to rest.
        let mut waiting = Vec::new();
        loop {
            let mut source = 0;
            while source < self.sources.len() {
                let first_flow = self.flows.len();
                self.pair_source(source)?;
                for flow in first_flow..self.flows.len() {
                    self.check_limits()?;
                    waiting.extend((!self.pour(flow)?).then_some(flow));
                }
                // In the mirror the shared places are whole from the start, so a claim that fails need not wait.
                if self.zeal == FailFast::FirstDoubt && source % 16 == 0 {
                    self.try_claims()?;
                }
                source += 1;
            }
            let size = |prover: &Self| prover.model.contents.values().map(|all| all.len()).sum::<usize>();
            let (before, mut still_waiting) = (size(self), Vec::new());
            for flow in waiting {
                self.check_limits()?;
                still_waiting.extend((!self.pour(flow)?).then_some(flow));
            }
            waiting = still_waiting;
            self.restock();
            if size(self) == before
                && self.sources.iter().all(|source| source.settings == self.settings.len())
            {
                return Ok(());
            }
        }
    }

    fn pair_source(&mut self, source: usize) -> Result<(), Halt> {
        self.focus_on(source);
        let steps = self.sources[source].steps.take().map_or_else(|| self.work_out_steps(source), Ok)?;
        let paired = self.pair_in_new_settings(source, &steps);
        (self.sources[source].steps, self.model.focus) = (Some(steps), None);
        paired
    }

    fn pair_in_new_settings(&mut self, source: usize, steps: &[Vec<Step>; 2]) -> Result<(), Halt> {
        while let Some((&setting, _)) = self.settings.get_index(self.sources[source].settings) {
            self.sources[source].settings += 1;
            if self.seat(source) == Some(setting.seat)
                && !(setting.is_chain && self.sources[source].place.is_none())
            {
                self.pair_steps(source, steps, setting)?;
                self.stories.clear();
            }
        }
        Ok(())
    }

    pub fn add_flows(&mut self, link: usize, steps: [&Step; 2]) {
        let squares = &self.model.matching.squares;
        for place in
            touched(steps).into_iter().filter(|&place| self.mirror.is_none() || !squares.is_shared(place))
        {
            let [a, b] = SIDES.map(|side| match squares.member(place, side) {
                Some(_) => steps[side].result(place),
                None => [(Bit::TRUE, Term::Known(None))].into(),
            });
            for ([case_a, case_b], terms) in cases([&a, &b]) {
                let cases = self.model.circuit.and(case_a, case_b);
                let when = self.model.circuit.and(self.links[link].when, cases);
                self.flows.extend((when != Bit::FALSE).then_some(Flow { link, when, place, terms }));
            }
        }
    }

    /// All that a flow might put on its place. The invariant may not yet hold it.
    pub fn yields(&self, flow: &Flow) -> Vec<Yield> {
        let (model, source) = (&self.model, &self.sources[self.links[flow.link].source]);
        let origins = flow.terms.map(|term| term.origin().filter(|&origin| Some(origin) != source.place));
        let needs =
            if origins == [None, None] { Default::default() } else { by_place(&model.needs(flow.when).0) };
        let choices = |origin: Option<Place>| -> Vec<Option<(Place, u32)>> {
            let Some(origin) = origin else { return vec![None] };
            model
                .fitting(origin, needs.get(&origin).map_or(&[], Vec::as_slice))
                .map(|n| Some((origin, n)))
                .collect()
        };
        let mut found = Vec::new();
        for a in choices(origins[0]) {
            for b in if origins[0] == origins[1] { vec![a] } else { choices(origins[1]) } {
                let content = SIDES.map(|side| {
                    let before = [a, b][side].map_or(source.pieces, |(at, n)| model.contents[at][n as usize]);
                    model.tracked(flow.terms[side].value(before[side], model.rules[side]))
                });
                // The link's condition rules out the others.
                if !model.matching.squares.is_shared(flow.place) || model.matching.look_alike(content) {
                    found.push((content, [a, b]));
                }
            }
        }
        found
    }

    /// Adds what a flow can put on its place, and tells whether it can never add more.
    fn pour(&mut self, flow: usize) -> Result<bool, Halt> {
        let flow = self.flows[flow];
        if flow.terms == [Term::on(flow.place); 2] {
            return Ok(true);
        }
        let source = self.links[flow.link].source;
        let own = self.sources[source].place;
        let mut is_done =
            flow.terms.iter().all(|term| term.origin().is_none_or(|origin| Some(origin) == own));
        for (content, origins) in self.yields(&flow) {
            if self.model.contents[flow.place].contains(&content) {
                continue;
            }
            let mut when = self.standing(source);
            for (origin, number) in origins.into_iter().flatten() {
                let stands = self.model.circuit.input(Input::Holds(origin, Trait::Is(number)));
                when = self.model.circuit.and(when, stands);
            }
            when = self.model.circuit.and(when, flow.when);
            match self.ask(when, Recall::ANY, MOST_FLOW_GATES) {
                Answer::Never => is_done = false,
                _ => self.admit(flow.place, content)?,
            }
        }
        Ok(is_done)
    }

    /// Whether two positions can be equal on one side and not on the other.
    pub fn has_hidden_state(&self) -> bool {
        let matching = self.model.matching;
        let has_own_attributes = !self.model.tracks_attributes
            && (matching.attributes.all().any(|attribute| !matching.attributes.is_shared(attribute))
                || matching.attributes.all().next().is_some()
                    && self.flows.iter().any(|flow| !matching.squares.is_shared(flow.place)));
        has_own_attributes
            || self.model.contents.values().any(|contents| {
                let halves =
                    |side: Side| contents.iter().map(|content| content[side]).collect::<BTreeSet<_>>().len();
                SIDES.into_iter().any(|side| halves(side) < contents.len())
            })
    }
}
