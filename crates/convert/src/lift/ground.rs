//! Every way in which a live block adds a move, with the scaffolding taken out.

use std::collections::BTreeSet;

use smallvec::SmallVec;
use zrf_base::Budget;
use zrf_definition::formats::Loss;
use zrf_engine::ground::{self, Atom, Class, Colours, Fuel, GroundMove, Grounder, Node, Usage};
use zrf_rules::{
    PieceType, Rules, Square,
    interpreter::Piece,
    program::{Block, Continuation},
};

use crate::bridge::Bridge;

/// For one move from one square.
const MOST_NODES: usize = 4_000;
const MOST_MOVES: usize = 600_000;

#[derive(Clone)]
pub(super) struct Grounded<'r> {
    pub block: &'r Block,
    /// Its attributes are left open.
    pub mover: Piece,
    pub start: Square,
    pub is_drop: bool,
    pub legs: SmallVec<[(Square, Square); 2]>,
    pub promotions: &'r [PieceType],
    pub is_copy: bool,
    pub continuation: Option<Continuation>,
    pub way: ground::Path,
}

pub(super) fn moves<'r>(
    rules: &'r Rules,
    usage: &Usage,
    bridge: &Bridge,
    budget: Budget,
    losses: &mut Vec<Loss>,
) -> Option<Vec<Grounded<'r>>> {
    let (mut grounder, mut found, mut hopeless) = (Grounder::new(rules), Vec::new(), BTreeSet::new());
    let mark = rules.chain_mark();
    let is_dropped = |square| bridge.cells[square].is_none();
    for (block, mover, start, is_drop) in usage.runs(rules) {
        (!budget.is_spent()).then_some(())?;
        if is_dropped(start) && !is_drop
            || !bridge.kinds.contains_key(&block.move_type)
            || hopeless.contains(&std::ptr::from_ref(block))
        {
            continue;
        }
        // What is known of other squares is left aside, so that the tests stay as their author meant them.
        let known = |square, class: Class| match is_dropped(square) {
            _ if mark.is_some_and(|mark| class == Class::Attribute(mark)) => Some(false),
            true => usage.occupancy.answer(square, class, mover.owner, rules),
            false => class.of_mover(mover, rules).filter(|_| square == start && !is_drop),
        };
        let before = found.len();
        let is_whole =
            grounder.unroll(block, mover.owner, start, &known, &mut { Fuel::BLOCK }).and_then(|root| {
                let diagrams = &mut grounder.diagrams;
                let root = diagrams.without_effects(root, is_dropped);
                diagrams.common_paths(root).into_iter().try_for_each(|(wanted, shared)| {
                    let (slice, GroundMove { legs, add }) =
                        (diagrams.only_step(root, wanted), diagrams.step(wanted));
                    let (promotions, is_copy, continuation) =
                        (&*add.promotions, add.is_copy, add.continuation);
                    let mut keep = |way: &ground::Path| {
                        let (legs, way) = (legs.clone(), way.clone());
                        found.push(Grounded {
                            block,
                            mover,
                            start,
                            is_drop,
                            legs,
                            promotions,
                            is_copy,
                            continuation,
                            way,
                        });
                        (found.len() < MOST_MOVES).then_some(())
                    };
                    if mark.is_some_and(|mark| block.may_set(mark)) {
                        return keep(&shared);
                    }
                    let is_wanted = |node| matches!(node, Node::Add { step, .. } if step == wanted);
                    diagrams.paths(
                        slice,
                        MOST_NODES,
                        |way, node| if is_wanted(node) { keep(way) } else { Some(()) },
                    )
                })
            });
        if is_whole.is_none() {
            found.truncate(before);
            found.retain(|one| !std::ptr::eq(one.block, block));
            hopeless.insert(std::ptr::from_ref(block));
            losses.push(Loss::of_move(
                &rules.names.pieces[mover.kind],
                "it depends on too many squares at once",
                &block.span,
            ));
        }
    }
    Some(found)
}

impl Grounded<'_> {
    /// Whether a square may hold this, for all that the way asks of it.
    pub fn allows(&self, square: Square, content: Option<Piece>, rules: &Rules) -> bool {
        let colour = content.map_or(Colours::EMPTY, |piece| {
            if piece.owner == self.mover.owner { Colours::FRIEND } else { Colours::ENEMY }
        });
        let agrees = |&(atom, answer): &(Atom, bool)| match atom {
            Atom::Holds(own, class) if own == square => class.has(content, self.mover.owner, rules) == answer,
            _ => true,
        };
        self.way.colours_of(square).includes(colour) && self.way.others.iter().all(agrees)
    }

    /// Whether each square that it asks about can ever hold what it asks for.
    pub fn is_live(&self, usage: &Usage, rules: &Rules) -> bool {
        let is_open = |&(square, _): &(Square, Colours)| {
            usage.occupancy.contents(square).any(|content| self.allows(square, content, rules))
        };
        self.way.colours.iter().all(is_open)
    }
}
