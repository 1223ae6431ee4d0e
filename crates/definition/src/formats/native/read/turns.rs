//! Reads `[turns]`.

use zrf_base::diagnostic::{Error, Result, grouped};

use super::{Reader, checked_name, key, look_up, optional};
use crate::{
    ExtraTurn, Pass, Seat, Turn, Turns,
    formats::native::{
        NEUTRAL,
        model::{self, Forced, MAX_TURNS, Optional, TurnEntry},
        value::{List, Located, ScalarOrTable, items},
    },
};

impl Reader<'_> {
    pub(super) fn turns(&self, table: &Optional<model::Turns>) -> Result<Turns> {
        let no_keys = model::Turns::default();
        let table = table.as_deref().unwrap_or(&no_keys);
        self.at_most_one_of(&[key("must-capture", &table.must_capture), key("priority", &table.priority)])?;
        self.at_most_one_of(&[key("order", &table.order), key("first", &table.first)])?;
        let turns = Turns {
            opening: self.turn_list(&table.opening)?,
            order: self.turn_list(&table.order)?,
            first: optional(&table.first, |name| self.seat(name))?.unwrap_or_default(),
            random: items(&table.random).iter().map(|name| self.seat(name)).collect::<Result<_>>()?,
            again: None,
            must_capture: table.must_capture.as_deref() == Some(&true),
            priority: items(&table.priority)
                .iter()
                .map(|name| self.move_kind(name))
                .collect::<Result<_>>()?,
            forces_only_legal_moves: table.forced != Some(Forced::PseudoLegal),
            pass: table.pass.map_or(Pass::usual(self.definition.dice.is_some()), Into::into),
        };
        if let Some(order) = &table.order {
            if turns.order.is_empty() {
                return Err(self.error(order, "it must have a turn"));
            }
            let takes_part = |seat| turns.listed().any(|turn| turn.seat == seat || turn.owner == Some(seat));
            if let Some(idle) = self.definition.seats().find(|&seat| !takes_part(seat)) {
                let error = self.error(order, format!("{} never has a turn", self.definition.players[idle]));
                return Err(error.hint("pieces that no player moves can belong to `neutral`"));
            }
        }
        if let Some(random) = &table.random {
            let is_random = |seat| turns.random.contains(&seat);
            let is_idle = |seat| !turns.order.is_empty() && turns.listed().all(|turn| turn.seat != seat);
            if self.definition.seats().all(|seat| is_random(seat) || is_idle(seat)) {
                return Err(self.error(random, "some player must choose their moves"));
            }
            if let Some(team) =
                self.definition.teams.iter().find(|team| team.members.iter().copied().any(is_random))
            {
                return Err(
                    self.error(random, format!("a random player cannot be in the team {}", team.name))
                );
            }
        }
        Ok(turns)
    }

    /// It is read apart from the other keys of `[turns]`, since its condition may name pieces.
    pub(super) fn extra_turn(&self, table: &Optional<model::Turns>) -> Result<Option<ExtraTurn>> {
        let Some(again) = table.as_ref().and_then(|table| table.again.as_ref()) else { return Ok(None) };
        Ok(Some(ExtraTurn { condition: self.condition(again)?, span: Some(self.span(again)) }))
    }

    fn turn_list(&self, entries: &Optional<List<TurnEntry>>) -> Result<Vec<Turn>> {
        let mut turns = Vec::new();
        for entry in items(entries) {
            let (round, times) = match &**entry {
                ScalarOrTable::Scalar(text) => (vec![self.turn(text, entry)?], 1),
                ScalarOrTable::Table(repeated) => {
                    let round = repeated.turns.iter().map(|text| self.turn(text, text));
                    (round.collect::<Result<_>>()?, repeated.times.0 as usize)
                }
            };
            if turns.len() + round.len() * times > MAX_TURNS as usize {
                let error = Error::limit(format!("there may be {} turns", grouped(MAX_TURNS)));
                return Err(error.at(&self.span(entry), "the limit is reached here"));
            }
            turns.extend(round.iter().cycle().take(round.len() * times).cloned());
        }
        Ok(turns)
    }

    /// A player, then perhaps whose pieces move, and then perhaps a kind of move, as in `White neutral place`.
    fn turn<T>(&self, text: &str, place: &Located<T>) -> Result<Turn> {
        let (span, players) = (self.span(place), self.player_names());
        let mut words = text.split_whitespace().peekable();
        let mut turn =
            Turn::of(Seat::from_index(look_up("player", words.next().unwrap_or(""), &span, &players)?));
        if let Some(owner) = words.next_if(|word| *word == NEUTRAL || players.contains(word)) {
            turn.owner = players.iter().position(|&name| name == owner).map(Seat::from_index);
        }
        let kind =
            |kind: &str| if kind == Turn::ANY_KIND { Ok(kind.into()) } else { checked_name(kind, &span) };
        turn.kind = words.next().map(kind).transpose()?.map(Into::into);
        if words.next().is_some() {
            let error = self.error(place, "this is not a turn");
            return Err(
                error.hint("a turn is a player, then perhaps whose pieces move, then perhaps a kind of move")
            );
        }
        Ok(turn)
    }
}
