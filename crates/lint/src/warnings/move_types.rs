//! Move types that are asked for, and that no block has.

use std::collections::BTreeSet;

use zrf_base::diagnostic::{Error, did_you_mean, shortened};
use zrf_rules::Rules;
use zrf_syntax::{
    Sections,
    ast::{AddKind, Condition, Instruction, Name, Place, Test},
};

use super::{
    Code,
    candidates::{Candidates, Site},
};

pub(super) fn check(rules: &Rules, sections: &Sections, candidates: &mut Candidates) {
    let names = &rules.names;
    let known: BTreeSet<_> =
        sections.blocks().filter_map(|block| Some(block.move_type.as_ref()?.as_str())).collect();
    let mut record = |name: &Name, effect: &str| {
        candidates.record(
            Code::UnknownMoveType,
            Site::text(name.span()),
            !known.contains(name.as_str()),
            || {
                let others = names.players.iter().chain(names.pieces.iter());
                Error::invalid(format!("no block has the move type `{}`", shortened(name.as_str())))
                    .at(name.span(), effect)
                    .advice(did_you_mean(name.as_str(), known.iter().copied().chain(others)))
            },
        );
    };
    // In some places a type that no block has is a known idiom. There only a likely typo is reported.
    let is_typo = |name: &&Name| {
        did_you_mean(name.as_str(), known.iter().copied().chain(names.pieces.iter())).is_some()
    };
    if let Some((lowest, others)) = sections.priorities.split_last() {
        let has_untyped = !others.is_empty() && sections.blocks().any(|block| block.move_type.is_none());
        let lowest =
            Some(lowest).filter(|name| !has_untyped || known.contains(name.as_str()) || is_typo(name));
        others.iter().chain(lowest).for_each(|name| record(name, "so this priority does nothing"));
    }
    for turn in &sections.turn_order.turns {
        match &turn.arguments[..] {
            [owner] if names.players.get(owner.as_str()).is_some() => {}
            [name] | [_, name] => record(name, "so this turn has no move"),
            _ => {}
        }
    }
    for statement in sections.blocks().flat_map(|block| block.statements()) {
        if let Instruction::Add(AddKind::Partial | AddKind::CopyPartial, words) = &statement.instruction
            && let Some(name) = words.last().filter(|word| names.pieces.get(word.as_str()).is_none())
            && (words.len() == 1 || known.contains(name.as_str()) || is_typo(&name))
        {
            record(name, "so the move never goes on");
        }
        for condition in statement.atomic_conditions() {
            let name = match condition {
                Condition::Test(Test::Attacked(Some(name)) | Test::Defended(Some(name)), _) => name,
                Condition::Test(Test::Attacked(None) | Test::Defended(None), Some(Place::Named(name)))
                    if names.directions.get(name.as_str()).is_none()
                        && names.squares.get(name.as_str()).is_none() =>
                {
                    name
                }
                _ => continue,
            };
            record(name, "so this test is never true");
        }
    }
}
