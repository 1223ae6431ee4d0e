//! The pictures and sounds that a variant names. No other file from the disk reaches the page.

use std::{cmp::Reverse, sync::Arc};

use crate::{Rules, ir::Text, limits, source::Location};
use rustc_hash::FxHashMap;

use super::{picture, saves};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MediaKind {
    Board,
    Piece,
    Sound,
}

pub struct MediaFile {
    pub bytes: Arc<[u8]>,
    /// A picture's width and height. A sound has none.
    pub size: Option<(usize, usize)>,
}

#[derive(Default)]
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
        named_files(rules).for_each(|(kind, name)| media.add(rules, kind, name));
        media
    }

    /// The names of the pictures, for choosing figures by, and none of their files.
    pub fn without_files() -> Self {
        Self { set_count: 1, ..Self::default() }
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
            return is_wave(&bytes).then(|| MediaFile { bytes: bytes.into(), size: None });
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

pub(super) fn is_wave(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// A list that is too short for the set gives its first picture.
pub(super) fn picture_for_set(names: &[Text], set: usize) -> Option<&Text> {
    names.get(set).or(names.first())
}

/// The files that a name in the rules could mean, the best match first.
pub(super) fn candidate_files(rules: &Rules, name: &str) -> impl Iterator<Item = Location> {
    rules.source().location.iter().flat_map(move |file| file.find_media(name))
}

/// Every picture and sound that the rules name.
pub(super) fn named_files(rules: &Rules) -> impl Iterator<Item = (MediaKind, &Text)> {
    let pictures = picture_lists(rules).flat_map(|(kind, names)| names.iter().map(move |name| (kind, name)));
    pictures.chain(rules.presentation.sounds.values().map(|name| (MediaKind::Sound, name)))
}

/// The pictures of the board, and of each piece type and owner. Each list has one picture for each piece set.
fn picture_lists(rules: &Rules) -> impl Iterator<Item = (MediaKind, &[Text])> {
    let presentation = &rules.presentation;
    let board = (MediaKind::Board, &*presentation.board_images);
    let pieces = presentation.pieces.values().flat_map(|piece| piece.images.values());
    std::iter::once(board).chain(pieces.map(|names| (MediaKind::Piece, &**names)))
}
