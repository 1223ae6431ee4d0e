//! What can ever stand on each square, worked out from the setup to a fixed point.
//!
//! It errs only towards "may": turns, priorities and check are left aside, and so is all that two
//! paths to a node do not have in common.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_base::Budget;
use zrf_base::diagnostic::Span;
use zrf_rules::{
    PieceType, Player, Rules, Square, Table,
    interpreter::{Effect, Piece, Position},
    program::Block,
};

use super::{Atom, Class, Fuel, GroundMove, Grounder, Node, NodeId};

/// Attributes can combine in a great many ways. A square that reaches this ends the analysis.
const MOST_CONTENTS: usize = 4_096;
const NODE_COST: usize = 150;
const CONTENT_COST: usize = 40;

/// What a square may hold. `None` is nothing.
type Contents = BTreeSet<Option<Piece>>;

/// How far an analysis goes.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub budget: usize,
    pub time: Budget<'s>,
    /// The blocks that are taken not to be there.
    pub omits: &'s dyn Fn(&Block) -> bool,
}

impl Scope<'_> {
    pub const USUAL: Self = Self { budget: Fuel::ANALYSIS.0, time: Budget::UNLIMITED, omits: &|_| false };
}

#[derive(Clone)]
pub struct Occupancy {
    squares: Table<Square, Contents>,
    /// The types that may come to be in each store.
    stores: BTreeSet<(Player, PieceType)>,
}

impl Occupancy {
    /// Fails with the block at which a budget ran out. Such a block might put anything anywhere.
    pub fn of<'r>(rules: &'r Rules, scope: Scope) -> Result<Self, &'r Span> {
        let start = Position::start(rules);
        let squares = start.squares.values().map(|&content| [content].into()).collect();
        let mut analysis = Analysis {
            rules,
            found: Self { squares, stores: start.stores.into_keys().collect() },
            grounder: Grounder::new(rules),
            roots: FxHashMap::default(),
            budget: Fuel(scope.budget),
            has_grown: true,
        };
        while std::mem::take(&mut analysis.has_grown) {
            analysis.sweep(scope)?;
        }
        Ok(analysis.found)
    }

    pub fn contents(&self, square: Square) -> impl Iterator<Item = Option<Piece>> {
        self.squares[square].iter().copied()
    }

    /// The answer to a question about a square, if it is the same for all that can stand there.
    pub fn answer(&self, square: Square, class: Class, mover: Player, rules: &Rules) -> Option<bool> {
        let mut answers = self.contents(square).map(|content| class.has(content, mover, rules));
        answers.next().filter(|&first| answers.all(|answer| answer == first))
    }

    pub fn may_be_in_store(&self, owner: Player, kind: PieceType) -> bool {
        self.stores.contains(&(owner, kind))
    }
}

/// What is sure on all the paths to a node.
#[derive(Clone, Default)]
struct Knowledge {
    answers: Vec<(Square, Class, bool)>,
    /// The effects in the queue, each with whether it is there on every path. On one square the unsure come first.
    effects: Vec<(Square, Effect, bool)>,
}

impl Knowledge {
    fn join(&mut self, other: &Self) {
        self.answers.retain(|answer| other.answers.contains(answer));
        if self.effects != other.effects {
            let on = |knowledge: &Self, square: Square| -> Vec<_> {
                knowledge.effects.iter().copied().filter(|&(named, ..)| named == square).collect()
            };
            let is_agreed = |square: Square| on(self, square) == on(other, square);
            let all = self.effects.iter().chain(&other.effects);
            let unsure: BTreeSet<_> = all
                .filter(|(square, ..)| !is_agreed(*square))
                .map(|&(square, effect, _)| (square, effect, false))
                .collect();
            self.effects = unsure
                .into_iter()
                .chain(self.effects.iter().copied().filter(|&(square, ..)| is_agreed(square)))
                .collect();
        }
    }
}

/// One run of a block.
#[derive(Clone, Copy)]
struct Run {
    piece: Piece,
    start: Square,
    is_drop: bool,
}

struct Analysis<'r> {
    rules: &'r Rules,
    found: Occupancy,
    grounder: Grounder<'r>,
    roots: FxHashMap<(*const Block, Player, Square), NodeId>,
    budget: Fuel,
    has_grown: bool,
}

impl<'r> Analysis<'r> {
    fn sweep(&mut self, scope: Scope) -> Result<(), &'r Span> {
        let rules = self.rules;
        let run = |analysis: &mut Self, block: &'r Block, run: Run| {
            let is_done = (scope.omits)(block) || analysis.run(block, run).is_some();
            (is_done && !scope.time.is_spent()).then_some(()).ok_or(&block.span)
        };
        for start in rules.board.live_squares() {
            let pieces: Vec<_> = self.found.contents(start).flatten().collect();
            for piece in pieces.into_iter().filter(|piece| rules.roles[piece.owner].pieces_move) {
                for block in &rules.pieces[piece.kind].moves {
                    run(self, block, Run { piece, start, is_drop: false })?;
                }
            }
        }
        for (owner, kind) in
            self.found.stores.clone().into_iter().filter(|&(owner, _)| rules.roles[owner].pieces_move)
        {
            for drop in &rules.pieces[kind].drops {
                for start in drop.starts(&rules.board, owner) {
                    run(
                        self,
                        &drop.block,
                        Run { piece: Piece::new(rules, owner, kind), start, is_drop: true },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn run(&mut self, block: &'r Block, run: Run) -> Option<()> {
        let mut open = BTreeMap::from([(self.root(block, run)?, Knowledge::default())]);
        while let Some((id, mut knowledge)) = open.pop_last() {
            self.budget
                .spend(NODE_COST + knowledge.answers.len().pow(2) + 10 * knowledge.effects.len().pow(2))?;
            let mut successors = Vec::new();
            match self.grounder.diagrams[id] {
                Node::End | Node::Hit => {}
                Node::Test { atom: Atom::Holds(square, class), yes, no } => {
                    for (next, answer) in
                        [(yes, true), (no, false)].into_iter().filter(|&(next, _)| next != NodeId::END)
                    {
                        let mut knowledge = knowledge.clone();
                        knowledge.answers.push((square, class, answer));
                        if self.contents(square, &knowledge, run).next().is_some() {
                            successors.push((next, knowledge));
                        }
                    }
                }
                Node::Test { yes, no, .. } => successors.extend([(yes, knowledge.clone()), (no, knowledge)]),
                Node::Queue { square, effect, next } => {
                    knowledge.effects.push((square, effect, true));
                    successors.push((next, knowledge));
                }
                Node::Add { step, next } => {
                    let results = self.results(self.grounder.diagrams.step(step), &knowledge, run);
                    self.record(results)?;
                    knowledge.effects.clear();
                    successors.push((next, knowledge));
                }
            }
            for (next, knowledge) in successors.into_iter().filter(|&(next, _)| next != NodeId::END) {
                open.entry(next).and_modify(|known| known.join(&knowledge)).or_insert(knowledge);
            }
        }
        Some(())
    }

    fn root(
        &mut self,
        block: &'r Block,
        Run { piece: Piece { owner, .. }, start, .. }: Run,
    ) -> Option<NodeId> {
        if let Some(&root) = self.roots.get(&(std::ptr::from_ref(block), owner, start)) {
            return Some(root);
        }
        let mut budget = Fuel::BLOCK;
        let root = self.grounder.unroll(block, owner, start, &|_, _| None, &mut budget)?;
        self.budget.spend(Fuel::BLOCK.0 - budget.0)?;
        self.roots.insert((block, owner, start), root);
        Some(root)
    }

    fn contents(
        &self,
        square: Square,
        knowledge: &Knowledge,
        run: Run,
    ) -> impl Iterator<Item = Option<Piece>> {
        let answers: SmallVec<[_; 4]> =
            knowledge.answers.iter().copied().filter(|answer| answer.0 == square).collect();
        let own = Some(run.piece);
        let all = if run.is_drop || square != run.start {
            self.found.squares[square].range(..)
        } else {
            self.found.squares[square].range(own..=own)
        };
        all.copied().filter(move |&content| {
            answers
                .iter()
                .all(|&(_, class, answer)| class.has(content, run.piece.owner, self.rules) == answer)
        })
    }

    /// What the squares that a move touches may hold after it, and the pieces that it may remove.
    fn results(
        &self,
        step: &GroundMove,
        knowledge: &Knowledge,
        run: Run,
    ) -> (IndexMap<Square, Contents>, Contents) {
        let before = |square| self.contents(square, knowledge, run).collect::<Contents>();
        let (mut after, mut removed) = (IndexMap::new(), Contents::new());
        let moving = step.legs.iter().enumerate().filter(|(_, (from, to))| run.is_drop || from != to);
        for (index, &(from, _)) in moving.clone().filter(|_| !run.is_drop) {
            if !(step.add.is_copy && index + 1 == step.legs.len()) {
                after.insert(from, Contents::from([None]));
            }
        }
        for (_, &(from, to)) in moving {
            let mut arriving = if run.is_drop { [Some(run.piece)].into() } else { before(from) };
            let is_certain = !arriving.remove(&None);
            // What stood there is most of the cost, and seldom matters.
            if !is_certain || self.rules.options.recycle_captures {
                let there = after.entry(to).or_insert_with(|| before(to));
                removed.extend(there.iter());
                arriving.extend(there.iter().filter(|_| !is_certain));
            }
            after.insert(to, arriving);
        }

        let (captures, changes): (Vec<_>, Vec<_>) =
            knowledge.effects.iter().copied().partition(|&(_, effect, _)| effect == Effect::Capture);
        let (sure, unsure): (Vec<_>, Vec<_>) = changes.into_iter().partition(|&(_, _, is_sure)| is_sure);
        // The unsure may come in any order and any number of times, so they are tried until nothing is new.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(square, effect, _) in &unsure {
                let contents = after.entry(square).or_insert_with(|| before(square));
                removed.extend(contents.iter().filter(|_| matches!(effect, Effect::Create(..))));
                for content in contents.clone() {
                    has_grown |=
                        contents.len() < MOST_CONTENTS && contents.insert(self.changed(content, effect));
                }
            }
        }
        if after.values().any(|contents| contents.len() >= MOST_CONTENTS) {
            return (after, removed);
        }
        for (square, effect, _) in sure {
            let contents = after.entry(square).or_insert_with(|| before(square));
            removed.extend(contents.iter().filter(|_| matches!(effect, Effect::Create(..))));
            *contents = contents.iter().map(|&content| self.changed(content, effect)).collect();
        }
        // The promotion falls on the last leg that is not left out.
        let mut is_last = true;
        for &(from, to) in step.legs.iter().rev().filter(|_| !step.add.promotions.is_empty()) {
            let is_certain = run.is_drop || !before(from).contains(&None);
            let contents = after.entry(to).or_insert_with(|| before(to));
            let promote =
                |&kind| contents.iter().map(move |&content| self.changed(content, Effect::ChangeType(kind)));
            let promoted: Contents = step.add.promotions.iter().flat_map(promote).collect();
            *contents = if is_last && is_certain { promoted } else { &*contents | &promoted };
            is_last = false;
            if is_certain {
                break;
            }
        }
        for (square, _, is_sure) in captures {
            let contents = after.entry(square).or_insert_with(|| before(square));
            removed.extend(contents.iter());
            contents.retain(|_| !is_sure);
            contents.insert(None);
        }
        (after, removed)
    }

    fn changed(&self, content: Option<Piece>, effect: Effect) -> Option<Piece> {
        match effect {
            Effect::Create(owner, kind) => Some(Piece::new(self.rules, owner, kind)),
            _ => content.map(|piece| piece.changed(effect, self.rules.names.players.len())),
        }
    }

    fn record(&mut self, (after, removed): (IndexMap<Square, Contents>, Contents)) -> Option<()> {
        for (square, contents) in after {
            (contents.len() < MOST_CONTENTS).then_some(())?;
            self.budget.spend(CONTENT_COST * (contents.len() + self.found.squares[square].len()))?;
            for content in contents {
                self.has_grown |= self.found.squares[square].insert(content);
            }
        }
        for piece in removed.into_iter().flatten().filter(|_| self.rules.options.recycle_captures) {
            self.has_grown |= self.found.stores.insert((piece.owner, piece.kind));
        }
        Some(())
    }
}
