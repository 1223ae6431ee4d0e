//! The engine's position as the shared evaluator of goals and sums sees it.

use zrf_rules::{
    Material, MoveFacts, PieceType, Player, Rules, Square,
    evaluate::{Evaluator, PositionView, SquareList},
    interpreter::{GoalContext, Piece},
};

use super::{
    LimitExceeded, Try, attacks::AttackDetector, blocks::BlockRunner, board::Board, generate::MoveGenerator,
    piece_index,
};

/// Where a goal is asked, which limits what it may ask in turn.
pub enum GoalView<'v, const N: usize> {
    /// Between moves.
    Game(&'v mut MoveGenerator<N>),
    /// In a running block, where no moves can be generated.
    Block { attacks: AttackDetector<'v, N>, runner: &'v mut BlockRunner, is_attack_test: bool },
}

impl<'v, const N: usize> GoalView<'v, N> {
    /// The view is a trait object, so that the evaluator is not compiled for each width of bitboard.
    pub fn evaluator<'e>(
        &'e mut self,
        rules: &'e Rules,
        context: GoalContext,
    ) -> Evaluator<'e, dyn PositionView<Error = LimitExceeded> + 'v> {
        Evaluator { rules, view: self, context }
    }

    #[inline(always)]
    fn board(&self) -> &Board<N> {
        match self {
            Self::Game(generator) => &generator.board,
            Self::Block { attacks, .. } => attacks.board,
        }
    }

    #[inline(always)]
    fn attacks(&mut self) -> (AttackDetector<'_, N>, &mut BlockRunner) {
        match self {
            Self::Game(MoveGenerator { board, attacks: tables, runner, .. }) => {
                (AttackDetector { board, tables }, runner)
            }
            Self::Block { attacks: AttackDetector { board, tables }, runner, .. } => {
                (AttackDetector { board, tables }, runner)
            }
        }
    }
}

impl<const N: usize> PositionView for GoalView<'_, N> {
    type Error = LimitExceeded;

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board().mailbox.piece_at(square)
    }

    fn candidates(&self, rules: &Rules, material: &Material, player: Player) -> SquareList {
        if N == 0 {
            rules.names.squares.ids().collect()
        } else {
            self.board().pieces_in(material, player).collect()
        }
    }

    fn in_store(&self, owner: Player, kind: PieceType) -> u32 {
        let mailbox = &self.board().mailbox;
        mailbox.stores[piece_index(&mailbox.rules, owner, kind)]
    }

    fn counter(&self, slot: usize) -> i32 {
        self.board().mailbox.counters[slot]
    }

    fn to_move(&self) -> Player {
        self.board().mailbox.turn().player
    }

    fn for_each_captured(&self, visit: &mut dyn FnMut(Piece)) {
        self.board().mailbox.last_captures().for_each(visit);
    }

    fn charge(&mut self, work: usize) -> Try<()> {
        self.attacks().1.work.charge(work)
    }

    fn is_in_check(&mut self, player: Player, kinds: &[PieceType]) -> Try<bool> {
        let (mut attacks, runner) = self.attacks();
        attacks.is_any_checked(runner, player, kinds)
    }

    fn is_attacked(&mut self, target: Square, from: Option<Square>) -> Try<bool> {
        if matches!(self, Self::Block { is_attack_test: true, .. }) {
            return Ok(false);
        }
        let (mut attacks, runner) = self.attacks();
        attacks.is_piece_attacked(runner, target, from)
    }

    fn legal_steps(&mut self) -> Try<Option<Vec<MoveFacts>>> {
        match self {
            Self::Game(generator) => generator.look_ahead(),
            Self::Block { .. } => Ok(None),
        }
    }
}
