//! Writes a saved game.

use std::path::{Path, PathBuf};

use zrf_base::{
    diagnostic::Result,
    source::{Charset, Location, write_file},
};
use zrf_engine::game::{Edit, Event};
use zrf_rules::Player;

use super::{
    adjudication,
    file::{FINGERPRINT_PREFIX, SAMPLE_MARKER, SIGNATURE, VARIANT_NUMBER_PREFIX},
    start,
};
use crate::{Game, RuleFile, Rules};

const FORMAT_VERSION: &str = "0.02";

impl Game {
    /// Writes the game so far in Zillions' `.zsg` format. The file is replaced whole or not at all.
    ///
    /// It names the rule file by its path from the save's folder, or else by its name alone, since a full path
    /// would reveal the user's name. [`load_with_rules`](Self::load_with_rules) opens a save that is far from its rules.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_file(path.as_ref(), &self.saved(Some(path.as_ref()), |_| true))
    }

    /// The bytes of a saved game. `path` is where it will be written, if that is known, so that it can refer to its rules.
    pub fn saved(&self, path: Option<&Path>, is_human: impl Fn(Player) -> bool) -> Vec<u8> {
        self.saved_with_comment(path, is_human, None)
    }

    /// Like [`saved`](Self::saved), with a comment as the last line. The comment must start with `;`.
    pub fn saved_with_comment(
        &self,
        path: Option<&Path>,
        is_human: impl Fn(Player) -> bool,
        comment: Option<String>,
    ) -> Vec<u8> {
        let rules = self.rules();
        let names = &rules.names;
        let seat =
            |player| if rules.sides().any(|side| side == player) && is_human(player) { 'H' } else { 'C' };
        let seats: String = names.players.ids().map(seat).collect();
        let rules_file = rules_path(rules, path);
        // The path has to be read before the rule file can tell its code page.
        let charset = if rules_file.is_ascii() { rules.source().charset } else { Charset::UTF_8 };

        let mut lines = vec![
            format!("{SIGNATURE} Version {FORMAT_VERSION} {seats}"),
            format!("RulesFile={rules_file}"),
            format!("VariantName={}", rules.title()),
        ];
        lines.extend(rules.source().number.map(|number| format!("{VARIANT_NUMBER_PREFIX}{number}")));
        let sample = if is_sample(rules) { SAMPLE_MARKER } else { "" };
        lines.push(
            format!("{FINGERPRINT_PREFIX} {} {sample}", rules.source().fingerprint.as_str())
                .trim_end()
                .into(),
        );
        let first = self.history().next().map_or(self.position(), |(position, _)| position);
        lines.extend(start::edits(rules, first).into_iter().map(|edit| edit_line(rules, edit)));
        lines.extend(start::facts(rules, first));
        for (number, _, event) in self.numbered_history() {
            match event {
                Event::Step(step) => lines.push(format!("{number}. {}", self.notation(step))),
                Event::Edits(edits) => lines.extend(edits.iter().map(|&edit| edit_line(rules, edit))),
            }
        }
        lines.extend(self.adjudication().map(|end| adjudication::line(rules, end)));
        lines.extend(comment);
        charset.encode(&(lines.join("\r\n") + "\r\n"))
    }
}

fn edit_line(rules: &Rules, (square, piece): Edit) -> String {
    let (names, square) = (&rules.names, &rules.names.squares[square]);
    match piece {
        Some(piece) => format!("({} {} {square})", &names.players[piece.owner], &names.pieces[piece.kind]),
        None => format!("(x {square})"),
    }
}

/// Whether these are the rules of a built-in sample, or of an unchanged copy of one.
fn is_sample(rules: &Rules) -> bool {
    let Some(location) = &rules.source().location else { return false };
    let is_copy = |sample: &Location| {
        let own = rules.source().fingerprint.as_str();
        RuleFile::read(sample).is_ok_and(|sample| sample.default_variant().fingerprint().as_str() == own)
    };
    location.is_built_in() || crate::samples::named(&location.name()).as_ref().is_some_and(is_copy)
}

/// The rule file's path from the save's folder if it is in there, so that both can move together. Otherwise it is
/// only the file's name, since the folders that lead to it may identify the user.
fn rules_path(rules: &Rules, save: Option<&Path>) -> String {
    let Some(location) = &rules.source().location else {
        return Path::new(&rules.source().file_name).file_name().unwrap_or_default().to_string_lossy().into();
    };
    let file = location.absolute_path();
    let reveals_home = |folder: &PathBuf| {
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        home.is_some_and(|home| file.starts_with(&home) && !folder.starts_with(&home))
    };
    let own_folder = || file.ancestors().find(|part| part.is_file())?.parent().map(Path::to_owned);
    let base = save
        .and_then(|save| std::path::absolute(save).ok()?.parent()?.canonicalize().ok())
        .filter(|folder| file.starts_with(folder) && !reveals_home(folder))
        .or_else(|| file.is_absolute().then(own_folder).flatten());
    let relative = match base {
        Some(base) => file.strip_prefix(base).unwrap_or(&file),
        // The file has gone from the disk.
        None if file.is_absolute() => Path::new(file.file_name().unwrap_or_default()),
        None => &file,
    };
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("\\")
}
