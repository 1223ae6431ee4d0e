//! Reads the players and their teams, and tables that have a value for each player.

use zrf_base::diagnostic::Result;

use super::{Reader, checked_name, look_up};
use crate::{
    MAX_PLAYERS, Seat, Team,
    formats::native::{
        ALL,
        model::{Document, Name},
        value::{List, Located, Map},
    },
};

impl Reader<'_> {
    pub(super) fn read_players(&mut self, document: &Document) -> Result<()> {
        if let Some(names) = &document.players {
            self.definition.players = self.players(names)?;
        }
        for (name, members) in document.teams.iter().flat_map(|teams| &teams.0) {
            let team = self.team(name, members)?;
            self.definition.teams.push(team);
        }
        Ok(())
    }

    fn players(&self, names: &Located<List<Name>>) -> Result<Vec<String>> {
        if !(1..=MAX_PLAYERS).contains(&names.len()) {
            return Err(self.error(names, format!("there must be from 1 to {MAX_PLAYERS} players")));
        }
        let mut players = Vec::new();
        for name in names.iter() {
            if players.contains(&name.0) {
                return Err(self.error(name, "the players must have different names"));
            }
            players.push(self.name(name)?);
        }
        Ok(players)
    }

    fn team(&self, name: &Located<String>, names: &Located<List<Name>>) -> Result<Team> {
        let mut team = Team { name: checked_name(name, &self.span(name))?, members: Vec::new() };
        for member in names.iter() {
            let seat = self.seat(member)?;
            if let Some(own) =
                self.definition.teams.iter().chain([&team]).find(|own| own.members.contains(&seat))
            {
                return Err(self.error(member, format!("{} is already in the team {}", member.0, own.name)));
            }
            team.members.push(seat);
        }
        if team.members.is_empty() {
            return Err(self.error(names, "a team needs a player"));
        }
        if team.members.len() == self.definition.players.len() {
            return Err(self.error(names, "a team of all the players has no opponent"));
        }
        if self.player_names().contains(&name.as_str()) {
            return Err(self.error(name, format!("`{}` names both a player and a team", team.name)));
        }
        Ok(team)
    }

    pub(super) fn player_names(&self) -> Vec<&str> {
        self.definition.players.iter().map(String::as_str).collect()
    }

    pub(super) fn seat(&self, name: &Located<Name>) -> Result<Seat> {
        look_up("player", &name.0, &self.span(name), &self.player_names()).map(Seat::from_index)
    }

    /// The value for each seat of a table whose keys are players, `all` for the rest of them, or among `other_keys`.
    pub(super) fn by_seat<'m, T>(
        &self,
        table: &'m Map<T>,
        other_keys: &[&str],
    ) -> Result<Vec<Option<&'m Located<T>>>> {
        let players = self.player_names();
        let known = [&players[..], &[ALL], other_keys].concat();
        for (key, _) in &table.0 {
            look_up("key", key, &self.span(key), &known)?;
        }
        let for_the_rest = table.get(ALL).filter(|_| !players.contains(&ALL));
        Ok(players.iter().map(|name| table.get(name).or(for_the_rest)).collect())
    }
}
