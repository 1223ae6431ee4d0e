//! Reads a file and splices in the files that it includes.

use std::sync::Arc;

use indexmap::IndexSet;
use zrf_base::{
    diagnostic::{Error, Errors, Origin, Result, Span, grouped, shortened},
    limits,
    source::{Charset, Location, components},
};

use crate::{node::Node, parse::parse, tokens::list_heads};

/// Reads a file and its includes, within the limits on their number and total size.
pub(crate) struct IncludeResolver {
    /// The files being read, outermost first.
    stack: Vec<Location>,
    includes_left: usize,
    bytes_left: usize,
    items_left: usize,
    errors: Errors,
    /// Each file that has been included, with its text.
    pub included: Vec<(Location, Arc<Origin>)>,
}

impl IncludeResolver {
    pub fn new() -> Self {
        Self {
            stack: Vec::new(),
            includes_left: limits::INCLUDES,
            bytes_left: limits::FILE_BYTES,
            items_left: limits::WRITTEN_ITEMS,
            errors: Errors::default(),
            included: Vec::new(),
        }
    }

    /// The items of `origin`, which lies at `location` unless it was given as text.
    pub fn items(&mut self, origin: &Arc<Origin>, location: Option<&Location>) -> Result<Vec<Node>> {
        self.stack.extend(location.cloned());
        let mut items = Vec::new();
        let read = self.read(origin, 0, &mut items);
        self.errors.keep(read);
        self.errors.finish().map(|()| items)
    }

    fn read(&mut self, origin: &Arc<Origin>, depth: usize, out: &mut Vec<Node>) -> Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(origin.text().len()).ok_or_else(|| {
            let megabytes = limits::FILE_BYTES >> 20;
            Error::limit(format!("the file and its includes come to more than {megabytes} MB"))
        })?;
        let items = parse(origin, &mut self.items_left)?;
        self.splice(&items, depth, out);
        Ok(())
    }

    fn splice(&mut self, nodes: &[Node], depth: usize, out: &mut Vec<Node>) {
        for node in nodes {
            if self.errors.is_full() {
                return;
            }
            if depth + node.depth() > limits::NESTING {
                let message = format!("includes nest lists more than {} deep", limits::NESTING);
                return self.errors.push(Error::limit(message).at(&node.span, "too deep"));
            }
            match node.items() {
                Some(_) if node.head() == Some("include") => {
                    if let Err(error) = self.include(node, depth, out) {
                        let has_span = error.span().is_some();
                        self.errors.push(if has_span {
                            error
                        } else {
                            error.at(&node.span, "included here")
                        });
                    }
                }
                Some(items) if node.depth() > 1 => {
                    let mut spliced = Vec::with_capacity(items.len());
                    self.splice(items, depth + 1, &mut spliced);
                    out.push(Node::list(spliced, node.span.clone()));
                }
                _ => out.push(node.clone()),
            }
        }
    }

    fn include(&mut self, node: &Node, depth: usize, out: &mut Vec<Node>) -> Result<()> {
        let (name, span) = match node.tail() {
            [file] => file.text().map(|name| (name, &file.span)),
            _ => None,
        }
        .ok_or_else(|| Error::invalid("`include` takes one file name in quotes"))?;
        let file = find_include(&self.stack, name).ok_or_else(|| self.not_found_error(name, span))?;
        if self.stack.iter().any(|outer| outer.path() == file.path()) {
            return Err(Error::invalid(format!("{file} includes itself")));
        }
        if self.stack.len() > limits::INCLUDE_DEPTH {
            return Err(Error::limit(format!("includes go more than {} deep", limits::INCLUDE_DEPTH)));
        }
        self.includes_left = self.includes_left.checked_sub(1).ok_or_else(|| {
            Error::limit(format!("there are more than {} includes", grouped(limits::INCLUDES)))
        })?;
        let (origin, _) = read_text(&file)?;
        self.included.push((file.clone(), origin.clone()));
        self.stack.push(file);
        let read = self.read(&origin, depth, out);
        self.stack.pop();
        read
    }

    fn not_found_error(&self, name: &str, span: &Span) -> Error {
        if candidates(&self.stack, name).next().is_some() {
            return Error::invalid(format!(
                "the included file `{}` is outside the game's folder",
                shortened(name)
            ))
            .at(span, "not read")
            .hint("move it into the folder, or name its folder with --assets");
        }
        let folder = self.stack.last().and_then(Location::parent);
        Error::invalid(format!("cannot find the included file `{}`", shortened(name)))
            .at(span, "no such file")
            .advice(folder.and_then(|folder| folder.suggestion_for(bare_name(name))))
    }
}

/// The files that the last of `stack` itself includes, as far as they can be found.
pub fn included_by(stack: &[Location]) -> Vec<Location> {
    let origin = stack.last().and_then(|file| read_text(file).ok()).map(|(origin, _)| origin);
    let text = origin.as_ref().map(|origin| origin.text()).filter(|text| text.contains("include"));
    let names: IndexSet<_> = included_names(text.unwrap_or_default()).collect();
    names.into_iter().take(limits::INCLUDES).filter_map(|name| find_include(stack, name)).collect()
}

/// The file names in the `include`s of a text, which need not be valid ZRF.
pub(crate) fn included_names(text: &str) -> impl Iterator<Item = &str> {
    list_heads(text)
        .filter(|&(head, name)| head == "include" && name.starts_with('"'))
        .map(|(_, name)| name.trim_matches('"'))
}

/// The file that an `include` means, if the game may read it. The game's own file is the first of `stack`.
pub(crate) fn find_include(stack: &[Location], name: &str) -> Option<Location> {
    let game = stack.first()?;
    candidates(stack, name).find(|file| game.may_read(file))
}

/// Looks beside the including file, then beside each file that led to it, and then in the assets.
fn candidates(stack: &[Location], name: &str) -> impl Iterator<Item = Location> {
    // The author's folders may be gone, with the included file now beside the one that includes it.
    [name, bare_name(name)].into_iter().flat_map(move |name| {
        let beside =
            stack.iter().rev().filter_map(Location::parent).flat_map(|folder| folder.find_files(name));
        beside.chain(stack.iter().take(1).flat_map(|game| game.find_in_assets(name)))
    })
}

fn bare_name(path: &str) -> &str {
    components(path).next_back().unwrap_or_default()
}

/// Reads a file and decodes it, in the encoding that its bytes suggest.
pub fn read_text(file: &Location) -> Result<(Arc<Origin>, Charset)> {
    let bytes = file.read()?;
    let charset = Charset::detect(&bytes);
    let text = charset.decode(&bytes).ok_or_else(|| {
        Error::invalid(format!("{file} is not a ZRF file"))
            .hint("it holds binary data, or UTF-16 without a byte order mark; text can be saved as UTF-8")
    })?;
    Ok((Origin::file(file.to_string(), text), charset))
}
