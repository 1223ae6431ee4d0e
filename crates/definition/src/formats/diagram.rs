//! The Interactive Diagram of chessvariants.com.

use super::{
    Written,
    fit::Fit,
    letters::{repertoire, repertoire_of},
    loss::LEFT_OUT,
    xbetza,
};
use crate::{Board, Castling, Cells, Definition, PieceId, Promotion, Seat, Vector, Verdict, betza::Dialect};

pub(super) const PROGRAM: &str = "The Interactive Diagram";
const SCRIPT: &str = "https://www.chessvariants.com/membergraphics/MSinteractive-diagrams/betza.js";
pub(super) const TESTED: &str = "the XBetza of the moves, which zrf reads back, and which XBoard plays alike in \
    other conversions. The diagram's own script has not been run on this text.";
/// An empty field would give the piece the usual move of its name. This castles over no distance, which is no move.
const NO_MOVE: &str = "O0";
/// The script takes a piece of this name, in any case, for holes in the board.
const HOLE: &str = "hole";
const PICTURES: [(char, &str); 8] = [
    ('P', "pawn"),
    ('N', "knight"),
    ('B', "bishop"),
    ('R', "rook"),
    ('Q', "queen"),
    ('K', "king"),
    ('A', "cardinal"),
    ('C', "chancellor"),
];
/// For the other pieces, in turn.
const SPARE_PICTURES: [&str; 12] = [
    "camel", "elephant", "zebra", "lion", "unicorn", "cannon", "wazir", "ferz", "amazon", "champion",
    "wizard", "guard",
];

pub(super) fn write(definition: &Definition) -> Written {
    let most = Board::MOST_LINES as i32;
    let mut fit = Fit::new(definition, PROGRAM, Vector::new(most, most), most * most);
    let royal = fit.sole_royal();
    fit.keep_castlings(
        "castles only with the royal piece, and with the first rook that it meets",
        is_diagram_castling,
    );
    let moves = xbetza::pieces(&mut fit, Dialect::Diagram);
    let (pawns, promotion) = promotion(&mut fit);
    endings(&mut fit, royal);

    let Fit { definition: own, letters, .. } = &fit;
    let (board, squares) = (&own.board, |cells: &Cells| {
        cells.iter().map(|&cell| own.board.plain_name(cell)).collect::<Vec<_>>().join(",")
    });
    // Those that promote come first.
    let order: Vec<_> =
        pawns.iter().copied().chain((0..own.pieces.len()).filter(|id| !pawns.contains(id))).collect();
    let mut lines = vec![format!("files={}", board.width()), format!("ranks={}", board.height())];
    lines.extend(promotion);
    lines.extend(
        [
            "symmetry=none",
            "firstRank=1",
            "graphicsDir=https://www.chessvariants.com/graphics.dir/alfaeriePNG/",
            "graphicsType=png",
            "squareSize=50",
        ]
        .map(String::from),
    );
    // Without it, Black's castlings are White's turned half round, and not their mirror image.
    lines.extend(
        moves.iter().any(|moves| moves.contains("lO") || moves.contains("rO")).then(|| "castleFlip=1".into()),
    );
    lines.extend((own.stalemate == Verdict::Loss).then(|| "stalemate=win".into()));
    lines.extend(order.iter().position(|&id| Some(id) == royal).map(|at| format!("royal={}", at + 1)));
    lines.extend((!board.holes.is_empty()).then(|| format!("{HOLE}::::{}", squares(&board.holes))));
    let mut spare = SPARE_PICTURES.iter().cycle();
    for id in order {
        let letter = letters.of(Seat::South, id);
        let picture = PICTURES
            .iter()
            .find(|(own, _)| *own == letter)
            .map(|(_, picture)| picture)
            .or_else(|| spare.next());
        let [white, black] = [Seat::South, Seat::North].map(|seat| squares(&own.starts(Some(seat), id)));
        let starts = if black.is_empty() { white } else { format!("{white},,{black}") };
        let name = &own.pieces[id].name;
        lines.push(format!(
            "{name}{}:{letter}:{}:{}:{starts}",
            if name.eq_ignore_ascii_case(HOLE) { "-piece" } else { "" },
            if moves[id].is_empty() { NO_MOVE } else { &moves[id] },
            picture.unwrap_or(&"")
        ));
    }
    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    fit.finish(format!("<script src=\"{SCRIPT}\"></script>\n<div class=\"idiagram\">\n{body}</div>\n"))
}

fn is_diagram_castling(definition: &Definition, id: PieceId, castling: &Castling) -> bool {
    let board = &definition.board;
    let is_rook = |&(_, piece): &(_, PieceId)| {
        repertoire(&definition.pieces[piece].paths, board) == repertoire_of("R", board)
    };
    let (low, high) = (castling.from.min(castling.partner), castling.from.max(castling.partner));
    let mut between = definition.setup.iter().filter(|&(&cell, _)| low < cell && cell < high);
    definition.pieces[id].is_royal && !between.any(|(_, man)| is_rook(man))
}

/// The pieces that promote, and the lines that say how.
fn promotion(fit: &mut Fit) -> (Vec<PieceId>, Vec<String>) {
    let Definition { board, pieces, .. } = fit.definition.clone();
    let last_ranks = |depth| {
        board.zone((board.height() - depth..board.height()).flat_map(|rank| board.rank(rank)).collect())
    };
    // A piece that goes one rank at a time is promoted on the first rank of the zone, whatever lies beyond.
    let creeps = |id: PieceId| {
        let mut paths = pieces[id].paths.iter().filter(|path| path.is_first.is_none());
        paths.all(|path| {
            path.plain_line().is_some_and(|(vector, range, _)| vector.north == 1 && range.max == 1)
        })
    };
    let depth = |id: PieceId, rule: &Promotion| {
        let is_zone = |&depth: &i32| {
            last_ranks(depth) == rule.zone
                || creeps(id) && board.zone(board.rank(board.height() - depth)) == rule.zone
        };
        (1..board.height() / 2).find(is_zone)
    };
    let shared = pieces.iter().enumerate().find_map(|(id, piece)| match &piece.promotions[..] {
        [rule] if !rule.choices.contains(&id) => Some((rule, depth(id, rule)?)),
        _ => None,
    });
    let promoting = (0..pieces.len()).filter(|&id| !pieces[id].promotions.is_empty());
    let (pawns, others): (Vec<_>, Vec<_>) =
        promoting.partition(|&id| shared.is_some_and(|(rule, _)| pieces[id].promotions == [rule.clone()]));
    for id in others {
        fit.lack_of_piece(
            "the promotion",
            id,
            "is told one zone of whole ranks, and one list of choices",
            LEFT_OUT,
        );
    }
    let mut lines = vec![
        format!("promoZone={}", shared.map_or(0, |(_, depth)| depth)),
        format!("maxPromote={}", pawns.len()),
    ];
    lines.extend(
        shared.map(|(rule, _)| format!("promoChoice={}", fit.letters.word(Seat::South, &rule.choices))),
    );
    (pawns, lines)
}

fn endings(fit: &mut Fit, royal: Option<PieceId>) {
    let definition = fit.definition.clone();
    if royal.is_none() {
        fit.lack("a game without a royal piece", "plays for checkmate", "the last piece is royal", None);
    }
    if definition.turns.must_capture {
        fit.lack("forced captures", "forces none", LEFT_OUT, None);
    }
    if definition.starter() != Seat::South {
        fit.lack("the first move", "gives it to the player at the bottom", "the other side starts", None);
    }
    definition.goals.iter().for_each(|goal| fit.lack_goal(goal, "plays for checkmate"));
    fit.need_verdict("checkmate", definition.checkmate, Verdict::Loss);
    fit.need_draw_by_repetition();
    if definition.stalemate != Verdict::Loss {
        fit.need_verdict("stalemate", definition.stalemate, Verdict::Draw);
    }
}
