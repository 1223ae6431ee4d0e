//! Comparing rule sets. All but `command` go through `zrf::equiv`, on a clock that makes them deterministic.

mod beyond_zrf;
mod command;
mod corpus;
mod counterexamples;
mod history;
mod large_blocks;
mod matching;
mod mutate;
mod proofs;
mod soundness;
mod tiny_games;

use std::{cell::Cell, sync::Arc, time::Duration};

use zrf::{
    Budget, Engine, Game, RuleFile, Rules,
    equiv::{self, Comparison, Counterexample, Options, Proof, SIDES, Side, Verdict},
};
use zrf_mutate::Node;

use crate::support::{Toy, sample};

/// How far the clock advances each time that it is read. The search reads it about once for each position.
const TICK: Duration = Duration::from_millis(1);
/// On that clock. No comparison that reaches a verdict comes near it.
const AMPLE_TIME: Duration = Duration::from_secs(600);

/// Runs `work` on a clock that counts its own readings, so that it does the same on a busy machine as on an idle one.
fn on_counting_clock<T>(time: Duration, work: impl FnOnce(Budget) -> T) -> T {
    let now = Cell::new(Duration::ZERO);
    work(Budget::with_clock(&|| now.replace(now.get() + TICK), time))
}

/// Two rule sets, and how to compare them.
struct Case {
    rules: [Arc<Rules>; 2],
    options: Options,
    time: Duration,
}

impl Case {
    #[track_caller]
    fn new(a: &str, b: &str) -> Self {
        let files = [("a.zrf", a), ("b.zrf", b)].map(|(name, text)| RuleFile::from_text(name, text).unwrap());
        Self::of(files.each_ref().map(|file| Rules::load(file.default_variant()).unwrap()))
    }

    fn of(rules: [Rules; 2]) -> Self {
        Self { rules: rules.map(Arc::new), options: Options::default(), time: AMPLE_TIME }
    }

    /// For a comparison that may be undecided, and then uses all its time.
    fn within_seconds(self, seconds: u64) -> Self {
        Self { time: Duration::from_secs(seconds), ..self }
    }

    fn ignoring(mut self, kind: zrf::ir::RuleKind) -> Self {
        self.options.ignored = self.options.ignored.with(kind);
        self
    }

    fn matching_squares(mut self, names: [&str; 2]) -> Self {
        let pair = SIDES.map(|side| self.rules[side].names.squares.get(names[side]).unwrap());
        self.options.overrides.match_squares(pair).unwrap();
        self
    }

    fn matching_pieces(mut self, names: [&str; 2]) -> Self {
        let pair = SIDES.map(|side| self.rules[side].names.pieces.get(names[side]).unwrap());
        self.options.overrides.match_pieces(pair);
        self
    }

    fn leaving_out(mut self, name: &str) -> Self {
        for side in SIDES {
            self.options
                .overrides
                .leave_out(side, self.rules[side].names.squares.get(name).unwrap())
                .unwrap();
        }
        self
    }

    /// Rules out every matching but the one by name.
    fn matching_by_name(mut self) -> Self {
        let ([a, b], overrides) =
            (self.rules.each_ref().map(|rules| &rules.names), &mut self.options.overrides);
        for id in a.players.ids() {
            overrides.match_players([id, b.players.get(&a.players[id]).unwrap()]).unwrap();
        }
        for id in a.squares.ids() {
            overrides.match_squares([id, b.squares.get(&a.squares[id]).unwrap()]).unwrap();
        }
        for id in a.pieces.ids() {
            overrides.match_pieces([id, b.pieces.get(&a.pieces[id]).unwrap()]);
        }
        self
    }

    /// It also checks that each counterexample replays.
    #[track_caller]
    fn compare(&self) -> Comparison {
        let [a, b] = &self.rules;
        let comparison =
            on_counting_clock(self.time, |budget| equiv::compare(a, b, &self.options, budget)).unwrap();
        for counterexample in comparison.counterexamples() {
            SIDES.into_iter().for_each(|side| assert_replays(&self.rules[side], counterexample, side));
        }
        comparison
    }

    /// Whether a proof from the rules goes through, with no search that could refute the matching first.
    fn is_proved(&self) -> bool {
        let [a, b] = &self.rules;
        on_counting_clock(self.time, |budget| {
            let proof = equiv::prove(a, b, &self.options, budget).unwrap();
            // Each method may use half of the time. A refusal for lack of time would test nothing.
            assert!(budget.fraction_used() < 0.4, "the prover came near its time limit");
            proof.is_some()
        })
    }
}

/// Plays one side of a counterexample from its notation alone, as a user would.
fn assert_replays(rules: &Arc<Rules>, counterexample: &Counterexample, side: Side) {
    let mut game = Game::with_engine(rules.clone(), Engine::Reference).unwrap();
    for step in counterexample.steps(side) {
        game.play(game.find_move(&step.notation).unwrap()).unwrap();
    }
    assert_eq!(game.outcome(), counterexample.games[side].outcome());
    if let Some(step) = unmatched_step(counterexample, side) {
        game.find_move(&step).unwrap();
    }
}

#[track_caller]
fn compare(a: &str, b: &str) -> Comparison {
    Case::new(a, b).compare()
}

#[track_caller]
fn is_proved(a: &str, b: &str) -> bool {
    Case::new(a, b).is_proved()
}

fn is_equivalent(comparison: &Comparison) -> bool {
    matches!(comparison.verdict, Verdict::Equivalent { .. })
}

fn is_different(comparison: &Comparison) -> bool {
    matches!(comparison.verdict, Verdict::Different { .. })
}

fn is_proved_from_rules(comparison: &Comparison) -> bool {
    matches!(comparison.verdict, Verdict::Equivalent { proof: Proof::Symbolic(_), .. })
}

fn repetition_timing_may_differ(comparison: &Comparison) -> bool {
    matches!(comparison.verdict, Verdict::Equivalent { repetition_timing_may_differ: true, .. })
}

/// The notation of the step that only this side has.
fn unmatched_step(counterexample: &Counterexample, side: Side) -> Option<String> {
    counterexample.mismatch.step_of(side).map(|step| counterexample.games[side].notation(step))
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(sample(name)).unwrap()
}

/// A variant of a sample, by its number: as a game, and as a tree that can be edited.
fn open_sample(name: &str, variant: usize) -> (Game, Node) {
    let file = RuleFile::open(sample(&format!("{name}.zrf"))).unwrap();
    let variant = file.variant(&format!("#{variant}")).unwrap();
    let tree = zrf_mutate::flatten(&zrf_mutate::expand(&file, variant).unwrap()).unwrap();
    (Game::new(Rules::load(variant).unwrap()).unwrap(), tree)
}

/// A text with a part of it replaced, which must be there.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "`{old}` is not in the text");
    text.replace(old, new)
}

/// Adds kings that walk about, so that the game is too large for an exhaustive proof.
fn walkers(setup: &str) -> Toy {
    let steps = ["n", "e", "s", "w"].map(|direction| format!("({direction} (verify empty?) add)")).concat();
    Toy::new(&format!("White K a1 b1, Black K c4 d4, {setup}")).moves("K", &steps)
}
