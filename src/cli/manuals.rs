//! What a shell and `man` need to know of the commands.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use zrf::{Error, Result, source::make_folder};

use super::{Cli, Status, output, overwrite::Force};

/// Print the script that completes commands and flags in a shell
#[derive(Args)]
pub(super) struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "zrf", &mut script);
        output::bytes(&script).map(|()| Status::Yes)
    }
}

/// Print the man page
#[derive(Args)]
pub(super) struct ManPages {
    /// Write it into this folder, with a page for each command
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,
}

impl ManPages {
    pub fn run(self) -> Result<Status> {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let Some(folder) = self.output else {
            return output::bytes(&page(&program)?.1).map(|()| Status::Yes);
        };
        let (files, mut commands, mut pages) = (self.force.for_command("man"), vec![&program], Vec::new());
        while let Some(command) = commands.pop() {
            let (name, roff) = page(command)?;
            files.check(&folder.join(&name))?;
            pages.push((folder.join(name), roff));
            commands.extend(command.get_subcommands());
        }
        make_folder(&folder)?;
        for (path, roff) in pages {
            files.write(&path, &roff, |line| format!(".\\\" {line}\n"))?;
        }
        Ok(Status::Yes)
    }
}

/// The name of the file, and what it holds.
fn page(command: &clap::Command) -> Result<(String, Vec<u8>)> {
    let man = Man::new(command.clone()).source(concat!("zrf ", env!("CARGO_PKG_VERSION")));
    let mut roff = Vec::new();
    man.render(&mut roff).map_err(|cause| Error::io(format!("cannot write the man page: {cause}")))?;
    Ok((man.get_filename(), roff))
}
