//! Resolves the [model](super::model) to a [`Definition`]: looks up each name, parses squares, directions and
//! XBetza, and rejects what has the right types and yet no meaning.

mod board;
mod castling;
mod chance;
mod check;
mod effects;
mod goals;
mod hands;
mod legs;
mod links;
mod look;
mod moves;
mod pieces;
mod players;
mod promotion;
mod stacks;
mod turns;
mod warnings;
mod zones;

use std::{ops::Range, sync::Arc};

use zrf_base::diagnostic::{Error, Origin, Result, Span, joined_lines, printable, shortened};

use super::{
    decode::unknown_word,
    model::{self, Document, Name, Optional},
    value::{List, Located},
};
use crate::{Board, Chains, Definition, Heading, MoveKind, PieceId, Spans, Verdict, Zone, is_name};

/// The definition so far, and the names that the rest of it may use.
struct Reader<'o> {
    origin: &'o Arc<Origin>,
    definition: Definition,
    zones: Vec<(String, Zone)>,
    /// In rectangles and named zones so far, for all players.
    squares_named: std::cell::Cell<usize>,
    /// The kinds of move that tests have named so far, each with the first place.
    attack_kinds: std::cell::RefCell<Vec<(MoveKind, Span)>>,
}

/// Each part is read after those that it may refer to.
pub(super) fn definition(origin: &Arc<Origin>, document: &Document) -> Result<Definition> {
    let mut definition = Definition::new(joined_lines(&safe_text(&document.title)), Board::new(0, 0));
    definition.description = document.description.as_deref().map(safe_text);
    let verdict = |given: &Optional<model::Verdict>, default: Verdict| {
        given.as_deref().map_or(default, |&word| word.into())
    };
    definition.checkmate = verdict(&document.checkmate, definition.checkmate);
    definition.stalemate = verdict(&document.stalemate, definition.stalemate);
    definition.chains = chains(document.chains.as_deref().unwrap_or(&model::Chains::default()));

    let mut reader = Reader {
        origin,
        definition,
        zones: Vec::new(),
        squares_named: 0.into(),
        attack_kinds: Default::default(),
    };
    let verdict_span = |verdict: &Optional<model::Verdict>| verdict.as_ref().map(|word| reader.span(word));
    reader.definition.spans = Spans {
        header: Some(reader.span(&document.title)),
        checkmate: verdict_span(&document.checkmate),
        stalemate: verdict_span(&document.stalemate),
        repetition: document
            .repetition
            .as_ref()
            .filter(|rule| !rule.bytes().is_empty())
            .map(|rule| reader.span(rule)),
    };
    reader.read_players(document)?;
    reader.read_board(&document.board)?;
    reader.declare_counters(document)?;
    if let Some(zones) = &document.zones {
        reader.read_zones(zones)?;
    }
    if let Some(links) = &document.links {
        reader.read_links(links)?;
    }
    reader.definition.dice = optional(&document.dice, |dice| reader.dice(dice))?;
    reader.definition.turns = reader.turns(&document.turns)?;
    reader.read_pieces(document)?;
    reader.read_shared_rules(document)?;
    reader.read_hands(document)?;
    reader.read_stacks(document)?;
    reader.read_look(document)?;
    reader.definition.shuffle = optional(&document.setup, |setup| reader.shuffle(setup))?;
    reader.definition.turns.again = reader.extra_turn(&document.turns)?;
    reader.read_endings(document)?;
    reader.definition.attack_kinds =
        reader.attack_kinds.borrow().iter().map(|(kind, _)| kind.clone()).collect();
    reader.check_chance(document)?;
    reader.check_move_kinds(document)?;
    reader.check_chains(document)?;
    reader.check_side_effects(document)?;
    reader.check_gifts(document)?;
    reader.definition.warnings = reader.warnings(document);
    Ok(Definition { zone_names: reader.zones, ..reader.definition })
}

/// An escape in a TOML string could bring in the control characters that decoding the file has kept out.
fn safe_text(text: &str) -> String {
    printable(&text.replace("\r\n", "\n")).into()
}

fn chains(chains: &model::Chains) -> Chains {
    Chains {
        keeps_last_move: chains.keep_en_passant != Some(false),
        must_be_longest: chains.longest == Some(true),
        may_stop: chains.may_stop == Some(true),
        removes_at_end: chains.remove == Some(model::Removal::AtEnd),
        must_land_to_go_on: chains.must_go_on == Some(true),
        crowning: chains.promotion.map(Into::into).unwrap_or_default(),
    }
}

/// Reads the value of a key that may be left out.
fn optional<T, U>(value: &Optional<T>, read: impl FnOnce(&Located<T>) -> Result<U>) -> Result<Option<U>> {
    value.as_ref().map(read).transpose()
}

/// A key that may be left out, with the place of its value if it is there.
struct Key(&'static str, Option<Range<usize>>);

fn key<T>(name: &'static str, value: &Optional<T>) -> Key {
    Key(name, value.as_ref().map(Located::bytes))
}

fn unknown(what: &str, word: &str, span: &Span, known: &[&str]) -> Error {
    let (message, help) = unknown_word(what, word, known);
    Error::invalid(message).at(span, "").advice(help)
}

/// The index of a word among the names of one kind of thing.
fn look_up(what: &str, word: &str, span: &Span, names: &[&str]) -> Result<usize> {
    names.iter().position(|&name| name == word).ok_or_else(|| unknown(what, word, span, names))
}

fn checked_name(word: &str, span: &Span) -> Result<String> {
    if is_name(word) {
        return Ok(word.into());
    }
    let help =
        "a name is one word of letters, digits and - _ + ' . that has no other meaning here, such as `empty`";
    Err(Error::invalid(format!("`{}` cannot be a name", shortened(word))).at(span, "").hint(help))
}

/// The place of some bytes of a string, or of the whole string if it is written with escapes or on several lines.
fn span_in_string(string: &Span, text: &str, bytes: Range<usize>) -> Span {
    let is_verbatim = string.text().len() == text.len() + "\"\"".len();
    if is_verbatim { string.part(1 + bytes.start..1 + bytes.end) } else { string.clone() }
}

impl Reader<'_> {
    fn span<T>(&self, value: &Located<T>) -> Span {
        Span::new(self.origin, value.bytes())
    }

    fn error<T>(&self, value: &Located<T>, message: impl AsRef<str>) -> Error {
        Error::invalid(message).at(&self.span(value), "")
    }

    fn at_most_one_of(&self, keys: &[Key]) -> Result<()> {
        let mut given = keys.iter().filter_map(|Key(name, bytes)| Some((name, bytes.clone()?)));
        match (given.next(), given.next()) {
            (Some((first, _)), Some((second, bytes))) => {
                let error = Error::invalid(format!("`{first}` and `{second}` cannot go together"));
                Err(error.at(&Span::new(self.origin, bytes), ""))
            }
            _ => Ok(()),
        }
    }

    fn name(&self, name: &Located<Name>) -> Result<String> {
        checked_name(&name.0, &self.span(name))
    }

    fn move_kind(&self, name: &Located<Name>) -> Result<MoveKind> {
        self.name(name).map(Into::into)
    }

    /// At least one piece, each listed once.
    fn piece_list(&self, names: &Located<List<Name>>) -> Result<Vec<PieceId>> {
        let mut pieces = Vec::new();
        for name in names.iter() {
            let piece = look_up("piece", &name.0, &self.span(name), &self.definition.piece_names())?;
            if !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        if pieces.is_empty() { Err(self.error(names, "it must name a piece")) } else { Ok(pieces) }
    }

    fn direction(&self, direction: &Located<model::Direction>) -> Result<Heading> {
        let board = &self.definition.board;
        board.parse_heading(&direction.0).ok_or_else(|| {
            self.error(direction, format!("`{}` is not a direction", shortened(&direction.0)))
                .advice(board.describe_headings())
        })
    }
}
