//! Running the solver from the command line: with a time limit, a status line and Ctrl-C.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

use super::status_line::StatusLine;
use crate::rules::Level;
use crate::solver::{self, SearchResult};

/// Reads a time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 10 or 0.5")
}

/// The result, and how long it took.
pub fn search(level: &Level, limit: Option<Duration>) -> io::Result<(SearchResult, Duration)> {
    let interrupted = Arc::new(AtomicBool::new(false));
    // The first Ctrl-C ends the search, and a second one the program.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
    let (status, standing) = (StatusLine::new(), RefCell::new(String::new()));
    let start = Instant::now();
    let stop = || {
        let elapsed = start.elapsed();
        status
            .show(|| format!("{:.1} s{}. Ctrl-C stops.", elapsed.as_secs_f64(), standing.borrow()));
        interrupted.load(Ordering::Relaxed) || limit.is_some_and(|limit| elapsed >= limit)
    };
    let result = solver::solve(level, &stop, &mut |result| {
        let best = result.best.as_ref().map(|best| format!("best {}", best.score()));
        let best = best.as_deref().unwrap_or("no route yet");
        standing.replace(format!(": {best}, at most {}", result.bound));
    });
    // From here on, the next Ctrl-C ends the program.
    interrupted.store(true, Ordering::Relaxed);
    Ok((result, start.elapsed()))
}
