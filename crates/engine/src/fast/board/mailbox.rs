//! The position square by square: the part of the board that does not depend on the width of a bitboard.

use std::{ops::Deref, sync::Arc};

use zrf_rules::{
    CounterPurpose, Cycle, Id, MoveFacts, Player, Rules, Square, Table, Turn,
    interpreter::{Chain, GoalContext, Piece, Position},
};

use super::pieces::{NO_TEAM, OFF_BOARD, PieceCode, PieceCodes, PieceInfo, piece_index, piece_index_count};
use crate::fast::{Detail, Try, ensure, hash::Hasher, hash_u64, reads::RuleReads};

/// The part of a position that is copied before a move, and restored from the copy.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub turn: u32,
    pub chain: Option<Chain>,
    pub last_from: Option<Square>,
    pub last_to: Option<Square>,
    pub last_mover: Option<Player>,
    /// Where in the list of captured pieces the current chain, or else the last whole move, begins.
    pub first_capture: u32,
    /// The length of the journal when the goals were last found not to hold.
    pub goals_tested_at: Option<u32>,
    /// Whether, since then, anything has happened but pieces going unchanged to empty squares.
    pub has_material_changed: bool,
    /// The Zobrist hash of the squares.
    pub(super) hash: u64,
}

/// An entry of the journal of all that is neither a square nor a part of the [`State`], with the old value.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Store { piece_index: u32, count: u32 },
    Counter { slot: u32, value: i32 },
    FirstStep(Option<MoveFacts>),
}

/// The rules behind a reference count of one engine's own. Theirs is shared with other threads, and so slow to change.
pub struct RulesHandle(Arc<Rules>);

impl Deref for RulesHandle {
    type Target = Rules;

    #[inline]
    fn deref(&self) -> &Rules {
        &self.0
    }
}

/// A position, with the journals that take changes back. Only [`Board`](super::Board) changes its squares.
pub struct Mailbox {
    pub rules: Arc<Rules>,
    pub pieces: PieceCodes,
    pub squares: Table<Square, PieceCode>,
    /// The team on each square, and one more entry for off the board. The interpreter tests colours with one load.
    pub teams: Vec<u8>,
    /// The number of pieces off the board, for each piece index.
    pub stores: Vec<u32>,
    /// The value in each slot of the counters.
    pub counters: Vec<i32>,
    /// The first step of the chain in progress, if any rule asks about moves.
    pub first_step: Option<MoveFacts>,
    pub state: State,
    /// Each square that was changed, with what it held.
    pub journal: Vec<(Square, PieceCode)>,
    pub(super) changes: Vec<Change>,
    /// The pieces captured since the position was loaded, and by the move before that.
    pub(super) captured: Vec<PieceCode>,
    reads: RuleReads,
    /// Whether any piece goes to the hand of its captor.
    pub has_hands: bool,
    pub(super) square_keys: Table<Square, u64>,
    /// One bit for each owner whose pieces move in some turn.
    moving_owners: u64,
    rules_handle: Arc<RulesHandle>,
}

impl Mailbox {
    /// An empty board.
    pub(super) fn new(rules: Arc<Rules>) -> Self {
        let size = rules.board.size();
        let has_hands = rules.pieces.values().any(|piece| !piece.captured_as.is_empty());
        Self {
            pieces: PieceCodes::new(&rules),
            squares: Table::filled(size, PieceCode::EMPTY),
            teams: [vec![NO_TEAM; size], vec![OFF_BOARD]].concat(),
            stores: vec![0; piece_index_count(&rules)],
            counters: rules.counters_at_start(),
            first_step: None,
            state: State::default(),
            journal: Vec::new(),
            changes: Vec::new(),
            captured: Vec::new(),
            reads: RuleReads::of(&rules),
            has_hands,
            square_keys: (0..size as u64).map(hash_u64).collect(),
            moving_owners: rules.turns.iter().fold(0, |owners, turn| owners | 1 << turn.owner.index()),
            rules_handle: Arc::new(RulesHandle(rules.clone())),
            rules,
        }
    }

    /// The rules, for use while the position changes.
    #[inline]
    pub fn rules_handle(&self) -> Arc<RulesHandle> {
        self.rules_handle.clone()
    }

    #[inline]
    pub fn intern(&mut self, piece: Piece) -> Try<PieceCode> {
        self.pieces.intern(&self.rules, piece)
    }

    #[inline(always)]
    pub fn info_at(&self, square: Square) -> &PieceInfo {
        &self.pieces[self.squares[square]]
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.info_at(square).piece
    }

    #[inline(always)]
    pub fn turn(&self) -> Turn {
        self.rules.turns[self.state.turn as usize]
    }

    /// One bit for each owner of another team whose pieces move.
    #[inline(always)]
    pub fn opponents(&self, player: Player) -> u64 {
        self.moving_owners & !self.rules.roles[player].allies
    }

    /// What the current chain, or else the last whole move, has captured.
    pub fn last_captures(&self) -> impl Iterator<Item = Piece> {
        self.captured[self.state.first_capture as usize..].iter().filter_map(|&code| self.pieces[code].piece)
    }

    pub fn goal_context(&self, has_move: bool, cycle: Option<Cycle>) -> GoalContext {
        GoalContext {
            last_mover: self.state.last_mover,
            stalemated: (!has_move).then(|| self.turn().player),
            repeated: self.state.last_mover.filter(|_| cycle.is_some()),
            cycle: cycle.unwrap_or_default(),
            step: None,
        }
    }

    /// Records that no goal holds here.
    #[inline(always)]
    pub fn note_goals_tested(&mut self) {
        (self.state.goals_tested_at, self.state.has_material_changed) =
            (Some(self.journal.len() as u32), false);
    }

    /// Ends any chain, and hands play to the next turn.
    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.state.last_mover = Some(self.turn().player);
        self.state.chain = None;
        self.state.turn = self.rules.turn_after(self.state.turn as usize) as u32;
    }

    pub fn set_counter(&mut self, slot: usize, value: i32) {
        let old = std::mem::replace(&mut self.counters[slot], value);
        self.changes.push(Change::Counter { slot: slot as u32, value: old });
    }

    pub fn set_first_step(&mut self, facts: Option<MoveFacts>) {
        if self.first_step != facts {
            self.changes.push(Change::FirstStep(std::mem::replace(&mut self.first_step, facts)));
        }
    }

    fn set_store(&mut self, piece_index: usize, count: u32) {
        let old = std::mem::replace(&mut self.stores[piece_index], count);
        self.changes.push(Change::Store { piece_index: piece_index as u32, count: old });
    }

    /// Takes back all changes but the first `kept`.
    #[inline(never)]
    pub(super) fn undo_changes(&mut self, kept: usize) {
        for change in self.changes.drain(kept..).rev() {
            match change {
                Change::Store { piece_index, count } => self.stores[piece_index as usize] = count,
                Change::Counter { slot, value } => self.counters[slot as usize] = value,
                Change::FirstStep(facts) => self.first_step = facts,
            }
        }
    }

    /// The piece index under which a piece that is captured now comes into its captor's hand, if it does.
    #[inline]
    pub fn hand_index(&self, victim: PieceCode) -> Option<usize> {
        let (owner, kind) = self.rules.to_hand(self.turn().owner, self.pieces[victim].piece?)?;
        Some(piece_index(&self.rules, owner, kind))
    }

    /// Notes a piece that has been taken off the board, and puts it in the store that the rules name.
    #[inline(always)]
    pub(super) fn record_capture(&mut self, victim: PieceCode) {
        self.captured.push(victim);
        if self.has_hands || self.rules.options.recycle_captures {
            self.store_capture(victim);
        }
    }

    #[inline(never)]
    fn store_capture(&mut self, victim: PieceCode) {
        let recycled =
            self.rules.options.recycle_captures.then_some(self.pieces[victim].piece_index as usize);
        for piece_index in [recycled, self.hand_index(victim)].into_iter().flatten() {
            self.set_store(piece_index, self.stores[piece_index].saturating_add(1));
        }
    }

    /// Does nothing if the store is empty.
    pub(super) fn take_from_store(&mut self, piece_index: usize) {
        if let Some(left) = self.stores[piece_index].checked_sub(1) {
            self.set_store(piece_index, left);
        }
    }

    /// A hash of the turn and the squares, without the attributes that repetition ignores.
    #[inline]
    fn board_key(&self) -> u64 {
        // The shift keeps these keys apart from those of squares and pieces.
        self.state.hash ^ hash_u64(u64::from(self.state.turn) << 40)
    }

    /// A hash of all that repetition compares, other than rights.
    #[inline]
    pub fn repetition_key(&self) -> u64 {
        let (rules, mut hasher) = (&*self.rules, Hasher::new(self.board_key()));
        if rules.repetition.compares_stores {
            hasher.add_counts(&self.stores);
        }
        for &counter in &rules.repetition.counters {
            rules
                .sides()
                .for_each(|side| hasher.add(self.counters[rules.counter_slot(counter, side)] as usize));
        }
        hasher.finish()
    }

    /// Hashes all that the rules can see, other than the last move and the attributes that repetition ignores.
    pub fn hasher(&self, detail: Detail) -> Hasher {
        let mut hasher = Hasher::new(self.board_key());
        if let Some(chain) = self.state.chain {
            hasher.add(chain.square.index());
            hasher.add(chain.move_type.map_or(0, |move_type| move_type.index() + 1));
            self.first_step.inspect(|facts| hasher.add_value(facts));
            if self.reads.captures {
                self.hash_captures(&mut hasher);
            }
        }
        if self.reads.stores {
            hasher.add_counts(&self.stores);
        }
        let rules = &*self.rules;
        for (counter, values) in rules.counters.ids().zip(self.counters.chunks(rules.roles.len())) {
            let is_clock = rules.counters[counter].purpose == CounterPurpose::MoveClock
                || rules.repetition.horizon == Some(counter);
            if detail == Detail::Exact || !is_clock {
                values.iter().for_each(|&value| hasher.add(value as usize));
            }
        }
        hasher
    }

    pub fn hash_captures(&self, hasher: &mut Hasher) {
        self.captured[self.state.first_capture as usize..].iter().for_each(|code| hasher.add(code.index()));
    }

    /// Takes on all of a position but its squares, and empties the journals.
    pub(super) fn load_all_but_squares(&mut self, position: &Position) -> Try<()> {
        let Position { turn, chain, last_from, last_to, last_mover, .. } = *position;
        let hash = self.state.hash;
        self.state =
            State { turn: turn as u32, chain, last_from, last_to, last_mover, hash, ..State::default() };
        self.journal.clear();
        self.changes.clear();
        self.first_step = position.first_step;
        ensure(position.counters.len() == self.counters.len())?;
        self.counters.copy_from_slice(&position.counters);
        self.stores.fill(0);
        for (&(owner, kind), &count) in &position.stores {
            self.stores[piece_index(&self.rules, owner, kind)] = count;
        }
        self.captured.clear();
        for &piece in &position.taken {
            let code = self.intern(piece)?;
            self.captured.push(code);
        }
        Ok(())
    }

    pub fn to_position(&self) -> Position {
        let State { turn, chain, last_from, last_to, last_mover, .. } = self.state;
        let rules = &self.rules;
        let pairs = rules.roles.ids().flat_map(|owner| rules.pieces.ids().map(move |kind| (owner, kind)));
        Position {
            squares: self.squares.values().map(|&code| self.pieces[code].piece).collect(),
            stores: pairs.zip(self.stores.iter().copied()).filter(|&(_, count)| count > 0).collect(),
            turn: turn as usize,
            chain,
            last_from,
            last_to,
            last_mover,
            taken: self.last_captures().collect(),
            first_step: self.first_step,
            counters: self.counters.clone(),
        }
    }
}
