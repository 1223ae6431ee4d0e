//! The pictures and sounds that a variant names. No other file from the disk reaches the page.

use std::cmp::Reverse;

use axum::body::Bytes;
use rustc_hash::FxHashMap;
use zrf::{Rules, ir::Text, limits, source::Location};

use super::{picture, saves};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MediaKind {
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
    /// The page asks for a file by its index here.
    pub files: Vec<MediaFile>,
    /// The number of piece sets that the game has.
    pub set_count: usize,
    pub has_solution: bool,
    /// For each name in lower case that has been looked for, its index in `files` if it was loaded.
    indices: FxHashMap<(MediaKind, String), Option<usize>>,
    /// How much more may be read and decoded.
    bytes_left: usize,
}

impl Media {
    pub fn load(rules: &Rules) -> Self {
        let longest_list = picture_lists(rules).map(|(_, names)| names.len()).max().unwrap_or(0);
        let mut media = Self {
            files: Vec::new(),
            set_count: longest_list.min(limits::PIECE_SETS),
            has_solution: saves::solution_file(rules).is_some(),
            indices: FxHashMap::default(),
            bytes_left: limits::MEDIA_BYTES,
        };
        for (kind, names) in picture_lists(rules) {
            names.iter().for_each(|name| media.add(rules, kind, name));
        }
        for name in rules.presentation.sounds.values() {
            media.add(rules, MediaKind::Sound, name);
        }
        media
    }

    pub fn index_of(&self, kind: MediaKind, name: &Text) -> Option<usize> {
        *self.indices.get(&(kind, name.as_str().to_lowercase()))?
    }

    pub fn picture_size(&self, kind: MediaKind, name: &Text) -> Option<(usize, usize)> {
        self.files[self.index_of(kind, name)?].size
    }

    /// Of the piece sets that lack the fewest pictures, the author's first, or else the one with the largest board.
    pub fn best_set(&self, rules: &Rules) -> usize {
        let missing_count = |set: usize| {
            let names =
                picture_lists(rules).filter_map(|(kind, names)| Some((kind, picture_for_set(names, set)?)));
            names.filter(|&(kind, name)| self.index_of(kind, name).is_none()).count()
        };
        let boards = &rules.presentation.board_images;
        let board_size = |set| self.picture_size(MediaKind::Board, picture_for_set(boards, set)?);
        (0..self.set_count)
            .min_by_key(|&set| (missing_count(set), set > 0, Reverse(board_size(set))))
            .unwrap_or(0)
    }

    fn add(&mut self, rules: &Rules, kind: MediaKind, name: &Text) {
        let key = (kind, name.as_str().to_lowercase());
        if self.indices.contains_key(&key) || self.indices.len() >= limits::MEDIA_FILES {
            return;
        }
        let file = candidate_files(rules, name.as_str()).find_map(|file| self.read(kind, &file));
        self.indices.insert(key, file.is_some().then_some(self.files.len()));
        self.files.extend(file);
    }

    /// Decoding is charged in advance, so that files which fail at their very end still count against the limit.
    fn read(&mut self, kind: MediaKind, file: &Location) -> Option<MediaFile> {
        if self.bytes_left == 0 {
            return None;
        }
        let bytes = file.read();
        self.charge(bytes.as_ref().map_or(limits::FILE_BYTES, Vec::len))?;
        let bytes = bytes.ok()?;
        if kind == MediaKind::Sound {
            let is_wave = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
            return is_wave.then(|| MediaFile { bytes: bytes.into(), size: None });
        }
        self.charge(picture::decoded_size(&bytes)?)?;
        let mut pixels = picture::decode(&bytes)?;
        if kind == MediaKind::Piece {
            picture::apply_colour_key(&mut pixels);
        }
        let size = Some((pixels.width() as usize, pixels.height() as usize));
        Some(MediaFile { bytes: picture::encode_png(&pixels)?.into(), size })
    }

    /// `None` once the limit is reached.
    fn charge(&mut self, bytes: usize) -> Option<()> {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        if self.bytes_left > 0 { Some(()) } else { None }
    }
}

impl MediaFile {
    pub fn media_type(&self) -> &'static str {
        if self.size.is_some() { "image/png" } else { "audio/wav" }
    }
}

/// A list that is too short for the set gives its first picture.
pub(super) fn picture_for_set(names: &[Text], set: usize) -> Option<&Text> {
    names.get(set).or(names.first())
}

/// The files that a name in the rules could mean, the best match first.
pub(super) fn candidate_files(rules: &Rules, name: &str) -> impl Iterator<Item = Location> {
    rules.source().location.iter().flat_map(move |file| file.find_media(name))
}

/// The pictures of the board, and of each piece type and owner. Each list has one picture for each piece set.
fn picture_lists(rules: &Rules) -> impl Iterator<Item = (MediaKind, &[Text])> {
    let presentation = &rules.presentation;
    let board = (MediaKind::Board, &*presentation.board_images);
    let pieces = presentation.pieces.values().flat_map(|piece| piece.images.values());
    std::iter::once(board).chain(pieces.map(|names| (MediaKind::Piece, &**names)))
}
