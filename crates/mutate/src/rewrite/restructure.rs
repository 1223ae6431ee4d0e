//! Writes the loops and conditions of move blocks in another way.

use fastrand::Rng;

use crate::sexpr::{Node, form, item, name};

/// Each construct is changed half of the time, so a small game may need several rounds.
const ROUNDS: usize = 8;

pub fn restructure(game: &mut Node, rng: &mut Rng) {
    let original = game.clone();
    for _ in 0..ROUNDS {
        let parts = game.parts_mut("piece").flat_map(Node::arguments_mut);
        let lists = parts.filter(|part| matches!(part.head(), "moves" | "drops"));
        for block in lists.flat_map(Node::arguments_mut).filter(|block| block.head() != "move-type") {
            restructure_block(block.list(), rng);
        }
        if *game != original {
            return;
        }
    }
}

/// Only at the top of a block is skipping the rest the same as ending the block.
fn restructure_block(block: &mut Vec<Node>, rng: &mut Rng) {
    if let Some(slide) = slide(block).filter(|_| rng.u8(..4) > 0) {
        block.truncate(block.len() - 3);
        block.push(slide);
    } else if let Some(last) = block.iter().rposition(|statement| statement.head() == "verify")
        && rng.bool()
    {
        let rest = block.split_off(last + 1);
        block[last] = form("if", block[last].arguments().iter().cloned().chain(rest));
    }
    block.iter_mut().for_each(|statement| restructure_statement(statement, rng));
}

/// The one loop that does the work of a closing `(while empty? add d) (verify not-friend?) add`.
fn slide(block: &[Node]) -> Option<Node> {
    let [.., repeated, stop, add] = block else { return None };
    let [test, inner_add, step] = repeated.arguments() else { return None };
    let is_slide = repeated.head() == "while"
        && *test == name("empty?")
        && inner_add == add
        && matches!(add.head(), "add" | "add-copy" | "add-partial" | "add-copy-partial")
        && ["(verify not-friend?)", "(verify enemy?)"].contains(&stop.on_one_line().as_str());
    is_slide.then(|| form("while", [name("not-friend?"), add.clone(), item("(verify empty?)"), step.clone()]))
}

fn restructure_statement(statement: &mut Node, rng: &mut Rng) {
    let head = statement.head().to_owned();
    match (head.as_str(), statement.arguments_mut()) {
        ("if" | "while" | "verify", [condition, body @ ..]) => {
            restructure_condition(condition, rng);
            body.iter_mut().for_each(|inner| restructure_statement(inner, rng));
        }
        ("set-flag" | "set-position-flag" | "set-attribute", [_, value, ..]) => {
            restructure_condition(value, rng)
        }
        _ => {}
    }
    let [condition, body @ ..] = statement.arguments() else { return };
    *statement = match head.as_str() {
        _ if rng.bool() => return,
        "verify" => form("if", [negated(condition), item("(verify false)")]),
        "if" if let Some(middle) = body.iter().position(|word| *word == name("else")) => {
            let (then, otherwise) = (&body[..middle], &body[middle + 1..]);
            form("if", [&[negated(condition)], otherwise, &[name("else")], then].concat())
        }
        // Peeling nested loops would double the code at each level.
        "while" if !body.iter().any(|inner| inner.mentions(&["while"])) => {
            form("if", statement.arguments().iter().chain([&*statement]).cloned())
        }
        _ => return,
    };
}

fn restructure_condition(condition: &mut Node, rng: &mut Rng) {
    if matches!(condition.head(), "and" | "or" | "not") {
        condition.arguments_mut().iter_mut().for_each(|operand| restructure_condition(operand, rng));
    }
    *condition = match (condition.head(), condition.arguments()) {
        _ if rng.bool() => return,
        ("and", operands) => negated(&form("or", operands.iter().map(negated))),
        ("or", operands) => negated(&form("and", operands.iter().map(negated))),
        // The cursor is always on the board, and a place that a test names need not be.
        ("not-friend?", []) => item("(or empty? enemy?)"),
        ("not-enemy?", []) => item("(or empty? friend?)"),
        ("empty?", []) => item("(not (or friend? enemy?))"),
        ("not-empty?", _) | ("enemy?", [_]) => {
            let test = |head| match condition.arguments() {
                [] => name(head),
                place => form(head, place.to_vec()),
            };
            match condition.head() {
                "enemy?" => form("and", ["on-board?", "not-empty?", "not-friend?"].map(test)),
                _ => negated(&test("empty?")),
            }
        }
        _ => return,
    };
}

fn negated(condition: &Node) -> Node {
    form("not", [condition.clone()])
}
