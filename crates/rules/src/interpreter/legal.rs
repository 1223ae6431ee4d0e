//! Which moves are legal, and what follows one.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};

use super::{Interpreter, Move, Piece, Position, any, machine::BlockRun, position::Chain};
use crate::{Passing, Square, program::Block};

/// The work charged for storing a move, and each of its legs and effects. This bounds the memory that they take.
const STORED_MOVE_WORK: usize = 120;
const STORED_PART_WORK: usize = 40;

impl<'r> Interpreter<'r> {
    /// Every step that the player to move may make, if the game is not over.
    pub fn legal_moves(&self, position: &Position) -> Result<Vec<Move>> {
        let mut moves = self.best_moves(position, &|step| self.is_illegal(position, step))?;
        if self.rules.options.maximal_captures {
            let lengths =
                moves.iter().map(|step| self.longest_chain(position, step)).collect::<Result<Vec<_>>>()?;
            let longest = lengths.iter().max();
            let mut lengths = lengths.iter();
            moves.retain(|_| lengths.next() == longest);
        }
        if self.may_pass(position, !moves.is_empty())? {
            moves.push(Move::pass());
        }
        Ok(moves)
    }

    /// The position after a legal step: within its chain if that can go on, else at the next turn.
    pub fn play(&self, position: &Position, step: &Move) -> Result<Position> {
        self.play_with(position, step, |next| self.can_continue(next))
    }

    /// Whether the piece in a chain has a step to go on with. Restrictions do not count here: a chain that could go
    /// on only against them is forbidden from its start.
    pub fn can_continue(&self, position: &Position) -> Result<bool> {
        Ok(!self.check_free_moves(position)?.is_empty())
    }

    /// The position after a legal step, and the steps that could continue its chain.
    pub(super) fn play_and_continuations(
        &self,
        position: &Position,
        step: &Move,
    ) -> Result<(Position, Vec<Move>)> {
        let mut continuations = Vec::new();
        let next = self.play_with(position, step, |next| {
            continuations = self.check_free_moves(next)?;
            Ok(!continuations.is_empty())
        })?;
        Ok((next, continuations))
    }

    /// [`play`](Self::play), with the caller's own test of whether a chain can continue.
    pub fn play_with(
        &self,
        position: &Position,
        step: &Move,
        can_continue: impl FnOnce(&Position) -> Result<bool>,
    ) -> Result<Position> {
        let mut next = self
            .moved(position, step)?
            .ok_or_else(|| Error::invalid("the promotion needs a piece that is not in store"))?;
        let facts = self.facts_of_move(position, step);
        let steps = position.chain.map_or(0, |chain| chain.steps) + 1;
        let chain = step.continuation.zip(step.primary_leg());
        next.chain = chain.map(|(then, leg)| Chain { square: leg.to, move_type: then.move_type, steps });
        next.first_step = facts;

        let most_steps = limits::CHAIN_STEPS.min((limits::HELD_SQUARES / next.size()) as u32);
        if next.chain.is_none() || !can_continue(&next)? {
            self.complete_move(&mut next, facts)?;
        } else if steps >= most_steps {
            let error = Error::limit(format!(
                "a chain of partial moves goes on for more than {} steps",
                grouped(most_steps)
            ));
            return Err(match self.continuing_block(&next) {
                Some(block) => error.at(&block.span, "a block of the piece that never stops"),
                None => error,
            });
        }
        Ok(next)
    }

    /// The first block with which the piece in a chain could go on to a further step.
    fn continuing_block(&self, position: &Position) -> Option<&'r Block> {
        let chain = position.chain?;
        let mut blocks = self.rules.pieces[position.squares[chain.square]?.kind].moves.iter();
        blocks.find(|block| block.has_move_type(chain.move_type) && block.continuations().next().is_some())
    }

    /// Whether a step leaves a royal piece attacked, or breaks a restriction.
    fn is_illegal(&self, position: &Position, step: &Move) -> Result<bool> {
        Ok(self.leaves_check(position, step)? || self.broken_restriction(position, step)?.is_some())
    }

    /// The steps that are legal, restrictions aside.
    fn check_free_moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.best_moves(position, &|step| self.leaves_check(position, step))
    }

    /// The generated moves of the highest priority that has any, each once. They may leave a royal piece attacked.
    pub fn pseudo_legal_moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.best_moves(position, &|_| Ok(false))
    }

    /// The generated moves of the highest priority, each once, less those that are illegal. Where only legal moves are
    /// forced, a priority that is left with no move gives way to the next.
    fn best_moves(
        &self,
        position: &Position,
        is_illegal: &dyn Fn(&Move) -> Result<bool>,
    ) -> Result<Vec<Move>> {
        let mut generated = self.generate(position)?;
        let rank = |(block, _): &(&Block, Move)| self.rules.priority_rank(block.move_type);
        let mut moves = Vec::new();
        while let Some(best) = generated.iter().map(rank).min() {
            self.work.charge(generated.len() * self.rules.priorities.len())?;
            let mut seen = FxHashSet::default();
            for (_, step) in generated.extract_if(.., |entry| rank(entry) == best) {
                if seen.insert(step.record()) && !is_illegal(&step)? {
                    moves.push(step);
                }
            }
            if !moves.is_empty() || !self.rules.options.forces_only_legal_moves {
                break;
            }
        }
        Ok(moves)
    }

    /// What the blocks add for the player to move, each move with its block.
    pub fn generate(&self, position: &Position) -> Result<Vec<(&'r Block, Move)>> {
        let (rules, turn) = (self.rules, self.rules.turns[position.turn]);
        let wanted = position.chain.map_or(turn.move_type, |chain| chain.move_type);
        let mut moves = Vec::new();
        let mut run = |block: &'r Block, piece: Piece, start: Square, is_drop: bool| {
            self.work.charge(1)?;
            if block.has_move_type(wanted) && rules.board.is_live(start) {
                let run = BlockRun { position, piece, start, is_drop, is_attack_test: false };
                let _ = self.run(block, run, &mut |step| {
                    self.work.charge(
                        STORED_MOVE_WORK + STORED_PART_WORK * (step.legs.len() + step.effects.len()),
                    )?;
                    if !rules.options.recycle_promotions || self.moved(position, &step)?.is_some() {
                        moves.push((block, step));
                    }
                    Ok(ControlFlow::Continue(()))
                })?;
            }
            Ok::<_, Error>(())
        };

        self.work.charge(position.size())?;
        for (square, piece) in position.pieces() {
            if rules.moves_in(turn, piece) && position.chain.is_none_or(|chain| chain.square == square) {
                let piece = Piece { owner: turn.owner, ..piece };
                rules.pieces[piece.kind]
                    .moves
                    .iter()
                    .try_for_each(|block| run(block, piece, square, false))?;
            }
        }
        for &(owner, kind) in
            position.stores.keys().filter(|(owner, _)| *owner == turn.owner && position.chain.is_none())
        {
            for drop in &rules.pieces[kind].drops {
                let piece = Piece::new(rules, owner, kind);
                drop.starts(&rules.board, owner)
                    .try_for_each(|square| run(&drop.block, piece, square, true))?;
            }
        }
        Ok(moves)
    }

    fn moved(&self, position: &Position, step: &Move) -> Result<Option<Position>> {
        self.work.charge(position.size())?;
        Ok(position.moved(self.rules, step))
    }

    /// Whether a step leaves a royal piece of the player to move attacked.
    pub fn leaves_check(&self, position: &Position, step: &Move) -> Result<bool> {
        let player = self.rules.turns[position.turn].player;
        let royal = &self.rules.roles[player].royal;
        Ok(!royal.is_empty()
            && any(self.moved(position, step)?, |next| self.is_in_check(&next, player, royal))?)
    }

    /// The number of steps in the longest chain that begins with `first`.
    pub fn longest_chain(&self, position: &Position, first: &Move) -> Result<usize> {
        // A stack, not recursion: a chain may be thousands of steps long.
        let mut path = vec![self.play_and_continuations(position, first)?];
        let mut longest = 1;
        while let Some((position, untried)) = path.last_mut() {
            match untried.pop() {
                Some(step) => {
                    let next = self.play_and_continuations(position, &step)?;
                    path.push(next);
                    longest = longest.max(path.len());
                }
                None => drop(path.pop()),
            }
        }
        Ok(longest)
    }

    fn may_pass(&self, position: &Position, has_move: bool) -> Result<bool> {
        let options = self.rules.options;
        if position.chain.is_some() {
            return Ok(options.pass_partial && self.broken_restriction(position, &Move::pass())?.is_none());
        }
        let is_allowed = match options.pass_turn {
            Passing::Never => false,
            Passing::Forced => !has_move && self.can_anyone_move(position)?,
            Passing::WhenStuck => !has_move,
            Passing::Always => true,
        };
        Ok(is_allowed && !self.is_illegal(position, &Move::pass())?)
    }

    /// Whether any turn still to come has a move. If none has, passes would only go round and round.
    fn can_anyone_move(&self, position: &Position) -> Result<bool> {
        let mut later = position.clone();
        any(position.turn.min(self.rules.repeat_from)..self.rules.turns.len(), |turn| {
            later.turn = turn;
            Ok(!self.best_moves(&later, &|step| self.is_illegal(&later, step))?.is_empty())
        })
    }
}
