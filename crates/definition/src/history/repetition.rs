//! When a position counts as repeated, and what follows from that.

use crate::{
    Captures, Castling, Cell, Condition, CountedPlace, Definition, Effect, Fact, Leg, MoveTest, PieceCount,
    PieceId, PieceSet, Seat, Verdict, Whose, Zone,
};

#[derive(Clone, PartialEq)]
pub struct Repetition {
    /// The occurrence of a position that ends the game. It is at least 2, or 0 if none does.
    pub times: u32,
    /// The result for `side`, or else for the side that has brought the position about.
    pub verdict: Verdict,
    pub side: Option<Seat>,
    /// The result for a side that has given check with every move since the first occurrence.
    pub perpetual_check: Option<Verdict>,
    /// It is tested after perpetual check.
    pub perpetual_chase: Option<Chase>,
    pub compares: Compared,
    /// Occurrences before the last move of which this held do not count.
    pub since: Option<Condition>,
}

impl Repetition {
    pub const THREEFOLD: u32 = 3;

    /// Whether it says more than who wins at the third occurrence.
    pub fn is_unusual(&self) -> bool {
        self.times != Self::THREEFOLD
            || self.side.is_some()
            || self.perpetual_check.is_some()
            || self.perpetual_chase.is_some()
    }
}

/// The rule of ZRF.
impl Default for Repetition {
    fn default() -> Self {
        Self {
            times: Self::THREEFOLD,
            verdict: Verdict::Draw,
            side: None,
            perpetual_check: None,
            perpetual_chase: None,
            compares: Compared::Board,
            since: None,
        }
    }
}

/// Xiangqi's rule against threatening one piece with every move of a repetition.
#[derive(Clone, PartialEq)]
pub struct Chase {
    /// The result for the side that chases.
    pub verdict: Verdict,
    /// The types that can chase, in classes from the most valuable. An attack on a higher class is a threat even if
    /// the piece is defended.
    pub ranking: Vec<Vec<PieceId>>,
    /// More types that can chase, whose value is never compared.
    pub unranked: Vec<PieceId>,
    /// Where a side's pieces of the other types cannot be chased.
    pub home: Zone,
}

/// What two positions must share to count as the same, besides the pieces on the board and the turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compared {
    /// Which pieces have moved, and all else that they carry, as in ZRF.
    Board,
    /// The hands, what pieces carry, and the rights to castle, to capture en passant and to make a first move.
    Rights,
    /// Only the hands, and the rights to castle and to capture en passant, as in Fairy-Stockfish.
    Castling,
}

/// What a [`Compared`] comes to in one game. Whatever cannot matter there is as in ZRF.
#[derive(Default, PartialEq)]
pub struct PositionIdentity {
    pub compares_hands: bool,
    pub ignores_unmoved: bool,
    /// Whether marks, and having been promoted, may differ.
    pub ignores_marks: bool,
    /// Each must be equally true of each side.
    pub rights: Vec<Condition>,
}

impl Definition {
    pub fn position_identity(&self, compares: Compared) -> PositionIdentity {
        if compares == Compared::Board || self.repetition.times == 0 {
            return PositionIdentity::default();
        }
        let tracked = self.tracks_unmoved();
        // Whether the others have moved can be told from where they stand.
        let telling =
            (0..self.pieces.len()).filter(|&id| tracked[id] && !self.is_unmoved_iff_on_start_cell(id));
        let mut identity = PositionIdentity {
            compares_hands: self.can_hands_differ(),
            ignores_marks: compares == Compared::Castling
                && (!self.marks.is_empty() || self.marks_promotions()),
            ..PositionIdentity::default()
        };
        let (with_rights, others): (Vec<_>, Vec<_>) =
            telling.partition(|&id| compares == Compared::Rights && self.has_first_move_rights(id));
        if !others.is_empty() {
            identity.ignores_unmoved = true;
            for (id, piece) in self.pieces.iter().enumerate() {
                for right in piece.castlings.iter().map(|castling| castling.right(id)) {
                    if !identity.rights.contains(&right) {
                        identity.rights.push(right);
                    }
                }
            }
            for (&cell, &(owner, piece)) in &self.setup {
                let seat = owner.filter(|_| with_rights.contains(&piece));
                identity.rights.extend(seat.map(|seat| unmoved_on(PieceSet::of(piece), seat, cell)));
            }
        }
        if self.has_en_passant() {
            identity.rights.push(Condition::CanMove(Box::new(Condition::Moved(MoveTest::EnPassant))));
        }
        identity
    }

    /// Whether a piece captures en passant, by the short form or by a leg that captures the piece which has just moved.
    fn has_en_passant(&self) -> bool {
        let captures_last_mover = |leg: &Leg| {
            leg.effects.contains(&Effect::Capture)
                && leg.test.each_fact().any(|fact| fact == (Fact::Entered, true))
        };
        let mut legs = self.pieces.iter().flat_map(|piece| &piece.paths).flat_map(|path| &path.legs);
        self.pieces.iter().any(|piece| !piece.en_passant.is_empty()) || legs.any(captures_last_mover)
    }

    /// Whether a move other than castling asks if a piece of this type has moved.
    fn has_first_move_rights(&self, id: PieceId) -> bool {
        let mut tests = self.pieces.iter().flat_map(|piece| &piece.paths).flat_map(|path| path.tests());
        self.pieces[id].paths.iter().any(|path| path.is_first.is_some())
            || tests
                .any(|test| test.contents.friends.tells_apart(id) || test.contents.enemies.tells_apart(id))
    }

    /// Whether one board can come about twice with different hands, which needs a way for pieces to leave it.
    fn can_hands_differ(&self) -> bool {
        let mut paths = self.pieces.iter().flat_map(|piece| &piece.paths);
        let has_hands = self.pieces.iter().any(|piece| piece.starts_in_hand());
        has_hands && paths.any(|path| !path.is_drop) || self.hands.captures == Captures::ToCaptor
    }
}

impl Castling {
    /// That the side has this castling, and that neither piece has moved. `king` is the type that castles.
    pub fn right(&self, king: PieceId) -> Condition {
        let partners = PieceSet::any_of(self.with.iter().copied());
        unmoved_on(PieceSet::of(king), self.seat, self.from).and(unmoved_on(
            partners,
            self.seat,
            self.partner,
        ))
    }
}

/// The side is `seat`, and has an unmoved piece of one of these types on the cell.
fn unmoved_on(pieces: PieceSet, seat: Seat, cell: Cell) -> Condition {
    let mut zone = Zone::default();
    zone[seat].insert(cell);
    Condition::exists(PieceCount::of(Whose::Own, pieces & PieceSet::UNMOVED).at(CountedPlace::Zone(zone)))
}
