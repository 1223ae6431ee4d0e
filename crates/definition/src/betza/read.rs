//! Parses XBetza into paths.

use std::ops;

use super::{ATOMS, directions::is_direction, geometry::TRIAGONAL};
use crate::{Board, Contents, Effect, Heading, Leg, Motion, Path, Place, Probe, Range, Vector};

const MAX_LEGS: usize = 5;
/// The limit on the paths of one term.
const MAX_PATHS: usize = 2_000;

/// A syntax error: the bytes of the text that are wrong, and the message.
pub type SyntaxError = (ops::Range<usize>, String);

/// The moves that an XBetza text describes.
#[derive(Default)]
pub struct Moves {
    pub paths: Vec<Path>,
    /// The steps with which the piece captures en passant.
    pub en_passant: Vec<Vector>,
}

/// An atom with the letters before it and its range.
pub struct Term<'t> {
    pub bytes: ops::Range<usize>,
    pub modifiers: &'t str,
    pub atom: char,
    /// The digits or the repeated letter after the atom.
    pub suffix: &'t str,
}

/// Parses an XBetza text for a board of squares.
pub fn read(text: &str) -> Result<Moves, SyntaxError> {
    read_on(text, &Board::new(0, 0))
}

/// Parses an XBetza text, with the directions that this board has.
pub fn read_on(text: &str, board: &Board) -> Result<Moves, SyntaxError> {
    let mut moves = Moves::default();
    for term in terms(text)? {
        term.add_to(&mut moves, board).map_err(|why| (term.bytes.clone(), why))?;
    }
    Ok(moves)
}

/// Splits an XBetza text into its terms.
pub fn terms(text: &str) -> Result<Vec<Term<'_>>, SyntaxError> {
    let (mut found, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (modifiers, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len()));
        let Some(atom) = after.chars().next().filter(char::is_ascii_uppercase) else {
            let end = start + modifiers.len() + after.chars().next().map_or(0, char::len_utf8);
            return Err((start..end, "a capital letter, such as W, F, N or R, must come here".into()));
        };
        let after = &after[1..];
        let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        let suffix = &after[..if after.starts_with(atom) { 1 } else { digits }];
        found.push(Term {
            bytes: start..start + modifiers.len() + 1 + suffix.len(),
            modifiers,
            atom,
            suffix,
        });
        rest = after[suffix.len()..].trim_start();
    }
    Ok(found)
}

/// The modifiers of one leg.
struct LegModifiers {
    directions: String,
    modes: String,
}

impl LegModifiers {
    /// Whether it has any of these modes.
    fn has_any(&self, modes: &str) -> bool {
        self.modes.contains(|mode| modes.contains(mode))
    }

    /// What the piece may land on.
    fn target(&self) -> Contents {
        let named = [("m", Contents::EMPTY), ("c", Contents::ENEMY), ("d", Contents::FRIEND)];
        let named = named.iter().filter(|(mode, _)| self.has_any(mode));
        if self.has_any("mcde") {
            named.fold(Contents::NONE, |all, (_, one)| all | *one)
        } else {
            Contents::NOT_FRIEND
        }
    }

    /// The ways in which a leg that is not the last may end: on what, and whether that is captured.
    fn intermediate_stops(&self) -> Vec<(Contents, bool)> {
        let passed = [("my", Contents::EMPTY), ("pg", Contents::PIECE), ("o", Contents::EDGE)];
        let taken = [("c", Contents::ENEMY), ("d", Contents::FRIEND)];
        let union = |named: &[(&str, Contents)]| {
            named
                .iter()
                .filter(|(modes, _)| self.has_any(modes))
                .fold(Contents::NONE, |all, (_, one)| all | *one)
        };
        let passed = if self.has_any("mypgocd") { union(&passed) } else { Contents::EMPTY };
        [(passed, false), (union(&taken), true)]
            .into_iter()
            .filter(|&(one, _)| one != Contents::NONE)
            .collect()
    }
}

impl Term<'_> {
    /// The leaps of each simple atom that the atom stands for.
    fn leaps(&self, board: &Board) -> Result<Vec<Vec<Heading>>, String> {
        let letters = match self.atom {
            'K' | 'Q' if board.has_triagonals() => format!("WF{TRIAGONAL}"),
            'K' | 'Q' => "WF".into(),
            'R' => "W".into(),
            'B' => "F".into(),
            atom => String::from(atom),
        };
        let leaps = |letter| match ATOMS.iter().find(|(atom, _)| *atom == letter) {
            Some(&(_, shape)) => Some(board.leaps(shape)),
            None => (letter == TRIAGONAL && board.has_triagonals()).then(|| board.triagonals()),
        };
        letters.chars().map(leaps).collect::<Option<_>>().ok_or_else(|| match self.atom {
            'O' => "castling is written under `castling`, and not with `O`".into(),
            atom => format!("there is no atom `{atom}`; there are W F D N A H C Z G, K, and R B Q"),
        })
    }

    pub fn range(&self) -> Result<Range, String> {
        match self.suffix.parse::<u8>() {
            Ok(0) => Ok(Range::ANY),
            Ok(max) => Ok(Range { min: 1, max }),
            Err(_) if self.suffix.len() > 1 => Err("the range is too long".into()),
            Err(_) if self.suffix.is_empty() && !"RBQ".contains(self.atom) => Ok(Range::ONCE),
            Err(_) => Ok(Range::ANY),
        }
    }

    fn legs(&self) -> Result<Vec<LegModifiers>, String> {
        let texts: Vec<_> = self.modifiers.split('a').collect();
        if texts.len() > MAX_LEGS {
            return Err(format!("a move may have at most {MAX_LEGS} legs"));
        }
        let letters = |(number, text): (usize, &&str)| {
            let (directions, modes): (String, String) = text.chars().partition(|&c| is_direction(c));
            let allowed = match (number == 0, number + 1 == texts.len()) {
                (true, true) => "imcdepgnj",
                (true, false) => "imcdpgy",
                (false, false) => "mcdpgyo",
                (false, true) => "mcd",
            };
            match modes.chars().find(|&mode| !allowed.contains(mode)) {
                Some(mode) => Err(format!("`{mode}` is not understood here; write the move as `legs`")),
                None => Ok(LegModifiers { directions, modes }),
            }
        };
        texts.iter().enumerate().map(letters).collect()
    }

    fn add_to(&self, moves: &mut Moves, board: &Board) -> Result<(), String> {
        let (legs, range, leaps) = (self.legs()?, self.range()?, self.leaps(board)?);
        if leaps.iter().all(Vec::is_empty) {
            return Err(format!(
                "`{}` needs a grid; along the `lines` of a graph there are W, D, H and R",
                self.atom
            ));
        }
        let (first, is_eight_way) = (&legs[0], leaps.len() > 1);
        let headings: Vec<_> = leaps
            .into_iter()
            .flat_map(|leaps| board.select(&first.directions, leaps, is_eight_way))
            .collect();
        if headings.is_empty() {
            return Err(format!("`{}` chooses none of the directions of `{}`", first.directions, self.atom));
        }
        let mut found = Vec::new();
        for heading in headings {
            if let [only] = &legs[..] {
                if only.has_any("e") {
                    let leap = heading.vector().filter(|_| range == Range::ONCE && !only.has_any("ipgnj"));
                    moves.en_passant.push(leap.ok_or("only a plain leap can capture en passant")?);
                }
                let legs = single_leg_term(board, only, heading, range)?;
                if only.target() != Contents::NONE {
                    found.push(legs);
                }
            } else if range == Range::ONCE || range == Range::ANY {
                add_remaining_legs(board, &legs, Vec::new(), (heading, range), is_eight_way, &mut found)?;
            } else {
                return Err("a move of several legs cannot have a limited range; write it as `legs`".into());
            }
        }
        let is_first = first.has_any("i").then_some(true);
        moves.paths.extend(found.into_iter().map(|legs| Path { is_first, ..Path::new(legs) }));
        Ok(())
    }
}

/// The legs of a term without `a`. A hopper or a lame leaper still needs two.
fn single_leg_term(
    board: &Board,
    letters: &LegModifiers,
    heading: Heading,
    range: Range,
) -> Result<Vec<Leg>, String> {
    let line = |heading, range, contents: Contents| Leg::new(Motion::Line(heading, range), contents);
    let target = letters.target();
    let (straight, unit, short, long) = match heading {
        Heading::Link { link, steps } => {
            let step = Heading::along(link) * steps.signum();
            (step, step, 0, steps.abs())
        }
        Heading::Offset(leap) => {
            let parts = board.shape.leap_parts(leap);
            let unit = if parts.diagonal_steps == 0 { parts.straight } else { parts.diagonal };
            (
                parts.straight.into(),
                unit.into(),
                parts.diagonal_steps,
                parts.diagonal_steps + parts.straight_steps,
            )
        }
    };
    let special: String = letters.modes.chars().filter(|&mode| "pgnj".contains(mode)).collect();
    Ok(match (&*special, range) {
        ("", _) => vec![line(heading, range, target)],
        ("p", Range::ANY) => vec![line(heading, range, Contents::PIECE), line(heading, range, target)],
        ("g", Range::ANY) => vec![line(heading, range, Contents::PIECE), line(heading, Range::ONCE, target)],
        ("n", Range::ONCE) if short == 0 || short == long => {
            vec![line(unit, Range::exactly(long as u8), target)]
        }
        // As the horse and the elephant of Janggi go: straight first, and then diagonally.
        ("n", Range::ONCE) if long - short == 1 => {
            vec![
                line(straight, Range::ONCE, Contents::EMPTY),
                line(unit, Range::exactly(short as u8), target),
            ]
        }
        ("j", Range::ONCE) if long == 2 && short != 1 => {
            vec![Leg::step(unit, Contents::PIECE), Leg::step(unit, target)]
        }
        _ => return Err(format!("`{special}` is not understood on this atom; write the move as `legs`")),
    })
}

/// Adds every way to finish a move of which some legs are `done`, and whose next leg has this step and range.
fn add_remaining_legs(
    board: &Board,
    letters: &[LegModifiers],
    done: Vec<Leg>,
    (heading, range): (Heading, Range),
    is_eight_way: bool,
    found: &mut Vec<Vec<Leg>>,
) -> Result<(), String> {
    let leg = |contents: Contents| Leg::new(Motion::Line(heading, range), contents);
    let [own, next, ..] = letters else {
        found.push(with_probes(done.into_iter().chain([leg(letters[0].target())]).collect())?);
        return if found.len() > MAX_PATHS { Err("it has too many ways to go".into()) } else { Ok(()) };
    };
    let toggled = if range == Range::ONCE { Range::ANY } else { Range::ONCE };
    for onward in board.onward(&next.directions, heading, is_eight_way)? {
        for (contents, is_captured) in own.intermediate_stops() {
            let effects = is_captured.then_some(Effect::Capture).into_iter().collect();
            let done = done.iter().cloned().chain([Leg { effects, ..leg(contents) }]).collect();
            add_remaining_legs(
                board,
                &letters[1..],
                done,
                (onward, if own.has_any("yg") { toggled } else { range }),
                is_eight_way,
                found,
            )?;
        }
    }
    Ok(())
}

/// Turns each step that is taken back at once into a probe. Only a probe may lie off the board.
fn with_probes(mut legs: Vec<Leg>) -> Result<Vec<Leg>, String> {
    let probe_offset = |three: &[Leg]| match (three[1].heading()?, three[2].heading()?) {
        ((out, Range::ONCE), (back, Range::ONCE))
            if out == -back && three[1..].iter().all(|leg| leg.effects.is_empty()) =>
        {
            three[2].test.contents.includes(three[0].test.contents).then_some(out)
        }
        _ => None,
    };
    while let Some((at, offset)) =
        legs.windows(3).enumerate().find_map(|(at, three)| Some((at, probe_offset(three)?)))
    {
        let test = legs[at + 1].test;
        legs[at].probes.push(Probe { place: Place::Offset(offset), test });
        legs.drain(at + 1..at + 3);
    }
    if legs.iter().any(|leg| leg.test.contents.is_edge) {
        return Err("after `o` the piece must step straight back onto the board".into());
    }
    Ok(legs)
}
