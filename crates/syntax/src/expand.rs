//! Macro expansion. It can stop at any level, so that listing the variants expands none of them.

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Error, MacroCall, Origin, Result, Span, grouped, shortened},
    limits,
};

use crate::{
    macros::{MacroUse, Macros},
    node::{Node, Value},
};

/// The cost of a call in items, for the memory that its spans keep alive.
const CALL_COST: usize = 2;
/// The arguments of a call that cost as much as one item.
const ARGUMENTS_PER_ITEM: usize = 8;
/// Bytes of a joined name or string that cost as much as one item.
const BYTES_PER_ITEM: usize = 32;

/// The macro call that an item is scanned in.
#[derive(Clone, Default)]
struct Scope {
    arguments: Arc<[Node]>,
    depth: usize,
}

/// An item that is no macro call itself, but may still hold some.
#[derive(Clone)]
pub(crate) struct Unexpanded {
    pub node: Node,
    scope: Scope,
}

/// Expands macros, up to a limit on the items that they produce.
pub(crate) struct Expander<'m> {
    macros: &'m Macros,
    items_left: usize,
    /// Recorded only for [`usage_in`](Self::usage_in).
    usage: Option<MacroUse>,
}

impl<'m> Expander<'m> {
    pub fn new(macros: &'m Macros) -> Self {
        Self { macros, items_left: limits::EXPANDED_ITEMS, usage: None }
    }

    /// Expands a whole file, with a fresh limit for each top-level list, only to see how its macros are used.
    pub fn usage_in(macros: &'m Macros, nodes: &[Node]) -> Result<MacroUse> {
        let mut expander = Self { usage: Some(MacroUse::default()), ..Self::new(macros) };
        for item in expander.top_level(nodes)? {
            expander.items_left = limits::EXPANDED_ITEMS;
            expander.expand_fully(&item)?;
        }
        Ok(expander.usage.unwrap_or_default())
    }

    /// The top-level items of a file.
    pub fn top_level(&mut self, nodes: &[Node]) -> Result<Vec<Unexpanded>> {
        self.expand_one_level(nodes, &Scope::default())
    }

    /// The items directly in a list.
    pub fn items_of(&mut self, list: &Unexpanded) -> Result<Vec<Unexpanded>> {
        self.expand_one_level(list.node.items().unwrap_or_default(), &list.scope)
    }

    /// An item with no macro call left anywhere in it.
    pub fn expand_fully(&mut self, item: &Unexpanded) -> Result<Node> {
        self.expand_nested(item, 0)
    }

    fn expand_nested(&mut self, item: &Unexpanded, nesting: usize) -> Result<Node> {
        let Unexpanded { node, .. } = item;
        if nesting + node.depth() > limits::NESTING {
            return Err(nesting_error(&node.span));
        }
        // A list that an argument brought in is shared, and is paid for at each use.
        self.charge(node.items().map_or(0, <[_]>::len), &node.span)?;
        if node.depth() <= 1 {
            return Ok(node.clone());
        }
        let inner = self.items_of(item)?;
        let mut items = Vec::with_capacity(inner.len());
        for item in inner {
            items.push(self.expand_nested(&item, nesting + 1)?);
        }
        Ok(Node::list(items, node.span.clone()))
    }

    fn expand_one_level(&mut self, nodes: &[Node], scope: &Scope) -> Result<Vec<Unexpanded>> {
        let mut out = Vec::with_capacity(nodes.len());
        self.splice(nodes, scope, &mut out)?;
        Ok(out)
    }

    fn splice(&mut self, nodes: &[Node], scope: &Scope, out: &mut Vec<Unexpanded>) -> Result<()> {
        for node in nodes {
            let Some((name, body)) = self.macros.called_by(node) else {
                out.push(Unexpanded { node: node.clone(), scope: scope.clone() });
                continue;
            };
            if scope.depth == limits::MACRO_DEPTH {
                return Err(recursion_error(name, &node.span));
            }
            if let Some(usage) = &mut self.usage {
                usage.called.insert(name.clone());
            }
            let Some(first) = body.first() else { continue };
            // What the call omits comes from the call around it.
            let given = node.tail();
            let inherited = scope.arguments.get(given.len()..).unwrap_or_default();
            let arguments: Arc<[Node]> = given.iter().chain(inherited).cloned().collect();
            self.charge(CALL_COST + arguments.len() / ARGUMENTS_PER_ITEM, &node.span)?;

            let origin = first.span.origin_through(MacroCall::new(name.clone(), node.span.clone()));
            let body = self.substitute(body, &arguments, &origin)?;
            self.splice(&body, &Scope { arguments, depth: scope.depth + 1 }, out)?;
        }
        Ok(())
    }

    /// A macro's body with its arguments put in.
    fn substitute(&mut self, body: &[Node], arguments: &[Node], call: &Arc<Origin>) -> Result<Vec<Node>> {
        let mut out = Vec::with_capacity(body.len());
        for node in body {
            let span = node.span.seen_through(call);
            self.charge(1, &span)?;
            let value = match &node.value {
                Value::List { items, .. } => {
                    let list = Node::list(self.substitute(items, arguments, call)?, span);
                    if list.depth() > limits::NESTING {
                        return Err(nesting_error(&list.span));
                    }
                    out.push(list);
                    continue;
                }
                Value::Name(name) if name.contains('$') => {
                    if let Some(usage) = &mut self.usage {
                        let mut numbers =
                            name.match_indices('$').filter_map(|(at, _)| parameter(&name[at..]));
                        usage.note_parameter(&span, numbers.all(|(number, _)| number <= arguments.len()));
                    }
                    if let Some((number, "")) = parameter(name) {
                        out.extend(arguments.get(number - 1).cloned());
                        continue;
                    }
                    match self.interpolate(name, arguments, &span, Node::name)? {
                        joined if joined.is_empty() => continue,
                        joined => Value::Name(joined.into()),
                    }
                }
                Value::Text(text) => {
                    self.charge(text.len() / BYTES_PER_ITEM, &span)?;
                    Value::Text(self.interpolate(text, arguments, &span, |a| a.name().or(a.text()))?.into())
                }
                name => name.clone(),
            };
            out.push(Node { value, span });
        }
        Ok(out)
    }

    /// A name or string with each `$n` in it replaced by the `spelling` of that argument.
    fn interpolate(
        &mut self,
        mut template: &str,
        arguments: &[Node],
        span: &Span,
        spelling: fn(&Node) -> Option<&str>,
    ) -> Result<String> {
        let mut joined = String::new();
        while let Some(dollar) = template.find('$') {
            joined.push_str(&template[..dollar]);
            let (piece, rest) = match parameter(&template[dollar..]) {
                None => ("$", &template[dollar + 1..]),
                Some((number, rest)) => match arguments.get(number - 1) {
                    None => ("", rest),
                    Some(argument) => {
                        (spelling(argument).ok_or_else(|| concatenation_error(argument, span))?, rest)
                    }
                },
            };
            self.charge(1 + (dollar + piece.len()) / BYTES_PER_ITEM, span)?;
            joined.push_str(piece);
            template = rest;
        }
        self.charge(template.len() / BYTES_PER_ITEM, span)?;
        Ok(joined + template)
    }

    fn charge(&mut self, items: usize, span: &Span) -> Result<()> {
        self.items_left = self.items_left.checked_sub(items).ok_or_else(|| {
            Error::limit(format!("macros expand to more than {} items", grouped(limits::EXPANDED_ITEMS)))
                .at(span, "the limit was reached here")
                .hint("a macro that uses another twice doubles the size at each level")
        })?;
        Ok(())
    }
}

/// The number of the `$n` that `text` starts with, and what follows it.
fn parameter(text: &str) -> Option<(usize, &str)> {
    let digits = text.strip_prefix('$')?;
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok()?;
    (number > 0).then_some((number, rest))
}

fn concatenation_error(argument: &Node, span: &Span) -> Error {
    Error::invalid(format!("{} cannot be joined to other text", argument.described()))
        .at(span, "the argument is used here")
        .also_at(&argument.span, "and given here")
}

fn nesting_error(span: &Span) -> Error {
    Error::limit(format!("macros nest lists more than {} deep", limits::NESTING)).at(span, "too deep")
}

/// Points at the first call that closes a loop, and not at the one where the limit was reached.
fn recursion_error(name: &str, call: &Span) -> Error {
    let outer = call.macro_calls().map(|outer| (outer.name(), outer.span()));
    let mut calls: Vec<_> = [(name, call)].into_iter().chain(outer).collect();
    calls.reverse();
    let first_loop = (0..calls.len()).find_map(|end| {
        calls[..end].iter().position(|(name, _)| *name == calls[end].0).map(|start| &calls[start..=end])
    });
    let Some(cycle @ [.., (name, call)]) = first_loop else {
        let message = format!("macro calls go more than {} deep", limits::MACRO_DEPTH);
        return Error::limit(message).at(call, "too deep");
    };
    let names: Vec<_> = cycle.iter().map(|(name, _)| shortened(name)).collect();
    Error::limit(format!("the macro `{}` calls itself without end", shortened(name)))
        .at(call, "called again here")
        .advice(format!("the loop is {}", names.join(" → ")))
}
