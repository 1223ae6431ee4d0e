//! Reads what a piece may do as long as it stands unmoved on a gate: bring in a piece from the hand, or leap as in
//! Cambodian chess. The castling field of the starting position names the gates.

use zrf_base::diagnostic::Result;

use super::{
    Reader, castling::rights_of, enclosing_drops::ORTHOGONALS, values::intersection, walls::origin_is,
};
use crate::{
    Cell, Contents, Effect, Fact, Leg, Motion, Path, PieceId, PieceSet, Range, SEATS, Seat, SideEffect,
    SourceSpan, Test, Vector, Zone,
    formats::{
        FenPosition,
        fairy::built_in::{FERS, KING, ROOK},
    },
};

/// The king's leaps in Cambodian chess.
const KING_LEAPS: [Vector; 2] = [Vector::new(-2, 1), Vector::new(2, 1)];
const FERS_LEAP: Vector = Vector::new(0, 2);

impl Reader<'_> {
    pub(super) fn read_gating(&mut self, start: &FenPosition) -> Result<()> {
        if !self.flag("gating", false)? {
            return Ok(());
        }
        let mut gates = Zone::default();
        for seat in SEATS {
            let rank = self.castling_rank(seat)?;
            let named = rights_of(start, seat).filter(|right| !"KQ".contains(*right));
            let castlings = self.definition.pieces.iter().flat_map(|piece| &piece.castlings);
            let castling =
                castlings.filter(|castling| castling.seat == seat).flat_map(|own| [own.from, own.partner]);
            let is_own =
                |cell: &Cell| self.definition.setup.get(cell).is_some_and(|&(owner, _)| owner == Some(seat));
            gates[seat] =
                named.filter_map(|right| rank.cell_of_letter(right)).chain(castling).filter(is_own).collect();
        }
        if self.flag("cambodianMoves", false)? {
            self.read_cambodian_moves(&gates);
        }
        if self.flag("seirawanGating", false)? {
            self.read_seirawan_gating(&gates)?;
        }
        self.definition.notation.gates = gates;
        Ok(())
    }

    /// The king loses its leap when an enemy rook moves onto its rank or file, whatever stands between.
    fn read_cambodian_moves(&mut self, gates: &Zone) {
        let span = self.span_or_name("cambodianMoves");
        let leap = |leap: Vector| {
            let path = Path::new(vec![Leg::step(leap, Contents::EMPTY)]);
            Path { from: Some(gates.clone()), is_first: Some(true), ..path }.at(Some(&span))
        };
        if let Some(fers) = self.piece_of_type(FERS) {
            self.definition.pieces[fers].paths.push(leap(FERS_LEAP));
        }
        let Some(king) = self.piece_of_type(KING) else { return };
        let unless_in_check = |path| Path { probes: vec![origin_is(Fact::Attacked, false)], ..path };
        self.definition.pieces[king].paths.extend(KING_LEAPS.map(leap).map(unless_in_check));

        let aim = |step: Vector| {
            let unmoved_king = Contents::enemy(PieceSet::state(king, true));
            let leg = Leg::new(Motion::Line(step.into(), Range::ANY), unmoved_king);
            Path::route(vec![Leg { over: Test::ANY, effects: vec![Effect::Disturb], ..leg }])
        };
        let rooks = self.pieces_of_type(ROOK);
        if !rooks.is_empty() {
            let effect = SideEffect::new(ORTHOGONALS.map(aim).into());
            self.definition.side_effects.push(SideEffect {
                by: rooks,
                source: SourceSpan(Some(span)),
                ..effect
            });
        }
    }

    fn read_seirawan_gating(&mut self, gates: &Zone) -> Result<()> {
        let mut entrants = Vec::new();
        for held in self.holdable_pieces()? {
            if self.definition.pieces[held].is_royal || self.limits_drops_by_position(held)? {
                return Err(self.not_modelled(
                    "seirawanGating",
                    "for a king, or with drops that depend on other pieces,",
                ));
            }
            entrants.push((held, intersection(gates, &self.drop_zone(held)?)));
        }
        let is_on_gate = |id, seat: Seat| !self.definition.starts(Some(seat), id).is_disjoint(&gates[seat]);
        let promotes_from_gate = |id: PieceId| {
            !self.definition.pieces[id].promotions.is_empty()
                && SEATS.into_iter().any(|seat| is_on_gate(id, seat))
        };
        if (0..self.forms.len()).any(promotes_from_gate) {
            return Err(self.not_modelled("seirawanGating", "by a piece that promotes"));
        }
        self.definition.add_gating(&entrants, &self.span_or_name("seirawanGating"));
        self.definition.chains.keeps_last_move = true;
        Ok(())
    }
}
