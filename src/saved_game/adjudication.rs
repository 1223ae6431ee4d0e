//! A game that its rules have not ended. A comment says how it did end, since the moves cannot.

use zrf_base::diagnostic::{Error, Result, Span};

use super::replay::look_up;
use crate::{Adjudication, Rules};

/// Starts that comment.
pub(super) const END_PREFIX: &str = "; zrf end:";

pub(super) fn line(rules: &Rules, adjudication: Adjudication) -> String {
    match adjudication {
        Adjudication::Resignation(player) => {
            format!("{END_PREFIX} resignation {}", &rules.names.players[player])
        }
        Adjudication::TimeForfeit(player) => format!("{END_PREFIX} time {}", &rules.names.players[player]),
        Adjudication::AgreedDraw => format!("{END_PREFIX} draw"),
    }
}

pub(super) fn parse(rules: &Rules, text: &Span) -> Result<Adjudication> {
    let player = |name| look_up(&rules.names.players, "player", name, text);
    match text.text().split_whitespace().collect::<Vec<_>>()[..] {
        ["resignation", name] => player(name).map(Adjudication::Resignation),
        ["time", name] => player(name).map(Adjudication::TimeForfeit),
        ["draw"] => Ok(Adjudication::AgreedDraw),
        _ => Err(Error::invalid("this line about the end of the game cannot be read")
            .at(text, "")
            .hint("it is `resignation PLAYER`, `time PLAYER` or `draw`")),
    }
}
