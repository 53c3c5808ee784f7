//! Running someone's program on an input, within limits.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use signal_hook::consts::TERM_SIGNALS;

use crate::formats::text;

pub const MOST_OUTPUT_MIB: u64 = 8;

pub enum ProgramEnd {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct ProgramRun {
    pub ending: ProgramEnd,
    pub output: String,
    pub errors: String,
}

pub struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    interrupted: Arc<AtomicBool>,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString]) -> anyhow::Result<Program<'a>> {
        let (name, arguments) = command.split_first().context("there is no command to run")?;
        // The program has a process group of its own, which the terminal's signals don't reach.
        let interrupted = Arc::default();
        for &signal in TERM_SIGNALS.iter().chain(platform::HANG_UP) {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        Ok(Program { name, arguments, interrupted })
    }

    /// Files stand in for pipes, so that a program which neither reads nor ends can't block this one.
    pub fn run(&self, input: &str, limit: Duration) -> anyhow::Result<ProgramRun> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(self.name);
        command
            .args(self.arguments)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let child = platform::spawn(&mut command)
            .with_context(|| format!("can't run {}", text::escape(&self.name.to_string_lossy())))?;
        let ending = self.wait(Running(child), [&stdout, &stderr], limit)?;
        Ok(ProgramRun { ending, output: contents(stdout)?, errors: contents(stderr)? })
    }

    fn wait(
        &self,
        mut child: Running,
        outputs: [&File; 2],
        limit: Duration,
    ) -> anyhow::Result<ProgramEnd> {
        let start = Instant::now();
        loop {
            ensure!(!self.interrupted.load(Ordering::Relaxed), "interrupted");
            let status = child.0.try_wait()?;
            if outputs[0].metadata()?.len().max(outputs[1].metadata()?.len())
                > MOST_OUTPUT_MIB << 20
            {
                return Ok(ProgramEnd::Flooded);
            } else if let Some(status) = status {
                return Ok(ProgramEnd::Exited(status));
            } else if start.elapsed() > limit {
                return Ok(ProgramEnd::TimedOut);
            }
            std::thread::sleep((start.elapsed() / 8).min(Duration::from_millis(2)));
        }
    }
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_MIB << 20).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A child that is ended and reaped however it is left.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        platform::end_descendants(&self.0);
        // Each fails only if the child has gone already.
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub const HANG_UP: &[i32] = &[signal_hook::consts::SIGHUP];

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.process_group(0).spawn()
    }

    pub fn end_descendants(child: &Child) {
        // It fails if there is none.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
}

#[cfg(not(unix))]
mod platform {
    use std::process::{Child, Command};

    pub const HANG_UP: &[i32] = &[];

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.spawn()
    }

    pub fn end_descendants(_: &Child) {}
}
