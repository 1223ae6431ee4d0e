//! Pretty-prints an untyped tree, such as the result of macro expansion.

use crate::node::{Node, Value};

const LINE_WIDTH: usize = 100;
/// Beyond this, deeper lists are indented no further.
const MAX_INDENT: usize = 60;

/// Appends a tree and a line break to `out`.
pub(crate) fn pretty_print(node: &Node, out: &mut String) {
    write_indented(node, 0, out);
    out.push('\n');
}

fn write_indented(node: &Node, indent: usize, out: &mut String) {
    let Some(items) = node.items().filter(|_| room_after(node, LINE_WIDTH - indent).is_none()) else {
        return write_flat(node, out);
    };
    let inner = (indent + 2).min(MAX_INDENT);
    let mut room = LINE_WIDTH - indent;
    out.push('(');
    for (index, item) in items.iter().enumerate() {
        // Names fill a line; a list has lines of its own, unless it is the condition of its keyword.
        let is_condition = index == 1 && matches!(node.head(), Some("if" | "while"));
        let may_share_line = is_condition || item.items().is_none() && item.name() != Some("else");
        match room_after(item, room).filter(|_| may_share_line) {
            Some(left) => {
                out.push_str(if index == 0 { "" } else { " " });
                room = left;
            }
            None => {
                out.push('\n');
                out.extend(std::iter::repeat_n(' ', inner));
                room = room_after(item, LINE_WIDTH - inner).unwrap_or(0);
            }
        }
        write_indented(item, inner, out);
        if item.items().is_some() {
            room = 0;
        }
    }
    out.push(')');
}

/// The room left on a line after `node` and a space, if it fits.
fn room_after(node: &Node, room: usize) -> Option<usize> {
    match &node.value {
        Value::Name(name) => room.checked_sub(name.len() + 1),
        Value::Text(text) => room.checked_sub(text.len() + 3),
        Value::List { items, .. } => {
            items.iter().try_fold(room.checked_sub(2)?, |room, item| room_after(item, room))
        }
    }
}

fn write_flat(node: &Node, out: &mut String) {
    match &node.value {
        Value::Name(name) => out.push_str(name),
        Value::Text(text) => out.extend(["\"", text, "\""]),
        Value::List { items, .. } => {
            out.push('(');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { " " });
                write_flat(item, out);
            }
            out.push(')');
        }
    }
}
