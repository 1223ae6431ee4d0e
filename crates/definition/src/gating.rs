//! Gating: a piece comes onto the square that another leaves with its first move, from a waiting square or the hand.

use zrf_base::diagnostic::Span;

use crate::{
    Captures, Cell, Condition, Contents, CountedPlace, Counter, Definition, Effect, Fact, Leg, Motion,
    MoveKind, Owner, Path, PieceCount, PieceId, Place, Probe, Quantity, Relation, Start, Sum, Test, Update,
    Vector, Whose, Zone,
};

/// The kind of the step that brings a piece from the hand onto the square which a move has left.
const GATING: &str = "gating";
/// The same after castling on the queen's side and on the king's, when the partner's square is free too.
const GATING_AFTER_CASTLING: [&str; 2] = ["gating-queenside", "gating-kingside"];

/// The path as a first move that also gates in a piece: it brings one from a waiting square onto the vacated origin.
/// `None` if the path cannot be a first move, does not vacate its origin, or already moves a second piece.
pub fn with_gating(path: &Path, waiting: &Zone) -> Option<Path> {
    let vacates_origin = path.landing.is_some() && !path.is_drop && !path.leaves_copy;
    if !vacates_origin || path.is_first == Some(false) || path.leg_with(Effect::Lift).is_some() {
        return None;
    }
    let lift = Leg {
        zone: Some(waiting.clone()),
        effects: vec![Effect::Lift],
        ..Leg::new(Motion::Jump, Contents::FRIEND)
    };
    let put = Leg {
        start: Start::Origin,
        effects: vec![Effect::Put, Effect::Disturb],
        ..Leg::new(Motion::Stay, Test::ANY)
    };
    let legs = path.legs.iter().cloned().chain([lift, put]).collect();
    Some(Path { legs, is_first: Some(true), ..path.clone() })
}

impl Definition {
    /// Lets each of these types enter from the hand within its zone.
    ///
    /// That is a second step, which a player may decline. So the first must be legal by itself, and the new piece
    /// cannot shield the king.
    pub fn add_gating(&mut self, entrants: &[(PieceId, Zone)], span: &Span) {
        let mut steps = Vec::new();
        for (piece, zone) in entrants {
            let held = self.held_before_move(*piece, span);
            // No first move starts on a square that is empty at the start.
            let is_used = |seat, cell: &Cell| {
                self.shuffle.is_some() || self.setup.get(cell).is_some_and(|&(owner, _)| owner == Some(seat))
            };
            let gates = self
                .board
                .zone_by(|seat| zone[seat].iter().copied().filter(|cell| is_used(seat, cell)).collect());
            steps.push(gating_step(*piece, &gates, held).at(Some(span)));
        }
        for piece in 0..self.pieces.len() {
            let starts_on_gate = |(_, zone): &(PieceId, Zone)| {
                self.seats().any(|seat| !self.starts(Some(seat), piece).is_disjoint(&zone[seat]))
            };
            if entrants.iter().any(starts_on_gate) {
                self.gate_after_first_moves(piece, &steps);
                self.gate_after_castlings(piece, &steps);
            }
        }
        (self.chains.may_stop, self.hands.supplies_creation) = (true, true);
    }

    /// Undoes [`add_gating`](Self::add_gating) as far as the moves go, and gives the squares where pieces could enter.
    pub(crate) fn remove_gating(&mut self) -> Option<Zone> {
        let is_gating = |kind: &str| kind == GATING || GATING_AFTER_CASTLING.contains(&kind);
        let steps = self.pieces.iter().flat_map(|piece| &piece.paths).filter(|path| &*path.kind == GATING);
        let zones: Vec<_> = steps.filter_map(|step| step.legs.first()?.zone.clone()).collect();
        let gates =
            zones.into_iter().reduce(|all, zone| self.board.zone_by(|seat| &all[seat] | &zone[seat]))?;
        for piece in &mut self.pieces {
            piece.castlings.iter_mut().for_each(|castling| _ = castling.then.take_if(|kind| is_gating(kind)));
            piece.paths.retain(|path| !is_gating(&path.kind));
            let first_moves =
                Vec::from_iter(piece.paths.extract_if(.., |path| path.then.as_deref() == Some(GATING)));
            for first in first_moves {
                let later = Path { is_first: Some(false), then: None, ..first.clone() };
                match piece.paths.iter_mut().find(|path| **path == later) {
                    Some(later) => later.is_first = None,
                    None => piece.paths.push(Path { then: None, ..first }),
                }
            }
        }
        (self.chains.may_stop, self.hands.supplies_creation) = (false, false);
        Some(gates)
    }

    /// The name of the counter that says how many of a type a side held when its move began, if a game has one.
    pub fn held_counter_name(&self, piece: PieceId) -> String {
        format!("held-{}", self.pieces[piece].name)
    }

    /// What the first step captures is in the hand by the second, but may not enter yet.
    fn held_before_move(&mut self, piece: PieceId, span: &Span) -> Sum {
        let in_hand = PieceCount::own([piece]).at(CountedPlace::Hand);
        if self.hands.captures != Captures::ToCaptor {
            return in_hand.into();
        }
        let counter = self.add_counter(Counter {
            start: self.pieces[piece].in_hand.map(|count| count.try_into().unwrap_or(i32::MAX)),
            is_shown: false,
            is_compared: false,
            updates: vec![Update::set(Condition::ALWAYS, in_hand)],
            ..Counter::new(&self.held_counter_name(piece), Some(span.clone()))
        });
        Quantity::Counter(counter, Whose::Own).into()
    }

    fn gate_after_first_moves(&mut self, piece: PieceId, steps: &[Path]) {
        let paths = &mut self.pieces[piece].paths;
        let can_gate = |path: &Path| {
            path.landing.is_some() && !path.is_drop && path.then.is_none() && path.is_first != Some(false)
        };
        let gating = |path: &Path| Path { is_first: Some(true), then: Some(GATING.into()), ..path.clone() };
        let first_moves: Vec<_> = paths.iter().filter(|path| can_gate(path)).map(gating).collect();
        paths.retain(|path| !can_gate(path) || path.is_first.is_none());
        paths.iter_mut().filter(|path| can_gate(path)).for_each(|path| path.is_first = Some(false));
        paths.extend(first_moves.into_iter().chain(steps.iter().cloned()));
    }

    fn gate_after_castlings(&mut self, piece: PieceId, steps: &[Path]) {
        let piece = &mut self.pieces[piece];
        for castling in piece.castlings.iter_mut().filter(|castling| castling.then.is_none()) {
            let kind: MoveKind = GATING_AFTER_CASTLING[usize::from(castling.partner > castling.from)].into();
            for step in steps {
                let (mut step, mut vacated) = (Path { kind: kind.clone(), ..step.clone() }, Zone::default());
                let leg = &mut step.legs[0];
                let is_gate =
                    |cell: &_| leg.zone.as_ref().is_some_and(|gates| gates[castling.seat].contains(cell));
                // Either piece may land where the other stood.
                let is_left = |cell: &_| ![castling.to, castling.partner_to].contains(cell);
                vacated[castling.seat]
                    .extend([castling.from, castling.partner].into_iter().filter(is_gate).filter(is_left));
                if !vacated.is_empty() {
                    (leg.start, leg.motion, leg.zone) = (Start::Previous, Motion::Jump, Some(vacated));
                    piece.paths.push(step);
                    castling.then = Some(kind.clone());
                }
            }
        }
    }
}

fn gating_step(piece: PieceId, zone: &Zone, held: Sum) -> Path {
    let leg = Leg {
        start: Start::LastFrom,
        zone: Some(zone.clone()),
        effects: vec![Effect::Create { piece, owner: Owner::Mover }],
        ..Leg::new(Motion::Stay, Contents::EMPTY)
    };
    // Only a piece that has just moved passes this test, so no turn begins with the step.
    let has_just_moved =
        Probe { place: Place::Offset(Vector::ZERO.into()), test: Test::ANY.with(Fact::Entered, true) };
    Path {
        probes: vec![has_just_moved],
        requires: Some(Condition::compare(held, Relation::Greater, 0)),
        keeps_unmoved: true,
        kind: GATING.into(),
        ..Path::route(vec![leg])
    }
}
