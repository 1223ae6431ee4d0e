//! The ground goals of one side as formulas. They need the invariant to be complete.
//!
//! Tests of squares are encoded exactly. Check, captures and most counts are left *uninterpreted*: each becomes
//! a free variable, which the two sides share only if they certainly ask the same thing. That can hide an equality,
//! but cannot invent one.

use std::{collections::BTreeSet, convert::Infallible};

use indexmap::IndexSet;
use zrf_engine::ground::{GroundGoal, GroundRules, PieceCount};
use zrf_rules::{
    Occupant, Owner, PieceType, Player, Rules, Square, Verdict,
    interpreter::{Ending, GoalContext, Outcome, Piece},
};

use crate::{
    Rule, Side, Topic,
    matching::{Group, MatchedOutcome, Place},
    proof::{
        StopReason,
        product::{
            ProductSystem,
            reserves::{Reserves, VisiblePiece},
        },
        symbolic::{Bit, ContentId, Input, Predicate, SymbolicState},
    },
};

/// Numbers the uninterpreted parts of the goals of both sides.
#[derive(Default)]
pub struct GoalAtoms(IndexSet<GoalAtom>);

#[derive(PartialEq, Eq, Hash)]
enum GoalAtom {
    /// One of these contents is attacked. The obligation about check makes this equal on both sides.
    InCheck(ContentSet),
    /// The last move captured such a piece. Pairing makes this equal on both sides.
    Captured(PieceKey),
    CountEquals(VariableCount, i64),
}

/// Some contents of some places.
type ContentSet = Vec<(Place, Vec<ContentId>)>;

/// An owner and a type. Only a shared one can be equal to one of the other side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum PieceKey {
    Shared(VisiblePiece),
    OneSided(Side, Player, PieceType),
}

/// A number of pieces, as a constant plus a part that varies. Pieces that never move go into the constant, so two
/// counts can be equal although only one side has such pieces.
#[derive(PartialEq)]
pub struct Count {
    constant: i64,
    variable: VariableCount,
}

#[derive(PartialEq, Eq, Hash)]
struct VariableCount {
    /// One for each of these places that has one of these contents.
    board: ContentSet,
    /// And what has come into these reserves since the start, less what has left.
    reserves: BTreeSet<PieceKey>,
}

/// How a game ends or goes on, in terms that both sides share.
#[derive(PartialEq)]
pub enum SymbolicOutcome {
    Ongoing,
    Fixed(MatchedOutcome),
    /// The player with the most pieces wins.
    ByCount(Vec<(Group<Player>, Count)>),
}

pub struct OutcomeCase {
    pub condition: Bit,
    pub outcome: SymbolicOutcome,
    /// The end condition that decides it. `None` for the default.
    pub rule: Option<Rule>,
}

pub struct GoalEncoder<'e, 'a> {
    state: &'e mut SymbolicState<'a>,
    reserves: &'e Reserves,
    atoms: &'e mut GoalAtoms,
    side: Side,
    rules: &'a Rules,
    situation: GoalContext,
}

impl<'e, 'a> GoalEncoder<'e, 'a> {
    pub fn new(
        state: &'e mut SymbolicState<'a>,
        system: &'e ProductSystem,
        atoms: &'e mut GoalAtoms,
        side: Side,
        situation: GoalContext,
    ) -> Self {
        Self { rules: state.rules[side], state, reserves: &system.reserves, atoms, side, situation }
    }

    /// Each way in which the game may end or go on. Exactly one of the conditions is true.
    pub fn outcome_cases(&mut self, ground: &GroundRules) -> Result<Vec<OutcomeCase>, StopReason> {
        // Telling the interpreter that no goal is met reveals the order in which it tests them, and the default.
        let mut tested = Vec::new();
        let Ok(default) = self.situation.decide(self.rules, |id, player| {
            tested.push((id, player));
            Ok::<_, Infallible>(false)
        });
        let (mut none_met, mut cases) = (Bit::TRUE, Vec::new());
        for (id, player) in tested {
            let end_condition = self.rules.end_condition(id);
            let is_met = self.encode(ground.goal(id, player).ok_or(StopReason::OutOfMemory)?, player);
            cases.push(OutcomeCase {
                condition: self.state.circuit.and(none_met, is_met),
                outcome: self.outcome(end_condition.verdict, self.situation.credited(self.rules, player)),
                rule: Some(Rule::at(Topic::Goal(self.side), &end_condition.span)),
            });
            none_met = self.state.circuit.and(none_met, !is_met);
        }
        let outcome = match default {
            Some((verdict, player)) => self.outcome(verdict, player),
            None => SymbolicOutcome::Ongoing,
        };
        cases.push(OutcomeCase { condition: none_met, outcome, rule: None });
        Ok(cases)
    }

    fn outcome(&self, verdict: Verdict, player: Player) -> SymbolicOutcome {
        let (side, rules, matching) = (self.side, self.rules, self.state.matching);
        if verdict != Verdict::Count {
            let outcome = Outcome::new(rules, Ending::new(rules, (verdict, player), |_| 0));
            return SymbolicOutcome::Fixed(matching.matched_outcome(side, rules, &outcome));
        }
        let count_of =
            |owner| (matching.players.of(side, owner), self.count_on_board(&|piece| piece.owner == owner));
        let mut counts: Vec<_> = rules.sides().map(count_of).collect();
        counts.sort_by_key(|&(owner, _)| owner);
        SymbolicOutcome::ByCount(counts)
    }

    /// When a goal is met for a player.
    fn encode(&mut self, goal: &GroundGoal, player: Player) -> Bit {
        match goal {
            GroundGoal::Stalemated => (self.situation.stalemated == Some(player)).into(),
            GroundGoal::Repetition => (self.situation.repeated == Some(player)).into(),
            GroundGoal::Checkmated(kinds) => self.checkmated(player, kinds),
            GroundGoal::Captured(kinds) => {
                let captured: Vec<_> = kinds.iter().map(|&kind| self.captured(player, kind, kinds)).collect();
                self.state.circuit.any(captured)
            }
            GroundGoal::Count(count) => self.count_equals(*count),
            GroundGoal::Holds(square, occupant) => self.has_occupant(*square, *occupant, player),
            GroundGoal::All(goals) => {
                let parts: Vec<_> = goals.iter().map(|goal| self.encode(goal, player)).collect();
                self.state.circuit.all(parts)
            }
            GroundGoal::Any(goals) => {
                let parts: Vec<_> = goals.iter().map(|goal| self.encode(goal, player)).collect();
                self.state.circuit.any(parts)
            }
            GroundGoal::Not(goal) => !self.encode(goal, player),
        }
    }

    fn atom(&mut self, atom: GoalAtom) -> Bit {
        self.state.circuit.input(Input::GoalAtom(self.atoms.0.insert_full(atom).0 as u32))
    }

    fn checkmated(&mut self, player: Player, kinds: &[PieceType]) -> Bit {
        if self.situation.stalemated != Some(player) {
            return Bit::FALSE;
        }
        let royals = self.contents_with(&|piece| piece.owner == player && kinds.contains(&piece.kind));
        if royals.is_empty() { Bit::FALSE } else { self.atom(GoalAtom::InCheck(royals)) }
    }

    /// Pairing compares captures by groups of merged types, so it covers a goal only if that names the whole group.
    fn captured(&mut self, owner: Player, kind: PieceType, named: &[PieceType]) -> Bit {
        let (side, matching) = (self.side, self.state.matching);
        let group = matching.pieces.of(side, kind);
        let key = if matching.pieces.members(group, side).iter().all(|member| named.contains(member)) {
            PieceKey::Shared((matching.players.of(side, owner), group))
        } else {
            PieceKey::OneSided(side, owner, kind)
        };
        self.atom(GoalAtom::Captured(key))
    }

    pub fn count_equals(&mut self, PieceCount { owner, kind, with_stores, equals }: PieceCount) -> Bit {
        let is_counted = |piece: Piece| {
            owner.is_none_or(|owner| piece.owner == owner) && kind.is_none_or(|kind| piece.kind == kind)
        };
        let mut count = self.count_on_board(&is_counted);
        if with_stores {
            self.add_reserves(&mut count, &is_counted);
        }
        let (variable, remainder) = (count.variable, i64::from(equals) - count.constant);
        if variable.reserves.is_empty() {
            if remainder == 0 {
                return self.none_stands_on(&variable.board, owner, kind);
            }
            if remainder < 0 || remainder > variable.board.len() as i64 {
                return Bit::FALSE;
            }
        }
        self.atom(GoalAtom::CountEquals(variable, remainder))
    }

    /// A count of zero is cheap to encode exactly.
    fn none_stands_on(&mut self, places: &ContentSet, owner: Option<Player>, kind: Option<PieceType>) -> Bit {
        let (side, state, mut absent) = (self.side, &mut *self.state, Vec::new());
        for &(place, _) in places {
            let has_owner = match owner {
                Some(owner) => state.is_owned_by(side, place, owner),
                None => !state.holds(place, Predicate::Empty),
            };
            let has_type = kind.map_or(Bit::TRUE, |kind| state.is_of_type(side, place, kind));
            absent.push(!state.circuit.and(has_owner, has_type));
        }
        state.circuit.all(absent)
    }

    /// The contents in which this side has a wanted piece.
    fn contents_with(&self, is_wanted: &dyn Fn(Piece) -> bool) -> ContentSet {
        let (invariant, mut set) = (&self.state.invariant, ContentSet::new());
        for place in invariant.places() {
            let wanted =
                invariant.domain(place).filter(|(_, content)| content[self.side].is_some_and(is_wanted));
            let ids: Vec<_> = wanted.map(|(id, _)| id).collect();
            if !ids.is_empty() {
                set.push((place, ids));
            }
        }
        set
    }

    fn count_on_board(&self, is_counted: &dyn Fn(Piece) -> bool) -> Count {
        let always_counts =
            |(place, ids): &(Place, Vec<_>)| ids.len() == self.state.invariant.domain_size(*place);
        let (constant, board): (ContentSet, _) =
            self.contents_with(is_counted).into_iter().partition(always_counts);
        Count {
            constant: constant.len() as i64,
            variable: VariableCount { board, reserves: BTreeSet::new() },
        }
    }

    fn add_reserves(&self, count: &mut Count, is_counted: &dyn Fn(Piece) -> bool) {
        let (side, rules) = (self.side, self.rules);
        let is_recycling = rules.options.recycle_captures || rules.options.recycle_promotions;
        for piece in self.reserves.possible_pieces(rules, side).filter(|&piece| is_counted(piece)) {
            count.constant += i64::from(self.reserves.initial_count(side, piece));
            if is_recycling || !rules.pieces[piece.kind].drops.is_empty() {
                count.variable.reserves.insert(match self.reserves.counterpart(self.state, side, piece) {
                    Some(_) => PieceKey::Shared(self.state.matching.visible_piece(side, piece)),
                    None => PieceKey::OneSided(side, piece.owner, piece.kind),
                });
            }
        }
    }

    fn has_occupant(&mut self, square: Square, occupant: Occupant, player: Player) -> Bit {
        let (side, state) = (self.side, &mut *self.state);
        let place = state.matching.squares.of(side, square);
        // An answer that is the same for every content is a constant, so squares that never change drop out.
        let answers =
            || state.invariant.domain(place).map(|(_, content)| occupant.matches(content[side], player));
        for constant in [false, true] {
            if answers().all(|answer| answer == constant) {
                return constant.into();
            }
        }
        let has_type = state.is_of_type(side, place, occupant.piece);
        let is_own = state.is_owned_by(side, place, player);
        let fits = match occupant.owner {
            Owner::Own => state.circuit.and(has_type, is_own),
            Owner::Opponent => state.circuit.and(has_type, !is_own),
            Owner::Any => has_type,
        };
        if occupant.is_negated { !fits } else { fits }
    }
}
