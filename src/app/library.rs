//! The games that the page can open: the samples, the folder that was named, and uploads.

use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{
    protocol::{self, LibraryEntry, not_on_offer},
    user_data::DataFolder,
    view,
};
use crate::{
    Catalog, Game, Result, RuleFile, Rules, limits,
    source::{Location, checksum},
};

/// The folder of the user's data that has the uploads, if they are kept.
const KEPT_FOLDER: &str = "library";

/// It has a lock of its own, so that reading a large folder does not hold up the game. Files are only noted when they
/// are added, and the host has them read one at a time by [`scan_next`](Self::scan_next).
pub struct Library {
    contents: Mutex<Contents>,
    /// Where the recent games are.
    folder: DataFolder,
    keeps_uploads: bool,
}

#[derive(Default)]
struct Contents {
    /// By id, and so in the order that they were added.
    collections: BTreeMap<usize, Collection>,
    last_collection_id: usize,
    last_game_id: usize,
    /// The files and folders that are still to be read, each with its collection.
    unread: VecDeque<(usize, Location)>,
    /// How many are being read now.
    in_progress: usize,
}

struct Collection {
    name: String,
    root: Location,
    games: Vec<ListedGame>,
    is_upload: bool,
    /// How much more the zips within an upload may hold. Each is unpacked into memory.
    inner_bytes_left: usize,
}

struct ListedGame {
    entry: LibraryEntry,
    location: Location,
}

impl Library {
    /// It has the samples, the games of `root`, and if it `keeps_uploads` those of earlier runs.
    pub fn new(folder: DataFolder, root: Option<Location>, keeps_uploads: bool) -> Self {
        let mut contents = Contents::default();
        contents.insert("Samples".into(), crate::samples::folder(), false);
        if let Some(root) = root {
            contents.insert(
                root.absolute_path().file_name().unwrap_or_default().display().to_string(),
                root,
                false,
            );
        }
        let mut kept = if keeps_uploads { folder.0.list(Path::new(KEPT_FOLDER)) } else { Vec::new() };
        kept.sort_by_key(|&(_, modified)| modified);
        for (file, _) in kept {
            let bytes = folder.0.read(&Path::new(KEPT_FOLDER).join(&file)).unwrap_or_default();
            if let Some(upload) =
                file.split_once(' ').and_then(|(_, name)| Location::in_memory(name, bytes).ok())
            {
                contents.insert(upload.name(), upload, true);
            }
        }
        Self { contents: contents.into(), folder, keeps_uploads }
    }

    /// Returns the id of its first game. Unless uploads are kept, it replaces one of the same name, and the oldest if
    /// there are too many.
    pub(super) fn add_upload(&self, upload: Location) -> Option<usize> {
        if let Some(bytes) = upload.upload().filter(|_| self.keeps_uploads) {
            // The game can be played all the same, and its autosave will tell that nothing can be stored.
            _ = self.folder.0.write(&kept_path(&upload), bytes);
        }
        let mut contents = self.lock();
        contents.collections.retain(|_, old| {
            let is_namesake = old.is_upload && old.name == upload.name();
            !is_namesake || self.keeps_uploads && old.root.upload() != upload.upload()
        });
        let id = contents.insert(upload.name(), upload, true);
        let mut uploads = contents.collections.iter().rev().filter(|(_, collection)| collection.is_upload);
        if let Some((&oldest, _)) = uploads.nth(limits::UPLOADS).filter(|_| !self.keeps_uploads) {
            contents.collections.remove(&oldest);
        }
        drop(contents);
        let first_game = || Some(self.lock().collections.get(&id)?.games.first()?.entry.id);
        while first_game().is_none() && self.scan_next() {}
        first_game()
    }

    pub(super) fn forget(&self, id: usize) -> Result<()> {
        let mut contents = self.lock();
        let upload = contents.collections.get(&id).filter(|collection| collection.is_upload);
        let path = kept_path(&upload.ok_or_else(not_on_offer)?.root);
        contents.collections.remove(&id);
        if self.keeps_uploads { self.folder.0.remove(&path) } else { Ok(()) }
    }

    /// Every rule file, also those that have not been read yet.
    pub(super) fn files(&self) -> Vec<Location> {
        let contents = self.lock();
        let unread = contents.unread.iter().flat_map(|(_, location)| {
            if location.is_folder() {
                location.files_below(&["zrf", "toml", "ini"])
            } else {
                vec![location.clone()]
            }
        });
        contents.games().map(|game| game.location.clone()).chain(unread).collect()
    }

    pub(super) fn file(&self, id: usize) -> Result<Location> {
        let contents = self.lock();
        let game = contents.games().find(|game| game.entry.id == id);
        Ok(game.ok_or_else(not_on_offer)?.location.clone())
    }

    pub fn listing(&self) -> protocol::Library {
        let recent = self.folder.recent_games().iter().map(view::recent_game).collect();
        let contents = self.lock();
        let collections = contents.collections.iter().rev().map(|(&id, collection)| protocol::Collection {
            id,
            name: collection.name.clone(),
            is_upload: collection.is_upload,
            games: collection.games.iter().map(|game| game.entry.clone()).collect(),
        });
        let is_stocked = contents.unread.is_empty() && contents.in_progress == 0;
        protocol::Library { recent, collections: collections.collect(), is_stocked }
    }

    /// Reads one more file or folder, the last added first, and returns whether there was one.
    pub fn scan_next(&self) -> bool {
        let mut contents = self.lock();
        let Some((id, location)) = contents.unread.pop_front() else { return false };
        // A later upload may have replaced the collection.
        let Some(root) = contents.collections.get(&id).map(|collection| collection.root.clone()) else {
            return true;
        };
        contents.in_progress += 1;
        drop(contents);

        let is_inner_zip = location.has_extension("zip") && !location.is_folder();
        let opened = if is_inner_zip { self.unzipped(id, &location) } else { Ok(location.clone()) };
        let (members, game) = match opened {
            Ok(folder) if folder.is_folder() => (members_of(&folder, !is_inner_zip), None),
            opened => {
                (Vec::new(), Some(entry(&root, &location, opened.and_then(|file| RuleFile::read(&file)))))
            }
        };

        let mut contents = self.lock();
        contents.in_progress -= 1;
        contents.last_game_id += 1;
        let game_id = contents.last_game_id;
        members.into_iter().rev().for_each(|member| contents.unread.push_front((id, member)));
        if let Some((entry, collection)) = game.zip(contents.collections.get_mut(&id)) {
            collection.games.push(ListedGame { entry: LibraryEntry { id: game_id, ..entry }, location });
        }
        true
    }

    fn unzipped(&self, collection: usize, zip: &Location) -> Result<Location> {
        if zip.is_on_disk() {
            return zip.clone().unzipped();
        }
        let bytes = zip.read()?;
        let mut contents = self.lock();
        let left = &mut contents.collections.get_mut(&collection).ok_or_else(not_on_offer)?.inner_bytes_left;
        *left = left.checked_sub(bytes.len()).ok_or_else(|| super::AppState::too_large(&zip.name()))?;
        Location::in_memory(&zip.name(), bytes).map(|package| package.with_assets(zip.assets()))
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn games(&self) -> impl Iterator<Item = &ListedGame> {
        self.collections.values().rev().flat_map(|collection| &collection.games)
    }

    /// Returns the id of the new collection.
    fn insert(&mut self, name: String, root: Location, is_upload: bool) -> usize {
        self.last_collection_id += 1;
        self.unread.push_front((self.last_collection_id, root.clone()));
        let collection =
            Collection { name, root, games: Vec::new(), is_upload, inner_bytes_left: limits::UPLOAD_BYTES };
        self.collections.insert(self.last_collection_id, collection);
        self.last_collection_id
    }
}

/// Different files may have one name.
fn kept_path(upload: &Location) -> PathBuf {
    Path::new(KEPT_FOLDER).join(format!(
        "{} {}",
        checksum(upload.upload().unwrap_or_default()),
        upload.name()
    ))
}

/// Zips are opened only one deep, since one may hold itself.
fn members_of(folder: &Location, with_zips: bool) -> Vec<Location> {
    let catalog = Catalog::of(folder.clone());
    let zips = if with_zips { folder.files_below(&["zip"]) } else { Vec::new() };
    catalog.entry_points().into_iter().chain(catalog.definitions()).chain(zips).collect()
}

fn entry(root: &Location, location: &Location, file: Result<RuleFile>) -> LibraryEntry {
    let path = location.path().strip_prefix(root.path()).unwrap_or(location.path()).display().to_string();
    let mut entry =
        LibraryEntry { id: 0, title: location.name(), opens: None, path, variants: Vec::new(), error: None };
    let tried = file.and_then(|file| {
        let translated = |title: &str| {
            let pair = file.translations().iter().rfind(|pair| pair.original.as_str() == title);
            pair.map_or(title, |pair| pair.shown.as_str()).trim().to_owned()
        };
        entry.variants = file.variants().map(|variant| translated(variant.title())).collect();
        let game = file.variants().find(|variant| variant.is_game()).unwrap_or(file.default_variant());
        let [title, default] = [game, file.default_variant()].map(|variant| translated(variant.title()));
        // The game that a file begins with may be only the base of the one that it is named after.
        let stem = letters_of(&location.path().file_stem().unwrap_or_default().to_string_lossy());
        let resembles_file =
            |title: &str| letters_of(title).iter().zip(&stem).take_while(|(one, other)| one == other).count();
        let title = if resembles_file(&default) > resembles_file(&title) { default.clone() } else { title };
        entry.opens = Some(default).filter(|default| *default != title);
        if !title.is_empty() {
            entry.title = title;
        }
        // The samples are known to play, and trying them would hold up the start.
        if location.is_built_in() {
            Ok(())
        } else {
            Game::new(Rules::load(file.default_variant())?).map(drop)
        }
    });
    LibraryEntry { error: tried.err().map(|error| error.to_string()), ..entry }
}

fn letters_of(text: &str) -> Vec<char> {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}
