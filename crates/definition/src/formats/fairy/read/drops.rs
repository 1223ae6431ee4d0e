//! Reads what goes into the hands, and where it may be dropped.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    enclosing_drops::Enclosing,
    values::{difference, intersection},
};
use crate::{
    Captures, Cells, Condition, CountedPlace, MoveTest, Path, PieceCount, PieceId, Quantity, Relation, SEATS,
    Sum, Vector, Zone,
    formats::{
        HandNotation,
        fairy::{
            built_in::{BISHOP, PAWN, ROOK},
            options::TYPE_NAMES,
        },
    },
};

impl Reader<'_> {
    pub(super) fn read_hands(&mut self) -> Result<()> {
        let (has_drops, is_free) = (self.flag("pieceDrops", false)?, self.flag("freeDrops", false)?);
        if self.flag("capturesToHand", false)? && !is_free {
            self.read_captures_to_hand()?;
        }
        if is_free && has_drops {
            self.fill_hands()?;
        }
        self.definition.notation.hands = match has_drops || self.flag("seirawanGating", false)? {
            true if is_free => HandNotation::Unlimited,
            true => HandNotation::Always,
            false => HandNotation::IfHeld,
        };
        let types = TYPE_NAMES.iter().rev().filter_map(|name| self.piece_of_type(name));
        self.definition.notation.hand_order = types.collect();
        if !has_drops {
            return Ok(());
        }
        for id in self.holdable_pieces()? {
            let drops = self.drops(id)?;
            self.definition.pieces[id].paths.extend(drops);
            if self.is_limited_per_file(id) {
                self.limit_per_file(id)?;
            }
        }
        if self.flag("dropOppositeColoredBishop", false)? { self.keep_bishops_apart() } else { Ok(()) }
    }

    /// A captured piece loses its promotion, unless `dropLoop` is set.
    fn read_captures_to_hand(&mut self) -> Result<()> {
        let keeps_promotion = self.flag("dropLoop", false)?;
        self.definition.hands.captures = Captures::ToCaptor;
        self.definition.hands.span = Some(self.span_or_name("capturesToHand"));
        for (piece, form) in self.definition.pieces.iter_mut().zip(&self.forms) {
            piece.captured_as =
                form.unpromoted.map(|unpromoted| if keeps_promotion { form.declared } else { unpromoted });
        }
        if keeps_promotion {
            return Ok(());
        }
        let mut pawns = Vec::new();
        for seat in SEATS {
            if !self.promotion_pawns(seat).is_empty() && !self.pawn_choices(seat)?.is_empty() {
                // Whatever has been promoted by a choice goes back to the last type that is listed.
                let listed = self
                    .settings
                    .for_side("promotionPawnTypes", seat)
                    .map(|setting| setting.type_names.last());
                pawns.push(
                    listed
                        .map_or(Some(PAWN), |name| name.map(String::as_str))
                        .and_then(|name| self.piece_of_type(name)),
                );
            }
        }
        pawns.dedup();
        match pawns[..] {
            [] => {}
            [Some(pawn)] => self.definition.hands.demotes_to = Some(pawn),
            _ => {
                return Err(
                    self.not_modelled("capturesToHand", "unless both sides have the same kind of pawn,")
                );
            }
        }
        Ok(())
    }

    /// Drops that need no hand are made from one that has a piece for every square.
    fn fill_hands(&mut self) -> Result<()> {
        let pieces = &self.definition.pieces;
        if pieces.iter().flat_map(|piece| &piece.paths).any(Path::may_capture) {
            return Err(self.not_modelled("pieceDrops", "without a hand, in a game with captures,"));
        }
        let squares = self.definition.board.grid().count() as u32;
        for piece in &mut self.definition.pieces[..self.forms.len()] {
            SEATS.into_iter().for_each(|seat| piece.in_hand[seat] = squares);
        }
        Ok(())
    }

    /// The pieces that start in a hand, and with `capturesToHand` all that can be captured.
    pub(super) fn holdable_pieces(&self) -> Result<Vec<PieceId>> {
        let (takes_captures, keeps_promotion) =
            (self.flag("capturesToHand", false)?, self.flag("dropLoop", false)?);
        // Some types are declared only to give a promoted form its moves.
        let lends_moves = |id| self.forms.iter().any(|form| form.unpromoted.is_some() && form.declared == id);
        let can_be_captured = |id: PieceId| {
            !self.definition.pieces[id].is_royal
                && (keeps_promotion || !lends_moves(id) || self.can_occur(id))
        };
        let is_held = |&id: &PieceId| {
            self.definition.pieces[id].starts_in_hand() || takes_captures && can_be_captured(id)
        };
        Ok((0..self.settings.pieces.len()).filter(is_held).collect())
    }

    /// Where a piece may come in from the hand, whatever else is on the board.
    pub(super) fn drop_zone(&self, id: PieceId) -> Result<Zone> {
        let mut zone = self.zone("dropRegion", self.whole_board())?;
        if let Some(region) = self.mobility_region(id)? {
            zone = intersection(&zone, &region);
        }
        let (type_name, first_rank) = (self.type_of(id), self.ranks(0..=0));
        if type_name == Some(PAWN) && !self.flag("promotionZonePawnDrops", false)? {
            zone = difference(&zone, &self.promotion_zone()?);
        }
        if type_name == Some(PAWN) && !self.flag("firstRankPawnDrops", false)? {
            zone = difference(&zone, &first_rank);
        }
        if type_name == Some(ROOK) && self.flag("sittuyinRookDrop", false)? {
            zone = intersection(&zone, &first_rank);
        }
        Ok(zone)
    }

    pub(super) fn limits_drops_by_position(&self, id: PieceId) -> Result<bool> {
        Ok(self.is_limited_per_file(id) || self.enclosing()? != Enclosing::None)
    }

    /// Of several types, the program keeps the last.
    fn is_limited_per_file(&self, id: PieceId) -> bool {
        let limited = self.settings.get("dropNoDoubled").and_then(|setting| setting.type_names.last());
        limited.map(String::as_str) == self.type_of(id)
    }

    /// The drops of a piece as it is, and with `dropPromoted` in its promoted form.
    fn drops(&self, id: PieceId) -> Result<Vec<Path>> {
        let may_promote = self.flag("dropPromoted", false)?;
        let (zone, span) = (self.drop_zone(id)?, self.span_or_name("pieceDrops"));
        let mut paths = Vec::new();
        for dropped in [Some(id), self.promoted(id).filter(|_| may_promote)].into_iter().flatten() {
            let zone = difference(&zone, &self.immobile_squares(dropped)?);
            if zone.is_empty() {
                continue;
            }
            let zone = Some(zone).filter(|zone| *zone != self.whole_board());
            let drop = Path {
                is_drop: true,
                becomes: (dropped != id).then(|| vec![dropped]),
                keeps_unmoved: self.flag("castlingDroppedPiece", false)?,
                ..Path::drop_in(zone)
            };
            paths.extend(self.enclosed(drop.at(Some(&span)))?);
        }
        Ok(paths)
    }

    /// With `dropNoDoubled`, a drop needs a file that has fewer than so many of the side's pieces of that type.
    fn limit_per_file(&mut self, id: PieceId) -> Result<()> {
        if self.pieces_of_type(self.declaration(id).type_name()).len() > 1 {
            return Err(self.not_modelled("dropNoDoubled", "for a type that another promotes to"));
        }
        let (limit, piece) = (self.number("dropNoDoubledCount")?, &mut self.definition.pieces[id]);
        match limit {
            0 => piece.paths.retain(|path| !path.is_drop),
            _ => piece.drops_per_file = Some(limit),
        }
        Ok(())
    }

    /// No drop may put more than half of a side's bishops, rounded up, on one colour, or leave room for fewer than half
    /// of them, rounded down.
    fn keep_bishops_apart(&mut self) -> Result<()> {
        let Some(bishop) = self.piece_of_type(BISHOP) else { return Ok(()) };
        let (bishops, board) = (PieceCount::own(self.pieces_of_type(BISHOP)), &self.definition.board);
        let total = Sum::from(bishops.clone()) + PieceCount::own([bishop]).at(CountedPlace::Hand);
        let is_bishop = Condition::Moved(MoveTest::By(vec![bishop]));
        let mut faults = Vec::new();
        for parity in [0, 1] {
            let has_parity = |place: Vector| (place.east + place.north) % 2 == parity;
            let cells: Cells =
                board.grid().filter(|&cell| board.coordinates(cell).is_some_and(has_parity)).collect();
            let colour = board.common_zone(cells);
            let placed = Sum::from(bishops.clone().at(CountedPlace::Zone(colour.clone())));
            let free = Quantity::Empty(Some(intersection(&colour, &self.drop_zone(bishop)?)));
            let is_crowded = Condition::compare(placed.clone() * 2, Relation::Greater, total.clone() + 1);
            let lacks_room = Condition::compare((placed + free) * 2 + 1, Relation::Less, total.clone());
            faults.push(Condition::all([
                is_bishop.clone(),
                Condition::Moved(MoveTest::To(colour)),
                is_crowded,
            ]));
            faults.push(is_bishop.clone().negated().and(lacks_room));
        }
        self.forbid(
            "dropOppositeColoredBishop",
            Condition::Moved(MoveTest::Drop).and(Condition::any(faults)),
        );
        Ok(())
    }
}
