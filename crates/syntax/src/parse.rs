//! Runs the pest grammar, and builds the untyped tree.

use std::sync::Arc;

use pest::{Parser, error::InputLocation, iterators::Pair};
use rustc_hash::FxHashMap;
use zrf_base::diagnostic::{Error, Origin, Result, Span};
use zrf_grammar::{Grammar, Rule};

use crate::{
    balance,
    node::{Node, Value},
};

/// Parses one file, and subtracts the number of its items from `items_left`.
pub(crate) fn parse(origin: &Arc<Origin>, items_left: &mut usize) -> Result<Vec<Node>> {
    balance::check(origin, items_left)?;
    let pairs = Grammar::parse(Rule::file, origin.text()).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        Error::invalid(error.variant.message()).at(&Span::new(origin, at..at), "here")
    })?;
    let mut builder = TreeBuilder { origin, names: FxHashMap::default() };
    Ok(pairs.filter_map(|pair| builder.node(pair)).collect())
}

struct TreeBuilder<'a> {
    origin: &'a Arc<Origin>,
    /// Each distinct name is allocated once.
    names: FxHashMap<&'a str, Arc<str>>,
}

impl<'a> TreeBuilder<'a> {
    fn node(&mut self, pair: Pair<'a, Rule>) -> Option<Node> {
        let span = Span::new(self.origin, pair.as_span().start()..pair.as_span().end());
        let text = pair.as_str();
        let value = match pair.as_rule() {
            Rule::name => Value::Name(self.names.entry(text).or_insert_with(|| text.into()).clone()),
            Rule::string => Value::Text(text.trim_matches('"').into()),
            Rule::list => {
                let items: Vec<_> = pair.into_inner().filter_map(|item| self.node(item)).collect();
                return Some(Node::list(items, span));
            }
            _ => return None,
        };
        Some(Node { value, span })
    }
}
