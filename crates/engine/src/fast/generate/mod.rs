//! Legal move generation, and playing a step.

mod bulk;
mod chains;
mod check;
mod pieces;

use std::sync::Arc;

use zrf_rules::{
    Passing, Rules, Square,
    interpreter::{Move, Piece},
};

use self::check::Pin;
use super::{
    Grounding, Try,
    attacks::{AttackDetector, AttackTables},
    blocks::{BlockRunner, Mover, Purpose, Run, Runnable},
    board::Board,
    moves::{MoveDecoder, MoveStack, PackedMove},
    tables::{DropTables, MoveTables},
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
    drops: DropTables,
    attacks: AttackTables<N>,
    /// The pins of the position whose moves are being generated. It is kept here for its allocation.
    pins: Vec<Pin<N>>,
}

impl<const N: usize> MoveGenerator<N> {
    pub fn new(rules: Arc<Rules>, grounding: Grounding) -> Self {
        let runner = BlockRunner::new(rules.clone(), grounding);
        Self {
            moves: MoveStack::default(),
            tables: MoveTables::new(&runner.cache),
            drops: DropTables::new(&rules),
            attacks: AttackTables::new(&rules),
            pins: Vec::new(),
            board: Board::new(rules),
            runner,
        }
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
        let mut counted = self.piece_steps(mode, true)?;
        // The steps that were only counted are chains of one.
        if options.maximal_captures && self.keep_longest_chains(first)? > 1 {
            counted = 0;
        }
        let may_pass = match (self.board.mailbox.state.chain, options.pass_turn) {
            (Some(_), _) => options.pass_partial,
            (None, Passing::Never) => false,
            (None, Passing::Always) => !self.is_in_check()?,
            (None, Passing::Forced | Passing::WhenStuck) => {
                let has_move = counted > 0 || self.moves.list.len() > first;
                !has_move && self.can_another_turn_move()? && !self.is_in_check()?
            }
        };
        if may_pass {
            self.moves.list.push(PackedMove::Pass);
        }
        Ok(counted)
    }

    /// Whether there is a legal step other than a pass.
    #[inline(never)]
    pub fn has_piece_step(&mut self) -> Try<bool> {
        let frame = self.moves.frame();
        let has_step = self.piece_steps(Mode::Count, true)? > 0 || self.moves.list.len() > frame.list;
        self.moves.pop_to(frame);
        Ok(has_step)
    }

    /// Plays a legal step: within its chain if that can go on, and else up to the next turn.
    #[inline(always)]
    pub fn play(&mut self, step: PackedMove) -> Try<()> {
        if self.surely_ends_turn(step) {
            self.board.move_pieces(step, &self.moves, &self.tables.templates, &mut self.runner.work)?;
        } else {
            self.play_partial(step)?;
            if self.has_piece_step()? {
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
        self.interpret_blocks(Mover { piece, code, start }, &is_in_some_turn)?;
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
            has_step = self.has_piece_step()?;
            if has_step {
                break;
            }
        }
        self.board.mailbox.state.turn = current;
        Ok(has_step)
    }
}
