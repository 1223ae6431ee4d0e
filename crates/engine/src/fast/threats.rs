//! The attack tables: for a piece on a square, what it takes to strike each other square.

use zrf_rules::{Id, MoveType, Rules, Square, Table};

use super::{
    Engine, Set, Try,
    board::Cursor,
    pieces::{Code, tallies},
    simple::lines_of_fire,
    tables::{Body, Heat, Runnable},
};
use crate::ground::NodeId;

/// What turning one node of a diagram round costs, in ops of the interpreter.
const NODE_COST: isize = 80;
/// With more pairs of an owner and a type, it is quicker to go through the pieces.
const MOST_TALLIES: usize = 512;

/// For each target, owner and type, the squares from which such a piece may be able to strike it.
/// A square is taken out once it has proved harmless.
pub(super) struct Sources<const N: usize> {
    /// For each target, one set for each tally, or none as yet.
    by_target: Table<Square, Vec<Set<N>>>,
    /// Whether a type's moves test attributes, so that one piece's range says nothing of another's.
    is_changeable: Vec<Option<bool>>,
}

impl<const N: usize> Sources<N> {
    pub fn new(rules: &Rules) -> Self {
        Self {
            by_target: Table::filled(if N == 0 { 0 } else { rules.board.size() }, Vec::new()),
            is_changeable: vec![None; rules.pieces.len()],
        }
    }
}

pub(super) struct Attacker<const N: usize> {
    /// The squares that it may be able to strike. One is taken out when it proves safe.
    pub range: Set<N>,
    /// Those squares, sorted, each with its threat once that is known. With a block over budget, it has only those asked about.
    targets: Vec<(Square, Option<u32>)>,
    is_unbounded: bool,
    pub blocks: Box<[Runnable]>,
}

impl<const N: usize> Attacker<N> {
    pub fn harmless() -> Self {
        Self { range: Set::EMPTY, targets: Vec::new(), is_unbounded: false, blocks: Box::default() }
    }
}

/// The ways in which one piece can strike one square.
pub(super) struct Threat<const N: usize> {
    /// It strikes, and gives check, if the squares of any of these lines are empty.
    pub lines: Box<[(Set<N>, Option<MoveType>)]>,
    /// Whatever else must be run to know. The diagrams among these end in `Hit`.
    pub others: Box<[Runnable]>,
}

/// How to find out whether a piece strikes a square.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Never,
    Threat(usize),
    /// Run all the blocks of this attacker.
    Attacker(usize),
    /// Interpret all the blocks of the piece.
    Cold,
}

impl<const N: usize> Engine<'_, N> {
    /// The pieces of these owners that are not known to be unable to strike `target`.
    #[inline(always)]
    pub(super) fn suspects(&self, target: Square, owners: u64) -> Cursor<N> {
        let all = self.board.pieces_of(owners);
        if N == 0 || self.tables.sources.by_target[target].is_empty() {
            return all;
        }
        let (sources, types) = (&self.tables.sources.by_target[target], self.rules.pieces.len());
        let tallies =
            owners.trailing_zeros() as usize * types..(u64::BITS - owners.leading_zeros()) as usize * types;
        let pairs = sources
            .get(tallies.clone())
            .unwrap_or_default()
            .iter()
            .zip(self.board.by_type.get(tallies).unwrap_or_default());
        all.within(pairs.fold(Set::EMPTY, |found, (&sources, &pieces)| found | sources & pieces))
    }

    #[inline(always)]
    pub(super) fn aim(&mut self, code: Code, start: Square, target: Square) -> Try<Aim> {
        let aim = match self.tables.entry(code, self.tables.for_attacks(), start) {
            Some(entry) if N > 0 && !self.tables.attackers[entry].range.contains(target) => Aim::Never,
            Some(entry) => self.aim_of(entry, start, target),
            None => self.warm_attacker(code, start, target)?,
        };
        if N > 0 && matches!(aim, Aim::Never) {
            self.acquit(code, start, target);
        }
        Ok(aim)
    }

    #[inline]
    fn acquit(&mut self, code: Code, start: Square, target: Square) {
        let (rules, content, sources) = (self.rules, self.pieces[code], &mut self.tables.sources);
        let Some(piece) = content.piece else { return };
        let is_changeable = sources.is_changeable[piece.kind.index()].get_or_insert_with(|| {
            rules.pieces[piece.kind].moves.iter().any(|block| block.tests_attributes())
        });
        if !*is_changeable && tallies(rules) <= MOST_TALLIES {
            let sets = &mut sources.by_target[target];
            sets.resize(tallies(rules), Set::ALL);
            sets[content.tally as usize] &= !Set::of(start);
        }
    }

    #[inline(never)]
    fn warm_attacker(&mut self, code: Code, start: Square, target: Square) -> Try<Aim> {
        let selector = self.tables.for_attacks();
        let slot = match self.tables.heat(code, selector, start)? {
            Heat::Idle => return Ok(Aim::Never),
            Heat::Cold => return Ok(Aim::Cold),
            Heat::Due(slot) => slot,
        };
        let blocks = self.tables.ground(code, selector, start);
        let (mut targets, mut is_unbounded) = (Vec::new(), false);
        for block in &blocks {
            match block.body {
                Body::Diagram(root) => {
                    self.tables.diagrams.targets(root, |square| targets.push((square, None)))
                }
                Body::Code(_) | Body::Source(_) => is_unbounded = true,
            }
        }
        self.tables.credit -= NODE_COST * targets.len() as isize;
        targets.sort_unstable();
        targets.dedup();
        let range = if is_unbounded { Set::ALL } else { targets.iter().map(|&(square, _)| square).collect() };
        self.tables.attackers.push(Attacker { range, targets, is_unbounded, blocks: blocks.into() });
        let entry = self.tables.attackers.len() - 1;
        self.tables.fill(slot, entry);
        Ok(self.aim_of(entry, start, target))
    }

    #[inline]
    fn aim_of(&mut self, entry: usize, start: Square, target: Square) -> Aim {
        let attacker = &self.tables.attackers[entry];
        let place = attacker.targets.binary_search_by_key(&target, |&(square, _)| square);
        match place.map(|place| attacker.targets[place].1) {
            Ok(Some(threat)) => Aim::Threat(threat as usize),
            Err(_) if !attacker.is_unbounded => Aim::Never,
            _ if !self.tables.can_afford_more() => Aim::Attacker(entry),
            _ => self.work_out_threat(entry, start, target, place),
        }
    }

    #[cold]
    fn work_out_threat(
        &mut self,
        entry: usize,
        start: Square,
        target: Square,
        place: Result<usize, usize>,
    ) -> Aim {
        let (tables, ranks) = (&mut self.tables, self.rules.priorities.len() as u32);
        let attacker = &mut tables.attackers[entry];
        let (mut lines, mut others) = (Vec::new(), Vec::new());
        for &block in &attacker.blocks {
            let Body::Diagram(root) = block.body else {
                others.push(block);
                continue;
            };
            let (root, nodes) = tables.diagrams.strikes(root, start, target);
            tables.credit -= NODE_COST * nodes as isize;
            let always_checks = ranks == 0 || block.rank < ranks;
            match (N > 0 && always_checks).then(|| lines_of_fire(&tables.diagrams, root, target)).flatten() {
                Some(found) => lines.extend(found.into_iter().map(|line| (line, block.move_type))),
                None if root == NodeId::END => {}
                None => others.push(Runnable { body: Body::Diagram(root), ..block }),
            }
        }
        if lines.is_empty() && others.is_empty() {
            attacker.range &= !Set::of(target);
            attacker.targets.retain(|&(square, _)| square != target);
            return Aim::Never;
        }
        lines.dedup();
        let threat = tables.threats.len();
        tables.threats.push(Threat { lines: lines.into(), others: others.into() });
        match place {
            Ok(place) => attacker.targets[place].1 = Some(threat as u32),
            Err(place) => attacker.targets.insert(place, (target, Some(threat as u32))),
        }
        Aim::Threat(threat)
    }
}
