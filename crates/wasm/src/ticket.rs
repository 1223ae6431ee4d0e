//! All that another worker needs for a search or a job: a line of JSON, and then the files that the rules are in.

use std::{path::PathBuf, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use zrf::{
    Error, Game, Result, RuleFile, Rules,
    app::protocol::JobRequest,
    saved_game::{ReplayOptions, SavedGame},
    source::Location,
};

use crate::{from_json, storage::within_upload, to_json};

#[derive(Serialize, Deserialize)]
pub(crate) enum Work {
    Search { strength: u8, time: Duration, seed: u64 },
    Job(JobRequest),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub work: Work,
    /// The game's rules, and those to compare them with. With none, they are those of the helper's last ticket.
    rules: Vec<RulesAddress>,
    saved_game: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct RulesAddress {
    path: PathBuf,
    /// Of the upload in which the path lies. A sample has none.
    upload_size: Option<usize>,
    number: Option<usize>,
    title: String,
}

impl Ticket {
    pub fn encode(work: Work, game: &Game, rules: &[&Rules]) -> Result<Vec<u8>> {
        let (mut addresses, mut uploads) = (Vec::new(), Vec::new());
        for rules in rules {
            let location = rules.source().location.as_ref().ok_or_else(malformed)?;
            uploads.extend_from_slice(location.upload().unwrap_or_default());
            addresses.push(RulesAddress {
                path: location.path().into(),
                upload_size: location.upload().map(<[u8]>::len),
                number: rules.source().number,
                title: rules.title().into(),
            });
        }
        let ticket = Self { work, rules: addresses, saved_game: game.saved(None, |_| true) };
        Ok([to_json(&ticket).as_bytes(), b"\n", &uploads].concat())
    }

    pub fn decode(bytes: &[u8]) -> Result<(Self, Vec<Arc<Rules>>)> {
        let end = bytes.iter().position(|&byte| byte == b'\n').ok_or_else(malformed)?;
        let (ticket, mut uploads): (Self, _) = (from_json(&bytes[..end])?, &bytes[end + 1..]);
        let load = |address: &RulesAddress| {
            let location = match address.upload_size {
                Some(size) => {
                    within_upload(&address.path, uploads.split_off(..size).ok_or_else(malformed)?.into())?
                }
                None => zrf::locate(&address.path)?,
            };
            let file = RuleFile::read(&location)?;
            let variant = match address.number {
                Some(number) => file.variants().nth(number - 1),
                None => file.variants().find(|variant| variant.title() == address.title),
            };
            Rules::load(variant.unwrap_or(file.default_variant())).map(Arc::new)
        };
        let rules = ticket.rules.iter().map(load).collect::<Result<_>>()?;
        Ok((ticket, rules))
    }

    pub fn game(&self, rules: Option<&Arc<Rules>>) -> Result<Game> {
        let saved = SavedGame::read(Location::in_memory("game.zsg", self.saved_game.clone())?)?;
        saved.replay_under(rules.ok_or_else(malformed)?.clone(), ReplayOptions::default())?.finished()
    }
}

fn malformed() -> Error {
    Error::usage("the rules did not reach the worker")
}
