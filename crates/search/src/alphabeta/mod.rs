//! Alpha-beta with iterative deepening.
//!
//! There are two teams: the player who is thinking, and all the others. A score is always that of the team to
//! move, so it changes sign only where the move passes from one to the other. Dice take the mean of their steps.

mod node;
mod order;
mod quiet;
mod table;

use zrf_engine::fast::{Summary, scrambled};
use zrf_rules::{Player, interpreter::Ending};

use self::{order::Order, table::Table};
use super::{
    STRONGEST, Score, SearchResult,
    evaluate::{Evaluator, HIGHEST},
    study::EvalParams,
    walk::{Halt, Walk},
};

/// A win at the root. Each step on the way to it takes one off.
const WIN: i32 = 30_000;
const DECIDED: i32 = WIN - 2 * MOST_PLIES as i32;
const MOST_PLIES: usize = 160;
const MOST_DEPTH: i32 = 64;
/// A new iteration is not begun after this share of the time: it would hardly get past its first step.
const LAST_START: f64 = 0.62;
const ASPIRATION: i32 = 30;

/// What is kept from one search to the next.
#[derive(Default)]
pub(super) struct Memory {
    table: Table,
    order: Order,
}

pub(super) struct AlphaBeta<'a, 'w> {
    walk: &'a mut Walk<'w>,
    study: &'a EvalParams,
    memory: &'a mut Memory,
    evaluator: Evaluator<'a>,
    thinker: Player,
    /// How far the evaluation is blurred, and the seed of the blur. It varies play, and weakens it on request.
    blur: (i32, u64),
    /// The steps of all the open positions, each with its rank.
    steps: Vec<(i32, Summary)>,
    summaries: Vec<Summary>,
    /// For each ply, the best line from it, and the evaluation there.
    lines: Vec<Vec<u32>>,
    evaluations: Vec<i32>,
}

impl<'a, 'w> AlphaBeta<'a, 'w> {
    pub fn new(walk: &'a mut Walk<'w>, study: &'a EvalParams, memory: &'a mut Memory, seed: u64) -> Self {
        memory.table.begin_search();
        let weakness = i32::from(STRONGEST.saturating_sub(walk.effort.strength));
        Self {
            evaluator: Evaluator::new(walk.rules, study),
            thinker: walk.player(),
            blur: (2 + 3 * weakness * weakness, seed),
            steps: Vec::new(),
            summaries: Vec::new(),
            lines: vec![Vec::new(); MOST_PLIES + 2],
            evaluations: vec![0; MOST_PLIES + 2],
            walk,
            study,
            memory,
        }
    }

    /// Reports each better answer as it is found. `roots` are the steps to choose from.
    pub fn run(mut self, mut roots: Vec<Summary>, report: &mut dyn FnMut(SearchResult)) -> Result<(), Halt> {
        let strength = i32::from(self.walk.effort.strength);
        let deepest = if strength < STRONGEST.into() { (strength * strength + 10) / 10 } else { MOST_DEPTH };
        roots.sort_by_key(|step| -step.gain);
        // In slow rules there may not be time for a single step, and then the greediest has to do.
        let line = self.walk.line(roots.first().map(|step| step.id))?;
        report(SearchResult { line, depth: 0, nodes: 0, score: Score::Unknown });
        let mut expected = None;
        for depth in 1..=if roots.len() == 1 { 1 } else { deepest } {
            let mut best = None;
            let searched = self.deepen(&mut roots, depth, expected, &mut best);
            if let Some(score) = best.filter(|_| !matches!(searched, Err(Halt::LimitExceeded))) {
                let (line, nodes) = (self.walk.line(self.lines[0].clone())?, self.walk.nodes);
                report(SearchResult { line, depth: depth as u32, nodes, score: self.shown(score) });
            }
            searched?;
            expected = best;
            let is_settled = best.is_some_and(|score| WIN - score.abs() <= depth);
            if is_settled || self.walk.effort.budget.fraction_used() > LAST_START {
                break;
            }
        }
        Ok(())
    }

    /// One iteration, in a window around the expected score that widens until the score is within it.
    fn deepen(
        &mut self,
        roots: &mut [Summary],
        depth: i32,
        expected: Option<i32>,
        best: &mut Option<i32>,
    ) -> Result<(), Halt> {
        let mut margin = ASPIRATION;
        let (mut floor, mut ceiling) = match expected {
            Some(score) if depth > 4 && score.abs() < HIGHEST => (score - margin, score + margin),
            _ => (-WIN, WIN),
        };
        loop {
            let mut alpha = floor;
            for index in 0..roots.len() {
                let step = roots[index];
                let reduction = i32::from(depth > 2 && index > 3 && step.gain <= 0);
                self.walk.enter(Some(step.step))?;
                let score =
                    self.try_step(true, &step, (alpha, ceiling), depth, (index > 0).then_some(reduction))?;
                self.walk.leave();
                if score > alpha {
                    (alpha, *best) = (score, Some(score));
                    self.extend_line(0, step.id);
                    roots[..=index].rotate_right(1);
                    if score >= ceiling {
                        break;
                    }
                }
            }
            margin *= 4;
            match alpha {
                _ if alpha == floor && floor > -WIN => floor = (floor - margin).max(-WIN),
                _ if alpha >= ceiling && ceiling < WIN => ceiling = (alpha + margin).min(WIN),
                _ => return Ok(()),
            }
        }
    }

    fn extend_line(&mut self, ply: usize, id: u32) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(id);
            line.extend(&*rest);
        }
    }

    fn is_thinker_to_move(&self) -> bool {
        self.walk.player() == self.thinker
    }

    /// A score of the thinker as one of the team to move.
    fn for_mover(&self, score: i32) -> i32 {
        if self.is_thinker_to_move() { score } else { -score }
    }

    fn final_score(&self, ending: Ending) -> i32 {
        self.for_mover(ending.sign_for(self.thinker) * (WIN - self.walk.depth() as i32))
    }

    fn stalemate_score(&mut self) -> Result<i32, Halt> {
        let ending = self.walk.engine.stalemate()?;
        Ok(self.final_score(ending))
    }

    /// The score of a game that has ended here by a goal. A position that comes back once will come back again.
    fn ended(&mut self) -> Result<Option<i32>, Halt> {
        let (in_game, on_way) = self.walk.repetitions();
        let is_repeated = in_game + on_way > 0;
        Ok(match self.walk.engine.ending(is_repeated)? {
            // Until it has come back twice, a win by repetition is only a hope.
            Some(ending) if in_game + on_way == 1 => Some(self.final_score(ending).clamp(-HIGHEST, HIGHEST)),
            Some(ending) => Some(self.final_score(ending)),
            None => is_repeated.then_some(0),
        })
    }

    fn evaluate(&mut self, key: u64) -> i32 {
        let (width, seed) = self.blur;
        let blur = (scrambled(key ^ seed) >> 32) as u32 % (2 * width as u32 + 1);
        let score = self.evaluator.evaluate(self.walk.engine, self.thinker);
        self.for_mover((score + blur as i32 - width).clamp(-HIGHEST, HIGHEST))
    }

    /// Lists and ranks the steps on top of `steps`, and gives their place there.
    fn list(&mut self, best: u32, previous: u32) -> Result<std::ops::Range<usize>, Halt> {
        self.walk.tick()?;
        let (listed, first, ply) = (self.walk.engine.branch()?, self.steps.len(), self.walk.depth());
        self.summaries.clear();
        self.walk.engine.summarise(listed, &self.study.worth, &mut self.summaries);
        let order = &self.memory.order;
        self.steps.extend(self.summaries.iter().map(|step| (order.rank(step, best, ply, previous), *step)));
        Ok(first..self.steps.len())
    }

    fn shown(&self, score: i32) -> Score {
        let turns = self.walk.rules.turns.len() - self.walk.rules.repeat_from;
        let moves = ((WIN - score.abs()) as u32).div_ceil(turns as u32);
        match score {
            DECIDED.. => Score::Wins(moves),
            _ if score <= -DECIDED => Score::Loses(moves),
            _ => Score::Material(score),
        }
    }
}
