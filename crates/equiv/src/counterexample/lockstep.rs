//! Plays both rule sets side by side, and translates what each does into terms that both share.

use smallvec::SmallVec;
use zrf_engine::game::Game;
use zrf_rules::{
    Cycle, Player, Rules, Square, Table,
    interpreter::{Effect, Move, Piece, Position, PositionStatus},
};

use crate::{
    Group, Matching, RepetitionMode, SIDES, Side,
    hash::hash,
    matching::{MatchedOutcome, ProductSquare},
    observed::Observed,
    proof::MoveKey,
};

pub(super) type PositionPair = [Position; 2];

/// A game from the start: each step as A plays it and as B does.
pub(super) type Line = Vec<[Move; 2]>;

/// What a step leaves on the squares that it touches.
pub(super) type Changes = SmallVec<[(Square, Option<Piece>); 4]>;

/// A Zobrist hash of a step's change to the visible board. Steps of the two sides match if their labels are equal.
pub(super) type Label = u64;

/// Who is to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mover {
    pub player: Group<Player>,
    pub is_random: bool,
}

/// Two rule sets under a matching. It holds no position but the start.
#[derive(Clone)]
pub(crate) struct Lockstep {
    pub(super) games: [Game; 2],
    pub matching: Matching,
    /// The places that make up the visible board. A difference on any other counts only once it shows in play.
    is_compared: Table<ProductSquare, bool>,
    pub(super) repetition: RepetitionMode,
    /// Whether repetition is compared, and some side gives it a result or a moment of its own.
    pub(super) has_repetition_goal: bool,
    /// Whether the result of a repetition may depend on the moves that led to it.
    pub(super) reads_cycle: bool,
    pub(super) reads_last_move: bool,
}

impl Lockstep {
    pub fn new(
        games: [Game; 2],
        matching: Matching,
        is_compared: Table<ProductSquare, bool>,
        repetition: RepetitionMode,
    ) -> Self {
        let reads_last_move = games.iter().any(|game| game.rules().reads_last_move());
        let has_repetition_goal = match repetition {
            RepetitionMode::Ignored => false,
            RepetitionMode::Result => {
                games.iter().any(|game| game.rules().repetition_verdicts().next().is_some())
            }
            RepetitionMode::ResultAndTiming => true,
        };
        let reads_cycle = has_repetition_goal && games.iter().any(|game| Observed::of(game.rules()).cycle);
        Self { games, matching, is_compared, repetition, has_repetition_goal, reads_cycle, reads_last_move }
    }

    pub fn matching_of_compared_squares(&self) -> Matching {
        self.matching.keeping_squares(|[square, _]| self.compared_place(Side::A, square).is_some())
    }

    pub(super) fn rules(&self) -> [&Rules; 2] {
        self.games.each_ref().map(|game| &**game.rules())
    }

    pub(super) fn start(&self) -> PositionPair {
        self.games.each_ref().map(|game| game.position().clone())
    }

    /// The legal steps and the outcome, if the position is no repetition. `None` if the rules run into a limit.
    pub(super) fn status(&self, side: Side, position: &Position) -> Option<PositionStatus> {
        self.games[side].engines().status_unsorted(position, None).ok()
    }

    pub(super) fn play(&self, side: Side, position: &Position, step: &Move) -> Option<Position> {
        self.games[side].engines().play(position, step).ok()
    }

    pub(super) fn play_both(&self, [a, b]: &PositionPair, steps: [&Move; 2]) -> Option<PositionPair> {
        Some([self.play(Side::A, a, steps[Side::A])?, self.play(Side::B, b, steps[Side::B])?])
    }

    /// The positions before each step of a line, and after the last.
    pub(super) fn positions_along(&self, line: &[[Move; 2]]) -> Option<Vec<PositionPair>> {
        let mut pairs = vec![self.start()];
        for steps in line {
            pairs.push(self.play_both(pairs.last()?, steps.each_ref())?);
        }
        Some(pairs)
    }

    pub(super) fn outcome(&self, side: Side, status: &PositionStatus) -> Option<MatchedOutcome> {
        let outcome = status.outcome.as_ref()?;
        Some(self.matching.matched_outcome(side, self.rules()[side], outcome))
    }

    pub(super) fn mover(&self, side: Side, position: &Position) -> Mover {
        let rules = self.rules()[side];
        let player = rules.turns[position.turn].player;
        Mover { player: self.matching.players.of(side, player), is_random: rules.is_random(player) }
    }

    /// Where the player picks the piece up and puts it down. A pass has neither.
    pub(super) fn endpoints(&self, side: Side, step: &Move) -> Option<MoveKey> {
        endpoints_under(&self.matching, side, step)
    }

    pub(super) fn compared_place(&self, side: Side, square: Square) -> Option<ProductSquare> {
        Some(self.matching.squares.of(side, square)).filter(|&place| self.is_compared[place])
    }

    /// The matched squares of the visible board on which the two sides show different pieces.
    pub(super) fn differing_squares(&self, pair: &PositionPair) -> impl Iterator<Item = [Square; 2]> {
        let places = self.is_compared.ids().filter(|&place| self.is_compared[place]);
        places.filter_map(|place| self.matching.squares.both(place)).filter(move |squares| {
            !self.matching.same_visible_piece(SIDES.map(|side| pair[side].squares[squares[side]]))
        })
    }

    /// Whether a pair of steps has changed a square of the visible board that only one side has.
    pub(super) fn changes_unmatched_square(&self, before: &PositionPair, after: &PositionPair) -> bool {
        let squares = &self.matching.squares;
        let changes = |place: ProductSquare, side: Side| {
            let visible_piece = |pair: &PositionPair| {
                let piece = pair[side].squares[squares.member(place, side)?]?;
                Some(self.matching.visible_piece(side, piece))
            };
            visible_piece(before) != visible_piece(after)
        };
        let mut unmatched =
            squares.all().filter(|&place| self.is_compared[place] && !squares.is_shared(place));
        unmatched.any(|place| SIDES.into_iter().any(|side| changes(place, side)))
    }

    /// Whether the results would differ in a way that counts, if the position were repeated by these cycles.
    pub(super) fn differs_if_repeated(&self, pair: &PositionPair, cycles: [Option<Cycle>; 2]) -> bool {
        let is_compared = match self.repetition {
            RepetitionMode::Ignored => false,
            RepetitionMode::Result => cycles.iter().all(Option::is_some),
            RepetitionMode::ResultAndTiming => true,
        };
        let result = |side: Side| {
            let status = self.games[side].engines().status_unsorted(&pair[side], cycles[side]);
            status.ok().map(|status| self.outcome(side, &status))
        };
        is_compared && result(Side::A) != result(Side::B)
    }

    /// Whether the results could differ if the position were repeated on both sides, by whatever moves.
    pub(super) fn may_differ_if_repeated(&self, pair: &PositionPair) -> bool {
        let cycles = self.rules().map(|rules| rules.repetition.times.map(|_| Cycle::default()));
        self.reads_cycle || self.differs_if_repeated(pair, cycles)
    }

    /// A Zobrist hash of the visible board. XOR with a step's label gives that of the next board.
    pub(super) fn board_hash(&self, side: Side, position: &Position) -> u64 {
        position.pieces().fold(0, |board, (square, piece)| board ^ self.zobrist_key(side, square, piece))
    }

    pub(super) fn label(&self, side: Side, position: &Position, step: &Move) -> Label {
        self.hash_of_change(side, position, step, |square, piece| self.zobrist_key(side, square, piece))
    }

    fn zobrist_key(&self, side: Side, square: Square, piece: Piece) -> u64 {
        self.compared_place(side, square)
            .map_or(0, |place| hash((place, self.matching.visible_piece(side, piece))))
    }

    /// The XOR of the `key` of each piece that a step takes off a square or puts on one.
    pub(super) fn hash_of_change(
        &self,
        side: Side,
        position: &Position,
        step: &Move,
        key: impl Fn(Square, Piece) -> u64,
    ) -> u64 {
        let mut change = 0;
        for (square, new) in self.changes(side, position, step) {
            for piece in [position.squares[square], new].into_iter().flatten() {
                change ^= key(square, piece);
            }
        }
        change
    }

    pub(super) fn changes(&self, side: Side, position: &Position, step: &Move) -> Changes {
        let rules = self.rules()[side];
        if let Some(changes) = changes_of_simple_step(rules, step) {
            return changes;
        }
        let Some(next) = position.moved(rules, step) else { return Changes::new() };
        let mut changes: Changes =
            touched_squares(step).map(|square| (square, next.squares[square])).collect();
        changes.sort_unstable();
        changes.dedup();
        changes
    }
}

/// Most steps move one piece and at most change that piece. Their changes are known without copying the position.
fn changes_of_simple_step(rules: &Rules, step: &Move) -> Option<Changes> {
    let [leg] = step.legs[..] else { return None };
    let sets_own_attribute =
        |&(square, effect): &(Square, Effect)| square == leg.to && matches!(effect, Effect::SetAttribute(..));
    if leg.from == Some(leg.to) || !step.effects.iter().all(sets_own_attribute) {
        return None;
    }
    let effects = step.effects.iter().copied().chain(step.promotion());
    let piece = effects.fold(leg.piece, |piece, (_, effect)| piece.changed(effect, rules.roles.len()));
    let vacated = leg.from.filter(|_| !leg.is_copy).map(|from| (from, None));
    Some(vacated.into_iter().chain([(leg.to, Some(piece))]).collect())
}

pub(super) fn endpoints_under(matching: &Matching, side: Side, step: &Move) -> Option<MoveKey> {
    let place = |square| matching.squares.of(side, square);
    step.primary_leg().map(|leg| MoveKey { from: leg.from.map(place), to: place(leg.to) })
}

pub(super) fn touched_squares(step: &Move) -> impl Iterator<Item = Square> {
    let endpoints = step.legs.iter().flat_map(|leg| leg.from.into_iter().chain([leg.to]));
    endpoints.chain(step.effects.iter().map(|&(square, _)| square))
}

pub(super) fn is_capture(step: &Move) -> bool {
    step.active_legs().any(|leg| leg.meets_piece)
        || step.effects.iter().any(|(_, effect)| *effect == Effect::Capture)
}
