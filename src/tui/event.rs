//! Everything that can wake the game. It all comes down one channel, so an idle game sleeps.

use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self as terminal, MouseEventKind};

#[derive(Debug)]
pub enum Event {
    Terminal(terminal::Event),
    /// A job in the background has news.
    Wake,
    /// Trouble that the player has yet to be told of.
    Notice(String),
    /// Text for the terminal's clipboard.
    Copy(String),
    Suspend,
    Resume,
    /// A signal asks the game to end.
    Terminate(i32),
    /// The terminal is gone.
    Closed,
    /// Another thread has panicked.
    Panicked,
}

/// Reads the terminal on a thread that is never joined: once the terminal is closed, crossterm's
/// reader may never return.
pub fn forward_input(events: Sender<Event>) {
    thread::spawn(move || {
        while let Ok(event) = terminal::read() {
            let is_motion =
                event.as_mouse_event().is_some_and(|mouse| mouse.kind == MouseEventKind::Moved);
            if !is_motion && !event.is_key_release() && events.send(Event::Terminal(event)).is_err()
            {
                return;
            }
        }
        let _ = events.send(Event::Closed);
    });
}
