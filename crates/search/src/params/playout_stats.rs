//! Statistics from random games: which squares and pieces are in play, and what kinds of step are played.

use fastrand::Rng;
use zrf_engine::fast::{FastEngine, Try, piece_index_count};
use zrf_rules::{
    Id, Player, Rules, Square, Table,
    interpreter::{Ending, Position},
};

const MAX_GAMES: usize = 48;
const LONGEST_GAME: usize = 240;
const MAX_WORK: u64 = 25_000_000;
/// The pieces on the board are counted once in this many steps.
const SAMPLE_INTERVAL: usize = 4;
/// With fewer steps than this, a square on which nothing was seen to move may still be a real one.
const THOROUGH_STEPS: usize = 1_500;

pub(super) struct PlayoutStats {
    /// The squares from or to which a side could move. Hidden bookkeeping squares are not among them.
    pub playing_area: Table<Square, bool>,
    /// For each owner and type, how often such a piece was seen in the playing area.
    pub occurrences: Vec<usize>,
    /// The steps that sides played.
    pub steps: usize,
    /// Those that moved no piece from one square to another.
    pub placements: usize,
    /// Those that cost an opponent a piece.
    pub captures: usize,
    pub games: usize,
    /// The games that someone won or lost.
    pub decided: usize,
    samples: usize,
}

impl PlayoutStats {
    pub fn new(rules: &Rules) -> Self {
        let (steps, placements, captures, games, decided, samples) = Default::default();
        let (playing_area, occurrences) =
            (Table::filled(rules.board.size(), false), vec![0; piece_index_count(rules)]);
        Self { playing_area, occurrences, steps, placements, captures, games, decided, samples }
    }

    /// What is counted before the engine reaches a work limit, if it does, still holds.
    pub fn collect(&mut self, rules: &Rules, engine: &mut dyn FastEngine) -> Try<()> {
        let (mut random, work_limit) = (Rng::with_seed(1), engine.work_done() + MAX_WORK);
        let none_pawnlike = vec![false; piece_index_count(rules)];
        let of_others = |player: Player| {
            let is_other =
                |index: usize| !rules.are_allies(player, Player::from_index(index / rules.pieces.len()));
            (0..piece_index_count(rules)).map(|index| i32::from(is_other(index))).collect()
        };
        let others_count: Table<Player, Vec<_>> = rules.roles.ids().map(of_others).collect();
        let (mut summaries, mut pieces) = (Vec::new(), Vec::new());
        while self.games < MAX_GAMES && engine.work_done() < work_limit {
            engine.load(&Position::start(rules))?;
            self.games += 1;
            for step in 0..LONGEST_GAME {
                let ending = engine.ending(None)?;
                let steps = if ending.is_none() { engine.generate()? } else { 0..0 };
                if steps.is_empty() {
                    let ending = ending.map_or_else(|| engine.stalemate(), Ok)?;
                    self.decided += usize::from(ending != Ending::Draw);
                    break;
                }
                summaries.clear();
                engine.summarise(steps, &others_count[engine.turn().player], &mut summaries);
                let chosen = summaries[random.usize(..summaries.len())];
                if !rules.is_random(engine.turn().player) {
                    let ends = summaries.iter().flat_map(|summary| [summary.from, summary.to]);
                    ends.flatten().for_each(|square| self.playing_area[square] = true);
                    let travels = chosen.from.is_some() && chosen.from != chosen.to;
                    self.steps += usize::from(chosen.to.is_some());
                    self.placements += usize::from(chosen.to.is_some() && !travels);
                    self.captures += usize::from(chosen.gain > 0);
                }
                engine.make(Some(chosen.step))?;
                if step % SAMPLE_INTERVAL == 0 {
                    engine.piece_activity(&none_pawnlike, &mut pieces);
                    self.samples += 1;
                    for piece in pieces.iter().filter(|piece| self.playing_area[piece.square]) {
                        self.occurrences[piece.piece_index as usize] += 1;
                    }
                }
                if engine.work_done() + (step * rules.board.size()) as u64 > work_limit {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn squares(&self) -> Vec<Square> {
        self.playing_area.ids().filter(|&square| self.playing_area[square]).collect()
    }

    /// Whether a piece on this square is in the game, as far as is known.
    pub fn is_in_play(&self, square: Square) -> bool {
        self.playing_area[square] || self.steps < THOROUGH_STEPS
    }

    /// The number of pieces of one owner and type in an average position.
    pub fn mean_count(&self, index: usize) -> f64 {
        self.occurrences[index] as f64 / self.samples.max(1) as f64
    }
}
