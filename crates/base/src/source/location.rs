use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    disk::Disk,
    memory::Memory,
    names::{components, folded, has_extension, is_short_name_of},
    package::Package,
    store::{Kind, Medium, Store},
};
use crate::{
    diagnostic::{Error, Result, did_you_mean, printable},
    limits,
};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The names of a folder among which a misspelt one is looked for.
const SUGGESTED_NAMES: usize = 500;

/// A file or folder: on disk, inside a zip or in memory.
#[derive(Clone)]
pub struct Location {
    store: Arc<dyn Store>,
    path: PathBuf,
    /// A folder that the user has named, from which a rule file here may take includes, pictures and sounds.
    assets: Option<Arc<Location>>,
    /// The file that was handed over whole, if this is it or lies in it.
    upload: Option<Arc<[u8]>>,
}

impl Location {
    pub(super) fn new(store: impl Store + 'static, path: impl Into<PathBuf>) -> Self {
        Self { store: Arc::new(store), path: path.into(), assets: None, upload: None }
    }

    /// A file that was handed over whole. Nothing lies beside it, and a zip is a folder.
    pub fn in_memory(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let name = components(name).next_back().filter(|&name| name != "..").unwrap_or("unnamed");
        let upload = Arc::<[u8]>::from(&*bytes);
        let location = if bytes.starts_with(ZIP_SIGNATURE) || has_extension(Path::new(name), "zip") {
            Self::new(Package::in_memory(Path::new(name), upload.clone())?, name)
        } else {
            Self::new(Memory::new("", [(name, bytes.into())]), name)
        };
        Ok(Self { upload: Some(upload), ..location })
    }

    /// A folder of files that are part of the program.
    pub fn built_in(folder: &str, files: &[(&str, &'static [u8])]) -> Self {
        Self::new(Memory::new(folder, files.iter().map(|&(name, bytes)| (name, bytes.into()))), folder)
    }

    /// Whether this is or lies in a folder made by [`built_in`](Self::built_in).
    pub fn is_built_in(&self) -> bool {
        self.medium() == Medium::Memory && self.upload.is_none()
    }

    /// The bytes given to [`in_memory`](Self::in_memory). Their name is the first part of the path.
    pub fn upload(&self) -> Option<&[u8]> {
        self.upload.as_deref()
    }

    /// All that is reached from here then has the same assets.
    pub fn with_assets(self, assets: Option<&Self>) -> Self {
        Self { assets: assets.cloned().map(Arc::new), ..self }
    }

    pub fn assets(&self) -> Option<&Self> {
        self.assets.as_deref()
    }

    /// Finds a path that a person typed. It may lead through a zip, and a zip itself is a folder.
    pub fn open(path: &Path) -> Result<Self> {
        let on_disk = |path: &Path| Self::new(Disk, path);
        if path.exists() {
            return on_disk(path).unzipped();
        }
        let missing = Error::io(format!("cannot find {}", path.display()));
        let Some(known) = path.ancestors().find(|part| Disk.kind(part).is_some()) else {
            return Err(missing);
        };
        let rest = path.strip_prefix(known).unwrap_or(path).to_string_lossy();
        let mut found = on_disk(known);
        for part in components(&rest) {
            let folder = found.unzipped()?;
            found = folder
                .children_named(part)
                .into_iter()
                .next()
                .ok_or_else(|| missing.clone().advice(folder.suggestion_for(part)))?;
        }
        if rest.is_empty() { Err(missing) } else { found.unzipped() }
    }

    /// The inside of a zip on disk, or anything else as it is.
    pub fn unzipped(self) -> Result<Self> {
        let starts_as_zip = || self.store.read(&self.path, 4).is_ok_and(|magic| magic == ZIP_SIGNATURE);
        if self.is_file() && self.is_on_disk() && (self.has_extension("zip") || starts_as_zip()) {
            return Ok(Self { store: Arc::new(Package::open(&self.path)?), ..self });
        }
        Ok(self)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path from the root, with links and `..` resolved as far as it lies on disk.
    pub fn absolute_path(&self) -> PathBuf {
        if self.store.medium() == Medium::Memory {
            return self.path.clone();
        }
        let resolved = |part: &Path| {
            let rest = self.path.strip_prefix(part).ok()?;
            let part = if part.as_os_str().is_empty() { Path::new(".") } else { part };
            Some(part.canonicalize().ok()?.iter().chain(rest).collect())
        };
        self.path.ancestors().find_map(resolved).unwrap_or_else(|| self.path.clone())
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Whether Windows would take `name` to mean this file.
    pub fn is_named(&self, name: &str) -> bool {
        folded(name) == folded(&self.name()) || is_short_name_of(name, &self.name())
    }

    pub fn is_folder(&self) -> bool {
        self.store.kind(&self.path) == Some(Kind::Folder)
    }

    /// Whether this is a folder or file of the file system, and not a zip or a part of one.
    pub fn is_on_disk(&self) -> bool {
        self.store.medium() == Medium::Disk
    }

    pub(super) fn medium(&self) -> Medium {
        self.store.medium()
    }

    pub fn is_file(&self) -> bool {
        self.store.kind(&self.path) == Some(Kind::File)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        has_extension(&self.path, extension)
    }

    /// The folder above. Nothing in a zip leads out of it.
    pub fn parent(&self) -> Option<Self> {
        self.store.parent(&self.path).map(|path| self.at(path))
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + '_ {
        let listing = self.store.listing(&self.path);
        (0..listing.names.len()).map(move |index| self.at(self.path.join(&listing.names[index])))
    }

    /// A hint for a name that this folder does not hold.
    pub fn suggestion_for(&self, name: &str) -> Option<String> {
        if let Some(file) = self.find_files(&format!("{name}.txt")).first() {
            return Some(format!("there is `{}`; rename it without the `.txt`", file.name()));
        }
        let names: Vec<_> = self.children().take(SUGGESTED_NAMES).map(|child| child.name()).collect();
        did_you_mean(name, names.iter().map(String::as_str))
    }

    /// Whether this lies in `folder` or below it, once links and `..` are resolved.
    pub fn is_within(&self, folder: &Self) -> bool {
        self.store.medium() == folder.store.medium()
            && self.absolute_path().starts_with(folder.absolute_path())
    }

    /// Every file that a Windows path could mean from this folder, best first.
    pub fn find_files(&self, relative: &str) -> Vec<Self> {
        let mut found = vec![self.clone()];
        for part in components(relative) {
            found = found.iter().flat_map(|folder| folder.children_named(part)).collect();
            found.dedup_by(|a, b| a.path == b.path);
        }
        found.retain(Self::is_file);
        found
    }

    /// The files with one of these extensions in this folder and all below it.
    pub fn files_below(&self, extensions: &[&str]) -> Vec<Self> {
        let mut files = Vec::new();
        let mut open = vec![(self.clone(), 0)];
        while let Some((folder, depth)) = open.pop() {
            // Hidden names are left by tools, such as the `._game.zrf` that macOS puts in zips.
            for child in folder.children().filter(|child| !child.name().starts_with('.')) {
                if child.is_folder() && !child.path.is_symlink() && depth < limits::FOLDER_DEPTH {
                    open.push((child, depth + 1));
                } else if child.is_file() && extensions.iter().any(|e| child.has_extension(e)) {
                    files.push(child);
                }
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let bytes = self.read_start(limits::FILE_BYTES + 1)?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(Error::io(format!("{self} is too large"))
                .advice(format!("the limit is {} MB", limits::FILE_BYTES >> 20)));
        }
        Ok(bytes)
    }

    pub fn read_start(&self, bytes: usize) -> Result<Vec<u8>> {
        let read = self.store.read(&self.path, bytes);
        read.map_err(|cause| Error::io(format!("cannot read {self}: {cause}")))
    }

    fn at(&self, path: PathBuf) -> Self {
        Self { store: self.store.clone(), path, assets: self.assets.clone(), upload: self.upload.clone() }
    }

    /// The exact name if it is there, else those in another case, else those with this 8.3 name.
    pub(super) fn children_named(&self, name: &str) -> Vec<Self> {
        if name == ".." {
            return self.parent().into_iter().collect();
        }
        // On Windows, joining `C:` would replace the whole path.
        let exact = self.at(self.path.join(name));
        if !name.contains(':') && self.store.kind(&exact.path).is_some() {
            return vec![exact];
        }
        let listing = self.store.listing(&self.path);
        listing.matching(name).into_iter().map(|name| self.at(self.path.join(name))).collect()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.path.to_string_lossy()).replace('\n', " "))
    }
}
