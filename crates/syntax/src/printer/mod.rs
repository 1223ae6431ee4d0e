//! Prints [`Rules`] as a ZRF file.
//!
//! The modules here decide only where lines must start. Indentation and wrapping are left to the formatter.

mod board;
mod code;
mod goal;
mod macros;

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, Errors, Result};
use zrf_rules::{
    Attribute, BeyondZrf, Direction, Id, Passing, PieceType, Placement, Region, Rules, Step, Table, Text,
    Turn, program::Block,
};

use self::macros::MacroTable;
use crate::format::lay_out;

/// The width at which prose is wrapped, which leaves room for its indentation and keyword.
const PROSE_WIDTH: usize = 96;

/// Prints rules as a ZRF file with one game, which plays the same moves in the same order.
///
/// Blocks that differ only in their directions and squares become calls of one macro. It fails on each rule that
/// [ZRF cannot express](Rules::beyond_zrf).
pub fn print_rules(rules: &Rules) -> Result<String> {
    let mut errors = Errors::default();
    for BeyondZrf { extension, span, .. } in rules.beyond_zrf() {
        let error = Error::invalid(format!("ZRF cannot express {extension}"));
        errors.push(match &span {
            Some(span) => error.at(span, ""),
            None => error,
        });
    }
    errors.finish()?;

    let mut printer =
        Printer { rules, macros: MacroTable::new(rules), used_directions: FxHashSet::default() };
    let attributes = attribute_declarations(rules);
    let pieces: Vec<_> = rules.pieces.ids().map(|piece| printer.piece(piece, &attributes[piece])).collect();
    let goals: Vec<_> =
        rules.end_conditions.iter().map(|condition| printer.end_condition(condition)).collect();

    // The board is printed last, since it leaves out directions that turned out to be unused.
    let mut sections = vec![printer.heading(), printer.board(), printer.setup()];
    sections.extend(pieces);
    sections.push(goals.join("\n"));
    sections.retain(|section| !section.is_empty());

    let mut top_level = vec![r#"(version "2.0")"#.to_owned()];
    top_level.extend(Some(crate::directives::printed(rules).join("\n")).filter(|lines| !lines.is_empty()));
    top_level.extend(translations(rules));
    top_level.extend(printer.macros.definitions());
    top_level.push(format!("(game\n{})", sections.join("\n\n")));
    Ok(lay_out(&top_level.join("\n\n")))
}

struct Printer<'r> {
    rules: &'r Rules,
    macros: MacroTable,
    /// The directions that the blocks and goals printed so far have named.
    used_directions: FxHashSet<Direction>,
}

impl<'r> Printer<'r> {
    /// The sections of the game that come before its board.
    fn heading(&self) -> String {
        let Rules { title, names, presentation, priorities, plug_in, .. } = self.rules;
        let mut lines = vec![list("title", [quoted(&title.replace('\n', " "))])];
        lines.extend(prose_section("description", &presentation.description));
        lines.extend(prose_section("history", &presentation.history));
        lines.extend(prose_section("strategy", &presentation.strategy));
        lines.extend(string_section("music", &presentation.music));
        lines.extend(string_section("solution", &presentation.solution));
        lines.extend(string_section("engine", plug_in));
        for (sound, file) in &presentation.sounds {
            lines.push(list(sound.keyword(), [quoted(file.as_str())]));
        }
        lines.push(list("players", names.players.iter()));
        lines.push(self.turn_order());
        lines.extend(nonempty_list("move-priorities", priorities.iter().map(|&id| &names.move_types[id])));
        for (name, value) in options(self.rules) {
            lines.push(format!("(option {} {value})", quoted(name)));
        }
        lines.join("\n")
    }

    fn turn_order(&self) -> String {
        let names = &self.rules.names;
        let entry = |&Turn { player, owner, move_type }: &Turn| {
            let move_type = move_type.map(|id| &names.move_types[id]);
            // Without the owner before it, a move type with a player's name would be read as the owner.
            let needs_owner =
                owner != player || move_type.is_some_and(|name| names.players.get(name).is_some());
            let owner = needs_owner.then(|| &names.players[owner]);
            form(&names.players[player], owner.into_iter().chain(move_type))
        };
        let mut entries: Vec<_> = self.rules.turns.iter().map(entry).collect();
        if self.rules.repeat_from > 0 {
            entries.insert(self.rules.repeat_from, "repeat".into());
        }
        list("turn-order", entries)
    }

    /// Empty if the game starts without pieces.
    fn setup(&self) -> String {
        let names = &self.rules.names;
        let entry = |placement: &Placement| {
            let mut places: Vec<_> =
                placement.squares.iter().map(|&id| names.squares[id].to_owned()).collect();
            if placement.in_store > 0 {
                places.push(format!("off {}", placement.in_store));
            }
            list(&names.pieces[placement.piece], places)
        };
        let by_owner = self.rules.setup.chunk_by(|one, next| one.owner == next.owner);
        let armies: Vec<_> =
            by_owner.map(|army| list(&names.players[army[0].owner], army.iter().map(entry))).collect();
        if armies.is_empty() { String::new() } else { multiline_list("board-setup", &armies) }
    }

    fn piece(&mut self, id: PieceType, attributes: &[Attribute]) -> String {
        let (names, rules, look) =
            (&self.rules.names, &self.rules.pieces[id], &self.rules.presentation.pieces[id]);
        let mut lines = vec![list("name", [&names.pieces[id]])];
        if look.is_dummy {
            lines.push("(dummy)".into());
        }
        lines.extend(prose_section("help", &look.help));
        lines.extend(prose_section("description", &look.description));
        lines.extend(string_section("notation", &look.notation));
        lines.extend(string_section("open", &look.open));
        let mut images = Vec::new();
        for (&owner, files) in &look.images {
            images.push(names.players[owner].to_owned());
            images.extend(files.iter().map(|file| quoted(file.as_str())));
        }
        lines.extend(nonempty_list("image", images));
        for &attribute in attributes {
            let initial = initial_value(self.rules, id, attribute);
            lines.push(format!("(attribute {} {initial})", &names.attributes[attribute]));
        }
        let moves: Vec<_> = rules.moves.iter().map(|block| (block, BlockKind::Move)).collect();
        let drops: Vec<_> =
            rules.drops.iter().map(|drop| (&drop.block, BlockKind::Drop(drop.region))).collect();
        lines.extend(self.block_sections("moves", &moves));
        lines.extend(self.block_sections("drops", &drops));
        multiline_list("piece", &lines)
    }

    /// A `move-type` lasts to the end of its section, so blocks without one start a new section.
    fn block_sections(&mut self, keyword: &str, blocks: &[(&Block, BlockKind)]) -> Vec<String> {
        let mut sections: Vec<Vec<String>> = Vec::new();
        for group in blocks.chunk_by(|(one, _), (next, _)| one.move_type == next.move_type) {
            let move_type = group[0].0.move_type;
            let calls: Vec<_> = group.iter().map(|&(block, kind)| self.block_call(block, kind)).collect();
            let mut lines =
                Vec::from_iter(move_type.map(|id| list("move-type", [&self.rules.names.move_types[id]])));
            lines.push(calls.join(" "));
            match sections.last_mut() {
                Some(section) if move_type.is_some() => section.extend(lines),
                _ => sections.push(lines),
            }
        }
        sections.iter().map(|lines| multiline_list(keyword, lines)).collect()
    }

    fn block_call(&mut self, block: &Block, kind: BlockKind) -> String {
        let template = code::template(self, block, kind);
        let name = self.macros.name_for(template.body, || macros::suggested_name(self.rules, block, kind));
        list(name, template.arguments)
    }

    /// The name of a step's direction, which must then be on the printed board.
    fn use_direction(&mut self, step: Step) -> &'r str {
        let (Step::Along(direction) | Step::Against(direction)) = step;
        self.used_directions.insert(direction);
        &self.rules.names.directions[direction]
    }

    fn region(&self, region: Region) -> &'r str {
        match region {
            Region::Square(square) => &self.rules.names.squares[square],
            Region::Zone(zone) => &self.rules.names.zones[zone],
        }
    }
}

#[derive(Clone, Copy)]
enum BlockKind {
    Move,
    /// With the squares on which it runs, if not all.
    Drop(Option<Region>),
}

/// A step, given the text for its direction.
fn step_text(step: Step, direction: &str) -> String {
    match step {
        Step::Along(_) => direction.into(),
        Step::Against(_) => list("opposite", [direction]),
    }
}

fn initial_value(rules: &Rules, piece: PieceType, attribute: Attribute) -> bool {
    rules.pieces[piece].attributes >> attribute.index() & 1 == 1
}

/// The attributes that each piece declares: those that it starts with, and those that no piece starts with.
///
/// Saved games hold the numbers of attributes, which ZRF counts back from the last declaration. If these declarations
/// would number them differently, the last piece declares them all.
fn attribute_declarations(rules: &Rules) -> Table<PieceType, Vec<Attribute>> {
    let mut descending: Vec<_> = rules.names.attributes.ids().collect();
    descending.reverse();
    let declared_by = |piece: PieceType| -> Vec<_> {
        let is_declared = |&attribute: &Attribute| {
            initial_value(rules, piece, attribute)
                || !rules.pieces.ids().any(|any| initial_value(rules, any, attribute))
        };
        descending.iter().copied().filter(is_declared).collect()
    };
    let mut declarations: Vec<_> = rules.pieces.ids().map(declared_by).collect();
    let numbered: IndexSet<_> = declarations.iter().flatten().rev().copied().collect();
    if !numbered.is_sorted()
        && let Some(last) = declarations.last_mut()
    {
        *last = descending;
    }
    declarations.into_iter().collect()
}

/// Every option that is not at its default. For those that change the rules, [`Rules::options`] decides.
fn options(rules: &Rules) -> BTreeMap<&str, &str> {
    let options = rules.options;
    let mut all: BTreeMap<_, _> =
        rules.presentation.settings.iter().map(|(name, value)| (&**name, &**value)).collect();
    let switches = [
        ("pass turn", options.pass_turn != Passing::Never),
        ("pass partial", options.pass_partial),
        ("maximal captures", options.maximal_captures),
        ("recycle captures", options.recycle_captures),
        ("recycle promotions", options.recycle_promotions),
        ("include off-pieces", options.include_off_pieces),
        ("discard cascades", options.discard_cascades),
        ("selection screen", options.selection_screen),
    ];
    for (name, is_on) in switches {
        if is_on || all.contains_key(name) {
            all.insert(name, if is_on { "true" } else { "false" });
        }
    }
    if options.pass_turn == Passing::Forced {
        all.insert("pass turn", "forced");
    }
    all
}

fn translations(rules: &Rules) -> Option<String> {
    let pairs = rules.presentation.translations.iter();
    let mut lines: Vec<_> = pairs.map(|(original, shown)| list(&quoted(original), [quoted(shown)])).collect();
    lines.sort();
    (!lines.is_empty()).then(|| multiline_list("translate", &lines))
}

/// `(head item…)`
fn list(head: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = format!("({head}");
    for item in items {
        text.extend([" ", item.as_ref()]);
    }
    text + ")"
}

fn nonempty_list(head: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let mut items = items.into_iter().peekable();
    items.peek().is_some().then(|| list(head, items))
}

/// A keyword with its arguments. It has no parentheses if it has no arguments.
fn form(keyword: &str, arguments: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    nonempty_list(keyword, arguments).unwrap_or_else(|| keyword.into())
}

fn multiline_list(head: &str, lines: &[String]) -> String {
    format!("({head}\n{})", lines.join("\n"))
}

/// A ZRF string has no escapes, and a backquote stands for a quotation mark. So no text can end its string early.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "`"))
}

fn string_section(keyword: &str, text: &Option<Text>) -> Option<String> {
    Some(list(keyword, [quoted(text.as_ref()?.as_str())]))
}

/// Prose is wrapped, since a single line break in it is displayed as a space.
fn prose_section(keyword: &str, text: &Option<Text>) -> Option<String> {
    let mut wrapped = String::new();
    for (index, line) in text.as_ref()?.as_str().lines().enumerate() {
        // The rest of the current line. A line of the text starts a new one, unless it is the first.
        let mut room = if index == 0 { PROSE_WIDTH } else { 0 };
        for word in line.split_ascii_whitespace() {
            if !wrapped.is_empty() && word.len() >= room {
                wrapped += "\n    ";
                room = PROSE_WIDTH;
            } else if !wrapped.is_empty() {
                wrapped.push(' ');
            }
            wrapped += word;
            room = room.saturating_sub(word.len() + 1);
        }
        if line.trim().is_empty() {
            wrapped.push('\n');
        }
    }
    Some(list(keyword, [quoted(&wrapped)]))
}
