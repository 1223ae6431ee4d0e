//! What a square may hold: sets of pieces, sets of contents, and their text form.

use std::ops::{BitAnd, BitOr, Not};

use zrf_base::diagnostic::{did_you_mean, shortened};

use crate::PieceId;

/// A [`PieceSet`] has two of its 128 bits for each type.
pub const MAX_PIECES: usize = 64;

/// Words that cannot be names: first those of a test, and then those that printed ZRF would misread.
pub const RESERVED_WORDS: [&str; 18] = [
    "empty",
    "edge",
    "blocked",
    "any",
    "piece",
    "friend",
    "enemy",
    "moved",
    "unmoved",
    "or",
    "except",
    "neutral",
    "not",
    "opponent",
    "any-owner",
    "repeat",
    "define",
    "include",
];

/// How many of [`RESERVED_WORDS`] belong to tests.
const TEST_WORD_COUNT: usize = 11;

/// A set of pieces by type and state. Each type has one bit for a moved piece, and the next for an unmoved one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceSet(u128);

impl PieceSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const MOVED: Self = Self(u128::MAX / 3);
    pub const UNMOVED: Self = Self(!Self::MOVED.0);

    pub fn of(piece: PieceId) -> Self {
        Self(3 << (2 * piece))
    }

    pub fn state(piece: PieceId, is_unmoved: bool) -> Self {
        Self(1 << (2 * piece + usize::from(is_unmoved)))
    }

    pub fn any_of(pieces: impl IntoIterator<Item = PieceId>) -> Self {
        pieces.into_iter().fold(Self::NONE, |all, piece| all | Self::of(piece))
    }

    /// An empty list of the types that count stands for all.
    pub fn listed_or_all(pieces: &[PieceId]) -> Self {
        if pieces.is_empty() { Self::ALL } else { Self::any_of(pieces.iter().copied()) }
    }

    /// Whether the sets intersect.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds a type in only one of its two states, moved and unmoved.
    pub fn tells_apart(self, piece: PieceId) -> bool {
        self.meets(Self::of(piece)) && (!self).meets(Self::of(piece))
    }

    /// The types below `count` that it holds. One held in a single state comes with whether that state is unmoved.
    pub fn members(self, count: usize) -> impl Iterator<Item = (PieceId, Option<bool>)> {
        let held = (0..count).filter(move |&piece| self.meets(Self::of(piece)));
        held.map(move |piece| (piece, self.tells_apart(piece).then(|| self.meets(Self::state(piece, true)))))
    }

    /// The types below `count` that it lacks, if they are whole types and fewer than its members.
    pub fn exceptions(self, count: usize) -> Option<Vec<PieceId>> {
        let lacking: Vec<_> = (!self).members(count).collect();
        let is_shorter =
            lacking.len() < self.members(count).count() && lacking.iter().all(|(_, state)| state.is_none());
        is_shorter.then(|| lacking.into_iter().map(|(piece, _)| piece).collect())
    }
}

/// A set of things that may be found on a square. Off the board, or in a hole, there is the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contents {
    pub is_empty: bool,
    pub is_edge: bool,
    pub friends: PieceSet,
    pub enemies: PieceSet,
}

impl Contents {
    pub const NONE: Self =
        Self { is_empty: false, is_edge: false, friends: PieceSet::NONE, enemies: PieceSet::NONE };
    pub const EMPTY: Self = Self { is_empty: true, ..Self::NONE };
    pub const EDGE: Self = Self { is_edge: true, ..Self::NONE };
    pub const FRIEND: Self = Self::friend(PieceSet::ALL);
    pub const ENEMY: Self = Self::enemy(PieceSet::ALL);
    pub const PIECE: Self = Self::piece(PieceSet::ALL);
    pub const NOT_FRIEND: Self = Self { is_empty: true, ..Self::ENEMY };
    pub const ANY: Self = Self { is_empty: true, ..Self::PIECE };

    pub const fn friend(friends: PieceSet) -> Self {
        Self { friends, ..Self::NONE }
    }

    pub const fn enemy(enemies: PieceSet) -> Self {
        Self { enemies, ..Self::NONE }
    }

    pub const fn piece(set: PieceSet) -> Self {
        Self { friends: set, enemies: set, ..Self::NONE }
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        self & other == other
    }

    /// Whether the sets intersect.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// Whether it treats all of a side's pieces alike.
    pub fn is_plain(self) -> bool {
        [self.friends, self.enemies].iter().all(|&set| set == PieceSet::NONE || set == PieceSet::ALL)
    }

    /// The alternatives as the native format writes them, to be joined with `or`.
    pub(crate) fn words(self, names: &[&str]) -> Vec<String> {
        let pieces = |side: &str, set: PieceSet| match set.exceptions(names.len()) {
            Some(lacking) if lacking.is_empty() => vec![side.to_owned()],
            Some(lacking) => {
                vec![format!(
                    "{side} except {}",
                    lacking.iter().map(|&piece| names[piece]).collect::<Vec<_>>().join(" ")
                )]
            }
            None => (set.members(names.len()))
                .map(|(piece, is_unmoved)| {
                    let state = is_unmoved.map(|is_unmoved| if is_unmoved { "unmoved" } else { "moved" });
                    let words = [Some(side).filter(|&side| side != "piece"), state, Some(names[piece])];
                    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
                })
                .collect(),
        };
        match self {
            Self::ANY => return vec!["any".into()],
            _ if self == Self::PIECE | Self::EDGE => return vec!["blocked".into()],
            _ => {}
        }
        let plain = [(self.is_empty, "empty"), (self.is_edge, "edge")];
        let mut words: Vec<_> =
            plain.iter().filter(|(is_in, _)| *is_in).map(|(_, word)| (*word).to_owned()).collect();
        if self.friends == self.enemies {
            words.extend(pieces("piece", self.friends));
        } else {
            words.extend(pieces("friend", self.friends).into_iter().chain(pieces("enemy", self.enemies)));
        }
        words
    }

    /// Parses one alternative, such as `enemy unmoved Rook` or `piece except King`.
    pub(crate) fn read(words: &[&str], names: &[&str]) -> Result<Self, String> {
        let named = |word: &str| {
            names.iter().position(|&name| name == word).map(PieceSet::of).ok_or_else(|| {
                let known = names.iter().copied().chain(RESERVED_WORDS[..TEST_WORD_COUNT].iter().copied());
                let hint = did_you_mean(word, known).map(|hint| format!("; {hint}")).unwrap_or_default();
                format!("`{}` is neither a piece nor a word for what a square holds{hint}", shortened(word))
            })
        };
        let (wanted, lacking) =
            words.split_at(words.iter().position(|&word| word == "except").unwrap_or(words.len()));
        let mut contents = Self::ANY | Self::EDGE;
        for &word in wanted {
            contents = contents
                & match word {
                    "empty" => Self::EMPTY,
                    "edge" => Self::EDGE,
                    "blocked" => Self::PIECE | Self::EDGE,
                    "any" => Self::ANY,
                    "piece" => Self::PIECE,
                    "friend" => Self::FRIEND,
                    "enemy" => Self::ENEMY,
                    "moved" => Self::piece(PieceSet::MOVED),
                    "unmoved" => Self::piece(PieceSet::UNMOVED),
                    name => Self::piece(named(name)?),
                };
        }
        for word in lacking.iter().skip(1) {
            contents = contents & !Self::piece(named(word)?);
        }
        if wanted.is_empty() || contents == Self::NONE {
            return Err(format!(
                "nothing can be `{}`; choices are joined with `or`",
                shortened(&words.join(" "))
            ));
        }
        Ok(contents)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for PieceSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $operator for Contents {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self {
                    is_empty: self.is_empty.$method(other.is_empty),
                    is_edge: self.is_edge.$method(other.is_edge),
                    friends: self.friends.$method(other.friends),
                    enemies: self.enemies.$method(other.enemies),
                }
            }
        }
    };
}

set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);

impl Not for PieceSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Not for Contents {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            is_empty: !self.is_empty,
            is_edge: !self.is_edge,
            friends: !self.friends,
            enemies: !self.enemies,
        }
    }
}
