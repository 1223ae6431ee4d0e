//! Parses the entries of `--map`.

use zrf::{
    Error, Result, Rules,
    equiv::{MatchingOverrides, SIDES, Side},
    ir::{Id, Names},
    wording::{did_you_mean, shortened},
};

use crate::cli::selection::look_up;

/// What an entry may begin with, before a colon, to say what its names are.
const PREFIXES: [&str; 3] = ["player", "square", "piece"];

/// `[prefix:]a=b`, where one name may be empty.
struct Entry<'t> {
    text: &'t str,
    prefix: Option<&'t str>,
    names: [&'t str; 2],
}

pub(super) fn parse(rules: [&Rules; 2], entries: &[String]) -> Result<MatchingOverrides> {
    let mut overrides = MatchingOverrides::default();
    for text in entries {
        Entry::parse(text)?.add_to(&mut overrides, rules)?;
    }
    Ok(overrides)
}

impl<'t> Entry<'t> {
    fn parse(text: &'t str) -> Result<Self> {
        let (prefix, pair) = match text.split_once(':') {
            Some((prefix, pair)) if PREFIXES.contains(&prefix.trim()) => (Some(prefix.trim()), pair),
            _ => (None, text),
        };
        match pair.split_once('=').map(|(a, b)| [a.trim(), b.trim()]) {
            Some(names) if names != ["", ""] => Ok(Self { text, prefix, names }),
            _ => Err(Error::usage(format!("`{}` is not a valid entry of --map", shortened(text)))
                .hint("write a name of A, `=` and a name of B, as in a1=h8")),
        }
    }

    fn add_to(&self, overrides: &mut MatchingOverrides, rules: [&Rules; 2]) -> Result<()> {
        let names = rules.map(|rules| &rules.names);
        let added = if let Some(side) = SIDES.into_iter().find(|side| self.names[side.other()].is_empty()) {
            overrides.leave_out(side, look_up(rules[side], &names[side].squares, "square", self.names[side])?)
        } else {
            let players = self.resolve("player", rules, names.map(|names| &names.players));
            let squares = self.resolve("square", rules, names.map(|names| &names.squares));
            let pieces = self.resolve("piece", rules, names.map(|names| &names.pieces));
            match (players, squares, pieces) {
                (Some(pair), None, None) => overrides.match_players(pair),
                (None, Some(pair), None) => overrides.match_squares(pair),
                (None, None, Some(pair)) => {
                    overrides.match_pieces(pair);
                    Ok(())
                }
                (None, None, None) => return Err(self.unresolved(rules)),
                _ => {
                    let message = format!("`{}` could mean several kinds of thing", shortened(self.text));
                    return Err(Error::usage(message).hint("put `player:`, `square:` or `piece:` before it"));
                }
            }
        };
        added.map_err(|conflict| {
            Error::usage(format!("`{}` contradicts an earlier entry of --map", shortened(self.text)))
                .advice(conflict.to_string())
        })
    }

    /// The pair, if both names are of this kind and the prefix does not rule it out.
    fn resolve<I: Id>(&self, kind: &str, rules: [&Rules; 2], names: [&Names<I>; 2]) -> Option<[I; 2]> {
        if self.prefix.is_some_and(|prefix| prefix != kind) {
            return None;
        }
        let [a, b] = SIDES.map(|side| look_up(rules[side], names[side], kind, self.names[side]).ok());
        Some([a?, b?])
    }

    fn unresolved(&self, rules: [&Rules; 2]) -> Error {
        for side in SIDES {
            let (names, typed) = (&rules[side].names, self.names[side]);
            let known = || names.players.iter().chain(names.squares.iter()).chain(names.pieces.iter());
            if !known().any(|name| name.eq_ignore_ascii_case(typed)) {
                let message =
                    format!("{} has no player, square or piece `{}`", Side::NAMES[side], shortened(typed));
                return Error::usage(message).advice(did_you_mean(typed, known()));
            }
        }
        let [a, b] = self.names.map(shortened);
        Error::usage(format!("`{a}` and `{b}` are not the same kind of thing"))
    }
}
