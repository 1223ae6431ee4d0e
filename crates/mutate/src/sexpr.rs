//! Reads, queries and prints S-expressions.

use std::fmt;

const LINE_WIDTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Name(String),
    Text(String),
    List(Vec<Node>),
}

pub fn name(word: impl ToString) -> Node {
    Node::Name(word.to_string())
}

pub fn form(head: &str, arguments: impl IntoIterator<Item = Node>) -> Node {
    Node::List([name(head)].into_iter().chain(arguments).collect())
}

/// Parses a text that is one item.
pub fn item(text: &str) -> Node {
    read(text).and_then(|mut items| items.pop()).expect("the text is one item")
}

/// `None` if the parentheses or quotes do not balance.
pub fn read(mut text: &str) -> Option<Vec<Node>> {
    let (mut outer, mut items) = (Vec::new(), Vec::new());
    loop {
        text = text.trim_start_matches(|c: char| c.is_ascii_whitespace());
        let Some(first) = text.chars().next() else { return outer.is_empty().then_some(items) };
        let rest = &text[first.len_utf8()..];
        text = match first {
            ';' => rest.split_once('\n').map_or("", |(_, rest)| rest),
            '(' => {
                outer.push(std::mem::take(&mut items));
                rest
            }
            ')' => {
                let list = std::mem::replace(&mut items, outer.pop()?);
                items.push(Node::List(list));
                rest
            }
            '"' => {
                let (string, rest) = rest.split_once('"')?;
                items.push(Node::Text(string.into()));
                rest
            }
            _ => {
                let end = text.find(|c: char| c.is_ascii_whitespace() || "()\";".contains(c));
                let (word, rest) = text.split_at(end.unwrap_or(text.len()));
                items.push(name(word));
                rest
            }
        };
    }
}

impl Node {
    /// A name itself, or the name that a list starts with, or else nothing.
    pub fn head(&self) -> &str {
        match self {
            Self::Name(word) => word,
            Self::List(items) if let [Self::Name(word), ..] = &items[..] => word,
            _ => "",
        }
    }

    pub fn items(&self) -> &[Node] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn items_mut(&mut self) -> &mut [Node] {
        if let Self::List(items) = self { items } else { &mut [] }
    }

    pub fn arguments(&self) -> &[Node] {
        self.items().get(1..).unwrap_or_default()
    }

    pub fn arguments_mut(&mut self) -> &mut [Node] {
        self.items_mut().get_mut(1..).unwrap_or_default()
    }

    /// # Panics
    /// If this is not a list.
    pub fn list(&mut self) -> &mut Vec<Node> {
        let Self::List(items) = self else { panic!("`{self}` is not a list") };
        items
    }

    /// The arguments that have this head.
    pub fn parts<'a>(&'a self, head: &'a str) -> impl Iterator<Item = &'a Node> {
        self.arguments().iter().filter(move |part| part.head() == head)
    }

    pub fn parts_mut<'a>(&'a mut self, head: &'a str) -> impl Iterator<Item = &'a mut Node> {
        self.arguments_mut().iter_mut().filter(move |part| part.head() == head)
    }

    /// The arguments of all parts with this head.
    pub fn entries<'a>(&'a self, head: &'a str) -> impl Iterator<Item = &'a Node> {
        self.parts(head).flat_map(Self::arguments)
    }

    /// What the `(name …)` of a piece or zone says.
    pub fn given_name(&self) -> &str {
        self.entries("name").last().map_or("", Self::head)
    }

    /// This node and all below it.
    pub fn descendants(&self) -> Vec<&Node> {
        let (mut found, mut next) = (vec![self], 0);
        while let Some(&node) = found.get(next) {
            found.extend(node.items());
            next += 1;
        }
        found
    }

    /// Whether any of these names occurs in it, at any depth.
    pub fn mentions(&self, words: &[&str]) -> bool {
        matches!(self, Self::Name(word) if words.contains(&word.as_str()))
            || self.items().iter().any(|item| item.mentions(words))
    }

    pub fn on_one_line(&self) -> String {
        match self {
            Self::Name(word) => word.clone(),
            Self::Text(text) => format!("\"{text}\""),
            Self::List(items) => {
                format!("({})", items.iter().map(Self::on_one_line).collect::<Vec<_>>().join(" "))
            }
        }
    }

    fn print(&self, indent: usize, out: &mut fmt::Formatter) -> fmt::Result {
        let line = self.on_one_line();
        if indent + line.len() <= LINE_WIDTH || self.items().iter().all(|item| item.items().is_empty()) {
            return out.write_str(&line);
        }
        for (index, item) in self.items().iter().enumerate() {
            match index {
                0 => out.write_str("(")?,
                _ => write!(out, "\n{:1$}", "", indent + 2)?,
            }
            item.print(indent + 2, out)?;
        }
        out.write_str(")")
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.print(0, out)
    }
}
