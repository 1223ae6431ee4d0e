//! A rule set as nameless things and facts about them, in which order plays no part.

use std::{collections::BTreeSet, hash::Hash, mem::discriminant};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_engine::ground::flat_code;
use zrf_rules::{
    Goal, Id, Occupant, Pattern, PieceType, Player, Region, Rules, interpreter::Position, program::Block,
};

use super::outline::may_add;
use crate::{hash::hash, survey::Survey, tokens::Links};

/// Live moves beyond this many would cost more time than they tell.
const MOST_TRIPS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Sort {
    Square,
    Piece,
    Player,
    Attribute,
    MoveType,
    /// A direction, zone, block or goal. These only carry evidence between the others.
    Helper,
}

pub(super) type Thing = u32;

pub(super) struct Facts {
    pub sorts: Vec<Sort>,
    /// A relation, and the things that stand in it.
    pub list: Vec<(u64, SmallVec<[Thing; 4]>)>,
    /// The first thing of each sort.
    firsts: [Thing; 5],
}

impl Facts {
    pub fn new(rules: &Rules, survey: Option<&Survey>) -> Self {
        let mut facts = Self { sorts: Vec::new(), list: Vec::new(), firsts: [0; 5] };
        for (sort, count) in Self::counts(rules) {
            facts.firsts[sort as usize] = facts.sorts.len() as Thing;
            facts.sorts.extend(std::iter::repeat_n(sort, count));
        }
        let mut writer = Writer { rules, facts, routes: FxHashMap::default(), regions: FxHashMap::default() };
        writer.frame();
        for owner in rules.roles.ids().filter(|&owner| rules.roles[owner].pieces_move) {
            for (kind, piece) in rules.pieces.iter() {
                let is_live = |block: &Block| {
                    let analysis = survey.and_then(|survey| survey.analysis.as_ref());
                    analysis.map_or_else(
                        || may_add(&flat_code(rules, block, owner)),
                        |found| found.blocks.contains(&(std::ptr::from_ref(block), owner)),
                    )
                };
                for block in piece.moves.iter().filter(|block| is_live(block)) {
                    writer.block(block, owner, kind, "moves");
                }
                for drop in piece.drops.iter().filter(|drop| is_live(&drop.block)) {
                    let block = writer.block(&drop.block, owner, kind, "drops");
                    let region = drop.region.map(|region| writer.region(region, owner));
                    region.into_iter().for_each(|region| writer.state("starts", &[block, region]));
                }
            }
        }
        for condition in &rules.end_conditions {
            for &player in &condition.players {
                let goal = writer.goal(&condition.goal, player);
                writer.state(("ends", condition.verdict as u8), &[goal, writer.player(player)]);
            }
        }
        survey.into_iter().for_each(|survey| writer.behaviour(survey));
        writer.facts
    }

    pub fn counts(rules: &Rules) -> [(Sort, usize); 5] {
        let names = &rules.names;
        [
            (Sort::Square, names.squares.len()),
            (Sort::Piece, names.pieces.len()),
            (Sort::Player, names.players.len()),
            (Sort::Attribute, names.attributes.len()),
            (Sort::MoveType, names.move_types.len()),
        ]
    }

    pub fn thing(&self, sort: Sort, index: usize) -> Thing {
        self.firsts[sort as usize] + index as Thing
    }

    /// Its number among its sort.
    pub fn index(&self, thing: Thing) -> usize {
        (thing - self.firsts[self.sorts[thing as usize] as usize]) as usize
    }
}

pub(super) struct Writer<'r> {
    pub rules: &'r Rules,
    facts: Facts,
    /// By the address of their links, which players share unless a symmetry parts them.
    routes: FxHashMap<usize, Thing>,
    regions: FxHashMap<(Region, Player), Thing>,
}

impl Writer<'_> {
    pub fn state(&mut self, relation: impl Hash, things: &[Thing]) {
        self.facts.list.push((hash(relation), things.into()));
    }

    pub fn helper(&mut self) -> Thing {
        self.facts.sorts.push(Sort::Helper);
        self.facts.sorts.len() as Thing - 1
    }

    pub fn of(&self, sort: Sort, id: impl Id) -> Thing {
        self.facts.thing(sort, id.index())
    }

    pub fn player(&self, player: Player) -> Thing {
        self.of(Sort::Player, player)
    }

    pub fn kind(&self, kind: PieceType) -> Thing {
        self.of(Sort::Piece, kind)
    }

    /// The setup, the turn order and the priorities.
    fn frame(&mut self) {
        let (rules, start) = (self.rules, Position::start(self.rules));
        for (square, piece) in start.pieces() {
            let (square, owner) = (self.of(Sort::Square, square), self.player(piece.owner));
            self.state("stands", &[square, owner, self.kind(piece.kind)]);
            self.state("holds", &[square, owner]);
        }
        for (&(owner, kind), count) in &start.stores {
            self.state(("stocks", count), &[self.player(owner), self.kind(kind)]);
        }
        for square in rules.names.squares.ids().filter(|&square| !rules.board.is_live(square)) {
            self.state("killed", &[self.of(Sort::Square, square)]);
        }
        for (number, turn) in rules.turns.iter().enumerate() {
            self.state(("turn", number), &[self.player(turn.player), self.player(turn.owner)]);
            if let Some(move_type) = turn.move_type {
                self.state(("turn type", number), &[self.of(Sort::MoveType, move_type)]);
            }
        }
        for (rank, &move_type) in rules.priorities.iter().enumerate() {
            self.state(("priority", rank), &[self.of(Sort::MoveType, move_type)]);
        }
        for (kind, piece) in rules.pieces.iter() {
            for attribute in rules.names.attributes.ids().filter(|id| piece.attributes >> id.index() & 1 == 1)
            {
                self.state("starts with", &[self.kind(kind), self.of(Sort::Attribute, attribute)]);
            }
        }
    }

    pub fn route(&mut self, targets: &Links) -> Thing {
        let address = std::ptr::from_ref(targets).addr();
        if let Some(&route) = self.routes.get(&address) {
            return route;
        }
        let route = self.helper();
        self.routes.insert(address, route);
        for (from, to) in targets.iter().filter_map(|(from, to)| Some((from, (*to)?))) {
            self.state("links", &[route, self.of(Sort::Square, from), self.of(Sort::Square, to)]);
        }
        route
    }

    pub fn region(&mut self, region: Region, player: Player) -> Thing {
        if let Some(&thing) = self.regions.get(&(region, player)) {
            return thing;
        }
        let thing = self.helper();
        self.regions.insert((region, player), thing);
        let squares: BTreeSet<_> = self.rules.board.squares_in(region, player).collect();
        squares.into_iter().for_each(|square| self.state("covers", &[thing, self.of(Sort::Square, square)]));
        thing
    }

    fn goal(&mut self, goal: &Goal, player: Player) -> Thing {
        let (thing, form) = (self.helper(), discriminant(goal));
        let occupant = |writer: &Self, item: &Occupant, number: usize| {
            (hash((number, item.is_negated, discriminant(&item.owner))), writer.kind(item.piece))
        };
        let parts: Vec<(u64, Thing)> = match goal {
            Goal::Stalemated | Goal::Repetition => Vec::new(),
            Goal::Checkmated(kinds) | Goal::Captured(kinds) => {
                kinds.iter().map(|&k| (0, self.kind(k))).collect()
            }
            Goal::PiecesRemaining(count, kind) | Goal::TotalPieceCount(count, kind) => {
                kind.iter().map(|&kind| (u64::from(*count), self.kind(kind))).collect()
            }
            Goal::AbsoluteConfig(occupants, regions) => {
                let mut parts: Vec<_> =
                    regions.iter().map(|&region| (0, self.region(region, player))).collect();
                parts.extend(occupants.iter().map(|item| occupant(self, item, 0)));
                parts
            }
            Goal::RelativeConfig(items) => (items.iter().enumerate())
                .map(|(number, item)| match item {
                    Pattern::Occupant(item) => occupant(self, item, number),
                    Pattern::Step(step) => {
                        (number as u64, self.route(self.rules.board.targets(*step, player)))
                    }
                })
                .collect(),
            Goal::And(goals) | Goal::Or(goals) => {
                goals.iter().map(|goal| (0, self.goal(goal, player))).collect()
            }
            Goal::Not(goal) => vec![(0, self.goal(goal, player))],
        };
        self.state(form, &[thing]);
        parts.into_iter().for_each(|(role, part)| self.state((form, role), &[thing, part]));
        thing
    }

    /// What the pieces can do, however it is spelt.
    fn behaviour(&mut self, survey: &Survey) {
        let Some(analysis) = &survey.analysis else { return };
        for square in self.rules.names.squares.ids() {
            self.state(("idle", survey.is_idle(self.rules, square)), &[self.of(Sort::Square, square)]);
        }
        let mut ways = BTreeSet::new();
        for trip in analysis.trips.iter().filter(|_| analysis.trips.len() <= MOST_TRIPS) {
            let [from, to] = [trip.from.unwrap_or(trip.to), trip.to].map(|end| self.of(Sort::Square, end));
            let owner = self.player(trip.owner);
            self.state(("trip", trip.from.is_some()), &[owner, self.kind(trip.kind), from, to]);
            // Twin types blur the facts about types, but not these.
            if ways.insert((owner, from, to)) {
                self.state("way", &[owner, from, to]);
            }
        }
    }
}
