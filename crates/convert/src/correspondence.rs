//! Which players, squares, pieces and move types of a rule set stand for which of a definition.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{Cell, Definition, MoveKind, PieceId, Seat, UNMOVED};
use zrf_equiv::{Groups, Matching};
use zrf_rules::{Id, MoveType, PieceType, Player, Rules, Square, Table, interpreter::Piece};

/// A piece of the rule set without its owner: its type, and those of its attributes that some move tests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourceState {
    pub kind: PieceType,
    pub attributes: u64,
}

/// A piece of the definition, and whether it has yet to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PieceState {
    pub piece: PieceId,
    /// Always false for a piece whose rules do not depend on it.
    pub is_unmoved: bool,
}

/// The definition's kind of move for each move type that can be played.
pub(crate) type MoveKinds = BTreeMap<Option<MoveType>, MoveKind>;

/// A map from a rule set to a definition. For lifted rules it is a guess, which the proof checks.
#[derive(Clone)]
pub(crate) struct Correspondence {
    /// The player of each seat.
    pub seats: Vec<Player>,
    /// The owner of the neutral pieces, if there can be any.
    pub neutral: Option<Player>,
    /// `None` for scaffolding.
    pub cells: Table<Square, Option<Cell>>,
    pub piece_states: BTreeMap<SourceState, PieceState>,
    /// A bit mask of the attributes that a [`SourceState`] has.
    pub tested_attributes: u64,
    pub move_kinds: MoveKinds,
    /// Which player is known to move which type. It picks the type where each colour has its own.
    pub moving_types: BTreeSet<(Player, PieceType)>,
}

impl Correspondence {
    /// Of the players and squares alone.
    pub fn of_board(seats: Vec<Player>, cells: Table<Square, Option<Cell>>) -> Self {
        Self {
            seats,
            neutral: None,
            cells,
            piece_states: BTreeMap::new(),
            tested_attributes: 0,
            move_kinds: MoveKinds::new(),
            moving_types: BTreeSet::new(),
        }
    }

    /// For rules that were built from the definition, and so have its names and its order of pieces.
    pub fn of_built_rules(rules: &Rules, definition: &Definition) -> Self {
        let (names, board) = (&rules.names, &definition.board);
        let unmoved_bit = names.attributes.get(UNMOVED).map_or(0, |attribute| 1 << attribute.index());
        let mut piece_states = BTreeMap::new();
        for (piece, tracks_unmoved) in definition.tracks_unmoved().into_iter().enumerate() {
            for attributes in [0, unmoved_bit] {
                let state = PieceState { piece, is_unmoved: tracks_unmoved && attributes != 0 };
                piece_states.insert(SourceState { kind: PieceType::from_index(piece), attributes }, state);
            }
        }
        let cell_named = |name| board.named(name).filter(|cell| !board.holes.contains(cell));
        Self {
            seats: (0..definition.players.len()).map(Player::from_index).collect(),
            neutral: definition.has_neutral_player().then(|| definition.neutral_player()),
            cells: names.squares.iter().map(cell_named).collect(),
            piece_states,
            tested_attributes: unmoved_bit,
            move_kinds: names.move_types.ids().map(|id| (Some(id), names.move_types[id].into())).collect(),
            moving_types: BTreeSet::new(),
        }
    }

    /// `None` for a neutral player.
    pub fn seat(&self, player: Player) -> Option<Seat> {
        self.seats.iter().position(|&seated| seated == player).map(Seat::from_index)
    }

    /// Whether the definition does without this square.
    pub fn is_scaffolding(&self, square: Square) -> bool {
        self.cells[square].is_none()
    }

    /// The squares that the definition has.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Cell)> {
        self.cells.iter().filter_map(|(square, &cell)| Some((square, cell?)))
    }

    /// `None` for a hole.
    pub fn square(&self, wanted: Cell) -> Option<Square> {
        self.squares().find(|&(_, cell)| cell == wanted).map(|(square, _)| square)
    }

    pub fn source_state(&self, piece: Piece) -> SourceState {
        SourceState { kind: piece.kind, attributes: piece.attributes & self.tested_attributes }
    }

    /// `None` for a piece that stands only on scaffolding.
    pub fn piece_state(&self, piece: Piece) -> Option<PieceState> {
        self.piece_states.get(&self.source_state(piece)).copied()
    }

    /// The inverse of [`piece_state`](Self::piece_state). A piece that has only one state is given in that one.
    pub fn source_piece(&self, rules: &Rules, seat: Seat, wanted: PieceState) -> Option<Piece> {
        let owner = self.seats[seat];
        let candidates = self.piece_states.iter().filter(|(_, state)| state.piece == wanted.piece);
        let (source, _) = candidates.min_by_key(|&(source, &state)| {
            (state != wanted, !self.moving_types.contains(&(owner, source.kind)))
        })?;
        let untested = rules.pieces[source.kind].attributes & !self.tested_attributes;
        Some(Piece { owner, kind: source.kind, attributes: untested | source.attributes })
    }

    /// Whether the rule set tells this piece apart before and after it has moved.
    pub fn tracks_unmoved(&self, piece: PieceId) -> bool {
        self.piece_states.values().any(|&state| state == PieceState { piece, is_unmoved: true })
    }

    /// The pieces of the definition that these types stand for, in order.
    pub fn pieces_of_types(&self, types: &[PieceType]) -> Vec<PieceId> {
        let states = self.piece_states.iter().filter(|(source, _)| types.contains(&source.kind));
        Vec::from_iter(states.map(|(_, state)| state.piece).collect::<BTreeSet<_>>())
    }

    /// Whether some pieces may belong to a player who cannot win or lose.
    pub fn has_pieces_of_no_side(&self, rules: &Rules) -> bool {
        self.neutral.is_some() || self.seats.iter().any(|&player| !rules.is_side(player))
    }
}

/// Pairs the parts of a source with those of the rules that its conversion builds, by way of the definition.
///
/// `converted_types` gives, for each piece of the source's definition, its type in the converted rules.
pub(crate) fn matching(
    rules: [&Rules; 2],
    [source, converted]: [&Correspondence; 2],
    converted_types: &[Option<PieceType>],
) -> Matching {
    let seated = source.seats.iter().zip(&converted.seats).map(|(&own, &other)| [own, other]);
    let neutral = source.neutral.zip(converted.neutral).map(<[_; 2]>::from);
    let converted_squares: BTreeMap<_, _> =
        converted.squares().map(|(square, cell)| (cell, square)).collect();
    let squares =
        source.squares().filter_map(|(square, cell)| Some([square, *converted_squares.get(&cell)?]));

    let type_pair =
        |(source, state): (&SourceState, &PieceState)| Some([source.kind, converted_types[state.piece]?]);
    let all_types = source.piece_states.iter().filter_map(type_pair);
    let moved_types = source.piece_states.iter().filter(|(_, state)| !state.is_unmoved).filter_map(type_pair);

    let [source_names, converted_names] = rules.map(|rules| &rules.names.attributes);
    let attributes = source_names.ids().filter_map(|id| Some([id, converted_names.get(&source_names[id])?]));

    let source_move_type = |wanted: &MoveKind| {
        source.move_kinds.iter().find_map(|(move_type, kind)| move_type.filter(|_| kind == wanted))
    };
    let move_types = converted
        .move_kinds
        .iter()
        .filter_map(|(&move_type, kind)| Some([source_move_type(kind)?, move_type?]));

    let type_counts = rules.map(|rules| rules.pieces.len());
    Matching {
        players: Groups::new(rules.map(|rules| rules.names.players.len()), seated.chain(neutral)),
        squares: Groups::new(rules.map(|rules| rules.board.size()), squares),
        pieces: Groups::new(type_counts, all_types),
        pieces_before_merging: Groups::new(type_counts, moved_types),
        attributes: Groups::new(rules.map(|rules| rules.names.attributes.len()), attributes),
        move_types: Groups::new(rules.map(|rules| rules.names.move_types.len()), move_types),
    }
}
