//! The meaning of goals and sums, for any representation of a position.
//!
//! The reference interpreter and the fast engine each implement [`PositionView`], and share the rest.

mod flood;
mod goal;
mod sum;

use smallvec::SmallVec;

use crate::{
    Material, MoveFacts, PieceType, Player, Rules, Square,
    interpreter::{GoalContext, Piece},
};

/// Some squares, in any order.
pub type SquareList = SmallVec<[Square; 16]>;

/// What goals can see of a position.
pub trait PositionView {
    /// Why a question could not be answered, such as a limit on work.
    type Error;

    /// What stands on a square.
    fn piece_at(&self, square: Square) -> Option<Piece>;
    /// Each square whose piece counts for something in `material`, and perhaps other squares. An index of the pieces
    /// can answer with few.
    fn candidates(&self, rules: &Rules, _material: &Material, _player: Player) -> SquareList {
        rules.names.squares.ids().collect()
    }
    /// How many such pieces are in store.
    fn in_store(&self, owner: Player, kind: PieceType) -> u32;
    /// The value in a [slot](Rules::counter_slot).
    fn counter(&self, slot: usize) -> i32;
    /// The player who chooses the next step.
    fn to_move(&self) -> Player;
    /// Calls `visit` on each piece that the current chain, or else the last whole move, has captured.
    fn for_each_captured(&self, visit: &mut dyn FnMut(Piece));
    /// Counts work towards a limit.
    fn charge(&mut self, work: usize) -> Result<(), Self::Error>;
    /// Whether an opponent could capture one of `player`'s pieces of these types, as check is defined.
    fn is_in_check(&mut self, player: Player, kinds: &[PieceType]) -> Result<bool, Self::Error>;
    /// Whether the piece on `target` is attacked by an opponent's piece on `from`, or by any. It is false within
    /// another attack test.
    fn is_attacked(&mut self, target: Square, from: Option<Square>) -> Result<bool, Self::Error>;
    /// The facts of each legal step of the player to move. `None` within a block, or within another such question,
    /// which could otherwise go on without end.
    fn legal_steps(&mut self) -> Result<Option<Vec<MoveFacts>>, Self::Error>;
}

/// Works out goals and sums in one position.
pub struct Evaluator<'e, V: ?Sized> {
    /// The rules that the goals belong to.
    pub rules: &'e Rules,
    /// The position.
    pub view: &'e mut V,
    /// What the position alone does not tell.
    pub context: GoalContext,
}

impl<V: PositionView + ?Sized> Evaluator<'_, V> {
    /// Whether `test` gives true for any of the items. It stops at the first that does, or that fails.
    fn any<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(&mut Self, T) -> Result<bool, V::Error>,
    ) -> Result<bool, V::Error> {
        for item in items {
            if test(self, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
