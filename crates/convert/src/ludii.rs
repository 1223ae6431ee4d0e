//! Conversion to Ludii's language, which is general enough to need no definition.

use std::sync::Arc;

use zrf_base::{Budget, diagnostic::Result};
use zrf_definition::{
    Definition,
    formats::{Format, Loss},
};
use zrf_rules::{Ignored, Rules};

use crate::{Discrepancy, Mode, Options, ProofStatus, Source, candidate::Outcome, lift_and_convert};

/// The part of the budget in which to look for a definition. The rest is for the analyses of the writer.
const PROOF_SHARE: f64 = 0.75;

/// Translates a definition that is proved to be the source, since that is free of the source's scaffolding. If there is
/// none, it translates the source itself.
pub(crate) fn translate(source: Source, options: Options, budget: Budget) -> Result<Outcome> {
    let write = |rules: &Arc<Rules>, definition: Option<&Definition>, ignored| {
        let (original, file_name) = (&**source.rules, source.file_name);
        zrf_ludii::write(zrf_ludii::Source { rules, definition, original, file_name, ignored }, budget)
    };
    let to_native = Options::new(Format::Native).with_mode(Mode::VerdictOnly).ignoring(options.ignored);
    let lift = || lift_and_convert(source.rules, to_native, budget.share(PROOF_SHARE));
    let native = source.definition.is_none().then(lift).transpose()?;
    if let Some(Outcome { lifted: Some(lifted), proof, .. }) =
        native.filter(|native| native.discrepancies.is_empty())
    {
        let rules = Arc::new(lifted.definition.to_rules()?);
        if let Ok(written) = write(&rules, Some(&lifted.definition), options.ignored)? {
            return Ok(outcome(Some(written), proof, Vec::new()));
        }
    }

    let losses = match write(source.rules, source.definition, options.ignored)? {
        Ok(written) => return Ok(outcome(Some(written), ProofStatus::Incomplete, Vec::new())),
        Err(losses) => losses,
    };
    let kinds = losses.iter().map(|loss| loss.kind).chain(options.ignored.kinds().map(Some));
    let nearest = match kinds.collect::<Option<Ignored>>().filter(|_| options.mode != Mode::VerdictOnly) {
        Some(ignored) => write(source.rules, source.definition, ignored)?.ok(),
        None => None,
    };
    Ok(outcome(nearest, ProofStatus::Incomplete, losses))
}

fn outcome(written: Option<zrf_ludii::Written>, proof: ProofStatus, losses: Vec<Loss>) -> Outcome {
    let (text, translation) = written.map(|written| (written.text, written.translation)).unzip();
    let discrepancies = losses.into_iter().map(Discrepancy::Loss).collect();
    Outcome { text, proof, translation, ..Outcome::of_discrepancies(discrepancies) }
}
