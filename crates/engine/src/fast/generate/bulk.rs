//! The inner loop of move generation: the pieces whose moves come straight from the tables and are plainly legal.

use multiversion::multiversion;
use zrf_rules::{Id, Square};

use super::{Mode, check::CheckInfo};
use crate::fast::{
    bitboard::Bitboard,
    blocks::Selector,
    board::{Board, SquareKind, View},
    moves::PackedMove,
    tables::MoveTables,
};

/// The position and the pieces to generate moves for.
pub struct BulkInput<'i, const N: usize> {
    pub check: &'i CheckInfo<N>,
    pub view: &'i View<N>,
    pub selector: Selector,
    pub pieces: Bitboard<N>,
    /// Whether general moves may be taken from the jumps and the countable moves, and not from their diagrams.
    pub may_skip_diagrams: bool,
}

pub struct BulkOutput<const N: usize> {
    /// The moves that were counted and not listed.
    pub counted: u64,
    pub has_move: bool,
    /// The pieces that are left for the caller.
    pub remaining: Bitboard<N>,
    /// The pieces whose diagrams were skipped. Their general moves are not in the batch, so it cannot tell duplicates.
    pub skipped_diagrams: Bitboard<N>,
}

/// Lists or counts the moves of the pieces that need no more care, and leaves the others.
#[inline(always)]
pub fn generate<const N: usize>(
    mode: Mode,
    tables: &MoveTables<N>,
    board: &Board<N>,
    input: &BulkInput<N>,
    list: &mut Vec<PackedMove>,
) -> BulkOutput<N> {
    if const { N == 0 } {
        return BulkOutput {
            counted: 0,
            has_move: false,
            remaining: input.pieces,
            skipped_diagrams: Bitboard::EMPTY,
        };
    }
    match mode {
        Mode::List => generate_from_bitboards::<N, false>(tables, board, input, list),
        Mode::Count => generate_from_bitboards::<N, true>(tables, board, input, list),
    }
}

/// It is compiled a second time for processors that count and find bits in one instruction.
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
fn generate_from_bitboards<const N: usize, const COUNT: bool>(
    tables: &MoveTables<N>,
    board: &Board<N>,
    input: &BulkInput<N>,
    list: &mut Vec<PackedMove>,
) -> BulkOutput<N> {
    let BulkInput { check, view, selector, pieces, may_skip_diagrams } = *input;
    let find = |from: Square| tables.find(board.mailbox.squares[from], selector, from);
    // `any_move` is not empty if there is a move. Collecting bits is cheaper than testing them.
    let (mut counted, mut any_move, mut skipped_diagrams) = (0, Bitboard::EMPTY, Bitboard::EMPTY);
    let (mut singles, mut remaining) = (pieces & !check.constrained, pieces & check.constrained);

    for set in tables.setwise(selector) {
        let mut members =
            singles & board.by_piece_index[set.piece_index] & set.covered & !board.with_attributes;
        if members.is_empty() {
            continue;
        }
        members &= !set.exceptions(view, check.read_squares);
        singles &= !members;
        for (offset, movers) in set.moves(view, members) {
            any_move |= movers;
            if COUNT {
                counted += u64::from(movers.len());
                continue;
            }
            for from in movers {
                let to = Square::from_index(from.index().wrapping_add_signed(offset as isize));
                if let Some(entry) = find(from) {
                    list.push(PackedMove::Simple { from, to, entry: entry as u32 });
                }
            }
        }
    }

    for from in singles {
        let Some(index) = find(from).filter(|&index| tables.entries[index].is_plain) else {
            remaining.insert(from);
            continue;
        };
        let entry = &tables.entries[index];
        let mut simple = &entry.simple;
        if entry.may_have_general_move(view) {
            if may_skip_diagrams && check.player.is_none() && !entry.jumps.is_empty() {
                for (jump, index) in
                    tables.templates.jumps[entry.jumps.clone()].iter().zip(entry.jumps.clone())
                {
                    if !jump.is_possible(view) {
                        continue;
                    }
                    any_move |= Bitboard::of(jump.to);
                    skipped_diagrams |= Bitboard::of(from);
                    if COUNT && tables.jump_ends_turn(&board.mailbox.rules, jump, view) {
                        counted += 1;
                    } else {
                        list.push(PackedMove::Jump(index as u32));
                    }
                }
            } else if COUNT
                && may_skip_diagrams
                && let Some(countable) = &entry.countable
                && !countable.touched.intersects(check.sensitive_squares())
                && !countable.flipped.intersects(board.mobile_or_royal())
                && !countable.other_blocks.passes(view)
            {
                simple = &countable.moves;
                skipped_diagrams.insert(from);
            } else {
                remaining.insert(from);
                continue;
            }
        }
        let targets = simple.targets(view[SquareKind::Empty], view[SquareKind::Enemy]);
        if targets.intersects(check.read_squares) {
            remaining.insert(from);
            continue;
        }
        any_move |= targets;
        if COUNT {
            counted += u64::from(targets.len());
        } else {
            for to in targets {
                list.push(PackedMove::Simple { from, to, entry: index as u32 });
            }
        }
    }
    BulkOutput {
        counted,
        has_move: !any_move.is_empty(),
        remaining,
        skipped_diagrams: skipped_diagrams & !remaining,
    }
}
