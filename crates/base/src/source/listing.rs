use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use rustc_hash::FxHashMap;

use super::names::{folded, is_short_name_of};

/// A cache that has grown beyond this is emptied.
const CACHED_FOLDERS: usize = 1_024;

/// The names in a folder, indexed so that a lookup in any case does not go through them all.
pub(super) struct Listing {
    /// Sorted.
    pub names: Vec<OsString>,
    by_folded_name: FxHashMap<String, Vec<usize>>,
}

impl Listing {
    pub fn new(names: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut names: Vec<OsString> = names.into_iter().map(Into::into).collect();
        names.sort();
        names.dedup();
        let mut by_folded_name = FxHashMap::<_, Vec<_>>::default();
        for (index, name) in names.iter().enumerate() {
            by_folded_name.entry(folded(&name.to_string_lossy())).or_default().push(index);
        }
        Self { names, by_folded_name }
    }

    /// The names that Windows would take `wanted` to mean: in any case, or else as their 8.3 name.
    pub fn matching(&self, wanted: &str) -> Vec<&OsString> {
        match self.by_folded_name.get(&folded(wanted)) {
            Some(indices) => indices.iter().map(|&index| &self.names[index]).collect(),
            None if wanted.contains('~') => {
                self.names.iter().filter(|name| is_short_name_of(wanted, &name.to_string_lossy())).collect()
            }
            None => Vec::new(),
        }
    }
}

/// When a folder last changed, or `None` if it never does.
type Version = Option<SystemTime>;

/// Each rule file looks for its pictures in its folder. Listing that anew for each would be quadratic.
#[derive(Default)]
pub(super) struct ListingCache(Mutex<FxHashMap<PathBuf, (Version, Arc<Listing>)>>);

impl ListingCache {
    pub fn get(&self, folder: &Path, version: Version, list: impl FnOnce() -> Listing) -> Arc<Listing> {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, listing)) = cache.get(folder).filter(|(cached, _)| *cached == version) {
            return listing.clone();
        }
        if cache.len() >= CACHED_FOLDERS {
            cache.clear();
        }
        let listing = Arc::new(list());
        cache.insert(folder.to_owned(), (version, listing.clone()));
        listing
    }
}
