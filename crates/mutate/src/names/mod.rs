//! The names that a flattened game declares, and a visitor that says what kind of name each word in it is.

mod code;
mod sections;

use std::collections::BTreeSet;

use crate::sexpr::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Player,
    Piece,
    Square,
    Direction,
    Zone,
    Attribute,
    MoveType,
    Flag,
    /// The count in a goal.
    Number,
    /// The keyword of an end condition.
    EndCondition,
}

pub type NameSet = BTreeSet<String>;

pub struct Declarations {
    pub players: NameSet,
    pub pieces: NameSet,
    pub squares: NameSet,
    pub directions: NameSet,
    pub zones: NameSet,
    pub attributes: NameSet,
}

impl Declarations {
    pub fn of(game: &Node) -> Self {
        let mut names = Self {
            players: game.entries("players").map(head).collect(),
            pieces: game.parts("piece").map(|piece| piece.given_name().into()).collect(),
            squares: NameSet::new(),
            directions: NameSet::new(),
            zones: NameSet::new(),
            attributes: NameSet::new(),
        };
        for part in game.entries("board") {
            match part.head() {
                "grid" => {
                    names.squares.extend(cells(part).iter().map(|labels| labels.concat()));
                    names.directions.extend(part.entries("directions").map(head));
                }
                "positions" | "dummy" => names.squares.extend(part.arguments().iter().map(head)),
                "links" => names.directions.extend(part.arguments().first().map(head)),
                "zone" => _ = names.zones.insert(part.given_name().into()),
                _ => {}
            }
        }
        for node in game.parts("piece").flat_map(Node::descendants) {
            if let "attribute" | "set-attribute" = node.head() {
                names.attributes.extend(node.arguments().first().map(head));
            }
        }
        names
    }
}

/// Calls `visit` on each word that is not a keyword. It resolves an ambiguous word as the language does.
pub struct NameVisitor<'a> {
    pub names: &'a Declarations,
    pub visit: &'a mut dyn FnMut(NameKind, &mut String),
}

impl NameVisitor<'_> {
    fn word(&mut self, kind: NameKind, node: &mut Node) {
        if let Node::Name(word) = node {
            (self.visit)(kind, word);
        }
    }

    fn words(&mut self, kind: NameKind, nodes: &mut [Node]) {
        nodes.iter_mut().for_each(|node| self.word(kind, node));
    }

    /// A word or a list: the first word of either.
    fn first(&mut self, kind: NameKind, node: &mut Node) {
        self.word(kind, node);
        node.items_mut().iter_mut().take(1).for_each(|first| self.word(kind, first));
    }

    fn place(&mut self, node: &mut Node) {
        match node {
            Node::List(_) => node.arguments_mut().iter_mut().for_each(|inner| self.place(inner)),
            _ if self.names.directions.contains(node.head()) => self.word(NameKind::Direction, node),
            _ => self.word(NameKind::Square, node),
        }
    }

    fn region(&mut self, node: &mut Node) {
        let is_square = self.names.squares.contains(node.head());
        self.word(if is_square { NameKind::Square } else { NameKind::Zone }, node);
    }

    fn is_place(&self, node: &Node) -> bool {
        matches!(node, Node::List(_))
            || self.names.directions.contains(node.head())
            || self.names.squares.contains(node.head())
    }
}

fn head(node: &Node) -> String {
    node.head().into()
}

pub fn labels(dimension: &Node) -> Vec<&str> {
    match dimension.items() {
        [Node::Text(labels), ..] => labels.split('/').map(str::trim).collect(),
        _ => Vec::new(),
    }
}

/// The labels of each cell of a grid.
pub fn cells(grid: &Node) -> Vec<Vec<&str>> {
    let dimensions = grid.parts("dimensions").last().map_or(&[][..], Node::arguments);
    dimensions.iter().map(labels).fold(vec![Vec::new()], |cells, labels| {
        cells
            .iter()
            .flat_map(|cell| labels.iter().map(move |&label| [&cell[..], &[label]].concat()))
            .collect()
    })
}
