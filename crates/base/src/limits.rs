//! The bounds that turn runaway input into an error. `docs/limits.md` lists them for users.

/// Bytes in one file, and in a rule file together with all that it includes.
pub const FILE_BYTES: usize = 16 << 20;
/// Unpacked bytes in a zip.
pub const PACKAGE_BYTES: u64 = 1 << 30;
/// Unpacked bytes in all the rule files of a zip.
pub const PACKAGE_RULE_BYTES: u64 = 64 << 20;
/// Rule files in a zip.
pub const PACKAGE_RULE_FILES: usize = 10_000;
/// Folders within folders that a search goes through. It also ends loops of links.
pub const FOLDER_DEPTH: usize = 32;

/// Names, strings and lists as written in a rule file and all that it includes.
pub const WRITTEN_ITEMS: usize = 2_000_000;
/// Lists within lists, before and after macros. It bounds every recursion over the syntax.
pub const NESTING: usize = 500;
/// Includes within includes.
pub const INCLUDE_DEPTH: usize = 32;
/// Includes carried out for one rule file.
pub const INCLUDES: usize = 4_096;
/// Macro calls within macro calls.
pub const MACRO_DEPTH: usize = 200;
/// Items that macros may write for one `game` or `variant`.
pub const EXPANDED_ITEMS: usize = 8_000_000;
/// Games and variants in one file.
pub const VARIANTS: usize = 2_000;

/// Dimensions of a grid.
pub const DIMENSIONS: usize = 5;
/// Positions on a board.
pub const POSITIONS: usize = 250_000;
/// Bytes in the name of a position that a grid makes.
pub const POSITION_NAME_BYTES: usize = 256;
/// Directions on a board.
pub const DIRECTIONS: usize = 2_000;
/// Positions times directions.
pub const LINKS: usize = 25_000_000;
/// A set of players is the bits of a `u64`.
pub const PLAYERS: usize = u64::BITS as usize;
/// A piece's attributes are the bits of a `u64`.
pub const ATTRIBUTES: usize = u64::BITS as usize;
/// Flags in one move block: the bits of a `u128`.
pub const FLAGS: usize = u128::BITS as usize;

/// Instructions in one run of one move block, as in Zillions.
pub const BLOCK_INSTRUCTIONS: u32 = 200_000;
/// Legs in one move, as in Zillions.
pub const LEGS: usize = 1_024;
/// Steps in one chain of partial moves.
pub const CHAIN_STEPS: u32 = 10_000;
/// Units of work to judge one position. A unit is about one instruction.
pub const WORK: usize = 250_000_000;
/// Whole moves in a count of sequences.
pub const PERFT_DEPTH: u32 = 10_000;
/// Steps in a forced win that `solve` looks for.
pub const SOLVED_STEPS: u16 = 1_000;
/// Squares in all the positions that a game or a search holds at once.
pub const HELD_SQUARES: usize = 20_000_000;

/// Squares of a board that `equiv` takes on for each second that it is given. Matching them cannot be cut short.
pub const COMPARED_SQUARES_PER_SECOND: usize = 20_000;

/// Bytes in a file that is dropped on the page.
pub const UPLOAD_BYTES: usize = 64 << 20;
/// Dropped files that the page's library holds at once.
pub const UPLOADS: usize = 16;
/// Seats that get a link of their own.
pub const GUESTS: usize = 16;
/// Games that have saved themselves and are listed.
pub const RECENT_GAMES: usize = 100;
/// Pixels along either side of a picture.
pub const PICTURE_SIDE: u32 = 4_096;
/// Different pictures and sounds that are looked for, for one variant.
pub const MEDIA_FILES: usize = 4_096;
/// Bytes in those, as read and as unpacked.
pub const MEDIA_BYTES: usize = 256 << 20;
/// Piece sets that the page offers.
pub const PIECE_SETS: usize = 32;
/// Squares that the page draws.
pub const DRAWN_SQUARES: usize = 20_000;

/// Variants of a file that may fail with nothing new to say before the others are left untried.
pub const REPEATED_FAILURES: usize = 10;
/// Errors reported for one variant.
pub const REPORTED_ERRORS: usize = 25;

/// Move blocks that one definition builds.
pub const DEFINITION_BLOCKS: usize = 50_000;
/// Instructions for the moves of one type that stacks, at all its heights together.
pub const STACK_INSTRUCTIONS: usize = 1_000_000;
/// Squares in all the zones that one definition writes, counted for each player.
pub const NAMED_SQUARES: usize = 5_000_000;
/// Legs in one move of a definition.
pub const PATH_LEGS: usize = 8;
/// Moves of one piece in a definition, each direction counted.
pub const PATHS: usize = 2_000;
