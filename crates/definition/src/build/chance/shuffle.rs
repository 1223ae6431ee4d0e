//! A shuffle is one move for each allowed array. It belongs to a dummy piece on a hidden square, and carries each
//! piece to its new place, so that none is captured or counts as moved.

use zrf_base::diagnostic::{Result, grouped};
use zrf_rules::{
    MoveType, Turn,
    program::{self, Block, Instruction},
};

use super::{SHUFFLE_PLAYER, add};
use crate::{
    Definition, PieceId, Seat, Shuffle,
    build::{RulesBuilder, code::Code, limit_error},
    chance::Array,
};

impl Definition {
    /// For each shuffling move, the players whose pieces it arranges.
    fn shuffled_groups(&self) -> Vec<Vec<Seat>> {
        match &self.shuffle {
            Some(shuffle) if shuffle.is_independent => self.seats().map(|seat| vec![seat]).collect(),
            Some(_) => vec![self.seats().collect()],
            None => Vec::new(),
        }
    }
}

impl RulesBuilder<'_> {
    /// The turns in which the array is shuffled.
    pub(in crate::build) fn shuffle_turns(&mut self) -> Vec<Turn> {
        let Some(player) = self.definition.random_player(SHUFFLE_PLAYER) else { return Vec::new() };
        let groups = self.definition.shuffled_groups();
        let turn =
            |group: &Vec<Seat>| Turn { player, owner: player, move_type: Some(self.shuffle_type(group)) };
        groups.iter().map(turn).collect()
    }

    /// The `?` keeps it apart from every kind of move that a definition can name.
    fn shuffle_type(&mut self, group: &[Seat]) -> MoveType {
        self.move_types.intern(&format!("shuffle-{}?", group[0].index() + 1))
    }

    pub(super) fn shuffle_blocks(&mut self, id: PieceId, shuffle: &Shuffle) -> Result<Vec<Block>> {
        let span = self.span_or_default(shuffle.span.as_ref());
        let arrays = shuffle.arrays(self.definition).ok_or_else(|| {
            limit_error(format!("a shuffle may have {} arrays", grouped(Shuffle::MAX_ARRAYS)), &span)
        })?;
        let mut blocks = Vec::new();
        let groups = self.definition.shuffled_groups();
        for group in &groups {
            let move_type = Some(self.shuffle_type(group));
            for array in &arrays {
                // The dummy leaves with its last move, or it would go on attacking the squares that it shuffles.
                let exit = if Some(group) == groups.last() { Code::new().capture() } else { Code::new() };
                let code = exit.append(self.rearrange(shuffle, array, group)).push(add(None, &span));
                blocks.push(Block { move_type, ..self.chance_block(id, blocks.len(), code, &span)? });
            }
        }
        Ok(blocks)
    }

    /// After the dummy's own leg, one for each piece of some players that does not yet stand where the array has it.
    fn rearrange(&self, shuffle: &Shuffle, array: &Array, seats: &[Seat]) -> Code {
        let place = |cell| program::Place::Square(self.board.square(cell));
        let journeys = seats.iter().flat_map(|&seat| shuffle.journeys(array, self.definition, seat));
        let mut code = Code::new();
        for (from, to) in journeys {
            code = code.push(Instruction::Cascade).step(place(from)).push(Instruction::From).step(place(to));
        }
        code
    }
}
