//! Declares the pieces of the definition.
//!
//! The program remembers what a promoted piece was, and a definition does not. Where that matters, each type that can
//! promote gets a second piece, its promoted form. So the program's gold may be `Gold`, `+Silver` and `+Lance`.

use zrf_base::diagnostic::Result;

use super::Reader;
use crate::{
    MAX_PIECES, Piece, PieceId, PieceSet, SEATS,
    formats::fairy::{
        built_in::{CUSTOM_PIECE, KING},
        capitalised,
        settings::PieceDeclaration,
    },
};

/// What a piece of the definition is to the program. The pieces that are declared come first, in their order.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// The declared piece whose type it has.
    pub declared: PieceId,
    /// The declared piece of which it is the promoted form.
    pub unpromoted: Option<PieceId>,
}

impl Reader<'_> {
    pub(super) fn declare_pieces(&mut self) -> Result<()> {
        let declarations = &self.settings.pieces;
        if declarations.is_empty() {
            let error = self.name.error("the variant has no pieces");
            return Err(error.hint("give it some, or a parent, as in `[name:chess]`"));
        }
        self.definition.pieces = declarations.iter().map(piece_without_moves).collect();
        self.forms = (0..declarations.len()).map(|declared| Form { declared, unpromoted: None }).collect();

        let promotions = self.piece_promotions()?;
        let needs_promoted_forms = self.needs_promoted_forms(&promotions)?;
        for (unpromoted, target) in promotions {
            let promoted =
                if needs_promoted_forms { self.add_promoted_form(unpromoted, target) } else { target };
            self.definition.notation.promoted_types.insert(unpromoted, promoted);
        }
        // Letters limit the declared pieces to 26, and each has at most one promoted form.
        debug_assert!(self.forms.len() < MAX_PIECES);
        self.read_letter_synonyms();
        Ok(())
    }

    /// Each declared piece that `promotedPieceType` names, with what it becomes. The program never promotes a king.
    fn piece_promotions(&self) -> Result<Vec<(PieceId, PieceId)>> {
        let mut promotions = Vec::new();
        for (id, declaration) in self.settings.pieces.iter().enumerate() {
            let type_name = declaration.type_name();
            let Some(target) = self.settings.promoted_types.get(type_name).filter(|_| type_name != KING)
            else {
                continue;
            };
            let target = self.piece_of_type(target);
            promotions.push((
                id,
                target
                    .ok_or_else(|| self.not_modelled("promotedPieceType", "with a piece that was removed"))?,
            ));
        }
        Ok(promotions)
    }

    /// Whether play depends on what a promoted piece was, or a pawn can become one type in both ways.
    fn needs_promoted_forms(&self, promotions: &[(PieceId, PieceId)]) -> Result<bool> {
        let is_pawn_choice = |&(piece, target): &(PieceId, PieceId)| {
            SEATS.into_iter().any(|seat| {
                let choices = self.pieces(self.settings.for_side("promotionPieceTypes", seat), None);
                self.promotion_pawns(seat).contains(&piece) && choices.contains(&target)
            })
        };
        Ok(self.flag("capturesToHand", false)? && !self.flag("dropLoop", false)?
            || self.flag("pieceDemotion", false)?
            || self.flag("dropPromoted", false)?
            || promotions.iter().any(is_pawn_choice))
    }

    fn add_promoted_form(&mut self, unpromoted: PieceId, declared: PieceId) -> PieceId {
        let pieces = &self.definition.pieces;
        let piece = Piece {
            name: format!("+{}", pieces[unpromoted].name),
            is_royal: pieces[declared].is_royal,
            span: Some(self.span_or_name("promotedPieceType")),
            ..Piece::default()
        };
        self.definition.pieces.push(piece);
        self.forms.push(Form { declared, unpromoted: Some(unpromoted) });
        self.forms.len() - 1
    }

    /// The value is pairs such as `h:n`, by which `h` also stands for the piece with the letter `n`.
    fn read_letter_synonyms(&mut self) {
        let Some(setting) = self.settings.get("letterSynonyms") else { return };
        for pair in setting.value.text.to_uppercase().split(' ') {
            let Some((Ok(synonym), Ok(letter))) =
                pair.split_once(':').map(|(a, b)| (a.parse(), b.parse::<char>()))
            else {
                continue;
            };
            let piece = self.settings.pieces.iter().position(|piece| piece.letter == letter);
            self.definition.notation.synonyms.extend(piece.map(|piece| (synonym, piece)));
        }
    }

    pub(super) fn declaration(&self, id: PieceId) -> &PieceDeclaration {
        &self.settings.pieces[self.forms[id].declared]
    }

    /// The program's name for the type of a piece. A wall has none.
    pub(super) fn type_of(&self, id: PieceId) -> Option<&str> {
        self.forms.get(id).map(|form| self.settings.pieces[form.declared].type_name())
    }

    /// The piece that is declared with this type. No other piece of the type can be in hand.
    pub(super) fn piece_of_type(&self, type_name: &str) -> Option<PieceId> {
        self.settings.pieces.iter().position(|piece| piece.type_name() == type_name)
    }

    /// The declared piece, and the promoted forms that have its type.
    pub(super) fn pieces_of_type(&self, type_name: &str) -> Vec<PieceId> {
        (0..self.forms.len()).filter(|&id| self.type_of(id) == Some(type_name)).collect()
    }

    pub(super) fn set_of_type(&self, type_name: &str) -> PieceSet {
        PieceSet::any_of(self.pieces_of_type(type_name))
    }

    /// What `promotedPieceType` makes of a piece.
    pub(super) fn promoted(&self, id: PieceId) -> Option<PieceId> {
        self.definition.notation.promoted_types.get(&self.forms[id].declared).copied()
    }
}

fn piece_without_moves(declaration: &PieceDeclaration) -> Piece {
    let PieceDeclaration { key, letter, .. } = declaration;
    let type_name = declaration.type_name();
    Piece {
        name: if type_name.starts_with(CUSTOM_PIECE) {
            format!("Piece-{letter}")
        } else {
            capitalised(type_name)
        },
        letter: Some(*letter),
        is_royal: type_name == KING,
        span: Some(key.span.clone()),
        ..Piece::default()
    }
}
