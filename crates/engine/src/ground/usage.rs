//! Which moves of a rule set are live, and on which squares any move or goal depends.

use std::collections::{BTreeMap, BTreeSet};

use zrf_base::diagnostic::Span;
use zrf_rules::{
    Goal, MoveType, Pattern, PieceType, Player, Rules, Square, Table, Verdict, interpreter::Piece,
    program::Block,
};

use super::{Atom, Class, Fuel, Grounder, Node, NodeId, Occupancy, Scope};

pub struct Usage {
    pub occupancy: Occupancy,
    /// The squares on which some move or goal depends.
    pub needed: Table<Square, bool>,
    /// The places in `move-priorities` that have a live move.
    pub ranks: BTreeSet<usize>,
    pub trips: BTreeSet<Trip>,
    /// Where the live moves of each type put a piece down.
    pub targets: BTreeMap<Option<MoveType>, BTreeSet<Square>>,
    pub kinds: BTreeSet<PieceType>,
    /// Those that have a live move, with for whom.
    pub blocks: BTreeSet<(*const Block, Player)>,
}

/// The key leg of a live move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trip {
    pub owner: Player,
    pub kind: PieceType,
    pub from: Option<Square>,
    pub to: Square,
}

impl Usage {
    /// Fails with the block at which a budget or the time ran out, if it was at one.
    pub fn of<'r>(rules: &'r Rules, scope: Scope) -> Result<Self, Option<&'r Span>> {
        let occupancy = Occupancy::of(rules, scope)?;
        let time = scope.time;
        let squares = || rules.names.squares.ids();
        let pieces = |square| occupancy.contents(square).flatten();
        let mut usage = Self {
            occupancy: occupancy.clone(),
            needed: squares().map(|square| pieces(square).any(|piece| is_in_goal(rules, piece))).collect(),
            ranks: BTreeSet::new(),
            trips: BTreeSet::new(),
            targets: BTreeMap::new(),
            blocks: BTreeSet::new(),
            kinds: squares().flat_map(pieces).map(|piece| piece.kind).collect(),
        };
        let (mut grounder, mut roots) = (Grounder::new(rules), BTreeSet::new());
        for (block, piece, start, is_drop) in
            runs(rules, &occupancy).into_iter().filter(|run| !(scope.omits)(run.0))
        {
            (!time.is_spent()).then_some(()).ok_or(&block.span)?;
            let known = |square, class: Class| {
                let own = class.of_mover(piece, rules).filter(|_| square == start && !is_drop);
                own.or_else(|| occupancy.answer(square, class, piece.owner, rules))
            };
            let root = grounder
                .unroll(block, piece.owner, start, &known, &mut { Fuel::BLOCK })
                .ok_or(&block.span)?;
            for step in grounder.diagrams.common_paths(root).into_keys() {
                let legs = &grounder.diagrams.step(step).legs;
                let &(from, to) = legs
                    .iter()
                    .find(|(from, to)| is_drop || from != to)
                    .or(legs.first())
                    .ok_or(&block.span)?;
                let from = (!is_drop).then_some(from);
                usage.trips.insert(Trip { owner: piece.owner, kind: piece.kind, from, to });
                usage.targets.entry(block.move_type).or_default().insert(to);
                usage.ranks.insert(rules.rank(block.move_type));
                for end in [from, Some(to), from.and(Some(start))].into_iter().flatten() {
                    usage.needed[end] = true;
                }
                roots.insert(root);
                usage.blocks.insert((block, piece.owner));
            }
        }
        while usage.follow_needs(&mut grounder, &roots) {
            (!time.is_spent()).then_some(()).ok_or(None)?;
        }
        // A square that never changes tells nothing, unless a move is known by it or a check falls on it.
        let ends: BTreeSet<_> =
            usage.trips.iter().flat_map(|trip| [trip.from, Some(trip.to)]).flatten().collect();
        let is_royal = |piece: Piece| rules.roles[piece.owner].royal.contains(&piece.kind);
        let is_fixed = |&square: &Square| occupancy.contents(square).count() == 1 && !ends.contains(&square);
        for square in squares().filter(is_fixed).filter(|&square| !pieces(square).any(is_royal)) {
            usage.needed[square] = false;
        }
        Ok(usage)
    }

    /// Each live block with each piece and square for which it can run, and whether as a drop.
    pub fn runs<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = (&'r Block, Piece, Square, bool)> {
        runs(rules, &self.occupancy)
            .into_iter()
            .filter(|&(block, piece, ..)| self.blocks.contains(&(block, piece.owner)))
    }

    /// Adds the squares that decide what happens on needed ones, and tells whether there were any.
    fn follow_needs(&mut self, grounder: &mut Grounder, roots: &BTreeSet<NodeId>) -> bool {
        let (before, diagrams) = (self.needed.clone(), &mut grounder.diagrams);
        for &root in roots {
            let root = diagrams.without_effects(root, |square| !before[square]);
            for id in diagrams.below(root) {
                match diagrams[id] {
                    Node::Test { atom: Atom::Holds(square, _), .. } => self.needed[square] = true,
                    Node::Add { step, .. } => {
                        let arriving = diagrams.step(step).legs.iter().filter(|&&(_, to)| before[to]);
                        arriving.for_each(|&(from, _)| self.needed[from] = true);
                    }
                    _ => {}
                }
            }
        }
        self.needed != before
    }
}

/// Each block with each piece and square for which it can run, and whether as a drop.
fn runs<'r>(rules: &'r Rules, occupancy: &Occupancy) -> Vec<(&'r Block, Piece, Square, bool)> {
    let mut runs = Vec::new();
    for owner in rules.roles.ids().filter(|&owner| rules.roles[owner].pieces_move) {
        for start in rules.board.live_squares() {
            let own = occupancy.contents(start).flatten().filter(|piece| piece.owner == owner);
            for kind in own.map(|piece| piece.kind).collect::<BTreeSet<_>>() {
                let piece = Piece::new(rules, owner, kind);
                runs.extend(rules.pieces[kind].moves.iter().map(|block| (block, piece, start, false)));
            }
        }
        for kind in rules.pieces.ids().filter(|&kind| occupancy.may_be_in_store(owner, kind)) {
            for drop in &rules.pieces[kind].drops {
                let piece = Piece::new(rules, owner, kind);
                runs.extend(drop.starts(&rules.board, owner).map(|start| (&drop.block, piece, start, true)));
            }
        }
    }
    runs
}

fn is_in_goal(rules: &Rules, piece: Piece) -> bool {
    let is_counted = |kind: &Option<PieceType>| kind.is_none_or(|kind| kind == piece.kind);
    rules.end_conditions.iter().any(|condition| {
        let mut is_named = condition.verdict == Verdict::Count && rules.is_side(piece.owner);
        condition.goal.for_each_leaf(&mut |leaf| {
            is_named |= match leaf {
                Goal::Checkmated(kinds) | Goal::Captured(kinds) => kinds.contains(&piece.kind),
                Goal::PiecesRemaining(_, kind) => {
                    is_counted(kind) && condition.players.contains(&piece.owner)
                }
                Goal::TotalPieceCount(_, kind) => is_counted(kind),
                Goal::AbsoluteConfig(occupants, _) => occupants.iter().any(|item| item.piece == piece.kind),
                Goal::RelativeConfig(items) => items
                    .iter()
                    .any(|item| matches!(item, Pattern::Occupant(item) if item.piece == piece.kind)),
                _ => false,
            }
        });
        is_named
    })
}
