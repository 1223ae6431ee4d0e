//! Over-approximates which pieces can ever be on which squares: an answer of "no" is certain.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use zrf_engine::ground::{GroundRules, Occupancy, Scope};
use zrf_rules::{PieceType, Player, Rules, Square, interpreter::Piece, program::Instruction};

pub(super) struct Reachability<'r> {
    rules: &'r Rules,
    /// The types in the setup, and those that their blocks name as results.
    kinds: FxHashSet<PieceType>,
    /// The same for each square, if the fuel was enough for that analysis.
    pub occupancy: Option<Occupancy>,
}

impl<'r> Reachability<'r> {
    pub fn of(rules: &'r Arc<Rules>, budget: usize) -> Self {
        let present = rules.setup.iter().filter(|placed| placed.in_store > 0 || !placed.squares.is_empty());
        let (mut open, mut kinds): (Vec<_>, _) =
            (present.map(|placed| placed.piece).collect(), FxHashSet::default());
        while let Some(kind) = open.pop() {
            if !kinds.insert(kind) {
                continue;
            }
            open.extend(rules.pieces[kind].captured_as.iter().map(|rule| rule.piece));
            // Sowing makes stacks of any height.
            let single = |kind: PieceType| rules.presentation.pieces[kind].stack.map(|(single, _)| single);
            if single(kind).is_some() {
                open.extend(rules.pieces.ids().filter(|&other| single(other) == single(kind)));
            }
            for instruction in rules.pieces[kind].blocks().flat_map(|block| block.instructions()) {
                match instruction {
                    Instruction::ChangeType(new, _) | Instruction::Create(_, new, _) => open.push(*new),
                    Instruction::Add(add) => open.extend(&add.promotions),
                    _ => {}
                }
            }
        }
        let occupancy = (budget > 0).then(|| {
            Occupancy::analyse(&mut GroundRules::new(rules.clone()), Scope { fuel: budget, ..Scope::USUAL })
                .ok()
        });
        Self { rules, kinds, occupancy: occupancy.flatten() }
    }

    pub fn has(&self, kind: PieceType) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether a square may hold something that is `wanted`, which must not ask about attributes.
    pub fn may_hold(&self, square: Square, wanted: impl Fn(Option<Piece>) -> bool) -> bool {
        if let Some(occupancy) = &self.occupancy {
            return occupancy.contents(square).any(wanted);
        }
        let owned = |owner| self.kinds.iter().map(move |&kind| Some(Piece::new(self.rules, owner, kind)));
        wanted(None) || self.rules.roles.ids().flat_map(owned).any(wanted)
    }

    pub fn may_stand(&self, owner: Player, kind: PieceType, square: Square) -> bool {
        let is_it = |piece: Piece| piece.owner == owner && piece.kind == kind;
        self.occupancy.as_ref().map_or(self.has(kind), |known| known.contents(square).flatten().any(is_it))
    }

    pub fn may_own(&self, owner: Player, kind: PieceType) -> bool {
        self.may_be_in_store(owner, kind)
            || self.rules.names.squares.ids().any(|on| self.may_stand(owner, kind, on))
    }

    /// How many pieces a player has in all, if nothing can add to them.
    pub fn max_pieces(&self, owner: Player) -> Option<usize> {
        let mut code = self
            .rules
            .pieces
            .values()
            .flat_map(|piece| piece.blocks())
            .flat_map(|block| block.instructions());
        let may_gain = code.any(|instruction| match instruction {
            Instruction::Add(add) => add.is_copy || add.intrinsic.is_some(),
            Instruction::Create(..) | Instruction::Flip(_) | Instruction::ChangeOwner(_) => true,
            // One piece in the store serves a whole cascade of drops.
            Instruction::Cascade => self.rules.pieces.values().any(|piece| !piece.drops.is_empty()),
            _ => false,
        });
        let own = self.rules.setup.iter().filter(|placed| placed.owner == owner);
        let takes_captures = self.rules.pieces.values().any(|piece| !piece.captured_as.is_empty());
        (!may_gain && !takes_captures)
            .then(|| own.map(|placed| placed.squares.len() + placed.in_store as usize).sum())
    }

    pub fn may_be_in_store(&self, owner: Player, kind: PieceType) -> bool {
        let Rules { options, setup, .. } = self.rules;
        let is_captured_as = |other: PieceType| {
            self.has(other) && self.rules.pieces[other].captured_as.iter().any(|rule| rule.piece == kind)
        };
        self.rules.pieces.ids().any(is_captured_as)
            || (options.recycle_captures || options.recycle_promotions) && self.has(kind)
            || setup.iter().any(|placed| placed.owner == owner && placed.piece == kind && placed.in_store > 0)
    }
}
