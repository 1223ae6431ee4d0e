//! Parts a position into what chooses its table, and the squares that choose its entry.

use std::{collections::BTreeMap, sync::Arc};

use smallvec::SmallVec;
use zrf_base::{
    diagnostic::{Error, Result, shortened},
    source::checksum,
};
use zrf_engine::ground::{GroundRules, Scope, Usage};
use zrf_rules::{
    Id, PieceType, Player, Rules, Square, Table,
    interpreter::{Piece, Position},
};

/// The square of each piece of a [`Material`].
pub type Placement = SmallVec<[Square; 8]>;

/// Where the pieces of an ending stand. The other squares hold scaffolding, as the setup has it.
pub struct PlayingArea {
    pub contains: Table<Square, bool>,
    /// `None` if the rules are too large to analyse.
    usage: Option<Usage>,
    start: Position,
    /// For each slot of the counters, whether a move can change it.
    is_updated: Vec<bool>,
}

/// All that the positions of one table have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Material {
    /// Those in the playing area, sorted.
    pub pieces: SmallVec<[Piece; 8]>,
    /// The pieces on the other squares.
    pub scaffolding: Vec<(Square, Piece)>,
    pub stores: BTreeMap<(Player, PieceType), u32>,
    counters: Vec<i32>,
}

impl PlayingArea {
    pub fn new(rules: &Arc<Rules>) -> Self {
        let usage = Usage::analyse(&mut GroundRules::new(rules.clone()), Scope::USUAL).ok();
        let start = Position::start(rules);
        let is_scaffolding = |square| {
            start.squares[square].is_some_and(|piece| {
                let is_permanent =
                    |usage: &Usage| usage.occupancy.contents(square).all(|content| content.is_some());
                rules.presentation.pieces[piece.kind].is_dummy
                    || usage.as_ref().map_or(!rules.is_side(piece.owner), is_permanent)
            })
        };
        let contains =
            rules.names.squares.ids().map(|square| rules.is_on_board(square) && !is_scaffolding(square));
        let mut is_updated = vec![false; start.counters.len()];
        for (update, player) in
            rules.updates.iter().flat_map(|update| rules.roles.ids().map(move |id| (update, id)))
        {
            is_updated[rules.counter_slot(update.counter, player)] = true;
        }
        Self { contains: contains.collect(), usage, start, is_updated }
    }

    /// Whether it is outside the area, and no rule depends on what it holds.
    #[inline]
    pub fn ignores(&self, square: Square) -> bool {
        !self.contains[square] && self.usage.as_ref().is_some_and(|usage| !usage.needed[square])
    }

    /// The squares on which a piece can ever stand, as far as is known.
    pub fn squares_for(&self, piece: Piece) -> Vec<Square> {
        let may_hold = |&square: &Square| {
            let is_found =
                |usage: &Usage| usage.occupancy.contents(square).any(|content| content == Some(piece));
            self.contains[square] && self.usage.as_ref().is_none_or(is_found)
        };
        self.contains.ids().filter(may_hold).collect()
    }

    pub fn split(&self, position: &Position) -> (Material, Placement) {
        let (mut inside, mut scaffolding) = (SmallVec::<[_; 8]>::new(), Vec::new());
        for (square, &content) in position.squares.iter() {
            if self.contains[square] {
                inside.extend(content.map(|piece| (piece, square)));
            } else {
                let content = if self.ignores(square) { self.start.squares[square] } else { content };
                scaffolding.extend(content.map(|piece| (square, piece)));
            }
        }
        inside.sort_unstable();
        let counter =
            |(slot, &is_updated)| if is_updated { &position.counters } else { &self.start.counters }[slot];
        let counters = self.is_updated.iter().enumerate().map(counter).collect();
        let (pieces, placement) = inside.into_iter().unzip();
        (Material { pieces, scaffolding, stores: position.stores.clone(), counters }, placement)
    }

    /// Each piece has the attributes with which it can stand on the most squares, so a king has moved.
    pub fn material_with(&self, rules: &Rules, kinds: [&[PieceType]; 2]) -> Result<Material> {
        let mut material =
            Material { pieces: SmallVec::new(), stores: BTreeMap::new(), ..self.split(&self.start).0 };
        for (owner, &kind) in
            rules.sides().zip(kinds).flat_map(|(side, kinds)| kinds.iter().map(move |kind| (side, kind)))
        {
            let mut counts =
                BTreeMap::from_iter(self.usage.is_none().then(|| (Piece::new(rules, owner, kind), 0)));
            for (usage, square) in
                self.usage.iter().flat_map(|usage| self.contains.ids().map(move |square| (usage, square)))
            {
                let found = usage.occupancy.contents(square).flatten().filter(|_| self.contains[square]);
                for piece in found.filter(|piece| (piece.owner, piece.kind) == (owner, kind)) {
                    *counts.entry(piece).or_default() += 1;
                }
            }
            let commonest = counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(piece, _)| piece);
            material.pieces.push(commonest.ok_or_else(|| {
                let (side, name) =
                    (shortened(&rules.names.players[owner]), shortened(&rules.names.pieces[kind]));
                Error::usage(format!("{side} never has a `{name}` on the board"))
            })?);
        }
        material.pieces.sort_unstable();
        Ok(material)
    }
}

impl Material {
    /// `turn` counts from the first turn that is repeated.
    pub fn position(&self, rules: &Rules, placement: &[Square], turn: usize) -> Position {
        let mut position = Position {
            stores: self.stores.clone(),
            counters: self.counters.clone(),
            ..Position::start(rules)
        };
        position.squares.values_mut().for_each(|content| *content = None);
        let inside = placement.iter().copied().zip(self.pieces.iter().copied());
        for (square, piece) in self.scaffolding.iter().copied().chain(inside) {
            position.squares[square] = Some(piece);
        }
        set_turn(&mut position, rules, turn);
        position
    }

    /// The number of entries that are one position, since they only exchange equal pieces.
    pub fn permutations(&self) -> u64 {
        self.pieces.chunk_by(|one, other| one == other).flat_map(|equal| 1..=equal.len() as u64).product()
    }

    /// As in `King, Rook against King`.
    pub fn in_words(&self, rules: &Rules) -> String {
        let of_side = |side| {
            let own = self.pieces.iter().filter(|piece| piece.owner == side);
            let names: Vec<_> = own.map(|piece| shortened(&rules.names.pieces[piece.kind])).collect();
            if names.is_empty() { "nothing".into() } else { names.join(", ") }
        };
        rules.sides().map(of_side).collect::<Vec<_>>().join(" against ")
    }

    /// The name of its table in a store.
    pub fn table_name(&self, fixed: Option<(Player, PieceType)>) -> String {
        let kind = |(owner, kind): (Player, PieceType)| (owner.index(), kind.index());
        let piece = |piece: &Piece| (kind((piece.owner, piece.kind)), piece.attributes);
        let pieces: Vec<_> = self.pieces.iter().map(piece).collect();
        let scaffolding: Vec<_> =
            self.scaffolding.iter().map(|(square, own)| (square.index(), piece(own))).collect();
        let stores: Vec<_> = self.stores.iter().map(|(&stored, count)| (kind(stored), count)).collect();
        checksum(format!("{:?}", (pieces, scaffolding, stores, &self.counters, fixed.map(kind))).as_bytes())
    }
}

/// `turn` counts from the first turn that is repeated.
pub fn set_turn(position: &mut Position, rules: &Rules, turn: usize) {
    let turns = &rules.turns[rules.repeat_from..];
    position.turn = rules.repeat_from + turn;
    position.last_mover = Some(turns[(turn + turns.len() - 1) % turns.len()].player);
}
