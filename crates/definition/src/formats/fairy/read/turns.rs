//! Reads passes, and the captures and drops that are forced.

use zrf_base::diagnostic::Result;

use super::{Reader, moves::requiring};
use crate::{
    Condition, CountedPlace, MoveTest, Pass, PieceCount, Relation, SEATS, Seat,
    formats::fairy::{built_in::KING, options::per_side, settings::WILDCARD},
};

impl Reader<'_> {
    /// The program passes by a move of a piece to its own square, so a side without pieces cannot.
    pub(super) fn read_passes(&mut self) -> Result<()> {
        let [white, black] = [self.pass_of(Seat::South)?, self.pass_of(Seat::North)?];
        let (pass, excluded) = match (white, black) {
            (Pass::Never, Pass::Never) => return Ok(()),
            (pass, Pass::Never) => (pass, Condition::Is(Seat::North)),
            (Pass::Never, pass) => (pass, Condition::Is(Seat::South)),
            _ if white == black => (white, Condition::NEVER),
            _ => return Err(self.not_modelled("passOnStalemate", "for one side, with `pass` for the other,")),
        };
        let key = if pass == Pass::Always { "pass" } else { "passOnStalemate" };
        if self.has_walling()? || self.flag("seirawanGating", false)? {
            return Err(self.not_modelled(key, "beside walling or gating"));
        }
        self.definition.turns.pass = pass;
        self.definition.notation.passes_with_piece = true;
        self.definition.notation.passing_piece = self.piece_of_type(KING);

        let has_king = |seat| {
            let mut royal = (0..self.forms.len()).filter(|&id| self.definition.pieces[id].is_royal);
            royal.any(|id| !self.definition.starts(Some(seat), id).is_empty())
        };
        let has_no_piece = if SEATS.into_iter().all(has_king) {
            Condition::NEVER
        } else {
            Condition::compare(PieceCount::own(0..self.forms.len()), Relation::Equal, 0)
        };
        let is_barred = excluded.or(has_no_piece);
        if is_barred != Condition::NEVER {
            self.forbid(key, Condition::Moved(MoveTest::Pass).and(is_barred));
        }
        Ok(())
    }

    fn pass_of(&self, seat: Seat) -> Result<Pass> {
        let is_set = |key: &str| self.flag(&per_side(key)[seat], false);
        Ok(match (is_set("passOnStalemate")?, is_set("pass")?) {
            (true, _) => Pass::WhenStuck,
            (false, true) => Pass::Always,
            (false, false) => Pass::Never,
        })
    }

    /// It comes last, since it asks whether any rule makes moves illegal.
    pub(super) fn read_forced_moves(&mut self) -> Result<()> {
        let must_capture = self.flag("mustCapture", false)?;
        let must_drop = self.flag("mustDrop", false)?
            && self.flag("pieceDrops", false)?
            && !self.flag("freeDrops", false)?;
        let key = if must_drop { "mustDrop" } else { "mustCapture" };
        if (must_capture || must_drop) && self.definition.turns.pass == Pass::Always {
            return Err(self.not_modelled(key, "beside `pass`"));
        }
        if must_capture && must_drop {
            return Err(self.not_modelled(key, "beside `mustCapture`"));
        }
        if must_drop {
            self.force_drops();
        }
        let definition = &mut self.definition;
        definition.turns.must_capture = must_capture;
        let has_illegal_moves =
            !definition.illegal.is_empty() || definition.pieces.iter().any(|piece| piece.is_royal);
        definition.turns.forces_only_legal_moves = definition.turns.has_forced_moves() && has_illegal_moves;
        Ok(())
    }

    /// While a piece of `mustDropType` is in hand, no other may be dropped, even if that one cannot.
    fn force_drops(&mut self) {
        let type_name = self.settings.get("mustDropType").and_then(|setting| setting.type_names.last());
        let forced = type_name.filter(|name| *name != WILDCARD).map(|name| self.pieces_of_type(name));
        let forced = forced.unwrap_or_else(|| (0..self.forms.len()).collect());
        let held = PieceCount::own(forced.iter().copied()).at(CountedPlace::Hand);
        let holds_none = Condition::compare(held, Relation::Equal, 0);
        for (_, piece) in self.definition.pieces.iter_mut().enumerate().filter(|(id, _)| !forced.contains(id))
        {
            for drop in piece.paths.iter_mut().filter(|path| path.is_drop) {
                *drop = requiring(drop.clone(), &holds_none);
            }
        }
        self.definition.force_drops(&forced);
    }
}
