//! Reads the goal of bringing pieces into a region.

use zrf_base::diagnostic::Result;

use super::{super::values::as_constant, Reader, only_if};
use crate::{
    Condition, CountedPlace, MoveTest, Objective, PieceCount, PieceId, PieceSet, Quantity, Relation, SEATS,
    Seat, Verdict, Whose, Zone,
    formats::fairy::{built_in::KING, settings::WILDCARD},
};

const KEY: &str = "flagRegion";

/// The options of the flag.
struct Flag {
    zone: Zone,
    /// The types that can take it, for each side. With none, any can.
    pieces: [Vec<PieceId>; 2],
    /// How many must be in the zone.
    count: i32,
    /// One is enough if the zone has no empty square.
    wins_if_blocked: bool,
    /// The opponent gets one more move.
    allows_answer: bool,
    must_be_safe: bool,
    /// For each side, whether its piece is the king.
    is_king: [bool; 2],
}

impl Reader<'_> {
    pub(super) fn read_flags(&mut self) -> Result<()> {
        let zone = self.zone(KEY, Zone::default())?;
        if zone.is_empty() {
            return Ok(());
        }
        let pieces = [self.flag_pieces(Seat::South)?, self.flag_pieces(Seat::North)?];
        let flag = Flag {
            zone,
            is_king: pieces
                .each_ref()
                .map(|pieces| pieces.first().is_some_and(|&id| self.type_of(id) == Some(KING))),
            pieces,
            count: as_constant(self.number("flagPieceCount")?),
            wins_if_blocked: self.flag("flagPieceBlockedWin", false)?,
            allows_answer: self.flag("flagMove", false)?,
            must_be_safe: self.flag("flagPieceSafe", false)?,
        };
        // A side that is to move and holds the flag has held it through the opponent's move.
        if flag.allows_answer || flag.must_be_safe {
            self.add_goals(KEY, Verdict::Draw, SEATS.map(|seat| flag.is_shared(seat)));
            self.add_goals(KEY, Verdict::Win, SEATS.map(|seat| flag.is_kept(seat)));
        }
        let wins_at_once = SEATS.map(|seat| flag.wins_at_once(seat, self.king_in_check()));
        self.add_goals(KEY, Verdict::Win, wins_at_once);
        Ok(())
    }

    fn flag_pieces(&self, seat: Seat) -> Result<Vec<PieceId>> {
        match self.settings.for_side("flagPiece", seat) {
            Some(setting) if setting.value.text != WILDCARD => {
                self.single_piece("flagPiece", seat, None)?;
                Ok(self.pieces(Some(setting), None))
            }
            _ => Ok(Vec::new()),
        }
    }
}

impl Flag {
    /// If the opponent may answer, only a piece that has just arrived needs to be safe.
    fn is_held(&self, seat: Seat, has_just_moved: bool) -> Condition {
        let pieces = PieceSet::listed_or_all(&self.pieces[seat]);
        let holders = PieceCount::of(Whose::Own, pieces).at(CountedPlace::Zone(self.zone.clone()));
        let mut is_held = Condition::Meets(Objective::Reach(self.zone.clone()), self.pieces[seat].clone());
        if self.count > 1 {
            let is_blocked = Condition::compare(Quantity::Empty(Some(self.zone.clone())), Relation::Equal, 0);
            let has_enough = Condition::compare(holders.clone(), Relation::AtLeast, self.count);
            is_held = if self.wins_if_blocked { has_enough.or(is_held.and(is_blocked)) } else { has_enough };
        }
        let has_other_number = Condition::compare(holders.clone(), Relation::Unequal, self.count);
        let is_safe = has_other_number.or(Condition::compare(holders.attacked(), Relation::Equal, 0));
        is_held.and(only_if(self.must_be_safe && (has_just_moved || !self.allows_answer), is_safe))
    }

    fn is_kept(&self, seat: Seat) -> Condition {
        Condition::ToMove.and(self.is_held(seat, false))
    }

    /// Both hold it, and that draws: in a race of kings if White was first, and wherever it must be held safely.
    fn is_shared(&self, seat: Seat) -> Condition {
        let draws = if self.allows_answer {
            seat == Seat::South && self.is_king[Seat::North]
        } else {
            self.must_be_safe
        };
        if draws {
            self.is_kept(seat).and(self.is_held(seat.other(), true).of_opponent())
        } else {
            Condition::NEVER
        }
    }

    /// The program does not wait for an answer that cannot help. Only Black's king can still draw by one.
    fn wins_at_once(&self, seat: Seat, king_in_check: Condition) -> Condition {
        let races_king = self.allows_answer && self.is_king[seat.other()];
        if self.allows_answer && !self.must_be_safe && !races_king {
            return Condition::NEVER;
        }
        // Otherwise the opponent's move cannot bring it about.
        let must_have_moved =
            self.allows_answer || self.must_be_safe || self.wins_if_blocked && self.count > 1;
        let answer = [MoveTest::By(self.pieces[Seat::North].clone()), MoveTest::To(self.zone.clone())];
        let can_answer = king_in_check
            .negated()
            .and(Condition::CanMove(Box::new(Condition::all(answer.map(Condition::Moved)))));
        Condition::all([
            only_if(must_have_moved, Condition::ToMove.negated()),
            self.is_held(seat, true),
            only_if(races_king && seat == Seat::South, can_answer.of_opponent().negated()),
        ])
    }
}
