//! Goals as Ludii's conditions.

use std::cmp::Ordering;

use zrf_base::diagnostic::Span;
use zrf_rules::{
    Goal, Material, Occupant, PieceFilter, PieceType, Player, Region, Sum, Term, Whose, interpreter::Piece,
};

use crate::{
    Writer,
    equipment::{Contents, View},
    text::expression::{FALSE, and, boolean, exists, is_one_of, not, or, var},
};

/// When a goal is tested.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// While moves are generated.
    InBlock,
    /// Once a move is whole, by an update or a restriction.
    AfterMove,
    /// By a restriction, on a move that is only tried for a player who is not the mover. Nothing has been updated.
    InLookAhead,
    /// To see whether the game is over.
    AtEnd,
}

pub struct Goals<'g, 'r> {
    pub writer: &'g Writer<'r>,
    pub view: View,
    pub moment: Moment,
    /// Where the rule is written.
    pub span: Option<&'g Span>,
}

impl<'r> Writer<'r> {
    pub fn goals<'g>(&'g self, view: View, moment: Moment, span: &'g Span) -> Goals<'g, 'r> {
        Goals { writer: self, view, moment, span: Some(span) }
    }
}

impl Goals<'_, '_> {
    pub(super) fn refuse(&self, subject: &str) -> String {
        self.writer.refuse_condition(subject, self.span);
        FALSE.into()
    }

    pub fn goal(&self, goal: &Goal, player: Player) -> String {
        let (writer, rules) = (self.writer, self.writer.rules);
        let material = |whose, kind: Option<PieceType>| {
            Material::new(
                whose,
                rules.pieces.len(),
                rules.pieces.ids().filter(|&own| kind.is_none_or(|kind| kind == own)),
            )
        };
        let equals = |count: u32, terms: Vec<Term>| {
            let sum = Sum {
                constant: -(count.min(i32::MAX as u32) as i32),
                terms: terms.into_iter().map(|term| (1, term)).collect(),
            };
            self.comparison(&sum, Ordering::Equal, player)
        };
        match goal {
            Goal::Stalemated => self.is_stalemated(player),
            Goal::Repetition if self.moment == Moment::AtEnd => {
                and([self.has_just_moved(player), writer.is_repeated()])
            }
            Goal::Chasing if self.moment == Moment::AtEnd => writer.is_chasing(player),
            Goal::Repetition | Goal::Chasing => FALSE.into(),
            Goal::Checkmated(kinds) => match &*self.is_stalemated(player) {
                FALSE => FALSE.into(),
                is_stalemated => and([writer.is_in_check(self.view, player, kinds), is_stalemated.into()]),
            },
            Goal::Captured(kinds) => {
                let lost = Sum::of(Term::Captured(Material::new(
                    Whose::Own,
                    rules.pieces.len(),
                    kinds.iter().copied(),
                )));
                self.comparison(&lost, Ordering::Greater, player)
            }
            Goal::PiecesRemaining(count, kind) => {
                let in_store =
                    rules.options.include_off_pieces.then(|| Term::InStore(material(Whose::Own, *kind)));
                equals(
                    *count,
                    std::iter::once(Term::OnBoard(material(Whose::Own, *kind).into()))
                        .chain(in_store)
                        .collect(),
                )
            }
            Goal::TotalPieceCount(count, kind) => {
                equals(*count, vec![Term::OnBoard(PieceFilter::from(material(Whose::Anyone, *kind)))])
            }
            Goal::AbsoluteConfig(occupants, regions) => self.configuration(occupants, regions, player),
            Goal::RelativeConfig(pattern) => self.patterns(vec![self.placed(pattern, player)]),
            Goal::Compare(sum, ordering) => self.comparison(sum, *ordering, player),
            Goal::Connected(connection) => self.connection(connection, player),
            Goal::CanMove(_) | Goal::ToMove if self.moment == Moment::InLookAhead => {
                self.refuse("the turn after a move that is only tried")
            }
            Goal::Moved(_) if matches!(self.moment, Moment::InBlock | Moment::AtEnd) => FALSE.into(),
            Goal::Moved(test) => writer
                .fact_name(test)
                .map_or_else(|| self.refuse("this sort of move"), |name| format!("(= {} 1)", var(&name))),
            Goal::CanMove(wanted) if **wanted != Goal::ALWAYS => self.refuse("which moves a player has"),
            Goal::CanMove(_) if self.moment == Moment::InBlock => self.is_to_move(player),
            Goal::CanMove(_) => and([self.is_to_move(player), not("(no Moves Next)")]),
            Goal::ToMove => self.is_to_move(player),
            Goal::Is(named) => boolean(*named == player),
            Goal::Opponent(goal) => {
                or(Whose::Opponents.players(rules, player).map(|other| self.goal(goal, other)))
            }
            Goal::And(goals) => and(goals.iter().map(|goal| self.goal(goal, player))),
            Goal::Or(goals) => self.alternatives(goals, player),
            Goal::Not(goal) => not(&self.goal(goal, player)),
        }
    }

    /// The patterns among them are taken together, since those may make up a line in every direction.
    fn alternatives(&self, goals: &[Goal], player: Player) -> String {
        let mut pending: Vec<_> = goals.iter().rev().collect();
        let (mut patterns, mut others) = (Vec::new(), Vec::new());
        while let Some(goal) = pending.pop() {
            match goal {
                Goal::Or(goals) => pending.extend(goals.iter().rev()),
                Goal::RelativeConfig(pattern) => patterns.push(&pattern[..]),
                other => others.push(other),
            }
        }
        let mut placed: Vec<_> = patterns.iter().map(|pattern| self.placed(pattern, player)).collect();
        placed.extend(self.take_shifted_copies(&mut others, player));
        or(std::iter::once(self.patterns(placed)).chain(others.iter().map(|goal| self.goal(goal, player))))
    }

    pub(super) fn has_just_moved(&self, player: Player) -> String {
        if self.view.is_relative {
            boolean(player == self.view.player)
        } else {
            self.writer.has_just_moved(player)
        }
    }

    pub(super) fn is_to_move(&self, player: Player) -> String {
        let Writer { rules, seats, .. } = self.writer;
        let turns: Vec<_> =
            (0..rules.turns.len()).filter(|&turn| rules.turns[turn].player == player).collect();
        match turns[..] {
            _ if turns.is_empty() || turns.len() == rules.turns.len() => boolean(!turns.is_empty()),
            _ if !seats.is_round_robin => is_one_of(&self.writer.turn(), &turns),
            _ if self.moment == Moment::InBlock => seats.is_mover(&[player]),
            [turn] => {
                self.has_just_moved(rules.turns[(turn + rules.turns.len() - 1) % rules.turns.len()].player)
            }
            _ => unreachable!("in a round robin each side has one turn"),
        }
    }

    fn is_stalemated(&self, player: Player) -> String {
        if self.moment == Moment::AtEnd {
            and([self.is_to_move(player), "(no Moves Next)".into()])
        } else {
            FALSE.into()
        }
    }

    pub(super) fn contents(&self, occupant: Occupant, player: Player) -> Contents {
        let pieces = &self.writer.pieces;
        let matching = pieces
            .matching(|owner, kind| occupant.matches(Some(Piece { owner, kind, attributes: 0 }), player));
        if occupant.is_negated { &matching | &pieces.empty() } else { matching }
    }

    pub(super) fn any_of(&self, occupants: &[Occupant], player: Player) -> Contents {
        occupants
            .iter()
            .fold(!&self.writer.pieces.anything(), |all, &occupant| &all | &self.contents(occupant, player))
    }

    /// The site of a square, or of a zone that has one square and the same for every side.
    pub(super) fn only_site(&self, region: Region, player: Player) -> Option<usize> {
        let Writer { board, zones, seats, .. } = self.writer;
        match region {
            Region::Square(square) => board.sites[square],
            Region::Zone(zone) => {
                let own = &zones[zone][player];
                let is_common =
                    seats.sides.iter().all(|&side| zones[zone][side] == *own || zones[zone][side].is_clear());
                own.minimum().filter(|_| own.count_ones(..) == 1 && is_common)
            }
        }
    }

    fn configuration(&self, occupants: &[Occupant], regions: &[Region], player: Player) -> String {
        let writer = self.writer;
        let contents = self.any_of(occupants, player);
        let is_held = writer.holds(self.view, "(site)", &contents);
        let (mut squares, mut tests) = (Vec::new(), Vec::new());
        for &region in regions {
            match (self.only_site(region, player), region) {
                (Some(site), _) => squares.push(site),
                (None, Region::Zone(zone)) => {
                    tests.push(exists(&writer.zone(self.view, zone, player), &is_held))
                }
                (None, Region::Square(_)) => tests.push(boolean(contents.may_be_empty())),
            }
        }
        tests.push(match squares[..] {
            [] => boolean(true),
            [only] => writer.holds(self.view, &writer.fixed_site(only), &contents),
            _ => format!("(all Sites {} if:{is_held})", writer.region(&writer.board.set_of(squares))),
        });
        and(tests)
    }
}
