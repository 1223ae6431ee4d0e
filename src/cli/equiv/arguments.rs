//! The arguments that `equiv` and `debug prove` share.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use clap::Args;
use zrf::{Game, Result, Rules, equiv::Options};

use super::overrides;
use crate::cli::{
    clock,
    selection::{Assets, Choice, Ignore, check_playable},
};

/// The arguments that name two rule sets, and say how to compare them.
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
    ignore: Ignore,

    #[command(flatten)]
    assets: Assets,
}

impl PairArgs {
    /// Fails unless both rule sets can be played.
    pub fn load(&self) -> Result<[Arc<Rules>; 2]> {
        let load = |path: &Path, file: &Option<String>, variant: &Option<String>| -> Result<_> {
            let choice = Choice::new(file.clone(), variant.clone(), self.assets.clone());
            let file = choice.open(path)?;
            let game = Game::new(Rules::load(choice.variant(&file)?.unwrap_or(file.default_variant()))?)?;
            check_playable(&game)?;
            Ok(game.rules().clone())
        };
        Ok([load(&self.a, &self.file_a, &self.variant_a)?, load(&self.b, &self.file_b, &self.variant_b)?])
    }

    pub fn options(&self, rules: [&Rules; 2]) -> Result<Options> {
        let mut options = Options::default();
        options.overrides = overrides::parse(rules, &self.map)?;
        options.ignored = self.ignore.kinds();
        Ok(options)
    }
}
