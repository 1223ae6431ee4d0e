//! From packed moves to the [`Move`]s of the reference interpreter.

use zrf_rules::{
    MoveFacts, Square,
    interpreter::{Effect, Leg, Move},
};

use super::{GeneralMove, Jump, MoveStack, MoveTemplates, PackedLeg, PackedMove};
use crate::fast::board::{Mailbox, PieceCode};

/// All that it takes to read a packed move of the current position.
pub struct MoveDecoder<'d> {
    pub mailbox: &'d Mailbox,
    pub moves: &'d MoveStack,
    pub templates: &'d MoveTemplates,
}

impl MoveDecoder<'_> {
    pub fn decode(&self, step: PackedMove) -> Move {
        let one_leg = |from, to| decode_leg(self.mailbox, self.leg(from, to)).into_iter().collect();
        match step {
            PackedMove::Simple { from, to, entry } => {
                let effects = self.templates.arrivals[entry as usize].effects_on(to).collect();
                Move { legs: one_leg(from, to), effects, ..Move::pass() }
            }
            PackedMove::Drop { to, template } => {
                let drop = &self.templates.drops[template as usize];
                let legs = decode_leg(self.mailbox, drop.leg(to)).into_iter().collect();
                Move { legs, effects: drop.arrival.effects_on(to).collect(), ..Move::pass() }
            }
            PackedMove::Jump(index) => {
                let Jump { from, victim, to, promotion, continuation, .. } =
                    self.templates.jumps[index as usize];
                Move {
                    legs: one_leg(from, to),
                    effects: vec![(victim, Effect::Capture)],
                    promotion,
                    continuation,
                }
            }
            PackedMove::General(index) => {
                self.moves.decode_general(self.mailbox, &self.moves.general[index as usize])
            }
            PackedMove::Pass => Move::pass(),
        }
    }

    /// What rules can ask about a step. The commonest kinds of step need not be decoded for that.
    pub fn facts(&self, step: PackedMove) -> MoveFacts {
        let mailbox = self.mailbox;
        let kind_of = |code: PieceCode| mailbox.pieces[code].piece.map(|piece| piece.kind);
        match step {
            PackedMove::Simple { from, to, entry } => {
                let piece = kind_of(mailbox.squares[from]);
                MoveFacts {
                    piece,
                    from: Some(from),
                    to: Some(to),
                    captures_on_landing: mailbox.squares[to] != PieceCode::EMPTY,
                    is_promotion: kind_of(self.templates.arrivals[entry as usize].piece) != piece,
                    ..MoveFacts::default()
                }
            }
            PackedMove::Drop { to, template } => {
                let piece = kind_of(self.templates.drops[template as usize].dropped);
                MoveFacts { piece, to: Some(to), ..MoveFacts::default() }
            }
            _ => MoveFacts::of(&self.decode(step), &|square| mailbox.piece_at(square)),
        }
    }

    /// See [`FastEngine::shift`](crate::fast::FastEngine::shift).
    #[inline]
    pub fn shift(&self, step: PackedMove, is_ignored: &dyn Fn(Square) -> bool) -> Option<(Square, Square)> {
        let Mailbox { squares, pieces, rules, .. } = self.mailbox;
        let (from, to) = match step {
            PackedMove::Simple { from, to, entry } => {
                (self.templates.arrivals[entry as usize].piece == squares[from]).then_some((from, to))?
            }
            PackedMove::General(index) => {
                let step = &self.moves.general[index as usize];
                let &[PackedLeg { piece, from: Some(from), to, is_copy: false }] = self.moves.legs_of(step)
                else {
                    return None;
                };
                let piece = pieces[piece].piece?;
                let is_idle = |&(square, effect): &(Square, Effect)| {
                    let is_change = !matches!(effect, Effect::Capture | Effect::Create(..));
                    is_change
                        && (square == to && piece.changed(effect, rules.roles.len()) == piece
                            || is_ignored(square))
                };
                let is_plain = step.promotion.is_none() && step.continuation.is_none();
                (is_plain && self.moves.effects_of(step).iter().all(is_idle)).then_some((from, to))?
            }
            _ => return None,
        };
        (from == to || squares[to] == PieceCode::EMPTY).then_some((from, to))
    }

    /// The leg of a simple move or a jump.
    #[inline]
    pub(super) fn leg(&self, from: Square, to: Square) -> PackedLeg {
        PackedLeg { piece: self.mailbox.squares[from], from: Some(from), to, is_copy: false }
    }
}

impl MoveStack {
    pub fn decode_batch(&self, mailbox: &Mailbox) -> Vec<Move> {
        self.general[self.batch()].iter().map(|step| self.decode_general(mailbox, step)).collect()
    }

    pub(super) fn decode_general(&self, mailbox: &Mailbox, step: &GeneralMove) -> Move {
        Move {
            legs: self.legs_of(step).iter().filter_map(|&leg| decode_leg(mailbox, leg)).collect(),
            effects: self.effects_of(step).into(),
            promotion: step.promotion,
            continuation: step.continuation,
        }
    }
}

fn decode_leg(mailbox: &Mailbox, PackedLeg { piece, from, to, is_copy }: PackedLeg) -> Option<Leg> {
    let meets_piece = mailbox.squares[to] != PieceCode::EMPTY;
    Some(Leg { piece: mailbox.pieces[piece].piece?, from, to, is_copy, meets_piece })
}
