//! The attack tables: for a piece on a square, what it takes to attack each other square.

use zrf_rules::{MoveType, PieceType, Rules, Square, Table, program::Block};

use crate::{
    fast::{
        Try,
        bitboard::{Bitboard, WIDEST, WideBitboard},
        blocks::{BlockCache, Body, EntryIndex, Miss, Mover, Runnable},
        board::{Board, Mailbox, PieceScan},
        piece_index_count,
        tables::{Line, MOST_PATH_NODES, Passage},
    },
    ground::{Diagrams, NodeId},
};

/// The time that it takes to go through one node of a diagram for its attacks.
const NODE_COST: usize = 80;
/// With more piece indices than this, it is quicker to go through the pieces than through a bitboard for each.
const MOST_PIECE_INDICES: usize = 512;

/// A piece on a square.
struct Attacker {
    /// The squares that it may be able to attack. One is taken out when that proves impossible.
    range: WideBitboard,
    /// Those squares, sorted, each with its threat once that is known. If unbounded, it has only those asked about.
    targets: Vec<(Square, Option<u32>)>,
    /// Whether a block is over budget, and so may attack any square.
    is_unbounded: bool,
    /// Whether its type has the same range whatever its attributes. Only then does it tell anything about the sources.
    is_typical: bool,
    blocks: Box<[Runnable]>,
}

/// The ways in which one piece can attack one square.
pub struct Threat<const N: usize> {
    pub lines: Box<[AttackLine<N>]>,
    /// Whatever else must be run to know. The diagrams among these end in `Hit`.
    pub others: Box<[Runnable]>,
}

/// The piece attacks, and gives check, if this line is open. That of a leap has no squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AttackLine<const N: usize> {
    pub line: Line<N>,
    pub move_type: Option<MoveType>,
}

/// How to find out whether a piece attacks a square.
#[derive(Clone, Copy)]
pub enum Lookup {
    /// It cannot.
    Never,
    /// By this entry of the threats.
    Threat(usize),
    /// By running the unrolled blocks of this attacker.
    Attacker(usize),
    /// By interpreting the piece's blocks.
    Cold,
}

pub struct AttackTables<const N: usize> {
    index: EntryIndex,
    attackers: Vec<Attacker>,
    pub threats: Vec<Threat<N>>,
    /// For each target and piece index, the squares from which such a piece may be able to attack it. A square is
    /// taken out when that proves impossible. A target has no bitboards until then.
    sources: Table<Square, Vec<Bitboard<N>>>,
    /// Whether a type's moves test attributes, so that one piece's range says nothing of another's.
    tests_attributes: Table<PieceType, Option<bool>>,
}

impl<const N: usize> AttackTables<N> {
    pub fn new(rules: &Rules) -> Self {
        Self {
            index: EntryIndex::new(rules.board.size(), 1),
            attackers: vec![Attacker::new(&[], Vec::new())],
            threats: Vec::new(),
            sources: Table::filled(if N == 0 { 0 } else { rules.board.size() }, Vec::new()),
            tests_attributes: Table::filled(rules.pieces.len(), None),
        }
    }

    /// The pieces of these owners, apart from those known to be unable to attack `target`.
    #[inline(always)]
    pub fn possible_attackers(&self, board: &Board<N>, target: Square, owners: u64) -> PieceScan<N> {
        let all = board.mobile_pieces(owners);
        if N == 0 || self.sources[target].is_empty() {
            return all;
        }
        let types = board.mailbox.rules.pieces.len();
        let (first_owner, end_owner) = (owners.trailing_zeros(), u64::BITS - owners.leading_zeros());
        let piece_indices = first_owner as usize * types..end_owner as usize * types;
        let sources = self.sources[target].get(piece_indices.clone()).unwrap_or_default();
        let pieces = board.by_piece_index.get(piece_indices).unwrap_or_default();
        all.within(
            sources.iter().zip(pieces).fold(Bitboard::EMPTY, |found, (&from, &pieces)| found | from & pieces),
        )
    }

    /// How to find out whether the piece on `start` attacks `target`. The tables grow as the budget allows.
    #[inline(always)]
    pub fn look_up(
        &mut self,
        mailbox: &Mailbox,
        cache: &mut BlockCache,
        start: Square,
        target: Square,
    ) -> Try<Lookup> {
        let lookup = match self.index.get(mailbox.squares[start], 0, start) {
            Some(entry) if N > 0 && !self.attackers[entry].range.contains(target) => {
                if !self.attackers[entry].is_typical {
                    return Ok(Lookup::Never);
                }
                Lookup::Never
            }
            Some(entry) => self.look_up_target(cache, entry, start, target),
            None => self.build_if_hot(cache, Mover::at(mailbox, start)?, target)?,
        };
        if N > 0 && matches!(lookup, Lookup::Never) {
            self.remove_source(mailbox, start, target);
        }
        Ok(lookup)
    }

    /// The unrolled blocks that decide a look-up, beyond its lines.
    #[inline]
    pub fn blocks_to_run(&self, lookup: Lookup) -> &[Runnable] {
        match lookup {
            Lookup::Threat(threat) => &self.threats[threat].others,
            Lookup::Attacker(entry) => &self.attackers[entry].blocks,
            Lookup::Never | Lookup::Cold => &[],
        }
    }

    #[inline(never)]
    fn remove_source(&mut self, mailbox: &Mailbox, start: Square, target: Square) {
        let (rules, info) = (&*mailbox.rules, mailbox.info_at(start));
        let Some(piece) = info.piece else { return };
        if !self.tests_attributes(rules, piece.kind) && piece_index_count(rules) <= MOST_PIECE_INDICES {
            let sources = &mut self.sources[target];
            sources.resize(piece_index_count(rules), Bitboard::ALL);
            sources[info.piece_index as usize] &= !Bitboard::of(start);
        }
    }

    fn tests_attributes(&mut self, rules: &Rules, kind: PieceType) -> bool {
        *self.tests_attributes[kind]
            .get_or_insert_with(|| rules.pieces[kind].moves.iter().any(Block::tests_attributes))
    }

    #[inline(never)]
    fn build_if_hot(&mut self, cache: &mut BlockCache, mover: Mover, target: Square) -> Try<Lookup> {
        let slot = match self.index.miss(cache, mover, None)? {
            Miss::NoMoves => return Ok(Lookup::Never),
            Miss::Cold => return Ok(Lookup::Cold),
            Miss::Hot(slot) => slot,
        };
        let entry = self.attackers.len();
        let is_typical = !self.tests_attributes(cache.rules(), mover.piece.kind);
        self.attackers.push(Attacker { is_typical, ..Attacker::build(cache, mover) });
        self.index.fill(cache, slot, entry);
        Ok(self.look_up_target(cache, entry, mover.start, target))
    }

    #[inline]
    fn look_up_target(
        &mut self,
        cache: &mut BlockCache,
        entry: usize,
        start: Square,
        target: Square,
    ) -> Lookup {
        let attacker = &self.attackers[entry];
        match attacker.find(target).map(|index| attacker.targets[index].1) {
            Ok(Some(threat)) => Lookup::Threat(threat as usize),
            Err(_) if !attacker.is_unbounded => Lookup::Never,
            _ => self.build_threat(cache, entry, start, target),
        }
    }

    #[inline(never)]
    fn build_threat(
        &mut self,
        cache: &mut BlockCache,
        entry: usize,
        start: Square,
        target: Square,
    ) -> Lookup {
        if !cache.can_build_more() {
            return Lookup::Attacker(entry);
        }
        let (attacker, index) = (&mut self.attackers[entry], self.threats.len());
        let Some(threat) = attacker.build_threat(cache, start, target, index, N > 0) else {
            return Lookup::Never;
        };
        let resized = |&AttackLine { line, move_type }: &AttackLine<WIDEST>| AttackLine {
            line: line.resized(),
            move_type,
        };
        self.threats
            .push(Threat { lines: threat.lines.iter().map(resized).collect(), others: threat.others });
        Lookup::Threat(index)
    }
}

impl Attacker {
    fn new(targets: &[Square], blocks: Vec<Runnable>) -> Self {
        let is_unbounded = blocks.iter().any(|block| !matches!(block.body, Body::Diagram(_)));
        Self {
            range: if is_unbounded { Bitboard::ALL } else { targets.iter().copied().collect() },
            targets: targets.iter().map(|&square| (square, None)).collect(),
            is_unbounded,
            is_typical: true,
            blocks: blocks.into(),
        }
    }

    fn build(cache: &mut BlockCache, mover: Mover) -> Self {
        let (blocks, mut targets) = (cache.unroll_moves(mover, None), Vec::new());
        for block in &blocks {
            if let Body::Diagram(root) = block.body {
                targets.extend(cache.diagrams().targets(root));
            }
        }
        cache.budget.spend(NODE_COST * targets.len());
        targets.sort_unstable();
        targets.dedup();
        Self::new(&targets, blocks)
    }

    #[inline]
    fn find(&self, target: Square) -> Result<usize, usize> {
        self.targets.binary_search_by_key(&target, |&(square, _)| square)
    }

    /// Works out the threat to one target, and notes that it will have this `index`. `None` if there is none.
    fn build_threat(
        &mut self,
        cache: &mut BlockCache,
        start: Square,
        target: Square,
        index: usize,
        has_bitboards: bool,
    ) -> Option<Threat<WIDEST>> {
        let listed_ranks = cache.rules().priorities.len() as u32;
        let counts_effects = !cache.rules().options.attacks_only_by_landing;
        let (mut lines, mut others) = (Vec::new(), Vec::new());
        for &block in &self.blocks {
            let Body::Diagram(root) = block.body else {
                others.push(block);
                continue;
            };
            let condition = cache.ground.diagrams_mut().attack_condition(root, start, target, counts_effects);
            cache.budget.spend(NODE_COST * condition.source_nodes);
            // A move of a type that `move-priorities` leaves out gives check only in some positions.
            let always_checks = listed_ranks == 0 || block.rank < listed_ranks;
            if has_bitboards
                && always_checks
                && let Some(found) = attack_lines(cache.diagrams(), condition.root, target)
            {
                lines.extend(found.into_iter().map(|line| AttackLine { line, move_type: block.move_type }));
            } else if condition.root != NodeId::END {
                others.push(Runnable { body: Body::Diagram(condition.root), ..block });
            }
        }
        if lines.is_empty() && others.is_empty() {
            self.range &= !Bitboard::of(target);
            self.targets.retain(|&(square, _)| square != target);
            return None;
        }
        match self.find(target) {
            Ok(place) => self.targets[place].1 = Some(index as u32),
            Err(place) => self.targets.insert(place, (target, Some(index as u32))),
        }
        cache.budget.entries += 1;
        lines.dedup();
        Some(Threat { lines: lines.into(), others: others.into() })
    }
}

/// The lines of which one must be open for an attack, if nothing else matters to it.
fn attack_lines(diagrams: &Diagrams, condition: NodeId, target: Square) -> Option<Vec<Line<WIDEST>>> {
    let mut passages = Vec::new();
    diagrams.paths(condition, MOST_PATH_NODES, |path, _| {
        passages.push(Passage::of(path, target)?);
        Some(())
    })?;
    Some(Line::merged(&passages))
}
