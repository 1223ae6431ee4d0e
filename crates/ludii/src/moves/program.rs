//! Writes a block that cannot be unrolled as a program, with Ludii's `seq`, `while` and variables.
//!
//! The program runs on a copy of the position and only takes notes, from which [the moves](super::program_moves) are
//! then made. The cursor is -1 once the block has ended. Every test of that site is false and every step stays there, so
//! only loops, jumps and `add` need to ask whether the block is still running.

use std::{cell::RefCell, collections::BTreeSet};

use zrf_rules::{
    Flag, Id, PieceType, Region, Step,
    interpreter::Effect,
    program::{Add, Condition, GoTarget, Instruction, Place, Test},
};

use super::{
    BlockForm,
    program_loops::{PLACEHOLDER, Template},
    scope::link_name,
};
use crate::{
    Writer,
    equipment::View,
    play::{LAST_FROM, LAST_TO, Moment},
    text::expression::{
        FALSE, and, boolean, choose, forget_all, in_order, length_of, list, not, or, plus, remember,
        remembered, set_var, together, var, when,
    },
};

pub const CURSOR: &str = "cursor";
const MARK: &str = "mark";
const FROM: &str = "legFrom";
const TO: &str = "legTo";
/// The end of the last leg that `cascade` has stored.
const STORED_TO: &str = "storedTo";
/// The stored legs, as [notes](Program::effects).
const LEGS: &str = "legs";
/// The index of the first note that belongs to the next move.
const FIRST_NOTE: &str = "firstNote";
pub const NOTES: &str = "notes";
/// For each move: the range of its notes, its promotion as a further note, and how its chain goes on.
pub const FIRST_NOTES: &str = "firstNotes";
pub const END_NOTES: &str = "endNotes";
pub const PROMOTIONS: &str = "promotions";
pub const CONTINUATIONS: &str = "continuations";

pub struct Program<'p, 'r> {
    pub writer: &'p Writer<'r>,
    pub view: View,
    pub kind: PieceType,
    pub is_drop: bool,
    pub is_attack_test: bool,
    /// With `n` sites, the note `(i + 1) * n + site` is the effect of index `i` on that site. The note
    /// `-1 - ((copy * n + from) * n + to)` is a leg.
    pub effects: Vec<Effect>,
    /// Whether the block that is being written stores legs.
    cascades: bool,
    /// The flags that it sets. Any other may hold what an earlier block has left there.
    flags: BTreeSet<String>,
    /// Its steps and squares so far.
    places: RefCell<Vec<Place>>,
}

fn flag_name(flag: Flag) -> String {
    format!("flag-{}", flag.index())
}

fn position_flag_name(flag: Flag) -> String {
    format!("flagged-{}", flag.index())
}

fn is_running() -> String {
    format!("(>= {} 0)", var(CURSOR))
}

impl<'p, 'r> Program<'p, 'r> {
    pub fn new(writer: &'p Writer<'r>, form: &BlockForm, view: View, is_attack_test: bool) -> Self {
        let (kind, is_drop) = (form.kind(), form.is_drop);
        Self {
            writer,
            view,
            kind,
            is_drop,
            is_attack_test,
            effects: Vec::new(),
            cascades: false,
            flags: BTreeSet::new(),
            places: RefCell::default(),
        }
    }

    pub fn start(&self) -> &'static str {
        if self.is_drop { "(site)" } else { "(from)" }
    }

    /// Runs the blocks one after another.
    pub fn run(&mut self, forms: &[&BlockForm]) -> String {
        let blocks: Vec<_> = forms.iter().map(|form| self.block(form)).collect();
        let reset = together([NOTES, FIRST_NOTES, END_NOTES, PROMOTIONS, CONTINUATIONS].map(forget_all));
        in_order(std::iter::once(reset).chain(self.with_loops(blocks)))
    }

    fn block(&mut self, form: &BlockForm) -> Template {
        let start = self.start();
        self.cascades = self
            .writer
            .rules
            .block(form.block)
            .instructions()
            .any(|instruction| matches!(instruction, Instruction::Cascade));
        let mut reset = vec![
            set_var(CURSOR, start),
            set_var(MARK, start),
            set_var(FROM, start),
            set_var(TO, -1),
            set_var(FIRST_NOTE, length_of(NOTES)),
        ];
        reset.extend(self.forget_legs());
        self.flags.clear();
        for instruction in self.writer.rules.block(form.block).instructions() {
            match instruction {
                Instruction::SetFlag(flag, _) if self.flags.insert(flag_name(*flag)) => {
                    reset.push(set_var(&flag_name(*flag), 0))
                }
                Instruction::SetPositionFlag(flag, ..) if self.flags.insert(position_flag_name(*flag)) => {
                    reset.push(forget_all(&position_flag_name(*flag)));
                }
                _ => {}
            }
        }
        let body =
            self.writer.rules.block(form.block).body.iter().map(|instruction| self.instruction(instruction));
        Template { text: in_order(std::iter::once(together(reset)).chain(body)), places: self.places.take() }
    }

    fn instructions(&mut self, instructions: &[Instruction]) -> String {
        in_order(instructions.iter().map(|instruction| self.instruction(instruction)).collect::<Vec<_>>())
    }

    fn instruction(&mut self, instruction: &Instruction) -> String {
        let (cursor, owner) = (var(CURSOR), self.view.player);
        let jump = |site: &str| when(&is_running(), &set_var(CURSOR, site));
        match instruction {
            Instruction::MoveCursor(place @ Place::Square(_)) => jump(&self.place(*place)),
            Instruction::MoveCursor(place) => set_var(CURSOR, self.place(*place)),
            Instruction::Go(GoTarget::From) => jump(&var(FROM)),
            Instruction::Go(GoTarget::To) => jump(&self.leg_end()),
            Instruction::Go(GoTarget::Mark) => jump(&var(MARK)),
            Instruction::Go(GoTarget::LastFrom) => jump(&var(LAST_FROM)),
            Instruction::Go(GoTarget::LastTo) => jump(&var(LAST_TO)),
            Instruction::Verify(condition) => when(&not(&self.condition(condition)), &set_var(CURSOR, -1)),
            Instruction::If(branches) => {
                let (then, otherwise) =
                    (self.instructions(&branches.then), self.instructions(&branches.otherwise));
                choose(&and([is_running(), self.condition(&branches.condition)]), &then, &otherwise)
            }
            Instruction::While(repeated) => {
                let body = Some(self.instructions(&repeated.body)).filter(|body| !body.is_empty());
                body.map_or(String::new(), |body| {
                    format!("(while {} {body})", and([is_running(), self.condition(&repeated.condition)]))
                })
            }
            Instruction::Mark(place) => self.on_place(*place, |site| set_var(MARK, site)),
            Instruction::From => set_var(FROM, cursor),
            Instruction::To => set_var(TO, cursor),
            Instruction::Cascade => self.cascade(),
            Instruction::Capture(place) => self.queue(*place, Effect::Capture),
            Instruction::Flip(place) => self.queue(*place, Effect::Flip),
            Instruction::ChangeOwner(place) => self.queue(*place, Effect::ChangeOwner(owner)),
            Instruction::ChangeType(kind, place) => self.queue(*place, Effect::ChangeType(*kind)),
            Instruction::Create(named, kind, place) => {
                self.queue(*place, Effect::Create(named.unwrap_or(owner), *kind))
            }
            Instruction::SetAttribute(attribute, value) => {
                let [set, clear] = [true, false]
                    .map(|value| self.queue(Place::Cursor, Effect::SetAttribute(*attribute, value)));
                choose(&self.condition(value), &set, &clear)
            }
            Instruction::SetFlag(flag, value) => {
                set_var(&flag_name(*flag), choose(&self.condition(value), "1", "0"))
            }
            Instruction::SetPositionFlag(flag, value, place) => {
                let (name, value) = (position_flag_name(*flag), self.condition(value));
                self.on_place(*place, |site| {
                    let clear = when(
                        &format!("(is In {site} {})", remembered(&name)),
                        &format!("(forget Value \"{name}\" {site})"),
                    );
                    choose(&value, &format!("(remember Value \"{name}\" {site} unique:True)"), &clear)
                })
            }
            Instruction::Add(add) => self.add(add),
        }
    }

    fn place(&self, place: Place) -> String {
        if place == Place::Cursor {
            return var(CURSOR);
        }
        let mut places = self.places.borrow_mut();
        places.push(place);
        format!("{PLACEHOLDER}{}{PLACEHOLDER}", places.len() - 1)
    }

    /// It is -1 off the board.
    pub(super) fn fixed_place(&self, place: Place) -> String {
        match place {
            Place::Cursor => var(CURSOR),
            Place::Square(square) => {
                self.writer.board.sites[square].map_or("-1".into(), |site| site.to_string())
            }
            Place::Step(step) => self.own_neighbour(step),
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

    /// A step from the cursor as the player means it. One table has a part for each side, so that all share the program.
    fn own_neighbour(&self, step: Step) -> String {
        let Writer { rules, board, seats, .. } = self.writer;
        let oriented = |player| rules.board.oriented(step, player);
        if !self.view.is_relative
            || seats.sides.iter().all(|&side| oriented(side) == oriented(self.view.player))
        {
            return self.neighbour(oriented(self.view.player), &var(CURSOR));
        }
        let stride = board.size() + 1;
        let part = |&side| {
            let first = seats.number(side) * stride;
            std::iter::once((first - 1, None)).chain(
                (0..board.size()).map(move |from| (first + from, board.follow(rules, from, oriented(side)))),
            )
        };
        let key = format!("(+ {} (* {stride} (mover)))", var(CURSOR));
        format!(
            "(max -1 {})",
            self.writer.site_from_table(&self.map_name(step), seats.sides.iter().flat_map(part), &key)
        )
    }

    fn on_place(&self, place: Place, effect: impl FnOnce(&str) -> String) -> String {
        let site = self.place(place);
        when(
            &if let Place::Step(_) = place { format!("(>= {site} 0)") } else { is_running() },
            &effect(&site),
        )
    }

    fn code_of(&mut self, effect: Effect) -> i64 {
        if !self.effects.contains(&effect) {
            self.effects.push(effect);
        }
        let index = self.effects.iter().take_while(|&&known| known != effect).count();
        ((index + 1) * self.writer.board.size()) as i64
    }

    fn queue(&mut self, place: Place, effect: Effect) -> String {
        let code = self.code_of(effect);
        self.on_place(place, |site| remember(NOTES, plus(site, code)))
    }

    fn leg_end(&self) -> String {
        format!("(if (< {to} 0) {} {to})", var(CURSOR), to = var(TO))
    }

    /// A leg from an empty square is no leg.
    fn has_leg(&self) -> String {
        if self.is_drop { boolean(true) } else { format!("(is Occupied {})", var(FROM)) }
    }

    fn leg_note(&self, is_copy: bool) -> String {
        let size = self.writer.board.size();
        let from = plus(&var(FROM), (usize::from(is_copy) * size) as i64);
        format!("(- -1 (+ (* {size} {from}) {}))", self.leg_end())
    }

    fn forget_legs(&self) -> Option<String> {
        self.cascades.then(|| together([forget_all(LEGS), set_var(STORED_TO, -1)]))
    }

    fn cascade(&self) -> String {
        let store = together([remember(LEGS, self.leg_note(false)), set_var(STORED_TO, self.leg_end())]);
        let body = together([when(&self.has_leg(), &store), set_var(FROM, var(CURSOR)), set_var(TO, -1)]);
        self.writer.define("StoreLeg", "Notes the current leg, and starts another at the cursor.", &body, &[])
    }

    fn add(&mut self, add: &Add) -> String {
        let Writer { rules, .. } = self.writer;
        if add.intrinsic.is_some() {
            self.writer.refuse_move(self.kind, "it is too large to unroll, and captures surrounded groups");
        }
        let choices: Vec<_> =
            add.promotions.iter().map(|&kind| self.code_of(Effect::ChangeType(kind))).collect();
        let choices = if choices.is_empty() { "{0}".into() } else { list(choices) };

        let copy_legs = format!("(forEach Value {} {})", remembered(LEGS), remember(NOTES, "(value)"));
        let (stored_legs, has_stored_leg) = if self.cascades {
            (copy_legs, format!("(>= {} 0)", var(STORED_TO)))
        } else {
            (String::new(), FALSE.into())
        };
        let promoted = if self.cascades {
            choose(&self.has_leg(), &self.leg_end(), &var(STORED_TO))
        } else {
            self.leg_end()
        };
        let record = together([
            remember(FIRST_NOTES, var(FIRST_NOTE)),
            remember(END_NOTES, length_of(NOTES)),
            remember(PROMOTIONS, format!("(+ (value) {promoted})")),
            remember(CONTINUATIONS, "#2"),
        ]);
        let legs =
            together([stored_legs, when(&self.has_leg(), &remember(NOTES, self.leg_note(add.is_copy)))]);
        let forget_legs = self.forget_legs().filter(|_| rules.options.discard_cascades).unwrap_or_default();
        let steps = [
            when(
                &or([self.has_leg(), has_stored_leg]),
                &in_order([legs, format!("(forEach Value (array #1) {record})")]),
            ),
            together([
                set_var(FIRST_NOTE, length_of(NOTES)),
                set_var(FROM, self.start()),
                set_var(TO, -1),
                forget_legs,
            ]),
        ];
        let comment = "Notes a move, once for each promotion in #1. With #2 its chain goes on.";
        let continuation = self.writer.continuation_number(add.continuation).to_string();
        self.writer.define(
            "AddMove",
            comment,
            &when(&is_running(), &in_order(steps)),
            &[&choices, &continuation],
        )
    }

    fn condition(&self, condition: &Condition) -> String {
        let each = |operands: &[Condition]| {
            operands.iter().map(|operand| self.condition(operand)).collect::<Vec<_>>()
        };
        match condition {
            Condition::Constant(value) => boolean(*value),
            Condition::Not(inner) => not(&self.condition(inner)),
            Condition::And(operands) => and(each(operands)),
            Condition::Or(operands) => or(each(operands)),
            Condition::Flag(flag) if !self.flags.contains(&flag_name(*flag)) => boolean(false),
            Condition::Test(Test::PositionFlag(flag), _)
                if !self.flags.contains(&position_flag_name(*flag)) =>
            {
                boolean(false)
            }
            Condition::Flag(flag) => format!("(= {} 1)", var(&flag_name(*flag))),
            Condition::Test(test, place) => self.test(*test, &self.place(*place)),
        }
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
