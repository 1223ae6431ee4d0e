//! The result of a conversion.

use std::fmt;

use zrf_base::diagnostic::shortened;
use zrf_definition::formats::{Format, Loss};
use zrf_equiv::{Agreement, Counterexample};
use zrf_rules::{Ignored, RuleKind};

use crate::{
    Discrepancy, Feature, Mode, MoveProblem, Options, Source, Unsupported, candidate::Outcome, header, write,
};

/// The verdict on a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The text is proved to be the same game, apart from the kinds of rule that were ignored.
    Exact,
    /// The text is not proved, but it has agreed with its source in random games. Only [`Options::allows_unproved`] gives
    /// this.
    Tested,
    /// The text is a translation into Ludii's language, in which no rule is known to be lost. Ludii's reading of it is
    /// not proved. [`Conversion::proof`] is about the definition that was translated, if one was lifted.
    Translated,
    /// The text is the nearest game, and is known to differ. Only [`Mode::Lossy`] gives this.
    Lossy,
    /// The game is known not to convert exactly, and there is no text.
    Refused,
    /// No difference is known, but the proof is incomplete. Only [`Mode::Lossy`] may give a text.
    Unproved,
}

/// How much is proved the same. The rules that the format is known to lose are left aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofStatus {
    /// Everything.
    Complete {
        /// Whether one side tells positions apart that the other does not. A draw by repetition may then fall at
        /// another moment, which cannot change who can force a win.
        repetition_timing_may_differ: bool,
    },
    /// Everything but the moment at which a repetition wins or loses.
    AllButRepetition,
    /// Nothing, but no difference has shown in this many random games.
    Tested(Agreement),
    /// The proof failed, did not finish or was not tried.
    Incomplete,
}

impl ProofStatus {
    /// Whether it is [`Complete`](Self::Complete).
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Complete { .. })
    }
}

/// A converted game, or the reasons why there is none.
pub struct Conversion {
    options: Options,
    outcome: Outcome,
    /// With its header. `None` if the mode does not accept it.
    text: Option<String>,
}

impl Conversion {
    pub(crate) fn new(source: Source, options: Options, outcome: Outcome) -> Self {
        let is_accepted =
            outcome.discrepancies.is_empty() || outcome.is_tested() || options.mode == Mode::Lossy;
        let text = outcome.text.as_ref().filter(|_| is_accepted).map(|body| {
            let title = shortened(source.rules.title());
            let title = if title.trim().is_empty() { "A game without a title" } else { &title };
            let mut lines = vec![format!("{title}, converted by zrf from {}.", source.file_name)];
            lines.extend(header::guarantees(&outcome, options));
            format!("{}\n{body}", options.format.comment(&lines))
        });
        Self { options, outcome, text }
    }

    /// What was asked for.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        if self.discrepancies().is_empty() {
            if self.options.format == Format::Ludii { Status::Translated } else { Status::Exact }
        } else if self.outcome.is_tested() {
            Status::Tested
        } else if !self.discrepancies().iter().any(Discrepancy::is_certain) {
            Status::Unproved
        } else if self.text.is_some() {
            Status::Lossy
        } else {
            Status::Refused
        }
    }

    /// The game in the format, under a comment that says what is proved. There is none unless the conversion is exact,
    /// tested or translated, or the mode is [`Mode::Lossy`] and a nearest game exists.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The paragraphs of that comment: what differs, is proved, and is only tested. Empty if there is no text.
    pub fn guarantees(&self) -> Vec<String> {
        if self.text.is_some() { header::guarantees(&self.outcome, self.options) } else { Vec::new() }
    }

    /// How a text for Ludii is made, and how it holds a position.
    #[cfg(feature = "ludii")]
    pub fn translation(&self) -> Option<&zrf_ludii::Translation> {
        self.text.as_ref().and(self.outcome.translation.as_ref())
    }

    /// How much is proved the same.
    pub fn proof(&self) -> ProofStatus {
        self.outcome.proof
    }

    /// Each way in which the result is not known to be the source, the lost rules first. Empty just if it is exact or
    /// translated.
    pub fn discrepancies(&self) -> &[Discrepancy] {
        &self.outcome.discrepancies
    }

    /// A game in which the source, as side A, and the nearest conversion play differently, if one was found.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.outcome.loss_example.as_ref().or_else(|| {
            self.discrepancies().iter().find_map(|discrepancy| match discrepancy {
                Discrepancy::Difference(difference) => Some(&**difference),
                _ => None,
            })
        })
    }

    /// Whether [`Mode::Lossy`] may give a text where this mode gave none.
    pub fn may_convert_lossily(&self) -> bool {
        let has_fallback = match self.discrepancies().first() {
            Some(Discrepancy::Unsupported(unsupported)) => unsupported.fallback().is_some(),
            Some(Discrepancy::Loss(_)) => {
                self.outcome.lifted.is_none() && self.options.format != Format::Ludii
            }
            _ => false,
        };
        self.text.is_none()
            && self.options.mode != Mode::Lossy
            && (self.outcome.text.is_some() || has_fallback)
    }

    /// Whether a nearest game has been found, which [`Mode::Lossy`] gives as the text.
    pub fn has_nearest_game(&self) -> bool {
        self.outcome.text.is_some()
    }

    /// Whether [`Options::allows_unproved`] may give a text where there was none without it.
    pub fn may_convert_unproved(&self) -> bool {
        self.status() == Status::Unproved && self.outcome.text.is_some() && !self.options.allows_unproved
    }

    /// Whether [`Options::allows_unproved`] would look for a definition in random games, since a move is too large.
    pub fn may_convert_from_samples(&self) -> bool {
        use MoveProblem::{ChangesManySquares, DependsOnManySquares, ProgramTooLarge};
        let is_too_large = |discrepancy: &Discrepancy| {
            let Discrepancy::Unsupported(Unsupported { feature: Feature::Move { problem, .. }, .. }) =
                discrepancy
            else {
                return false;
            };
            matches!(problem, ProgramTooLarge | DependsOnManySquares(_) | ChangesManySquares(_))
        };
        self.text.is_none() && !self.options.allows_unproved && self.discrepancies().iter().any(is_too_large)
    }

    /// How many definitions from sampled play were tried, and played differently from the source.
    pub fn refuted_proposals(&self) -> usize {
        self.outcome.refuted_proposals
    }

    /// The kinds of rule which, if they were [ignored](Options::ignored) too, would make the conversion exact.
    pub fn exact_if_ignoring(&self) -> Option<Ignored> {
        let lost_kinds = self.discrepancies().iter().filter_map(|discrepancy| match discrepancy {
            Discrepancy::Unsupported(_) | Discrepancy::Loss(_) => Some(discrepancy.rule_kind()),
            _ => None,
        });
        let kinds: Ignored =
            lost_kinds.collect::<Option<_>>().filter(|_| !self.outcome.has_unchecked_guess)?;
        match self.proof() {
            ProofStatus::Complete { .. } if self.status() != Status::Exact => Some(kinds),
            ProofStatus::AllButRepetition => Some(kinds.with(RuleKind::Repetition)),
            _ => None,
        }
    }

    /// Writes the same definition in every format, to see what each would lose. It proves nothing further.
    pub fn alternatives(&self) -> Alternatives {
        let mut losses = Vec::new();
        if let Some(lifted) = &self.outcome.lifted {
            for format in Format::ALL {
                if let Ok(written) =
                    write(&lifted.definition, Options::new(format).ignoring(self.options.ignored))
                    && written.doubt.is_none()
                {
                    losses.push((format, written.losses));
                }
            }
        }
        let is_lifted_whole =
            self.outcome.lifted.as_ref().is_some_and(|lifted| lifted.unsupported.is_empty());
        Alternatives {
            refusing: self.options.format,
            losses,
            is_definition_exact: is_lifted_whole && self.proof().is_complete(),
        }
    }
}

impl fmt::Debug for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Conversion")
            .field("status", &self.status())
            .field("proof", &self.proof())
            .field("discrepancies", &self.discrepancies())
            .finish_non_exhaustive()
    }
}

/// Which formats could hold a game that one format cannot.
#[derive(Debug)]
pub struct Alternatives {
    refusing: Format,
    losses: Vec<(Format, Vec<Loss>)>,
    is_definition_exact: bool,
}

impl Alternatives {
    /// Whether there was no definition to try the other formats with.
    pub fn are_unknown(&self) -> bool {
        self.losses.is_empty()
    }

    /// The formats that are known to hold the rule which `loss` is about.
    pub fn holding(&self, loss: &Loss) -> Vec<Format> {
        let is_about_another_rule = |format, other: &Loss| {
            if [format, self.refusing].contains(&Format::Zrf) {
                // Its losses are found in the built rules, so that their names cannot be compared with the others'.
                other.kind.is_some() && other.kind != loss.kind
            } else {
                // A writer that gives up does not look at the remaining rules.
                other.rule != loss.rule && !other.leaves_no_game()
            }
        };
        self.formats_where(|format, losses| losses.iter().all(|other| is_about_another_rule(format, other)))
    }

    /// The formats that can hold the whole game. Empty unless its definition is proved to be the source.
    pub fn holding_everything(&self) -> Vec<Format> {
        self.formats_where(|_, losses| self.is_definition_exact && losses.is_empty())
    }

    fn formats_where(&self, predicate: impl Fn(Format, &[Loss]) -> bool) -> Vec<Format> {
        self.losses
            .iter()
            .filter(|(format, losses)| predicate(*format, losses))
            .map(|&(format, _)| format)
            .collect()
    }
}
