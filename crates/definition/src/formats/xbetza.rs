//! Whole pieces in XBetza, for XBoard and the Interactive Diagram.

use super::{fit::Fit, gaits::Gaits, loss::LEFT_OUT};
use crate::{
    Castling, Contents, Definition, Motion, Path, PieceId, Range, SEATS, Seat, Vector,
    betza::{Dialect, Spelling, spell},
};

const XBOARD_LINES: i32 = 16;

/// The moves of each piece as XBoard must be told them, or `None` if it could not referee the game by any.
pub fn for_xboard(definition: &Definition) -> Option<Vec<String>> {
    let mut fit = Fit::new(definition, "XBoard", Vector::new(XBOARD_LINES, XBOARD_LINES), i32::MAX);
    let moves = pieces(&mut fit, Dialect::XBoard);
    (fit.is_whole() && definition.board.holes.is_empty()).then_some(moves)
}

pub(super) fn pieces(fit: &mut Fit, dialect: Dialect) -> Vec<String> {
    fit.keep_castlings(
        "castles only with the piece at the end of the rank, and alike for both sides",
        is_plain_castling,
    );
    (0..fit.definition.pieces.len()).map(|id| piece(fit, id, dialect)).collect()
}

fn is_plain_castling(definition: &Definition, id: PieceId, castling: &Castling) -> bool {
    let (board, is_east) = (&definition.board, castling.partner > castling.from);
    let is_last = board.step(castling.partner, Vector::new(if is_east { 1 } else { -1 }, 0)).is_none();
    let is_paired = |other: &Castling| other.seat != castling.seat && other.to == board.mirror(castling.to);
    is_last
        && (castling.to > castling.from) == is_east
        && definition.pieces[id].castlings.iter().any(is_paired)
}

fn piece(fit: &mut Fit, id: PieceId, dialect: Dialect) -> String {
    let definition = fit.definition.clone();
    let (board, own) = (&definition.board, &definition.pieces[id]);
    let is_march = |path: &&Path| dialect == Dialect::Diagram && is_march_to_middle(&definition, id, path);
    let (marches, others): (Vec<_>, Vec<_>) = own.paths.iter().partition(is_march);
    let mut gaits = Gaits::of(others);
    let tied =
        gaits.special.take().into_iter().flat_map(|(_, paths)| paths).chain(gaits.others).collect::<Vec<_>>();
    fit.lack_paths(id, &tied, "cannot tie a move to this side, zone or state");
    fit.lack_paths(id, &gaits.drops, "has no drops from a hand that is full at the start");
    if gaits.confined_to.is_some() {
        fit.lack_of_piece("the zone", id, "cannot confine a piece", "it may go anywhere");
    }

    // The diagram lets a piece be captured en passant just after a lame first leap or a `*`.
    let is_rush = |path: &&Path| {
        let is_long = |(_, range, contents): (_, Range, Contents)| range.max > 1 && contents.is_empty;
        dialect == Dialect::Diagram && !own.en_passant.is_empty() && path.plain_line().is_some_and(is_long)
    };
    let rushes: Vec<_> = gaits.first.extract_if(.., |path| is_rush(path)).collect();
    let (mut usual, mut first) = (spell(&gaits.usual, board, dialect), spell(&gaits.first, board, dialect));
    let leaps = lame_leaps(&rushes, &definition);
    if leaps.is_none() || gaits.usual.iter().any(is_rush) {
        let why = "allows it only after a first move of two or three squares that does not capture";
        fit.lack_of_piece("the capture en passant", id, why, LEFT_OUT);
    }
    let is_exposed = !marches.is_empty() || first.terms.iter().any(|term| term.contains('n'));
    let has_takers = definition.pieces.iter().any(|piece| !piece.en_passant.is_empty());
    if dialect == Dialect::Diagram && is_exposed && has_takers && own.en_passant.is_empty() {
        let why = "lets every such first move be captured so";
        fit.lack_of_piece("the safety from capture en passant", id, why, "the program's rule holds");
    }
    let leaps = leaps.unwrap_or_else(|| spell(&rushes, board, dialect).terms);
    first.terms.extend(leaps.into_iter().filter(|leap| !usual.terms.contains(leap)));
    fit.lack_paths(id, &[&usual.rest[..], &first.rest].concat(), "has no XBetza for it");
    if !usual.add_en_passant(&own.en_passant) {
        fit.lack_of_piece("the capture en passant", id, "has no XBetza for it", "it is left out");
    }
    usual.terms.extend(first.terms.iter().map(|term| format!("i{term}")));
    usual.terms.extend(marches.first().map(|_| "fmW*".into()));
    usual.terms.extend(castlings(&definition, id));
    usual.text()
}

/// Slides with a term for each length, as `fmnD` and `fmnH`. `None` if some length has no such term.
fn lame_leaps(slides: &[&Path], definition: &Definition) -> Option<Vec<String>> {
    let lines: Vec<_> = slides.iter().filter_map(|path| Some((*path, path.plain_line()?))).collect();
    lines
        .iter()
        .all(|(_, (_, range, contents))| range.max <= 3 && *contents == Contents::EMPTY)
        .then_some(())?;
    let mut terms = Vec::new();
    for steps in 1..=3 {
        let leap = |&(path, (vector, ..)): &(&Path, (Vector, Range, Contents))| {
            let mut leap = path.clone();
            leap.legs[0].motion = Motion::Line(vector, Range::exactly(steps));
            leap
        };
        let leaps: Vec<_> = lines.iter().filter(|(_, (_, range, _))| range.has(steps)).map(leap).collect();
        let Spelling { terms: own, rest } =
            spell(&Vec::from_iter(&leaps), &definition.board, Dialect::Diagram);
        (rest.is_empty() && own.iter().all(|term| steps == 1 || term.contains('n'))).then_some(())?;
        terms.extend(own);
    }
    Some(terms)
}

/// As White sees them. Black's are their mirror image.
fn castlings(definition: &Definition, id: PieceId) -> Vec<String> {
    let own = definition.pieces[id].castlings.iter().filter(|castling| castling.seat == SEATS[0]);
    let mut steps: Vec<_> =
        own.filter_map(|castling| Some(definition.board.offset(castling.from, castling.to)?.east)).collect();
    steps.sort_unstable();
    match steps[..] {
        [west, east] if west == -east => vec![format!("isO{east}")],
        _ => steps
            .iter()
            .map(|&step| format!("i{}O{}", if step > 0 { 'r' } else { 'l' }, step.abs()))
            .collect(),
    }
}

/// Whether a pawn slides ahead as far as its own half goes, for which the diagram has `*`.
fn is_march_to_middle(definition: &Definition, id: PieceId, path: &Path) -> bool {
    let board = &definition.board;
    let Some(((Vector::NORTH, range, Contents::EMPTY), zone)) = path.plain_line().zip(path.landing_zone())
    else {
        return false;
    };
    let step = |other: &Path| other.plain_line() == Some((Vector::NORTH, Range::ONCE, Contents::EMPTY));
    let ranks = |from| board.zone((from..board.height() / 2).flat_map(|rank| board.rank(rank)).collect());
    // From the second rank, a slide can end no sooner than on the fourth.
    let (least, most, home) = (ranks(3), ranks(0), board.zone(board.rank(0)));
    let fits = |seat: Seat| {
        least[seat].is_subset(&zone[seat])
            && zone[seat].is_subset(&most[seat])
            && definition.starts(Some(seat), id).is_disjoint(&home[seat])
    };
    range.min <= 2
        && i32::from(range.max) >= board.height() / 2 - 2
        && (path.from.is_none() && path.is_first.is_none() && path.side.is_none())
        && definition.only_advances(id)
        && definition.pieces[id].paths.iter().any(step)
        && SEATS.into_iter().all(fits)
}
