//! Cases made by editing games drawn at random.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use fastrand::Rng;
use rayon::prelude::*;
use zrf::{Budget, Game, RuleFile, Rules};
use zrf_mutate::{Mutant, Mutation, Node, Rewrite, expand, flatten, validate_rewrite};

use crate::{
    Result,
    case::{Case, Expectation, Side},
    program, rule_files,
};

/// How many files are drawn in search of one that an edit applies to.
const ATTEMPTS: usize = 200;
/// The samples are few, so one mutant in this many is drawn from them alone.
const SAMPLE_ODDS: usize = 10;
/// The random play that validates one rewrite.
const VALIDATION_STEPS: usize = 600;
const VALIDATION_TIME: Duration = Duration::from_millis(200);

pub struct Generator {
    corpus: Vec<PathBuf>,
    samples: Vec<PathBuf>,
    seed: u64,
}

/// The default variant of a file.
struct Subject {
    game: Game,
    expanded: String,
    flat: Node,
}

impl Generator {
    pub fn new(seed: u64) -> Result<Self> {
        program::check_presence()?;
        Ok(Self { corpus: rule_files(&crate::corpus()?), samples: rule_files(&crate::samples()), seed })
    }

    pub fn rewrite(&self, number: usize) -> Result<Case> {
        let rewrite = Rewrite::ALL_KINDS[number % Rewrite::ALL_KINDS.len()];
        draw(&self.corpus, &mut self.rng(number), |path, subject, rng| {
            let rewritten = rewrite.apply(&subject.flat, rng)?;
            let a = if rewrite == Rewrite::Expand { subject.original(path)? } else { (&subject.flat).into() };
            Some(Case {
                origin: path.into(),
                kind: rewrite.name(),
                description: subject.game.rules().title().into(),
                sides: [a, (&rewritten.game).into()],
                expectation: Expectation::Same,
            })
        })
    }

    pub fn mutant(&self, number: usize) -> Result<Case> {
        let mutation = Mutation::ALL_KINDS[number % Mutation::ALL_KINDS.len()];
        let rng = &mut self.rng(number);
        let files = if rng.usize(..SAMPLE_ODDS) == 0 { &self.samples } else { &self.corpus };
        draw(files, rng, |path, subject, rng| {
            let Mutant { game: mutant, description } = mutation.apply(&subject.flat, rng)?;
            Some(Case {
                origin: path.into(),
                kind: mutation.name(),
                description,
                sides: [(&subject.flat).into(), (&mutant).into()],
                expectation: Expectation::Mutant([subject.flat, mutant]),
            })
        })
    }

    /// Tries every rewrite on `count` files, and returns whether all preserved their games.
    pub fn validate_rewrites(mut self, count: usize) -> bool {
        self.rng(0).shuffle(&mut self.corpus);
        let files = self.corpus.iter().take(count).enumerate().par_bridge();
        let results: Vec<_> =
            files.flat_map_iter(|(number, path)| validate_file(path, &mut self.rng(number))).collect();
        let changed = results.iter().filter(|&&is_preserved| !is_preserved).count();
        println!("{} rewrites, of which {changed} changed the game", results.len());
        changed == 0
    }

    /// Each case has its own, so that it is the same for any count and any number of jobs.
    fn rng(&self, number: usize) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ number as u64).fork()
    }
}

/// For each rewrite that applies to a file, whether it preserved the game.
fn validate_file(path: &Path, rng: &mut Rng) -> Vec<bool> {
    let Some(subject) = Subject::open(path) else { return Vec::new() };
    let mut results = Vec::new();
    for rewrite in Rewrite::ALL_KINDS {
        let Some(rewritten) = rewrite.apply(&subject.flat, rng) else { continue };
        let budget = Budget::new(VALIDATION_TIME);
        let result =
            validate_rewrite(&subject.game, &subject.flat, &rewritten, VALIDATION_STEPS, budget, rng);
        if let Err(difference) = &result {
            println!("{} | {} | {difference}", path.display(), rewrite.name());
        }
        results.push(result.is_ok());
    }
    results
}

/// Draws files until `edit` applies to one.
fn draw(
    files: &[PathBuf],
    rng: &mut Rng,
    edit: impl Fn(&Path, Subject, &mut Rng) -> Option<Case>,
) -> Result<Case> {
    let case = (0..ATTEMPTS).find_map(|_| {
        let path = rng.choice(files)?;
        edit(path, Subject::open(path)?, rng)
    });
    case.ok_or_else(|| "no file could be expanded and edited".into())
}

impl Subject {
    /// `None` for what cannot be played: a fragment, a selection screen or the shell of a plug-in.
    fn open(path: &Path) -> Option<Self> {
        let file = RuleFile::open(path).ok()?;
        let game = Game::new(Rules::load(file.default_variant()).ok()?).ok()?;
        game.legal_moves().first()?;
        let expanded = expand(&file, file.default_variant()).ok()?;
        Some(Self { game, flat: flatten(&expanded)?, expanded })
    }

    /// The file as its author wrote it, unless it needs others beside it.
    fn original(&self, path: &Path) -> Option<Side> {
        let bytes = fs::read(path).ok()?;
        let stands_alone = RuleFile::from_text("a.zrf", &String::from_utf8_lossy(&bytes)).is_ok();
        Some(Side::Written(if stands_alone { bytes } else { self.expanded.clone().into_bytes() }))
    }
}
