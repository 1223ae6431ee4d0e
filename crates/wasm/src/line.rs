//! The result of a search, in a form that passes between workers.

use serde::{Deserialize, Serialize};
use zrf::{
    Move,
    ir::Id,
    search::{Score, SearchResult},
    session::{Session, Viewer},
};

/// The page shows no more.
const MAX_STEPS: usize = 6;

#[derive(Serialize, Deserialize)]
pub(crate) struct Line {
    steps: Vec<StepName>,
    depth: u32,
    nodes: u64,
    #[serde(with = "ScoreForm")]
    score: Score,
}

/// An index would not do, since two engines need not list the legal steps in one order.
#[derive(Serialize, Deserialize)]
struct StepName {
    /// It spares writing out every legal step.
    target: Option<usize>,
    notation: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Score")]
enum ScoreForm {
    Unknown,
    Material(i32),
    Chance(f32),
    Wins(u32),
    Loses(u32),
}

fn target(step: &Move) -> Option<usize> {
    step.primary_leg().map(|leg| leg.to.index())
}

impl StepName {
    fn among(&self, steps: &[Move], notation: impl Fn(&Move) -> String) -> Option<Move> {
        steps.iter().find(|step| target(step) == self.target && notation(step) == self.notation).cloned()
    }
}

// The first step is one of those that its player is shown. Only a game without secrets has any more.
impl Line {
    pub fn of(session: &Session, &SearchResult { ref line, depth, nodes, score }: &SearchResult) -> Self {
        let mut game = session.game();
        let view = session.view(Viewer::Player(game.to_move()));
        let first = line.first().and_then(|step| view.index_of(step)).map(|index| &view.legal_moves()[index]);
        let mut steps = Vec::from_iter(
            first.map(|step| StepName { target: target(step), notation: view.notation(step) }),
        );
        for (previous, step) in line.iter().zip(line.iter().take(MAX_STEPS).skip(1)) {
            if game.play(previous.clone()).is_err() {
                break;
            }
            steps.push(StepName { target: target(step), notation: game.notation(step) });
        }
        Self { steps, depth, nodes, score }
    }

    /// `None` if the first step is not legal in this session.
    pub fn result_in(&self, session: &Session) -> Option<SearchResult> {
        let mut game = session.game();
        let (view, (first, rest)) = (session.view(Viewer::Player(game.to_move())), self.steps.split_first()?);
        let mut line = vec![first.among(view.legal_moves(), |step| view.notation(step))?];
        for name in rest {
            let played = game.play(line.last()?.clone()).ok();
            let Some(step) = played.and_then(|()| name.among(game.legal_moves(), |step| game.notation(step)))
            else {
                break;
            };
            line.push(step);
        }
        Some(SearchResult { line, depth: self.depth, nodes: self.nodes, score: self.score })
    }
}
