//! Reads a file and splices in the files that it includes.

use std::{path::PathBuf, sync::Arc};

use super::{node::Node, parse::parse};
use crate::{
    diagnostic::{Error, Errors, Origin, Result, Span, did_you_mean, grouped, shortened},
    limits,
    source::{Charset, Location, components},
};

pub(super) struct Includer {
    /// The files being read, outermost first.
    reading: Vec<Location>,
    /// Every file that was included, even if reading then failed.
    pub included: Vec<PathBuf>,
    bytes_left: usize,
    items_left: usize,
    errors: Errors,
}

impl Includer {
    pub fn new() -> Self {
        Self {
            reading: Vec::new(),
            included: Vec::new(),
            bytes_left: limits::FILE_BYTES,
            items_left: limits::WRITTEN_ITEMS,
            errors: Errors::default(),
        }
    }

    /// The items of `origin`, which lies at `location` unless it was given as text.
    pub fn items(&mut self, origin: &Arc<Origin>, location: Option<&Location>) -> Result<Vec<Node>> {
        self.reading.extend(location.cloned());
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
                        let placed = error.span().is_some();
                        self.errors.push(if placed { error } else { error.at(&node.span, "included here") });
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
        let file = self.find(name, span)?;
        if self.reading.iter().any(|outer| outer.path() == file.path()) {
            return Err(Error::invalid(format!("{file} includes itself")));
        }
        if self.reading.len() > limits::INCLUDE_DEPTH {
            return Err(Error::limit(format!("includes go more than {} deep", limits::INCLUDE_DEPTH)));
        }
        if self.included.len() == limits::INCLUDES {
            return Err(Error::limit(format!("there are more than {} includes", grouped(limits::INCLUDES))));
        }
        self.included.push(file.path().to_owned());
        let (origin, _) = read_text(&file)?;
        self.reading.push(file);
        let read = self.read(&origin, depth, out);
        self.reading.pop();
        read
    }

    /// Looks beside the including file, and then beside each file that led to it.
    fn find(&self, name: &str, span: &Span) -> Result<Location> {
        let folders: Vec<_> = self.reading.iter().rev().filter_map(Location::parent).collect();
        // The author's own folders may be gone, with the file moved next to its user.
        let bare_name = components(name).next_back().unwrap_or_default();
        [name, bare_name]
            .iter()
            .flat_map(|name| folders.iter().flat_map(move |folder| folder.find_files(name)))
            .next()
            .ok_or_else(|| {
                let siblings: Vec<_> =
                    folders.iter().take(1).flat_map(Location::children).map(|f| f.name()).collect();
                Error::invalid(format!("cannot find the included file `{}`", shortened(name)))
                    .at(span, "no such file")
                    .advice(did_you_mean(bare_name, siblings.iter().map(String::as_str)))
            })
    }
}

pub(super) fn read_text(file: &Location) -> Result<(Arc<Origin>, Charset)> {
    let bytes = file.read()?;
    let charset = Charset::detect(&bytes);
    let text = charset.decode(&bytes).ok_or_else(|| {
        Error::invalid(format!("{file} is not a ZRF file")).hint("it holds binary data, not text")
    })?;
    Ok((Origin::file(file.to_string(), text), charset))
}
