//! Takes the files that the user picks, or drops on the page.

use std::collections::BTreeMap;

use super::{
    library::Library,
    protocol::{UploadPurpose, UploadQuery, UploadResult},
    saves,
    state::AppState,
};
use crate::{
    Catalog, Error, Game, Result, RuleFile, limits,
    saved_game::SavedGame,
    source::{Compression, Location, pack},
};

impl AppState {
    /// Takes a saved game, a rule file, a zip or a folder. Unless it can be opened, nothing changes.
    pub fn upload(&mut self, query: &UploadQuery, bytes: Vec<u8>, library: &Library) -> Result<UploadResult> {
        if bytes.len() > limits::UPLOAD_BYTES {
            return Err(Self::too_large(&query.name));
        }
        let location = if query.folder {
            Location::in_memory(&query.name, zip_of_folder(&bytes)?)?
        } else {
            Location::in_memory(&query.name, bytes)?
        };
        let location = location.with_assets(self.assets.as_ref());
        let saved = location.has_extension("zsg").then(|| SavedGame::read(location.clone())).transpose()?;
        let game = match &saved {
            Some(saved) => Some(self.replay(saved, library)?),
            None => main_file(&location)?.map(|file| self.new_game(&file, None)).transpose()?,
        };
        let mut result =
            UploadResult { is_open: game.is_some() && query.purpose != UploadPurpose::Add, game: None };
        if query.purpose != UploadPurpose::Check && saved.is_none() {
            result.game = library.add_upload(location);
        }
        if let Some(game) = game.filter(|_| query.purpose == UploadPurpose::Open) {
            self.open_game(game, saved.as_ref().map(|saved| &*saved.seats), None)?;
        }
        Ok(result)
    }

    pub fn too_large(name: &str) -> Error {
        let advice = format!("the limit is {} MB; `zrf play` can open more", limits::UPLOAD_BYTES >> 20);
        Error::io(format!("{name} is too large")).advice(advice)
    }

    fn replay(&self, saved: &SavedGame, library: &Library) -> Result<Game> {
        let mut candidates = Vec::from_iter(self.current_file());
        candidates.extend(library.files().into_iter().filter(|file| saved.names(file)));
        candidates.extend(self.folder.known_rules(saved));
        saves::replay_upload(saved, &candidates, self.replay_options)
    }
}

/// `None` if there are several games to choose from.
fn main_file(upload: &Location) -> Result<Option<RuleFile>> {
    if !upload.is_folder() {
        return RuleFile::read(upload).map(Some);
    }
    let catalog = Catalog::of(upload.clone());
    let has_zips = !upload.files_below(&["zip"]).is_empty();
    match &catalog.definitions()[..] {
        _ if has_zips => Ok(None),
        [] => catalog.main(),
        _ if !upload.files_below(&["zrf"]).is_empty() => catalog.main(),
        [only] => RuleFile::read(only).map(Some),
        _ => Ok(None),
    }
}

/// A folder is kept as a zip, which is one file and has all the same uses.
fn zip_of_folder(body: &[u8]) -> Result<Vec<u8>> {
    let malformed = || Error::usage("the folder did not arrive whole");
    let (listing, mut rest) =
        body.split_at(body.iter().position(|&byte| byte == b'\n').ok_or_else(malformed)? + 1);
    let listing: Vec<(String, usize)> = serde_json::from_slice(listing).map_err(|_| malformed())?;
    let mut files = BTreeMap::new();
    for (path, size) in &listing {
        files.insert(path.as_str(), rest.split_off(..*size).ok_or_else(malformed)?);
    }
    pack(files, Compression::None)
}
