use clap::Args;

use super::{Status, output, selection::RulesArgs};
use crate::diagnostic::Result;

/// Print a rule file after its includes and macros
///
/// With --variant, only that variant and the game that it inherits from are printed.
#[derive(Args)]
pub(super) struct Expand {
    #[command(flatten)]
    rules: RulesArgs,
}

impl Expand {
    pub fn run(self) -> Result<Status> {
        let file = self.rules.open()?;
        file.expanded(self.rules.choice.variant(&file)?).try_for_each(|text| output::line(text?))?;
        Ok(Status::Yes)
    }
}
