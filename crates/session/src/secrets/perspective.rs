//! The course of a game as one viewer has seen it.
//!
//! Masking each position is not enough. A rule may treat a secret piece differently beside the board, as when it waits
//! there for its owner's answer to its capture, and the extra steps would give it away. So a perspective keeps an
//! *apparent* game, in which the disguises are the real pieces, and follows the true one for as long as some apparent
//! step leaves the same board. What happens beside the board meanwhile is not seen. Once no apparent step explains the
//! board, the secret has been used, and the apparent game goes on from the masked true position.

use zrf_base::diagnostic::Result;
use zrf_engine::game::{Event, Game};
use zrf_rules::interpreter::{Move, Position};

use super::{Mask, has_same_board, is_formality, mask::looks_the_same};
use crate::{MoveListEntry, offers::ends};

#[derive(Clone)]
pub(crate) struct Perspective {
    pub mask: Mask,
    /// The apparent game at the start and after each true event. None of them has a history.
    apparent: Vec<Game>,
    /// One for each event that the viewer has seen.
    pub move_list: Vec<MoveListEntry>,
    /// The same events.
    pub observations: Vec<Observation>,
}

#[derive(Clone)]
pub(crate) struct Observation {
    /// The index of the true event.
    pub event: usize,
    pub before: Position,
    /// `None` for an edit, and for a step of which nothing shows but that it was made.
    pub step: Option<Move>,
}

impl Perspective {
    pub fn new(mask: Mask, start: &Game) -> Result<Self> {
        let apparent = vec![start.starting_from(mask.position(start.position().clone()))?];
        Ok(Self { mask, apparent, move_list: Vec::new(), observations: Vec::new() })
    }

    /// The apparent game after this many true events.
    pub fn game(&self, events: usize) -> &Game {
        &self.apparent[events]
    }

    /// How many of the first `events` true events the viewer has seen.
    pub fn seen_among(&self, events: usize) -> usize {
        self.observations.partition_point(|observation| observation.event < events)
    }

    /// Forgets all but the first `events` true events.
    pub fn truncate(&mut self, events: usize) {
        let seen = self.seen_among(events);
        self.apparent.truncate(events + 1);
        self.move_list.truncate(seen);
        self.observations.truncate(seen);
    }

    /// Works out what the viewer sees of the last event of `game`, which follows the first `events` ones.
    pub fn observe(&self, events: usize, game: &Game, was_formality: bool) -> Result<Sight> {
        let (rules, apparent) = (&*self.mask.rules, self.game(events));
        let mut truth = self.mask.position(game.position().clone());
        let previous = self.move_list[..self.seen_among(events)].last();
        let Some((before, Event::Step(step))) = game.history().next_back() else {
            let seen = Observation { event: events, before: apparent.position().clone(), step: None };
            let entry = MoveListEntry::of_edit(apparent, previous);
            return Ok(Sight { seen: Some((entry, seen)), game: game.starting_from(truth)? });
        };
        let (masked_before, masked_step) = (self.mask.position(before.clone()), self.mask.step(before, step));
        let mover = rules.turns[before.turn].player;
        // The viewer cannot be kept from knowing that it is their turn to choose.
        let is_viewers_choice = self.mask.knows(game.to_move()) && !is_formality(game);
        let turn = truth.turn;
        let may_stand = |position: &Position| position.turn == turn || !is_viewers_choice;

        let has_diverged = !looks_the_same(&masked_before, apparent.position());
        let is_own_choice = self.mask.knows(mover) && !was_formality;
        if has_diverged && !is_own_choice && has_same_board(rules, &truth, apparent.position()) {
            let game =
                if may_stand(apparent.position()) { apparent.clone() } else { game.starting_from(truth)? };
            return Ok(Sight { seen: None, game });
        }

        let explanation =
            self.explanation(apparent, &masked_step, &truth).filter(|_| apparent.to_move() == mover);
        let (from, shown) = if let Some(explanation) = explanation {
            let next = self.mask.position(apparent.preview(explanation)?);
            if may_stand(&next) {
                truth = next;
            }
            (apparent.clone(), Some(explanation.clone()))
        } else if !self.mask.knows(mover) && !step.is_pass() && truth.squares == masked_before.squares {
            (truth.last_from, truth.last_to, truth.first_step) = (None, None, None);
            truth.taken.clear();
            (game.starting_from(masked_before)?, None)
        } else {
            (game.starting_from(masked_before)?, Some(masked_step))
        };
        let mut entry = MoveListEntry::of_step(&from, shown.as_ref(), previous);
        entry.is_invisible |= was_formality;
        let seen = Observation { event: events, before: from.position().clone(), step: shown };
        Ok(Sight { seen: Some((entry, seen)), game: game.starting_from(truth)? })
    }

    /// Adds what was seen of the event that follows the first `events` ones, in place of any later ones.
    pub fn record(&mut self, events: usize, Sight { seen, game }: Sight) {
        self.truncate(events);
        self.apparent.push(game);
        if let Some((entry, observation)) = seen {
            self.move_list.push(entry);
            self.observations.push(observation);
        }
    }

    /// The apparent step that has the same ends as a true one, and leaves the same board.
    fn explanation<'g>(&self, apparent: &'g Game, masked: &Move, truth: &Position) -> Option<&'g Move> {
        let leaves_same_board = |step: &&Move| {
            let after = self.mask.moved(apparent.position(), step);
            after.is_some_and(|after| has_same_board(&self.mask.rules, &after, truth))
        };
        let alike = apparent.legal_moves().iter().filter(|step| ends(step) == ends(masked));
        let record = masked.record();
        alike.filter(leaves_same_board).min_by_key(|step| step.record() != record)
    }
}

/// What one event adds to a perspective.
pub(crate) struct Sight {
    seen: Option<(MoveListEntry, Observation)>,
    game: Game,
}
