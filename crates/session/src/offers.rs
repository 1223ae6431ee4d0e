//! The steps that the player to move is shown, and the legal step that each stands for.

use std::collections::{HashMap, hash_map::Entry};

use zrf_engine::game::Game;
use zrf_rules::{
    Square,
    interpreter::{Effect, Move},
};

use crate::secrets::{Mask, has_same_board};

#[derive(Clone, Default)]
pub(crate) struct Offers {
    pub shown: Vec<Move>,
    /// For each of `shown`, the index of its legal step.
    legal: Vec<usize>,
    /// For each legal step, the index in `shown` of the one that stands for it.
    shown_for: Vec<usize>,
}

/// Where the piece that a step is known by starts and ends. A pass has none.
pub(crate) fn ends(step: &Move) -> Option<(Option<Square>, Square)> {
    step.primary_leg().map(|leg| (leg.from, leg.to))
}

impl Offers {
    /// The legal steps. Of several that have the same ends and the same result, there is only the first.
    pub fn new(game: &Game) -> Self {
        let mut with_ends: HashMap<_, usize> = HashMap::new();
        game.legal_moves().iter().for_each(|step| *with_ends.entry(ends(step)).or_default() += 1);
        let (mut offers, mut by_result) = (Self::default(), HashMap::new());
        for (index, step) in game.legal_moves().iter().enumerate() {
            let result = (with_ends[&ends(step)] > 1).then(|| game.preview(step).ok()).flatten();
            match result.map(|result| by_result.entry((ends(step), result))) {
                Some(Entry::Occupied(earlier)) => offers.shown_for.push(*earlier.get()),
                entry => {
                    if let Some(entry) = entry {
                        entry.or_insert(offers.shown.len());
                    }
                    offers.shown_for.push(offers.shown.len());
                    offers.shown.push(step.clone());
                    offers.legal.push(index);
                }
            }
        }
        offers
    }

    /// The steps that the mover [may suppose](supposed_steps) and that have a counterpart in the true game, so that no
    /// description tells what a step would meet. Any true step that is left over follows, masked.
    pub fn with_secrets(game: &Game, apparent: &Game, mask: &Mask) -> Self {
        let (real, position) = (Self::new(game), game.position());
        let masked: Vec<_> = real.shown.iter().map(|step| mask.step(position, step)).collect();
        let supposed =
            if apparent.to_move() == game.to_move() { supposed_steps(apparent, mask) } else { Vec::new() };

        let is_same = |step: &Move, index: usize| step.record() == masked[index].record();
        let has_same_result = |step: &Move, index: usize| {
            let boards = mask.moved(apparent.position(), step).zip(mask.moved(position, &real.shown[index]));
            boards.is_some_and(|(one, other)| has_same_board(&mask.rules, &one, &other))
        };
        // As when an attack fails, and the attacker is removed where it stood.
        let has_same_aim = |step: &Move, index: usize| {
            let aims_at = |(_, to)| masked[index].actions().iter().any(|action| action.target() == to);
            ends(step).is_some_and(aims_at)
        };
        let tests = [&is_same as &dyn Fn(&Move, usize) -> bool, &has_same_result, &has_same_aim];
        let origin = |step: &Move| ends(step).map(|(from, _)| from);
        let (mut partners, mut is_paired) = (vec![None; supposed.len()], vec![false; masked.len()]);
        for test in tests {
            for (step, partner) in supposed.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none())
            {
                let mut free = (0..masked.len()).filter(|&index| !is_paired[index]);
                *partner = free.find(|&index| origin(step) == origin(&masked[index]) && test(step, index));
                partner.iter().for_each(|&index| is_paired[index] = true);
            }
        }

        // An attack that the attacker does not survive may name no target, and then one step stands for all of them.
        for (step, partner) in supposed.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            if attacks_disguise(apparent, mask, step) {
                *partner =
                    masked.iter().position(|other| origin(other) == origin(step) && is_self_capture(other));
                partner.iter().for_each(|&index| is_paired[index] = true);
            }
        }

        let paired = supposed.into_iter().zip(partners).filter_map(|(step, partner)| Some((step, partner?)));
        let left_over = masked.iter().cloned().zip(0..).filter(|&(_, index)| !is_paired[index]);
        let (shown, order): (Vec<_>, Vec<_>) = paired.chain(left_over).unzip();
        let mut places = vec![0; masked.len()];
        order.iter().enumerate().rev().for_each(|(place, &index)| places[index] = place);
        Self {
            shown,
            legal: order.iter().map(|&index| real.legal[index]).collect(),
            shown_for: real.shown_for.iter().map(|&index| places[index]).collect(),
        }
    }

    /// The index in `shown` of a step that is shown, or of the one that stands for a legal step of `game`.
    pub fn index_of(&self, game: &Game, step: &Move) -> Option<usize> {
        let record = step.record();
        let among = |steps: &[Move]| steps.iter().position(|other| other.record() == record);
        among(&self.shown).or_else(|| Some(self.shown_for[among(game.legal_moves())?]))
    }

    /// The legal step of `game` that a shown one stands for. Any other step is returned as it is.
    pub fn resolve(&self, game: &Game, step: Move) -> Move {
        let index = self.shown.iter().position(|shown| *shown == step);
        index.map_or(step, |index| game.legal_moves()[self.legal[index]].clone())
    }
}

/// The steps of the apparent game, and the attacks on disguised pieces that some secret type would allow.
fn supposed_steps(apparent: &Game, mask: &Mask) -> Vec<Move> {
    let mut steps = Offers::new(apparent).shown;
    for (kind, appearance) in
        mask.rules.presentation.pieces.iter().filter(|(_, piece)| piece.seen_as.is_some())
    {
        let mut position = apparent.position().clone();
        let hidden = position.squares.values_mut().flatten().filter(|piece| !mask.knows(piece.owner));
        hidden.filter(|piece| Some(piece.kind) == appearance.seen_as).for_each(|piece| piece.kind = kind);
        let Ok(possible) = apparent.starting_from(position) else { continue };
        for step in possible.legal_moves().iter().filter(|step| attacks_disguise(apparent, mask, step)) {
            if steps.iter().all(|known| ends(known) != ends(step)) {
                steps.push(mask.step(possible.position(), step));
            }
        }
    }
    let origin = |step: &Move| step.primary_leg()?.from;
    let attackers: Vec<_> =
        steps.iter().filter(|step| attacks_disguise(apparent, mask, step)).map(origin).collect();
    steps.retain(|step| !(is_self_capture(step) && attackers.contains(&origin(step))));
    steps
}

fn attacks_disguise(apparent: &Game, mask: &Mask, step: &Move) -> bool {
    let target = step.primary_leg().and_then(|leg| apparent.position().squares[leg.to]);
    target.is_some_and(|piece| !mask.knows(piece.owner) && mask.rules.presentation.is_disguise(piece.kind))
}

/// Whether a step only removes its own piece.
fn is_self_capture(step: &Move) -> bool {
    step.primary_leg()
        .is_some_and(|leg| leg.from == Some(leg.to) && step.effects[..] == [(leg.to, Effect::Capture)])
}
