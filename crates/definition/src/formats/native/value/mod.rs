//! The generic shapes of value from which the model is built.

mod number;

use std::{
    fmt,
    marker::PhantomData,
    ops::{Deref, DerefMut, Range},
};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

pub(super) use self::number::{Amount, Bounded, CountOrLabels, Decimal};

/// A value with its place in the file. Comparisons ignore the place, and a value that was not read has an empty one.
///
/// `toml::Spanned` does the same job, but its protocol compiles each type's visitor twice, which makes this crate much
/// slower to build.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Located<T> {
    #[serde(skip)]
    bytes: Range<usize>,
    value: T,
}

impl<T> Located<T> {
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// Another value at the same place.
    pub fn with<U>(&self, value: U) -> Located<U> {
        Located { bytes: self.bytes(), value }
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// Our deserializer answers a request for a tuple struct with a map of one entry, from the place to the value.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EntryVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for EntryVisitor<T> {
            type Value = Located<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value with its place")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let (start, end) = map.next_key()?.unwrap_or_default();
                Ok(Located { bytes: start..end, value: map.next_value()? })
            }
        }

        deserializer.deserialize_tuple_struct("Located", 2, EntryVisitor(PhantomData))
    }
}

impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Self { bytes: 0..0, value }
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Located<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// An array. A single item may be written without the brackets.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(transparent)]
pub(super) struct List<T> {
    items: Vec<Located<T>>,
    #[serde(skip)]
    omits_brackets: bool,
}

impl<T> List<T> {
    /// A list that is always written in brackets.
    pub fn new(items: Vec<T>) -> Self {
        Self { items: items.into_iter().map(Located::from).collect(), omits_brackets: false }
    }

    /// A list that is written without brackets if it has one item.
    pub fn compact(items: Vec<T>) -> Self {
        Self { omits_brackets: items.len() == 1, ..Self::new(items) }
    }

    /// The value of a key that is left out when the list is empty.
    pub fn non_empty(self) -> Option<Located<Self>> {
        (!self.items.is_empty()).then(|| self.into())
    }
}

impl<T> Deref for List<T> {
    type Target = [Located<T>];

    fn deref(&self) -> &[Located<T>] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [Located<T>] {
        &mut self.items
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.items[..] {
            [only] if self.omits_brackets => only.serialize(serializer),
            items => items.serialize(serializer),
        }
    }
}

/// The items of a list that may be left out.
pub(super) fn items<T>(list: &Option<Located<List<T>>>) -> &[Located<T>] {
    list.as_ref().map_or(&[], |list| &list.items)
}

/// A table whose keys the author chooses, in the order in which they are written.
#[derive(PartialEq)]
pub(super) struct Map<T>(pub Vec<(Located<String>, Located<T>)>);

impl<T> Map<T> {
    pub fn get(&self, key: &str) -> Option<&Located<T>> {
        self.0.iter().find(|(own, _)| **own == key).map(|(_, value)| value)
    }
}

impl<T> Default for Map<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(String, T)> for Map<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

impl<T: Serialize> Serialize for Map<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Map<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct MapVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for MapVisitor<T> {
            type Value = Map<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Map<T>, A::Error> {
                let mut entries = Vec::new();
                while let Some(entry) = table.next_entry()? {
                    entries.push(entry);
                }
                Ok(Map(entries))
            }
        }

        deserializer.deserialize_map(MapVisitor(PhantomData))
    }
}

/// A value with a short form, and a long form which is a table.
///
/// It is not derived as an untagged enum, since that would lose the places and the causes of errors.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum ScalarOrTable<S, T> {
    Scalar(S),
    Table(T),
}

/// Our deserializer answers a request for a tuple with a map of one entry, from whether the value is a table to it.
impl<'de, S: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for ScalarOrTable<S, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FormVisitor<S, T>(PhantomData<(S, T)>);

        impl<'de, S: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for FormVisitor<S, T> {
            type Value = ScalarOrTable<S, T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value with its form")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                match map.next_key()? {
                    Some(true) => map.next_value().map(ScalarOrTable::Table),
                    _ => map.next_value().map(ScalarOrTable::Scalar),
                }
            }
        }

        deserializer.deserialize_tuple(2, FormVisitor(PhantomData))
    }
}
