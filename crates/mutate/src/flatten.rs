//! Joins one variant and what it inherits into a `game` that stands alone.

use zrf::{RuleFile, Variant};

use crate::{
    normalise::{self, END_CONDITIONS},
    sexpr::{Node, form, name, read},
};

/// The text of a variant and of the game that it inherits from, after macros and includes.
pub fn expand(file: &RuleFile, variant: Variant) -> zrf::Result<String> {
    Ok(file.expanded(Some(variant)).collect::<zrf::Result<Vec<_>>>()?.join(
        "
",
    ))
}

/// Flattens a text without macros, such as [`expand`] gives. `None` if its parentheses do not balance.
pub fn flatten(expanded: &str) -> Option<Node> {
    let top_level = read(expanded)?;
    let layer = |head: &str| {
        let sections = top_level.iter().filter(|node| node.head() == head).flat_map(Node::arguments);
        sections
            .map(normalise::section)
            .filter(|section| !["", "default"].contains(&section.head()))
            .collect()
    };
    let (mut inherited, own): (Vec<_>, Vec<_>) = (layer("game"), layer("variant"));
    if own.iter().any(is_end_condition) {
        inherited.retain(|section| !is_end_condition(section));
    }
    let all = form("game", inherited.into_iter().chain(own));
    let mut sections: Vec<Node> = Vec::new();
    for section in all.arguments() {
        match sections.iter_mut().find(|earlier| replaces(section, earlier)) {
            Some(earlier) => earlier.clone_from(section),
            None => sections.push(section.clone()),
        }
    }
    let mut game = form("game", sections);
    keep_attributes(&all, &mut game);
    Some(game)
}

pub fn is_end_condition(section: &Node) -> bool {
    END_CONDITIONS.contains(&section.head())
}

fn replaces(later: &Node, earlier: &Node) -> bool {
    later.head() == earlier.head()
        && match later.head() {
            "piece" => later.given_name() == earlier.given_name(),
            "title" | "description" | "history" | "strategy" | "engine" => true,
            "players" | "turn-order" | "move-priorities" | "board" | "board-setup" => true,
            // Options have two spellings, so they all stay, and the last counts.
            _ => false,
        }
}

/// Move code may test an attribute that only a replaced piece declared.
fn keep_attributes(all: &Node, game: &mut Node) {
    let declared = |game: &Node| -> Vec<Node> {
        let attributes = game.parts("piece").flat_map(|piece| piece.parts("attribute"));
        attributes.filter_map(|attribute| attribute.arguments().first().cloned()).collect()
    };
    for attribute in declared(all) {
        if !declared(game).contains(&attribute)
            && let Some(piece) = game.parts_mut("piece").next()
        {
            piece.list().push(form("attribute", [attribute, name("false")]));
        }
    }
}
