//! Describes the game to XBoard: as a standard variant, or by the commands `setup` and `piece`.

use std::collections::BTreeMap;

use zrf::{
    Budget, Game, Rules,
    formats::{Colour, Fen, FenUciCodec},
    ir::{self, interpreter::Position},
};

use super::Dialect;

/// A variant that XBoard and other engines know by name.
struct StandardVariant {
    name: &'static str,
    start: &'static str,
    /// The perft counts at each of `PERFT_DEPTHS`.
    perft: [u64; 2],
}

/// The first count is cheap and rules out most other games. The second is evidence that the moves are the same.
const PERFT_DEPTHS: [u32; 2] = [1, 4];
const STANDARD_VARIANTS: [StandardVariant; 3] = [
    StandardVariant {
        name: "normal",
        start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
        perft: [20, 197_281],
    },
    StandardVariant {
        name: "capablanca",
        start: "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR",
        perft: [28, 805_128],
    },
    StandardVariant {
        name: "gothic",
        start: "rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR",
        perft: [28, 808_984],
    },
];
/// XBoard ignores a `piece` command without moves, so an immobile piece gets a castling that it can never make.
const IMPOSSIBLE_MOVE: &str = "iO9";

impl Dialect {
    /// The commands that define the game's own variant.
    pub fn setup_commands(&self, rules: &ir::Rules, start: &Position) -> Vec<String> {
        let hands = self.holdings(rules, start);
        let holdings_size = if hands.is_some() { self.letters.in_use().count() } else { 0 };
        let fen = Fen { hands, castling_rights: "KQkq".into(), ..Fen::new(self.placement(start)) };
        let (table, files, ranks) =
            (self.letters.piece_to_char_table(), self.grid.files(), self.grid.ranks());
        // Only in bughouse does XBoard accept a drop without checking that the piece is in the holdings.
        let setup = format!("setup ({table}) {files}x{ranks}+{holdings_size}_bughouse {fen}");
        [setup].into_iter().chain(self.piece_commands.iter().cloned()).collect()
    }

    pub(super) fn find_standard_variant(&self, game: &Game) -> Option<&'static str> {
        if self.players.iter().any(|&player| game.rules().roles[player].royal.is_empty()) {
            return None;
        }
        // Drops begin too late in a game for the counts of moves to show them.
        if game.rules().pieces.values().any(|piece| !piece.captured_as.is_empty()) {
            return None;
        }
        let start = self.placement(game.position()).to_string();
        let is_same = |variant: &&StandardVariant| {
            let mut counts = PERFT_DEPTHS.into_iter().zip(variant.perft);
            variant.start == start && counts.all(|(depth, count)| game.perft(depth).ok() == Some(count))
        };
        STANDARD_VARIANTS.iter().find(is_same).map(|variant| variant.name)
    }

    /// A `piece` command for each letter, or `None` unless they would express all the moves of the game exactly.
    pub(super) fn find_piece_commands(&self, rules: &Rules, budget: Budget) -> Option<Vec<String>> {
        let codec = FenUciCodec::new(rules, budget).ok()?;
        let has_same_layout = codec.white() == self.player(Colour::White)
            && codec.squares().all(|(square, place)| self.grid.coordinates(square) == Some(place));
        if !has_same_layout {
            return None;
        }
        let pieces = codec.xboard_pieces()?;
        let mut piece_by_letter = BTreeMap::new();
        for (index, piece) in pieces.iter().enumerate() {
            for &piece_type in &piece.piece_types {
                if *piece_by_letter.entry(self.letters.of(piece_type)?).or_insert(index) != index {
                    return None;
                }
            }
        }
        let command = |(letter, index): (char, usize)| {
            let moves = pieces[index].moves.as_str();
            format!("piece {letter}& {}", if moves.is_empty() { IMPOSSIBLE_MOVE } else { moves })
        };
        Some(piece_by_letter.into_iter().map(command).collect())
    }
}
