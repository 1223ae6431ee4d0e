use std::{
    fmt,
    path::Path,
    sync::{Arc, OnceLock},
};

use super::{
    Catalog, Fingerprint, Variant, ast,
    expand::{Expander, Pending},
    include::{Includer, read_text},
    macros::{MacroUse, Macros},
    mistakes::{foreign_format, noting_smart_quotes},
    node::Node,
    print::print,
    read::{Reader, SECTION_KEYWORDS, TOP_LEVEL_KEYWORDS},
    variant::Entry,
};
use crate::{
    diagnostic::{Error, Errors, Origin, Result, Span, did_you_mean, grouped, listed, printable, shortened},
    formats::{self, Format},
    limits,
    source::{Charset, Location, tidy},
};

/// A parsed rule file: its macros, and the list of its variants.
///
/// Opening a file expands only enough to find the titles. A variant is expanded when it is
/// loaded, so a fault in one does not stop the others.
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
    /// The files that it includes.
    included: Vec<Location>,
    fingerprint: Fingerprint,
    charset: Charset,
    macros: Macros,
    /// The top-level items but for the macros' definitions, as written and after their own calls.
    written: Vec<Node>,
    top_level: Vec<Pending>,
    /// Never empty: it holds at least the game.
    entries: Vec<Entry>,
    /// The place in `top_level` of the first `game`, from which the variants inherit.
    base: usize,
    base_syntax: OnceLock<Result<Arc<ast::Game>>>,
    version: Option<ast::Text>,
    translations: Vec<ast::Translation>,
    /// One for each entry, if the file holds definitions and no ZRF.
    definitions: Vec<Arc<formats::Entry>>,
}

impl RuleFile {
    /// Opens a rule file, or the main rule file of a zip or folder.
    ///
    /// A `.toml` file is read as a native definition, and an `.ini` file as Fairy-Stockfish's variants.
    /// The path may lead into a zip (`games.zip/Chess/chess.zrf`), and need not match in case.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_at(Location::open(path.as_ref())?)
    }

    /// Like [`open`](Self::open), for a file that includes others from outside its own folder. They may come from the
    /// folder `assets`, such as a Zillions installation.
    pub fn open_with_assets(path: impl AsRef<Path>, assets: impl AsRef<Path>) -> Result<Self> {
        Self::open_at(Location::open(path.as_ref())?.with_assets(Some(&Location::open(assets.as_ref())?)))
    }

    fn open_at(location: Location) -> Result<Self> {
        if location.is_folder() { Catalog::of(location).choose(None) } else { Self::read(&location) }
    }

    /// Reads rules from memory. `name` stands for the file in messages, and its extension chooses the format
    /// as in [`open`](Self::open). Nothing can be included.
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        Self::parse(&Origin::file(printable(name).into(), tidy(text)), None)
    }

    /// The file's name as messages give it.
    pub fn name(&self) -> &str {
        self.whole.file_name()
    }

    /// Every `game` and `variant` in the order of the file, without menu separators.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = Variant<'_>> + Clone {
        self.entries.iter().enumerate().map(|(index, entry)| Variant::new(self, index, entry))
    }

    /// The variant marked `(default)`, or else the first.
    pub fn default_variant(&self) -> Variant<'_> {
        let index = self.entries.iter().position(|entry| entry.is_default).unwrap_or(0);
        Variant::new(self, index, &self.entries[index])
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
        self.version.as_ref()
    }

    /// The pairs of every `translate`.
    pub fn translations(&self) -> &[ast::Translation] {
        &self.translations
    }

    pub(crate) fn read(location: &Location) -> Result<Self> {
        let (origin, charset) = read_text(location)?;
        let file = Self::parse(&origin, Some(location))?;
        Ok(Self { location: Some(location.clone()), charset, ..file })
    }

    fn parse(origin: &Arc<Origin>, location: Option<&Location>) -> Result<Self> {
        let whole = Span::new(origin, 0..origin.text().len());
        let file = match Format::of_file(origin.name()) {
            Some(format) => format.read(origin).map(|definitions| Self::from_definitions(whole, definitions)),
            None => Self::parse_zrf(whole, origin, location)
                .map_err(|error| foreign_format(origin).unwrap_or(error)),
        };
        file.map_err(noting_smart_quotes)
    }

    fn parse_zrf(whole: Span, origin: &Arc<Origin>, location: Option<&Location>) -> Result<Self> {
        let mut includer = Includer::new();
        let items = includer.items(origin, location)?;
        let (included, texts): (_, Vec<_>) = includer.included.into_iter().unzip();
        let fingerprint = Fingerprint::of_zrf([origin.clone()].into_iter().chain(texts));
        Ok(Self { included, ..Self::from_items(whole, &items, fingerprint)? })
    }

    /// The file itself, if it has a place, and all that it includes.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Location> {
        self.location.iter().chain(&self.included)
    }

    pub(super) fn fingerprint_of(&self, entry: &Entry) -> Fingerprint {
        let of_definition =
            |definition: &Arc<formats::Entry>| Fingerprint::of_definition(&definition.content);
        self.definition_of(entry).map_or_else(|| self.fingerprint.clone(), of_definition)
    }

    pub(crate) fn whole(&self) -> &Span {
        &self.whole
    }

    pub(crate) fn macro_definitions(&self) -> &[(ast::Name, Span)] {
        &self.macros.definitions
    }

    pub(crate) fn macro_use(&self) -> Result<MacroUse> {
        Expander::usage_in(&self.macros, &self.written)
    }

    pub(crate) fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    pub(crate) fn charset(&self) -> Charset {
        self.charset
    }

    pub(crate) fn macro_names(&self) -> Vec<&str> {
        self.macros.names()
    }

    /// The variants with exactly this title, or else those that match apart from case and spacing.
    pub(crate) fn variants_titled(&self, title: &str) -> Vec<Variant<'_>> {
        let loose = |title: &str| title.to_lowercase().split_whitespace().collect::<String>();
        let exact: Vec<_> = self.variants().filter(|variant| variant.title() == title).collect();
        if !exact.is_empty() {
            return exact;
        }
        let wanted = loose(title);
        self.variants().filter(|variant| loose(variant.title()) == wanted).collect()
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

    /// The file after includes and macros, a top-level list at a time. Given a variant, it leaves
    /// out the games and variants that this one does not need.
    pub(crate) fn expanded(&self, only: Option<Variant>) -> impl Iterator<Item = Result<String>> {
        let is_needed = move |index: usize, item: &Pending| match (only, item.node.head()) {
            (Some(variant), Some("game" | "variant")) => {
                index == variant.entry().index || variant.entry().inherits && index == self.base
            }
            _ => true,
        };
        self.top_level.iter().enumerate().filter(move |(index, item)| is_needed(*index, item)).map(
            |(_, item)| {
                let mut text = String::new();
                print(&Expander::new(&self.macros).fully(item)?, &mut text);
                Ok(text)
            },
        )
    }

    pub(super) fn definition_of(&self, entry: &Entry) -> Option<&Arc<formats::Entry>> {
        self.definitions.get(entry.index)
    }

    pub(super) fn base_syntax(&self) -> Result<Arc<ast::Game>> {
        self.base_syntax.get_or_init(|| self.expand_and_read(self.base)).clone()
    }

    pub(super) fn syntax_of(&self, entry: &Entry) -> Result<Arc<ast::Game>> {
        if let Some(definition) = self.definition_of(entry) {
            return Self::from_text(&format!("{} as ZRF", self.name()), &definition.lowered()?)?
                .base_syntax();
        }
        if entry.index == self.base {
            return self.base_syntax();
        }
        self.expand_and_read(entry.index)
    }

    fn expand_and_read(&self, index: usize) -> Result<Arc<ast::Game>> {
        let node = Expander::new(&self.macros).fully(&self.top_level[index])?;
        Reader::run(&self.macros, |reader| reader.game(&node)).map(Arc::new).map_err(noting_smart_quotes)
    }

    fn from_definitions(whole: Span, definitions: Vec<formats::Entry>) -> Self {
        let entries = definitions.iter().enumerate().map(|(index, own)| Entry::titled(index, &own.title));
        Self {
            whole,
            location: None,
            included: Vec::new(),
            fingerprint: Fingerprint::of_zrf([]),
            charset: Charset::UTF_8,
            macros: Macros::default(),
            written: Vec::new(),
            top_level: Vec::new(),
            entries: entries.collect(),
            base: 0,
            base_syntax: OnceLock::new(),
            version: None,
            translations: Vec::new(),
            definitions: definitions.into_iter().map(Arc::new).collect(),
        }
    }

    fn from_items(whole: Span, items: &[Node], fingerprint: Fingerprint) -> Result<Self> {
        let (macros, items) = Macros::extract(items)?;
        let mut expander = Expander::new(&macros);
        let top_level = expander.top_level(&items)?;
        let Some(base) = top_level.iter().position(|item| item.node.head() == Some("game")) else {
            return Err(no_game(whole.file_name(), &top_level));
        };

        let mut errors = Errors::default();
        let (mut entries, mut version, mut translations) = (Vec::new(), None, Vec::new());
        for (index, item) in top_level.iter().enumerate() {
            let read = match item.node.head() {
                Some("game" | "variant") if entries.len() == limits::VARIANTS => {
                    let message = format!("the file has more than {} variants", grouped(limits::VARIANTS));
                    Err(Error::limit(message).at(&item.node.span, "the limit falls here"))
                }
                Some("game" | "variant") => {
                    Entry::read(index, item, &mut expander).map(|entry| entries.push(entry))
                }
                Some("version") => expander.fully(item).and_then(|node| {
                    Reader::run(&macros, |reader| reader.version(&node)).map(|text| version = Some(text))
                }),
                Some("translate") => expander.fully(item).and_then(|node| {
                    Reader::run(&macros, |reader| Ok(reader.translations(&node)))
                        .map(|all| translations.extend(all))
                }),
                _ if item.node.items().is_some_and(<[_]>::is_empty) => Ok(()),
                _ => Err(stray(&item.node, &macros)),
            };
            errors.keep(read);
            if errors.is_full() {
                break;
            }
        }
        errors.finish()?;

        Entry::finish_menu(&mut entries);
        let (location, charset, base_syntax) = (None, Charset::UTF_8, OnceLock::new());
        Ok(Self {
            whole,
            written: items,
            location,
            included: Vec::new(),
            fingerprint,
            charset,
            macros,
            top_level,
            entries,
            base,
            base_syntax,
            version,
            translations,
            definitions: Vec::new(),
        })
    }
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("RuleFile").field("name", &self.name()).finish_non_exhaustive()
    }
}

fn no_game(name: &str, top_level: &[Pending]) -> Error {
    let error = Error::invalid(format!("{name} has no `(game …)`"));
    let misspelt = |item: &&Pending| item.node.head().and_then(|head| did_you_mean(head, ["game"])).is_some();
    match top_level.iter().find(misspelt) {
        Some(item) => error.at(&item.node.span, "did you mean `game`?"),
        None => error.hint("it may be a part that another rule file includes"),
    }
}

fn stray(node: &Node, macros: &Macros) -> Error {
    let error =
        Error::invalid(format!("{} cannot stand outside a game", node.described())).at(&node.span, "");
    match node.head() {
        Some(head) if SECTION_KEYWORDS.contains(&head) => {
            error.hint("a spare `)` above may have ended the game early")
        }
        Some(head) => error.advice(did_you_mean(head, TOP_LEVEL_KEYWORDS.into_iter().chain(macros.names()))),
        None => error.hint("a comment starts with `;`"),
    }
}
