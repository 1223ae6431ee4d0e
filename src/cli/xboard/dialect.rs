//! How one game looks to XBoard: its board, its letters, and the variant that it goes by.

use zrf::{
    Game, Result,
    internals::search::Computer,
    ir::{Player, interpreter::Piece},
};

use super::{grid::Grid, letters::Letters, variant_name};

/// The variants that XBoard and other engines know: each one's first rank, and its counts of games of one move and of four.
const KNOWN_VARIANTS: [(&str, &str, [u64; 2]); 3] = [
    ("normal", "rnbqkbnr", [20, 197_281]),
    ("capablanca", "rnabqkbcnr", [28, 805_128]),
    ("gothic", "rnbqckabnr", [28, 808_984]),
];

pub(super) struct Dialect {
    pub grid: Grid,
    pub letters: Letters,
    /// The side that moves first, and the other.
    pub sides: [Player; 2],
    /// The variant that `setup` defines.
    pub own_variant: String,
    /// A standard one that the game seems to be.
    pub known_variant: Option<&'static str>,
    /// Whether XBoard shows pieces in hand beside the board.
    pub has_holdings: bool,
    /// What follows `setup`.
    pub piece_lines: Vec<String>,
}

impl Dialect {
    pub fn new(game: &Game, computer: &Computer) -> Result<Self> {
        let rules = game.rules();
        let (grid, white) = (Grid::new(rules, computer.arena())?, game.to_move());
        let sides = [white, rules.sides().find(|&side| side != white).unwrap_or(white)];
        let on_board =
            grid.squares().filter_map(|(_, square)| game.position().squares[square]).map(|piece| piece.kind);
        let in_play = computer.values().iter().filter(|(_, value)| value.is_in_play).map(|(kind, _)| kind);
        let mut kinds: Vec<_> = in_play.chain(on_board).collect();
        kinds.retain(|&kind| !rules.presentation.pieces[kind].is_dummy);
        kinds.sort_unstable();
        kinds.dedup();
        let letters = Letters::new(rules, &grid, white, &kinds);
        let own_variant = variant_name::of(rules.title());
        let mut dialect = Self {
            grid,
            letters,
            sides,
            own_variant,
            known_variant: None,
            has_holdings: false,
            piece_lines: Vec::new(),
        };
        dialect.has_holdings = dialect.holdings(rules, game.position()).is_some();
        dialect.known_variant = dialect.recognised(game);
        Ok(dialect)
    }

    /// Upper case for the first side, and lower for all others.
    pub fn letter(&self, piece: Piece) -> Option<char> {
        let letter = self.letters.of(piece.kind)?;
        Some(if piece.owner == self.sides[0] { letter } else { letter.to_ascii_lowercase() })
    }

    fn recognised(&self, game: &Game) -> Option<&'static str> {
        let (rules, board) = (game.rules(), self.board_text(game.position()));
        let is_mated = |&side: &Player| !rules.roles[side].royal.is_empty();
        let is_same = |&&(_, rank, games): &&(&str, &str, [u64; 2])| {
            let (files, pawns) = (rank.len(), "p".repeat(rank.len()));
            let white = format!("{pawns}/{rank}").to_uppercase();
            board == format!("{rank}/{pawns}/{files}/{files}/{files}/{files}/{white}")
                && [1, 4].into_iter().zip(games).all(|(depth, count)| game.perft(depth).ok() == Some(count))
        };
        KNOWN_VARIANTS.iter().find(is_same).filter(|_| self.sides.iter().all(is_mated)).map(|known| known.0)
    }
}
