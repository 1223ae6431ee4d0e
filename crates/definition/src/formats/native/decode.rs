//! Parses TOML and deserializes the [model](super::model) from it.
//!
//! The `toml` crate's own deserializer flattens every error into a sentence, which leaves nothing to build a "did
//! you mean" from. This one walks the same tree and keeps the cause. It also lets one value stand for an array of
//! itself, and refuses the arrays that serde would accept for a struct.

use std::{fmt, ops::Range, sync::Arc};

use serde::{
    Deserialize, Deserializer,
    de::{
        self, Expected, IntoDeserializer, Unexpected, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use zrf_base::diagnostic::{Error, Origin, Result, Span, did_you_mean, shortened};

use super::{
    migrate,
    misplaced::places_of,
    model::{Document, VERSION},
};

/// What comes along when text is copied from a web page or a word processor, and how to mend it.
const PASTE_ARTEFACTS: [(&str, &str); 2] = [
    ("\u{A0}", "a no-break space; type a plain one in its place"),
    ("```", "a Markdown code fence; remove it"),
];

pub(super) fn document(origin: &Arc<Origin>) -> Result<Document> {
    let table = parse(origin)?;
    // An error about the file as a whole points at its first line.
    let first_line = 0..origin.text().find('\n').unwrap_or(origin.text().len());
    check_version(origin, &table, first_line.clone())?;
    let new_key = migrate::first_key_after_format_1(&table);
    let root = Node { bytes: first_line.clone(), value: DeValue::Table(table) };
    let document = Document::deserialize(root).map_err(|error| {
        let span = Span::new(origin, error.bytes.clone().unwrap_or(first_line));
        let elsewhere =
            if let Cause::UnknownKey(key) = &error.cause { places_of(key, has_key) } else { None };
        Error::invalid(error.to_string()).at(&span, "").advice(elsewhere.or(error.help))
    })?;
    match new_key.filter(|_| document.format.0 == 1) {
        Some(key) => Err(Error::invalid(format!("format 1 has no key `{}`", shortened(key.get_ref())))
            .at(&Span::new(origin, key.span()), "")
            .advice(format!("write `format = {VERSION}` in the first line"))),
        None => Ok(document),
    }
}

/// Whether the model knows a dotted key, such as `board.files`.
fn has_key(dotted: &str) -> bool {
    let text = format!("{dotted} = 0");
    let Ok(table) = DeTable::parse(&text) else { return false };
    let decoded = Document::deserialize(Node { bytes: 0..0, value: DeValue::Table(table.into_inner()) });
    !matches!(decoded, Err(DecodeError { cause: Cause::UnknownKey(_), .. }))
}

/// The message and the help for a word that is none of those that are possible in its place.
pub(super) fn unknown_word(what: &str, word: &str, known: &[&str]) -> (String, Option<String>) {
    let all = || (!known.is_empty()).then(|| format!("there are: {}", known.join(", ")));
    (
        format!("there is no {what} `{}`", shortened(word)),
        did_you_mean(word, known.iter().copied()).or_else(all),
    )
}

fn parse(origin: &Arc<Origin>) -> Result<DeTable<'_>> {
    let text = origin.text();
    DeTable::parse(text).map(Spanned::into_inner).map_err(|cause| {
        let error = Error::invalid(format!("this is not TOML: {}", cause.message()));
        let Some(bytes) = cause.span() else { return error };
        let span =
            Span::new(origin, text.floor_char_boundary(bytes.start)..text.ceil_char_boundary(bytes.end));
        let line = text.lines().nth(span.line() - 1).unwrap_or_default();
        let artefact = PASTE_ARTEFACTS.iter().find(|(artefact, _)| line.contains(artefact));
        error.at(&span, "").advice(artefact.map(|(_, advice)| format!("the line has {advice}")))
    })
}

/// The version is checked before all else, since a later format has keys that this one would call unknown.
fn check_version(origin: &Arc<Origin>, table: &DeTable, first_line: Range<usize>) -> Result<()> {
    let Some(format) = table.get("format") else {
        let error = Error::invalid("this is not a native definition").at(&Span::new(origin, first_line), "");
        return Err(error.advice(format!("one starts with `format = {VERSION}`")));
    };
    match integer(format.get_ref()) {
        Some(version) if version > i64::from(VERSION) => {
            let message =
                format!("format {version} is newer than this program, which reads up to format {VERSION}");
            Err(Error::invalid(message).at(&Span::new(origin, format.span()), ""))
        }
        _ => Ok(()),
    }
}

/// One that overflows is given as the largest, which every key rejects as out of range.
fn integer(value: &DeValue) -> Option<i64> {
    value
        .as_integer()
        .map(|integer| i64::from_str_radix(integer.as_str(), integer.radix()).unwrap_or(i64::MAX))
}

#[derive(Debug)]
struct DecodeError {
    cause: Cause,
    help: Option<String>,
    /// Of the innermost key or value that was being read.
    bytes: Option<Range<usize>>,
}

#[derive(Debug)]
enum Cause {
    /// The value has none of the forms that are valid in its place.
    WrongType {
        valid_forms: Vec<String>,
        found: String,
    },
    UnknownKey(String),
    Other(String),
}

impl DecodeError {
    fn unknown(what: &str, word: &str, known: &[&str]) -> Self {
        let (message, help) = unknown_word(what, word, known);
        Self { cause: Cause::Other(message), help, bytes: None }
    }

    /// If it is the value at `bytes` that has the wrong type, notes another form that would be valid there.
    fn or_form(mut self, bytes: &Range<usize>, form: &str) -> Self {
        if let Cause::WrongType { valid_forms, .. } = &mut self.cause
            && self.bytes.as_ref() == Some(bytes)
        {
            valid_forms.push(form.into());
        }
        self
    }
}

impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { cause: Cause::Other(message.to_string()), help: None, bytes: None }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Str(_) => "a string",
            Unexpected::Signed(_) => "a whole number",
            Unexpected::Float(_) => "a decimal number",
            Unexpected::Bool(_) => "a boolean",
            Unexpected::Seq => "an array",
            Unexpected::Map => "a table",
            Unexpected::Other(description) => description,
            _ => "another kind of value",
        };
        let expected = expected.to_string().replace("a boolean", "`true` or `false`");
        let cause = Cause::WrongType { valid_forms: vec![expected], found: found.into() };
        Self { cause, help: None, bytes: None }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("choice", word, known)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self { cause: Cause::UnknownKey(key.into()), ..Self::unknown("key", key, known) }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("the key `{key}` is missing"))
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.cause {
            Cause::WrongType { valid_forms, found } => {
                let separator = if valid_forms.len() > 2 { ", or " } else { " or " };
                write!(f, "expected {}, and found {found}", valid_forms.join(separator))
            }
            Cause::UnknownKey(key) => f.write_str(&unknown_word("key", key, &[]).0),
            Cause::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for DecodeError {}

type Decoded<T> = Result<T, DecodeError>;

/// A value or a key of the parsed TOML.
struct Node<'de> {
    bytes: Range<usize>,
    value: DeValue<'de>,
}

impl<'de> Node<'de> {
    fn new(value: Spanned<DeValue<'de>>) -> Self {
        Self { bytes: value.span(), value: value.into_inner() }
    }

    /// Runs `decode`, and gives an error this node's place unless it has one.
    fn locating<T>(self, decode: impl FnOnce(DeValue<'de>) -> Decoded<T>) -> Decoded<T> {
        decode(self.value).map_err(|error| DecodeError { bytes: error.bytes.or(Some(self.bytes)), ..error })
    }
}

fn entries(table: DeTable<'_>) -> MapDeserializer<'_, std::vec::IntoIter<(Node<'_>, Node<'_>)>, DecodeError> {
    let nodes = table.into_iter().map(|(key, value)| {
        (Node { bytes: key.span(), value: DeValue::String(key.into_inner()) }, Node::new(value))
    });
    MapDeserializer::new(nodes.collect::<Vec<_>>().into_iter())
}

fn wrong_type(value: &DeValue, expected: &dyn Expected) -> DecodeError {
    let found = match value {
        DeValue::String(text) => Unexpected::Str(text),
        DeValue::Integer(_) => Unexpected::Other("a whole number"),
        DeValue::Float(_) => Unexpected::Other("a decimal number"),
        DeValue::Boolean(flag) => Unexpected::Bool(*flag),
        DeValue::Datetime(_) => Unexpected::Other("a date or time"),
        DeValue::Array(_) => Unexpected::Seq,
        DeValue::Table(_) => Unexpected::Map,
    };
    de::Error::invalid_type(found, expected)
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = DecodeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.locating(|value| match value {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Boolean(flag) => visitor.visit_bool(flag),
            DeValue::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Node::new)))
            }
            DeValue::Table(table) => visitor.visit_map(entries(table)),
            DeValue::Float(number) => visitor.visit_f64(number.as_str().parse().unwrap_or(f64::NAN)),
            other => match integer(&other) {
                Some(number) => visitor.visit_i64(number),
                None => Err(wrong_type(&other, &visitor)),
            },
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let bytes = self.bytes.clone();
        let items = match self.value {
            DeValue::Array(items) => items.into_iter().map(Node::new).collect(),
            _ => vec![self],
        };
        let list = visitor.visit_seq(SeqDeserializer::new(items.into_iter()));
        list.map_err(|error| error.or_form(&bytes, "an array of them"))
    }

    /// The model's only tuple is [`ScalarOrTable`](super::value::ScalarOrTable).
    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Decoded<V::Value> {
        let (bytes, is_table) = (self.bytes.clone(), self.value.is_table());
        let either = visitor.visit_map(MapDeserializer::new(std::iter::once((is_table, self))));
        either.map_err(|error| error.or_form(&bytes, "a table"))
    }

    /// The model's only tuple struct is [`Located`](super::value::Located).
    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Decoded<V::Value> {
        let place = vec![self.bytes.start, self.bytes.end];
        visitor.visit_map(MapDeserializer::new(std::iter::once((place, self))))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: &[&str], visitor: V) -> Decoded<V::Value> {
        self.locating(|value| match value {
            DeValue::Table(table) => visitor.visit_map(entries(table)),
            other => Err(DecodeError {
                help: Some(format!("its keys are: {}", keys.join(", "))),
                ..wrong_type(&other, &visitor)
            }),
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: &[&str], visitor: V) -> Decoded<V::Value> {
        self.locating(|value| match value {
            DeValue::String(word) => visitor.visit_enum(word.into_deserializer()),
            other => Err(wrong_type(&other, &format!("one of \"{}\"", words.join("\", \"")).as_str())),
        })
    }

    /// TOML has no null, so a key that is present has a value.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Decoded<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct map identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, DecodeError> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
