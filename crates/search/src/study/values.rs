//! From the squares that a piece commands to its value.

use rustc_hash::FxHashMap;
use zrf_engine::fast::tally;
use zrf_rules::{PieceType, Rules, Table};

use super::{
    census::Census,
    powers::Powers,
    routes::{self, Route, Squares, Stand},
};

/// The value of the weakest common piece.
pub const UNIT: i32 = 100;
const MOST_UNITS: f64 = 40.0;
/// Moves help each other: a piece that commands this many squares is worth twice their sum.
const SYNERGY: f64 = 48.0;
/// A change of type is a promotion if it makes a piece this much stronger.
const PROMOTION: f64 = 1.3;
/// The share of a promotion's gain that a piece has from the start.
const PROSPECT: f64 = 0.026;
/// What is left of the value of a piece that half the board is closed to.
const BOUND: f64 = 0.93;
/// A piece is common if a side has this many in an average position.
const COMMON: f64 = 0.3;

/// What one type is worth, in units.
#[derive(Clone, Copy, Default)]
pub struct Value {
    pub units: f64,
    /// The standard error that comes of measuring in random crowds.
    pub error: f64,
    /// Whether it stays on a part of the board, as a bishop does.
    pub is_bound: bool,
    /// Whether it was seen in play, or can be promoted to.
    pub is_in_play: bool,
    pub has_moves: bool,
}

pub(super) struct Values {
    pub of: Table<PieceType, Value>,
    /// The nearest promotion from each stand that has one.
    pub promotions: FxHashMap<Stand, Route>,
}

impl Values {
    pub fn new(rules: &Rules, census: &Census, powers: &Powers) -> Self {
        let mut values: Table<PieceType, Value> =
            rules.pieces.ids().map(|kind| raw_value(powers, kind)).collect();
        let is_promotion = |old: PieceType, new: PieceType| values[new].units > PROMOTION * values[old].units;
        let mut ends: Vec<_> =
            routes::moves(powers).filter(|(from, to)| is_promotion(from.1, to.1)).collect();
        ends.sort_by(|a, b| values[b.1.1].units.total_cmp(&values[a.1.1].units).then(a.cmp(b)));
        let ends = ends.into_iter().map(|(from, end)| (from, Route { distance: 1, end }));
        let promotions = routes::routes_to(powers, ends, |old, new| !is_promotion(old, new));

        let mut prizes = Table::filled(values.len(), 0.0_f64);
        for (&(_, kind, _), route) in &promotions {
            prizes[kind] = prizes[kind].max(values[route.end.1].units - values[kind].units);
        }
        let arena = census.squares();
        for (&(owner, kind), reach) in &powers.reach {
            values[kind].is_in_play = true;
            let start = arena.iter().copied().max_by_key(|&square| reach[square].steps.len());
            let range =
                start.map_or(0, |start| routes::ahead(powers, (owner, kind, start), |_| true).0.len());
            let is_half = (2..=3).contains(&(5 * range as usize / arena.len().max(1)));
            values[kind].is_bound = is_half && prizes[kind] == 0.0 && rules.board.size() <= Squares::ROOM;
        }
        for kind in values.ids() {
            let value = &mut values[kind];
            value.units = value.units * if value.is_bound { BOUND } else { 1.0 } + PROSPECT * prizes[kind];
        }

        let presence =
            |kind| rules.sides().map(|side| census.presence(tally(rules, side, kind))).fold(0.0, f64::max);
        let common = values.iter().filter(|&(kind, value)| value.units > 0.0 && presence(kind) >= COMMON);
        let unit = common.map(|(_, value)| value.units).reduce(f64::min).unwrap_or(1.0);
        for kind in values.ids() {
            let value = &mut values[kind];
            (value.units, value.error) = ((value.units / unit).min(MOST_UNITS), value.error / unit);
            // A piece that cannot move still counts, if it is in the game at all.
            if value.units == 0.0 && presence(kind) > 0.0 {
                (value.units, value.is_in_play) = (1.0, true);
            }
        }
        Self { of: values, promotions }
    }
}

fn raw_value(powers: &Powers, kind: PieceType) -> Value {
    let samples = powers.command.get(&kind).map_or(&[][..], Vec::as_slice);
    let values: Vec<_> = samples.iter().map(|command| command * (1.0 + command / SYNERGY)).collect();
    let count = values.len().max(1) as f64;
    let units = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - units).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    Value { units, error: (variance / count).sqrt(), has_moves: units > 0.0, ..Value::default() }
}
