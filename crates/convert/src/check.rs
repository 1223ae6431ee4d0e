//! Proves that what is about to be written is the game that it came from.

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::{
    Budget,
    diagnostic::{Error, Origin, Result},
};
use zrf_definition::{
    Definition, Seat,
    formats::{Format, Letters, Written},
    lower,
};
use zrf_engine::game::Game;
use zrf_equiv::{
    Comparison, EquivalenceCheck, FailFast, Matching, MatchingOverrides, Method, ProofAttempt, ProofTask,
    RepetitionMode,
};
use zrf_rules::{Id, Ignored, MoveLimit, PieceRules, PieceType, Player, RuleKind, Rules};
use zrf_syntax::ZrfFile;

use super::{bridge::Bridge, lift::Lifted};

/// A written game, ready to be held against its source.
pub(super) struct Candidate {
    pub rules: [Arc<Rules>; 2],
    pub text: String,
    matching: Matching,
    ignored: Ignored,
}

fn load(definition: &Definition) -> Result<Rules> {
    let file = ZrfFile::parse(&Origin::file("the conversion".into(), lower(definition)?), None)?;
    Ok(Rules { unplayed: definition.unplayed_rules(), ..file.default_variant().load()? })
}

impl Candidate {
    /// Where we can read a format, it is the text itself that counts.
    pub fn new(
        source: &Arc<Rules>,
        lifted: &Lifted,
        format: Format,
        written: &Written,
        ignored: Ignored,
    ) -> Result<Self> {
        let definition = match format {
            Format::Native | Format::FairyStockfish => {
                format
                    .read(&Origin::file("the conversion".into(), written.text.clone()))?
                    .remove(0)
                    .definition?
            }
            Format::Sjaak | Format::Diagram | Format::Zrf => written.definition.clone(),
        };
        let (own, theirs) = (Letters::new(&lifted.definition), Letters::new(&definition));
        let piece = |piece| {
            if format == Format::FairyStockfish {
                Some(theirs.piece(own.of(Seat::South, piece))?.1)
            } else {
                Some(piece)
            }
        };
        // The engines do not apply a move limit, so it is compared here and left out of the proof.
        let pieces: Vec<_> = (0..lifted.definition.pieces.len())
            .filter_map(|own| Some([own, piece(own)?].map(PieceType::from_index)))
            .collect();
        let limits = [&written.definition, &definition].map(|own| own.unplayed_rules().move_limit);
        let players = [0, 1].map(|index| [Player::from_index(index); 2]);
        if !MoveLimit::is_same(limits.each_ref().map(Option::as_ref), &players, &pieces) {
            return Err(Error::invalid("the move limit does not read back as it was written"));
        }
        let (rules, ignored) = (load(&definition)?, ignored.with(RuleKind::MoveLimit));
        let matching =
            lifted.bridge.matching(&Bridge::of_lowered(&definition, &rules), [source, &rules], piece);
        Ok(Self { rules: [source.clone(), rules.into()], text: written.text.clone(), matching, ignored })
    }

    /// `live_ranks` are those of the source, if they are known.
    pub fn prove(&self, live_ranks: Option<&BTreeSet<usize>>, budget: Budget) -> ProofAttempt {
        let own = &self.rules[1];
        let ranks =
            own.pieces.values().flat_map(PieceRules::blocks).map(|block| own.rank(block.move_type)).collect();
        let rules = [&*self.rules[0], own];
        let attempt = |method| {
            ProofTask {
                rules: self.rules.each_ref(),
                matching: &self.matching,
                repetition: RepetitionMode::between(rules, self.ignored),
                live_ranks: [live_ranks, Some(&ranks)],
            }
            .attempt(method, FailFast::Yes, budget)
        };
        // Where both sides mark alike, nothing need be shown of how long a mark lasts.
        let with_marks =
            Method::TransientAttribute.applies_to(rules).then(|| attempt(Method::TransientAttribute));
        with_marks
            .filter(|attempt| attempt.failed.is_empty() || attempt.fails_only_on_repetition())
            .unwrap_or_else(|| attempt(Method::Reachability))
    }

    /// Two definitions mostly lower to the same programs, which need no unrolling.
    pub fn prove_as_programs(&self, budget: Budget) -> ProofAttempt {
        let rules = self.rules.each_ref().map(|rules| &**rules);
        ProofTask {
            rules: self.rules.each_ref(),
            matching: &self.matching,
            repetition: RepetitionMode::between(rules, self.ignored),
            live_ranks: [None, None],
        }
        .attempt(Method::Bisimulation, FailFast::Yes, budget)
    }

    /// All that `zrf equiv` would do, for when the direct proof has failed.
    pub fn compare(&self, budget: Budget) -> Result<Comparison> {
        let overrides = MatchingOverrides::from_matching(&self.matching);
        let games = [Game::new(self.rules[0].clone())?, Game::new(self.rules[1].clone())?];
        Ok(EquivalenceCheck { games: &games, overrides: &overrides, ignored: self.ignored, seed: 1, budget }
            .run(&|_| {}))
    }
}
