//! Piece-square tables: the value of each piece on each square, in the opening and in the endgame.
//!
//! The weights follow those usual in chess programs, and are in hundredths of the weakest piece.

use rustc_hash::FxHashMap;
use zrf_rules::{Id, PieceType, Player, Square, interpreter::Position};

use super::{
    Measurements, PAWNLIKE_UNITS, SquareSet,
    routes::{self, Placement, Route},
    values::UNIT,
};

/// With more pairs of a piece and a square than this, a piece has the same value everywhere.
const MAX_ENTRIES: usize = 1 << 20;
/// By distance from 1, the share of a promotion's gain that an advanced pawn has.
const ADVANCED: [f64; 4] = [0.06, 0.022, 0.008, 0.003];
/// The same, and on top of that, for a passed pawn.
const PASSED: [f64; 6] = [0.13, 0.085, 0.05, 0.025, 0.012, 0.008];
/// The value of one move towards a goal square.
const GOAL_STEP: f64 = 14.0;
/// The further bonus for being one move from a goal square.
const GOAL_NEARNESS: f64 = 110.0;
/// Beyond this distance from a goal square there is no bonus.
const GOAL_HORIZON: u32 = 16;
/// A piece of up to this many units is a minor piece, to be developed early.
const MINOR_UNITS: f64 = 4.5;

/// A pair of scores that the evaluation interpolates by the game phase.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tapered {
    pub opening: i32,
    pub endgame: i32,
}

impl Tapered {
    pub const fn new(opening: i32, endgame: i32) -> Self {
        Self { opening, endgame }
    }

    /// The same score in every phase.
    pub const fn flat(score: i32) -> Self {
        Self::new(score, score)
    }
}

impl std::ops::AddAssign for Tapered {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.opening += other.opening;
        self.endgame += other.endgame;
    }
}

/// How a pawn on one square can reach promotion.
#[derive(Clone, Copy)]
pub(crate) struct PromotionPath {
    /// The squares that it can advance to.
    pub front_span: SquareSet,
    /// The squares that it can attack as it advances.
    pub attack_span: SquareSet,
    /// In moves.
    pub distance: i32,
    pub promotion_square: Square,
    /// Whether the front span is so narrow that a friendly pawn on it is in the way.
    pub can_be_doubled: bool,
    pub passed_bonus: i32,
    pub promotion_gain: i32,
}

#[derive(Clone, Copy)]
struct Entry {
    /// With the material value.
    score: Tapered,
    /// An index into `paths`.
    path: Option<u32>,
}

#[derive(Default)]
pub(crate) struct PieceSquareTables {
    squares: usize,
    /// For each owner and type, a row with an entry for each square.
    entries: Vec<Entry>,
    paths: Vec<PromotionPath>,
}

impl PieceSquareTables {
    pub(super) fn new(measured: &Measurements) -> Self {
        let rules = measured.rules;
        let mut tables = Self { squares: rules.board.size(), ..Self::default() };
        if measured.pieces().count() * tables.squares > MAX_ENTRIES {
            return tables;
        }
        let scorer = Scorer::new(measured);
        for (owner, kind) in measured.pieces() {
            let (row, worth) = (tables.entries.len(), measured.worth(owner, kind));
            tables.entries.extend(rules.names.squares.ids().map(|square| {
                let counts = measured.stats.is_in_play(square) || measured.counts_pieces_only();
                Entry { score: Tapered::flat(if counts { worth } else { 0 }), path: None }
            }));
            if measured.counts_pieces_only() {
                continue;
            }
            for (square, bonus) in scorer.bonuses(owner, kind) {
                let entry = &mut tables.entries[row + square.index()];
                entry.score += bonus;
                if let Some(path) = scorer.promotion_path((owner, kind, square)) {
                    entry.path = Some(tables.paths.len() as u32);
                    tables.paths.push(path);
                }
            }
        }
        tables
    }

    /// The score of a piece on a square, and its path if it is a pawn. `None` if the game is too large for tables.
    #[inline]
    pub fn get(&self, piece: usize, square: Square) -> Option<(Tapered, Option<&PromotionPath>)> {
        let entry = self.entries.get(piece * self.squares + square.index())?;
        Some((entry.score, entry.path.map(|path| &self.paths[path as usize])))
    }
}

/// Works out the positional bonuses. Each is a pair for the opening and the endgame.
struct Scorer<'m> {
    measured: &'m Measurements<'m>,
    routes_to_goals: FxHashMap<Placement, Route>,
    start: Position,
    /// Where each owner's royal pieces start.
    royal_squares: Vec<(Player, Square)>,
}

impl<'m> Scorer<'m> {
    fn new(measured: &'m Measurements) -> Self {
        let Measurements { rules, stats, mobility_samples, goal_profile, .. } = measured;
        let goals = goal_profile.destinations.iter().map(|&end| (end, Route { distance: 0, end }));
        let start = Position::start(rules);
        let royal_squares = start
            .pieces()
            .filter(|&(square, piece)| {
                stats.playing_area[square] && rules.roles[piece.owner].royal.contains(&piece.kind)
            })
            .map(|(square, piece)| (piece.owner, square))
            .collect();
        Self {
            measured,
            routes_to_goals: routes::routes_to(mobility_samples, goals, |_, _| true),
            start,
            royal_squares,
        }
    }

    /// The bonus of a piece on each square of the playing area.
    fn bonuses(&self, owner: Player, kind: PieceType) -> Vec<(Square, Tapered)> {
        let Measurements { rules, stats, mobility_samples, values, .. } = self.measured;
        let Some(reach) = mobility_samples.reach.get(&(owner, kind)) else { return Vec::new() };
        // The moves from a square on an empty board, plus the mean number from the squares that those reach.
        let scope = |square: Square| {
            let steps = &reach[square].steps;
            let next = steps.iter().map(|&(to, _)| reach[to].steps.len()).sum::<usize>();
            steps.len() as f64 + next as f64 / steps.len().max(1) as f64
        };
        let area = stats.squares();
        let usual_scope =
            (area.iter().map(|&square| scope(square)).sum::<f64>() / area.len() as f64).max(1.0);
        let own_pieces = self.start.pieces().filter(|(_, piece)| piece.owner == owner);
        let routes =
            own_pieces.filter_map(|(square, piece)| values.promotions.get(&(owner, piece.kind, square)));
        let longest_route = routes.map(|route| route.distance).max().unwrap_or(0);

        let bonus = |square: Square| {
            let placement = (owner, kind, square);
            let (opening, endgame) = match values.promotions.get(&placement) {
                _ if rules.roles[owner].royal.contains(&kind) => self.royal_bonus(owner, square),
                Some(route) if values.of[kind].units <= PAWNLIKE_UNITS => {
                    self.pawn_bonus(placement, route, longest_route)
                }
                _ => self.piece_bonus(placement, scope(square) / usual_scope),
            };
            let race = self.goal_bonus(placement);
            Tapered::new((opening + race) as i32, (endgame + race) as i32)
        };
        area.iter().map(|&square| (square, bonus(square))).collect()
    }

    fn goal_bonus(&self, placement: Placement) -> f64 {
        let Some(&Route { distance, .. }) = self.routes_to_goals.get(&placement) else { return 0.0 };
        let nearness = if distance == 0 { 1.3 } else { 1.0 / f64::from(distance * distance) };
        GOAL_STEP * f64::from(GOAL_HORIZON.saturating_sub(distance)) + GOAL_NEARNESS * nearness
    }

    /// In the opening a king should stay back and go to the side, as by castling. In the endgame it should centralise.
    fn royal_bonus(&self, owner: Player, square: Square) -> (f64, f64) {
        let distances = &self.measured.distances;
        let home = |is_own: bool| self.royal_squares.iter().find(|&&(player, _)| (player == owner) == is_own);
        let shelter = home(true).zip(home(false)).map_or(0, |(&(_, own), &(_, enemy))| {
            let advance = distances.distance(own, enemy) - distances.distance(square, enemy);
            match distances.distance(own, square) {
                _ if advance > 0 => -22 * advance.min(4),
                0 => 0,
                1 => -18,
                _ => 22,
            }
        });
        let centrality = distances.centrality[square];
        (f64::from(shelter) - 40.0 * centrality, 70.0 * (centrality - 0.5))
    }

    fn pawn_bonus(&self, (_, kind, square): Placement, route: &Route, longest_route: u32) -> (f64, f64) {
        let nearness =
            ADVANCED.get(route.distance as usize - 1).unwrap_or(&0.0) * self.promotion_gain(kind, route);
        let advance = f64::from(longest_route.saturating_sub(route.distance));
        let centre = 26.0 * self.measured.distances.centrality[square].powi(6);
        (nearness * 0.7 + centre + 2.0 * advance - 10.0, nearness + 4.0 * advance + 5.0)
    }

    /// `relative_scope` is 1 on a square where the piece has its usual number of moves.
    fn piece_bonus(&self, (owner, kind, square): Placement, relative_scope: f64) -> (f64, f64) {
        let units = self.measured.values.of[kind].units;
        let is_home =
            self.start.squares[square].is_some_and(|piece| (piece.owner, piece.kind) == (owner, kind));
        let development = match units {
            _ if !is_home || units <= PAWNLIKE_UNITS => 0.0,
            ..=MINOR_UNITS => -14.0,
            _ => 3.0,
        };
        let centrality = self.measured.distances.centrality[square] - 0.5;
        let mobility = (20.0 * units.min(3.0) * (relative_scope - 1.0)).clamp(-50.0, 50.0);
        (mobility + development + 6.0 * centrality, 0.7 * mobility + 14.0 * centrality)
    }

    fn promotion_path(&self, placement: Placement) -> Option<PromotionPath> {
        let Measurements { rules, mobility_samples, values, .. } = self.measured;
        let is_pawn = |placement: Placement| {
            values.of[placement.1].units <= PAWNLIKE_UNITS && values.promotions.contains_key(&placement)
        };
        if !is_pawn(placement) || rules.board.size() > SquareSet::CAPACITY {
            return None;
        }
        let route = &values.promotions[&placement];
        let (front_span, attack_span) = routes::ahead(mobility_samples, placement, is_pawn);
        let gain = self.promotion_gain(placement.1, route);
        Some(PromotionPath {
            front_span,
            attack_span,
            distance: route.distance as i32,
            promotion_square: route.end.2,
            can_be_doubled: front_span.len() <= 2 * route.distance,
            passed_bonus: (PASSED[(route.distance as usize).min(PASSED.len()) - 1] * gain) as i32,
            promotion_gain: gain as i32,
        })
    }

    fn promotion_gain(&self, kind: PieceType, route: &Route) -> f64 {
        let values = &self.measured.values.of;
        f64::from(UNIT) * (values[route.end.1].units - values[kind].units).clamp(0.0, 12.0)
    }
}
