//! Shuffles the declarations and move blocks whose order has no meaning.

use std::{collections::HashSet, hash::Hash};

use fastrand::Rng;

use super::{OldNames, reorder_grid};
use crate::{
    flatten::is_end_condition,
    names::{Declarations, cells},
    sexpr::Node,
};

/// Swapping dimensions renames the squares, so this too may give new names.
pub fn reorder(game: &mut Node, rng: &mut Rng) -> OldNames {
    let can_reorder_moves = !may_have_notation_collisions(game);
    let can_reorder_squares = can_reorder_moves && !may_have_merging_links(game);
    let squares = Declarations::of(game).squares;
    if can_reorder_moves {
        shuffle_parts(game, "piece", rng);
    }
    for section in game.arguments_mut() {
        match section.head() {
            "piece" if can_reorder_moves => shuffle_blocks(section, rng),
            "board" => shuffle_board(section, can_reorder_squares, rng),
            "board-setup" => {
                let words = section.arguments().iter().flat_map(Node::arguments).flat_map(Node::arguments);
                // Of two pieces set on one square, the later stays.
                if are_distinct(words.map(Node::head).filter(|&word| squares.contains(word))) {
                    rng.shuffle(section.arguments_mut());
                    section.arguments_mut().iter_mut().for_each(|owner| rng.shuffle(owner.arguments_mut()));
                }
            }
            _ if is_end_condition(section) => shuffle_alternatives(section, rng),
            _ => {}
        }
    }
    if can_reorder_squares { reorder_grid::swap_dimensions(game, rng) } else { OldNames::new() }
}

/// Of moves with one notation the first counts. The notation of a copy does not tell it from a drop,
/// nor say where it came from, which its attributes and `last-from` can show.
fn may_have_notation_collisions(game: &Node) -> bool {
    game.mentions(&["add-copy", "add-copy-partial"])
        && game.mentions(&[
            "drops",
            "attribute",
            "set-attribute",
            "last-from",
            "last-from?",
            "not-last-from?",
        ])
}

/// Of several links into a square, `opposite` follows the one from the square defined last.
fn may_have_merging_links(game: &Node) -> bool {
    let linkers = game.entries("board").filter(|part| matches!(part.head(), "grid" | "links"));
    game.mentions(&["opposite"])
        && !are_distinct(linkers.flat_map(|part| -> Vec<_> {
            let Some((direction, pairs)) = part.arguments().split_first().filter(|_| part.head() == "links")
            else {
                let cells = cells(part);
                let into_each =
                    |direction| cells.iter().map(move |cell| (Node::head(direction), cell.concat()));
                return part.entries("directions").flat_map(into_each).collect();
            };
            pairs.iter().flat_map(Node::arguments).map(|to| (direction.head(), to.head().into())).collect()
        }))
}

fn shuffle_blocks(piece: &mut Node, rng: &mut Rng) {
    for part in piece.arguments_mut().iter_mut().filter(|part| matches!(part.head(), "moves" | "drops")) {
        part.arguments_mut().split_mut(|block| block.head() == "move-type").for_each(|run| rng.shuffle(run));
    }
}

/// Grids and links keep their places, since a later link replaces an earlier one.
fn shuffle_board(board: &mut Node, can_reorder_squares: bool, rng: &mut Rng) {
    shuffle_parts(board, "zone", rng);
    for part in board.arguments_mut() {
        match part.head() {
            "zone" => part.parts_mut("positions").for_each(|squares| rng.shuffle(squares.arguments_mut())),
            "positions" if can_reorder_squares => shuffle_distinct(part.arguments_mut(), rng),
            "links" => shuffle_distinct(&mut part.arguments_mut()[1..], rng),
            "grid" => {
                part.parts_mut("directions").for_each(|all| shuffle_distinct(all.arguments_mut(), rng));
                if can_reorder_squares {
                    reorder_grid::reverse_dimensions(part, rng);
                }
            }
            _ => {}
        }
    }
}

fn shuffle_alternatives(goal: &mut Node, rng: &mut Rng) {
    if goal.head() == "or" {
        rng.shuffle(goal.arguments_mut());
    }
    goal.arguments_mut().iter_mut().for_each(|inner| shuffle_alternatives(inner, rng));
}

fn shuffle_parts(parent: &mut Node, head: &str, rng: &mut Rng) {
    let mut parts: Vec<_> = parent.parts(head).cloned().collect();
    rng.shuffle(&mut parts);
    parent.parts_mut(head).zip(parts).for_each(|(slot, part)| *slot = part);
}

/// Entries for one name replace each other, so a list with such stays as it is.
fn shuffle_distinct(entries: &mut [Node], rng: &mut Rng) {
    if are_distinct(entries.iter().map(Node::head)) {
        rng.shuffle(entries);
    }
}

pub(super) fn are_distinct<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}
