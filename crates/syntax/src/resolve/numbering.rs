//! Attributes and move types, numbered as Zillions numbers them in saved games.

use indexmap::IndexMap;
use zrf_base::{diagnostic::Result, limits};
use zrf_rules::{MoveType, Vocabulary};

use super::{Resolver, intern_within};
use crate::{
    Sections,
    ast::{AddKind, Instruction, Name, Statement},
};

impl Resolver<'_> {
    /// Declared attributes count backwards from the last. Those that are only ever set follow.
    pub(super) fn number_attributes(&mut self, sections: &Sections) -> Result<()> {
        let pieces = sections.layers.iter().flat_map(|layer| &layer.pieces);
        let declared = pieces.flat_map(|piece| &piece.attributes).map(|attribute| &attribute.name);
        let mut names: IndexMap<&str, &Name> = declared.rev().map(|name| (name.as_str(), name)).collect();
        for block in sections.blocks() {
            for_each_instruction(&block.body, &mut |instruction| {
                if let Instruction::SetAttribute(name, _) = instruction {
                    names.entry(name.as_str()).or_insert(name);
                }
            });
        }
        for (text, name) in names {
            intern_within(&mut self.names.attributes, text, name.span(), limits::ATTRIBUTES, "attributes")?;
        }
        Ok(())
    }

    /// The types of `move-priorities` come first, from the lowest. Those of the turn order follow.
    pub(super) fn number_priorities(&mut self, sections: &Sections) -> Vec<MoveType> {
        let lowest_first = sections.priorities.iter().rev();
        let mut priorities: Vec<_> =
            lowest_first.map(|name| self.names.move_types.intern(name.as_str())).collect();
        priorities.reverse();
        priorities
    }

    /// The other types come as they are mentioned, going through the pieces from the last.
    pub(super) fn number_move_types(&mut self, sections: &Sections) {
        let Vocabulary { move_types, pieces, .. } = &mut self.names;
        for block in sections.pieces.iter().rev().flat_map(|piece| piece.moves.iter().chain(&piece.drops)) {
            block.move_type.iter().for_each(|name| _ = move_types.intern(name.as_str()));
            for_each_instruction(&block.body, &mut |instruction| {
                if let Instruction::Add(AddKind::Partial | AddKind::CopyPartial, names) = instruction
                    && let Some(name) = names.last().filter(|name| pieces.get(name.as_str()).is_none())
                {
                    move_types.intern(name.as_str());
                }
            });
        }
    }
}

/// In the order in which Zillions numbers names: an `else` branch comes before its `then` branch.
fn for_each_instruction<'a>(statements: &'a [Statement], visit: &mut impl FnMut(&'a Instruction)) {
    for Statement { instruction, .. } in statements {
        visit(instruction);
        match instruction {
            Instruction::If(_, then, otherwise) => {
                for_each_instruction(otherwise, visit);
                for_each_instruction(then, visit);
            }
            Instruction::While(_, body) => for_each_instruction(body, visit),
            _ => {}
        }
    }
}
