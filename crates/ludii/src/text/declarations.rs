//! The defines, regions and maps that the rules refer to by name, and the document that they make with the game.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::{
    expression::{call, joined, list},
    layout::laid_out,
    tree::Tree,
};

/// Ludii expands a define at most 1,000 times.
const MAX_USES: usize = 990;
/// The limit on a game with its defines expanded. Ludii's own is a million characters, and counts the spaces.
pub const MAX_LENGTH: usize = 900_000;
/// A longer game is not indented, to stay under that.
const MAX_INDENTED_LENGTH: usize = 400_000;
const MAX_INDENT: usize = 30;

struct Define {
    comment: &'static str,
    body: Tree,
}

/// Each is declared when it is first needed, and printed only if the game comes to refer to it.
#[derive(Default)]
pub struct Declarations {
    defines: IndexMap<String, Define>,
    /// For each name, the items of equipment that declare it.
    equipment: IndexMap<String, String>,
    /// The name of each content, so that nothing is declared twice.
    names: IndexMap<String, String>,
}

pub struct Document {
    pub text: String,
    /// With its defines expanded, which decides how long Ludii takes to compile it.
    pub length: usize,
}

impl Declarations {
    /// The name that a content has, and whether it is new. Other contents that want the name get a number.
    fn name_of(&mut self, wanted: &str, content: String) -> (String, bool) {
        if let Some(name) = self.names.get(&content) {
            return (name.clone(), false);
        }
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let is_free = |name: &String| !self.defines.contains_key(name) && !self.equipment.contains_key(name);
        let name = std::iter::once(wanted.into()).chain(numbered).find(is_free).unwrap_or_default();
        self.names.insert(content, name.clone());
        (name, true)
    }

    /// Declares a define, and gives a call of it. The body must use each of its parameters.
    pub fn define(&mut self, name: &str, comment: &'static str, body: &str, arguments: &[&str]) -> String {
        if !body.starts_with('(') || body.starts_with("(\"") && arguments.is_empty() {
            return body.into();
        }
        // Ludii warns of a define that does not start with a capital.
        let prefix = if name.starts_with(char::is_uppercase) { "" } else { "Piece" };
        let (name, is_new) = self.name_of(&format!("{prefix}{name}"), body.into());
        if is_new {
            self.defines.insert(name.clone(), Define { comment, body: Tree::parse(body) });
        }
        call(&format!("\"{name}\""), arguments)
    }

    /// Declares items of equipment under one name, and gives that in quotes. Each is the rest of `(ludeme "name" …)`.
    pub fn equipment(&mut self, name: &str, ludeme: &str, items: &[String]) -> String {
        let (name, is_new) = self.name_of(name, format!("{ludeme} {}", list(items)));
        if is_new {
            let items = items.iter().map(|item| format!("({ludeme} \"{name}\" {item})"));
            self.equipment.insert(name.clone(), joined(items));
        }
        format!("\"{name}\"")
    }

    /// `game` makes the game from the equipment that it needs. `None` if it is longer than [`MAX_LENGTH`].
    pub fn document(&self, game: impl Fn(&str) -> String, metadata: &str) -> Option<Document> {
        let mut census = Census {
            declarations: self,
            uses: vec![0; self.defines.len()],
            strings: BTreeSet::new(),
            assigned_names: BTreeSet::new(),
            declared_names: BTreeSet::new(),
            length: 0,
        };
        census.visit(&Tree::parse(&game("")))?;
        let needed =
            self.equipment.iter().filter(|(name, _)| census.strings.contains(&format!("\"{name}\"")));
        // Ludii rejects a string that nothing declares, and neither `set Var` nor `forget` declares a name.
        let undeclared = census
            .assigned_names
            .difference(&census.declared_names)
            .map(|name| format!("(map {name} {{0}} {{1}})"));
        let equipment = joined(needed.map(|(_, items)| items.clone()).chain(undeclared));
        let length = Some(census.length + equipment.len()).filter(|&length| length <= MAX_LENGTH)?;

        let laid_out =
            |tree: &Tree| laid_out(tree, if length <= MAX_INDENTED_LENGTH { MAX_INDENT } else { 0 });
        let mut parts = Vec::new();
        for ((name, define), &uses) in self.defines.iter().zip(&census.uses) {
            if (1..=MAX_USES).contains(&uses) {
                let comment = define.comment.lines().map(|line| format!("// {line}\n")).collect::<String>();
                let body = self.inlined(&define.body, &census.uses);
                parts.push(comment + &laid_out(&Tree::parse(&format!("(define \"{name}\" {body})"))));
            }
        }
        parts.push(laid_out(&self.inlined(&Tree::parse(&game(&equipment)), &census.uses)));
        parts.push(laid_out(&Tree::parse(metadata)));
        Some(Document { text: parts.join("\n"), length })
    }

    /// The index of the define that an expression calls, and what the call expands to.
    fn expansion(&self, tree: &Tree) -> Option<(usize, Tree)> {
        let Tree::Group { opening, children } = tree else { return None };
        let (index, _, define) = self.defines.get_full(tree.head().strip_prefix('"')?.strip_suffix('"')?)?;
        Some((index, define.body.with_arguments(&children[1..]).labelled(opening.trim_end_matches('('))))
    }

    /// An expression with the defines expanded that have more uses than Ludii allows.
    fn inlined(&self, tree: &Tree, uses: &[usize]) -> Tree {
        match (self.expansion(tree), tree) {
            (Some((index, expanded)), _) if uses[index] > MAX_USES => self.inlined(&expanded, uses),
            (_, Tree::Group { opening, children }) => Tree::Group {
                opening: opening.clone(),
                children: children.iter().map(|child| self.inlined(child, uses)).collect(),
            },
            (_, Tree::Word(_)) => tree.clone(),
        }
    }
}

/// What a game holds once its defines are expanded.
struct Census<'d> {
    declarations: &'d Declarations,
    uses: Vec<usize>,
    strings: BTreeSet<String>,
    assigned_names: BTreeSet<String>,
    declared_names: BTreeSet<String>,
    length: usize,
}

impl Census<'_> {
    fn visit(&mut self, tree: &Tree) -> Option<()> {
        if let Some((index, expanded)) = self.declarations.expansion(tree) {
            self.uses[index] += 1;
            return self.visit(&expanded);
        }
        let (Tree::Word(text) | Tree::Group { opening: text, .. }) = tree;
        self.length += text.len() + 1;
        if text.starts_with('"') && !self.strings.contains(text) {
            self.strings.insert(text.clone());
        }
        match (tree.head(), tree.children()) {
            ("set" | "forget", [_, Tree::Word(what), Tree::Word(name), ..])
                if what == "Var" || what == "Value" =>
            {
                self.assigned_names.extend([name.clone()])
            }
            ("var", [_, Tree::Word(name)]) | ("remember" | "values", [_, _, Tree::Word(name), ..])
                if !self.declared_names.contains(name) =>
            {
                self.declared_names.extend([name.clone()])
            }
            _ => {}
        }
        if self.length > MAX_LENGTH {
            return None;
        }
        tree.children().iter().try_for_each(|child| self.visit(child))
    }
}
