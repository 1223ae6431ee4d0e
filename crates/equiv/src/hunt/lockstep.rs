//! Plays both rule sets side by side, and tells what each does in terms that both share.

use smallvec::SmallVec;
use zrf_engine::game::Game;
use zrf_rules::{
    Player, Rules, Square, Table,
    interpreter::{Effect, Move, Piece, Position, PositionStatus},
};

use crate::{
    Repetition, SIDES, Side,
    hash::hash,
    matching::{Finish, Group, Matching, Place},
    proof::Key,
};

pub(super) type Pair = [Position; 2];

/// What a step leaves on the squares that it touches.
pub(super) type Changes = SmallVec<[(Square, Option<Piece>); 4]>;

#[derive(Clone)]
pub(crate) struct Lockstep {
    /// At their start.
    pub games: [Game; 2],
    pub matching: Matching,
    /// A difference on any other square counts only once it shows in play.
    pub in_sight: Table<Place, bool>,
    pub repetition: Repetition,
    has_repetition_verdict: bool,
    pub(super) reads_last_move: bool,
}

impl Lockstep {
    pub fn new(
        games: [Game; 2],
        matching: Matching,
        repetition: Repetition,
        is_in_sight: impl Fn(&Matching, Place) -> bool,
    ) -> Self {
        let in_sight = matching.squares.all().map(|place| is_in_sight(&matching, place)).collect();
        let reads_last_move = games.iter().any(|game| game.rules().reads_last_move());
        let has_repetition_verdict =
            games.iter().any(|game| game.rules().repetition_verdicts().next().is_some());
        Self { games, matching, in_sight, repetition, has_repetition_verdict, reads_last_move }
    }

    /// Without the squares whose contents are not compared.
    pub fn matching_in_sight(&self) -> Matching {
        self.matching.keeping_squares(|[square, _]| self.in_sight[self.matching.squares.of(Side::A, square)])
    }

    pub fn rules(&self) -> [&Rules; 2] {
        self.games.each_ref().map(|game| &**game.rules())
    }

    pub(super) fn start(&self) -> Pair {
        self.games.each_ref().map(|game| game.position().clone())
    }

    /// `None` if the rules run into a limit.
    pub(super) fn standing(
        &self,
        side: Side,
        position: &Position,
        is_repeated: bool,
    ) -> Option<PositionStatus> {
        self.games[side].engines().judge_in_any_order(position, is_repeated).ok()
    }

    pub(super) fn after(&self, side: Side, position: &Position, step: &Move) -> Option<Position> {
        self.games[side].engines().play(position, step).ok()
    }

    pub(super) fn play(&self, pair: &Pair, steps: [&Move; 2]) -> Option<Pair> {
        Some([self.after(Side::A, &pair[0], steps[0])?, self.after(Side::B, &pair[1], steps[1])?])
    }

    pub(super) fn finish(&self, side: Side, standing: &PositionStatus) -> Option<Finish> {
        standing.outcome.as_ref().map(|outcome| self.matching.finish(side, self.rules()[side], outcome))
    }

    /// Who is to move, and whether at random.
    pub(super) fn mover(&self, side: Side, position: &Position) -> (Group<Player>, bool) {
        let player = self.rules()[side].turns[position.turn].player;
        (self.matching.players.of(side, player), self.rules()[side].is_random(player))
    }

    pub(super) fn key(&self, side: Side, step: &Move) -> Option<Key> {
        let place = |square| self.matching.squares.of(side, square);
        step.key_leg().map(|leg| (leg.from.map(place), place(leg.to)))
    }

    /// The matched squares in sight whose pieces do not look alike.
    pub fn mismatches(&self, pair: [&Position; 2]) -> impl Iterator<Item = [Square; 2]> {
        let in_sight = self.in_sight.iter().filter(|&(_, &is_in_sight)| is_in_sight);
        let squares = in_sight.filter_map(|(place, _)| self.matching.squares.both(place));
        squares.filter(move |squares| {
            !self.matching.look_alike(SIDES.map(|side| pair[side].squares[squares[side]]))
        })
    }

    /// Whether steps have changed how a square in sight looks that the other side lacks.
    pub(super) fn changes_unmatched(&self, before: &Pair, after: &Pair) -> bool {
        let squares = &self.matching.squares;
        let mut unmatched = squares.all().filter(|&place| self.in_sight[place] && !squares.is_shared(place));
        unmatched.any(|place| {
            SIDES.into_iter().any(|side| {
                let look = |pair: &Pair| {
                    Some(self.matching.look(side, pair[side].squares[squares.member(place, side)?]?))
                };
                look(before) != look(after)
            })
        })
    }

    /// Whether the results differ, given on which sides the position is a third repetition.
    pub(super) fn results_differ(&self, pair: &Pair, is_repeated: [bool; 2]) -> bool {
        let is_compared = match self.repetition {
            Repetition::Ignored => false,
            Repetition::Result => is_repeated == [true, true],
            Repetition::ResultAndTiming => true,
        };
        let result = |side: Side| {
            self.standing(side, &pair[side], is_repeated[side]).map(|found| self.finish(side, &found))
        };
        is_compared && result(Side::A) != result(Side::B)
    }

    /// Whether a repetition is compared, and can bring anything but the default.
    pub(super) fn has_repetition_goal(&self) -> bool {
        self.repetition != Repetition::Ignored && self.has_repetition_verdict
    }

    /// A hash of a piece on a square, as players see it.
    pub(super) fn sight(&self, side: Side, square: Square, piece: Option<Piece>) -> u64 {
        let place = self.matching.squares.of(side, square);
        piece
            .filter(|_| self.in_sight[place])
            .map_or(0, |piece| hash((place, self.matching.look(side, piece))))
    }

    pub(super) fn changes(&self, side: Side, position: &Position, step: &Move) -> Changes {
        let rules = self.rules()[side];
        if let [leg] = step.legs[..]
            && leg.from != Some(leg.to)
            && step
                .effects
                .iter()
                .all(|&(on, effect)| on == leg.to && matches!(effect, Effect::SetAttribute(..)))
        {
            let effects = step.effects.iter().copied().chain(step.promotion());
            let piece =
                effects.fold(leg.piece, |piece, (_, effect)| piece.changed(effect, rules.roles.len()));
            let lifted = leg.from.filter(|_| !leg.is_copy).map(|from| (from, None));
            return lifted.into_iter().chain([(leg.to, Some(piece))]).collect();
        }
        let Some(next) = position.moved(rules, step) else { return Changes::new() };
        let ends = step.legs.iter().flat_map(|leg| leg.from.into_iter().chain([leg.to]));
        let mut changes: Changes =
            ends.chain(step.effects.iter().map(|&(on, _)| on)).map(|on| (on, next.squares[on])).collect();
        changes.sort_unstable();
        changes.dedup();
        changes
    }

    /// A hash of the change that a step makes, with `of` as the hash of a piece on a square.
    pub(super) fn change(
        &self,
        side: Side,
        position: &Position,
        step: &Move,
        of: impl Fn(Square, Option<Piece>) -> u64,
    ) -> u64 {
        let changes = self.changes(side, position, step);
        changes
            .into_iter()
            .fold(0, |all, (square, new)| all ^ of(square, position.squares[square]) ^ of(square, new))
    }

    pub(super) fn label(&self, side: Side, position: &Position, step: &Move) -> u64 {
        self.change(side, position, step, |square, piece| self.sight(side, square, piece))
    }
}
