//! Declares a grid in another order, with the same links and the same picture.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::{OldNames, reorder::are_distinct};
use crate::{
    names::{Declarations, NameKind, NameVisitor, cells, labels},
    sexpr::{Node, name},
};

pub fn reverse_dimensions(grid: &mut Node, rng: &mut Rng) {
    if !has_distinct_cells(grid) {
        return;
    }
    for axis in (0..grid.entries("dimensions").count()).filter(|_| rng.bool()) {
        let dimension = grid.parts_mut("dimensions").flat_map(Node::arguments_mut).nth(axis).unwrap();
        let mut reversed = labels(dimension);
        reversed.reverse();
        let steps = reversed.len() as i64 - 1;
        let shift: Vec<_> =
            dimension.items()[1].items().iter().map(|pixels| number(pixels) * steps).collect();
        dimension.list()[0] = Node::Text(reversed.join("/"));
        dimension.list()[1].items_mut().iter_mut().for_each(negate);

        let edges = grid.parts_mut("start-rectangle").flat_map(Node::arguments_mut);
        edges.zip(shift.iter().cycle()).for_each(|(edge, shift)| *edge = name(number(edge) + shift));
        let directions = grid.parts_mut("directions").flat_map(Node::arguments_mut);
        directions.filter_map(|direction| direction.arguments_mut().get_mut(axis)).for_each(negate);
    }
}

/// Half of the time, swaps the first two dimensions of a board's only grid, so that `a1` becomes `1a`.
pub fn swap_dimensions(game: &mut Node, rng: &mut Rng) -> OldNames {
    let names = Declarations::of(game);
    let Some(new_names) = swapped_names(game, &names).filter(|_| rng.bool()) else { return OldNames::new() };
    let visit = &mut |kind, word: &mut String| {
        if let Some(new) = new_names.get(word).filter(|_| kind == NameKind::Square) {
            word.clone_from(new);
        }
    };
    NameVisitor { names: &names, visit }.game(game);
    for grid in game.parts_mut("board").flat_map(|board| board.parts_mut("grid")) {
        grid.parts_mut("dimensions").for_each(|dimensions| dimensions.arguments_mut().swap(0, 1));
        for direction in grid.parts_mut("directions").flat_map(Node::arguments_mut) {
            let length = direction.items().len().max(3);
            direction.list().resize(length, name(0));
            direction.arguments_mut().swap(0, 1);
        }
    }
    new_names.into_iter().map(|(old, new)| (new, old)).collect()
}

/// `None` unless each square would get a name that nothing has yet.
fn swapped_names(game: &Node, names: &Declarations) -> Option<HashMap<String, String>> {
    let [grid] = game.entries("board").filter(|part| part.head() == "grid").collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut taken: HashSet<_> = game.descendants().iter().map(|node| node.head().to_owned()).collect();
    taken.extend(names.squares.iter().cloned());
    let swapped = |cell: Vec<&str>| {
        let [first, second, rest @ ..] = &cell[..] else { return None };
        let new = format!("{second}{first}{}", rest.concat());
        taken.insert(new.clone()).then(|| (cell.concat(), new))
    };
    cells(grid).into_iter().map(swapped).collect::<Option<_>>().filter(|_| has_distinct_cells(grid))
}

/// Where two cells are one square, their order decides its links.
fn has_distinct_cells(grid: &Node) -> bool {
    grid.parts("dimensions").count() == 1 && are_distinct(cells(grid).iter().map(|cell| cell.concat()))
}

fn number(node: &Node) -> i64 {
    node.head().parse::<f64>().unwrap_or_default() as i64
}

fn negate(node: &mut Node) {
    *node = name(-number(node));
}
