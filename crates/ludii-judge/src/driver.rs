//! A Java process that runs `Driver.java` on Ludii's classes.

use std::{
    env,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

/// The variable that holds Ludii's classpath, such as the path of its jar.
const CLASSPATH: &str = "LUDII_CLASSPATH";
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Driver.java");
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Ludii {
    process: Child,
    answers: Receiver<String>,
}

impl Ludii {
    pub fn start() -> Result<Self, String> {
        let classpath = env::var_os(CLASSPATH)
            .ok_or(format!("set {CLASSPATH} to Ludii's jar, or to its classes and libraries"))?;
        let mut java = Command::new("java");
        // One collector thread, since a judge runs on each core.
        java.args(["-XX:+UseSerialGC", "-Djava.awt.headless=true", "-cp"]).arg(classpath).arg(SOURCE);
        let spawned = java.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut process = spawned.map_err(|error| format!("cannot run java: {error}"))?;
        let (output, (sender, answers)) = (process.stdout.take().ok_or("java has no output")?, channel());
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { process, answers })
    }

    /// The processor time that Ludii has taken. Unlike the time of day, it hardly depends on what else is running.
    pub(crate) fn clock(&mut self) -> Result<Duration, String> {
        let nanoseconds = self.ask(&["clock"])?.parse().map_err(|_| "Java has no clock for its threads")?;
        Ok(Duration::from_nanos(nanoseconds))
    }

    /// Sends a command. If Ludii does not answer, it is started again.
    pub(crate) fn ask(&mut self, words: &[&str]) -> Result<String, String> {
        let sent = self.process.stdin.as_mut().map(|input| writeln!(input, "{}", words.join("\t")));
        match sent.and_then(Result::ok).and_then(|()| self.answers.recv_timeout(PATIENCE).ok()) {
            Some(answer) => answer.strip_prefix("ok ").map(str::to_owned).ok_or(answer),
            None => {
                *self = Self::start()?;
                Err(format!(
                    "Ludii gave no answer to `{}`; if that is so for every game, check {CLASSPATH}",
                    words[0]
                ))
            }
        }
    }
}

impl Drop for Ludii {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
