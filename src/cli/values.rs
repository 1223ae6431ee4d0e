//! The words by which arguments name the library's enums, which know nothing of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use zrf::{Engine, formats::Format, ir::RuleKind, lint::Code, search::Method};

/// A value, its word and its help.
type Choice<T> = (T, &'static str, &'static str);

pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl Into<Vec<Choice<T>>>,
) -> impl TypedValueParser<Value = T> {
    let choices = choices.into();
    let words = choices.iter().map(|&(_, word, help)| PossibleValue::new(word).help(help));
    PossibleValuesParser::new(words).try_map(move |typed| {
        choices.iter().find(|(_, word, _)| *word == typed).map(|&(value, ..)| value).ok_or("no such value")
    })
}

pub(super) fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of([
        (Engine::Fast, "fast", "Compiles the rules to tables as play comes to need them"),
        (
            Engine::Reference,
            "reference",
            "Interprets the rules plainly, and is what the fast engine is checked against",
        ),
    ])
}

pub(super) fn method() -> impl TypedValueParser<Value = Method> {
    let choice = |method: Method, help| (method, method.name(), help);
    one_of([
        choice(Method::Random, "Any legal step"),
        choice(Method::Auto, "Whichever of the two searches suits the rules"),
        choice(Method::Alphabeta, "Alpha-beta, with an evaluation derived from the rules"),
        choice(Method::Mcts, "Monte Carlo tree search"),
    ])
}

pub(super) fn format() -> impl TypedValueParser<Value = Format> {
    let choice = |format: Format, help| (format, format.name(), help);
    one_of([
        choice(Format::Native, "Our own short definition, in TOML"),
        choice(Format::FairyStockfish, "A section of Fairy-Stockfish's variants.ini"),
        choice(Format::Sjaak, "A variant for Sjaak II's variants.txt"),
        choice(Format::Diagram, "The Interactive Diagram of chessvariants.com"),
        choice(Format::Zrf, "ZRF without scaffolding"),
        choice(Format::Ludii, "A game for the Ludii general game system"),
    ])
}

pub(super) fn warning_code() -> impl TypedValueParser<Value = Code> {
    let words = Code::ALL.iter().map(|code| code.name());
    PossibleValuesParser::new(words)
        .try_map(|typed| Code::ALL.iter().copied().find(|code| code.name() == typed).ok_or("no such warning"))
}

pub(super) fn rule_kind() -> impl TypedValueParser<Value = RuleKind> {
    let choice = |kind: RuleKind, help| (kind, kind.name(), help);
    one_of([
        choice(RuleKind::Repetition, "When a repetition falls, and what it brings"),
        choice(
            RuleKind::MoveLimit,
            "A draw after so many moves without progress, such as the fifty-move rule",
        ),
    ])
}
