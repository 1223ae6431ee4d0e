//! Takes typed arguments from a list, with an error that says what was expected.
//!
//! Throughout, `what` names the expected item for that error, as in "a position".

use zrf_base::diagnostic::{Error, Result, Span, shortened};

use crate::{
    ast::{Name, Place, Rectangle, Text},
    node::{Node, Value},
};

/// A keyword and its arguments, which are taken from the front.
pub(super) struct Form<'n> {
    pub head: Name,
    pub span: &'n Span,
    arguments: &'n [Node],
}

impl<'n> Form<'n> {
    /// Real files wrap things loosely: `add`, `(add)` and `((add))` are all the same.
    pub fn of(node: &'n Node, what: &str) -> Result<Self> {
        let node = unwrapped(node);
        let (head, arguments) = node.items().and_then(<[_]>::split_first).unwrap_or((node, &[]));
        Ok(Self { head: name(head, what)?, span: &node.span, arguments })
    }

    pub fn keyword(&self) -> &str {
        self.head.as_str()
    }

    pub fn is_done(&self) -> bool {
        self.arguments.is_empty()
    }

    pub fn peek(&self) -> &'n [Node] {
        self.arguments
    }

    pub fn rest(&mut self) -> &'n [Node] {
        std::mem::take(&mut self.arguments)
    }

    pub fn next(&mut self, what: &str) -> Result<&'n Node> {
        self.arguments.split_off_first().ok_or_else(|| self.missing(what))
    }

    pub fn last(&mut self, what: &str) -> Result<&'n Node> {
        self.arguments.split_off_last().ok_or_else(|| self.missing(what))
    }

    /// The error for a missing argument.
    pub fn missing(&self, what: &str) -> Error {
        Error::invalid(format!("`{}` needs {what}", shortened(self.keyword()))).at(self.span, "incomplete")
    }

    /// Checks that no argument is left over.
    pub fn end(&self) -> Result<()> {
        self.arguments.first().map_or(Ok(()), |extra| {
            Err(Error::invalid(format!("too many arguments for `{}`", shortened(self.keyword())))
                .at(&extra.span, "not expected")
                .also_at(self.head.span(), "a `)` may be missing from this list"))
        })
    }

    pub fn name(&mut self, what: &str) -> Result<Name> {
        name(self.next(what)?, what)
    }

    pub fn optional_name(&mut self, what: &str) -> Result<Option<Name>> {
        (!self.is_done()).then(|| self.name(what)).transpose()
    }

    pub fn names(&mut self, what: &str) -> Result<Vec<Name>> {
        self.rest().iter().map(|node| name(node, what)).collect()
    }

    pub fn text(&mut self) -> Result<Text> {
        text(self.next("a string")?)
    }

    pub fn texts(&mut self) -> Result<Vec<Text>> {
        self.rest().iter().map(text).collect()
    }

    pub fn boolean(&mut self) -> Result<bool> {
        let what = "`true` or `false`";
        let node = self.next(what)?;
        unwrapped(node).name().and_then(|word| word.parse().ok()).ok_or_else(|| expected(what, node))
    }

    pub fn count(&mut self) -> Result<u32> {
        count(self.next("a number")?)
    }

    pub fn rectangle(&mut self) -> Result<Rectangle> {
        let mut edge = || pixels(self.next("four numbers: left, top, right and bottom")?);
        Ok(Rectangle { left: edge()?, top: edge()?, right: edge()?, bottom: edge()? })
    }

    pub fn optional_place(&mut self) -> Result<Option<Place>> {
        self.arguments.split_off_first().map(place).transpose()
    }
}

/// A node without any redundant parentheses around it.
pub(super) fn unwrapped(mut node: &Node) -> &Node {
    while let Some([only]) = node.items() {
        node = only;
    }
    node
}

pub(super) fn expected(what: &str, found: &Node) -> Error {
    Error::invalid(format!("expected {what}, found {}", found.described())).at(&found.span, "")
}

pub(super) fn name(node: &Node, what: &str) -> Result<Name> {
    let node = unwrapped(node);
    match &node.value {
        Value::Name(text) => Ok(Name { text: text.clone(), span: node.span.clone() }),
        _ => Err(expected(what, node)),
    }
}

/// A list of names, or one name without parentheses.
pub(super) fn names(node: &Node, what: &str) -> Result<Vec<Name>> {
    let node = unwrapped(node);
    node.items().unwrap_or(std::slice::from_ref(node)).iter().map(|item| name(item, what)).collect()
}

pub(super) fn pair<T>(node: &Node, what: &str, read: impl Fn(&Node) -> Result<T>) -> Result<(T, T)> {
    match unwrapped(node).items() {
        Some([first, second]) => Ok((read(first)?, read(second)?)),
        _ => Err(expected(what, node)),
    }
}

pub(super) fn text(node: &Node) -> Result<Text> {
    match &node.value {
        Value::Text(text) => Ok(Text::new(text.clone(), node.span.clone())),
        _ => Err(expected("a string in quotes", node)),
    }
}

pub(super) fn count(node: &Node) -> Result<u32> {
    let number = node.name().and_then(|digits| digits.parse().ok());
    number.ok_or_else(|| expected("a number from 0 to 4,294,967,295", node))
}

pub(super) fn integer(node: &Node) -> Result<i32> {
    node.name().and_then(|digits| digits.parse().ok()).ok_or_else(|| expected("a whole number", node))
}

/// A fraction of a pixel changes no rule, so it is dropped rather than refused.
pub(super) fn pixels(node: &Node) -> Result<i32> {
    let number =
        node.name().and_then(|digits| digits.parse::<f64>().ok()).filter(|number| number.is_finite());
    number.map(|number| number as i32).ok_or_else(|| expected("a number of pixels", node))
}

pub(super) fn place(node: &Node) -> Result<Place> {
    let what = "a direction or position";
    let mut form = Form::of(node, what)?;
    match form.keyword() {
        _ if form.is_done() => Ok(Place::Named(form.head)),
        "opposite" => {
            let direction = place(form.next("a direction")?)?;
            form.end()?;
            Ok(match direction {
                Place::Named(name) => Place::Opposite(name),
                Place::Opposite(name) => Place::Named(name),
            })
        }
        _ => Err(expected(what, node)),
    }
}
