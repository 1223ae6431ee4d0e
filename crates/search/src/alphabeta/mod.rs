//! Alpha-beta with iterative deepening.
//!
//! The search is paranoid: there are two teams, that of the root player and all the others. A score is always that of the team
//! to move, so it changes sign only where the move passes from one team to the other. A chance node has the mean score of
//! its steps.

mod move_order;
mod node;
mod quiescence;
mod transposition;

use zrf_engine::fast::{MoveSummary, hash_u64};
use zrf_rules::{Player, interpreter::Ending};

use self::{move_order::MoveOrder, transposition::TranspositionTable};
use super::{
    STRONGEST, Score, SearchResult,
    context::{Abort, Earlier, SearchContext},
    evaluate::{Evaluator, MAX_EVALUATION},
    params::EvalParams,
};

/// The score of a win at the root. A win that is `n` steps away scores `n` less.
const WIN: i32 = 30_000;
/// Scores from here up are forced wins.
const MATE_THRESHOLD: i32 = WIN - 2 * MAX_PLIES as i32;
const MAX_PLIES: usize = 160;
const MAX_DEPTH: i32 = 64;
/// A new iteration is not begun after this share of the time: it would hardly get past its first step.
const LAST_ITERATION_START: f64 = 0.62;
/// Half the width of the first aspiration window.
const ASPIRATION_MARGIN: i32 = 30;
/// Shallower iterations have scores too unstable for an aspiration window.
const MIN_ASPIRATION_DEPTH: i32 = 5;

/// What is kept from one search to the next.
#[derive(Default)]
pub(super) struct SearchTables {
    table: TranspositionTable,
    order: MoveOrder,
}

pub(super) struct AlphaBeta<'a, 'w> {
    context: &'a mut SearchContext<'w>,
    params: &'a EvalParams,
    tables: &'a mut SearchTables,
    evaluator: Evaluator<'a>,
    root_player: Player,
    /// The most noise that is added to an evaluation. It varies play, and weakens it on request.
    noise_width: i32,
    noise_seed: u64,
    /// A stack of the steps of every position on the search path, each with its ordering score.
    steps: Vec<(i32, MoveSummary)>,
    summaries: Vec<MoveSummary>,
    /// For each ply, the principal variation from it, as step ids.
    pv: Vec<Vec<u32>>,
    /// For each ply, the static evaluation.
    evaluations: Vec<i32>,
}

impl<'a, 'w> AlphaBeta<'a, 'w> {
    pub fn new(
        context: &'a mut SearchContext<'w>,
        params: &'a EvalParams,
        tables: &'a mut SearchTables,
        seed: u64,
    ) -> Self {
        tables.table.begin_search();
        let weakness = i32::from(STRONGEST.saturating_sub(context.limits.strength));
        Self {
            evaluator: Evaluator::new(context.rules, params),
            root_player: context.player(),
            noise_width: 2 + 3 * weakness * weakness,
            noise_seed: seed,
            steps: Vec::new(),
            summaries: Vec::new(),
            pv: vec![Vec::new(); MAX_PLIES + 2],
            evaluations: vec![0; MAX_PLIES + 2],
            context,
            params,
            tables,
        }
    }

    /// Reports each better answer as it is found. `roots` are the steps to choose from.
    pub fn run(
        mut self,
        mut roots: Vec<MoveSummary>,
        is_forced: bool,
        report: &mut dyn FnMut(SearchResult),
    ) -> Result<(), Abort> {
        let strength = i32::from(self.context.limits.strength);
        let deepest = if strength < STRONGEST.into() { (strength * strength + 10) / 10 } else { MAX_DEPTH };
        roots.sort_by_key(|step| -step.gain);
        // In slow rules there may not be time for a single step, and then the largest capture is played.
        let line = self.context.line(roots.first().map(|step| step.id))?;
        report(SearchResult::unsearched(line));
        let mut expected = None;
        let deepest = if is_forced { 1 } else { deepest };
        for depth in 1..=deepest {
            let mut best = None;
            let searched = self.aspiration_search(&mut roots, depth, expected, &mut best);
            if let Some(score) = best.filter(|_| !matches!(searched, Err(Abort::LimitExceeded))) {
                let (line, nodes) = (self.context.line(self.pv[0].clone())?, self.context.nodes);
                report(SearchResult { line, depth: depth as u32, nodes, score: self.reported_score(score) });
            }
            searched?;
            expected = best;
            let is_mate_proved = best.is_some_and(|score| WIN - score.abs() <= depth);
            if is_mate_proved || self.context.limits.budget.fraction_used() > LAST_ITERATION_START {
                break;
            }
        }
        Ok(())
    }

    /// One iteration, in a window around the expected score that widens until the score is within it.
    fn aspiration_search(
        &mut self,
        roots: &mut [MoveSummary],
        depth: i32,
        expected: Option<i32>,
        best: &mut Option<i32>,
    ) -> Result<(), Abort> {
        let mut margin = ASPIRATION_MARGIN;
        let (mut floor, mut ceiling) = match expected {
            Some(score) if depth >= MIN_ASPIRATION_DEPTH && score.abs() < MAX_EVALUATION => {
                (score - margin, score + margin)
            }
            _ => (-WIN, WIN),
        };
        loop {
            let mut alpha = floor;
            for index in 0..roots.len() {
                let step = roots[index];
                let reduction = i32::from(depth > 2 && index > 3 && step.gain <= 0);
                self.context.make(Some(step.step))?;
                let score = self.search_child(
                    true,
                    &step,
                    (alpha, ceiling),
                    depth,
                    (index > 0).then_some(reduction),
                )?;
                self.context.unmake();
                if score > alpha {
                    (alpha, *best) = (score, Some(score));
                    self.update_pv(0, step.id);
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

    fn update_pv(&mut self, ply: usize, id: u32) {
        if let [line, rest, ..] = &mut self.pv[ply..] {
            line.clear();
            line.push(id);
            line.extend(&*rest);
        }
    }

    /// An ally counts as the root player.
    fn is_root_player_to_move(&self) -> bool {
        self.context.is_to_move(self.root_player)
    }

    /// Converts the root player's score to that of the team to move.
    fn for_mover(&self, score: i32) -> i32 {
        if self.is_root_player_to_move() { score } else { -score }
    }

    fn final_score(&self, ending: Ending) -> i32 {
        self.for_mover(
            ending.sign_for(self.context.rules, self.root_player) * (WIN - self.context.ply() as i32),
        )
    }

    fn stalemate_score(&mut self) -> Result<i32, Abort> {
        let ending = self.context.engine.stalemate()?;
        Ok(self.final_score(ending))
    }

    /// The score if the game has ended here. The first repetition counts as the end, since it can be repeated again.
    fn terminal_score(&mut self) -> Result<Option<i32>, Abort> {
        let (first_cycle, last_cycle) =
            (self.context.cycle(2, Earlier::All), self.context.repetition(Earlier::All));
        Ok(match self.context.engine.ending(last_cycle.or(first_cycle))? {
            // A win by repetition is not forced until the position has recurred as often as the rules ask.
            Some(ending) if first_cycle.is_some() && last_cycle.is_none() => {
                Some(self.final_score(ending).clamp(-MAX_EVALUATION, MAX_EVALUATION))
            }
            Some(ending) => Some(self.final_score(ending)),
            None => first_cycle.map(|_| 0),
        })
    }

    fn evaluate(&mut self, key: u64) -> Result<i32, Abort> {
        let (width, seed) = (self.noise_width, self.noise_seed);
        let noise = (hash_u64(key ^ seed) >> 32) as u32 % (2 * width as u32 + 1);
        let score = self.evaluator.evaluate(self.context.engine, self.root_player)?;
        Ok(self.for_mover((score + noise as i32 - width).clamp(-MAX_EVALUATION, MAX_EVALUATION)))
    }

    /// Pushes the legal steps on `steps` with their ordering scores, and returns their range there.
    fn generate(&mut self, best: u32, previous: u32) -> Result<std::ops::Range<usize>, Abort> {
        self.context.check_time()?;
        let (listed, first, ply) = (self.context.engine.generate()?, self.steps.len(), self.context.ply());
        self.summaries.clear();
        self.context.engine.summarise(listed, &self.params.worth, &mut self.summaries);
        let order = &self.tables.order;
        self.steps.extend(self.summaries.iter().map(|step| (order.rank(step, best, ply, previous), *step)));
        Ok(first..self.steps.len())
    }

    fn reported_score(&self, score: i32) -> Score {
        let turns = self.context.rules.turns.len() - self.context.rules.repeat_from;
        let moves = ((WIN - score.abs()) as u32).div_ceil(turns as u32);
        match score {
            MATE_THRESHOLD.. => Score::Wins(moves),
            _ if score <= -MATE_THRESHOLD => Score::Loses(moves),
            _ => Score::Material(score),
        }
    }
}
