//! The kinds of rule that a comparison can be told to leave out.

/// A kind of rule that depends on the course of a game, and not only on its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// When a repetition occurs, and its result
    Repetition,
    /// A draw after so many moves without progress, such as the fifty-move rule
    MoveLimit,
}

impl RuleKind {
    const ALL: [Self; 2] = [Self::Repetition, Self::MoveLimit];

    /// Its name in options and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Repetition => "repetition",
            Self::MoveLimit => "move-limit",
        }
    }
}

/// The kinds of rule that a comparison leaves out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ignored([bool; 2]);

impl Ignored {
    /// Every kind.
    pub const ALL: Self = Self([true; 2]);

    /// Whether this kind is left out.
    pub fn has(self, kind: RuleKind) -> bool {
        self.0[kind as usize]
    }

    /// The set with one more kind.
    pub fn with(mut self, kind: RuleKind) -> Self {
        self.0[kind as usize] = true;
        self
    }

    /// The kinds that are left out.
    pub fn kinds(self) -> impl Iterator<Item = RuleKind> {
        RuleKind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }

    /// The kinds as they stand in "apart from repetition and move limits". `None` if there are none.
    pub fn in_words(self) -> Option<String> {
        let words: Vec<_> = self
            .kinds()
            .map(|kind| match kind {
                RuleKind::Repetition => "repetition",
                RuleKind::MoveLimit => "move limits",
            })
            .collect();
        (!words.is_empty()).then(|| words.join(" and "))
    }
}

impl FromIterator<RuleKind> for Ignored {
    fn from_iter<I: IntoIterator<Item = RuleKind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::default(), Self::with)
    }
}
