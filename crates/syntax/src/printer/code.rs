//! Prints a block as the body of a macro, with a parameter for each direction and square in it.

use indexmap::IndexSet;
use zrf_rules::{
    Flag, GoTarget, Vocabulary,
    program::{Add, Block, Condition, Instruction, Place, Test},
};

use super::{BlockKind, Printer, form, list, step_text};

pub(super) struct Template<'r> {
    /// The instructions, without the parentheses around the block.
    pub body: String,
    /// The values of `$1`, `$2` and so on.
    pub arguments: Vec<&'r str>,
}

pub(super) fn template<'r>(printer: &mut Printer<'r>, block: &Block, kind: BlockKind) -> Template<'r> {
    let mut code = CodePrinter {
        names: &printer.rules.names,
        printer,
        arguments: IndexSet::new(),
        flags: IndexSet::new(),
        position_flags: IndexSet::new(),
    };
    let mut items = Vec::new();
    match (kind, block.body.first()) {
        (BlockKind::Drop(Some(region)), _) => items.push(code.literal(code.printer.region(region))),
        // A square at the very start would be read as the drop's region.
        (BlockKind::Drop(None), Some(Instruction::MoveCursor(Place::Square(_)))) => {
            items.push(list("verify", ["true"]));
        }
        _ => {}
    }
    items.extend(code.instructions(&block.body));
    Template { body: items.join(" "), arguments: code.arguments.into_iter().collect() }
}

struct CodePrinter<'p, 'r> {
    printer: &'p mut Printer<'r>,
    names: &'r Vocabulary,
    arguments: IndexSet<&'r str>,
    flags: IndexSet<Flag>,
    position_flags: IndexSet<Flag>,
}

impl<'r> CodePrinter<'_, 'r> {
    fn parameter(&mut self, argument: &'r str) -> String {
        format!("${}", self.arguments.insert_full(argument).0 + 1)
    }

    /// A name that stays in the macro's body, unless expansion would change it there.
    fn literal(&mut self, name: &'r str) -> String {
        if name.contains('$') { self.parameter(name) } else { name.into() }
    }

    /// The cursor is written as nothing.
    fn place(&mut self, place: Place) -> Option<String> {
        match place {
            Place::Cursor => None,
            Place::Square(square) => Some(self.parameter(&self.names.squares[square])),
            Place::Step(step) => {
                let direction = self.printer.use_direction(step);
                Some(step_text(step, &self.parameter(direction)))
            }
        }
    }

    /// A keyword whose last argument is a place.
    fn form_at(&mut self, keyword: &str, mut arguments: Vec<String>, place: Place) -> String {
        arguments.extend(self.place(place));
        form(keyword, arguments)
    }

    fn instructions(&mut self, instructions: &[Instruction]) -> Vec<String> {
        instructions.iter().map(|instruction| self.instruction(instruction)).collect()
    }

    fn instruction(&mut self, instruction: &Instruction) -> String {
        let names = self.names;
        match instruction {
            Instruction::If(branches) => {
                let mut parts = vec![self.condition(&branches.condition)];
                parts.extend(self.instructions(&branches.then));
                if !branches.otherwise.is_empty() {
                    parts.push("else".into());
                    parts.extend(self.instructions(&branches.otherwise));
                }
                list("if", parts)
            }
            Instruction::While(repeated) => {
                let mut parts = vec![self.condition(&repeated.condition)];
                parts.extend(self.instructions(&repeated.body));
                list("while", parts)
            }
            Instruction::MoveCursor(place) => self.place(*place).unwrap_or_default(),
            Instruction::Go(GoTarget::Mark) => "back".into(),
            Instruction::Go(GoTarget::From) => "(go from)".into(),
            Instruction::Go(GoTarget::To) => "(go to)".into(),
            Instruction::Go(GoTarget::LastFrom) => "(go last-from)".into(),
            Instruction::Go(GoTarget::LastTo) => "(go last-to)".into(),
            Instruction::Verify(condition) => list("verify", [self.condition(condition)]),
            Instruction::From => "from".into(),
            Instruction::To => "to".into(),
            Instruction::Cascade => "cascade".into(),
            Instruction::Mark(place) => self.form_at("mark", Vec::new(), *place),
            Instruction::Capture(place) => self.form_at("capture", Vec::new(), *place),
            Instruction::Flip(place) => self.form_at("flip", Vec::new(), *place),
            Instruction::ChangeOwner(place) => self.form_at("change-owner", Vec::new(), *place),
            Instruction::ChangeType(piece, place) => {
                let piece = self.literal(&names.pieces[*piece]);
                self.form_at("change-type", vec![piece], *place)
            }
            Instruction::Create(owner, piece, place) => {
                let mut arguments = Vec::from_iter(owner.map(|owner| self.literal(&names.players[owner])));
                arguments.push(self.literal(&names.pieces[*piece]));
                self.form_at("create", arguments, *place)
            }
            Instruction::SetAttribute(attribute, value) => {
                list("set-attribute", [self.literal(&names.attributes[*attribute]), self.condition(value)])
            }
            Instruction::SetFlag(flag, value) => {
                list("set-flag", [flag_name(&mut self.flags, *flag), self.condition(value)])
            }
            Instruction::SetPositionFlag(flag, value, place) => {
                let arguments = vec![flag_name(&mut self.position_flags, *flag), self.condition(value)];
                self.form_at("set-position-flag", arguments, *place)
            }
            Instruction::Add(add) => self.add(add),
        }
    }

    fn add(&mut self, add: &Add) -> String {
        let keyword = match (add.is_copy, add.continuation) {
            (false, None) => "add",
            (true, None) => "add-copy",
            (false, Some(_)) => "add-partial",
            (true, Some(_)) => "add-copy-partial",
        };
        let names = self.names;
        let promotions = add.promotions.iter().map(|&piece| &names.pieces[piece]);
        let move_type = add.continuation.and_then(|next| next.move_type).map(|id| &names.move_types[id]);
        form(keyword, promotions.chain(move_type).map(|name| self.literal(name)))
    }

    fn condition(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::Constant(value) => value.to_string(),
            Condition::And(operands) => list("and", operands.iter().map(|operand| self.condition(operand))),
            Condition::Or(operands) => list("or", operands.iter().map(|operand| self.condition(operand))),
            Condition::Flag(flag) => list("flag?", [flag_name(&mut self.flags, *flag)]),
            Condition::Test(test, place) => self.test("", *test, *place),
            Condition::Not(inner) => match **inner {
                Condition::Flag(flag) => list("not-flag?", [flag_name(&mut self.flags, flag)]),
                // An attribute's `not-` form might be the name of another attribute.
                Condition::Test(test, place) if !matches!(test, Test::Attribute(_)) => {
                    self.test("not-", test, place)
                }
                _ => list("not", [self.condition(inner)]),
            },
        }
    }

    /// `prefix` goes before the keyword.
    fn test(&mut self, prefix: &str, test: Test, place: Place) -> String {
        let names = self.names;
        let (keyword, argument) = match test {
            Test::Empty => ("empty?", None),
            Test::Friend => ("friend?", None),
            Test::Enemy => ("enemy?", None),
            Test::Neutral => ("neutral?", None),
            Test::OnBoard => ("on-board?", None),
            Test::Marked => ("marked?", None),
            Test::Predicate(_) => unreachable!("`print_rules` refuses predicates"),
            Test::LastFrom => ("last-from?", None),
            Test::LastTo => ("last-to?", None),
            Test::GoalPosition => ("goal-position?", None),
            Test::AdjacentToEnemy => ("adjacent-to-enemy?", None),
            Test::Piece(piece) => ("piece?", Some(self.literal(&names.pieces[piece]))),
            Test::InZone(zone) => ("in-zone?", Some(self.literal(&names.zones[zone]))),
            Test::Position(square) => ("position?", Some(self.parameter(&names.squares[square]))),
            Test::PositionFlag(flag) => ("position-flag?", Some(flag_name(&mut self.position_flags, flag))),
            Test::Attacked(only) => ("attacked?", only.map(|id| self.literal(&names.move_types[id]))),
            Test::Defended(only) => ("defended?", only.map(|id| self.literal(&names.move_types[id]))),
            Test::Attribute(attribute) => {
                let name = self.literal(&names.attributes[attribute]);
                return self.form_at(&name, Vec::new(), place);
            }
        };
        self.form_at(&format!("{prefix}{keyword}"), Vec::from_iter(argument), place)
    }
}

/// Flags are local to their block, and the rules keep no names for them. They are numbered as they appear, so that
/// blocks which differ only in those numbers share a macro.
fn flag_name(seen: &mut IndexSet<Flag>, flag: Flag) -> String {
    format!("flag-{}", seen.insert_full(flag).0 + 1)
}
