//! What is known of each piece on each square, built as play comes to need it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zrf_rules::{Id, MoveType, PieceType, Player, Rules, Square, interpreter::Piece, program::Block};

use super::{
    Grounding, LimitExceeded, Try,
    drops::{Dropper, Prepared},
    herd::SetwiseMoves,
    jumps::Jump,
    lower::{Lowered, Quick},
    mover::Mover,
    pieces::Code,
    threats::{Attacker, Sources, Threat},
};
use crate::ground::{Address, Class, Diagrams, Fuel, NodeId, Programs, Subject};

/// A slot counts its uses up to this. A higher value is this plus the number of its entry.
const HOT: u32 = 6;
/// What one block and one entry may cost, in ops of the interpreter.
const BLOCK_BUDGET: usize = 150_000;
const ENTRY_BUDGET: usize = 2_000_000;
/// What an entry costs beyond its unrolling.
const ENTRY_COST: isize = 1_000;
const NEW_NODE_COST: usize = 100;
/// The cost of compiling an op and finding what is live there.
const COMPILE_COST: usize = 30;
/// A block that was over budget this often is not tried again.
const MOST_FAILURES: u8 = 3;
/// These keep the tables of one engine within about 200 MB.
const MOST_NODES: usize = 1_500_000;
const MOST_ENTRIES: usize = 150_000;
const MOST_SLOTS: usize = 12_000_000;

/// A block, ready to run for one owner.
#[derive(Clone, Copy)]
pub(super) struct Runnable {
    pub body: Body,
    pub move_type: Option<MoveType>,
    pub rank: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Body {
    Code(Address),
    Diagram(NodeId),
    /// The block at this place in `blocks`, which is compiled when it is first run.
    Source(u32),
}

/// Which blocks are wanted: those of a rank, or of a move type. The last one stands for attacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Selector(pub usize);

pub(super) struct Tables<'r, const N: usize> {
    rules: &'r Rules,
    grounding: Grounding,
    pub programs: Programs<'r>,
    pub lowered: Lowered,
    pub diagrams: Diagrams<'r>,
    /// Earned by interpreting and spent on unrolling, so that a short run is never slowed much.
    pub credit: isize,

    /// For each code and selector, where its row of slots begins. Row 0 is none yet.
    rows: Vec<u32>,
    selectors: usize,
    /// One for each square of each row.
    slots: Vec<u32>,
    /// Entry 0 of each kind has no moves.
    pub movers: Vec<Mover<N>>,
    pub attackers: Vec<Attacker<N>>,
    pub jumps: Vec<Jump>,
    /// For each selector.
    pub herds: Vec<Vec<SetwiseMoves<N>>>,
    pub threats: Vec<Threat<N>>,
    pub sources: Sources<N>,
    pub droppers: Vec<Vec<Dropper<'r, N>>>,

    /// The `moves` blocks of every owner and type so far.
    pub blocks: Vec<Runnable>,
    block_sources: Vec<(&'r Block, Player)>,
    blocks_by_type: FxHashMap<(Player, PieceType), Range<usize>>,
    /// For each code, its piece, and its blocks once they are listed.
    codes: Vec<Option<(Piece, Option<Range<usize>>)>>,
    roots: FxHashMap<(Address, Code, Square), Option<NodeId>>,
    failures: FxHashMap<Address, u8>,
}

impl<'r, const N: usize> Tables<'r, N> {
    pub fn new(rules: &'r Rules, grounding: Grounding) -> Self {
        let selectors = rules.priorities.len() + 1 + rules.names.move_types.len() + 1;
        let droppers = rules.pieces.iter().flat_map(|(kind, piece)| {
            piece.drops.iter().map(move |source| Dropper { kind, source, prepared: None })
        });
        let droppers: Vec<_> = droppers.collect();
        let (squares, diagrams) = (rules.board.size(), Diagrams::new());
        Self {
            rules,
            grounding,
            programs: Programs::default(),
            lowered: Lowered::new(rules),
            credit: 0,
            rows: vec![0; selectors],
            selectors,
            // After row 0 comes one for all that have no blocks.
            slots: [vec![0; squares], vec![HOT; squares]].concat(),
            movers: vec![Mover::idle()],
            herds: (0..selectors).map(|_| Vec::new()).collect(),
            diagrams,
            sources: Sources::new(rules),
            attackers: vec![Attacker::harmless()],
            jumps: Vec::new(),
            threats: Vec::new(),
            droppers: rules
                .roles
                .values()
                .map(|role| if role.pieces_move { droppers.clone() } else { Vec::new() })
                .collect(),
            blocks: Vec::new(),
            block_sources: Vec::new(),
            blocks_by_type: FxHashMap::default(),
            codes: vec![None],
            roots: FxHashMap::default(),
            failures: FxHashMap::default(),
        }
    }

    /// Makes room for the next code.
    pub fn admit(&mut self, piece: Piece) -> Try<()> {
        (self.rows.len() < MOST_SLOTS).then_some(()).ok_or(LimitExceeded)?;
        self.rows.resize(self.rows.len() + self.selectors, 0);
        self.codes.push(Some((piece, None)));
        Ok(())
    }

    /// The selectors to try in turn, until one has a move.
    #[inline(always)]
    pub fn selectors(&self, wanted: Option<MoveType>) -> Range<usize> {
        let ranks = self.rules.priorities.len() + 1;
        wanted.map_or(0..ranks, |wanted| ranks + wanted.index()..ranks + wanted.index() + 1)
    }

    #[inline(always)]
    pub fn for_attacks(&self) -> Selector {
        Selector(self.selectors - 1)
    }

    #[inline]
    pub fn selects(&self, selector: Selector, block: Runnable) -> bool {
        let ranks = self.rules.priorities.len() + 1;
        block.rank as usize == selector.0
            || block.move_type.is_some_and(|move_type| ranks + move_type.index() == selector.0)
            || selector == self.for_attacks()
    }

    /// The number of an entry that has been built.
    #[inline(always)]
    pub fn entry(&self, code: Code, selector: Selector, square: Square) -> Option<usize> {
        let row = self.rows[code.0 as usize * self.selectors + selector.0];
        self.slots[row as usize + square.index()].checked_sub(HOT).map(|entry| entry as usize)
    }

    /// Counts a use of a slot with no entry.
    pub fn heat(&mut self, code: Code, selector: Selector, square: Square) -> Try<Heat> {
        let index = code.0 as usize * self.selectors + selector.0;
        if self.rows[index] == 0 {
            let blocks = self.blocks_of(code);
            let has_blocks = self.blocks[blocks].iter().any(|&block| self.selects(selector, block));
            self.rows[index] = if has_blocks { self.new_row()? } else { self.rules.board.size() } as u32;
        }
        let slot = self.rows[index] as usize + square.index();
        if self.slots[slot] == HOT || !self.rules.board.is_live(square) {
            self.slots[slot] = HOT;
            return Ok(Heat::Idle);
        }
        Ok(if self.is_due(slot) { Heat::Due(slot) } else { Heat::Cold })
    }

    pub fn fill(&mut self, slot: usize, entry: usize) {
        self.slots[slot] = HOT + entry as u32;
        self.credit -= ENTRY_COST;
    }

    pub fn can_afford_more(&self) -> bool {
        (self.credit > 0 || self.grounding == Grounding::Eager)
            && self.diagrams.len() < MOST_NODES
            && self.movers.len()
                + self.attackers.len()
                + self.threats.len()
                + (self.roots.len() + self.jumps.len()) / 8
                < MOST_ENTRIES
    }

    /// The `moves` blocks of a piece, as places in `blocks`.
    #[inline]
    pub fn blocks_of(&mut self, code: Code) -> Range<usize> {
        match self.codes[code.0 as usize].clone() {
            None => 0..0,
            Some((_, Some(blocks))) => blocks,
            Some((piece, None)) => self.list_blocks(code, piece),
        }
    }

    /// The selected blocks of a piece on a square, unrolled where the budget allows. Those without moves are left out.
    pub fn ground(&mut self, code: Code, selector: Selector, start: Square) -> Vec<Runnable> {
        let (rules, mut left) = (self.rules, ENTRY_BUDGET);
        let Some((piece, _)) = self.codes[code.0 as usize] else { return Vec::new() };
        let known =
            |square, class: Class| (square == start).then(|| class.has(Some(piece), piece.owner, rules));
        let mut grounded = Vec::new();
        for index in self.blocks_of(code) {
            if self.selects(selector, self.blocks[index]) {
                let (address, block) = (self.address(index), self.blocks[index]);
                let root = self.roots.get(&(address, code, start)).copied().unwrap_or_else(|| {
                    self.unroll(
                        Subject { code: address, owner: piece.owner, start, known: &known },
                        &mut left,
                    )
                });
                self.roots.insert((address, code, start), root);
                if root != Some(NodeId::END) {
                    grounded.push(Runnable { body: root.map_or(block.body, Body::Diagram), ..block });
                }
            }
        }
        grounded
    }

    /// Compiles the code that a stub stands for, and makes the stub jump there.
    #[cold]
    pub fn fill_in(&mut self, stub: Address, owner: Player) {
        let target = self.programs.fill_in(self.rules, stub, owner);
        self.lowered.catch_up(self.rules, &self.programs.ops, owner);
        self.lowered.ops[stub as usize] = Quick::Jump(target);
        self.credit -= (COMPILE_COST * self.programs.ops.len().saturating_sub(target as usize)) as isize;
    }

    /// The code of a `moves` block.
    #[inline(never)]
    pub fn address(&mut self, index: usize) -> Address {
        if let Body::Code(address) = self.blocks[index].body {
            return address;
        }
        let (address, (block, owner)) = (self.programs.ops.len() as Address, self.block_sources[index]);
        self.blocks[index] = self.compile(block, owner);
        address
    }

    pub fn dropper(&mut self, owner: Player, index: usize) -> Try<Prepared<N>> {
        let Dropper { source, prepared, .. } = self.droppers[owner.index()][index];
        if let Some(prepared) = prepared {
            return Ok(prepared);
        }
        let (block, row) = (self.compile(&source.block, owner), self.new_row()?);
        let prepared = Prepared::new(self.rules, source, owner, block, row);
        self.droppers[owner.index()][index].prepared = Some(prepared);
        Ok(prepared)
    }

    /// What to run for a drop on one square. Here a slot holds a node, and `HIT` if the block is over budget.
    #[inline]
    pub fn drop_body(
        &mut self,
        &Prepared { block, row, .. }: &Prepared<N>,
        owner: Player,
        start: Square,
    ) -> Body {
        let slot = row + start.index();
        if let (..HOT, Body::Code(code)) = (self.slots[slot], block.body)
            && self.is_due(slot)
        {
            let root =
                self.unroll(Subject { code, owner, start, known: &|_, _| None }, &mut { ENTRY_BUDGET });
            self.credit -= ENTRY_COST / 2;
            self.slots[slot] = HOT + root.unwrap_or(NodeId::HIT).0;
        }
        self.slots[slot]
            .checked_sub(HOT)
            .map(NodeId)
            .filter(|&root| root != NodeId::HIT)
            .map_or(block.body, Body::Diagram)
    }

    fn is_due(&mut self, slot: usize) -> bool {
        self.slots[slot] = (self.slots[slot] + 1).min(HOT - 1);
        (self.slots[slot] == HOT - 1 || self.grounding == Grounding::Eager) && self.can_afford_more()
    }

    fn new_row(&mut self) -> Try<usize> {
        let row = self.slots.len();
        (row < MOST_SLOTS).then_some(()).ok_or(LimitExceeded)?;
        self.slots.resize(row + self.rules.board.size(), 0);
        Ok(row)
    }

    fn unroll(&mut self, subject: Subject, left: &mut usize) -> Option<NodeId> {
        let failures = self.failures.entry(subject.code).or_default();
        let allowed = Some(BLOCK_BUDGET.min(*left)).filter(|_| *failures < MOST_FAILURES)?;
        let (mut budget, nodes, ops) = (Fuel(allowed), self.diagrams.len(), self.programs.whole_ops);
        let root = self.diagrams.unroll(self.rules, &mut self.programs, subject, &mut budget);
        *failures += u8::from(root.is_none() && allowed == BLOCK_BUDGET);
        *left -= allowed - budget.0;
        let growth =
            COMPILE_COST * (self.programs.whole_ops - ops) + NEW_NODE_COST * (self.diagrams.len() - nodes);
        self.credit -= (allowed - budget.0 + growth) as isize;
        root
    }

    #[cold]
    fn list_blocks(&mut self, code: Code, piece: Piece) -> Range<usize> {
        let key = (piece.owner, piece.kind);
        let blocks = self.blocks_by_type.get(&key).cloned().unwrap_or_else(|| {
            let first = self.blocks.len();
            for block in &self.rules.pieces[piece.kind].moves {
                let (body, rank) =
                    (Body::Source(self.blocks.len() as u32), self.rules.rank(block.move_type) as u32);
                self.blocks.push(Runnable { body, move_type: block.move_type, rank });
                self.block_sources.push((block, piece.owner));
            }
            first..self.blocks.len()
        });
        self.blocks_by_type.insert(key, blocks.clone());
        self.codes[code.0 as usize] = Some((piece, Some(blocks.clone())));
        blocks
    }

    fn compile(&mut self, block: &'r Block, owner: Player) -> Runnable {
        let body = Body::Code(self.programs.sketch(self.rules, block, owner));
        self.lowered.catch_up(self.rules, &self.programs.ops, owner);
        Runnable { body, move_type: block.move_type, rank: self.rules.rank(block.move_type) as u32 }
    }
}

/// What to do about a slot with no entry.
pub(super) enum Heat {
    /// The piece has no such blocks, or stands on a killed square. Entry 0 will do.
    Idle,
    /// Interpret its blocks.
    Cold,
    /// Build an entry for this slot.
    Due(usize),
}
