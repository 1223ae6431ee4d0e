//! Replaces what a viewer may not know by what it looks like.

use std::sync::Arc;

use zrf_rules::{
    Id, PieceType, Player, Rules, Square,
    interpreter::{Effect, Move, Piece, Position},
};

use crate::Viewer;

#[derive(Clone)]
pub(crate) struct Mask {
    pub rules: Arc<Rules>,
    pub viewer: Viewer,
    /// The attributes in which a secret type differs from its disguise. They are masked on every type, since they
    /// outlast a promotion.
    secret_attributes: u64,
    /// Those of them that the disguises have.
    disguise_attributes: u64,
}

impl Mask {
    pub fn new(rules: Arc<Rules>, viewer: Viewer) -> Self {
        let (mut secret_attributes, mut disguise_attributes) = (0, 0);
        for (kind, appearance) in rules.presentation.pieces.iter() {
            let Some(disguise) = appearance.seen_as else { continue };
            let differing = rules.pieces[kind].attributes ^ rules.pieces[disguise].attributes;
            secret_attributes |= differing;
            disguise_attributes |= differing & rules.pieces[disguise].attributes;
        }
        Self { rules, viewer, secret_attributes, disguise_attributes }
    }

    /// Whether the viewer knows this player's secrets. Partners do.
    pub fn knows(&self, owner: Player) -> bool {
        matches!(self.viewer, Viewer::Player(viewer) if self.rules.are_allies(viewer, owner))
    }

    fn kind(&self, owner: Player, kind: PieceType) -> PieceType {
        self.rules.presentation.pieces[kind].seen_as.filter(|_| !self.knows(owner)).unwrap_or(kind)
    }

    pub fn piece(&self, piece: Piece) -> Piece {
        if self.knows(piece.owner) {
            return piece;
        }
        let attributes = piece.attributes & !self.secret_attributes | self.disguise_attributes;
        Piece { kind: self.kind(piece.owner, piece.kind), attributes, ..piece }
    }

    pub fn position(&self, mut position: Position) -> Position {
        for piece in position.squares.values_mut().flatten().chain(&mut position.taken) {
            *piece = self.piece(*piece);
        }
        for ((owner, kind), count) in std::mem::take(&mut position.stores) {
            let stored = position.stores.entry((owner, self.kind(owner, kind))).or_default();
            *stored = stored.saturating_add(count);
        }
        position
    }

    /// The masked pieces after a step, with the turn not yet passed on.
    pub fn moved(&self, before: &Position, step: &Move) -> Option<Position> {
        before.moved(&self.rules, step).map(|after| self.position(after))
    }

    pub fn step(&self, before: &Position, step: &Move) -> Move {
        let subject = |square: Square| {
            let landed = step.active_legs().rfind(|leg| leg.to == square).map(|leg| leg.piece);
            landed.or(before.squares[square]).filter(|piece| !self.knows(piece.owner))
        };
        // `None` if the piece looks as it did.
        let new_type = |square: Square, kind: PieceType| match subject(square) {
            Some(piece) => Some(self.kind(piece.owner, kind)).filter(|&seen| seen != self.piece(piece).kind),
            None => Some(kind),
        };
        let effect = |&(square, effect): &(Square, Effect)| {
            let seen = match effect {
                Effect::Create(owner, kind) => Effect::Create(owner, self.kind(owner, kind)),
                Effect::ChangeType(kind) => Effect::ChangeType(new_type(square, kind)?),
                Effect::SetAttribute(attribute, _)
                    if self.secret_attributes >> attribute.index() & 1 == 1 && subject(square).is_some() =>
                {
                    return None;
                }
                other => other,
            };
            Some((square, seen))
        };
        let mut masked = Move {
            effects: step.effects.iter().filter_map(effect).collect(),
            promotion: step.legs.last().zip(step.promotion).and_then(|(leg, kind)| new_type(leg.to, kind)),
            ..step.clone()
        };
        masked.legs.iter_mut().for_each(|leg| leg.piece = self.piece(leg.piece));
        masked
    }
}

/// Whether the same pieces stand on the board itself, whatever lies beside it.
pub(crate) fn has_same_board(rules: &Rules, one: &Position, other: &Position) -> bool {
    one.squares.iter().all(|(square, piece)| *piece == other.squares[square] || !rules.is_on_board(square))
}

/// Whether two positions show the same pieces everywhere, and the same turn.
pub(super) fn looks_the_same(one: &Position, other: &Position) -> bool {
    (&one.squares, &one.stores, one.turn, one.chain)
        == (&other.squares, &other.stores, other.turn, other.chain)
}
