//! Reads the rules of hands and drops. The pieces and their moves have been read before.

use zrf_base::diagnostic::Result;

use super::{Reader, look_up, optional};
use crate::{
    Captures, Illegal, Path, PieceId,
    formats::native::{
        model::{self, Document, Name},
        value::Located,
    },
};

impl Reader<'_> {
    pub(super) fn read_hands(&mut self, document: &Document) -> Result<()> {
        if let Some(hands) = &document.hands {
            self.read_captures(hands)?;
        }
        for (id, (_, table)) in document.pieces.0.iter().enumerate() {
            self.definition.pieces[id].captured_as =
                optional(&table.captured_as, |name| self.demotion(name))?;
            if let Some(limits) = &table.drop_limits {
                self.read_drop_limits(id, limits)?;
            }
        }
        self.read_gating(document)?;
        for (id, (_, table)) in document.pieces.0.iter().enumerate() {
            let has_drops = self.definition.pieces[id].paths.iter().any(|path| path.is_drop);
            if !has_drops && self.definition.is_dropped_by_default(id) {
                // The limits are what refuses such a drop, so an explanation should point at them.
                let limits = table.drop_limits.as_ref().map(|limits| self.span(limits));
                let drop = Path::drop_in(None).at(limits.as_ref().or(self.definition.hands.span.as_ref()));
                self.definition.pieces[id].paths.push(drop);
            }
            // `drops = ""` only keeps that default away.
            let is_nowhere =
                |path: &Path| path.is_drop && path.landing_zone().is_some_and(|zone| zone.is_empty());
            if self.definition.hands.captures != Captures::Leave {
                self.definition.pieces[id].paths.retain(|path| !is_nowhere(path));
            }
        }
        document.hands.as_ref().map_or(Ok(()), |hands| self.read_drop_rules(hands))
    }

    fn read_captures(&mut self, hands: &Located<model::Hands>) -> Result<()> {
        self.definition.hands.span =
            Some(hands.captures.as_ref().map_or(self.span(hands), |key| self.span(key)));
        self.definition.hands.captures = match hands.captures.as_deref() {
            None => Captures::Leave,
            Some(model::Captures::Captor) => Captures::ToCaptor,
            Some(model::Captures::Owner) => Captures::ToOwner,
        };
        self.definition.hands.supplies_creation = hands.create == Some(true);
        self.definition.hands.demotes_to = optional(&hands.demote, |name| self.demotion(name))?;
        Ok(())
    }

    fn read_gating(&mut self, document: &Document) -> Result<()> {
        let keys = document
            .pieces
            .0
            .iter()
            .enumerate()
            .filter_map(|(id, (_, table))| Some((id, table.enters.as_ref()?)));
        let entrants =
            keys.clone().map(|(id, zone)| Ok((id, self.zone(zone)?))).collect::<Result<Vec<_>>>()?;
        let Some((_, first)) = keys.clone().next() else { return Ok(()) };
        let mut paths = (0..document.pieces.0.len()).flat_map(|piece| self.definition.all_paths(piece));
        if !self.definition.chains.may_stop && paths.any(|path| path.then.is_some()) {
            return Err(self.error(
                first,
                "`enters` is a step that may be declined, so every chain must have `may-stop`",
            ));
        }
        self.definition.add_gating(&entrants, &self.span(first));
        Ok(())
    }

    /// The type that another becomes in the captor's hand.
    fn demotion(&self, name: &Located<Name>) -> Result<PieceId> {
        if self.definition.hands.captures != Captures::ToCaptor {
            let error = self.error(name, "a piece changes its type only on going to the captor's hand");
            return Err(error.hint("write `captures = \"captor\"` under `[hands]`"));
        }
        look_up("piece", &name.0, &self.span(name), &self.definition.piece_names())
    }

    fn read_drop_limits(&mut self, piece: PieceId, limits: &Located<model::DropLimits>) -> Result<()> {
        if limits.per_file.is_some() && self.definition.board.grid().next().is_none() {
            let error = self.error(limits, "`per-file` needs a board with files");
            return Err(error.hint(
                "give the drop as a move with `drop = true`, whose `requires` counts the pieces in a zone",
            ));
        }
        self.definition.pieces[piece].drops_per_file = limits.per_file.map(|limit| limit.0);
        let rule = match (limits.check, limits.mate) {
            (Some(false), _) => Illegal::drop_giving_check(piece),
            (_, Some(false)) => Illegal::drop_giving_mate(piece),
            _ => return Ok(()),
        };
        self.definition.illegal.push(Illegal { span: Some(self.span(limits)), ..rule });
        Ok(())
    }

    fn read_drop_rules(&mut self, hands: &model::Hands) -> Result<()> {
        let pieces = Vec::from_iter(0..self.definition.pieces.len());
        for &piece in pieces.iter().filter(|_| hands.mobile == Some(true)) {
            self.keep_drops_mobile(piece);
        }
        if let Some(key) = hands.must_drop.as_ref().filter(|key| ***key) {
            if self.definition.turns.must_capture {
                return Err(self.error(key, "`must-drop` and `must-capture` cannot go together"));
            }
            self.definition.force_drops(&pieces);
        }
        Ok(())
    }

    fn keep_drops_mobile(&mut self, piece: PieceId) {
        let (mobile, board) = (self.definition.mobile_cells(piece), &self.definition.board);
        // A type that never moves, such as a stone, is not meant.
        if mobile.is_empty() || mobile == board.common_zone(board.grid().collect()) {
            return;
        }
        for drop in self.definition.pieces[piece].paths.iter_mut().filter(|path| path.is_drop) {
            let zone = drop.legs[0].zone.as_ref().unwrap_or(&mobile);
            drop.legs[0].zone = Some(board.zone_by(|seat| &zone[seat] & &mobile[seat]));
        }
    }
}
