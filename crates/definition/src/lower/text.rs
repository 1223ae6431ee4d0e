//! Laying out ZRF.

const WIDTH: usize = 100;

/// A string has no escapes. A backquote stands for a quotation mark, and a backslash for a line end.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "`").replace('\\', "/").replace('\n', " \\ "))
}

/// Indented, and broken between lists where it can be. Further lines are indented a little more.
pub(super) fn filled(indent: usize, text: &str) -> String {
    let (mut lines, mut line) = (Vec::new(), " ".repeat(indent));
    for chunk in chunks(text, WIDTH - indent - 2) {
        if !line.trim().is_empty() {
            if line.len() + 1 + chunk.len() > WIDTH {
                lines.push(std::mem::replace(&mut line, " ".repeat(indent + 2)));
            } else {
                line.push(' ');
            }
        }
        line.push_str(chunk);
    }
    lines.push(line);
    lines.join("\n")
}

/// The words of a text, but with each list whole that has room on a line.
fn chunks(text: &str, room: usize) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let mut depth = 0;
        let is_closed = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth <= 0 && c == ' '
        };
        let list = rest.find(is_closed).unwrap_or(rest.len());
        let (chunk, after) =
            rest.split_at(if list <= room { list } else { rest.find(' ').unwrap_or(rest.len()) });
        found.push(chunk);
        rest = after.trim_start();
    }
    found
}
