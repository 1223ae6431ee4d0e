//! Resolved rules, together with the file that they came from.

use std::{fmt, ops::Deref, sync::Arc};

use zrf_base::{
    diagnostic::{Errors, Result},
    source::{Charset, Location},
};
use zrf_definition::{
    Definition,
    formats::{Entry, Format},
};
use zrf_syntax::{Fingerprint, print_rules};

use crate::{Variant, ir};

/// The rules of one variant, checked and ready to play.
///
/// It dereferences to [`ir::Rules`], which holds the game itself and knows no file.
///
/// ```
/// let file = zrf::RuleFile::open("zrf-samples/chess.zrf")?;
/// let rules = zrf::Rules::load(file.default_variant())?;
/// assert_eq!(rules.players().collect::<Vec<_>>(), ["White", "Black"]);
/// # Ok::<(), zrf::Error>(())
/// ```
pub struct Rules {
    ir: Arc<ir::Rules>,
    source: RulesSource,
    definition: Option<Arc<Entry>>,
}

/// Where rules came from: what a saved game must record to find them again.
#[derive(Clone)]
#[non_exhaustive]
pub struct RulesSource {
    /// The file's name as messages give it.
    pub file_name: String,
    /// `None` if the rules were given as text.
    pub location: Option<Location>,
    /// Identifies the rules by their content.
    pub fingerprint: Fingerprint,
    /// How the file was encoded.
    pub charset: Charset,
    /// The variant's number, if another has the same title.
    pub number: Option<usize>,
}

impl Rules {
    /// Builds the rules of a variant. For ZRF this expands the variant, merges it with the game that it inherits from,
    /// and looks up every name.
    ///
    /// The cost is in proportion to the size of those two after expansion, whatever else the file
    /// holds. The error includes every other one found.
    pub fn load(variant: Variant) -> Result<Self> {
        let file = variant.file();
        let same_title = file.variants().filter(|other| other.title().trim() == variant.title().trim());
        let source = RulesSource {
            file_name: file.name().into(),
            location: file.location().cloned(),
            fingerprint: variant.fingerprint(),
            charset: file.charset(),
            number: (same_title.count() > 1).then_some(variant.number()),
        };
        Ok(Self { ir: Arc::new(variant.build_rules()?), source, definition: variant.entry().cloned() })
    }

    /// The rules of a changed definition, with the same source.
    pub(crate) fn redefined(&self, definition: Definition) -> Result<Self> {
        let ir = Arc::new(definition.to_rules()?);
        let entry = self.definition.as_ref().map(|entry| Entry {
            title: entry.title.clone(),
            content: entry.content.clone(),
            definition: Ok(definition),
        });
        Ok(Self { ir, source: self.source.clone(), definition: entry.map(Arc::new) })
    }

    /// The variant's title.
    pub fn title(&self) -> &str {
        self.ir.title()
    }

    /// The players as declared, neutral and random ones too.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ir.players()
    }

    /// The game itself, without its file.
    pub fn ir(&self) -> &Arc<ir::Rules> {
        &self.ir
    }

    /// Where the rules came from.
    pub fn source(&self) -> &RulesSource {
        &self.source
    }

    /// Prints the rules as a ZRF file, which plays the same moves in the same order.
    ///
    /// It is a translation instruction for instruction, with blocks that are alike folded into macros. It fails if the
    /// game has rules that ZRF cannot express, such as a move limit, and names each with its place.
    /// [`convert`](crate::convert) also simplifies the game, and proves the result.
    ///
    /// ```
    /// use zrf::{RuleFile, Rules};
    ///
    /// let toml = "format = 1\ntitle = 'Tour'\n[board]\nfiles = 5\nranks = 5\n[pieces.Horse]\nstart = 'a1'\nmoves = 'N'";
    /// let rules = Rules::load(RuleFile::from_text("tour.toml", toml)?.default_variant())?;
    /// assert!(rules.to_zrf()?.contains("(define leap ($1 (verify not-friend?) add))"));
    /// # Ok::<(), zrf::Error>(())
    /// ```
    pub fn to_zrf(&self) -> Result<String> {
        self.to_zrf_ignoring(ir::Ignored::default())
    }

    /// As [`to_zrf`](Self::to_zrf), but where ZRF cannot express one of these kinds of rule, its own rule holds.
    pub fn to_zrf_ignoring(&self, ignored: ir::Ignored) -> Result<String> {
        let Some(definition) = self.definition() else { return print_rules(&self.ir) };
        let written = Format::Zrf.write(definition, None, print_rules)?;
        let mut errors = Errors::default();
        for loss in written.losses.iter().filter(|loss| !loss.is_ignored(ignored)) {
            let help = loss.kind.map(|kind| format!("`--ignore {}` leaves it out", kind.name()));
            errors.push(loss.to_error(Format::Zrf).advice(help));
        }
        errors.finish().map(|()| written.text)
    }

    /// The definition that they were built from, if they are not written in ZRF.
    pub fn definition(&self) -> Option<&Definition> {
        self.definition.as_ref()?.definition.as_ref().ok()
    }
}

impl Deref for Rules {
    type Target = ir::Rules;

    fn deref(&self) -> &ir::Rules {
        &self.ir
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.ir.fmt(f)
    }
}
