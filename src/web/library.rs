//! The games that the page can open: the samples, the folder that was named, and uploads.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use zrf::{Catalog, Result, RuleFile, limits, source::Location};

use super::{
    protocol::{self, LibraryEntry, not_on_offer},
    view,
};
use crate::user_data::DataFolder;

/// It has a lock of its own, so that reading a large folder does not hold up the game.
pub(super) struct Library {
    contents: Mutex<Contents>,
    /// Where the recent games are.
    folder: DataFolder,
}

#[derive(Default)]
struct Contents {
    /// By id, and so in the order that they were added.
    collections: BTreeMap<usize, Collection>,
    last_collection_id: usize,
    last_game_id: usize,
    is_scan_complete: bool,
}

struct Collection {
    name: String,
    games: Vec<ListedGame>,
    is_upload: bool,
}

struct ListedGame {
    entry: LibraryEntry,
    location: Location,
}

impl Library {
    pub fn new(folder: DataFolder) -> Self {
        Self { contents: Mutex::default(), folder }
    }

    /// Adds the samples, and the games of a folder or zip. Each game is listed as soon as it has been read.
    pub fn scan(&self, root: Option<Location>) {
        self.add_collection("Samples".into(), &zrf::samples::folder(), false);
        if let Some(root) = root {
            let name = root.absolute_path().file_name().unwrap_or_default().display().to_string();
            self.add_collection(name, &root, false);
        }
        self.lock().is_scan_complete = true;
    }

    /// It replaces an upload of the same name, or the oldest upload if there are too many.
    pub fn add_upload(&self, upload: Location) {
        self.add_collection(upload.name(), &upload, true);
    }

    pub fn files(&self) -> Vec<Location> {
        self.lock().games().map(|game| game.location.clone()).collect()
    }

    pub fn file(&self, id: usize) -> Result<Location> {
        let contents = self.lock();
        let game = contents.games().find(|game| game.entry.id == id);
        Ok(game.ok_or_else(not_on_offer)?.location.clone())
    }

    pub fn listing(&self) -> protocol::Library {
        let recent = self.folder.recent_games().iter().map(view::recent_game).collect();
        let contents = self.lock();
        let collections = contents.collections.values().rev().map(|collection| protocol::Collection {
            name: collection.name.clone(),
            games: collection.games.iter().map(|game| game.entry.clone()).collect(),
        });
        protocol::Library {
            recent,
            collections: collections.collect(),
            is_stocked: contents.is_scan_complete,
        }
    }

    fn add_collection(&self, name: String, root: &Location, is_upload: bool) {
        let id = self.lock().insert(Collection { name, games: Vec::new(), is_upload });
        let add = |location: Location, file: Result<RuleFile>| {
            let mut contents = self.lock();
            contents.last_game_id += 1;
            let entry = entry(contents.last_game_id, root, &location, file);
            // A later upload may have replaced the collection in the meantime.
            if let Some(collection) = contents.collections.get_mut(&id) {
                collection.games.push(ListedGame { entry, location });
            }
        };
        let add_file = |file: Location| add(file.clone(), RuleFile::read(&file));
        if !root.is_folder() {
            return add_file(root.clone());
        }
        let add_folder = |folder: Location| {
            let catalog = Catalog::of(folder);
            catalog.entry_points().into_iter().chain(catalog.definitions()).for_each(add_file);
        };
        add_folder(root.clone());
        for zip in root.files_below(&["zip"]).into_iter().filter(Location::is_on_disk) {
            match zip.clone().unzipped() {
                Ok(package) => add_folder(package),
                Err(error) => add(zip, Err(error)),
            }
        }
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
    fn insert(&mut self, collection: Collection) -> usize {
        if collection.is_upload {
            self.collections.retain(|_, old| !(old.is_upload && old.name == collection.name));
        }
        self.last_collection_id += 1;
        self.collections.insert(self.last_collection_id, collection);
        let mut uploads = self.collections.iter().rev().filter(|(_, collection)| collection.is_upload);
        if let Some((&oldest, _)) = uploads.nth(limits::UPLOADS) {
            self.collections.remove(&oldest);
        }
        self.last_collection_id
    }
}

fn entry(id: usize, root: &Location, location: &Location, file: Result<RuleFile>) -> LibraryEntry {
    let path = location.path().strip_prefix(root.path()).unwrap_or(location.path()).display().to_string();
    let mut entry = LibraryEntry { id, title: location.name(), path, variants: Vec::new(), error: None };
    match file {
        Ok(file) => {
            let translated = |title: &str| {
                let pair = file.translations().iter().rfind(|pair| pair.original.as_str() == title);
                pair.map_or(title, |pair| pair.shown.as_str()).to_owned()
            };
            entry.variants = file.variants().map(|variant| translated(variant.title())).collect();
            // The entry opens the default variant, so it has that variant's title.
            let title = translated(file.default_variant().title());
            if !title.trim().is_empty() {
                entry.title = title;
            }
        }
        Err(error) => entry.error = Some(error.to_string()),
    }
    entry
}
