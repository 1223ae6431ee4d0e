//! A parsed ZRF file.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use zrf_base::{
    diagnostic::{Error, Errors, Origin, Result, Span, did_you_mean, grouped},
    limits,
    source::Location,
};

use crate::{
    Fingerprint, ZrfVariant, ast,
    directives::{Directive, directives},
    expand::{Expander, Unexpanded},
    hints::{foreign_format, with_smart_quote_hints},
    include::IncludeResolver,
    macros::{MacroUse, Macros},
    node::Node,
    pretty::pretty_print,
    read::{Reader, SECTION_KEYWORDS, TOP_LEVEL_KEYWORDS},
    tokens::{TokenKind, tokens},
    variant::VariantHeader,
};

/// A parsed rule file: its macros, and the list of its variants.
///
/// Opening a file expands only enough to find the titles. A variant is expanded when it is
/// loaded, so an error in one does not stop the others.
pub struct ZrfFile {
    /// All of the file itself, without what it includes.
    whole: Span,
    location: Option<Location>,
    /// The files that it includes.
    included: Vec<Location>,
    fingerprint: Fingerprint,
    macros: Macros,
    /// The top-level items as written, without the macro definitions.
    written: Vec<Node>,
    /// The same, after the macro calls at the top level have been expanded.
    top_level: Vec<Unexpanded>,
    /// Never empty: it holds at least the game.
    headers: Vec<VariantHeader>,
    /// The index in `top_level` of the first `game`, from which the variants inherit.
    base: usize,
    base_syntax: OnceLock<Result<Arc<ast::Game>>>,
    version: Option<ast::Text>,
    translations: Vec<ast::Translation>,
    pub(crate) directives: Vec<Directive>,
}

impl ZrfFile {
    /// `location` is where the text was read from. Without one, nothing can be included.
    pub fn parse(origin: &Arc<Origin>, location: Option<&Location>) -> Result<Self> {
        let file = Self::with_includes(origin, location);
        file.map_err(|error| with_smart_quote_hints(foreign_format(origin).unwrap_or(error)))
    }

    fn with_includes(origin: &Arc<Origin>, location: Option<&Location>) -> Result<Self> {
        let mut resolver = IncludeResolver::new();
        let items = resolver.items(origin, location)?;
        let (included, texts): (_, Vec<_>) = resolver.included.into_iter().unzip();
        let texts: Vec<_> = [origin.clone()].into_iter().chain(texts).collect();
        let fingerprint = Fingerprint::of_zrf(texts.clone());
        let whole = Span::new(origin, 0..origin.text().len());
        let file = Self::from_items(whole, &items, fingerprint)?;
        Ok(Self { included, location: location.cloned(), directives: directives(&texts)?, ..file })
    }

    /// The file's name as messages give it.
    pub fn name(&self) -> &str {
        self.whole.file_name()
    }

    /// Every `game` and `variant` in the order of the file, without menu separators.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = ZrfVariant<'_>> + Clone {
        self.headers.iter().enumerate().map(|(index, header)| ZrfVariant::new(self, index, header))
    }

    /// The variant marked `(default)`, or else the first.
    pub fn default_variant(&self) -> ZrfVariant<'_> {
        let index = self.headers.iter().position(|header| header.is_default).unwrap_or(0);
        ZrfVariant::new(self, index, &self.headers[index])
    }

    /// The variant at this index in [`variants`](Self::variants), from 0.
    pub fn variant_at(&self, index: usize) -> ZrfVariant<'_> {
        ZrfVariant::new(self, index, &self.headers[index])
    }

    /// The text of `(version "…")`, which changes no rule.
    pub fn version(&self) -> Option<&ast::Text> {
        self.version.as_ref()
    }

    /// The pairs of every `translate`.
    pub fn translations(&self) -> &[ast::Translation] {
        &self.translations
    }

    /// The files that it includes.
    pub fn included(&self) -> &[Location] {
        &self.included
    }

    /// Identifies the file and its includes by their content.
    pub fn fingerprint(&self) -> &Fingerprint {
        &self.fingerprint
    }

    /// All the text of the file itself.
    pub fn whole(&self) -> &Span {
        &self.whole
    }

    /// The name and the whole list of every `define`, in the order of the file.
    pub fn macro_definitions(&self) -> &[(ast::Name, Span)] {
        &self.macros.definitions
    }

    /// Expands the whole file, to find out which macros and parameters are used.
    pub fn macro_use(&self) -> Result<MacroUse> {
        Expander::usage_in(&self.macros, &self.written)
    }

    /// Where it was read from, unless it was given as text.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    pub(crate) fn macro_names(&self) -> Vec<&str> {
        self.macros.names()
    }

    /// The file after includes and macros, a top-level list at a time. Given a variant, it leaves
    /// out the games and variants that this one does not need. The directives come last, so that secrets stay secret.
    pub fn expanded(&self, only: Option<ZrfVariant>) -> impl Iterator<Item = Result<String>> {
        let is_needed = move |index: usize, item: &Unexpanded| match (only, item.node.head()) {
            (Some(variant), Some("game" | "variant")) => {
                index == variant.header().index || variant.header().inherits && index == self.base
            }
            _ => true,
        };
        let needed = self.top_level.iter().enumerate().filter(move |(index, item)| is_needed(*index, item));
        let lists = needed.map(|(_, item)| {
            let mut text = String::new();
            pretty_print(&Expander::new(&self.macros).expand_fully(item)?, &mut text);
            Ok(text)
        });
        // Few files have directives, and only they are expanded a second time for the names that are left.
        let (mut names, mut comments) = (FxHashSet::default(), Vec::new());
        if !self.directives.is_empty() {
            for text in lists.clone().map_while(Result::<String>::ok) {
                let words = tokens(&text).filter(|token| token.kind == TokenKind::Name);
                names.extend(words.map(|token| token.text.to_owned()));
            }
            comments.extend(
                self.directives
                    .iter()
                    .filter_map(|directive| directive.comment_for(|name| names.contains(name))),
            );
        }
        lists.chain(comments.into_iter().map(Ok))
    }

    pub(crate) fn base_syntax(&self) -> Result<Arc<ast::Game>> {
        self.base_syntax.get_or_init(|| self.expand_and_read(self.base)).clone()
    }

    pub(crate) fn syntax_of(&self, header: &VariantHeader) -> Result<Arc<ast::Game>> {
        if header.index == self.base {
            return self.base_syntax();
        }
        self.expand_and_read(header.index)
    }

    fn expand_and_read(&self, index: usize) -> Result<Arc<ast::Game>> {
        let node = Expander::new(&self.macros).expand_fully(&self.top_level[index])?;
        Reader::run(&self.macros, |reader| reader.game(&node)).map(Arc::new).map_err(with_smart_quote_hints)
    }

    fn from_items(whole: Span, items: &[Node], fingerprint: Fingerprint) -> Result<Self> {
        let (macros, items) = Macros::extract(items)?;
        let mut expander = Expander::new(&macros);
        let top_level = expander.top_level(&items)?;
        let Some(base) = top_level.iter().position(|item| item.node.head() == Some("game")) else {
            return Err(no_game_error(whole.file_name(), &top_level));
        };

        let mut errors = Errors::default();
        let (mut headers, mut version, mut translations) = (Vec::new(), None, Vec::new());
        for (index, item) in top_level.iter().enumerate() {
            let read = match item.node.head() {
                Some("game" | "variant") if headers.len() == limits::VARIANTS => {
                    let message = format!("the file has more than {} variants", grouped(limits::VARIANTS));
                    Err(Error::limit(message).at(&item.node.span, "the limit was reached here"))
                }
                Some("game" | "variant") => {
                    VariantHeader::read(index, item, &mut expander).map(|header| headers.push(header))
                }
                Some("version") => expander.expand_fully(item).and_then(|node| {
                    Reader::run(&macros, |reader| reader.version(&node)).map(|text| version = Some(text))
                }),
                Some("translate") => expander.expand_fully(item).and_then(|node| {
                    Reader::run(&macros, |reader| Ok(reader.translations(&node)))
                        .map(|all| translations.extend(all))
                }),
                _ if item.node.items().is_some_and(<[_]>::is_empty) => Ok(()),
                _ => Err(top_level_error(&item.node, &macros)),
            };
            errors.keep(read);
            if errors.is_full() {
                break;
            }
        }
        errors.finish()?;

        VariantHeader::finish_list(&mut headers);
        let (location, base_syntax) = (None, OnceLock::new());
        Ok(Self {
            whole,
            written: items,
            location,
            included: Vec::new(),
            fingerprint,
            macros,
            top_level,
            headers,
            base,
            base_syntax,
            version,
            translations,
            directives: Vec::new(),
        })
    }
}

fn no_game_error(name: &str, top_level: &[Unexpanded]) -> Error {
    let error = Error::invalid(format!("{name} has no `(game …)`"));
    let misspelt =
        |item: &&Unexpanded| item.node.head().and_then(|head| did_you_mean(head, ["game"])).is_some();
    match top_level.iter().find(misspelt) {
        Some(item) => error.at(&item.node.span, "did you mean `game`?"),
        None => error.hint("it may be a part that another rule file includes"),
    }
}

fn top_level_error(node: &Node, macros: &Macros) -> Error {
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
