//! All that the page needs of one variant, and that no move changes.

use std::sync::Arc;

use super::{layout::Layout, media::Media, protocol::Stamp};
use crate::{Game, RuleFile, Rules};

pub(super) struct Stage {
    pub stamp: Stamp,
    pub rules: Arc<Rules>,
    pub media: Media,
    pub layout: Layout,
    pub variants: VariantMenu,
}

/// The variants of the rule file.
#[derive(Default)]
pub(super) struct VariantMenu {
    pub titles: Vec<String>,
    pub current: usize,
}

impl Stage {
    pub fn new(game: &Game, media: Media) -> Self {
        let rules = game.rules().clone();
        let file = rules.source().location.as_ref().and_then(|location| RuleFile::read(location).ok());
        let variants = file.map(|file| VariantMenu::of(&file, &rules)).unwrap_or_default();
        Self { stamp: Stamp::next(), layout: Layout::new(game, &media), rules, media, variants }
    }
}

impl VariantMenu {
    pub fn of(file: &RuleFile, rules: &Rules) -> Self {
        let titles: Vec<_> = file.variants().map(|variant| variant.title().to_owned()).collect();
        let by_title = || titles.iter().position(|title| title == rules.title());
        let current = rules.source().number.map(|number| number - 1).or_else(by_title);
        current.map(|current| Self { titles, current }).unwrap_or_default()
    }
}
