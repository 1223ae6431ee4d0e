//! `zrf expand`

use clap::Args;
use zrf::Result;

use super::{Status, output, selection::RulesArgs};

/// Print a rule file after its includes and macros
///
/// A definition is printed as ZRF. With --variant, only that variant and the game that it inherits from are printed.
#[derive(Args)]
pub(super) struct Expand {
    #[command(flatten)]
    rules: RulesArgs,
}

impl Expand {
    pub fn run(self) -> Result<Status> {
        let file = self.rules.open()?;
        let variant = self.rules.choice.variant(&file)?;
        file.expanded(variant).try_for_each(|text| output::line(text?))?;
        Ok(Status::Yes)
    }
}
