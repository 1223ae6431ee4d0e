//! Which last moves a rule set can tell from there being none.
//!
//! A capture en passant reads the last move, but only a double step changes its answer. So two moves that differ only
//! in being the last move are mostly as good as each other.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use zrf_engine::ground::{Atom, Fuel, GroundRules, Node, NodeId};
use zrf_rules::{Rules, Square};

/// Where a move starts and ends, as far as those are squares of this rule set.
type MoveEnds = [Option<Square>; 2];

pub struct LastMoveReaders {
    ground: GroundRules,
    /// For each square, the diagrams that ask whether the last move started or ended there. `None` if the last move
    /// matters in another way too.
    readers: Option<FxHashMap<Square, Vec<NodeId>>>,
    verdicts: FxHashMap<MoveEnds, bool>,
}

impl LastMoveReaders {
    pub fn new(rules: &Rules) -> Self {
        let mut ground = GroundRules::new(Arc::new(rules.clone()));
        let readers = (rules.repetition.chase.is_none() && !rules.options.stays_keep_last_move)
            .then(|| readers(rules, &mut ground))
            .flatten();
        Self { ground, readers, verdicts: FxHashMap::default() }
    }

    /// Whether any piece on any square may have other moves after this move than if there had been none.
    pub fn can_see(&mut self, ends: MoveEnds) -> bool {
        let Some(readers) = &self.readers else { return true };
        let diagrams = self.ground.diagrams_mut();
        *self.verdicts.entry(ends).or_insert_with(|| {
            let mut roots = ends.iter().flatten().filter_map(|square| readers.get(square)).flatten();
            roots.any(|&root| {
                let mut after = |[from, to]: MoveEnds| {
                    diagrams.with_answers(root, |atom| match atom {
                        Atom::LastFrom(square) => Some(from == Some(square)),
                        Atom::LastTo(square) => Some(to == Some(square)),
                        _ => None,
                    })
                };
                after(ends) != after([None, None])
            })
        })
    }
}

fn readers(rules: &Rules, ground: &mut GroundRules) -> Option<FxHashMap<Square, Vec<NodeId>>> {
    let (mut readers, mut fuel) = (FxHashMap::<_, Vec<_>>::default(), Fuel(Fuel::ANALYSIS.0 / 10));
    for block in rules.blocks().filter(|block| block.reads_last_move()) {
        for (owner, start) in
            rules.roles.ids().flat_map(|owner| rules.board.live_squares().map(move |start| (owner, start)))
        {
            let root = ground.unroll(block.id, owner, start, &|_, _| None, &mut fuel)?;
            for id in ground.diagrams().reachable(root) {
                if let Node::Test { atom: Atom::LastFrom(square) | Atom::LastTo(square), .. } =
                    ground.diagrams()[id]
                {
                    readers.entry(square).or_default().push(root);
                }
            }
        }
    }
    Some(readers)
}
