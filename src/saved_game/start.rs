//! A saved game that does not begin at the setup.
//!
//! Edits give its board. The rest of the position follows in comments, which other programs ignore.

use zrf_base::diagnostic::{Error, Result, Span};
use zrf_engine::game::Edit;
use zrf_rules::{CounterRules, Id, Player, Square, interpreter::Position};

use super::replay::look_up;
use crate::Rules;

/// Starts each such comment.
pub(super) const START_PREFIX: &str = "; zrf start:";
const NO_SQUARE: &str = "-";

/// The edits that lead from the setup to the board of `start`.
pub(super) fn edits(rules: &Rules, start: &Position) -> Vec<Edit> {
    let setup = Position::start(rules);
    let changed = start.squares.iter().filter(|&(square, piece)| *piece != setup.squares[square]);
    changed.map(|(square, &piece)| (square, piece)).collect()
}

/// The comments for everything about `start` but its board. There are none if it is the setup.
pub(super) fn facts(rules: &Rules, start: &Position) -> Vec<String> {
    let (names, setup) = (&rules.names, Position::start(rules));
    if *start == setup {
        return Vec::new();
    }
    let square = |square: Option<Square>| square.map_or(NO_SQUARE, |square| &names.squares[square]);
    let mut facts = vec![format!("turn {}", start.turn + 1)];
    facts.extend(start.last_mover.map(|player| format!("mover {}", &names.players[player])));
    facts
        .extend(start.last_to.map(|_| format!("last {} {}", square(start.last_from), square(start.last_to))));
    for (at, piece) in
        start.pieces().filter(|(_, piece)| piece.attributes != rules.pieces[piece.kind].attributes)
    {
        let set = names.attributes.ids().filter(|&id| piece.has(id));
        facts.push(set.fold(format!("attributes {}", &names.squares[at]), |line, id| {
            line + " " + &names.attributes[id]
        }));
    }
    let emptied = setup.stores.keys().filter(|key| !start.stores.contains_key(key)).map(|key| (key, &0));
    let changed = start.stores.iter().filter(|(key, count)| setup.stores.get(key) != Some(count));
    facts.extend(emptied.chain(changed).map(|(&(owner, kind), count)| {
        format!("store {} {} {count}", &names.players[owner], &names.pieces[kind])
    }));
    facts.extend(counter_facts(rules, start, &setup));
    facts.into_iter().map(|fact| format!("{START_PREFIX} {fact}")).collect()
}

/// One for each value of a counter that is not as in the setup. That of a shared counter names no player.
fn counter_facts(rules: &Rules, start: &Position, setup: &Position) -> Vec<String> {
    let mut facts = Vec::new();
    for (counter, CounterRules { is_shared, .. }) in rules.counters.iter() {
        for player in rules.roles.ids().take(if *is_shared { 1 } else { usize::MAX }) {
            let slot = rules.counter_slot(counter, player);
            let owner = if *is_shared { String::new() } else { format!(" {}", &rules.names.players[player]) };
            if start.counters[slot] != setup.counters[slot] {
                facts.push(format!(
                    "counter {}{owner} {}",
                    &rules.names.counters[counter], start.counters[slot]
                ));
            }
        }
    }
    facts
}

/// Applies one such comment to a position.
pub(super) fn apply(rules: &Rules, fact: &Span, position: &mut Position) -> Result<()> {
    let names = &rules.names;
    let unreadable = || {
        let hint = "it gives a `turn`, `mover`, `last` move, `attributes`, `store` or `counter`";
        Error::invalid("this line about the starting position cannot be read").at(fact, "").hint(hint)
    };
    let square = |name| look_up(&names.squares, "position", name, fact);
    let player = |name| look_up(&names.players, "player", name, fact);
    match fact.text().split_whitespace().collect::<Vec<_>>()[..] {
        ["turn", number] => {
            let number = number.parse().ok().filter(|number| (1..=rules.turns.len()).contains(number));
            position.turn = number.ok_or_else(unreadable)? - 1;
        }
        ["mover", name] => position.last_mover = Some(player(name)?),
        ["last", from, to] => {
            position.last_from = (from != NO_SQUARE).then(|| square(from)).transpose()?;
            position.last_to = Some(square(to)?);
        }
        ["attributes", at, ref set @ ..] => {
            let piece = position.squares[square(at)?].as_mut().ok_or_else(unreadable)?;
            piece.attributes = 0;
            for name in set {
                piece.attributes |= 1 << look_up(&names.attributes, "attribute", name, fact)?.index();
            }
        }
        ["store", owner, kind, count] => {
            let key = (player(owner)?, look_up(&names.pieces, "piece", kind, fact)?);
            match count.parse().map_err(|_| unreadable())? {
                0 => position.stores.remove(&key),
                count => position.stores.insert(key, count),
            };
        }
        ["counter", name, ref owner @ .., value] => {
            let counter = look_up(&names.counters, "counter", name, fact)?;
            let owner = match (owner, rules.counters[counter].is_shared) {
                ([], true) => Player::from_index(0),
                (&[owner], false) => player(owner)?,
                _ => return Err(unreadable()),
            };
            position.counters[rules.counter_slot(counter, owner)] =
                value.parse().map_err(|_| unreadable())?;
        }
        _ => return Err(unreadable()),
    }
    Ok(())
}
