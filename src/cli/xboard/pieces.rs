//! Tells XBoard how the pieces move, so that it can interpreter.

use std::{collections::BTreeSet, time::Duration};

use zrf::{
    Game,
    internals::definition::{Seat, formats::xbetza},
};

use super::dialect::Dialect;
use crate::cli::selection::dictionary_within;

impl Dialect {
    /// A `piece` line for each letter. There are none unless the game converts exactly and XBetza says all its moves.
    pub fn piece_lines(&self, game: &Game, allowed: Duration) -> Option<Vec<String>> {
        let words = dictionary_within(game.rules(), allowed).ok()?;
        let (board, moves) = (&words.definition.board, xbetza::for_xboard(&words.definition)?);
        let is_in_place = |(square, cell)| {
            board.place(cell).map(|place| (place.east as usize, place.north as usize))
                == self.grid.cell(square)
        };
        (words.bridge.seats[Seat::South] == self.sides[0] && words.bridge.squares().all(is_in_place))
            .then_some(())?;
        let letters =
            words.bridge.men.iter().map(|(&(kind, _), man)| Some((self.letters.of(kind)?, man.piece)));
        let letters: BTreeSet<_> = letters.collect::<Option<_>>()?;
        let is_shared = letters.iter().zip(letters.iter().skip(1)).any(|(one, next)| one.0 == next.0);
        // A piece with no move is given one that it can never make, since an empty line would be passed over.
        let line = |&(letter, piece): &(char, usize)| {
            format!("piece {letter}& {}", if moves[piece].is_empty() { "iO9" } else { &moves[piece] })
        };
        (!is_shared).then(|| letters.iter().map(line).collect())
    }
}
