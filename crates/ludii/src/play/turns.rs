//! The rule of play: the legal moves of each turn.

use zrf_rules::{MoveTest, MoveType, Passing, Player, Turn, program::Continuation};

use super::{CHAIN, GOES_ON, Moment, TURN, selection::Declared};
use crate::{
    Writer,
    equipment::{Seats, View},
    moves::{BlockForm, Purpose},
    text::expression::{
        FALSE, TRUE, and, can_move, choose, either, followed_by, is_one_of, not, or, priority, set_var, var,
        when,
    },
};

/// The variable that is 1 within the search for the longest chain.
const SEARCHING: &str = "searching";

/// Which moves of a turn are wanted.
#[derive(Clone, Copy)]
struct Wanted {
    turn: Turn,
    view: View,
    move_type: Option<MoveType>,
    /// Whether only the piece that has just moved may move.
    is_in_chain: bool,
}

impl Writer<'_> {
    /// The index of the current turn.
    pub fn turn(&self) -> String {
        self.define(
            "TurnIndex",
            "The place in the order of turns, counted from 0.",
            &format!("(max 0 {})", var(TURN)),
            &[],
        )
    }

    /// The text of whichever turn it is.
    pub fn by_turn(&self, text_of: impl Fn(usize, View) -> String) -> String {
        let turns = self.rules.turns.iter().enumerate();
        let texts = turns.map(|(index, turn)| {
            (
                index,
                text_of(index, View { player: turn.player, is_relative: self.rules.is_side(turn.player) }),
            )
        });
        Seats::cases(texts, |turns| match self.seats.is_round_robin {
            true => {
                self.seats.is_mover(&turns.iter().map(|&turn| self.seats.hosts[turn]).collect::<Vec<_>>())
            }
            false => is_one_of(&self.turn(), turns),
        })
    }

    /// Ludii would call it a draw once every player has passed.
    pub fn meta_rules(&self) -> &'static str {
        let options = self.rules.options;
        let has_passes = options.pass_turn != Passing::Never
            || options.pass_partial
            || self.dice.is_some()
            || self.opening_draw.is_some();
        if has_passes { "(meta (passEnd NoEnd))" } else { "" }
    }

    pub fn play(&self) -> String {
        let rules = self.rules;
        if self.seeks_longest_chain() {
            let moves_twice = |turn| self.seats.hosts[turn] == self.seats.hosts[rules.turn_after(turn)];
            if rules.extra_turn.is_some() || (0..rules.turns.len()).any(moves_twice) {
                self.refuse_rule(
                    "the longest chain",
                    "Ludii would count a player's next turn as a part of it",
                    None,
                );
            }
        }
        self.by_turn(|index, view| self.turn_moves(index, view))
    }

    fn turn_moves(&self, index: usize, view: View) -> String {
        let (rules, turn) = (self.rules, self.rules.turns[index]);
        if let Some(chance) = self.chance_move(index) {
            return followed_by(&chance, &self.after_step(view, ""));
        }
        let wanted = Wanted { turn, view, move_type: turn.move_type, is_in_chain: false };
        // What follows a step tries every way of going on, so it is written as few times as can be.
        let has_passes = rules.options.pass_turn != Passing::Never || rules.options.pass_partial;
        let finished_if =
            |is_wanted: bool, steps: String| if is_wanted { self.legal_steps(wanted, &steps) } else { steps };
        let mut moves = self.with_passes(index, wanted, &finished_if(has_passes, self.steps(wanted)));
        let mut later_steps = String::new();
        for (number, continuation) in
            (1..).zip(&self.needs.continuations).collect::<Vec<_>>().into_iter().rev()
        {
            let steps = self.steps(Wanted { move_type: continuation.move_type, is_in_chain: true, ..wanted });
            let is_last = number == self.needs.continuations.len();
            later_steps = if is_last {
                steps
            } else {
                choose(&format!("(= {} {number})", var(CHAIN)), &steps, &later_steps)
            };
        }
        let pass =
            if rules.options.pass_partial { self.passing(wanted, "(move Pass)") } else { String::new() };
        let goes_on = either([finished_if(has_passes, later_steps.clone()), pass.clone()]);
        moves = finished_if(!has_passes, choose(&self.is_in_chain(), &goes_on, &moves));
        if self.searches_chains_once() {
            let every_step = either([self.finished_steps(wanted, &later_steps), pass]);
            moves = choose(&format!("(= {} 1)", var(SEARCHING)), &every_step, &moves);
        }
        if rules.is_random(turn.player) && !moves.is_empty() {
            let forms: Vec<_> = self
                .forms
                .iter()
                .filter(|form| form.owner == turn.owner && form.has_move_type(turn.move_type))
                .collect();
            if let Some(form) = self.duplicating(&forms) {
                self.refuse_rule(
                    "a random move",
                    "Ludii might list it twice, and so make it twice as likely",
                    Some(&rules.block(form.block).span),
                );
            }
            moves = format!("(random {moves} num:1)");
        }
        // Ludii needs some rule even for a turn that never has a move.
        if moves.is_empty() { "(move Select (from -1 if:False))".into() } else { moves }
    }

    /// The move of a turn that is written without its blocks.
    fn chance_move(&self, index: usize) -> Option<String> {
        let is_roll = self.dice_player == Some(self.rules.turns[index].player);
        let draw = self.opening_draw.filter(|_| index == 0).map(|draw| self.opening_move(draw));
        draw.or(is_roll.then(|| "(do (roll) next:(move Pass))".into()))
    }

    fn with_passes(&self, index: usize, wanted: Wanted, moves: &str) -> String {
        let rules = self.rules;
        let pass = || {
            self.passing(
                wanted,
                &self.allowed(wanted, &followed_by("(move Pass)", &self.note_fact(&MoveTest::Pass))),
            )
        };
        match rules.options.pass_turn {
            Passing::Never => moves.into(),
            Passing::Always => either([moves.into(), pass()]),
            Passing::WhenStuck => priority([moves.into(), pass()]),
            Passing::Forced => priority([moves.into(), when(&self.can_anyone_move(index), &pass())]),
        }
    }

    /// Whether any turn from this one on has a legal move.
    fn can_anyone_move(&self, index: usize) -> String {
        let rules = self.rules;
        let has_move = |(index, &turn): (usize, &Turn)| match self.chance_move(index) {
            Some(_) => TRUE.into(),
            None => can_move(&self.steps(Wanted {
                turn,
                view: View::absolute(turn.player),
                move_type: turn.move_type,
                is_in_chain: false,
            })),
        };
        let later = rules.turns.iter().enumerate().skip(index.min(rules.repeat_from));
        self.define("AnyoneCanMove", "Nobody passes once no turn has a move.", &or(later.map(has_move)), &[])
    }

    /// The legal steps, with all that follows them.
    fn legal_steps(&self, wanted: Wanted, steps: &str) -> String {
        let steps = self.finished_steps(wanted, steps);
        if !self.seeks_longest_chain() || steps.is_empty() {
            return steps;
        }
        let longest = format!("(max Moves {steps})");
        if !self.searches_chains_once() {
            return longest;
        }
        format!("(do {} next:{longest} (then {}))", set_var(SEARCHING, 1), set_var(SEARCHING, 0))
    }

    fn seeks_longest_chain(&self) -> bool {
        self.rules.options.maximal_captures && !self.needs.continuations.is_empty()
    }

    /// `max Moves` runs the rule of play on each step that it tries, and so starts its search again at every depth. With
    /// programs that can take minutes, so a variable tells the rule that a search is under way.
    fn searches_chains_once(&self) -> bool {
        self.seeks_longest_chain() && self.forms.iter().any(|form| form.unrolled.is_none())
    }

    /// A pass never goes on.
    fn passing(&self, wanted: Wanted, pass: &str) -> String {
        followed_by(pass, &self.after_step(wanted.view, ""))
    }

    fn finished_steps(&self, wanted: Wanted, steps: &str) -> String {
        let goes_on = |(number, continuation): (usize, &Continuation)| {
            let steps = self.steps(Wanted { move_type: continuation.move_type, is_in_chain: true, ..wanted });
            and([format!("(= {} {number})", var(GOES_ON)), can_move(&steps)])
        };
        followed_by(
            steps,
            &self.after_step(wanted.view, &or((1..).zip(&self.needs.continuations).map(goes_on))),
        )
    }

    /// The steps of the highest priority that are allowed.
    fn steps(&self, wanted: Wanted) -> String {
        let rules = self.rules;
        let of_rank = |rank| {
            self.generated(wanted, &|form: &BlockForm| {
                form.has_move_type(wanted.move_type) && rules.priority_rank(form.move_type) == rank
            })
        };
        let ranks = (0..=rules.priorities.len()).map(of_rank);
        let steps = match rules.options.forces_only_legal_moves {
            true => priority(ranks.map(|steps| self.allowed(wanted, &steps))),
            false => self.allowed(wanted, &priority(ranks)),
        };
        if wanted.is_in_chain {
            self.define("NextSteps", "How the piece that has just moved can go on.", &steps, &[])
        } else {
            steps
        }
    }

    fn generated(
        &self,
        Wanted { turn, view, is_in_chain, .. }: Wanted,
        filter: &dyn Fn(&BlockForm) -> bool,
    ) -> String {
        let is_declared = self.declared() == Declared::Moves && self.rules.is_side(turn.owner);
        let has_declared = is_declared
            && self.forms.iter().any(|form| form.owner == turn.owner && !form.is_drop && !form.tests_attacks);
        let declared = if has_declared { self.declared_moves(view, turn.owner) } else { String::new() };
        let only = if is_in_chain { "(= (from) (last To))" } else { TRUE };
        let written = self.written_moves(
            view,
            turn.owner,
            &|form| filter(form) && (!is_declared || form.tests_attacks),
            Purpose::Play,
            only,
        );
        let drops = if is_in_chain { String::new() } else { self.drops(view, turn.owner, filter) };
        either([
            followed_by(&either([declared, written]), &self.note_step(view, false)),
            followed_by(&drops, &self.note_step(view, true)),
        ])
    }

    /// The steps that leave no royal piece attacked and break no restriction.
    fn allowed(&self, Wanted { turn, view, .. }: Wanted, steps: &str) -> String {
        let (rules, royal) = (self.rules, &self.rules.roles[turn.player].royal);
        let is_in_check = |view: View| self.is_in_check(view, view.player, &rules.roles[view.player].royal);
        let forbid = |steps: &str, condition: &str| {
            if steps.is_empty() || condition == FALSE {
                steps.into()
            } else {
                format!("(do {steps} ifAfterwards:{})", not(condition))
            }
        };
        let steps = match (royal.is_empty(), view.is_relative) {
            (true, _) => steps.into(),
            (false, true) => forbid(steps, &self.seats.by_mover(&self.seats.sides, is_in_check)),
            (false, false) => forbid(steps, &is_in_check(view)),
        };
        if rules.restrictions.is_empty() || !rules.is_side(turn.player) {
            return steps;
        }
        if !self.needs.continuations.is_empty() {
            self.refuse_condition("a chain of steps", Some(&rules.restrictions[0].span));
        }
        let moment = if view.is_relative { Moment::AfterMove } else { Moment::InLookAhead };
        let is_broken = |view: View| {
            or(rules
                .restrictions
                .iter()
                .map(|rule| self.goals(view, moment, &rule.span).goal(&rule.goal, view.player)))
        };
        if !view.is_relative {
            return forbid(&steps, &is_broken(view));
        }
        let is_broken = self.define(
            "IsIllegal",
            "Whether the move that has just been made breaks a rule.",
            &self.seats.by_mover(&self.seats.sides, is_broken),
            &[],
        );
        forbid(&followed_by(&steps, &self.pass_turn_on(view)), &is_broken)
    }

    /// Whether a side would have a legal capture en passant in its turn. `None` unless some blocks make just those.
    pub(super) fn can_capture_en_passant(&self, side: Player) -> Option<String> {
        let is_sort = |form: &BlockForm, wanted| self.is_all_of_sort(form, &MoveTest::EnPassant, wanted);
        let mut own = self.forms.iter().filter(|form| form.owner == side && !form.is_drop);
        let turn = *self.rules.turns.iter().find(|turn| turn.player == side)?;
        let is_plain = self
            .rules
            .turns
            .iter()
            .all(|other| other.player != side || (other.owner, other.move_type) == (side, None))
            && self.rules.priorities.is_empty();
        let wanted = Wanted { turn, view: View::absolute(side), move_type: None, is_in_chain: false };
        let captures =
            || self.written_moves(wanted.view, side, &|form| is_sort(form, true), Purpose::Play, TRUE);
        (is_plain && own.all(|form| is_sort(form, true) || is_sort(form, false)))
            .then(|| can_move(&self.allowed(wanted, &captures())))
    }

    /// The number by which a variable holds a way of going on, from 1. The end of a move is -1.
    pub fn continuation_number(&self, continuation: Option<Continuation>) -> i64 {
        self.needs
            .continuations
            .iter()
            .position(|&known| Some(known) == continuation)
            .map_or(-1, |index| index as i64 + 1)
    }

    /// Says that a step asks for its chain to go on.
    pub fn go_on(&self, continuation: Option<Continuation>) -> String {
        continuation.map_or(String::new(), |_| set_var(GOES_ON, self.continuation_number(continuation)))
    }
}
