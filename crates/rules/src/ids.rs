//! Small typed indices, and the collections that they index.

use std::{
    marker::PhantomData,
    num::NonZeroU32,
    ops::{Index, IndexMut},
    sync::Arc,
};

use rustc_hash::FxHashMap;

/// A typed index into a [`Table`] or [`Names`].
pub trait Id: Copy {
    /// The id with this index, counted from 0.
    fn from_index(index: usize) -> Self;
    /// Its index, counted from 0.
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        // Stored as the index plus one, so that an `Option` of it takes no more room.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

ids! {
    /// A player, in the order of declaration. Neutral and random players count too.
    Player,
    /// A type of piece, such as the knight.
    PieceType,
    /// A node of the board graph. ZRF calls it a position.
    Square,
    /// A label on links of the board graph, such as north.
    Direction,
    /// A named set of squares, which may differ from player to player.
    Zone,
    /// A named Boolean that each piece carries with it, such as whether it has moved.
    Attribute,
    /// A label on blocks, by which turns, priorities and chains select moves.
    MoveType,
    /// A Boolean variable of one run of a block. Each block numbers its own.
    Flag,
    /// An entry of [`Rules::end_conditions`](crate::Rules::end_conditions).
    EndConditionId,
    /// An integer that belongs to the position, such as the halfmove clock.
    Counter,
    /// An entry of [`Rules::predicates`](crate::Rules::predicates).
    PredicateId,
}

/// A value for each index of one kind.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Table<I, T> {
    /// A table of `length` copies of a value.
    pub fn filled(length: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self(vec![value; length], PhantomData)
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entry of an id, if the table is long enough.
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    /// Adds the entry of the next id.
    pub fn push(&mut self, value: T) {
        self.0.push(value);
    }

    /// The ids that have an entry, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::from_index)
    }

    /// The entries, in order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    /// The entries, in order, to be changed.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    /// Each id with its entry.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// The names of one kind of thing, numbered in the order of their first mention.
#[derive(Clone)]
pub struct Names<I> {
    names: Table<I, Arc<str>>,
    ids: FxHashMap<Arc<str>, I>,
}

impl<I: Id> Names<I> {
    /// The id of a name, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> I {
        self.get(name).unwrap_or_else(|| self.push(name))
    }

    /// Adds a thing even if its name is taken. The name then still means the first.
    pub fn push(&mut self, name: &str) -> I {
        let (id, name) = (I::from_index(self.len()), Arc::<str>::from(name));
        self.ids.entry(name.clone()).or_insert(id);
        self.names.0.push(name);
        id
    }

    /// The id of a name.
    pub fn get(&self, name: &str) -> Option<I> {
        self.ids.get(name).copied()
    }

    /// The number of things named.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether nothing is named.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The ids, in order.
    pub fn ids(&self) -> impl Iterator<Item = I> + use<I> {
        (0..self.len()).map(I::from_index)
    }

    /// The names, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.0.iter().map(|name| &**name)
    }
}

impl<I> Default for Names<I> {
    fn default() -> Self {
        Self { names: Table::default(), ids: FxHashMap::default() }
    }
}

impl<I: Id> Index<I> for Names<I> {
    type Output = str;

    fn index(&self, id: I) -> &str {
        &self.names[id]
    }
}
