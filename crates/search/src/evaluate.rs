//! The static score of a position, in hundredths of the weakest piece.

use zrf_engine::fast::{Fast, Peril, Placed};
use zrf_rules::{Id, Player, Rules, Square};

use super::study::{EvalParams, Run, Squares, Tapered, UNIT};

/// No evaluation goes beyond this, so that none is taken for a won game.
pub(super) const HIGHEST: i32 = 20_000;
/// The phase while all the heavy pieces are left. It is 0 when none is.
const OPENING: i32 = 256;
const TEMPO: i32 = 12;
/// A lead that rarely mates once there is nothing to promote.
const SLIM_LEAD: i32 = 4 * UNIT;

/// One side's pieces, summed up.
#[derive(Clone, Copy, Default)]
struct Camp {
    score: Tapered,
    /// The value of its heavy pieces.
    weight: i32,
    bound_pieces: i32,
    king: Option<Square>,
    /// The pieces that bear on an enemy king, and how much.
    attackers: i32,
    pressure: i32,
    /// The squares of the light pieces that can promote, and those that they can come to attack.
    runners: Squares,
    span: Squares,
}

pub(super) struct Evaluator<'s> {
    study: &'s EvalParams,
    pieces: Vec<Placed>,
    runners: Vec<(Player, Square, &'s Run)>,
    camps: Vec<Camp>,
    sides: Vec<Player>,
    /// The tallies that are worth something in the store.
    stocked: Vec<usize>,
}

impl<'s> Evaluator<'s> {
    pub fn new(rules: &Rules, study: &'s EvalParams) -> Self {
        Self {
            study,
            pieces: Vec::new(),
            runners: Vec::new(),
            camps: vec![Camp::default(); rules.roles.len()],
            sides: rules.sides().collect(),
            stocked: (0..study.roles.len()).filter(|&tally| study.roles[tally].in_store != 0).collect(),
        }
    }

    /// The score of `player` against the others.
    pub fn evaluate(&mut self, engine: &mut dyn Fast, player: Player) -> i32 {
        self.sum_up(engine);
        self.score_of(player)
    }

    /// Whether a side had heavy pieces in the position last summed up.
    pub fn has_heavy_pieces(&self, player: Player) -> bool {
        self.camps[player.index()].weight > 0
    }

    pub fn sum_up(&mut self, engine: &mut dyn Fast) {
        let study = self.study;
        engine.survey(&study.is_light, &mut self.pieces);
        self.camps.fill(Camp::default());
        self.runners.clear();
        let mover = engine.turn().player;
        for piece in &self.pieces {
            let role = &study.roles[piece.tally as usize];
            let Some(side) = role.side else { continue };
            let (camp, (value, run)) =
                (&mut self.camps[side.index()], study.post(piece.tally as usize, piece.square));
            camp.score += value;
            if let Some(run) = run {
                (camp.runners, camp.span) = (camp.runners.with(piece.square), camp.span.union(run.span));
                self.runners.push((side, piece.square, run));
            } else if role.is_royal {
                camp.king = camp.king.or((piece.mobility.is_some() || value.1 != 0).then_some(piece.square));
            } else if value.0 > 0 {
                let surplus = piece.mobility.map_or(0, |moves| 16 * i32::from(moves) - role.usual_mobility);
                let freedom = surplus * role.per_move / 256;
                // The side to move can usually get one piece out of harm's way.
                let peril = match piece.peril {
                    Peril::None => 0,
                    Peril::Hanging => 10,
                    Peril::Outpriced => 22,
                } * if side == mover { 1 } else { 2 };
                camp.score += Tapered(freedom - peril, freedom - peril);
                camp.weight += role.weight;
                camp.bound_pieces += i32::from(role.is_bound);
                camp.attackers += i32::from(piece.pressure > 0);
                camp.pressure += i32::from(piece.pressure.min(4))
                    + if piece.pressure > 0 { 1 + role.weight / 450 } else { 0 };
            }
        }
        for &tally in &self.stocked {
            let role = &study.roles[tally];
            // A store that never runs out must not swamp the rest.
            let value = role.in_store * engine.stores()[tally].min(1_000) as i32;
            role.side.into_iter().for_each(|side| self.camps[side.index()].score += Tapered(value, value));
        }
        self.camps[mover.index()].score += Tapered(TEMPO, TEMPO / 2);
        if let [first, second] = self.sides[..] {
            for (own, enemy) in [(first, second), (second, first)] {
                let score = self.confrontation(own, &self.camps[enemy.index()], own == mover);
                self.camps[own.index()].score += score;
            }
        }
    }

    /// What depends on how two camps stand to each other.
    fn confrontation(&self, side: Player, enemy: &Camp, is_to_move: bool) -> Tapered {
        let (own, geometry) = (&self.camps[side.index()], &self.study.geometry);
        let mut score = if own.bound_pieces >= 2 { Tapered(25, 45) } else { Tapered(0, 0) };
        if own.attackers >= 2 {
            score.0 += (own.pressure * own.pressure).min(400);
        }
        let (barrier, mut shelter, mut race) = (enemy.runners.union(enemy.span), 0, 0);
        for &(_, square, run) in self.runners.iter().filter(|runner| runner.0 == side) {
            let way = run.path.with(square);
            shelter += own.king.map_or(0, |king| match geometry.distance(king, square) {
                1 => 16,
                2 => 5,
                _ => 0,
            });
            if run.is_narrow && !way.meets(own.span) {
                score += Tapered(-10, -12);
            }
            if run.is_narrow && run.path.meets(own.runners) {
                score += Tapered(-8, -18);
            } else if !way.meets(barrier) {
                score += Tapered(run.passed_bonus / 2, run.passed_bonus);
                if let Some((king, enemy_king)) = own.king.zip(enemy.king) {
                    let escort =
                        2 * geometry.distance(enemy_king, square) - geometry.distance(king, square) - 3;
                    score.1 += run.passed_bonus * escort.clamp(-6, 8) / 14;
                    let lead = geometry.distance(enemy_king, run.end) - run.distance - i32::from(!is_to_move);
                    if enemy.weight == 0 && lead > 0 {
                        race = race.max(run.prize / 2 - 20 * run.distance);
                    }
                }
            }
        }
        score += Tapered(shelter.min(48), race);
        // With little left to fear, the stronger side should drive the king to an edge and close in.
        if let Some((king, enemy_king)) = own.king.zip(enemy.king)
            && own.weight >= enemy.weight + SLIM_LEAD
        {
            score.1 += (60.0 * (1.0 - geometry.centrality[enemy_king])) as i32;
            score.1 += 9 * (7 - geometry.distance(king, enemy_king));
        }
        score
    }

    /// The score of a side in the position last summed up.
    pub fn score_of(&self, player: Player) -> i32 {
        let weight: i32 = self.sides.iter().map(|side| self.camps[side.index()].weight).sum();
        let full = self.study.full_weight;
        // The last sixth of the weight is an ending, and a game without heavy pieces is half of each.
        let phase = match full {
            0 => OPENING / 2,
            _ => (i64::from(OPENING) * i64::from(6 * weight - full) / (5 * i64::from(full)))
                .clamp(0, OPENING.into()) as i32,
        };
        let tapered = |side: &Player| {
            let Tapered(early, late) = self.camps[side.index()].score;
            (i64::from(early) * i64::from(phase) + i64::from(late) * i64::from(OPENING - phase))
                / i64::from(OPENING)
        };
        let others = self.sides.iter().filter(|&&side| side != player);
        let score =
            tapered(&player) - others.map(tapered).sum::<i64>() / (self.sides.len() as i64 - 1).max(1);
        let score = score.clamp((-HIGHEST).into(), HIGHEST.into()) as i32;
        if self.is_drawish(player, score) { score / 6 } else { score }
    }

    fn is_drawish(&self, player: Player, score: i32) -> bool {
        let [first, second] = self.sides[..] else { return false };
        let (ahead, behind) =
            if (score > 0) == (player == first) { (first, second) } else { (second, first) };
        let (strong, weak) = (&self.camps[ahead.index()], &self.camps[behind.index()]);
        let is_light = |piece: &Placed| {
            self.study.is_light[piece.tally as usize]
                && self.study.roles[piece.tally as usize].side == Some(ahead)
        };
        self.study.style.is_material
            && strong.weight < 2 * SLIM_LEAD
            && strong.weight - weak.weight < SLIM_LEAD
            && self.stocked.is_empty()
            && !self.pieces.iter().any(|piece| is_light(piece) && piece.mobility.is_some())
            && strong.runners.len() == 0
    }
}
