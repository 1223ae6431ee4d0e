//! Types that share a picture for an owner pass for one another, which is how games hide pieces.

use rustc_hash::FxHashMap;
use zrf::{
    Rules,
    ir::{PieceType, Player},
};

/// A notation this short may be just the initials of a name.
const INITIALS: usize = 2;

pub(super) struct ImageAliases<'r> {
    rules: &'r Rules,
    /// The type with the shortest name among those that share the picture.
    namesakes: FxHashMap<(Player, PieceType), PieceType>,
}

impl<'r> ImageAliases<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let mut wearers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (kind, look) in rules.presentation.pieces.iter().filter(|(_, look)| !look.is_dummy) {
            for (owner, file) in
                look.images.iter().filter_map(|(owner, files)| Some((*owner, files.first()?)))
            {
                wearers.entry((owner, file.as_str().to_lowercase())).or_default().push(kind);
            }
        }
        let mut namesakes = FxHashMap::default();
        for ((owner, _), kinds) in wearers.into_iter().filter(|(_, kinds)| kinds.len() > 1) {
            if let Some(&shortest) = kinds.iter().min_by_key(|&&kind| rules.names.pieces[kind].len()) {
                namesakes.extend(kinds.iter().map(|&kind| ((owner, kind), shortest)));
            }
        }
        Self { rules, namesakes }
    }

    /// The type that stands for all with this one's picture, if there are others.
    pub fn namesake(&self, owner: Player, kind: PieceType) -> Option<PieceType> {
        self.namesakes.get(&(owner, kind)).copied()
    }

    /// What an onlooker would call the piece.
    pub fn label(&self, owner: Player, kind: PieceType) -> &'r str {
        let Some(namesake) = self.namesake(owner, kind) else { return self.true_label(kind) };
        let name = self.true_label(namesake);
        let notation = self.rules.presentation.piece_in_moves(&self.rules.names, namesake);
        let abbreviates = notation.len() <= INITIALS
            && notation.chars().all(|letter| name.to_lowercase().contains(letter.to_ascii_lowercase()));
        if abbreviates { name } else { notation }
    }

    /// What its owner would call it. A twin with no help of its own is only the author's bookkeeping.
    pub fn own_label(&self, owner: Player, kind: PieceType) -> &'r str {
        let help = |kind: PieceType| self.rules.presentation.pieces[kind].help.as_ref().map(|it| it.as_str());
        match self.namesake(owner, kind) {
            Some(namesake) if help(kind).is_some() && help(kind) != help(namesake) => self.true_label(kind),
            _ => self.label(owner, kind),
        }
    }

    fn true_label(&self, kind: PieceType) -> &'r str {
        self.rules.presentation.translated(&self.rules.names.pieces[kind])
    }
}
