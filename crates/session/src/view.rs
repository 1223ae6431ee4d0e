//! What one player or spectator may see of a session.

use std::{collections::BTreeMap, fmt};

use zrf_base::diagnostic::{Error, Result};
use zrf_engine::{
    game::{Event, Game},
    notation::{MoveQuery, begins_round, display_text, matching_among, matching_moves, nearest_moves},
};
use zrf_lint::explain::{Explanation, Reason, explain};
use zrf_rules::{
    PieceType, Player, Rules, Square,
    interpreter::{Effect, Move, Outcome, Position},
    with_spaces,
};
use zrf_search::{Score, SearchResult, is_solitaire};

use crate::{
    Clock, MoveListEntry, Seat, Session, StepView, Tally, Viewer, end_reason::end_reason, offers::ends,
    secrets::Perspective, tally::tallies,
};

/// How far back in the move list a turn is looked for.
const MAX_TURN_STEPS: usize = 200;

/// What one [`Viewer`] may see of a session.
///
/// Only the player to move sees the legal moves and the hint. If the rules have secret pieces, the position, the move
/// list and the moves are those of a game in which the pieces of others are what they look like. That move list may be
/// shorter than the true one.
#[derive(Clone, Copy)]
pub struct View<'s> {
    session: &'s Session,
    /// The apparent game if there is a perspective, and otherwise the true one.
    game: &'s Game,
    perspective: Option<&'s Perspective>,
    viewer: Viewer,
}

/// A move that somebody has tried on the board, which need not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveAttempt {
    /// Moving a piece that is on the board.
    Move {
        /// Where the piece stands.
        from: Square,
        /// Where it is to go.
        to: Square,
    },
    /// Dropping a piece.
    Drop {
        /// Its type, or `None` for any that has drops.
        kind: Option<PieceType>,
        /// Where it is to go.
        to: Square,
    },
}

impl<'s> View<'s> {
    pub(crate) fn new(session: &'s Session, viewer: Viewer) -> Self {
        let perspective = session.history.perspective(viewer);
        let game = perspective.map_or(session.game(), |seen| seen.game(session.history.played()));
        Self { session, game, perspective, viewer }
    }

    /// Whom it is for.
    pub fn viewer(self) -> Viewer {
        self.viewer
    }

    /// The rules being played.
    pub fn rules(self) -> &'s Rules {
        self.game.rules()
    }

    /// The board, the pieces off the board, and the turn.
    pub fn position(self) -> &'s Position {
        self.game.position()
    }

    /// The player who chooses the next step.
    pub fn to_move(self) -> Player {
        self.game.to_move()
    }

    /// Whether a royal piece of the player to move is attacked. It fails if the rules run into a limit.
    pub fn is_in_check(self) -> Result<bool> {
        self.game.is_in_check()
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(self) -> Option<&'s Outcome> {
        self.session.game().outcome()
    }

    /// Why the game has ended, as a sentence.
    pub fn end_reason(self) -> Option<String> {
        end_reason(self.session.game())
    }

    /// The scores, and the counters that matter to a player. The move clock is among them once it nears its limit.
    pub fn tallies(self) -> Vec<Tally> {
        tallies(self.rules(), self.position())
    }

    /// Who chooses a player's moves.
    pub fn seat(self, player: Player) -> Seat {
        self.session.seats[player]
    }

    /// A player's clock.
    pub fn clock(self, player: Player) -> Clock {
        self.session.clocks[player]
    }

    /// The sides that have offered or accepted a draw.
    pub fn draw_offers(self) -> &'s [Player] {
        &self.session.draw_offers
    }

    /// The steps that the viewer may play. There are none on another player's turn. Of several that have the same ends
    /// and the same result, there is only one.
    pub fn legal_moves(self) -> &'s [Move] {
        if self.is_viewers_turn() { &self.session.history.offers().shown } else { &[] }
    }

    /// The index in [`legal_moves`](Self::legal_moves) of the step that the computer has suggested to the viewer.
    pub fn hint(self) -> Option<usize> {
        self.index_of(self.session.hint.as_ref()?)
    }

    /// Whether a search of this position has found no reason for its step. In a puzzle, any step is a guess that is not
    /// part of a solution.
    pub fn is_guess(self, result: &SearchResult) -> bool {
        result.score == Score::Unknown || is_solitaire(self.game) && !matches!(result.score, Score::Wins(_))
    }

    /// The index in [`legal_moves`](Self::legal_moves) of a step, such as one that a search has found.
    pub fn index_of(self, step: &Move) -> Option<usize> {
        self.session.history.offers().index_of(self.session.game(), step).filter(|_| self.is_viewers_turn())
    }

    /// The viewer's legal moves that `typed` may mean. It may be in Zillions' notation, or as short as `e2e4` or `Nf3`.
    pub fn moves_matching(self, typed: &str) -> Vec<Move> {
        // Among secrets, the viewer may be offered steps that the apparent game lacks.
        let offered = self.perspective.map(|_| matching_among(self.game, self.legal_moves(), typed));
        if let Some(steps) = offered.filter(|steps| !steps.is_empty()) {
            return steps;
        }
        let mut indices: Vec<_> =
            matching_moves(self.game, typed).iter().filter_map(|step| self.index_of(step)).collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| self.legal_moves()[index].clone()).collect()
    }

    /// A different text for each of some legal steps. Where the usual texts are the same, it tells what else differs.
    pub fn distinct_texts(self, steps: &[Move]) -> Vec<String> {
        let mut texts: Vec<_> = steps.iter().map(|step| self.describe(step).text()).collect();
        let goes_on = |index: usize, _| steps[index].continuation.map(|_| ", and may go on".to_owned());
        let attributes = |index: usize, _| Some(self.attribute_changes(&steps[index]));
        let ordinal = |_, earlier: usize| Some(format!(" (way {})", earlier + 1));
        let suffixes: [&dyn Fn(usize, usize) -> Option<String>; 3] = [&goes_on, &attributes, &ordinal];
        for suffix in suffixes {
            let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
            texts
                .iter()
                .enumerate()
                .for_each(|(index, text)| alike.entry(text.clone()).or_default().push(index));
            for group in alike.into_values().filter(|group| group.len() > 1) {
                let added: Vec<_> =
                    group.iter().enumerate().map(|(earlier, &index)| suffix(index, earlier)).collect();
                if added.iter().any(|other| *other != added[0]) {
                    group.iter().zip(added).for_each(|(&index, added)| texts[index].extend(added));
                }
            }
        }
        texts
    }

    fn attribute_changes(self, step: &Move) -> String {
        let names = &self.rules().names;
        let changes = step.effects.iter().filter_map(|&(square, effect)| {
            let Effect::SetAttribute(attribute, value) = effect else { return None };
            let word = with_spaces(names.attributes[attribute].trim_end_matches('?'));
            Some(format!(" ({}: {}{word})", &names.squares[square], if value { "" } else { "not " }))
        });
        changes.collect()
    }

    /// The text of the viewer's legal move that most resembles `typed`.
    pub fn nearest_move(self, typed: &str) -> Option<String> {
        let texts: Vec<_> = self.legal_moves().iter().map(|step| self.describe(step).text()).collect();
        nearest_moves(typed, &texts).first().map(|&text| text.to_owned())
    }

    /// Why a move that the viewer has tried is legal or not. It fails on another player's turn.
    pub fn explain(self, attempt: MoveAttempt) -> Result<Vec<Explanation>> {
        if !self.is_viewers_turn() {
            return Err(Error::usage("it is not your turn"));
        }
        let query = match attempt {
            MoveAttempt::Move { from, to } => MoveQuery::travel(self.game, from, to),
            MoveAttempt::Drop { kind, to } => {
                MoveQuery::drop(self.game, kind, to).ok_or_else(|| Error::usage("this piece has no drops"))?
            }
        };
        let mut explanations = explain(self.game, &query)?;
        if let MoveAttempt::Move { from, to } = attempt
            && self.perspective.is_some()
            && self.legal_moves().iter().all(|step| ends(step) != Some((Some(from), to)))
        {
            for explanation in
                explanations.iter_mut().filter(|explanation| explanation.reason == Reason::Legal)
            {
                (explanation.reason, explanation.text) =
                    (Reason::Unknown, "of what a secret piece is".into());
            }
        }
        Ok(explanations)
    }

    /// Describes a step from the current position.
    pub fn describe(self, step: &'s Move) -> StepView<'s> {
        StepView { rules: self.rules(), before: self.position(), step }
    }

    /// A legal step in Zillions' notation. Unlike [`StepView::text`], it differs for any two steps.
    pub fn notation(self, step: &Move) -> String {
        self.game.notation(step)
    }

    /// The position that a legal step would lead to.
    pub fn preview(self, step: &Move) -> Result<Position> {
        self.game.preview(step)
    }

    /// The text of each step of a line of play from the current position, as far as it is legal.
    pub fn line_texts(self, line: &[Move]) -> Vec<String> {
        let mut game = self.game.clone();
        let mut texts = Vec::new();
        for step in line {
            let text = display_text(self.rules(), game.position(), step);
            if game.play(step.clone()).is_err() {
                break;
            }
            texts.push(text);
        }
        texts
    }

    /// Every step and edit, including those that can be redone.
    pub fn move_list(self) -> &'s [MoveListEntry] {
        self.perspective.map_or(self.session.history.move_list(), |seen| &seen.move_list)
    }

    /// The part of the [`move_list`](Self::move_list) that leads to the current position.
    pub fn played(self) -> &'s [MoveListEntry] {
        let events = self.session.history.played();
        &self.move_list()[..self.perspective.map_or(events, |seen| seen.seen_among(events))]
    }

    /// What to give [`Session::go_to`] for the position after this many entries of the viewer's move list.
    pub fn events_through(self, entries: usize) -> usize {
        let Some(seen) = self.perspective else { return entries };
        seen.observations.get(entries).map_or(self.session.history.move_list().len(), |next| next.event)
    }

    /// Whether anything has been undone that can be played again.
    pub fn can_redo(self) -> bool {
        self.played().len() < self.move_list().len()
    }

    /// The step that led to the current position. There is none at the start, after an edit, and after a secret one.
    pub fn last_step(self) -> Option<StepView<'s>> {
        self.past_step(0)
    }

    /// The steps of the last turn that a side has taken or begun, the last first. Dice, referees and
    /// [invisible](MoveListEntry::is_invisible) steps are left out.
    pub fn last_turn(self) -> Vec<StepView<'s>> {
        let rules = self.rules();
        let is_solitaire = rules.sides().count() == 1;
        let (mut steps, mut mover) = (Vec::new(), None);
        for (back, entry) in self.played().iter().rev().enumerate().take(MAX_TURN_STEPS) {
            let Some(player) = entry.player else { break };
            if !self.rules().is_contestant(player) || mover.is_none() && entry.is_invisible {
                continue;
            }
            let Some(step) = self.past_step(back).filter(|_| *mover.get_or_insert(player) == player) else {
                break;
            };
            steps.extend(Some(step).filter(|_| !entry.is_invisible));
            if step.before.chain.is_none() && (is_solitaire || begins_round(rules, step.before)) {
                break;
            }
        }
        steps
    }

    /// The sides that have had a whole turn with nothing to do but pass, since the viewer last moved.
    pub fn lost_turns(self) -> Vec<Player> {
        let own = if let Viewer::Player(player) = self.viewer { player } else { self.to_move() };
        let recent = &self.played()[self.played().len().saturating_sub(MAX_TURN_STEPS)..];
        let entries = recent.iter().filter_map(|entry| Some((entry.player?, entry.is_forced_pass)));
        let entries: Vec<_> = entries.filter(|&(player, _)| self.rules().is_contestant(player)).collect();
        let mut lost = Vec::new();
        for (back, turn) in entries.chunk_by(|one, other| one.0 == other.0).rev().enumerate() {
            let (player, is_lost) = (turn[0].0, turn.iter().all(|&(_, is_forced_pass)| is_forced_pass));
            let goes_on = back == 0 && player == self.to_move();
            if is_lost && !goes_on && !lost.contains(&player) {
                lost.push(player);
            } else if !is_lost && player == own {
                break;
            }
        }
        lost
    }

    fn past_step(self, entries_back: usize) -> Option<StepView<'s>> {
        let rules = self.rules();
        if let Some(seen) = self.perspective {
            let observation = &seen.observations[self.played().len().checked_sub(entries_back + 1)?];
            return Some(StepView { rules, before: &observation.before, step: observation.step.as_ref()? });
        }
        match self.game.history().nth_back(entries_back)? {
            (before, Event::Step(step)) => Some(StepView { rules, before, step }),
            (_, Event::Edits(_)) => None,
        }
    }

    fn is_viewers_turn(self) -> bool {
        self.viewer == Viewer::Player(self.to_move()) && self.to_move() == self.session.game().to_move()
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("View").field("viewer", &self.viewer).finish_non_exhaustive()
    }
}
