//! The untyped syntax tree: S-expressions with spans.

use std::sync::Arc;

use zrf_base::diagnostic::{Span, shortened};

/// An item of an S-expression. Cloning one shares its contents.
#[derive(Clone)]
pub(crate) struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum Value {
    Name(Arc<str>),
    /// A string, without its quotes.
    Text(Arc<str>),
    /// `depth` counts the levels of lists, this one included.
    List {
        items: Arc<[Node]>,
        depth: u16,
    },
}

impl Node {
    pub fn list(items: impl Into<Arc<[Node]>>, span: Span) -> Self {
        let items = items.into();
        let deepest = items.iter().map(Self::depth).max().unwrap_or(0);
        Self { value: Value::List { items, depth: deepest as u16 + 1 }, span }
    }

    pub fn depth(&self) -> usize {
        match self.value {
            Value::List { depth, .. } => depth.into(),
            _ => 0,
        }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.value {
            Value::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Node]> {
        match &self.value {
            Value::List { items, .. } => Some(items),
            _ => None,
        }
    }

    /// The name that a list starts with.
    pub fn head(&self) -> Option<&str> {
        self.items()?.first()?.name()
    }

    /// What follows the first item of a list.
    pub fn tail(&self) -> &[Node] {
        self.items().and_then(|items| items.get(1..)).unwrap_or_default()
    }

    /// This item as a message mentions it.
    pub fn described(&self) -> String {
        match (&self.value, self.head()) {
            (Value::Name(name), _) => format!("`{}`", shortened(name)),
            (Value::Text(_), _) => "a string".into(),
            (Value::List { .. }, Some(head)) => format!("`({} …)`", shortened(head)),
            (Value::List { .. }, None) => "a list".into(),
        }
    }
}
