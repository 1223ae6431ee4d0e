//! Which players, squares and pieces of a rule set stand for which of a definition.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{Cell, Definition, Kind, PieceId, SEATS, Seat, UNMOVED};
use zrf_equiv::{Groups, Matching};
use zrf_rules::{Id, MoveType, PieceType, Player, Rules, Square, Table, interpreter::Piece};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Man {
    pub piece: PieceId,
    /// False for a piece that has only one state.
    pub is_unmoved: bool,
}

#[derive(Clone)]
pub struct Bridge {
    pub seats: [Player; 2],
    /// `None` for scaffolding.
    pub cells: Table<Square, Option<Cell>>,
    /// By type and attributes.
    pub men: BTreeMap<(PieceType, u64), Man>,
    /// The attributes that count there.
    pub read_attributes: u64,
    pub kinds: BTreeMap<Option<MoveType>, Kind>,
    /// Who is known to have which type, for where each colour has its own.
    pub owned: BTreeSet<(Player, PieceType)>,
}

impl Bridge {
    /// For the rules that a definition was lowered to.
    pub fn of_lowered(definition: &Definition, rules: &Rules) -> Self {
        let names = &rules.names;
        let unmoved = names.attributes.get(UNMOVED).map_or(0, |attribute| 1 << attribute.index());
        let minds_moving = definition.minds_moving();
        let states = |piece: PieceId| {
            [0, unmoved].map(|bit| {
                (
                    (PieceType::from_index(piece), bit),
                    Man { piece, is_unmoved: bit != 0 && minds_moving[piece] },
                )
            })
        };
        Self {
            seats: [0, 1].map(Player::from_index),
            cells: names
                .squares
                .iter()
                .map(|name| {
                    definition.board.named(name).filter(|cell| !definition.board.holes.contains(cell))
                })
                .collect(),
            men: (0..definition.pieces.len()).flat_map(states).collect(),
            read_attributes: unmoved,
            owned: BTreeSet::new(),
            kinds: names.move_types.ids().map(|own| (Some(own), names.move_types[own].into())).collect(),
        }
    }

    pub fn seat(&self, player: Player) -> Option<Seat> {
        SEATS.into_iter().find(|&seat| self.seats[seat] == player)
    }

    pub fn man(&self, piece: Piece) -> Option<Man> {
        self.men.get(&(piece.kind, piece.attributes & self.read_attributes)).copied()
    }

    /// The other way round. A piece with only one state is given in that.
    pub fn piece(&self, rules: &Rules, seat: Seat, wanted: Man) -> Option<Piece> {
        let owner = self.seats[seat];
        let states = self.men.iter().filter(|(_, man)| man.piece == wanted.piece);
        let (&(kind, bits), _) =
            states.min_by_key(|&(&(kind, _), &man)| (man != wanted, !self.owned.contains(&(owner, kind))))?;
        Some(Piece { owner, kind, attributes: rules.pieces[kind].attributes & !self.read_attributes | bits })
    }

    pub fn has_states(&self, piece: PieceId) -> bool {
        self.men.values().any(|&man| man == Man { piece, is_unmoved: true })
    }

    pub fn square(&self, wanted: Cell) -> Option<Square> {
        self.squares().find(|&(_, cell)| cell == wanted).map(|(square, _)| square)
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, Cell)> {
        self.cells.iter().filter_map(|(square, &cell)| Some((square, cell?)))
    }

    /// Pairs two rule sets that have bridges to one board. `piece` takes a piece of this one to the other's.
    pub fn matching(
        &self,
        other: &Self,
        rules: [&Rules; 2],
        piece: impl Fn(PieceId) -> Option<PieceId>,
    ) -> Matching {
        let counts = |count: fn(&Rules) -> usize| rules.map(count);
        let neutral = |bridge: &Self, rules: &Rules| {
            let is_seen = |own: &&zrf_rules::Placement| {
                own.squares.iter().any(|&square| bridge.cells[square].is_some())
            };
            rules
                .setup
                .iter()
                .filter(is_seen)
                .map(|own| own.owner)
                .find(|&owner| bridge.seat(owner).is_none())
        };
        let neutrals = neutral(self, rules[0]).zip(neutral(other, rules[1])).map(<[Player; 2]>::from);
        let others: BTreeMap<_, _> = other.squares().map(|(square, cell)| (cell, square)).collect();
        let twins = |wanted: fn(Man) -> bool| {
            let men = self.men.iter().filter(move |(_, man)| wanted(**man));
            men.filter_map(|(&(kind, _), man)| Some([kind, PieceType::from_index(piece(man.piece)?)]))
        };
        let kinds = other.kinds.iter().filter_map(|(theirs, kind)| {
            Some([self.kinds.iter().find_map(|(own, name)| own.filter(|_| name == kind))?, (*theirs)?])
        });
        let [own, theirs] = rules.map(|rules| &rules.names.attributes);
        let attributes = own.ids().filter_map(|attribute| Some([attribute, theirs.get(&own[attribute])?]));
        Matching {
            players: Groups::new(
                counts(|rules| rules.names.players.len()),
                SEATS.map(|seat| [self.seats[seat], other.seats[seat]]).into_iter().chain(neutrals),
            ),
            squares: Groups::new(
                counts(|rules| rules.board.size()),
                self.squares().filter_map(|(square, cell)| Some([square, *others.get(&cell)?])),
            ),
            pieces: Groups::new(counts(|rules| rules.pieces.len()), twins(|_| true)),
            namesakes: Groups::new(counts(|rules| rules.pieces.len()), twins(|man| !man.is_unmoved)),
            attributes: Groups::new(counts(|rules| rules.names.attributes.len()), attributes),
            move_types: Groups::new(counts(|rules| rules.names.move_types.len()), kinds),
        }
    }
}
