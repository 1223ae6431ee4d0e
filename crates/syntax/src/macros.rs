//! Macro definitions. Wherever one stands, it holds for the whole file, and the last one wins.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use zrf_base::diagnostic::{Error, Errors, Result, Span};

use crate::{
    ast::Name,
    node::{Node, Value},
};

/// The macros of a file and its includes.
#[derive(Default)]
pub(crate) struct Macros {
    bodies: FxHashMap<Arc<str>, Vec<Node>>,
    /// The name and the whole list of every `define`, in the order of the file.
    pub definitions: Vec<(Name, Span)>,
}

/// What expanding all of a file does with its macros.
#[derive(Default)]
pub struct MacroUse {
    /// The names of the macros that are called.
    pub called: FxHashSet<Arc<str>>,
    /// Each `$n`, keyed by [`Span::key`]. The value is its span if no call supplies an argument for it.
    pub parameters: FxHashMap<(usize, usize), Option<Span>>,
}

impl MacroUse {
    pub(crate) fn note_parameter(&mut self, span: &Span, is_supplied: bool) {
        let unsupplied = self.parameters.entry(span.key()).or_insert_with(|| Some(span.clone()));
        unsupplied.take_if(|_| is_supplied);
    }
}

impl Macros {
    /// Takes every `define` out of `items`.
    pub fn extract(items: &[Node]) -> Result<(Self, Vec<Node>)> {
        let (mut macros, mut errors) = (Self::default(), Errors::default());
        let rest = macros.without_definitions(items, &mut errors);
        errors.finish().map(|()| (macros, rest))
    }

    /// The name and body of the macro that `node` calls.
    pub fn called_by(&self, node: &Node) -> Option<(&Arc<str>, &[Node])> {
        let (name, body) = self.bodies.get_key_value(node.head()?)?;
        Some((name, body))
    }

    /// Sorted, so that suggestions do not depend on hashing.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.bodies.keys().map(|name| &**name).collect();
        names.sort_unstable();
        names
    }

    fn without_definitions(&mut self, nodes: &[Node], errors: &mut Errors) -> Vec<Node> {
        let mut rest = Vec::with_capacity(nodes.len());
        for node in nodes {
            match node.items() {
                Some(_) if node.head() == Some("define") => match node.tail() {
                    [Node { value: Value::Name(name), span }, body @ ..] => {
                        self.definitions
                            .push((Name { text: name.clone(), span: span.clone() }, node.span.clone()));
                        let body = self.without_definitions(body, errors);
                        self.bodies.insert(name.clone(), body);
                    }
                    _ => errors.push(Error::invalid("`define` needs a name").at(&node.span, "no name")),
                },
                Some(items) if node.depth() > 1 => {
                    rest.push(Node::list(self.without_definitions(items, errors), node.span.clone()));
                }
                _ => rest.push(node.clone()),
            }
        }
        rest
    }
}
