//! The entries of a table, which threads share, and their form in a store.

use std::{
    cmp::Ordering,
    sync::{
        Arc,
        atomic::{AtomicU16, Ordering::Relaxed},
    },
};

use zrf_engine::fast::hash_u64;

use super::{TableStore, layout::Layout, material::Material};

const PAYLOAD_BITS: u32 = 14;
pub const MAX_DISTANCE: u32 = (1 << PAYLOAD_BITS) - 1;
/// The number of moves that an entry can tell apart.
pub const MAX_WATCHED: usize = MAX_DISTANCE as usize;
pub const ENTRY_BYTES: usize = size_of::<u16>();
/// A store has the entries in pages, each with a checksum, so that a single entry can be trusted.
const PAGE: usize = 512;
const PAGE_BYTES: usize = PAGE * ENTRY_BYTES + size_of::<u64>();
/// The entries that are read at once.
const PART: usize = 2_048 * PAGE;

/// The result for a player with best play. A distance counts the whole moves of both sides. A greater value is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The player can force a win within this distance.
    Win(u32),
    /// Neither side can force a win.
    Draw,
    /// The other side can force a win, but not sooner than this.
    Loss(u32),
}

impl Value {
    /// That of a game that is over, for a player who has won, drawn or lost.
    pub(super) fn of_sign(sign: i32) -> Self {
        match sign.cmp(&0) {
            Ordering::Greater => Self::Win(0),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss(0),
        }
    }

    /// The value one move earlier, for the same player or for the other.
    #[inline]
    pub(super) fn before_move(self, is_same_player: bool) -> Self {
        match (self, is_same_player) {
            (Self::Draw, _) => Self::Draw,
            (Self::Win(distance), true) | (Self::Loss(distance), false) => Self::Win(distance + 1),
            (Self::Win(distance) | Self::Loss(distance), _) => Self::Loss(distance + 1),
        }
    }

    /// `None` in a draw.
    #[inline]
    pub fn distance(self) -> Option<u32> {
        match self {
            Self::Win(distance) | Self::Loss(distance) => Some(distance),
            Self::Draw => None,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |value: &Self| match *value {
            Self::Win(distance) => (1, -i64::from(distance)),
            Self::Draw => (0, 0),
            Self::Loss(distance) => (-1, i64::from(distance)),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What is known of a position, for the player to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Illegal,
    /// It is a draw if it stays so. It may *watch* one move that is not known to lose, as a SAT solver watches a
    /// literal: it cannot be lost until that move is.
    Open(Option<usize>),
    /// A win may still be shortened.
    Decided(Value),
}

impl Entry {
    #[inline]
    fn pack(self) -> u16 {
        let (tag, payload) = match self {
            Self::Open(watched) => (0, watched.map_or(0, |watched| watched as u32 + 1)),
            Self::Decided(Value::Draw) => (0, 0),
            Self::Illegal => (1, 0),
            Self::Decided(Value::Win(distance)) => (2, distance),
            Self::Decided(Value::Loss(distance)) => (3, distance),
        };
        (tag << PAYLOAD_BITS | payload) as u16
    }

    #[inline]
    fn unpack(word: u16) -> Self {
        let payload = u32::from(word) & MAX_DISTANCE;
        match word >> PAYLOAD_BITS {
            0 => Self::Open((payload as usize).checked_sub(1)),
            1 => Self::Illegal,
            2 => Self::Decided(Value::Win(payload)),
            _ => Self::Decided(Value::Loss(payload)),
        }
    }

    /// Its value once the table is finished.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Illegal => None,
            Self::Open(_) => Some(Value::Draw),
            Self::Decided(value) => Some(value),
        }
    }

    /// One entry of a table that stays in its store. `None` if that lacks it, or it is damaged.
    pub fn read(store: &dyn TableStore, name: &str, layout: &Layout, index: usize) -> Option<Self> {
        let mut page = [0; PAGE_BYTES];
        store.read(name, (index / PAGE * PAGE_BYTES) as u64, &mut page)?;
        checked_words(&page, layout, index / PAGE)?.nth(index % PAGE).map(Self::unpack)
    }
}

/// It covers the place of the page too.
fn page_checksum(entries: &[u8], layout: &Layout, number: usize) -> [u8; 8] {
    let seed = hash_u64((layout.len() as u64) << 32 | number as u64);
    entries
        .as_chunks()
        .0
        .iter()
        .fold(seed, |sum, &word| hash_u64(sum ^ u64::from_le_bytes(word)))
        .to_le_bytes()
}

fn checked_words(page: &[u8], layout: &Layout, number: usize) -> Option<impl Iterator<Item = u16>> {
    let (entries, checksum) = page.split_at(PAGE * ENTRY_BYTES);
    let words = entries.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
    (checksum == page_checksum(entries, layout, number)).then_some(words)
}

pub struct Table {
    pub material: Material,
    pub layout: Arc<Layout>,
    entries: Vec<AtomicU16>,
}

impl Table {
    pub fn new(material: Material, layout: Arc<Layout>) -> Self {
        Self { material, entries: (0..layout.len()).map(|_| AtomicU16::new(0)).collect(), layout }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Entry {
        Entry::unpack(self.entries[index].load(Relaxed))
    }

    #[inline]
    pub fn set(&self, index: usize, entry: Entry) {
        self.entries[index].store(entry.pack(), Relaxed);
    }

    /// `None` if the store lacks it, or it is damaged.
    pub fn load(&self, store: &dyn TableStore, name: &str) -> Option<()> {
        for (first, part) in (0..).step_by(PART / PAGE).zip(self.entries.chunks(PART)) {
            let mut bytes = vec![0; part.len().div_ceil(PAGE) * PAGE_BYTES];
            store.read(name, (first * PAGE_BYTES) as u64, &mut bytes)?;
            for (number, (entries, page)) in (first..).zip(part.chunks(PAGE).zip(bytes.chunks(PAGE_BYTES))) {
                let words = checked_words(page, &self.layout, number)?;
                entries.iter().zip(words).for_each(|(entry, word)| entry.store(word, Relaxed));
            }
        }
        Some(())
    }

    pub fn save(&self, store: &dyn TableStore, name: &str) {
        let page = |(number, entries): (usize, &[AtomicU16])| {
            let mut bytes: Vec<_> =
                entries.iter().flat_map(|entry| entry.load(Relaxed).to_le_bytes()).collect();
            bytes.resize(PAGE * ENTRY_BYTES, 0);
            bytes.extend(page_checksum(&bytes, &self.layout, number));
            bytes
        };
        store.write(name, &mut self.entries.chunks(PAGE).enumerate().map(page));
    }
}
