//! Lifts the turn order and the kinds of move.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use zrf_definition::{Captures, Definition, MAX_ATTACK_KINDS, MoveKind, ORDINARY, Pass, Seat, Turns};
use zrf_engine::{
    bytecode::{Code, Op},
    ground::Usage,
};
use zrf_rules::{
    MoveType, Passing, PieceRules, Player, Rules, Turn,
    program::{Block, Test},
};

use super::names::NameAllocator;
use crate::{Feature, correspondence::MoveKinds};

/// The source's turn order, seen together with the move blocks that can be played in it.
pub(super) struct TurnOrder<'r> {
    rules: &'r Rules,
    seats: &'r [Player],
    /// The turns that are played once, and those that then repeat.
    opening: &'r [Turn],
    cycle: &'r [Turn],
    /// How many live blocks each move type has.
    block_counts: BTreeMap<Option<MoveType>, usize>,
    /// The move types with which some move goes on.
    continuations: BTreeSet<Option<MoveType>>,
    /// The move types to which an `attacked?` or a `defended?` is limited.
    attack_types: BTreeSet<MoveType>,
    has_drops: bool,
}

impl<'r> TurnOrder<'r> {
    pub fn new(rules: &'r Rules, usage: &Usage, seats: &'r [Player]) -> Self {
        let is_live =
            |block: &Block| seats.iter().any(|&owner| usage.live_blocks.contains(&(block.id, owner)));
        let (mut block_counts, mut continuations) = (BTreeMap::new(), BTreeSet::new());
        let mut attack_types = BTreeSet::new();
        for block in rules.pieces.values().flat_map(PieceRules::blocks).filter(|block| is_live(block)) {
            *block_counts.entry(block.move_type).or_default() += 1;
            continuations.extend(block.continuations());
            attack_types.extend(tested_attack_types(rules, block, seats[0]));
        }
        let has_drops = rules.pieces.values().flat_map(|piece| &piece.drops).any(|drop| is_live(&drop.block));
        let (opening, cycle) = rules.turns.split_at(rules.repeat_from);
        Self { rules, seats, opening, cycle, block_counts, continuations, attack_types, has_drops }
    }

    /// Gives each move type that can be played a kind of move. Types that no rule tells apart share one.
    pub fn move_kinds(&self, names: &mut NameAllocator) -> MoveKinds {
        let (rules, ordinary) = (self.rules, self.ordinary_move_type());
        let mut kinds = MoveKinds::from([(ordinary, MoveKind::from(ORDINARY))]);
        let of_turns = rules.turns.iter().map(|turn| turn.move_type).filter(Option::is_some);
        for move_type in self.block_counts.keys().copied().chain(of_turns) {
            if kinds.contains_key(&move_type) || !(self.has_open_turn() || self.is_referred_to(move_type)) {
                continue;
            }
            let is_interchangeable = |other: Option<MoveType>| {
                !self.is_referred_to(move_type)
                    && !self.is_referred_to(other)
                    && rules.priority_rank(move_type) == rules.priority_rank(other)
            };
            let kind = match kinds.iter().find(|(other, _)| is_interchangeable(**other)) {
                Some((_, shared)) => shared.clone(),
                None => names.allocate(move_type.map_or("other", |id| &rules.names.move_types[id])).into(),
            };
            kinds.insert(move_type, kind);
        }
        kinds
    }

    /// Sets the definition's turns, and its options for hands and for moves that go on.
    pub fn write_to(&self, definition: &mut Definition, kinds: &MoveKinds) {
        let (rules, priority) = (self.rules, self.priorities(kinds));
        let [opening, mut order] = self.turns(kinds, !priority.is_empty());
        let is_period = |&period: &usize| order.chunks(period).all(|round| round == &order[..period]);
        order.truncate((1..order.len()).find(is_period).unwrap_or(order.len()));
        let random = definition.seats().filter(|&seat| rules.is_random(self.seats[seat.index()])).collect();
        definition.turns = Turns {
            opening,
            first: order[0].seat,
            random,
            priority,
            pass: match rules.options.pass_turn {
                Passing::Never => Pass::Never,
                Passing::Forced | Passing::WhenStuck => Pass::WhenStuck,
                Passing::Always => Pass::Always,
            },
            ..Turns::default()
        };
        if definition.cycle() != order {
            (definition.turns.order, definition.turns.first) = (order, Seat::South);
        }
        let of_attacks = self.attack_types.iter().filter_map(|&move_type| kinds.get(&Some(move_type)));
        definition.attack_kinds = of_attacks.take(MAX_ATTACK_KINDS).cloned().collect();
        if rules.options.recycle_captures && self.has_drops {
            definition.hands.captures = Captures::ToOwner;
        }
        if !self.continuations.is_empty() {
            definition.chains.may_stop = rules.options.pass_partial;
            definition.chains.must_be_longest = rules.options.maximal_captures;
        }
    }

    /// What the source's options have that a definition cannot express.
    pub fn unsupported_feature(&self) -> Option<Feature> {
        self.rules.options.recycle_promotions.then_some(Feature::RecycledPromotions)
    }

    /// The opening and the cycle. A turn names its kind only where the definition would otherwise allow other moves.
    fn turns(&self, kinds: &MoveKinds, has_priorities: bool) -> [Vec<zrf_definition::Turn>; 2] {
        let kind_of = |turn: &Turn| turn.move_type.map(|_| kinds[&turn.move_type].clone());
        let has_other_kinds = kinds.values().any(|kind| &**kind != ORDINARY);
        let names_other_kind = self.rules.turns.iter().filter_map(kind_of).any(|kind| &*kind != ORDINARY);
        let names_any_kind = has_other_kinds && self.rules.turns.iter().any(|turn| turn.move_type.is_some());
        let lifted = |turn: &Turn| {
            let kind = match kind_of(turn) {
                _ if !has_other_kinds => None,
                kind if has_priorities => kind,
                Some(kind) if &*kind == ORDINARY && names_other_kind => None,
                None if names_any_kind => Some(zrf_definition::Turn::ANY_KIND.into()),
                kind => kind,
            };
            zrf_definition::Turn {
                seat: self.seat_of(turn.player),
                owner: Some(self.seat_of(turn.owner)),
                kind,
            }
        };
        [self.opening, self.cycle].map(|turns| turns.iter().map(lifted).collect())
    }

    fn seat_of(&self, player: Player) -> Seat {
        Seat::from_index(self.seats.iter().position(|&seated| seated == player).unwrap_or_default())
    }

    fn block_count(&self, move_type: Option<MoveType>) -> usize {
        self.block_counts.get(&move_type).copied().unwrap_or(0)
    }

    /// Whether some turn, or some step of a chain, allows every move type.
    fn has_open_turn(&self) -> bool {
        self.rules.turns.iter().any(|turn| turn.move_type.is_none()) || self.continuations.contains(&None)
    }

    /// The move type that becomes the definition's default kind: that of the cycle with the most blocks, if it can be.
    fn ordinary_move_type(&self) -> Option<MoveType> {
        if self.cycle.iter().all(|turn| turn.move_type.is_some()) {
            let importance =
                |turn: &&Turn| (self.block_count(turn.move_type), Reverse(self.seat_of(turn.player)));
            return self.cycle.iter().max_by_key(importance)?.move_type;
        }
        let suitability = |&move_type: &Option<MoveType>| {
            let can_be_ranked = move_type.is_some() || self.rules.priorities.is_empty();
            (!self.has_own_turn(move_type), can_be_ranked, self.block_count(move_type))
        };
        self.block_counts.keys().copied().max_by_key(suitability).flatten()
    }

    fn has_own_turn(&self, move_type: Option<MoveType>) -> bool {
        move_type.is_some() && self.rules.turns.iter().any(|turn| turn.move_type == move_type)
    }

    /// Whether a turn, a continuation or a test for attacks names it, so that it needs a kind of its own.
    fn is_referred_to(&self, move_type: Option<MoveType>) -> bool {
        self.has_own_turn(move_type)
            || move_type
                .is_some_and(|id| self.continuations.contains(&move_type) || self.attack_types.contains(&id))
    }

    /// Empty unless kinds of different priority compete in some turn.
    fn priorities(&self, kinds: &MoveKinds) -> Vec<MoveKind> {
        let (rules, ordinary) = (self.rules, self.ordinary_move_type());
        let have_one_rank =
            kinds.keys().all(|&move_type| rules.priority_rank(move_type) == rules.priority_rank(ordinary));
        if !self.has_open_turn() || have_one_rank {
            return Vec::new();
        }
        let mut priorities: Vec<_> =
            rules.priorities.iter().filter_map(|&move_type| kinds.get(&Some(move_type)).cloned()).collect();
        priorities.dedup();
        priorities
    }
}

fn tested_attack_types(rules: &Rules, block: &Block, owner: Player) -> Vec<MoveType> {
    let tested = |op: &Op| match *op {
        Op::Branch { test: Test::Attacked(only) | Test::Defended(only), .. } => only,
        _ => None,
    };
    Code::compile(rules, block, owner).ops().iter().filter_map(tested).collect()
}
