// SHIM: the whole file. /tmp/team/engine-unshim.py deletes it, and renames the uses.
#![allow(missing_docs)]

use zrf_base::diagnostic::Result;

pub use crate::{
    GoTarget as Landmark, PieceAppearance as PieceLook, SquareAppearance as SquareLook,
    ZoneEntry as ZoneShare,
};
use crate::{interpreter::*, program::Block, *};

#[doc(hidden)]
pub mod interpreter_shims {
    pub use crate::interpreter::{
        BlockRun as Run, GoalContext as Situation, MoveProbe as Probe, Operand as Fact, Trace as Trail,
        TraceEntry as Stop,
    };
    pub fn fits(
        occupant: crate::Occupant,
        piece: Option<crate::interpreter::Piece>,
        player: crate::Player,
    ) -> bool {
        occupant.matches(piece, player)
    }
}
impl Rules {
    pub fn foe_of(&self, owner: Player) -> Option<Player> {
        self.first_opponent(owner)
    }
    pub fn chain_mark(&self) -> Option<Attribute> {
        self.chain_marker()
    }
    pub fn rank(&self, move_type: Option<MoveType>) -> usize {
        self.priority_rank(move_type)
    }
    pub fn is_called(&self, player: Player, typed: &str) -> bool {
        self.is_named(player, typed)
    }
}
impl Goal {
    pub fn asks_for_moves(&self) -> bool {
        self.depends_on_legal_moves()
    }
}
impl Block {
    pub fn is_of(&self, wanted: Option<MoveType>) -> bool {
        self.has_move_type(wanted)
    }
}
impl Move {
    pub fn strikes(&self, square: Square) -> bool {
        self.attacks(square)
    }
    pub fn key_leg(&self) -> Option<&Leg> {
        self.primary_leg()
    }
}
impl Presentation {
    pub fn level(&self, option: &str) -> Option<u32> {
        self.option_level(option)
    }
    pub fn piece_in_moves<'a>(&'a self, names: &'a Vocabulary, kind: PieceType) -> &'a str {
        self.piece_label(names, kind)
    }
}
impl<'r> Interpreter<'r> {
    pub fn judge(&self, position: &Position, is_repeated: bool) -> Result<PositionStatus> {
        self.status(position, is_repeated)
    }
    pub fn standing(
        &self,
        position: &Position,
        moves: Result<Vec<Move>>,
        is_repeated: bool,
    ) -> Result<PositionStatus> {
        self.status_given_moves(position, moves, is_repeated)
    }
    pub fn candidates(&self, position: &Position) -> Result<Vec<Move>> {
        self.pseudo_legal_moves(position)
    }
    pub fn decisive(&self, position: &Position, context: GoalContext) -> Result<Option<&'r EndCondition>> {
        self.deciding_condition(position, context)
    }
}
impl GoalContext {
    pub fn verdict<'r, E>(
        self,
        rules: &'r Rules,
        mut is_met: impl FnMut(&'r EndCondition, Player) -> Result<bool, E>,
    ) -> Result<Option<(Verdict, Player)>, E> {
        self.decide(rules, |id, player| is_met(rules.end_condition(id), player))
    }
}
