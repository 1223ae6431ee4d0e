//! Writes the HTML of an Interactive Diagram for chessvariants.com.

use super::{
    Letters, Written,
    legalize::{Legalizer, Target},
    loss::LEFT_OUT,
    move_sets::{move_set, xbetza_move_set},
    position::square_list,
    xbetza,
};
use crate::{Board, Castling, Definition, PieceId, Promotion, SEATS, Seat, Verdict, betza::Dialect};

pub(super) const TARGET: Target = Target {
    program: "The Interactive Diagram",
    max_files: Board::LETTERS as i32,
    max_ranks: Board::LETTERS as i32,
    max_squares: None,
};
pub(super) const WHAT_IS_TESTED: &str = "the XBetza of the moves, which zrf reads back, and which XBoard plays alike in \
    other conversions. The diagram's own script has not been run on this text.";

const SCRIPT: &str = "https://www.chessvariants.com/membergraphics/MSinteractive-diagrams/betza.js";
const FIXED_PARAMETERS: [&str; 5] = [
    "symmetry=none",
    "firstRank=1",
    "graphicsDir=https://www.chessvariants.com/graphics.dir/alfaeriePNG/",
    "graphicsType=png",
    "squareSize=50",
];
/// An empty field would give the piece the usual move of its name. This castles over no distance, which is no move.
const NO_MOVE: &str = "O0";
/// The script takes a piece of this name, in any case, for holes in the board.
const HOLE: &str = "hole";
const STANDARD_IMAGES: [(char, &str); 8] = [
    ('P', "pawn"),
    ('N', "knight"),
    ('B', "bishop"),
    ('R', "rook"),
    ('Q', "queen"),
    ('K', "king"),
    ('A', "cardinal"),
    ('C', "chancellor"),
];
/// The other pieces get these in turn.
const SPARE_IMAGES: [&str; 12] = [
    "camel", "elephant", "zebra", "lion", "unicorn", "cannon", "wazir", "ferz", "amazon", "champion",
    "wizard", "guard",
];

/// The diagram has one promotion rule, which applies to the pieces that are listed first.
#[derive(Default)]
struct SharedPromotion {
    pieces: Vec<PieceId>,
    /// How many ranks the zone has.
    depth: i32,
    choices: Option<Vec<PieceId>>,
}

pub(super) fn write(definition: &Definition) -> Written {
    let mut legalizer = match Legalizer::new(definition, &TARGET) {
        Ok(legalizer) => legalizer,
        Err(obstacles) => return Written::nothing(definition, obstacles),
    };
    legalizer.remove_move_limit();
    let king = legalizer.keep_one_royal(&[]);
    let reason = "castles only with the royal piece, and with the first rook that it meets";
    legalizer.retain_castlings(reason, &is_diagram_castling);
    let moves = xbetza::moves_of_pieces(&mut legalizer, Dialect::Diagram);
    let promotion = shared_promotion(&mut legalizer);
    check_endings(&mut legalizer, king);

    let Legalizer { definition, letters, .. } = &legalizer;
    let board = &definition.board;
    let others = (0..definition.pieces.len()).filter(|id| !promotion.pieces.contains(id));
    let order: Vec<_> = promotion.pieces.iter().copied().chain(others).collect();

    let mut lines = vec![
        format!("files={}", board.width()),
        format!("ranks={}", board.height()),
        format!("promoZone={}", promotion.depth),
        format!("maxPromote={}", promotion.pieces.len()),
    ];
    lines.extend(
        promotion.choices.map(|choices| format!("promoChoice={}", letters.of_all(Seat::South, &choices))),
    );
    lines.extend(FIXED_PARAMETERS.map(String::from));
    if moves.iter().any(|moves| moves.contains("lO") || moves.contains("rO")) {
        // Without it, Black's castlings are White's rotated by half a turn, and not their mirror image.
        lines.push("castleFlip=1".into());
    }
    if definition.stalemate == Verdict::Loss {
        lines.push("stalemate=win".into());
    }
    lines.extend(order.iter().position(|&id| Some(id) == king).map(|index| format!("royal={}", index + 1)));
    if !board.holes.is_empty() {
        lines.push(format!("{HOLE}::::{}", square_list(board, &board.holes)));
    }
    lines.extend(piece_lines(definition, letters, &order, &moves));

    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    legalizer.finish(format!("<script src=\"{SCRIPT}\"></script>\n<div class=\"idiagram\">\n{body}</div>\n"))
}

/// Each is `name:letter:moves:image:squares`.
fn piece_lines(
    definition: &Definition,
    letters: &Letters,
    order: &[PieceId],
    moves: &[String],
) -> Vec<String> {
    let mut spare_images = SPARE_IMAGES.into_iter().cycle();
    let line = |&id: &PieceId| {
        let name = &definition.pieces[id].name;
        let suffix = if name.eq_ignore_ascii_case(HOLE) { "-piece" } else { "" };
        let letter = letters.of(Seat::South, id);
        let moves = if moves[id].is_empty() { NO_MOVE } else { &moves[id] };
        let standard_image =
            STANDARD_IMAGES.iter().find(|(standard, _)| *standard == letter).map(|(_, image)| *image);
        let image = standard_image.or_else(|| spare_images.next()).unwrap_or_default();
        let [white, black] =
            SEATS.map(|seat| square_list(&definition.board, &definition.starts(Some(seat), id)));
        let squares = if black.is_empty() { white } else { format!("{white},,{black}") };
        format!("{name}{suffix}:{letter}:{moves}:{image}:{squares}")
    };
    order.iter().map(line).collect()
}

fn is_diagram_castling(definition: &Definition, id: PieceId, castling: &Castling) -> bool {
    let board = &definition.board;
    let is_rook =
        |piece: PieceId| move_set(&definition.pieces[piece].paths, board) == xbetza_move_set("R", board);
    let (low, high) = (castling.from.min(castling.partner), castling.from.max(castling.partner));
    let mut between = definition.setup.iter().filter(|&(&cell, _)| low < cell && cell < high);
    definition.pieces[id].is_royal && !between.any(|(_, &(_, piece))| is_rook(piece))
}

/// Takes the first rule that the diagram can express. Pieces with any other rule lose it.
fn shared_promotion(legalizer: &mut Legalizer) -> SharedPromotion {
    let definition = legalizer.definition.clone();
    let pieces = || definition.pieces.iter().enumerate();
    let expressible = pieces().find_map(|(id, piece)| match &piece.promotions[..] {
        [rule] if !rule.choices.contains(&id) => Some((rule, zone_depth(&definition, id, rule)?)),
        _ => None,
    });
    let mut shared = match expressible {
        Some((rule, depth)) => {
            SharedPromotion { pieces: Vec::new(), depth, choices: Some(rule.choices.clone()) }
        }
        None => SharedPromotion::default(),
    };
    for (id, piece) in pieces().filter(|(_, piece)| !piece.promotions.is_empty()) {
        if expressible.is_some_and(|(rule, _)| piece.promotions == std::slice::from_ref(rule)) {
            shared.pieces.push(id);
        } else {
            let reason = "is told one zone of whole ranks, and one list of choices";
            legalizer.lose_rule_of_piece("the promotion", id, reason, LEFT_OUT);
        }
    }
    shared
}

/// The number of last ranks that the zone of a rule amounts to.
fn zone_depth(definition: &Definition, id: PieceId, rule: &Promotion) -> Option<i32> {
    let board = &definition.board;
    // A piece that goes one rank at a time promotes on the first rank of the zone, whatever lies beyond.
    let mut later_moves = definition.pieces[id].paths.iter().filter(|path| path.is_first.is_none());
    let goes_rank_by_rank = later_moves
        .all(|path| path.plain_line().is_some_and(|(step, range, _)| step.north == 1 && range.max == 1));
    (1..board.height() / 2).find(|depth| {
        let first = board.height() - depth;
        let last_ranks = (first..board.height()).flat_map(|rank| board.rank(rank)).collect();
        board.zone(last_ranks) == rule.zone || goes_rank_by_rank && board.zone(board.rank(first)) == rule.zone
    })
}

fn check_endings(legalizer: &mut Legalizer, king: Option<PieceId>) {
    let definition = legalizer.definition.clone();
    if king.is_none() {
        legalizer.lose(
            "a game without a royal piece",
            "plays for checkmate",
            "the last piece is royal",
            None,
        );
    }
    if definition.turns.must_capture {
        legalizer.lose("forced captures", "forces none", LEFT_OUT, None);
    }
    if definition.first_mover() != Seat::South {
        legalizer.lose(
            "the first move",
            "gives it to the player at the bottom",
            "the other side starts",
            None,
        );
    }
    for goal in &definition.goals {
        legalizer.lose_goal(goal, "plays for checkmate");
    }
    legalizer.require_verdict("checkmate", definition.checkmate, Verdict::Loss);
    legalizer.require_draw_by_repetition();
    if definition.stalemate != Verdict::Loss {
        legalizer.require_verdict("stalemate", definition.stalemate, Verdict::Draw);
    }
}
