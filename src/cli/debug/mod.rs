//! Commands that look inside. Their output is for people, and may change.

mod compare;
mod games;
mod ground;
mod ground_text;
mod playouts;
mod prove;

use clap::Subcommand;
use zrf::Result;

use super::Status;

#[derive(Subcommand)]
pub(super) enum Debug {
    Ground(ground::Ground),
    Compare(compare::Compare),
    Prove(prove::Prove),
    Games(games::Games),
    Playouts(playouts::Playouts),
}

impl Debug {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Ground(ground) => ground.run(),
            Self::Compare(compare) => compare.run(),
            Self::Prove(prove) => prove.run(),
            Self::Games(games) => games.run(),
            Self::Playouts(playouts) => playouts.run(),
        }
    }
}
