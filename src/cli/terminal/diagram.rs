//! A position, drawn from the board's own geometry.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;
use zrf::{
    Move,
    internals::engine::notation::Symbols,
    ir::Rules,
    ir::{
        Player, Square,
        interpreter::{Piece, Position},
    },
};

use super::layout::{self, Lines, lay_out};
use crate::cli::output;

const SEAT_COLOURS: [AnsiColor; 6] = [
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Red,
    AnsiColor::Blue,
];
/// A space at which no line is wrapped.
const UNBROKEN: char = '\u{A0}';
const NARROWEST_CELL: usize = 3;
/// A board with more squares than this would only flood the terminal.
const MOST_SQUARES: usize = 5_000;

pub(in crate::cli) struct Diagram<'a> {
    rules: &'a Rules,
    position: &'a Position,
    symbols: Symbols,
    /// The squares that are drawn.
    squares: Vec<Square>,
    /// Those that are too small to draw. The legend tells what stands on them.
    tallies: Vec<Square>,
    /// What empty squares show in place of a dot or their name.
    marks: BTreeMap<Square, String>,
    shows_dummies: bool,
    has_colour: bool,
}

/// The labels along the edges of a grid: one for each line, and one for each column.
struct Edges<'a> {
    lines: Vec<&'a str>,
    columns: BTreeMap<usize, &'a str>,
}

impl<'a> Diagram<'a> {
    /// `moves` are the legal ones. Their targets are drawn even if nothing links to them.
    pub fn new(rules: &'a Rules, position: &'a Position, moves: &[Move]) -> Self {
        let look = &rules.presentation;
        let mut diagram = Self { shows_dummies: false, ..Self::whole(rules, position) };

        // Authors keep state on loose squares beside the board, which are left out while they show nothing.
        let is_on_board = |square: Square| rules.is_on_board(square);
        let has_no_board = !look.squares.ids().any(is_on_board);
        let legs = moves.iter().filter_map(Move::key_leg);
        let in_play: FxHashSet<_> = legs.flat_map(|leg| [leg.from, Some(leg.to)]).flatten().collect();
        let is_drawn = |&square: &Square| {
            !look.is_hidden(square)
                && (has_no_board
                    || is_on_board(square)
                    || in_play.contains(&square)
                    || diagram.piece(square).is_some())
        };
        let shown: Vec<_> = look.squares.ids().filter(is_drawn).collect();

        // A score kept on rows of tiny squares would dwarf the board, since text has only one size.
        let area = |square: Square| layout::area(look.squares[square].rectangle);
        let usual_area = layout::usual_area(shown.iter().map(|&square| area(square)));
        let is_tally = |&square: &Square| area(square) < usual_area / 3 && !in_play.contains(&square);
        (diagram.tallies, diagram.squares) = shown.into_iter().partition(is_tally);
        diagram
    }

    /// A diagram with the dummy pieces. The legend tells what stands on hidden squares.
    pub fn whole(rules: &'a Rules, position: &'a Position) -> Self {
        let look = &rules.presentation;
        let (tallies, squares) =
            look.squares.ids().partition(|&s| look.is_hidden(s) || !rules.board.is_live(s));
        let (symbols, has_colour) = (Symbols::new(rules), output::has_colour(&std::io::stdout()));
        Self {
            rules,
            position,
            symbols,
            squares,
            tallies,
            marks: BTreeMap::new(),
            shows_dummies: true,
            has_colour,
        }
    }

    pub fn marked(mut self, marks: BTreeMap<Square, String>) -> Self {
        self.marks = marks;
        self
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The board, and under it the pieces of each owner.
    pub fn text(&self) -> String {
        let (board, legend) = self.board_and_legend();
        format!("{board}\n\n{legend}").trim_end().into()
    }

    pub fn board_and_legend(&self) -> (String, String) {
        if self.squares.len() > MOST_SQUARES {
            return ("(The board is too large to draw.)".into(), String::new());
        }
        let look = &self.rules.presentation;
        let is_in_grid = |square: Square| look.squares[square].first_label.is_some();
        let labelled = self.lay_out(&is_in_grid);
        let (board, is_labelled): (_, &dyn Fn(Square) -> bool) = match self.edges(&labelled) {
            Some(edges) => (self.board(labelled, Some(edges), &is_in_grid), &is_in_grid),
            None => (self.board(self.lay_out(&|_| false), None, &|_| false), &|_| false),
        };
        let legend = self.rules.roles.ids().filter_map(|owner| self.legend(owner, is_labelled));
        (board.join("\n"), legend.collect::<Vec<_>>().join("\n"))
    }

    fn piece(&self, square: Square) -> Option<Piece> {
        let shows =
            |piece: &Piece| self.shows_dummies || !self.rules.presentation.pieces[piece.kind].is_dummy;
        self.position.squares[square].filter(shows)
    }

    fn name(&self, square: Square) -> &'a str {
        self.rules.presentation.translated(&self.rules.names.squares[square])
    }

    /// The two labels that make up the name of a grid's square.
    fn labels(&self, square: Square) -> Option<[&'a str; 2]> {
        let name = &self.rules.names.squares[square];
        let (first, rest) = name.split_at_checked(self.rules.presentation.squares[square].first_label?)?;
        Some([first, rest])
    }

    /// An empty square shows its name, unless the edges give it.
    fn cell(&self, square: Square, is_labelled: &dyn Fn(Square) -> bool) -> (String, Style) {
        let Position { last_from, last_to, .. } = *self.position;
        let (text, style) = match self.piece(square) {
            Some(piece) => (self.symbols.of(piece), self.style(piece.owner)),
            None if self.marks.contains_key(&square) => (self.marks[&square].clone(), Style::new().bold()),
            None if is_labelled(square) => (".".into(), Style::new().dimmed()),
            None => (self.name(square).into(), Style::new().dimmed()),
        };
        (text, if [last_from, last_to].contains(&Some(square)) { style.underline() } else { style })
    }

    fn style(&self, owner: Player) -> Style {
        SEAT_COLOURS[self.symbols.seat(owner) % SEAT_COLOURS.len()].on_default().bold()
    }

    fn painted(&self, text: &str, style: Style) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.into() }
    }

    fn lay_out(&self, is_labelled: &dyn Fn(Square) -> bool) -> Lines {
        let width = |&square: &Square| {
            let label = match self.labels(square).filter(|_| is_labelled(square)) {
                Some([first, rest]) => first.width().max(rest.width()),
                None => self.name(square).width(),
            };
            label.max(self.cell(square, is_labelled).0.width()) + 1
        };
        // A long name beside a grid does not widen the grid.
        let has_labels = self.squares.iter().any(|&square| is_labelled(square));
        let measured = self.squares.iter().filter(|&&square| is_labelled(square) || !has_labels);
        let mut cell_width = measured.map(width).fold(NARROWEST_CELL, usize::max);
        if !has_labels {
            // Rows of hexagons lie half a cell apart.
            cell_width = cell_width.next_multiple_of(2);
        }
        let rectangles: Vec<_> =
            self.squares.iter().map(|&s| (s, self.rules.presentation.squares[s].rectangle)).collect();
        lay_out(&rectangles, cell_width)
    }

    /// Edge labels, if each line and column of the grids agrees on one.
    fn edges(&self, lines: &Lines) -> Option<Edges<'a>> {
        [0, 1].into_iter().find_map(|across| {
            let mut edges = Edges { lines: Vec::new(), columns: BTreeMap::new() };
            for line in lines {
                let mut line_label = None;
                for &(column, square) in line {
                    let Some(labels) = self.labels(square) else { continue };
                    let agrees = *edges.columns.entry(column).or_insert(labels[across]) == labels[across]
                        && *line_label.get_or_insert(labels[1 - across]) == labels[1 - across];
                    if !agrees || self.name(square) != &self.rules.names.squares[square] {
                        return None;
                    }
                }
                edges.lines.push(line_label.unwrap_or_default());
            }
            let columns: Vec<_> = edges.columns.iter().collect();
            let have_room = columns.windows(2).all(|pair| pair[0].0 + pair[0].1.width() < *pair[1].0);
            (have_room && !columns.is_empty()).then_some(edges)
        })
    }

    fn board(&self, lines: Lines, edges: Option<Edges>, is_labelled: &dyn Fn(Square) -> bool) -> Vec<String> {
        let margin =
            edges.iter().flat_map(|edges| &edges.lines).map(|label| label.width()).max().unwrap_or(0);
        let draw = |label: &str, cells: &mut dyn Iterator<Item = (usize, (String, Style))>| {
            let mut text = format!(" {}{label}  ", " ".repeat(margin - label.width()));
            let mut used = 0;
            for (column, (cell, style)) in cells {
                let gap = column.saturating_sub(used).max(usize::from(used > 0));
                text.extend([" ".repeat(gap), self.painted(&cell, style)]);
                used += gap + cell.width();
            }
            text.trim_end().to_owned()
        };
        let mut board = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let label = edges.as_ref().map_or("", |edges| edges.lines[index]);
            board.push(draw(
                label,
                &mut line.iter().map(|&(column, square)| (column, self.cell(square, is_labelled))),
            ));
        }
        board.extend(edges.map(|edges| {
            draw(
                "",
                &mut edges.columns.iter().map(|(&column, &label)| (column, (label.into(), Style::new()))),
            )
        }));
        board
    }

    /// What an owner's symbols mean, where those stand that the edges do not locate, and the store.
    fn legend(&self, owner: Player, is_labelled: &dyn Fn(Square) -> bool) -> Option<String> {
        let (names, look) = (&self.rules.names, &self.rules.presentation);
        let mut kinds: BTreeMap<_, (Vec<&str>, u64)> = BTreeMap::new();
        let drawn = self.squares.iter().map(|&square| (square, is_labelled(square)));
        for (square, is_located) in drawn.chain(self.tallies.iter().map(|&square| (square, false))) {
            if let Some(piece) = self.piece(square).filter(|piece| piece.owner == owner) {
                let (squares, _) = kinds.entry(self.symbols.namesake(piece.kind)).or_default();
                squares.extend((!is_located).then(|| self.name(square)));
            }
        }
        for (&(holder, kind), &count) in &self.position.stores {
            if holder == owner && !look.pieces[kind].is_dummy {
                kinds.entry(self.symbols.namesake(kind)).or_default().1 += u64::from(count);
            }
        }
        let entry = |(kind, (squares, in_store)): (_, (Vec<&str>, u64))| {
            let symbol =
                self.painted(&self.symbols.of(Piece::new(self.rules, owner, kind)), self.style(owner));
            let meaning = format!("{symbol}{UNBROKEN}{}", look.translated(&names.pieces[kind]));
            let store = (in_store > 0).then(|| format!("({in_store}{UNBROKEN}in{UNBROKEN}store)"));
            [&*meaning].into_iter().chain(squares).chain(store.as_deref()).collect::<Vec<_>>().join(" ")
        };
        let entries: Vec<_> = kinds.into_iter().map(entry).collect();
        let heading = format!("{}: ", look.translated(&names.players[owner]));
        (!entries.is_empty()).then(|| output::wrapped(&heading, &entries.join(", ")).replace(UNBROKEN, " "))
    }
}
