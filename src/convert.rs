//! Converts rules to another variant format, with a proof that they are still the same game.
//!
//! [`convert`] guesses a declarative definition from what the rules do, writes it in the [`Format`], reads the text
//! back, and proves it [equivalent](crate::equiv) to the source. The [`Conversion`] has the text, or else each
//! [`Discrepancy`] that is in the way.
//!
//! ```
//! use zrf::{
//!     Budget, RuleFile, Rules,
//!     convert::{Discrepancy, Format, Mode, Options, Status, convert},
//! };
//!
//! let file = RuleFile::open("zrf-samples/four-in-a-row.zrf")?;
//! let rules = Rules::load(file.default_variant())?;
//!
//! let native = convert(&rules, Options::new(Format::Native), Budget::seconds(60))?;
//! assert_eq!(native.status(), Status::Exact);
//! assert!(native.text().unwrap().contains("line = 4"));
//!
//! // Sjaak II has no win by making a line.
//! let options = Options::new(Format::Sjaak).with_mode(Mode::VerdictOnly);
//! let sjaak = convert(&rules, options, Budget::seconds(60))?;
//! assert_eq!(sjaak.status(), Status::Refused);
//! assert!(matches!(sjaak.discrepancies()[0], Discrepancy::Loss(_)));
//! # Ok::<(), zrf::Error>(())
//! ```

use zrf_convert::Source;
pub use zrf_convert::{
    Alternatives, Conversion, Discrepancy, Feature, Mode, MoveProblem, Options, ProofStatus, SIDE_NAMES,
    SlowMove, Status, TESTED_GAMES, UnprovedRule, Unsupported,
};

pub use zrf_equiv::Agreement;
#[cfg(feature = "ludii")]
pub use zrf_ludii::{Technique, Translation};

pub use crate::formats::{Format, Loss};
use crate::{Budget, Result, Rules, Variant};

/// Converts one game. If the budget runs out, the status is [`Status::Unproved`] unless a difference is known by then.
///
/// Give it a finite budget: if the proof fails, only the clock ends the search for a counterexample.
///
/// # Errors
///
/// A game that does not convert is no error: see [`Conversion::status`]. It fails only if the game cannot be played.
pub fn convert(rules: &Rules, options: Options, budget: Budget) -> Result<Conversion> {
    let file_name = rules.source().file_name.rsplit(['/', '\\']).next().unwrap_or_default();
    let source = Source { rules: rules.ir(), definition: rules.definition(), file_name };
    zrf_convert::convert(source, options, budget)
}

/// Whether the texts of several games can be joined into one file of this format.
pub fn holds_several_games(format: Format) -> bool {
    matches!(format, Format::FairyStockfish | Format::Sjaak)
}

/// The [`Options::name_suffix`] that a variant needs if all variants of its file go into one text. It has one only if
/// the other program would know two of them by the same name.
pub fn name_suffix(variant: Variant) -> Option<usize> {
    let same_name =
        variant.file().variants().filter(|other| Format::is_same_name(other.title(), variant.title()));
    (same_name.count() > 1).then_some(variant.number())
}
