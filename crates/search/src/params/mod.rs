//! Derives the parameters of the evaluation from the rules.
//!
//! It reads no name of a game or a piece. It plays random games (`playout_stats`), tries each piece on each square
//! (`mobility`) and reads the goals (`goal_profile`). The work is bounded and seeded, so the same rules always give the
//! same parameters.

mod distances;
mod goal_profile;
mod mobility;
mod piece_square;
mod playout_stats;
mod routes;
mod square_set;
mod style;
mod tallies;
mod values;

use zrf_engine::{fast::piece_index, game::EnginePool};
use zrf_rules::{PieceType, Player, Rules, Square, Table, interpreter::Position};

pub use self::values::PieceValue;
pub(crate) use self::{
    distances::Distances,
    piece_square::{PieceSquareTables, PromotionPath, Tapered},
    square_set::SquareSet,
    tallies::Tally,
    values::UNIT,
};
use self::{
    goal_profile::GoalProfile, mobility::Mobility, playout_stats::PlayoutStats, style::GameStyle,
    values::Values,
};

/// A piece of up to this many units is treated as a pawn.
const PAWNLIKE_UNITS: f64 = 1.6;
/// The value of a piece in hand, as a percentage of its value on the board.
const IN_HAND_PERCENT: i32 = 80;
/// The same where captures fill the hand. The choice of any square is then worth more than the tempo of the drop.
const CAPTURED_IN_HAND_PERCENT: i32 = 110;
/// Mobility is kept in fixed point, in units of one move divided by this.
pub(crate) const MOBILITY_SCALE: i32 = 16;

/// The parameters for the pieces of one owner and type.
#[derive(Clone, Copy)]
pub(crate) struct PieceParams {
    /// The owner, unless that is a neutral or random player.
    pub side: Option<Player>,
    pub is_royal: bool,
    pub is_colourbound: bool,
    /// Its value if it is neither pawn-like nor royal, and otherwise 0.
    pub non_pawn_material: i32,
    /// Its value in hand.
    pub in_hand: i32,
    /// Whether captures bring it into a hand. Such material never leaves the game.
    pub is_captured_to_hand: bool,
    /// Its usual number of moves, times [`MOBILITY_SCALE`].
    pub usual_mobility: i32,
    /// The value of one more move, times [`MOBILITY_SCALE`].
    pub mobility_weight: i32,
}

/// All that the evaluation and the searches know about one game.
pub(crate) struct EvalParams {
    pub style: GameStyle,
    pub values: Table<PieceType, PieceValue>,
    pub distances: Distances,
    pub playing_area: Vec<Square>,
    /// This and the next two have an entry for each owner and type of piece.
    pub pieces: Vec<PieceParams>,
    pub worth: Vec<i32>,
    pub is_pawnlike: Vec<bool>,
    /// The non-pawn material of all sides in the starting position, which fixes the game phase.
    pub opening_material: i32,
    pub piece_square: PieceSquareTables,
    pub tallies: Vec<Tally>,
}

/// The measurements from which the parameters are derived.
struct Measurements<'r> {
    rules: &'r Rules,
    stats: PlayoutStats,
    mobility_samples: Mobility,
    goal_profile: GoalProfile,
    is_decided_by_score: bool,
    values: Values,
    distances: Distances,
}

impl EvalParams {
    pub fn new(engines: &EnginePool) -> Self {
        let measured = Measurements::new(engines);
        let rules = measured.rules;
        let pieces: Vec<_> =
            measured.pieces().map(|(owner, kind)| measured.piece_params(owner, kind)).collect();
        let opening_material = Position::start(rules)
            .pieces()
            .filter(|&(square, _)| measured.stats.is_in_play(square))
            .map(|(_, piece)| pieces[piece_index(rules, piece.owner, piece.kind)].non_pawn_material)
            .sum();
        Self {
            style: GameStyle::new(&measured),
            piece_square: PieceSquareTables::new(&measured),
            tallies: engines
                .with_fast(&Position::start(rules), |engine| Ok(tallies::tallies(rules, engine)))
                .unwrap_or_default(),
            playing_area: measured.stats.squares(),
            worth: measured.pieces().map(|(owner, kind)| measured.worth(owner, kind)).collect(),
            is_pawnlike: pieces.iter().map(|piece| piece.non_pawn_material == 0 && !piece.is_royal).collect(),
            pieces,
            opening_material,
            values: measured.values.of,
            distances: measured.distances,
        }
    }
}

impl<'r> Measurements<'r> {
    fn new(engines: &'r EnginePool) -> Self {
        let rules = &*engines.rules;
        let start = Position::start(rules);
        let mut stats = PlayoutStats::new(rules);
        let mut mobility_samples = Mobility::default();
        // If the engine reaches a work limit, what was measured until then is used.
        let _ = engines.with_fast(&start, |engine| stats.collect(rules, engine));
        let _ = engines.with_fast(&start, |engine| mobility_samples.measure(rules, &stats, engine));
        Self {
            rules,
            goal_profile: GoalProfile::new(rules),
            is_decided_by_score: tallies::is_decided_by_score(rules),
            values: Values::new(rules, &stats, &mobility_samples),
            distances: Distances::new(rules, &stats.squares(), &mobility_samples),
            stats,
            mobility_samples,
        }
    }

    /// Each owner and type of piece, in the order in which the engine numbers them.
    fn pieces(&self) -> impl Iterator<Item = (Player, PieceType)> {
        self.rules.roles.ids().flat_map(|owner| self.rules.pieces.ids().map(move |kind| (owner, kind)))
    }

    /// The material value of a piece. A royal piece is never traded, and so has none. Nor has any where a score decides.
    fn worth(&self, owner: Player, kind: PieceType) -> i32 {
        if !self.rules.is_side(owner)
            || self.rules.roles[owner].royal.contains(&kind)
            || self.is_decided_by_score
        {
            return 0;
        }
        let worth = (self.values.of[kind].units * f64::from(UNIT)) as i32;
        if self.goal_profile.is_misere {
            -worth.min(UNIT)
        } else if self.counts_pieces_only() {
            UNIT
        } else {
            worth
        }
    }

    /// Whether only the number of pieces matters, and not their types or squares.
    fn counts_pieces_only(&self) -> bool {
        let goals = &self.goal_profile;
        self.is_decided_by_score || goals.is_misere || goals.has_count && !goals.has_royal_goal
    }

    fn piece_params(&self, owner: Player, kind: PieceType) -> PieceParams {
        let (value, worth) = (self.values.of[kind], self.worth(owner, kind));
        let is_royal = self.rules.roles[owner].royal.contains(&kind);
        let has_drops = !self.rules.pieces[kind].drops.is_empty();
        let is_captured_to_hand = !self.rules.pieces[kind].captured_as.is_empty();
        let in_hand_percent = if is_captured_to_hand { CAPTURED_IN_HAND_PERCENT } else { IN_HAND_PERCENT };
        let mobility = self.mobility_samples.mean_moves.get(&kind).copied().unwrap_or(0.0);
        let scale = f64::from(MOBILITY_SCALE);
        // One more move matters most to a valuable piece that has few.
        let mobility_weight = scale * 9.0 * value.units.min(4.0) / (mobility + 2.5);
        PieceParams {
            side: self.rules.is_side(owner).then_some(owner),
            is_royal,
            is_colourbound: value.is_colourbound,
            non_pawn_material: if value.units > PAWNLIKE_UNITS { worth.max(0) } else { 0 },
            in_hand: if has_drops { worth * in_hand_percent / 100 } else { 0 },
            is_captured_to_hand,
            usual_mobility: (scale * mobility) as i32,
            mobility_weight: if is_royal { 0 } else { mobility_weight as i32 },
        }
    }
}
