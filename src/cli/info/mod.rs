//! `zrf info`

mod goals;
mod json;
mod piece;
mod text;

use clap::Args;
use zrf::{ErrorKind, Result, RuleFile, Rules, limits};

pub(super) use self::text::description;
use super::{Status, output, selection::RulesArgs};

/// List the variants, and describe the players, board, pieces and goals of one
#[derive(Args)]
pub(super) struct Info {
    #[command(flatten)]
    rules: RulesArgs,

    /// Draw how one piece moves
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    piece: Option<String>,

    /// The square from which to draw it [default: one where it has room]
    #[arg(long, value_name = "SQUARE", requires = "piece")]
    at: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn run(self) -> Result<Status> {
        let file = self.rules.open()?;
        let asked = self.rules.choice.variant(&file)?;
        let variant = asked.unwrap_or(file.default_variant());
        if let Some(name) = &self.piece {
            output::line(piece::description(&Rules::load(variant)?, name, self.at.as_deref())?)?;
            return Ok(Status::Yes);
        }
        let rules = match Rules::load(variant) {
            Ok(rules) => Some(rules),
            // One broken variant does not stop the others from being listed.
            Err(error) if asked.is_none() && has_sound_variant(&file) => {
                output::report(&error.into_warning());
                None
            }
            Err(error) => return Err(error),
        };
        if let Some(plug_in) = rules.as_ref().and_then(|rules| rules.plug_in_error()) {
            output::report(&plug_in.into_warning());
        }
        if self.json {
            output::line(json::summary(&file, rules.as_ref()))?;
        } else {
            output::line(text::summary(&file, variant, rules.as_ref()))?;
        }
        Ok(Status::Yes)
    }
}

/// Gives up at a variant that runs into a limit, since each of the others may cost as much.
fn has_sound_variant(file: &RuleFile) -> bool {
    let mut loads = file
        .variants()
        .take(limits::REPEATED_FAILURES)
        .map(|variant| Rules::load(variant).map_err(|error| error.kind()));
    loads.find(|load| matches!(load, Ok(_) | Err(ErrorKind::Limit))).is_some_and(|load| load.is_ok())
}
