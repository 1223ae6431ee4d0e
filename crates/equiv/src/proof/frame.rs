//! What stands around the moves: the turn order, the priorities and the options.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use zrf_rules::{Id, MoveType, Passing, PieceRules, Player, Rules};

use super::Prover;
use crate::{SIDES, Side, Topic, matching::Group};

/// Circumstances in which moves are generated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    /// Whose pieces move.
    pub seat: Group<Player>,
    pub wanted: [Option<MoveType>; 2],
    pub is_chain: bool,
    pub is_chance: bool,
}

pub(super) struct Turns {
    /// Who has just moved, if anyone has, and who is to move, on each side.
    pub successions: IndexSet<[(Option<Player>, Player); 2]>,
    /// Whether one side has several entries for one of the other's.
    pub is_uneven: bool,
}

/// The ranks of `move-priorities` that have moves, so that two lists line up in spite of dead types.
pub(super) struct Tiers(Vec<usize>);

impl Tiers {
    /// `live` errs towards too many, and so is passed over where it does not give both sides as many.
    pub fn of_both(rules: [&Rules; 2], live: [Option<&BTreeSet<usize>>; 2]) -> [Self; 2] {
        let used = rules.map(|rules| {
            let blocks = rules.pieces.values().flat_map(PieceRules::blocks);
            blocks.map(|block| rules.rank(block.move_type)).collect::<BTreeSet<_>>()
        });
        let ranks = match live {
            [Some(a), Some(b)] if a.len() == b.len() || used[0].len() != used[1].len() => [a, b],
            _ => used.each_ref(),
        };
        ranks.map(|ranks| Self(ranks.iter().copied().collect()))
    }

    /// `None` if the type's moves have to be proved dead.
    pub fn of(&self, rules: &Rules, move_type: Option<MoveType>) -> Option<usize> {
        self.0.binary_search(&rules.rank(move_type)).ok()
    }
}

/// Whether moves of a type give check only while the attacker has no move of a listed one.
pub(super) fn is_last_resort(rules: &Rules, move_type: Option<MoveType>) -> bool {
    !rules.priorities.is_empty() && rules.rank(move_type) == rules.priorities.len()
}

impl Prover<'_> {
    /// Follows both turn orders until they come round together, and notes the settings that they ask for.
    pub fn compare_turns(&mut self) -> Turns {
        let (rules, players) = (self.model.rules, &self.model.matching.players);
        let may_pass = rules.iter().any(|rules| rules.options.pass_turn != Passing::Never);
        let (mut met, mut successions) = (IndexSet::new(), IndexSet::new());
        let (mut before, mut now) = (None::<[usize; 2]>, [0, 0]);
        loop {
            let turns = SIDES.map(|side| rules[side].turns[now[side]]);
            let earlier = before.map(|before| SIDES.map(|side| rules[side].turns[before[side]]));
            let [is_chance, other_is_chance] = SIDES.map(|side| rules[side].is_random(turns[side].player));
            if !players.are_matched(turns.map(|turn| turn.player))
                || !players.are_matched(turns.map(|turn| turn.owner))
                || is_chance != other_is_chance
            {
                self.differs(Topic::TurnOrder);
            }
            let seat = players.of(Side::A, turns[0].owner);
            let last = earlier.map_or(0, |earlier| 1 << players.of(Side::A, earlier[0].owner).index());
            let setting =
                Setting { seat, wanted: turns.map(|turn| turn.move_type), is_chain: false, is_chance };
            *self.settings.entry(setting).or_default() |= if may_pass { u128::MAX } else { last };
            successions
                .insert(SIDES.map(|side| (earlier.map(|earlier| earlier[side].player), turns[side].player)));
            if !met.insert(now) {
                let is_uneven = rules.iter().any(|rules| rules.turns.len() != met.len());
                return Turns { successions, is_uneven };
            }
            (before, now) = (Some(now), SIDES.map(|side| rules[side].turn_after(now[side])));
        }
    }

    /// `discard cascades` is part of the ground rules, and `include off-pieces` of the goals.
    pub fn compare_options(&mut self) {
        let [a, b] = self.model.rules.map(|rules| rules.options);
        let has_chains = self.settings.keys().any(|setting| setting.is_chain);
        let options = [
            ("pass turn", a.pass_turn != b.pass_turn),
            ("pass partial", has_chains && a.pass_partial != b.pass_partial),
            ("maximal captures", has_chains && a.maximal_captures != b.maximal_captures),
            ("recycle captures", self.stores.do_matter && a.recycle_captures != b.recycle_captures),
            ("recycle promotions", a.recycle_promotions != b.recycle_promotions),
            ("selection screen", a.selection_screen != b.selection_screen),
        ];
        for (name, _) in options.into_iter().filter(|&(_, differs)| differs) {
            self.differs(Topic::Option(name));
        }
    }
}
