//! The games that the page can open.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::Serialize;
use serde_json::{Value, json};
use zrf::{Catalog, Result, RuleFile, limits, source::Location};

use super::{desk::nth, view};
use crate::user_data::DataFolder;

pub(super) struct Library {
    shelves: Mutex<Shelves>,
    /// Where the recent games are.
    folder: DataFolder,
}

#[derive(Default)]
struct Shelves {
    /// The latest is the last.
    shelves: BTreeMap<usize, Shelf>,
    shelves_made: usize,
    games_seen: usize,
    is_stocked: bool,
}

#[derive(Serialize)]
struct Shelf {
    name: String,
    games: Vec<Entry>,
    #[serde(skip)]
    is_upload: bool,
}

#[derive(Serialize)]
struct Entry {
    id: usize,
    title: String,
    /// From the shelf's folder.
    path: String,
    variants: Vec<String>,
    /// Why the file cannot be read.
    fault: Option<String>,
    #[serde(skip)]
    location: Location,
}

impl Library {
    pub fn new(folder: DataFolder) -> Self {
        Self { shelves: Mutex::default(), folder }
    }

    /// Lists the samples, and the games of a folder or zip. The page shows each as soon as it is read.
    pub fn stock(&self, root: Option<Location>) {
        self.add_shelf("Samples".into(), &zrf::samples::folder(), false);
        if let Some(root) = root {
            self.add_shelf(
                root.absolute_path().file_name().unwrap_or_default().display().to_string(),
                &root,
                false,
            );
        }
        self.lock().is_stocked = true;
    }

    /// It takes the place of an upload of the same name, or of the oldest if there are too many.
    pub fn add_upload(&self, upload: Location) {
        self.add_shelf(upload.name(), &upload, true);
    }

    pub fn files(&self) -> Vec<Location> {
        self.lock().entries().map(|entry| entry.location.clone()).collect()
    }

    pub fn file(&self, id: usize) -> Result<Location> {
        nth(self.lock().entries().filter(|entry| entry.id == id), 0).map(|entry| entry.location.clone())
    }

    pub fn view(&self) -> Value {
        let recent: Vec<_> = self.folder.recent_games().iter().map(view::recent_game).collect();
        let all = self.lock();
        json!({ "recent": recent, "shelves": all.shelves.values().rev().collect::<Vec<_>>(), "isStocked": all.is_stocked })
    }

    fn add_shelf(&self, name: String, root: &Location, is_upload: bool) {
        let shelf = self.lock().make_shelf(Shelf { name, games: Vec::new(), is_upload });
        let add = |location: Location, file: Result<RuleFile>| {
            let mut all = self.lock();
            all.games_seen += 1;
            let entry = Entry::new(all.games_seen, root, location, file);
            all.shelves.entry(shelf).and_modify(|shelf| shelf.games.push(entry));
        };
        let add_file = |file: Location| add(file.clone(), RuleFile::read(&file));
        if !root.is_folder() {
            return add_file(root.clone());
        }
        Catalog::of(root.clone()).entry_points().into_iter().for_each(add_file);
        for zip in root.files_below(&["zip"]).into_iter().filter(Location::is_on_disk) {
            match zip.clone().unzipped() {
                Ok(package) => Catalog::of(package).entry_points().into_iter().for_each(add_file),
                Err(fault) => add(zip, Err(fault)),
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Shelves> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shelves {
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.shelves.values().rev().flat_map(|shelf| &shelf.games)
    }

    fn make_shelf(&mut self, shelf: Shelf) -> usize {
        self.shelves.retain(|_, old| !(old.is_upload && shelf.is_upload && old.name == shelf.name));
        self.shelves_made += 1;
        self.shelves.insert(self.shelves_made, shelf);
        let mut uploads = self.shelves.iter().rev().filter(|(_, shelf)| shelf.is_upload);
        if let Some((&oldest, _)) = uploads.nth(limits::UPLOADS) {
            self.shelves.remove(&oldest);
        }
        self.shelves_made
    }
}

impl Entry {
    fn new(id: usize, root: &Location, location: Location, file: Result<RuleFile>) -> Self {
        let path = location.path().strip_prefix(root.path()).unwrap_or(location.path()).display().to_string();
        let mut entry =
            Self { id, title: location.name(), path, variants: Vec::new(), fault: None, location };
        match file {
            Ok(file) => {
                let shown = |title: &str| {
                    let pair = file.translations().iter().rfind(|pair| pair.original.as_str() == title);
                    pair.map_or(title, |pair| pair.shown.as_str()).to_owned()
                };
                entry.variants = file.variants().map(|variant| shown(variant.title())).collect();
                // The card opens the default variant, so it bears that one's title.
                let title = shown(file.default_variant().title());
                if !title.trim().is_empty() {
                    entry.title = title;
                }
            }
            Err(fault) => entry.fault = Some(fault.to_string()),
        }
        entry
    }
}
