//! Looks for two moves that may be written alike but lead to different positions, as a copy and a drop can.
//!
//! The rules keep only the first of them, and Ludii would offer both. The notation of a copy, a drop or a piece that
//! stays leaves out where the move came from. That matters if a rule reads the last move, a store or an attribute, or if
//! the same piece moves again. What may collide is over-approximated, from the ground rules.

mod outline;
mod reach;
mod survey;

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

use zrf_definition::formats::Loss;
use zrf_engine::ground::{GroundRules, Occupancy, Origin};
use zrf_rules::{
    MoveType, PieceType, Player, Rules,
    interpreter::Position,
    program::{Block, Instruction},
};

use self::{
    outline::{Outline, Written},
    survey::Survey,
};
use crate::equipment::Pieces;

/// Any further pair of moves is taken to collide.
const MAX_PAIRS: usize = 10_000_000;

struct Comparison<'r> {
    rules: &'r Rules,
    reads_last_move: bool,
    /// Whether a rule may depend on the square on which the last move has stayed.
    sees_stays: bool,
    /// Whether a rule asks what sort of move was made.
    reads_facts: bool,
    has_attributes: bool,
    /// The pieces of which there are never two.
    unique: BTreeSet<(Player, PieceType)>,
    compared_pairs: Cell<usize>,
}

/// What the analysis has found.
pub enum Collisions {
    Absent,
    /// Only among moves that stay and differ in nothing but the last move, while no rule can tell that a piece has stayed.
    /// They are one move in Ludii too if such a move notes no squares.
    AmongUnseenStays,
    Possible(Loss),
}

impl Collisions {
    pub fn of(ground: &mut GroundRules, occupancy: Option<&Occupancy>, pieces: &Pieces) -> Self {
        let rules = &*ground.rules().clone();
        let mut comparison = Comparison {
            rules,
            reads_last_move: rules.reads_last_move() || rules.repetition.chase.is_some(),
            sees_stays: true,
            reads_facts: rules.reads_move_facts(),
            has_attributes: !pieces.attributes.is_empty(),
            unique: unique_pieces(rules),
            compared_pairs: Cell::new(0),
        };
        // A move with a journey is known by that, unless it also has a copy or a leg that goes nowhere.
        let wants_journeys = comparison.reads_facts || comparison.has_attributes && has_copies(rules);
        let survey = Survey::new(ground, occupancy, pieces, wants_journeys);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for outline in &survey.outlines {
            let rank = rules.priority_rank(rules.block(outline.origin.block).move_type);
            groups
                .entry((outline.origin.piece.owner, rank, outline.continuation, outline.journeys()))
                .or_default()
                .push(outline);
        }
        let colliding =
            |comparison: &Comparison| groups.values().find_map(|group| comparison.colliding(group));
        if colliding(&comparison).is_none() {
            return Self::Absent;
        }
        comparison.sees_stays = survey.sees_stays(ground);
        colliding(&comparison).map_or(Self::AmongUnseenStays, |outline| Self::Possible(loss(rules, outline)))
    }
}

fn loss(rules: &Rules, outline: &Outline) -> Loss {
    let block = rules.block(outline.origin.block);
    let reason = "it may be written like a move with another result, and then only the first counts, where Ludii would offer both";
    let mut loss =
        Loss::without_nearest_game("a move", Some(&rules.names.pieces[block.id.piece]), reason.into(), false);
    loss.span = Some(block.span.clone());
    loss
}

impl Comparison<'_> {
    /// The outlines have the same journeys. Without any, two that are written alike have an effect in common.
    fn colliding<'o>(&self, group: &[&'o Outline]) -> Option<&'o Outline> {
        let mut by_effect = BTreeMap::<_, Vec<_>>::new();
        for &outline in group {
            outline
                .possible
                .iter()
                .for_each(|&possible| by_effect.entry(possible).or_default().push(outline));
        }
        let with = |possible| by_effect.get(&possible).into_iter().flatten().copied();
        group.iter().find_map(|&one| {
            let collides = |other: &&Outline| self.may_collide(one, other);
            let on_squares = one.certain.iter().filter(|(_, square)| square.is_some());
            let sharing = |&(effect, square): &Written| {
                with((effect, square)).chain(with((effect, None))).find(collides)
            };
            match on_squares.min_by_key(|&written| by_effect[written].len()) {
                Some(rarest) => sharing(rarest),
                None if !one.journeys().is_empty() => group.iter().copied().find(collides),
                None => one.possible.iter().find_map(sharing),
            }
        })
    }

    fn may_collide(&self, one: &Outline, other: &Outline) -> bool {
        self.compared_pairs.update(|count| count + 1);
        self.compared_pairs.get() > MAX_PAIRS
            || self.may_differ(one, other)
                && one.may_have_effects_of(other)
                && self.may_run_together(one.origin, other.origin)
                && !one.excludes(other, self.rules)
    }

    /// Whether the two may lead to different positions even if they are written alike.
    fn may_differ(&self, one: &Outline, other: &Outline) -> bool {
        fn differ<T: PartialEq>([one, other]: [Option<T>; 2]) -> bool {
            one.is_none() || one != other
        }
        let both = [one, other];
        if one.origin.is_drop && other.origin.is_drop {
            let has_cascade = |outline: &&Outline| {
                self.rules
                    .block(outline.origin.block)
                    .instructions()
                    .any(|each| matches!(each, Instruction::Cascade))
            };
            return one.origin.piece.kind == other.origin.piece.kind
                && both.iter().any(has_cascade)
                && differ(both.map(Outline::dropped))
                && both.iter().any(|outline| outline.may_create_own_type(self.rules));
        }
        let ends = both.map(Outline::primary_leg);
        one.origin.is_drop != other.origin.is_drop
            || self.reads_last_move
                && differ(ends)
                && (self.sees_stays || !ends.iter().all(|leg| leg.is_some_and(|(from, to)| from == to)))
            || one.continuation.is_some() && differ(ends.map(|leg| Some(leg?.1)))
            || self.reads_facts
                && (differ(ends) || differ(both.map(|outline| Some(outline.legs.as_ref()?.len() == 2))))
            || self.has_attributes && differ(both.map(Outline::copied_square))
    }

    fn may_run_together(&self, one: Origin, other: Origin) -> bool {
        let rules = self.rules;
        let both_run = |wanted: Option<MoveType>| {
            [one, other].iter().all(|origin| rules.block(origin.block).has_move_type(wanted))
        };
        let in_turn =
            rules.turns.iter().any(|turn| turn.owner == one.piece.owner && both_run(turn.move_type));
        match (one.is_drop || other.is_drop, one.start == other.start, one.piece.kind == other.piece.kind) {
            (true, ..) | (false, false, false) => in_turn,
            (false, true, is_same_type) => is_same_type,
            (false, false, true) => in_turn && !self.unique.contains(&(one.piece.owner, one.piece.kind)),
        }
    }
}

fn has_copies(rules: &Rules) -> bool {
    rules
        .blocks()
        .flat_map(Block::instructions)
        .any(|each| matches!(each, Instruction::Add(add) if add.is_copy))
}

/// A piece is unique if the setup has at most one, and no move makes another or changes an owner.
fn unique_pieces(rules: &Rules) -> BTreeSet<(Player, PieceType)> {
    let mut made = BTreeSet::new();
    for block in rules.blocks() {
        for instruction in block.instructions() {
            match instruction {
                Instruction::Flip(_) | Instruction::ChangeOwner(_) => return BTreeSet::new(),
                Instruction::Add(add) if add.is_copy || add.intrinsic.is_some() => return BTreeSet::new(),
                Instruction::Add(add) => made.extend(&add.promotions),
                Instruction::ChangeType(kind, _) | Instruction::Create(_, kind, _) => _ = made.insert(*kind),
                _ => {}
            }
        }
    }
    made.extend(
        rules
            .pieces
            .ids()
            .filter(|&kind| rules.pieces[kind].is_shared || !rules.pieces[kind].drops.is_empty()),
    );
    let start = Position::start(rules);
    let count =
        |owner, kind| start.pieces().filter(|(_, piece)| (piece.owner, piece.kind) == (owner, kind)).count();
    let kinds = || rules.pieces.ids().filter(|kind| !made.contains(kind));
    rules
        .roles
        .ids()
        .flat_map(|owner| kinds().map(move |kind| (owner, kind)))
        .filter(|&(owner, kind)| count(owner, kind) <= 1)
        .collect()
}
