//! Restates rules that keep captured pieces on a *prison* of squares beside the board as rules with hands.
//!
//! ZRF has no hand that captures fill, so a shogi puts each captured piece on the first free square of a prison, and
//! moves it from there to drop it. The proof compares square with square, and cannot see that this is a hand.
//!
//! **This module carries a verdict.** Which squares are the prison is a guess, but [`with_hands`] gives a result only
//! if it is bisimilar to the source, where a position stands for the one with the same board and with its prisoners
//! in their owners' hands. That holds if:
//!
//! 1. A move on the board asks of the prison only which squares are empty, and whatever the answer, it is the same move
//!    on the board ([`captures`]). Only a full prison may bar it, and the result says whether there are enough
//!    pieces to fill it ([`capacity`]).
//! 2. Such a move changes the prison only by adding what it captures, and what it adds depends only on the victim's
//!    type. That gives the rules of the hand.
//! 3. A prisoner has the same moves from every square of the prison. They land on empty squares and capture nothing,
//!    so a prisoner attacks nothing, as a piece in hand does not ([`drops`]).
//! 4. No goal looks at the prison, other than by counting a player's pieces.
//!
//! [`programs`] then writes the moves that the source has with an empty prison as new blocks.
//!
//! The one thing that is lost is the order of the prisoners, by which the source tells positions apart. So a repetition
//! may fall at another moment.

mod capacity;
mod captures;
mod drops;
mod programs;

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::Budget;
use zrf_engine::ground::{
    Atom, Class, Diagrams, Fuel, GroundRules, MoveId, Node, NodeId, Origin, Path, Usage,
};
use zrf_rules::{
    Goal, HandRule, PieceType, Rules, Square, Table, Verdict,
    interpreter::{Piece, Position},
};

use self::{captures::Captures, programs::Programs};

/// The most nodes to visit on the paths through one diagram.
const MAX_PATH_NODES: usize = 200_000;

/// A game with hands in place of its prison.
#[derive(Clone)]
pub struct WithHands {
    /// They have the source's players, squares, piece types and move types. The prison stays empty.
    pub rules: Arc<Rules>,
    /// Whether the prison may ever be too full for a capture. The two are then the same game only until it is.
    pub may_overflow: bool,
}

/// `None` if the rules have no prison, if that is more than a hand, or if the time runs out. `usage` must come from an
/// analysis that has left out no block.
pub fn with_hands(rules: &Arc<Rules>, usage: &Usage, budget: Budget) -> Option<WithHands> {
    let prison = Prison::guess(rules, usage).filter(|_| has_plain_turns(rules))?;
    let (mut ground, mut captures) = (GroundRules::new(rules.clone()), Captures::new(&prison));
    let mut programs = Programs::new(&prison)?;
    let (from_prison, on_board): (Vec<_>, Vec<_>) =
        usage.possible_origins(rules).into_iter().partition(|origin| prison.has(origin.start));
    for &origin in &on_board {
        if origin.is_drop || budget.is_spent() {
            return None;
        }
        let root = prison.unroll(&mut ground, origin, PrisonState::Unknown)?;
        captures.check(ground.diagrams_mut(), origin, root)?;
        let root = prison.unroll(&mut ground, origin, PrisonState::Empty)?;
        programs.add_moves(ground.diagrams_mut(), origin, root)?;
    }
    let mut dropped = BTreeSet::new();
    for (origin, root) in drops::check(&mut ground, &mut captures, &from_prison, budget)? {
        programs.add_drops(ground.diagrams(), origin, root)?;
        dropped.insert(origin.piece.kind);
    }
    if captures.changes_attacks() {
        return None;
    }

    let mut restated = programs.into_rules();
    let counted = counted_prisoners(&prison, &captures)?;
    restated.options.include_off_pieces = !counted.is_empty();
    if !dropped.is_empty() || !counted.is_empty() {
        for kind in rules.pieces.ids() {
            // A piece that leaves the game may as well lie unused in a hand, as it would in a definition.
            let is_unused =
                !dropped.contains(&kind) && (counted.is_empty() || !is_counted_by_owner(rules, kind));
            let piece =
                captures.prisoner_type(kind).or((is_unused || !captures.can_take(kind)).then_some(kind));
            restated.pieces[kind].captured_as =
                Vec::from_iter(piece.map(|piece| HandRule { attribute: None, piece }));
        }
        restated.repetition.compares_stores = true;
    }
    Some(WithHands { rules: restated.into(), may_overflow: captures.may_overflow() })
}

/// The squares that are taken for a prison, and the rules that have them.
struct Prison<'p> {
    rules: &'p Rules,
    usage: &'p Usage,
    squares: Table<Square, bool>,
}

/// What a block is unrolled for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PrisonState {
    Unknown,
    Empty,
}

impl<'p> Prison<'p> {
    /// The squares that matter to play and get a piece, though no player ever moves one there.
    fn guess(rules: &'p Rules, usage: &'p Usage) -> Option<Self> {
        let (start, targets) =
            (Position::start(rules), BTreeSet::from_iter(usage.targets.values().flatten()));
        let is_prison = |square| {
            let first_type = start.squares[square].map(|piece| piece.kind);
            usage.needed[square]
                && !targets.contains(&square)
                && usage.occupancy.contents(square).flatten().any(|piece| Some(piece.kind) != first_type)
        };
        let prison = Self { rules, usage, squares: rules.names.squares.ids().map(is_prison).collect() };
        (prison.each_square().next().is_some() && start.stores.is_empty()).then_some(prison)
    }

    fn has(&self, square: Square) -> bool {
        self.squares[square]
    }

    fn each_square(&self) -> impl Iterator<Item = Square> {
        self.squares.ids().filter(|&square| self.has(square))
    }

    fn unroll(&self, ground: &mut GroundRules, origin: Origin, state: PrisonState) -> Option<NodeId> {
        let known = |square, class: Class| {
            if square == origin.start {
                class.of_mover(origin.piece, self.rules)
            } else {
                (state == PrisonState::Empty && self.has(square)).then_some(class == Class::Empty)
            }
        };
        ground.unroll(origin.block, origin.piece.owner, origin.start, &known, &mut { Fuel::BLOCK })
    }

    /// What a square of the board can hold on a path.
    fn contents_on(&self, path: &Path, square: Square, mover: Piece) -> Vec<Option<Piece>> {
        let contents = self.usage.occupancy.contents(square);
        contents.filter(|&content| path.allows(square, content, mover.owner, self.rules)).collect()
    }

    /// Whether a path asks more of a prison square than whether it is empty, a friend's or an enemy's.
    fn has_other_test(&self, path: &Path) -> bool {
        path.others.iter().any(|&(atom, _)| self.has(square_of(atom)))
    }
}

fn square_of(atom: Atom) -> Square {
    match atom {
        Atom::Holds(square, _)
        | Atom::LastFrom(square)
        | Atom::LastTo(square)
        | Atom::Attacked(square, _)
        | Atom::Defended(square, _) => square,
    }
}

/// The moves of a diagram.
fn moves_of(diagrams: &Diagrams, root: NodeId) -> BTreeSet<MoveId> {
    let step_of = |id| if let Node::Add { step, .. } = diagrams[id] { Some(step) } else { None };
    diagrams.reachable(root).into_iter().filter_map(step_of).collect()
}

/// Each path to each move of a diagram.
fn paths_to_moves(diagrams: &mut Diagrams, root: NodeId) -> Option<Vec<(MoveId, Path)>> {
    let mut paths = Vec::new();
    let all_at_once = diagrams.paths(root, MAX_PATH_NODES, |path, node| {
        if let Node::Add { step, .. } = node {
            paths.push((step, path.clone()));
        }
        Some(())
    });
    // Moves that do not exclude each other multiply the paths.
    all_at_once.map(|()| paths).or_else(|| paths_by_move(diagrams, root))
}

/// Each path to each move of a diagram, with only the tests that the move depends on.
fn paths_by_move(diagrams: &mut Diagrams, root: NodeId) -> Option<Vec<(MoveId, Path)>> {
    let mut paths = Vec::new();
    for wanted in moves_of(diagrams, root) {
        let restricted = diagrams.restrict_to_move(root, wanted);
        diagrams.paths(restricted, MAX_PATH_NODES, |path, node| {
            paths.extend(
                matches!(node, Node::Add { step, .. } if step == wanted).then(|| (wanted, path.clone())),
            );
            Some(())
        })?;
    }
    Some(paths)
}

/// Rules out what would tell a prisoner from a piece in hand, whatever the moves are.
fn has_plain_turns(rules: &Rules) -> bool {
    let has_royals = rules.roles.values().any(|role| !role.royal.is_empty());
    // Two like prisoners would double the chance of a drop.
    rules.turns.iter().all(|turn| turn.owner == turn.player && !rules.is_random(turn.player))
        && rules.extensions().is_empty()
        && !rules.options.recycle_captures
        && !rules.options.recycle_promotions
        // Which moves give check depends on whether the attacker has one of higher priority, and a drop does not count.
        && (rules.priorities.is_empty() || !has_royals)
}

fn is_counted_by_owner(rules: &Rules, kind: PieceType) -> bool {
    let counts = |goal: &Goal| matches!(goal, Goal::PiecesRemaining(_, wanted) if wanted.is_none_or(|wanted| wanted == kind));
    rules.goal_leaves().into_iter().any(|(_, goal)| counts(goal))
}

/// The types of prisoner that a goal counts among a player's pieces. `None` if a goal sees prisoners in another way.
fn counted_prisoners(prison: &Prison, captures: &Captures) -> Option<BTreeSet<PieceType>> {
    let rules = prison.rules;
    let held: BTreeSet<_> = captures.prisoners.iter().map(|(_, piece)| piece.kind).collect();
    let is_held = |kind: &Option<PieceType>| kind.is_none_or(|kind| held.contains(&kind));
    let sees_prison = |goal: &Goal| match goal {
        Goal::Stalemated | Goal::Repetition | Goal::Checkmated(_) | Goal::PiecesRemaining(..) => false,
        // A piece that is moved to the prison does not count as captured.
        Goal::Captured(kinds) => kinds.iter().any(|&kind| captures.prisoner_type(kind).is_some()),
        Goal::TotalPieceCount(_, kind) => is_held(kind),
        Goal::AbsoluteConfig(..) => prison.each_square().any(|square| rules.goal_squares[square]),
        _ => true,
    };
    let leaves = rules.goal_leaves();
    let is_hidden =
        leaves.iter().all(|(condition, goal)| condition.verdict != Verdict::Count && !sees_prison(goal));
    is_hidden.then(|| held.iter().copied().filter(|&kind| is_counted_by_owner(rules, kind)).collect())
}
