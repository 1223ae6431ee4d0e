//! Reads the program's two kinds of promotion: that of chess, with a choice, and that of shogi, to a fixed type.

use zrf_base::diagnostic::Result;

use super::Reader;
use crate::{
    Path, PieceId, Promotion, SEATS, Seat, Zone,
    formats::fairy::{MAX_RANKS, built_in::PAWN},
};

/// Counted from 0.
const DEFAULT_PROMOTION_RANK: i32 = 7;

impl Reader<'_> {
    fn promotion_zone(&self) -> Result<Zone> {
        let first_rank = self.file_or_rank("promotionRank", MAX_RANKS)?.unwrap_or(DEFAULT_PROMOTION_RANK);
        self.zone("promotionRegion", self.ranks(first_rank..=MAX_RANKS))
    }

    pub(super) fn read_pawn_promotions(&mut self) -> Result<()> {
        let zone = self.promotion_zone()?;
        let is_mandatory = self.flag("mandatoryPawnPromotion", true)?;
        for seat in SEATS.into_iter().filter(|&seat| !zone[seat].is_empty()) {
            let mut pawns = self.pieces(self.settings.for_side("promotionPawnTypes", seat), None);
            pawns.extend(self.piece_of_type(PAWN).filter(|pawn| !pawns.contains(pawn)));
            for pawn in pawns {
                let choices = self.pawn_choices(pawn, seat, is_mandatory)?;
                let rules = &mut self.definition.pieces[pawn].promotions;
                // The two sides share a rule if they have the same choices.
                let mut rule = rules
                    .pop_if(|rule| rule.choices == choices)
                    .unwrap_or(Promotion::new(Zone::default(), choices));
                rule.zone[seat].clone_from(&zone[seat]);
                rules.push(rule);
            }
        }
        Ok(())
    }

    fn pawn_choices(&self, pawn: PieceId, seat: Seat, is_mandatory: bool) -> Result<Vec<PieceId>> {
        let pieces = &self.definition.pieces;
        if pieces[pawn].is_royal {
            return Err(self.not_modelled("promotionPawnTypes", "for a king"));
        }
        let mut choices = self.pieces_without_wildcard("promotionPieceTypes", seat, None)?;
        if choices.iter().any(|&choice| pieces[choice].is_royal) {
            return Err(self.not_modelled("promotionPieceTypes", "with the king"));
        }
        if !is_mandatory {
            choices.push(pawn);
        }
        if choices.is_empty() {
            return Err(self.not_modelled("promotionPieceTypes", "with nothing for a pawn to become"));
        }
        Ok(choices)
    }

    pub(super) fn read_piece_promotions(&mut self) -> Result<()> {
        let zone = self.promotion_zone()?;
        let is_mandatory = self.flag("mandatoryPiecePromotion", false)?;
        for (type_name, promoted_name) in &self.settings.promoted_types {
            let Some(id) = self.piece_of_type(type_name) else { continue };
            let Some(promoted) = self.piece_of_type(promoted_name) else {
                return Err(self.not_modelled("promotedPieceType", "with a piece that was removed"));
            };
            let piece = &self.definition.pieces[id];
            let is_pawn = !piece.promotions.is_empty() || piece.paths.iter().any(|path| path.from.is_some());
            let involves_king = piece.is_royal || self.definition.pieces[promoted].is_royal;
            let starts_in_zone =
                SEATS.iter().any(|&seat| !self.definition.starts(Some(seat), id).is_disjoint(&zone[seat]));
            if is_pawn || involves_king || is_mandatory && starts_in_zone {
                let how = "for a pawn, a king or a piece that must promote where it starts";
                return Err(self.not_modelled("promotedPieceType", how));
            }

            let piece = &mut self.definition.pieces[id];
            if is_mandatory {
                piece.promotions.push(Promotion::new(zone.clone(), vec![promoted]));
            } else {
                piece.promotions.push(Promotion::new(zone.clone(), vec![id, promoted]));
                // A piece that has declined may still promote on a move out of the zone.
                let from_zone = |path: &Path| Path {
                    from: Some(zone.clone()),
                    becomes: Some(vec![promoted]),
                    ..path.clone()
                };
                let promoting: Vec<_> = piece.paths.iter().map(from_zone).collect();
                piece.paths.extend(promoting);
            }
        }
        Ok(())
    }
}
