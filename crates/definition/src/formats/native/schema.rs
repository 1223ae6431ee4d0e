//! Generates `docs/native.schema.json` from the [model](super::model), and tests that the file is up to date.
//!
//! It is compiled only for tests, which keeps `schemars` out of the program.

use std::{borrow::Cow, path::Path};

use schemars::{
    JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema, transform::RecursiveTransform,
};
use serde_json::{Value, json};

use super::{
    model::Document,
    value::{Bounded, CountOrLabels, Decimal, List, Located, Map, ScalarOrTable},
};

#[test]
fn the_published_schema_is_up_to_date() {
    let generator =
        SchemaSettings::draft2020_12().with_transform(RecursiveTransform(forbid_null)).into_generator();
    let generated =
        serde_json::to_string_pretty(&generator.into_root_schema_for::<Document>()).unwrap() + "\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/native.schema.json");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n") == generated,
        "docs/native.schema.json is stale: run `UPDATE_GENERATED=1 cargo test -p zrf-definition`"
    );
}

/// Makes a table require exactly one of some keys.
pub(super) fn one_key_of(keys: &'static [&'static str]) -> impl FnMut(&mut Schema) {
    move |schema| {
        schema.insert("oneOf".into(), keys.iter().map(|key| json!({ "required": [key] })).collect());
    }
}

/// `schemars` allows null for an optional key, but TOML has no null.
fn forbid_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = &types[..] {
            let only = only.clone();
            schema.insert("type".into(), only);
        }
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
        if let [Value::Object(only)] = &choices[..] {
            let only = only.clone();
            schema.remove("anyOf");
            schema.ensure_object().extend(only);
        }
    }
}

/// Implements `JsonSchema` for a generic shape of value. Its schema is written out wherever it is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $shape:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> JsonSchema for $shape {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

inline_schema!([T: JsonSchema] Located<T>, |generator| generator.subschema_for::<T>());

inline_schema!([T: JsonSchema] List<T>, |generator| {
    let item = generator.subschema_for::<T>();
    json_schema!({ "anyOf": [item, { "type": "array", "items": item }] })
});

inline_schema!([T: JsonSchema] Map<T>, |generator| {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
});

inline_schema!([S: JsonSchema, T: JsonSchema] ScalarOrTable<S, T>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<T>()] })
});

inline_schema!([const MIN: u32, const MAX: u32] Bounded<MIN, MAX>, |_| {
    json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
});

inline_schema!([] Decimal, |_| {
    json_schema!({ "type": "number", "minimum": -Decimal::LIMIT, "maximum": Decimal::LIMIT })
});

inline_schema!([const MAX: u32] CountOrLabels<MAX>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<Bounded<1, MAX>>(), { "type": "string" }] })
});
