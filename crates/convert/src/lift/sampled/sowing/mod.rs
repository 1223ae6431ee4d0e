//! Proposes definitions for a mancala game of two rows.
//!
//! [`pits`] finds the board and the way of sowing. The other rules are chosen among the known ones of [`text`], by hill
//! climbing on how far the definition agrees with the source in random games.

mod pits;
mod text;

use std::sync::Arc;

use zrf_base::{Budget, diagnostic::Origin};
use zrf_definition::formats::Format;
use zrf_rules::{Ignored, Rules, Table};

use self::{
    pits::Pits,
    text::{Choice, OPTION_COUNTS},
};
use crate::{
    correspondence::Correspondence,
    lift::{Lifted, names::NameAllocator},
    verify::Verifier,
    weak_test::Abstraction,
};

/// Their numbers follow those of the test, so that the test is a check.
const FITTING_GAMES: std::ops::Range<usize> = crate::TESTED_GAMES..crate::TESTED_GAMES + 12;

struct Fitting<'f> {
    rules: &'f Arc<Rules>,
    pits: Pits,
    budget: Budget<'f>,
}

/// How well a choice fits: the games that agree throughout, and then the positions before each first difference.
type Fit = (usize, usize);

pub(super) fn proposals(rules: &Arc<Rules>, budget: Budget) -> Vec<Lifted> {
    let Some(pits) = Pits::of(rules) else { return Vec::new() };
    let fitting = Fitting { rules, pits, budget };
    let Some(best) = fitting.climb() else { return Vec::new() };
    // A few games cannot tell apart rules that seldom matter, so the test gets all that fit as well.
    let mut choices = vec![best];
    for rule in 0..best.len() {
        let equals: Vec<_> = alternatives(best, rule).filter(|&other| fitting.is_perfect(other)).collect();
        for (other, mut choice) in equals
            .iter()
            .flat_map(|other| choices.clone().into_iter().map(move |own| (other, own)))
            .collect::<Vec<_>>()
        {
            choice[rule] = other[rule];
            choices.push(choice);
        }
    }
    choices.into_iter().filter_map(|choice| fitting.lifted(choice)).collect()
}

/// The choices that differ in just this rule.
fn alternatives(choice: Choice, rule: usize) -> impl Iterator<Item = Choice> {
    (0..OPTION_COUNTS[rule]).filter(move |&option| option != choice[rule]).map(move |option| {
        let mut other = choice;
        other[rule] = option;
        other
    })
}

impl Fitting<'_> {
    /// The best choice that changing one rule at a time leads to.
    fn climb(&self) -> Option<Choice> {
        let (mut best, mut before) = ((self.fit(Choice::default())?, Choice::default()), None);
        while best.0.0 < FITTING_GAMES.len() && before.replace(best) != Some(best) {
            for rule in 0..OPTION_COUNTS.len() {
                for other in alternatives(best.1, rule) {
                    best = self.fit(other).filter(|&fit| fit > best.0).map_or(best, |fit| (fit, other));
                }
            }
        }
        Some(best.1)
    }

    fn is_perfect(&self, choice: Choice) -> bool {
        self.fit(choice).is_some_and(|(games, _)| games == FITTING_GAMES.len())
    }

    fn fit(&self, choice: Choice) -> Option<Fit> {
        let lifted = self.lifted(choice).filter(|_| !self.budget.is_spent())?;
        let written = crate::write(&lifted.definition, crate::Options::new(Format::Native)).ok()?;
        let verifier =
            Verifier::new(self.rules, &lifted, Format::Native, &written, Ignored::default()).ok()?;
        let test = verifier.weak_test()?;
        let games = FITTING_GAMES.map(|number| test.play(number));
        Some(games.fold((0, 0), |(agreed, all), game| {
            (agreed + usize::from(game.has_agreed), all + game.positions)
        }))
    }

    fn lifted(&self, choice: Choice) -> Option<Lifted> {
        let (Self { rules, pits, .. }, mut names) = (self, NameAllocator::default());
        let players = pits.players.map(|player| names.allocate(&rules.names.players[player]));
        let text = Origin::file("the proposal".into(), text::definition(rules, pits, &players, choice));
        let mut definition = Format::Native.read(&text).ok()?.pop()?.definition.ok()?;
        definition.title = rules.title().into();
        definition.description = crate::lift::skeleton::description(rules);
        let mut cells = Table::filled(rules.board.size(), None);
        for (side, row) in pits.rows.iter().enumerate() {
            for (&pit, name) in row.iter().zip(text::row_names(side, row.len())) {
                cells[pit] = definition.board.named(&name);
            }
        }
        let correspondence = Correspondence::of_board(pits.players.into(), cells);
        let abstraction = Some(Abstraction { heights: pits.counts.clone() });
        Some(Lifted { abstraction, ..Lifted::new(definition, correspondence) })
    }
}
