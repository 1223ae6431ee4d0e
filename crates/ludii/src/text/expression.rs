//! Builds Ludii's expressions as strings, and folds constants on the way.
//!
//! A condition is never empty. For moves and effects, the empty string means that there are none.

use std::fmt::Display;

use super::tree::Tree;

pub const TRUE: &str = "True";
pub const FALSE: &str = "False";
/// The longest range `a..b` that Ludii expands.
const MAX_RANGE: usize = 1_000;

pub fn boolean(value: bool) -> String {
    if value { TRUE } else { FALSE }.into()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> =
        items.into_iter().map(|item| item.to_string()).filter(|item| !item.is_empty()).collect();
    items.join(" ")
}

/// A ludeme. Arguments that are empty are left out.
pub fn call(head: &str, arguments: &[&str]) -> String {
    format!("({})", joined([&head].into_iter().chain(arguments)))
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("{{{}}}", joined(items))
}

/// A list of rising numbers, with each run written as a range.
pub fn ranges(numbers: impl IntoIterator<Item = usize>) -> String {
    let numbers: Vec<_> = numbers.into_iter().collect();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| run.chunks(MAX_RANGE));
    list(runs.map(|run| match run {
        [first, _, .., last] => format!("{first}..{last}"),
        _ => joined(run),
    }))
}

fn operator(head: &str, operands: Vec<String>, if_none: &str) -> String {
    let opening = format!("({head} ");
    // An operand with a consequence of its own has to stay whole.
    let inner = |operand: &'_ String| {
        let rest = operand
            .strip_prefix(&opening)?
            .strip_suffix(')')
            .filter(|_| head != "+" && !operand.contains("(then "))?;
        Some(rest.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(rest).to_owned())
    };
    match &operands[..] {
        [] => if_none.into(),
        [only] => only.clone(),
        [first, second] if inner(first).is_none() && inner(second).is_none() => {
            format!("{opening}{first} {second})")
        }
        _ => format!(
            "{opening}{})",
            list(operands.iter().map(|operand| inner(operand).unwrap_or_else(|| operand.clone())))
        ),
    }
}

fn junction(head: &str, operands: impl IntoIterator<Item = String>, neutral: &str, deciding: &str) -> String {
    let mut kept = Vec::new();
    for operand in operands {
        if operand == deciding {
            return operand;
        }
        if operand != neutral && !kept.contains(&operand) {
            kept.push(operand);
        }
    }
    operator(head, kept, neutral)
}

/// Ludii evaluates the operands from the left, and stops at the first that is false.
pub fn and(conditions: impl IntoIterator<Item = String>) -> String {
    junction("and", conditions, TRUE, FALSE)
}

pub fn or(conditions: impl IntoIterator<Item = String>) -> String {
    junction("or", conditions, FALSE, TRUE)
}

pub fn not(condition: &str) -> String {
    const OPPOSITES: [(&str, &str); 5] =
        [(TRUE, FALSE), ("(= ", "(!= "), ("(< ", "(>= "), ("(> ", "(<= "), ("(is Empty ", "(is Occupied ")];
    if let Some(inner) = condition.strip_prefix("(not ").and_then(|rest| rest.strip_suffix(')')) {
        return inner.into();
    }
    let both_ways = OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    let mut opposites =
        both_ways.filter_map(|(own, other)| Some(format!("{other}{}", condition.strip_prefix(own)?)));
    opposites.next().unwrap_or_else(|| format!("(not {condition})"))
}

/// Whether a number is one of some others.
pub fn is_one_of(number: &str, values: impl IntoIterator<Item = impl Display>) -> String {
    let values: Vec<_> = values.into_iter().collect();
    match &values[..] {
        [] => FALSE.into(),
        [only] => format!("(= {number} {only})"),
        _ => format!("(is In {number} (array {}))", list(values)),
    }
}

/// Whether a condition on `(site)` holds anywhere in a region.
pub fn exists(region: &str, condition: &str) -> String {
    if condition == FALSE {
        FALSE.into()
    } else {
        format!("(not (all Sites {region} if:{}))", not(condition))
    }
}

pub fn sum(terms: impl IntoIterator<Item = String>) -> String {
    operator("+", terms.into_iter().filter(|term| term != "0").collect(), "0")
}

pub fn plus(number: &str, constant: i64) -> String {
    match (number.parse::<i64>(), constant) {
        (Ok(known), _) => (known + constant).to_string(),
        (_, 0) => number.into(),
        (_, ..0) => format!("(- {number} {})", -constant),
        _ => format!("(+ {number} {constant})"),
    }
}

pub fn times(factor: i64, number: &str) -> String {
    if factor == 1 || number == "0" { number.into() } else { format!("(* {factor} {number})") }
}

/// A choice among moves.
pub fn either(moves: impl IntoIterator<Item = String>) -> String {
    operator("or", moves.into_iter().filter(|moves| !moves.is_empty()).collect(), "")
}

/// Effects that are all worked out on the same position, and then applied in order.
pub fn together(effects: impl IntoIterator<Item = String>) -> String {
    operator("and", effects.into_iter().filter(|effect| !effect.is_empty()).collect(), "")
}

/// Effects of which each sees what those before it have done.
pub fn in_order(effects: impl IntoIterator<Item = String>) -> String {
    let effects: Vec<_> = effects.into_iter().filter(|effect| !effect.is_empty()).collect();
    if effects.len() > 1 { format!("(seq {})", list(effects)) } else { joined(effects) }
}

/// The first of some sets of moves that is not empty.
pub fn priority(moves: impl IntoIterator<Item = String>) -> String {
    let moves: Vec<_> = moves.into_iter().filter(|moves| !moves.is_empty()).collect();
    if moves.len() > 1 { format!("(priority {})", list(moves)) } else { joined(moves) }
}

pub fn when(condition: &str, moves: &str) -> String {
    choose(condition, moves, "")
}

/// It serves for numbers too.
pub fn choose(condition: &str, then: &str, otherwise: &str) -> String {
    match condition {
        _ if then == otherwise => then.into(),
        TRUE => then.into(),
        FALSE => otherwise.into(),
        _ if then.is_empty() => format!("(if {} {otherwise})", not(condition)),
        _ => call("if", &[condition, then, otherwise]),
    }
}

pub fn can_move(moves: &str) -> String {
    if moves.is_empty() { FALSE.into() } else { format!("(can Move {moves})") }
}

/// The moves, each followed by a consequence that is worked out once it has been made.
pub fn followed_by(moves: &str, consequence: &str) -> String {
    if moves.is_empty() || consequence.is_empty() {
        return moves.into();
    }
    let tree = Tree::parse(moves);
    let takes_consequence =
        matches!(tree.head(), "move" | "or" | "and" | "do" | "append" | "priority" | "set");
    if takes_consequence && tree.children().last().is_none_or(|last| last.head() != "then") {
        format!("{} (then {consequence}))", &moves[..moves.len() - 1])
    } else {
        format!("(or {{{moves}}} (then {consequence}))")
    }
}

/// A variable. It is -1 until it is set.
pub fn var(name: &str) -> String {
    format!("(var \"{name}\")")
}

pub fn set_var(name: &str, value: impl Display) -> String {
    format!("(set Var \"{name}\" {value})")
}

/// A list of numbers.
pub fn remembered(name: &str) -> String {
    format!("(values Remembered \"{name}\")")
}

pub fn remember(name: &str, value: impl Display) -> String {
    format!("(remember Value \"{name}\" {value})")
}

pub fn forget_all(name: &str) -> String {
    format!("(forget Value \"{name}\" All)")
}

pub fn length_of(name: &str) -> String {
    format!("(size Array {})", remembered(name))
}

pub fn item_of(name: &str, index: &str) -> String {
    format!("(arrayValue {} index:{index})", remembered(name))
}
