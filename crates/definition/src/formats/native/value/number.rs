//! Numbers with bounds, and values that are a number or else a string.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, IntoDeserializer, Visitor},
};

/// A number with or without a fraction, of a size that suits a coordinate.
#[derive(Clone, Copy, PartialEq)]
pub struct Decimal(pub f64);

impl Decimal {
    pub const LIMIT: f64 = 1_000.0;
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberVisitor;

        impl Visitor<'_> for NumberVisitor {
            type Value = Decimal;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Decimal, E> {
                self.visit_f64(number as f64)
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Decimal, E> {
                let limit = Decimal::LIMIT;
                let is_in_range = number.abs() <= limit;
                is_in_range
                    .then_some(Decimal(number))
                    .ok_or_else(|| E::custom(format_args!("it must be from -{limit} to {limit}")))
            }
        }

        deserializer.deserialize_f64(NumberVisitor)
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Bounded<const MIN: u32, const MAX: u32>(pub u32);

impl<'de, const MIN: u32, const MAX: u32> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(BoundedVisitor { min: MIN, max: MAX }).map(Self)
    }
}

struct BoundedVisitor {
    min: u32,
    max: u32,
}

impl Visitor<'_> for BoundedVisitor {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.min, self.max)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<u32, E> {
        let Self { min, max } = self;
        let number = u32::try_from(number).ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| E::custom(format_args!("it must be from {min} to {max}")))
    }
}

/// A count from 1 to `MAX`, or a string that lists what is counted.
#[derive(Serialize)]
#[serde(untagged)]
pub enum CountOrLabels<const MAX: u32> {
    Count(Bounded<1, MAX>),
    Labels(String),
}

impl<'de, const MAX: u32> Deserialize<'de> for CountOrLabels<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FormVisitor<const MAX: u32>;

        impl<const MAX: u32> Visitor<'_> for FormVisitor<MAX> {
            type Value = CountOrLabels<MAX>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number or a string of labels")
            }

            fn visit_i64<E: de::Error>(self, count: i64) -> Result<Self::Value, E> {
                Bounded::deserialize(count.into_deserializer()).map(CountOrLabels::Count)
            }

            fn visit_str<E: de::Error>(self, labels: &str) -> Result<Self::Value, E> {
                Ok(CountOrLabels::Labels(labels.into()))
            }
        }

        deserializer.deserialize_any(FormVisitor)
    }
}

/// A whole number, or a string that holds a sum.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Amount {
    Number(i64),
    Sum(String),
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FormVisitor;

        impl Visitor<'_> for FormVisitor {
            type Value = Amount;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number or a string")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
                Ok(Amount::Number(number))
            }

            fn visit_str<E: de::Error>(self, sum: &str) -> Result<Amount, E> {
                Ok(Amount::Sum(sum.into()))
            }
        }

        deserializer.deserialize_any(FormVisitor)
    }
}
