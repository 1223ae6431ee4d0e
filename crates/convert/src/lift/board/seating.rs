//! Seats the players round the board, so that one path can serve them all.

use zrf_definition::{Board, Point, Seating, Shape, SquareSymmetry};
use zrf_rules::{Player, Rules};

use super::Cells;
use crate::lift::players::Players;

/// Sets the board's seating, and returns the player of each seat.
pub(in crate::lift) fn seat_players(
    rules: &Rules,
    players: &Players,
    board: &mut Board,
    cells: &Cells,
) -> Vec<Player> {
    let mut seats = players.sides.clone();
    let homes: Option<Vec<_>> = seats.iter().map(|&side| home(rules, side, board, cells)).collect();
    // Of two players, South is the one whose pieces start clearly lower, or else the one who moves first.
    if let Some([first, second]) = homes.as_deref()
        && first.y > second.y + 1.0
    {
        seats.reverse();
    }
    seats.extend(&players.others);
    let for_two = board.usual_seating(2, None).squares;
    board.seating = match homes {
        _ if board.shape == Shape::Graph => board.usual_seating(seats.len(), Some(SquareSymmetry::None)),
        _ if players.sides.len() <= 2 => {
            let mut seating = board.usual_seating(2, Some(for_two));
            let usual = board.usual_seating(seats.len(), Some(for_two)).facing;
            seating.facing.truncate(seats.len());
            seating.facing.extend(usual.into_iter().skip(2));
            seating
        }
        Some(homes) => round_the_board(board, &homes, seats.len()),
        None => board.usual_seating(seats.len(), Some(SquareSymmetry::None)),
    };
    seats
}

/// The middle of a player's pieces at the start.
fn home(rules: &Rules, player: Player, board: &Board, cells: &Cells) -> Option<Point> {
    let placements = rules.setup.iter().filter(|placement| placement.owner == player);
    let squares = placements.flat_map(|placement| &placement.squares);
    mean(squares.filter_map(|&square| board.centre(cells[square]?)))
}

fn mean(points: impl Iterator<Item = Point>) -> Option<Point> {
    let (count, x, y) =
        points.fold((0.0, 0.0, 0.0), |(count, x, y), point| (count + 1.0, x + point.x, y + point.y));
    (count > 0.0).then(|| Point { x: x / count, y: y / count })
}

/// Each side is turned by the angle between its home and the first side's, as seen from the middle.
fn round_the_board(board: &Board, homes: &[Point], seats: usize) -> Seating {
    let middle = mean(board.grid().filter_map(|cell| board.centre(cell))).unwrap_or_default();
    let bearing = |home: &Point| (home.x - middle.x).atan2(home.y - middle.y).to_degrees();
    let turn = f64::from(board.shape.smallest_turn());
    let mut seating = board.usual_seating(seats, Some(SquareSymmetry::Rotate));
    for (facing, home) in seating.facing.iter_mut().zip(homes) {
        *facing = (((bearing(home) - bearing(&homes[0])) / turn).round() * turn).rem_euclid(360.0) as u16;
    }
    seating
}
