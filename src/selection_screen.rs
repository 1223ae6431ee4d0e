//! Selection screens: variants that are menus of other games.

use zrf_base::{
    diagnostic::{Error, Result, shortened},
    source::components,
};
use zrf_rules::{Text, is_url};

use crate::{Game, RuleFile, Rules};

/// What the pieces on the board open, each target once.
pub fn targets(game: &Game) -> Vec<Text> {
    let looks = &game.rules().presentation.pieces;
    let mut targets: Vec<_> =
        game.position().pieces().filter_map(|(_, piece)| looks[piece.kind].open.clone()).collect();
    targets.sort_by(|a, b| a.as_str().cmp(b.as_str()));
    targets.dedup_by(|a, b| a.as_str() == b.as_str());
    targets
}

/// A target as the menu gives it: its variant, or else its file's bare name.
pub fn label(target: &Text) -> &str {
    match target.as_str().split_once('>') {
        Some((_, title)) if !title.is_empty() => title,
        _ if is_url(target) => target.as_str(),
        _ => components(target.as_str()).next_back().unwrap_or_default(),
    }
}

/// The rules that `file.zrf>Variant` names. Without a variant, it is the file's `game`.
pub fn open(rules: &Rules, target: &Text) -> Result<Rules> {
    if is_url(target) {
        return Err(Error::usage(format!("{} is a web page, not a game", shortened(target.as_str()))));
    }
    let (name, title) = target.as_str().split_once('>').unwrap_or((target.as_str(), ""));
    let own = rules.source().location.as_ref();
    let location = match name.trim() {
        "" => own.cloned(),
        name => own.and_then(|own| own.find_near(name).find(|file| file.has_extension("zrf"))),
    };
    let missing = || Error::io(format!("cannot find `{}`", shortened(name))).at(target.span(), "opened here");
    let file = RuleFile::read(&location.ok_or_else(missing)?)?;
    let variant = match title {
        "" => file.variants().find(|variant| variant.is_game()).unwrap_or(file.default_variant()),
        title => file.variant(title)?,
    };
    Rules::load(variant)
}
