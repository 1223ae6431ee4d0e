//! Replays a saved game.

use std::{path::Path, sync::Arc};

use zrf_base::diagnostic::{Error, ErrorKind, Result, Span, did_you_mean, shortened};
use zrf_engine::game::Edit;
use zrf_rules::{Id, Names, interpreter::Piece};

use super::{SavedGame, adjudication, file::Line, start};
use crate::{Engine, Game, RuleFile, Rules, Variant};

impl Game {
    /// Opens a saved game (`.zsg`) and plays it through, so that every step can be undone.
    ///
    /// The rule file is looked for where the save says, then beside the save and in the two folders above it, in any
    /// case, under its 8.3 name, and inside zips. If the save gives its rules' fingerprint, the file must have that.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let saved = SavedGame::read(crate::locate(path.as_ref())?)?;
        saved.replay(&saved.find_rules([])?, None, ReplayOptions::default())?.finished()
    }

    /// Like [`load`](Self::load), under the given rule file, whatever the save says.
    pub fn load_with_rules(path: impl AsRef<Path>, rules: &RuleFile) -> Result<Self> {
        SavedGame::read(crate::locate(path.as_ref())?)?
            .replay(rules, None, ReplayOptions::default())?
            .finished()
    }
}

/// How a saved game is replayed.
#[derive(Clone, Copy, Default)]
pub struct ReplayOptions {
    /// Whether to accept a step that differs from exactly one legal move, and only in dummy pieces or hidden squares.
    pub lenient: bool,
    /// The move generator.
    pub engine: Engine,
}

/// A saved game, played as far as it goes.
pub struct Replay {
    /// The game after the last step that could be played.
    pub game: Game,
    /// For each step played, the number of legal steps before it.
    pub choices: Vec<usize>,
    /// One for each step that was accepted only by leniency, and one if the rules are not those of the save.
    pub warnings: Vec<Error>,
    /// The error that stopped the replay before the end of the save, if any.
    pub fault: Option<Error>,
}

impl SavedGame {
    /// Replays under `variant`, or else under the one that the save names. Of several variants with
    /// that title, the one that gets furthest is taken.
    pub fn replay(
        &self,
        file: &RuleFile,
        variant: Option<Variant>,
        options: ReplayOptions,
    ) -> Result<Replay> {
        if let Some(recoded) = self.recoded_for(file) {
            return recoded.replay(file, variant, options);
        }
        let progress = |attempt: &Result<Replay>| attempt.as_ref().ok().map(|replay| replay.choices.len());
        let mut best: Option<Result<Replay>> = None;
        for variant in variant.map_or_else(|| self.variants_in(file), |variant| Ok(vec![variant]))? {
            let mut attempt =
                Rules::load(variant).and_then(|rules| self.replay_migrating(rules.into(), options));
            if let Some(replay) = attempt.as_mut().ok().filter(|_| !self.matches_fingerprint(variant)) {
                let warning =
                    format!("{} does not have the rules that this game was saved under", file.name());
                replay.warnings.insert(0, Error::invalid(warning).into_warning());
            }
            if attempt.as_ref().is_ok_and(|replay| replay.fault.is_none()) {
                return attempt;
            }
            if best.as_ref().is_none_or(|best| progress(&attempt) > progress(best)) {
                best = Some(attempt);
            }
        }
        best.unwrap_or_else(|| Err(file.unknown_variant("")))
    }

    /// The save decoded again to match the encoding of this rule file, if that changes it.
    fn recoded_for(&self, file: &RuleFile) -> Option<Self> {
        self.in_code_page(file.charset()).or_else(|| self.ungarbled(file))
    }

    /// The variants that the save could mean.
    pub fn variants_in<'f>(&self, file: &'f RuleFile) -> Result<Vec<Variant<'f>>> {
        if let Some(recoded) = self.recoded_for(file) {
            return recoded.variants_in(file);
        }
        let Some(title) = &self.variant else { return Ok(vec![file.default_variant()]) };
        let mut variants = file.variants_titled(title.text());
        if variants.is_empty() && !title.text().is_ascii() {
            // The title may have passed through another encoding than the rule file.
            let ascii = |title: &str| title.chars().filter(char::is_ascii_graphic).collect::<String>();
            variants.extend(file.variants().filter(|variant| {
                !variant.title().is_ascii() && ascii(variant.title()) == ascii(title.text())
            }));
            variants.truncate(if variants.len() == 1 { 1 } else { 0 });
        }
        let numbered = file.variants().find(|variant| Some(variant.number()) == self.variant_number);
        match numbered.filter(|variant| variant.title().trim() == title.text().trim()) {
            Some(variant) => Ok(vec![variant]),
            None if variants.is_empty() => {
                Err(file.unknown_variant(title.text()).of_kind(ErrorKind::Invalid).at(title, "named here"))
            }
            None => Ok(variants),
        }
    }

    /// Replays under these rules, whatever the save names.
    pub fn replay_under(&self, rules: Arc<Rules>, options: ReplayOptions) -> Result<Replay> {
        let mut replay = Replay {
            game: Game::with_engine(rules, options.engine)?,
            choices: Vec::new(),
            warnings: Vec::new(),
            fault: None,
        };
        // A run of edits is one change: the positions in between need not be valid.
        let mut runs = self.lines.chunk_by(|a, b| {
            matches!((a, b), (Line::Edit(_), Line::Edit(_)) | (Line::Start(_), Line::Start(_)))
        });
        replay.fault = runs
            .try_for_each(|run| match run {
                [Line::Step(text)] => replay.step(text, options.lenient),
                [Line::Start(_), ..] => replay.start(run),
                [Line::End(text)] => {
                    let end = adjudication::parse(replay.game.rules(), text)?;
                    replay
                        .game
                        .adjudicate(end)
                        .map_err(|error| error.of_kind(ErrorKind::Invalid).at(text, ""))
                }
                edits => {
                    let edits = edits.iter().map(|line| edit(replay.game.rules(), line.text()));
                    let edits = edits.collect::<Result<_>>()?;
                    replay.game.edit(edits)
                }
            })
            .err();
        Ok(replay)
    }
}

impl Replay {
    /// The game, if it was played to the end of the save.
    pub fn finished(self) -> Result<Game> {
        self.fault.map_or(Ok(self.game), Err)
    }

    fn start(&mut self, facts: &[Line]) -> Result<()> {
        if !self.choices.is_empty() {
            return Err(Error::invalid("the starting position is given after a move").at(facts[0].text(), ""));
        }
        let mut position = self.game.position().clone();
        facts.iter().try_for_each(|fact| start::apply(self.game.rules(), fact.text(), &mut position))?;
        self.game = self.game.starting_from(position)?;
        Ok(())
    }

    fn step(&mut self, text: &Span, is_lenient: bool) -> Result<()> {
        let label = format!("step {}", self.choices.len() + 1);
        let step = self.game.find_move(text.text()).or_else(|error| {
            let Some(step) = self.game.find_lookalike(text.text()) else {
                return Err(error.at(text, &label));
            };
            let taken = self.game.notation(&step);
            if !is_lenient {
                return Err(error.at(text, format!("{label}; --lenient would play `{}`", shortened(&taken))));
            }
            let warning = Error::new(ErrorKind::IllegalMove, format!("played `{taken}` instead"));
            self.warnings
                .push(warning.at(text, "differs from it in dummy pieces or hidden squares").into_warning());
            Ok(step)
        })?;
        let choices = self.game.legal_moves().len();
        self.game.play(step).map_err(|error| error.also_at(text, format!("after {label}")))?;
        self.choices.push(choices);
        Ok(())
    }
}

pub(super) fn look_up<I: Id>(names: &Names<I>, noun: &str, name: &str, line: &Span) -> Result<I> {
    names.get(name).ok_or_else(|| {
        let error = Error::invalid(format!("unknown {noun} `{}`", shortened(name)));
        error.at(line, "in this line").advice(did_you_mean(name, names.iter()))
    })
}

fn edit(rules: &Rules, text: &Span) -> Result<Edit> {
    let names = &rules.names;
    match text.text().split_whitespace().collect::<Vec<_>>()[..] {
        ["x", square] => Ok((look_up(&names.squares, "position", square, text)?, None)),
        [owner, piece, square] => {
            let (owner, piece) = (
                look_up(&names.players, "player", owner, text)?,
                look_up(&names.pieces, "piece", piece, text)?,
            );
            Ok((look_up(&names.squares, "position", square, text)?, Some(Piece::new(rules, owner, piece))))
        }
        _ => Err(Error::invalid("this edit cannot be read")
            .at(text, "")
            .hint("an edit is written `(White Pawn e4)` or `(x e4)`")),
    }
}
