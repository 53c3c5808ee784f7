//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::canvas::Caret;
use super::event::Event;
use super::painter::Painter;

/// An earlier program may have left the keypad in application mode.
const PLAIN_KEYPAD: &str = "\x1b>";

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    painter: Painter,
    mouse: bool,
}

impl Terminal {
    pub fn take(events: Sender<Event>) -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            let _ = events.send(Event::Panicked);
        }));
        let mut terminal = Terminal { painter: Painter::new(), mouse: false };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Takes the terminal, or takes it again after something else has had it.
    pub fn enter(&mut self) -> io::Result<()> {
        give_back();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        self.mouse = false;
        self.repaint();
        execute!(io::stdout(), EnterAlternateScreen, Print(PLAIN_KEYPAD), cursor::Hide)?;
        // Windows' own console refuses these, and the game can do without.
        let _ = execute!(io::stdout(), EnableFocusChange, EnableBracketedPaste);
        Ok(())
    }

    /// Makes the next frame a whole one.
    pub fn repaint(&mut self) {
        self.painter = Painter::new();
    }

    /// A frame goes out in one write, and one that changes nothing in none.
    pub fn draw(
        &mut self,
        mouse: bool,
        draw: impl FnOnce(&mut Buffer) -> Option<Caret>,
    ) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        match (std::mem::replace(&mut self.mouse, mouse), mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        let (width, height) = terminal::size()?;
        let mut frame = Buffer::empty(Rect::new(0, 0, width, height));
        let caret = draw(&mut frame);
        let codes = self.painter.paint(frame) + &self.painter.rest_cursor(caret);
        if codes.is_empty() {
            return Ok(());
        }
        let mut whole = Vec::new();
        queue!(whole, BeginSynchronizedUpdate, Print(codes), EndSynchronizedUpdate)?;
        io::stdout().write_all(&whole).and_then(|()| io::stdout().flush())
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Safe to call twice, from any thread, and when the terminal is gone.
pub fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // One by one, since on Windows turning off what was never on fails, and would skip the rest.
        let _ = execute!(io::stdout(), EndSynchronizedUpdate);
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableFocusChange, DisableBracketedPaste);
        // GNU screen and the Linux console have one screen only, where the last frame would stay.
        let _ = execute!(io::stdout(), ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const ON_A_TERMINAL: &str = "RISER_TEST_PANIC";

    /// Runs itself again on a pseudo-terminal, where it panics in mid-frame.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if std::env::var_os(ON_A_TERMINAL).is_some() {
            let mut terminal = Terminal::take(std::sync::mpsc::channel().0).unwrap();
            terminal.draw(true, |_| None).unwrap();
            terminal.draw(true, |_| panic!("a burst pipe")).unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(ON_A_TERMINAL, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let (before, after) = output.split_once("a burst pipe").unwrap();
        for mode in ["\x1b[?1049", "\x1b[?1000", "\x1b[?2004", "\x1b[?2026"] {
            assert!(
                before.rfind(&format!("{mode}h")).unwrap()
                    < before.rfind(&format!("{mode}l")).unwrap()
            );
        }
        assert!(after.starts_with("\r\n"), "the terminal was still raw");
    }
}
