//! Reads `--map`.

use zrf::{
    Error, Result, Rules,
    internals::equiv::{Pins, SIDES, Side},
    ir::{Id, Names},
    wording::{did_you_mean, shortened},
};

use crate::cli::selection::look_up;

const KINDS: [&str; 3] = ["player", "square", "piece"];

pub(super) fn pins(rules: [&Rules; 2], entries: &[String]) -> Result<Pins> {
    let mut pins = Pins::default();
    for entry in entries {
        let (kind, pair) = match entry.split_once(':').filter(|(kind, _)| KINDS.contains(&kind.trim())) {
            Some((kind, pair)) => (Some(kind.trim()), pair),
            None => (None, entry.as_str()),
        };
        let Some(typed) =
            pair.split_once('=').map(|(a, b)| [a.trim(), b.trim()]).filter(|typed| *typed != ["", ""])
        else {
            return Err(Error::usage(format!("`{}` is no entry for --map", shortened(entry)))
                .hint("write a name of A, `=` and a name of B, as in a1=h8"));
        };
        if let Some(side) = SIDES.into_iter().find(|side| typed[side.other()].is_empty()) {
            pins.left_out[side].push(look_up(
                rules[side],
                &rules[side].names.squares,
                "square",
                typed[side],
            )?);
            continue;
        }
        let names = rules.map(|rules| &rules.names);
        let is_meant = |own: &str| kind.is_none_or(|kind| kind == own);
        let players = both(rules, names.map(|names| &names.players), typed).filter(|_| is_meant("player"));
        let squares = both(rules, names.map(|names| &names.squares), typed).filter(|_| is_meant("square"));
        let pieces = both(rules, names.map(|names| &names.pieces), typed).filter(|_| is_meant("piece"));
        match (players, squares, pieces) {
            (Some(pair), None, None) => add_once(&mut pins.players, pair, entry)?,
            (None, Some(pair), None) => add_once(&mut pins.squares, pair, entry)?,
            (None, None, Some(pair)) => pins.pieces.push(pair),
            (None, None, None) => return Err(unknown(rules, typed)),
            _ => {
                return Err(Error::usage(format!(
                    "`{}` could mean several kinds of thing",
                    shortened(entry)
                ))
                .hint("put `player:`, `square:` or `piece:` before it"));
            }
        }
    }
    if pins.squares.iter().any(|pair| SIDES.iter().any(|&side| pins.left_out[side].contains(&pair[side]))) {
        return Err(Error::usage("--map both matches a square and leaves it out"));
    }
    Ok(pins)
}

fn both<I: Id>(rules: [&Rules; 2], names: [&Names<I>; 2], typed: [&str; 2]) -> Option<[I; 2]> {
    let [a, b] = SIDES.map(|side| look_up(rules[side], names[side], "name", typed[side]).ok());
    Some([a?, b?])
}

fn add_once<I: PartialEq + Copy>(pairs: &mut Vec<[I; 2]>, pair: [I; 2], entry: &str) -> Result<()> {
    if pairs.iter().any(|known| (known[0] == pair[0]) != (known[1] == pair[1])) {
        return Err(Error::usage(format!("`{}` contradicts an earlier entry of --map", shortened(entry)))
            .hint("only a piece can have several counterparts"));
    }
    pairs.push(pair);
    Ok(())
}

fn unknown(rules: [&Rules; 2], typed: [&str; 2]) -> Error {
    let all = |side: Side| {
        let names = &rules[side].names;
        names.players.iter().chain(names.squares.iter()).chain(names.pieces.iter())
    };
    match SIDES.into_iter().find(|&side| !all(side).any(|name| name.eq_ignore_ascii_case(typed[side]))) {
        Some(side) => {
            Error::usage(format!("{side:?} has no player, square or piece `{}`", shortened(typed[side])))
                .advice(did_you_mean(typed[side], all(side)))
        }
        None => Error::usage(format!(
            "`{}` and `{}` are not the same kind of thing",
            shortened(typed[0]),
            shortened(typed[1])
        )),
    }
}
