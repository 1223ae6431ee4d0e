//! Writes the rules of hands, stacks, sowing and surrounding.

use super::{Writer, flag, name, unless_default};
use crate::{
    Captures, PieceId, Sowing, SowingCapture, Stack, Surround, Victims,
    formats::native::{
        model,
        value::{Bounded, List, Located, ScalarOrTable},
    },
};

impl Writer<'_> {
    pub(super) fn hands(&self) -> Option<Located<model::Hands>> {
        let hands = &self.definition.hands;
        let captures = match hands.captures {
            Captures::Leave => None,
            Captures::ToCaptor => Some(model::Captures::Captor.into()),
            Captures::ToOwner => Some(model::Captures::Owner.into()),
        };
        let demote = hands.demotes_to.map(|piece| self.type_name(piece));
        Some(
            model::Hands { captures, demote, create: flag(hands.supplies_creation), ..Default::default() }
                .into(),
        )
    }

    /// Completes the table of a piece, which has its moves and drops.
    pub(super) fn with_hand_keys(&mut self, id: PieceId, mut table: model::Piece) -> model::Piece {
        let piece = &self.definition.pieces[id];
        if self.definition.is_dropped_by_default(id) && !piece.paths.iter().any(|path| path.is_drop) {
            table.drops = Some(ScalarOrTable::Scalar(String::new()).into());
        }
        let (per_file, mate) =
            (piece.drops_per_file.map(Bounded), self.definition.ban_on_drop_mate(id).map(|_| false));
        let has_limits = per_file.is_some() || mate.is_some();
        model::Piece {
            captured_as: piece.captured_as.map(|piece| self.type_name(piece)),
            drop_limits: has_limits
                .then(|| model::DropLimits { per_file, mate, ..Default::default() }.into()),
            stack: piece.stack.as_ref().map(|stack| self.stack(id, stack).into()),
            sow: piece.sowing.as_ref().map(|sowing| self.sowing(sowing).into()),
            ..table
        }
    }

    pub(super) fn surround(&self, rule: &Surround) -> Located<model::Surround> {
        let mut adjacent = self.definition.board.adjacent();
        adjacent.sort();
        let directions =
            |along: &Vec<_>| List::new(along.iter().map(|&heading| self.direction(heading)).collect());
        let along = unless_default(&rule.along, &adjacent).map(|along| directions(along).into());
        // A table without a key would not be printed.
        model::Surround { along, suicide: flag(rule.allows_suicide), ko: Some(rule.has_ko) }.into()
    }

    fn type_name(&self, piece: PieceId) -> Located<model::Name> {
        name(&self.definition.pieces[piece].name).into()
    }

    fn stack(&self, piece: PieceId, stack: &Stack) -> model::Stack {
        let starts = self.definition.setup.values().filter(|occupant| occupant.1 == piece).count();
        let mut heights = stack.heights.values().copied();
        let start = heights.next().map(|first| {
            if stack.heights.len() == starts && heights.all(|height| height == first) {
                return ScalarOrTable::Scalar(Bounded(first));
            }
            let entry = |(&cell, &height)| (self.definition.board.name(cell), Bounded(height));
            ScalarOrTable::Table(stack.heights.iter().map(entry).collect())
        });
        model::Stack {
            start: start.map(Into::into),
            max: Some(Bounded(stack.max).into()),
            whole: flag(stack.moves_whole),
            safe: stack.safe_from.map(Bounded),
        }
    }

    fn sowing(&mut self, sowing: &Sowing) -> model::Sowing {
        model::Sowing {
            along: self.direction(sowing.along).into(),
            from: sowing.from.as_ref().map(|zone| self.zone(zone)),
            skip_origin: flag(sowing.skips_origin),
            again: sowing.again.as_ref().map(|zone| self.zone(zone)),
            again_if: sowing.again_if.as_ref().map(|condition| self.condition(condition).into()),
            capture: sowing.capture.as_ref().map(|capture| self.sowing_capture(capture).into()),
        }
    }

    fn sowing_capture(&mut self, capture: &SowingCapture) -> model::SowingCapture {
        let across = if let Victims::Opposite(across) = capture.victims { Some(across) } else { None };
        model::SowingCapture {
            zone: self.zone(&capture.zone),
            at: List::compact(capture.heights.iter().copied().map(Bounded).collect()).into(),
            run: flag(capture.victims == Victims::Run),
            opposite: across.map(|across| self.direction(across).into()),
            spare_last: flag(capture.spares_last),
            to: self.zone(&capture.store),
        }
    }
}
