//! Names for piece types that share a picture.
//!
//! Games hide a piece by giving it the picture of another type. The page must then give both the same name.

use crate::ir::{PieceType, Player, Rules};
use rustc_hash::FxHashMap;

/// A notation of up to this many letters may be just an abbreviation of the name.
const MAX_ABBREVIATION_LENGTH: usize = 2;

pub(super) struct ImageAliases<'r> {
    rules: &'r Rules,
    /// For a type that shares its picture for an owner, the one with the shortest name among those that do.
    representatives: FxHashMap<(Player, PieceType), PieceType>,
}

impl<'r> ImageAliases<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let mut types_by_picture: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (kind, piece) in rules
            .presentation
            .pieces
            .iter()
            .filter(|&(kind, _)| !rules.presentation.is_scaffolding(kind) && !is_secret(rules, kind))
        {
            for (&owner, files) in &piece.images {
                if let Some(file) = files.first() {
                    types_by_picture.entry((owner, file.as_str().to_lowercase())).or_default().push(kind);
                }
            }
        }
        let mut representatives = FxHashMap::default();
        for ((owner, _), kinds) in types_by_picture.into_iter().filter(|(_, kinds)| kinds.len() > 1) {
            if let Some(&shortest) = kinds.iter().min_by_key(|&&kind| {
                (rules.presentation.pieces[kind].is_dummy, rules.names.pieces[kind].len())
            }) {
                representatives.extend(kinds.iter().map(|&kind| ((owner, kind), shortest)));
            }
        }
        for kind in rules.pieces.ids() {
            let Some(disguise) = disguise_of(rules, kind) else { continue };
            for owner in rules.roles.ids() {
                representatives.extend([kind, disguise].map(|alike| ((owner, alike), disguise)));
            }
        }
        Self { rules, representatives }
    }

    /// The type that stands for all those with this one's picture, or `None` if no other has it.
    pub fn representative(&self, owner: Player, kind: PieceType) -> Option<PieceType> {
        self.representatives.get(&(owner, kind)).copied()
    }

    /// What other players call the piece.
    pub fn label(&self, owner: Player, kind: PieceType) -> &'r str {
        let Some(representative) = self.representative(owner, kind) else { return self.true_label(kind) };
        let name = self.true_label(representative);
        let notation = self.rules.presentation.piece_label(&self.rules.names, representative);
        let is_abbreviation = notation.len() <= MAX_ABBREVIATION_LENGTH
            && notation.chars().all(|letter| name.to_lowercase().contains(letter.to_ascii_lowercase()));
        if is_abbreviation { name } else { notation }
    }

    /// What its owner calls it. A type without help text of its own only holds the author's state, and keeps its alias.
    pub fn own_label(&self, owner: Player, kind: PieceType) -> &'r str {
        let help =
            |kind: PieceType| self.rules.presentation.pieces[kind].help.as_ref().map(|text| text.as_str());
        match self.representative(owner, kind) {
            Some(representative) if help(kind).is_some() && help(kind) != help(representative) => {
                self.true_label(kind)
            }
            _ if disguise_of(self.rules, kind).is_some() => self.true_label(kind),
            _ => self.label(owner, kind),
        }
    }

    fn true_label(&self, kind: PieceType) -> &'r str {
        self.rules.presentation.translated(&self.rules.names.pieces[kind])
    }
}

/// A secret type is only ever shown to those who may know it, so it needs no alias.
fn is_secret(rules: &Rules, kind: PieceType) -> bool {
    rules.presentation.pieces[kind].seen_as.is_some()
}

fn disguise_of(rules: &Rules, kind: PieceType) -> Option<PieceType> {
    rules.presentation.piece_look(kind).disguise.filter(|_| !is_secret(rules, kind))
}
