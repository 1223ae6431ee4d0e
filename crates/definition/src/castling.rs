//! Castling, and the path that it stands for.

use std::collections::BTreeMap;

use crate::{
    Board, Cell, Cells, Condition, Contents, Effect, Fact, Leg, MoveKind, Path, PieceId, PieceSet, Place,
    Probe, Seat, SourceSpan, Start, Test, Zone,
};

/// One castling move of one side. All its squares are on one rank.
#[derive(Clone, PartialEq)]
pub struct Castling {
    pub seat: Seat,
    pub from: Cell,
    pub to: Cell,
    pub partner: Cell,
    pub partner_to: Cell,
    /// The types that the partner may have.
    pub with: Vec<PieceId>,
    /// The squares that must not be attacked before the move.
    pub safe: Cells,
    /// As [`Path::then`].
    pub then: Option<MoveKind>,
    /// As [`Path::requires`].
    pub requires: Option<Condition>,
    pub source: SourceSpan,
}

impl Castling {
    /// A standard castling: the partner goes to the last square that the piece crosses. A royal piece may not start on
    /// or cross an attacked square.
    pub fn new(
        board: &Board,
        seat: Seat,
        [from, to, partner]: [Cell; 3],
        with: Vec<PieceId>,
        is_royal: bool,
    ) -> Self {
        let goes_east = if to == from { partner > from } else { to > from };
        let partner_to = if goes_east { Cell(to.0.saturating_sub(1)) } else { Cell(to.0 + 1) };
        let crossed = board.grid().filter(|&cell| (from.min(to)..=from.max(to)).contains(&cell));
        let crossed = crossed.filter(|&cell| cell == from || cell != to);
        let safe = if is_royal { crossed.collect() } else { Cells::new() };
        Self {
            seat,
            from,
            to,
            partner,
            partner_to,
            with,
            safe,
            then: None,
            requires: None,
            source: SourceSpan::default(),
        }
    }

    /// The standard castling with the same start, destination and partner.
    pub fn usual(&self, board: &Board, is_royal: bool) -> Self {
        Self::new(board, self.seat, [self.from, self.to, self.partner], self.with.clone(), is_royal)
    }

    /// Whether it is a whole move in which the piece goes to an empty square, as all other programs have it.
    pub fn is_plain(&self) -> bool {
        self.then.is_none() && self.requires.is_none() && self.to != self.from
    }

    /// The same castling for the other side.
    pub fn mirrored(&self, board: &Board) -> Self {
        let [from, to, partner, partner_to] =
            [self.from, self.to, self.partner, self.partner_to].map(|cell| board.mirror(cell));
        Self {
            seat: self.seat.other(),
            from,
            to,
            partner,
            partner_to,
            safe: board.mirrored(&self.safe),
            ..self.clone()
        }
    }

    /// The first player's castling as another has it, if all its squares have counterparts.
    pub fn image(&self, board: &Board, seat: Seat) -> Option<Self> {
        let image = |cell| board.image(cell, seat);
        Some(Self {
            seat,
            from: image(self.from)?,
            to: image(self.to)?,
            partner: image(self.partner)?,
            partner_to: image(self.partner_to)?,
            safe: board.images(&self.safe, seat),
            ..self.clone()
        })
    }

    pub fn path(&self, board: &Board) -> Path {
        let offset = |cell: Cell| board.offset(self.from, cell).unwrap_or_default();
        let offset = |cell| board.as_seen_by(offset(cell), self.seat);
        let ends = [self.from, self.to, self.partner, self.partner_to];
        let corner = |cell: Option<&Cell>| cell.and_then(|&cell| board.coordinates(cell)).unwrap_or_default();
        let extent = board.rectangle(corner(ends.iter().min()), corner(ends.iter().max()));
        let between = extent.filter(|&cell| cell != self.from && cell != self.partner);
        let mut tests: BTreeMap<_, _> = between.map(|cell| (cell, Test::EMPTY)).collect();
        for &cell in &self.safe {
            let test = tests.entry(cell).or_insert(Test::ANY);
            *test = test.with(Fact::Attacked, false);
        }
        let partner = Contents::friend(PieceSet::any_of(self.with.iter().copied()) & PieceSet::UNMOVED);
        let from_origin = |cell, test: Test, effects| Leg {
            start: Start::Origin,
            effects,
            ..Leg::step(offset(cell), test)
        };
        let mut from = Zone::default();
        from[self.seat].insert(self.from);
        Path {
            landing: Some(0),
            from: Some(from),
            is_first: Some(true),
            probes: tests
                .into_iter()
                .map(|(cell, test)| Probe { place: Place::Offset(offset(cell).into()), test })
                .collect(),
            then: self.then.clone(),
            requires: self.requires.clone(),
            source: self.source.clone(),
            ..Path::new(vec![
                Leg::step(offset(self.to), Test::ANY),
                from_origin(self.partner, partner.into(), vec![Effect::Lift]),
                from_origin(self.partner_to, Test::ANY, vec![Effect::Put, Effect::Disturb]),
            ])
        }
    }
}
