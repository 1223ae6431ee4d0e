//! Lays out the [model](super::model) as TOML in the style of the manual: a section for each top-level table, each
//! piece and each goal, and inline tables within those.

use serde::Serialize;
use toml::{Table, Value};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};
use zrf_base::diagnostic::{Error, Result};

use super::model::Document;

const LINE_WIDTH: usize = 110;
/// The room that is left for a key and its `=` when deciding whether a value fits on a line.
const KEY_WIDTH: usize = 12;
/// A long string is broken at the first word that starts beyond this column.
const STRING_BREAK_COLUMN: usize = 90;
const INDENT: &str = "  ";
/// The top-level tables each of whose entries gets a section of its own, as in `[pieces.King]`.
const NESTED_SECTIONS: [&str; 2] = ["pieces", "counters"];
/// The top-level keys that hold running text.
const PROSE_KEYS: [&str; 1] = ["description"];

pub(super) fn document(document: &Document) -> Result<String> {
    let root = Table::try_from(document)
        .map_err(|cause| Error::invalid(format!("the definition cannot be written as TOML: {cause}")))?;
    let (mut header, mut sections) = (String::new(), Vec::new());
    for (key, value) in &root {
        match value {
            Value::Table(entries) if NESTED_SECTIONS.contains(&key.as_str()) => {
                for (name, entry) in entries {
                    let heading = format!("[{key}.{}]", name.to_toml_key());
                    sections.extend(entry.as_table().map(|table| section(&heading, table)));
                }
            }
            Value::Table(table) if table.is_empty() => {}
            Value::Table(table) => sections.push(section(&format!("[{key}]"), table)),
            Value::Array(items) if items.iter().all(Value::is_table) => {
                let heading = format!("[[{key}]]");
                sections
                    .extend(items.iter().filter_map(Value::as_table).map(|table| section(&heading, table)));
            }
            Value::String(text) if PROSE_KEYS.contains(&key.as_str()) => {
                header += &format!("{key} = {}\n", prose(text));
            }
            _ => header += &line(key, value),
        }
    }
    sections.insert(0, header);
    Ok(sections.join("\n"))
}

/// How long a part of the model is when it is written on one line.
pub(super) fn inline_width(value: &impl Serialize) -> usize {
    Value::try_from(value).map_or(0, |value| inline(&value).len())
}

fn section(heading: &str, table: &Table) -> String {
    let lines: String = table.iter().map(|(key, value)| line(key, value)).collect();
    format!("{heading}\n{lines}")
}

/// An array that is too long gets a line for each item.
fn line(key: &str, value: &Value) -> String {
    let text = match value {
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(array_item).collect();
            let one_line = format!("[{}]", items.join(", "));
            if fits(one_line.len()) && !one_line.contains('\n') {
                one_line
            } else {
                multiline_array(&items, "")
            }
        }
        _ => inline(value),
    };
    format!("{} = {text}\n", key.to_toml_key())
}

/// If a table holds an array of tables that is too long, such as the legs of a move, that array comes last and gets
/// a line for each item.
fn array_item(value: &Value) -> String {
    let nested = value.as_table().and_then(|table| {
        let (key, items) = table.iter().find_map(|(key, value)| Some((key, value.as_array()?)))?;
        items.iter().any(Value::is_table).then_some((table, key, items))
    });
    let Some((table, array_key, items)) = nested else { return inline(value) };
    let mut others: Vec<_> = table.iter().filter(|(key, _)| *key != array_key).map(inline_entry).collect();
    if fits(braced(&others).len() + inline(&table[array_key]).len()) {
        return inline(value);
    }
    let items: Vec<_> = items.iter().map(inline).collect();
    others.push(format!("{array_key} = {}", multiline_array(&items, INDENT)));
    braced(&others)
}

fn fits(width: usize) -> bool {
    KEY_WIDTH + width <= LINE_WIDTH
}

fn multiline_array(items: &[String], margin: &str) -> String {
    let lines: String = items.iter().map(|item| format!("{margin}{INDENT}{item},\n")).collect();
    format!("[\n{lines}{margin}]")
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Integer(number) => number.to_toml_value(),
        Value::Float(number) => number.to_toml_value(),
        Value::Boolean(flag) => flag.to_toml_value(),
        Value::Datetime(datetime) => datetime.to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Table(table) => braced(&table.iter().map(inline_entry).collect::<Vec<_>>()),
    }
}

fn inline_entry((key, value): (&String, &Value)) -> String {
    format!("{} = {}", key.to_toml_key(), inline(value))
}

fn braced(entries: &[String]) -> String {
    format!("{{ {} }}", entries.join(", "))
}

fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// A long text becomes a multi-line string.
fn prose(text: &str) -> String {
    let one_line = quoted(text);
    if "description = ".len() + one_line.len() <= LINE_WIDTH {
        return one_line;
    }
    format!("\"\"\"\n{}\"\"\"", text.split('\n').map(paragraph).collect::<Vec<_>>().join("\n"))
}

/// It is escaped, and broken into lines that a backslash at the end of each joins again.
fn paragraph(text: &str) -> String {
    let one_line = quoted(text);
    let mut rest = &one_line[1..one_line.len() - 1];
    let mut lines = Vec::new();
    loop {
        // TOML drops all white space after the backslash, so a line may end only before the start of a word.
        let mut after_spaces = rest.match_indices(' ').map(|(index, _)| index + 1);
        let Some(end) = after_spaces
            .find(|&end| end > STRING_BREAK_COLUMN && rest[end..].starts_with(|next| next != ' '))
        else {
            break;
        };
        lines.push(&rest[..end]);
        rest = &rest[end..];
    }
    lines.push(rest);
    lines.join("\\\n")
}
