//! Derives the value of a piece from the number of squares that it controls.

use rustc_hash::FxHashMap;
use zrf_engine::fast::piece_index;
use zrf_rules::{PieceType, Rules, Table};

use super::{
    SquareSet,
    mobility::Mobility,
    playout_stats::PlayoutStats,
    routes::{self, Placement, Route},
};

/// The value of the weakest common piece.
pub const UNIT: i32 = 100;
const MAX_UNITS: f64 = 40.0;
/// Moves help each other: a piece that controls this many squares is worth twice their sum.
const SYNERGY: f64 = 48.0;
/// A change of type is a promotion if it makes a piece this much stronger.
const PROMOTION: f64 = 1.3;
/// The share of a promotion's gain that a piece has from the start.
const PROMOTION_SHARE: f64 = 0.026;
/// Scales the value of a piece that can reach only about half the board.
const COLOURBOUND_FACTOR: f64 = 0.93;
/// A piece is common if a side has this many in an average position.
const COMMON: f64 = 0.3;

/// The value of one type of piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct PieceValue {
    /// As a multiple of the weakest piece that is common in play.
    pub units: f64,
    /// The standard error of `units`, which is estimated from random positions.
    pub error: f64,
    /// Whether it stays on a part of the board, as a bishop does.
    pub is_colourbound: bool,
    /// Whether it was seen in play, or can be promoted to.
    pub is_in_play: bool,
    /// Whether it had a move in any of those positions.
    pub has_moves: bool,
}

pub(super) struct Values {
    pub of: Table<PieceType, PieceValue>,
    /// The nearest promotion from each placement that has one.
    pub promotions: FxHashMap<Placement, Route>,
}

impl Values {
    pub fn new(rules: &Rules, stats: &PlayoutStats, mobility_samples: &Mobility) -> Self {
        let mut values: Table<PieceType, PieceValue> =
            rules.pieces.ids().map(|kind| raw_value(mobility_samples, kind)).collect();
        let is_promotion = |old: PieceType, new: PieceType| values[new].units > PROMOTION * values[old].units;
        let mut ends: Vec<_> =
            routes::moves(mobility_samples).filter(|(from, to)| is_promotion(from.1, to.1)).collect();
        ends.sort_by(|a, b| values[b.1.1].units.total_cmp(&values[a.1.1].units).then(a.cmp(b)));
        let ends = ends.into_iter().map(|(from, end)| (from, Route { distance: 1, end }));
        let promotions = routes::routes_to(mobility_samples, ends, |old, new| !is_promotion(old, new));

        let mut promotion_gains = Table::filled(values.len(), 0.0_f64);
        for (&(_, kind, _), route) in &promotions {
            promotion_gains[kind] = promotion_gains[kind].max(values[route.end.1].units - values[kind].units);
        }
        let playing_area = stats.squares();
        for (&(owner, kind), reach) in &mobility_samples.reach {
            values[kind].is_in_play = true;
            let start = playing_area.iter().copied().max_by_key(|&square| reach[square].steps.len());
            let range = start
                .map_or(0, |start| routes::ahead(mobility_samples, (owner, kind, start), |_| true).0.len());
            let is_half = (2..=3).contains(&(5 * range as usize / playing_area.len().max(1)));
            values[kind].is_colourbound =
                is_half && promotion_gains[kind] == 0.0 && rules.board.size() <= SquareSet::CAPACITY;
        }
        for kind in values.ids() {
            let value = &mut values[kind];
            value.units = value.units * if value.is_colourbound { COLOURBOUND_FACTOR } else { 1.0 }
                + PROMOTION_SHARE * promotion_gains[kind];
        }

        let presence = |kind| {
            rules.sides().map(|side| stats.mean_count(piece_index(rules, side, kind))).fold(0.0, f64::max)
        };
        let common = values.iter().filter(|&(kind, value)| value.units > 0.0 && presence(kind) >= COMMON);
        let unit = common.map(|(_, value)| value.units).reduce(f64::min).unwrap_or(1.0);
        for kind in values.ids() {
            let value = &mut values[kind];
            (value.units, value.error) = ((value.units / unit).min(MAX_UNITS), value.error / unit);
            // A piece that cannot move still counts, if it is in the game at all.
            if value.units == 0.0 && presence(kind) > 0.0 {
                (value.units, value.is_in_play) = (1.0, true);
            }
        }
        Self { of: values, promotions }
    }
}

fn raw_value(mobility_samples: &Mobility, kind: PieceType) -> PieceValue {
    let samples = mobility_samples.control.get(&kind).map_or(&[][..], Vec::as_slice);
    let values: Vec<_> = samples.iter().map(|control| control * (1.0 + control / SYNERGY)).collect();
    let count = values.len().max(1) as f64;
    let units = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - units).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    PieceValue { units, error: (variance / count).sqrt(), has_moves: units > 0.0, ..PieceValue::default() }
}
