//! The conditions of a block as formulas.

use std::rc::Rc;

use zrf_rules::{
    Flag, Region, Step,
    program::{Condition, Place, Test},
};

use super::{
    Anchor, Atom, Formula, Site, Unroller,
    machine::{Machine, State},
};

impl Machine<'_, '_> {
    pub(super) fn condition(&mut self, state: &State, condition: &Condition) -> Option<Formula> {
        let mut each = |operands: &[Condition]| {
            operands.iter().map(|operand| self.condition(state, operand)).collect::<Option<Vec<_>>>()
        };
        let leaf = match condition {
            Condition::Constant(value) => return Some(Formula::constant(*value)),
            Condition::Not(inner) => return Some(self.condition(state, inner)?.negated()),
            Condition::And(operands) => return Some(Formula::all(each(operands)?)),
            Condition::Or(operands) => return Some(Formula::any(each(operands)?)),
            Condition::Flag(flag) => self.flag(state, *flag, None)?,
            Condition::Test(test, Place::Square(square)) if Some(*square) == self.unroller.die => {
                self.of_dice(*test)
            }
            Condition::Test(test, place) => {
                let site = self.locate(state, *place);
                Formula::all([Atom::OnBoard(site).into(), self.test(state, *test, site)?])
            }
        };
        self.simplified(&state.path, &leaf)
    }

    fn test(&mut self, state: &State, test: Test, site: Site) -> Option<Formula> {
        let (Unroller { rules, board, pieces, .. }, owner) = (&*self.unroller, self.run.owner);
        let (rules, board, pieces) = (*rules, *board, *pieces);
        if let Some(contents) = pieces.passing(rules, test, owner) {
            return Some(Formula::holds(site, contents));
        }
        let is_in = |set| Atom::In(site, Rc::new(set)).into();
        Some(match test {
            Test::Marked => self.same(&state.path, site, state.mark),
            Test::LastFrom => Atom::Same(site, Site::of(Anchor::LastFrom)).into(),
            Test::LastTo => Atom::Same(site, Site::of(Anchor::LastTo)).into(),
            Test::GoalPosition => is_in(
                board.set_of((0..board.size()).filter(|&index| rules.goal_squares[board.squares[index]])),
            ),
            Test::InZone(zone) => is_in(board.region(rules, Region::Zone(zone), owner)),
            Test::Position(square) => is_in(board.region(rules, Region::Square(square), owner)),
            Test::AdjacentToEnemy => {
                let mut neighbours = Vec::new();
                for direction in rules.names.directions.ids() {
                    let neighbour = self.unroller.sites.neighbour(rules, board, site, Step::Along(direction));
                    neighbours.push(Formula::all([
                        Atom::OnBoard(neighbour).into(),
                        self.test(state, Test::Enemy, neighbour)?,
                    ]));
                }
                Formula::any(neighbours)
            }
            Test::PositionFlag(flag) => self.flag(state, flag, Some(site))?,
            Test::Attribute(attribute) if pieces.bit_of(attribute).is_none() => Formula::constant(false),
            Test::Attribute(attribute) => Atom::Attribute(site, attribute).into(),
            Test::Attacked(_) | Test::Defended(_) if self.run.is_attack_test => Formula::constant(false),
            Test::Attacked(move_type) | Test::Defended(move_type) => {
                let stand_ins = pieces.matching(|_, kind| kind == self.run.kind());
                self.attack_targets =
                    &(&self.attack_targets | &stand_ins) | &state.path.contents(site, self.unroller.sites);
                let atom = if matches!(test, Test::Attacked(_)) { Atom::Attacked } else { Atom::Defended };
                atom(site, move_type).into()
            }
            Test::Predicate(id) => Atom::Predicate(id).into(),
            Test::Empty | Test::Friend | Test::Enemy | Test::Neutral | Test::Piece(_) | Test::OnBoard => {
                unreachable!("these ask only what a square holds")
            }
        })
    }

    /// The dice are a piece whose type is their total.
    fn of_dice(&self, test: Test) -> Formula {
        match test {
            Test::Piece(kind) => match self.unroller.rules.presentation.piece_look(kind).roll {
                Some(total) => Atom::Rolled(total).into(),
                None => Formula::constant(false),
            },
            _ => Formula::constant(matches!(test, Test::Enemy | Test::OnBoard)),
        }
    }

    /// The value of a flag, or with a site that of a position flag.
    fn flag(&mut self, state: &State, flag: Flag, site: Option<Site>) -> Option<Formula> {
        self.spend(state.assignments.len())?;
        let mut relevant = Vec::new();
        for entry in state.assignments.iter().rev() {
            if entry.item.flag != flag || entry.item.site.is_some() != site.is_some() {
                continue;
            }
            let is_there =
                site.zip(entry.item.site).map(|(site, assigned)| self.same(&state.path, site, assigned));
            let applies = self.simplified(
                &state.path,
                &Formula::all(is_there.into_iter().chain([entry.condition.clone()])),
            )?;
            let is_certain = applies.as_constant() == Some(true);
            relevant.push((applies, entry.item.value.clone()));
            if is_certain {
                break;
            }
        }
        let mut value = Formula::constant(false);
        for (applies, assigned) in relevant.into_iter().rev() {
            self.spend(value.size() + 2 * applies.size() + assigned.size())?;
            value = Formula::choice(applies, assigned, value);
        }
        Some(value)
    }
}
