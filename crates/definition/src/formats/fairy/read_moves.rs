//! The options that say how the pieces move.

use std::collections::BTreeSet;

use zrf_base::diagnostic::{Error, Result};

use super::{
    BUILT_IN, COLOURS, MOST_FILES, MOST_RANKS, PIECES, capitalised, dialect, read::Reader,
    settings::unmodelled,
};
use crate::{
    Castling, Cell, Cells, Contents, Leg, Motion, Path, PieceId, Place, Probe, Promotion, Range, SEATS, Seat,
    Vector, Zone, flights, formats::fen::Fen,
};

impl Reader<'_> {
    fn double_step_zone(&self) -> Result<Zone> {
        let ranks = self.line("doubleStepRankMin", MOST_RANKS)?.unwrap_or(1)
            ..=self.line("doubleStepRank", MOST_RANKS)?.unwrap_or(1);
        let zone = self.zone("doubleStepRegion", |seat| self.ranks(seat, ranks.clone()))?;
        Ok(if self.flag("doubleStep", true)? { zone } else { Zone::default() })
    }

    /// Where a piece may go, if not everywhere.
    fn region(&self, id: PieceId) -> Result<Option<Zone>> {
        let man = &self.settings.men[id];
        let regions = COLOURS
            .map(|colour| self.settings.get(&format!("mobilityRegion{colour}{}", capitalised(&man.slot))));
        let share = |seat: Seat| {
            Ok::<_, Error>(
                regions[seat]
                    .map(|setting| self.cells(&setting.value))
                    .transpose()?
                    .filter(|cells| !cells.is_empty()),
            )
        };
        let shares = [share(Seat::South)?, share(Seat::North)?];
        Ok((shares != [None, None]).then(|| shares.map(|share| share.unwrap_or_else(|| self.everywhere()))))
    }

    pub fn moves(&mut self, id: PieceId) -> Result<()> {
        let man = &self.settings.men[id];
        if man.slot == "janggiCannon" {
            return Err(unmodelled(&man.key, "`janggiCannon`"));
        }
        let usual = PIECES.iter().find(|(slot, _)| *slot == man.slot).map_or("", |(_, betza)| betza);
        let mut paths = dialect::read(man.betza.as_ref().map_or(usual, |betza| &betza.text)).map_err(
            |(bytes, why)| {
                let span =
                    man.betza.as_ref().map_or_else(|| man.key.span.clone(), |betza| betza.span.part(bytes));
                Error::invalid(format!("Fairy-Stockfish does not play this Betza as it is written: {why}"))
                    .at(&span, "")
            },
        )?;
        let rush = |steps| {
            Path::new(vec![Leg::new(Motion::Line(Vector::NORTH, Range::exactly(steps)), Contents::EMPTY)])
        };
        let double = self.double_step_zone()?;
        if man.slot == "pawn" {
            let triple = self.zone("tripleStepRegion", |_| Cells::new())?;
            paths.extend([
                Path { from: Some(double.clone()), ..rush(2) },
                Path { from: Some(triple), ..rush(3) },
            ]);
        }
        for path in paths.iter_mut().filter(|path| path.is_first.is_some()) {
            (path.is_first, path.from) = (None, Some(double.clone()));
        }
        paths.retain(|path| path.from != Some(Zone::default()));
        if !self.definition.board.holes.is_empty()
            && paths.iter().any(|path| path.legs[0].test.contents == Contents::PIECE)
        {
            return Err(unmodelled(&man.key, &format!("`{}`, a hopper on a board with walls,", man.slot)));
        }

        let zone = self.region(id)?;
        if man.slot == "pawn" && zone.is_some() && double != Zone::default() {
            return Err(unmodelled(&man.key, "`pawn`, with both a region and a double step,"));
        }
        paths.iter_mut().filter_map(|path| path.legs.last_mut()).for_each(|leg| leg.zone.clone_from(&zone));
        if man.slot == "king" && self.flag("flyingGeneral", false)? {
            paths.extend(flights(id, zone.as_ref(), &self.definition.board));
        }
        self.definition.pieces[id].paths =
            paths.into_iter().map(|path| path.at(Some(&man.key.span))).collect();
        Ok(())
    }

    /// There any first move over a square can be captured on it, and here only one by a piece that captures so itself.
    pub fn en_passant(&mut self) -> Result<()> {
        let region = self.zone("enPassantRegion", |_| self.everywhere())?;
        let [takers, others] = SEATS.map(|seat| {
            let types = self.pieces(self.settings.sided("enPassantTypes", seat), &[]);
            types.into_iter().chain(self.slot("pawn")).collect::<BTreeSet<_>>()
        });
        let has_rush =
            self.definition.pieces.iter().flat_map(|piece| &piece.paths).any(|path| path.from.is_some());
        if region == Zone::default() || takers.is_empty() && others.is_empty() || !has_rush {
            return Ok(());
        }
        if region != SEATS.map(|_| self.everywhere()) || takers != others {
            return Err(self.refuse(
                "enPassantRegion",
                "or `enPassantTypes`, for only a part of the board or one side,",
            ));
        }
        for (id, piece) in self.definition.pieces.iter_mut().enumerate() {
            let lines = || piece.paths.iter().filter_map(Path::plain_line);
            let is_alike = |path: &Path| match (takers.contains(&id), path.plain_line()) {
                (true, Some((_, range, _))) => path.from.is_some() == (range.max > 1),
                (true, None) => false,
                (false, line) => {
                    path.from.is_none()
                        || line.is_some_and(|(vector, range, _)| vector.length() == 1 && range == Range::ONCE)
                }
            };
            if !piece.paths.iter().all(is_alike) {
                return Err(unmodelled(
                    &self.settings.men[id].key,
                    &format!("`{}`, with these moves and capture en passant,", self.settings.men[id].slot),
                ));
            }
            let is_quiet = |vector| lines().any(|(own, _, contents)| own == vector && contents.is_empty);
            piece.en_passant = lines()
                .map(|(vector, ..)| vector)
                .filter(|&vector| takers.contains(&id) && !is_quiet(vector))
                .collect();
        }
        Ok(())
    }

    /// There such a capture never promotes, and takes no notice of a region in the way that other moves do.
    pub fn check_en_passant(&self) -> Result<()> {
        let is_unfit = |&id: &PieceId| {
            let piece = &self.definition.pieces[id];
            self.definition.promotes_en_passant(id)
                || !piece.en_passant.is_empty()
                    && piece.paths.iter().any(|path| path.landing_zone().is_some())
        };
        (0..self.settings.men.len()).find(is_unfit).map(|id| &self.settings.men[id]).map_or(Ok(()), |man| {
            Err(unmodelled(
                &man.key,
                &format!("`{}`, with capture en passant in its promotion zone or with a region,", man.slot),
            ))
        })
    }

    pub fn promotions(&mut self) -> Result<()> {
        let first = self.line("promotionRank", MOST_RANKS)?.unwrap_or(7);
        let zone = self.zone("promotionRegion", |seat| self.ranks(seat, first..=MOST_RANKS))?;
        let is_forced = self.flag("mandatoryPawnPromotion", true)?;
        for seat in SEATS {
            let mut pawns = self.pieces(self.settings.sided("promotionPawnTypes", seat), &[]);
            pawns.extend(self.slot("pawn").filter(|pawn| !pawns.contains(pawn)));
            for id in pawns.into_iter().filter(|_| !zone[seat].is_empty()) {
                if self.definition.pieces[id].is_royal {
                    return Err(self.refuse("promotionPawnTypes", "for a king"));
                }
                let mut choices = self.pieces_without_star("promotionPieceTypes", seat, &[])?;
                if choices.iter().any(|&choice| self.definition.pieces[choice].is_royal) {
                    return Err(self.refuse("promotionPieceTypes", "with the king"));
                }
                choices.extend((!is_forced).then_some(id));
                if choices.is_empty() {
                    return Err(self.refuse("promotionPieceTypes", "with nothing for a pawn to become"));
                }
                let rules = &mut self.definition.pieces[id].promotions;
                if rules.last().is_none_or(|rule| rule.choices != choices) {
                    rules.push(Promotion { zone: Zone::default(), choices });
                }
                rules.last_mut().into_iter().for_each(|rule| rule.zone[seat].clone_from(&zone[seat]));
            }
        }

        // As in shogi, a piece also promotes on a move out of the zone.
        let is_forced = self.flag("mandatoryPiecePromotion", false)?;
        for (slot, promoted) in &self.settings.promoted {
            let Some(id) = self.slot(slot) else { continue };
            let removed = || self.refuse("promotedPieceType", "with a piece that was removed");
            let pair = [id, self.slot(promoted).ok_or_else(removed)?];
            let starts_inside = SEATS
                .iter()
                .any(|&seat| !self.definition.starts(Some(seat), pair[0]).is_disjoint(&zone[seat]));
            let piece = &self.definition.pieces[pair[0]];
            if !piece.promotions.is_empty()
                || pair.iter().any(|&id| self.definition.pieces[id].is_royal)
                || piece.paths.iter().any(|path| path.from.is_some())
                || is_forced && starts_inside
            {
                return Err(self.refuse(
                    "promotedPieceType",
                    "for a pawn, a king or a piece that must promote where it starts",
                ));
            }
            let leaving =
                |path: &Path| Path { from: Some(zone.clone()), becomes: Some(vec![pair[1]]), ..path.clone() };
            let piece = &mut self.definition.pieces[pair[0]];
            piece.paths.extend(piece.paths.iter().filter(|_| !is_forced).map(leaving).collect::<Vec<_>>());
            piece
                .promotions
                .push(Promotion { zone: zone.clone(), choices: pair[usize::from(is_forced)..].into() });
        }
        Ok(())
    }

    pub fn castlings(&mut self, fen: &Fen) -> Result<()> {
        for right in fen.rights.chars() {
            let seat = if right.is_ascii_uppercase() { Seat::South } else { Seat::North };
            if let Some((king, castling)) = self.castling(seat, right.to_ascii_uppercase())? {
                let castlings = &mut self.definition.pieces[king].castlings;
                castlings.extend((!castlings.contains(&castling)).then_some(castling));
            }
        }
        Ok(())
    }

    /// `None` if the right cannot be used.
    fn castling(&self, seat: Seat, right: char) -> Result<Option<(PieceId, Castling)>> {
        let (definition, board) = (&self.definition, &self.definition.board);
        let file = |key| self.line(key, MOST_FILES);
        let rank = self.line("castlingRank", MOST_RANKS)?.unwrap_or(0);
        let rank: Vec<_> = self.ranks(seat, rank..=rank).into_iter().collect();
        let on_file = |east: i32| {
            rank.iter().copied().find(|&cell| board.place(cell).is_some_and(|place| place.east == east))
        };
        let holds = |cell: &Cell, pieces: &[PieceId]| {
            definition
                .setup
                .get(cell)
                .is_some_and(|(owner, piece)| *owner == Some(seat) && pieces.contains(piece))
        };
        if !self.flag("castling", true)? {
            return Ok(None);
        }
        let kings = self.one_piece("castlingKingPiece", seat, &["king"])?;
        let rooks = self.pieces_without_star("castlingRookPieces", seat, &["rook"])?;

        let homes: Vec<_> = rank.iter().copied().filter(|cell| holds(cell, &kings)).collect();
        let from = if let [only] = homes[..] {
            Some(only)
        } else {
            file("castlingKingFile")?.and_then(on_file).filter(|cell| homes.contains(cell))
        };
        let is_rook = |cell: &Cell| holds(cell, &rooks);
        let partner = match right {
            'K' => (0..=file("castlingRookKingsideFile")?.unwrap_or(MOST_FILES))
                .rev()
                .filter_map(on_file)
                .find(is_rook),
            'Q' => (file("castlingRookQueensideFile")?.unwrap_or(0)..MOST_FILES)
                .filter_map(on_file)
                .find(is_rook),
            letter => on_file(letter as i32 - 'A' as i32).filter(is_rook),
        };
        let (Some(from), Some(partner)) = (from, partner) else { return Ok(None) };
        if self.slot("king").is_some_and(|king| !kings.contains(&king)) {
            return Err(self.refuse("castlingKingPiece", "for another piece than the royal king"));
        }
        let key = if partner > from { "castlingKingsideFile" } else { "castlingQueensideFile" };
        let to = file(key)?.and_then(on_file).filter(|&to| to != from && (to > from) == (partner > from));
        let to = to.ok_or_else(|| self.refuse(key, "with a king that does not move towards its rook"))?;
        let (king, with) = (definition.setup[&from].1, vec![definition.setup[&partner].1]);
        let mut castling =
            Castling::new(board, seat, [from, to, partner], with, definition.pieces[king].is_royal);
        castling.source.0 = Some(
            self.settings
                .get(key)
                .filter(|own| own.key.span.file_name() != BUILT_IN)
                .map_or(self.name, |own| &own.key)
                .span
                .clone(),
        );
        Ok(Some((king, castling)))
    }

    pub fn drops(&mut self) -> Result<()> {
        let zone = Some(self.zone("dropRegion", |_| self.everywhere())?)
            .filter(|zone| *zone != SEATS.map(|_| self.everywhere()));
        let has_gravity = self.choice("enclosingDrop", &[("none", false), ("top", true)], false)?;
        let held: Vec<_> = (0..self.definition.pieces.len())
            .filter(|&id| self.definition.pieces[id].in_hand != [0, 0])
            .collect();
        for id in
            held.into_iter().filter(|_| self.flag("pieceDrops", false).unwrap_or(false)).collect::<Vec<_>>()
        {
            if ["pawn", "king"].contains(&&*self.settings.men[id].slot)
                || !self.definition.pieces[id].promotions.is_empty()
            {
                return Err(self.refuse("pieceDrops", "for a pawn, a king or a piece that promotes"));
            }
            // It is dropped only where it may move.
            let region = self.region(id)?;
            let shared = zone
                .as_ref()
                .zip(region.as_ref())
                .map(|(zone, region)| SEATS.map(|seat| &zone[seat] & &region[seat]));
            let zone = shared.or(zone.clone()).or(region);
            let drop = |side: Option<Seat>| {
                let below = side.map(|seat| Probe {
                    place: Place::Offset((-Vector::NORTH).seen_by(seat)),
                    test: (!Contents::EMPTY).into(),
                });
                let leg = Leg {
                    zone: zone.clone(),
                    probes: below.into_iter().collect(),
                    ..Leg::new(Motion::Jump, Contents::EMPTY)
                };
                Path { is_drop: true, side, ..Path::new(vec![leg]) }
                    .at(self.settings.get("pieceDrops").map(|setting| &setting.key.span))
            };
            let sides = if has_gravity { SEATS.map(Some).to_vec() } else { vec![None] };
            self.definition.pieces[id].paths.extend(sides.into_iter().map(drop));
        }
        Ok(())
    }
}
