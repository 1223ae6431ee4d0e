//! The two games after the same steps, and how their next steps pair up.

use std::collections::BTreeMap;

use zrf::{Game, Move};

use super::{Oracle, OracleVerdict};

const SIDES: [&str; 2] = ["A", "B"];

#[derive(Clone)]
pub struct Lockstep<'o> {
    oracle: &'o Oracle,
    games: [Game; 2],
    steps: Vec<String>,
}

#[derive(Default)]
pub struct PairedSteps {
    pub steps: Vec<[Move; 2]>,
    /// Whether each legal step has exactly one counterpart.
    pub is_complete: bool,
}

/// The steps of each side, by a key that counterparts share.
type Groups = BTreeMap<String, [Vec<Move>; 2]>;

impl<'o> Lockstep<'o> {
    pub fn new(oracle: &'o Oracle) -> Self {
        Self { oracle, games: oracle.games.clone(), steps: Vec::new() }
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn difference(&self, description: String) -> OracleVerdict {
        OracleVerdict::Different { description, steps: self.steps.clone() }
    }

    /// Returns whether play can go on, which it cannot if both games run into a limit.
    pub fn play(&mut self, [a, b]: [Move; 2]) -> Result<bool, String> {
        self.steps.push(self.games[0].notation(&a));
        match (self.games[0].play(a), self.games[1].play(b)) {
            (Ok(()), Ok(())) => Ok(true),
            (Err(_), Err(_)) => Ok(false),
            (Err(error), _) => Err(format!("only A fails: {error}")),
            (_, Err(error)) => Err(format!("only B fails: {error}")),
        }
    }

    /// The steps that both games offer, or how the games differ here.
    pub fn paired_steps(&self) -> Result<PairedSteps, String> {
        // Later boards follow from the first and the steps.
        if self.steps.is_empty() && self.position(0, &self.games[0]) != self.position(1, &self.games[1]) {
            return Err("the boards or the players to move differ".into());
        }
        let [a, b] = [0, 1].map(|side| self.status(side));
        if a != b {
            let has_ended = self.games.iter().any(|game| game.outcome().is_some());
            if has_ended && self.is_repetition() {
                return Ok(PairedSteps::default());
            }
            return Err(format!("A has \"{a}\" and B has \"{b}\""));
        }
        let mut groups = self.grouped(|side, step| self.normalised_notation(side, step));
        if groups.values().any(|steps| steps.iter().any(Vec::is_empty)) {
            // Steps with another notation may still lead to the same position.
            let by_position = self.grouped(|side, step| self.position_after(side, step));
            for steps in by_position.values() {
                if let Some(side) = (0..2).find(|side| steps[1 - side].is_empty()) {
                    return Err(format!(
                        "only {} has `{}`",
                        SIDES[side],
                        self.games[side].notation(&steps[side][0])
                    ));
                }
            }
            groups = by_position;
        }
        let count = groups.len();
        let as_single_pair = |[a, b]: [Vec<Move>; 2]| [a, b].concat().try_into().ok();
        let steps: Vec<_> = groups.into_values().filter_map(as_single_pair).collect();
        Ok(PairedSteps { is_complete: steps.len() == count, steps })
    }

    fn grouped(&self, key: impl Fn(usize, &Move) -> String) -> Groups {
        let mut groups = Groups::new();
        for (side, game) in self.games.iter().enumerate() {
            for step in game.legal_moves() {
                groups.entry(key(side, step)).or_default()[side].push(step.clone());
            }
        }
        groups
    }

    fn status(&self, side: usize) -> String {
        let game = &self.games[side];
        match game.outcome().map(ToString::to_string) {
            Some(ref result) if let Some((player, verb)) = result.split_once(' ') => {
                format!("{} {verb}", self.old_name(side, player))
            }
            Some(draw) => draw,
            None => format!("{} to move", self.old_name(side, game.player_to_move())),
        }
    }

    /// Without the numbers of move types and attributes, which follow the order of the file.
    fn normalised_notation(&self, side: usize, step: &Move) -> String {
        let notation = self.games[side].notation(step);
        let words: Vec<_> = notation.split(' ').collect();
        let is_number = |index| index == 1 && words[0] == "partial" || index >= 2 && words[index - 2] == "@";
        let kept = (0..words.len()).filter(|&index| !is_number(index));
        kept.flat_map(|index| [self.old_name(side, words[index]), " "]).collect()
    }

    fn position_after(&self, side: usize, step: &Move) -> String {
        let mut game = self.games[side].clone();
        match game.play(step.clone()) {
            Ok(()) => self.position(side, &game),
            Err(_) => self.normalised_notation(side, step),
        }
    }

    fn position(&self, side: usize, game: &Game) -> String {
        let mut words = vec![self.old_name(side, game.player_to_move())];
        // A square that is listed under several names counts once.
        let mut last = None;
        for names in &self.oracle.squares {
            if let Some((owner, kind)) = game.piece_on(&names[side])
                && !self.oracle.hidden_pieces.iter().any(|hidden| hidden == self.old_name(side, kind))
                && last.replace(&names[0]) != Some(&names[0])
            {
                words.extend([&names[0], self.old_name(side, owner), self.old_name(side, kind)]);
            }
        }
        words.join(" ")
    }

    /// Whether this board has occurred twice before. Hidden state may shift the moment that it counts.
    fn is_repetition(&self) -> bool {
        let mut game = self.games[0].clone();
        let now = self.position(0, &game);
        let earlier = std::iter::from_fn(|| game.undo().map(|_| self.position(0, &game)));
        earlier.filter(|position| *position == now).nth(1).is_some()
    }

    fn old_name<'a>(&'a self, side: usize, word: &'a str) -> &'a str {
        self.oracle.old_names.get(word).filter(|_| side == 1).map_or(word, String::as_str)
    }
}
