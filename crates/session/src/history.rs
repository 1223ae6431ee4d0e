//! A game with its move list and redo stack, and with what each viewer has seen of it.

use std::sync::OnceLock;

use zrf_base::diagnostic::Result;
use zrf_engine::game::{Adjudication, Event, Game};
use zrf_rules::{
    Player,
    interpreter::{Move, Position},
};

use crate::{
    MoveListEntry, Viewer,
    offers::Offers,
    secrets::{Belief, Mask, Perspective, is_formality},
};

#[derive(Clone)]
pub(crate) struct History {
    /// At the current position.
    game: Game,
    /// The events that have been undone. The last is the next to redo.
    redo_stack: Vec<Event>,
    /// One for each event, whether played or undone.
    move_list: Vec<MoveListEntry>,
    /// For each entry of `move_list`, the player who had more to do than pass in the position before it.
    choosers: Vec<Option<Player>>,
    /// What follows the last entry of `move_list`.
    adjudication: Option<Adjudication>,
    /// Whether the rules end the game after the last entry of `move_list`.
    is_decided_by_rules: bool,
    /// A spectator's and then each side's, if the rules have secrets.
    perspectives: Vec<Perspective>,
    /// For the current position.
    offers: OnceLock<Offers>,
}

impl History {
    /// Replays `game` from its start, since an entry's text depends on the position before it.
    pub fn new(mut game: Game, keeps_secrets: bool) -> Result<Self> {
        let (rules, adjudication) = (game.rules().clone(), game.adjudication());
        let events = game.rewind(0);
        let viewers = [Viewer::Spectator].into_iter().chain(rules.sides().map(Viewer::Player));
        let perspectives = viewers
            .filter(|_| keeps_secrets && rules.presentation.has_secrets())
            .map(|viewer| Perspective::new(Mask::new(rules.clone(), viewer), &game))
            .collect::<Result<_>>()?;
        let is_decided_by_rules = game.outcome().is_some();
        let (redo_stack, move_list, choosers, offers) = Default::default();
        let mut history = Self {
            game,
            redo_stack,
            move_list,
            choosers,
            adjudication: None,
            is_decided_by_rules,
            perspectives,
            offers,
        };
        for event in events.into_iter().rev() {
            history.push(event)?;
        }
        adjudication.map(|adjudication| history.adjudicate(adjudication)).transpose()?;
        Ok(history)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game with every undone event played again.
    pub fn whole_game(&self) -> Result<Game> {
        let mut game = self.game.clone();
        for event in self.redo_stack.iter().rev() {
            apply(&mut game, event.clone())?;
        }
        if let Some(adjudication) = self.adjudication.filter(|_| game.outcome().is_none()) {
            game.adjudicate(adjudication)?;
        }
        Ok(game)
    }

    /// From now on every viewer sees the true game.
    pub fn reveal_secrets(&mut self) {
        self.perspectives.clear();
        self.offers.take();
    }

    pub fn has_ended(&self) -> bool {
        self.adjudication.is_some() || self.is_decided_by_rules
    }

    pub fn move_list(&self) -> &[MoveListEntry] {
        &self.move_list
    }

    /// The number of events before the current position.
    pub fn played(&self) -> usize {
        self.move_list.len() - self.redo_stack.len()
    }

    /// Who had a choice before each event, if anybody did.
    pub fn choosers(&self) -> &[Option<Player>] {
        &self.choosers
    }

    /// The player to move, unless there is nothing to do but pass or tidy up.
    pub fn chooser(&self) -> Option<Player> {
        let is_formality = !self.perspectives.is_empty() && is_formality(&self.game);
        let has_choice = !self.game.legal_moves().iter().all(Move::is_pass) && !is_formality;
        has_choice.then(|| self.game.to_move())
    }

    /// `None` if the rules have no secrets. A player who is no side knows what a spectator does.
    pub fn perspective(&self, viewer: Viewer) -> Option<&Perspective> {
        let own = self.perspectives.iter().find(|perspective| perspective.mask.viewer == viewer);
        own.or(self.perspectives.first())
    }

    /// Whether the last event was one that a spectator has not seen.
    pub fn is_last_unseen(&self) -> bool {
        let played = self.played();
        let is_unseen = |seen: &Perspective| seen.seen_among(played) == seen.seen_among(played - 1);
        played > 0 && self.perspectives.first().is_some_and(is_unseen)
    }

    pub fn offers(&self) -> &Offers {
        self.offers.get_or_init(|| match self.perspective(Viewer::Player(self.game.to_move())) {
            Some(own) => Offers::with_secrets(&self.game, own.game(self.played()), &own.mask),
            None => Offers::new(&self.game),
        })
    }

    /// What the player to move knows, if the rules have secrets.
    pub fn belief(&self, seed: u64) -> Option<Belief> {
        let (perspective, events) = (self.perspective(Viewer::Player(self.game.to_move()))?, self.played());
        let first = self.game.history().next().map_or(self.game.position(), |(position, _)| position);
        let setup = Some(Position::start(self.game.rules())).filter(|setup| setup == first);
        Some(Belief {
            perspective: perspective.clone(),
            events,
            setup: setup.and_then(|setup| self.game.starting_from(setup).ok()),
            offered: self.offers().shown.clone(),
            seed: seed.wrapping_add(perspective.seen_among(events) as u64),
        })
    }

    /// Plays an event. It clears the redo stack, unless it is the event that a redo would play.
    pub fn push(&mut self, event: Event) -> Result<()> {
        if self.redo_stack.last() == Some(&event) {
            self.redo()?;
            // Whoever plays the last move again has thought better of resigning.
            self.adjudication.take_if(|_| self.redo_stack.is_empty());
            return Ok(());
        }
        let (played, chooser, was_formality) = (self.played(), self.chooser(), is_formality(&self.game));
        let previous = self.move_list[..played].last();
        let entry = match &event {
            Event::Step(step) => MoveListEntry::of_step(&self.game, Some(step), previous),
            Event::Edits(_) => MoveListEntry::of_edit(&self.game, previous),
        };
        apply(&mut self.game, event)?;
        let sights = self.perspectives.iter().map(|seen| seen.observe(played, &self.game, was_formality));
        let sights = sights.collect::<Result<Vec<_>>>().inspect_err(|_| _ = self.game.rewind(played))?;
        self.perspectives.iter_mut().zip(sights).for_each(|(seen, sight)| seen.record(played, sight));
        self.redo_stack.clear();
        self.move_list.truncate(played);
        self.move_list.push(entry);
        self.choosers.truncate(played);
        self.choosers.push(chooser);
        self.is_decided_by_rules = self.game.outcome().is_some();
        (self.adjudication, self.offers) = Default::default();
        Ok(())
    }

    fn redo(&mut self) -> Result<()> {
        if let Some(event) = self.redo_stack.last() {
            apply(&mut self.game, event.clone())?;
            self.redo_stack.pop();
            self.offers.take();
        }
        Ok(())
    }

    /// Ends the game at the current position. What had been undone is discarded.
    pub fn adjudicate(&mut self, adjudication: Adjudication) -> Result<()> {
        self.game.adjudicate(adjudication)?;
        let played = self.played();
        self.redo_stack.clear();
        self.move_list.truncate(played);
        self.choosers.truncate(played);
        self.perspectives.iter_mut().for_each(|seen| seen.truncate(played));
        self.is_decided_by_rules = false;
        (self.adjudication, self.offers) = (Some(adjudication), OnceLock::new());
        Ok(())
    }

    /// Lets a game go on that has just been adjudicated, and returns whether it had been.
    pub fn withdraw_adjudication(&mut self) -> bool {
        let is_adjudicated = self.game.adjudication().is_some();
        if is_adjudicated {
            self.game.rewind(self.played());
            (self.adjudication, self.offers) = Default::default();
        }
        is_adjudicated
    }

    /// Goes back or forward to the position after `events` events, or to the end if there are fewer.
    pub fn go_to(&mut self, events: usize) -> Result<()> {
        self.offers.take();
        self.redo_stack.extend(self.game.rewind(events));
        while self.played() < events && !self.redo_stack.is_empty() {
            self.redo()?;
        }
        match self.adjudication.filter(|_| self.redo_stack.is_empty()) {
            Some(adjudication) => self.game.adjudicate(adjudication),
            None => Ok(()),
        }
    }
}

fn apply(game: &mut Game, event: Event) -> Result<()> {
    match event {
        Event::Step(step) => game.play(step),
        Event::Edits(edits) => game.edit(edits),
    }
}
