use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use zrf::{Game, Result, Rules, internals::equiv::Pins};

use super::map;
use crate::cli::{
    clock,
    selection::{Assets, Choice, Ignore, check_playable},
};

/// The arguments that name two rule sets.
#[derive(Args)]
pub(in crate::cli) struct PairArgs {
    /// A rule file (.zrf), a package (.zip), a folder, or a definition (.toml, .ini)
    a: PathBuf,

    /// Another, or the same for two of its variants
    b: PathBuf,

    /// The variant of A, by its title or as #N
    #[arg(long, value_name = "TITLE")]
    variant_a: Option<String>,

    /// The variant of B
    #[arg(long, value_name = "TITLE")]
    variant_b: Option<String>,

    /// The rule file to use, where A is a package or folder that holds several
    #[arg(long, value_name = "NAME")]
    file_a: Option<String>,

    /// The same for B
    #[arg(long, value_name = "NAME")]
    file_b: Option<String>,

    /// Match a player, square or piece of A with one of B, as in a1=h8,Rook=Tower. The rest follows from the rules
    #[arg(long, value_name = "A=B", value_delimiter = ',', allow_hyphen_values = true)]
    map: Vec<String>,

    /// Give up after this many seconds
    #[arg(long, value_name = "S", default_value = "20", value_parser = clock::seconds)]
    pub time: Duration,

    #[command(flatten)]
    pub ignore: Ignore,

    #[command(flatten)]
    assets: Assets,
}

impl PairArgs {
    pub fn pins(&self, rules: [&Rules; 2]) -> Result<Pins> {
        map::pins(rules, &self.map)
    }

    pub fn games(&self) -> Result<[Game; 2]> {
        let open = |path: &Path, file: &Option<String>, variant: &Option<String>| {
            let choice = Choice::new(file.clone(), variant.clone(), self.assets.clone());
            let file = choice.open(path)?;
            let game = Game::new(Rules::load(choice.variant(&file)?.unwrap_or(file.default_variant()))?)?;
            check_playable(&game).map(|()| game)
        };
        Ok([open(&self.a, &self.file_a, &self.variant_a)?, open(&self.b, &self.file_b, &self.variant_b)?])
    }
}
