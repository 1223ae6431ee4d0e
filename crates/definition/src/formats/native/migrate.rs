//! Reads earlier versions of the format as the current one.
//!
//! Format 2 has every key of format 1, but gives a few of them another default. The migration sets those keys.

use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use super::{
    model::{Chains, Compared, Document, Forced, Repetition, RepetitionResult, Trigger, Turns},
    value::ScalarOrTable,
};

/// Brings a document of any version to the current one, with the same meaning.
pub(super) fn to_current(document: &mut Document) {
    if document.format.0 == 1 {
        from_format_1(document);
    }
}

fn from_format_1(document: &mut Document) {
    let turns = document.turns.get_or_insert_with(|| Turns::default().into());
    turns.forced = Some(Forced::PseudoLegal);
    // The word after the player was a kind of move, even if a player had that name.
    for entry in turns.opening.iter_mut().flat_map(|opening| opening.iter_mut()) {
        if let ScalarOrTable::Scalar(turn) = &mut **entry
            && let Some((player, kind)) = turn.trim().split_once(' ')
        {
            *turn = format!("{player} {player} {kind}");
        }
    }
    document.chains.get_or_insert_with(|| Chains::default().into()).keep_en_passant = Some(false);
    let repetition =
        &mut **document.repetition.get_or_insert(ScalarOrTable::Scalar(RepetitionResult::Draw).into());
    if let ScalarOrTable::Scalar(word) = *repetition
        && let Some(result) = word.verdict()
    {
        let compares = Some(Compared::Board);
        *repetition =
            ScalarOrTable::Table(Repetition { result: Some(result), compares, ..Repetition::default() });
    }
    // A piece that was dropped in its promotion zone was promoted.
    for rules in document.pieces.0.iter_mut().filter_map(|(_, piece)| piece.promotion.as_mut()) {
        rules.iter_mut().for_each(|rule| rule.on = Some(Trigger::Any));
    }
}

/// The keys that a table had in format 1. This list is frozen.
#[derive(Clone, Copy)]
struct Keys {
    /// Those whose values are no tables, separated by spaces.
    plain: &'static str,
    /// Those whose values may be tables with keys of the author's choice and plain values.
    open: &'static str,
    /// Those whose values may be tables with fixed keys, or arrays of them.
    nested: &'static [(&'static str, Keys)],
}

const NO_KEYS: Keys = Keys { plain: "", open: "", nested: &[] };
/// In place of a key, any name.
const ANY_NAME: &str = "*";

const LEG: Keys = Keys { plain: "start step slide min max onto land do", open: "jump in if", ..NO_KEYS };
const MOVE: Keys = Keys {
    plain: "betza symmetry side first becomes keeps-unmoved copy drop kind then stay",
    open: "from in if",
    nested: &[("legs", LEG)],
};
const PIECE: Keys = Keys {
    plain: "letter royal",
    open: "start hand drops gating",
    nested: &[
        ("moves", MOVE),
        ("castling", Keys { plain: "side from to partner partner-to with safe", ..NO_KEYS }),
        ("promotion", Keys { plain: "to", open: "in", ..NO_KEYS }),
    ],
};
const DOCUMENT: Keys = Keys {
    plain: "format title description players checkmate stalemate repetition",
    open: "zones",
    nested: &[
        ("board", Keys { plain: "files ranks holes extra", ..NO_KEYS }),
        ("turns", Keys { plain: "opening first must-capture priority pass", ..NO_KEYS }),
        ("chains", Keys { plain: "longest may-stop remove promotion must-go-on", ..NO_KEYS }),
        ("pieces", Keys { nested: &[(ANY_NAME, PIECE)], ..NO_KEYS }),
        ("goals", Keys { plain: "result side left captured line along of", open: "reach fill", ..NO_KEYS }),
    ],
};

type Key<'t> = Spanned<DeString<'t>>;

/// The first key of a document that format 1 did not have.
pub(super) fn first_key_after_format_1<'t>(document: &DeTable<'t>) -> Option<Key<'t>> {
    DOCUMENT.first_other_in_table(document)
}

impl Keys {
    fn first_other_in_table<'t>(self, table: &DeTable<'t>) -> Option<Key<'t>> {
        table.iter().find_map(|(key, value)| {
            let is_among = |keys: &str| keys.split_whitespace().any(|own| own == key.get_ref());
            let nested = self.nested.iter().find(|(own, _)| *own == key.get_ref() || *own == ANY_NAME);
            match nested {
                Some((_, keys)) => keys.first_other_in(value.get_ref()),
                None if is_among(self.open) => None,
                None if is_among(self.plain) => NO_KEYS.first_other_in(value.get_ref()),
                None => Some(key.clone()),
            }
        })
    }

    fn first_other_in<'t>(self, value: &DeValue<'t>) -> Option<Key<'t>> {
        match value {
            DeValue::Table(table) => self.first_other_in_table(table),
            DeValue::Array(items) => items.iter().find_map(|item| self.first_other_in(item.get_ref())),
            _ => None,
        }
    }
}
