//! `zrf expand`

use clap::Args;
use zrf::Result;

use super::{Status, output, selection::RulesArgs};

/// Print a rule file after its includes and macros
///
/// A definition is printed as the ZRF that it runs as. With --variant, only that variant and the game that it inherits from are printed.
#[derive(Args)]
pub(super) struct Expand {
    #[command(flatten)]
    rules: RulesArgs,
}

impl Expand {
    pub fn run(self) -> Result<Status> {
        let file = self.rules.open()?;
        let variant = self.rules.choice.variant(&file)?;
        if let Some(definition) = variant.unwrap_or(file.default_variant()).definition() {
            return output::line(definition.lowered()?.trim_end()).map(|()| Status::Yes);
        }
        file.expanded(variant).try_for_each(|text| output::line(text?))?;
        Ok(Status::Yes)
    }
}
