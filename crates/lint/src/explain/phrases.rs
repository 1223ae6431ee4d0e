//! Pieces, squares and the facts that a block asks about, in plain words.

use zrf_engine::{game::Game, notation::display_text};
use zrf_rules::{
    MoveType, Square,
    interpreter::{Interpreter, Move, Operand, Piece},
    program::Test,
};

#[derive(Clone, Copy)]
pub(super) struct Phrases<'g>(pub &'g Game);

impl<'g> Phrases<'g> {
    pub fn square(self, square: Square) -> &'g str {
        &self.0.rules().names.squares[square]
    }

    pub fn piece(self, piece: Piece) -> String {
        let names = &self.0.rules().names;
        format!("{}'s {}", &names.players[piece.owner], &names.pieces[piece.kind])
    }

    pub fn content(self, square: Square) -> String {
        match self.0.position().squares[square] {
            Some(piece) => format!("{} holds {}", self.square(square), self.piece(piece)),
            None => format!("{} is empty", self.square(square)),
        }
    }

    /// The piece that makes a move, and where it stands.
    pub fn mover(self, step: &Move) -> String {
        let Some(leg) = step.primary_leg() else { return "a pass".into() };
        leg.from.map_or(self.piece(leg.piece), |from| {
            format!("{} on {}", self.piece(leg.piece), self.square(from))
        })
    }

    pub fn step(self, step: &Move) -> String {
        display_text(self.0.rules(), self.0.position(), step)
    }

    pub fn move_type(self, move_type: Option<MoveType>) -> String {
        move_type.map_or("no type".into(), |known| {
            format!("the type `{}`", &self.0.rules().names.move_types[known])
        })
    }

    /// As they are for the piece `mover`.
    pub fn facts(self, facts: &[Operand], mover: Piece) -> String {
        let mut phrases: Vec<_> = facts.iter().map(|&fact| self.fact(fact, mover)).collect();
        phrases.dedup();
        phrases.join(", and ")
    }

    fn fact(self, fact: Operand, mover: Piece) -> String {
        let (test, square, value) = match fact {
            Operand::Constant(value) => return format!("it is always {value}"),
            Operand::Flag(value) => return format!("the flag is {value}"),
            Operand::OffBoard(from) => {
                return format!("the step from {} leaves the board", self.square(from));
            }
            Operand::Test(test, square, value) => (test, square, value),
        };
        let (rules, position) = (self.0.rules(), self.0.position());
        let (names, name, is) = (&rules.names, self.square(square), if value { "is" } else { "is not" });
        let by = |threat: Option<(_, Move)>| {
            threat.map_or(String::new(), |(_, step)| format!(" by {}", self.mover(&step)))
        };
        match test {
            Test::Empty | Test::Friend | Test::Enemy | Test::Neutral | Test::Piece(_) => self.content(square),
            Test::OnBoard => format!("{name} is on the board"),
            Test::Marked => format!("{name} {is} the marked square"),
            Test::LastFrom => format!("{name} {is} where the last move began"),
            Test::LastTo => format!("{name} {is} where the last move ended"),
            Test::GoalPosition => format!("{name} {is} a square of a goal"),
            Test::AdjacentToEnemy => format!("{name} {is} next to an enemy"),
            Test::InZone(zone) => format!("{name} {is} in the zone `{}`", &names.zones[zone]),
            Test::Position(named) => format!("the square {is} {}", self.square(named)),
            Test::Predicate(_) => format!("the condition that the move requires is {value}"),
            Test::PositionFlag(_) => format!("the flag on {name} is {value}"),
            Test::Attribute(attribute) => position.squares[square].map_or(self.content(square), |piece| {
                format!("`{}` is {value} for {} on {name}", &names.attributes[attribute], self.piece(piece))
            }),
            Test::Attacked(only) => {
                let threat = Interpreter::new(rules).attacker(position, square, mover, only);
                format!("{name} {is} attacked{}", by(threat.ok().flatten()))
            }
            Test::Defended(only) => {
                let threat = Interpreter::new(rules).defender(position, square, mover, only);
                format!("{name} {is} defended{}", by(threat.ok().flatten()))
            }
        }
    }
}
