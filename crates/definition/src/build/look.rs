//! Works out how the rules that have been built from a definition are drawn.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{
    Goal, Id, Mark, PieceType, Player, Region, Rules, Square, Text,
    look::{Area, BoardLook, BoardStyle, CellShape, DrawnLink, GridPlace, Look, PieceLook, PlayerLook},
};

use super::{ChancePiece, JUMPED, attributes::PROMOTED, player};
use crate::{Board, Cell, Cells, Definition, Piece, Shape, Top, look::FIGURES};

/// What marks the promoted form of a piece in Fairy-Stockfish.
const PROMOTED_PREFIX: char = '+';

/// Fills in the part of the presentation that says how to draw the game.
pub(super) fn add_look(definition: &Definition, rules: &mut Rules) {
    let builder = LookBuilder { definition, board: &definition.board, rules };
    let look = Look {
        board: builder.board(),
        piece_style: definition.look.pieces,
        pieces: rules.pieces.ids().map(|kind| builder.piece(kind)).collect(),
        players: rules.roles.ids().map(|player| builder.player(player)).collect(),
    };
    rules.presentation.marks = builder.marks();
    for kind in rules.pieces.ids() {
        // A stack of secret pieces is seen as a stack of the same height.
        let (single, height) = rules.presentation.pieces[kind].stack.unwrap_or((kind, 1));
        let cover = look.pieces[single].disguise.filter(|_| definition.pieces[single.index()].is_secret);
        let pieces = &rules.presentation.pieces;
        let as_high = |cover| pieces.ids().find(|&other| pieces[other].stack == Some((cover, height)));
        let seen_as = cover.map(|cover| as_high(cover).unwrap_or(cover));
        rules.presentation.pieces[kind].seen_as = seen_as;
    }
    rules.presentation.look = Some(look);
    for (index, piece) in definition.pieces.iter().enumerate() {
        let help = piece.help.as_ref().zip(piece.span.as_ref());
        rules.presentation.pieces[PieceType::from_index(index)].help =
            help.map(|(help, span)| Text::plain(help, span.clone()));
    }
}

struct LookBuilder<'d> {
    definition: &'d Definition,
    board: &'d Board,
    rules: &'d Rules,
}

impl LookBuilder<'_> {
    fn square(&self, cell: Cell) -> Square {
        self.rules.names.squares.get(&self.board.name(cell)).expect("every cell that is no hole is a square")
    }

    fn squares(&self, cells: &Cells) -> Vec<Square> {
        cells.iter().map(|&cell| self.square(cell)).collect()
    }

    fn board(&self) -> BoardLook {
        let (board, look) = (self.board, &self.definition.look);
        let has_points = board.shape == Shape::Graph || !board.lines.is_empty();
        let mut grid: zrf_rules::Table<_, _> = self.rules.names.squares.ids().map(|_| None).collect();
        for cell in board.grid() {
            grid[self.square(cell)] = self.grid_place(cell);
        }
        let asked = look.lines.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[0], pair[1]));
        let lines =
            board.lines.segments().chain(asked).map(|(one, other)| [self.square(one), self.square(other)]);
        let shades = look
            .shades
            .iter()
            .map(|(seat, cells)| Area { owner: seat.map(player), squares: self.squares(cells) });
        BoardLook {
            style: look.board.unwrap_or(if has_points { BoardStyle::Points } else { BoardStyle::Chequered }),
            grid,
            files: board.files.clone(),
            ranks: board.ranks.clone(),
            levels: (0..board.levels as i32).map(|level| board.level_label(level)).collect(),
            wraps_files: board.wrap.files,
            wraps_ranks: board.wrap.ranks,
            links: self.links(),
            lines: lines.collect(),
            joins_neighbours: board.lines.is_empty(),
            shades: shades.collect(),
            edges: self.edges(),
            stars: self.squares(&look.stars),
            trays: self.trays(),
            river: self.squares(&look.river),
        }
    }

    fn grid_place(&self, cell: Cell) -> Option<GridPlace> {
        let place = self.board.coordinates(cell)?;
        let shape = match self.board.shape {
            Shape::Square | Shape::Graph => CellShape::Square,
            Shape::Hex(Top::Flat) => CellShape::FlatHexagon,
            Shape::Hex(Top::Pointy) => CellShape::PointyHexagon,
            Shape::Triangle if self.board.points_up(cell) => CellShape::TriangleUp,
            Shape::Triangle => CellShape::TriangleDown,
        };
        // The first cell is dark, as a1 is in chess.
        let tone = [1, 0, 2][self.board.colour(cell)?];
        Some(GridPlace {
            file: place.east as usize,
            rank: place.north as usize,
            level: place.up as usize,
            shape,
            tone,
        })
    }

    /// A step that all players have is listed once.
    fn links(&self) -> Vec<DrawnLink> {
        let mut owners: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for link in &self.board.links[self.board.lines.link_count()..] {
            for seat in self.board.seats() {
                for (&from, &to) in link.targets(seat) {
                    owners.entry((self.square(from), self.square(to))).or_default().insert(player(seat));
                }
            }
        }
        let mut links = Vec::new();
        for ((from, to), players) in owners {
            if players.len() == self.board.seats().len() {
                links.push(DrawnLink { from, to, owner: None });
            } else {
                links.extend(players.into_iter().map(|owner| DrawnLink { from, to, owner: Some(owner) }));
            }
        }
        links
    }

    /// The zones that a goal asks to connect. One that several players share has no owner.
    fn edges(&self) -> Vec<Area> {
        let mut edges: Vec<Area> = Vec::new();
        for (condition, goal) in self.rules.goal_leaves() {
            let Goal::Connected(connection) = goal else { continue };
            for &player in &condition.players {
                for &zone in &connection.zones {
                    let squares: Vec<_> = self.rules.board.squares_in(Region::Zone(zone), player).collect();
                    match edges.iter_mut().find(|edge| edge.squares == squares) {
                        Some(edge) => edge.owner = edge.owner.filter(|&owner| owner == player),
                        None => edges.push(Area { owner: Some(player), squares }),
                    }
                }
            }
        }
        edges
    }

    /// A mark that a disguised piece starts with is left out, since it would give the piece away. That of a secret
    /// piece is kept: only its owner ever sees it.
    fn marks(&self) -> Vec<Mark> {
        let is_disguised = |&piece: &usize| {
            self.piece(PieceType::from_index(piece)).disguise.is_some()
                && !self.definition.pieces[piece].is_secret
        };
        let declared = self.definition.marks.iter().filter(|mark| !mark.starts_on.iter().any(is_disguised));
        let names = [PROMOTED, JUMPED].map(|name| name.trim_end_matches('?'));
        let types = |pieces: &[usize]| pieces.iter().copied().map(PieceType::from_index).collect();
        let mut marks = Vec::new();
        for name in names.into_iter().chain(declared.map(|mark| mark.name.as_str())) {
            let Some(attribute) = self.rules.names.attributes.get(&format!("{name}?")) else { continue };
            let known = marks.len();
            marks.extend(self.definition.look.marks.iter().filter(|named| named.mark == name).map(|named| {
                Mark {
                    attribute,
                    name: named.name.clone(),
                    on: types(&named.on),
                    while_present: types(&named.while_present),
                }
            }));
            if marks.len() == known {
                marks.push(Mark { attribute, name: name.into(), on: Vec::new(), while_present: Vec::new() });
            }
        }
        marks
    }

    /// The extra squares that have neither a place of their own nor a link. Beside pits they are stores, and no trays.
    fn trays(&self) -> Vec<Square> {
        let is_unplaced = |cell: &Cell| self.board.is_extra(*cell) && !self.board.places.contains_key(cell);
        let unplaced = self.board.cells().filter(is_unplaced).map(|cell| self.square(cell));
        let has_pits = self.definition.look.board == Some(BoardStyle::Pits);
        unplaced.filter(|&square| !has_pits && !self.rules.is_on_board(square)).collect()
    }

    fn player(&self, own: Player) -> PlayerLook {
        let seat = self.board.seats().find(|&seat| player(seat) == own);
        PlayerLook {
            colour: seat.and_then(|seat| self.definition.look.colours.get(&seat).copied()),
            facing: seat.map_or(0, |seat| self.board.seating.facing[seat]),
        }
    }

    fn piece(&self, kind: PieceType) -> PieceLook {
        let generated = PieceLook { is_generated: true, ..PieceLook::default() };
        // The types that follow those of the definition are the higher stacks.
        let Some(piece) = self.definition.pieces.get(kind.index()) else { return generated };
        match piece.chance {
            Some(ChancePiece::Face(total)) => return PieceLook { roll: Some(total.into()), ..generated },
            Some(ChancePiece::Shuffler) => return generated,
            None => {}
        }
        let names = &self.rules.names.pieces;
        let disguise = piece.look.as_ref().and_then(|look| names.get(look)).filter(|&other| other != kind);
        PieceLook {
            figure: FIGURES
                .split(' ')
                .find(|&figure| disguise.is_none() && piece.look.as_deref() == Some(figure)),
            letter: piece.letter,
            disguise,
            is_plentiful: self.is_plentiful(piece),
            promoted_from: self.unpromoted(kind, piece),
            ..PieceLook::default()
        }
    }

    /// Among several types in hand none is, since a player picks the one to drop from there.
    fn is_plentiful(&self, piece: &Piece) -> bool {
        let empty_cells = self.board.cells().count() - self.definition.setup.len();
        let is_in_hand = |other: &&Piece| other.in_hand.iter().any(|&count| count > 0);
        self.board.seats().all(|seat| piece.in_hand[seat] as usize >= empty_cells.max(1))
            && self.definition.pieces.iter().filter(is_in_hand).count() == 1
    }

    fn unpromoted(&self, kind: PieceType, piece: &Piece) -> Option<PieceType> {
        if let Some(name) = piece.name.strip_prefix(PROMOTED_PREFIX) {
            return self.rules.names.pieces.get(name);
        }
        // A piece that reverts when captured is a promoted form, unless it is also one in its own right.
        let rule = self.rules.pieces[kind].captured_as.iter().find(|rule| rule.attribute.is_none())?;
        let is_in_setup = self.rules.setup.iter().any(|placement| placement.piece == kind);
        (rule.piece != kind && !is_in_setup).then_some(rule.piece)
    }
}
