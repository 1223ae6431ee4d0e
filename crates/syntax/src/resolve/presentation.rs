//! Collects the pictures, sounds and texts of a variant.

use zrf_base::diagnostic::joined_lines;
use zrf_rules::{PieceAppearance, Player, Presentation, Square, SquareAppearance, Table};

use super::{Resolver, options::Settings};
use crate::{Sections, ast};

/// The start of a picture file that is read to find its width and height.
const PICTURE_HEADER_BYTES: usize = 64;

impl Resolver<'_> {
    pub(super) fn presentation(
        &self,
        sections: &Sections,
        squares: Table<Square, SquareAppearance>,
        settings: &Settings,
    ) -> Presentation {
        let names_a_file = |name: &ast::Text| !name.as_str().is_empty();
        let mut sounds: std::collections::BTreeMap<_, _> =
            sections.layers.iter().flat_map(|layer| layer.sounds.iter().cloned()).collect();
        sounds.retain(|_, file| names_a_file(file));
        let translations = self.file.translations().iter();
        Presentation {
            description: sections.text(|game| &game.description),
            history: sections.text(|game| &game.history),
            strategy: sections.text(|game| &game.strategy),
            music: sections.text(|game| &game.music).filter(names_a_file),
            solution: sections.text(|game| &game.solution).filter(names_a_file),
            sounds,
            board_images: sections.board.images.clone(),
            board_size: sections.board.images.first().and_then(|file| self.picture_size(file.as_str())),
            squares,
            pieces: sections.pieces.iter().map(|piece| self.piece_look(piece)).collect(),
            look: None,
            settings: settings.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            translations: translations
                .map(|pair| (pair.original.as_str().into(), joined_lines(pair.shown.as_str())))
                .collect(),
        }
    }

    /// A variant may drop players and keep the game's pieces, so their pictures are no error.
    fn piece_look(&self, piece: &ast::Piece) -> PieceAppearance {
        let images = |owner: Player| {
            let set = piece.images.iter().rfind(|set| set.player.as_str() == &self.names.players[owner])?;
            Some((owner, set.files.clone()))
        };
        PieceAppearance {
            stack: None,
            is_dummy: piece.is_dummy,
            help: piece.help.clone(),
            description: piece.description.clone(),
            notation: piece.notation.clone(),
            open: piece.open.clone(),
            images: self.names.players.ids().filter_map(images).collect(),
        }
    }

    fn picture_size(&self, name: &str) -> Option<(usize, usize)> {
        let file = self.file.location()?.find_media(name).next()?;
        let size = imagesize::blob_size(&file.read_start(PICTURE_HEADER_BYTES).ok()?).ok()?;
        (size.width > 0 && size.height > 0).then_some((size.width, size.height))
    }
}
