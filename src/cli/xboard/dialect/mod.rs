//! Translates between one game and what XBoard, the GUI, can represent.
//!
//! XBoard knows a rectangle, a letter for each piece, two sides, and moves with at most two legs. It does not know
//! the rules, and keeps its own board from the text of the moves alone. So a [`Dialect`] chooses a [`GuiMove`] for
//! each legal step that XBoard accepts and that no other step has, and tracks what XBoard then shows in a
//! [`GuiBoard`].

mod grid;
mod gui_board;
mod gui_move;
mod highlight;
mod letters;
mod position;
mod probe;
mod quirks;
mod setup;
mod substitutes;
mod variant_name;

use zrf::{
    Budget, Game, Result,
    formats::Colour,
    ir::{PieceType, Player, Square, interpreter::Piece},
};

use self::{grid::Grid, letters::Letters};
pub(super) use self::{gui_board::GuiBoard, gui_move::GuiMove};

/// How one game appears to XBoard.
pub(super) struct Dialect {
    grid: Grid,
    letters: Letters,
    /// White, who is the side that moves first, and Black.
    players: [Player; 2],
    own_variant: String,
    standard_variant: Option<&'static str>,
    /// Whether XBoard shows pieces in hand beside the board.
    has_holdings: bool,
    /// The `piece` commands, which let XBoard check that moves are legal.
    piece_commands: Vec<String>,
}

impl Dialect {
    /// `game` is at its start. `squares_in_play` are sorted, and `types_in_play` are those that can come on the
    /// board. The budget is for converting the rules to XBetza, without which the game can still be played.
    pub fn new(
        game: &Game,
        squares_in_play: &[Square],
        types_in_play: &[PieceType],
        convert_budget: Budget,
    ) -> Result<Self> {
        let rules = game.rules();
        let grid = Grid::new(rules, squares_in_play)?;
        let white = game.to_move();
        let black = rules.sides().find(|&side| side != white).unwrap_or(white);

        let on_board = grid.squares().filter_map(|(_, square)| Some(game.position().squares[square]?.kind));
        let mut piece_types: Vec<_> = types_in_play.iter().copied().chain(on_board).collect();
        piece_types.retain(|&piece_type| !rules.presentation.pieces[piece_type].is_dummy);
        piece_types.sort_unstable();
        piece_types.dedup();

        let mut dialect = Self {
            letters: Letters::new(rules, &grid, white, &piece_types),
            grid,
            players: [white, black],
            own_variant: variant_name::from_title(rules.title()),
            standard_variant: None,
            has_holdings: false,
            piece_commands: Vec::new(),
        };
        dialect.has_holdings = dialect.holdings(rules, game.position()).is_some();
        dialect.standard_variant = dialect.find_standard_variant(game);
        dialect.piece_commands = dialect.find_piece_commands(rules, convert_budget).unwrap_or_default();
        Ok(dialect)
    }

    pub fn player(&self, colour: Colour) -> Player {
        self.players[colour]
    }

    /// The name of the variant that the `setup` command defines.
    pub fn own_variant(&self) -> &str {
        &self.own_variant
    }

    /// The name under which other engines know the game, if it seems to be one of theirs.
    pub fn standard_variant(&self) -> Option<&'static str> {
        self.standard_variant
    }

    /// The pieces of neutral players count as Black's.
    fn letter(&self, piece: Piece) -> Option<char> {
        let colour = if piece.owner == self.player(Colour::White) { Colour::White } else { Colour::Black };
        Some(colour.cased(self.letters.of(piece.kind)?))
    }
}
