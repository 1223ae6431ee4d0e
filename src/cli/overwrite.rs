//! Guards the files that a command writes.
//!
//! Each output ends in a comment with the command's name and a checksum of all the rest. By that the command knows
//! its own unchanged output, which is all that it replaces without `--force`.

use std::{fs, path::Path};

use clap::Args;
use zrf::{
    Error, Game, Result,
    source::{checksum, write_file},
};

use crate::cli::data_folder::data_folder;

/// A larger file is not read to see whether it is ours.
const MAX_OUTPUT_BYTES: u64 = 256 << 20;

#[derive(Args, Clone, Copy)]
pub(super) struct Force {
    /// Replace a file that is not this command's own unchanged output
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn for_command(self, command: &'static str) -> OutputFiles {
        OutputFiles { command, force: self.force }
    }
}

/// The files of one command.
#[derive(Clone, Copy)]
pub(super) struct OutputFiles {
    command: &'static str,
    force: bool,
}

impl OutputFiles {
    /// Refuses a file that may not be written. It is called before long work too, so that none is wasted.
    pub fn check(self, path: &Path) -> Result<()> {
        let refusal = |why: &str| {
            Error::usage(format!("{} {why}", path.display()))
                .hint("give another name, or --force to write there")
        };
        let target = match fs::metadata(path) {
            Ok(target) if target.is_dir() => {
                return Err(Error::io(format!("cannot write {}: it is a folder", path.display())));
            }
            _ if self.force => return Ok(()),
            Ok(target) => target,
            Err(_) if path.is_symlink() => return Err(refusal("is a link that leads nowhere")),
            Err(_) => return Ok(()),
        };
        let is_own =
            || target.len() <= MAX_OUTPUT_BYTES && fs::read(path).is_ok_and(|bytes| self.is_own(&bytes));
        if !target.is_file() {
            Err(refusal("is a device or a pipe"))
        } else if target.permissions().readonly() {
            Err(refusal("is read-only"))
        } else if target.len() == 0 || is_own() {
            Ok(())
        } else {
            Err(refusal(&format!("exists, and is not an unchanged output of `zrf {}`", self.command)))
        }
    }

    /// The same for a file whose folder the command does not make.
    pub fn check_with_folder(self, path: &Path) -> Result<()> {
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => Err(Error::io(format!(
                "cannot write {}: there is no folder {}",
                path.display(),
                folder.display()
            ))),
            None => self.check(path),
        }
    }

    /// The same for a saved game, whose name must not be mistaken for a rule file's.
    pub fn check_save(self, path: &Path) -> Result<()> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zsg")) {
            return Err(Error::usage(format!("{} is no name for a saved game", path.display()))
                .hint("it should end in .zsg"));
        }
        self.check_with_folder(path)
    }

    /// `content` and then the checksum, in a line that `comment` makes.
    pub fn with_checksum(self, content: &[u8], comment: impl Fn(&str) -> String) -> Vec<u8> {
        let with = |checksum: &str| [content, comment(&(self.label() + checksum)).as_bytes()].concat();
        with(&checksum(&with("")))
    }

    pub fn write(self, path: &Path, content: &[u8], comment: impl Fn(&str) -> String) -> Result<()> {
        self.check(path)?;
        write_file(path, &self.with_checksum(content, comment))
    }

    pub fn save(self, path: &Path, game: &Game, are_human: bool) -> Result<()> {
        // It only spares a later --rules, so the save is written even if the data folder cannot be.
        _ = data_folder().remember(game.rules());
        self.write(path, &game.saved(Some(path), |_| are_human), |line| format!("; {line}\r\n"))
    }

    fn label(self) -> String {
        format!("zrf {} checksum:", self.command)
    }

    fn is_own(self, bytes: &[u8]) -> bool {
        let label = self.label();
        let Some(start) = bytes.windows(label.len()).rposition(|part| part == label.as_bytes()) else {
            return false;
        };
        let (before, rest) = bytes.split_at(start + label.len());
        let (claimed, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
        checksum(&[before, after].concat()).as_bytes() == claimed
    }
}
