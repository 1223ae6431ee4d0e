//! Reads how the pieces move, capture en passant and are dropped.

use std::collections::BTreeSet;

use zrf_base::diagnostic::{Error, Result};

use super::Reader;
use crate::{
    Contents, Leg, Motion, Path, PieceId, Place, Probe, Range, SEATS, Seat, Vector, Zone,
    flying_general_paths,
    formats::fairy::{
        MAX_RANKS, betza_subset,
        built_in::{JANGGI_CANNON, KING, PAWN, PIECE_TYPES},
        mobility_keys,
        settings::not_modelled,
    },
};

/// Counted from 0.
const DEFAULT_DOUBLE_STEP_RANK: i32 = 1;

impl Reader<'_> {
    pub(super) fn read_moves(&mut self, id: PieceId) -> Result<()> {
        let declaration = &self.settings.pieces[id];
        let type_name = declaration.type_name();
        let mut paths = self.betza_paths(id)?;

        // The program has no unmoved pieces: a "first" move is one from the region of the double step.
        let double_step_zone = self.double_step_zone()?;
        for path in paths.iter_mut().filter(|path| path.is_first.is_some()) {
            (path.is_first, path.from) = (None, Some(double_step_zone.clone()));
        }
        if type_name == PAWN {
            paths.push(pawn_advance(2, double_step_zone.clone()));
            paths.push(pawn_advance(3, self.zone("tripleStepRegion", Zone::default())?));
        }
        paths.retain(|path| path.from != Some(Zone::default()));
        if !self.definition.board.holes.is_empty() && paths.iter().any(betza_subset::starts_with_hop) {
            return Err(self.piece_not_modelled(id, "a hopper on a board with walls"));
        }

        let region = self.mobility_region(id)?;
        if type_name == PAWN && region.is_some() && double_step_zone != Zone::default() {
            return Err(self.piece_not_modelled(id, "with both a region and a double step"));
        }
        for last_leg in paths.iter_mut().filter_map(|path| path.legs.last_mut()) {
            last_leg.zone.clone_from(&region);
        }
        if type_name == KING && self.flag("flyingGeneral", false)? {
            paths.extend(flying_general_paths(id, region.as_ref(), &self.definition.board));
        }
        self.definition.pieces[id].paths =
            paths.into_iter().map(|path| path.at(Some(&declaration.key.span))).collect();
        Ok(())
    }

    /// The moves that the declaration gives, or else those of its built-in type.
    fn betza_paths(&self, id: PieceId) -> Result<Vec<Path>> {
        let declaration = &self.settings.pieces[id];
        if declaration.type_name() == JANGGI_CANNON {
            return Err(not_modelled(&declaration.key, &format!("`{JANGGI_CANNON}`")));
        }
        let built_in = PIECE_TYPES
            .iter()
            .find(|(name, _)| *name == declaration.type_name())
            .map_or("", |(_, betza)| betza);
        let given = declaration.betza.as_ref();
        betza_subset::read(given.map_or(built_in, |betza| &betza.text)).map_err(|(bytes, reason)| {
            let span = given.map_or_else(|| declaration.key.span.clone(), |betza| betza.span.part(bytes));
            Error::invalid(format!("Fairy-Stockfish does not play this Betza as it is written: {reason}"))
                .at(&span, "")
        })
    }

    fn double_step_zone(&self) -> Result<Zone> {
        let rank =
            |key| Ok::<_, Error>(self.file_or_rank(key, MAX_RANKS)?.unwrap_or(DEFAULT_DOUBLE_STEP_RANK));
        let zone =
            self.zone("doubleStepRegion", self.ranks(rank("doubleStepRankMin")?..=rank("doubleStepRank")?))?;
        Ok(if self.flag("doubleStep", true)? { zone } else { Zone::default() })
    }

    /// Where a piece may go, unless that is everywhere. An empty region does not confine it.
    fn mobility_region(&self, id: PieceId) -> Result<Option<Zone>> {
        let mut region = None;
        for (seat, key) in SEATS.into_iter().zip(mobility_keys(self.settings.pieces[id].type_name())) {
            let Some(setting) = self.settings.get(&key) else { continue };
            let cells = self.cells(&setting.value)?;
            if !cells.is_empty() {
                region.get_or_insert_with(|| self.whole_board())[seat] = cells;
            }
        }
        Ok(region)
    }

    /// In the program, any first move that passes a square can be captured there. In a definition, only the double
    /// step of a piece that itself captures en passant can. So the variant must make these the same.
    pub(super) fn read_en_passant(&mut self) -> Result<()> {
        let region = self.zone("enPassantRegion", self.whole_board())?;
        let [capturers, black_capturers] = SEATS.map(|seat| {
            let types = self.pieces(self.settings.for_side("enPassantTypes", seat), None);
            types.into_iter().chain(self.piece_of_type(PAWN)).collect::<BTreeSet<_>>()
        });
        let mut paths = self.definition.pieces.iter().flat_map(|piece| &piece.paths);
        let has_first_moves = paths.any(|path| path.from.is_some());
        if region == Zone::default() || capturers.is_empty() && black_capturers.is_empty() || !has_first_moves
        {
            return Ok(());
        }
        if region != self.whole_board() || capturers != black_capturers {
            return Err(self.not_modelled(
                "enPassantRegion",
                "or `enPassantTypes`, for only a part of the board or one side,",
            ));
        }
        for id in 0..self.definition.pieces.len() {
            let (paths, is_capturer) = (&self.definition.pieces[id].paths, capturers.contains(&id));
            if !paths.iter().all(|path| has_same_en_passant(path, is_capturer)) {
                return Err(self.piece_not_modelled(id, "with these moves and capture en passant"));
            }
            if is_capturer {
                self.definition.pieces[id].en_passant = capture_only_steps(paths);
            }
        }
        Ok(())
    }

    /// In the program a capture en passant never promotes, and is not confined to the piece's region.
    pub(super) fn check_en_passant(&self) -> Result<()> {
        for (id, piece) in
            self.definition.pieces.iter().enumerate().filter(|(_, piece)| !piece.en_passant.is_empty())
        {
            if self.definition.promotes_en_passant(id)
                || piece.paths.iter().any(|path| path.landing_zone().is_some())
            {
                return Err(self.piece_not_modelled(
                    id,
                    "with capture en passant in its promotion zone or with a region",
                ));
            }
        }
        Ok(())
    }

    /// Captured pieces never go to a hand, so only those that start in one can be dropped.
    pub(super) fn read_drops(&mut self) -> Result<()> {
        let drop_zone =
            Some(self.zone("dropRegion", self.whole_board())?).filter(|zone| *zone != self.whole_board());
        let has_gravity = self.choice("enclosingDrop", &[("none", false), ("top", true)], false)?;
        let Some(setting) = self.settings.get("pieceDrops").filter(|setting| setting.value.text == "true")
        else {
            return Ok(());
        };
        for id in 0..self.definition.pieces.len() {
            let piece = &self.definition.pieces[id];
            if !piece.starts_in_hand() {
                continue;
            }
            if [PAWN, KING].contains(&self.settings.pieces[id].type_name()) || !piece.promotions.is_empty() {
                return Err(self.not_modelled("pieceDrops", "for a pawn, a king or a piece that promotes"));
            }
            // A piece is dropped only where it may move.
            let zone = match (&drop_zone, self.mobility_region(id)?) {
                (Some(zone), Some(region)) => Some(SEATS.map(|seat| &zone[seat] & &region[seat]).into()),
                (zone, region) => zone.clone().or(region),
            };
            let leg = Leg { zone, ..Leg::new(Motion::Jump, Contents::EMPTY) };
            let drop = Path { is_drop: true, ..Path::new(vec![leg]) }.at(Some(&setting.key.span));
            let paths = &mut self.definition.pieces[id].paths;
            if has_gravity {
                paths.extend(SEATS.map(|seat| with_gravity(drop.clone(), seat)));
            } else {
                paths.push(drop);
            }
        }
        Ok(())
    }
}

fn pawn_advance(steps: u8, from: Zone) -> Path {
    let leg = Leg::new(Motion::Line(Vector::NORTH.into(), Range::exactly(steps)), Contents::EMPTY);
    Path { from: Some(from), ..Path::new(vec![leg]) }
}

/// Whether the program and a definition agree on whether this move can be captured en passant.
fn has_same_en_passant(path: &Path, is_capturer: bool) -> bool {
    let is_first_move = path.from.is_some();
    match path.plain_line() {
        Some((_, range, _)) if is_capturer => is_first_move == (range.max > 1),
        Some((step, range, _)) => !is_first_move || step.length() == 1 && range == Range::ONCE,
        None => !is_capturer && !is_first_move,
    }
}

/// The steps along which a piece can capture but not move.
fn capture_only_steps(paths: &[Path]) -> Vec<Vector> {
    let lines = || paths.iter().filter_map(Path::plain_line);
    let is_quiet = |step: Vector| lines().any(|(other, _, target)| other == step && target.is_empty);
    lines().map(|(step, ..)| step).filter(|&step| !is_quiet(step)).collect()
}

/// The drop for one side, and only onto a piece or the first rank. Down is the same way for both sides.
fn with_gravity(mut drop: Path, seat: Seat) -> Path {
    let below = Place::Offset((-Vector::NORTH).seen_by(seat).into());
    drop.legs[0].probes.push(Probe { place: below, test: (!Contents::EMPTY).into() });
    Path { side: Some(seat), ..drop }
}
