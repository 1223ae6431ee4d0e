//! Reads how the pieces move on the board.

use std::collections::BTreeSet;

use zrf_base::diagnostic::{Error, Result};

use super::{Reader, values::intersection};
use crate::{
    Board, Cells, Condition, Contents, Leg, Motion, Path, PieceId, Range, SEATS, Seat, Vector, Zone,
    flying_general_paths,
    formats::fairy::{
        MAX_LINES, betza_subset,
        built_in::{self, JANGGI_CANNON, KING, PAWN, ROOK, SOLDIER, WAZIR},
        mobility_keys,
    },
};

/// The types that also move along `diagonalLines`, and how.
const DIAGONAL_MOVES: [(&str, &str); 4] = [(WAZIR, "F"), (SOLDIER, "fF"), (ROOK, "B"), (JANGGI_CANNON, "pB")];

impl Reader<'_> {
    pub(super) fn read_moves(&mut self) -> Result<()> {
        for id in 0..self.forms.len() {
            self.definition.pieces[id].paths = self.paths(id)?;
        }
        let declared = self.settings.pieces.iter().filter_map(|piece| piece.betza.as_ref());
        for betza in declared {
            for bytes in betza_subset::idle_terms(&betza.text) {
                let warning = Error::invalid("Fairy-Stockfish gives a piece no move for this Betza")
                    .at(&betza.span.part(bytes), "")
                    .hint("only N, A, Z and D can be lame");
                self.definition.warnings.push(warning);
            }
        }
        Ok(())
    }

    fn paths(&self, id: PieceId) -> Result<Vec<Path>> {
        let declaration = self.declaration(id);
        let (type_name, region) = (declaration.type_name(), self.mobility_region(id)?);
        let mut paths = self.betza_paths(id)?;

        // The program has no unmoved pieces: a "first" move is one from the region of the double step.
        let double_step_zone = self.double_step_zone()?;
        for path in paths.iter_mut().filter(|path| path.is_first.is_some()) {
            (path.is_first, path.from) = (None, Some(double_step_zone.clone()));
        }
        if type_name == PAWN {
            paths.push(pawn_advance(2, double_step_zone, region.as_ref()));
            paths.push(pawn_advance(3, self.zone("tripleStepRegion", Zone::default())?, region.as_ref()));
        }
        if type_name == SOLDIER {
            self.limit_sideways_steps(&mut paths)?;
        }
        paths = paths.into_iter().map(|path| path.at(Some(&declaration.key.span))).collect();
        paths.extend(self.diagonal_paths(id)?);
        paths.retain(|path| path.from.as_ref().is_none_or(|zone| !zone.is_empty()));

        if let Some(region) = &region {
            paths.iter_mut().for_each(|path| confine(path, region));
        }
        let is_mutually_immune = self.listed_pieces("mutuallyImmuneTypes").contains(&id);
        let own_type = Contents::piece(self.set_of_type(type_name));
        for path in &mut paths {
            let spared_legs = match type_name {
                JANGGI_CANNON => path.legs.len(),
                _ => usize::from(is_mutually_immune),
            };
            for leg in path.legs.iter_mut().rev().take(spared_legs) {
                leg.test.contents = leg.test.contents & !own_type;
            }
        }
        if type_name == KING && self.flag("flyingGeneral", false)? {
            let span = self.own_span("flyingGeneral").unwrap_or_else(|| declaration.key.span.clone());
            for king in self.pieces_of_type(KING) {
                let facing = flying_general_paths(king, region.as_ref(), &self.definition.board);
                paths.extend(facing.into_iter().map(|path| path.at(Some(&span))));
            }
        }
        Ok(paths)
    }

    /// The moves that the declaration gives, or else those of its built-in type. A first move has `is_first` set.
    pub(super) fn betza_paths(&self, id: PieceId) -> Result<Vec<Path>> {
        let declaration = self.declaration(id);
        let (built_in, given) = (built_in::betza_of(self.moves_like(id)), declaration.betza.as_ref());
        let given = given.filter(|_| self.moves_like(id) == declaration.type_name());
        let text = given.map_or(built_in.unwrap_or_default(), |betza| &betza.text);
        betza_subset::read(text).map_err(|(bytes, reason)| {
            let span = given.map_or_else(|| declaration.key.span.clone(), |betza| betza.span.part(bytes));
            Error::invalid(format!("Fairy-Stockfish does not play this Betza as it is written: {reason}"))
                .at(&span, "")
        })
    }

    /// The piece's own type, unless a built-in variant lets its king move as another.
    fn moves_like(&self, id: PieceId) -> &str {
        let declaration = self.declaration(id);
        match &declaration.betza {
            Some(given) if built_in::contains(&given.span) && built_in::betza_of(&given.text).is_some() => {
                &given.text
            }
            _ => declaration.type_name(),
        }
    }

    pub(super) fn double_step_zone(&self) -> Result<Zone> {
        let zone = self.zone("doubleStepRegion", Zone::default())?;
        Ok(if self.flag("doubleStep", true)? { zone } else { Zone::default() })
    }

    /// Where a piece may go, unless that is everywhere. An empty region does not confine it.
    pub(super) fn mobility_region(&self, id: PieceId) -> Result<Option<Zone>> {
        let mut region = None;
        for (seat, key) in SEATS.into_iter().zip(mobility_keys(self.declaration(id).type_name())) {
            if let Some(setting) =
                self.settings.get(&key).filter(|setting| !setting.value.text.starts_with('-'))
            {
                region.get_or_insert_with(|| self.whole_board())[seat] = self.cells(&setting.value)?;
            }
        }
        Ok(region)
    }

    fn limit_sideways_steps(&self, paths: &mut [Path]) -> Result<()> {
        let Some(rank @ 1..) = self.file_or_rank("soldierPromotionRank")? else { return Ok(()) };
        for path in paths.iter_mut().filter(|path| path.plain_line().is_some_and(|(step, ..)| step.east != 0))
        {
            path.from = Some(self.ranks(rank..=MAX_LINES));
        }
        Ok(())
    }

    /// The moves of janggi from one square of `diagonalLines` to another.
    fn diagonal_paths(&self, id: PieceId) -> Result<Vec<Path>> {
        let moves = DIAGONAL_MOVES.iter().find(|(type_name, _)| *type_name == self.moves_like(id));
        let Some((_, betza)) = moves else { return Ok(Vec::new()) };
        let (lines, span) = (self.shared_zone("diagonalLines")?, self.span_or_name("diagonalLines"));
        let along_lines = |mut path: Path| {
            confine(&mut path, &lines);
            Path { from: Some(lines.clone()), ..path }.at(Some(&span))
        };
        Ok(betza_subset::read(betza).unwrap_or_default().into_iter().map(along_lines).collect())
    }

    /// With `immobilityIllegal`, the squares from which a piece would have no move even on an empty board. The program
    /// does not count captures, first moves or a mobility region here.
    pub(super) fn immobile_squares(&self, id: PieceId) -> Result<Zone> {
        if !self.flag("immobilityIllegal", false)? {
            return Ok(Zone::default());
        }
        let (board, offsets) = (&self.definition.board, self.quiet_offsets(id, None)?);
        let immobile = |seat: Seat| -> Cells {
            let can_move =
                |cell| offsets.iter().any(|offset| board.step(cell, offset.seen_by(seat)).is_some());
            board.grid().filter(|&cell| !can_move(cell)).collect()
        };
        Ok(SEATS.map(immobile).into())
    }

    /// Where the piece's Betza could take it without a capture: by its first moves, or with `None` by the others.
    pub(super) fn quiet_offsets(&self, id: PieceId, is_first: Option<bool>) -> Result<BTreeSet<Vector>> {
        let paths = self.betza_paths(id)?;
        let quiet = paths.iter().filter(|path| path.is_first == is_first && lands_on(path, Contents::EMPTY));
        Ok(quiet.flat_map(|path| offsets(path, &self.definition.board)).collect())
    }
}

/// The square that a double or triple step passes must be in the pawn's region too.
fn pawn_advance(steps: u8, from: Zone, region: Option<&Zone>) -> Path {
    let legs = match region {
        None => vec![Leg::new(Motion::Line(Vector::NORTH.into(), Range::exactly(steps)), Contents::EMPTY)],
        Some(_) => {
            vec![Leg { zone: region.cloned(), ..Leg::step(Vector::NORTH, Contents::EMPTY) }; steps.into()]
        }
    };
    Path { from: Some(from), ..Path::new(legs) }
}

/// Lets a path land only within the zone.
pub(super) fn confine(path: &mut Path, zone: &Zone) {
    if let Some(leg) = path.landing.map(|leg| &mut path.legs[leg]) {
        leg.zone = Some(leg.zone.as_ref().map_or_else(|| zone.clone(), |own| intersection(own, zone)));
    }
}

pub(super) fn lands_on(path: &Path, contents: Contents) -> bool {
    path.landing.is_some_and(|leg| path.legs[leg].test.contents.meets(contents))
}

/// The path with its landing square holding only this.
pub(super) fn landing_on(mut path: Path, contents: Contents) -> Path {
    if let Some(leg) = path.landing {
        path.legs[leg].test.contents = contents;
    }
    path
}

/// Every offset at which a path of straight legs can end on this board.
pub(super) fn offsets(path: &Path, board: &Board) -> BTreeSet<Vector> {
    path.legs.iter().filter_map(Leg::line).fold(BTreeSet::from([Vector::ZERO]), |starts, (step, range)| {
        let lengths = || range.min..=range.max.min(board.max_steps(step));
        starts.iter().flat_map(|&start| lengths().map(move |length| start + step * length.into())).collect()
    })
}

/// The path with one more condition.
pub(super) fn requiring(path: Path, condition: &Condition) -> Path {
    let requires = Some(Condition::all(path.requires.iter().chain([condition]).cloned()));
    Path { requires, ..path }
}
