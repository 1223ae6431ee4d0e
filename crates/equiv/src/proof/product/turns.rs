//! Shows that the turn orders match, and lists the contexts in which moves are generated.
//!
//! It follows both orders in step, to every pair of entries that the next turn or an extra turn can lead to.

use std::collections::VecDeque;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use zrf_rules::{MoveType, Passing, Player, Rules};

use crate::{
    SIDES, Side, Topic,
    matching::{Group, PlayerSet},
    proof::{obligations::Obligations, symbolic::SymbolicState},
};

/// All that move generation depends on, besides the position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TurnContext {
    /// Whose pieces move.
    pub owner: Group<Player>,
    /// The type that moves are limited to on each side, if any. The two need not be matched: only the moves count.
    pub move_types: [Option<MoveType>; 2],
    /// Whether a chain of partial moves is being continued.
    pub is_chain: bool,
    /// Whether a random player chooses the move.
    pub is_random: bool,
    /// The phase of the [opening](TurnOrder::opening) to which it is confined, if any.
    pub phase: Option<usize>,
}

/// The contexts that can arise, in the order found. Each has the players whose piece can have made the last move.
#[derive(Default)]
pub struct TurnContexts(IndexMap<TurnContext, PlayerSet>);

impl TurnContexts {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, index: usize) -> Option<TurnContext> {
        self.0.get_index(index).map(|(&context, _)| context)
    }

    pub fn iter(&self) -> impl Iterator<Item = TurnContext> {
        self.0.keys().copied()
    }

    pub fn last_owners(&self, context: TurnContext) -> PlayerSet {
        self.0[&context]
    }

    fn add_turn(&mut self, context: TurnContext, last_owners: PlayerSet) {
        self.0.entry(context).or_insert(PlayerSet::NONE).add_all(last_owners);
    }

    /// Adds the context that follows a partial move, which was made in `context` and goes on with `move_types`.
    pub fn add_chain(&mut self, context: TurnContext, move_types: [Option<MoveType>; 2]) {
        self.0.insert(TurnContext { move_types, is_chain: true, ..context }, PlayerSet::only(context.owner));
    }
}

/// A moment between two turns of one side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TurnBoundary {
    /// `None` at the start.
    pub last_mover: Option<Player>,
    pub to_move: Player,
}

pub struct TurnOrder {
    /// The moments at which the goals are tested, on each side.
    pub boundaries: IndexSet<[TurnBoundary; 2]>,
    /// Whether each entry of one order always goes with the same entry of the other.
    pub is_one_to_one: bool,
    /// The first turns, as far as both sides play them just once. They come in *phases*: the shortest runs of turns after
    /// which none of their kinds comes again in the opening.
    pub opening: Vec<TurnContext>,
}

impl TurnOrder {
    /// Also adds the context of every turn to `contexts`.
    pub fn compare(
        state: &SymbolicState,
        contexts: &mut TurnContexts,
        obligations: &mut Obligations,
    ) -> Self {
        let (rules, players) = (state.rules, &state.matching.players);
        let turns_at = |entries: [usize; 2]| SIDES.map(|side| rules[side].turns[entries[side]]);
        let may_pass = rules.iter().any(|rules| rules.options.pass_turn != Passing::Never);
        let (mut visited, mut boundaries) = (IndexSet::new(), IndexSet::new());
        let has_extra_turns = rules.iter().any(|rules| rules.extra_turn.is_some());
        // Blocks that are paired as programs allow every piece from the start.
        let is_followed = !has_extra_turns && !state.allows_every_piece;
        let phases = if is_followed { opening_phases(rules) } else { Vec::new() };
        let mut opening = Vec::new();
        let mut pending = VecDeque::from([(None, [0, 0])]);
        while let Some((previous_entries, entries)) = pending.pop_front() {
            let (previous, turns) = (previous_entries.map(turns_at), turns_at(entries));
            let is_random = SIDES.map(|side| rules[side].is_random(turns[side].player));
            if !players.are_matched(turns.map(|turn| turn.player))
                || !players.are_matched(turns.map(|turn| turn.owner))
                || is_random[Side::A] != is_random[Side::B]
            {
                obligations.fail_as_different(Topic::TurnOrder);
            }
            let context = TurnContext {
                owner: players.of(Side::A, turns[Side::A].owner),
                move_types: turns.map(|turn| turn.move_type),
                is_chain: false,
                is_random: is_random[Side::A],
                phase: phases.get(opening.len()).copied(),
            };
            opening.extend(context.phase.map(|_| context));
            let last_owners = match previous {
                // A pass leaves the last move as it was, so that may be anyone's.
                _ if may_pass => PlayerSet::ALL,
                Some(previous) => PlayerSet::only(players.of(Side::A, previous[Side::A].owner)),
                None => PlayerSet::NONE,
            };
            contexts.add_turn(context, last_owners);
            boundaries.insert(SIDES.map(|side| TurnBoundary {
                last_mover: previous.map(|previous| previous[side].player),
                to_move: turns[side].player,
            }));
            // The entries that come again are processed once more, since they now have another predecessor.
            if visited.insert(entries) {
                pending.push_back((Some(entries), SIDES.map(|side| rules[side].turn_after(entries[side]))));
                if has_extra_turns && !context.is_random {
                    pending.push_back((
                        Some(entries),
                        SIDES.map(|side| rules[side].turn_repeating(entries[side])),
                    ));
                }
            }
        }
        Self {
            boundaries,
            opening,
            is_one_to_one: rules.iter().all(|rules| rules.turns.len() == visited.len()),
        }
    }

    /// The moments after a move of a player who can win or lose, each after that player on both sides.
    pub fn moves_of_sides(
        &self,
        rules: [&Rules; 2],
    ) -> impl Iterator<Item = ([Player; 2], [TurnBoundary; 2])> {
        self.boundaries.iter().filter_map(move |&[a, b]| {
            let movers = [a.last_mover?, b.last_mover?];
            SIDES.iter().all(|&side| rules[side].is_side(movers[side])).then_some((movers, [a, b]))
        })
    }
}

/// The phase of each turn that both sides play just once.
fn opening_phases(rules: [&Rules; 2]) -> Vec<usize> {
    let length = rules[Side::A].repeat_from.min(rules[Side::B].repeat_from);
    let kind = |index: usize| {
        rules.map(|rules| (rules.turns[index].player, rules.turns[index].owner, rules.turns[index].move_type))
    };
    let last_uses: FxHashMap<_, _> = (0..length).map(|index| (kind(index), index)).collect();
    let (mut phases, mut phase, mut end_of_phase) = (Vec::new(), 0, 0);
    for index in 0..length {
        phase += usize::from(index > end_of_phase);
        end_of_phase = end_of_phase.max(last_uses[&kind(index)]);
        phases.push(phase);
    }
    phases
}
