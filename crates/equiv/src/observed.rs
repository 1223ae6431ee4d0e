//! What the conditions of a rule set read, besides the pieces on the board.
//!
//! Hidden state that no rule reads need not be compared, nor stored by the search.

use zrf_rules::{
    AttackRelation, Goal, MoveTest, PieceFilter, Rules, Sum, Term, intrinsic::Intrinsic, program::Block,
};

/// Which [facts of a move](zrf_rules::MoveFacts) are read. Whether it is a pass is always known.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ObservedFacts {
    /// The piece that moves, or its squares.
    pub leg: bool,
    pub capture: bool,
    pub en_passant: bool,
    pub promotion: bool,
    pub castling: bool,
}

impl ObservedFacts {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn add(&mut self, test: &MoveTest) {
        match test {
            MoveTest::Pass => {}
            MoveTest::Capture => self.capture = true,
            MoveTest::EnPassant => self.en_passant = true,
            MoveTest::Promotion => self.promotion = true,
            MoveTest::Castling => self.castling = true,
            MoveTest::Drop
            | MoveTest::Piece(_)
            | MoveTest::From(_)
            | MoveTest::To(_)
            | MoveTest::Along(_) => {
                self.leg = true;
            }
        }
    }
}

/// The parts of a position and of its history that some rule reads, in a way that ZRF has no word for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Observed {
    pub facts: ObservedFacts,
    /// What the last move captured, other than by a plain `captured` in an end condition.
    pub captures: bool,
    /// The pieces in store, in a sum.
    pub stores: bool,
    /// The attributes of pieces, outside blocks.
    pub attributes: bool,
    /// Which pieces attack which.
    pub attacks: bool,
    /// The course of play that made a repetition.
    pub cycle: bool,
    /// Whether the legal moves may depend on a counter.
    pub counters_in_moves: bool,
}

impl Observed {
    pub fn of(rules: &Rules) -> Self {
        let mut hand_rules = rules.pieces.values().flat_map(|piece| &piece.captured_as);
        let mut observed = Self {
            captures: rules.blocks().any(has_ko),
            attributes: hand_rules.any(|rule| rule.attribute.is_some()),
            ..Self::default()
        };
        for condition in rules.end_conditions.iter().filter(|condition| condition.goal.is_extended()) {
            observed.add_goal(&condition.goal);
        }
        for update in &rules.updates {
            observed.add_goal(&update.when);
            observed.add_sum(&update.value);
        }
        for predicate in rules.predicates.values().chain(&rules.restrictions).chain(&rules.extra_turn) {
            observed.add_goal(&predicate.goal);
            observed.counters_in_moves |= predicate.goal.has_term(&|term| matches!(term, Term::Counter(..)));
        }
        rules.repetition.rights.iter().for_each(|right| observed.add_goal(right));
        rules.score.iter().for_each(|score| observed.add_sum(&score.sum));
        observed
    }

    /// What the proof must show to be equal, because both sides read it. What only one reads is not assumed equal.
    pub fn by_both(rules: [&Rules; 2]) -> Self {
        let [a, b] = rules.map(Self::of);
        Self {
            facts: ObservedFacts {
                leg: a.facts.leg && b.facts.leg,
                capture: a.facts.capture && b.facts.capture,
                en_passant: a.facts.en_passant && b.facts.en_passant,
                promotion: a.facts.promotion && b.facts.promotion,
                castling: a.facts.castling && b.facts.castling,
            },
            captures: a.captures && b.captures,
            stores: a.stores && b.stores,
            attributes: a.attributes && b.attributes,
            attacks: a.attacks && b.attacks,
            cycle: a.cycle && b.cycle,
            // This one does not enable an assumption but forbids one, so either side is enough.
            counters_in_moves: a.counters_in_moves || b.counters_in_moves,
        }
    }

    fn add_goal(&mut self, goal: &Goal) {
        match goal {
            Goal::And(goals) | Goal::Or(goals) => goals.iter().for_each(|goal| self.add_goal(goal)),
            Goal::Not(goal) | Goal::Opponent(goal) | Goal::CanMove(goal) => self.add_goal(goal),
            Goal::Captured(_) => self.captures = true,
            Goal::Compare(sum, _) => self.add_sum(sum),
            Goal::Connected(connection) => self.add_filter(&connection.pieces),
            Goal::Moved(test) => self.facts.add(test),
            Goal::Chasing => (self.cycle, self.attacks) = (true, true),
            Goal::Stalemated
            | Goal::Repetition
            | Goal::Checkmated(_)
            | Goal::PiecesRemaining(..)
            | Goal::TotalPieceCount(..)
            | Goal::AbsoluteConfig(..)
            | Goal::RelativeConfig(_)
            | Goal::ToMove
            | Goal::Is(_) => {}
        }
    }

    fn add_filter(&mut self, filter: &PieceFilter) {
        self.attributes |= filter.attribute.is_some();
        self.attacks |= filter.attack.is_some();
        if let Some(AttackRelation::AttackedBy(others) | AttackRelation::Attacks(others)) = &filter.attack {
            self.add_filter(others);
        }
    }

    fn add_sum(&mut self, sum: &Sum) {
        for (_, term) in &sum.terms {
            match term {
                Term::OnBoard(filter) => self.add_filter(filter),
                Term::InStore(_) => self.stores = true,
                Term::Captured(_) => self.captures = true,
                Term::CycleLength => self.cycle = true,
                Term::Origin | Term::Target => self.facts.leg = true,
                Term::Counter(..) | Term::Territory(..) => {}
            }
        }
    }
}

/// The rule of ko reads how many pieces the last move captured.
fn has_ko(block: &Block) -> bool {
    block.intrinsics().any(|intrinsic| matches!(intrinsic, Intrinsic::Surround(rule) if rule.has_ko))
}

/// Whether captured pieces come into the captor's store.
pub(crate) fn has_hands(rules: &Rules) -> bool {
    rules.pieces.values().any(|piece| !piece.captured_as.is_empty())
}

/// Whether a move that a block generates may be illegal.
pub(crate) fn has_illegal_moves(rules: &Rules) -> bool {
    !rules.restrictions.is_empty() || rules.roles.values().any(|role| !role.royal.is_empty())
}
