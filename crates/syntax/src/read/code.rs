//! Reads the instructions of move code.

use zrf_base::diagnostic::{Error, Result};

use super::{
    Reader,
    form::{self, Form},
};
use crate::{
    ast::{AddKind, Condition, Instruction, Landmark, Place, Statement},
    node::Node,
};

#[rustfmt::skip]
pub(crate) const INSTRUCTION_KEYWORDS: &[&str] = &[
    "verify", "if", "while", "go", "back", "mark", "from", "to", "cascade", "opposite",
    "capture", "flip", "change-owner", "change-type", "create",
    "set-attribute", "set-flag", "set-position-flag",
    "add", "add-copy", "add-partial", "add-copy-partial",
];

impl Reader<'_> {
    pub(super) fn statements(&mut self, nodes: &[Node]) -> Vec<Statement> {
        let mut statements = Vec::with_capacity(nodes.len());
        self.read_each(nodes, |reader, node| reader.statement(node, &mut statements));
        statements
    }

    fn statement(&mut self, node: &Node, out: &mut Vec<Statement>) -> Result<()> {
        // A macro that was written as a whole block brings its parentheses with it.
        if let Some(group @ [first, ..]) = node.items()
            && first.items().is_some()
        {
            out.extend(self.statements(group));
            return Ok(());
        }
        let mut form = Form::of(node, "an instruction")?;
        let instruction = match form.keyword() {
            "if" => self.conditional(&mut form)?,
            "while" => Instruction::While(self.next_condition(&mut form)?, self.statements(form.rest())),
            "opposite" if !form.is_done() => {
                Instruction::Step(form::place(node).inspect(|_| _ = form.rest())?)
            }
            _ => self.simple_instruction(&mut form)?,
        };
        form.end()?;
        out.push(Statement { span: form.span.clone(), instruction });
        Ok(())
    }

    fn conditional(&mut self, form: &mut Form) -> Result<Instruction> {
        let condition = self.next_condition(form);
        let mut branches = form.rest().splitn(2, |node| node.name() == Some("else"));
        let mut branch = || self.statements(branches.next().unwrap_or_default());
        let (then, otherwise) = (branch(), branch());
        Ok(Instruction::If(condition?, then, otherwise))
    }

    /// Kept apart from the instructions that nest, to keep the stack frames of deep code small.
    #[inline(never)]
    fn simple_instruction(&mut self, form: &mut Form) -> Result<Instruction> {
        Ok(match form.keyword() {
            "verify" => Instruction::Verify(self.next_condition(form)?),
            "go" => Instruction::Go(target(form)?),
            "back" => Instruction::Go(Landmark::Mark),
            "mark" => Instruction::Mark(form.optional_place()?),
            "from" => Instruction::From,
            "to" => Instruction::To,
            "cascade" => Instruction::Cascade,
            "capture" => Instruction::Capture(form.optional_place()?),
            "flip" => Instruction::Flip(form.optional_place()?),
            "change-owner" => Instruction::ChangeOwner(form.optional_place()?),
            "change-type" => {
                Instruction::ChangeType(form.name("a piece")?, form.optional_place()?.map(Box::new))
            }
            "create" => {
                let words = [form.optional_place()?, form.optional_place()?, form.optional_place()?];
                Instruction::Create(words.into_iter().flatten().collect())
            }
            "set-attribute" => {
                Instruction::SetAttribute(form.name("an attribute")?, self.next_condition(form)?)
            }
            "set-flag" => Instruction::SetFlag(form.name("a flag")?, self.next_condition(form)?),
            "set-position-flag" => Instruction::SetPositionFlag(
                form.name("a flag")?,
                self.next_condition(form)?,
                form.optional_place()?.map(Box::new),
            ),
            "add" => Instruction::Add(AddKind::Plain, form.names("a piece")?),
            "add-copy" => Instruction::Add(AddKind::Copy, form.names("a piece")?),
            "add-partial" => Instruction::Add(AddKind::Partial, form.names("a piece or move type")?),
            "add-copy-partial" => Instruction::Add(AddKind::CopyPartial, form.names("a piece or move type")?),
            "else" => {
                return Err(Error::invalid("this `else` belongs to no `if`")
                    .at(form.head.span(), "")
                    .hint("`else` stands once, inside the list: `(if condition … else …)`"));
            }
            _ if form.is_done() => Instruction::Step(Place::Named(form.head.clone())),
            _ => return Err(self.unknown("instruction", form, INSTRUCTION_KEYWORDS)),
        })
    }

    fn next_condition(&mut self, form: &mut Form) -> Result<Box<Condition>> {
        self.condition(form.next("a condition")?).map(Box::new)
    }
}

fn target(form: &mut Form) -> Result<Landmark> {
    let what = "`from`, `to`, `mark`, `last-from` or `last-to`";
    let node = form.next(what)?;
    Ok(match form::unwrapped(node).name() {
        Some("from") => Landmark::From,
        Some("to") => Landmark::To,
        Some("mark") => Landmark::Mark,
        Some("last-from") => Landmark::LastFrom,
        Some("last-to") => Landmark::LastTo,
        _ => return Err(form::expected(what, node)),
    })
}
