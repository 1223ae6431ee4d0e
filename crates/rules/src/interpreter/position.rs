//! Pieces and positions, and what a move does to them.

use std::collections::BTreeMap;

use super::{Effect, Move};
use crate::{Attribute, Id, MoveFacts, MoveType, PieceType, Player, Rules, Square, Table};

/// What a position costs beyond its board and stores, in squares.
const FIXED_SIZE: usize = 16;

type OnCapture<'c> = dyn FnMut(Square, Piece) + 'c;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Whose it is.
    pub owner: Player,
    /// Its type.
    pub kind: PieceType,
    /// One bit for each attribute.
    pub attributes: u64,
}

impl Piece {
    /// A piece with the attributes that its type starts with.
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

    /// Whether an attribute is set.
    #[inline]
    pub fn has(self, attribute: Attribute) -> bool {
        self.attributes >> attribute.index() & 1 == 1
    }
}

/// What stands on each square.
pub type Squares = Table<Square, Option<Piece>>;

/// All that the rules can see at one moment, which is everything but repetition.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces on the board.
    pub squares: Squares,
    /// How many pieces of each owner and type are off the board. No count is 0.
    pub stores: BTreeMap<(Player, PieceType), u32>,
    /// The index of the current entry of the turn order.
    pub turn: usize,
    /// The chain of partial moves in progress, if there is one.
    pub chain: Option<Chain>,
    /// Where the last step started. `None` at the start and after a drop.
    pub last_from: Option<Square>,
    /// Where the last step ended.
    pub last_to: Option<Square>,
    /// Who made the last whole move, if one has been made.
    pub last_mover: Option<Player>,
    /// What the current chain, or else the last whole move, has captured.
    pub taken: Vec<Piece>,
    /// The first step of the chain in progress, if any rule [asks](Rules::reads_move_facts).
    pub first_step: Option<MoveFacts>,
    /// The value in each [slot](Rules::counter_slot) of the counters.
    pub counters: Vec<i32>,
}

/// A chain of partial moves in progress.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Where the continuing piece stands.
    pub square: Square,
    /// The only type of move that may follow, if the chain is restricted.
    pub move_type: Option<MoveType>,
    /// The number of steps made so far.
    pub steps: u32,
}

impl Position {
    /// The initial position.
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
            first_step: None,
            counters: rules.counters_at_start(),
        };
        for placement in &rules.setup {
            for &square in &placement.squares {
                position.squares[square] = Some(Piece::new(rules, placement.owner, placement.piece));
            }
            position.add_to_store(placement.owner, placement.piece, placement.in_store);
        }
        position
    }

    /// The pieces on the board, in the order of their squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.squares.iter().filter_map(|(square, piece)| Some((square, (*piece)?)))
    }

    /// What it costs to copy, in squares.
    pub fn size(&self) -> usize {
        FIXED_SIZE + self.squares.len() + self.stores.len() + self.taken.len() + self.counters.len()
    }

    /// The facts of a step in this position.
    pub fn facts_of(&self, step: &Move) -> MoveFacts {
        MoveFacts::of(step, &|square| self.squares[square])
    }

    /// The position after the pieces have moved, with the turn not yet passed on.
    /// `None` if a recycled promotion finds no piece in store.
    pub fn moved(&self, rules: &Rules, step: &Move) -> Option<Self> {
        self.apply(rules, step, &mut |_, _| {})
    }

    /// The pieces that a step captures, each with the square on which it is captured.
    pub fn captures(&self, rules: &Rules, step: &Move) -> Vec<(Square, Piece)> {
        let mut captures = Vec::new();
        self.apply(rules, step, &mut |square, piece| captures.push((square, piece)));
        captures
    }

    fn apply(&self, rules: &Rules, step: &Move, on_capture: &mut OnCapture) -> Option<Self> {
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
            next.capture(rules, leg.to, on_capture);
        }
        for leg in step.active_legs() {
            next.squares[leg.to] = Some(leg.piece);
        }
        for (square, effect) in step.effects.iter().copied().chain(step.promotion()) {
            next.change(rules, square, effect, on_capture)?;
        }
        for &(square, effect) in &step.effects {
            if effect == Effect::Capture {
                next.capture(rules, square, on_capture);
            }
        }
        let is_later_stay = self.chain.is_some() && step.active_legs().next().is_none();
        if let Some(leg) =
            step.primary_leg().filter(|_| !(is_later_stay && rules.options.stays_keep_last_move))
        {
            (next.last_from, next.last_to) = (leg.from, Some(leg.to));
        }
        Some(next)
    }

    fn change(
        &mut self,
        rules: &Rules,
        square: Square,
        effect: Effect,
        on_capture: &mut OnCapture,
    ) -> Option<()> {
        if let Effect::Create(owner, kind) = effect {
            self.capture(rules, square, on_capture);
            self.squares[square] = Some(Piece::new(rules, owner, kind));
            if rules.options.creates_from_store {
                self.take_from_store(owner, kind);
            }
        }
        let Some(piece) = self.squares[square] else { return Some(()) };
        let changed = piece.changed(effect, rules.roles.len());
        if rules.options.recycle_promotions && changed.kind != piece.kind {
            self.take_from_store(piece.owner, changed.kind)?;
        }
        self.squares[square] = Some(changed);
        Some(())
    }

    fn capture(&mut self, rules: &Rules, square: Square, on_capture: &mut OnCapture) {
        if let Some(piece) = self.squares[square].take() {
            on_capture(square, piece);
            self.taken.push(piece);
            if rules.options.recycle_captures {
                self.add_to_store(piece.owner, piece.kind, 1);
            }
            if let Some((owner, kind)) = rules.to_hand(rules.turns[self.turn].owner, piece) {
                self.add_to_store(owner, kind, 1);
            }
        }
    }

    fn add_to_store(&mut self, owner: Player, kind: PieceType, count: u32) {
        if count > 0 {
            let stored = self.stores.entry((owner, kind)).or_default();
            *stored = stored.saturating_add(count);
        }
    }

    fn take_from_store(&mut self, owner: Player, kind: PieceType) -> Option<()> {
        let stored = self.stores.remove(&(owner, kind))?;
        self.add_to_store(owner, kind, stored - 1);
        Some(())
    }
}
