//! Running someone's program on an input, within limits.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};
use wait4::{ResUse, Wait4};

use super::command;
use super::memory::PeakMeter;
use crate::formats::text;

/// So much is kept of each end of standard error.
const KEPT_ERROR_BYTES: u64 = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

impl Stream {
    /// A judge does not read standard error, so its limit is only there to spare the disk.
    pub fn most_mib(self) -> u64 {
        match self {
            Stream::Output => 8,
            Stream::Error => 256,
        }
    }
}

pub enum ProgramEnd {
    Exited(ExitStatus),
    TimedOut,
    Flooded(Stream),
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub time: Duration,
    pub peak_kib: Option<u64>,
    pub error_bytes: u64,
}

pub struct ProgramRun {
    pub ending: ProgramEnd,
    pub output: String,
    pub errors: String,
    pub usage: Usage,
}

#[derive(Clone)]
pub struct Program<'a> {
    name: &'a OsStr,
    arguments: &'a [OsString],
    pub limit: Duration,
    /// The program has a process group of its own, which the terminal's signals don't reach. So
    /// while it runs, a signal is only noted, and riser dies of it once the program is gone.
    is_idle: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl<'a> Program<'a> {
    pub fn new(name: &'a OsStr, arguments: &'a [OsString], limit: Duration) -> io::Result<Self> {
        let (is_idle, noted) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for &signal in TERM_SIGNALS.iter().chain(platform::HANG_UP) {
            flag::register_conditional_default(signal, Arc::clone(&is_idle))?;
            flag::register_usize(signal, Arc::clone(&noted), signal as usize)?;
        }
        Ok(Program { name, arguments, limit, is_idle, signal: noted })
    }

    pub fn with_limit(&self, limit: Duration) -> Program<'a> {
        Program { limit, ..self.clone() }
    }

    pub fn run(&self, input: &str) -> anyhow::Result<ProgramRun> {
        self.is_idle.store(false, Ordering::SeqCst);
        let run = self.run_to_end(input);
        self.is_idle.store(true, Ordering::SeqCst);
        if let Some(signal) = self.signal() {
            low_level::emulate_default_handler(signal)?;
        }
        run
    }

    fn signal(&self) -> Option<i32> {
        Some(self.signal.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }

    /// Files stand in for pipes, so that a program which neither reads nor ends can't block this
    /// one.
    fn run_to_end(&self, input: &str) -> anyhow::Result<ProgramRun> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(stdin);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let mut child = platform::spawn(&mut command).map_err(|error| {
            let name = text::escape(&self.name.to_string_lossy());
            anyhow!("can't run {name}: {}", command::advice(self.name.as_ref(), &error))
        })?;
        let (start, mut meter) = (Instant::now(), PeakMeter::new(child.id()));
        let flooded = || {
            let is_full = |&(stream, file): &(Stream, &File)| size(file) > stream.most_mib() << 20;
            let full =
                [(Stream::Output, &stdout), (Stream::Error, &stderr)].into_iter().find(is_full);
            full.map(|(stream, _)| ProgramEnd::Flooded(stream))
        };
        let exit = loop {
            meter.look();
            let exit = child.try_wait4().transpose();
            let is_cut_short =
                start.elapsed() > self.limit || flooded().is_some() || self.signal().is_some();
            if exit.is_some() || is_cut_short {
                break exit;
            }
            std::thread::sleep((start.elapsed() / 8).min(Duration::from_millis(2)));
        };
        let (time, has_exited) = (start.elapsed(), exit.is_some());
        platform::end_descendants(&child);
        let ResUse { status, rusage } = exit.unwrap_or_else(|| end(child))?;
        let ending = if has_exited { ProgramEnd::Exited(status) } else { ProgramEnd::TimedOut };
        let peak_kib = meter.peak_kib(rusage.maxrss >> 10);
        Ok(ProgramRun {
            ending: flooded().unwrap_or(ending),
            output: part(&stdout, 0, Stream::Output.most_mib() << 20)?,
            errors: both_ends(&stderr)?,
            usage: Usage { time, peak_kib, error_bytes: size(&stderr) },
        })
    }
}

fn end(mut child: Child) -> io::Result<ResUse> {
    // It fails only if the child has just ended.
    let _ = child.kill();
    child.wait4()
}

fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn part(mut file: &File, start: u64, length: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn both_ends(file: &File) -> io::Result<String> {
    let tail = size(file).saturating_sub(KEPT_ERROR_BYTES).max(KEPT_ERROR_BYTES);
    Ok(part(file, 0, KEPT_ERROR_BYTES)? + &part(file, tail, KEPT_ERROR_BYTES)?)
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
