//! Steps as XBoard writes moves.
//!
//! A move may pass through one more square, and XBoard then empties that. This says a capture beside the target.

use zrf::{
    Move,
    ir::interpreter::{Effect, Leg},
};

use super::{
    dialect::Dialect,
    grid::Cell,
    habits::{self, Habit},
    view::View,
};

const NULL_MOVE: &str = "@@@@";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spelling {
    /// A pass, or a step that does nothing on the board.
    Null,
    Drop(char, Cell),
    Travel {
        from: Cell,
        via: Option<Cell>,
        to: Cell,
        promotion: Option<char>,
    },
}

impl Spelling {
    /// What reaches the other engine: XBoard loses the promotion of a move with two legs.
    pub fn as_relayed(self) -> Self {
        match self {
            Self::Travel { from, via: via @ Some(_), to, .. } => {
                Self::Travel { from, via, to, promotion: None }
            }
            whole => whole,
        }
    }
}

impl Dialect {
    /// A step on a board that is not known, where XBoard is trusted with en passant.
    pub fn spelling(&self, step: &Move) -> Spelling {
        self.spelling_with(step, |leg, from, to| {
            self.letters.is(leg.piece.kind, 'P').then_some((to.0, from.1))
        })
    }

    pub fn spelling_on(&self, view: &View, step: &Move) -> Spelling {
        self.spelling_with(step, |_, from, to| match habits::of(self, view, from, None, to)? {
            Habit::TakesInPassing(victim) => Some(victim),
            _ => None,
        })
    }

    /// `passed` gives the victim that XBoard removes unasked.
    fn spelling_with(&self, step: &Move, passed: impl Fn(&Leg, Cell, Cell) -> Option<Cell>) -> Spelling {
        let shows =
            |leg: &&Leg| self.grid.cell(leg.to).is_some() && self.letters.of(leg.piece.kind).is_some();
        // XBoard moves the rook itself when it sees a king castle.
        let king = step.active_legs().filter(shows).find(|leg| self.letters.is(leg.piece.kind, 'K'));
        let leg = king.or(step.active_legs().find(shows)).or(step.legs.iter().find(shows));
        let Some((leg, to)) = leg.and_then(|leg| Some((leg, self.grid.cell(leg.to)?))) else {
            let created = step.effects.iter().find_map(|&(square, effect)| match effect {
                Effect::Create(_, kind) => {
                    Some(Spelling::Drop(self.letters.of(kind)?, self.grid.cell(square)?))
                }
                _ => None,
            });
            return created.unwrap_or(Spelling::Null);
        };
        let letter = self.letters.of(step.kind_on_arrival(leg)).or(self.letters.of(leg.piece.kind));
        let Some(from) = leg.from.and_then(|from| self.grid.cell(from)) else {
            return letter.map_or(Spelling::Null, |letter| Spelling::Drop(letter, to));
        };
        let captures = step.effects.iter().filter(|(_, effect)| *effect == Effect::Capture);
        let mut victims = captures.filter_map(|&(square, _)| self.grid.cell(square));
        let via =
            victims.find(|&victim| victim != to && victim != from && Some(victim) != passed(leg, from, to));
        Spelling::Travel {
            from,
            via,
            to,
            promotion: letter.filter(|_| letter != self.letters.of(leg.piece.kind)),
        }
    }

    /// The legs of a move, with commas between them.
    pub fn text(&self, spelling: Spelling) -> String {
        match spelling {
            Spelling::Null => NULL_MOVE.into(),
            Spelling::Drop(letter, to) => format!("{letter}@{}", self.grid.name(to)),
            Spelling::Travel { from, via, to, promotion } => {
                let via = via.map_or(String::new(), |via| format!("{0},{0}", self.grid.name(via)));
                let promotion =
                    promotion.map(|letter| letter.to_ascii_lowercase().to_string()).unwrap_or_default();
                format!("{}{via}{}{promotion}", self.grid.name(from), self.grid.name(to))
            }
        }
    }

    /// The place among the legal steps of the one that a move means. It may leave out what is not in doubt.
    pub fn read_move(&self, spellings: &[Spelling], text: &str) -> Option<usize> {
        let text = &uncastled(text).unwrap_or(text.into());
        let fitting = |blur: fn(Spelling) -> Spelling, text: &str| {
            let places = (0..spellings.len()).filter(|&index| self.text(blur(spellings[index])) == text);
            places.collect::<Vec<_>>()
        };
        let bare = |spelling| match spelling {
            Spelling::Travel { from, to, .. } => Spelling::Travel { from, via: None, to, promotion: None },
            other => other,
        };
        let only = |places: Vec<usize>| places.first().copied().filter(|_| places.len() == 1);
        // XBoard adds a queen to any move of a pawn to the last rank, whether or not the rules promote it.
        let unpromoted = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let exact = fitting(|spelling| spelling, text).first().copied();
        let with_legs =
            || fitting(Spelling::as_relayed, unpromoted).first().copied().filter(|_| text.contains(','));
        exact.or_else(with_legs).or_else(|| only(fitting(bare, unpromoted)))
    }

    /// The `highlight` for a piece lifted on `from`, or for its second leg once it has passed through `passed`.
    pub fn highlight(
        &self,
        view: &View,
        spellings: &[Spelling],
        lifted: Cell,
        passed: Option<Cell>,
    ) -> String {
        let is_held = |cell| view.side_on(cell).is_some();
        let mark = |cell: Cell| {
            let marks = spellings.iter().filter_map(|&spelling| match spelling {
                Spelling::Travel { from, via: Some(via), .. }
                    if from == lifted && passed.is_none() && via == cell && is_held(via) =>
                {
                    Some('C')
                }
                Spelling::Travel { from, via, to, promotion }
                    if from == lifted && to == cell && via == passed =>
                {
                    Some(if promotion.is_some() {
                        'M'
                    } else if is_held(to) {
                        'R'
                    } else {
                        'Y'
                    })
                }
                _ => None,
            });
            marks.min()
        };
        format!("highlight {}", self.grid.rows(mark))
    }
}

/// XBoard takes a move of Black through an empty square for castling, and passes on `FROM TO, VIA …`.
fn uncastled(text: &str) -> Option<String> {
    fn first_square(leg: &str) -> Option<(&str, &str)> {
        leg.split_at_checked(1 + leg.get(1..)?.bytes().take_while(u8::is_ascii_digit).count())
    }
    let (first, second) = text.split_once(',')?;
    let ((from, to), (via, _)) = (first_square(first)?, first_square(second)?);
    (via != to).then(|| format!("{from}{via},{via}{to}"))
}
