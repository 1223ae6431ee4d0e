//! The kinds of rule that a comparison can be told to leave out.

/// A kind of rule that depends on the course of a game, and not only on its position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RuleKind {
    /// When a repetition falls, and what it brings
    Repetition,
    /// A draw after so many moves without progress, such as the fifty-move rule
    MoveLimit,
}

impl RuleKind {
    const ALL: [Self; 2] = [Self::Repetition, Self::MoveLimit];

    /// As `--ignore` takes it.
    pub fn name(self) -> &'static str {
        ["repetition", "move-limit"][self as usize]
    }
}

/// A set of kinds of rule.
#[derive(Clone, Copy, Default)]
pub struct Ignored([bool; 2]);

impl Ignored {
    pub const ALL: Self = Self([true; 2]);

    pub fn has(self, kind: RuleKind) -> bool {
        self.0[kind as usize]
    }

    pub fn with(mut self, kind: RuleKind) -> Self {
        self.0[kind as usize] = true;
        self
    }

    pub fn kinds(self) -> impl Iterator<Item = RuleKind> {
        RuleKind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }

    /// As in "apart from repetition and move limits". `None` if the set is empty.
    pub fn in_words(self) -> Option<String> {
        let words: Vec<_> = self.kinds().map(|kind| ["repetition", "move limits"][kind as usize]).collect();
        (!words.is_empty()).then(|| words.join(" and "))
    }
}

impl FromIterator<RuleKind> for Ignored {
    fn from_iter<I: IntoIterator<Item = RuleKind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::default(), Self::with)
    }
}
