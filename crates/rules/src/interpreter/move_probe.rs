//! What one piece can do in a made-up position, with check and the goals left aside.

use indexmap::IndexMap;
use zrf_base::diagnostic::Result;

use super::{Interpreter, Move, Position, position::Chain};
use crate::{PieceType, Player, Rules, Square};

/// Lists the pseudo-legal moves of single pieces of one owner. All calls share one limit on work.
pub struct MoveProbe<'r> {
    interpreter: Interpreter<'r>,
    owner: Player,
    /// One entry of the turn order for each move type with which the owner's pieces move.
    turns: Vec<usize>,
}

impl<'r> MoveProbe<'r> {
    /// A probe for the pieces of `owner`.
    pub fn new(rules: &'r Rules, owner: Player) -> Self {
        let turns = rules.turns.iter().enumerate().filter(|(_, turn)| turn.owner == owner);
        let by_type: IndexMap<_, _> = turns.map(|(index, turn)| (turn.move_type, index)).collect();
        Self { interpreter: Interpreter::new(rules), owner, turns: by_type.into_values().collect() }
    }

    /// The first steps of the piece on `square`.
    pub fn moves(&self, position: &Position, square: Square) -> Result<Vec<Move>> {
        self.in_any_turn(position, |position| {
            // A chain is what limits generation to one piece.
            let move_type = self.interpreter.rules.turns[position.turn].move_type;
            position.chain = Some(Chain { square, move_type, steps: 0 });
        })
    }

    /// The drops of one type, as if it alone were in store.
    pub fn drops(&self, position: &Position, kind: PieceType) -> Result<Vec<Move>> {
        let mut steps =
            self.in_any_turn(position, |position| position.stores = [((self.owner, kind), 1)].into())?;
        steps.retain(|step| step.primary_leg().is_some_and(|leg| leg.from.is_none()));
        Ok(steps)
    }

    fn in_any_turn(&self, position: &Position, prepare: impl Fn(&mut Position)) -> Result<Vec<Move>> {
        let mut steps = Vec::new();
        for &turn in &self.turns {
            let mut position = Position { turn, ..position.clone() };
            prepare(&mut position);
            steps.extend(self.interpreter.pseudo_legal_moves(&position)?);
        }
        Ok(steps)
    }
}
