//! What random games show of the rules: where play takes place, with which pieces, and how it goes.

use fastrand::Rng;
use zrf_engine::fast::{Fast, Try, tallies};
use zrf_rules::{
    Id, Player, Rules, Square, Table,
    interpreter::{Ending, Position},
};

const MOST_GAMES: usize = 48;
const LONGEST_GAME: usize = 240;
const MOST_WORK: u64 = 25_000_000;
/// The pieces on the board are noted once in this many steps.
const SURVEY_INTERVAL: usize = 4;
/// With fewer steps than this, a square on which nothing was seen to move may still be a real one.
const THOROUGH_STEPS: usize = 1_500;

pub(super) struct Census {
    /// The squares from or to which a side could move. Scaffolding and dead moves stay out of it.
    pub arena: Table<Square, bool>,
    /// For each tally, how often such a piece was seen in the arena.
    pub sightings: Vec<usize>,
    /// The steps that sides played.
    pub steps: usize,
    /// Those that moved no piece from one square to another.
    pub placements: usize,
    /// Those that cost another player a piece.
    pub captures: usize,
    pub games: usize,
    /// The games that someone won or lost.
    pub decided: usize,
    surveys: usize,
}

impl Census {
    pub fn new(rules: &Rules) -> Self {
        let (steps, placements, captures, games, decided, surveys) = Default::default();
        let (arena, sightings) = (Table::filled(rules.board.size(), false), vec![0; tallies(rules)]);
        Self { arena, sightings, steps, placements, captures, games, decided, surveys }
    }

    /// What was counted before the engine got stuck, if it does, still holds.
    pub fn take(&mut self, rules: &Rules, engine: &mut dyn Fast) -> Try<()> {
        let (mut random, most_work) = (Rng::with_seed(1), engine.work_done() + MOST_WORK);
        let none_light = vec![false; tallies(rules)];
        let of_others = |player: Player| {
            let is_other = |tally: usize| tally / rules.pieces.len() != player.index();
            (0..tallies(rules)).map(|tally| i32::from(is_other(tally))).collect()
        };
        let others_count: Table<Player, Vec<_>> = rules.roles.ids().map(of_others).collect();
        let (mut summaries, mut pieces) = (Vec::new(), Vec::new());
        while self.games < MOST_GAMES && engine.work_done() < most_work {
            engine.load(&Position::start(rules))?;
            self.games += 1;
            for step in 0..LONGEST_GAME {
                let ending = engine.ending(false)?;
                let steps = if ending.is_none() { engine.branch()? } else { 0..0 };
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
                    ends.flatten().for_each(|square| self.arena[square] = true);
                    let travels = chosen.from.is_some() && chosen.from != chosen.to;
                    self.steps += usize::from(chosen.to.is_some());
                    self.placements += usize::from(chosen.to.is_some() && !travels);
                    self.captures += usize::from(chosen.gain > 0);
                }
                engine.enter(Some(chosen.step))?;
                if step % SURVEY_INTERVAL == 0 {
                    engine.survey(&none_light, &mut pieces);
                    self.surveys += 1;
                    for piece in pieces.iter().filter(|piece| self.arena[piece.square]) {
                        self.sightings[piece.tally as usize] += 1;
                    }
                }
                if engine.work_done() + (step * rules.board.size()) as u64 > most_work {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn squares(&self) -> Vec<Square> {
        self.arena.ids().filter(|&square| self.arena[square]).collect()
    }

    /// Whether a piece on this square is in the game, as far as is known.
    pub fn counts(&self, square: Square) -> bool {
        self.arena[square] || self.steps < THOROUGH_STEPS
    }

    /// The pieces of a tally in an average position.
    pub fn presence(&self, tally: usize) -> f64 {
        self.sightings[tally] as f64 / self.surveys.max(1) as f64
    }
}
