//! Finds blocks that never add a move, or that set an attribute on an empty square, from their ground rules.

use std::sync::Arc;

use zrf_base::diagnostic::{Error, shortened};
use zrf_engine::ground::{Class, Colours, Fuel, GroundMove, GroundRules, Node, Path};
use zrf_rules::{
    Attribute, Id, PieceType, Rules, Square,
    interpreter::{Effect, Piece},
    program::Block,
};
use zrf_syntax::{Sections, ast};

use super::{
    Code,
    candidates::{Candidates, Site},
    reachability::Reachability,
};

/// A decision diagram with more nodes than this is assumed to add a move.
pub(super) const MAX_FOLLOWED_NODES: usize = 500;

pub(super) fn check(
    rules: &Arc<Rules>,
    sections: &Sections,
    reachability: &Reachability,
    budget: &mut Fuel,
    candidates: &mut Candidates,
) {
    let mut checker =
        BlockChecker { rules, reachability, ground: GroundRules::new(rules.clone()), budget, candidates };
    for (index, written) in sections.pieces.iter().enumerate() {
        let kind = PieceType::from_index(index);
        let movers = || rules.roles.ids().filter(|&owner| rules.roles[owner].pieces_move);
        let at = |owner, square| (Piece::new(rules, owner, kind), square);
        let starts =
            movers().flat_map(|owner| rules.board.live_squares().map(move |square| at(owner, square)));
        let starts: Vec<_> =
            starts.filter(|&(piece, square)| reachability.may_stand(piece.owner, kind, square)).collect();
        for (block, source) in rules.pieces[kind].moves.iter().zip(&written.moves) {
            checker.block(
                BlockUse { block, source, piece: written, is_drop: false, is_meant_to_run: false },
                starts.iter().copied(),
            );
        }
        let is_stored = movers().any(|owner| reachability.may_be_in_store(owner, kind));
        let is_meant_to_run =
            is_stored || rules.setup.iter().all(|placed| placed.in_store == 0) && written.moves.is_empty();
        for (drop, source) in rules.pieces[kind].drops.iter().zip(&written.drops) {
            let owners = movers().filter(|&owner| reachability.may_be_in_store(owner, kind));
            let starts = owners
                .flat_map(|owner| drop.starts(&rules.board, owner).map(move |square| at(owner, square)));
            checker.block(
                BlockUse { block: &drop.block, source, piece: written, is_drop: true, is_meant_to_run },
                starts,
            );
        }
    }
}

/// A block, both resolved and as written.
#[derive(Clone, Copy)]
struct BlockUse<'r> {
    block: &'r Block,
    source: &'r ast::Block,
    piece: &'r ast::Piece,
    is_drop: bool,
    /// Whether it is a fault that the block has no square to start from.
    is_meant_to_run: bool,
}

struct BlockChecker<'r, 'w> {
    rules: &'r Rules,
    reachability: &'r Reachability<'r>,
    ground: GroundRules,
    budget: &'w mut Fuel,
    candidates: &'w mut Candidates,
}

impl<'r> BlockChecker<'r, '_> {
    fn block(&mut self, block_use: BlockUse<'r>, starts: impl Iterator<Item = (Piece, Square)>) {
        let span = &block_use.block.span;
        let (call, text, mut starts) = (Site::call(span), Site::text(span), starts.peekable());
        // A piece that this variant does not use says nothing for or against its blocks.
        let has_no_start = starts.peek().is_none();
        if has_no_start && !block_use.is_meant_to_run || self.candidates.is_cleared(Code::Scaffolding, &call)
        {
            return;
        }
        let has_add = block_use.source.statements().any(ast::Statement::is_add);
        if has_add
            && !is_switched_off(block_use.source)
            && starts.any(|(piece, start)| self.may_add(block_use, piece, start))
        {
            self.candidates.clear(Code::Scaffolding, call);
            return self.candidates.clear(Code::DeadBlock, text);
        }
        let piece = shortened(block_use.piece.name.as_str());
        let warning = || Error::invalid(format!("a block of `{piece}` can never add a move"));
        // A macro is often called for every direction, though some do not fit. Only one that never adds is a bug.
        self.candidates.flag(Code::Scaffolding, call, || warning().at(span, ""));
        if !self.is_deliberate(block_use) {
            let cause = if !has_add {
                "it has no `add`"
            } else if has_no_start {
                "nobody who has the piece `off` the board has a square to drop it on"
            } else {
                "wherever the piece can be, it leaves the board or fails a test"
            };
            self.candidates.flag(Code::DeadBlock, text, || warning().at(span, cause));
        }
    }

    fn may_add(&mut self, block_use: BlockUse<'r>, piece: Piece, start: Square) -> bool {
        let (rules, occupancy) = (self.rules, self.reachability.occupancy.as_ref());
        let known = |square: Square, class: Class| {
            let own = class.of_mover(piece, rules).filter(|_| square == start && !block_use.is_drop);
            own.or_else(|| occupancy?.answer(square, class, piece.owner, rules))
        };
        let granted = self.budget.0.min(Fuel::BLOCK.0);
        let mut budget = Fuel(granted);
        let root = self.ground.unroll(block_use.block.id, piece.owner, start, &known, &mut budget);
        self.budget.0 -= granted - budget.0;
        let Some(root) = root else { return true };

        let (diagrams, mut adds, mut lost) = (self.ground.diagrams(), false, None);
        let is_complete = diagrams.paths(root, MAX_FOLLOWED_NODES, |path, node| {
            if let Node::Add { step, .. } = node {
                adds = true;
                lost = lost
                    .or_else(|| lost_attribute(path, diagrams.ground_move(step), block_use.is_drop, &known));
            }
            Some(())
        });
        if let Some((attribute, square)) = lost {
            self.report_lost(block_use, attribute, start, square);
        }
        adds || is_complete.is_none()
    }

    /// Authors write blocks that cannot move to make Zillions value a piece, or to fill a section.
    fn is_deliberate(&self, BlockUse { source, piece, .. }: BlockUse) -> bool {
        let is_hidden = |statement: &ast::Statement| match &statement.instruction {
            ast::Instruction::Step(place) => {
                self.rules.names.squares.get(place.name().as_str()).is_some_and(|square| {
                    self.rules.presentation.is_hidden(square) || !self.rules.is_on_board(square)
                })
            }
            _ => false,
        };
        let is_doubled = |pair: &[ast::Statement]| pair.iter().all(|one| one.span.text() == "add");
        piece.is_dummy
            || source.body.windows(2).any(is_doubled)
            || source.body.is_empty()
            || is_switched_off(source)
            || source.body.iter().any(is_hidden)
    }

    fn report_lost(&mut self, block_use: BlockUse, attribute: Attribute, start: Square, square: Square) {
        let names = &self.rules.names;
        let name = &names.attributes[attribute];
        let sets = block_use.source.statements().filter(|statement| {
            matches!(&statement.instruction, ast::Instruction::SetAttribute(set, _) if set.as_str() == name)
        });
        let (span, label) = match sets.collect::<Vec<_>>()[..] {
            [only] => (&only.span, "no piece gets it"),
            _ => (&block_use.block.span, "by a `set-attribute` in this block"),
        };
        let (piece, start, square) =
            (block_use.piece.name.as_str(), &names.squares[start], &names.squares[square]);
        let warning =
            Error::invalid(format!("the attribute `{}` is set on an empty square", shortened(name)))
                .at(span, label)
                .advice(format!(
                    "it goes to what stands on the cursor's square after the move\n\
                 when the {} starts on {start}, that is {square}, which is then empty",
                    shortened(piece)
                ));
        self.candidates.warn(Code::AttributeOnEmpty, warning);
    }
}

/// Whether a `(verify false)` comes before any `add`.
fn is_switched_off(block: &ast::Block) -> bool {
    let mut start = block
        .body
        .iter()
        .take_while(|&one| !ast::Statement::within(std::slice::from_ref(one)).any(ast::Statement::is_add));
    start.any(|statement| {
        matches!(&statement.instruction, ast::Instruction::Verify(test) if matches!(**test, ast::Condition::Constant(false)))
    })
}

/// An attribute that a move sets only on squares that are sure to be empty after it.
///
/// A test whose answer is `known` beforehand leaves no trace on the path.
fn lost_attribute(
    path: &Path,
    step: &GroundMove,
    is_drop: bool,
    known: &dyn Fn(Square, Class) -> Option<bool>,
) -> Option<(Attribute, Square)> {
    let is_empty = |square: Square| {
        let is_filled = step.legs.iter().any(|&(_, to)| to == square)
            || path.effects.iter().any(|&(on, effect)| on == square && matches!(effect, Effect::Create(..)));
        let is_left = !is_drop && !step.add.is_copy && step.legs.iter().any(|&(from, _)| from == square);
        !is_filled
            && (is_left
                || path.colours_of(square) == Colours::EMPTY
                || known(square, Class::Empty) == Some(true))
    };
    let sets = path.effects.iter().filter_map(|&(square, effect)| match effect {
        Effect::SetAttribute(attribute, _) => Some((attribute, square)),
        _ => None,
    });
    sets.clone()
        .find(|&(attribute, _)| sets.clone().all(|(other, square)| other != attribute || is_empty(square)))
}
