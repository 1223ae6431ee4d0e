//! Lifts the players, the turn order and the kinds of move.

use std::{cmp::Reverse, collections::BTreeMap};

use zrf_definition::{Board, Cell, Definition, MoveKind, ORDINARY, Pass, SEATS, Seat, Turns};
use zrf_engine::ground::Usage;
use zrf_rules::{MoveType, Passing, PieceRules, Player, Rules, Square, Table, Turn, program::Block};

use super::names::NameAllocator;
use crate::{Feature, correspondence::MoveKinds};

/// A definition is a game of two players, without chance.
pub(super) fn check_players(rules: &Rules) -> Result<(), Feature> {
    if rules.turns.iter().any(|turn| rules.is_random(turn.player)) {
        return Err(Feature::RandomPlayer);
    }
    match rules.sides().count() {
        2 => Ok(()),
        count => Err(Feature::PlayerCount(count)),
    }
}

/// The players of South and North. South is the one whose pieces start clearly lower, or else the one who moves first.
pub(super) fn assign_seats(rules: &Rules, board: &Board, cells: &Table<Square, Option<Cell>>) -> [Player; 2] {
    let mean_rank = |player: Player| {
        let placements = rules.setup.iter().filter(|placement| placement.owner == player);
        let squares = placements.flat_map(|placement| &placement.squares);
        let ranks: Vec<_> =
            squares.filter_map(|&square| Some(f64::from(board.coordinates(cells[square]?)?.north))).collect();
        (!ranks.is_empty()).then(|| ranks.iter().sum::<f64>() / ranks.len() as f64)
    };
    let first = rules.turns[0].player;
    let second = rules.sides().find(|&side| side != first).unwrap_or(first);
    match (mean_rank(first), mean_rank(second)) {
        (Some(first_rank), Some(second_rank)) if first_rank > second_rank + 1.0 => [second, first],
        _ => [first, second],
    }
}

/// The source's turn order, seen together with the move blocks that can be played in it.
pub(super) struct TurnOrder<'r> {
    rules: &'r Rules,
    seats: [Player; 2],
    /// The turns that are played once, and those that then repeat.
    opening: &'r [Turn],
    cycle: &'r [Turn],
    /// How many live blocks each move type has.
    block_counts: BTreeMap<Option<MoveType>, usize>,
    /// The move types with which some move goes on.
    continuations: Vec<Option<MoveType>>,
    has_drops: bool,
}

impl<'r> TurnOrder<'r> {
    pub fn new(rules: &'r Rules, usage: &Usage, seats: [Player; 2]) -> Self {
        let is_live =
            |block: &Block| seats.iter().any(|&owner| usage.live_blocks.contains(&(block.id, owner)));
        let (mut block_counts, mut continuations) = (BTreeMap::new(), Vec::new());
        for block in rules.pieces.values().flat_map(PieceRules::blocks).filter(|block| is_live(block)) {
            *block_counts.entry(block.move_type).or_default() += 1;
            continuations.extend(block.continuations());
        }
        let has_drops = rules.pieces.values().flat_map(|piece| &piece.drops).any(|drop| is_live(&drop.block));
        let (opening, cycle) = rules.turns.split_at(rules.repeat_from);
        Self { rules, seats, opening, cycle, block_counts, continuations, has_drops }
    }

    /// Gives each move type that can be played a kind of move. Types that no rule tells apart share one.
    pub fn move_kinds(&self, names: &mut NameAllocator) -> MoveKinds {
        let (rules, ordinary) = (self.rules, self.ordinary_move_type());
        let main_turn_allows_all = self.main_move_type().is_none();
        let mut kinds = MoveKinds::from([(ordinary, MoveKind::from(ORDINARY))]);
        for &move_type in self.block_counts.keys() {
            let is_playable = main_turn_allows_all || self.is_referred_to(move_type);
            if move_type == ordinary || !is_playable {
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

    /// Sets the definition's turns, and its options for moves that go on.
    pub fn write_to(&self, definition: &mut Definition, kinds: &MoveKinds) {
        let options = &self.rules.options;
        let kind_of = |turn: &Turn| turn.move_type.and_then(|move_type| kinds.get(&Some(move_type)).cloned());
        let main_move_type = self.main_move_type();
        let first_main_turn = self.cycle.iter().find(|turn| turn.move_type == main_move_type);
        definition.turns = Turns {
            opening: self
                .opening
                .iter()
                .map(|turn| zrf_definition::Turn {
                    kind: kind_of(turn),
                    ..zrf_definition::Turn::of(self.seat_of(turn))
                })
                .collect(),
            first: first_main_turn.map_or(Seat::South, |turn| self.seat_of(turn)),
            must_capture: false,
            priority: self.priorities(kinds),
            pass: match options.pass_turn {
                Passing::Never => Pass::Never,
                Passing::Forced | Passing::WhenStuck => Pass::WhenStuck,
                Passing::Always => Pass::Always,
            },
            ..Turns::default()
        };
        if !self.continuations.is_empty() {
            definition.chains.may_stop = options.pass_partial;
            definition.chains.must_be_longest = options.maximal_captures;
        }
    }

    /// What the source's turns and options have that a definition cannot express.
    pub fn unsupported_features(&self) -> Vec<Feature> {
        let (options, main_move_type) = (&self.rules.options, self.main_move_type());
        let alternates = self.cycle.len().is_multiple_of(2)
            && self.cycle.windows(2).all(|pair| pair[0].player != pair[1].player);
        let is_uniform = self.cycle.iter().all(|turn| turn.move_type == main_move_type);
        let moves_own_pieces = self.rules.turns.iter().all(|turn| turn.player == turn.owner);
        let mut features = Vec::new();
        if !(alternates && is_uniform && moves_own_pieces) {
            features.push(Feature::TurnOrder);
        }
        if options.recycle_captures && self.has_drops || options.recycle_promotions {
            features.push(Feature::RecycledPieces);
        }
        features
    }

    fn seat_of(&self, turn: &Turn) -> Seat {
        SEATS[usize::from(turn.player == self.seats[1])]
    }

    fn block_count(&self, move_type: Option<MoveType>) -> usize {
        self.block_counts.get(&move_type).copied().unwrap_or(0)
    }

    /// What the repeating turn with the most blocks is restricted to. `None` if it allows every move type.
    fn main_move_type(&self) -> Option<MoveType> {
        let importance = |turn: &&Turn| (self.block_count(turn.move_type), Reverse(self.seat_of(turn)));
        self.cycle.iter().max_by_key(importance).unwrap_or(&self.rules.turns[0]).move_type
    }

    /// The move type that becomes the definition's default kind.
    fn ordinary_move_type(&self) -> Option<MoveType> {
        let suitability = |&move_type: &Option<MoveType>| {
            let can_be_ranked = move_type.is_some() || self.rules.priorities.is_empty();
            (!self.is_in_opening(move_type), can_be_ranked, self.block_count(move_type))
        };
        self.main_move_type().or_else(|| self.block_counts.keys().copied().max_by_key(suitability).flatten())
    }

    fn is_in_opening(&self, move_type: Option<MoveType>) -> bool {
        self.opening.iter().any(|turn| turn.move_type == move_type)
    }

    /// Whether an opening turn or a continuation names it, so that it needs a kind of its own.
    fn is_referred_to(&self, move_type: Option<MoveType>) -> bool {
        move_type.is_some() && (self.is_in_opening(move_type) || self.continuations.contains(&move_type))
    }

    /// Empty unless kinds of different priority compete in the main turn.
    fn priorities(&self, kinds: &MoveKinds) -> Vec<MoveKind> {
        let (rules, ordinary) = (self.rules, self.ordinary_move_type());
        let have_one_rank =
            kinds.keys().all(|&move_type| rules.priority_rank(move_type) == rules.priority_rank(ordinary));
        if self.main_move_type().is_some() || have_one_rank {
            return Vec::new();
        }
        let mut priorities: Vec<_> =
            rules.priorities.iter().filter_map(|&move_type| kinds.get(&Some(move_type)).cloned()).collect();
        priorities.dedup();
        priorities
    }
}
