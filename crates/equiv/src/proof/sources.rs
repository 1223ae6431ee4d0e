//! The pieces that the invariant allows, and their ground moves.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use zrf_engine::ground::{Atom, Class, Fuel, NodeId};
use zrf_rules::{MoveType, Player, Square, interpreter::Piece, program::Block};

use super::{
    Cause, Halt, Prover,
    circuit::{Bit, Input, Trait},
    colours::Condition,
    model::Content,
    step::Step,
    ways::{self, Arrival},
};
use crate::{
    Rule, SIDES, Side, Topic,
    matching::{Group, Place},
};

/// How many of the moves before it a move is compared with, to make one of two.
const MOST_MERGE_TRIES: usize = 64;

/// A content on a place, or a pair of stores.
pub(super) struct Source<'a> {
    pub place: Option<Place>,
    pub pieces: Content,
    /// `None` until they are worked out.
    pub steps: Option<[Vec<Step<'a>>; 2]>,
    /// How many of the settings its steps have been paired for.
    pub settings: usize,
}

/// An `attacked?` or `defended?` whose answer both sides are taken to share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Question {
    pub only: Option<Group<MoveType>>,
    pub place: Place,
    /// What the test imagines on the place.
    pub decoy: Option<Content>,
}

impl<'a> Prover<'a> {
    pub fn add_source(&mut self, place: Option<Place>, pieces: Content) {
        let has_work = |side| !self.runs(side, place, pieces).is_empty();
        if !self.is_marked(pieces) && SIDES.into_iter().any(has_work) {
            self.sources.push(Source { place, pieces, steps: None, settings: 0 });
        }
    }

    pub fn seat(&self, source: usize) -> Option<Group<Player>> {
        self.model.seat(&self.sources[source].pieces)
    }

    /// That the source's piece stands on its place.
    pub fn standing(&mut self, source: usize) -> Bit {
        let Source { place, pieces, .. } = self.sources[source];
        let number = place.and_then(|place| Some((place, self.model.contents[place].get_index_of(&pieces)?)));
        number.map_or(Bit::TRUE, |(place, n)| {
            self.model.circuit.input(Input::Holds(place, Trait::Is(n as u32)))
        })
    }

    pub fn focus_on(&mut self, source: usize) {
        let Source { place, pieces, .. } = self.sources[source];
        self.model.focus = place.map(|place| (place, pieces));
    }

    /// The blocks that a source runs on one side, and where each starts, but for those that the mirror has paired.
    fn runs(&self, side: Side, place: Option<Place>, pieces: Content) -> Vec<(&'a Block, Square)> {
        let (rules, squares) = (self.model.rules[side], &self.model.matching.squares);
        let Some(piece) = pieces[side].filter(|piece| rules.roles[piece.owner].pieces_move) else {
            return Vec::new();
        };
        let is_paired = |block: &Block, start: Square| {
            let is_live_in_both = squares.both(squares.of(side, start)).is_some_and(|pair| {
                SIDES.into_iter().all(|side| self.model.rules[side].board.is_live(pair[side]))
            });
            let mirror = self.mirror.as_ref().filter(|_| is_live_in_both && pieces[side.other()].is_some());
            mirror.is_some_and(|mirror| mirror.is_paired(side, piece.owner, block))
        };
        let mut runs: Vec<_> = match place.and_then(|place| squares.member(place, side)) {
            Some(start) if !rules.board.is_live(start) => Vec::new(),
            Some(start) => rules.pieces[piece.kind].moves.iter().map(|block| (block, start)).collect(),
            None => (rules.pieces[piece.kind].drops.iter())
                .flat_map(|drop| drop.starts(&rules.board, piece.owner).map(|start| (&drop.block, start)))
                .collect(),
        };
        runs.retain(|&(block, start)| !is_paired(block, start));
        runs
    }

    pub fn work_out_steps(&mut self, source: usize) -> Result<[Vec<Step<'a>>; 2], Halt> {
        let Source { place, pieces, .. } = self.sources[source];
        let mut steps = [Vec::new(), Vec::new()];
        for (side, piece) in SIDES.into_iter().filter_map(|side| Some((side, pieces[side]?))) {
            let mut roots = BTreeSet::new();
            for (block, start) in self.runs(side, place, pieces) {
                self.check_limits()?;
                let rule = || Rule::at(Topic::Moves(side, piece.kind), &block.span);
                let is_hopeless =
                    self.doubts.iter().any(|doubt| doubt.cause == Cause::TooLarge && doubt.rule == rule());
                let found =
                    (!is_hopeless).then(|| self.run_block(side, source, block, start, &mut roots)).flatten();
                match found {
                    Some(found) => {
                        self.steps += found.len();
                        steps[side].extend(found);
                    }
                    None => self.doubt(rule(), Cause::TooLarge).cause = Cause::TooLarge,
                }
            }
        }
        Ok(steps)
    }

    /// A drop block often does the same from every start, and so `roots` holds those already run.
    fn run_block(
        &mut self,
        side: Side,
        source: usize,
        block: &'a Block,
        start: Square,
        roots: &mut BTreeSet<(*const Block, NodeId)>,
    ) -> Option<Vec<Step<'a>>> {
        let Source { place, pieces, .. } = self.sources[source];
        let (rules, piece) = (self.model.rules[side], pieces[side]?);
        // Nothing else tells that a drop is dead on a square of scaffolding which is always full.
        let own_place = self.model.matching.squares.of(side, start);
        let is_own =
            self.mirror.is_some() && place.is_none() && !self.model.matching.squares.is_shared(own_place);
        let fixed = self.model.contents[own_place].first().map(|content| content[side]).filter(|_| is_own);
        self.taken_as_fixed
            .extend(fixed.map(|_| (own_place, Rule::at(Topic::Moves(side, piece.kind), &block.span))));
        let known = |square, class: Class| match fixed {
            _ if square != start || matches!(class, Class::Attribute(_)) => None,
            Some(fixed) => Some(class.has(fixed, piece.owner, rules)),
            None => place.and(class.of_mover(piece, rules)),
        };
        let root = self.grounders[side].unroll(block, piece.owner, start, &known, &mut { Fuel::BLOCK })?;
        if !roots.insert((block, root)) {
            return Some(Vec::new());
        }
        let atoms = ways::atoms(&self.grounders[side].diagrams, root);
        let bits: FxHashMap<_, _> =
            atoms.into_iter().map(|atom| (atom, self.bit_of(side, piece, pieces, atom))).collect();
        let (diagrams, mut steps) = (&self.grounders[side].diagrams, Vec::new());
        let friend = self.model.matching.players.of(side, piece.owner);
        let mut arrivals: Vec<(Condition, Arrival)> = Vec::new();
        for arrival in ways::arrivals(diagrams, root, &mut self.model.circuit, |atom| bits[&atom]) {
            // A rider has one `add` for an empty square and one for an enemy, or else one for both.
            let condition = self.model.condition(arrival.when, friend);
            let mut earlier = arrivals
                .iter_mut()
                .rev()
                .take(MOST_MERGE_TRIES)
                .filter(|(_, other)| other.does_the_same(&arrival, diagrams));
            if !earlier.any(|(other, _)| other.absorb(&condition)) {
                arrivals.push((condition, arrival));
            }
        }
        for (condition, mut arrival) in arrivals {
            arrival.when = self.model.bit_of(condition, friend);
            let dropped = place.is_none().then_some(piece);
            steps.extend(self.model.steps(side, block, dropped, diagrams.step(arrival.step), &arrival)?);
        }
        Some(steps)
    }

    pub fn check_fixed_places(&mut self) {
        for (place, rule) in std::mem::take(&mut self.taken_as_fixed) {
            if self.model.contents[place].len() > 1 {
                self.doubt(rule, Cause::Differs);
            }
        }
    }

    fn bit_of(&mut self, side: Side, mover: Piece, pieces: Content, atom: Atom) -> Bit {
        let matching = self.model.matching;
        let place = |square| matching.squares.of(side, square);
        let input = match atom {
            Atom::Holds(square, class) => return self.model.is_in(side, place(square), class, mover.owner),
            Atom::LastFrom(square) => Input::LastFrom(Some(place(square))),
            Atom::LastTo(square) => Input::LastTo(place(square)),
            Atom::Attacked(square, only) | Atom::Defended(square, only) => {
                let (place, only) = (place(square), only.map(|only| matching.move_types.of(side, only)));
                let is_defence = matches!(atom, Atom::Defended(..));
                let decoy = SIDES.map(|side| {
                    let (rules, piece) = (self.model.rules[side], pieces[side]?);
                    let owner = if is_defence { rules.foe_of(piece.owner)? } else { piece.owner };
                    Some(Piece::new(rules, owner, piece.kind))
                });
                // Otherwise the other side cannot ask the same, and the answer is this side's own.
                if pieces[side.other()].is_some()
                    && matching.squares.is_shared(place)
                    && only.is_none_or(|only| matching.move_types.is_shared(only))
                {
                    self.questions.insert(Question { only, place, decoy: Some(decoy) });
                }
                Input::Attacked { place, only, is_defence }
            }
        };
        self.model.circuit.input(input)
    }
}
