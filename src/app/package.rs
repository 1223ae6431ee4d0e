//! Gathers all the files of one game into a zip, so that it can be played elsewhere.

use std::{collections::BTreeMap, path::Path};

use super::{
    media::{self, MediaKind},
    picture, saves,
    stage::VariantMenu,
};
use crate::{
    Error, Result, RuleFile, Rules, limits,
    saved_game::SavedGame,
    source::{Compression, Location, components, pack},
};

/// Loading a variant takes time, and the later ones of a long list seldom have pictures of their own.
const MAX_VARIANTS_WITH_MEDIA: usize = 100;

/// A zip with the rule file at its top, and with what that includes, its pictures, its sounds and its solutions.
pub(super) fn zip_of(rules: &Rules) -> Result<Vec<u8>> {
    let location =
        rules.source().location.as_ref().ok_or_else(|| Error::usage("these rules have no file"))?;
    let file = RuleFile::read(location)?;
    let roots: Vec<_> = location.parent().into_iter().chain(location.assets().cloned()).collect();
    let mut files = BTreeMap::new();
    for source in file.sources() {
        let relative = roots.iter().find_map(|root| source.path().strip_prefix(root.path()).ok());
        files.insert(
            zip_path(&relative.unwrap_or(Path::new(&source.name())).to_string_lossy()),
            source.read()?,
        );
    }
    // The page offers every variant of the file.
    let variants = file.variants().filter_map(|variant| Rules::load(variant).ok());
    variants.take(MAX_VARIANTS_WITH_MEDIA).try_for_each(|variant| add_media(&variant, &mut files))?;
    add_media(rules, &mut files)?;

    let zip = pack(files.iter().map(|(path, bytes)| (&**path, &**bytes)), Compression::Deflate)?;
    match reopened(&zip, &location.name(), VariantMenu::of(&file, rules).current) {
        Ok(copy) if copy.source().fingerprint.as_str() == rules.source().fingerprint.as_str() => Ok(zip),
        _ => Err(Error::io(format!("cannot gather the files of {location}"))
            .hint("it has been changed since it was opened, or includes a file from above its folder")),
    }
}

fn reopened(zip: &[u8], name: &str, variant: usize) -> Result<Rules> {
    let root = Location::in_memory("game.zip", zip.into())?;
    let file = RuleFile::read(root.find_files(name).first().unwrap_or(&root))?;
    Rules::load(file.variants().nth(variant).unwrap_or(file.default_variant()))
}

/// Each file goes where the rules look first. One that is no picture, sound or saved game is left out, since the rules
/// may name any file, and the zip is for passing on.
fn add_media(rules: &Rules, files: &mut BTreeMap<String, Vec<u8>>) -> Result<()> {
    for (kind, name) in media::named_files(rules).take(limits::MEDIA_FILES) {
        let path = zip_path(name.as_str());
        if files.contains_key(&path) {
            continue;
        }
        let is_media = |bytes: &Vec<u8>| match kind {
            MediaKind::Sound => media::is_wave(bytes),
            MediaKind::Board | MediaKind::Piece => picture::decoded_size(bytes).is_some(),
        };
        let found =
            media::candidate_files(rules, name.as_str()).filter_map(|file| file.read().ok()).find(is_media);
        files.extend(found.map(|bytes| (path, bytes)));
        if files.values().map(Vec::len).sum::<usize>() > limits::MEDIA_BYTES {
            return Err(Error::limit("the pictures and sounds of this game are too large to pack"));
        }
    }
    let solution = saves::solution_file(rules).and_then(|file| SavedGame::read(file).ok());
    if let Some((saved, name)) = solution.zip(rules.presentation.solution.as_ref()) {
        files.entry(zip_path(name.as_str())).or_insert(saved.bytes);
    }
    Ok(())
}

fn zip_path(written: &str) -> String {
    components(written).filter(|part| *part != ".." && !part.contains(':')).collect::<Vec<_>>().join("/")
}
