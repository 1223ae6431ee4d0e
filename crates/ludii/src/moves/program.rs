//! Writes a block that cannot be unrolled as a program, with Ludii's `seq`, `while` and variables.
//!
//! The program runs on a copy of the position and only takes notes, from which [the moves](super::program_moves) are
//! then made. The cursor is -1 once the block has ended. Every test of that site is false and every step stays there, so
//! only loops, jumps and `add` need to ask whether the block is still running.

use std::collections::BTreeSet;

use zrf_rules::{
    Flag, Id, PieceType,
    interpreter::Effect,
    program::{Add, GoTarget, Instruction, Place},
};

use super::{
    BlockForm, Purpose,
    program_conditions::common,
    rerolling::{bodies_of, condition_of, place_of, runs, shape},
};
use crate::{
    Writer,
    equipment::View,
    play::{LAST_FROM, LAST_TO},
    text::expression::{
        FALSE, TRUE, and, boolean, choose, forget_all, in_order, length_of, list, not, or, plus, remember,
        remembered, set_var, times, together, var, when,
    },
};

pub const CURSOR: &str = "cursor";
pub const MARK: &str = "mark";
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
    /// Whether any of its moves promotes, and that matters.
    pub promotes: bool,
    /// Whether the block that is being written stores legs.
    cascades: bool,
    /// The flags that it sets. Any other may hold what an earlier block has left there.
    pub flags: BTreeSet<String>,
    /// How many rerolled loops enclose the code that is being written.
    depth: usize,
}

pub fn flag_name(flag: Flag) -> String {
    format!("flag-{}", flag.index())
}

pub fn position_flag_name(flag: Flag) -> String {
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
            promotes: false,
            cascades: false,
            flags: BTreeSet::new(),
            depth: 0,
        }
    }

    pub fn start(&self) -> &'static str {
        if self.is_drop { "(site)" } else { "(from)" }
    }

    /// Runs the blocks one after another. Their order does not matter, since each starts afresh.
    pub fn run(&mut self, forms: &[&BlockForm], purpose: Purpose) -> String {
        let mut instructions =
            forms.iter().flat_map(|form| self.writer.rules.block(form.block).instructions());
        self.promotes = purpose == Purpose::Play
            && instructions.any(|each| matches!(each, Instruction::Add(add) if !add.promotions.is_empty()));
        let mut groups: Vec<(_, Vec<&[Instruction]>, &BlockForm)> = Vec::new();
        for &form in forms {
            let body = &*self.writer.rules.block(form.block).body;
            let own_shape = shape(body);
            match groups.iter_mut().find(|(known, ..)| *known == own_shape) {
                Some((_, bodies, _)) => bodies.push(body),
                None => groups.push((own_shape, vec![body], form)),
            }
        }
        let has_chains = !self.writer.needs.continuations.is_empty();
        let optional =
            self.promotes.then_some(PROMOTIONS).into_iter().chain(has_chains.then_some(CONTINUATIONS));
        let reset = together([NOTES, FIRST_NOTES, END_NOTES].into_iter().chain(optional).map(forget_all));
        let blocks = groups.iter().map(|(_, bodies, form)| {
            self.repeated(bodies.len(), TRUE, |program| program.block(form, bodies))
        });
        in_order(std::iter::once(reset).chain(blocks))
    }

    /// The variable that numbers the passes of the innermost rerolled loop, through all passes of the outer ones.
    pub(super) fn pass_counter(&self) -> String {
        format!("pass-{}", self.depth)
    }

    /// Runs some code so many times, while a condition holds.
    fn repeated(
        &mut self,
        passes: usize,
        condition: &str,
        write_body: impl FnOnce(&mut Self) -> String,
    ) -> String {
        if passes == 1 {
            return write_body(self);
        }
        let first =
            if self.depth == 0 { "0".into() } else { times(passes as i64, &var(&self.pass_counter())) };
        self.depth += 1;
        let (counter, body) = (self.pass_counter(), write_body(self));
        self.depth -= 1;
        let goes_on =
            and([format!("(< {} {})", var(&counter), plus(&first, passes as i64)), condition.into()]);
        let pass = in_order([body, set_var(&counter, plus(&var(&counter), 1))]);
        in_order([set_var(&counter, first), format!("(while {goes_on} {pass})")])
    }

    /// `bodies` are those of the blocks that are like it.
    fn block(&mut self, form: &BlockForm, bodies: &[&[Instruction]]) -> String {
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
        in_order([together(reset), self.instructions(bodies)])
    }

    /// It takes one list for each pass of the loops that it is in.
    fn instructions(&mut self, lists: &[&[Instruction]]) -> String {
        let run = |(range, period): (std::ops::Range<usize>, usize)| {
            let passes: Vec<_> = lists.iter().flat_map(|list| list[range.clone()].chunks(period)).collect();
            self.repeated(range.len() / period, &is_running(), |program| match period {
                1 => program.instruction(&passes.iter().map(|pass| &pass[0]).collect::<Vec<_>>()),
                _ => program.instructions(&passes),
            })
        };
        in_order(runs(lists[0]).into_iter().map(run))
    }

    /// It takes one instruction for each pass.
    fn instruction(&mut self, instructions: &[&Instruction]) -> String {
        let places: Vec<_> = instructions.iter().filter_map(|instruction| place_of(instruction)).collect();
        let conditions: Vec<_> =
            instructions.iter().filter_map(|instruction| condition_of(instruction)).collect();
        let condition = if conditions.is_empty() { TRUE.into() } else { self.condition(&conditions) };
        let bodies = |index: usize| {
            instructions.iter().map(|instruction| bodies_of(instruction)[index]).collect::<Vec<_>>()
        };
        let jump = |site: &str| when(&is_running(), &set_var(CURSOR, site));
        match instructions[0] {
            Instruction::MoveCursor(Place::Square(_)) => jump(&self.place(&places)),
            Instruction::MoveCursor(_) => set_var(CURSOR, self.place(&places)),
            Instruction::Go(GoTarget::From) => jump(&var(FROM)),
            Instruction::Go(GoTarget::To) => jump(&self.leg_end()),
            Instruction::Go(GoTarget::Mark) => jump(&var(MARK)),
            Instruction::Go(GoTarget::LastFrom) => jump(&var(LAST_FROM)),
            Instruction::Go(GoTarget::LastTo) => jump(&var(LAST_TO)),
            Instruction::Verify(_) => when(&not(&condition), &set_var(CURSOR, -1)),
            Instruction::If(_) => {
                let [then, otherwise] = [0, 1].map(|index| self.instructions(&bodies(index)));
                choose(&and([is_running(), condition]), &then, &otherwise)
            }
            Instruction::While(_) => match self.instructions(&bodies(0)) {
                body if body.is_empty() => body,
                body => format!("(while {} {body})", and([is_running(), condition])),
            },
            Instruction::Mark(_) => self.on_place(&places, |site| set_var(MARK, site)),
            Instruction::From => set_var(FROM, var(CURSOR)),
            Instruction::To => set_var(TO, var(CURSOR)),
            Instruction::Cascade => self.cascade(),
            Instruction::Capture(_)
            | Instruction::Flip(_)
            | Instruction::ChangeOwner(_)
            | Instruction::ChangeType(..)
            | Instruction::Create(..) => {
                let effects: Vec<_> =
                    instructions.iter().filter_map(|instruction| self.effect_of(instruction)).collect();
                self.queue(&places, &effects)
            }
            Instruction::SetAttribute(attribute, _) => {
                let [set, clear] = [true, false]
                    .map(|value| self.queue(&[Place::Cursor], &[Effect::SetAttribute(*attribute, value)]));
                choose(&condition, &set, &clear)
            }
            Instruction::SetFlag(flag, _) => set_var(&flag_name(*flag), choose(&condition, "1", "0")),
            Instruction::SetPositionFlag(flag, ..) => {
                let name = position_flag_name(*flag);
                self.on_place(&places, |site| {
                    let clear = when(
                        &format!("(is In {site} {})", remembered(&name)),
                        &format!("(forget Value \"{name}\" {site})"),
                    );
                    choose(&condition, &format!("(remember Value \"{name}\" {site} unique:True)"), &clear)
                })
            }
            Instruction::Add(add) => self.add(add),
        }
    }

    fn effect_of(&self, instruction: &Instruction) -> Option<Effect> {
        Some(match *instruction {
            Instruction::Capture(_) => Effect::Capture,
            Instruction::Flip(_) => Effect::Flip,
            Instruction::ChangeOwner(_) => Effect::ChangeOwner(self.view.player),
            Instruction::ChangeType(kind, _) => Effect::ChangeType(kind),
            Instruction::Create(owner, kind, _) => Effect::Create(owner.unwrap_or(self.view.player), kind),
            _ => return None,
        })
    }

    fn on_place(&self, places: &[Place], effect: impl FnOnce(&str) -> String) -> String {
        let site = self.place(places);
        when(
            &if let Place::Step(_) = places[0] { format!("(>= {site} 0)") } else { is_running() },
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

    fn queue(&mut self, places: &[Place], effects: &[Effect]) -> String {
        let codes: Vec<_> = effects.iter().map(|&effect| self.code_of(effect)).collect();
        let note = |site: &str| match common(&codes) {
            Some(code) => plus(site, code),
            None => format!(
                "(+ {site} {})",
                self.by_pass(|_| codes.iter().map(|&code| Some(code as usize)).collect())
            ),
        };
        self.on_place(places, |site| remember(NOTES, note(site)))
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
        let (has_chains, promotes) = (!self.writer.needs.continuations.is_empty(), self.promotes);
        let record = together([
            remember(FIRST_NOTES, var(FIRST_NOTE)),
            remember(END_NOTES, length_of(NOTES)),
            when(&boolean(promotes), &remember(PROMOTIONS, format!("(+ (value) {promoted})"))),
            when(&boolean(has_chains), &remember(CONTINUATIONS, "#1")),
        ]);
        let choices_parameter = 1 + usize::from(has_chains);
        let record =
            if promotes { format!("(forEach Value (array #{choices_parameter}) {record})") } else { record };
        let legs =
            together([stored_legs, when(&self.has_leg(), &remember(NOTES, self.leg_note(add.is_copy)))]);
        let forget_legs = self.forget_legs().filter(|_| rules.options.discard_cascades).unwrap_or_default();
        let steps = [
            when(&or([self.has_leg(), has_stored_leg]), &in_order([legs, record])),
            together([
                set_var(FIRST_NOTE, length_of(NOTES)),
                set_var(FROM, self.start()),
                set_var(TO, -1),
                forget_legs,
            ]),
        ];
        let comment =
            "Notes a move. Its arguments, if any, say how its chain goes on and what it may promote to.";
        let continuation = self.writer.continuation_number(add.continuation).to_string();
        let arguments = [has_chains.then_some(&*continuation), promotes.then_some(&*choices)];
        let arguments: Vec<_> = arguments.into_iter().flatten().collect();
        self.writer.define("AddMove", comment, &when(&is_running(), &in_order(steps)), &arguments)
    }
}
