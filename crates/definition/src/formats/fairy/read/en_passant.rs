//! Reads capture en passant.
//!
//! In the program, any first move that passes a square exposes its piece there, to every type of `enPassantTypes`. A
//! definition's own en passant is narrower. It is used where it means the same, and otherwise each capture is a path.

use std::collections::BTreeSet;

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    moves::{confine, landing_on, lands_on, offsets},
};
use crate::{
    Condition, Contents, Counter, Effect, Fact, Leg, MoveTest, Path, PieceId, PieceSet, Place, Probe, SEATS,
    Seat, Test, Update, Vector, Zone,
    formats::{DoubleStep, fairy::built_in::PAWN},
};

impl Reader<'_> {
    pub(super) fn read_en_passant(&mut self) -> Result<()> {
        let region = self.zone("enPassantRegion", self.whole_board())?;
        let capturers = SEATS.map(|seat| {
            let types = self.pieces(self.settings.for_side("enPassantTypes", seat), None);
            types.into_iter().chain(self.pieces_of_type(PAWN)).collect::<BTreeSet<_>>()
        });
        let double_steps = self.double_steps()?;
        if region.is_empty() || capturers.iter().all(BTreeSet::is_empty) || double_steps.is_empty() {
            return Ok(());
        }
        self.tell_double_steps_apart(&capturers, &double_steps)?;
        let is_uniform = region == self.whole_board() && capturers[0] == capturers[1];
        if is_uniform
            && !self.defers_side_effects()?
            && self.set_usual_en_passant(&capturers[0], &double_steps)
        {
            return Ok(());
        }
        for &id in capturers[0].union(&capturers[1]) {
            let of_seat = |seat: Seat| Some(region[seat].clone()).filter(|_| capturers[seat].contains(&id));
            let zone = SEATS.map(|seat| of_seat(seat).unwrap_or_default()).into();
            let paths = self.en_passant_paths(id, &zone, &double_steps)?;
            self.definition.pieces[id].paths.extend(paths);
        }
        self.definition.notation.double_steps = double_steps;
        Ok(())
    }

    /// Only between ordinary pawns does the program ask whether a double step can be captured. After any other it
    /// always notes a square for en passant, so that the position does not count as the same when it comes again.
    fn tell_double_steps_apart(
        &mut self,
        capturers: &[BTreeSet<PieceId>; 2],
        steps: &[DoubleStep],
    ) -> Result<()> {
        let is_pawn = |piece: PieceId| self.type_of(piece) == Some(PAWN);
        let from = Condition::Moved(MoveTest::From(self.double_step_zone()?));
        let is_noted = Condition::by_seat(SEATS.map(|seat| {
            let is_always_noted = |step: &&DoubleStep| {
                !is_pawn(step.piece) || !capturers[seat.other()].iter().copied().all(is_pawn)
            };
            Condition::any(steps.iter().filter(is_always_noted).map(|&DoubleStep { piece, step, length }| {
                let tests = [MoveTest::By(vec![piece]), MoveTest::Along(vec![(step * length).into()])];
                Condition::all(tests.map(Condition::Moved))
            }))
        }));
        if is_noted != Condition::NEVER && self.number("nFoldRule")? > 0 {
            self.definition.add_counter(Counter {
                is_shared: true,
                is_shown: false,
                is_compared: true,
                updates: vec![Update::set(Condition::ALWAYS, 0), Update::set(is_noted.and(from), 1)],
                ..Counter::new(Counter::DOUBLE_STEP, Some(self.span_or_name("enPassantTypes")))
            });
        }
        Ok(())
    }

    /// The first moves along a line, to squares that no other quiet move of the piece reaches.
    fn double_steps(&self) -> Result<Vec<DoubleStep>> {
        let has_double_step = !self.double_step_zone()?.is_empty();
        let has_triple_step = !self.zone("tripleStepRegion", Zone::default())?.is_empty();
        let mut double_steps = Vec::new();
        for piece in 0..self.forms.len() {
            let offsets: Vec<_> = if self.type_of(piece) == Some(PAWN) {
                let lengths = has_double_step.then_some(2).into_iter().chain(has_triple_step.then_some(3));
                lengths.map(|length| Vector::NORTH * length).collect()
            } else if has_double_step {
                let first = self.quiet_offsets(piece, Some(true))?;
                first.difference(&self.quiet_offsets(piece, None)?).copied().collect()
            } else {
                Vec::new()
            };
            for offset in offsets {
                let (step, length) =
                    (Vector::new(offset.east.signum(), offset.north.signum()), offset.length());
                if length > 1 && step * length == offset {
                    double_steps.push(DoubleStep { piece, step, length });
                }
            }
        }
        Ok(double_steps)
    }

    /// Gives the capturers a definition's own en passant and returns true, if that is just what the program plays: it
    /// exposes only the capturers, by all their longer moves, and it promotes, which the program's never does.
    fn set_usual_en_passant(&mut self, capturers: &BTreeSet<PieceId>, double_steps: &[DoubleStep]) -> bool {
        let is_usual = |path: &Path| {
            let is_long = path.plain_line().map(|(_, range, _)| range.max > 1);
            is_long == Some(path.from.is_some()) && path.landing_zone().is_none() && path.becomes.is_none()
        };
        let pieces = &mut self.definition.pieces;
        if !double_steps.iter().all(|double_step| capturers.contains(&double_step.piece))
            || !capturers.iter().all(|&id| pieces[id].paths.iter().all(is_usual))
        {
            return false;
        }
        for &id in capturers {
            pieces[id].en_passant = capture_only_steps(&pieces[id].paths);
        }
        let promotes = capturers.iter().any(|&id| self.definition.promotes_en_passant(id));
        if promotes {
            capturers.iter().for_each(|&id| self.definition.pieces[id].en_passant.clear());
        }
        !promotes
    }

    /// A path for each capture that the piece has to a square where it cannot also move, and for each square that a
    /// double step passes.
    fn en_passant_paths(&self, id: PieceId, zone: &Zone, double_steps: &[DoubleStep]) -> Result<Vec<Path>> {
        let quiet = self.quiet_offsets(id, None)?;
        let region = self.mobility_region(id)?.filter(|_| self.type_of(id) != Some(PAWN));
        let span = self.own_span("enPassantRegion").unwrap_or_else(|| self.declaration(id).key.span.clone());
        let mut paths = Vec::new();
        for capture in self.betza_paths(id)?.into_iter().filter(|path| lands_on(path, Contents::ENEMY)) {
            if !offsets(&capture, &self.definition.board).is_disjoint(&quiet) {
                continue;
            }
            let mut approach =
                Path { becomes: Some(vec![id]), ..landing_on(capture, Contents::EMPTY) }.at(Some(&span));
            region.iter().chain([zone]).for_each(|zone| confine(&mut approach, zone));
            for double_step in double_steps {
                paths.extend(
                    (1..double_step.length).map(|passed| capturing(approach.clone(), double_step, passed)),
                );
            }
        }
        Ok(paths)
    }
}

/// Adds the capture of a piece that has just made the double step, to a path that lands so many steps along it.
fn capturing(mut path: Path, double_step: &DoubleStep, steps_from_origin: i32) -> Path {
    // The victim's forward is this piece's backward.
    let &DoubleStep { piece, step, length } = double_step;
    let origin = Place::Offset((step * steps_from_origin).into());
    if let Some(landing) = path.legs.last_mut() {
        landing.probes.push(Probe { place: origin, test: Test::ANY.with(Fact::Left, true) });
    }
    let victim = Test::of(Contents::enemy(PieceSet::of(piece))).with(Fact::Entered, true);
    path.legs.push(Leg {
        effects: vec![Effect::Capture],
        ..Leg::step(-step * (length - steps_from_origin), victim)
    });
    path
}

/// The steps along which a piece can capture but not move.
fn capture_only_steps(paths: &[Path]) -> Vec<Vector> {
    let lines = || paths.iter().filter_map(Path::plain_line);
    let is_quiet = |step: Vector| lines().any(|(other, _, target)| other == step && target.is_empty);
    lines().map(|(step, ..)| step).filter(|&step| !is_quiet(step)).collect()
}
