//! The metadata: what the game says about itself, and how Ludii draws it.

mod board;
mod figures;

use zrf_rules::{PieceType, Text};

use crate::{
    Writer,
    text::{
        expression::{joined, list},
        names::{quoted_prose, quoted_title},
    },
};

/// The version of Ludii that the output is judged by.
const VERSION: &str = "1.3.12";

/// With a full stop if it has none, since Ludii's texts have no paragraphs.
fn sentence(text: &str) -> String {
    let text = text.trim();
    if text.is_empty() || text.ends_with(['.', '!', '?']) { text.into() } else { format!("{text}.") }
}

impl Writer<'_> {
    pub fn metadata(&self) -> String {
        let names = self.seats.sides.iter().map(|&side| {
            let name = self.source.original.presentation.player_label(&self.rules.names, side);
            format!("(player Name {} {})", self.seats.fixed_role(side), quoted_title(&name))
        });
        let graphics = names.chain(self.board_graphics()).chain(self.piece_graphics());
        format!("(metadata (info {}) (graphics {}))", list(self.information()), list(graphics))
    }

    fn information(&self) -> Vec<String> {
        let original = self.source.original;
        let presentation = &original.presentation;
        let prose = |text: &Option<Text>| text.as_ref().map(Text::displayed).unwrap_or_default();
        let is_declared =
            |&kind: &PieceType| !presentation.is_scaffolding(kind) && !presentation.is_generated(kind);
        let of_piece = |kind: PieceType| {
            let piece = &presentation.pieces[kind];
            let (name, text) =
                (&original.names.pieces[kind], prose(&piece.help.clone().or(piece.description.clone())));
            let text =
                if text.is_empty() || text.starts_with(name) { text } else { format!("{name}: {text}") };
            sentence(&text)
        };
        let mut helps: Vec<_> = presentation.pieces.ids().filter(is_declared).map(of_piece).collect();
        helps.dedup();
        let items = [
            ("description", joined([sentence(&prose(&presentation.history)), prose(&presentation.strategy)])),
            ("rules", joined(std::iter::once(sentence(&prose(&presentation.description))).chain(helps))),
            ("source", self.source.file_name.into()),
            ("version", VERSION.into()),
            ("credit", format!("Converted by zrf from {}.", self.source.file_name)),
        ];
        items
            .into_iter()
            .filter(|(_, text)| !text.trim().is_empty())
            .map(|(ludeme, text)| format!("({ludeme} {})", quoted_prose(&text)))
            .collect()
    }
}
