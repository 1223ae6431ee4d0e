//! Legal move generation, and playing a step.

mod bulk;
mod chains;
mod check;
mod completion;
mod drops;
mod legality;
mod pieces;
mod random;

use std::sync::Arc;

use zrf_rules::{
    Passing, Rules, Square,
    interpreter::{Move, Piece, Position},
};

use self::{check::Pin, random::DropTurns};
use super::{
    Grounding, Try,
    attacks::{AttackDetector, AttackTables},
    blocks::{BlockRunner, Mover, Purpose, Run, Runnable},
    board::Board,
    moves::{MoveDecoder, MoveStack, PackedMove},
    restrictions::Restrictions,
    tables::{DropSets, DropTables, MoveTables},
};

/// What becomes of the steps that are generated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    List,
    /// Those that surely end the turn are only counted. That is bulk counting for perft, and it also tells cheaply
    /// whether there is a move at all.
    Count,
}

/// A board, with all that it takes to generate its moves.
pub struct MoveGenerator<const N: usize> {
    pub board: Board<N>,
    pub moves: MoveStack,
    pub runner: BlockRunner,
    pub tables: MoveTables<N>,
    pub attacks: AttackTables<N>,
    drops: DropTables,
    drop_sets: DropSets<N>,
    restrictions: Restrictions,
    drop_turns: DropTurns<N>,
    has_shared_pieces: bool,
    reads_move_facts: bool,
    /// Whether a goal is asking for the legal steps.
    is_looking_ahead: bool,
    /// The pins of the position whose moves are being generated. It is kept here for its allocation.
    pins: Vec<Pin<N>>,
}

impl<const N: usize> MoveGenerator<N> {
    pub fn new(rules: Arc<Rules>, grounding: Grounding) -> Self {
        let runner = BlockRunner::new(rules.clone(), grounding);
        let has_shared_pieces = rules.pieces.values().any(|piece| piece.is_shared);
        Self {
            moves: MoveStack::default(),
            tables: MoveTables::new(&runner.cache),
            drops: DropTables::new(&rules),
            attacks: AttackTables::new(&rules),
            drop_sets: DropSets::new(&rules),
            restrictions: Restrictions::new(&rules),
            drop_turns: DropTurns::new(&rules),
            has_shared_pieces,
            reads_move_facts: rules.reads_move_facts(),
            is_looking_ahead: false,
            pins: Vec::new(),
            board: Board::new(rules),
            runner,
        }
    }

    /// Sets up a position, whatever state an exceeded limit has left the generator in.
    /// The board must be the current one, except on the `changed` squares.
    pub fn load(&mut self, position: &Position, changed: impl Iterator<Item = Square>) -> Try<()> {
        self.runner.work.reset();
        self.runner.reads.is_recording = false;
        self.is_looking_ahead = false;
        self.moves.clear();
        self.board.load(position, changed)
    }

    pub fn decoder(&self) -> MoveDecoder<'_> {
        MoveDecoder { mailbox: &self.board.mailbox, moves: &self.moves, templates: &self.tables.templates }
    }

    /// Appends the legal steps to the list, and gives the number of those that were only counted.
    #[inline(always)]
    pub fn legal_steps(&mut self, mode: Mode) -> Try<u64> {
        let (options, first) = (self.board.mailbox.rules.options, self.moves.list.len());
        if options.selection_screen {
            return Ok(0);
        }
        let mut counted = self.piece_steps(mode)?;
        // The steps that were only counted are chains of one.
        if options.maximal_captures && self.keep_longest_chains(first)? > 1 {
            counted = 0;
        }
        let is_stuck = counted == 0 && self.moves.list.len() == first;
        let may_pass = match (self.board.mailbox.state.chain, options.pass_turn) {
            (Some(_), _) => options.pass_partial,
            (None, Passing::Never) => false,
            (None, Passing::Always) => !self.is_in_check()?,
            (None, Passing::WhenStuck) => is_stuck && !self.is_in_check()?,
            (None, Passing::Forced) => is_stuck && self.can_another_turn_move()? && !self.is_in_check()?,
        };
        if may_pass && !(self.has_restrictions() && self.is_forbidden(PackedMove::Pass)?) {
            self.moves.list.push(PackedMove::Pass);
        }
        Ok(counted)
    }

    #[inline(never)]
    pub fn has_legal_step(&mut self) -> Try<bool> {
        self.has_any(Self::legal_steps)
    }

    /// Whether the piece in a chain has a step to go on with. Restrictions do not count here: a chain that could go on
    /// only against them is forbidden from its start.
    #[inline(never)]
    pub fn can_continue(&mut self) -> Try<bool> {
        self.has_any(Self::check_free_steps)
    }

    /// Whether a way of generating steps yields one.
    #[inline(always)]
    fn has_any(&mut self, generate: fn(&mut Self, Mode) -> Try<u64>) -> Try<bool> {
        let frame = self.moves.frame();
        let has_step = generate(self, Mode::Count)? > 0 || self.moves.list.len() > frame.list;
        self.moves.pop_to(frame);
        Ok(has_step)
    }

    /// Plays a legal step: within its chain if that can go on, and else up to the next turn.
    #[inline(always)]
    pub fn play(&mut self, step: PackedMove) -> Try<()> {
        if self.reads_move_facts {
            return self.play_and_update(step).map(drop);
        }
        if self.surely_ends_turn(step) {
            self.board.move_pieces(step, &self.moves, &self.tables.templates, &mut self.runner.work)?;
        } else {
            self.play_partial(step)?;
            if self.can_continue()? {
                return Ok(());
            }
        }
        self.board.mailbox.end_turn();
        Ok(())
    }

    /// Whether the player to move has a royal piece attacked.
    #[inline(never)]
    pub fn is_in_check(&mut self) -> Try<bool> {
        let player = self.board.mailbox.turn().player;
        if self.board.mailbox.rules.roles[player].royal.is_empty() {
            return Ok(false);
        }
        AttackDetector { board: &mut self.board, tables: &mut self.attacks }
            .is_in_check(&mut self.runner, player)
    }

    /// The royal pieces of the player to move that are in check.
    pub fn checked_pieces(&mut self) -> Try<Vec<Piece>> {
        let (player, mut checked) = (self.board.mailbox.turn().player, Vec::new());
        let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let mut royals = attacks.board.royal_pieces(player);
        while let Some(square) = royals.next(&attacks.board.mailbox) {
            let info = *attacks.board.mailbox.info_at(square);
            if info.is_royal && attacks.is_check_on(&mut self.runner, square, player)? {
                checked.extend(info.piece);
            }
        }
        Ok(checked)
    }

    /// The pseudo-legal moves that a piece would have in its repeating turns if it stood on a square.
    pub fn moves_from(&mut self, piece: Piece, start: Square) -> Try<Vec<Move>> {
        let (checkpoint, frame) = (self.board.checkpoint(), self.moves.frame());
        let code = self.board.mailbox.intern(piece)?;
        self.board.set(start, code);
        self.moves.begin_batch();
        let is_in_some_turn = |rules: &Rules, block: Runnable| {
            let mut turns = rules.turns[rules.repeat_from..].iter().filter(|turn| turn.owner == piece.owner);
            turns.any(|turn| turn.move_type.is_none() || turn.move_type == block.move_type)
        };
        self.interpret_blocks(Mover::at(&self.board.mailbox, start)?, &is_in_some_turn)?;
        let moves = self.moves.decode_batch(&self.board.mailbox);
        self.moves.pop_to(frame);
        self.board.restore(&checkpoint);
        Ok(moves)
    }

    /// Adds the moves of a piece's `wanted` blocks to the batch, without the tables.
    fn interpret_blocks(&mut self, mover: Mover, wanted: &dyn Fn(&Rules, Runnable) -> bool) -> Try<()> {
        let mut host = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let mut run = Run { mover, purpose: Purpose::CollectMoves(&mut self.moves), is_attack_test: false };
        self.runner.run_move_blocks(&mut host, &mut run, wanted).map(|_| ())
    }

    /// Moves the pieces without ending the turn. It is a call, which keeps the code of the rarer callers small.
    #[inline(never)]
    fn move_pieces(&mut self, step: PackedMove) -> Try<()> {
        self.board.move_pieces(step, &self.moves, &self.tables.templates, &mut self.runner.work)
    }

    /// Whether any turn still to come has a move. If none has, passes would only go round and round.
    #[inline(never)]
    fn can_another_turn_move(&mut self) -> Try<bool> {
        let (rules, current) = (&self.board.mailbox.rules, self.board.mailbox.state.turn);
        let mut has_step = false;
        // The next turn is the likeliest to have a move.
        for turn in (current + 1..rules.turns.len() as u32).chain(rules.repeat_from as u32..current) {
            self.board.mailbox.state.turn = turn;
            has_step = self.has_any(Self::piece_steps)?;
            if has_step {
                break;
            }
        }
        self.board.mailbox.state.turn = current;
        Ok(has_step)
    }
}
