//! What one player or spectator may see of a session.

use std::fmt;

use zrf_base::diagnostic::{Error, Result};
use zrf_engine::{
    game::{Event, Game},
    notation::{MoveQuery, brief_text, display_text, matching_moves, nearest_moves, visible_actions},
};
use zrf_lint::explain::{Explanation, explain};
use zrf_rules::{
    PieceType, Player, Rules, Square,
    interpreter::{Action, Move, Outcome, Position},
};

use crate::{Clock, MoveListEntry, Seat, Session, Tally, Viewer, end_reason::end_reason, tally::tallies};

/// What one [`Viewer`] may see of a session.
///
/// The position and the move list are the same for everybody, since the rules have no way to declare a secret. Only the
/// player to move sees the legal moves and the hint.
#[derive(Clone, Copy)]
pub struct View<'s> {
    session: &'s Session,
    game: &'s Game,
    viewer: Viewer,
}

/// A step together with the position that it is played from, which its description depends on.
#[derive(Clone, Copy)]
pub struct StepView<'s> {
    rules: &'s Rules,
    before: &'s Position,
    step: &'s Move,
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
        Self { session, game: session.game(), viewer }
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
        self.game.outcome()
    }

    /// Why the game has ended, as a sentence. There is none for a plain checkmate, or in a ZRF game.
    pub fn end_reason(self) -> Option<String> {
        end_reason(self.game)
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

    /// The steps that the viewer may play. There are none on another player's turn.
    pub fn legal_moves(self) -> &'s [Move] {
        if self.is_viewers_turn() { self.game.legal_moves() } else { &[] }
    }

    /// The index in [`legal_moves`](Self::legal_moves) of the step that the computer has suggested to the viewer.
    pub fn hint(self) -> Option<usize> {
        self.index_of(self.session.hint.as_ref()?)
    }

    /// The index in [`legal_moves`](Self::legal_moves) of a step, such as one that a search has found.
    pub fn index_of(self, step: &Move) -> Option<usize> {
        self.legal_moves().iter().position(|legal| legal.record() == step.record())
    }

    /// The viewer's legal moves that `typed` may mean. It may be in Zillions' notation, or as short as `e2e4` or `Nf3`.
    pub fn moves_matching(self, typed: &str) -> Vec<Move> {
        if self.is_viewers_turn() { matching_moves(self.game, typed) } else { Vec::new() }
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
        explain(self.game, &query)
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
        self.session.history.move_list()
    }

    /// The part of the [`move_list`](Self::move_list) that leads to the current position.
    pub fn played(self) -> &'s [MoveListEntry] {
        &self.move_list()[..self.session.history.played()]
    }

    /// Whether anything has been undone that can be played again.
    pub fn can_redo(self) -> bool {
        self.played().len() < self.move_list().len()
    }

    /// The step that led to the current position, or `None` at the start and after an edit.
    pub fn last_step(self) -> Option<StepView<'s>> {
        self.past_step(0)
    }

    /// Like [`last_step`](Self::last_step), but skipping those that are [invisible](MoveListEntry::is_invisible), and
    /// the rolls and shuffles of a definition.
    pub fn last_visible_step(self) -> Option<StepView<'s>> {
        let rules = self.rules();
        let is_roll = |player| rules.presentation.look.is_some() && rules.is_random(player);
        let is_skipped = |entry: &MoveListEntry| entry.is_invisible || entry.player.is_some_and(is_roll);
        self.past_step(self.played().iter().rev().position(|entry| !is_skipped(entry))?)
    }

    fn past_step(self, entries_back: usize) -> Option<StepView<'s>> {
        match self.game.history().nth_back(entries_back)? {
            (before, Event::Step(step)) => Some(StepView { rules: self.rules(), before, step }),
            (_, Event::Edits(_)) => None,
        }
    }

    fn is_viewers_turn(self) -> bool {
        self.viewer == Viewer::Player(self.to_move())
    }
}

impl<'s> StepView<'s> {
    /// The step itself.
    pub fn step(self) -> &'s Move {
        self.step
    }

    /// The player who chooses it.
    pub fn player(self) -> Player {
        self.rules.turns[self.before.turn].player
    }

    /// Its text, with names translated, and without dummy pieces and hidden squares.
    pub fn text(self) -> String {
        display_text(self.rules, self.before, self.step)
    }

    /// A shorter form of [`text`](Self::text), for a narrow list.
    pub fn brief_text(self) -> String {
        brief_text(self.rules, self.before, self.step)
    }

    /// Its actions, except those on hidden squares and those that involve only dummy pieces.
    pub fn visible_actions(self) -> Vec<Action> {
        let indexed = visible_actions(self.rules, self.before, &self.step.actions());
        indexed.into_iter().map(|(_, action)| action).collect()
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("View").field("viewer", &self.viewer).finish_non_exhaustive()
    }
}

impl fmt::Debug for StepView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("StepView").field(&self.text()).finish()
    }
}
