//! Reads the heights of stacks, and the scores, that a game keeps on helper squares.

use std::collections::{BTreeMap, BTreeSet};

use super::{Frame, survey::Survey, with_role};
use crate::{
    app::protocol::SquareRole,
    ir::{PieceType, Player, Rules, Square, Step, interpreter::Squares},
    notation::number_in,
};

/// The next layer of a stack lies no further away than this many times the shorter side of its square.
const LAYER_DISTANCE: f64 = 2.0;
/// The smallest stacks are the single pieces, but for one in so many whose helpers have not caught up with a move.
const RARE_SIZES: usize = 8;
const MAX_DIGITS: usize = 3;

pub(in crate::app) struct Helpers {
    /// For a square of the board, the helpers that belong to it alone, from left to right.
    attached: BTreeMap<Square, Vec<Square>>,
    /// How many pieces those hold when the square has a single one.
    pieces_of_single: usize,
    /// The other helpers.
    counters: Vec<Square>,
    /// What random play has put on those.
    counted: BTreeSet<(Player, PieceType)>,
}

impl Helpers {
    pub(super) fn new(rules: &Rules, survey: &Survey, roles: &BTreeMap<Square, SquareRole>) -> Self {
        let attached = attachments(rules, survey, roles);
        let is_attached: BTreeSet<_> = attached.values().flatten().collect();
        let counters: Vec<_> =
            with_role(roles, SquareRole::Helper).filter(|square| !is_attached.contains(square)).collect();
        let (mut counted, mut sizes) = (BTreeSet::new(), Vec::new());
        for squares in survey.positions.iter().map(|position| &position.squares) {
            for piece in counters.iter().filter_map(|&square| squares[square]) {
                if rules.is_side(piece.owner)
                    && is_pictured(rules, piece.kind)
                    && digit(rules, piece.kind).is_none()
                {
                    counted.insert((piece.owner, rules.presentation.plain_type(piece.kind)));
                }
            }
            let occupied = attached.iter().filter(|&(&square, _)| squares[square].is_some());
            sizes.extend(occupied.map(|(_, own)| kinds_on(rules, squares, own).count()));
        }
        sizes.sort_unstable();
        let pieces_of_single = sizes.get(sizes.len() / RARE_SIZES).copied().unwrap_or(1);
        Self { attached, pieces_of_single, counters, counted }
    }

    /// The height of the stack on a square, if it is more than 1.
    pub fn height(&self, rules: &Rules, squares: &Squares, square: Square) -> Option<u32> {
        let kinds: Vec<_> = kinds_on(rules, squares, self.attached.get(&square)?).collect();
        // Layers may have numbers in their names too, but there are more squares for those than a height has digits.
        let digits = kinds.iter().map(|&kind| digit(rules, kind)).collect::<Option<Vec<_>>>();
        let height =
            match digits.filter(|digits| !digits.is_empty() && self.attached[&square].len() <= MAX_DIGITS) {
                Some(digits) => digits
                    .into_iter()
                    .fold(0_u32, |number, digit| number.saturating_mul(10).saturating_add(digit)),
                None => (kinds.len() + 1).saturating_sub(self.pieces_of_single) as u32,
            };
        (height > 1).then_some(height)
    }

    /// How many of a type each side has on the helpers that belong to no square.
    pub fn scores(&self, rules: &Rules, squares: &Squares) -> Vec<(Player, PieceType, usize)> {
        let kinds: BTreeSet<_> = self.counted.iter().map(|&(_, kind)| kind).collect();
        let score = |side: Player, kind: PieceType| {
            let pieces = self.counters.iter().filter_map(|&square| squares[square]);
            (
                side,
                kind,
                pieces
                    .filter(|piece| piece.owner == side && rules.presentation.plain_type(piece.kind) == kind)
                    .count(),
            )
        };
        rules.sides().flat_map(|side| kinds.iter().map(move |&kind| score(side, kind))).collect()
    }
}

fn is_pictured(rules: &Rules, kind: PieceType) -> bool {
    !rules.presentation.is_scaffolding(kind) || !rules.presentation.pieces[kind].images.is_empty()
}

fn digit(rules: &Rules, kind: PieceType) -> Option<u32> {
    number_in(&rules.names.pieces[kind])
}

fn kinds_on<'a>(
    rules: &'a Rules,
    squares: &'a Squares,
    some: &'a [Square],
) -> impl Iterator<Item = PieceType> {
    some.iter().filter_map(|&square| Some(squares[square]?.kind)).filter(|&kind| is_pictured(rules, kind))
}

/// A direction that leads from most squares of the board to a helper each attaches those, and the layers above them.
fn attachments(
    rules: &Rules,
    survey: &Survey,
    roles: &BTreeMap<Square, SquareRole>,
) -> BTreeMap<Square, Vec<Square>> {
    let is_helper = |square: &Square| roles.get(square) == Some(&SquareRole::Helper);
    let played_on = survey.targets.iter().filter(|square| roles.contains_key(square)).count();
    let (mut attached, mut taken) = (BTreeMap::<Square, Vec<Square>>::new(), BTreeSet::new());
    for direction in rules.names.directions.ids().filter(|_| roles.keys().any(is_helper)) {
        let targets = rules.board.links_of(Step::Along(direction));
        let sources = roles.keys().filter(|square| !is_helper(square));
        let links: Vec<_> =
            sources.filter_map(|&from| Some((from, targets[from].filter(is_helper)?))).collect();
        let distinct = links.iter().map(|&(_, to)| to).collect::<BTreeSet<_>>().len();
        if distinct < links.len() || 2 * distinct < played_on {
            continue;
        }
        for (square, first) in links {
            let mut next = Some(first);
            while let Some(layer) = next.filter(|&layer| taken.insert(layer)) {
                attached.entry(square).or_default().push(layer);
                let frame = Frame::of(rules, layer);
                let is_near = |other: &Square| {
                    frame.distance(Frame::of(rules, *other)) <= LAYER_DISTANCE * frame.width.min(frame.height)
                };
                next = rules
                    .board
                    .neighbours(layer)
                    .filter(is_helper)
                    .filter(is_near)
                    .find(|other| !taken.contains(other));
            }
        }
    }
    for own in attached.values_mut() {
        own.sort_by(|&one, &other| Frame::of(rules, one).x.total_cmp(&Frame::of(rules, other).x));
    }
    attached
}
