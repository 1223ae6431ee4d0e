//! Writes all the moves of a piece, castling and en passant included, as one XBetza string for XBoard or the
//! Interactive Diagram.

use super::{
    legalize::{EN_PASSANT, Legalizer, NO_SUCH_CONDITION, Target, is_kingside, moves_towards_partner},
    loss::{LEFT_OUT, PROGRAM_DECIDES},
    move_groups::MoveGroups,
};
use crate::{
    Board, Castling, Contents, Definition, Motion, Path, PieceId, Range, SEATS, Seat, Vector,
    betza::{Dialect, spell},
};

const XBOARD: Target = Target { program: "XBoard", max_files: 16, max_ranks: 16, max_squares: None };
const NO_XBETZA: &str = "has no XBetza for it";
/// The diagram's term for a pawn that slides forwards as far as its own half goes.
const SLIDE_TO_MIDDLE: &str = "fmW*";
/// The modifier that makes a leap lame, so that a piece in the way blocks it.
const LAME: char = 'n';
/// `H` is the longest straight leap.
const MAX_LAME_LEAP: u8 = 3;

/// The moves of each piece for XBoard's `piece` command, or `None` unless they express the game exactly.
pub fn for_xboard(definition: &Definition) -> Option<Vec<String>> {
    let mut legalizer = Legalizer::new(definition, &XBOARD).ok()?;
    let moves = moves_of_pieces(&mut legalizer, Dialect::XBoard);
    (legalizer.is_lossless() && definition.board.holes.is_empty()).then_some(moves)
}

pub(super) fn moves_of_pieces(legalizer: &mut Legalizer, dialect: Dialect) -> Vec<String> {
    let reason = "castles only with the piece at the end of the rank, and alike for both sides";
    legalizer.retain_castlings(reason, &is_xbetza_castling);
    let definition = legalizer.definition.clone();
    (0..definition.pieces.len()).map(|id| moves_of_piece(legalizer, &definition, id, dialect)).collect()
}

fn is_xbetza_castling(definition: &Definition, id: PieceId, castling: &Castling) -> bool {
    let board = &definition.board;
    let outwards = Vector::new(if is_kingside(castling) { 1 } else { -1 }, 0);
    let is_mirror_image =
        |other: &Castling| other.seat != castling.seat && other.to == board.mirror(castling.to);
    board.step(castling.partner, outwards).is_none()
        && moves_towards_partner(castling)
        && definition.pieces[id].castlings.iter().any(is_mirror_image)
}

/// The diagram lets a piece be captured en passant exactly after a lame first leap or a slide to the middle. So for
/// it, double steps must be written in that way, and no other move may be.
fn moves_of_piece(
    legalizer: &mut Legalizer,
    definition: &Definition,
    id: PieceId,
    dialect: Dialect,
) -> String {
    let (board, piece, is_diagram) = (&definition.board, &definition.pieces[id], dialect == Dialect::Diagram);
    let (slides_to_middle, paths): (Vec<_>, Vec<_>) =
        piece.paths.iter().partition(|path| is_diagram && is_slide_to_middle(definition, id, path));
    let mut groups = MoveGroups::new(paths);
    lose_conditional_moves(legalizer, id, &groups);

    let is_double_step = |path: &Path| {
        is_diagram
            && !piece.en_passant.is_empty()
            && path.plain_line().is_some_and(|(_, range, target)| range.max > 1 && target.is_empty)
    };
    let double_steps: Vec<_> = groups.first_moves.extract_if(.., |path| is_double_step(path)).collect();
    let mut moves = spell(&groups.unconditional, board, dialect);
    let mut first_moves = spell(&groups.first_moves, board, dialect);
    let lame_leaps = as_lame_leaps(&double_steps, board);
    if lame_leaps.is_none() || groups.unconditional.iter().any(|path| is_double_step(path)) {
        let reason = "allows it only after a first move of two or three squares that does not capture";
        legalizer.lose_rule_of_piece(EN_PASSANT, id, reason, LEFT_OUT);
    }
    let invites_en_passant =
        !slides_to_middle.is_empty() || first_moves.terms.iter().any(|term| term.contains(LAME));
    let has_en_passant = definition.pieces.iter().any(|piece| !piece.en_passant.is_empty());
    if is_diagram && invites_en_passant && has_en_passant && piece.en_passant.is_empty() {
        let reason = "lets every such first move be captured so";
        legalizer.lose_rule_of_piece("the safety from capture en passant", id, reason, PROGRAM_DECIDES);
    }
    let double_step_terms = lame_leaps.unwrap_or_else(|| spell(&double_steps, board, dialect).terms);
    first_moves.terms.extend(double_step_terms.into_iter().filter(|term| !moves.terms.contains(term)));

    legalizer.lose_paths(id, &[&moves.rest[..], &first_moves.rest].concat(), NO_XBETZA);
    if !moves.add_en_passant(&piece.en_passant) {
        legalizer.lose_rule_of_piece(EN_PASSANT, id, NO_XBETZA, LEFT_OUT);
    }
    moves.terms.extend(first_moves.terms.iter().map(|term| format!("i{term}")));
    if !slides_to_middle.is_empty() {
        moves.terms.push(SLIDE_TO_MIDDLE.into());
    }
    moves.terms.extend(castling_terms(definition, id));
    moves.text()
}

/// The only condition that XBetza has is that of a first move.
fn lose_conditional_moves(legalizer: &mut Legalizer, id: PieceId, groups: &MoveGroups) {
    let from_zone = groups.from_zone.iter().flat_map(|(_, paths)| paths);
    let conditional: Vec<_> = from_zone.chain(&groups.unsupported).copied().collect();
    legalizer.lose_paths(id, &conditional, NO_SUCH_CONDITION);
    legalizer.lose_paths(id, &groups.drops, "has no drops from a hand that is full at the start");
    if groups.confinement.is_some() {
        legalizer.lose_rule_of_piece("the zone", id, "cannot confine a piece", "it may go anywhere");
    }
}

/// Writes slides with a term for each length, as in `fmnD` and `fmnH`. `None` if some length has no such term.
fn as_lame_leaps(slides: &[&Path], board: &Board) -> Option<Vec<String>> {
    let lines: Vec<_> = slides.iter().filter_map(|path| Some((*path, path.plain_line()?))).collect();
    if lines.iter().any(|(_, (_, range, target))| range.max > MAX_LAME_LEAP || *target != Contents::EMPTY) {
        return None;
    }
    let mut terms = Vec::new();
    for length in 1..=MAX_LAME_LEAP {
        let mut leaps = Vec::new();
        for &(path, (direction, ..)) in lines.iter().filter(|(_, (_, range, _))| range.has(length)) {
            let mut leap = path.clone();
            leap.legs[0].motion = Motion::Line(direction.into(), Range::exactly(length));
            leaps.push(leap);
        }
        let spelling = spell(&Vec::from_iter(&leaps), board, Dialect::Diagram);
        if !spelling.rest.is_empty() || length > 1 && !spelling.terms.iter().all(|term| term.contains(LAME)) {
            return None;
        }
        terms.extend(spelling.terms);
    }
    Some(terms)
}

/// White's castlings, of which Black's are the mirror image.
fn castling_terms(definition: &Definition, id: PieceId) -> Vec<String> {
    let castlings = definition.pieces[id].castlings.iter().filter(|castling| castling.seat == Seat::South);
    let mut distances: Vec<_> = castlings
        .filter_map(|castling| Some(definition.board.offset(castling.from, castling.to)?.east))
        .collect();
    distances.sort_unstable();
    match distances[..] {
        [west, east] if west == -east => vec![format!("isO{east}")],
        _ => distances
            .iter()
            .map(|&east| format!("i{}O{}", if east > 0 { 'r' } else { 'l' }, east.abs()))
            .collect(),
    }
}

/// Whether a path, with the piece's single step, amounts to [`SLIDE_TO_MIDDLE`].
fn is_slide_to_middle(definition: &Definition, id: PieceId, path: &Path) -> bool {
    /// Counted from 0. A slide from the second rank cannot end before the fourth.
    const FIRST_REACHABLE_RANK: i32 = 3;

    let board = &definition.board;
    let Some(((Vector::NORTH, range, Contents::EMPTY), zone)) = path.plain_line().zip(path.landing_zone())
    else {
        return false;
    };
    let own_half_from =
        |first| board.zone((first..board.height() / 2).flat_map(|rank| board.rank(rank)).collect());
    let (reachable, own_half) = (own_half_from(FIRST_REACHABLE_RANK), own_half_from(0));
    let home_rank = board.zone(board.rank(0));
    let ends_at_middle = |seat: Seat| {
        reachable[seat].is_subset(&zone[seat])
            && zone[seat].is_subset(&own_half[seat])
            && definition.starts(Some(seat), id).is_disjoint(&home_rank[seat])
    };
    let is_single_step =
        |other: &Path| other.plain_line() == Some((Vector::NORTH, Range::ONCE, Contents::EMPTY));
    let is_unconditional = path.from.is_none() && path.is_first.is_none() && path.side.is_none();
    let has_all_lengths = range.min <= 2 && i32::from(range.max) >= board.height() / 2 - 2;
    is_unconditional
        && has_all_lengths
        && definition.only_advances(id)
        && definition.pieces[id].paths.iter().any(is_single_step)
        && SEATS.into_iter().all(ends_at_middle)
}
