//! A line on the terminal that says how long work is going, and is gone when it ends.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::terminal::{Clear, ClearType};

const PERIOD: Duration = Duration::from_millis(100);

pub struct StatusLine {
    /// When it may next be drawn. `None` if standard error is no terminal.
    due: Cell<Option<Instant>>,
    is_shown: Cell<bool>,
}

impl StatusLine {
    pub fn new() -> StatusLine {
        let due = io::stderr().is_terminal().then(|| Instant::now() + PERIOD);
        StatusLine { due: due.into(), is_shown: false.into() }
    }

    /// A test of whether `limit` has passed since now, which shows the time as it is asked.
    pub fn timer(&self, doing: String, limit: Duration) -> impl Fn() -> bool {
        let start = Instant::now();
        move || {
            self.show(|| format!("{doing}, {:.1} s", start.elapsed().as_secs_f64()));
            start.elapsed() >= limit
        }
    }

    /// Cheap enough to call from an inner loop.
    pub fn show(&self, line: impl FnOnce() -> String) {
        if self.due.get().is_some_and(|due| Instant::now() >= due) {
            self.due.set(Some(Instant::now() + PERIOD));
            self.is_shown.set(true);
            draw(&line());
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.is_shown.get() {
            draw("");
        }
    }
}

fn draw(line: &str) {
    // A line that wrapped could not be drawn over.
    let columns = crossterm::terminal::size().map_or(80, |(columns, _)| usize::from(columns));
    let line = &line[..line.floor_char_boundary(columns.wrapping_sub(1))];
    // Progress that cannot be shown is no reason to stop.
    let _ =
        io::stderr().write_all(format!("\r{line}{}", Clear(ClearType::UntilNewLine)).as_bytes());
}
