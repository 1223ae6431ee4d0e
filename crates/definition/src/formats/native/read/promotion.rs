//! Reads the promotion rules of a piece.

use zrf_base::diagnostic::Result;

use super::{Reader, look_up, optional};
use crate::{
    Crossing, PieceId, Promotion, Trigger,
    formats::native::{
        model::{self, PieceCount},
        value::{Located, Map, ScalarOrTable, items},
    },
};

impl Reader<'_> {
    pub(super) fn promotions(&self, piece: PieceId, table: &model::Piece) -> Result<Vec<Promotion>> {
        let mut rules = Vec::new();
        for entry in items(&table.promotion) {
            let mut rule = self.promotion(entry)?;
            if let Some(zone) = optional(&entry.forced, |zone| self.zone(zone))? {
                let choices: Vec<_> =
                    rule.choices.iter().copied().filter(|&choice| choice != piece).collect();
                if choices.is_empty() {
                    return Err(self.error(&entry.to, "with `forced`, it must name another piece"));
                }
                rules.push(Promotion { zone, crossing: Crossing::Ends, choices, ..rule.clone() });
            }
            let is_optional = entry.optional == Some(true) || entry.forced.is_some();
            if is_optional && !rule.choices.contains(&piece) {
                rule.choices.insert(0, piece);
            }
            rules.push(rule);
        }
        Ok(rules)
    }

    fn promotion(&self, table: &model::Promotion) -> Result<Promotion> {
        let board = &self.definition.board;
        let zone = optional(&table.zone, |zone| self.zone_or_anywhere(zone))?.flatten();
        let choices = self.piece_list(&table.to)?;
        Ok(Promotion {
            zone: zone.unwrap_or_else(|| board.common_zone(board.grid().collect())),
            crossing: table.when.map(Into::into).unwrap_or_default(),
            on: table.on.map_or(Trigger::Move, Into::into),
            limits: optional(&table.limit, |limit| self.limits(limit, &choices))?.unwrap_or_default(),
            choices,
        })
    }

    fn limits(
        &self,
        limit: &Located<ScalarOrTable<PieceCount, Map<PieceCount>>>,
        choices: &[PieceId],
    ) -> Result<Vec<(PieceId, u32)>> {
        match &**limit {
            ScalarOrTable::Scalar(count) => Ok(choices.iter().map(|&choice| (choice, count.0)).collect()),
            ScalarOrTable::Table(table) => {
                let names: Vec<_> =
                    choices.iter().map(|&choice| &*self.definition.pieces[choice].name).collect();
                let entry = |(name, count): &(Located<String>, Located<PieceCount>)| {
                    Ok((choices[look_up("choice", name, &self.span(name), &names)?], count.0))
                };
                table.0.iter().map(entry).collect()
            }
        }
    }
}
