//! Writes a definition as a section without a parent, so that the section states every rule itself.

mod castling;
mod goals;
mod guesses;
mod pieces;
mod promotion;

use std::{collections::BTreeMap, fmt::Display};

use zrf_base::diagnostic::Origin;

use self::guesses::Guesses;
use super::{COLOURS, TARGET};
use crate::{
    Board, Cells, Definition, PieceId, SEATS, Seat, Zone,
    formats::{
        FenPosition, Letters, Loss, Written, legalize::Legalizer, loss::PROGRAM_DECIDES, variant_name,
    },
};

struct Writer {
    legalizer: Legalizer,
    /// The lines that declare the pieces.
    declarations: Vec<String>,
    /// The lines after those and the board.
    options: Vec<(String, String)>,
    /// The program's name for the type of each piece so far. It is empty for one that needs no declaration.
    type_names: Vec<String>,
    /// For each promoted form, the letter of the type that it moves as.
    form_letters: BTreeMap<PieceId, char>,
    /// The one zone from which all pieces make their first moves.
    double_step_zone: Option<Zone>,
    triple_step_zone: Option<Zone>,
}

pub(in crate::formats) fn write(original: &Definition, number: Option<usize>) -> Written {
    let guessed = write_with(original, number, Guesses::new(original));
    // Options that are guessed one by one may make a combination that the program does not play as it reads.
    if guessed.doubt.is_none() || is_readable(&guessed.text) {
        guessed
    } else {
        write_with(original, number, Guesses::none(original))
    }
}

fn is_readable(text: &str) -> bool {
    let entries = super::read(&Origin::file(String::new(), text.into()));
    entries.is_ok_and(|entries| entries.iter().all(|entry| entry.definition.is_ok()))
}

fn write_with(original: &Definition, number: Option<usize>, mut guesses: Guesses) -> Written {
    let shuffle = guesses.rest.shuffle.take();
    let mut legalizer = match Legalizer::new(&guesses.rest, &TARGET) {
        Ok(legalizer) => legalizer,
        Err(obstacles) => return Written::nothing(original, obstacles),
    };
    legalizer.letters = Letters::new(original);
    if let Some(shuffle) = shuffle {
        let fallback = "the game starts from one array, and any other may be given as a FEN";
        legalizer.lose(
            "a random starting array",
            "leaves that to the program that runs it",
            fallback,
            shuffle.span,
        );
    }
    if let Some(rule) = &guesses.ban_on_drop_mate {
        let reason = "lets that drop be played, and makes it lose";
        legalizer.lose("the ban on mate by a drop", reason, PROGRAM_DECIDES, rule.span.clone());
    }
    if guesses.covers_drops {
        legalizer.definition.hands = original.hands.clone();
    }
    let mut writer = Writer {
        legalizer,
        declarations: Vec::new(),
        options: Vec::new(),
        type_names: Vec::new(),
        form_letters: BTreeMap::new(),
        double_step_zone: None,
        triple_step_zone: None,
    };
    let king = writer.legalizer.keep_one_royal(&guesses.pseudo_royals);
    for id in 0..original.pieces.len() {
        if guesses.wall == Some(id) || !writer.needs_declaration(id) {
            writer.type_names.push(String::new());
        } else {
            writer.write_piece(id, king == Some(id));
        }
    }
    writer.write_double_step();
    writer.write_promotion(king);
    writer.write_promoted_types(&guesses.promoted_types);
    writer.write_castling(king);
    if !guesses.covers_drops {
        writer.write_drops();
    }
    writer.write_endings(king);
    guesses.options.iter().for_each(|(key, value)| writer.set(key, value));

    let Legalizer { definition, letters, .. } = &writer.legalizer;
    let mut start = FenPosition::start(definition);
    start.checks_left = guesses.checks_to_give.map(|checks| [checks; 2]);
    start.castling_rights = guesses.castling_field.clone().unwrap_or(start.castling_rights);
    let mut lines = vec![format!("[{}]", variant_name(&original.title, number))];
    lines.extend(writer.declarations);
    lines.extend([
        format!("maxFile = {}", definition.board.width()),
        format!("maxRank = {}", definition.board.height()),
        format!("startFen = {}", start.to_fen(definition, letters)),
    ]);
    lines.extend(writer.options.iter().map(|(key, value)| format!("{key} = {value}")));
    let doubt = Some(guesses.keys()).filter(|keys| !keys.is_empty()).map(|keys| Loss::of_guess(&keys));
    Written { doubt, ..writer.legalizer.finish(lines.join("\n") + "\n") }
}

impl Writer {
    fn definition(&self) -> &Definition {
        &self.legalizer.definition
    }

    /// It replaces an earlier value.
    fn set(&mut self, key: &str, value: impl Display) {
        self.options.retain(|(known, _)| known != key);
        self.options.push((key.into(), value.to_string()));
    }

    /// Sets `key` with `White` and with `Black` after it.
    fn set_zone(&mut self, key: &str, zone: &Zone) {
        self.set_regions(COLOURS.map(|colour| format!("{key}{colour}")), zone);
    }

    fn set_regions(&mut self, keys: [String; 2], zone: &Zone) {
        for (key, seat) in keys.iter().zip(SEATS) {
            self.set(key, region(&self.definition().board, &zone[seat]));
        }
    }

    /// The letters of a set of pieces, or `-` if it is empty.
    fn letters(&self, pieces: &[PieceId]) -> String {
        let letter = |&id| {
            self.form_letters.get(&id).copied().unwrap_or_else(|| self.legalizer.letters.of(Seat::North, id))
        };
        if pieces.is_empty() { "-".into() } else { pieces.iter().map(letter).collect() }
    }

    fn piece_of_type(&self, type_name: &str) -> Option<PieceId> {
        self.type_names.iter().position(|name| name == type_name)
    }
}

/// Whole ranks as in `*8`, and then the other squares.
fn region(board: &Board, cells: &Cells) -> String {
    let (mut words, mut remaining) = (Vec::new(), cells.clone());
    for north in 0..board.height() {
        let rank = board.rank(north);
        if !rank.is_empty() && rank.is_subset(cells) {
            words.push(format!("*{}", north + 1));
            remaining.retain(|cell| !rank.contains(cell));
        }
    }
    words.extend(remaining.into_iter().map(|cell| board.algebraic_name(cell)));
    if words.is_empty() { "-".into() } else { words.join(" ") }
}
