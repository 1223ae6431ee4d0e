//! The position, changed in place: a mailbox, with bitboards kept in step. Journals take changes back.

mod mailbox;
mod make;
mod pieces;
mod scan;
mod view;

use std::sync::Arc;

use zrf_rules::{Id, Material, PieceType, Player, Rules, Square, Table, interpreter::Position};

pub use self::{
    mailbox::Mailbox,
    pieces::{NO_TEAM, PieceCode, piece_index, piece_index_count, team_of},
    scan::PieceScan,
    view::{SquareKind, View},
};
use self::{
    mailbox::State,
    pieces::{EMPTY_GROUP, IMMOBILE_GROUPS},
};
use super::{
    Try,
    bitboard::Bitboard,
    hash::{Hasher, folded_multiply},
};

/// Room for every value of a `u8`, so that no index of a group needs checking.
const GROUP_SLOTS: usize = u8::MAX as usize + 1;

pub struct Board<const N: usize> {
    pub mailbox: Mailbox,
    /// The squares of each piece index.
    pub by_piece_index: Vec<Bitboard<N>>,
    pub royals: Bitboard<N>,
    /// The pieces with any attribute set.
    pub with_attributes: Bitboard<N>,
    by_group: [Bitboard<N>; GROUP_SLOTS],
    /// Without bitboards, the number of pieces for each piece index.
    counts: Vec<u32>,
    /// Each square as a bitboard. One that was just written a word at a time is slow to read whole.
    singletons: Table<Square, Bitboard<N>>,
}

/// What [`Board::restore`] needs to go back to an earlier position.
#[derive(Clone, Copy)]
pub struct Checkpoint<const N: usize> {
    state: State,
    royals: Bitboard<N>,
    with_attributes: Bitboard<N>,
    journal: u32,
    changes: u32,
    captured: u32,
}

impl<const N: usize> Board<N> {
    /// An empty board.
    pub fn new(rules: Arc<Rules>) -> Self {
        let mut by_group = [Bitboard::EMPTY; GROUP_SLOTS];
        by_group[EMPTY_GROUP] = Bitboard::ALL;
        // Empty squares have a piece index too, which spares a branch. Nothing reads its entries.
        let piece_indices = piece_index_count(&rules) + 1;
        Self {
            by_piece_index: vec![Bitboard::EMPTY; piece_indices],
            royals: Bitboard::EMPTY,
            with_attributes: Bitboard::EMPTY,
            by_group,
            counts: vec![0; if N == 0 { piece_indices } else { 0 }],
            singletons: rules.names.squares.ids().map(Bitboard::of).collect(),
            mailbox: Mailbox::new(rules),
        }
    }

    pub fn load(&mut self, position: &Position, changed: impl Iterator<Item = Square>) -> Try<()> {
        for square in changed {
            let content = position.squares[square];
            if self.mailbox.piece_at(square) != content {
                let code = content.map_or(Ok(PieceCode::EMPTY), |piece| self.mailbox.intern(piece))?;
                self.swap(square, code);
            }
        }
        self.mailbox.load_all_but_squares(position)
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard<N> {
        self.by_group[EMPTY_GROUP]
    }

    #[inline(always)]
    pub fn owned_by(&self, owner: Player) -> Bitboard<N> {
        // The remainder changes nothing, but lets the compiler drop the bounds checks.
        let group = owner.index() % IMMOBILE_GROUPS;
        self.by_group[group] | self.by_group[IMMOBILE_GROUPS + group]
    }

    /// The pieces of a player and of its allies.
    #[inline(always)]
    pub fn friends_of(&self, player: Player) -> Bitboard<N> {
        let mut friends = self.owned_by(player);
        let mut allies = self.mailbox.rules.roles[player].allies & !(1 << player.index());
        while allies != 0 {
            friends |= self.owned_by(Player::from_index(allies.trailing_zeros() as usize));
            allies &= allies - 1;
        }
        friends
    }

    /// The pieces that count for something in `material`, as `player` sees it.
    pub fn pieces_in(&self, material: &Material, player: Player) -> Bitboard<N> {
        let rules = &*self.mailbox.rules;
        let mut squares = Bitboard::<N>::EMPTY;
        for owner in material.whose.players(rules, player) {
            let first = owner.index() * rules.pieces.len();
            for (&pieces, &weight) in self.by_piece_index[first..].iter().zip(material.weights.values()) {
                if weight != 0 {
                    squares |= pieces;
                }
            }
        }
        squares
    }

    /// Adds the attributes that repetition ignores, since the incremental hash leaves them out.
    pub fn hash_ignored_attributes(&self, hasher: &mut Hasher) {
        let mailbox = &self.mailbox;
        if mailbox.rules.repetition.ignored_attributes == 0 {
            return;
        }
        let (mut pieces, mut key) = (PieceScan::new(&self.mailbox, self.with_attributes, u64::MAX), 0);
        while let Some(square) = pieces.next(mailbox) {
            key ^=
                folded_multiply(mailbox.square_keys[square], 2 * mailbox.squares[square].index() as u64 + 1);
        }
        hasher.add(key as usize);
    }

    /// The pieces that could matter to check if they changed sides: those that are royal or can move.
    #[inline]
    pub fn mobile_or_royal(&self) -> Bitboard<N> {
        self.by_group[..self.mailbox.rules.roles.len()].iter().fold(self.royals, |all, &group| all | group)
    }

    #[inline(always)]
    pub fn view(&self, owner: Player) -> View<N> {
        let end = |square: Option<Square>| square.map_or(Bitboard::EMPTY, Bitboard::of);
        let last_move = end(self.mailbox.state.last_from) | end(self.mailbox.state.last_to);
        View::new(last_move, self.friends_of(owner), self.empty())
    }

    /// The pieces with move blocks of the owners whose bits are set. Without bitboards, it is all their pieces.
    #[inline(always)]
    pub fn mobile_pieces(&self, owners: u64) -> PieceScan<N> {
        let (mut squares, mut rest) = (Bitboard::EMPTY, owners);
        while rest != 0 {
            squares |= self.by_group[rest.trailing_zeros() as usize];
            rest &= rest - 1;
        }
        PieceScan::new(&self.mailbox, squares, owners)
    }

    /// A player's royal pieces. Without bitboards, it is all the player's pieces.
    #[inline(always)]
    pub fn royal_pieces(&self, player: Player) -> PieceScan<N> {
        PieceScan::new(&self.mailbox, self.royals & self.owned_by(player), 1 << player.index())
    }

    /// Changes a square, and gives what it held. [`Self::restore`] takes it back.
    #[inline(always)]
    pub fn put(&mut self, square: Square, code: PieceCode) -> PieceCode {
        let old = self.swap_inline(square, code);
        self.mailbox.journal.push((square, old));
        old
    }

    /// Changes a square with no entry in the journal, and gives what it held.
    #[inline(never)]
    pub fn swap(&mut self, square: Square, code: PieceCode) -> PieceCode {
        self.swap_inline(square, code)
    }

    #[inline(always)]
    fn swap_inline(&mut self, square: Square, code: PieceCode) -> PieceCode {
        let old = self.replace(square, code);
        let mailbox = &mut self.mailbox;
        let (leaving, arriving) = (&mailbox.pieces[old], &mailbox.pieces[code]);
        let toggles_royal = leaving.is_royal != arriving.is_royal;
        let toggles_attributes = leaving.has_attributes != arriving.has_attributes;
        // With one word, toggling is cheaper than a branch.
        if N == 1 || toggles_royal | toggles_attributes {
            self.royals.toggle_if(square, toggles_royal);
            self.with_attributes.toggle_if(square, toggles_attributes);
        }
        let key = mailbox.square_keys[square];
        mailbox.state.hash ^= folded_multiply(leaving.key, key) ^ folded_multiply(arriving.key, key);
        old
    }

    /// Changes a square in all that a [`Checkpoint`] does not hold a copy of.
    #[inline(always)]
    fn replace(&mut self, square: Square, code: PieceCode) -> PieceCode {
        let mailbox = &mut self.mailbox;
        let old = std::mem::replace(&mut mailbox.squares[square], code);
        mailbox.teams[square.index()] = mailbox.pieces[code].team;
        let singleton = if N > 1 { self.singletons[square] } else { Bitboard::of(square) };
        for (info, change) in [(&mailbox.pieces[old], -1), (&mailbox.pieces[code], 1)] {
            if N > 0 {
                self.by_group[usize::from(info.group)] ^= singleton;
                self.by_piece_index[info.piece_index as usize] ^= singleton;
            } else {
                let count = &mut self.counts[info.piece_index as usize];
                *count = count.wrapping_add_signed(change);
            }
        }
        old
    }

    #[inline(always)]
    pub fn checkpoint(&self) -> Checkpoint<N> {
        Checkpoint {
            state: self.mailbox.state,
            royals: self.royals,
            with_attributes: self.with_attributes,
            journal: self.mailbox.journal.len() as u32,
            changes: self.mailbox.changes.len() as u32,
            captured: self.mailbox.captured.len() as u32,
        }
    }

    /// Unmakes all that has happened since the checkpoint.
    #[inline(never)]
    pub fn restore(&mut self, checkpoint: &Checkpoint<N>) {
        self.restore_inline(checkpoint);
    }

    /// [`Self::restore`] without a call, for the loop of perft.
    #[inline(always)]
    pub fn restore_inline(&mut self, checkpoint: &Checkpoint<N>) {
        while self.mailbox.journal.len() > checkpoint.journal as usize
            && let Some((square, code)) = self.mailbox.journal.pop()
        {
            self.replace(square, code);
        }
        let mailbox = &mut self.mailbox;
        if mailbox.changes.len() > checkpoint.changes as usize {
            mailbox.undo_changes(checkpoint.changes as usize);
        }
        mailbox.captured.truncate(checkpoint.captured as usize);
        mailbox.state = checkpoint.state;
        (self.royals, self.with_attributes) = (checkpoint.royals, checkpoint.with_attributes);
    }
}

/// Counts pieces, for code that does not know the width of the board.
pub trait PieceCounter {
    /// The number of one owner's pieces on the board, of one type or of all.
    fn count_on_board(&self, owner: Player, kind: Option<PieceType>) -> u32;
}

impl<const N: usize> PieceCounter for Board<N> {
    fn count_on_board(&self, owner: Player, kind: Option<PieceType>) -> u32 {
        let rules = &self.mailbox.rules;
        match kind {
            Some(kind) if N == 0 => self.counts[piece_index(rules, owner, kind)],
            Some(kind) => self.by_piece_index[piece_index(rules, owner, kind)].len(),
            None if N == 0 => {
                rules.pieces.ids().map(|kind| self.counts[piece_index(rules, owner, kind)]).sum()
            }
            None => self.owned_by(owner).len(),
        }
    }
}
