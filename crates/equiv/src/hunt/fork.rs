//! Compares a pair of positions. Two steps match if they make the same change to the board in sight.
//!
//! Steps are paired by a hash of that change. A walk compares the positions that they lead to exactly.

use rustc_hash::FxHashMap;
use zrf_rules::interpreter::{Move, Piece, Position, PositionStatus};

use super::lockstep::{Lockstep, Pair};
use crate::{SIDES, Side, hash::hash};

/// How two positions that should match do not.
#[derive(Clone)]
pub enum Gap {
    /// Only at the start.
    Board,
    /// Another player is to move, or only one is within a chain.
    Turn,
    Result,
    /// The result, where the position is a third repetition on these sides.
    Repetition([bool; 2]),
    /// A random player has the same moves, but not with the same chances.
    Chances,
    /// `instead` is the other side's move between the same squares, which does something else.
    Move {
        side: Side,
        step: Move,
        instead: Option<Move>,
    },
}

impl Gap {
    /// On which sides the position is a third repetition.
    pub(super) fn is_repeated(&self) -> [bool; 2] {
        if let Self::Repetition(sides) = *self { sides } else { [false, false] }
    }
}

/// The steps of a pair of positions.
#[derive(Default)]
pub(super) struct Fork {
    pub moves: [Vec<Move>; 2],
    /// Each step that has a match is in one at least, with a hash of its change.
    pub links: Vec<([usize; 2], u64)>,
    pub gaps: Vec<Gap>,
    /// Whether steps that look alike leave different hidden state, so that the links involve a guess.
    pub is_ambiguous: bool,
}

impl Fork {
    pub fn steps(&self, link: usize) -> [&Move; 2] {
        SIDES.map(|side| &self.moves[side][self.links[link].0[side]])
    }
}

impl Lockstep {
    /// Like the label, but with all the hidden state that the matching has a name for.
    fn fine_label(&self, side: Side, position: &Position, step: &Move) -> u64 {
        let matching = &self.matching;
        let change = self.change(side, position, step, |square, piece| {
            piece.map_or(0, |Piece { owner, kind, attributes }| {
                let piece = (matching.players.of(side, owner), matching.namesakes.of(side, kind));
                hash((matching.squares.of(side, square), piece, matching.shared_attributes(side, attributes)))
            })
        });
        let then =
            step.continuation.map(|then| then.move_type.map(|only| matching.move_types.of(side, only)));
        hash((change, then, step.is_pass()))
    }

    pub(super) fn fork(&self, pair: &Pair) -> Option<Fork> {
        Some(self.fork_of(
            pair,
            [self.standing(Side::A, &pair[0], false)?, self.standing(Side::B, &pair[1], false)?],
        ))
    }

    pub(super) fn fork_of(&self, pair: &Pair, standings: [PositionStatus; 2]) -> Fork {
        let finishes = SIDES.map(|side| self.finish(side, &standings[side]));
        let movers = SIDES.map(|side| (self.mover(side, &pair[side]), pair[side].chain.is_some()));
        let mut fork = Fork { moves: standings.map(|standing| standing.moves), ..Fork::default() };
        if self.mismatches(pair.each_ref()).next().is_some() {
            fork.gaps.push(Gap::Board);
        } else if movers[0].1 != movers[1].1 || finishes == [None, None] && movers[0] != movers[1] {
            fork.gaps.push(Gap::Turn);
        } else if finishes[0] != finishes[1] {
            fork.gaps.push(Gap::Result);
        } else {
            self.link(pair, &mut fork, movers[0].0.1);
        }
        fork
    }

    fn link(&self, pair: &Pair, fork: &mut Fork, is_chance: bool) {
        let mut labelled = Vec::with_capacity(2 * fork.moves[0].len());
        for side in SIDES {
            let steps = fork.moves[side].iter().enumerate();
            labelled.extend(steps.map(|(number, step)| (self.label(side, &pair[side], step), side, number)));
        }
        labelled.sort_unstable();
        let (mut alone, mut is_fair) = (Vec::new(), true);
        for alike in labelled.chunk_by(|one, other| one.0 == other.0) {
            let (a, b) = alike.split_at(alike.partition_point(|&(_, side, _)| side == Side::A));
            is_fair &= a.len() * fork.moves[1].len() == b.len() * fork.moves[0].len();
            match (a, b) {
                ([], _) | (_, []) => alone.push((alike[0].1, alike[0].2)),
                ([a], [b]) => fork.links.push(([a.2, b.2], a.0)),
                _ => self.link_alike(
                    pair,
                    fork,
                    [a, b].map(|steps| steps.iter().map(|step| step.2).collect()),
                    a[0].0,
                ),
            }
        }
        // A pass that only one side has may just follow from its having no move.
        if alone.iter().any(|&(side, number)| !fork.moves[side][number].is_pass()) {
            alone.retain(|&(side, number)| !fork.moves[side][number].is_pass());
        }
        alone.sort_by_cached_key(|&(side, number)| (side, fork.moves[side][number].record()));
        let key = |(side, number): (Side, usize)| self.key(side, &fork.moves[side][number]);
        let mut rivals: FxHashMap<_, _> = alone
            .iter()
            .rev()
            .filter(|(side, _)| *side == Side::B)
            .map(|&step| (key(step), step.1))
            .collect();
        let mut told = Vec::new();
        for &(side, number) in &alone {
            if side == Side::B && told.contains(&number) {
                continue;
            }
            let rival = if side == Side::A { rivals.remove(&key((side, number))) } else { None };
            told.extend(rival);
            let instead = rival.map(|rival| fork.moves[Side::B][rival].clone());
            fork.gaps.push(Gap::Move { side, step: fork.moves[side][number].clone(), instead });
        }
        if is_chance && !is_fair && fork.gaps.is_empty() {
            fork.gaps.push(Gap::Chances);
        }
    }

    /// Gives each of several steps that look alike the partner that is most like it.
    fn link_alike(&self, pair: &Pair, fork: &mut Fork, alike: [Vec<usize>; 2], label: u64) {
        let marks = SIDES.map(|side| {
            let mark = |step: &Move| (self.fine_label(side, &pair[side], step), self.key(side, step));
            alike[side].iter().map(|&number| mark(&fork.moves[side][number])).collect::<Vec<_>>()
        });
        let mut is_linked = marks.each_ref().map(|marks| vec![false; marks.len()]);
        for side in SIDES {
            let moves = |number: usize| &fork.moves[side][alike[side][number]];
            let after = |number: usize| {
                let key = marks[side][number]
                    .1
                    .filter(|_| self.reads_last_move || moves(number).continuation.is_some());
                let mut changes = self.changes(side, &pair[side], moves(number));
                changes.retain(|&mut (square, new)| pair[side].squares[square] != new);
                (changes, moves(number).continuation, key)
            };
            let first = after(0);
            fork.is_ambiguous |= (1..alike[side].len()).any(|number| after(number) != first);
            for (own, mark) in marks[side].iter().enumerate() {
                let others = marks[side.other()].iter().zip(&is_linked[side.other()]).enumerate();
                let nearest = others.min_by_key(|(_, (other, is_linked))| {
                    (other.0 != mark.0, other.1 != mark.1, **is_linked)
                });
                if let Some((other, _)) = nearest.filter(|_| !is_linked[side][own]) {
                    (is_linked[side][own], is_linked[side.other()][other]) = (true, true);
                    fork.links.push((side.ordered(alike[side][own], alike[side.other()][other]), label));
                }
            }
        }
    }
}
