//! Breaks an expression into indented lines.

use super::tree::Tree;

const WIDTH: usize = 110;
const INDENT: usize = 2;

/// Deep nesting is not indented beyond `max_indent`.
pub fn laid_out(tree: &Tree, max_indent: usize) -> String {
    let mut text = String::new();
    write(tree, 0, max_indent, &mut text);
    text + "\n"
}

fn column(text: &str) -> usize {
    text.len() - text.rfind('\n').map_or(0, |newline| newline + 1)
}

fn new_line(indent: usize, text: &mut String) {
    text.push('\n');
    text.extend(std::iter::repeat_n(' ', indent));
}

fn write(tree: &Tree, indent: usize, max_indent: usize, text: &mut String) {
    let (Tree::Group { opening, children }, false) = (tree, column(text) + tree.length() <= WIDTH) else {
        return text.push_str(&tree.to_string());
    };
    text.push_str(opening);
    let (is_list, inner) = (tree.closing() == '}', (indent + INDENT).min(max_indent));
    let is_word = |child: &Tree| matches!(child, Tree::Word(_));
    let is_table = is_list
        && children.iter().all(|child| child.children().iter().all(is_word) && child.head().is_empty());
    let mut is_first_line = !is_list || is_table;
    for (index, child) in children.iter().enumerate() {
        let fits = column(text) + child.length() < WIDTH;
        let is_condition = index == 1 && tree.head() == "if";
        let is_own_list = child.closing() == '}';
        is_first_line &= is_own_list || index == 0 || fits && (is_table || is_word(child) || is_condition);
        if is_first_line || is_table && fits {
            text.push_str(if index == 0 { "" } else { " " });
        } else {
            new_line(inner, text);
        }
        write(child, if is_first_line && is_own_list { indent } else { inner }, max_indent, text);
    }
    if is_list && !is_table {
        new_line(indent, text);
    }
    text.push(tree.closing());
}
