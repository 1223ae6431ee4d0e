//! A rule set as a labelled hypergraph: nameless vertices, and facts that relate them.
//!
//! Neither names nor the order of declaration go into it, so renaming or reordering gives an isomorphic graph.

use std::{collections::BTreeSet, hash::Hash};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_engine::{bytecode::Code, ground::Usage};
use zrf_rules::{Id, PieceType, Player, Region, Rules, Square, Step, interpreter::Position, program::Block};

use super::{block_facts::add_block, control_flow::can_reach_add};
use crate::{analysis::Analysis, hash::hash};

/// With more live moves than this, their facts would cost more time than they are worth.
const MAX_LIVE_MOVES: usize = 200_000;

/// The kind of entity that a vertex stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Sort {
    Square,
    Piece,
    Player,
    Attribute,
    MoveType,
    /// A direction, zone, block or goal. These are not matched, and only carry evidence between the others.
    Auxiliary,
}

impl Sort {
    pub const MATCHED: [Self; 5] = [Self::Square, Self::Piece, Self::Player, Self::Attribute, Self::MoveType];

    /// How many named entities of this sort a rule set has.
    pub fn count_in(self, rules: &Rules) -> usize {
        match self {
            Self::Square => rules.names.squares.len(),
            Self::Piece => rules.names.pieces.len(),
            Self::Player => rules.names.players.len(),
            Self::Attribute => rules.names.attributes.len(),
            Self::MoveType => rules.names.move_types.len(),
            Self::Auxiliary => 0,
        }
    }
}

pub(super) type Vertex = u32;

/// A hyperedge.
pub(super) struct Fact {
    /// A hash of its label.
    pub relation: u64,
    pub vertices: SmallVec<[Vertex; 4]>,
}

#[derive(Default)]
pub(super) struct Facts {
    /// The sort of each vertex. Those of one sort are numbered consecutively.
    pub sorts: Vec<Sort>,
    pub list: Vec<Fact>,
    first_of_sort: [Vertex; Sort::MATCHED.len()],
}

impl Facts {
    pub fn new(rules: &Rules, analysis: Option<&Analysis>) -> Self {
        let mut facts = Self::default();
        for sort in Sort::MATCHED {
            facts.first_of_sort[sort as usize] = facts.sorts.len() as Vertex;
            facts.sorts.extend(std::iter::repeat_n(sort, sort.count_in(rules)));
        }
        let mut builder =
            FactBuilder { rules, facts, directions: FxHashMap::default(), regions: FxHashMap::default() };
        let usage = analysis.and_then(|analysis| analysis.usage.as_ref());
        builder.add_setup();
        builder.add_turn_order();
        builder.add_live_blocks(usage);
        builder.add_end_conditions();
        builder.add_rules_after_moves();
        if let Some((analysis, usage)) = analysis.zip(usage) {
            builder.add_behaviour(analysis, usage);
        }
        builder.facts
    }

    pub fn vertex(&self, sort: Sort, index: usize) -> Vertex {
        self.first_of_sort[sort as usize] + index as Vertex
    }

    pub fn index_in_sort(&self, vertex: Vertex) -> usize {
        (vertex - self.first_of_sort[self.sorts[vertex as usize] as usize]) as usize
    }
}

pub(super) struct FactBuilder<'r> {
    pub rules: &'r Rules,
    facts: Facts,
    directions: FxHashMap<Step, Vertex>,
    regions: FxHashMap<(Region, Player), Vertex>,
}

impl FactBuilder<'_> {
    pub fn add(&mut self, relation: impl Hash, vertices: &[Vertex]) {
        self.facts.list.push(Fact { relation: hash(relation), vertices: vertices.into() });
    }

    pub fn new_auxiliary(&mut self) -> Vertex {
        self.facts.sorts.push(Sort::Auxiliary);
        self.facts.sorts.len() as Vertex - 1
    }

    pub fn vertex(&self, sort: Sort, id: impl Id) -> Vertex {
        self.facts.vertex(sort, id.index())
    }

    pub fn square(&self, square: Square) -> Vertex {
        self.vertex(Sort::Square, square)
    }

    pub fn player(&self, player: Player) -> Vertex {
        self.vertex(Sort::Player, player)
    }

    pub fn piece(&self, kind: PieceType) -> Vertex {
        self.vertex(Sort::Piece, kind)
    }

    /// The vertex of a direction, given with the player's symmetry applied. On first use it adds a fact for each link.
    pub fn direction(&mut self, step: Step) -> Vertex {
        if let Some(&direction) = self.directions.get(&step) {
            return direction;
        }
        let direction = self.new_auxiliary();
        self.directions.insert(step, direction);
        for (from, to) in self.rules.board.links_of(step).iter() {
            if let Some(to) = *to {
                self.add("links", &[direction, self.square(from), self.square(to)]);
            }
        }
        direction
    }

    /// The vertex of a zone or a single square. On first use it adds a fact for each square in it.
    pub fn region(&mut self, region: Region, player: Player) -> Vertex {
        if let Some(&vertex) = self.regions.get(&(region, player)) {
            return vertex;
        }
        let vertex = self.new_auxiliary();
        self.regions.insert((region, player), vertex);
        for square in self.rules.board.squares_in(region, player).collect::<BTreeSet<_>>() {
            self.add("contains", &[vertex, self.square(square)]);
        }
        vertex
    }

    fn add_setup(&mut self) {
        let rules = self.rules;
        let start = Position::start(rules);
        for (square, piece) in start.pieces() {
            let (square, owner) = (self.square(square), self.player(piece.owner));
            self.add("setup piece", &[square, owner, self.piece(piece.kind)]);
            self.add("setup owner", &[square, owner]);
        }
        for (&(owner, kind), count) in &start.stores {
            self.add(("store", count), &[self.player(owner), self.piece(kind)]);
        }
        for square in rules.names.squares.ids().filter(|&square| !rules.board.is_live(square)) {
            self.add("killed", &[self.square(square)]);
        }
        for (kind, piece) in rules.pieces.iter() {
            for attribute in rules.names.attributes.ids().filter(|id| piece.attributes >> id.index() & 1 == 1)
            {
                self.add("initial attribute", &[self.piece(kind), self.vertex(Sort::Attribute, attribute)]);
            }
            for rule in &piece.captured_as {
                let mut vertices = vec![self.piece(kind), self.piece(rule.piece)];
                vertices.extend(rule.attribute.map(|attribute| self.vertex(Sort::Attribute, attribute)));
                self.add("captured as", &vertices);
            }
            if piece.is_shared {
                self.add("shared", &[self.piece(kind)]);
            }
        }
    }

    fn add_turn_order(&mut self) {
        for (index, turn) in self.rules.turns.iter().enumerate() {
            self.add(("turn", index), &[self.player(turn.player), self.player(turn.owner)]);
            if let Some(move_type) = turn.move_type {
                self.add(("turn type", index), &[self.vertex(Sort::MoveType, move_type)]);
            }
        }
        for team in &self.rules.teams {
            let vertex = self.new_auxiliary();
            team.members.iter().for_each(|&member| self.add("in team", &[vertex, self.player(member)]));
        }
        for (rank, &move_type) in self.rules.priorities.iter().enumerate() {
            self.add(("priority", rank), &[self.vertex(Sort::MoveType, move_type)]);
        }
    }

    /// Dead code is left out, since the other side need not have it.
    fn add_live_blocks(&mut self, usage: Option<&Usage>) {
        let rules = self.rules;
        for owner in rules.roles.ids().filter(|&owner| rules.roles[owner].pieces_move) {
            let is_live = |block: &Block| match usage {
                Some(usage) => usage.live_blocks.contains(&(block.id, owner)),
                None => can_reach_add(Code::compile(rules, block, owner).ops()),
            };
            for (kind, piece) in rules.pieces.iter() {
                for block in piece.moves.iter().filter(|block| is_live(block)) {
                    add_block(self, block, owner, kind, "moves");
                }
                for drop in piece.drops.iter().filter(|drop| is_live(&drop.block)) {
                    let block = add_block(self, &drop.block, owner, kind, "drops");
                    if let Some(region) = drop.region {
                        let region = self.region(region, owner);
                        self.add("drops in", &[block, region]);
                    }
                }
            }
        }
    }

    /// What the pieces can do, however the code that does it is written.
    fn add_behaviour(&mut self, analysis: &Analysis, usage: &Usage) {
        for square in self.rules.names.squares.ids() {
            self.add(("irrelevant", analysis.is_irrelevant(self.rules, square)), &[self.square(square)]);
        }
        if usage.live_moves.len() > MAX_LIVE_MOVES {
            return;
        }
        let mut endpoints = BTreeSet::new();
        for live in &usage.live_moves {
            let [from, to] = [live.from.unwrap_or(live.to), live.to].map(|square| self.square(square));
            let owner = self.player(live.owner);
            self.add(("move", live.from.is_some()), &[owner, self.piece(live.kind), from, to]);
            // Without the type, this still agrees where one side has split a type in two.
            if endpoints.insert((owner, from, to)) {
                self.add("move of any type", &[owner, from, to]);
            }
        }
    }
}
