//! What a move may ask of a square, and the words for it.

use std::ops::{BitAnd, BitOr, Not};

use zrf_base::diagnostic::{did_you_mean, shortened};

use super::PieceId;

pub const MOST_PIECES: usize = 64;

/// Those of the tests here, and those that ZRF would misread.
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

/// A set of piece types. Each has a bit for one that has moved, and the next for one that has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kinds(u128);

impl Kinds {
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

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds a piece in only one of its two states.
    pub fn tells_apart(self, piece: PieceId) -> bool {
        self.meets(Self::of(piece)) && (!self).meets(Self::of(piece))
    }

    /// Each of the first `count` pieces that it holds, with whether it must be unmoved or moved.
    pub fn members(self, count: usize) -> impl Iterator<Item = (PieceId, Option<bool>)> {
        let held = (0..count).filter(move |&piece| self.meets(Self::of(piece)));
        held.map(move |piece| (piece, self.tells_apart(piece).then(|| self.meets(Self::state(piece, true)))))
    }

    /// The pieces that it lacks, if that is the shorter way to say it.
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
    pub friends: Kinds,
    pub enemies: Kinds,
}

impl Contents {
    pub const NONE: Self =
        Self { is_empty: false, is_edge: false, friends: Kinds::NONE, enemies: Kinds::NONE };
    pub const EMPTY: Self = Self { is_empty: true, ..Self::NONE };
    pub const EDGE: Self = Self { is_edge: true, ..Self::NONE };
    pub const FRIEND: Self = Self::friend(Kinds::ALL);
    pub const ENEMY: Self = Self::enemy(Kinds::ALL);
    pub const PIECE: Self = Self::piece(Kinds::ALL);
    pub const NOT_FRIEND: Self = Self { is_empty: true, ..Self::ENEMY };
    pub const ANY: Self = Self { is_empty: true, ..Self::PIECE };

    pub const fn friend(friends: Kinds) -> Self {
        Self { friends, ..Self::NONE }
    }

    pub const fn enemy(enemies: Kinds) -> Self {
        Self { enemies, ..Self::NONE }
    }

    pub const fn piece(kinds: Kinds) -> Self {
        Self { friends: kinds, enemies: kinds, ..Self::NONE }
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        self & other == other
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// Whether it treats all of a side's pieces alike.
    pub fn is_plain(self) -> bool {
        [self.friends, self.enemies].iter().all(|&kinds| kinds == Kinds::NONE || kinds == Kinds::ALL)
    }

    fn words(self, names: &[&str]) -> Vec<String> {
        let pieces = |side: &str, kinds: Kinds| match kinds.exceptions(names.len()) {
            Some(lacking) if lacking.is_empty() => vec![side.to_owned()],
            Some(lacking) => {
                vec![format!(
                    "{side} except {}",
                    lacking.iter().map(|&piece| names[piece]).collect::<Vec<_>>().join(" ")
                )]
            }
            None => (kinds.members(names.len()))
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

    /// One of the things between the `or`s.
    fn read(words: &[&str], names: &[&str]) -> Result<Self, String> {
        let named = |word: &str| {
            names.iter().position(|&name| name == word).map(Kinds::of).ok_or_else(|| {
                let known = names.iter().copied().chain(RESERVED_WORDS[..11].iter().copied());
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
                    "moved" => Self::piece(Kinds::MOVED),
                    "unmoved" => Self::piece(Kinds::UNMOVED),
                    name => Self::piece(named(name)?),
                };
        }
        for word in lacking.iter().skip(1) {
            contents = contents & !Self::piece(named(word)?);
        }
        match wanted.is_empty() || contents == Self::NONE {
            true => {
                Err(format!("nothing can be `{}`; choices are joined with `or`", shortened(&words.join(" "))))
            }
            false => Ok(contents),
        }
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Kinds {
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

impl Not for Kinds {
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

/// Something about a square other than what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    Attacked,
    Defended,
    /// By the last move.
    Entered,
    Left,
}

/// Each with the words that deny it and that affirm it.
pub const FACTS: [(Fact, [&str; 2]); 4] = [
    (Fact::Attacked, ["safe", "attacked"]),
    (Fact::Defended, ["undefended", "defended"]),
    (Fact::Entered, ["not-just-entered", "just-entered"]),
    (Fact::Left, ["not-just-left", "just-left"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Test {
    pub contents: Contents,
    /// The answer that each of [`FACTS`] must have, if any.
    pub facts: [Option<bool>; 4],
}

impl From<Contents> for Test {
    fn from(contents: Contents) -> Self {
        Self::of(contents)
    }
}

impl Test {
    pub const ANY: Self = Self::of(Contents::ANY);
    pub const EMPTY: Self = Self::of(Contents::EMPTY);

    pub const fn of(contents: Contents) -> Self {
        Self { contents, facts: [None; 4] }
    }

    pub fn with(mut self, fact: Fact, answer: bool) -> Self {
        self.facts[fact as usize] = Some(answer);
        self
    }

    pub fn has_facts(&self) -> bool {
        self.facts != [None; 4]
    }

    pub fn each_fact(&self) -> impl Iterator<Item = (Fact, bool)> {
        FACTS.iter().zip(self.facts).filter_map(|(&(fact, _), answer)| Some((fact, answer?)))
    }

    /// `None` if nothing can pass both.
    #[inline]
    pub fn and(self, other: Self) -> Option<Self> {
        let facts = std::array::from_fn(|fact| self.facts[fact].or(other.facts[fact]));
        self.meets(&other).then_some(Self { contents: self.contents & other.contents, facts })
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let agree = |(own, others): (&Option<bool>, Option<bool>)| {
            own.is_none() || others.is_none() || *own == others
        };
        self.contents.meets(other.contents) && self.facts.iter().zip(other.facts).all(agree)
    }

    /// Whether all that passes the other passes this.
    #[inline]
    pub fn includes(&self, other: &Self) -> bool {
        self.contents.includes(other.contents)
            && self.facts.iter().zip(other.facts).all(|(own, others)| own.is_none() || *own == others)
    }

    /// As in `enemy Pawn or empty, safe`.
    pub fn text(&self, names: &[&str]) -> String {
        let is_implied = self.contents == Contents::ANY && self.has_facts();
        let contents = (!is_implied).then(|| self.contents.words(names).join(" or "));
        let facts =
            self.each_fact().map(|(fact, answer)| FACTS[fact as usize].1[usize::from(answer)].to_owned());
        contents.into_iter().chain(facts).collect::<Vec<_>>().join(", ")
    }

    pub fn read(text: &str, names: &[&str]) -> Result<Self, String> {
        let (mut test, mut has_contents) = (Self::ANY, false);
        for part in text.split(',').map(str::trim) {
            let fact = FACTS
                .iter()
                .find_map(|(fact, words)| Some((*fact, words.iter().position(|&word| word == part)?)));
            match fact {
                Some((fact, answer)) => test = test.with(fact, answer == 1),
                None if has_contents => {
                    let known = FACTS.iter().flat_map(|(_, words)| *words).collect::<Vec<_>>().join(", ");
                    return Err(format!("after a comma comes one of {known}, not `{}`", shortened(part)));
                }
                None => {
                    let words: Vec<_> = part.split_whitespace().collect();
                    let mut choices = words.split(|&word| word == "or");
                    test.contents = choices.try_fold(Contents::NONE, |all, one| {
                        Ok::<_, String>(all | Contents::read(one, names)?)
                    })?;
                    has_contents = true;
                }
            }
        }
        match test.contents.is_edge && test.has_facts() {
            true => Err("only a square on the board can be safe, attacked, defended, entered or left".into()),
            false => Ok(test),
        }
    }
}
