//! Removes the redundant parentheses of real files, so that each edit has only one form to handle.

use crate::sexpr::{Node, form};

pub const END_CONDITIONS: [&str; 4] =
    ["win-condition", "loss-condition", "draw-condition", "count-condition"];

/// A section of a game, or a part of one.
pub fn section(node: &Node) -> Node {
    let node = as_list(unwrapped(node).clone());
    let head = node.head();
    let arguments = node.arguments().iter().filter(|argument| !is_empty_list(argument));
    match head {
        "board" | "grid" | "zone" | "piece" => form(head, arguments.map(section)),
        "moves" | "drops" => form(head, arguments.map(block)),
        "board-setup" => form(head, arguments.map(placements)),
        "directions" => {
            form(head, arguments.map(|direction| as_list(without_redundant_parentheses(direction))))
        }
        _ if END_CONDITIONS.contains(&head) => {
            let mut arguments: Vec<_> = arguments.map(without_redundant_parentheses).collect();
            if let [players, _] = &mut arguments[..] {
                *players = as_list(players.clone());
            }
            arguments.iter_mut().last().into_iter().for_each(wrap_places_in_list);
            form(head, arguments)
        }
        _ => form(head, arguments.map(without_redundant_parentheses)),
    }
}

fn placements(node: &Node) -> Node {
    let owner = as_list(without_redundant_parentheses(node));
    form(owner.head(), owner.arguments().iter().cloned().map(as_list))
}

fn wrap_places_in_list(goal: &mut Node) {
    if goal.head() != "absolute-config" {
        goal.arguments_mut().iter_mut().for_each(wrap_places_in_list);
    } else if let Some(places) = goal.arguments_mut().last_mut() {
        *places = as_list(places.clone());
    }
}

fn block(node: &Node) -> Node {
    if node.head() == "move-type" {
        without_redundant_parentheses(node)
    } else {
        Node::List(statements(node.items()))
    }
}

fn statements(nodes: &[Node]) -> Vec<Node> {
    let statement = |node: &Node| match (node.items(), node.head(), node.arguments()) {
        ([Node::List(_), ..], ..) => statements(node.items()),
        (_, head @ ("if" | "while"), [condition, body @ ..]) => {
            vec![form(head, [without_redundant_parentheses(condition)].into_iter().chain(statements(body)))]
        }
        _ => vec![without_redundant_parentheses(node)],
    };
    nodes.iter().filter(|node| !is_empty_list(node)).flat_map(statement).collect()
}

fn without_redundant_parentheses(node: &Node) -> Node {
    match unwrapped(node) {
        Node::List(items) => Node::List(
            items.iter().filter(|item| !is_empty_list(item)).map(without_redundant_parentheses).collect(),
        ),
        word => word.clone(),
    }
}

fn unwrapped(node: &Node) -> &Node {
    if let [only] = node.items() { unwrapped(only) } else { node }
}

fn as_list(node: Node) -> Node {
    if matches!(node, Node::List(_)) { node } else { Node::List(vec![node]) }
}

fn is_empty_list(node: &Node) -> bool {
    matches!(node, Node::List(items) if items.is_empty())
}
