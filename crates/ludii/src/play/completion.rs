//! What follows a step: notes on it for the rules that ask, and at the end of a move the next turn and the counters.

use zrf_rules::{Counter, Id, MoveTest, PieceType, Player};

use super::{CAPTURED, CAPTURED_NOW, CHAIN, GOES_ON, LAST_FROM, LAST_MOVER, LAST_TO, Moment, TURN};
use crate::{
    Writer,
    equipment::View,
    text::{
        expression::{
            FALSE, TRUE, and, choose, forget_all, in_order, is_one_of, not, plus, remember, remembered,
            set_var, together, var, when,
        },
        names::camel_case,
    },
};

impl Writer<'_> {
    pub fn is_in_chain(&self) -> String {
        if self.needs.continuations.is_empty() { FALSE.into() } else { format!("(> {} 0)", var(CHAIN)) }
    }

    /// The variable that is 1 if the move passes a test.
    pub fn fact_name(&self, test: &MoveTest) -> Option<String> {
        let index = self.needs.facts.iter().position(|known| known == test)?;
        let names = &self.rules.names;
        Some(match test {
            MoveTest::Pass => "wasPass".into(),
            MoveTest::Drop => "wasDrop".into(),
            MoveTest::Capture => "wasCapture".into(),
            MoveTest::Piece(kinds) if kinds.len() == 1 && self.sown.is_empty() => {
                format!("was{}Move{index}", camel_case(&names.pieces[kinds[0]]))
            }
            MoveTest::Piece(_) => format!("wasByPiece{index}"),
            MoveTest::From(_) => format!("wasFrom{index}"),
            MoveTest::To(_) => format!("wasTo{index}"),
            MoveTest::EnPassant => "wasEnPassant".into(),
            MoveTest::Promotion => "wasPromotion".into(),
            MoveTest::Castling => "wasCastling".into(),
            MoveTest::Along(_) => return None,
        })
    }

    /// A chain is known by its first step.
    pub fn note_fact(&self, test: &MoveTest) -> String {
        self.fact_name(test).map_or(String::new(), |name| when(&not(&self.is_in_chain()), &set_var(&name, 1)))
    }

    pub fn note_piece(&self, kind: PieceType) -> String {
        let is_about_it = |test: &&MoveTest| matches!(test, MoveTest::Piece(kinds) if kinds.contains(&kind) && self.sown.is_empty());
        together(self.needs.facts.iter().filter(is_about_it).map(|test| self.note_fact(test)))
    }

    /// The piece of a sowing is the number of its seeds, which are still in the pit.
    pub fn note_sown_count(&self) -> String {
        together(self.needs.facts.iter().map(|test| match test {
            MoveTest::Piece(kinds) => when(
                &self.holds(
                    View::absolute(self.seats.sides[0]),
                    "(last To)",
                    &self.pieces.matching(|_, kind| kinds.contains(&kind)),
                ),
                &self.note_fact(test),
            ),
            _ => String::new(),
        }))
    }

    /// Notes where a step has started and ended.
    pub fn note_step(&self, view: View, is_drop: bool) -> String {
        let in_zone = |site, zone| format!("(is In {site} {})", self.zone(view, zone, view.player));
        let facts = self.needs.facts.iter().map(|test| match *test {
            MoveTest::Drop if is_drop => self.note_fact(test),
            MoveTest::From(zone) if !is_drop => when(&in_zone("(last From)", zone), &self.note_fact(test)),
            MoveTest::To(zone) => when(&in_zone("(last To)", zone), &self.note_fact(test)),
            _ => String::new(),
        });
        let stays = "(= (last From) (last To))";
        let is_later_stay = if self.rules.options.stays_keep_last_move {
            and([self.is_in_chain(), stays.into()])
        } else {
            FALSE.into()
        };
        let ends = together([
            set_var(LAST_FROM, if is_drop { "-1" } else { "(last From)" }),
            set_var(LAST_TO, "(last To)"),
        ]);
        let ends = if self.forgets_stays && !is_drop {
            choose(stays, &together([LAST_FROM, LAST_TO].map(|name| set_var(name, -1))), &ends)
        } else {
            ends
        };
        let last_move = if self.needs.last_move { when(&not(&is_later_stay), &ends) } else { String::new() };
        self.define(
            if is_drop { "NoteDrop" } else { "NoteMove" },
            "Notes what later rules ask about this step.",
            &together(facts.chain([last_move, self.record_for_chase()])),
            &[],
        )
    }

    /// `goes_on` tells whether the step's chain does.
    pub fn after_step(&self, view: View, goes_on: &str) -> String {
        let is_restricted = !self.rules.restrictions.is_empty() && self.rules.is_side(view.player);
        let reset = self.needs.facts.iter().filter_map(|test| Some(set_var(&self.fact_name(test)?, 0)));
        let chain = [CHAIN, GOES_ON]
            .into_iter()
            .filter(|_| !self.needs.continuations.is_empty())
            .map(|name| set_var(name, -1));
        let [mut record_at_once, mut record_later] = [self.record_position(), String::new()];
        if !self.rules.repetition.rights.is_empty() {
            std::mem::swap(&mut record_at_once, &mut record_later);
        }
        let steps = [
            if is_restricted { String::new() } else { self.pass_turn_on(view) },
            // A right may be tested by trying moves, which must not find the notes of this one.
            together(reset.chain(chain).chain([self.hide_secrets(), record_at_once])),
            record_later,
        ];
        let end = self.define("EndMove", "Ends a whole move.", &in_order(steps), &[]);
        if goes_on.is_empty() || goes_on == FALSE {
            return end;
        }
        let again = together([
            set_var(CHAIN, var(GOES_ON)),
            set_var(GOES_ON, -1),
            self.hide_secrets(),
            "(moveAgain)".into(),
        ]);
        self.define(
            "EndStep",
            "The same piece moves again if its step asks for that, and it can.",
            &choose(goes_on, &again, &end),
            &[],
        )
    }

    /// Passes the turn on, and updates the counters. Restrictions are tested after that.
    pub fn pass_turn_on(&self, view: View) -> String {
        let (rules, is_side) = (self.rules, self.rules.is_side(view.player));
        let keep_captures =
            format!("(forEach Value {} {})", remembered(CAPTURED_NOW), remember(CAPTURED, "(value)"));
        let captures = if self.needs.captured_pieces {
            together([forget_all(CAPTURED), keep_captures, forget_all(CAPTURED_NOW)])
        } else {
            String::new()
        };
        let by_mover = |text_of: &dyn Fn(View) -> String| {
            if is_side { self.seats.by_mover(&self.seats.sides, text_of) } else { String::new() }
        };
        let updates = rules.updates.iter().map(|update| {
            by_mover(&|view| {
                let goals = self.goals(view, Moment::AfterMove, &update.span);
                let value = goals.sum(&update.value, view.player);
                let owners = self.counter_owners(update.counter, update.whose, view.player);
                when(
                    &goals.goal(&update.when, view.player),
                    &together(
                        owners.into_iter().map(|owner| self.set_counter(update.counter, owner, &value)),
                    ),
                )
            })
        });
        let mut steps = vec![together([captures, self.advance_turn()])];
        steps.extend(updates);
        steps.extend(rules.extra_turn.iter().map(|rule| {
            let is_earned = by_mover(&|view| {
                self.goals(view, Moment::AfterMove, &rule.span).goal(&rule.goal, view.player)
            });
            if is_side {
                when(
                    &is_earned,
                    &self.go_to_turn("turnAgain", &var("lastTurn"), &|turn| rules.turn_repeating(turn)),
                )
            } else {
                String::new()
            }
        }));
        self.define(
            "PassTurnOn",
            "Updates what the rules keep track of, once a move is whole.",
            &in_order(steps),
            &[],
        )
    }

    fn advance_turn(&self) -> String {
        if self.seats.is_round_robin {
            return String::new();
        }
        let rules = self.rules;
        let player =
            || self.by_turn_index("turnPlayer", &self.turn(), &|turn| rules.turns[turn].player.index() + 1);
        together([
            if self.reads_last_mover.get() { set_var(LAST_MOVER, player()) } else { String::new() },
            if rules.extra_turn.is_some() { set_var("lastTurn", self.turn()) } else { String::new() },
            self.go_to_turn("nextTurn", &self.turn(), &|turn| rules.turn_after(turn)),
        ])
    }

    fn go_to_turn(&self, name: &str, turn: &str, next: &dyn Fn(usize) -> usize) -> String {
        let host = self.by_turn_index(&format!("{name}Mover"), turn, &|turn| {
            self.seats.number(self.seats.hosts[next(turn)])
        });
        together([
            set_var(TURN, plus(&self.by_turn_index(name, turn, &|turn| next(turn) + 1), -1)),
            format!("(set NextPlayer (player {host}))"),
        ])
    }

    /// A positive number that depends on a turn.
    fn by_turn_index(&self, name: &str, turn: &str, value_of: &dyn Fn(usize) -> usize) -> String {
        let turns = 0..self.rules.turns.len();
        if turns.clone().all(|turn| value_of(turn) == value_of(0)) {
            return value_of(0).to_string();
        }
        self.lookup(name, turns.map(|turn| (turn.to_string(), value_of(turn).to_string())), turn)
    }

    /// Whether this player made the last whole move.
    pub fn has_just_moved(&self, player: Player) -> String {
        match (self.rules.roles[player].has_turn, self.seats.is_round_robin) {
            (false, _) => FALSE.into(),
            _ if self.rules.turns.iter().all(|turn| turn.player == player) => TRUE.into(),
            (true, true) => self.seats.is_mover(&[player]),
            (true, false) => {
                self.reads_last_mover.set(true);
                is_one_of(&var(LAST_MOVER), [player.index() + 1])
            }
        }
    }

    /// The players whose values of a counter are distinct.
    pub fn counter_owners(&self, counter: Counter, whose: zrf_rules::Whose, player: Player) -> Vec<Player> {
        if self.rules.counters[counter].is_shared {
            vec![Player::from_index(0)]
        } else {
            whose.players(self.rules, player).collect()
        }
    }

    /// A counter's variable, and what to add to it. A variable starts at -1.
    pub fn counter_variable(&self, counter: Counter, owner: Player) -> (String, i64) {
        let rules = &self.rules.counters[counter];
        let name =
            format!("counter{}{}", camel_case(&self.rules.names.counters[counter]), counter.index() + 1);
        let name = if rules.is_shared { name } else { format!("{name}-{}", owner.index() + 1) };
        (name, i64::from(rules.start.get(owner).copied().unwrap_or(0)) + 1)
    }

    pub fn counter(&self, counter: Counter, owner: Player) -> String {
        let (name, offset) = self.counter_variable(counter, owner);
        plus(&var(&name), offset)
    }

    fn set_counter(&self, counter: Counter, owner: Player, value: &str) -> String {
        let (name, offset) = self.counter_variable(counter, owner);
        set_var(&name, plus(value, -offset))
    }
}
