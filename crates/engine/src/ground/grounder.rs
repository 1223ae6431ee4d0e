use rustc_hash::FxHashMap;
use zrf_rules::{Player, Rules, Square, program::Block};

use super::{Address, Class, Diagrams, Fuel, NodeId, Programs, Subject};

/// Unrolls blocks for an analysis, which unlike the fast engine has no code of its own for them.
pub struct Grounder<'r> {
    rules: &'r Rules,
    programs: Programs<'r>,
    code: FxHashMap<(*const Block, Player), Address>,
    pub diagrams: Diagrams<'r>,
}

impl<'r> Grounder<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, programs: Programs::default(), code: FxHashMap::default(), diagrams: Diagrams::new() }
    }

    /// `None` if the block is over budget. `known` answers what is the same in every position that matters.
    pub fn unroll(
        &mut self,
        block: &'r Block,
        owner: Player,
        start: Square,
        known: &dyn Fn(Square, Class) -> Option<bool>,
        budget: &mut Fuel,
    ) -> Option<NodeId> {
        let Self { rules, programs, code, diagrams } = self;
        let code = *code.entry((block, owner)).or_insert_with(|| programs.sketch(rules, block, owner));
        diagrams.unroll(rules, programs, Subject { code, owner, start, known }, budget)
    }
}
