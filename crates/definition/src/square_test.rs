//! The test that a move makes of one square, and its text form.

use zrf_base::diagnostic::shortened;

use crate::{Contents, MarkId, MoveKind};

/// A test has a place for each fact, so there can be only few of these.
pub const MAX_ATTACK_KINDS: usize = 2;
const FACT_COUNT: usize = PLAIN_FACTS.len() + 2 * MAX_ATTACK_KINDS;

/// Something about a square other than what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    Attacked,
    Defended,
    /// The last move ended there.
    Entered,
    /// The last move began there.
    Left,
    /// By a move of one of the [`attack_kinds`](crate::Definition::attack_kinds).
    AttackedBy(usize),
    DefendedBy(usize),
}

/// Each fact that names no kind, with its words for false and for true.
const PLAIN_FACTS: [(Fact, [&str; 2]); 4] = [
    (Fact::Attacked, ["safe", "attacked"]),
    (Fact::Defended, ["undefended", "defended"]),
    (Fact::Entered, ["not-just-entered", "just-entered"]),
    (Fact::Left, ["not-just-left", "just-left"]),
];
/// The words that come before a kind, for false and for true.
const ATTACKED_BY: [&str; 2] = ["safe from", "attacked by"];
const DEFENDED_BY: [&str; 2] = ["undefended by", "defended by"];

impl Fact {
    /// Its place in [`Test::facts`].
    pub fn index(self) -> usize {
        match self {
            Self::Attacked => 0,
            Self::Defended => 1,
            Self::Entered => 2,
            Self::Left => 3,
            Self::AttackedBy(kind) => PLAIN_FACTS.len() + 2 * kind,
            Self::DefendedBy(kind) => PLAIN_FACTS.len() + 2 * kind + 1,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let of_kinds =
            (0..MAX_ATTACK_KINDS).flat_map(|kind| [Self::AttackedBy(kind), Self::DefendedBy(kind)]);
        PLAIN_FACTS.into_iter().map(|(fact, _)| fact).chain(of_kinds)
    }

    fn text(self, answer: bool, kinds: &[MoveKind]) -> String {
        match self {
            Self::AttackedBy(kind) => format!("{} {}", ATTACKED_BY[usize::from(answer)], kinds[kind]),
            Self::DefendedBy(kind) => format!("{} {}", DEFENDED_BY[usize::from(answer)], kinds[kind]),
            plain => PLAIN_FACTS[plain.index()].1[usize::from(answer)].to_owned(),
        }
    }

    /// Parses words such as `safe from gaze`, and adds the kind to `kinds` if it is new.
    fn of_kind(words: &[&str], kinds: &mut Vec<MoveKind>) -> Option<Result<(Self, bool), String>> {
        let &[first, second, name] = words else { return None };
        let answer =
            |phrases: [&str; 2]| phrases.iter().position(|phrase| phrase.split(' ').eq([first, second]));
        let (fact, answer): (fn(usize) -> Self, _) = match answer(ATTACKED_BY) {
            Some(answer) => (Self::AttackedBy, answer),
            None => (Self::DefendedBy, answer(DEFENDED_BY)?),
        };
        let kind = kinds.iter().position(|known| &**known == name).unwrap_or(kinds.len());
        if kind == MAX_ATTACK_KINDS {
            return Some(Err(format!(
                "a game may test for attacks of at most {MAX_ATTACK_KINDS} kinds of move"
            )));
        }
        kinds.extend((kind == kinds.len()).then(|| name.into()));
        Some(Ok((fact(kind), answer == 1)))
    }
}

/// What a move requires of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Test {
    pub contents: Contents,
    /// The value that each [`Fact`] must have, if any, by its [index](Fact::index).
    pub facts: [Option<bool>; FACT_COUNT],
    /// One bit for each mark that a piece there must have.
    pub marks: u32,
    /// One bit for each mark that a piece there must not have.
    pub absent_marks: u32,
}

/// The word before a mark that must be absent.
const NOT: &str = "not";

impl From<Contents> for Test {
    fn from(contents: Contents) -> Self {
        Self::of(contents)
    }
}

impl Test {
    pub const ANY: Self = Self::of(Contents::ANY);
    pub const EMPTY: Self = Self::of(Contents::EMPTY);

    pub const fn of(contents: Contents) -> Self {
        Self { contents, facts: [None; FACT_COUNT], marks: 0, absent_marks: 0 }
    }

    pub fn with(mut self, fact: Fact, answer: bool) -> Self {
        self.facts[fact.index()] = Some(answer);
        self
    }

    pub fn with_mark(mut self, mark: MarkId, is_set: bool) -> Self {
        *(if is_set { &mut self.marks } else { &mut self.absent_marks }) |= 1 << mark;
        self
    }

    /// Each mark that it tests, with whether that must be set.
    pub fn each_mark(&self) -> impl Iterator<Item = (MarkId, bool)> + use<> {
        let bits = |set: u32, is_set| {
            let highest = (u32::BITS - set.leading_zeros()) as usize;
            (0..highest).filter(move |mark| set >> mark & 1 == 1).map(move |mark| (mark, is_set))
        };
        bits(self.marks, true).chain(bits(self.absent_marks, false))
    }

    /// Whether an empty square can pass it.
    pub fn admits_empty(&self) -> bool {
        self.contents.is_empty && self.marks == 0
    }

    /// Whether it is a word of a test's text after a comma.
    pub(crate) fn is_fact_word(word: &str) -> bool {
        PLAIN_FACTS.iter().any(|(_, words)| words.contains(&word))
    }

    /// The same test, for a square that may hold anything.
    pub(crate) fn facts_only(self) -> Self {
        Self { contents: Contents::ANY, ..self }
    }

    /// Whether it asks more than what the square holds: a fact or a mark.
    pub fn has_facts(&self) -> bool {
        self.facts != [None; FACT_COUNT] || self.marks | self.absent_marks != 0
    }

    pub fn each_fact(&self) -> impl Iterator<Item = (Fact, bool)> {
        Fact::all().zip(self.facts).filter_map(|(fact, answer)| Some((fact, answer?)))
    }

    /// Whether it asks about attacks by one kind of move.
    pub(crate) fn asks_about_kind(&self) -> bool {
        self.facts[PLAIN_FACTS.len()..].iter().any(Option::is_some)
    }

    /// The conjunction, or `None` if no square can pass both.
    #[inline]
    pub fn and(self, other: Self) -> Option<Self> {
        let facts = std::array::from_fn(|fact| self.facts[fact].or(other.facts[fact]));
        self.meets(&other).then_some(Self {
            contents: self.contents & other.contents,
            facts,
            marks: self.marks | other.marks,
            absent_marks: self.absent_marks | other.absent_marks,
        })
    }

    /// Whether some square can pass both.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let agree = |(own, others): (&Option<bool>, Option<bool>)| {
            own.is_none() || others.is_none() || *own == others
        };
        let common = self.contents & other.contents;
        let marks = self.marks | other.marks;
        common.meets(if marks == 0 { common } else { Contents::PIECE })
            && marks & (self.absent_marks | other.absent_marks) == 0
            && self.facts.iter().zip(other.facts).all(agree)
    }

    /// Whether every square that passes the other passes this.
    #[inline]
    pub fn includes(&self, other: &Self) -> bool {
        self.contents.includes(other.contents)
            && self.marks & !other.marks == 0
            && self.absent_marks & !other.absent_marks == 0
            && self.facts.iter().zip(other.facts).all(|(own, others)| own.is_none() || *own == others)
    }

    /// The test as the native format writes it, such as `enemy Pawn or empty, safe, not frozen`.
    pub fn text(&self, pieces: &[&str], marks: &[&str], kinds: &[MoveKind]) -> String {
        let is_implied = self.contents == Contents::ANY && self.has_facts();
        let contents = (!is_implied).then(|| self.contents.words(pieces).join(" or "));
        let facts = self.each_fact().map(|(fact, answer)| fact.text(answer, kinds));
        let mark_words = (self.each_mark())
            .map(|(mark, is_set)| if is_set { marks[mark].into() } else { format!("{NOT} {}", marks[mark]) });
        contents.into_iter().chain(facts).chain(mark_words).collect::<Vec<_>>().join(", ")
    }

    /// Parses what [`text`](Self::text) writes. A kind of move that it names is added to `kinds`.
    pub fn read(
        text: &str,
        pieces: &[&str],
        marks: &[&str],
        kinds: &mut Vec<MoveKind>,
    ) -> Result<Self, String> {
        let (mut test, mut has_contents) = (Self::ANY, false);
        for part in text.split(',').map(str::trim) {
            let words: Vec<_> = part.split_whitespace().collect();
            if let Some(narrowed) = test.with_fact_or_mark(&words, marks) {
                test = narrowed;
            } else if let Some(of_kind) = Fact::of_kind(&words, kinds) {
                let (fact, answer) = of_kind?;
                test = test.with(fact, answer);
            } else if has_contents {
                let plain =
                    PLAIN_FACTS.iter().flat_map(|(_, words)| words).chain(marks).map(|&word| word.to_owned());
                let of_kinds =
                    [ATTACKED_BY, DEFENDED_BY].into_iter().flatten().map(|words| format!("{words} KIND"));
                let known: Vec<_> = plain.chain(of_kinds).collect();
                let known = known.join(", ");
                return Err(format!("after a comma comes one of {known}, not `{}`", shortened(part)));
            } else if let Some(mark) = words.iter().find(|word| marks.contains(word)) {
                return Err(format!("a mark stands by itself after a comma, as in `enemy, {mark}`"));
            } else {
                test.contents = Contents::NONE;
                for choice in words.split(|&word| word == "or") {
                    test.contents = test.contents | Contents::read(choice, pieces)?;
                }
                has_contents = true;
            }
        }
        if test.contents.is_edge && test.has_facts() {
            return Err("only a square on the board can be safe, attacked, defended, entered or left".into());
        }
        if !test.meets(&test) {
            return Err(format!("nothing can be `{}`", shortened(text)));
        }
        Ok(test)
    }

    /// `None` if the words are neither.
    fn with_fact_or_mark(self, words: &[&str], marks: &[&str]) -> Option<Self> {
        let mark = |name: &str| marks.iter().position(|&known| known == name);
        match *words {
            [NOT, name] => Some(self.with_mark(mark(name)?, false)),
            [word] => {
                let with_fact = |(fact, words): &(Fact, [&str; 2])| {
                    Some(self.with(*fact, words.iter().position(|&known| known == word)? == 1))
                };
                PLAIN_FACTS.iter().find_map(with_fact).or_else(|| Some(self.with_mark(mark(word)?, true)))
            }
            _ => None,
        }
    }
}
