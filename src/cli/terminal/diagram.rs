//! Draws a position as text, with the squares where the board's picture has them.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;
use zrf::{
    Move,
    ir::{
        PieceType, Player, Rules, Square,
        geometry::{is_grid_square, rectangle},
        interpreter::{Piece, Position},
        look::{BoardLook, CellShape},
    },
    notation::Symbols,
};

use super::{
    grid_labels::{Spot, grid_labels},
    layout::{self, Line, PlacedSquare},
};
use crate::cli::output;

const SEAT_COLOURS: [AnsiColor; 6] = [
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Red,
    AnsiColor::Blue,
];
const NO_BREAK_SPACE: char = '\u{A0}';
const MIN_CELL_WIDTH: usize = 3;
/// The columns between files of flat-topped hexagons at which these look regular.
const HEXAGON_WIDTH: usize = 4;
/// A board with more squares than this would only flood the terminal.
const MAX_SQUARES: usize = 5_000;
/// A square is too small to draw if this many of it would fit in a typical one.
const TINY_SQUARE_RATIO: u64 = 3;

pub(in crate::cli) struct Diagram<'a> {
    rules: &'a Rules,
    position: &'a Position,
    symbols: Symbols,
    /// The squares that are drawn.
    squares: Vec<Square>,
    /// The squares that are not drawn, but whose pieces the legend lists.
    legend_only: Vec<Square>,
    /// What empty squares show in place of a dot or their name.
    marks: BTreeMap<Square, String>,
    shows_dummies: bool,
    has_colour: bool,
}

/// How a reader finds the name of a square.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    /// From the labels along the edges, for the squares of a grid.
    ByEdgeLabels,
    /// An empty square shows its name, and the legend gives the squares of the pieces.
    InPlace,
}

/// The labels along the edges of a grid: one for each line of text, and one for each column that has squares.
#[derive(Default)]
struct EdgeLabels<'a> {
    lines: Vec<&'a str>,
    columns: BTreeMap<usize, &'a str>,
}

struct StyledText {
    text: String,
    style: Style,
}

/// What the legend says of one type of piece of one owner.
#[derive(Default)]
struct LegendEntry<'a> {
    squares: Vec<&'a str>,
    in_store: u64,
}

impl<'a> Diagram<'a> {
    /// What a player sees. `moves` are the legal ones, whose squares are drawn even if nothing links to them.
    pub fn new(rules: &'a Rules, position: &'a Position, moves: &[Move]) -> Self {
        let presentation = &rules.presentation;
        let mut diagram = Self { shows_dummies: false, ..Self::whole(rules, position) };

        // Authors keep state on unlinked squares beside the board, which are left out while they show nothing.
        let has_no_board = !presentation.squares.ids().any(|square| rules.is_on_board(square));
        let legs = moves.iter().filter_map(Move::primary_leg);
        let in_play: FxHashSet<_> = legs.flat_map(|leg| [leg.from, Some(leg.to)]).flatten().collect();
        let is_declared = |square: Square| {
            presentation
                .look
                .as_ref()
                .is_some_and(|look| rules.board.is_live(square) && !look.board.trays.contains(&square))
        };
        let is_shown = |&square: &Square| {
            !presentation.is_hidden(square)
                && (has_no_board
                    || rules.is_on_board(square)
                    || is_declared(square)
                    || in_play.contains(&square)
                    || diagram.piece(square).is_some())
        };
        let shown: Vec<_> = presentation.squares.ids().filter(is_shown).collect();

        // A score kept on rows of tiny squares would dwarf the board, since text has only one size.
        let min_area = layout::typical_area(rules, &shown) / TINY_SQUARE_RATIO;
        let is_tiny =
            |&square: &Square| rectangle(rules, square).area() < min_area && !in_play.contains(&square);
        (diagram.legend_only, diagram.squares) = shown.into_iter().partition(is_tiny);
        diagram
    }

    /// The whole state: dummy pieces are drawn, and the legend lists the pieces on hidden squares.
    pub fn whole(rules: &'a Rules, position: &'a Position) -> Self {
        let is_hidden =
            |&square: &Square| rules.presentation.is_hidden(square) || !rules.board.is_live(square);
        let (legend_only, squares) = rules.presentation.squares.ids().partition(is_hidden);
        Self {
            rules,
            position,
            symbols: Symbols::new(rules),
            squares,
            legend_only,
            marks: BTreeMap::new(),
            shows_dummies: true,
            has_colour: output::has_colour(&std::io::stdout()),
        }
    }

    /// Shows these texts on empty squares.
    pub fn marked(self, marks: BTreeMap<Square, String>) -> Self {
        Self { marks, ..self }
    }

    /// The squares that are drawn, in ascending order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The board, and under it the legend.
    pub fn text(&self) -> String {
        let (board, legend) = self.board_and_legend();
        format!("{board}\n\n{legend}").trim_end().into()
    }

    pub fn board_and_legend(&self) -> (String, String) {
        if self.squares.len() > MAX_SQUARES {
            return ("(The board is too large to draw.)".into(), String::new());
        }
        let lines = self.lay_out(Naming::ByEdgeLabels);
        let (board, naming) = match (self.irregular_grid(), self.edge_labels(&lines)) {
            (Some(board), _) => (self.draw_irregular_grid(board, lines), Naming::ByEdgeLabels),
            (None, Some(labels)) => (self.draw_board(&lines, Some(&labels)), Naming::ByEdgeLabels),
            (None, None) => (self.draw_board(&self.lay_out(Naming::InPlace), None), Naming::InPlace),
        };
        let legend: Vec<_> = self.rules.roles.ids().filter_map(|owner| self.legend(owner, naming)).collect();
        (board, legend.join("\n"))
    }

    /// Whether a square belongs with a declared grid, as a store does. Its name would push the grid out of line.
    fn is_beside_grid(&self, square: Square) -> bool {
        let board = self.rules.presentation.look.as_ref().map(|look| &look.board);
        board.is_some_and(|board| board.cell_shape().is_some() && !board.trays.contains(&square))
    }

    /// A declared grid that is not just one level of squares.
    fn irregular_grid(&self) -> Option<&'a BoardLook> {
        let board = &self.rules.presentation.look.as_ref()?.board;
        (board.cell_shape()? != CellShape::Square || board.levels.len() > 1).then_some(board)
    }

    fn piece(&self, square: Square) -> Option<Piece> {
        let is_shown =
            |piece: &Piece| self.shows_dummies || !self.rules.presentation.pieces[piece.kind].is_dummy;
        self.position.squares[square].filter(is_shown)
    }

    fn name(&self, square: Square) -> &'a str {
        self.rules.presentation.translated(&self.rules.names.squares[square])
    }

    /// The two labels that make up the name of a grid's square.
    fn labels(&self, square: Square) -> Option<[&'a str; 2]> {
        let name = &self.rules.names.squares[square];
        name.split_at_checked(self.rules.presentation.squares[square].first_label?).map(Into::into)
    }

    fn is_named_by_edges(&self, square: Square, naming: Naming) -> bool {
        naming == Naming::ByEdgeLabels && is_grid_square(self.rules, square)
    }

    fn cell(&self, square: Square, naming: Naming) -> StyledText {
        let (text, style) = match (self.piece(square), self.marks.get(&square)) {
            (Some(piece), _) => (self.symbols.of(piece), self.style(piece.owner)),
            (None, Some(mark)) => (mark.clone(), Style::new().bold()),
            (None, None) if self.is_named_by_edges(square, naming) => {
                (self.dot(square).into(), Style::new().dimmed())
            }
            (None, None) if self.is_beside_grid(square) => (".".into(), Style::new().dimmed()),
            (None, None) => (self.name(square).into(), Style::new().dimmed()),
        };
        let is_in_last_move = [self.position.last_from, self.position.last_to].contains(&Some(square));
        StyledText { text, style: if is_in_last_move { style.underline() } else { style } }
    }

    /// What an empty square of a grid shows.
    fn dot(&self, square: Square) -> &'static str {
        match self.irregular_grid().and_then(|board| board.grid[square]).map(|place| place.shape) {
            Some(CellShape::TriangleUp) => "△",
            Some(CellShape::TriangleDown) => "▽",
            _ => ".",
        }
    }

    fn style(&self, owner: Player) -> Style {
        SEAT_COLOURS[self.symbols.seat(owner) % SEAT_COLOURS.len()].on_default().bold()
    }

    fn paint(&self, text: &str, style: Style) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.into() }
    }

    fn lay_out(&self, naming: Naming) -> Vec<Line> {
        let is_labelled = |square: Square| self.is_named_by_edges(square, naming);
        let width = |square: Square| {
            let name_width = match self.labels(square).filter(|_| is_labelled(square)) {
                Some([first, second]) => first.width().max(second.width()),
                None => self.name(square).width(),
            };
            name_width.max(self.cell(square, naming).text.width()) + 1
        };
        let squares = self.squares.iter().copied();
        let cell_width = if squares.clone().any(is_labelled) {
            // A long name beside a grid does not widen the grid.
            squares.filter(|&square| is_labelled(square)).map(width).fold(MIN_CELL_WIDTH, usize::max)
        } else {
            // The width is even, since rows of hexagons are offset by half a cell.
            squares.map(width).fold(MIN_CELL_WIDTH, usize::max).next_multiple_of(2)
        };
        let cell_width = match self.irregular_grid().and_then(BoardLook::cell_shape) {
            // The cells of one line of text are two files apart.
            Some(CellShape::FlatHexagon) => 2 * cell_width.max(HEXAGON_WIDTH),
            Some(CellShape::PointyHexagon) => cell_width.next_multiple_of(2),
            _ => cell_width,
        };
        layout::lay_out(self.rules, &self.squares, cell_width)
    }

    /// Tries the first part of each name as the label of its column, and then the second.
    fn edge_labels(&self, lines: &[Line]) -> Option<EdgeLabels<'a>> {
        [0, 1].into_iter().find_map(|column_part| self.edge_labels_by(lines, column_part))
    }

    /// `None` unless all the squares in each line and column agree on a label, and the labels have room.
    fn edge_labels_by(&self, lines: &[Line], column_part: usize) -> Option<EdgeLabels<'a>> {
        let mut edges = EdgeLabels::default();
        for line in lines {
            let mut label_of_line = None;
            for &PlacedSquare { column, square } in line {
                let Some(labels) = self.labels(square) else { continue };
                let (column_label, line_label) = (labels[column_part], labels[1 - column_part]);
                let agrees = *edges.columns.entry(column).or_insert(column_label) == column_label
                    && *label_of_line.get_or_insert(line_label) == line_label;
                let is_translated = self.name(square) != &self.rules.names.squares[square];
                if !agrees || is_translated {
                    return None;
                }
            }
            edges.lines.push(label_of_line.unwrap_or_default());
        }
        let mut neighbours = edges.columns.iter().zip(edges.columns.keys().skip(1));
        let have_room = neighbours.all(|((column, label), &next)| column + label.width() < next);
        (have_room && !edges.columns.is_empty()).then_some(edges)
    }

    fn draw_board(&self, lines: &[Line], edges: Option<&EdgeLabels>) -> String {
        let naming = if edges.is_some() { Naming::ByEdgeLabels } else { Naming::InPlace };
        let margin =
            edges.iter().flat_map(|edges| &edges.lines).map(|label| label.width()).max().unwrap_or(0);
        let mut drawn = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let cells = line.iter().map(|placed| (placed.column, self.cell(placed.square, naming)));
            drawn.push(self.draw_line(edges.map_or("", |edges| edges.lines[index]), margin, cells));
        }
        if let Some(edges) = edges {
            let plain = |label: &str| StyledText { text: label.into(), style: Style::new() };
            drawn.push(self.draw_line(
                "",
                margin,
                edges.columns.iter().map(|(&column, label)| (column, plain(label))),
            ));
        }
        drawn.join("\n")
    }

    fn draw_irregular_grid(&self, board: &BoardLook, lines: Vec<Line>) -> String {
        // Between two rows of levels there must be room for the labels of both.
        let spaced = |line: Line| vec![line.clone(); if line.is_empty() { 3 } else { 1 }];
        let lines: Vec<_> = lines.into_iter().flat_map(spaced).collect();
        let labels = grid_labels(board, &lines).into_iter();
        let mut texts: BTreeMap<_, _> =
            labels.map(|(spot, text)| (spot, StyledText { text, style: Style::new() })).collect();
        for (line, squares) in lines.iter().enumerate() {
            texts.extend(squares.iter().map(|placed| {
                let spot = Spot { line: line as isize, column: placed.column as isize };
                (spot, self.cell(placed.square, Naming::ByEdgeLabels))
            }));
        }
        let top = texts.keys().map(|spot| spot.line).min().unwrap_or(0);
        let left = texts.keys().map(|spot| spot.column).min().unwrap_or(0);
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (spot, text) in texts {
            rows.resize_with(spot.line.abs_diff(top) + 1, Vec::new);
            rows[spot.line.abs_diff(top)].push((spot.column.abs_diff(left), text));
        }
        rows.into_iter().map(|row| self.draw_line("", 0, row.into_iter())).collect::<Vec<_>>().join("\n")
    }

    /// The label is right-aligned in the margin. Each cell starts at its column, or else a space after the last.
    fn draw_line(
        &self,
        label: &str,
        margin: usize,
        cells: impl Iterator<Item = (usize, StyledText)>,
    ) -> String {
        let mut line = format!(" {}{label}  ", " ".repeat(margin - label.width()));
        let mut used = 0;
        for (column, StyledText { text, style }) in cells {
            let gap = column.saturating_sub(used).max(usize::from(used > 0));
            line.extend([" ".repeat(gap), self.paint(&text, style)]);
            used += gap + text.width();
        }
        line.trim_end().to_owned()
    }

    /// What an owner's symbols mean, where the pieces stand that the edges do not locate, and what is in store.
    fn legend(&self, owner: Player, naming: Naming) -> Option<String> {
        let (names, presentation) = (&self.rules.names, &self.rules.presentation);
        let mut entries = Vec::new();
        for (piece_type, LegendEntry { squares, in_store }) in self.legend_entries(owner, naming) {
            let symbol =
                self.paint(&self.symbols.of(Piece::new(self.rules, owner, piece_type)), self.style(owner));
            let mut words = vec![format!(
                "{symbol}{NO_BREAK_SPACE}{}",
                presentation.translated(&names.pieces[piece_type])
            )];
            words.extend(squares.into_iter().map(String::from));
            if in_store > 0 && !presentation.piece_look(piece_type).is_plentiful {
                words.push(format!("({in_store}{NO_BREAK_SPACE}in{NO_BREAK_SPACE}store)"));
            }
            entries.push(words.join(" "));
        }
        let heading = format!("{}: ", presentation.player_label(names, owner));
        (!entries.is_empty())
            .then(|| output::wrapped(&heading, &entries.join(", ")).replace(NO_BREAK_SPACE, " "))
    }

    fn legend_entries(&self, owner: Player, naming: Naming) -> BTreeMap<PieceType, LegendEntry<'a>> {
        let mut entries: BTreeMap<_, LegendEntry> = BTreeMap::new();
        let drawn = self.squares.iter().map(|&square| (square, self.is_named_by_edges(square, naming)));
        for (square, is_located) in drawn.chain(self.legend_only.iter().map(|&square| (square, false))) {
            // Numbers need no explanation.
            let is_explained = |piece: &Piece| piece.owner == owner && !self.symbols.is_number(piece.kind);
            if let Some(piece) = self.piece(square).filter(is_explained) {
                let entry = entries.entry(self.symbols.representative(piece.kind)).or_default();
                if !is_located {
                    entry.squares.push(self.name(square));
                }
            }
        }
        for (&(holder, piece_type), &count) in &self.position.stores {
            let presentation = &self.rules.presentation;
            if holder == owner
                && !presentation.pieces[piece_type].is_dummy
                && !presentation.is_generated(piece_type)
            {
                entries.entry(self.symbols.representative(piece_type)).or_default().in_store +=
                    u64::from(count);
            }
        }
        entries
    }
}
