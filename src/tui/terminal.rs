//! Taking the terminal over, and giving it back whatever happens.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

use super::event::Event;
use super::frame_writer::FrameWriter;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// ratatui's `Drop` prints when the terminal is gone, and then aborts.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<FrameWriter>>>,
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
        // Themes honour NO_COLOR. crossterm's way of doing so would cancel reverse video.
        crossterm::style::force_color_output(true);
        let backend = CrosstermBackend::new(FrameWriter::default());
        let mut terminal =
            Terminal { screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?), mouse: false };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Takes the terminal, or takes it again after something else has had it.
    pub fn enter(&mut self) -> io::Result<()> {
        give_back();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        self.mouse = false;
        queue!(
            self.screen.backend_mut(),
            EnterAlternateScreen,
            EnableBracketedPaste,
            cursor::Hide
        )?;
        self.repaint()
    }

    /// Makes the next frame a whole one. ratatui's `clear` would wait for the cursor's position.
    pub fn repaint(&mut self) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    pub fn draw(&mut self, mouse: bool, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let output = self.screen.backend_mut();
        match (std::mem::replace(&mut self.mouse, mouse), mouse) {
            (false, true) => queue!(output, EnableMouseCapture)?,
            (true, false) => queue!(output, DisableMouseCapture)?,
            _ => {}
        }
        queue!(output, BeginSynchronizedUpdate)?;
        self.screen.draw(|frame| draw(frame.buffer_mut()))?;
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.screen.backend_mut(), CopyToClipboard::to_clipboard_from(text))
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
        let _ = execute!(
            io::stdout(),
            EndSynchronizedUpdate,
            DisableMouseCapture,
            DisableBracketedPaste,
            ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(test)]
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
            terminal.draw(true, |_| {}).unwrap();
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
