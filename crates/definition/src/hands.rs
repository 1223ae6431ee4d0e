//! Pieces in hand: how captured pieces get there, and the limits on drops.

use std::collections::BTreeMap;

use zrf_base::diagnostic::Span;

use crate::{
    Cell, Cells, Condition, Contents, CountedPlace, Definition, Illegal, Leg, Motion, MoveTest, ORDINARY,
    Path, PieceCount, PieceId, PieceSet, Place, Probe, Relation, Seat, Start, Test, Zone,
};

/// The kind of a drop that is forced.
const DROPPING: &str = "dropping";

/// What becomes of captured pieces.
#[derive(Clone, Default)]
pub struct Hands {
    pub captures: Captures,
    /// What a promoted piece is in the captor's hand, unless its type is [captured as](crate::Piece::captured_as)
    /// another.
    pub demotes_to: Option<PieceId>,
    /// Whether a piece that an effect creates is taken from its owner's hand, if there is one.
    pub supplies_creation: bool,
    pub span: Option<Span>,
}

/// Where captured pieces go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Captures {
    /// Out of the game.
    #[default]
    Leave,
    /// They change sides, as in shogi.
    ToCaptor,
    /// They start again, as in race games.
    ToOwner,
}

impl Path {
    /// A drop on any empty square of a zone, or else of the board.
    pub fn drop_in(zone: Option<Zone>) -> Self {
        Self { is_drop: true, ..Self::new(vec![Leg { zone, ..Leg::new(Motion::Jump, Contents::EMPTY) }]) }
    }
}

impl Illegal {
    /// Forbids a drop of this type that gives check.
    pub fn drop_giving_check(piece: PieceId) -> Self {
        Self::drop_with(piece, Condition::gives_check())
    }

    /// Forbids a drop of this type that gives checkmate.
    pub fn drop_giving_mate(piece: PieceId) -> Self {
        Self::drop_with(piece, Condition::gives_check().and(Condition::NoMove.of_opponent()))
    }

    fn drop_with(piece: PieceId, result: Condition) -> Self {
        let is_such_drop = [MoveTest::Drop, MoveTest::By(vec![piece])].map(Condition::Moved);
        Self { condition: Condition::all(is_such_drop).and(result), span: None }
    }
}

impl Definition {
    /// Whether a type is dropped anywhere, unless the definition says otherwise.
    pub(crate) fn is_dropped_by_default(&self, id: PieceId) -> bool {
        let piece = &self.pieces[id];
        self.hands.captures != Captures::Leave
            && !piece.is_royal
            && piece.captured_as.is_none()
            && self.can_be_in_hand(id)
    }

    /// The condition of the rule that forbids a drop of this type to give checkmate, if there is one.
    pub(crate) fn ban_on_drop_mate(&self, piece: PieceId) -> Option<&Condition> {
        let wanted = Illegal::drop_giving_mate(piece).condition;
        self.illegal.iter().map(|rule| &rule.condition).find(|&condition| *condition == wanted)
    }

    /// Whether a type can be in a hand, for all that the setup and the rules of capture tell.
    pub fn can_be_in_hand(&self, id: PieceId) -> bool {
        let is_captured_as = |(other, piece): (PieceId, &crate::Piece)| {
            !piece.is_royal && !piece.is_immune && piece.captured_as.unwrap_or(other) == id
        };
        let is_captured =
            self.hands.demotes_to == Some(id) || self.pieces.iter().enumerate().any(is_captured_as);
        self.pieces[id].starts_in_hand() || self.hands.captures != Captures::Leave && is_captured
    }

    /// Makes the ordinary drops of these types take precedence over all other moves.
    pub fn force_drops(&mut self, pieces: &[PieceId]) {
        for &piece in pieces {
            let drops = self.pieces[piece].paths.iter_mut().filter(|path| path.is_drop);
            drops.filter(|path| &*path.kind == ORDINARY).for_each(|path| path.kind = DROPPING.into());
        }
        if self.turns.priority.is_empty() {
            self.turns.priority.push(ORDINARY.into());
        }
        self.turns.priority.insert(0, DROPPING.into());
    }

    /// The cells from which a piece has some move, if other pieces stand where it needs them.
    pub(crate) fn mobile_cells(&self, piece: PieceId) -> Zone {
        let paths = || self.pieces[piece].paths.iter().filter(|path| !path.is_drop);
        self.board.zone_by(|seat| {
            self.board.grid().filter(|&cell| paths().any(|path| self.fits(path, cell, seat))).collect()
        })
    }

    /// Whether the shortest route of a path stays on the board. A route that does not run leg after leg is taken to.
    fn fits(&self, path: &Path, origin: Cell, seat: Seat) -> bool {
        let may_start =
            path.is_for(seat) && path.from.as_ref().is_none_or(|zone| zone[seat].contains(&origin));
        let lines = path.legs.iter().map_while(|leg| leg.heading().filter(|_| leg.start == Start::Previous));
        let mut steps = lines.flat_map(|(heading, range)| std::iter::repeat_n(heading, range.min.into()));
        may_start && steps.try_fold(origin, |cell, heading| self.board.follow(cell, heading, seat)).is_some()
    }

    /// A drop as one path for each file, which is barred while that file has its limit of such pieces.
    pub(crate) fn with_file_limit(&self, piece: PieceId, path: Path) -> Vec<Path> {
        let Some(limit) = self.pieces[piece].drops_per_file.filter(|_| path.is_drop) else {
            return vec![path];
        };
        let mut files = BTreeMap::<_, Cells>::new();
        for (cell, place) in self.board.grid().filter_map(|cell| Some((cell, self.board.coordinates(cell)?)))
        {
            files.entry((place.up, place.east)).or_default().insert(cell);
        }
        let on_file = |file: Cells| {
            let whole = self.board.common_zone(file.clone());
            let zone =
                path.legs[0].zone.as_ref().map_or(whole.clone(), |zone| zone.map(|cells| cells & &file));
            let mut limited = path.clone();
            limited.legs[0].zone = Some(zone);
            // Tests of single squares unroll, and a count does not.
            if limit == 1 {
                let test = Test::of(Contents::ANY & !Contents::friend(PieceSet::of(piece)));
                limited.probes.extend(file.into_iter().map(|cell| Probe { place: Place::Extra(cell), test }));
                return limited;
            }
            let count = PieceCount::own([piece]).at(CountedPlace::Zone(whole));
            let has_room = Condition::compare(count, Relation::Less, limit as i32);
            limited.requires = Some(Condition::all(limited.requires.take().into_iter().chain([has_room])));
            limited
        };
        let paths = files.into_values().map(on_file);
        paths.filter(|path| path.landing_zone().is_some_and(|zone| !zone.is_empty())).collect()
    }
}
