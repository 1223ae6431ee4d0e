//! Lays the squares that matter on a rectangle, as they are drawn.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{Board, Cell, Vector, formats::Loss};
use zrf_engine::ground::Usage;
use zrf_rules::{Rectangle, Rules, Square, Table};

/// The loss, if the board as a whole has more squares than a definition can have.
pub(super) fn too_large(rules: &Rules) -> Option<Loss> {
    let look = &rules.presentation;
    let squares =
        rules.board.live_squares().filter(|&square| rules.is_on_board(square) && !look.is_hidden(square));
    (squares.count() > Board::MOST_LINES * (Board::MOST_LINES + 1)).then(no_rectangle)
}

fn no_rectangle() -> Loss {
    let why = format!("its squares do not lie on a rectangle of at most {0} by {0}", Board::MOST_LINES);
    Loss::fatal("the board", why, None)
}

pub(super) fn lay_out(rules: &Rules, usage: &Usage) -> Result<(Board, Table<Square, Option<Cell>>), Loss> {
    let look = &rules.presentation;
    let is_shown = |&square: &Square| rules.is_on_board(square) && !look.is_hidden(square);
    let needed: Vec<_> = usage.needed.ids().filter(|&square| usage.needed[square]).collect();
    let mut placed: Vec<_> = needed.iter().copied().filter(is_shown).collect();
    // Loose squares beside a grid are seldom in line with it.
    let is_of_grid = |&square: &Square| look.squares[square].first_label.is_some();
    if 2 * placed.iter().filter(|square| is_of_grid(square)).count() > placed.len() {
        placed.retain(is_of_grid);
    }
    // Twice the centre, with north as the greater.
    let centre = |square: Square| {
        let frame = look.squares[square].rectangle;
        [i64::from(frame.left) + i64::from(frame.right), -i64::from(frame.top) - i64::from(frame.bottom)]
    };
    // Squares away from where the pieces move hold signs, or pieces that wait.
    let centres = |squares: &BTreeSet<Square>| {
        squares
            .iter()
            .filter(|square| placed.contains(square))
            .map(|&square| centre(square))
            .collect::<Vec<_>>()
    };
    let field = usage.targets.values().map(centres).max_by_key(Vec::len).unwrap_or_default();
    let is_in_line = |square: Square, axis: usize| {
        let (own, all) = (centre(square)[axis], || field.iter().map(|centre| centre[axis]));
        all().any(|other| other <= own) && all().any(|other| other >= own)
    };
    let is_target = |square: &Square| usage.targets.values().any(|targets| targets.contains(square));
    let is_next_to_field = |square: Square| {
        rules.board.neighbours(square).any(|next| {
            is_target(&next) && touches(look.squares[square].rectangle, look.squares[next].rectangle)
        })
    };
    placed.retain(|&square| is_in_line(square, 0) && is_in_line(square, 1) || is_next_to_field(square));
    let [files, ranks] =
        [0, 1].map(|axis| Lines::through(placed.iter().map(|&square| centre(square)[axis]).collect()));
    let unfit = |why: String| Loss::fatal("the board", why, None);
    let (files, ranks) = files.zip(ranks).ok_or_else(no_rectangle)?;
    let mut board = Board::new(files.count, ranks.count);
    let place =
        |square| Some(Vector::new(files.number(centre(square)[0])?, ranks.number(centre(square)[1])?));

    let is_idle = |&square: &Square| {
        usage.occupancy.contents(square).eq([None]) && is_shown(&square) && is_of_grid(&square)
    };
    let mut squares = BTreeMap::new();
    for square in placed.iter().copied().chain(usage.needed.ids().filter(is_idle)) {
        place(square).and_then(|place| board.slot(place)).map(|cell| squares.entry(cell).or_insert(square));
    }
    board.holes = board.grid().filter(|cell| !squares.contains_key(cell)).collect();
    keep_labels(&mut board, squares.iter().map(|(&cell, &square)| (cell, &rules.names.squares[square])));

    let mut cells = Table::filled(rules.board.size(), None);
    squares.iter().for_each(|(&cell, &square)| cells[square] = Some(cell));
    for square in needed {
        if cells[square].is_none() {
            if board.extra.len() == Board::MOST_LINES {
                return Err(unfit(format!(
                    "more than {} of its squares are hidden or lie apart",
                    Board::MOST_LINES
                )));
            }
            let names = [rules.names.squares[square].to_owned()]
                .into_iter()
                .chain((1..).map(|number| format!("extra{number}")));
            cells[square] = Some(board.extra_cell(board.extra.len()));
            board.extra.extend(names.into_iter().find(|name| board.is_new_name(name)));
        }
    }
    Ok((board, cells))
}

/// With a margin for lines between the squares.
fn touches(one: Rectangle, other: Rectangle) -> bool {
    let is_near = |[low, high, other_low]: [i32; 3]| {
        low.abs_diff(other_low) <= low.abs_diff(high).saturating_mul(3) / 2
    };
    is_near([one.left, one.right, other.left]) && is_near([one.top, one.bottom, other.top])
}

/// Files or ranks, at even distances.
struct Lines {
    first: i64,
    pitch: f64,
    count: usize,
}

impl Lines {
    fn through(centres: BTreeSet<i64>) -> Option<Self> {
        // Squares that were placed one by one may be a few pixels out.
        const SLACK: i64 = 12;
        let (&first, &last) = centres.first().zip(centres.last())?;
        let gaps = centres
            .iter()
            .zip(centres.iter().skip(1))
            .map(|(one, next)| next - one)
            .filter(|&gap| gap > SLACK);
        let Some(least) = gaps.clone().min() else {
            return Some(Self { first, pitch: f64::from(i32::MAX), count: 1 });
        };
        let steps: f64 = gaps.map(|gap| (gap as f64 / least as f64).round()).sum();
        (steps < Board::MOST_LINES as f64).then(|| Self {
            first,
            pitch: (last - first) as f64 / steps,
            count: steps as usize + 1,
        })
    }

    fn number(&self, centre: i64) -> Option<i32> {
        let number = ((centre - self.first) as f64 / self.pitch).round();
        (0.0..self.count as f64).contains(&number).then_some(number as i32)
    }
}

/// The board gets the labels of the source, if each name is one of a file and one of a rank.
fn keep_labels<'n>(board: &mut Board, names: impl Iterator<Item = (Cell, &'n str)>) -> Option<()> {
    let mut own = board.clone();
    let names: Vec<_> = names.collect();
    for &(cell, name) in &names {
        let (place, (file, rank)) =
            (board.place(cell)?, name.split_at(name.find(|c: char| c.is_ascii_digit())?));
        let is_fit = !file.is_empty()
            && file.chars().all(|c| c.is_ascii_alphabetic())
            && rank.chars().all(|c| c.is_ascii_digit());
        is_fit.then_some(())?;
        (own.files[place.east as usize], own.ranks[place.north as usize]) = (file.into(), rank.into());
    }
    let are_distinct = |labels: &[String]| labels.iter().collect::<BTreeSet<_>>().len() == labels.len();
    (are_distinct(&own.files)
        && are_distinct(&own.ranks)
        && names.iter().all(|&(cell, name)| own.name(cell) == name))
    .then(|| *board = own)
}
