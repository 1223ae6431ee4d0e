//! Translates a definition's [`Test`] of a square into conditions.
//!
//! Throughout, an `Option<Condition>` that is `None` is the condition that always holds.

use zrf_rules::{
    Attribute, Id, MoveType, PieceType,
    program::{self, Condition, Place},
};

use crate::{Contents, Fact, MAX_ATTACK_KINDS, MarkId, PieceId, PieceSet, Test};

pub(super) const ALWAYS: Condition = Condition::Constant(true);
pub(super) const NEVER: Condition = Condition::Constant(false);

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

/// The condition itself if `expected` is true, and otherwise its negation.
pub(super) fn equals(condition: Condition, expected: bool) -> Condition {
    if expected { condition } else { not(condition) }
}

pub(super) fn all(mut conditions: Vec<Condition>) -> Option<Condition> {
    if conditions.len() > 1 { Some(Condition::And(conditions.into())) } else { conditions.pop() }
}

/// `None` if there is no alternative.
fn any(mut alternatives: Vec<Condition>) -> Option<Condition> {
    if alternatives.len() > 1 { Some(Condition::Or(alternatives.into())) } else { alternatives.pop() }
}

/// The negation, which is a constant if the operand is.
pub(super) fn negation(condition: Condition) -> Condition {
    match condition {
        Condition::Constant(value) => Condition::Constant(!value),
        Condition::Not(inner) => *inner,
        other => not(other),
    }
}

/// `And`, without constant operands.
pub(super) fn conjunction(operands: Vec<Condition>) -> Condition {
    without_constants(operands, true).and_then(|rest| all(rest).or(Some(ALWAYS))).unwrap_or(NEVER)
}

/// `Or`, without constant operands.
pub(super) fn disjunction(operands: Vec<Condition>) -> Condition {
    without_constants(operands, false).and_then(|rest| any(rest).or(Some(NEVER))).unwrap_or(ALWAYS)
}

/// The operands other than the constant `identity`. `None` if one is the opposite constant, which decides the result.
fn without_constants(mut operands: Vec<Condition>, identity: bool) -> Option<Vec<Condition>> {
    operands.retain(|operand| !is_constant(operand, identity));
    (!operands.iter().any(|operand| is_constant(operand, !identity))).then_some(operands)
}

pub(super) fn is_constant(condition: &Condition, value: bool) -> bool {
    matches!(condition, Condition::Constant(own) if *own == value)
}

/// `then` where the condition `when` holds, and `otherwise` elsewhere.
pub(super) fn choice(when: Condition, then: Condition, otherwise: Condition) -> Condition {
    match then {
        Condition::Constant(true) => disjunction(vec![when, otherwise]),
        Condition::Constant(false) => conjunction(vec![negation(when), otherwise]),
        then => disjunction(vec![
            conjunction(vec![when.clone(), then]),
            conjunction(vec![negation(when), otherwise]),
        ]),
    }
}

pub(super) fn is_empty(place: Place) -> Condition {
    Condition::Test(program::Test::Empty, place)
}

pub(super) fn is_on_board(place: Place) -> Condition {
    Condition::Test(program::Test::OnBoard, place)
}

/// Whether the piece there has an attribute. No piece has one that the game does not use.
pub(super) fn has_attribute(attribute: Option<Attribute>, place: Place) -> Condition {
    attribute.map_or(Condition::Constant(false), |id| Condition::Test(program::Test::Attribute(id), place))
}

/// Writes conditions on one square.
#[derive(Clone, Copy)]
pub(super) struct SquareQuery {
    pub place: Place,
    /// Whether it can be the moving piece's origin. A definition counts the origin as empty, while a block still sees
    /// the piece there. The origin is told from other squares by the mark.
    pub may_be_origin: bool,
    pub piece_count: usize,
    pub unmoved: Option<Attribute>,
    /// The index of the attribute for the first mark. Those of the others follow it.
    pub first_mark: usize,
    /// The move type of each of the definition's kinds of attack.
    pub attack_types: [Option<MoveType>; MAX_ATTACK_KINDS],
}

impl SquareQuery {
    /// The square passes the test if all of these hold.
    pub fn passes(self, test: Test) -> Vec<Condition> {
        let mut conditions = self.occupant_passes(test);
        conditions.extend(self.facts_pass(test));
        conditions
    }

    /// The part of a test that is about what stands on the square: its contents and marks.
    pub fn occupant_passes(self, test: Test) -> Vec<Condition> {
        let mut conditions = Vec::from_iter(self.contains(test.contents));
        for (mark, is_set) in test.each_mark() {
            let has_mark = self.has_mark(mark);
            let is_origin = if self.may_be_origin { self.ask(program::Test::Marked) } else { NEVER };
            conditions.push(equals(choice(is_origin, NEVER, has_mark), is_set));
        }
        conditions
    }

    pub fn has_mark(self, mark: MarkId) -> Condition {
        self.ask(program::Test::Attribute(Attribute::from_index(self.first_mark + mark)))
    }

    /// The rest of a test.
    pub fn facts_pass(self, test: Test) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for (fact, expected) in test.each_fact() {
            let question = match fact {
                Fact::Attacked => program::Test::Attacked(None),
                Fact::Defended => program::Test::Defended(None),
                Fact::Entered => program::Test::LastTo,
                Fact::Left => program::Test::LastFrom,
                Fact::AttackedBy(kind) => program::Test::Attacked(self.attack_types[kind]),
                Fact::DefendedBy(kind) => program::Test::Defended(self.attack_types[kind]),
            };
            conditions.push(equals(self.ask(question), expected));
        }
        conditions
    }

    fn ask(self, question: program::Test) -> Condition {
        Condition::Test(question, self.place)
    }

    fn contains(self, contents: Contents) -> Option<Condition> {
        let as_it_stands = self.contains_as_it_stands(contents)?;
        if !self.may_be_origin {
            return Some(as_it_stands);
        }
        let is_origin = self.ask(program::Test::Marked);
        Some(if contents.is_empty && contents.friends != PieceSet::ALL {
            Condition::Or([as_it_stands, is_origin].into())
        } else if !contents.is_empty && contents.friends != PieceSet::NONE {
            Condition::And([as_it_stands, not(is_origin)].into())
        } else {
            as_it_stands
        })
    }

    /// Every question is false off the board, so its negation also admits the edge. A negation is therefore used only
    /// where the edge is allowed, or at the cursor, which is always on the board.
    fn contains_as_it_stands(self, contents: Contents) -> Option<Condition> {
        let excluded = !contents & Contents::ANY;
        if contents.is_edge || matches!(self.place, Place::Cursor) {
            match excluded {
                Contents::NONE => return None,
                Contents::EMPTY => return Some(not(is_empty(self.place))),
                Contents::FRIEND => return Some(not(self.ask(program::Test::Friend))),
                Contents::ENEMY => return Some(not(self.ask(program::Test::Enemy))),
                Contents::ANY if contents.is_edge => return Some(not(is_on_board(self.place))),
                _ if contents.is_edge => return self.contains_as_it_stands(excluded).map(not),
                _ => {}
            }
        }
        if excluded == Contents::NONE {
            return Some(is_on_board(self.place));
        }
        Some(any(self.alternatives(contents)).unwrap_or(Condition::Constant(false)))
    }

    /// One condition for each thing that the square may hold: nothing, a friend or an enemy.
    fn alternatives(self, contents: Contents) -> Vec<Condition> {
        let Contents { friends, enemies, .. } = contents;
        let mut alternatives = Vec::new();
        if contents.is_empty {
            alternatives.push(is_empty(self.place));
        }
        // A list of types implies that the square is occupied, and a list of exceptions does not.
        if friends == enemies && friends.exceptions(self.piece_count).is_none() {
            alternatives.extend(self.piece_is_in(friends));
            return alternatives;
        }
        for (side, pieces) in [(program::Test::Friend, friends), (program::Test::Enemy, enemies)] {
            if pieces.members(self.piece_count).next().is_some() {
                let mut conditions = vec![self.ask(side)];
                conditions.extend(self.piece_is_in(pieces));
                alternatives.extend(all(conditions));
            }
        }
        alternatives
    }

    /// For an occupied square. `None` if the set holds every piece, or no piece.
    fn piece_is_in(self, pieces: PieceSet) -> Option<Condition> {
        let is_type = |piece: PieceId| self.ask(program::Test::Piece(PieceType::from_index(piece)));
        if let Some(exceptions) = pieces.exceptions(self.piece_count) {
            return all(exceptions.into_iter().map(|piece| not(is_type(piece))).collect());
        }
        let is_member = |(piece, is_unmoved): (PieceId, Option<bool>)| match is_unmoved {
            None => is_type(piece),
            Some(is_unmoved) => {
                let has_state = equals(has_attribute(self.unmoved, self.place), is_unmoved);
                Condition::And([is_type(piece), has_state].into())
            }
        };
        any(pieces.members(self.piece_count).map(is_member).collect())
    }
}
