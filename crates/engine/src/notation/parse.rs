//! Parses Zillions' notation.

use zrf_rules::{
    Attribute, Id, Square, Vocabulary,
    interpreter::{Action, Effect},
};

/// What the text of a step says, whether or not any such step is legal.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct ParsedMove {
    /// The `k` of `partial k`.
    pub partial: Option<usize>,
    pub actions: Vec<Action>,
}

impl ParsedMove {
    /// `None` if the text is not in Zillions' notation, or names something unknown.
    pub fn read(names: &Vocabulary, text: &str) -> Option<Self> {
        let words: Vec<_> = text.split_whitespace().collect();
        let (partial, mut words) = match &words[..] {
            ["partial", number, rest @ ..] if number.parse::<usize>().is_ok() => (number.parse().ok(), rest),
            all => (None, all),
        };
        let mut actions: Vec<Action> = Vec::new();
        // The flip or change that a bare square would repeat.
        let mut repeated_effect = None;
        while !words.is_empty() {
            let (action, length) = action(names, words, actions.last().map(|last| last.target()))
                .or_else(|| Some((Action::On(names.squares.get(words[0])?, repeated_effect?), 1)))?;
            repeated_effect = match action {
                Action::On(_, effect @ (Effect::Flip | Effect::ChangeType(_) | Effect::ChangeOwner(_))) => {
                    Some(effect)
                }
                _ => None,
            };
            actions.push(action);
            words = &words[length..];
        }
        Some(Self { partial, actions })
    }

    /// The same, with its actions in a canonical order.
    pub fn unordered(mut self) -> Self {
        self.actions.sort_unstable();
        self
    }

    /// The same, also without the numbers of attributes and move types, which Zillions may assign differently, and
    /// without a change of a new piece to the type that it has.
    pub fn unnumbered(mut self) -> Self {
        let created = |action: &Action| match *action {
            Action::On(square, Effect::Create(_, kind)) => Some(Action::On(square, Effect::ChangeType(kind))),
            _ => None,
        };
        let idle: Vec<_> = self.actions.iter().filter_map(created).collect();
        self.actions.retain(|action| !idle.contains(action));
        self.partial = self.partial.map(|_| 0);
        for action in &mut self.actions {
            if let Action::On(_, Effect::SetAttribute(attribute, _)) = action {
                *attribute = Attribute::from_index(0);
            }
        }
        self.unordered()
    }
}

/// The action that `words` start with, and its length in words.
///
/// Pieces and squares are called `x` or `flip` in real games, so each form is tried in full.
fn action(names: &Vocabulary, words: &[&str], last_target: Option<Square>) -> Option<(Action, usize)> {
    let square = |index: usize| names.squares.get(words.get(index)?);
    let piece = |index: usize| names.pieces.get(words.get(index)?);
    let player = |index: usize| names.players.get(words.get(index)?);
    let word = |index: usize, wanted: &str| (*words.get(index)? == wanted).then_some(());

    let travel = || {
        let meets_piece = word(2, "x").is_some();
        word(2, "x").or(word(2, "-"))?;
        Some((Action::Travel { piece: piece(0)?, from: square(1)?, to: square(3)?, meets_piece }, 4))
    };
    let create = || Some((Action::On(square(2)?, Effect::Create(player(0)?, piece(1)?)), 3));
    let capture = || word(0, "x").and(Some((Action::On(square(1)?, Effect::Capture), 2)));
    let flip = || word(0, "flip").and(Some((Action::On(square(1)?, Effect::Flip), 2)));
    let change = || {
        word(0, "=")?;
        let effect = piece(1).map(Effect::ChangeType).or(player(1).map(Effect::ChangeOwner))?;
        Some(match word(2, "on").and(square(3)) {
            Some(square) => (Action::On(square, effect), 4),
            None => (Action::On(last_target?, effect), 2),
        })
    };
    let attribute = || {
        word(0, "@")?;
        let attribute = Attribute::from_index(words.get(2)?.parse::<u16>().ok()?.into());
        let value = words.get(3)?.parse::<u8>().ok()? != 0;
        Some((Action::On(square(1)?, Effect::SetAttribute(attribute, value)), 4))
    };
    travel().or_else(create).or_else(capture).or_else(flip).or_else(change).or_else(attribute)
}
