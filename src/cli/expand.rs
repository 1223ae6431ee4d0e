//! `zrf expand`

use clap::Args;
use zrf::{Result, Rules, formats::Format};

use super::{
    Status, output,
    selection::{Ignore, RulesArgs},
};

/// Print a rule file after its includes and macros
///
/// A definition is printed as ZRF, and refused if ZRF cannot express it. With --variant, only that variant and the game that it inherits from are printed.
#[derive(Args)]
pub(super) struct Expand {
    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    ignore: Ignore,
}

impl Expand {
    pub fn run(self) -> Result<Status> {
        let file = self.rules.open()?;
        let variant = self.rules.choice.variant(&file)?;
        if Format::of_file(file.name()).is_some() {
            let rules = Rules::load(variant.unwrap_or(file.default_variant()))?;
            output::line(rules.to_zrf_ignoring(self.ignore.kinds())?.trim_end())?;
        } else {
            file.expanded(variant).try_for_each(|text| output::line(text?))?;
        }
        Ok(Status::Yes)
    }
}
