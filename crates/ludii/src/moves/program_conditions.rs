//! The conditions and operands of a [program](super::program).
//!
//! Each function takes one node for every pass of the [rerolled](super::rerolling) loops that it is in. An operand that
//! differs between them is looked up in a table, by the number of the pass.

use zrf_rules::{
    Id, PieceType, Player, Region, Step,
    program::{Condition, Place, Test},
};

use super::{
    program::{CURSOR, MARK, Program, flag_name, position_flag_name},
    rerolling::operands_of,
    scope::link_name,
};
use crate::{
    Writer,
    equipment::View,
    play::{LAST_FROM, LAST_TO, Moment},
    text::expression::{and, boolean, not, or, remembered, var},
};

/// The one value that all passes have, if so.
pub fn common<T: Copy + PartialEq>(values: &[T]) -> Option<T> {
    values.first().copied().filter(|first| values.iter().all(|value| value == first))
}

impl Program<'_, '_> {
    /// The players whose values the text must have. `(mover)` chooses among several.
    fn players_with_own<T: PartialEq>(&self, value_for: impl Fn(Player) -> T) -> Vec<Player> {
        let (sides, own) = (&self.writer.seats.sides, value_for(self.view.player));
        let is_shared = !self.view.is_relative || sides.iter().all(|&side| value_for(side) == own);
        if is_shared { vec![self.view.player] } else { sides.clone() }
    }

    /// The number of the pass, counted on through the players if there are several.
    fn key_of_pass(&self, passes: usize, players: usize) -> String {
        let pass = var(&self.pass_counter());
        if players == 1 { pass } else { format!("(+ {pass} (* {passes} (- (mover) 1)))") }
    }

    /// A number for each pass. It is negative for `None`.
    pub(super) fn by_pass(&self, values_for: impl Fn(Player) -> Vec<Option<usize>>) -> String {
        let players = self.players_with_own(&values_for);
        let values: Vec<_> = players.iter().flat_map(|&player| values_for(player)).collect();
        let key = self.key_of_pass(values.len() / players.len(), players.len());
        self.writer.site_from_table("byPass", values.into_iter().enumerate(), &key)
    }

    /// It is -1 off the board.
    pub(super) fn place(&self, places: &[Place]) -> String {
        let Writer { rules, board, .. } = self.writer;
        let value = |place: Place, player| match place {
            Place::Step(step) => Some(self.first_link(rules.board.oriented(step, player))),
            Place::Square(square) => board.sites[square],
            Place::Cursor => None,
        };
        let by_pass = || self.by_pass(|player| places.iter().map(|&place| value(place, player)).collect());
        match (common(places), places[0]) {
            (_, Place::Cursor) => var(CURSOR),
            (Some(_), Place::Square(square)) => {
                board.sites[square].map_or("-1".into(), |site| site.to_string())
            }
            (None, Place::Square(_)) => format!("(max -1 {})", by_pass()),
            (Some(_), Place::Step(step)) => self.own_neighbour(step),
            (None, Place::Step(_)) => self.linked_site(&by_pass()),
        }
    }

    fn map_name(&self, step: Step) -> String {
        let directions = &self.writer.rules.names.directions;
        match step {
            Step::Along(direction) => link_name(&directions[direction]),
            Step::Against(direction) => link_name(&format!("opposite {}", &directions[direction])),
        }
    }

    fn neighbour(&self, step: Step, site: &str) -> String {
        let Writer { rules, board, .. } = self.writer;
        let table = (0..board.size()).map(|from| (from, board.follow(rules, from, step)));
        format!("(max -1 {})", self.writer.site_from_table(&self.map_name(step), table, site))
    }

    /// The links of one step as a part of a larger table. The entry before `first` is for the cursor -1.
    fn links_from(&self, first: usize, step: Step) -> impl Iterator<Item = (usize, Option<usize>)> {
        let Writer { rules, board, .. } = self.writer;
        std::iter::once((first - 1, None))
            .chain((0..board.size()).map(move |from| (first + from, board.follow(rules, from, step))))
    }

    /// A step from the cursor as the player means it. One table has a part for each side, so that all share the program.
    fn own_neighbour(&self, step: Step) -> String {
        let Writer { rules, board, seats, .. } = self.writer;
        let oriented = |player| rules.board.oriented(step, player);
        let players = self.players_with_own(oriented);
        if let [only] = players[..] {
            return self.neighbour(oriented(only), &var(CURSOR));
        }
        let stride = board.size() + 1;
        let table =
            players.iter().flat_map(|&side| self.links_from(seats.number(side) * stride, oriented(side)));
        let key = format!("(+ {} (* {stride} (mover)))", var(CURSOR));
        format!("(max -1 {})", self.writer.site_from_table(&self.map_name(step), table, &key))
    }

    /// Where a step's part of the table of all links starts.
    fn first_link(&self, step: Step) -> usize {
        let part = match step {
            Step::Along(direction) => direction.index(),
            Step::Against(direction) => self.writer.rules.names.directions.len() + direction.index(),
        };
        part * (self.writer.board.size() + 1) + 1
    }

    fn linked_site(&self, first_link: &str) -> String {
        let directions = || self.writer.rules.names.directions.ids();
        let steps = directions().map(Step::Along).chain(directions().map(Step::Against));
        let table = steps.flat_map(|step| self.links_from(self.first_link(step), step));
        let site = || self.writer.site_from_table("links", table, &format!("(+ {} #1)", var(CURSOR)));
        let body = self.writer.linked_site.get_or_init(|| format!("(max -1 {})", site()));
        self.writer.define(
            "Linked",
            "The site one step from the cursor, in the direction whose links start at #1.",
            body,
            &[first_link],
        )
    }

    pub(super) fn condition(&self, conditions: &[&Condition]) -> String {
        let operand = |index: usize| {
            self.condition(
                &conditions.iter().map(|condition| &operands_of(condition)[index]).collect::<Vec<_>>(),
            )
        };
        let operands = (0..operands_of(conditions[0]).len()).map(operand);
        match conditions[0] {
            Condition::Constant(value) => boolean(*value),
            Condition::Not(_) => not(&and(operands)),
            Condition::And(_) => and(operands),
            Condition::Or(_) => or(operands),
            Condition::Flag(flag) if !self.flags.contains(&flag_name(*flag)) => boolean(false),
            Condition::Flag(flag) => format!("(= {} 1)", var(&flag_name(*flag))),
            Condition::Test(Test::PositionFlag(flag), _)
                if !self.flags.contains(&position_flag_name(*flag)) =>
            {
                boolean(false)
            }
            Condition::Test(..) => {
                let parts = |condition: &&Condition| {
                    if let Condition::Test(test, place) = condition { Some((*test, *place)) } else { None }
                };
                let (tests, places): (Vec<_>, Vec<_>) = conditions.iter().filter_map(parts).unzip();
                self.test_by_pass(&tests, &self.place(&places))
            }
        }
    }

    fn test_by_pass(&self, tests: &[Test], site: &str) -> String {
        let (mut regions, mut kinds) = (Vec::new(), Vec::new());
        for test in tests {
            match *test {
                Test::InZone(zone) => regions.push(Region::Zone(zone)),
                Test::Position(square) => regions.push(Region::Square(square)),
                Test::Piece(kind) => kinds.push(kind),
                _ => {}
            }
        }
        if !regions.is_empty() && common(&regions).is_none() {
            self.is_in_region_of_pass(&regions, site)
        } else if !kinds.is_empty() && common(&kinds).is_none() {
            self.has_type_of_pass(&kinds, site)
        } else {
            self.test(tests[0], site)
        }
    }

    /// The table has a part for each region, with an entry for each of its sites. Any other key is its own value.
    fn is_in_region_of_pass(&self, regions: &[Region], site: &str) -> String {
        let Writer { rules, board, .. } = self.writer;
        let sites_for =
            |player| regions.iter().map(|&region| board.region(rules, region, player)).collect::<Vec<_>>();
        let (players, stride) = (self.players_with_own(sites_for), board.size() + 1);
        let parts: Vec<_> = players.iter().flat_map(|&player| sites_for(player)).collect();
        if parts.iter().all(|sites| sites.is_clear()) {
            return boolean(false);
        }
        let members = (1..)
            .zip(&parts)
            .flat_map(|(part, sites)| sites.ones().map(move |site| (part * stride + site, None)));
        let key = format!("(+ {site} (* {stride} (+ {} 1)))", self.key_of_pass(regions.len(), players.len()));
        format!("(< {} 0)", self.writer.site_from_table("inRegionOfPass", members, &key))
    }

    fn has_type_of_pass(&self, kinds: &[PieceType], site: &str) -> String {
        let Writer { pieces, .. } = self.writer;
        // Above every index of a component, since a key that the table lacks is its own value.
        let number = |kind: PieceType| kind.index() + 2 * pieces.ids().count() + 2;
        let entries = pieces.ids().map(|id| {
            (pieces.text(View::absolute(self.view.player), id), number(pieces[id].kind).to_string())
        });
        let wanted = self.by_pass(|_| kinds.iter().map(|&kind| Some(number(kind))).collect());
        format!("(= {} {wanted})", self.writer.lookup("typeOf", entries, &format!("(what at:{site})")))
    }

    fn test(&self, test: Test, site: &str) -> String {
        let (writer @ Writer { rules, board, pieces, .. }, view) = (self.writer, self.view);
        let on_board = |test: String| and([format!("(>= {site} 0)"), test]);
        if let Some(contents) = pieces.passing(rules, test, view.player) {
            let holds = writer.holds(view, site, &contents);
            // Off the board, Ludii finds a site neither empty nor occupied, which the negation of either would miss.
            return if contents.may_be_empty() || holds.contains("(is Occupied") {
                on_board(holds)
            } else {
                holds
            };
        }
        let is_in = |region: String| format!("(is In {site} {region})");
        let is_at = |name| on_board(format!("(= {site} {})", var(name)));
        match test {
            Test::Marked => is_at(MARK),
            Test::LastFrom => is_at(LAST_FROM),
            Test::LastTo => is_at(LAST_TO),
            Test::GoalPosition => is_in(writer.region(
                &board.set_of((0..board.size()).filter(|&index| rules.goal_squares[board.squares[index]])),
            )),
            Test::InZone(zone) => is_in(writer.zone(view, zone, view.player)),
            Test::Position(square) => or(board
                .region(rules, Region::Square(square), view.player)
                .ones()
                .map(|index| format!("(= {site} {index})"))),
            Test::AdjacentToEnemy => or(rules
                .names
                .directions
                .ids()
                .map(|direction| self.test(Test::Enemy, &self.neighbour(Step::Along(direction), site)))),
            Test::PositionFlag(flag) => is_in(remembered(&position_flag_name(flag))),
            Test::Attribute(attribute) => writer.has_attribute(&writer.state_at(site), attribute),
            Test::Attacked(_) | Test::Defended(_) if self.is_attack_test => boolean(false),
            Test::Attacked(move_type) => on_board(writer.is_attacked(view, self.kind, site, move_type)),
            Test::Defended(move_type) => on_board(writer.is_defended(view, self.kind, site, move_type)),
            Test::Predicate(id) => {
                let predicate = &rules.predicates[id];
                on_board(
                    writer.goals(view, Moment::InBlock, &predicate.span).goal(&predicate.goal, view.player),
                )
            }
            Test::Empty | Test::Friend | Test::Enemy | Test::Neutral | Test::Piece(_) | Test::OnBoard => {
                unreachable!("these ask only what a square holds")
            }
        }
    }
}
