//! Calls the built-in code of an `add`, such as sowing.

use zrf_rules::{
    Square,
    interpreter::{Effect, Leg},
    intrinsic::{Intrinsic, IntrinsicInput},
};

use super::{Purpose, Run};
use crate::fast::board::Mailbox;

/// The effects that an intrinsic adds to a move with these legs, or `None` if there is no such move.
#[inline(never)]
pub(super) fn effects(
    intrinsic: &Intrinsic,
    mailbox: &Mailbox,
    run: &Run,
    legs: &[(Square, Square)],
    is_copy: bool,
) -> Option<Vec<(Square, Effect)>> {
    let is_drop = matches!(run.purpose, Purpose::CollectDrops(_));
    // A leg from an empty square is left out.
    let leg = legs.iter().rev().enumerate().find_map(|(later_legs, &(from, to))| {
        let (piece, from) =
            if is_drop { (run.mover.piece, None) } else { (mailbox.piece_at(from)?, Some(from)) };
        let meets_piece = mailbox.piece_at(to).is_some();
        Some(Leg { piece, from, to, is_copy: is_copy && later_legs == 0, meets_piece })
    })?;
    let input = IntrinsicInput {
        piece_at: &|square| mailbox.piece_at(square),
        mover: run.mover.piece,
        leg,
        last_single_capture: mailbox.state.last_to.filter(|_| mailbox.last_captures().count() == 1),
    };
    intrinsic.effects(&mailbox.rules, &input)
}
