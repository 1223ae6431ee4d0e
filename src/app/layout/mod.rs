//! Works out what the squares of a ZRF game are for, which only its missing picture would show.
//!
//! Authors use squares for more than the board: reserves, the layers of a stack, digits, and tallies. They are told
//! apart by their size and their links, and by a [`Survey`] of random play. Only the drawing depends on any of this.

mod areas;
mod helpers;
mod lines;
mod survey;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use self::areas::{goal_areas, shared_zones};
use self::{helpers::Helpers, survey::Survey};
use super::{
    media::{Media, MediaKind},
    protocol::SquareRole,
};
use crate::{
    Game,
    ir::{PieceType, Player, Rectangle, Rules, Square},
    limits,
};

/// A square is a helper if this many of it would fit in one of those on which players move.
const HELPER_AREA_RATIO: f64 = 4.0;
/// A square that has more than this share of its area over another belongs to one stack with it.
const LAYER_OVERLAP: f64 = 0.55;
/// The search for layers compares all pairs of squares.
const MAX_SQUARES_WITH_LAYERS: usize = 1_000;
/// So many pieces of a type that nothing ever happens to are walls.
const MIN_WALLS: usize = 8;

pub(super) struct Layout {
    /// The squares that can be seen.
    pub roles: BTreeMap<Square, SquareRole>,
    /// Pairs of squares that are neighbours on the board.
    pub lines: BTreeSet<(Square, Square)>,
    pub helpers: Helpers,
    /// The players who are no sides, and mostly tend the helpers.
    pub bookkeepers: BTreeSet<Player>,
    /// The value of each type that is the face of a die.
    pub faces: BTreeMap<PieceType, u32>,
    /// The type that only stands in the way, if there is one.
    pub wall: Option<PieceType>,
}

impl Layout {
    pub fn new(game: &Game, media: &Media) -> Self {
        let rules = &**game.rules().ir();
        // `--assets` may supply a picture of the board that was not found when the rules were loaded.
        let picture = rules.presentation.board_images.first();
        let size = picture
            .and_then(|name| media.picture_size(MediaKind::Board, name))
            .or(rules.presentation.board_size);
        let mut roles = declared_roles(rules, size);

        let is_zrf = rules.presentation.look.is_none() && !rules.options.selection_screen;
        let is_irregular = is_zrf && !is_one_grid(rules, &roles);
        let has_dice = rules.turns.iter().any(|turn| rules.is_random(turn.player));
        let needs_survey = is_irregular || is_zrf && (has_dice || rules.sides().count() == 1);
        let survey = if needs_survey { Survey::of(game) } else { Survey::default() };

        let lines = if is_irregular && !survey.handled.is_empty() {
            if size.is_none() {
                hide_beyond_corner(rules, &survey, &mut roles);
            }
            find_helpers(rules, &survey, &mut roles);
            let bases = find_layers(rules, &mut roles);
            let lines = lines::board_lines(rules, &survey, &roles, &bases);
            find_reserves(rules, &survey, &lines, &mut roles);
            lines
        } else {
            lines::all_links(rules, &roles)
        };
        let is_face = |&&(kind, _): &&(PieceType, u32)| {
            rules.pieces[kind].moves.is_empty()
                || !rules.setup.iter().any(|placed| placed.piece == kind && rules.is_side(placed.owner))
        };
        let is_helper = |square: &Square| roles.get(square) == Some(&SquareRole::Helper);
        let bookkeepers = survey.targets_of_others.iter().filter(|(_, targets)| {
            2 * targets.iter().filter(|square| is_helper(square)).count() > targets.len()
        });
        Self {
            bookkeepers: bookkeepers.map(|(&player, _)| player).collect(),
            helpers: Helpers::new(rules, &survey, &roles),
            faces: survey.faces.iter().filter(is_face).copied().collect(),
            wall: needs_survey.then(|| wall(rules, &survey)).flatten(),
            roles,
            lines,
        }
    }
}

/// What the rules themselves tell. There are no squares at all if they are too many to draw.
fn declared_roles(rules: &Rules, board_size: Option<(usize, usize)>) -> BTreeMap<Square, SquareRole> {
    let presentation = &rules.presentation;
    let visible: Vec<_> =
        presentation.squares.ids().filter(|&square| !presentation.is_hidden_on(board_size, square)).collect();
    // In a game whose squares have no grid and no links, they all count as the board.
    let has_board = visible.iter().any(|&square| rules.is_on_board(square));
    let role = |&square: &Square| {
        let is_tray = match &presentation.look {
            Some(look) => look.board.trays.contains(&square) || !rules.board.is_live(square),
            None if has_board => !rules.is_on_board(square),
            None => !rules.board.is_live(square),
        };
        (square, if is_tray { SquareRole::Tray } else { SquareRole::Board })
    };
    visible.iter().filter(|_| visible.len() <= limits::DRAWN_SQUARES).map(role).collect()
}

fn with_role(
    roles: &BTreeMap<Square, SquareRole>,
    wanted: SquareRole,
) -> impl Iterator<Item = Square> + Clone {
    roles.iter().filter(move |&(_, &role)| role == wanted).map(|(&square, _)| square)
}

/// Whether all the board's squares come from grids, have one size, and lie on the picture.
fn is_one_grid(rules: &Rules, roles: &BTreeMap<Square, SquareRole>) -> bool {
    let mut board = with_role(roles, SquareRole::Board);
    let Some(first) = board.clone().next() else { return true };
    board.all(|square| {
        rules.presentation.squares[square].first_label.is_some()
            && Frame::of(rules, square).area() == Frame::of(rules, first).area()
            && !Frame::of(rules, square).is_beyond_corner()
    })
}

/// Whatever the size of the missing picture, it has nothing above its top or left of its left edge.
fn hide_beyond_corner(rules: &Rules, survey: &Survey, roles: &mut BTreeMap<Square, SquareRole>) {
    let is_beyond = |square: &Square| Frame::of(rules, *square).is_beyond_corner();
    if !survey.travels.iter().any(|(_, to)| roles.contains_key(to) && is_beyond(to)) {
        roles.retain(|square, _| !is_beyond(square) || survey.handled.contains(square));
    }
}

fn find_helpers(rules: &Rules, survey: &Survey, roles: &mut BTreeMap<Square, SquareRole>) {
    let handled = survey.targets.iter().filter(|square| roles.contains_key(square));
    let Some(usual) = median(handled.map(|&square| Frame::of(rules, square).area()).collect()) else {
        return;
    };
    let mut by_size: BTreeMap<u64, Vec<Square>> = BTreeMap::new();
    for &square in roles.keys() {
        let area = Frame::of(rules, square).area();
        if area * HELPER_AREA_RATIO < usual {
            by_size.entry(area as u64).or_default().push(square);
        }
    }
    for alike in by_size.into_values() {
        // A game may let a player move a part of a stack by its layer. Such steps are then played from a list.
        if 2 * alike.iter().filter(|square| survey.handled.contains(square)).count() < alike.len() {
            roles.extend(alike.into_iter().map(|square| (square, SquareRole::Helper)));
        }
    }
}

/// Returns the square of the board that each layer lies on. Of a stack, that is the one most in line with the others.
fn find_layers(rules: &Rules, roles: &mut BTreeMap<Square, SquareRole>) -> BTreeMap<Square, Square> {
    let board: Vec<_> =
        with_role(roles, SquareRole::Board).map(|square| (square, Frame::of(rules, square))).collect();
    let mut stacks: Vec<Vec<(Square, Frame)>> = Vec::new();
    for &(square, frame) in board.iter().filter(|_| board.len() <= MAX_SQUARES_WITH_LAYERS) {
        let covers = |&(_, other): &(Square, Frame)| {
            other.overlap(frame) > LAYER_OVERLAP * frame.area().max(other.area())
        };
        match stacks.iter_mut().find(|stack| stack.iter().any(covers)) {
            Some(stack) => stack.push((square, frame)),
            None => stacks.push(vec![(square, frame)]),
        }
    }
    let singles: Vec<_> = stacks.iter().filter(|stack| stack.len() == 1).map(|stack| stack[0].1).collect();
    let in_line = |&&(_, frame): &&(Square, Frame)| {
        singles.iter().filter(|other| other.x == frame.x || other.y == frame.y).count()
    };
    let mut bases = BTreeMap::new();
    for stack in stacks.iter().filter(|stack| stack.len() > 1) {
        let &(base, _) = stack.iter().rev().max_by_key(in_line).unwrap_or(&stack[0]);
        bases.extend(stack.iter().filter(|&&(square, _)| square != base).map(|&(square, _)| (square, base)));
    }
    roles.extend(bases.keys().map(|&layer| (layer, SquareRole::Layer)));
    bases
}

/// A group of squares that no line joins to the rest, and that no side moves to, is for keeping pieces.
fn find_reserves(
    rules: &Rules,
    survey: &Survey,
    lines: &BTreeSet<(Square, Square)>,
    roles: &mut BTreeMap<Square, SquareRole>,
) {
    let mut neighbours: BTreeMap<Square, Vec<Square>> = BTreeMap::new();
    for &(one, other) in lines {
        neighbours.entry(one).or_default().push(other);
        neighbours.entry(other).or_default().push(one);
    }
    let mut pending: Vec<_> = survey.targets.iter().copied().collect();
    let mut reached = survey.targets.clone();
    while let Some(square) = pending.pop() {
        pending.extend(neighbours.get(&square).into_iter().flatten().filter(|&&next| reached.insert(next)));
    }
    let (board, reserves): (Vec<_>, Vec<_>) =
        with_role(roles, SquareRole::Board).partition(|square| reached.contains(square));
    // A survey may never get to the far part of a large board, whose squares need not be linked.
    let is_grid = |&square: &Square| rules.presentation.squares[square].first_label.is_some();
    if !board.is_empty() && (!lines.is_empty() || !reserves.iter().any(is_grid)) {
        roles.extend(reserves.into_iter().map(|square| (square, SquareRole::Tray)));
    }
}

fn wall(rules: &Rules, survey: &Survey) -> Option<PieceType> {
    let count = |kind| {
        rules
            .setup
            .iter()
            .filter(|placed| placed.piece == kind)
            .map(|placed| placed.squares.len())
            .sum::<usize>()
    };
    let owners = |kind| {
        rules
            .setup
            .iter()
            .filter(|placed| placed.piece == kind)
            .map(|placed| placed.owner)
            .collect::<BTreeSet<_>>()
    };
    let is_wall = |&kind: &PieceType| {
        rules.pieces[kind].blocks().next().is_none()
            && !survey.active.contains(&kind)
            && count(kind) >= MIN_WALLS
            && owners(kind).len() == 1
    };
    // Boxes that random play has not happened to reach are fewer than the walls around them.
    rules.pieces.ids().filter(is_wall).max_by_key(|&kind| count(kind))
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// A square's rectangle, by its centre and its size.
#[derive(Clone, Copy)]
struct Frame {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn of(rules: &Rules, square: Square) -> Self {
        let Rectangle { left, top, right, bottom } = rules.presentation.squares[square].rectangle;
        let [left, top, right, bottom] = [left, top, right, bottom].map(f64::from);
        Self {
            x: left.midpoint(right),
            y: top.midpoint(bottom),
            width: (right - left).abs(),
            height: (bottom - top).abs(),
        }
    }

    fn area(self) -> f64 {
        self.width * self.height
    }

    fn is_beyond_corner(self) -> bool {
        self.x < 0.0 || self.y < 0.0
    }

    fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The area that both cover.
    fn overlap(self, other: Self) -> f64 {
        let across = self.width.midpoint(other.width) - (self.x - other.x).abs();
        let down = self.height.midpoint(other.height) - (self.y - other.y).abs();
        across.clamp(0.0, self.width.min(other.width)) * down.clamp(0.0, self.height.min(other.height))
    }
}
