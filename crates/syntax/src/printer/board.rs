//! Prints the board: as a `grid` as far as one reproduces it exactly, and the rest square by square.

use zrf_rules::{Direction, Id, Rectangle, Rules, Square};

use super::{Printer, list, multiline_list, nonempty_list, quoted};
use crate::resolve::shifted;

impl Printer<'_> {
    pub(super) fn board(&self) -> String {
        let Rules { names, board, presentation, .. } = self.rules;
        let name = |square: Square| &names.squares[square];
        let grid = Grid::leading(self.rules);
        let directions: Vec<_> = names.directions.ids().filter(|&id| self.needs_direction(id)).collect();

        let (mut grid_directions, mut links) = (Vec::new(), Vec::new());
        for &direction in &directions {
            let direction_name = &names.directions[direction];
            if let Some((columns, rows)) =
                grid.as_ref().and_then(|grid| grid.offset_of(self.rules, direction))
            {
                grid_directions.push(format!("({direction_name} {columns} {rows})"));
            } else {
                let pairs = board.links[direction]
                    .iter()
                    .filter_map(|(from, &to)| Some(list(name(from), [name(to?)])));
                links.push(list(&format!("links {direction_name}"), pairs));
            }
        }
        // `positions` defines the squares beyond the grid, and moves those that the grid would draw elsewhere.
        let mut positions = Vec::new();
        for (square, look) in presentation.squares.iter() {
            if grid.as_ref().and_then(|grid| grid.rectangle(square)) != Some(look.rectangle) {
                positions.push(list(name(square), edges(look.rectangle)));
            }
        }
        let dummies = names.squares.ids().filter(|&square| presentation.squares[square].is_dummy);
        let killed = names.squares.ids().filter(|&square| board.killed[square]);

        let mut parts = Vec::new();
        parts.extend(nonempty_list(
            "image",
            presentation.board_images.iter().map(|file| quoted(file.as_str())),
        ));
        parts.extend(grid.map(|grid| grid.text(grid_directions)));
        parts.extend(nonempty_list("positions", positions));
        parts.extend(nonempty_list("dummy", dummies.map(name)));
        parts.extend(nonempty_list("kill-positions", killed.map(name)));
        parts.extend(links);
        parts.extend(self.symmetries(&directions));
        parts.extend(self.zones());
        multiline_list("board", &parts)
    }

    /// A direction without any link is needed only if some player's rules name it or mean it.
    fn needs_direction(&self, direction: Direction) -> bool {
        let board = &self.rules.board;
        let stands_for = |&used: &Direction| {
            used == direction || board.symmetry.values().any(|meanings| meanings[used] == direction)
        };
        board.links[direction].values().any(Option::is_some) || self.used_directions.iter().any(stands_for)
    }

    /// `printed` is sorted.
    fn symmetries(&self, printed: &[Direction]) -> Vec<String> {
        let names = &self.rules.names;
        let mut symmetries = Vec::new();
        for (player, meanings) in self.rules.board.symmetry.iter() {
            let changed = printed.iter().map(|&written| (written, meanings[written]));
            let changed =
                changed.filter(|(written, meant)| written != meant && printed.binary_search(meant).is_ok());
            let pairs =
                changed.map(|(written, meant)| list(&names.directions[written], [&names.directions[meant]]));
            symmetries.extend(nonempty_list(&format!("symmetry {}", &names.players[player]), pairs));
        }
        symmetries
    }

    fn zones(&self) -> Vec<String> {
        let names = &self.rules.names;
        let mut zones = Vec::new();
        for (zone, shares) in self.rules.board.zones.iter() {
            for share in shares {
                let players = names.players.ids().filter(|player| share.players >> player.index() & 1 == 1);
                let name = list("name", [&names.zones[zone]]);
                let players = list("players", players.map(|player| &names.players[player]));
                let positions = list("positions", share.squares.iter().map(|&square| &names.squares[square]));
                zones.push(list("zone", [name, players, positions]));
            }
        }
        zones
    }
}

/// A grid of two dimensions that defines the first squares of the board, column by column.
struct Grid<'r> {
    columns: Vec<&'r str>,
    rows: Vec<&'r str>,
    start: Rectangle,
    /// Pixels from one column to the next.
    column_step: (i32, i32),
    row_step: (i32, i32),
}

impl<'r> Grid<'r> {
    /// The largest grid whose labels spell the names of the first squares.
    fn leading(rules: &'r Rules) -> Option<Self> {
        let looks = &rules.presentation.squares;
        let labels_of =
            |square: Square| rules.names.squares[square].split_at_checked(looks[square].first_label?);
        let labels: Vec<_> = looks.ids().map_while(labels_of).collect();
        let mut by_column = labels.chunk_by(|(one, _), (next, _)| one == next).peekable();
        let rows: Vec<_> = by_column.peek()?.iter().map(|&(_, row)| row).collect();
        let full_columns = by_column.take_while(|column| column.iter().map(|(_, row)| row).eq(&rows));
        let columns: Vec<_> = full_columns.map(|column| column[0].0).collect();

        let start = looks[Square::from_index(0)].rectangle;
        let step_to = |index: usize| match looks.get(Square::from_index(index)) {
            Some(look) => {
                (look.rectangle.left.saturating_sub(start.left), look.rectangle.top.saturating_sub(start.top))
            }
            None => (0, 0),
        };
        let column_step = if columns.len() > 1 { step_to(rows.len()) } else { (0, 0) };
        let row_step = if rows.len() > 1 { step_to(1) } else { (0, 0) };
        Some(Self { columns, rows, start, column_step, row_step })
    }

    /// The column and row of a square, if it is one of the grid's.
    fn coordinates(&self, square: Square) -> Option<(usize, usize)> {
        let (column, row) = (square.index() / self.rows.len(), square.index() % self.rows.len());
        (column < self.columns.len()).then_some((column, row))
    }

    fn rectangle(&self, square: Square) -> Option<Rectangle> {
        let (column, row) = self.coordinates(square)?;
        Some(shifted(shifted(self.start, self.column_step, column), self.row_step, row))
    }

    fn step(&self, from: Square, (columns, rows): (isize, isize)) -> Option<Square> {
        let (column, row) = self.coordinates(from)?;
        let column = column.checked_add_signed(columns).filter(|&column| column < self.columns.len())?;
        let row = row.checked_add_signed(rows).filter(|&row| row < self.rows.len())?;
        Some(Square::from_index(column * self.rows.len() + row))
    }

    /// The offset in columns and rows that makes exactly the links of a direction, if there is one.
    fn offset_of(&self, rules: &Rules, direction: Direction) -> Option<(isize, isize)> {
        let (board, links) = (&rules.board, &rules.board.links[direction]);
        let Some((from, to)) = links.iter().find_map(|(from, &to)| Some((from, to?))) else {
            // A step as wide as the board makes no link either.
            return Some((self.columns.len() as isize, 0));
        };
        let (from, to) = (self.coordinates(from)?, self.coordinates(to)?);
        let offset = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        let grid_link =
            |from: Square| self.step(from, offset).filter(|&to| board.is_live(from) && board.is_live(to));
        links.iter().all(|(from, &to)| grid_link(from) == to).then_some(offset)
    }

    fn text(&self, directions: Vec<String>) -> String {
        let dimension =
            |labels: &[&str], (right, down)| format!("({} ({right} {down}))", quoted(&labels.join("/")));
        let dimensions = [dimension(&self.columns, self.column_step), dimension(&self.rows, self.row_step)];
        let mut parts =
            vec![list("start-rectangle", edges(self.start)), multiline_list("dimensions", &dimensions)];
        parts.extend(nonempty_list("directions", directions));
        multiline_list("grid", &parts)
    }
}

fn edges(Rectangle { left, top, right, bottom }: Rectangle) -> [String; 4] {
    [left, top, right, bottom].map(|pixels| pixels.to_string())
}
