//! The loop: sleep until something happens, take in all that has, and draw once.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use terminput::MouseEventKind;

use super::{Terminal, give_back, reader, signals};
use crate::store::calendar;
use crate::tui::App;
use crate::tui::input::Key;

/// Thirty frames a second look smooth, and each more costs bytes.
const FRAME: Duration = Duration::from_millis(33);

/// Everything that can wake the game. It all comes down one channel, so an idle game sleeps.
#[derive(Debug)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has the signals"))]
pub enum Event {
    Terminal(terminput::Event),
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
}

pub enum Exit {
    Quit,
    Signalled(i32),
}

pub fn run(app: &mut App, events: &Receiver<Event>) -> io::Result<Exit> {
    signals::watch(&app.context.events)?;
    let terminal = Terminal::take()?;
    reader::forward(app.context.events.clone())?;
    let mut game = Running { app, terminal, drawn: false };
    let mut clock = Instant::now();
    game.app.advance(Duration::ZERO);
    loop {
        game.draw()?;
        let was_animating = game.app.is_animating();
        let first = if was_animating {
            events.recv_timeout(FRAME.saturating_sub(clock.elapsed())).ok()
        } else if game.app.status().shows_date {
            events.recv_timeout(until_midnight()).ok()
        } else {
            events.recv().ok()
        };
        // Time stands still while nothing moves.
        let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
        game.app.advance(if was_animating { elapsed } else { Duration::ZERO });

        for event in first.into_iter().chain(events.try_iter()) {
            if let Some(exit) = game.take(event)? {
                return Ok(exit);
            }
            // Even a flood of input leaves time for a frame.
            if clock.elapsed() > FRAME {
                break;
            }
        }
        game.app.advance(Duration::ZERO);
        if game.app.has_quit() {
            return Ok(Exit::Quit);
        }
    }
}

fn until_midnight() -> Duration {
    let now = calendar::now();
    let midnight = now.tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
    midnight.map_or(Duration::MAX, |midnight| now.duration_until(&midnight).unsigned_abs())
}

fn is_click(event: &terminput::Event) -> bool {
    matches!(event, terminput::Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Down(_)))
}

struct Running<'a> {
    app: &'a mut App,
    terminal: Terminal,
    /// Whether the screen shows all the input so far.
    drawn: bool,
}

impl Running<'_> {
    fn draw(&mut self) -> io::Result<()> {
        self.drawn = true;
        self.terminal.draw(self.app.context.settings.mouse, |frame| self.app.draw(frame))
    }

    fn take(&mut self, event: Event) -> io::Result<Option<Exit>> {
        match event {
            Event::Terminal(terminput::Event::Key(key)) if Key::from(key) == Key::INTERRUPT => {
                return Ok(Some(Exit::Quit));
            }
            Event::Terminal(terminput::Event::Key(key)) if Key::from(key) == Key::SUSPEND => {
                if signals::can_stop() {
                    self.suspend()?
                } else {
                    self.app.explain_key("Ctrl-Z suspends, and there is no shell to go back to.")
                }
            }
            Event::Terminal(terminput::Event::Key(key))
                if Key::from(key) == Key::REPAINT
                    && !self.app.context.keymap.is_rebound(Key::REPAINT) =>
            {
                self.terminal.repaint()?
            }
            Event::Terminal(terminput::Event::Resize { .. }) => self.terminal.repaint()?,
            Event::Terminal(event) => {
                // A click is aimed by the last frame, so that must be a current one.
                if is_click(&event) && !self.drawn {
                    self.draw()?;
                }
                self.app.handle(event);
                self.drawn = false;
            }
            Event::Wake => {}
            Event::Notice(notice) => self.app.notify(notice),
            Event::Copy(text) => {
                self.terminal.copy(&text, self.app.context.abilities.is_gnu_screen)?
            }
            Event::Suspend => self.suspend()?,
            Event::Resume => self.terminal.enter()?,
            Event::Terminate(signal) => return Ok(Some(Exit::Signalled(signal))),
            Event::Closed => return Ok(Some(Exit::Quit)),
        }
        Ok(self.app.has_quit().then_some(Exit::Quit))
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.app.pause();
        self.app.context.store.flush();
        give_back();
        signals::stop()
    }
}
