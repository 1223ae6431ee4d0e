//! The games in which Ludii judges one text, and a file of the texts that have passed them.

use std::{
    collections::HashMap,
    error::Error,
    fs::{self, File},
    io::Write,
    path::PathBuf,
    sync::Mutex,
    time::Duration,
};

use zrf_ludii_judge::{Encoding, Judge, Ludii};

const GAMES: u64 = 20;
/// Further short games, which try the rules of repetition.
const REPEATING_GAMES: u64 = 3;
const MOST_STEPS: usize = 300;
/// Ludii makes every legal move of every position, which takes long in a game that is written as a program.
/// The first game gets more time, so that such a game is seen beyond its opening.
const LONGEST_FIRST_GAME: Duration = Duration::from_secs(8);
const LONGEST_GAME: Duration = Duration::from_millis(400);

/// What is measured of a text on which Ludii agrees.
#[derive(Clone, Copy)]
pub struct Trial {
    pub compile_time: Duration,
    pub steps: usize,
}

pub struct Trials {
    /// Running copies of Ludii, since one takes seconds to start.
    idle: Mutex<Vec<Ludii>>,
    /// The trials that earlier runs have passed, so that a sweep plays only the texts that have changed.
    passed: HashMap<String, Trial>,
    record: File,
}

impl Trials {
    pub fn new(record: PathBuf) -> Result<Self, Box<dyn Error>> {
        let file = File::options().create(true).append(true).open(&record)?;
        let parse = |line: &str| {
            let [key, milliseconds, steps] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
            let compile_time = Duration::from_millis(milliseconds.parse().ok()?);
            Some((key.to_owned(), Trial { compile_time, steps: steps.parse().ok()? }))
        };
        let passed = fs::read_to_string(&record)?.lines().filter_map(parse).collect();
        Ok(Self { idle: Mutex::new(vec![Ludii::start()?]), passed, record: file })
    }

    /// `key` must change if the text or its source does. The error is the first disagreement.
    pub fn run(&self, key: &str, text: &str, encoding: &Encoding) -> Result<Trial, String> {
        if let Some(&trial) = self.passed.get(key) {
            return Ok(trial);
        }
        let idle = || self.idle.lock().expect("no thread panics while it holds the lock");
        let running = idle().pop();
        let mut ludii = running.map_or_else(Ludii::start, Ok)?;
        let trial = Judge::load(&mut ludii, text, encoding).and_then(play);
        idle().push(ludii);
        let Trial { compile_time, steps } = trial.clone()?;
        let line = format!("{key}\t{}\t{steps}\n", compile_time.as_millis());
        (&self.record).write_all(line.as_bytes()).map_err(|error| error.to_string())?;
        trial
    }
}

fn play(mut judge: Judge) -> Result<Trial, String> {
    let longest = |seed| if seed == 0 { LONGEST_FIRST_GAME } else { LONGEST_GAME };
    let steps =
        (0..GAMES).map(|seed| judge.play_random(seed, MOST_STEPS, longest(seed))).sum::<Result<_, _>>()?;
    (0..REPEATING_GAMES).try_for_each(|seed| judge.play_repeating(seed, 2 * seed as usize).map(drop))?;
    Ok(Trial { compile_time: judge.compile_time, steps })
}
