//! From paths to XBetza. Terms are tried from a catalogue, and kept if all that they allow is among the piece's moves.

use std::collections::BTreeSet;

use super::{ATOMS, read};
use crate::{Board, Path, Repertoire, Vector};

/// What a reader understands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// All that we read.
    Whole,
    /// The same without `o`, which makes a cylinder of XBoard's board.
    XBoard,
    /// As for XBoard. The Interactive Diagram has its own rules for castling and capture en passant.
    Diagram,
    FairyStockfish,
}

pub struct Spelling<'p> {
    pub terms: Vec<String>,
    /// The paths of which some move is in no term.
    pub rest: Vec<&'p Path>,
}

const MODES: [&str; 3] = ["", "m", "c"];
const STRAIGHT: [&str; 9] = ["", "v", "s", "f", "b", "l", "r", "fs", "bs"];
const DIAGONAL: [&str; 9] = ["", "f", "b", "l", "r", "fl", "fr", "bl", "br"];
const OBLIQUE: [&str; 17] =
    ["", "fh", "bh", "v", "s", "ff", "bb", "fs", "bs", "fl", "fr", "bl", "br", "lf", "rf", "lb", "rb"];
const TURNS: [&str; 12] = ["", "f", "b", "s", "fs", "bs", "l", "r", "fl", "fr", "bl", "br"];

/// Only the shapes of the paths count, and not their zones or other terms.
pub fn spell<'p>(paths: &[&'p Path], board: &Board, dialect: Dialect) -> Spelling<'p> {
    let own: Vec<_> = paths.iter().map(|path| Repertoire::of(path, board)).collect();
    let mut all = Repertoire::default();
    own.iter().flatten().for_each(|one| all.add(one));

    let said = |term: String| {
        let part = all.part(&read(&term).ok()?.paths, board)?;
        (!part.is_empty()).then_some((term, part))
    };
    let mut open: Vec<_> = catalogue(paths, dialect).into_iter().filter_map(said).collect();
    let (mut chosen, mut covered) = (Vec::new(), Repertoire::default());
    // Of two that say as much, the first in the catalogue is the plainer.
    while let Some(best) = (0..open.len()).rev().max_by_key(|&term| open[term].1.beyond(&covered)) {
        if open[best].1.beyond(&covered) == 0 {
            break;
        }
        covered.add(&open[best].1);
        chosen.push(open.remove(best));
    }

    // A term that says only part of a path is of no use, since that path must be written in full anyway.
    let is_said =
        |moves: &Option<Repertoire>| moves.as_ref().is_some_and(|moves| moves.beyond(&covered) == 0);
    let mut unsaid = Repertoire::default();
    own.iter().filter(|moves| !is_said(moves)).flatten().for_each(|moves| unsaid.add(moves));
    chosen.retain(|(_, moves)| dialect != Dialect::Whole || moves.beyond(&unsaid) > 0);
    let mut terms: Vec<_> = chosen.into_iter().map(|(term, _)| term).collect();
    terms.sort_by_key(|term| order(term));
    Spelling {
        terms,
        rest: paths.iter().zip(&own).filter(|(_, moves)| !is_said(moves)).map(|(path, _)| *path).collect(),
    }
}

/// As people write them: moves before captures, `RN` and not `NR`, and several legs last.
fn order(term: &str) -> (bool, bool, Option<usize>, usize) {
    let atom = term.chars().find(char::is_ascii_uppercase).and_then(|atom| "QRBKWFDNAHCZG".find(atom));
    (term.contains(['a', 'p', 'g', 'n']), term.contains('c'), atom, term.len())
}

fn catalogue(paths: &[&Path], dialect: Dialect) -> Vec<String> {
    let lines = || paths.iter().flat_map(|path| &path.legs).filter_map(|leg| leg.line());
    let mut shapes: BTreeSet<_> = lines().map(|(vector, _)| vector.shape()).collect();
    // Lame leaps go by single steps.
    let is_lame = |path: &&&Path| {
        path.legs.len() > 1 || path.legs.iter().any(|leg| leg.line().is_some_and(|line| line.1.min > 1))
    };
    let has_lame = paths.iter().any(|path| is_lame(&path));
    shapes.extend([(0, 2), (2, 2), (1, 2), (2, 3), (0, 3), (3, 3)].into_iter().filter(|_| has_lame));
    let limits: BTreeSet<_> =
        lines().map(|(_, range)| range.max).filter(|max| (2..10).contains(max)).collect();

    let mut atoms: Vec<(String, String, &[&str])> = Vec::new();
    if shapes.contains(&(0, 1)) && shapes.contains(&(1, 1)) {
        atoms.push(("K".into(), "Q".into(), &[""]));
    }
    for &(letter, shape) in ATOMS[..9].iter().filter(|(_, shape)| shapes.contains(shape)) {
        let rider = match letter {
            'W' => "R".into(),
            'F' => "B".into(),
            _ if dialect == Dialect::FairyStockfish => format!("{letter}{letter}"),
            _ => format!("{letter}0"),
        };
        let ways: &[&str] = match shape {
            (0, _) => &STRAIGHT,
            (short, long) if short == long => &DIAGONAL,
            _ => &OBLIQUE,
        };
        atoms.push((letter.into(), rider, ways));
    }

    let is_fairy = dialect == Dialect::FairyStockfish;
    let mut terms = Vec::new();
    for (leaper, rider, ways) in &atoms {
        let is_slider = rider.len() == 1;
        let mut forms = vec![leaper.clone()];
        forms.extend((is_slider || !is_fairy || leaper == "N").then(|| rider.clone()));
        forms.extend(
            limits.iter().filter(|_| is_slider || !is_fairy).map(|max| format!("{}{max}", &rider[..1])),
        );
        forms.extend(["p", "g"].iter().filter(|_| is_slider).map(|hop| format!("{hop}{rider}")));
        let lame = if is_fairy { "DANZ" } else { "DAHG" };
        forms.extend(lame.contains(&**leaper).then(|| format!("n{leaper}")));
        for form in forms {
            terms.extend(ways.iter().flat_map(|way| MODES.map(|mode| format!("{way}{mode}{form}"))));
        }
    }
    if !is_fairy {
        let most_legs =
            paths.iter().map(|path| path.legs.len() + 2 * (path.tests().count() - path.legs.len())).max();
        terms.extend(several_legs(&atoms, most_legs.unwrap_or(0), dialect));
    }
    terms
}

fn several_legs(atoms: &[(String, String, &[&str])], most_legs: usize, dialect: Dialect) -> Vec<String> {
    let mut middles: Vec<String> = Vec::new();
    if most_legs >= 2 {
        let passages = ["", "y", "p", "g", "c", "mp"];
        middles.extend(passages.iter().flat_map(|passage| TURNS.map(|turn| format!("{passage}a{turn}"))));
    }
    if most_legs >= 3 {
        let bends = ["afsaf", "afafs", "pafsaf", "afpafs", "afafsaf"];
        middles.extend(bends.map(String::from));
    }
    if most_legs >= 4 {
        // A slide that turns before whatever stops it.
        let stops = if dialect == Dialect::Whole { &["op", "p", "o"][..] } else { &["p"] };
        middles.extend(
            stops.iter().flat_map(|stop| ["fs", "s", "bs"].map(|turn| format!("yaf{stop}abya{turn}"))),
        );
    }
    let mut terms = Vec::new();
    // XBoard goes on rightly only from the steps of a king.
    for (leaper, rider, ways) in atoms.iter().filter(|(_, rider, _)| rider.len() == 1) {
        for (atom, way) in
            [leaper, rider].into_iter().flat_map(|atom| ways.iter().take(5).map(move |way| (atom, way)))
        {
            terms.extend(
                middles.iter().flat_map(|middle| MODES.map(|mode| format!("{way}{middle}{mode}{atom}"))),
            );
        }
    }
    terms
}

impl Spelling<'_> {
    /// Adds the captures en passant: as an `e` on the term that captures the same way, or else as terms of their own.
    /// Tells whether that could be done.
    pub fn add_en_passant(&mut self, steps: &[Vector]) -> bool {
        let mut open: BTreeSet<_> = steps.iter().copied().collect();
        let mut takes = |term: &str| {
            let said = read(term).map(|moves| moves.en_passant).unwrap_or_default();
            let is_right =
                said.iter().all(|step| steps.contains(step)) && said.iter().any(|step| open.contains(step));
            said.iter().filter(|_| is_right).for_each(|step| _ = open.remove(step));
            is_right
        };
        for term in self.terms.iter_mut().filter(|term| !term.contains(['a', 'i'])) {
            let with_it = term.replace('c', "ce");
            if with_it != *term && takes(&with_it) {
                *term = with_it;
            }
        }
        let ways = || STRAIGHT.iter().chain(&DIAGONAL).chain(&OBLIQUE);
        let alone = ATOMS.iter().flat_map(|(atom, _)| ways().map(move |way| format!("{way}e{atom}")));
        self.terms.extend(alone.filter(|term| !steps.is_empty() && takes(term)));
        open.is_empty()
    }

    /// Two terms that end and begin with one letter would read as a rider.
    pub fn text(&self) -> String {
        self.terms.iter().fold(String::new(), |text, term| {
            let would_join = text.chars().last().is_some_and(|last| term.starts_with(last));
            text + if would_join { "mc" } else { "" } + term
        })
    }
}
