//! Expresses paths as the move patterns of Sjaak II. A piece has at most one each for slides, hops and leaps, or
//! else one for steps.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use crate::{
    Board, Contents, Leg, MoveSet, Path, Range, Vector,
    formats::move_sets::{move_set, xbetza_move_set},
};

const VERTICAL: &str = "V";
/// The program's name for each set of lines, with the direction and the atom of its XBetza. It does not rotate
/// Black's lines, so the two diagonals can only be used together.
const LINES: [(&str, &str, &str); 3] = [("H", "s", "R"), (VERTICAL, "v", "R"), ("D,A", "", "B")];
/// Each in XBetza and in the program's notation.
const LAME_LEAPS: [(&str, &str); 3] =
    [("nN", "((1,0)+(1,1))&(1,2)"), ("nA", "((1,1)+(1,1))&(2,2)"), ("nD", "((1,0)+(1,0))&(2,0)")];
/// A lame leap is built from two leaps and a mask.
const LAME_LEAP_ENTRIES: usize = 3;
const MAX_STEPS: u8 = 7;

/// The value of a `Move:` or `Capture:` line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pattern {
    Slide(Vec<&'static str>),
    Hop(Vec<&'static str>),
    LameLeap(&'static str),
    /// Leaps that are the same in all directions, each as its shorter and its longer side.
    Leap(BTreeSet<(i32, i32)>),
    /// Leaps as files and ranks, which the program mirrors for Black.
    AsymmetricLeap(BTreeSet<(i32, i32)>),
    /// The most steps in each direction.
    Step(BTreeMap<Vector, usize>),
}

/// A table of limited size, in which the program keeps each distinct pattern of one kind.
#[derive(Clone, Copy)]
pub(super) enum PatternTable {
    Leaps,
    AsymmetricLeaps,
    Steps,
}

impl PatternTable {
    pub const ALL: [Self; 3] = [Self::Leaps, Self::AsymmetricLeaps, Self::Steps];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Leaps => "leap",
            Self::AsymmetricLeaps => "aleap",
            Self::Steps => "step",
        }
    }

    pub fn capacity(self) -> usize {
        match self {
            Self::Leaps | Self::AsymmetricLeaps => 16,
            Self::Steps => 14,
        }
    }
}

impl Pattern {
    pub fn entries_in(&self, table: PatternTable) -> usize {
        match (self, table) {
            (Self::LameLeap(_), PatternTable::Leaps) => LAME_LEAP_ENTRIES,
            (Self::Leap(_), PatternTable::Leaps)
            | (Self::AsymmetricLeap(_), PatternTable::AsymmetricLeaps)
            | (Self::Step(_), PatternTable::Steps) => 1,
            _ => 0,
        }
    }

    pub fn runs_along_files(&self) -> bool {
        matches!(self, Self::Slide(lines) | Self::Hop(lines) if lines.contains(&VERTICAL))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pairs = |leaps: &BTreeSet<(i32, i32)>| {
            leaps.iter().map(|(first, second)| format!("({first},{second})")).collect::<Vec<_>>().join("|")
        };
        let step = |(direction, &count): (&Vector, &usize)| {
            let compass = direction.to_string().to_uppercase();
            if count > 1 { format!("{count}{compass}") } else { compass }
        };
        match self {
            Self::Slide(lines) => write!(f, "slide ({})", lines.join(",")),
            Self::Hop(lines) => write!(f, "hop ({})", lines.join(",")),
            Self::LameLeap(leap) => write!(f, "leap {leap}"),
            Self::Leap(leaps) => write!(f, "leap {}", pairs(leaps)),
            Self::AsymmetricLeap(leaps) => write!(f, "aleap {}", pairs(leaps)),
            Self::Step(steps) => write!(f, "step {}", steps.iter().map(step).collect::<Vec<_>>().join(",")),
        }
    }
}

/// The paths that can end on `target`, narrowed to that. One that can end on a friend is kept as it is, so that it
/// is reported as lost.
pub(super) fn ending_on(paths: &[&Path], target: Contents) -> Vec<Path> {
    let narrowed = |&path: &&Path| {
        let mut path = path.clone();
        let last = path.legs.last_mut()?;
        let allowed =
            if Contents::NOT_FRIEND.includes(last.test.contents) { target.into() } else { last.test };
        last.test = last.test.and(allowed)?;
        Some(path)
    };
    paths.iter().filter_map(narrowed).collect()
}

/// The patterns for paths that end on `target`, and the paths that those do not express.
pub(super) fn patterns(
    paths: &[Path],
    target: Contents,
    is_pawn: bool,
    board: &Board,
) -> (Vec<Pattern>, Vec<Path>) {
    if let Some(steps) = as_steps(paths).filter(|_| is_pawn) {
        return (vec![steps], Vec::new());
    }
    let mode = if target == Contents::EMPTY { "m" } else { "c" };
    let (mut patterns, mut rest) = line_patterns(paths, mode, board);

    let remaining_moves = move_set(&rest, board);
    let is_rest = |xbetza: &str| remaining_moves == xbetza_move_set(&format!("{mode}{xbetza}"), board);
    if let Some((_, leap)) = LAME_LEAPS.iter().find(|(xbetza, _)| !rest.is_empty() && is_rest(xbetza)) {
        patterns.push(Pattern::LameLeap(leap));
        return (patterns, Vec::new());
    }

    let leap_of = |path: &Path| {
        let (leap, range, contents) = path.plain_line()?;
        (range == Range::ONCE && contents == target).then_some(leap)
    };
    let all_leaps: BTreeSet<_> = rest.iter().filter_map(leap_of).collect();
    // The program mirrors Black's leaps where a definition rotates them, which is the same only for mirror pairs.
    let leaps: BTreeSet<_> =
        all_leaps.iter().copied().filter(|&leap| all_leaps.contains(&mirrored(leap))).collect();
    if !leaps.is_empty() {
        patterns.push(leap_pattern(&leaps));
    }
    rest.retain(|path| leap_of(path).is_none_or(|leap| !leaps.contains(&leap)));
    (patterns, rest)
}

/// The slides and hops that the paths include whole, and the paths that those do not cover.
fn line_patterns(paths: &[Path], mode: &str, board: &Board) -> (Vec<Pattern>, Vec<Path>) {
    let mut all_moves = MoveSet::default();
    paths.iter().filter_map(|path| MoveSet::of(path, board)).for_each(|moves| all_moves.add(&moves));
    let mut covered = MoveSet::default();
    let mut included_lines = |modifier: &str| {
        let mut names = Vec::new();
        for (name, direction, atom) in LINES {
            if let Some(moves) = xbetza_move_set(&format!("{direction}{mode}{modifier}{atom}"), board)
                && !moves.is_empty()
                && moves.count_not_in(&all_moves) == 0
            {
                covered.add(&moves);
                names.push(name);
            }
        }
        (!names.is_empty()).then_some(names)
    };
    let patterns = [included_lines("").map(Pattern::Slide), included_lines("p").map(Pattern::Hop)];
    let is_covered =
        |path: &Path| MoveSet::of(path, board).is_some_and(|moves| moves.count_not_in(&covered) == 0);
    (
        patterns.into_iter().flatten().collect(),
        paths.iter().filter(|path| !is_covered(path)).cloned().collect(),
    )
}

fn mirrored(vector: Vector) -> Vector {
    Vector::new(-vector.east, vector.north)
}

/// `leaps` includes the mirror image of each.
fn leap_pattern(leaps: &BTreeSet<Vector>) -> Pattern {
    if leaps.iter().all(|leap| leaps.contains(&Vector::new(leap.north, -leap.east))) {
        Pattern::Leap(leaps.iter().map(|leap| leap.shape()).collect())
    } else {
        Pattern::AsymmetricLeap(leaps.iter().map(|leap| (leap.east, leap.north)).collect())
    }
}

/// The paths as the moves of a pawn: up to so many king's steps in each direction, alike to left and right.
pub(super) fn as_steps(paths: &[Path]) -> Option<Pattern> {
    let mut lengths = BTreeMap::<Vector, BTreeSet<u8>>::new();
    for path in paths {
        let (direction, range, target) = path.plain_line()?;
        let is_step = range.max == 1 || range.max <= MAX_STEPS && target == Contents::EMPTY;
        if direction.length() != 1 || !is_step {
            return None;
        }
        lengths.entry(direction).or_default().extend(range.min..=range.max);
    }
    let is_expressible = |(&direction, own): (&Vector, &BTreeSet<u8>)| {
        let has_all_shorter_lengths = own.last() == Some(&(own.len() as u8));
        has_all_shorter_lengths && lengths.get(&mirrored(direction)) == Some(own)
    };
    (!lengths.is_empty() && lengths.iter().all(is_expressible))
        .then(|| Pattern::Step(lengths.iter().map(|(&direction, own)| (direction, own.len())).collect()))
}

/// Whether a hole may lie in the way of a path, with more of the board beyond it.
pub(super) fn may_cross_hole(path: &Path, board: &Board) -> bool {
    let is_leap = path.plain_line().is_some_and(|(_, range, _)| range == Range::ONCE);
    if is_leap || path.legs.iter().any(|leg| !leg.effects.is_empty() || !leg.probes.is_empty()) {
        return false;
    }
    let has_square = |hole: Vector, direction: Vector| {
        (1..=i32::from(board.max_steps(direction))).any(|steps| board.at(hole + direction * steps).is_some())
    };
    board.holes.iter().filter_map(|&hole| board.coordinates(hole)).any(|hole| {
        let mut directions = path.legs.iter().filter_map(Leg::line).map(|(direction, _)| direction);
        path.legs.len() > 1
            || directions.any(|direction| has_square(hole, direction) && has_square(hole, -direction))
    })
}
