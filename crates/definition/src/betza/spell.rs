//! Writes paths in XBetza, by greedy set cover: from a catalogue of terms it picks a few that together allow exactly
//! the piece's moves.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    slice,
};

use super::{ATOMS, CANONICAL_ATOMS, read, read_on, spell_by_paths};
use crate::{Board, Leg, MoveSet, Path, Vector};

/// The subset of XBetza that a program understands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Everything that this crate parses, for the native format.
    Whole,
    /// The same without `o`, which makes a cylinder of XBoard's board.
    XBoard,
    /// As for XBoard. The Interactive Diagram has its own rules for castling and capture en passant.
    Diagram,
    FairyStockfish,
}

/// Moves written in XBetza, as far as that was possible.
pub struct Spelling<'p> {
    pub terms: Vec<String>,
    /// The paths with a move that no term covers.
    pub rest: Vec<&'p Path>,
}

/// Multi-leg terms try only this many direction prefixes, the commonest, to keep the catalogue small.
const MULTI_LEG_DIRECTIONS: usize = 5;
const MODES: [&str; 3] = ["", "m", "c"];
const STRAIGHT: [&str; 9] = ["", "v", "s", "f", "b", "l", "r", "fs", "bs"];
const DIAGONAL: [&str; 9] = ["", "f", "b", "l", "r", "fl", "fr", "bl", "br"];
const OBLIQUE: [&str; 17] =
    ["", "fh", "bh", "v", "s", "ff", "bb", "fs", "bs", "fl", "fr", "bl", "br", "lf", "rf", "lb", "rb"];
pub(super) const ALL_DIRECTIONS: [&[&str]; 3] = [&STRAIGHT, &DIAGONAL, &OBLIQUE];
const TURNS: [&str; 12] = ["", "f", "b", "s", "fs", "bs", "l", "r", "fl", "fr", "bl", "br"];

/// Writes as many of the paths as it can in XBetza. Only their shapes count, and not their modifiers.
pub fn spell<'p>(paths: &[&'p Path], board: &Board, dialect: Dialect) -> Spelling<'p> {
    // A move set lists every length of every slide, which takes too long on a large board.
    let is_large = board.files.len().max(board.ranks.len()) > Board::LETTERS;
    if !board.is_flat_rectangle() || is_large && dialect == Dialect::Whole {
        return spell_by_paths::spell(paths, board);
    }
    let path_moves: Vec<_> = paths.iter().map(|path| MoveSet::of(path, board)).collect();
    let mut all_moves = MoveSet::default();
    path_moves.iter().flatten().for_each(|moves| all_moves.add(moves));

    // A term is a candidate if it allows some of the piece's moves, and no others.
    let as_candidate = |term: String| {
        with_first_path(&term, |first| all_moves.subset_of_paths(slice::from_ref(first), board))?;
        let moves = all_moves.subset_of_paths(&read(&term).ok()?.paths, board)?;
        (!moves.is_empty()).then_some((term, moves))
    };
    let expanded: Vec<_> =
        paths.iter().zip(&path_moves).filter_map(|(&path, moves)| moves.as_ref().map(|_| path)).collect();
    let mut candidates: Vec<_> = catalogue(&expanded, dialect).into_iter().filter_map(as_candidate).collect();
    let (mut chosen, mut covered) = (Vec::new(), MoveSet::default());
    // Of two terms that add equally many moves, the earlier in the catalogue is the simpler.
    while let Some(best) =
        (0..candidates.len()).rev().max_by_key(|&index| candidates[index].1.count_not_in(&covered))
        && candidates[best].1.count_not_in(&covered) > 0
    {
        covered.add(&candidates[best].1);
        chosen.push(candidates.remove(best));
    }

    let (mut rest, mut rest_moves) = (Vec::new(), MoveSet::default());
    for (&path, moves) in paths.iter().zip(&path_moves) {
        if moves.as_ref().is_none_or(|moves| moves.count_not_in(&covered) > 0) {
            rest.push(path);
            moves.iter().for_each(|moves| rest_moves.add(moves));
        }
    }
    if dialect == Dialect::Whole {
        // The native format writes the remaining paths in full, so a term that covers only parts of those is redundant.
        chosen.retain(|(_, moves)| moves.count_not_in(&rest_moves) > 0);
    }
    let mut terms: Vec<_> = chosen.into_iter().map(|(term, _)| term).collect();
    terms.sort_by_key(|term| conventional_order(term));
    Spelling { terms, rest }
}

/// The first path of a term rules out nearly all of the catalogue, which would take long to read for every piece.
fn with_first_path<T>(term: &str, work: impl FnOnce(&Path) -> Option<T>) -> Option<T> {
    thread_local! {
        static FIRST_PATHS: RefCell<BTreeMap<String, Option<Path>>> = RefCell::default();
    }
    FIRST_PATHS.with_borrow_mut(|known| {
        let first = known.entry(term.into()).or_insert_with(|| read(term).ok()?.paths.into_iter().next());
        work(first.as_ref()?)
    })
}

/// As people write them: moves before captures, `RN` and not `NR`, and several legs last.
fn conventional_order(term: &str) -> (bool, bool, Option<usize>, usize) {
    let atom = term.chars().find(char::is_ascii_uppercase).and_then(|atom| "QRBKWFDNAHCZG".find(atom));
    (term.contains(['a', 'p', 'g', 'n']), term.contains('c'), atom, term.len())
}

/// An atom as the catalogue uses it.
struct Atom {
    leaper: String,
    /// Its form that repeats the leap without limit.
    rider: String,
    /// The direction prefixes to try.
    directions: &'static [&'static str],
}

impl Atom {
    /// Whether its rider has a letter of its own, as `R`, `B` and `Q` have.
    fn is_slider(&self) -> bool {
        self.rider.len() == 1
    }
}

/// Every term that could help to write the paths, the simplest first.
fn catalogue(paths: &[&Path], dialect: Dialect) -> Vec<String> {
    let is_fairy = dialect == Dialect::FairyStockfish;
    let atoms = relevant_atoms(paths, dialect);
    let ranges = paths.iter().flat_map(|path| &path.legs).filter_map(Leg::line).map(|(_, range)| range.max);
    let one_digit_ranges: BTreeSet<_> = ranges.filter(|max| (2..10).contains(max)).collect();

    let mut terms = Vec::new();
    for atom in &atoms {
        let Atom { leaper, rider, directions } = atom;
        let mut forms = vec![leaper.clone()];
        if atom.is_slider() || !is_fairy || leaper == "N" {
            forms.push(rider.clone());
        }
        if atom.is_slider() || !is_fairy {
            forms.extend(one_digit_ranges.iter().map(|max| format!("{}{max}", &rider[..1])));
        }
        if atom.is_slider() {
            forms.extend(["p", "g"].map(|hop| format!("{hop}{rider}")));
        }
        let lame_leapers = if is_fairy { "DANZ" } else { "DAHG" };
        if lame_leapers.contains(leaper.as_str()) {
            forms.push(format!("n{leaper}"));
        }
        for form in forms {
            for direction in *directions {
                terms.extend(MODES.map(|mode| format!("{direction}{mode}{form}")));
            }
        }
    }
    if !is_fairy {
        // XBetza writes a probe as two legs, there and back.
        let max_legs = paths.iter().map(|path| path.legs.len() + 2 * path.all_probes().count()).max();
        terms.extend(multi_leg_terms(&atoms, max_legs.unwrap_or(0), dialect));
    }
    terms
}

/// The atoms whose leaps the paths make.
fn relevant_atoms(paths: &[&Path], dialect: Dialect) -> Vec<Atom> {
    let lines = || paths.iter().flat_map(|path| &path.legs).filter_map(Leg::line);
    let mut shapes: BTreeSet<_> = lines().map(|(vector, _)| vector.shape()).collect();
    // A path makes a lame leap in single steps, so it does not show the shape of the whole leap.
    if paths.iter().any(|path| path.legs.len() > 1) || lines().any(|(_, range)| range.min > 1) {
        shapes.extend([(0, 2), (2, 2), (1, 2), (2, 3), (0, 3), (3, 3)]);
    }

    let mut atoms = Vec::new();
    if shapes.contains(&(0, 1)) && shapes.contains(&(1, 1)) {
        atoms.push(Atom { leaper: "K".into(), rider: "Q".into(), directions: &[""] });
    }
    for &(letter, shape) in ATOMS[..CANONICAL_ATOMS].iter().filter(|(_, shape)| shapes.contains(shape)) {
        let rider = match letter {
            'W' => "R".into(),
            'F' => "B".into(),
            _ if dialect == Dialect::FairyStockfish => format!("{letter}{letter}"),
            _ => format!("{letter}0"),
        };
        let directions: &[&str] = match shape {
            (0, _) => &STRAIGHT,
            (short, long) if short == long => &DIAGONAL,
            _ => &OBLIQUE,
        };
        atoms.push(Atom { leaper: letter.into(), rider, directions });
    }
    atoms
}

fn multi_leg_terms(atoms: &[Atom], max_legs: usize, dialect: Dialect) -> Vec<String> {
    // The modifiers between the first leg's direction and the last leg's mode.
    let mut infixes: Vec<String> = Vec::new();
    if max_legs >= 2 {
        let stops = ["", "y", "p", "g", "c", "mp"];
        infixes.extend(stops.iter().flat_map(|stop| TURNS.map(|turn| format!("{stop}a{turn}"))));
    }
    if max_legs >= 3 {
        infixes.extend(["afsaf", "afafs", "pafsaf", "afpafs", "afafsaf"].map(String::from));
    }
    if max_legs >= 4 {
        // A slide that turns before whatever stops it.
        let stops = if dialect == Dialect::Whole { &["op", "p", "o"][..] } else { &["p"] };
        infixes.extend(
            stops.iter().flat_map(|stop| ["fs", "s", "bs"].map(|turn| format!("yaf{stop}abya{turn}"))),
        );
    }
    let mut terms = Vec::new();
    // XBoard continues a move correctly only from the steps of a king.
    for atom in atoms.iter().filter(|atom| atom.is_slider()) {
        for form in [&atom.leaper, &atom.rider] {
            for direction in atom.directions.iter().take(MULTI_LEG_DIRECTIONS) {
                for infix in &infixes {
                    terms.extend(MODES.map(|mode| format!("{direction}{infix}{mode}{form}")));
                }
            }
        }
    }
    terms
}

impl Spelling<'_> {
    /// Adds the captures en passant: as an `e` on the term that captures the same way, or else as terms of their own.
    /// Returns whether all of them could be written.
    pub fn add_en_passant(&mut self, steps: &[Vector]) -> bool {
        self.add_en_passant_on(steps, &Board::new(0, 0))
    }

    /// [`add_en_passant`](Self::add_en_passant), with the directions that this board has.
    pub fn add_en_passant_on(&mut self, steps: &[Vector], board: &Board) -> bool {
        let mut unwritten: BTreeSet<_> = steps.iter().copied().collect();
        let mut covers_more = |term: &str| {
            let covered = read_on(term, board).map(|moves| moves.en_passant).unwrap_or_default();
            let is_useful = covered.iter().all(|step| steps.contains(step))
                && covered.iter().any(|step| unwritten.contains(step));
            covered.iter().filter(|_| is_useful).for_each(|step| _ = unwritten.remove(step));
            is_useful
        };
        for term in self.terms.iter_mut().filter(|term| !term.contains(['a', 'i'])) {
            let with_en_passant = term.replace('c', "ce");
            if with_en_passant != *term && covers_more(&with_en_passant) {
                *term = with_en_passant;
            }
        }
        let directions = || ALL_DIRECTIONS.into_iter().flatten();
        let alone = ATOMS
            .iter()
            .flat_map(|(atom, _)| directions().map(move |direction| format!("{direction}e{atom}")));
        self.terms.extend(alone.filter(|term| !steps.is_empty() && covers_more(term)));
        unwritten.is_empty()
    }

    /// The terms joined. A redundant `mc` separates a repeated letter, which would otherwise read as a rider.
    pub fn text(&self) -> String {
        self.terms.iter().fold(String::new(), |text, term| {
            let would_join = text.chars().last().is_some_and(|last| term.starts_with(last));
            text + if would_join { "mc" } else { "" } + term
        })
    }
}
