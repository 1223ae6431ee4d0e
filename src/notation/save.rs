//! Writes a saved game.

use std::path::Path;

use super::{
    saved_game::{SIGNATURE, VARIANT_NUMBER},
    start,
};
use crate::{
    diagnostic::Result,
    engine::Position,
    game::{Edit, Event, Game},
    rules::{Player, Rules},
    source::{Charset, write_atomically},
};

const FORMAT_VERSION: &str = "0.02";

impl Game {
    /// Writes the game so far in Zillions' `.zsg` format. The file is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with_seats(path.as_ref(), |_| true)
    }

    pub(crate) fn save_with_seats(&self, path: &Path, is_human: impl Fn(Player) -> bool) -> Result<()> {
        write_atomically(path, &self.saved(Some(path), is_human))
    }

    /// The bytes of a saved game that will lie at `path`, or at a place unknown.
    pub(crate) fn saved(&self, path: Option<&Path>, is_human: impl Fn(Player) -> bool) -> Vec<u8> {
        let rules = self.rules();
        let names = &rules.names;
        let seat =
            |player| if rules.sides().any(|side| side == player) && is_human(player) { 'H' } else { 'C' };
        let seats: String = names.players.ids().map(seat).collect();
        let rules_file = rules_path(rules, path);
        // The path has to be read before the rule file can tell its code page.
        let charset = if rules_file.is_ascii() { rules.source.charset } else { Charset::UTF_8 };

        let mut lines = vec![
            format!("{SIGNATURE} Version {FORMAT_VERSION} {seats}"),
            format!("RulesFile={rules_file}"),
            format!("VariantName={}", rules.title()),
        ];
        lines.extend(rules.source.number.map(|number| format!("{VARIANT_NUMBER}{number}")));
        let first = self.history().next().map_or(self.position(), |(position, _)| position);
        lines.extend(start::edits(rules, first).into_iter().map(|edit| edit_line(rules, edit)));
        lines.extend(start::facts(rules, first));
        for (number, _, event) in self.numbered_history() {
            match event {
                Event::Step(step) => lines.push(format!("{number}. {}", self.notation(step))),
                Event::Edits(edits) => lines.extend(edits.iter().map(|&edit| edit_line(rules, edit))),
            }
        }
        charset.encode(&(lines.join("\r\n") + "\r\n"))
    }

    /// The history with move numbers, which rise each time play arrives at the repeat point.
    pub(crate) fn numbered_history(&self) -> impl Iterator<Item = (usize, &Position, &Event)> + Clone {
        let (mut number, mut follows_step) = (1, false);
        self.history().map(move |(position, event)| {
            if follows_step && begins_round(self.rules(), position) {
                number += 1;
            }
            follows_step = matches!(event, Event::Step(_));
            (number, position, event)
        })
    }
}

fn edit_line(rules: &Rules, (square, piece): Edit) -> String {
    let (names, square) = (&rules.names, &rules.names.squares[square]);
    match piece {
        Some(piece) => format!("({} {} {square})", &names.players[piece.owner], &names.pieces[piece.kind]),
        None => format!("(x {square})"),
    }
}

/// Whether play stands at the repeat point of the turn order.
pub(crate) fn begins_round(rules: &Rules, position: &Position) -> bool {
    position.turn == rules.repeat_from && position.chain.is_none()
}

/// The rule file's path from the save's folder if it is in there, so that both can move together.
fn rules_path(rules: &Rules, save: Option<&Path>) -> String {
    let Some(file) = &rules.source.location else { return rules.source.file_name.clone() };
    let file = file.absolute_path();
    let folder = save.and_then(|save| std::path::absolute(save).ok()?.parent()?.canonicalize().ok());
    match folder.and_then(|folder| file.strip_prefix(folder).ok()) {
        Some(relative) => relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("\\"),
        None => dunce::simplified(&file).to_string_lossy().into(),
    }
}
