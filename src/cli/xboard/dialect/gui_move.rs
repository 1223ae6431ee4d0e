//! Moves as the protocol writes them, and the most natural one for a step of the game.

use zrf::{
    Move,
    formats::Coordinates,
    ir::interpreter::{Effect, Leg},
};

use super::{
    Dialect, GuiBoard,
    letters::{KING, PAWN},
    quirks::SideEffect,
};

const NULL_MOVE: &str = "@@@@";

/// A move as XBoard understands it. Letters are in upper case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::cli::xboard) enum GuiMove {
    /// A pass, or a step that changes nothing on the board.
    Null,
    Drop {
        letter: char,
        to: Coordinates,
    },
    Normal {
        from: Coordinates,
        /// The end of a first leg. XBoard empties it, so this expresses a capture away from the target.
        via: Option<Coordinates>,
        to: Coordinates,
        promotion: Option<char>,
    },
}

impl GuiMove {
    /// What reaches the other engine: XBoard loses the promotion of a move with two legs.
    pub(super) fn as_relayed(self) -> Self {
        match self {
            Self::Normal { from, via: via @ Some(_), to, .. } => {
                Self::Normal { from, via, to, promotion: None }
            }
            other => other,
        }
    }

    fn with_ends_only(self) -> Self {
        match self {
            Self::Normal { from, to, .. } => Self::Normal { from, via: None, to, promotion: None },
            other => other,
        }
    }
}

impl Dialect {
    /// The text of a move, with a comma between its legs.
    pub fn move_text(&self, gui_move: GuiMove) -> String {
        match gui_move {
            GuiMove::Null => NULL_MOVE.into(),
            GuiMove::Drop { letter, to } => format!("{letter}@{}", self.grid.name(to)),
            GuiMove::Normal { from, via, to, promotion } => {
                let mut text = self.grid.name(from);
                text.extend(via.map(|via| format!("{0},{0}", self.grid.name(via))));
                text += &self.grid.name(to);
                text.extend(promotion.map(|letter| letter.to_ascii_lowercase()));
                text
            }
        }
    }

    /// The text of a step in a principal variation. The board is not known there, so XBoard is trusted to remove the
    /// victim of any pawn that captures en passant.
    pub fn pv_text(&self, step: &Move) -> String {
        self.move_text(self.describe(step, |leg, from, to| {
            self.letters.has_picture(leg.piece.kind, PAWN).then_some(Coordinates::new(to.file, from.rank))
        }))
    }

    /// The index in `moves` of the one that a text means. The text may leave out what is not ambiguous.
    pub fn parse_move(&self, moves: &[GuiMove], text: &str) -> Option<usize> {
        let text = &undo_castling_rewrite(text).unwrap_or_else(|| text.into());
        let matches = |text: &str, simplify: fn(GuiMove) -> GuiMove| -> Vec<usize> {
            (0..moves.len()).filter(|&index| self.move_text(simplify(moves[index])) == text).collect()
        };
        if let Some(&exact) = matches(text, |gui_move| gui_move).first() {
            return Some(exact);
        }
        // XBoard adds a queen to any move of a pawn to the last rank, whether or not the rules promote it.
        let without_promotion = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        if text.contains(',')
            && let Some(&relayed) = matches(without_promotion, GuiMove::as_relayed).first()
        {
            return Some(relayed);
        }
        match matches(without_promotion, GuiMove::with_ends_only)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn parse_square(&self, name: &str) -> Option<Coordinates> {
        self.grid.named(name)
    }

    /// The move that best describes a step. XBoard may refuse it, and other steps may have the same one.
    pub(super) fn natural_move(&self, board: &GuiBoard, step: &Move) -> GuiMove {
        self.describe(step, |_, from, to| match self.side_effect(board, from, None, to)? {
            SideEffect::EnPassant { victim } => Some(victim),
            _ => None,
        })
    }

    /// `implied_victim` gives the piece that XBoard removes without being told, which the move must not name.
    fn describe(
        &self,
        step: &Move,
        implied_victim: impl Fn(&Leg, Coordinates, Coordinates) -> Option<Coordinates>,
    ) -> GuiMove {
        let Some((leg, to)) = self.main_leg(step).and_then(|leg| Some((leg, self.grid.coordinates(leg.to)?)))
        else {
            return self.creation_as_drop(step).unwrap_or(GuiMove::Null);
        };
        let letter_before = self.letters.of(leg.piece.kind);
        let letter_after = self.letters.of(step.kind_on_arrival(leg)).or(letter_before);
        let Some(from) = leg.from.and_then(|from| self.grid.coordinates(from)) else {
            return letter_after.map_or(GuiMove::Null, |letter| GuiMove::Drop { letter, to });
        };
        let implied = implied_victim(leg, from, to);
        let captures = step.effects.iter().filter(|(_, effect)| *effect == Effect::Capture);
        let mut victims = captures.filter_map(|&(square, _)| self.grid.coordinates(square));
        let via = victims.find(|&victim| victim != to && victim != from && Some(victim) != implied);
        GuiMove::Normal { from, via, to, promotion: letter_after.filter(|_| letter_after != letter_before) }
    }

    /// The one leg that XBoard is told of. A king's comes first, since XBoard moves the rook of a castling itself.
    fn main_leg<'m>(&self, step: &'m Move) -> Option<&'m Leg> {
        let is_visible =
            |leg: &&Leg| self.grid.coordinates(leg.to).is_some() && self.letters.of(leg.piece.kind).is_some();
        let active = || step.active_legs().filter(is_visible);
        let of_king = active().find(|leg| self.letters.has_picture(leg.piece.kind, KING));
        of_king.or_else(|| active().next()).or_else(|| step.legs.iter().find(is_visible))
    }

    fn creation_as_drop(&self, step: &Move) -> Option<GuiMove> {
        step.effects.iter().find_map(|&(square, effect)| match effect {
            Effect::Create(_, piece_type) => Some(GuiMove::Drop {
                letter: self.letters.of(piece_type)?,
                to: self.grid.coordinates(square)?,
            }),
            _ => None,
        })
    }
}

/// XBoard takes a move of Black through an empty square for castling, and relays it as `FROM TO,VIA …`. This
/// restores `FROM VIA,VIA TO`, or gives `None` for any other text.
fn undo_castling_rewrite(text: &str) -> Option<String> {
    fn split_first_square(leg: &str) -> Option<(&str, &str)> {
        let digits = leg.get(1..)?.bytes().take_while(u8::is_ascii_digit).count();
        leg.split_at_checked(1 + digits)
    }
    let (first_leg, second_leg) = text.split_once(',')?;
    let (from, to) = split_first_square(first_leg)?;
    let (via, _) = split_first_square(second_leg)?;
    (via != to).then(|| format!("{from}{via},{via}{to}"))
}
