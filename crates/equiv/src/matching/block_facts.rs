//! The facts about a move block.
//!
//! They come at several levels of precision. The coarse ones survive a rewrite of the block's loops and conditions.
//! The exact ones count only if both sides have the same code, and then break the ties that the coarse ones leave.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::discriminant,
};

use zrf_engine::bytecode::{Code, Op};
use zrf_rules::{PieceType, Player, Region, Step, intrinsic::Intrinsic, program::Block};

use super::{
    control_flow::{branch_successors, subject_depths},
    facts::{FactBuilder, Sort, Vertex},
};
use crate::{
    hash::hash,
    operand::{Operand, operands},
};

/// A block's bytecode, with what each instruction looks like and what it mentions.
struct Listing {
    code: Code,
    /// A hash of the instruction without the entities that it mentions.
    shapes: Vec<u64>,
    mentions: Vec<Vec<Vertex>>,
    /// A hash of the set of those entities, if there are any.
    subjects: Vec<Option<u64>>,
}

/// Adds a vertex for a block, and returns it. `section` tells moves from drops.
pub(super) fn add_block(
    builder: &mut FactBuilder,
    block: &Block,
    owner: Player,
    kind: PieceType,
    section: &str,
) -> Vertex {
    let vertex = builder.new_auxiliary();
    let listing = Listing::new(builder, Code::compile(builder.rules, block, owner), owner);
    let (owner, piece) = (builder.player(owner), builder.piece(kind));

    let shape_set = hash(listing.shapes.iter().collect::<BTreeSet<_>>());
    builder.add((section, shape_set), &[vertex, owner, piece]);
    if let Some(move_type) = block.move_type {
        builder.add("has move type", &[vertex, builder.vertex(Sort::MoveType, move_type)]);
    }
    for (answer, tested, next) in listing.test_successors() {
        builder.add(("leads to", answer), &[vertex, tested, next]);
    }

    let exact_code = hash(&listing.shapes);
    let mut addresses = BTreeMap::<Vertex, u64>::new();
    let mut least_depths = BTreeMap::new();
    for (address, depth) in subject_depths(listing.code.ops(), &listing.subjects).into_iter().enumerate() {
        let Some(depth) = depth else { continue };
        for &entity in &listing.mentions[address] {
            *addresses.entry(entity).or_default() ^= hash((exact_code, address));
            let least = least_depths.entry((listing.shapes[address], entity)).or_insert(depth);
            *least = depth.min(*least);
        }
    }
    for (entity, addresses) in addresses {
        builder.add(("mentioned at", addresses), &[vertex, entity]);
        builder.add("uses", &[owner, piece, entity]);
    }
    for ((shape, entity), depth) in least_depths {
        builder.add(("operand of", shape), &[vertex, entity]);
        builder.add(("first operand of", shape, depth), &[vertex, entity]);
    }
    vertex
}

impl Listing {
    fn new(builder: &mut FactBuilder, code: Code, owner: Player) -> Self {
        let mut listing = Self { code, shapes: Vec::new(), mentions: Vec::new(), subjects: Vec::new() };
        for &op in listing.code.ops() {
            let (mut shape, mut mentions) = (0, Vec::new());
            for operand in operands(&listing.code, op) {
                let literal = if let Operand::Literal(value) = operand { value } else { 0 };
                shape = hash((shape, (discriminant(&operand), literal)));
                mentions.extend(mentioned_by(builder, operand, owner));
            }
            listing.shapes.push(shape);
            listing
                .subjects
                .push((!mentions.is_empty()).then(|| hash(mentions.iter().collect::<BTreeSet<_>>())));
            listing.mentions.push(mentions);
        }
        listing
    }

    /// For each answer to a test of an entity, the entity that is mentioned next.
    fn test_successors(&self) -> BTreeSet<(bool, Vertex, Vertex)> {
        let mut found = BTreeSet::new();
        for edge in branch_successors(self.code.ops(), &self.subjects) {
            // A list of promotions has no order, so none of them is the next.
            let is_list =
                matches!(self.code.ops()[edge.next], Op::Add(_)) && self.mentions[edge.next].len() > 1;
            if let (Some(&tested), Some(&next)) =
                (self.mentions[edge.test].first(), self.mentions[edge.next].first())
                && !is_list
            {
                found.insert((edge.answer, tested, next));
            }
        }
        found
    }
}

fn mentioned_by(builder: &mut FactBuilder, operand: Operand, owner: Player) -> Vec<Vertex> {
    match operand {
        Operand::Step(step) => vec![builder.direction(step)],
        Operand::Square(square) => vec![builder.square(square)],
        Operand::Zone(zone) => vec![builder.region(Region::Zone(zone), owner)],
        Operand::PieceType(kind) => vec![builder.piece(kind)],
        Operand::Create(player, kind) => vec![builder.player(player), builder.piece(kind)],
        Operand::Promotions(kinds) => kinds.iter().map(|&kind| builder.piece(kind)).collect(),
        Operand::Attribute(attribute) => vec![builder.vertex(Sort::Attribute, attribute)],
        Operand::Continuation(move_type) | Operand::Attacked(move_type) | Operand::Defended(move_type) => {
            move_type.iter().map(|&move_type| builder.vertex(Sort::MoveType, move_type)).collect()
        }
        Operand::Neighbours => {
            let rules = builder.rules;
            let directions = rules.names.directions.ids();
            directions.map(|id| builder.direction(rules.board.oriented(Step::Along(id), owner))).collect()
        }
        Operand::Predicate(id) => vec![builder.add_goal(&builder.rules.predicates[id].goal, owner)],
        Operand::Intrinsic(Intrinsic::Sow(sowing)) => {
            let step = builder.rules.board.oriented(sowing.step, owner);
            let vertex = builder.new_auxiliary();
            for (height, &kind) in sowing.stacks.iter().enumerate() {
                builder.add(("stack", height), &[vertex, builder.piece(kind)]);
            }
            let zones = sowing.capture.iter().flat_map(|capture| [capture.zone, capture.store]);
            let mut mentions = vec![vertex, builder.direction(step)];
            mentions.extend(zones.map(|zone| builder.region(Region::Zone(zone), owner)));
            mentions
        }
        Operand::Intrinsic(Intrinsic::Surround(surround)) => {
            let board = &builder.rules.board;
            surround.steps.iter().map(|&step| builder.direction(board.oriented(step, owner))).collect()
        }
        Operand::Literal(_) | Operand::Flip | Operand::Cascade | Operand::GoalSquares => Vec::new(),
    }
}
