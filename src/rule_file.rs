//! A file of rules, in any format that can be read.

use std::{fmt, iter, path::Path, sync::Arc};

use zrf_base::{
    diagnostic::{Error, Origin, Result, Span, did_you_mean, listed, printable, shortened},
    source::{Charset, Location, tidy},
};
use zrf_definition::formats::{Entry, Format};
use zrf_syntax::{ZrfFile, ast, read_text, with_smart_quote_hints};

use crate::{Catalog, Variant, locate};

/// A parsed rule file, and the list of its variants.
///
/// Opening a file expands only enough to find the titles. A variant is expanded when it is
/// loaded, so an error in one does not stop the others.
///
/// ```
/// let file = zrf::RuleFile::open("zrf-samples/draughts.zrf")?;
/// let titles: Vec<_> = file.variants().map(|variant| variant.title()).collect();
/// assert_eq!(titles[0], "English Draughts");
/// # Ok::<(), zrf::Error>(())
/// ```
pub struct RuleFile {
    /// All of the file itself, without what it includes.
    whole: Span,
    location: Option<Location>,
    charset: Charset,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Zrf(Box<ZrfFile>),
    /// Never empty.
    Definitions(Vec<Arc<Entry>>),
}

impl RuleFile {
    /// Opens a rule file, or the main rule file of a zip or folder.
    ///
    /// A `.toml` file is read as a native definition, and an `.ini` file as Fairy-Stockfish's variants.
    /// The path may lead into a zip (`games.zip/Chess/chess.zrf`), and need not match in case.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_at(locate(path.as_ref())?)
    }

    /// Like [`open`](Self::open), for a file that includes others from outside its own folder. They may come from the
    /// folder `assets`, such as a Zillions installation.
    pub fn open_with_assets(path: impl AsRef<Path>, assets: impl AsRef<Path>) -> Result<Self> {
        Self::open_at(locate(path.as_ref())?.with_assets(Some(&locate(assets.as_ref())?)))
    }

    fn open_at(location: Location) -> Result<Self> {
        if location.is_folder() { Catalog::of(location).choose(None) } else { Self::read(&location) }
    }

    /// Reads a file that has been located, as by [`locate`] or in a [`Catalog`].
    pub fn read(location: &Location) -> Result<Self> {
        let (origin, charset) = read_text(location)?;
        Self::parse(&origin, Some(location), charset)
    }

    /// Reads rules from memory. `name` stands for the file in messages, and its extension chooses the format
    /// as in [`open`](Self::open). Nothing can be included.
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        Self::parse(&Origin::file(printable(name).into(), tidy(text)), None, Charset::UTF_8)
    }

    fn parse(origin: &Arc<Origin>, location: Option<&Location>, charset: Charset) -> Result<Self> {
        let content = match Format::of_file(origin.name()) {
            Some(format) => {
                let entries = format.read(origin).map_err(with_smart_quote_hints)?;
                Content::Definitions(entries.into_iter().map(Arc::new).collect())
            }
            None => {
                let file = ZrfFile::parse(origin, location);
                Content::Zrf(Box::new(
                    file.map_err(|error| misnamed_definition(origin.name()).unwrap_or(error))?,
                ))
            }
        };
        Ok(Self {
            whole: Span::new(origin, 0..origin.text().len()),
            location: location.cloned(),
            charset,
            content,
        })
    }

    /// The file's name as messages give it.
    pub fn name(&self) -> &str {
        self.whole.file_name()
    }

    /// Every `game` and `variant` in the order of the file, without menu separators.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = Variant<'_>> + Clone {
        let count = match &self.content {
            Content::Zrf(file) => file.variants().len(),
            Content::Definitions(entries) => entries.len(),
        };
        (0..count).map(|index| Variant::new(self, index))
    }

    /// The variant marked `(default)`, or else the first.
    pub fn default_variant(&self) -> Variant<'_> {
        Variant::new(self, self.as_zrf().map_or(0, |file| file.default_variant().number() - 1))
    }

    /// The first variant with exactly this title, else the only one that matches apart from case
    /// and spacing. `#3` is the third variant. The error for an unknown title lists them all.
    pub fn variant(&self, title: &str) -> Result<Variant<'_>> {
        let numbered = title.strip_prefix('#').and_then(|number| number.parse::<usize>().ok());
        match self.variants_titled(title)[..] {
            [only] => Ok(only),
            [first, ..] if first.title() == title => Ok(first),
            _ => numbered
                .and_then(|number| self.variants().nth(number.checked_sub(1)?))
                .ok_or_else(|| self.unknown_variant(title)),
        }
    }

    /// The text of `(version "…")`, which changes no rule.
    pub fn version(&self) -> Option<&ast::Text> {
        self.as_zrf()?.version()
    }

    /// The pairs of every `translate`.
    pub fn translations(&self) -> &[ast::Translation] {
        self.as_zrf().map_or(&[], ZrfFile::translations)
    }

    /// Where it was read from, unless it was given as text.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// The file itself, unless it was given as text, and all that it includes.
    pub fn sources(&self) -> impl Iterator<Item = &Location> {
        self.location.iter().chain(self.as_zrf().map_or(&[][..], ZrfFile::included))
    }

    /// The file after includes and macros, a top-level list at a time. Given a variant, it leaves
    /// out the games and variants that this one does not need.
    ///
    /// For a file of definitions there is one item: the given or default variant, printed as ZRF. That fails as
    /// [`Rules::to_zrf`](crate::Rules::to_zrf) does.
    pub fn expanded(&self, only: Option<Variant>) -> Box<dyn Iterator<Item = Result<String>> + '_> {
        match &self.content {
            Content::Zrf(file) => {
                Box::new(file.expanded(only.map(|variant| file.variant_at(variant.number() - 1))))
            }
            Content::Definitions(_) => {
                let text = only.unwrap_or(self.default_variant()).to_zrf();
                Box::new(iter::once(text.map(|text| text.trim_end().to_owned())))
            }
        }
    }

    /// All the text of the file itself.
    pub fn whole(&self) -> &Span {
        &self.whole
    }

    /// How its text was encoded.
    pub fn charset(&self) -> Charset {
        self.charset
    }

    pub(crate) fn as_zrf(&self) -> Option<&ZrfFile> {
        match &self.content {
            Content::Zrf(file) => Some(file),
            Content::Definitions(_) => None,
        }
    }

    /// The variants with exactly this title, or else those that match apart from case and spacing.
    pub fn variants_titled(&self, title: &str) -> Vec<Variant<'_>> {
        let normalised = |title: &str| title.to_lowercase().split_whitespace().collect::<String>();
        let exact: Vec<_> = self.variants().filter(|variant| variant.title() == title).collect();
        if !exact.is_empty() {
            return exact;
        }
        let wanted = normalised(title);
        self.variants().filter(|variant| normalised(variant.title()) == wanted).collect()
    }

    pub(crate) fn unknown_variant(&self, title: &str) -> Error {
        let hint = did_you_mean(title, self.variants().map(|variant| variant.title()));
        let titles =
            self.variants().map(|variant| format!("#{} {}", variant.number(), shortened(variant.title())));
        let list = listed("the variants are:", titles);
        let how_many = if self.variants_titled(title).is_empty() { "no" } else { "more than one" };
        Error::usage(format!("{} has {how_many} variant `{}`", self.name(), shortened(title)))
            .advice(hint.map_or(list.clone(), |hint| format!("{hint}\n{list}")))
    }
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("RuleFile").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// Whether a name is like `game.zrf.txt`, which Notepad saves while Windows hides the last extension.
pub(crate) fn ends_in_stray_txt(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.strip_suffix(".txt").is_some_and(|name| name.ends_with(".zrf") || Format::of_file(name).is_some())
}

/// A better error for a file such as `game.toml.txt`, which was taken for ZRF and failed to load.
fn misnamed_definition(name: &str) -> Option<Error> {
    let (intended, _) = name.rsplit_once('.').filter(|_| ends_in_stray_txt(name))?;
    let error = Error::invalid(format!("{name} is not a ZRF file"));
    Format::of_file(intended)
        .map(|_| error.advice(format!("its name ends in `.txt`; rename it to {intended}")))
}
