//! The pictures and sounds that a variant names. Nothing else from the disk reaches the page.

use std::cmp::Reverse;

use axum::body::Bytes;
use rustc_hash::FxHashMap;
use zrf::{Rules, ir::Text, limits, source::Location};

use super::{picture, saves};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Board,
    Piece,
    Sound,
}

pub(super) struct MediaFile {
    pub bytes: Bytes,
    /// A picture's width and height. A sound has none.
    pub size: Option<(usize, usize)>,
}

pub(super) struct Media {
    pub files: Vec<MediaFile>,
    /// How many piece sets the game has.
    pub sets: usize,
    pub has_solution: bool,
    /// The place in `files` of each name that was looked for, in lower case.
    places: FxHashMap<(Use, String), Option<usize>>,
    bytes_left: usize,
}

impl Media {
    pub fn of(rules: &Rules) -> Self {
        let mut media = Self {
            files: Vec::new(),
            sets: picture_lists(rules)
                .map(|(_, names)| names.len())
                .max()
                .unwrap_or(0)
                .min(limits::PIECE_SETS),
            has_solution: saves::solution_file(rules).is_some(),
            places: FxHashMap::default(),
            bytes_left: limits::MEDIA_BYTES,
        };
        let pictures =
            picture_lists(rules).flat_map(|(usage, names)| names.iter().map(move |name| (usage, name)));
        for (usage, name) in pictures.chain(rules.presentation.sounds.values().map(|name| (Use::Sound, name)))
        {
            let key = (usage, name.as_str().to_lowercase());
            if !media.places.contains_key(&key) && media.places.len() < limits::MEDIA_FILES {
                let file = find(rules, name.as_str()).find_map(|file| media.load(usage, &file));
                media.places.insert(key, file.is_some().then_some(media.files.len()));
                media.files.extend(file);
            }
        }
        media
    }

    pub fn place(&self, usage: Use, name: &Text) -> Option<usize> {
        *self.places.get(&(usage, name.as_str().to_lowercase()))?
    }

    pub fn picture_size(&self, usage: Use, name: &Text) -> Option<(usize, usize)> {
        self.files[self.place(usage, name)?].size
    }

    /// Of the piece sets that lack the fewest pictures, the author's first, or else the sharpest.
    pub fn best_set(&self, rules: &Rules) -> usize {
        let lacking = |set: usize| {
            let names = picture_lists(rules).filter_map(|(usage, names)| Some((usage, in_set(names, set)?)));
            names.filter(|&(usage, name)| self.place(usage, name).is_none()).count()
        };
        let board_size = |set| self.picture_size(Use::Board, in_set(&rules.presentation.board_images, set)?);
        (0..self.sets).min_by_key(|&set| (lacking(set), set > 0, Reverse(board_size(set)))).unwrap_or(0)
    }

    /// Work is paid for before it is done, so that files which fail at their very end are not free.
    fn load(&mut self, usage: Use, file: &Location) -> Option<MediaFile> {
        self.spend(0)?;
        let bytes = file.read();
        self.spend(bytes.as_ref().map_or(limits::FILE_BYTES, Vec::len))?;
        let bytes = bytes.ok()?;
        if usage == Use::Sound {
            let is_wave = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
            return is_wave.then(|| MediaFile { bytes: bytes.into(), size: None });
        }
        self.spend(picture::unpacked_bytes(&bytes)?)?;
        let mut pixels = picture::decoded(&bytes)?;
        if usage == Use::Piece {
            picture::cut_out(&mut pixels);
        }
        let size = Some((pixels.width() as usize, pixels.height() as usize));
        Some(MediaFile { bytes: picture::png(&pixels)?.into(), size })
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        (self.bytes_left > 0).then_some(())
    }
}

impl MediaFile {
    pub fn media_type(&self) -> &'static str {
        if self.size.is_some() { "image/png" } else { "audio/wav" }
    }
}

/// The picture for a piece set. A list that is too short for it gives its first.
pub(super) fn in_set(names: &[Text], set: usize) -> Option<&Text> {
    names.get(set).or(names.first())
}

/// The files that a name in the rules could mean, best first.
pub(super) fn find(rules: &Rules, name: &str) -> impl Iterator<Item = Location> {
    rules.source().location.iter().flat_map(move |file| file.find_media(name))
}

/// The board's pictures, and those of each piece and owner.
fn picture_lists(rules: &Rules) -> impl Iterator<Item = (Use, &[Text])> {
    let look = &rules.presentation;
    let pieces = look.pieces.values().flat_map(|piece| piece.images.values());
    std::iter::once((Use::Board, &*look.board_images)).chain(pieces.map(|names| (Use::Piece, &**names)))
}
