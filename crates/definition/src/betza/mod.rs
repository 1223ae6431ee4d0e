//! XBetza, the notation for moves that XBoard and the Interactive Diagram read.

mod directions;
mod geometry;
mod read;
mod spell;
mod spell_by_paths;

pub use self::{
    read::{Moves, SyntaxError, Term, read, read_on, terms},
    spell::{Dialect, Spelling, spell},
};

/// The letter of each leaper, with the shorter and the longer component of its leap.
const ATOMS: [(char, (i32, i32)); 11] = [
    ('W', (0, 1)),
    ('F', (1, 1)),
    ('D', (0, 2)),
    ('N', (1, 2)),
    ('A', (2, 2)),
    ('H', (0, 3)),
    ('C', (1, 3)),
    ('Z', (2, 3)),
    ('G', (3, 3)),
    ('L', (1, 3)),
    ('J', (2, 3)),
];

/// The atoms after these are synonyms, which are read and never written.
const CANONICAL_ATOMS: usize = 9;
