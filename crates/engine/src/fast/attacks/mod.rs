//! Whether a piece could be captured: the tests `attacked?` and `defended?`, and check.

mod tables;

use zrf_rules::{
    Id, MoveType, PieceType, Player, PredicateId, Rules, Square,
    interpreter::{GoalContext, Piece},
};

pub use self::tables::{AttackLine, AttackTables, Lookup};
use super::{
    Try,
    blocks::{AttackTest, BlockRunner, Host, Mover, Purpose, Run, Runnable},
    board::{Board, Mailbox, PieceCode, PieceScan},
    goal_view::GoalView,
};

/// The work of one search for an attacker, on a board with bitboards.
const SEARCH_WORK: usize = 30;
/// What running one unrolled block in vain earns towards working out the threat.
const CREDIT_PER_BLOCK: usize = 8;

/// The blocks whose attacks count.
#[derive(Clone, Copy)]
enum BlockFilter {
    All,
    OfType(MoveType),
    /// Those whose type `move-priorities` lists.
    Prioritised,
}

impl BlockFilter {
    #[inline]
    fn admits(self, rules: &Rules, block: Runnable) -> bool {
        match self {
            Self::All => true,
            Self::OfType(move_type) => block.move_type == Some(move_type),
            Self::Prioritised => (block.rank as usize) < rules.priorities.len(),
        }
    }
}

/// A question about the attacks on one square.
#[derive(Clone, Copy)]
pub struct AttackQuery {
    target: Square,
    blocks: BlockFilter,
    /// Whether it comes from an `attacked?` or `defended?`, and not from a test for check.
    is_attack_test: bool,
}

impl AttackQuery {
    #[inline(always)]
    pub fn check_on(target: Square) -> Self {
        Self { target, blocks: BlockFilter::All, is_attack_test: false }
    }
}

/// A board together with its attack tables. It is also what blocks run on, since they may test attacks.
pub struct AttackDetector<'d, const N: usize> {
    pub board: &'d mut Board<N>,
    pub tables: &'d mut AttackTables<N>,
}

impl<const N: usize> AttackDetector<'_, N> {
    pub fn is_in_check(&mut self, runner: &mut BlockRunner, player: Player) -> Try<bool> {
        let mut royals = self.board.royal_pieces(player);
        while let Some(target) = royals.next(&self.board.mailbox) {
            if self.board.mailbox.info_at(target).is_royal && self.is_check_on(runner, target, player)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// [`Self::is_in_check`] for the player's pieces of some types, royal or not.
    pub fn is_any_checked(
        &mut self,
        runner: &mut BlockRunner,
        player: Player,
        kinds: &[PieceType],
    ) -> Try<bool> {
        let mut pieces =
            PieceScan::new(&self.board.mailbox, self.board.owned_by(player), 1 << player.index());
        while let Some(target) = pieces.next(&self.board.mailbox) {
            let is_wanted =
                self.board.mailbox.piece_at(target).is_some_and(|piece| kinds.contains(&piece.kind));
            if is_wanted && self.is_check_on(runner, target, player)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the piece on `target` is attacked, as `attacked?` means it: by an opponent's piece on `from`, or by any.
    pub fn is_piece_attacked(
        &mut self,
        runner: &mut BlockRunner,
        target: Square,
        from: Option<Square>,
    ) -> Try<bool> {
        let Some(victim) = self.board.mailbox.piece_at(target) else { return Ok(false) };
        let all =
            self.tables.possible_attackers(self.board, target, self.board.mailbox.opponents(victim.owner));
        let pieces = match from {
            Some(from) => all.only(from),
            None => all,
        };
        self.is_attacked_by(
            runner,
            AttackQuery { target, blocks: BlockFilter::All, is_attack_test: true },
            pieces,
        )
    }

    /// Whether `player`'s piece on `target` is attacked in a way that counts as check.
    #[inline(always)]
    pub fn is_check_on(&mut self, runner: &mut BlockRunner, target: Square, player: Player) -> Try<bool> {
        let (query, opponents) = (AttackQuery::check_on(target), self.board.mailbox.opponents(player));
        Ok(self.is_attacked(runner, query, opponents)?
            && (self.board.mailbox.rules.priorities.is_empty()
                || self.is_check_despite_priorities(runner, query, opponents)?))
    }

    /// Whether the piece on `start` attacks in any way but along the lines of its threat.
    #[inline(always)]
    pub fn attacks_otherwise(
        &mut self,
        runner: &mut BlockRunner,
        lookup: Lookup,
        start: Square,
        query: AttackQuery,
    ) -> Try<bool> {
        match lookup {
            Lookup::Never => Ok(false),
            Lookup::Threat(threat) if self.tables.threats[threat].others.is_empty() => Ok(false),
            _ => self.run_attack_blocks(runner, lookup, start, query),
        }
    }

    /// A move of a type that `move-priorities` leaves out gives check only if its owner has no move of a listed type.
    #[inline(never)]
    fn is_check_despite_priorities(
        &mut self,
        runner: &mut BlockRunner,
        query: AttackQuery,
        opponents: u64,
    ) -> Try<bool> {
        if self.is_attacked(runner, AttackQuery { blocks: BlockFilter::Prioritised, ..query }, opponents)? {
            return Ok(true);
        }
        for owner in (0..u64::BITS).map(|bit| 1 << bit).filter(|owner| opponents & owner != 0) {
            if !self.has_prioritised_move(runner, owner)? && self.is_attacked(runner, query, owner)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_prioritised_move(&mut self, runner: &mut BlockRunner, owners: u64) -> Try<bool> {
        let mut pieces = self.board.mobile_pieces(owners);
        while let Some(start) = pieces.next(&self.board.mailbox) {
            let mover = Mover::at(&self.board.mailbox, start)?;
            let mut run = Run { mover, purpose: Purpose::FindAny, is_attack_test: false };
            if self.board.mailbox.rules.board.is_live(start)
                && runner.run_move_blocks(self, &mut run, &|rules, block| {
                    BlockFilter::Prioritised.admits(rules, block)
                })?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `owners` has a bit for each player whose pieces count.
    #[inline(never)]
    fn is_attacked(&mut self, runner: &mut BlockRunner, query: AttackQuery, owners: u64) -> Try<bool> {
        self.is_attacked_by(runner, query, self.tables.possible_attackers(self.board, query.target, owners))
    }

    #[inline(always)]
    fn is_attacked_by(
        &mut self,
        runner: &mut BlockRunner,
        query: AttackQuery,
        mut pieces: PieceScan<N>,
    ) -> Try<bool> {
        runner.work.charge(if N == 0 { self.board.mailbox.squares.len() } else { SEARCH_WORK })?;
        while let Some(start) = pieces.next(&self.board.mailbox) {
            let lookup = self.tables.look_up(&self.board.mailbox, &mut runner.cache, start, query.target)?;
            if let Lookup::Threat(threat) = lookup {
                for AttackLine { line, move_type } in &self.tables.threats[threat].lines {
                    let is_excluded =
                        matches!(query.blocks, BlockFilter::OfType(only) if *move_type != Some(only));
                    if line.is_open(!self.board.empty()) && !is_excluded {
                        return Ok(true);
                    }
                }
            }
            if self.attacks_otherwise(runner, lookup, start, query)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn run_attack_blocks(
        &mut self,
        runner: &mut BlockRunner,
        lookup: Lookup,
        start: Square,
        query: AttackQuery,
    ) -> Try<bool> {
        let mover = Mover::at(&self.board.mailbox, start)?;
        let mut run =
            Run { mover, purpose: Purpose::FindAttack(query.target), is_attack_test: query.is_attack_test };
        if let Lookup::Cold = lookup {
            return runner.run_move_blocks(self, &mut run, &|rules, block| query.blocks.admits(rules, block));
        }
        // Running a block may make the tables grow, so they are not borrowed across it.
        let count = self.tables.blocks_to_run(lookup).len();
        runner.work.charge(self.board.mailbox.rules.pieces[mover.piece.kind].moves.len())?;
        for index in 0..count {
            let block = self.tables.blocks_to_run(lookup)[index];
            if query.blocks.admits(&self.board.mailbox.rules, block)
                && runner.run(self, block.body, &mut run)?
            {
                return Ok(true);
            }
        }
        if let Lookup::Attacker(_) = lookup {
            runner.cache.budget.earn(CREDIT_PER_BLOCK * count);
        }
        Ok(false)
    }
}

impl<const N: usize> Host for AttackDetector<'_, N> {
    fn mailbox(&self) -> &Mailbox {
        &self.board.mailbox
    }

    fn intern(&mut self, piece: Piece) -> Try<PieceCode> {
        self.board.mailbox.intern(piece)
    }

    fn test_attack(&mut self, runner: &mut BlockRunner, mover: Piece, test: AttackTest) -> Try<bool> {
        let Some(victim) = victim_of(&mut self.board.mailbox, mover, test)? else { return Ok(false) };
        let owners = if test.is_defence {
            self.board.mailbox.rules.roles[mover.owner].allies
        } else {
            self.board.mailbox.opponents(mover.owner)
        };
        let blocks = test.move_type.map_or(BlockFilter::All, BlockFilter::OfType);
        let original = self.board.swap(test.square, victim);
        let is_attacked = self.is_attacked(
            runner,
            AttackQuery { target: test.square, blocks, is_attack_test: true },
            owners,
        );
        self.board.swap(test.square, original);
        is_attacked
    }

    fn test_predicate(
        &mut self,
        runner: &mut BlockRunner,
        mover: Player,
        id: PredicateId,
        is_attack_test: bool,
    ) -> Try<bool> {
        let rules = self.board.mailbox.rules_handle();
        let attacks = AttackDetector { board: &mut *self.board, tables: &mut *self.tables };
        let mut view = GoalView::Block { attacks, runner, is_attack_test };
        view.evaluator(&rules, GoalContext::default()).holds(&rules.predicates[id].goal, mover)
    }
}

/// The piece whose capture an attack test asks about: the one on the square if it is of the right side, or else a
/// stand-in of the mover's type. `None` if there is no player to own that.
fn victim_of(mailbox: &mut Mailbox, mover: Piece, test: AttackTest) -> Try<Option<PieceCode>> {
    let is_friend = |piece: Piece| mailbox.rules.are_allies(mover.owner, piece.owner);
    if mailbox.piece_at(test.square).is_some_and(|piece| is_friend(piece) != test.is_defence) {
        return Ok(Some(mailbox.squares[test.square]));
    }
    let owner = if test.is_defence { mailbox.rules.first_opponent(mover.owner) } else { Some(mover.owner) };
    owner.map(|owner| mailbox.intern(Piece::new(&mailbox.rules, owner, mover.kind))).transpose()
}
