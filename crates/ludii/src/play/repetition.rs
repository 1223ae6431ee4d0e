//! Repetition. Ludii can only forbid a second occurrence, so the game keeps a list of the keys of its positions.

use fastrand::Rng;
use zrf_rules::{
    Goal, Id, MoveTest, Passing, Player, Term,
    interpreter::{GoalContext, Interpreter, Position},
};

use super::{
    goals::{Goals, Moment},
    has_term,
};
use crate::{
    Writer,
    equipment::View,
    text::expression::{
        FALSE, and, boolean, choose, item_of, length_of, list, plus, ranges, remember, remembered, sum,
        times, together,
    },
};

pub const POSITIONS: &str = "positions";
/// The indices of that list, since Ludii can search only a region.
const INDICES: &str = "positionIndices";
const SEED: u64 = 1;

impl Writer<'_> {
    /// How often a position must occur, if any position can recur and that ever matters.
    pub fn occurrences(&self) -> Option<u32> {
        let rules = self.rules;
        let is_asked = self.seats.sides.len() > 1
            || rules.end_conditions.iter().any(|condition| condition.goal.asks_about_repetition());
        let only_grows =
            self.only_adds_pieces && matches!(rules.options.pass_turn, Passing::Never | Passing::Forced);
        rules.repetition.times.filter(|_| is_asked && !only_grows)
    }

    fn measures_cycle(&self) -> bool {
        let rule = &self.rules.repetition;
        rule.horizon.is_some()
            || rule.chase.is_some()
            || has_term(self.rules, &|term| matches!(term, Term::CycleLength))
    }

    /// The sum of a random number for each site times what it holds, in 32 bits. A start rule would drop a negative one.
    fn key(&self, is_start: bool) -> String {
        let (rule, mut random) = (&self.rules.repetition, Rng::with_seed(SEED));
        let mut factor = move || i64::from(random.i32(1..) | 1);
        let keys =
            format!("{} {}", ranges(0..self.board.size()), list((0..self.board.size()).map(|_| factor())));
        let keys = self.declarations.borrow_mut().equipment("siteKeys", "map", &[keys]);
        let mut content =
            vec![if self.sown.is_empty() { "(what at:(from))" } else { "(count at:(from))" }.to_owned()];
        // Room for every component, with the dice.
        let kinds = self.pieces.ids().count() as i64 + self.dice.map_or(0, |dice| i64::from(dice.count)) + 1;
        let ignored = self.pieces.state(rule.ignored_attributes);
        if ignored == 0 {
            content.push(times(kinds, &self.state_at("(from)")));
        } else {
            let compared = (0..).zip(&self.pieces.attributes).filter(|(bit, _)| ignored >> bit & 1 == 0);
            content.extend(compared.map(|(bit, &attribute)| {
                choose(&self.has_attribute("(state at:(from))", attribute), &(kinds << bit).to_string(), "0")
            }));
        }
        let occupied = "(difference (sites Board) (sites Empty))";
        let mut terms =
            vec![format!("(+ (results from:{occupied} to:0 (* (mapEntry {keys} (from)) {})))", sum(content))];

        let view = View::absolute(self.seats.sides[0]);
        let mut others = vec![if self.seats.is_round_robin { "#1".into() } else { self.turn() }];
        let hand_sites =
            self.pieces.ids().filter_map(|id| self.hands.site(self.seats, self.pieces, view, id));
        others.extend(hand_sites.filter(|_| rule.compares_stores).map(|site| self.count_in_hand(&site)));
        others.extend(self.dice_in_key());
        for &side in &self.seats.sides {
            others.extend(rule.counters.iter().map(|&counter| self.counter(counter, side)));
            others.extend(
                rule.rights.iter().map(|right| choose(&self.has_right(right, side, is_start), "1", "0")),
            );
        }
        terms.extend(others.iter().map(|other| times(factor(), other)));
        let arguments =
            if self.seats.is_round_robin { vec![if is_start { "1" } else { "(next)" }] } else { Vec::new() };
        self.define(
            "PositionKey",
            "A hash of all that counts for repetition.",
            &format!("(abs {})", sum(terms)),
            &arguments,
        )
    }

    fn has_right(&self, right: &Goal, side: Player, is_start: bool) -> String {
        let rules = self.rules;
        if is_start {
            return boolean(
                Interpreter::new(rules)
                    .is_met(right, side, &Position::start(rules), GoalContext::default())
                    .unwrap_or(false),
            );
        }
        let goals = Goals {
            writer: self,
            view: View::absolute(side),
            moment: Moment::AtEnd,
            span: rules.repetition.span.as_ref(),
        };
        if *right != Goal::CanMove(Box::new(Goal::Moved(MoveTest::EnPassant))) {
            return goals.goal(right, side);
        }
        let can_capture = self.can_capture_en_passant(side).unwrap_or_else(|| {
            self.refuse_repetition("a repetition that depends on the right to capture en passant");
            FALSE.into()
        });
        and([goals.is_to_move(side), can_capture])
    }

    /// The rules tell apart the ways in which a total can be rolled, unless they ignore attributes.
    fn dice_in_key(&self) -> Vec<String> {
        let Some(dice) = self.dice else { return Vec::new() };
        if self
            .rules
            .names
            .attributes
            .ids()
            .any(|attribute| self.rules.repetition.ignored_attributes >> attribute.index() & 1 == 1)
        {
            return vec!["(count Pips)".into()];
        }
        let hands = self.hands.size * self.seats.sides.len() + self.hands.shared_size;
        // On a graph the first site after the board depends on its faces.
        let first = if self.board.is_on_vertices() {
            "(max (count Vertices) (count Cells))".into()
        } else {
            self.board.size().to_string()
        };
        (0..usize::from(dice.count))
            .map(|die| format!("(state at:{})", plus(&first, (hands + die) as i64)))
            .collect()
    }

    /// The start rules that count the first position.
    pub fn record_first_position(&self) -> Vec<String> {
        let record = |name, value: &str| format!("(set RememberValue \"{name}\" {value})");
        let key = self.occurrences().map(|_| record(POSITIONS, &self.key(true)));
        let index = self.occurrences().filter(|_| self.measures_cycle()).map(|_| record(INDICES, "0"));
        key.into_iter().chain(index).collect()
    }

    pub(super) fn record_position(&self) -> String {
        let Some(_) = self.occurrences() else { return String::new() };
        let index =
            if self.measures_cycle() { remember(INDICES, length_of(POSITIONS)) } else { String::new() };
        together([remember(POSITIONS, self.key(false)), index])
    }

    fn last_index(&self) -> String {
        format!("(- {} 1)", length_of(POSITIONS))
    }

    fn count_of_position(&self) -> String {
        format!("(count Value {} in:{})", item_of(POSITIONS, &self.last_index()), remembered(POSITIONS))
    }

    /// The moves since the first of the occurrences that make the repetition, if there are enough of those.
    fn moves_since_first(&self, times: u32) -> String {
        let is_same =
            format!("(= {} {})", item_of(POSITIONS, "(site)"), item_of(POSITIONS, &self.last_index()));
        let first = format!(
            "(regionSite (forEach (sites {}) if:{is_same}) index:(- {} {times}))",
            remembered(INDICES),
            self.count_of_position()
        );
        self.define(
            "CycleLength",
            "The number of moves since the first occurrence of a repeated position.",
            &format!("(- {} {first})", self.last_index()),
            &[],
        )
    }

    pub(super) fn is_repeated(&self) -> String {
        let Some(times) = self.occurrences() else { return FALSE.into() };
        let horizon = self.rules.repetition.horizon.map(|counter| {
            format!("(<= {} {})", self.moves_since_first(times), self.counter(counter, Player::from_index(0)))
        });
        let body = and(std::iter::once(format!("(>= {} {times})", self.count_of_position())).chain(horizon));
        self.define(
            "IsRepeated",
            "Whether the position has occurred often enough to count as repeated.",
            &body,
            &[],
        )
    }

    pub(super) fn cycle_length(&self) -> String {
        self.occurrences()
            .map_or("0".into(), |times| choose(&self.is_repeated(), &self.moves_since_first(times), "0"))
    }
}
