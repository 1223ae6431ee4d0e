//! A piece's moves in Sjaak II's words. It takes one line for each of slides, hops, leaps and steps.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Board, Contents, Path, Range, Repertoire, Vector,
    formats::letters::{repertoire, repertoire_of},
};

const LINES: [(char, &str, &str); 4] = [('H', "s", "R"), ('V', "v", "R"), ('D', "", ""), ('A', "", "")];
const LAME_LEAPS: [(&str, &str); 3] =
    [("nN", "((1,0)+(1,1))&(1,2)"), ("nA", "((1,1)+(1,1))&(2,2)"), ("nD", "((1,0)+(1,0))&(2,0)")];
const MOST_STEPS: u8 = 7;

/// The paths that end on `target`, cut down to that.
pub(super) fn onto(paths: &[&Path], target: Contents) -> Vec<Path> {
    let cut = |path: &&Path| {
        let mut path = (*path).clone();
        let last = path.legs.last_mut()?;
        last.test = last.test.and(if Contents::NOT_FRIEND.includes(last.test.contents) {
            target.into()
        } else {
            last.test
        })?;
        Some(path)
    };
    paths.iter().filter_map(cut).collect()
}

/// The lines for the paths that end on `target`, and the paths that those do not say.
pub(super) fn lines(
    paths: &[Path],
    target: Contents,
    is_pawn: bool,
    board: &Board,
) -> (Vec<String>, Vec<Path>) {
    if let Some(line) = steps(paths).filter(|_| is_pawn) {
        return (vec![line], Vec::new());
    }
    let mode = if target == Contents::EMPTY { "m" } else { "c" };
    let mut all = Repertoire::default();
    paths.iter().filter_map(|path| Repertoire::of(path, board)).for_each(|one| all.add(&one));
    let mut said = Repertoire::default();
    let mut says = |xbetza: String| {
        let moves =
            repertoire_of(&xbetza, board).filter(|moves| !moves.is_empty() && moves.beyond(&all) == 0);
        moves.inspect(|moves| said.add(moves)).is_some()
    };
    let mut lines = Vec::new();
    for (verb, hop) in [("slide", ""), ("hop", "p")] {
        // Black's lines are not turned, so the two diagonals go together.
        let along = |(letter, way, atom): (char, &str, &str)| {
            says(format!("{way}{mode}{hop}{}", if atom.is_empty() { "B" } else { atom }))
                .then(|| letter.to_string())
        };
        let letters: Vec<_> = LINES.into_iter().filter_map(along).collect();
        lines.extend((!letters.is_empty()).then(|| format!("{verb} ({})", letters.join(","))));
    }
    let is_said = |path: &Path, said: &Repertoire| {
        Repertoire::of(path, board).is_some_and(|moves| moves.beyond(said) == 0)
    };
    let rest: Vec<_> = paths.iter().filter(|path| !is_said(path, &said)).cloned().collect();
    let lame = LAME_LEAPS
        .iter()
        .find(|(xbetza, _)| repertoire(&rest, board) == repertoire_of(&format!("{mode}{xbetza}"), board));
    if let Some((_, leap)) = lame.filter(|_| !rest.is_empty()) {
        lines.push(format!("leap {leap}"));
        return (lines, Vec::new());
    }
    let leap = |path: &Path| {
        path.plain_line()
            .filter(|&(_, range, contents)| range == Range::ONCE && contents == target)
            .map(|line| line.0)
    };
    let all_leaps: BTreeSet<_> = rest.iter().filter_map(leap).collect();
    // It mirrors Black's leaps, and we turn them.
    let leaps: BTreeSet<_> = all_leaps
        .iter()
        .copied()
        .filter(|leap| all_leaps.contains(&Vector::new(-leap.east, leap.north)))
        .collect();
    lines.extend(leaps_line(&leaps));
    (lines, rest.into_iter().filter(|path| leap(path).is_none_or(|leap| !leaps.contains(&leap))).collect())
}

pub(super) fn runs_along_files(line: &str) -> bool {
    line.contains('V')
}

fn leaps_line(leaps: &BTreeSet<Vector>) -> Option<String> {
    let is_round = leaps.iter().all(|leap| leaps.contains(&Vector::new(leap.north, -leap.east)));
    let pairs: BTreeSet<_> =
        leaps.iter().map(|leap| if is_round { leap.shape() } else { (leap.east, leap.north) }).collect();
    let pairs: Vec<_> = pairs.iter().map(|(east, north)| format!("({east},{north})")).collect();
    (!pairs.is_empty()).then(|| format!("{} {}", if is_round { "leap" } else { "aleap" }, pairs.join("|")))
}

/// As a pawn goes: by so many steps of a king at most, in each of its directions.
pub(super) fn steps(paths: &[Path]) -> Option<String> {
    let mut lengths = BTreeMap::<_, BTreeSet<u8>>::new();
    for path in paths {
        let (vector, range, contents) = path.plain_line().filter(|(vector, ..)| vector.length() == 1)?;
        (range.max == 1 || range.max <= MOST_STEPS && contents == Contents::EMPTY).then_some(())?;
        lengths.entry(vector).or_default().extend(range.min..=range.max);
    }
    let word = |(vector, own): (&Vector, &BTreeSet<u8>)| {
        let is_fit = own.last() == Some(&(own.len() as u8))
            && lengths.get(&Vector::new(-vector.east, vector.north)) == Some(own);
        let count = if own.len() > 1 { own.len().to_string() } else { String::new() };
        is_fit.then(|| count + &vector.to_string().to_uppercase())
    };
    let words: Vec<_> = lengths.iter().map(word).collect::<Option<_>>()?;
    (!words.is_empty()).then(|| format!("step {}", words.join(",")))
}

/// Whether a hole may lie in its way, with more of the board beyond.
pub(super) fn crosses_hole(path: &Path, board: &Board) -> bool {
    let is_leap = path.plain_line().is_some_and(|(_, range, _)| range == Range::ONCE);
    let is_inside = |hole: Vector, way: Vector| {
        [way, -way]
            .iter()
            .all(|&way| (1..=i32::from(board.reach(way))).any(|steps| board.at(hole + way * steps).is_some()))
    };
    let mut holes = board.holes.iter().filter_map(|&hole| board.place(hole));
    !is_leap
        && path.legs.iter().all(|leg| leg.effects.is_empty() && leg.probes.is_empty())
        && holes.any(|hole| {
            path.legs.len() > 1
                || path.legs.iter().filter_map(|leg| leg.line()).any(|(way, _)| is_inside(hole, way))
        })
}
