//! TOML values that know their place, and complain of it.

use std::{ops, sync::Arc};

use toml::de::{DeTable, DeValue};
use zrf_base::diagnostic::{Error, Origin, Result, Span, did_you_mean, printable, shortened};

use crate::is_name;

#[derive(Clone)]
pub(super) struct Node<'t> {
    origin: &'t Arc<Origin>,
    bytes: ops::Range<usize>,
    value: &'t DeValue<'t>,
}

pub(super) struct Entry<'t> {
    pub key: &'t str,
    pub key_span: Span,
    pub value: Node<'t>,
}

/// A table whose keys are all known.
pub(super) struct Fields<'t> {
    pub node: Node<'t>,
    entries: Vec<Entry<'t>>,
}

/// What comes along when text is copied from a page or a word processor.
const PASTED: [(&str, &str); 2] = [
    ("\u{A0}", "a no-break space; type a plain one in its place"),
    ("```", "a fence of Markdown; remove it"),
];

pub(super) fn parse(origin: &Arc<Origin>) -> Result<DeValue<'_>> {
    DeTable::parse(origin.text()).map(|table| DeValue::Table(table.into_inner())).map_err(|fault| {
        let error = Error::invalid(format!("this is not TOML: {}", fault.message()));
        let text = origin.text();
        let bytes = fault
            .span()
            .map(|bytes| text.floor_char_boundary(bytes.start)..text.ceil_char_boundary(bytes.end));
        let Some(span) = bytes.map(|bytes| Span::new(origin, bytes)) else { return error };
        let line = text.lines().nth(span.line() - 1).unwrap_or_default();
        let pasted = PASTED.iter().find(|(mark, _)| line.contains(mark));
        error.at(&span, "").advice(pasted.map(|(_, what)| format!("the line has {what}")))
    })
}

pub(super) fn unknown<'n>(
    what: &str,
    word: &str,
    span: &Span,
    known: impl IntoIterator<Item = &'n str> + Clone,
) -> Error {
    let all = || Some(known.clone().into_iter().collect::<Vec<_>>().join(", ")).filter(|all| !all.is_empty());
    let hint = did_you_mean(word, known.clone()).or_else(|| all().map(|all| format!("there are: {all}")));
    Error::invalid(format!("there is no {what} `{}`", shortened(word))).at(span, "").advice(hint)
}

pub(super) fn checked_name(word: &str, span: &Span) -> Result<String> {
    let error = || {
        Error::invalid(format!("`{}` cannot be a name", shortened(word)))
            .at(span, "")
            .hint("a name is one word of letters, digits and - _ + ' . that has no other meaning here, such as `empty`")
    };
    is_name(word).then(|| word.into()).ok_or_else(error)
}

impl<'t> Node<'t> {
    pub fn root(origin: &'t Arc<Origin>, value: &'t DeValue<'t>) -> Self {
        Self { origin, bytes: 0..origin.text().find('\n').unwrap_or(origin.text().len()), value }
    }

    pub fn span(&self) -> Span {
        Span::new(self.origin, self.bytes.clone())
    }

    pub fn error(&self, message: impl AsRef<str>) -> Error {
        Error::invalid(message).at(&self.span(), "")
    }

    /// Of some bytes of a string, if it is written without escapes.
    pub fn span_within(&self, bytes: ops::Range<usize>) -> Span {
        let written = &self.origin.text()[self.bytes.clone()];
        match self.value.as_str().filter(|text| text.len() + 2 == written.len()) {
            Some(_) => {
                Span::new(self.origin, self.bytes.start + 1 + bytes.start..self.bytes.start + 1 + bytes.end)
            }
            None => self.span(),
        }
    }

    fn expected<T>(&self, value: Option<T>, what: &str) -> Result<T> {
        value.ok_or_else(|| {
            self.error(format!("expected {what}, and found a value of type {}", self.value.type_str()))
        })
    }

    pub fn is_table(&self) -> bool {
        self.value.is_table()
    }

    pub fn text(&self) -> Result<&'t str> {
        self.expected(self.value.as_str(), "text in quotation marks")
    }

    /// An escape could bring in what decoding has kept out.
    pub fn prose(&self) -> Result<String> {
        Ok(printable(&self.text()?.replace("\r\n", "\n")).into())
    }

    pub fn name(&self) -> Result<String> {
        checked_name(self.text()?, &self.span())
    }

    pub fn flag(&self) -> Result<bool> {
        self.expected(self.value.as_bool(), "true or false")
    }

    pub fn number(&self, allowed: ops::RangeInclusive<i64>) -> Result<i64> {
        let integer = self.expected(self.value.as_integer(), "a whole number")?;
        let number = i64::from_str_radix(integer.as_str(), integer.radix()).ok();
        let range = || format!("it must be from {} to {}", allowed.start(), allowed.end());
        number.filter(|number| allowed.contains(number)).ok_or_else(|| self.error(range()))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        let found = choices.iter().find(|(own, _)| *own == word).map(|&(_, value)| value);
        found.ok_or_else(|| unknown("choice", word, &self.span(), choices.iter().map(|(word, _)| *word)))
    }

    /// The place of its text among some names.
    pub fn one_of(&self, what: &str, names: &[&str]) -> Result<usize> {
        let word = self.text()?;
        names
            .iter()
            .position(|&name| name == word)
            .ok_or_else(|| unknown(what, word, &self.span(), names.iter().copied()))
    }

    /// One value stands for a list of itself.
    pub fn items(&self) -> Vec<Self> {
        match self.value.as_array() {
            Some(items) => {
                items.iter().map(|item| Self { bytes: item.span(), value: item.get_ref(), ..*self }).collect()
            }
            None => vec![self.clone()],
        }
    }

    pub fn entries(&self) -> Result<Vec<Entry<'t>>> {
        let table = self.expected(self.value.as_table(), "a table")?;
        let entries = table.iter().map(|(key, value)| Entry {
            key: key.get_ref(),
            key_span: Span::new(self.origin, key.span()),
            value: Self { bytes: value.span(), value: value.get_ref(), ..*self },
        });
        Ok(entries.collect())
    }

    pub fn fields(&self, known: &[&str]) -> Result<Fields<'t>> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.contains(&entry.key)) {
            Some(stray) => Err(unknown("key", stray.key, &stray.key_span, known.iter().copied())),
            None => Ok(Fields { node: self.clone(), entries }),
        }
    }
}

impl<'t> Fields<'t> {
    pub fn get(&self, key: &str) -> Option<&Node<'t>> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn need(&self, key: &str) -> Result<&Node<'t>> {
        self.get(key).ok_or_else(|| self.node.error(format!("the key `{key}` is missing")))
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Node<'t>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn each<T>(&self, key: &str, read: impl FnMut(&Node<'t>) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).map(Node::items).unwrap_or_default().iter().map(read).collect()
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.read(key, Node::flag)?.unwrap_or(false))
    }

    /// The one of these keys that it has, if any.
    pub fn either<'k>(&self, keys: &[&'k str]) -> Result<Option<(&'k str, &Node<'t>)>> {
        let mut given = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (given.next(), given.next()) {
            (Some((one, _)), Some((other, node))) => {
                Err(node.error(format!("`{one}` and `{other}` cannot go together")))
            }
            (first, _) => Ok(first),
        }
    }
}
