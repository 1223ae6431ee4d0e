//! The Betza that Fairy-Stockfish really implements. It accepts much more, and then plays something else.

use std::collections::BTreeMap;

use crate::{
    Contents, Path, Range, Vector,
    betza::{self, Fault, Spelling, Term},
};

const ODD_PAIRS: &str = "sf sb sv sh vl vr vs vh hf hb hs hv";

/// A path that needs `i` has `is_first`. The letter `e` is left to the caller.
pub(super) fn read(text: &str) -> Result<Vec<Path>, Fault> {
    let (mut paths, mut tables) = (Vec::new(), Tables::default());
    for term in betza::terms(text)? {
        let fault = |why: &str| (term.bytes.clone(), why.to_owned());
        check(&term).map_err(fault)?;
        // Here a direction means for a king or queen what it means for each of their halves.
        let atoms = match term.atom {
            'K' => "WF".into(),
            'Q' => "RB".into(),
            atom => String::from(atom),
        };
        let suffix = if term.suffix.starts_with(term.atom) { "0" } else { term.suffix };
        for atom in atoms.chars() {
            let plain = format!("{}{atom}{suffix}", term.modifiers.replace('e', ""));
            paths.extend(betza::read(&plain).map_err(|(_, why)| fault(&why))?.paths);
            tables.enter(&term, atom).map_err(fault)?;
        }
    }
    match clash(&paths.iter().collect::<Vec<_>>()) {
        Some(why) => Err((0..text.len(), why.into())),
        None => Ok(paths),
    }
}

/// The program has one entry for each step of a leaper, a slider and a hopper, and a later term overwrites it.
#[derive(Default)]
struct Tables(BTreeMap<Entry, u8>);

/// The table, whether it is for first moves, the mode, and the step.
type Entry = (&'static str, bool, char, Vector);

impl Tables {
    fn enter(&mut self, term: &Term, atom: char) -> Result<(), &'static str> {
        let has = |letter| term.modifiers.contains(letter);
        let (table, reach) = match term.range().unwrap_or(Range::ONCE) {
            _ if has('p') || has('g') => ("hops", u8::from(has('p'))),
            Range::ONCE => ("leaps", u8::from(!has('n'))),
            range => ("slides", range.max),
        };
        let step = match atom {
            'R' => 'W',
            'B' => 'F',
            other => other,
        };
        let leaps = betza::read(&format!("{}{step}", directions(term))).map(|moves| moves.paths);
        for (vector, ..) in leaps.iter().flatten().filter_map(Path::plain_line) {
            for mode in ['m', 'c'].into_iter().filter(|&mode| has(mode) || !has('m') && !has('c')) {
                let earlier = self.0.insert((table, has('i'), mode, vector), reach);
                if earlier.is_some_and(|earlier| earlier > reach || table == "hops" && earlier != reach) {
                    return Err("this takes the place of an earlier term that goes the same way");
                }
            }
        }
        Ok(())
    }
}

/// Puts the terms that reach least first, if they would overwrite others.
pub(super) fn put_in_order(spelling: &mut Spelling) {
    if read(&spelling.text()).is_err() {
        let limit = |term: &str| term.chars().last().and_then(|last| last.to_digit(10));
        spelling
            .terms
            .sort_by_key(|term| if term.contains('n') { 0 } else { limit(term).unwrap_or(u32::MAX) });
    }
}

fn directions(term: &Term) -> String {
    term.modifiers.chars().filter(|&letter| "fblrsvh".contains(letter)).collect()
}

fn check(term: &Term) -> Result<(), &'static str> {
    let has = |letters: &str| term.modifiers.contains(|letter| letters.contains(letter));
    let range = term.range().unwrap_or(Range::ONCE);
    let directions = directions(term);
    match term.atom {
        _ if term.modifiers.contains(|letter| !"mcepgnifblrsvh".contains(letter)) => {
            Err("it ignores one of these modifiers")
        }
        _ if term.suffix.len() > 1 => Err("it reads only one digit"),
        'K' | 'Q' if directions.len() > 1 => {
            Err("it does not combine directions on `K` and `Q` as others do")
        }
        atom if !"WRDH".contains(atom) && ODD_PAIRS.split(' ').any(|pair| directions.contains(pair)) => {
            Err("it does not combine these directions as others do")
        }
        _ if has("i") && (!has("m") || has("c")) => Err("a first move never captures, so it needs `m`"),
        _ if has("pg") && (range != Range::ANY || !"RBQWFK".contains(term.atom)) => {
            Err("it hops only as R, B and Q without a limit")
        }
        _ if has("n") && (range != Range::ONCE || !"NAZD".contains(term.atom)) => {
            Err("only N, A, Z and D can be lame")
        }
        'N' if range != Range::ONCE && range != Range::ANY => Err("it does not limit a nightrider"),
        atom if range != Range::ONCE && !"WFNRBQK".contains(atom) => Err("it rides only along W, F and N"),
        _ => Ok(()),
    }
}

/// It works out a piece's targets by asking whether *any* of its ways of riding gets there, and whether *any* of its
/// moves could on an empty board. So two ways along one kind of line must not lend each other their squares.
pub(super) fn clash(paths: &[&Path]) -> Option<&'static str> {
    let line = |path: &Path| path.legs.first().and_then(|leg| leg.line());
    let is_hop = |path: &Path| path.legs.len() == 2 && path.legs[0].test.contents == Contents::PIECE;
    let is_ride = |path: &Path| {
        path.legs.len() == 1 && line(path).is_some_and(|(_, range)| range.min == 1 && range.max > 1)
    };
    let is_lame = |path: &Path| path.legs.len() == 2 && !is_hop(path);
    let axis =
        |vector: Vector| if vector.shape().0 == 0 { (0, vector.east.abs().min(1)) } else { vector.shape() };
    for mode in [Contents::EMPTY, Contents::ENEMY] {
        let paths: Vec<_> = paths
            .iter()
            .filter(|path| path.legs.last().is_some_and(|leg| leg.test.contents.meets(mode)))
            .collect();
        let ways = |is_meant: &dyn Fn(&Path) -> bool| -> Vec<_> {
            paths
                .iter()
                .filter(|path| is_meant(path))
                .filter_map(|path| Some((line(path)?.0, path.legs.last()?.line()?.1)))
                .collect()
        };
        let (hops, rides) = (ways(&is_hop), ways(&is_ride));
        let lends = |ways: &[(Vector, Range)], others: &[(Vector, Range)]| {
            let is_own = |vector| {
                ways.iter().any(|&(own, range)| {
                    own == vector && (range.is_endless() || std::ptr::eq(ways, &hops[..]))
                })
            };
            others
                .iter()
                .any(|&(other, _)| ways.iter().any(|&(own, _)| axis(own) == axis(other)) && !is_own(other))
        };
        let (far, near): (Vec<_>, Vec<_>) = hops.iter().partition(|(_, range)| range.is_endless());
        if lends(&hops, &rides)
            || lends(&rides, &hops)
            || far
                .iter()
                .any(|(one, _): &(Vector, Range)| near.iter().any(|(other, _)| axis(*one) == axis(*other)))
        {
            return Some("it mixes up hops and slides that go differently along one kind of line");
        }
        if rides.iter().any(|(vector, _)| vector.shape() == (1, 2)) && paths.iter().any(|path| is_lame(path))
        {
            return Some("it mixes up a nightrider and a lame leaper");
        }
    }
    None
}
