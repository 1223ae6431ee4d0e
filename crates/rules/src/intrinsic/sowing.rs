//! Sowing, as in the mancala games.

use super::IntrinsicInput;
use crate::{PieceType, Player, Region, Rules, Square, Step, Table, Zone, interpreter::Effect};

/// A stack is lifted, and its pieces are put one by one on the following squares of a track.
///
/// The move is not allowed if the track ends too soon, leads onto another sort of piece, or makes a stack too high.
#[derive(Clone, PartialEq)]
pub struct Sowing {
    /// The step along the track.
    pub step: Step,
    /// The type that stands for a stack of each height, from 1.
    pub stacks: Vec<PieceType>,
    /// Whether the square that was emptied is passed over when the sowing comes round to it.
    pub skips_origin: bool,
    /// What the last piece captures.
    pub capture: Option<SowingCapture>,
}

/// A capture at the end of a sowing.
#[derive(Clone, PartialEq)]
pub struct SowingCapture {
    /// Where the last piece must land.
    pub zone: Zone,
    /// The heights of which it must make one.
    pub heights: Vec<u32>,
    /// The stacks that are captured.
    pub victims: SowingVictims,
    /// Whether a capture that would empty the zone is forfeited.
    pub spares_last: bool,
    /// The captured pieces join the stack on the first square of this zone.
    pub store: Zone,
}

/// The stacks that a sowing captures.
#[derive(Clone, Copy, PartialEq)]
pub enum SowingVictims {
    /// The last.
    Last,
    /// The last, and those before it for as long as they are in the zone and have one of the heights.
    Run,
    /// The last and the one that this step leads to, unless that is empty.
    Opposite(Step),
}

impl Sowing {
    /// The squares that a stack of `height` on `origin` is sown on, in order. There are fewer if the track ends.
    pub fn route(&self, rules: &Rules, origin: Square, height: u32, player: Player) -> Vec<Square> {
        let next = |square: &Square| rules.board.step(*square, self.step, player);
        // At most every second square is skipped, unless the origin leads only to itself.
        let track = std::iter::successors(next(&origin), next).take(2 * height as usize);
        track.filter(|&square| !self.skips_origin || square != origin).take(height as usize).collect()
    }

    pub(super) fn effects(&self, rules: &Rules, input: &IntrinsicInput) -> Option<Vec<(Square, Effect)>> {
        let (origin, player) = (input.leg.from?, input.mover.owner);
        // `None` where another sort of piece stands.
        let height_on = |square| match (input.piece_at)(square) {
            Some(piece) => {
                self.stacks.iter().position(|&kind| kind == piece.kind).map(|index| index as u32 + 1)
            }
            None => Some(0),
        };
        let before: Table<Square, Option<u32>> = rules.names.squares.ids().map(height_on).collect();
        let mut after = before.clone();

        let lifted = after[origin].replace(0)?;
        let route = self.route(rules, origin, lifted, player);
        if route.len() < lifted as usize {
            return None;
        }
        for &square in &route {
            *after[square].as_mut()? += 1;
        }
        if let Some(capture) = &self.capture {
            capture.apply(rules, player, &route, &mut after)?;
        }

        let mut effects = Vec::new();
        for square in after.ids().filter(|&square| after[square] != before[square]) {
            let effect = match (before[square]?, after[square]?) {
                (_, 0) => Effect::Capture,
                (0, height) => Effect::Create(input.leg.piece.owner, *self.stacks.get(height as usize - 1)?),
                (_, height) => Effect::ChangeType(*self.stacks.get(height as usize - 1)?),
            };
            effects.push((square, effect));
        }
        Some(effects)
    }
}

impl SowingCapture {
    /// Moves the victims to the store. `None` if that cannot take them.
    fn apply(
        &self,
        rules: &Rules,
        player: Player,
        route: &[Square],
        heights: &mut Table<Square, Option<u32>>,
    ) -> Option<()> {
        let victims = self.victims(rules, player, route, heights);
        let mut zone = rules.board.squares_in(Region::Zone(self.zone), player);
        let empties_zone = zone.all(|square| victims.contains(&square) || heights[square] == Some(0));
        if victims.is_empty() || self.spares_last && empties_zone {
            return Some(());
        }
        let captured: u32 = victims.into_iter().filter_map(|square| heights[square].replace(0)).sum();
        let store = rules.board.squares_in(Region::Zone(self.store), player).next()?;
        *heights[store].as_mut()? += captured;
        Some(())
    }

    fn victims(
        &self,
        rules: &Rules,
        player: Player,
        route: &[Square],
        heights: &Table<Square, Option<u32>>,
    ) -> Vec<Square> {
        let can_be_captured = |&square: &Square| {
            rules.board.is_in_zone(square, self.zone, player)
                && heights[square].is_some_and(|height| self.heights.contains(&height))
        };
        let mut run = route.iter().rev().copied().take_while(can_be_captured);
        match self.victims {
            SowingVictims::Last => run.take(1).collect(),
            SowingVictims::Run => run.collect(),
            SowingVictims::Opposite(step) => {
                let pair = run.next().and_then(|last| Some([last, rules.board.step(last, step, player)?]));
                let is_occupied =
                    |[_, opposite]: &[Square; 2]| heights[*opposite].is_some_and(|height| height > 0);
                pair.filter(is_occupied).map_or_else(Vec::new, Vec::from)
            }
        }
    }
}
