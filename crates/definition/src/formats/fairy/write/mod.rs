//! Writes a definition as a section without a parent, so that the section states every rule itself.

mod castling;
mod goals;
mod pieces;
mod promotion;

use std::fmt::Display;

use super::{COLOURS, TARGET};
use crate::{
    Board, Cells, Definition, PieceId, SEATS, Seat, Zone,
    formats::{FenPosition, Written, legalize::Legalizer, variant_name},
};

struct Writer {
    legalizer: Legalizer,
    /// The lines that declare the pieces.
    declarations: Vec<String>,
    /// The lines after those and the board.
    options: Vec<String>,
    /// The program's name for the type of each piece that has been declared.
    type_names: Vec<String>,
    /// The one zone from which all pieces make their first moves.
    double_step_zone: Option<Zone>,
    triple_step_zone: Option<Zone>,
}

pub(in crate::formats) fn write(original: &Definition, number: Option<usize>) -> Written {
    let legalizer = match Legalizer::new(original, &TARGET) {
        Ok(legalizer) => legalizer,
        Err(obstacles) => return Written::nothing(original, obstacles),
    };
    let mut writer = Writer {
        legalizer,
        declarations: Vec::new(),
        options: Vec::new(),
        type_names: Vec::new(),
        double_step_zone: None,
        triple_step_zone: None,
    };
    let king = writer.legalizer.keep_one_royal();
    for id in 0..original.pieces.len() {
        writer.write_piece(id, king == Some(id));
    }
    writer.write_double_step();
    writer.write_promotion(king);
    writer.write_castling(king);
    writer.write_drops();
    writer.write_endings(king);

    let Legalizer { definition, letters, .. } = &writer.legalizer;
    let mut lines = vec![format!("[{}]", variant_name(&original.title, number))];
    lines.extend(writer.declarations);
    lines.extend([
        format!("maxFile = {}", definition.board.width()),
        format!("maxRank = {}", definition.board.height()),
        format!("startFen = {}", FenPosition::start(definition).to_fen(definition, letters)),
    ]);
    lines.extend(writer.options);
    writer.legalizer.finish(lines.join("\n") + "\n")
}

impl Writer {
    fn definition(&self) -> &Definition {
        &self.legalizer.definition
    }

    fn set(&mut self, key: &str, value: impl Display) {
        self.options.push(format!("{key} = {value}"));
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
        if pieces.is_empty() { "-".into() } else { self.legalizer.letters.of_all(Seat::North, pieces) }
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
