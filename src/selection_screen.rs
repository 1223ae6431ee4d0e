//! Selection screens: variants that are menus of other games.
//!
//! A piece of a selection screen has a *target*, written `file.zrf`, `file.zrf>Variant` or `>Variant`, or a URL.

use zrf_base::{
    diagnostic::{Error, Result, shortened},
    source::components,
};
use zrf_rules::{Text, interpreter::Position, is_url};

use crate::{RuleFile, Rules, ir};

/// The targets that the pieces of a position open, sorted and without duplicates.
pub fn targets(rules: &ir::Rules, position: &Position) -> Vec<Text> {
    let pieces = &rules.presentation.pieces;
    let mut targets: Vec<_> =
        position.pieces().filter_map(|(_, piece)| pieces[piece.kind].open.clone()).collect();
    targets.sort_by(|a, b| a.as_str().cmp(b.as_str()));
    targets.dedup_by(|a, b| a.as_str() == b.as_str());
    targets
}

/// The text of a target in a menu: its variant, or else its file name without folders.
pub fn label(target: &Text) -> &str {
    match target.as_str().split_once('>') {
        Some((_, title)) if !title.is_empty() => title,
        _ if is_url(target) => target.as_str(),
        _ => components(target.as_str()).next_back().unwrap_or_default(),
    }
}

/// Loads the rules that a target of the selection screen `rules` names. Without a variant, that is the file's `game`.
pub fn open(rules: &Rules, target: &Text) -> Result<Rules> {
    if is_url(target) {
        return Err(Error::usage(format!("{} is a web page, not a game", shortened(target.as_str()))));
    }
    let (name, title) = target.as_str().split_once('>').unwrap_or((target.as_str(), ""));
    let menu_file = rules.source().location.as_ref();
    let location = match name.trim() {
        "" => menu_file.cloned(),
        name => {
            menu_file.and_then(|menu_file| menu_file.find_near(name).find(|file| file.has_extension("zrf")))
        }
    };
    let missing = || Error::io(format!("cannot find `{}`", shortened(name))).at(target.span(), "opened here");
    let file = RuleFile::read(&location.ok_or_else(missing)?)?;
    let variant = match title {
        "" => file.variants().find(|variant| variant.is_game()).unwrap_or(file.default_variant()),
        title => file.variant(title)?,
    };
    Rules::load(variant)
}
