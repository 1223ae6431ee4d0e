//! Resolves the [model](super::model) to a [`Definition`]: looks up each name, parses squares, directions and
//! XBetza, and rejects what has the right types and yet no meaning.

mod board;
mod check;
mod goals;
mod moves;
mod pieces;

use std::{ops::Range, sync::Arc};

use zrf_base::diagnostic::{Error, Origin, Result, Span, joined_lines, printable, shortened};

use super::{
    decode::unknown_word,
    model::{self, Document, Name, Optional},
    value::{List, Located, Map, items},
};
use crate::{
    Board, Chains, Definition, MoveKind, PieceId, SEATS, Seat, Spans, Turns, Vector, Verdict, Zone, is_name,
};

/// The definition so far, and the names that the rest of it may use.
struct Reader<'o> {
    origin: &'o Arc<Origin>,
    definition: Definition,
    zones: Vec<(String, Zone)>,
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
    definition.repetition = verdict(&document.repetition, definition.repetition);
    definition.chains = document.chains.as_deref().map(chains).unwrap_or_default();

    let mut reader = Reader { origin, definition, zones: Vec::new() };
    let verdict_span = |verdict: &Optional<model::Verdict>| verdict.as_ref().map(|word| reader.span(word));
    reader.definition.spans = Spans {
        header: Some(reader.span(&document.title)),
        checkmate: verdict_span(&document.checkmate),
        stalemate: verdict_span(&document.stalemate),
        repetition: verdict_span(&document.repetition),
    };
    reader.read_board(&document.board)?;
    if let Some(players) = &document.players {
        reader.definition.players = reader.players(players)?;
    }
    if let Some(zones) = &document.zones {
        reader.read_zones(zones)?;
    }
    if let Some(turns) = &document.turns {
        reader.definition.turns = reader.turns(turns)?;
    }
    reader.read_pieces(&document.pieces)?;
    reader.definition.goals =
        items(&document.goals).iter().map(|goal| reader.goal(goal)).collect::<Result<_>>()?;
    reader.check_move_kinds(document)?;
    reader.check_chains(document)?;
    Ok(reader.definition)
}

/// An escape in a TOML string could bring in the control characters that decoding the file has kept out.
fn safe_text(text: &str) -> String {
    printable(&text.replace("\r\n", "\n")).into()
}

fn chains(chains: &model::Chains) -> Chains {
    Chains {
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

/// A direction that fits on the largest board.
fn parse_direction(text: &str) -> Option<Vector> {
    Vector::from_compass(text).filter(|vector| vector.length() < Board::MAX_LINES as i32)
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

    fn player_names(&self) -> [&str; 2] {
        self.definition.players.each_ref().map(String::as_str)
    }

    fn seat(&self, name: &Located<Name>) -> Result<Seat> {
        Ok(SEATS[look_up("player", &name.0, &self.span(name), &self.player_names())?])
    }

    /// The value for each player of a table whose keys are players, or else among `other_keys`.
    fn by_seat<'m, T>(&self, table: &'m Map<T>, other_keys: &[&str]) -> Result<[Option<&'m Located<T>>; 2]> {
        let known = [&self.player_names()[..], other_keys].concat();
        for (key, _) in &table.0 {
            look_up("key", key, &self.span(key), &known)?;
        }
        Ok(self.player_names().map(|name| table.get(name)))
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

    fn direction(&self, direction: &Located<model::Direction>) -> Result<Vector> {
        parse_direction(&direction.0).ok_or_else(|| {
            self.error(direction, format!("`{}` is not a direction", shortened(&direction.0)))
                .hint("write a letter for each square, as in `n`, `se`, or `nne` for a knight's leap")
        })
    }

    fn players(&self, names: &Located<List<Name>>) -> Result<[String; 2]> {
        match &names[..] {
            [south, north] if south != north => Ok([self.name(south)?, self.name(north)?]),
            _ => Err(self.error(names, "there must be two players, with different names")),
        }
    }

    fn turns(&self, turns: &model::Turns) -> Result<Turns> {
        self.at_most_one_of(&[key("must-capture", &turns.must_capture), key("priority", &turns.priority)])?;
        Ok(Turns {
            opening: items(&turns.opening)
                .iter()
                .map(|turn| self.opening_turn(turn))
                .collect::<Result<_>>()?,
            first: optional(&turns.first, |name| self.seat(name))?.unwrap_or_default(),
            must_capture: turns.must_capture.as_deref() == Some(&true),
            priority: items(&turns.priority)
                .iter()
                .map(|name| self.move_kind(name))
                .collect::<Result<_>>()?,
            pass: turns.pass.map(Into::into).unwrap_or_default(),
        })
    }

    /// A player, and perhaps a kind of move, as in `White place`.
    fn opening_turn(&self, turn: &Located<String>) -> Result<(Seat, Option<MoveKind>)> {
        let span = self.span(turn);
        let (player, kind) = match turn.trim().split_once(' ') {
            Some((player, kind)) => (player, Some(checked_name(kind.trim(), &span)?.into())),
            None => (turn.trim(), None),
        };
        Ok((SEATS[look_up("player", player, &span, &self.player_names())?], kind))
    }
}
