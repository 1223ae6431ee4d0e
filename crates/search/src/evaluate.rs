//! The static evaluation, in hundredths of the weakest piece.
//!
//! The terms are those of a simple chess program. A *pawn* is any weak piece that can promote, and a *king* any piece
//! that can be checkmated. In a game without them, their terms are zero.

use zrf_engine::fast::{Danger, FastEngine, PieceActivity, Try};
use zrf_rules::{Id, Player, Rules, Square};

use crate::params::{EvalParams, MOBILITY_SCALE, PieceParams, PromotionPath, SquareSet, Tapered, UNIT};

/// No evaluation goes beyond this, so that none is mistaken for a forced win.
pub(super) const MAX_EVALUATION: i32 = 20_000;
/// The game phase with all the non-pawn material on the board. It is 0 in the endgame.
const OPENING_PHASE: i64 = 256;
/// A lead in non-pawn material below this rarely mates without pawns.
const MATING_LEAD: i32 = 4 * UNIT;
/// Divides the score of an endgame that is probably drawn.
const DRAWISH_DIVISOR: i32 = 6;
/// Pieces in hand beyond this many are not counted, so that an endless supply does not swamp the other terms.
const MAX_IN_HAND: u32 = 1_000;
/// A score or a counter is worth no more than this, so that the totals cannot overflow.
const MAX_TALLY: i32 = 1 << 20;

const TEMPO: Tapered = Tapered::new(12, 6);
const BISHOP_PAIR: Tapered = Tapered::new(25, 45);
const ISOLATED_PAWN: Tapered = Tapered::new(-10, -12);
const DOUBLED_PAWN: Tapered = Tapered::new(-8, -18);
const HANGING_PENALTY: i32 = 10;
const ATTACKED_BY_WEAKER_PENALTY: i32 = 22;
const MAX_KING_ATTACK: i32 = 400;
const MAX_PAWN_SHELTER: i32 = 48;

/// The totals over one side's pieces.
#[derive(Clone, Copy, Default)]
struct SideTotals {
    score: Tapered,
    non_pawn_material: i32,
    colourbound_pieces: i32,
    king: Option<Square>,
    /// The number of pieces that attack the squares around an enemy king.
    king_attackers: i32,
    king_attack_units: i32,
    pawns: SquareSet,
    pawn_attack_span: SquareSet,
}

impl SideTotals {
    /// Adds the terms of a piece that is neither a pawn nor a king.
    #[inline]
    fn add_piece(&mut self, piece: &PieceActivity, params: &PieceParams, is_to_move: bool) {
        let extra_moves =
            piece.mobility.map_or(0, |moves| MOBILITY_SCALE * i32::from(moves) - params.usual_mobility);
        let mobility = extra_moves * params.mobility_weight / (MOBILITY_SCALE * MOBILITY_SCALE);
        let threat = match piece.danger {
            Danger::None => 0,
            Danger::Hanging => HANGING_PENALTY,
            Danger::AttackedByLighter => ATTACKED_BY_WEAKER_PENALTY,
        };
        // The side to move can usually save one threatened piece.
        let threat = if is_to_move { threat } else { 2 * threat };
        self.score += Tapered::flat(mobility - threat);
        self.non_pawn_material += params.non_pawn_material;
        self.colourbound_pieces += i32::from(params.is_colourbound);
        if piece.pressure > 0 {
            self.king_attackers += 1;
            self.king_attack_units += i32::from(piece.pressure.min(4)) + 1 + params.non_pawn_material / 450;
        }
    }
}

struct Pawn<'p> {
    side: Player,
    square: Square,
    path: &'p PromotionPath,
}

pub(super) struct Evaluator<'p> {
    rules: &'p Rules,
    params: &'p EvalParams,
    pieces: Vec<PieceActivity>,
    pawns: Vec<Pawn<'p>>,
    totals: Vec<SideTotals>,
    sides: Vec<Player>,
    /// The number of teams and lone sides that each plays against, but at least 1.
    other_teams: i64,
    /// The indices in `params.pieces` of those that have a value in hand.
    droppable: Vec<usize>,
}

impl<'p> Evaluator<'p> {
    pub fn new(rules: &'p Rules, params: &'p EvalParams) -> Self {
        Self {
            rules,
            params,
            pieces: Vec::new(),
            pawns: Vec::new(),
            totals: vec![SideTotals::default(); rules.roles.len()],
            sides: rules.sides().collect(),
            other_teams: (rules.rivals().count() as i64 - 1).max(1),
            droppable: (0..params.pieces.len()).filter(|&piece| params.pieces[piece].in_hand != 0).collect(),
        }
    }

    /// The score of `player`'s team against the others.
    pub fn evaluate(&mut self, engine: &mut dyn FastEngine, player: Player) -> Try<i32> {
        self.accumulate(engine)?;
        Ok(self.score_of(player))
    }

    /// As of the last call of `accumulate`.
    pub fn has_non_pawn_material(&self, player: Player) -> bool {
        self.totals[player.index()].non_pawn_material > 0
    }

    /// Computes every side's totals for the engine's position.
    pub fn accumulate(&mut self, engine: &mut dyn FastEngine) -> Try<()> {
        engine.piece_activity(&self.params.is_pawnlike, &mut self.pieces);
        self.totals.fill(SideTotals::default());
        self.pawns.clear();
        let mover = engine.turn().player;
        self.add_pieces_on_board(mover);
        self.add_pieces_in_hand(engine.stores());
        self.totals[mover.index()].score += TEMPO;
        if let [first, second] = self.sides[..] {
            for (side, enemy) in [(first, second), (second, first)] {
                let score = self.two_player_terms(side, &self.totals[enemy.index()], side == mover);
                self.totals[side.index()].score += score;
            }
        }
        for tally in &self.params.tallies {
            let change = engine.value(&tally.sum, tally.side)?.saturating_sub(tally.baseline);
            let value = ((change as f64 * tally.weight) as i32).clamp(-MAX_TALLY, MAX_TALLY);
            self.totals[tally.side.index()].score += Tapered::flat(value);
        }
        Ok(())
    }

    fn add_pieces_on_board(&mut self, mover: Player) {
        let params = self.params;
        for piece in &self.pieces {
            let index = piece.piece_index as usize;
            let Some(side) = params.pieces[index].side else { continue };
            let totals = &mut self.totals[side.index()];
            let (value, path) = params
                .piece_square
                .get(index, piece.square)
                .unwrap_or_else(|| (Tapered::flat(params.worth[index]), None));
            totals.score += value;
            if let Some(path) = path {
                totals.pawns = totals.pawns.with(piece.square);
                totals.pawn_attack_span = totals.pawn_attack_span.union(path.attack_span);
                self.pawns.push(Pawn { side, square: piece.square, path });
            } else if params.pieces[index].is_royal {
                let is_in_play = piece.mobility.is_some() || value.endgame != 0;
                if is_in_play && totals.king.is_none() {
                    totals.king = Some(piece.square);
                }
            } else if value.opening > 0 {
                totals.add_piece(piece, &params.pieces[index], side == mover);
            }
        }
    }

    fn add_pieces_in_hand(&mut self, counts: &[u32]) {
        for &index in &self.droppable {
            let piece = &self.params.pieces[index];
            if let Some(side) = piece.side {
                let (totals, count) = (&mut self.totals[side.index()], counts[index].min(MAX_IN_HAND) as i32);
                totals.score += Tapered::flat(piece.in_hand * count);
                if piece.is_captured_to_hand {
                    totals.non_pawn_material += piece.non_pawn_material * count;
                }
            }
        }
    }

    /// The terms that depend on the one opponent's pieces too.
    fn two_player_terms(&self, side: Player, enemy: &SideTotals, is_to_move: bool) -> Tapered {
        let own = &self.totals[side.index()];
        let mut score = self.pawn_terms(side, enemy, is_to_move);
        if own.colourbound_pieces >= 2 {
            score += BISHOP_PAIR;
        }
        if own.king_attackers >= 2 {
            score.opening += own.king_attack_units.pow(2).min(MAX_KING_ATTACK);
        }
        // Mop-up: a side with enough to mate should drive the enemy king to an edge, and bring its own king near.
        if let Some((king, enemy_king)) = own.king.zip(enemy.king)
            && own.non_pawn_material >= enemy.non_pawn_material + MATING_LEAD
        {
            let distances = &self.params.distances;
            score.endgame += (60.0 * (1.0 - distances.centrality[enemy_king])) as i32;
            score.endgame += 9 * (7 - distances.distance(king, enemy_king));
        }
        score
    }

    /// King shelter, and isolated, doubled and passed pawns.
    fn pawn_terms(&self, side: Player, enemy: &SideTotals, is_to_move: bool) -> Tapered {
        let (own, distances) = (&self.totals[side.index()], &self.params.distances);
        let stoppers = enemy.pawns.union(enemy.pawn_attack_span);
        let mut score = Tapered::default();
        let (mut shelter, mut unstoppable) = (0, 0);
        for &Pawn { square, path, .. } in self.pawns.iter().filter(|pawn| pawn.side == side) {
            let file = path.front_span.with(square);
            shelter += match own.king.map(|king| distances.distance(king, square)) {
                Some(1) => 16,
                Some(2) => 5,
                _ => 0,
            };
            if path.can_be_doubled && !file.intersects(own.pawn_attack_span) {
                score += ISOLATED_PAWN;
            }
            if path.can_be_doubled && path.front_span.intersects(own.pawns) {
                score += DOUBLED_PAWN;
            } else if !file.intersects(stoppers) {
                score += Tapered::new(path.passed_bonus / 2, path.passed_bonus);
                let Some((king, enemy_king)) = own.king.zip(enemy.king) else { continue };
                let support =
                    2 * distances.distance(enemy_king, square) - distances.distance(king, square) - 3;
                score.endgame += path.passed_bonus * support.clamp(-6, 8) / 14;
                // The rule of the square.
                let lead = distances.distance(enemy_king, path.promotion_square)
                    - path.distance
                    - i32::from(!is_to_move);
                if enemy.non_pawn_material == 0 && lead > 0 {
                    unstoppable = unstoppable.max(path.promotion_gain / 2 - 20 * path.distance);
                }
            }
        }
        score += Tapered::new(shelter.min(MAX_PAWN_SHELTER), unstoppable);
        score
    }

    /// The total score of a side's team less the mean of the other teams', as of the last call of `accumulate`.
    pub fn score_of(&self, player: Player) -> i32 {
        let phase = self.phase();
        let tapered = |side: &Player| {
            let Tapered { opening, endgame } = self.totals[side.index()].score;
            (i64::from(opening) * phase + i64::from(endgame) * (OPENING_PHASE - phase)) / OPENING_PHASE
        };
        let (mut own, mut others) = (0, 0);
        for side in &self.sides {
            *(if self.rules.are_allies(player, *side) { &mut own } else { &mut others }) += tapered(side);
        }
        let score =
            (own - others / self.other_teams).clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into()) as i32;
        if self.is_drawish(player, score) { score / DRAWISH_DIVISOR } else { score }
    }

    /// The endgame begins at a sixth of the non-pawn material. A game with only pawns is always half way there.
    fn phase(&self) -> i64 {
        let full = i64::from(self.params.opening_material);
        if full == 0 {
            return OPENING_PHASE / 2;
        }
        let left: i32 = self.sides.iter().map(|side| self.totals[side.index()].non_pawn_material).sum();
        (OPENING_PHASE * (6 * i64::from(left) - full) / (5 * full)).clamp(0, OPENING_PHASE)
    }

    /// Whether the side that is ahead has no pawns, and too little else to mate.
    fn is_drawish(&self, player: Player, score: i32) -> bool {
        let [first, second] = self.sides[..] else { return false };
        let (ahead, behind) =
            if (score > 0) == (player == first) { (first, second) } else { (second, first) };
        let (strong, weak) = (&self.totals[ahead.index()], &self.totals[behind.index()]);
        let is_mobile_pawn = |piece: &PieceActivity| {
            let index = piece.piece_index as usize;
            self.params.is_pawnlike[index]
                && self.params.pieces[index].side == Some(ahead)
                && piece.mobility.is_some()
        };
        self.params.style.is_chesslike
            && strong.non_pawn_material < 2 * MATING_LEAD
            && strong.non_pawn_material - weak.non_pawn_material < MATING_LEAD
            && self.droppable.is_empty()
            && !self.pieces.iter().any(is_mobile_pawn)
            && strong.pawns.len() == 0
    }
}
