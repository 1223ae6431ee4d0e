//! Parts a position into what chooses its table, and the squares that choose its entry.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use fastrand::Rng;
use smallvec::SmallVec;
use zrf_base::{
    diagnostic::{Error, Result, shortened},
    source::checksum,
};
use zrf_engine::{
    bytecode::{Code, Op},
    game::Game,
    ground::{Class, GroundRules, Occupancy, Scope, Usage},
};
use zrf_rules::{
    Id, PieceType, Player, Rules, Square, Table,
    interpreter::{Piece, Position},
    program::{Block, Test},
};

const MAX_OPENING_STEPS: usize = 2_000;

/// The square of each piece of a [`Material`]. A piece's index in both is its *slot*.
pub type Placement = SmallVec<[Square; 8]>;

/// Where the pieces of an ending stand. The other squares hold scaffolding, as the opening turns leave it.
pub struct PlayingArea {
    pub contains: Table<Square, bool>,
    /// `None` if the rules are too large to analyse.
    usage: Option<Usage>,
    /// Where a royal piece can be, if a move that is never played would take it further: the capture of another.
    royal_occupancy: Option<Occupancy>,
    royal: BTreeSet<(Player, PieceType)>,
    /// A position after the turns that are not repeated.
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
        let mut ground = GroundRules::new(rules.clone());
        let usage = Usage::analyse(&mut ground, Scope::USUAL).ok();
        let royal: BTreeSet<_> = rules
            .roles
            .iter()
            .flat_map(|(owner, role)| role.royal.iter().map(move |&kind| (owner, kind)))
            .collect();
        let is_royal = |kind| royal.iter().any(|&(_, own)| own == kind);
        let assumes = |_, class| matches!(class, Class::Type(kind) if is_royal(kind)).then_some(false);
        let seeks_royal = |block: &Block| {
            let code = Code::compile(rules, block, Player::from_index(0));
            code.ops()
                .iter()
                .any(|op| matches!(*op, Op::Branch { test: Test::Piece(kind), .. } if is_royal(kind)))
        };
        let royal_occupancy = (usage.is_some()
            && royal.iter().any(|&(_, kind)| rules.pieces[kind].moves.iter().any(seeks_royal)))
        .then(|| Occupancy::analyse(&mut ground, Scope { assumes: &assumes, ..Scope::USUAL }).ok())
        .flatten();
        let start = after_opening(rules);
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
        Self { contains: contains.collect(), usage, royal_occupancy, royal, start, is_updated }
    }

    /// Whether it is outside the area, and no rule depends on what it holds.
    #[inline]
    pub fn ignores(&self, square: Square) -> bool {
        !self.contains[square] && self.usage.as_ref().is_some_and(|usage| !usage.needed[square])
    }

    fn occupancy_for(&self, owner: Player, kind: PieceType) -> Option<&Occupancy> {
        let for_royal = self.royal_occupancy.as_ref().filter(|_| self.royal.contains(&(owner, kind)));
        for_royal.or(self.usage.as_ref().map(|usage| &usage.occupancy))
    }

    /// The squares on which a piece can ever stand, as far as is known.
    pub fn squares_for(&self, piece: Piece) -> Vec<Square> {
        let occupancy = self.occupancy_for(piece.owner, piece.kind);
        let may_hold = |&square: &Square| {
            self.contains[square]
                && occupancy.is_none_or(|known| known.contents(square).any(|content| content == Some(piece)))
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

    /// The tables of an ending. There are several if the attributes of a piece depend on its square.
    pub fn materials_with(&self, rules: &Rules, kinds: [&[PieceType]; 2]) -> Result<Vec<Material>> {
        let mut choices = BTreeSet::from([SmallVec::<[Piece; 8]>::new()]);
        for (owner, kinds) in sides(rules).into_iter().zip(kinds) {
            for &kind in kinds {
                let forms = self.forms(rules, owner, kind);
                if forms.is_empty() {
                    let (side, name) =
                        (shortened(&rules.names.players[owner]), shortened(&rules.names.pieces[kind]));
                    return Err(Error::usage(format!("{side} never has a `{name}` on the board")));
                }
                let with = |pieces: &SmallVec<[Piece; 8]>, &piece: &Piece| {
                    let mut pieces = pieces.clone();
                    pieces.insert(pieces.partition_point(|&other| other < piece), piece);
                    pieces
                };
                choices =
                    choices.iter().flat_map(|pieces| forms.iter().map(|piece| with(pieces, piece))).collect();
            }
        }
        let bare = Material { stores: BTreeMap::new(), ..self.split(&self.start).0 };
        Ok(choices.into_iter().map(|pieces| Material { pieces, ..bare.clone() }).collect())
    }

    /// The piece with the attributes with which it can stand on the most squares, so a king has moved. Then those
    /// that stand only on other squares, as a pawn that has not.
    fn forms(&self, rules: &Rules, owner: Player, kind: PieceType) -> Vec<Piece> {
        let Some(occupancy) = self.occupancy_for(owner, kind) else {
            return vec![Piece::new(rules, owner, kind)];
        };
        let found = self.contains.ids().flat_map(|square| occupancy.contents(square).flatten());
        let found: BTreeSet<_> = found.filter(|piece| (piece.owner, piece.kind) == (owner, kind)).collect();
        let mut forms: Vec<_> = found.into_iter().map(|piece| (piece, self.squares_for(piece))).collect();
        forms.sort_by_key(|(_, squares)| Reverse(squares.len()));
        let mut covered = BTreeSet::new();
        forms.retain(|(_, squares)| {
            let is_apart = !squares.is_empty() && squares.iter().all(|square| !covered.contains(square));
            covered.extend(squares.iter().copied().filter(|_| is_apart));
            is_apart
        });
        forms.into_iter().map(|(piece, _)| piece).collect()
    }
}

/// The two sides, in the order of their first turns.
pub fn sides(rules: &Rules) -> Vec<Player> {
    let mut sides: Vec<_> = rules.sides().collect();
    sides.sort_by_key(|&side| rules.turns.iter().position(|turn| turn.player == side));
    sides
}

/// The opening turns may take scaffolding away, such as the piece that shuffles the others.
fn after_opening(rules: &Arc<Rules>) -> Position {
    let Ok(mut game) = Game::new(rules.clone()) else { return Position::start(rules) };
    let mut random = Rng::with_seed(0);
    for _ in 0..MAX_OPENING_STEPS {
        let step = random.choice(game.legal_moves()).filter(|_| game.position().turn < rules.repeat_from);
        if step.cloned().is_none_or(|step| game.play(step).is_err()) {
            break;
        }
    }
    game.position().clone()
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
        sides(rules).into_iter().map(of_side).collect::<Vec<_>>().join(" against ")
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
