//! The position, changed in place. A journal takes changes back.

use zrf_rules::{
    Goal, Id, Player, Rules, Square, Table,
    interpreter::{Chain, Position},
};

use super::{
    Set,
    gate::View,
    lower::{BEYOND, NO_HOLDER},
    pieces::{Code, IDLE, NOBODY, Pieces, mixed, scrambled, tallies},
};

/// Room for every value of a `u8` so that no index needs checking.
const SIDES: usize = u8::MAX as usize + 1;

/// The part of a position that is saved whole before a move.
#[derive(Clone, Copy)]
pub(super) struct State<const N: usize> {
    pub turn: u32,
    pub chain: Option<Chain>,
    pub last_from: Option<Square>,
    pub last_to: Option<Square>,
    pub last_mover: Option<Player>,
    /// Where in `taken` the current chain, or else the last whole move, begins.
    pub taken_from: u32,
    /// The length of the journal when no goal was last found to hold.
    pub goals_tested_at: Option<u32>,
    /// Whether, since then, there has been anything but a piece going to an empty square as it is.
    pub has_changed_material: bool,
    pub royals: Set<N>,
    /// The pieces with any attribute set.
    pub marked: Set<N>,
    hash: u64,
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub(super) struct Undo<const N: usize> {
    state: State<N>,
    journal: u32,
    store_journal: u32,
    taken: u32,
}

pub(super) struct Board<const N: usize> {
    pub cells: Table<Square, Code>,
    /// The owner on each square, and one more entry for beyond the edge.
    pub holders: Vec<u8>,
    /// The squares of each side, and of `NOBODY`.
    sides: [Set<N>; SIDES],
    owners: usize,
    /// The squares of each tally.
    pub by_type: Vec<Set<N>>,
    /// One bit for each owner whose pieces move in some turn.
    pub moving_owners: u64,
    pub stores: Vec<u32>,
    /// The pieces on the board for each tally, if a goal counts them and there are no sets to ask.
    pub counts: Vec<u32>,
    /// Kept only if a goal asks what was captured.
    pub taken: Vec<Code>,
    pub keeps_taken: bool,
    pub state: State<N>,
    /// Each square that was changed, with what it held.
    pub journal: Vec<(Square, Code)>,
    store_journal: Vec<(u32, u32)>,
    square_keys: Table<Square, u64>,
    /// Each square as a set. A set that is written a word at a time is slow to read whole soon after.
    singletons: Table<Square, Set<N>>,
}

impl<const N: usize> Board<N> {
    pub fn new(rules: &Rules) -> Self {
        let (mut keeps_counts, mut keeps_taken) = (false, false);
        for condition in &rules.end_conditions {
            condition.goal.for_each_leaf(&mut |goal| {
                keeps_counts |= matches!(goal, Goal::PiecesRemaining(..) | Goal::TotalPieceCount(..));
                keeps_taken |= matches!(goal, Goal::Captured(_));
            });
        }
        let mut sides = [Set::EMPTY; SIDES];
        sides[NOBODY] = Set::ALL;
        let (chain, last_from, last_to, last_mover, goals_tested_at) = Default::default();
        Self {
            cells: Table::filled(rules.board.size(), Code::EMPTY),
            holders: [vec![NO_HOLDER; rules.board.size()], vec![BEYOND]].concat(),
            sides,
            owners: rules.roles.len(),
            by_type: vec![Set::EMPTY; tallies(rules) + 1],
            moving_owners: rules.turns.iter().fold(0, |owners, turn| owners | 1 << turn.owner.index()),
            stores: vec![0; tallies(rules)],
            counts: vec![0; if keeps_counts && N == 0 { tallies(rules) + 1 } else { 0 }],
            taken: Vec::new(),
            keeps_taken,
            state: State {
                turn: 0,
                chain,
                last_from,
                last_to,
                last_mover,
                taken_from: 0,
                goals_tested_at,
                has_changed_material: true,
                royals: Set::EMPTY,
                marked: Set::EMPTY,
                hash: 0,
            },
            journal: Vec::new(),
            store_journal: Vec::new(),
            square_keys: (0..rules.board.size() as u64).map(scrambled).collect(),
            singletons: (0..rules.board.size()).map(|index| Set::of(Square::from_index(index))).collect(),
        }
    }

    pub fn key(&self) -> u64 {
        self.state.hash ^ scrambled(u64::from(self.state.turn) << 40)
    }

    #[inline(always)]
    pub fn empty(&self) -> Set<N> {
        self.sides[NOBODY]
    }

    #[inline(always)]
    pub fn owned(&self, owner: Player) -> Set<N> {
        self.sides[owner.index() % IDLE] | self.sides[IDLE + owner.index() % IDLE]
    }

    /// The pieces that could matter to check if they changed sides.
    #[inline]
    pub fn dangerous(&self) -> Set<N> {
        self.sides[..self.owners].iter().fold(self.state.royals, |all, &side| all | side)
    }

    #[inline(always)]
    pub fn view(&self, owner: Player) -> View<N> {
        let (empty, friends) = (self.empty(), self.owned(owner));
        let end = |square: Option<Square>| square.map_or(Set::EMPTY, Set::of);
        View([end(self.state.last_from) | end(self.state.last_to), !(empty | friends), friends, empty])
    }

    /// The pieces with moves of the owners whose bits are set. Without sets, it gives all their pieces.
    #[inline(always)]
    pub fn pieces_of(&self, owners: u64) -> Cursor<N> {
        let (mut set, mut rest) = (Set::EMPTY, owners);
        while rest != 0 {
            set |= self.sides[rest.trailing_zeros() as usize];
            rest &= rest - 1;
        }
        Cursor { set, owners, unseen: 0..self.cells.len() }
    }

    /// Without sets, it gives all the player's squares.
    #[inline(always)]
    pub fn royals_of(&self, player: Player) -> Cursor<N> {
        Cursor {
            set: self.state.royals & self.owned(player),
            owners: 1 << player.index(),
            unseen: 0..self.cells.len(),
        }
    }

    /// Changes a square with no entry in the journal, and gives what it held.
    #[inline(always)]
    pub fn swap(&mut self, pieces: &Pieces, square: Square, code: Code) -> Code {
        let old = self.replace(pieces, square, code);
        let (leaving, coming, key) = (&pieces[old], &pieces[code], self.square_keys[square]);
        if N == 1 || (leaving.is_royal != coming.is_royal) | (leaving.is_marked != coming.is_marked) {
            self.state.royals.toggle_if(square, leaving.is_royal != coming.is_royal);
            self.state.marked.toggle_if(square, leaving.is_marked != coming.is_marked);
        }
        self.state.hash ^= mixed(leaving.key, key) ^ mixed(coming.key, key);
        old
    }

    /// Changes a square in all but the `State`.
    #[inline(always)]
    fn replace(&mut self, pieces: &Pieces, square: Square, code: Code) -> Code {
        let old = std::mem::replace(&mut self.cells[square], code);
        self.holders[square.index()] = pieces[code].holder;
        let singleton = if N > 1 { self.singletons[square] } else { Set::of(square) };
        for (content, change) in [(&pieces[old], -1), (&pieces[code], 1)] {
            if N > 0 {
                self.sides[usize::from(content.side)] ^= singleton;
                self.by_type[content.tally as usize] ^= singleton;
            } else if let Some(count) = self.counts.get_mut(content.tally as usize) {
                // Empty squares have a tally too, which nothing reads.
                *count = count.wrapping_add_signed(change);
            }
        }
        old
    }

    #[inline(always)]
    pub fn put(&mut self, pieces: &Pieces, square: Square, code: Code) -> Code {
        let old = self.swap(pieces, square, code);
        self.journal.push((square, old));
        old
    }

    pub fn set_store(&mut self, tally: usize, count: u32) {
        self.store_journal.push((tally as u32, std::mem::replace(&mut self.stores[tally], count)));
    }

    #[inline(always)]
    pub fn here(&self) -> Undo<N> {
        Undo {
            state: self.state,
            journal: self.journal.len() as u32,
            store_journal: self.store_journal.len() as u32,
            taken: self.taken.len() as u32,
        }
    }

    #[inline(always)]
    pub fn go_back(&mut self, pieces: &Pieces, undo: Undo<N>) {
        while self.journal.len() > undo.journal as usize
            && let Some((square, code)) = self.journal.pop()
        {
            self.replace(pieces, square, code);
        }
        while self.store_journal.len() > undo.store_journal as usize
            && let Some((tally, count)) = self.store_journal.pop()
        {
            self.stores[tally as usize] = count;
        }
        self.taken.truncate(undo.taken as usize);
        self.state = undo.state;
    }

    /// Takes on all of a position but its pieces.
    pub fn start_at(&mut self, position: &Position) {
        let Position { turn, chain, last_from, last_to, last_mover, .. } = *position;
        self.state = State {
            turn: turn as u32,
            chain,
            last_from,
            last_to,
            last_mover,
            taken_from: 0,
            goals_tested_at: None,
            ..self.state
        };
        self.journal.clear();
        self.store_journal.clear();
        self.taken.clear();
    }
}

/// Goes through some owners' squares in order. It borrows nothing, so the board may change and change back.
pub(super) struct Cursor<const N: usize> {
    pub set: Set<N>,
    owners: u64,
    /// Without sets, the squares still to be looked at.
    unseen: std::ops::Range<usize>,
}

impl<const N: usize> Cursor<N> {
    /// Without sets, it still gives them all.
    #[inline(always)]
    pub fn within(&self, set: Set<N>) -> Self {
        Self { set: self.set & set, owners: self.owners, unseen: self.unseen.clone() }
    }

    pub fn only(self, square: Square) -> Self {
        Self { set: self.set & Set::of(square), unseen: square.index()..square.index() + 1, ..self }
    }

    #[inline(always)]
    pub fn next(&mut self, board: &Board<N>) -> Option<Square> {
        if N > 0 {
            return self.set.next();
        }
        let is_wanted =
            |&holder: &u8| self.owners.checked_shr(holder.into()).is_some_and(|bits| bits & 1 == 1);
        let found = board.holders.get(self.unseen.clone())?.iter().position(is_wanted)?;
        self.unseen.nth(found).map(Square::from_index)
    }
}
