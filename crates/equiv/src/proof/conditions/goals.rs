//! When a goal holds. It must mean just what `Evaluator::holds` does.

use std::{cmp::Ordering, collections::BTreeSet};

use zrf_engine::ground::{GroundGoal, PieceCount};
use zrf_rules::{
    ChaseRule, Connection, Goal, MoveTest, Occupant, Owner, PieceType, Player, Region, Square, Step, Whose,
    Zone, interpreter::Piece,
};

use super::{
    GoalEncoder, Linear,
    atoms::{Atom, Chase, MoveProperty, TypeKey},
};
use crate::{
    matching::ProductSquare,
    proof::{StopReason, symbolic::Bit},
};

impl GoalEncoder<'_, '_> {
    /// When a goal holds for a player.
    pub fn goal(&mut self, goal: &Goal, player: Player) -> Result<Bit, StopReason> {
        let player_group = self.state.matching.players.of(self.side, player);
        Ok(match goal {
            Goal::Stalemated
            | Goal::Repetition
            | Goal::Checkmated(_)
            | Goal::Captured(_)
            | Goal::PiecesRemaining(..)
            | Goal::TotalPieceCount(..)
            | Goal::AbsoluteConfig(..)
            | Goal::RelativeConfig(_) => {
                let ground = GroundGoal::new(self.rules, goal, player).ok_or(StopReason::OutOfMemory)?;
                self.ground_goal(&ground, player)
            }
            Goal::Compare(sum, ordering) => {
                self.state.atoms.has_inequalities = true;
                let mut cases = Vec::new();
                for (condition, value) in self.sum(sum, player)? {
                    let compares = value.compares(self.state, *ordering);
                    cases.push(self.state.circuit.and(condition, compares));
                }
                self.state.circuit.any(cases)
            }
            Goal::Connected(connection) => self.connected(connection, player),
            Goal::Moved(_) if !self.moment.has_move => Bit::FALSE,
            Goal::Moved(test) => self.moved(test, player),
            Goal::CanMove(wanted) => self.can_move(wanted, player)?,
            Goal::ToMove => self.is_to_move(player),
            Goal::Is(named) => (*named == player).into(),
            Goal::Chasing if self.moment.context.repeated.is_none() => Bit::FALSE,
            Goal::Chasing => match &self.rules.repetition.chase {
                Some(rule) => self.atom(Atom::Chasing(player_group, self.chase(rule))),
                None => Bit::FALSE,
            },
            Goal::Opponent(goal) => {
                let opponents = Whose::Opponents.players(self.rules, player);
                let parts = opponents.map(|other| self.goal(goal, other)).collect::<Result<Vec<_>, _>>()?;
                self.state.circuit.any(parts)
            }
            Goal::And(goals) => {
                let parts = self.each_goal(goals, player)?;
                self.state.circuit.all(parts)
            }
            Goal::Or(goals) => {
                let parts = self.each_goal(goals, player)?;
                self.state.circuit.any(parts)
            }
            Goal::Not(goal) => !self.goal(goal, player)?,
        })
    }

    fn each_goal(&mut self, goals: &[Goal], player: Player) -> Result<Vec<Bit>, StopReason> {
        goals.iter().map(|goal| self.goal(goal, player)).collect()
    }

    /// The same for a goal of ZRF that has been grounded for that player.
    pub fn ground_goal(&mut self, goal: &GroundGoal, player: Player) -> Bit {
        match goal {
            GroundGoal::Stalemated => (self.moment.context.stalemated == Some(player)).into(),
            GroundGoal::Repetition => (self.moment.context.repeated == Some(player)).into(),
            GroundGoal::Checkmated(kinds) => self.checkmated(player, kinds),
            GroundGoal::Captured(kinds) => {
                let owner = self.state.matching.players.of(self.side, player);
                self.any_type(kinds, &|key| Atom::Captured(owner, key))
            }
            GroundGoal::Count(count) => self.count_equals(*count),
            GroundGoal::Holds(square, occupant) => self.has_occupant(*square, *occupant, player),
            GroundGoal::All(goals) => {
                let parts: Vec<_> = goals.iter().map(|goal| self.ground_goal(goal, player)).collect();
                self.state.circuit.all(parts)
            }
            GroundGoal::Any(goals) => {
                let parts: Vec<_> = goals.iter().map(|goal| self.ground_goal(goal, player)).collect();
                self.state.circuit.any(parts)
            }
            GroundGoal::Not(goal) => !self.ground_goal(goal, player),
        }
    }

    pub(super) fn atom(&mut self, atom: Atom) -> Bit {
        self.state.atoms.bit(&mut self.state.circuit, atom)
    }

    pub(super) fn place(&self, square: Square) -> ProductSquare {
        self.state.matching.squares.of(self.side, square)
    }

    fn zone(&self, zone: Zone, player: Player) -> BTreeSet<ProductSquare> {
        self.rules.board.squares_in(Region::Zone(zone), player).map(|square| self.place(square)).collect()
    }

    /// That the atom about one of these types holds.
    fn any_type(&mut self, kinds: &[PieceType], atom_of: &dyn Fn(TypeKey) -> Atom) -> Bit {
        let keys = self.type_keys(&|kind| kinds.contains(&kind).into());
        let atoms: Vec<_> = keys.into_iter().map(|(key, _)| self.atom(atom_of(key))).collect();
        self.state.circuit.any(atoms)
    }

    fn checkmated(&mut self, player: Player, kinds: &[PieceType]) -> Bit {
        if self.moment.context.stalemated != Some(player) {
            return Bit::FALSE;
        }
        let is_royal = |piece: Piece| piece.owner == player && kinds.contains(&piece.kind);
        let (invariant, mut royals) = (&self.state.invariant, Vec::new());
        for place in invariant.places() {
            let contents =
                invariant.domain(place).filter(|(_, content)| content[self.side].is_some_and(is_royal));
            let ids: Vec<_> = contents.map(|(id, _)| id).collect();
            if !ids.is_empty() {
                royals.push((place, ids));
            }
        }
        if royals.is_empty() { Bit::FALSE } else { self.atom(Atom::InCheck(royals)) }
    }

    pub fn count_equals(&mut self, PieceCount { owner, kind, with_stores, equals }: PieceCount) -> Bit {
        let weight = |piece: Piece| {
            i32::from(
                owner.is_none_or(|owner| piece.owner == owner) && kind.is_none_or(|kind| piece.kind == kind),
            )
        };
        let mut count = self.weight_on_board(&weight);
        if with_stores {
            count.add(1, &self.weight_in_store(&weight));
        }
        count.add(-1, &Linear::constant(equals));
        count.compares(self.state, Ordering::Equal)
    }

    fn has_occupant(&mut self, square: Square, occupant: Occupant, player: Player) -> Bit {
        let (side, place, state) = (self.side, self.place(square), &mut *self.state);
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

    fn connected(&mut self, Connection { pieces, steps, zones }: &Connection, player: Player) -> Bit {
        let (members, graph) = (self.selection(pieces, player), self.graph(steps, player));
        let mut zones: Vec<_> = zones.iter().map(|&zone| self.zone(zone, player)).collect();
        // The search starts in the first zone, which matters only if some link has no way back.
        let ordered = if self.state.atoms.graphs[graph].is_undirected { 0 } else { zones.len().min(1) };
        zones[ordered..].sort();
        self.atom(Atom::Connected(members, graph, zones))
    }

    /// The rule tries out captures on boards that play need not reach. So it is the same on both sides only if the
    /// attacks have been compared on every board.
    fn chase(&self, ChaseRule { classes, home }: &ChaseRule) -> Chase {
        let (side, rules, matching) = (self.side, self.rules, self.state.matching);
        let is_whole_board_shared =
            rules.board.live_squares().all(|square| self.state.is_shared(self.place(square)));
        if !self.state.allows_every_piece || !is_whole_board_shared || matching.has_merged_types() {
            return Chase::OneSided(side);
        }
        let classes =
            classes.iter().filter_map(|(kind, &class)| Some((matching.pieces.of(side, kind), class?)));
        let homes =
            rules.roles.ids().map(|owner| (matching.players.of(side, owner), self.zone(*home, owner)));
        Chase::Shared(classes.collect(), homes.filter(|(_, zone)| !zone.is_empty()).collect())
    }

    fn is_to_move(&mut self, player: Player) -> Bit {
        match self.moment.to_move {
            Some(to_move) => (to_move == player).into(),
            None => self.atom(Atom::ToMove(self.state.matching.players.of(self.side, player))),
        }
    }

    fn can_move(&mut self, wanted: &Goal, player: Player) -> Result<Bit, StopReason> {
        let is_to_move = self.is_to_move(player);
        let is_within_block = self.moment.to_move.is_none();
        if is_within_block || is_to_move == Bit::FALSE {
            return Ok(is_to_move);
        }
        // The formula is only a part of the atom's name, so it may reuse the variables of the last move.
        let has_move = std::mem::replace(&mut self.moment.has_move, true);
        let is_wanted = self.goal(wanted, player)?;
        self.moment.has_move = has_move;
        Ok(self.atom(Atom::CanMove(is_wanted, self.counters.pending)))
    }

    fn moved(&mut self, test: &MoveTest, player: Player) -> Bit {
        let properties = match test {
            MoveTest::Pass => vec![MoveProperty::Pass],
            MoveTest::Drop => vec![MoveProperty::Drop],
            MoveTest::Capture => vec![MoveProperty::Capture],
            MoveTest::EnPassant => vec![MoveProperty::EnPassant],
            MoveTest::Promotion => vec![MoveProperty::Promotion],
            MoveTest::Castling => vec![MoveProperty::Castling],
            MoveTest::Piece(kinds) => {
                return self.any_type(kinds, &|key| Atom::Move(MoveProperty::Piece(key)));
            }
            MoveTest::From(zone) => self.zone(*zone, player).into_iter().map(MoveProperty::From).collect(),
            MoveTest::To(zone) => self.zone(*zone, player).into_iter().map(MoveProperty::To).collect(),
            MoveTest::Along(steps) => vec![MoveProperty::Between(self.ends_along(steps, player))],
        };
        let atoms: Vec<_> = properties.into_iter().map(|property| self.atom(Atom::Move(property))).collect();
        self.state.circuit.any(atoms)
    }

    /// Each square, with each that one of the steps leads to when it is repeated.
    fn ends_along(&self, steps: &[Step], player: Player) -> BTreeSet<(ProductSquare, ProductSquare)> {
        let (board, mut ends) = (&self.rules.board, BTreeSet::new());
        for from in self.rules.names.squares.ids() {
            for &step in steps {
                let line = std::iter::successors(Some(from), |&square| board.step(square, step, player));
                ends.extend(line.skip(1).take(board.size()).map(|to| (self.place(from), self.place(to))));
            }
        }
        ends
    }
}
