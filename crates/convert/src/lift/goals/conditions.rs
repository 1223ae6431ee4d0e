//! Translates the goal of an end condition, for one player, into a [`Condition`].

use std::collections::BTreeMap;

use zrf_definition::{
    Board, Cell, Cells, Condition, Contents, CountedPlace, Objective, PieceCount, PieceId, PieceSet,
    Relation, Seat, Sum, Whose, Zone,
};
use zrf_engine::ground::{self, GroundGoal, Usage};
use zrf_rules::{Goal, Occupant, Owner, Player, Rules, Square, interpreter::Position};

use super::{merge, patterns};
use crate::{
    Feature,
    correspondence::Correspondence,
    lift::{board::LineIndex, move_table::Domains},
};

/// What each of some cells must hold.
pub(super) type Placement = BTreeMap<Cell, Contents>;

pub(in crate::lift) struct GoalTranslator<'g> {
    pub rules: &'g Rules,
    pub usage: &'g Usage,
    pub correspondence: &'g Correspondence,
    pub board: &'g Board,
    /// It has all the board's links.
    pub lines: &'g LineIndex,
    pub domains: &'g Domains,
    pub piece_count: usize,
}

impl GoalTranslator<'_> {
    pub(super) fn condition(&self, goal: &Goal, seat: Seat) -> Result<Condition, Feature> {
        let player = self.correspondence.seats[seat];
        let each = |goals: &[Goal]| -> Result<Vec<_>, _> {
            goals.iter().map(|goal| self.condition(goal, seat)).collect()
        };
        let has_turn = self.rules.roles[player].has_turn;
        Ok(match goal {
            Goal::And(goals) => Condition::all(each(goals)?),
            Goal::Or(goals) => merge::any(each(goals)?),
            Goal::Not(goal) => self.condition(goal, seat)?.negated(),
            Goal::Stalemated | Goal::Repetition | Goal::Checkmated(_) if !has_turn => Condition::NEVER,
            Goal::Stalemated => Condition::NoMove,
            Goal::Repetition => Condition::Repeated,
            Goal::Checkmated(types) | Goal::Captured(types) => match self
                .correspondence
                .pieces_of_types(types)
            {
                pieces if pieces.is_empty() => Condition::NEVER,
                pieces if matches!(goal, Goal::Captured(_)) => Condition::Meets(Objective::Captured, pieces),
                _ => Condition::checkmated(),
            },
            _ => match GroundGoal::new(self.rules, goal, player).ok_or(Feature::LargeGoal)? {
                GroundGoal::Count(count) => self.count(count),
                GroundGoal::All(regions) => self.regions(&regions, seat),
                GroundGoal::Any(placements) => {
                    let placements = placements.iter().filter_map(|tests| self.placement(tests, seat));
                    patterns::lift_pattern(self, placements.collect(), seat)?
                }
                _ => return Err(Feature::LargeGoal),
            },
        })
    }

    /// Whether a goal may hold for a player who never moves. It errs towards yes.
    pub(super) fn can_hold_without_turn(&self, goal: &Goal, player: Player) -> bool {
        GroundGoal::new(self.rules, goal, player).is_none_or(|goal| self.may_hold(&goal, player))
    }

    fn may_hold(&self, goal: &GroundGoal, player: Player) -> bool {
        match goal {
            GroundGoal::Stalemated | GroundGoal::Repetition | GroundGoal::Checkmated(_) => false,
            GroundGoal::Holds(square, occupant) => {
                self.usage.occupancy.contents(*square).any(|content| occupant.matches(content, player))
            }
            GroundGoal::All(goals) => goals.iter().all(|goal| self.may_hold(goal, player)),
            GroundGoal::Any(goals) => goals.iter().any(|goal| self.may_hold(goal, player)),
            GroundGoal::Captured(_) | GroundGoal::Count(_) | GroundGoal::Not(_) => true,
        }
    }

    fn count(
        &self,
        ground::PieceCount { owner, kind, with_stores, equals }: ground::PieceCount,
    ) -> Condition {
        // The source also counts the pieces on squares that the definition does without. Those never change.
        let start = Position::start(self.rules);
        let on_scaffolding = start.pieces().filter(|&(square, piece)| {
            self.correspondence.is_scaffolding(square)
                && owner.is_none_or(|owner| piece.owner == owner)
                && kind.is_none_or(|kind| piece.kind == kind)
        });
        let Some(wanted) = equals.checked_sub(on_scaffolding.count() as u32) else { return Condition::NEVER };
        let pieces = kind.map(|kind| self.correspondence.pieces_of_types(&[kind]));
        match pieces.as_deref() {
            Some([]) if wanted == 0 => Condition::ALWAYS,
            Some([]) => Condition::NEVER,
            None | Some([_]) if owner.is_some() && !with_stores => {
                Condition::Meets(Objective::Left(wanted), pieces.unwrap_or_default())
            }
            _ => {
                let whose = if owner.is_some() { Whose::Own } else { Whose::All };
                let on_board = PieceCount::of(whose, PieceSet::listed_or_all(&pieces.unwrap_or_default()));
                let in_hand = with_stores.then(|| on_board.clone().at(CountedPlace::Hand));
                let total = in_hand.into_iter().fold(Sum::from(on_board), |total, more| total + more);
                Condition::compare(total, Relation::Equal, wanted as i32)
            }
        }
    }

    /// Each region must have a square that holds one of some occupants.
    fn regions(&self, regions: &[GroundGoal], seat: Seat) -> Condition {
        let (mut conditions, mut single_cells) = (Vec::new(), Placement::new());
        for region in regions {
            let (mut cells, mut contents, mut always_holds) = (Cells::new(), Contents::NONE, false);
            for (square, occupant) in tests_of(region) {
                match self.correspondence.cells[square] {
                    Some(cell) => {
                        cells.insert(cell);
                        contents = contents | self.contents(occupant);
                    }
                    None => always_holds |= self.holds_on_scaffolding(square, occupant, seat),
                }
            }
            match cells.first() {
                _ if always_holds => {}
                Some(&cell) if cells.len() == 1 => _ = single_cells.insert(cell, contents),
                _ => conditions.push(self.somewhere(cells, contents, seat)),
            }
        }
        Condition::all(conditions.into_iter().chain([self.everywhere(&single_cells, seat)]))
    }

    /// One place in which a pattern fits. `None` if it cannot match there.
    fn placement(&self, tests: &GroundGoal, seat: Seat) -> Option<Placement> {
        let mut placement = Placement::new();
        for (square, occupant) in tests_of(tests) {
            match self.correspondence.cells[square] {
                Some(cell) => {
                    let contents = placement.entry(cell).or_insert(Contents::ANY);
                    *contents = *contents & self.contents(occupant);
                }
                None if self.holds_on_scaffolding(square, occupant, seat) => {}
                None => return None,
            }
        }
        self.can_match(&placement, seat).then_some(placement)
    }

    pub(super) fn can_match(&self, placement: &Placement, seat: Seat) -> bool {
        placement.iter().all(|(&cell, contents)| contents.meets(self.domains.seen_by(seat)(cell)))
    }

    fn holds_on_scaffolding(&self, square: Square, occupant: Occupant, seat: Seat) -> bool {
        let player = self.correspondence.seats[seat];
        self.usage.occupancy.contents(square).all(|content| occupant.matches(content, player))
    }

    fn contents(&self, Occupant { is_negated, owner, piece }: Occupant) -> Contents {
        let pieces = PieceSet::any_of(self.correspondence.pieces_of_types(&[piece]));
        let contents = match owner {
            Owner::Own => Contents::friend(pieces),
            Owner::Opponent => Contents::enemy(pieces),
            Owner::Any => Contents::piece(pieces),
        };
        if is_negated { Contents::ANY & !contents } else { contents }
    }

    /// The types of which the side's own pieces are all that is wanted. The list is empty for every type.
    pub(super) fn own_pieces(&self, contents: Contents) -> Option<Vec<PieceId>> {
        let pieces: Vec<_> = contents.friends.members(self.piece_count).map(|(piece, _)| piece).collect();
        (Contents::FRIEND.includes(contents) && !pieces.is_empty())
            .then(|| if pieces.len() == self.piece_count { Vec::new() } else { pieces })
    }

    /// That one of the cells holds one of the contents.
    fn somewhere(&self, cells: Cells, contents: Contents, seat: Seat) -> Condition {
        let (size, zone) = (cells.len() as i32, zone_of(seat, cells));
        if size == 0 || contents == Contents::NONE {
            Condition::NEVER
        } else if let Some(pieces) = self.own_pieces(contents) {
            Condition::Meets(Objective::Reach(zone), pieces)
        } else if contents.is_empty {
            Condition::compare(self.count_in(zone, !contents), Relation::Less, size)
        } else {
            Condition::compare(self.count_in(zone, contents), Relation::Greater, 0)
        }
    }

    /// That each cell holds what it must.
    pub(super) fn everywhere(&self, placement: &Placement, seat: Seat) -> Condition {
        let mut by_contents = BTreeMap::<Contents, Cells>::new();
        for (&cell, &contents) in placement {
            by_contents.entry(contents).or_default().insert(cell);
        }
        Condition::all(by_contents.into_iter().map(|(contents, cells)| match self.own_pieces(contents) {
            _ if cells.len() == 1 => self.somewhere(cells, contents, seat),
            Some(pieces) => Condition::Meets(Objective::Fill(zone_of(seat, cells)), pieces),
            None if contents.is_empty => self.somewhere(cells, Contents::ANY & !contents, seat).negated(),
            None => {
                let size = cells.len() as i32;
                Condition::compare(self.count_in(zone_of(seat, cells), contents), Relation::Equal, size)
            }
        }))
    }

    /// The number of such pieces in a zone. In the source, an enemy is any piece that is not the side's own.
    fn count_in(&self, zone: Zone, contents: Contents) -> Sum {
        let (both, only_enemies) =
            (contents.friends & contents.enemies, contents.enemies & !contents.friends);
        let neutral =
            if self.correspondence.has_pieces_of_no_side(self.rules) { only_enemies } else { PieceSet::NONE };
        let terms = [
            (1, Whose::All, both | neutral),
            (1, Whose::Own, contents.friends & !both),
            (-1, Whose::Own, neutral),
            (1, Whose::Enemy, only_enemies & !neutral),
        ];
        let counted =
            terms.into_iter().filter(|(_, _, pieces)| pieces.members(self.piece_count).next().is_some());
        counted.fold(Sum::default(), |sum, (weight, whose, pieces)| {
            sum + Sum::from(PieceCount::of(whose, pieces).at(CountedPlace::Zone(zone.clone()))) * weight
        })
    }
}

/// The tests of a region, or of one place of a pattern.
fn tests_of(goal: &GroundGoal) -> Vec<(Square, Occupant)> {
    let mut tests = Vec::new();
    goal.for_each_leaf(&mut |leaf| {
        if let GroundGoal::Holds(square, occupant) = *leaf {
            tests.push((square, occupant));
        }
    });
    tests
}

fn zone_of(seat: Seat, cells: Cells) -> Zone {
    let mut zone = Zone::default();
    zone[seat] = cells;
    zone
}
