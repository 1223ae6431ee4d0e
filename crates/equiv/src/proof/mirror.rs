//! Pairs the blocks that are the same program under the matching, however large their ground rules.
//!
//! Such blocks do the same on equal boards. So the matching must be one to one, and they may touch
//! only what it matches.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use zrf_engine::ground::flat_code;
use zrf_rules::{PieceType, Player, program::Block};

use super::{
    Halt, Prover,
    frame::{Setting, is_last_resort},
    homonyms::Stakes,
    sources::Question,
    spelling::Speller,
};
use crate::{
    SIDES, Side, Topic,
    tokens::{Token, tokens},
};

pub(super) struct Bisimulation {
    paired: FxHashSet<(Side, Player, *const Block)>,
    has_last_resort: bool,
}

impl Bisimulation {
    pub fn new(prover: &mut Prover) -> Result<Self, Halt> {
        let (rules, matching) = (prover.model.rules, prover.model.matching);
        let mut mirror = Self { paired: FxHashSet::default(), has_last_resort: false };
        let has_twins = matching
            .pieces
            .all()
            .any(|class| SIDES.iter().any(|&s| matching.pieces.members(class, s).len() > 1));
        if has_twins || !prover.settings.keys().all(|setting| matching.is_same_filter(setting.wanted)) {
            return Ok(mirror);
        }
        let (mut speller, mut found) = (Speller::new(rules, matching), Vec::new());
        for owners in matching
            .players
            .pairs()
            .filter(|owners| SIDES.iter().all(|&s| rules[s].roles[owners[s]].pieces_move))
        {
            for kinds in matching.pieces.pairs() {
                prover.check_limits()?;
                let mut sets = IndexMap::<_, [Vec<&Block>; 2]>::new();
                for (program, blocks) in speller.same_programs(owners, kinds).into_iter().enumerate() {
                    for (side, &block) in
                        SIDES.into_iter().flat_map(|side| blocks[side].iter().map(move |block| (side, block)))
                    {
                        let tier = prover.tiers[side].of(rules[side], block.move_type);
                        tier.into_iter()
                            .for_each(|tier| sets.entry((program, tier)).or_default()[side].push(block));
                    }
                }
                found.push((
                    owners,
                    kinds,
                    sets.into_values().filter(|[a, b]| !a.is_empty() && !b.is_empty()).collect::<Vec<_>>(),
                ));
            }
        }
        let unsafe_blocks = unsafe_blocks(prover, &found);
        for (owners, blocks) in
            found.iter().flat_map(|(owners, _, sets)| sets.iter().map(move |blocks| (owners, blocks)))
        {
            if blocks.iter().flatten().any(|&block| unsafe_blocks.contains(&std::ptr::from_ref(block))) {
                continue;
            }
            for side in SIDES {
                mirror.paired.extend(
                    blocks[side].iter().map(|&block| (side, owners[side], std::ptr::from_ref(block))),
                );
            }
            mirror.has_last_resort |= is_last_resort(rules[Side::A], blocks[Side::A][0].move_type);
            prover.lean_on(blocks[Side::A][0], owners[Side::A]);
        }
        Ok(mirror)
    }

    pub fn is_paired(&self, side: Side, owner: Player, block: &Block) -> bool {
        self.paired.contains(&(side, owner, std::ptr::from_ref(block)))
    }

    pub fn pairs(&self) -> usize {
        self.paired.iter().filter(|(side, ..)| *side == Side::A).count()
    }

    pub fn has_last_resort(&self) -> bool {
        self.has_last_resort
    }
}

/// An owner, a type, and its blocks in sets that are the same program.
type Programs<'r> = ([Player; 2], [PieceType; 2], Vec<[Vec<&'r Block>; 2]>);

/// The blocks that must be unrolled because their moves may be written alike. None must if all come in the same order.
fn unsafe_blocks(prover: &Prover, found: &[Programs]) -> FxHashSet<*const Block> {
    let (rules, mut at_risk, mut drops) = (prover.model.rules, FxHashSet::default(), Vec::new());
    let (stakes, mut is_in_order) = (rules.map(Stakes::of), prover.is_in_order());
    for (owners, kinds, sets) in found {
        let [a, b] = SIDES.map(|side| {
            let piece = &rules[side].pieces[kinds[side]];
            let risky =
                piece.moves.iter().filter(|block| stakes[side].is_at_risk(rules[side], block, owners[side]));
            let risky: Vec<_> = risky.collect();
            at_risk.extend(risky.iter().map(|&block| std::ptr::from_ref(block)));
            drops.extend(piece.drops.iter().map(|drop| std::ptr::from_ref(&drop.block)));
            let set_of = |block: &Block| {
                sets.iter().position(|blocks| blocks[side].iter().any(|&own| std::ptr::eq(own, block)))
            };
            risky.into_iter().map(set_of).collect::<Option<Vec<_>>>()
        });
        is_in_order &= a.is_some() && a == b;
    }
    if is_in_order || at_risk.is_empty() {
        FxHashSet::default()
    } else {
        at_risk.into_iter().chain(drops).collect()
    }
}

impl Prover<'_> {
    /// A paired block of A needs the other blocks to agree in its chains and its attack tests.
    fn lean_on(&mut self, block: &Block, owner: Player) {
        let matching = self.model.matching;
        let seat = matching.players.of(Side::A, owner);
        for token in flat_code(self.model.rules[Side::A], block, owner).into_iter().flat_map(tokens) {
            match token {
                Token::GoesOn(only) => {
                    let wanted = [only, only.and_then(|only| matching.move_types.counterpart(Side::A, only))];
                    let turns: Vec<_> =
                        self.settings.keys().copied().filter(|turn| turn.seat == seat).collect();
                    turns.into_iter().for_each(|turn| self.expect_chain(Setting { wanted, ..turn }));
                }
                Token::Attacked(only) | Token::Defended(only) => {
                    let only = only.map(|only| matching.move_types.of(Side::A, only));
                    let places = matching.squares.all().filter(|&place| matching.squares.is_shared(place));
                    let questions = places.map(|place| Question { only, place, decoy: None });
                    if questions.clone().next().is_some_and(|first| !self.questions.contains(&first)) {
                        self.questions.extend(questions);
                    }
                }
                _ => {}
            }
        }
    }

    /// The paired blocks rely on each chain going on with matched types.
    pub fn check_mirrored_chains(&mut self) {
        let is_crossed = |setting: &Setting| !self.model.matching.is_same_filter(setting.wanted);
        if self.mirror.as_ref().is_some_and(|mirror| mirror.pairs() > 0)
            && self.settings.keys().any(is_crossed)
        {
            self.differs(Topic::TurnOrder);
        }
    }
}
