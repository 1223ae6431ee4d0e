//! The position square by square: the part of the board that does not depend on the width of a bitboard.

use std::sync::Arc;

use zrf_rules::{
    Goal, Id, Player, Rules, Square, Table, Turn,
    interpreter::{Chain, GoalContext, Piece, Position},
};

use super::pieces::{NO_OWNER, OFF_BOARD, PieceCode, PieceCodes, PieceInfo, piece_index, piece_index_count};
use crate::fast::{Try, hash::folded_multiply, hash_u64};

/// The multiplier of the FNV hash, with which the counts in the stores are folded.
const FNV_PRIME: usize = 0x0100_0193;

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

/// A position, with the journals that take changes back. Only [`Board`](super::Board) changes its squares.
pub struct Mailbox {
    pub rules: Arc<Rules>,
    pub pieces: PieceCodes,
    pub squares: Table<Square, PieceCode>,
    /// The owner on each square, and one more entry for off the board. The interpreter tests colours with one load.
    pub owners: Vec<u8>,
    /// The number of pieces off the board, for each piece index.
    pub stores: Vec<u32>,
    pub state: State,
    /// Each square that was changed, with what it held.
    pub journal: Vec<(Square, PieceCode)>,
    /// Each piece index whose store was changed, with its old count.
    pub(super) store_journal: Vec<(u32, u32)>,
    /// The captured pieces, which are kept only if a goal asks about them.
    pub(super) captured: Vec<PieceCode>,
    pub(super) keeps_captured: bool,
    pub(super) square_keys: Table<Square, u64>,
    /// One bit for each owner whose pieces move in some turn.
    moving_owners: u64,
    /// Whether the stores can matter to play, and so belong in the hash.
    uses_stores: bool,
}

impl Mailbox {
    /// An empty board.
    pub(super) fn new(rules: Arc<Rules>) -> Self {
        let size = rules.board.size();
        let has_drops = rules.pieces.values().any(|piece| !piece.drops.is_empty());
        Self {
            pieces: PieceCodes::new(&rules),
            squares: Table::filled(size, PieceCode::EMPTY),
            owners: [vec![NO_OWNER; size], vec![OFF_BOARD]].concat(),
            stores: vec![0; piece_index_count(&rules)],
            state: State::default(),
            journal: Vec::new(),
            store_journal: Vec::new(),
            captured: Vec::new(),
            keeps_captured: rules.goal_leaves().iter().any(|(_, goal)| matches!(goal, Goal::Captured(_))),
            square_keys: (0..size as u64).map(hash_u64).collect(),
            moving_owners: rules.turns.iter().fold(0, |owners, turn| owners | 1 << turn.owner.index()),
            uses_stores: has_drops || rules.options.recycle_promotions || rules.options.include_off_pieces,
            rules,
        }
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

    /// One bit for each other owner whose pieces move.
    #[inline(always)]
    pub fn opponents(&self, player: Player) -> u64 {
        self.moving_owners & !(1 << player.index())
    }

    /// What the current chain, or else the last whole move, has captured. It is empty unless a goal asks about it.
    pub fn last_captures(&self) -> impl Iterator<Item = Piece> {
        self.captured[self.state.first_capture as usize..].iter().filter_map(|&code| self.pieces[code].piece)
    }

    pub fn goal_context(&self, has_move: bool, is_repeated: bool) -> GoalContext {
        GoalContext {
            last_mover: self.state.last_mover,
            stalemated: (!has_move).then(|| self.turn().player),
            repeated: self.state.last_mover.filter(|_| is_repeated),
            ..GoalContext::default()
        }
    }

    /// Ends any chain, and hands play to the next turn.
    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.state.last_mover = Some(self.turn().player);
        self.state.chain = None;
        self.state.turn = self.rules.turn_after(self.state.turn as usize) as u32;
    }

    pub(super) fn set_store(&mut self, piece_index: usize, count: u32) {
        let old = std::mem::replace(&mut self.stores[piece_index], count);
        self.store_journal.push((piece_index as u32, old));
    }

    /// Does nothing if the store is empty.
    pub(super) fn take_from_store(&mut self, piece_index: usize) {
        if let Some(left) = self.stores[piece_index].checked_sub(1) {
            self.set_store(piece_index, left);
        }
    }

    /// A hash of the squares and the turn.
    #[inline]
    pub fn repetition_key(&self) -> u64 {
        // The shift keeps these keys apart from those of squares and pieces.
        self.state.hash ^ hash_u64(u64::from(self.state.turn) << 40)
    }

    /// A hash of all that the rules can see, with or without the last move.
    pub fn hash(&self, with_last_move: bool) -> u64 {
        let mut hash = self.repetition_key();
        let mut add = |part: usize| hash = folded_multiply(hash ^ hash_u64(part as u64), hash_u64(0));
        if let Some(chain) = self.state.chain {
            add(chain.square.index());
            add(chain.move_type.map_or(0, |move_type| move_type.index() + 1));
            self.captured[self.state.first_capture as usize..].iter().for_each(|code| add(code.index()));
        }
        if self.uses_stores {
            add(self.stores.iter().fold(0, |all, &count| all.wrapping_mul(FNV_PRIME) ^ count as usize));
        }
        if with_last_move {
            for end in [self.state.last_from, self.state.last_to] {
                add(end.map_or(0, |end| end.index() + 1));
            }
        }
        hash
    }

    /// Takes on all of a position but its squares, and empties the journals.
    pub(super) fn load_all_but_squares(&mut self, position: &Position) -> Try<()> {
        let Position { turn, chain, last_from, last_to, last_mover, .. } = *position;
        let hash = self.state.hash;
        self.state =
            State { turn: turn as u32, chain, last_from, last_to, last_mover, hash, ..State::default() };
        self.journal.clear();
        self.store_journal.clear();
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
            first_step: None,
            counters: Vec::new(),
        }
    }
}
