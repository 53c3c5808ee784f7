//! The terminal's plumbing: taking it over, reading it, painting it, and giving it back whatever
//! happens.

mod abilities;
pub mod clipboard;
#[cfg(any(unix, test))]
mod decoder;
mod event_loop;
mod reader;
mod signals;
mod stream;
#[cfg(test)]
mod tests;
mod timing;

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{Command, cursor, execute, queue};
use ratatui::Frame;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::layout::Position;

pub use self::abilities::Abilities;
pub use self::event_loop::{Event, Exit, run};
pub use self::signals::end_as_signalled;

/// An earlier program may have left the keypad in application mode.
const PLAIN_KEYPAD: &str = "\x1b>";
/// Reports of focus, and marks round a paste.
const FOCUS_AND_PASTE_ON: &str = "\x1b[?1004h\x1b[?2004h";
const FOCUS_AND_PASTE_OFF: &str = "\x1b[?1004l\x1b[?2004l";

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Room for a frame, so that it goes out in one write.
const FRAME_BYTES: usize = 1 << 20;

struct Terminal {
    /// Its own `Drop` would abort the game if the terminal had closed.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
}

impl Terminal {
    fn take() -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        // The theme heeds `NO_COLOR`. crossterm would heed it too, and lose reverse video.
        crossterm::style::force_color_output(true);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let screen = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let mut terminal = Terminal { screen, mouse: false };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Takes the terminal, or takes it again after something else has had it.
    fn enter(&mut self) -> io::Result<()> {
        give_back();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        self.mouse = false;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Print(PLAIN_KEYPAD),
            Print(FOCUS_AND_PASTE_ON)
        )?;
        self.repaint()
    }

    /// `clear` would ask for the cursor's position, and fail where nobody answers.
    fn repaint(&mut self) -> io::Result<()> {
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    /// `draw` says where a hidden cursor is to rest.
    fn draw(
        &mut self,
        mouse: bool,
        draw: impl FnOnce(&mut Frame) -> Option<Position>,
    ) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        if std::mem::replace(&mut self.mouse, mouse) != mouse {
            capture_mouse(mouse)?;
        }
        let mut resting = None;
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        self.screen.draw(|frame| resting = draw(frame))?;
        resting.map(|at| self.screen.backend_mut().set_cursor_position(at)).transpose()?;
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)
    }

    /// GNU screen prints a long request, and passes on short pieces that are wrapped for it.
    fn copy(&mut self, text: &str, is_gnu_screen: bool) -> io::Result<()> {
        let mut request = String::new();
        let _ = CopyToClipboard::to_clipboard_from(text).write_ansi(&mut request);
        if is_gnu_screen {
            let whole = Vec::from_iter(request.replace("\x1b\\", "\x07").chars());
            request = whole
                .chunks(256)
                .map(|piece| format!("\x1bP{}\x1b\\", String::from_iter(piece)))
                .collect();
        }
        execute!(io::stdout(), Print(request))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Clicks and drags. crossterm's command would add every motion, which only wakes the game.
#[cfg(unix)]
fn capture_mouse(is_on: bool) -> io::Result<()> {
    let switch = if is_on { 'h' } else { 'l' };
    execute!(
        io::stdout(),
        Print([1000, 1002, 1015, 1006].map(|mode| format!("\x1b[?{mode}{switch}")).concat())
    )
}

#[cfg(not(unix))]
fn capture_mouse(is_on: bool) -> io::Result<()> {
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
    if is_on {
        execute!(io::stdout(), EnableMouseCapture)
    } else {
        execute!(io::stdout(), DisableMouseCapture)
    }
}

/// Safe to call twice, from any thread, and when the terminal is gone.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // One by one, since on Windows turning off what was never on fails, and would skip the
        // rest.
        let _ = execute!(io::stdout(), EndSynchronizedUpdate, Print(FOCUS_AND_PASTE_OFF));
        let _ = capture_mouse(false);
        // GNU screen and the Linux console have one screen only, where the last frame would stay.
        let _ = execute!(io::stdout(), ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
#[cfg(test)]
mod on_a_terminal {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const ON_A_TERMINAL: &str = "RISER_TEST_PANIC";

    /// Runs itself again on a pseudo-terminal, where it panics in mid-frame.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if std::env::var_os(ON_A_TERMINAL).is_some() {
            let mut terminal = Terminal::take().unwrap();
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
