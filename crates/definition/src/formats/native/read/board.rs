//! Reads `[board]`: its cells, and where the players sit.

use zrf_base::diagnostic::{Error, Result, Span, grouped, shortened};

use super::{Key, Reader, key, look_up};
use crate::{
    Board, Cell, Outline, Point, Seat, Shape, SquareSymmetry, Top, Wrap,
    board::LINE,
    formats::native::{
        ANYWHERE, HERE,
        model::{self, Lines},
        value::{Decimal, List, Located, Map},
    },
};

/// How the files or the ranks may be labelled.
struct LabelRule {
    key: &'static str,
    is_allowed: fn(&char) -> bool,
    description: &'static str,
}

const FILE_LABELS: LabelRule =
    LabelRule { key: "files", is_allowed: char::is_ascii_alphabetic, description: "words of letters" };
const RANK_LABELS: LabelRule =
    LabelRule { key: "ranks", is_allowed: char::is_ascii_digit, description: "numbers" };

impl Reader<'_> {
    pub(super) fn read_board(&mut self, table: &Located<model::Board>) -> Result<()> {
        let shape = match table.shape.as_deref().unwrap_or(&model::Shape::Square) {
            model::Shape::Square => Shape::Square,
            model::Shape::Hex => Shape::Hex(table.top.as_deref().map_or(Top::Flat, |&top| top.into())),
            model::Shape::Triangle => Shape::Triangle,
            model::Shape::Graph => Shape::Graph,
        };
        self.check_keys_suit(shape, table)?;
        self.definition.board = if shape == Shape::Graph {
            Board { shape, ..Board::new(0, 0) }
        } else {
            self.grid(shape, table)?
        };
        if let Some(holes) = &table.holes {
            let holes = self.cells(holes, Seat::South)?;
            self.definition.board.holes.extend(holes);
        }
        if let Some(names) = &table.extra {
            self.read_extra_squares(names)?;
        }
        if let Some(points) = &table.points {
            self.read_points(points)?;
        }
        if self.definition.board.grid().next().is_none() {
            let hint =
                (shape == Shape::Graph).then(|| "give it `points = { a = [0, 0], b = [1, 0] }`".to_owned());
            return Err(self.error(table, "the board has no square").advice(hint));
        }
        self.read_seating(table)?;
        table.lines.as_ref().map_or(Ok(()), |lines| self.read_lines(lines))
    }

    fn check_keys_suit(&self, shape: Shape, table: &model::Board) -> Result<()> {
        let (is_hex, is_grid) = (matches!(shape, Shape::Hex(_)), shape != Shape::Graph);
        let (hexagons, grid) = ("a board with `shape = \"hex\"`", "a grid, which a graph is not");
        let needs = [
            (key("top", &table.top), is_hex, hexagons),
            (key("staggered", &table.staggered), is_hex, hexagons),
            (key("side", &table.side), shape.hex_top().is_some(), "hexagons or triangles"),
            (key("files", &table.files), is_grid, grid),
            (key("ranks", &table.ranks), is_grid, grid),
            (key("levels", &table.levels), is_grid, grid),
            (key("wrap", &table.wrap), is_grid, grid),
            (key("holes", &table.holes), is_grid, grid),
            (key("lines", &table.lines), shape.hex_top().is_none(), "squares or a graph"),
        ];
        for (Key(name, bytes), is_suitable, need) in needs {
            if let (Some(bytes), false) = (bytes, is_suitable) {
                return Err(
                    Error::invalid(format!("`{name}` needs {need}")).at(&Span::new(self.origin, bytes), "")
                );
            }
        }
        for one in [key("staggered", &table.staggered), key("wrap", &table.wrap)] {
            self.at_most_one_of(&[key("side", &table.side), one])?;
        }
        for one in [key("levels", &table.levels), key("wrap", &table.wrap)] {
            self.at_most_one_of(&[key("lines", &table.lines), one])?;
        }
        Ok(())
    }

    fn grid(&self, shape: Shape, table: &Located<model::Board>) -> Result<Board> {
        let mut board = match &table.side {
            Some(side) => Board::regular(shape, side.0 as usize),
            None if table.staggered.as_deref() == Some(&true) => {
                Board { shape, outline: Outline::Staggered, ..Board::new(0, 0) }
            }
            None => Board { shape, ..Board::new(0, 0) },
        };
        let largest = Board::new(Board::MAX_LINES, Board::MAX_LINES);
        board.files = self.grid_lines(table, &table.files, board.files, &largest.files, &FILE_LABELS)?;
        board.ranks = self.grid_lines(table, &table.ranks, board.ranks, &largest.ranks, &RANK_LABELS)?;
        board.levels = table.levels.as_ref().map_or(1, |levels| levels.0 as usize);
        if board.files.len() * board.ranks.len() * board.levels > Board::MAX_CELLS {
            return Err(self.too_many_squares(table));
        }
        board.holes = board.cut_off_cells();
        if let Some(wrap) = &table.wrap {
            board.wrap = Wrap { files: **wrap != model::Wrap::Ranks, ranks: **wrap != model::Wrap::Files };
            self.check_edges_fit(&board, wrap)?;
        }
        Ok(board)
    }

    fn too_many_squares<T>(&self, value: &Located<T>) -> Error {
        Error::limit(format!("a board may have {} squares", grouped(Board::MAX_CELLS)))
            .at(&self.span(value), "")
    }

    /// The labels of the files or the ranks. `implied` are those that `side` has given, which they can only rename.
    fn grid_lines(
        &self,
        table: &Located<model::Board>,
        given: &model::Optional<Lines>,
        implied: Vec<String>,
        defaults: &[String],
        rule: &LabelRule,
    ) -> Result<Vec<String>> {
        let key = rule.key;
        let Some(lines) = given else {
            let missing = || self.error(table, format!("the key `{key}` is missing"));
            return if implied.is_empty() { Err(missing()) } else { Ok(implied) };
        };
        let labels = self.labels(lines, defaults, rule)?;
        if implied.is_empty() || labels.len() == implied.len() {
            return Ok(labels);
        }
        Err(self.error(
            lines,
            format!("with this `side` there are {} {key}, and not {}", implied.len(), labels.len()),
        ))
    }

    /// Where lines alternate, an odd number of them would join two that are alike.
    fn check_edges_fit(&self, board: &Board, wrap: &Located<model::Wrap>) -> Result<()> {
        let alternates = |top| {
            board.shape == Shape::Triangle
                || board.outline == Outline::Staggered && board.shape == Shape::Hex(top)
        };
        let edges = [
            ("files", board.wrap.files && alternates(Top::Flat), board.width()),
            ("ranks", board.wrap.ranks && alternates(Top::Pointy), board.height()),
        ];
        match edges.iter().find(|&&(_, must_be_even, count)| must_be_even && count % 2 == 1) {
            Some((lines, ..)) => {
                Err(self.error(wrap, format!("these edges fit only with an even number of {lines}")))
            }
            None => Ok(()),
        }
    }

    fn labels(&self, lines: &Located<Lines>, defaults: &[String], rule: &LabelRule) -> Result<Vec<String>> {
        let labels: Vec<_> = match &**lines {
            Lines::Count(count) => return Ok(defaults[..count.0 as usize].to_vec()),
            Lines::Labels(text) => text.split_whitespace().map(String::from).collect(),
        };
        let is_valid = |(index, label): (usize, &String)| {
            label.chars().all(|c| (rule.is_allowed)(&c)) && !labels[..index].contains(label)
        };
        if (1..=Board::MAX_LINES).contains(&labels.len()) && labels.iter().enumerate().all(is_valid) {
            return Ok(labels);
        }
        let LabelRule { key, description, .. } = rule;
        Err(self.error(
            lines,
            format!("`{key}` must be a number, or up to {} different {description}", Board::MAX_LINES),
        ))
    }

    fn read_extra_squares(&mut self, names: &Located<String>) -> Result<()> {
        for name in names.split_whitespace() {
            let board = &mut self.definition.board;
            if !(board.is_valid_extra_name(name) || is_free_word(name, board))
                || board.extra.len() == Board::MAX_LINES
            {
                let help = format!(
                    "there may be {}, each with a new name such as `x1` or `prison`",
                    Board::MAX_LINES
                );
                return Err(self
                    .error(names, format!("`{}` cannot be an extra square", shortened(name)))
                    .advice(help));
            }
            board.extra.push(name.into());
        }
        Ok(())
    }

    /// A name that is not that of an extra square is a new point of a graph.
    fn read_points(&mut self, points: &Located<Map<List<Decimal>>>) -> Result<()> {
        if points.0.len() > Board::MAX_POINTS {
            let error = Error::limit(format!("there may be {} points", grouped(Board::MAX_POINTS)));
            return Err(error.at(&self.span(points), ""));
        }
        for (name, _) in &points.0 {
            let board = &mut self.definition.board;
            let is_valid = name.chars().all(char::is_alphanumeric)
                && !["", ANYWHERE, HERE, LINE].contains(&name.as_str());
            match (board.extra.contains(name), board.shape == Shape::Graph) {
                (true, _) => {}
                (false, true) if is_valid => board.points.push(name.to_string()),
                (false, true) => {
                    let error = self.error(name, format!("`{}` cannot be a point", shortened(name)));
                    return Err(
                        error.hint("its name must be letters and digits, and have no other meaning here")
                    );
                }
                (false, false) => {
                    let error = self.error(name, format!("there is no extra square `{}`", shortened(name)));
                    return Err(error.hint("list it in `extra`, or write `shape = \"graph\"`"));
                }
            }
        }
        for (name, place) in &points.0 {
            let [x, y] = &place[..] else {
                return Err(self.error(place, "a place is two numbers, [east, north]"));
            };
            let (cell, point) = (self.cell(name)?, Point { x: x.0, y: y.0 });
            let board = &self.definition.board;
            let is_there = |&other: &Cell| board.centre(other).is_some_and(|centre| centre.is_near(point));
            if let Some(other) = board.cells().find(is_there).map(|other| board.name(other)) {
                return Err(self.error(place, format!("{other} is already there")));
            }
            self.definition.board.places.insert(cell, point);
        }
        Ok(())
    }

    fn read_seating(&mut self, table: &model::Board) -> Result<()> {
        let board = &self.definition.board;
        let squares = table.symmetry.as_deref().map(|&symmetry| symmetry.into());
        let mut seating = board.usual_seating(self.definition.players.len(), squares);
        let turn = if seating.squares == SquareSymmetry::Mirror { 180 } else { board.shape.smallest_turn() };
        for (name, degrees) in table.facing.iter().flat_map(|facing| &facing.0) {
            let seat = look_up("player", name, &self.span(name), &self.player_names())?;
            seating.facing[seat] = degrees.0 as u16;
            if seat == 0 && degrees.0 != 0 {
                return Err(
                    self.error(degrees, "the first player faces north, since all is written for them")
                );
            }
            if !seating.facing[seat].is_multiple_of(turn) {
                let hint = (turn == 180).then(|| "other angles need `symmetry = \"rotate\"`".to_owned());
                return Err(self.error(degrees, format!("it must be a multiple of {turn}")).advice(hint));
            }
        }
        self.definition.board.seating = seating;
        Ok(())
    }
}

/// Words that stand for something else where a square may stand: first in a definition, and then in printed ZRF.
const NOT_SQUARES: &str = "here anywhere add add-copy add-partial add-copy-partial back capture cascade change-owner else \
                           false flip from last-from last-to mark next off to true";

/// Whether a word such as `prison` or `clock-1` has no meaning yet, and so can name an extra square.
fn is_free_word(name: &str, board: &Board) -> bool {
    let is_corner = |name| board.named(name).is_some_and(|cell| !board.is_extra(cell));
    crate::is_name(name)
        && name.starts_with(char::is_alphabetic)
        && board.named(name).is_none()
        && !name.split_once('-').is_some_and(|(from, to)| is_corner(from) && is_corner(to))
        && board.parse_heading(name).is_none()
        && !NOT_SQUARES.split_whitespace().any(|word| word == name)
}
