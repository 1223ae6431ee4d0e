use std::collections::BTreeMap;

use super::{Effect, Move};
use crate::{Attribute, Id, MoveType, PieceType, Player, Rules, Square, Table};

/// What a position costs beyond its board and stores, in squares.
const FIXED_SIZE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub owner: Player,
    pub kind: PieceType,
    /// One bit for each attribute.
    pub attributes: u64,
}

impl Piece {
    pub fn new(rules: &Rules, owner: Player, kind: PieceType) -> Self {
        Self { owner, kind, attributes: rules.pieces[kind].attributes }
    }

    /// The piece after an effect that changes it, in a game of that many players.
    #[inline]
    pub fn changed(self, effect: Effect, players: usize) -> Self {
        match effect {
            Effect::ChangeType(kind) => Self { kind, ..self },
            Effect::ChangeOwner(owner) => Self { owner, ..self },
            Effect::Flip => {
                Self { owner: Player::from_index((self.owner.index() + players - 1) % players), ..self }
            }
            Effect::SetAttribute(attribute, value) => {
                let others = self.attributes & !(1 << attribute.index());
                Self { attributes: others | u64::from(value) << attribute.index(), ..self }
            }
            Effect::Create(..) | Effect::Capture => self,
        }
    }

    #[inline]
    pub fn has(self, attribute: Attribute) -> bool {
        self.attributes >> attribute.index() & 1 == 1
    }
}

pub type Squares = Table<Square, Option<Piece>>;

/// All that the rules can see at one moment, which is everything but repetition.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub squares: Squares,
    /// Pieces off the board. No count is 0.
    pub stores: BTreeMap<(Player, PieceType), u32>,
    /// The current entry of the turn order.
    pub turn: usize,
    pub chain: Option<Chain>,
    pub last_from: Option<Square>,
    pub last_to: Option<Square>,
    /// Who made the last whole move, if one has been made.
    pub last_mover: Option<Player>,
    /// What the current chain, or else the last whole move, has taken.
    pub taken: Vec<Piece>,
}

/// A chain of partial moves in progress.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Where the continuing piece stands.
    pub square: Square,
    pub move_type: Option<MoveType>,
    pub steps: u32,
}

impl Position {
    pub fn start(rules: &Rules) -> Self {
        let mut position = Self {
            squares: Table::filled(rules.board.size(), None),
            stores: BTreeMap::new(),
            turn: 0,
            chain: None,
            last_from: None,
            last_to: None,
            last_mover: None,
            taken: Vec::new(),
        };
        for placement in &rules.setup {
            for &square in &placement.squares {
                position.squares[square] = Some(Piece::new(rules, placement.owner, placement.piece));
            }
            position.add_to_store(placement.owner, placement.piece, placement.in_store);
        }
        position
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.squares.iter().filter_map(|(square, piece)| Some((square, (*piece)?)))
    }

    /// What it costs to copy, in squares.
    pub fn size(&self) -> usize {
        FIXED_SIZE + self.squares.len() + self.stores.len() + self.taken.len()
    }

    /// The position after the pieces have moved, with the turn not yet passed on.
    /// `None` if a recycled promotion has no stock.
    pub fn moved(&self, rules: &Rules, step: &Move) -> Option<Self> {
        let mut next = self.clone();
        if next.chain.is_none() {
            next.taken.clear();
        }
        for leg in step.active_legs() {
            match leg.from {
                Some(_) if leg.is_copy => {}
                Some(from) => next.squares[from] = None,
                None => _ = next.take_from_store(leg.piece.owner, leg.piece.kind),
            }
        }
        for leg in step.active_legs() {
            next.capture(rules, leg.to);
        }
        for leg in step.active_legs() {
            next.squares[leg.to] = Some(leg.piece);
        }
        for (square, effect) in step.effects.iter().copied().chain(step.promotion()) {
            next.change(rules, square, effect)?;
        }
        for &(square, effect) in &step.effects {
            if effect == Effect::Capture {
                next.capture(rules, square);
            }
        }
        if let Some(leg) = step.key_leg() {
            (next.last_from, next.last_to) = (leg.from, Some(leg.to));
        }
        Some(next)
    }

    fn change(&mut self, rules: &Rules, square: Square, effect: Effect) -> Option<()> {
        if let Effect::Create(owner, kind) = effect {
            self.capture(rules, square);
            self.squares[square] = Some(Piece::new(rules, owner, kind));
        }
        let Some(piece) = self.squares[square] else { return Some(()) };
        let changed = piece.changed(effect, rules.roles.len());
        if rules.options.recycle_promotions && changed.kind != piece.kind {
            self.take_from_store(piece.owner, changed.kind)?;
        }
        self.squares[square] = Some(changed);
        Some(())
    }

    fn capture(&mut self, rules: &Rules, square: Square) {
        if let Some(piece) = self.squares[square].take() {
            self.taken.push(piece);
            if rules.options.recycle_captures {
                self.add_to_store(piece.owner, piece.kind, 1);
            }
        }
    }

    fn add_to_store(&mut self, owner: Player, kind: PieceType, count: u32) {
        if count > 0 {
            let stock = self.stores.entry((owner, kind)).or_default();
            *stock = stock.saturating_add(count);
        }
    }

    fn take_from_store(&mut self, owner: Player, kind: PieceType) -> Option<()> {
        let stock = self.stores.remove(&(owner, kind))?;
        self.add_to_store(owner, kind, stock - 1);
        Some(())
    }
}
