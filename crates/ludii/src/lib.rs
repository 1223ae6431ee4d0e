//! Writes a game in the language of the [Ludii](https://ludii.games) general game system.
//!
//! It compiles `Rules`, so it needs no definition. If there is one, the rules should be those that it builds: they are
//! free of the scaffolding that ZRF forces on authors, and say how the board is drawn.
//!
//! | module | its part |
//! |---|---|
//! | `board`, `equipment` | The sites, components and hands that stand for squares, pieces and stores |
//! | `unroll` | Runs each block symbolically |
//! | `moves` | Writes what that gives as ludemes, as tables, or as a program |
//! | `play` | Turns, legality, counters and end rules |
//! | `collisions` | Finds moves that the rules may count as one, and Ludii would not |
//! | `metadata` | Texts and pictures |
//! | `text` | The syntax, and its limits |
//!
//! # Invariants
//!
//! - One step of the rules is one move in Ludii, and the [`Encoding`] maps each position to Ludii's.
//! - Nothing here is proved, since zrf cannot read Ludii's language. Ludii itself judges the output.
//! - A rule that Ludii would play differently is a [`Loss`], and then nothing is written.

mod analysis;
mod board;
mod collisions;
mod encoding;
mod equipment;
mod metadata;
mod moves;
mod occupants;
mod play;
mod regions;
mod text;
mod translation;
mod unroll;
mod writer;

use std::sync::Arc;

use zrf_base::{Budget, diagnostic::Result};
use zrf_definition::{Definition, formats::Loss};
use zrf_rules::{Ignored, RuleKind, Rules};

use self::{analysis::Analysis, collisions::Collisions, writer::Writer};
pub use self::{
    encoding::{Encoding, SiteContent, Snapshot},
    translation::{Technique, Translation},
};

/// A game up to this length, with its defines expanded, takes Ludii a few seconds to compile.
const COMFORTABLE_LENGTH: usize = 150_000;
/// Like blocks whose moves [weigh](moves::BlockForm::weight) more in all are written as a program. Each further limit is tried if
/// the game is still too long.
const WEIGHT_LIMITS: [usize; 4] = [4_000, 1_000, 250, 50];

/// The game to write.
#[derive(Clone, Copy)]
pub struct Source<'s> {
    pub rules: &'s Arc<Rules>,
    /// What the rules were built from, if anything.
    pub definition: Option<&'s Definition>,
    /// The rules as the user has them, for their title, texts and figures.
    pub original: &'s Rules,
    pub file_name: &'s str,
    /// The kinds of rule to leave out.
    pub ignored: Ignored,
}

/// A game in Ludii's language.
pub struct Written {
    pub text: String,
    pub translation: Translation,
}

/// Writes a game, or gives the rules that Ludii would play differently. The budget bounds only an analysis without
/// which the text is longer.
pub fn write(source: Source, budget: Budget) -> Result<Result<Written, Vec<Loss>>> {
    let rules = Arc::new(without_ignored(source.rules, source.ignored));
    let source = Source { rules: &rules, ..source };
    let mut analysis = match Analysis::new(source, budget)? {
        Ok(analysis) => analysis,
        Err(loss) => return Ok(Err(vec![loss])),
    };
    analysis.demote_heavier_than(WEIGHT_LIMITS[0]);
    let writer = Writer::new(source, &analysis);
    let (mut first, enumerated) = (writer.write(), writer.enumerated_pieces());
    if analysis.follow_legs_of(&enumerated) {
        analysis.demote_heavier_than(WEIGHT_LIMITS[0]);
        first = Writer::new(source, &analysis).write();
    }
    // Any other loss is certain, and so says more.
    let collision =
        if let Collisions::Possible(loss) = &analysis.collisions { Some(loss.clone()) } else { None };
    let written = first.and_then(|first| shortest(first, source, analysis));
    Ok(written.and_then(|written| collision.map_or(Ok(written), |loss| Err(vec![loss]))))
}

/// Writes more and more blocks as programs, while the game is long and that makes it much shorter.
fn shortest(
    mut known: Option<(usize, Written)>,
    source: Source,
    mut analysis: Analysis,
) -> Result<Written, Vec<Loss>> {
    let mut losses = vec![writer::too_long()];
    for &limit in &WEIGHT_LIMITS[1..] {
        if known.as_ref().is_some_and(|(length, _)| *length <= COMFORTABLE_LENGTH) {
            break;
        }
        if !analysis.demote_heavier_than(limit) {
            continue;
        }
        match Writer::new(source, &analysis).write() {
            Ok(Some((length, written))) if known.as_ref().is_none_or(|(known, _)| 5 * length < 4 * known) => {
                known = Some((length, written));
            }
            Ok(_) => {}
            // They tell why it cannot be made shorter.
            Err(further) => _ = losses.splice(1.., further),
        }
    }
    known.map(|(_, written)| written).ok_or(losses)
}

fn without_ignored(rules: &Rules, ignored: Ignored) -> Rules {
    let mut rest = ignored.kinds().fold(rules.clone(), |rules, kind| rules.without(kind));
    rest.repetition.times.take_if(|_| ignored.has(RuleKind::Repetition));
    rest
}
