//! What stands on a place after a move, as a function of the state before it. All formulas here are exact.

use zrf_rules::{
    Attribute, Id, PieceType, Player, Rules,
    interpreter::{Effect, Piece},
};

use super::{Bit, Predicate, SymbolicState};
use crate::{
    SIDES, Side,
    matching::{Group, Matching, ProductSquare},
};

/// A piece of one side, or no piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SymbolicPiece {
    Constant(Option<Piece>),
    /// Whatever stood on a place before the move, with these changes.
    From(ProductSquare, Changes),
}

/// The net result of some effects on an unknown piece.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Changes {
    owner: Option<Player>,
    /// How often the owner has been flipped, while it is unknown.
    flips: u8,
    kind: Option<PieceType>,
    /// The attributes that have been assigned, and their values. One bit for each.
    assigned: u64,
    values: u64,
}

/// The owner after some flips, each of which gives a piece to the player before.
fn flipped(owner: Player, flips: u8, rules: &Rules) -> Player {
    let players = rules.roles.len();
    Player::from_index((owner.index() + players - usize::from(flips)) % players)
}

impl Changes {
    fn new_owner(self, owner: Player, rules: &Rules) -> Player {
        self.owner.unwrap_or(flipped(owner, self.flips, rules))
    }

    fn keeps_owner(self) -> bool {
        self.owner.is_none() && self.flips == 0
    }

    /// The value that an attribute has been assigned, if any.
    fn attribute(self, attribute: Attribute) -> Option<bool> {
        let mask = 1 << attribute.index();
        (self.assigned & mask != 0).then_some(self.values & mask != 0)
    }
}

impl SymbolicPiece {
    pub const EMPTY: Self = Self::Constant(None);

    /// What stands on a place before the move.
    pub fn on(place: ProductSquare) -> Self {
        Self::From(place, Changes::default())
    }

    pub fn origin(self) -> Option<ProductSquare> {
        match self {
            Self::Constant(_) => None,
            Self::From(place, _) => Some(place),
        }
    }

    pub fn sets(self, attribute: Attribute) -> bool {
        matches!(self, Self::From(_, changes) if changes.attribute(attribute) == Some(true))
    }

    pub fn after(self, effect: Effect, rules: &Rules) -> Self {
        let players = rules.roles.len();
        let (origin, mut changes) = match (self, effect) {
            (_, Effect::Capture) => return Self::EMPTY,
            (_, Effect::Create(owner, kind)) => return Self::Constant(Some(Piece::new(rules, owner, kind))),
            (Self::Constant(piece), _) => {
                return Self::Constant(piece.map(|piece| piece.changed(effect, players)));
            }
            (Self::From(origin, changes), _) => (origin, changes),
        };
        match (effect, changes.owner) {
            (Effect::ChangeType(kind), _) => changes.kind = Some(kind),
            (Effect::ChangeOwner(owner), _) => (changes.owner, changes.flips) = (Some(owner), 0),
            (Effect::Flip, Some(owner)) => changes.owner = Some(flipped(owner, 1, rules)),
            (Effect::Flip, None) => changes.flips = (changes.flips + 1) % players as u8,
            (Effect::SetAttribute(attribute, value), _) => {
                let mask = 1 << attribute.index();
                changes.assigned |= mask;
                changes.values = if value { changes.values | mask } else { changes.values & !mask };
            }
            (Effect::Create(..) | Effect::Capture, _) => {}
        }
        Self::From(origin, changes)
    }

    /// The piece that it is, given what stood on its origin.
    pub fn evaluate(self, on_origin: Option<Piece>, rules: &Rules) -> Option<Piece> {
        match self {
            Self::Constant(piece) => piece,
            Self::From(_, changes) => on_origin.map(|piece| Piece {
                owner: changes.new_owner(piece.owner, rules),
                kind: changes.kind.unwrap_or(piece.kind),
                attributes: piece.attributes & !changes.assigned | changes.values,
            }),
        }
    }

    pub fn is_empty(self, state: &mut SymbolicState) -> Bit {
        match self {
            Self::Constant(piece) => piece.is_none().into(),
            Self::From(origin, _) => state.holds(origin, Predicate::Empty),
        }
    }

    /// For a property that the changes decide: an empty place stays empty, and so lacks it anyway.
    fn exists_and(self, state: &mut SymbolicState, has_property: bool) -> Bit {
        if has_property { !self.is_empty(state) } else { Bit::FALSE }
    }

    pub fn has_owner(self, state: &mut SymbolicState, side: Side, wanted: Group<Player>) -> Bit {
        let (rules, players) = (state.rules[side], &state.matching.players);
        let is_wanted = |owner| players.of(side, owner) == wanted;
        match self {
            Self::Constant(piece) => piece.is_some_and(|piece| is_wanted(piece.owner)).into(),
            Self::From(_, Changes { owner: Some(owner), .. }) => self.exists_and(state, is_wanted(owner)),
            Self::From(origin, changes) => {
                let previous = rules.roles.ids().find(|&owner| is_wanted(changes.new_owner(owner, rules)));
                previous.map_or(Bit::FALSE, |owner| state.is_owned_by(side, origin, owner))
            }
        }
    }

    pub fn has_type_group(self, state: &mut SymbolicState, side: Side, wanted: Group<PieceType>) -> Bit {
        let types = &state.matching.pieces;
        let is_wanted = |kind| types.of(side, kind) == wanted;
        match self {
            Self::Constant(piece) => piece.is_some_and(|piece| is_wanted(piece.kind)).into(),
            Self::From(_, Changes { kind: Some(kind), .. }) => self.exists_and(state, is_wanted(kind)),
            Self::From(origin, _) => state.holds(origin, Predicate::TypeGroup(wanted)),
        }
    }

    pub fn has_type(self, state: &mut SymbolicState, side: Side, wanted: PieceType) -> Bit {
        match self {
            Self::Constant(piece) => piece.is_some_and(|piece| piece.kind == wanted).into(),
            Self::From(_, Changes { kind: Some(kind), .. }) => self.exists_and(state, kind == wanted),
            Self::From(origin, _) => state.is_of_type(side, origin, wanted),
        }
    }

    pub fn has_attribute(self, state: &mut SymbolicState, side: Side, attribute: Attribute) -> Bit {
        match self {
            Self::Constant(piece) => piece.is_some_and(|piece| piece.has(attribute)).into(),
            Self::From(origin, changes) => match changes.attribute(attribute) {
                Some(value) => self.exists_and(state, value),
                None => state.has_attribute(side, origin, attribute),
            },
        }
    }

    /// When a piece of A and one of B [may share a place](SymbolicState::may_share_place).
    pub fn correspond(state: &mut SymbolicState, pieces: [Self; 2]) -> Bit {
        let matching = state.matching;
        let (mut owners_agree, mut types_agree) = (false, false);
        match pieces {
            [Self::Constant(a), Self::Constant(b)] => return state.may_share_place([a, b]).into(),
            // They corresponded before the move, so only the changes need comparing.
            [Self::From(origin_a, a), Self::From(origin_b, b)] if origin_a == origin_b => {
                owners_agree = a.keeps_owner() && b.keeps_owner();
                types_agree = match (a.kind, b.kind) {
                    (Some(a), Some(b)) => matching.pieces.are_matched([a, b]),
                    (a, b) => a.is_none() && b.is_none(),
                };
            }
            _ => {}
        }
        let mut properties = vec![pieces.map(|piece| piece.is_empty(state))];
        // A place holds one piece, so to have a constant's owner and type is to have no other.
        let constant = SIDES.into_iter().find_map(|side| match pieces[side] {
            Self::Constant(piece) => Some(piece.map(|piece| matching.visible_piece(side, piece))),
            Self::From(..) => None,
        });
        let may_have = |is_own: &dyn Fn((Group<Player>, Group<PieceType>)) -> bool| {
            constant.is_none_or(|visible| visible.is_some_and(is_own))
        };
        if !owners_agree {
            for owner in matching.players.all().filter(|&owner| may_have(&|own| own.0 == owner)) {
                properties.push(SIDES.map(|side| pieces[side].has_owner(state, side, owner)));
            }
        }
        if !types_agree {
            for group in matching.pieces.all().filter(|&group| may_have(&|own| own.1 == group)) {
                properties.push(SIDES.map(|side| pieces[side].has_type_group(state, side, group)));
            }
        }
        if !state.invariant.tracks_attributes() {
            for attributes in matching.attributes.pairs() {
                properties.push(SIDES.map(|side| pieces[side].has_attribute(state, side, attributes[side])));
            }
        }
        properties.retain(|[a, b]| a != b);
        let equalities: Vec<_> = properties.into_iter().map(|[a, b]| state.circuit.iff(a, b)).collect();
        state.circuit.all(equalities)
    }

    /// Whether two pieces of one side certainly differ in owner or type. It errs towards no.
    pub fn visibly_differ(state: &SymbolicState, side: Side, pieces: [Self; 2]) -> bool {
        let visible = |piece: Self| {
            let on_origin = match (piece.origin(), state.known) {
                (None, _) => None,
                (Some(origin), Some((known, content))) if origin == known => content[side],
                (Some(_), _) => return None,
            };
            Some(
                piece
                    .evaluate(on_origin, state.rules[side])
                    .map(|piece| state.matching.visible_piece(side, piece)),
            )
        };
        matches!(pieces.map(visible), [Some(one), Some(other)] if one != other)
    }

    /// Whether a piece of A and one of B are made in the same way, hidden state included. It is only a heuristic.
    pub fn are_made_alike(matching: &Matching, pieces: [Self; 2]) -> bool {
        let [a, b] = SIDES.map(|side| {
            let changes = match pieces[side] {
                Self::Constant(None) => Changes::default(),
                Self::Constant(Some(piece)) => {
                    Changes { kind: Some(piece.kind), values: piece.attributes, ..Changes::default() }
                }
                Self::From(_, changes) => changes,
            };
            let kind = changes.kind.map(|kind| matching.pieces_before_merging.of(side, kind));
            let attributes =
                [changes.assigned, changes.values].map(|set| matching.shared_attributes(side, set));
            (kind, attributes)
        });
        pieces[Side::A].origin() == pieces[Side::B].origin() && a == b
    }
}
