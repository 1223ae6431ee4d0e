//! Plays a converted game in Ludii and in zrf, step by step, and compares the two.
//!
//! In each position it compares the sets of positions that the legal moves lead to, and the squares of each move. At a
//! random turn it compares how likely each is. After each move it compares the result.

mod driver;

use std::{collections::BTreeSet, io::Write, time::Duration};

use fastrand::Rng;
use zrf_engine::game::Game;
pub use zrf_ludii::Encoding;
use zrf_ludii::Snapshot;
use zrf_rules::interpreter::Move;

pub use self::driver::Ludii;

/// Enough for a position to occur a fourth time.
const REPEATING_STEPS: usize = 14;

/// Ludii with one game loaded.
pub struct Judge<'j> {
    ludii: &'j mut Ludii,
    encoding: &'j Encoding,
    pub compile_time: Duration,
}

/// One move in Ludii.
struct Listed {
    from: Option<usize>,
    to: Option<usize>,
    position: String,
}

impl<'j> Judge<'j> {
    pub fn load(ludii: &'j mut Ludii, text: &str, encoding: &'j Encoding) -> Result<Self, String> {
        let mut file = tempfile::NamedTempFile::new().map_err(|error| error.to_string())?;
        file.write_all(text.as_bytes()).map_err(|error| error.to_string())?;
        let (path, clock) = (file.path().to_string_lossy(), ludii.clock()?);
        ludii.ask(&["load", &path].into_iter().chain(encoding.variables()).collect::<Vec<_>>())?;
        Ok(Self { compile_time: ludii.clock()? - clock, ludii, encoding })
    }

    /// Plays one random game, until it ends or has taken so many steps or so long. It gives the number of steps, or the
    /// first disagreement.
    pub fn play_random(&mut self, seed: u64, most_steps: usize, longest: Duration) -> Result<usize, String> {
        let mut random = Rng::with_seed(seed);
        self.play(most_steps, longest, |game| Some(random.usize(..game.legal_moves().len())))
    }

    /// Plays random steps, and then has both sides move back and forth, which random games hardly ever do.
    pub fn play_repeating(&mut self, seed: u64, random_steps: usize) -> Result<usize, String> {
        let (mut random, mut played) = (Rng::with_seed(seed), Vec::<Option<_>>::new());
        self.play(random_steps + REPEATING_STEPS, Duration::MAX, |game| {
            let ends = |step: &Move| step.active_legs().next().map(|leg| (leg.from, Some(leg.to)));
            let steps = game.legal_moves();
            let index = if played.len() < random_steps + 2 {
                random.usize(..steps.len())
            } else {
                let (from, to) = played[played.len() - 2]?;
                steps.iter().position(|step| ends(step) == Some((to, from)))?
            };
            played.push(ends(&steps[index]));
            Some(index)
        })
    }

    /// Plays the steps that `choose` gives, each as an index into the legal ones.
    pub fn play(
        &mut self,
        most_steps: usize,
        longest: Duration,
        mut choose: impl FnMut(&Game) -> Option<usize>,
    ) -> Result<usize, String> {
        let mut game = Game::new(self.encoding.rules.clone()).map_err(|error| error.to_string())?;
        let (ours, theirs) = (
            self.describe(&self.encoding.snapshot(game.position()), &Snapshot::default()),
            self.ludii.ask(&["start"])?,
        );
        if ours != theirs {
            return Err(format!("the start differs: zrf has `{ours}`, and Ludii `{theirs}`"));
        }
        let began = self.ludii.clock()?;
        for steps in 0..most_steps {
            let goes_on = game.outcome().is_none() && self.ludii.clock()? - began < longest;
            let Some(chosen) = goes_on.then(|| choose(&game)).flatten() else {
                return Ok(steps);
            };
            match self.step(&mut game, chosen) {
                Ok(true) => {}
                Ok(false) => return Ok(steps),
                Err(error) => {
                    let position =
                        self.describe(&self.encoding.snapshot(game.position()), &Snapshot::default());
                    return Err(format!("at step {}, {error}; the position is `{position}`", steps + 1));
                }
            }
        }
        Ok(most_steps)
    }

    /// Compares the legal steps, and plays one on both sides. It gives `false` if the rules themselves have failed.
    fn step(&mut self, game: &mut Game, chosen: usize) -> Result<bool, String> {
        let (before, steps) = (self.encoding.snapshot(game.position()), game.legal_moves().to_vec());
        let after = |step| {
            game.preview(step).map(|position| self.describe(&self.encoding.snapshot(&position), &before))
        };
        let Ok(ours) = steps.iter().map(after).collect::<Result<Vec<_>, _>>() else { return Ok(false) };
        let is_random = self.encoding.rules.is_random(game.to_move());
        let theirs = self.listed(if is_random { "outcomes" } else { "moves" })?;
        compare(&ours, &theirs, is_random)?;

        let matches = |index: usize| {
            let (step, position) = (&steps[index], &ours[index]);
            let is_same = |listed: &Listed| {
                listed.position == *position && (is_random || self.has_squares_of(listed, step))
            };
            (0..theirs.len()).filter(|&other| is_same(&theirs[other])).collect::<Vec<_>>()
        };
        if let Some(index) = (0..steps.len()).find(|&index| matches(index).is_empty()) {
            return Err(format!("Ludii has other squares for the move to `{}`", ours[index]));
        }
        // Rolls that Ludii tells apart only by its dice keep their order.
        let earlier =
            if is_random { ours[..chosen].iter().filter(|other| **other == ours[chosen]).count() } else { 0 };
        let counterpart = matches(chosen)[earlier];
        if game.play(steps[chosen].clone()).is_err() {
            return Ok(false);
        }
        let ranks = self.ludii.ask(&["play", &counterpart.to_string()])?;
        self.compare_results(game, &ranks).map(|()| true)
    }

    fn listed(&mut self, command: &str) -> Result<Vec<Listed>, String> {
        let parse = |line: &str| {
            let mut words = line.splitn(3, ' ');
            let (from, to) = (words.next()?.parse().ok(), words.next()?.parse().ok());
            Some(Listed { from, to, position: words.next()?.into() })
        };
        Ok(self.ludii.ask(&[command])?.split('\t').filter_map(parse).collect())
    }

    /// A step that goes nowhere may be made by pointing at any square.
    fn has_squares_of(&self, listed: &Listed, step: &Move) -> bool {
        let sites = &self.encoding.sites;
        step.active_legs().next().is_none_or(|leg| {
            listed.to == sites[leg.to] && leg.from.is_none_or(|from| listed.from == sites[from])
        })
    }

    fn compare_results(&self, game: &Game, ranks: &str) -> Result<(), String> {
        let Encoding { rules, sides, .. } = self.encoding;
        let signs: Vec<_> = game
            .outcome()
            .iter()
            .flat_map(|outcome| sides.iter().map(|&side| outcome.sign_for(rules, side)))
            .collect();
        let ranks: Vec<f64> = ranks.split(' ').filter_map(|rank| rank.parse().ok()).collect();
        let agrees = match (&signs[..], &ranks[..]) {
            // Ludii ranks a single player 1 for a win, and 0 for a loss.
            ([sign], [rank]) => (*sign > 0) == (*rank > 0.0) && *sign != 0,
            _ => {
                let is_ordered_alike = |one: usize| {
                    (0..signs.len()).all(|other| (signs[one] > signs[other]) == (ranks[one] < ranks[other]))
                };
                signs.len() == ranks.len() && (0..signs.len()).all(is_ordered_alike)
            }
        };
        let ours = game.outcome().map_or("goes on".into(), ToString::to_string);
        if agrees {
            Ok(())
        } else {
            Err(format!("the result differs: zrf has `{ours}`, and Ludii the ranks {ranks:?}"))
        }
    }

    /// A position as the driver writes it, with only the sites that differ from `before`.
    fn describe(
        &self,
        Snapshot { mover, board, hands, pips, variables }: &Snapshot,
        before: &Snapshot,
    ) -> String {
        let mut words = vec![format!("mover={mover} pips={pips}")];
        words.extend(self.encoding.variables().zip(variables).map(|(name, value)| format!("{name}={value}")));
        words.extend(hands.iter().map(|(name, count)| format!("hand:{name}={count}")));
        let sites: BTreeSet<_> = board
            .keys()
            .chain(before.board.keys())
            .filter(|site| board.get(site) != before.board.get(site))
            .collect();
        words.extend(sites.into_iter().map(|site| match board.get(site) {
            Some(content) => format!("{site}={}:{}:{}", content.component, content.state, content.count),
            None => format!("{site}=empty"),
        }));
        words.join(" ")
    }
}

/// Where chance chooses, each position must also come up equally often.
fn compare(ours: &[String], theirs: &[Listed], is_random: bool) -> Result<(), String> {
    let [mut ours, mut theirs] =
        [ours.iter().collect::<Vec<_>>(), theirs.iter().map(|listed| &listed.position).collect()];
    ours.sort();
    theirs.sort();
    let only_in = |own: &[&String], other: &[&String]| {
        own.iter()
            .filter(|position| other.binary_search(position).is_err())
            .take(2)
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    };
    match (only_in(&ours, &theirs), only_in(&theirs, &ours)) {
        (missing, extra) if !missing.is_empty() || !extra.is_empty() => {
            Err(format!("Ludii lacks the moves to {missing:?}, and has further ones to {extra:?}"))
        }
        _ if is_random && ours != theirs => {
            Err(format!("chance has {} outcomes in zrf, and {} in Ludii", ours.len(), theirs.len()))
        }
        _ => Ok(()),
    }
}
