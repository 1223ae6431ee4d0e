//! Runs other programs from the root of the workspace.

use std::{
    env,
    error::Error,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

pub fn command(program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(root());
    command
}

pub fn cargo(arguments: &[&str]) -> Command {
    command("cargo", arguments)
}

/// Shows the command and runs it. It is an error if it fails.
pub fn run(command: &mut Command) -> Result<()> {
    let shown = describe(command);
    eprintln!("$ {shown}");
    let status = command.status().map_err(|cause| format!("cannot start `{shown}`: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{shown}` failed: {status}").into()) }
}

/// The standard output of a command that must succeed.
pub fn read(command: &mut Command) -> Result<String> {
    let shown = describe(command);
    let output =
        command.stderr(Stdio::null()).output().map_err(|cause| format!("cannot start `{shown}`: {cause}"))?;
    if !output.status.success() {
        return Err(format!("`{shown}` failed: {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the optimised program, and returns its path.
pub fn release_binary() -> Result<PathBuf> {
    let target = root().join("target");
    run(cargo(&["build", "--release", "--target-dir"]).arg(&target))?;
    Ok(binary_in(&target))
}

pub fn binary_in(target_dir: &Path) -> PathBuf {
    target_dir.join(format!("release/zrf{}", env::consts::EXE_SUFFIX))
}

fn describe(command: &Command) -> String {
    let words: Vec<_> =
        [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    words.join(" ")
}
