//! Data-flow checks of a block: flags that are read before they are set, and effects after the last `add`.

use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, did_you_mean, shortened};
use zrf_syntax::ast::{Block, Condition, Instruction, Name, Statement, Test};

use super::{
    Code,
    candidates::{Candidates, Site},
};

type Flags<'a> = FxHashSet<&'a str>;

pub(super) fn check(block: &Block, candidates: &mut Candidates) {
    let mut flow = Flow { block, candidates };
    flow.position_flags();
    flow.flags(&block.body, &mut Flags::default(), &Flags::default());
    if block.statements().any(Statement::is_add) {
        flow.effects(&block.body, false);
    }
}

struct Flow<'a, 'd> {
    block: &'a Block,
    candidates: &'d mut Candidates,
}

impl<'a> Flow<'a, '_> {
    /// `set` has the flags that some path to here has set, and `looped` those that an earlier iteration may have.
    fn flags(&mut self, body: &'a [Statement], set: &mut Flags<'a>, looped: &Flags<'a>) {
        for statement in body {
            for condition in statement.atomic_conditions() {
                if let Condition::Flag(name) = condition
                    && !set.contains(name.as_str())
                {
                    self.unset(name, "flag", flags_set_in(&self.block.body));
                }
            }
            match &statement.instruction {
                Instruction::SetFlag(name, _) => _ = set.insert(name.as_str()),
                Instruction::If(_, then, otherwise) => {
                    // The condition may be what keeps the first iteration out of a branch.
                    let before: Flags = set.union(looped).copied().collect();
                    for branch in [then, otherwise] {
                        self.flags(branch, &mut before.clone(), looped);
                        set.extend(flags_set_in(branch));
                    }
                }
                Instruction::While(_, body) => {
                    self.flags(body, set, &flags_set_in(body).chain(looped.iter().copied()).collect());
                }
                _ => {}
            }
        }
    }

    /// Position flags do start as false, so only a test of one that none of its blocks sets is reported.
    fn position_flags(&mut self) {
        let set = self.block.statements().filter_map(|statement| match &statement.instruction {
            Instruction::SetPositionFlag(name, ..) => Some(name.as_str()),
            _ => None,
        });
        let set: Flags = set.collect();
        for condition in self.block.statements().flat_map(Statement::atomic_conditions) {
            if let Condition::Test(Test::PositionFlag(name), _) = condition {
                match set.contains(name.as_str()) {
                    true => self.candidates.clear(Code::UnsetFlag, Site::text(name.span())),
                    false => self.unset(name, "position flag", set.iter().copied()),
                }
            }
        }
    }

    fn unset(&mut self, name: &Name, noun: &str, others: impl Iterator<Item = &'a str>) {
        self.candidates.flag(Code::UnsetFlag, Site::text(name.span()), || {
            let advice = did_you_mean(name.as_str(), others)
                .unwrap_or_else(|| "a flag does not last from one block to the next; set it first".into());
            Error::invalid(format!("the {noun} `{}` is read before it is set", shortened(name.as_str())))
                .at(name.span(), "false here")
                .advice(advice)
        });
    }

    /// Checks the effects in `body`, backwards. Returns whether an `add` can run in it or after it.
    fn effects(&mut self, body: &[Statement], mut add_follows: bool) -> bool {
        use Instruction::*;
        for Statement { span, instruction, .. } in body.iter().rev() {
            match instruction {
                Add(..) => add_follows = true,
                If(_, then, otherwise) => {
                    add_follows = self.effects(then, add_follows) | self.effects(otherwise, add_follows);
                }
                While(_, body) => {
                    add_follows =
                        self.effects(body, add_follows || Statement::within(body).any(Statement::is_add));
                }
                Capture(_) | Flip(_) | ChangeOwner(_) | ChangeType(..) | Create(_) | SetAttribute(..) => {
                    self.candidates.record(
                        Code::LateEffect,
                        Site::in_block(span, &self.block.span),
                        !add_follows,
                        || {
                            Error::invalid("an effect is queued after the last `add`")
                                .at(span, "no move has this effect")
                                .hint("an effect belongs to the next `add`; put it before that")
                        },
                    );
                }
                _ => {}
            }
        }
        add_follows
    }
}

fn flags_set_in(body: &[Statement]) -> impl Iterator<Item = &str> {
    Statement::within(body).filter_map(|statement| match &statement.instruction {
        Instruction::SetFlag(name, _) => Some(name.as_str()),
        _ => None,
    })
}
