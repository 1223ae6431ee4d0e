//! Format 2 of the native definition: one file for each area.

mod boards;
mod frame;
mod goals;
mod hands;
mod look;
mod moves;
mod turns;

use miette::Diagnostic;
use zrf::{Game, Result, RuleFile, Rules, formats::Format};
use zrf_base::diagnostic::Origin;

use crate::support::Playing;

/// A whole definition, given all but its first two keys.
fn document(body: &str) -> String {
    format!("format = 2\ntitle = \"Test\"\n{body}")
}

fn load(text: &str) -> Result<Rules> {
    Rules::load(RuleFile::from_text("game.toml", text)?.default_variant())
}

/// The text as the native writer prints it.
#[track_caller]
fn rewritten(text: &str) -> String {
    let entry = Format::Native.read(&Origin::file("game.toml".into(), text.into())).unwrap().remove(0);
    Format::Native.write(&entry.definition.unwrap(), None, |_| Ok(String::new())).unwrap().text
}

/// The game after it has been written and read again, so that each test covers the writer as well as the reader.
#[track_caller]
fn start(body: &str) -> Game {
    let (text, written) = (document(body), rewritten(&document(body)));
    let [original, copy] = [&text, &written].map(|text| Game::new(load(text).unwrap()).unwrap());
    assert_eq!(original.list(), copy.list(), "{written}");
    copy
}

/// Plays moves as a person would type them, such as `e2-e4 e7-e5`.
#[track_caller]
fn play(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        let [step] = &game.matching_moves(text)[..] else {
            panic!("`{text}` is not one of {:?}", game.list())
        };
        game.play(step.clone()).unwrap();
    }
    game
}

/// The message, the text that it points at, and the help, of a definition that must be refused.
#[track_caller]
fn refusal(text: &str) -> String {
    let Err(error) = load(text) else { panic!("this was accepted:\n{text}") };
    let place = error.span().map_or("", |span| span.text().lines().next().unwrap_or(""));
    let help = error.help().map_or(String::new(), |help| format!(" ({help})"));
    format!("{place}: {}{help}", error.to_string().lines().next().unwrap_or(""))
}
