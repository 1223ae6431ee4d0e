//! What it is worth to have each piece on each square.

use rustc_hash::FxHashMap;
use zrf_rules::{PieceType, Player, Square, interpreter::Position};

use super::{
    Findings,
    routes::{self, Route, Squares, Stand},
    values::UNIT,
};

/// For each distance from 1, the share of a promotion's gain that a piece has, and more if nothing can stop it.
const NEARNESS: [f64; 4] = [0.06, 0.022, 0.008, 0.003];
const PASSED: [f64; 6] = [0.13, 0.085, 0.05, 0.025, 0.012, 0.008];
/// What a move towards a goal is worth, and being next to it.
const GOAL_STEP: f64 = 14.0;
const GOAL_NEARNESS: f64 = 110.0;
/// A piece that is further from a goal than this has no more to lose.
const GOAL_HORIZON: u32 = 16;
/// A piece of up to this many units is light, and of up to this many is one to bring out early.
pub(super) const LIGHT: f64 = 1.6;
const MINOR: f64 = 4.5;

/// A score while many pieces are left, and one for the ending.
#[derive(Clone, Copy, Default)]
pub struct Tapered(pub i32, pub i32);

impl std::ops::AddAssign for Tapered {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}

/// The way of a light piece to its promotion.
#[derive(Clone, Copy)]
pub struct Run {
    /// The squares before it.
    pub path: Squares,
    /// Those that it can come to attack.
    pub span: Squares,
    pub distance: i32,
    pub end: Square,
    /// Whether a friend on its path is in its way.
    pub is_narrow: bool,
    pub passed_bonus: i32,
    pub prize: i32,
}

pub(super) struct PieceSquareTables<'p> {
    findings: &'p Findings<'p>,
    goals: FxHashMap<Stand, Route>,
    start: Position,
    /// Where each owner's royal pieces start.
    thrones: Vec<(Player, Square)>,
}

impl<'p> PieceSquareTables<'p> {
    pub fn new(findings: &'p Findings) -> Self {
        let Findings { rules, census, powers, aims, .. } = findings;
        let ends = aims.destinations.iter().map(|&end| (end, Route { distance: 0, end }));
        let (goals, start) = (routes::routes_to(powers, ends, |_, _| true), Position::start(rules));
        let royals = start.pieces().filter(|(_, piece)| rules.roles[piece.owner].royal.contains(&piece.kind));
        let thrones =
            royals.filter(|&(square, _)| census.arena[square]).map(|(square, piece)| (piece.owner, square));
        Self { findings, goals, thrones: thrones.collect(), start }
    }

    /// The bonus of a piece on each square of the arena.
    pub fn bonuses(&self, owner: Player, kind: PieceType) -> Vec<(Square, Tapered)> {
        let Findings { rules, census, powers, values, .. } = self.findings;
        let Some(reach) = powers.reach.get(&(owner, kind)) else { return Vec::new() };
        let scope = |square: Square| {
            let steps = &reach[square].steps;
            let next = steps.iter().map(|step| reach[step.0].steps.len()).sum::<usize>();
            steps.len() as f64 + next as f64 / steps.len().max(1) as f64
        };
        let arena = census.squares();
        let usual_scope =
            (arena.iter().map(|&square| scope(square)).sum::<f64>() / arena.len() as f64).max(1.0);
        let homes = self.start.pieces().filter(|(_, piece)| piece.owner == owner);
        let furthest =
            homes.filter_map(|(square, piece)| values.promotions.get(&(owner, piece.kind, square)));
        let furthest = furthest.map(|route| route.distance).max().unwrap_or(0);

        let bonus = |square: Square| {
            let stand = (owner, kind, square);
            let (early, late) = match values.promotions.get(&stand) {
                _ if rules.roles[owner].royal.contains(&kind) => self.royal(owner, square),
                Some(route) if values.of[kind].units <= LIGHT => self.runner(stand, route, furthest),
                _ => self.officer(stand, scope(square) / usual_scope),
            };
            let race = self.goals.get(&stand).map_or(0.0, |&Route { distance, .. }| {
                let nearness = if distance == 0 { 1.3 } else { 1.0 / f64::from(distance * distance) };
                GOAL_STEP * f64::from(GOAL_HORIZON.saturating_sub(distance)) + GOAL_NEARNESS * nearness
            });
            Tapered((early + race) as i32, (late + race) as i32)
        };
        arena.iter().map(|&square| (square, bonus(square))).collect()
    }

    /// Early on it should keep back and go aside, and late it should come to the middle.
    fn royal(&self, owner: Player, square: Square) -> (f64, f64) {
        let geometry = &self.findings.geometry;
        let throne = |is_own: bool| self.thrones.iter().find(|throne| (throne.0 == owner) == is_own);
        let shelter = throne(true).zip(throne(false)).map_or(0, |(&(_, own), &(_, enemy))| {
            match (
                geometry.distance(own, enemy) - geometry.distance(square, enemy),
                geometry.distance(own, square),
            ) {
                (advance @ 1.., _) => -22 * advance.min(4),
                (_, 0) => 0,
                (_, 1) => -18,
                _ => 22,
            }
        });
        let centrality = geometry.centrality[square];
        (f64::from(shelter) - 40.0 * centrality, 70.0 * (centrality - 0.5))
    }

    fn runner(&self, (_, kind, square): Stand, route: &Route, furthest: u32) -> (f64, f64) {
        let nearness = NEARNESS.get(route.distance as usize - 1).unwrap_or(&0.0) * self.prize(kind, route);
        let advance = f64::from(furthest.saturating_sub(route.distance));
        let centre = 26.0 * self.findings.geometry.centrality[square].powi(6);
        (nearness * 0.7 + centre + 2.0 * advance - 10.0, nearness + 4.0 * advance + 5.0)
    }

    /// `scope` compares its moves from there with its usual ones.
    fn officer(&self, (owner, kind, square): Stand, scope: f64) -> (f64, f64) {
        let units = self.findings.values.of[kind].units;
        let is_home =
            self.start.squares[square].is_some_and(|piece| (piece.owner, piece.kind) == (owner, kind));
        let development = match units {
            _ if !is_home || units <= LIGHT => 0.0,
            ..=MINOR => -14.0,
            _ => 3.0,
        };
        let centrality = self.findings.geometry.centrality[square] - 0.5;
        let room = (20.0 * units.min(3.0) * (scope - 1.0)).clamp(-50.0, 50.0);
        (room + development + 6.0 * centrality, 0.7 * room + 14.0 * centrality)
    }

    pub fn run(&self, stand: Stand) -> Option<Run> {
        let Findings { rules, powers, values, .. } = self.findings;
        let is_runner =
            |stand: Stand| values.of[stand.1].units <= LIGHT && values.promotions.contains_key(&stand);
        let route = values
            .promotions
            .get(&stand)
            .filter(|_| is_runner(stand) && rules.board.size() <= Squares::ROOM)?;
        let ((path, span), prize) = (routes::ahead(powers, stand, is_runner), self.prize(stand.1, route));
        Some(Run {
            path,
            span,
            distance: route.distance as i32,
            end: route.end.2,
            is_narrow: path.len() <= 2 * route.distance,
            passed_bonus: (PASSED[(route.distance as usize).min(PASSED.len()) - 1] * prize) as i32,
            prize: prize as i32,
        })
    }

    fn prize(&self, kind: PieceType, route: &Route) -> f64 {
        let values = &self.findings.values.of;
        f64::from(UNIT) * (values[route.end.1].units - values[kind].units).clamp(0.0, 12.0)
    }
}
