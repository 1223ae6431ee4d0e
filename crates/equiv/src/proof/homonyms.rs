//! Of two moves that are written alike, only the first counts. Where they do different things, their order is a rule.
//!
//! That takes a move whose text leaves something out: a copy, a drop, or a leg that goes nowhere.

use std::collections::BTreeMap;

use zrf_engine::ground::{Op, flat_code};
use zrf_rules::{PieceRules, Player, Rules, Square, program::Block};

use super::{Halt, Prover, circuit::Bit, last_move::Recall, step::Step};
use crate::{Rule, SIDES, Side, matching::Place};

/// What the text of such a step can show.
#[derive(Clone)]
pub(super) struct NotationFootprint {
    /// The places that it always names, and those that it may. Both are sorted.
    pub sure: Vec<Place>,
    pub possible: Vec<Place>,
    /// Where a piece that it copies stands.
    pub original: Option<Place>,
}

/// What the rules read of the things that a move's text leaves out.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    last_move: bool,
    attributes: bool,
    stores: bool,
}

impl Stakes {
    pub fn of(rules: &Rules) -> Self {
        let attributes = rules.pieces.values().flat_map(PieceRules::blocks).any(Block::tests_attributes);
        let stores = rules.pieces.values().any(|piece| !piece.drops.is_empty());
        Self { last_move: rules.reads_last_move(), attributes, stores }
    }

    /// Whether a `moves` block copies, or adds a move with effects before its cursor has left the piece, and it may matter.
    pub fn is_at_risk(self, rules: &Rules, block: &Block, owner: Player) -> bool {
        let code = flat_code(rules, block, owner);
        let (mut open, mut met) = (vec![(0, true)], vec![[false; 2]; code.len()]);
        let has_effects = code.iter().any(|op| matches!(op, Op::Queue(..)));
        while let Some((address, is_at_start)) = open.pop() {
            if std::mem::replace(&mut met[address][usize::from(is_at_start)], true) {
                continue;
            }
            match code[address] {
                Op::Add(add) if add.is_copy && self.attributes => return true,
                Op::Add(add) if add.is_copy || is_at_start && has_effects => {
                    if self.last_move || self.stores || add.continuation.is_some() {
                        return true;
                    }
                    open.push((address + 1, is_at_start));
                }
                Op::End => {}
                Op::Jump(target) => open.push((target as usize, is_at_start)),
                Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } => {
                    open.extend([target as usize, address + 1].map(|next| (next, is_at_start)));
                }
                op => open.push((address + 1, is_at_start && !matches!(op, Op::Move(_) | Op::Go(_)))),
            }
        }
        false
    }

    fn could_differ(self, [one, other]: [&Step; 2], veils: [&NotationFootprint; 2]) -> bool {
        let covers = |own: &NotationFootprint, others: &NotationFootprint| {
            own.sure.iter().all(|place| others.possible.binary_search(place).is_ok())
        };
        one.then == other.then
            && covers(veils[0], veils[1])
            && covers(veils[1], veils[0])
            && (one.key != other.key && (self.last_move || one.then.is_some())
                || one.drops != other.drops
                || self.attributes && veils[0].original != veils[1].original)
    }
}

/// A step, by its source and its number there.
type StepId = (usize, usize);

impl Prover<'_> {
    /// Claims that no two such steps are generated together, unless the other side has them in the same order.
    pub fn compare_homonyms(&mut self, side: Side) -> Result<(), Halt> {
        let stakes = Stakes::of(self.model.rules[side]);
        let mut naming = BTreeMap::<_, Vec<StepId>>::new();
        for (source, steps) in
            self.sources.iter().enumerate().filter_map(|(at, own)| Some((at, own.steps.as_ref()?)))
        {
            for (number, veil) in
                steps[side].iter().enumerate().filter_map(|(at, step)| Some((at, step.veil.as_ref()?)))
            {
                let seat = self.seat(source);
                veil.possible
                    .iter()
                    .for_each(|&place| naming.entry((seat, place)).or_default().push((source, number)));
            }
        }
        let mut partners = BTreeMap::<StepId, Vec<usize>>::new();
        for link in self.links.iter().filter(|_| !naming.is_empty()) {
            partners.entry((link.source, link.steps[side])).or_default().push(link.steps[side.other()]);
        }
        for (&(_, place), steps) in &naming {
            let mut breaches = Vec::new();
            for (at, &one) in steps.iter().enumerate() {
                self.check_limits()?;
                for &other in &steps[..at] {
                    breaches.extend(self.clash(side, stakes, place, [one, other], &partners));
                }
            }
            self.claim(None, Recall::ANY, breaches);
        }
        Ok(())
    }

    /// When two steps that both name a place may be mistaken for each other.
    fn clash(
        &mut self,
        side: Side,
        stakes: Stakes,
        place: Place,
        ids: [StepId; 2],
        partners: &BTreeMap<StepId, Vec<usize>>,
    ) -> Option<(Bit, Rule)> {
        let step =
            |side: Side, (source, number): StepId| Some(&self.sources[source].steps.as_ref()?[side][number]);
        let steps = [step(side, ids[0])?, step(side, ids[1])?];
        let veils = [steps[0].veil.as_deref()?, steps[1].veil.as_deref()?];
        // Each pair is met once, at the first place that both may name.
        let first = veils[0].possible.iter().find(|own| veils[1].possible.binary_search(own).is_ok());
        (first == Some(&place) && stakes.could_differ(steps, veils)).then_some(())?;

        let twin = |id: StepId| match partners.get(&id)?[..] {
            [number] => Some((id.0, number)).filter(|&twin| {
                step(side.other(), twin).map(|step| step.written) == step(side, id).map(|step| step.written)
            }),
            _ => None,
        };
        let is_first = |side: Side, [one, other]: [StepId; 2]| self.rank(side, one) < self.rank(side, other);
        if twin(ids[0])
            .zip(twin(ids[1]))
            .is_some_and(|twins| is_first(side.other(), twins.into()) == is_first(side, ids))
        {
            return None;
        }
        let (whens, rule) = (steps.map(|step| step.when), self.rule_of(ids[0].0, side, steps[0]));
        let standing = ids.map(|(source, _)| self.standing(source));
        Some((self.model.circuit.all(whens.into_iter().chain(standing)), rule))
    }

    /// The order of generation: pieces by square, then stores by type, and within those the blocks as written.
    fn rank(&self, side: Side, (source, number): StepId) -> impl Ord + use<> {
        let source = &self.sources[source];
        let square: Option<Square> =
            source.place.and_then(|place| self.model.matching.squares.member(place, side));
        (square.is_none(), square, source.pieces[side].map(|piece| piece.kind), number)
    }

    /// Whether the squares and the types that can be dropped come in the same order on both sides.
    pub fn is_in_order(&self) -> bool {
        let (matching, rules) = (self.model.matching, self.model.rules);
        let dropped = matching
            .pieces
            .pairs()
            .filter(|kinds| SIDES.iter().any(|&s| !rules[s].pieces[kinds[s]].drops.is_empty()));
        matching.squares.pairs().map(|pair| pair[Side::B]).is_sorted()
            && dropped.map(|kinds| kinds[Side::B]).is_sorted()
    }
}
