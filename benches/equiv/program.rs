//! Runs the program under test.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{Result, case::Case};

/// How far a run may exceed its time before it is killed.
const GRACE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Equivalent,
    Different,
    Undecided,
    Killed,
    /// No verdict, or one that the exit status does not match.
    Failed,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Equivalent, Self::Different, Self::Undecided, Self::Killed, Self::Failed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Equivalent => "equivalent",
            Self::Different => "different",
            Self::Undecided => "undecided",
            Self::Killed => "killed",
            Self::Failed => "failed",
        }
    }
}

pub fn path() -> PathBuf {
    env::var_os("ZRF").unwrap_or_else(|| env!("CARGO_BIN_EXE_zrf").into()).into()
}

pub fn check_presence() -> Result<()> {
    let output = Command::new(path()).arg("--help").output();
    output.map(drop).map_err(|error| format!("cannot run {}: {error}", path().display()).into())
}

/// The verdict and its seconds. The output and the saves are left in `folder`.
pub fn equiv(case: &Case, folder: &Path, seconds: u64) -> Result<(Verdict, f64)> {
    let mut command = Command::new(path());
    command
        .args(["equiv", "--json", "--time", &seconds.to_string(), "-o"])
        .arg(folder)
        .env("ZRF_DATA_DIR", folder);
    for (side, flag) in ["--variant-a", "--variant-b"].into_iter().enumerate() {
        let (file, variant) = case.rules(side, folder);
        command.arg(file).args(variant.iter().flat_map(|number| [flag.into(), format!("#{number}")]));
    }
    let report = folder.join("report.json");
    command.stdout(File::create(&report)?).stderr(File::create(folder.join("stderr"))?);

    let began = Instant::now();
    let mut child = command.spawn()?;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if began.elapsed() > Duration::from_secs(seconds) + GRACE {
            child.kill()?;
            child.wait()?;
            return Ok((Verdict::Killed, began.elapsed().as_secs_f64()));
        }
        thread::sleep(POLL);
    };
    let seconds = began.elapsed().as_secs_f64();
    let report: Value = serde_json::from_slice(&fs::read(report)?).unwrap_or_default();
    let verdict = match (status.code(), report["verdict"].as_str()) {
        (Some(0), Some("equivalent")) => Verdict::Equivalent,
        (Some(1), Some("different")) => Verdict::Different,
        (Some(3), Some("undecided")) => Verdict::Undecided,
        _ => Verdict::Failed,
    };
    Ok((verdict, seconds))
}

/// What keeps one of the two saves from replaying, if anything does.
pub fn replay_error(folder: &Path) -> Result<Option<String>> {
    for save in ["a.zsg", "b.zsg"] {
        let output =
            Command::new(path()).arg("replay").arg(folder.join(save)).env("ZRF_DATA_DIR", folder).output()?;
        if !output.status.success() {
            return Ok(Some(format!("{save} does not replay: {}", first_line(&output.stderr))));
        }
    }
    Ok(None)
}

/// The first thing that `equiv` wrote to standard error.
pub fn error_message(folder: &Path) -> Result<String> {
    Ok(first_line(&fs::read(folder.join("stderr"))?))
}

fn first_line(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().lines().next().unwrap_or_default().into()
}
