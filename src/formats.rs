//! The formats of other programs, and their notations for positions and moves.
//!
//! - [`Format`] names the file formats that describe a game, and [`Loss`] a rule that one of them cannot express.
//!   [`convert`](crate::convert) writes them, and [`RuleFile`](crate::RuleFile) opens those that can be read.
//! - [`FenUciCodec`] writes the positions of a chess-like game as FEN and its moves as UCI, and reads FEN.
//! - [`Fen`] is the syntax of FEN alone, [`BoardGeometry`] finds files and ranks for any board, and
//!   [`LetterTable`] gives pieces their letters.
//!
//! ```
//! use zrf::{Budget, Game, formats::FenUciCodec};
//!
//! let game = Game::open("zrf-samples/native/kungfu.toml")?;
//! let codec = FenUciCodec::new(game.rules(), Budget::seconds(60))?;
//!
//! let fen = codec.fen(&game);
//! let same = game.starting_from(codec.position(&fen)?)?;
//! assert_eq!(codec.fen(&same), fen);
//!
//! let mut moves = game.legal_moves().iter().map(|step| codec.uci(game.position(), step));
//! assert!(moves.any(|uci| uci == "e3e5"));
//! # Ok::<(), zrf::Error>(())
//! ```

use std::fmt;

pub use zrf_convert::{UciMove, XbetzaPiece};
pub use zrf_definition::formats::{
    Format, Loss, LostRule, Reason,
    fen::{Colour, Fen, FenError, HOLE, PiecePlacement, PromotionMark},
};
pub use zrf_rules::{
    geometry::{Alignment, BoardGeometry, Coordinates},
    letters::LetterTable,
};

use crate::{
    Budget, Game, Move, Result, Rules,
    ir::{
        Player, Square,
        interpreter::{Piece, Position},
    },
};

/// Writes the positions of one game as FEN and its moves as UCI, as Fairy-Stockfish does, and reads FEN.
///
/// The games, positions and moves that it is given must belong to the rules that it was made for.
pub struct FenUciCodec(zrf_convert::FenUciCodec);

impl FenUciCodec {
    /// Fails unless the game converts exactly to a native definition whose positions FEN can hold.
    ///
    /// A game written in ZRF is converted first, within the budget. A definition needs none of the budget.
    pub fn new(rules: &Rules, budget: Budget) -> Result<Self> {
        zrf_convert::FenUciCodec::new(rules.ir(), rules.definition(), budget).map(Self)
    }

    /// The current position of a game. The halfmove clock is 0 unless some rule reads it.
    pub fn fen(&self, game: &Game) -> String {
        self.0.fen(game)
    }

    /// Reads a FEN, for [`Game::starting_from`]. Every field but the first may be left out.
    ///
    /// A piece counts as unmoved if it has a castling right, or else if it stands where such a piece starts.
    pub fn position(&self, fen: &str) -> Result<Position> {
        self.0.parse_fen(fen)
    }

    /// A step that is legal in the position `before`, as in `e2e4`, `e7e8q` or `P@b2`. A pass is `0000`, or in a
    /// game from an ini a move such as `e1e1`.
    ///
    /// A second step that builds a wall or gates a piece gives only what it adds to the first, as in `,e4e5` or `h`.
    pub fn uci(&self, before: &Position, step: &Move) -> String {
        self.0.to_uci(before, step)
    }

    /// The legal moves of a game as UCI lists them, each with its wall or its gated piece.
    pub fn legal_uci(&self, game: &Game) -> Result<Vec<UciMove>> {
        self.0.legal_uci(game)
    }

    /// The moves that have been played in a game.
    pub fn uci_history(&self, game: &Game) -> Vec<String> {
        self.0.uci_history(game)
    }

    /// The name of a square in UCI, or an empty string if a FEN does not show the square.
    pub fn square_name(&self, square: Square) -> String {
        self.0.square_name(square)
    }

    /// The letter that ends a move which promotes to this piece.
    pub fn promotion_letter(&self, piece: Piece) -> Option<char> {
        self.0.promotion_letter(piece)
    }

    /// The player who is [`Colour::White`].
    pub fn white(&self) -> Player {
        self.0.white()
    }

    /// Each square that a FEN shows, with its place there.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Coordinates)> {
        self.0.squares()
    }

    /// The moves of each piece for XBoard's `piece` command, or `None` if its XBetza cannot express all of them.
    pub fn xboard_pieces(&self) -> Option<Vec<XbetzaPiece>> {
        self.0.xboard_pieces()
    }

    /// Writes the game in a format, with the letters and squares of this codec, and returns the text and the rules
    /// that it lacks. Unlike [`convert`](crate::convert), it proves nothing about the text. It fails
    /// if the format has no game that is near.
    pub fn export(&self, format: Format) -> Result<(String, Vec<Loss>)> {
        let written = format.write(self.0.definition(), None, zrf_syntax::print_rules)?;
        if let Some(loss) = written.losses.iter().find(|loss| loss.leaves_no_game()) {
            return Err(loss.to_error(format));
        }
        Ok((written.text, written.losses.into_iter().chain(written.doubt).collect()))
    }
}

impl fmt::Debug for FenUciCodec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FenUciCodec").field("title", &self.0.definition().title).finish_non_exhaustive()
    }
}
