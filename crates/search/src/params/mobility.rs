//! Measures mobility by trying each piece on each square of the playing area: alone, and among random enemy pieces
//! (a *crowd*).
//!
//! Squares outside the playing area keep their setup, so a move that is never legal in play is not legal here either.

use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_engine::fast::{FastEngine, Try, piece_index};
use zrf_rules::{
    Id, PieceType, Player, Rules, Square, Table,
    interpreter::{Effect, Move, Piece, Position},
};

use super::playout_stats::PlayoutStats;

const MAX_WORK_ALONE: u64 = 40_000_000;
const MAX_WORK_IN_CROWDS: u64 = 60_000_000;
/// What a probe costs beyond its instructions.
const PROBE_WORK: u64 = 200;
const MAX_CROWDS: usize = 16;
/// The share of the setup's density at which a game is usually decided, and the bounds on the result.
const THINNING: f64 = 0.6;
const DENSITIES: (f64, f64) = (0.15, 0.4);
/// A piece that play has not shown is tried on one square in this many.
const RARITY: usize = 12;
/// A piece that can move from such a share of the playing area is confined to it, as by a palace or a river. One that
/// can move from less is more likely to be bookkeeping.
const CONFINED_SHARE: Range<f64> = 0.15..0.75;
/// What a capture counts for, against a quiet move.
const CAPTURE_SHARE: f64 = 2.0 / 3.0;

/// What a piece can do from one square.
#[derive(Default)]
pub(super) struct Reach {
    /// On an empty board: each target, with what the piece is when it gets there.
    pub steps: Vec<(Square, PieceType)>,
    /// What it can capture when enemies stand on every square.
    pub attacks: SmallVec<[Square; 8]>,
}

#[derive(Default)]
pub(super) struct Mobility {
    /// Only for the pieces that can come into play.
    pub reach: FxHashMap<(Player, PieceType), Table<Square, Reach>>,
    /// For each type and each crowd, the squares that it controls on average.
    pub control: FxHashMap<PieceType, Vec<f64>>,
    /// For each type, its moves in a crowd on average.
    pub mean_moves: FxHashMap<PieceType, f64>,
}

/// What one type of piece could do in one crowd, summed over the squares tried.
#[derive(Clone, Copy, Default)]
struct MoveCounts {
    tries: usize,
    quiet: usize,
    captures: usize,
}

/// Sets up test positions and generates one piece's moves in them, within a work limit.
struct Prober<'b> {
    rules: &'b Rules,
    stats: &'b PlayoutStats,
    engine: &'b mut dyn FastEngine,
    squares: Vec<Square>,
    work_left: u64,
    /// For each type, the attributes that its own moves clear. A move that can be made only once adds nothing to its value.
    one_time_attributes: Table<PieceType, u64>,
}

impl Mobility {
    /// What is measured before the engine reaches a work limit, if it does, still holds.
    pub fn measure(&mut self, rules: &Rules, stats: &PlayoutStats, engine: &mut dyn FastEngine) -> Try<()> {
        let mut prober = Prober {
            rules,
            stats,
            engine,
            squares: stats.squares(),
            work_left: MAX_WORK_ALONE,
            one_time_attributes: Table::filled(rules.pieces.len(), 0),
        };
        let owners: Vec<_> = rules.sides().filter(|&side| rules.roles[side].pieces_move).collect();
        for &owner in &owners {
            self.try_alone(&mut prober, owner)?;
        }
        prober.work_left = MAX_WORK_IN_CROWDS;
        let mut random = Rng::with_seed(1);
        for &owner in owners.iter().cycle().take(MAX_CROWDS) {
            self.try_in_crowd(&mut prober, owner, &mut random)?;
        }
        Ok(())
    }

    fn try_alone(&mut self, prober: &mut Prober, owner: Player) -> Try<()> {
        let (rules, squares) = (prober.rules, prober.squares.clone());
        let is_seen = |&kind: &PieceType| prober.stats.occurrences[piece_index(rules, owner, kind)] > 0;
        let mut kinds: Vec<_> = rules.pieces.ids().filter(is_seen).collect();
        let mut next = 0;
        while let Some(&kind) = kinds.get(next).filter(|_| prober.work_left > 0) {
            next += 1;
            let mut reach: Table<_, _> = rules.names.squares.ids().map(|_| Reach::default()).collect();
            prober.set_up(owner, &[])?;
            for &square in &squares {
                let moves = prober.probe(owner, kind, square)?;
                let steps = &mut reach[square].steps;
                steps.extend(moves.iter().filter_map(|step| arrival(step, square)));
                steps.sort_unstable();
                steps.dedup();
                for &(_, kind) in steps.iter() {
                    if !kinds.contains(&kind) {
                        kinds.push(kind);
                    }
                }
            }
            let crowd = prober.set_up(owner, &squares)?;
            for &square in &squares {
                reach[square].attacks = victims(&prober.probe(owner, kind, square)?, &crowd, square);
            }
            self.reach.insert((owner, kind), reach);
        }
        Ok(())
    }

    /// The reach of a piece that is confined to a part of the playing area. It is measured only there.
    fn confined_reach(
        &self,
        owner: Player,
        kind: PieceType,
        area: &[Square],
    ) -> Option<&Table<Square, Reach>> {
        self.reach.get(&(owner, kind)).filter(|reach| {
            let with_moves = area.iter().filter(|&&square| !reach[square].steps.is_empty()).count();
            CONFINED_SHARE.contains(&(with_moves as f64 / area.len() as f64))
        })
    }

    /// Every type meets the same crowd on the same squares, which keeps the noise out of their ratios.
    fn try_in_crowd(&mut self, prober: &mut Prober, owner: Player, random: &mut Rng) -> Try<()> {
        let (rules, mut squares) = (prober.rules, prober.squares.clone());
        let start = Position::start(rules);
        let held = squares.iter().filter(|&&square| start.squares[square].is_some()).count();
        let density = (THINNING * held as f64 / squares.len().max(1) as f64).clamp(DENSITIES.0, DENSITIES.1);
        let enemies = (density * squares.len() as f64).ceil() as usize;
        let density = enemies as f64 / (squares.len() as f64).max(enemies as f64 + 1.0);
        random.shuffle(&mut squares);
        let crowd = prober.set_up(owner, &squares[..enemies])?;
        random.shuffle(&mut squares);

        let mut totals = Table::<PieceType, MoveCounts>::filled(rules.pieces.len(), MoveCounts::default());
        let confined: Table<PieceType, _> =
            rules.pieces.ids().map(|kind| self.confined_reach(owner, kind, &squares)).collect();
        for (index, &square) in squares.iter().enumerate() {
            for kind in rules.pieces.ids().filter(|&kind| !rules.pieces[kind].moves.is_empty()) {
                let is_outside = confined[kind].is_some_and(|reach| reach[square].steps.is_empty());
                if prober.work_left > 0
                    && !is_outside
                    && (index % RARITY == 0 || self.reach.contains_key(&(owner, kind)))
                {
                    let moves = prober.probe(owner, kind, square)?;
                    let is_quiet =
                        |step: &&Move| victims(std::slice::from_ref(step), &crowd, square).is_empty();
                    let mut quiet: Vec<_> = moves
                        .iter()
                        .filter(is_quiet)
                        .filter_map(|step| Some(arrival(step, square)?.0))
                        .collect();
                    quiet.sort_unstable();
                    quiet.dedup();
                    let total = &mut totals[kind];
                    total.tries += 1;
                    total.quiet += quiet.len();
                    total.captures += victims(&moves, &crowd, square).len();
                }
            }
        }
        for (kind, &MoveCounts { tries, quiet, captures }) in totals.iter() {
            let samples = self.control.entry(kind).or_default();
            // A crowd that the budget cut short, or of an owner who has no such piece, is only better than none.
            if tries > 0 && (samples.is_empty() || prober.work_left > 0) {
                let (quiet, captures) = (quiet as f64 / tries as f64, captures as f64 / tries as f64);
                samples.push(
                    (1.0 - CAPTURE_SHARE) * quiet / (1.0 - density) + CAPTURE_SHARE * captures / density,
                );
                let mobility = self.mean_moves.entry(kind).or_default();
                *mobility += (quiet + captures / 2.0 - *mobility) / samples.len() as f64;
            }
        }
        Ok(())
    }
}

impl Prober<'_> {
    /// Clears the playing area, and puts the commonest enemy of `owner` on some squares. Returns the squares that got one.
    fn set_up(&mut self, owner: Player, crowd: &[Square]) -> Try<Table<Square, bool>> {
        let rules = self.rules;
        let others = rules.roles.ids().filter(|&other| !rules.are_allies(owner, other));
        let enemies =
            others.flat_map(|other| rules.pieces.ids().map(move |kind| Piece::new(rules, other, kind)));
        let enemy = enemies.max_by_key(|piece| {
            (
                rules.roles[piece.owner].has_turn,
                self.stats.occurrences[piece_index(rules, piece.owner, piece.kind)],
            )
        });
        let (mut position, mut is_held) = (Position::start(rules), Table::filled(rules.board.size(), false));
        self.squares.iter().for_each(|&square| position.squares[square] = None);
        for &square in crowd {
            (position.squares[square], is_held[square]) = (enemy, enemy.is_some());
        }
        self.work_left = self.work_left.saturating_sub(PROBE_WORK * rules.board.size() as u64 / 8);
        self.engine.load(&position).map(|()| is_held)
    }

    fn probe(&mut self, owner: Player, kind: PieceType, square: Square) -> Try<Vec<Move>> {
        if self.work_left == 0 {
            return Ok(Vec::new());
        }
        let (before, new) = (self.engine.work_done(), Piece::new(self.rules, owner, kind));
        let piece = Piece { attributes: new.attributes & !self.one_time_attributes[kind], ..new };
        let moves = self.engine.moves_from(piece, square)?;
        self.work_left = self.work_left.saturating_sub(self.engine.work_done() - before + PROBE_WORK);
        let cleared = moves.iter().fold(0, |all, step| all | cleared(step)) & piece.attributes;
        self.one_time_attributes[kind] |= cleared;
        if cleared == 0 { Ok(moves) } else { self.probe(owner, kind, square) }
    }
}

/// The attributes that a move clears on its own piece, one bit each.
fn cleared(step: &Move) -> u64 {
    step.effects.iter().fold(0, |all, &(square, effect)| match effect {
        Effect::SetAttribute(attribute, false) if step.primary_leg().is_some_and(|leg| leg.to == square) => {
            all | 1 << attribute.index()
        }
        _ => all,
    })
}

/// Where the piece on `from` goes, and what it is there.
fn arrival(step: &Move, from: Square) -> Option<(Square, PieceType)> {
    let leg = step.active_legs().find(|leg| leg.from == Some(from))?;
    Some((leg.to, step.kind_on_arrival(leg)))
}

/// The enemies that some moves from one square capture or convert, each once.
fn victims(moves: &[Move], crowd: &Table<Square, bool>, from: Square) -> SmallVec<[Square; 8]> {
    let mut victims = SmallVec::new();
    for step in moves {
        let is_lifted = |square: Square| step.legs.iter().any(|leg| leg.from == Some(square) && !leg.is_copy);
        let landed = step.active_legs().map(|leg| leg.to).filter(|&square| !is_lifted(square));
        let captured = step.effects.iter().filter_map(|&(square, effect)| {
            matches!(effect, Effect::Capture | Effect::Flip | Effect::ChangeOwner(_)).then_some(square)
        });
        victims.extend(landed.chain(captured).filter(|&square| crowd[square] && square != from));
    }
    victims.sort_unstable();
    victims.dedup();
    victims
}
