//! Runs one block in the current position, by walking its diagram or by interpreting its bytecode.
//!
//! Nothing here depends on the width of a bitboard. The board is reached through [`Host`].

mod budget;
mod cache;
mod index;
mod interpret;
mod intrinsic;
mod lower;

use std::sync::Arc;

use zrf_rules::{
    Id, MoveType, Player, PredicateId, Rules, Square,
    interpreter::{Effect, Piece},
    program::Add,
};

use self::interpret::PositionFlags;
pub use self::{
    cache::{BlockCache, Body, Runnable, Selector, Selectors},
    index::{EntryIndex, Miss, Slot},
};
use super::{
    Grounding, LimitExceeded, Try, Work,
    bitboard::WideBitboard,
    board::{Mailbox, NO_TEAM, PieceCode},
    moves::{Emitted, MoveStack},
};
use crate::ground::{Atom, Class, Node, NodeId};

/// The board that a block runs on.
pub trait Host {
    fn mailbox(&self) -> &Mailbox;
    fn intern(&mut self, piece: Piece) -> Try<PieceCode>;
    /// Answers `attacked?` or `defended?` for the piece whose block is running. That runs further blocks.
    fn test_attack(&mut self, runner: &mut BlockRunner, mover: Piece, test: AttackTest) -> Try<bool>;
    /// Whether a predicate holds for the player whose block is running. That may run further blocks too.
    fn test_predicate(
        &mut self,
        runner: &mut BlockRunner,
        mover: Player,
        id: PredicateId,
        is_attack_test: bool,
    ) -> Try<bool>;
}

/// An `attacked?` or `defended?`.
#[derive(Clone, Copy)]
pub struct AttackTest {
    pub square: Square,
    /// The only type of move that counts, if there is one.
    pub move_type: Option<MoveType>,
    pub is_defence: bool,
}

/// A piece that moves from a square, or that is dropped with the cursor there.
#[derive(Clone, Copy)]
pub struct Mover {
    pub piece: Piece,
    pub code: PieceCode,
    /// The team that the piece moves for.
    pub team: u8,
    pub start: Square,
}

impl Mover {
    /// The piece on a square, which must not be empty.
    #[inline]
    pub fn at(mailbox: &Mailbox, start: Square) -> Try<Self> {
        Self::new(mailbox, mailbox.squares[start], start)
    }

    /// A piece that need not stand on the square.
    #[inline]
    pub fn new(mailbox: &Mailbox, code: PieceCode, start: Square) -> Try<Self> {
        let info = &mailbox.pieces[code];
        Ok(Self { piece: info.piece.ok_or(LimitExceeded)?, code, team: info.team, start })
    }
}

/// What blocks are run for, and what becomes of the moves that they add.
pub struct Run<'m> {
    pub mover: Mover,
    pub purpose: Purpose<'m>,
    /// Inside an attack test, `attacked?` and `defended?` are false.
    pub is_attack_test: bool,
}

pub enum Purpose<'m> {
    /// The moves join the current batch.
    CollectMoves(&'m mut MoveStack),
    /// The same for a drop block.
    CollectDrops(&'m mut MoveStack),
    /// The first move that lands or captures on this square ends the run.
    FindAttack(Square),
    /// The first move of all ends the run.
    FindAny,
}

/// What runs have read. The check test uses it to tell which moves could change their results.
pub struct ReadSet {
    pub squares: WideBitboard,
    /// Whether a test has looked at the last move, at attacks or at the whole position, which any move may change.
    pub is_unbounded: bool,
    /// Whether squares are being recorded.
    pub is_recording: bool,
}

impl ReadSet {
    #[inline(always)]
    pub fn start_recording(&mut self) {
        *self = Self { squares: WideBitboard::EMPTY, is_unbounded: false, is_recording: true };
    }

    #[inline(always)]
    fn square(&mut self, mailbox: &Mailbox, square: Square) -> PieceCode {
        self.record(square);
        mailbox.squares[square]
    }

    #[inline(always)]
    fn holds(&mut self, mailbox: &Mailbox, square: Square, class: Class, mover: &Mover) -> bool {
        self.record(square);
        let team = mailbox.teams[square.index()];
        match class {
            Class::Empty => team == NO_TEAM,
            Class::Friend => team == mover.team,
            Class::Enemy => (team != NO_TEAM) & (team != mover.team),
            _ => class.has(mailbox.piece_at(square), mover.piece.owner, &mailbox.rules),
        }
    }

    #[inline(always)]
    fn record(&mut self, square: Square) {
        if self.is_recording {
            self.squares.insert(square);
        }
    }

    #[inline(always)]
    fn last_from(&mut self, mailbox: &Mailbox) -> Option<Square> {
        self.is_unbounded = true;
        mailbox.state.last_from
    }

    #[inline(always)]
    fn last_to(&mut self, mailbox: &Mailbox) -> Option<Square> {
        self.is_unbounded = true;
        mailbox.state.last_to
    }
}

/// The legs and effects of the moves being put together. An attack test stacks its runs on top of the run that asks.
#[derive(Default)]
struct Pending {
    legs: Vec<(Square, Square)>,
    effects: Vec<(Square, Effect)>,
}

/// Where one run's own part of [`Pending`] begins.
#[derive(Clone, Copy)]
struct Base {
    legs: usize,
    effects: usize,
}

pub struct BlockRunner {
    pub cache: BlockCache,
    pub work: Work,
    pub reads: ReadSet,
    pending: Pending,
    position_flags: PositionFlags,
}

impl BlockRunner {
    pub fn new(rules: Arc<Rules>, grounding: Grounding) -> Self {
        Self {
            cache: BlockCache::new(rules, grounding),
            work: Work::default(),
            reads: ReadSet { squares: WideBitboard::EMPTY, is_unbounded: false, is_recording: false },
            pending: Pending::default(),
            position_flags: PositionFlags::default(),
        }
    }

    /// Runs a block, and tells whether it found what the run is for.
    #[inline(never)]
    pub fn run(&mut self, host: &mut dyn Host, body: Body, run: &mut Run) -> Try<bool> {
        self.run_inline(host, body, run)
    }

    /// Runs each of some blocks to its end. It spares a call for each, which is as dear as a short walk.
    #[inline(never)]
    pub fn run_all(&mut self, host: &mut dyn Host, blocks: &[Runnable], run: &mut Run) -> Try<()> {
        for block in blocks {
            self.run_inline(host, block.body, run)?;
        }
        Ok(())
    }

    /// [`Self::run`] without a call, for loops over many short runs.
    #[inline(always)]
    pub fn run_inline(&mut self, host: &mut dyn Host, body: Body, run: &mut Run) -> Try<bool> {
        let base = Base { legs: self.pending.legs.len(), effects: self.pending.effects.len() };
        let is_found = match body {
            Body::Diagram(root) => self.walk(host, root, run, base),
            Body::Bytecode(address) => self.interpret(host, address, run, base),
            Body::Uncompiled(index) => {
                let address = self.cache.address(index as usize);
                self.interpret(host, address, run, base)
            }
        };
        self.pending.legs.truncate(base.legs);
        self.pending.effects.truncate(base.effects);
        is_found
    }

    /// Runs the mover's own move blocks that are `wanted`, until one finds what the run is for.
    pub fn run_move_blocks(
        &mut self,
        host: &mut dyn Host,
        run: &mut Run,
        wanted: &dyn Fn(&Rules, Runnable) -> bool,
    ) -> Try<bool> {
        let blocks = self.cache.move_blocks(run.mover.piece);
        self.work.charge(blocks.len())?;
        for index in blocks {
            let block = self.cache.block(index);
            if wanted(self.cache.rules(), block) && self.run(host, block.body, run)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn walk(&mut self, host: &mut dyn Host, mut id: NodeId, run: &mut Run, base: Base) -> Try<bool> {
        let mut mailbox = host.mailbox();
        while id != NodeId::END {
            id = match self.cache.diagrams()[id] {
                Node::Test { atom, yes, no } => {
                    let answer = match atom {
                        Atom::Holds(square, class) => self.reads.holds(mailbox, square, class, &run.mover),
                        Atom::LastFrom(square) => self.reads.last_from(mailbox) == Some(square),
                        Atom::LastTo(square) => self.reads.last_to(mailbox) == Some(square),
                        Atom::Attacked(square, move_type) | Atom::Defended(square, move_type) => {
                            let is_defence = matches!(atom, Atom::Defended(..));
                            let answer =
                                self.test_attack(host, run, AttackTest { square, move_type, is_defence })?;
                            mailbox = host.mailbox();
                            answer
                        }
                    };
                    if answer { yes } else { no }
                }
                Node::End => break,
                Node::Hit => return Ok(true),
                Node::Queue { square, effect, next } => {
                    self.pending.effects.push((square, effect));
                    next
                }
                Node::Add { step, next } => {
                    let step = self.cache.diagrams().ground_move(step);
                    let effects = &self.pending.effects[base.effects..];
                    if emit(mailbox, &step.add, &step.legs, effects, run, &mut self.reads, &mut self.work)? {
                        return Ok(true);
                    }
                    self.pending.effects.truncate(base.effects);
                    next
                }
            };
        }
        Ok(false)
    }

    fn test_attack(&mut self, host: &mut dyn Host, run: &Run, test: AttackTest) -> Try<bool> {
        if run.is_attack_test {
            return Ok(false);
        }
        self.reads.is_unbounded = true;
        host.test_attack(self, run.mover.piece, test)
    }
}

/// Carries out an `add`, and tells whether the run has found what it is for.
#[inline(never)]
fn emit(
    mailbox: &Mailbox,
    add: &Add,
    legs: &[(Square, Square)],
    effects: &[(Square, Effect)],
    run: &mut Run,
    reads: &mut ReadSet,
    work: &mut Work,
) -> Try<bool> {
    // A leg from an empty square is left out, and a move with no legs is no move.
    let mut exists = |from| reads.square(mailbox, from) != PieceCode::EMPTY;
    let (moves, dropped) = match run.purpose {
        Purpose::CollectMoves(ref mut moves) => (moves, None),
        Purpose::CollectDrops(ref mut moves) => (moves, Some(run.mover.code)),
        Purpose::FindAny => return Ok(legs.iter().any(|&(from, _)| exists(from))),
        Purpose::FindAttack(target) => {
            work.charge(legs.len())?;
            let captures = effects.contains(&(target, Effect::Capture))
                && !mailbox.rules.options.attacks_only_by_landing;
            return Ok(legs
                .iter()
                .any(|&(from, to)| (captures || to == target && from != to) && exists(from)));
        }
    };
    moves.collect(mailbox, &Emitted { add, legs, effects, dropped }, work)?;
    Ok(false)
}
