//! What can ever stand on each square: an abstract interpretation from the setup to a fixed point.
//!
//! It over-approximates. Turns, priorities, check and restrictions are left aside, and where two paths through a diagram meet, only
//! what they have in common is kept.

mod transfer;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_base::Budget;
use zrf_rules::{
    BlockId, PieceType, Player, Rules, Square, Table,
    interpreter::{Effect, Piece, Position},
    program::Block,
};

use self::transfer::{AfterMove, BeforeMove};
use super::{Assumptions, Atom, Class, Fuel, GroundRules, Node, NodeId, Origin, as_movers};

/// Attributes can combine in a great many ways. A square with this many possible contents ends the analysis.
const MOST_CONTENTS: usize = 4_096;
/// The fuel for visiting a node, for each pair of its queued effects, and for recording one content of a square.
const NODE_COST: usize = 150;
const EFFECT_PAIR_COST: usize = 10;
const CONTENT_COST: usize = 40;

/// What a square may hold. `None` is nothing.
type Contents = BTreeSet<Option<Piece>>;

/// The limits of an analysis, and the part of the rules that it covers.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    /// The [`Fuel`] that it may use.
    pub fuel: usize,
    /// The part of that for unrolling one block from one square.
    pub block_fuel: usize,
    /// What is taken to hold of every position. The result is a superset only if it does.
    pub assumes: Assumptions<'s>,
    /// The time that it may take.
    pub time: Budget<'s>,
    /// Selects the blocks that are taken not to be there.
    pub omits: &'s dyn Fn(&Block) -> bool,
}

impl Scope<'_> {
    /// All blocks, with [`Fuel::ANALYSIS`] and no time limit.
    pub const USUAL: Self = Self {
        fuel: Fuel::ANALYSIS.0,
        block_fuel: Fuel::BLOCK.0,
        assumes: &|_, _| None,
        time: Budget::UNLIMITED,
        omits: &|_| false,
    };
}

/// A superset of what can stand on each square, and be in each store, in any game from the setup.
#[derive(Clone)]
pub struct Occupancy {
    squares: Table<Square, Contents>,
    stores: BTreeSet<(Player, PieceType)>,
}

impl Occupancy {
    /// Runs the analysis. It fails with the block at which a limit was reached, as that might put anything anywhere.
    pub fn analyse(ground: &mut GroundRules, scope: Scope) -> Result<Self, BlockId> {
        let rules = &*ground.rules().clone();
        let start = Position::start(rules);
        let squares = start.squares.values().map(|&content| [content].into()).collect();
        let mut analysis = Analysis {
            rules,
            ground,
            found: Self { squares, stores: start.stores.into_keys().collect() },
            roots: FxHashMap::default(),
            runs: FxHashMap::default(),
            grown_at: start.squares.values().map(|_| 0).collect(),
            time: 0,
            fuel: Fuel(scope.fuel),
            stores_captures: rules.options.recycle_captures
                || rules.pieces.values().any(|piece| !piece.captured_as.is_empty()),
            has_grown: true,
        };
        while std::mem::take(&mut analysis.has_grown) {
            analysis.run_every_block(scope)?;
        }
        Ok(analysis.found)
    }

    /// What a square may hold. `None` is nothing.
    pub fn contents(&self, square: Square) -> impl Iterator<Item = Option<Piece>> {
        self.squares[square].iter().copied()
    }

    /// The answer to a question about a square, if it is the same for all that can stand there.
    pub fn answer(&self, square: Square, class: Class, mover: Player, rules: &Rules) -> Option<bool> {
        let mut answers = self.contents(square).map(|content| class.has(content, mover, rules));
        answers.next().filter(|&first| answers.all(|answer| answer == first))
    }

    /// Whether a player may ever have a piece of this type off the board.
    pub fn may_be_in_store(&self, owner: Player, kind: PieceType) -> bool {
        self.stores.contains(&(owner, kind))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Answer {
    square: Square,
    class: Class,
    holds: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedEffect {
    square: Square,
    effect: Effect,
    /// Whether it is queued on every path, and not only on some.
    is_certain: bool,
}

/// The abstract state at a node: what holds on all the paths to it.
#[derive(Clone, Default)]
struct PathFacts {
    answers: Vec<Answer>,
    /// Sorted by square. Of those on one square, the uncertain come first.
    effects: Vec<QueuedEffect>,
}

impl PathFacts {
    /// Merges in another path. On a square where the two queues differ, every effect becomes uncertain.
    fn join(&mut self, other: &Self) {
        self.answers.retain(|answer| other.answers.contains(answer));
        if self.effects == other.effects {
            return;
        }
        let mut squares: Vec<_> =
            self.effects.iter().chain(&other.effects).map(|queued| queued.square).collect();
        squares.sort();
        squares.dedup();
        let mut joined = Vec::with_capacity(self.effects.len());
        for square in squares {
            let (own, others) = (self.effects_on(square), other.effects_on(square));
            if own == others {
                joined.extend(own);
            } else {
                let uncertain =
                    own.iter().chain(others).map(|&queued| QueuedEffect { is_certain: false, ..queued });
                joined.extend(uncertain.collect::<BTreeSet<_>>());
            }
        }
        self.effects = joined;
    }

    fn effects_on(&self, square: Square) -> &[QueuedEffect] {
        let rest = &self.effects[self.effects.partition_point(|queued| queued.square < square)..];
        &rest[..rest.partition_point(|queued| queued.square == square)]
    }

    /// The fuel for a visit. It is quadratic, as the joining of answers and the applying of uncertain effects are.
    fn cost(&self) -> usize {
        NODE_COST + self.answers.len().pow(2) + EFFECT_PAIR_COST * self.effects.len().pow(2)
    }
}

/// A run would give the same result again, unless the contents of one of its squares have grown since it began.
struct Run {
    time: usize,
    squares: Vec<Square>,
}

struct Analysis<'a> {
    rules: &'a Rules,
    ground: &'a mut GroundRules,
    found: Occupancy,
    roots: FxHashMap<(BlockId, Player, Square), NodeId>,
    /// The latest run of each block, by piece and start.
    runs: FxHashMap<(BlockId, Piece, Square), Run>,
    /// Counts the runs.
    time: usize,
    /// For each square, the time at which its contents last grew.
    grown_at: Table<Square, usize>,
    fuel: Fuel,
    /// Whether a captured piece can come into a store.
    stores_captures: bool,
    has_grown: bool,
}

impl Analysis<'_> {
    /// One round: runs each block for each piece and square that is possible so far.
    fn run_every_block(&mut self, scope: Scope) -> Result<(), BlockId> {
        let rules = self.rules;
        for start in rules.board.live_squares() {
            let pieces: Vec<_> = self.found.contents(start).flatten().collect();
            for piece in pieces.into_iter().flat_map(|piece| as_movers(rules, piece)) {
                for block in &rules.pieces[piece.kind].moves {
                    self.run_in_scope(Origin { block: block.id, piece, start, is_drop: false }, scope)?;
                }
            }
        }
        let stored = self.found.stores.clone();
        for (owner, kind) in stored.into_iter().filter(|&(owner, _)| rules.roles[owner].pieces_move) {
            let piece = Piece::new(rules, owner, kind);
            for drop in &rules.pieces[kind].drops {
                for start in drop.starts(&rules.board, owner) {
                    self.run_in_scope(Origin { block: drop.block.id, piece, start, is_drop: true }, scope)?;
                }
            }
        }
        Ok(())
    }

    fn run_in_scope(&mut self, origin: Origin, scope: Scope) -> Result<(), BlockId> {
        let key = (origin.block, origin.piece, origin.start);
        let is_current = |run: &Run| run.squares.iter().all(|&square| self.grown_at[square] < run.time);
        if self.runs.get(&key).is_some_and(is_current) || (scope.omits)(self.rules.block(origin.block)) {
            return Ok(());
        }
        self.time += 1;
        let squares = self.run(origin, scope).filter(|_| !scope.time.is_spent()).ok_or(origin.block)?;
        self.runs.insert(key, Run { time: self.time, squares });
        Ok(())
    }

    /// Goes through a diagram in topological order, and records what its moves may do. Returns the squares that it
    /// has looked at, or `None` at a limit.
    fn run(&mut self, origin: Origin, scope: Scope) -> Option<Vec<Square>> {
        let mut squares = vec![origin.start];
        let mut pending = BTreeMap::from([(self.root(origin, scope)?, PathFacts::default())]);
        while let Some((id, mut facts)) = pending.pop_last() {
            self.fuel.spend(facts.cost())?;
            let mut successors = SmallVec::<[_; 2]>::new();
            match self.ground.diagrams()[id] {
                Node::End | Node::Hit => {}
                Node::Test { atom: Atom::Holds(square, class), yes, no } => {
                    squares.push(square);
                    let mut can_be = [false; 2];
                    for content in self.before(origin, &facts).contents(square) {
                        can_be[usize::from(class.has(content, origin.piece.owner, self.rules))] = true;
                    }
                    let is_taken =
                        |&(next, holds): &(NodeId, bool)| next != NodeId::END && can_be[usize::from(holds)];
                    let taken: SmallVec<[_; 2]> =
                        [(yes, true), (no, false)].into_iter().filter(is_taken).collect();
                    for (&(next, holds), mut facts) in
                        taken.iter().zip(std::iter::repeat_n(facts, taken.len()))
                    {
                        let answer = Answer { square, class, holds };
                        if !facts.answers.contains(&answer) {
                            facts.answers.push(answer);
                        }
                        successors.push((next, facts));
                    }
                }
                Node::Test { yes, no, .. } => successors.extend([(yes, facts.clone()), (no, facts)]),
                Node::Queue { square, effect, next } => {
                    squares.push(square);
                    let place = facts.effects.partition_point(|queued| queued.square <= square);
                    facts.effects.insert(place, QueuedEffect { square, effect, is_certain: true });
                    successors.push((next, facts));
                }
                Node::Add { step, next } => {
                    let step = self.ground.diagrams().ground_move(step);
                    squares.extend(step.legs.iter().flat_map(|&(from, to)| [from, to]));
                    let after = self.before(origin, &facts).apply(step);
                    self.record(after, origin.piece.owner)?;
                    facts.effects.clear();
                    successors.push((next, facts));
                }
            }
            for (next, facts) in successors.into_iter().filter(|&(next, _)| next != NodeId::END) {
                pending.entry(next).and_modify(|known| known.join(&facts)).or_insert(facts);
            }
        }
        squares.sort_unstable();
        squares.dedup();
        Some(squares)
    }

    fn root(&mut self, origin: Origin, scope: Scope) -> Option<NodeId> {
        let key @ (block, owner, start) = (origin.block, origin.piece.owner, origin.start);
        if let Some(&root) = self.roots.get(&key) {
            return Some(root);
        }
        let mut fuel = Fuel(scope.block_fuel);
        let known = |square, class| {
            origin.answer(square, class, self.rules).or_else(|| (scope.assumes)(square, class))
        };
        let root = self.ground.unroll(block, owner, start, &known, &mut fuel)?;
        self.fuel.spend(scope.block_fuel - fuel.0)?;
        self.roots.insert(key, root);
        Some(root)
    }

    fn before<'b>(&'b self, origin: Origin, facts: &'b PathFacts) -> BeforeMove<'b> {
        BeforeMove {
            rules: self.rules,
            found: &self.found,
            origin,
            facts,
            stores_captures: self.stores_captures,
        }
    }

    fn record(&mut self, after: AfterMove, captor: Player) -> Option<()> {
        for (square, contents) in after.squares {
            if contents.len() >= MOST_CONTENTS {
                return None;
            }
            self.fuel.spend(CONTENT_COST * (contents.len() + self.found.squares[square].len()))?;
            for content in contents {
                if self.found.squares[square].insert(content) {
                    (self.has_grown, self.grown_at[square]) = (true, self.time);
                }
            }
        }
        for piece in after.captured.into_iter().flatten() {
            let recycled = self.rules.options.recycle_captures.then_some((piece.owner, piece.kind));
            for stored in recycled.into_iter().chain(self.rules.to_hand(captor, piece)) {
                self.has_grown |= self.found.stores.insert(stored);
            }
        }
        Some(())
    }
}
