//! The subset of Betza that Fairy-Stockfish plays as it is written. It accepts much more, and then plays something
//! else.

use std::{collections::BTreeMap, ops};

use crate::{
    Contents, Leg, Path, Range, Vector,
    betza::{self, Spelling, SyntaxError, Term},
};

const MODIFIERS: &str = "mcepgni";
const DIRECTIONS: &str = "fblrsvh";
/// The pairs of directions that the program reads differently from XBetza, on any atom that is not orthogonal.
const MISREAD_DIRECTION_PAIRS: [&str; 12] =
    ["sf", "sb", "sv", "sh", "vl", "vr", "vs", "vh", "hf", "hb", "hs", "hv"];
const KNIGHT_LEAP: (i32, i32) = (1, 2);

/// A path from a term with `i` has `is_first` set. The modifier `e` is ignored, and left to the caller.
pub(super) fn read(text: &str) -> Result<Vec<Path>, SyntaxError> {
    let (mut paths, mut step_table) = (Vec::new(), StepTable::default());
    for term in betza::terms(text)? {
        let fault = |reason: &str| (term.bytes.clone(), reason.to_owned());
        check_term(&term).map_err(fault)?;
        if is_idle(&term) {
            continue;
        }
        // The program applies a direction to each half of a king or queen separately.
        let atoms = match term.atom {
            'K' => vec!['W', 'F'],
            'Q' => vec!['R', 'B'],
            atom => vec![atom],
        };
        let suffix = if term.suffix.starts_with(term.atom) { "0" } else { term.suffix };
        for atom in atoms {
            let hop_range =
                term.range().ok().filter(|range| has_any_modifier(&term, "p") && !range.is_unbounded());
            let suffix = if hop_range.is_some() { "0" } else { suffix };
            let xbetza = format!("{}{atom}{suffix}", term.modifiers.replace('e', ""));
            let read = betza::read(&xbetza).map_err(|(_, reason)| fault(&reason))?.paths;
            match hop_range {
                Some(range) => paths.extend(read.iter().flat_map(|hop| hops_within(hop, range.max))),
                None => paths.extend(read),
            }
            step_table.insert(&term, atom).map_err(fault)?;
        }
    }
    match interference(&Vec::from_iter(&paths)) {
        Some(reason) => Err((0..text.len(), reason.into())),
        None => Ok(paths),
    }
}

/// The bytes of each term from which the program makes no move at all.
pub(super) fn idle_terms(text: &str) -> impl Iterator<Item = ops::Range<usize>> {
    betza::terms(text).unwrap_or_default().into_iter().filter(is_idle).map(|term| term.bytes)
}

/// Whether it is a lame leap for which the program has no table of blocking squares.
fn is_idle(term: &Term) -> bool {
    has_any_modifier(term, "n") && "HCLG".contains(term.atom) && term.range() == Ok(Range::ONCE)
}

/// A hop that ends at most so many steps from its origin, as one path for each distance of the hurdle.
fn hops_within(hop: &Path, steps: u8) -> impl Iterator<Item = Path> {
    (1..steps).map(move |to_hurdle| {
        let mut path = hop.clone();
        path.legs[0].set_range(Range::exactly(to_hurdle));
        path.legs[1].set_range(Range { min: 1, max: steps - to_hurdle });
        path
    })
}

/// If some terms would overwrite others, sorts them so that those with the shortest reach come first.
pub(super) fn order_terms(spelling: &mut Spelling) {
    if read(&spelling.text()).is_err() {
        let max_steps = |term: &str| term.chars().last()?.to_digit(10);
        spelling
            .terms
            .sort_by_key(|term| if term.contains('n') { 0 } else { max_steps(term).unwrap_or(u32::MAX) });
    }
}

/// Whether a path starts by going to a piece, which it then hops over.
pub(super) fn starts_with_hop(path: &Path) -> bool {
    path.legs.first().is_some_and(|leg| leg.test.contents == Contents::PIECE)
}

fn has_any_modifier(term: &Term, letters: &str) -> bool {
    term.modifiers.contains(|letter| letters.contains(letter))
}

fn directions(term: &Term) -> String {
    term.modifiers.chars().filter(|&letter| DIRECTIONS.contains(letter)).collect()
}

/// The error says what the program does instead.
fn check_term(term: &Term) -> Result<(), &'static str> {
    let has = |letters| has_any_modifier(term, letters);
    let is_atom_among = |atoms: &str| atoms.contains(term.atom);
    let (range, directions) = (term.range().unwrap_or(Range::ONCE), directions(term));
    if !term.modifiers.chars().all(|letter| MODIFIERS.contains(letter) || DIRECTIONS.contains(letter)) {
        Err("it ignores one of these modifiers")
    } else if term.suffix.len() > 1 {
        Err("it reads only one digit")
    } else if is_atom_among("KQ") && directions.len() > 1 {
        Err("it does not combine directions on `K` and `Q` as others do")
    } else if !is_atom_among("WRDH") && MISREAD_DIRECTION_PAIRS.iter().any(|pair| directions.contains(pair)) {
        Err("it does not combine these directions as others do")
    } else if has("i") && (!has("m") || has("c")) {
        Err("a first move never captures, so it needs `m`")
    } else if has("pg") && (range == Range::ONCE || !is_atom_among("RBQWFK")) {
        Err("it hops only as R, B and Q")
    } else if has("g") && range != Range::ANY {
        Err("it does not limit a grasshopper")
    } else if has("n") && (range != Range::ONCE || !is_atom_among("NAZJD")) && !is_idle(term) {
        Err("only N, A, Z and D can be lame")
    } else if term.atom == 'N' && range != Range::ONCE && range != Range::ANY {
        Err("it does not limit a nightrider")
    } else if range != Range::ONCE && !is_atom_among("WFNRBQK") {
        Err("it rides only along W, F and N")
    } else {
        Ok(())
    }
}

/// The program stores one reach for each step of a piece, so a later term overwrites an earlier one.
#[derive(Default)]
struct StepTable(BTreeMap<StepKey, u8>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StepKey {
    mover: Mover,
    is_first_move: bool,
    is_capture: bool,
    step: Vector,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mover {
    Leaper,
    Slider,
    Hopper,
}

impl StepTable {
    /// Fails if the term overwrites one whose moves it does not include.
    fn insert(&mut self, term: &Term, atom: char) -> Result<(), &'static str> {
        let has = |letters| has_any_modifier(term, letters);
        // The reach also ranks the forms of a leap or a hop: lame below free, and `g` below `p`.
        let (mover, reach) = match term.range().unwrap_or(Range::ONCE) {
            range if has("pg") => (Mover::Hopper, if has("p") { range.max } else { 0 }),
            Range::ONCE => (Mover::Leaper, u8::from(!has("n"))),
            range => (Mover::Slider, range.max),
        };
        let single_step = match atom {
            'R' => 'W',
            'B' => 'F',
            leaper => leaper,
        };
        let steps = betza::read(&format!("{}{single_step}", directions(term))).unwrap_or_default().paths;
        for (step, ..) in steps.iter().filter_map(Path::plain_line) {
            for (is_capture, _) in
                [(false, "m"), (true, "c")].into_iter().filter(|(_, mode)| has(mode) || !has("mc"))
            {
                let earlier =
                    self.0.insert(StepKey { mover, is_first_move: has("i"), is_capture, step }, reach);
                if earlier
                    .is_some_and(|earlier| earlier > reach || mover == Mover::Hopper && earlier != reach)
                {
                    return Err("this takes the place of an earlier term that goes the same way");
                }
            }
        }
        Ok(())
    }
}

/// A slide or a hop in one direction.
#[derive(Clone, Copy)]
struct Ride {
    direction: Vector,
    /// Whether its last leg has no limit.
    is_unbounded: bool,
}

impl Ride {
    fn of(path: &Path) -> Option<Self> {
        let ((direction, _), (_, range)) = (path.legs.first()?.line()?, path.legs.last()?.line()?);
        Some(Self { direction, is_unbounded: range.is_unbounded() })
    }

    /// The program has one attack table for ranks, one for files, one for both diagonals and one for a knight's lines.
    fn shares_table_with(self, other: Self) -> bool {
        let table = |vector: Vector| {
            if vector.shape().0 == 0 { (0, vector.east.abs().min(1)) } else { vector.shape() }
        };
        table(self.direction) == table(other.direction)
    }
}

/// Why the program would give a piece with these paths further moves, if it would.
///
/// It finds a piece's targets by asking whether *any* of its attack tables reaches a square, and whether *any* of
/// its moves could on an empty board. So two kinds of move that use one table can lend each other their squares.
pub(super) fn interference(paths: &[&Path]) -> Option<&'static str> {
    let is_hop = |path: &Path| path.legs.len() == 2 && starts_with_hop(path);
    let is_lame_leap = |path: &Path| path.legs.len() == 2 && !starts_with_hop(path);
    let is_slide = |path: &Path| match &path.legs[..] {
        [leg] => leg.line().is_some_and(|(_, range)| range.min == 1 && range.max > 1),
        _ => false,
    };
    for target in [Contents::EMPTY, Contents::ENEMY] {
        let ends_on_target = |leg: &Leg| leg.test.contents.meets(target);
        let paths = || paths.iter().copied().filter(|path| path.legs.last().is_some_and(ends_on_target));
        let hops: Vec<_> = paths().filter(|path| is_hop(path)).filter_map(Ride::of).collect();
        let slides: Vec<_> = paths().filter(|path| is_slide(path)).filter_map(Ride::of).collect();

        let shares_table =
            |ride: Ride, others: &[Ride]| others.iter().any(|&other| ride.shares_table_with(other));
        let slide_gains_hop = slides.iter().any(|&slide| {
            shares_table(slide, &hops) && hops.iter().all(|hop| hop.direction != slide.direction)
        });
        let hop_gains_slide = hops.iter().any(|&hop| {
            shares_table(hop, &slides)
                && !slides.iter().any(|slide| slide.direction == hop.direction && slide.is_unbounded)
        });
        let (cannons, grasshoppers): (Vec<_>, Vec<_>) = hops.iter().partition(|hop| hop.is_unbounded);
        if slide_gains_hop
            || hop_gains_slide
            || cannons.iter().any(|&cannon| shares_table(cannon, &grasshoppers))
        {
            return Some("it mixes up hops and slides that go differently along one kind of line");
        }
        if slides.iter().any(|slide| slide.direction.shape() == KNIGHT_LEAP) && paths().any(is_lame_leap) {
            return Some("it mixes up a nightrider and a lame leaper");
        }
    }
    None
}
