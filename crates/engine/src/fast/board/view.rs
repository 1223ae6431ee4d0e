//! The board as one player sees it.

use std::ops::{Index, IndexMut};

use zrf_rules::Square;

use crate::{fast::bitboard::Bitboard, ground::Colours};

/// A kind of square, as the mover sees it. The rarest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SquareKind {
    /// An end of the last move.
    LastMove,
    Enemy,
    Friend,
    Empty,
}

impl SquareKind {
    /// The kinds that stand for these colours.
    #[inline]
    pub fn of_colours(colours: Colours) -> impl Iterator<Item = Self> {
        let all =
            [(Self::Enemy, Colours::ENEMY), (Self::Friend, Colours::FRIEND), (Self::Empty, Colours::EMPTY)];
        all.into_iter().filter(move |&(_, colour)| colours.includes(colour)).map(|(kind, _)| kind)
    }
}

/// A bitboard for each [`SquareKind`].
#[derive(Clone, Copy)]
pub struct View<const N: usize>([Bitboard<N>; 4]);

impl<const N: usize> View<N> {
    pub const EMPTY: Self = Self([Bitboard::EMPTY; 4]);

    #[inline(always)]
    pub fn new(last_move: Bitboard<N>, friends: Bitboard<N>, empty: Bitboard<N>) -> Self {
        Self([last_move, !(empty | friends), friends, empty])
    }

    /// The view once a friend has moved, and the `vacated` squares are empty. They include `from`.
    #[inline(always)]
    pub fn after_move(&self, from: Square, to: Square, vacated: Bitboard<N>) -> Self {
        let empty = (self[SquareKind::Empty] | vacated) & !Bitboard::of(to);
        let friends = self[SquareKind::Friend] & !vacated | Bitboard::of(to);
        Self::new(Bitboard::of(from) | Bitboard::of(to), friends, empty)
    }

    /// The squares that have one of these colours.
    #[inline]
    pub fn with_colours(&self, colours: Colours) -> Bitboard<N> {
        SquareKind::of_colours(colours).fold(Bitboard::EMPTY, |squares, kind| squares | self[kind])
    }

    /// Whether some square is of the same kind in both.
    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        !(0..4).fold(Bitboard::EMPTY, |both, kind| both | self.0[kind] & other.0[kind]).is_empty()
    }

    pub fn resized<const M: usize>(&self) -> View<M> {
        View(self.0.map(Bitboard::resized))
    }
}

impl<const N: usize> Index<SquareKind> for View<N> {
    type Output = Bitboard<N>;

    #[inline(always)]
    fn index(&self, kind: SquareKind) -> &Bitboard<N> {
        &self.0[kind as usize]
    }
}

impl<const N: usize> IndexMut<SquareKind> for View<N> {
    fn index_mut(&mut self, kind: SquareKind) -> &mut Bitboard<N> {
        &mut self.0[kind as usize]
    }
}
