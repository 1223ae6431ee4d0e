//! Collects the pictures, sounds and texts of a variant.

use rustc_hash::FxHashMap;
use zrf_base::diagnostic::{Error, Span, joined_lines, shortened};
use zrf_rules::{Mark, PieceAppearance, PieceType, Player, Presentation, Square, SquareAppearance, Table};

use super::{Resolver, options::Settings};
use crate::{Sections, ast, directives::Directive};

/// The start of a picture file that is read to find its width and height.
const PICTURE_HEADER_BYTES: usize = 64;

impl Resolver<'_> {
    pub(super) fn presentation(
        &mut self,
        sections: &Sections,
        squares: Table<Square, SquareAppearance>,
        settings: &Settings,
    ) -> Presentation {
        let names_a_file = |name: &ast::Text| !name.as_str().is_empty();
        let mut sounds: std::collections::BTreeMap<_, _> =
            sections.layers.iter().flat_map(|layer| layer.sounds.iter().cloned()).collect();
        sounds.retain(|_, file| names_a_file(file));
        let translations = self.file.translations().iter();
        let mut pieces = sections.pieces.iter().map(|piece| self.piece_look(piece)).collect();
        self.find_twins(&mut pieces);
        self.declare_secrets(&mut pieces);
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
            pieces,
            look: None,
            marks: self.file.directives.iter().filter_map(|directive| self.mark(directive)).collect(),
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
            seen_as: None,
            twin_of: None,
            is_dummy: piece.is_dummy,
            help: piece.help.clone(),
            description: piece.description.clone(),
            notation: piece.notation.clone(),
            open: piece.open.clone(),
            images: self.names.players.ids().filter_map(images).collect(),
        }
    }

    /// A twin has the pictures of another type, and is a dummy or has that type's name within its own, as `aQueen`
    /// has. Other types that share a picture may be different pieces for which the author had no drawing.
    fn find_twins(&self, pieces: &mut Table<PieceType, PieceAppearance>) {
        let mut by_pictures: FxHashMap<Vec<_>, Vec<PieceType>> = FxHashMap::default();
        for (kind, piece) in pieces.iter().filter(|(_, piece)| !piece.images.is_empty()) {
            let first_set = piece.images.iter().filter_map(|(&owner, files)| Some((owner, files.first()?)));
            let key = first_set.map(|(owner, file)| (owner, file.as_str().to_lowercase())).collect();
            by_pictures.entry(key).or_default().push(kind);
        }
        for alike in by_pictures.into_values().filter(|alike| alike.len() > 1) {
            let name = |kind: PieceType| self.names.pieces[kind].to_lowercase();
            let real = alike.iter().copied().filter(|&kind| !pieces[kind].is_dummy);
            let Some(original) = real.min_by_key(|&kind| self.names.pieces[kind].len()) else { continue };
            for kind in alike.into_iter().filter(|&kind| kind != original) {
                if pieces[kind].is_dummy || name(kind).contains(&name(original)) {
                    pieces[kind].twin_of = Some(original);
                }
            }
        }
    }

    /// A directive holds for the whole file, so a type that this variant lacks is passed over.
    fn declare_secrets(&mut self, pieces: &mut Table<PieceType, PieceAppearance>) {
        let mut covers = Vec::new();
        for directive in &self.file.directives {
            let Directive::Secret { kinds, seen_as } = directive else { continue };
            let cover = self.names.pieces.get(seen_as.text());
            for kind in self.types_named(kinds).into_iter().filter(|&kind| Some(kind) != cover) {
                (pieces[kind].seen_as, pieces[kind].twin_of) = (cover, None);
                covers.push((cover, seen_as));
            }
        }
        covers.dedup_by_key(|&mut (_, name)| name.key());
        for (cover, name) in covers {
            let fault = match cover {
                None => "is no piece of this variant",
                Some(cover) if pieces[cover].seen_as.is_some() => "is itself seen as another type",
                Some(_) => continue,
            };
            let error = Error::invalid(format!("`{}` {fault}", shortened(name.text())));
            self.errors.push(error.at(name, "a secret piece is to be seen as it"));
        }
    }

    fn mark(&self, directive: &Directive) -> Option<Mark> {
        let Directive::Mark { attribute, name, on, while_present } = directive else { return None };
        let mark = Mark {
            attribute: self.names.attributes.get(attribute.text())?,
            name: name.clone(),
            on: self.types_named(on),
            while_present: self.types_named(while_present),
        };
        let lacks_types =
            mark.on.is_empty() != on.is_empty() || mark.while_present.is_empty() != while_present.is_empty();
        if lacks_types { None } else { Some(mark) }
    }

    fn types_named(&self, names: &[Span]) -> Vec<PieceType> {
        names.iter().filter_map(|name| self.names.pieces.get(name.text())).collect()
    }

    fn picture_size(&self, name: &str) -> Option<(usize, usize)> {
        let file = self.file.location()?.find_media(name).next()?;
        let size = imagesize::blob_size(&file.read_start(PICTURE_HEADER_BYTES).ok()?).ok()?;
        (size.width > 0 && size.height > 0).then_some((size.width, size.height))
    }
}
