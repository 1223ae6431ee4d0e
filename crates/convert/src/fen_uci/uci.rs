//! Writes moves as UCI.
//!
//! UCI has one word for a move and for the wall or the gated piece that follows it, where a game has two steps. The
//! text of such a second step is the suffix that it adds to the word.

use zrf_base::diagnostic::Result;
use zrf_definition::{Castling, Contents, Path, PieceId, Seat};
use zrf_engine::game::{Event, Game};
use zrf_rules::{
    Square,
    interpreter::{Effect, Leg, Move, Piece, Position},
};

use super::FenUciCodec;

const UCI_PASS: &str = "0000";
/// Where a move builds no wall although it could have, Fairy-Stockfish still writes a square for one.
const NO_WALL: &str = "a1";

/// One word of UCI, and the steps that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UciMove {
    /// As in `e2e4`, or `e2e4,e4e5` with a wall.
    pub text: String,
    /// One step, or two if the second builds a wall, gates a piece or declines to.
    pub steps: Vec<Move>,
}

impl FenUciCodec {
    pub fn to_uci(&self, before: &Position, step: &Move) -> String {
        if self.is_suffix(before, step) {
            return self.suffix(before, step);
        }
        let Some(leg) = step.primary_leg() else {
            return self
                .null_move(before)
                .filter(|_| self.definition.notation.passes_with_piece)
                .unwrap_or(UCI_PASS.into());
        };
        let built = self
            .created(step)
            .find(|&(square, piece)| piece.is_none() && (Some(square) == leg.from || is_stay(step)));
        if let Some((wall, _)) = built.filter(|_| is_stay(step)) {
            let null_move = self.null_move(before).unwrap_or_default();
            return format!("{null_move},{}{}", &null_move[..null_move.len() / 2], self.square_name(wall));
        }

        let text = self.castling_text(before, step).unwrap_or_else(|| self.move_text(before, step, leg));
        let to = self.square_name(leg.to);
        match built {
            Some((wall, _)) => format!("{text},{to}{}", self.square_name(wall)),
            None if self.definition.notation.has_walls_as_moves => format!("{text},{to}{NO_WALL}"),
            None => text,
        }
    }

    /// The legal moves of a game, with each that is followed by a wall or by gating listed once for every way.
    pub fn legal_uci(&self, game: &Game) -> Result<Vec<UciMove>> {
        let (before, mut moves) = (game.position(), Vec::new());
        let mut ahead = None;
        for step in game.legal_moves() {
            let (text, count) = (self.to_uci(before, step), moves.len());
            if step.continuation.is_some() {
                let ahead: &mut Game = ahead.get_or_insert_with(|| game.clone());
                ahead.play(step.clone())?;
                for next in ahead.legal_moves().iter().filter(|next| self.is_suffix(ahead.position(), next)) {
                    let text = self.joined(&text, step, ahead.position(), next);
                    moves.push(UciMove { text, steps: vec![step.clone(), next.clone()] });
                }
                ahead.undo();
            }
            if moves.len() == count {
                moves.push(UciMove { text, steps: vec![step.clone()] });
            }
        }
        Ok(moves)
    }

    pub fn uci_history(&self, game: &Game) -> Vec<String> {
        let (mut words, mut previous) = (Vec::<String>::new(), None);
        for (before, event) in game.history() {
            let Event::Step(step) = event else { continue };
            match (words.last_mut(), previous.replace(step)) {
                (Some(word), Some(first)) if self.is_suffix(before, step) => {
                    *word = self.joined(word, first, before, step)
                }
                _ => words.push(self.to_uci(before, step)),
            }
        }
        words
    }

    pub fn promotion_letter(&self, piece: Piece) -> Option<char> {
        Some(self.letters.of(Seat::North, self.correspondence.piece_state(piece)?.piece))
    }

    /// Whether a step of a chain only builds a wall, gates a piece, or declines to gate one.
    fn is_suffix(&self, before: &Position, step: &Move) -> bool {
        let has_gates = !self.definition.notation.gates.is_empty();
        let is_wall_or_gating = |(_, piece): (Square, Option<PieceId>)| piece.is_none() || has_gates;
        before.chain.is_some()
            && if step.is_pass() {
                has_gates
            } else {
                is_stay(step) && self.created(step).any(is_wall_or_gating)
            }
    }

    fn suffix(&self, before: &Position, step: &Move) -> String {
        // A capture may petrify pieces in this step too, and the wall is the one that is built on an empty square.
        match (self.created(step).find(|&(square, _)| before.squares[square].is_none()), before.chain) {
            (Some((_, Some(piece))), _) => self.letters.of(Seat::North, piece).into(),
            (Some((wall, None)), Some(chain)) => {
                format!(",{}{}", self.square_name(chain.square), self.square_name(wall))
            }
            _ => String::new(),
        }
    }

    /// The word for a step and its suffix. A castling that gates on the partner's square is written from there.
    fn joined(&self, first_text: &str, first: &Move, between: &Position, second: &Move) -> String {
        let suffix = self.suffix(between, second);
        if let [king, partner] = &first.legs[..]
            && let Some((king, partner)) = king.from.zip(partner.from)
            && self.created(second).any(|(square, piece)| square == partner && piece.is_some())
        {
            return format!("{}{}{suffix}", self.square_name(partner), self.square_name(king));
        }
        format!("{first_text}{suffix}")
    }

    /// Each square on which a step creates a piece of a side, with that piece, or a wall, with `None`.
    fn created(&self, step: &Move) -> impl Iterator<Item = (Square, Option<PieceId>)> {
        step.effects.iter().filter_map(|&(square, effect)| match effect {
            Effect::Create(_, kind) if Some(kind) == self.wall => Some((square, None)),
            Effect::Create(owner, kind) => Some((
                square,
                Some(self.correspondence.piece_state(Piece::new(&self.rules, owner, kind))?.piece),
            )),
            _ => None,
        })
    }

    /// Fairy-Stockfish's move of a piece to its own square: in a pass the king, and else the mover's first from a1.
    fn null_move(&self, before: &Position) -> Option<String> {
        let seat = self.correspondence.seat(self.rules.turns[before.turn].player)?;
        let own = self.correspondence.squares().filter_map(|(square, cell)| {
            let (_, state) = self.piece_on(before, square).filter(|&(owner, _)| owner == seat)?;
            let is_preferred = self.definition.notation.passing_piece == Some(state.piece);
            Some((!is_preferred, cell))
        });
        own.min().map(|(_, cell)| self.definition.board.algebraic_name(cell).repeat(2))
    }

    fn move_text(&self, before: &Position, step: &Move, leg: &Leg) -> String {
        let piece_of = |piece: Piece| self.correspondence.piece_state(piece).map(|state| state.piece);
        let (mover, to) = (piece_of(leg.piece), self.square_name(leg.to));
        // A piece that explodes as it promotes is not there to be seen.
        let changes = step.effects.iter().copied().chain(step.promotion());
        let last_change = changes.fold(None, |last, (square, effect)| match effect {
            Effect::ChangeType(kind) if square == leg.to => piece_of(Piece { kind, ..leg.piece }),
            _ => last,
        });
        let arrived = before.moved(&self.rules, step).and_then(|after| self.piece_on(&after, leg.to));
        let promotion =
            arrived.map(|(_, state)| state.piece).or(last_change).filter(|&piece| Some(piece) != mover);

        let Some(from) = leg.from else {
            let is_promoted = promotion.is_some_and(|piece| self.letters.unpromoted(piece) == mover);
            return format!(
                "{}{}@{to}",
                if is_promoted { "+" } else { "" },
                self.letters.of_all(Seat::South, mover.as_slice())
            );
        };
        let sign = mover.zip(promotion).map(|(old, new)| self.promotion_sign(old, new));
        format!("{}{to}{}", self.square_name(from), String::from_iter(sign))
    }

    fn promotion_sign(&self, old: PieceId, new: PieceId) -> char {
        if self.letters.unpromoted(old) == Some(new) {
            '-'
        } else if self.letters.unpromoted(new).is_some() || self.letters.promoted(old) == Some(new) {
            '+'
        } else {
            self.letters.of(Seat::North, new)
        }
    }

    /// A castling is written as the king's move. In Chess960, and where the king has an ordinary move to the same
    /// square, it is written as a move onto the partner.
    fn castling_text(&self, before: &Position, step: &Move) -> Option<String> {
        let [king, partner] = &step.legs[..] else { return None };
        let cell = |square: Square| self.correspondence.cells[square];
        let (from, to, partner) = (cell(king.from?)?, cell(king.to)?, cell(partner.from?)?);
        let piece = &self.definition.pieces[self.correspondence.piece_state(king.piece)?.piece];
        let is_this =
            |castling: &&Castling| (castling.from, castling.to, castling.partner) == (from, to, partner);
        let (castling, board) = (piece.castlings.iter().find(is_this)?, &self.definition.board);
        let offset = board.offset(from, to)?.seen_by(castling.seat);
        let is_ambiguous = before.squares[king.to].is_none()
            && piece.paths.iter().filter_map(Path::plain_line).any(|(direction, range, target)| {
                target.includes(Contents::EMPTY)
                    && (range.min..=range.max).any(|steps| direction * i32::from(steps) == offset)
            });
        let end = if is_ambiguous || self.definition.notation.is_chess960 { partner } else { to };
        Some(board.algebraic_name(from) + &board.algebraic_name(end))
    }
}

/// Whether no piece goes anywhere.
fn is_stay(step: &Move) -> bool {
    step.active_legs().next().is_none()
}
