//! The real binary on a pseudo-terminal, and the screen that it draws there.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, fixture};

/// Only a hung game takes this long.
const PATIENCE: Duration = Duration::from_secs(30);
const KEY_GAP: Duration = Duration::from_millis(150);

pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const END: &str = "\x1b[F";
pub const ESC: &str = "\x1b";

pub struct Pty {
    pub parser: vt100::Parser,
    /// Every byte that has been read so far.
    pub output: Vec<u8>,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    is_after_esc: bool,
}

/// `script` for `sh`, in the folder of the judge fixtures, with `riser` on the path.
pub fn command(home: &Path, script: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new("/bin/sh");
    command.args(["-c", script]);
    command.cwd(fixture("judge"));
    command.env_clear();
    command.env("HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("PATH", format!("{}:/usr/bin:/bin", Path::new(BINARY).parent().unwrap().display()));
    command
}

/// Polls until `ready` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

impl Pty {
    pub fn start(home: &Path, script: &str) -> Pty {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pair.slave.spawn_command(command(home, script)).unwrap();
        let (mut screen, (sender, chunks)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Pty {
            parser,
            output: Vec::new(),
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            chunks,
            is_after_esc: false,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Pty {
        // Any sooner, Enter would seem to be held down, and a key after Esc to have Alt.
        for part in keys.split_inclusive('\r') {
            thread::sleep(if part == "\r" || self.is_after_esc { KEY_GAP } else { Duration::ZERO });
            self.keyboard.write_all(part.as_bytes()).unwrap();
            self.is_after_esc = part == ESC;
        }
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Pty {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self.parser
            .screen_mut()
            .set_size(rows.max(2).try_into().unwrap(), cols.max(2).try_into().unwrap());
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Pty {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Takes in one more piece of output, if there is any within `time`.
    pub fn read(&mut self, time: Duration) -> bool {
        self.chunks.recv_timeout(time).is_ok_and(|chunk| {
            self.parser.process(&chunk);
            self.output.extend(chunk);
            true
        })
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, seen: impl Fn(&Pty) -> bool) -> &mut Pty {
        let deadline = Instant::now() + PATIENCE;
        while !seen(self) {
            let more = Instant::now() < deadline && self.read(PATIENCE);
            assert!(more, "never saw {what:?} in\n{}", self.parser.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Pty {
        self.until(text, |pty| pty.parser.screen().contents().contains(text))
    }

    pub fn last_line(&self) -> String {
        self.parser.screen().contents().trim_end().lines().last().unwrap_or_default().to_owned()
    }

    pub fn wrote(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }

    pub fn has_inverse(&self) -> bool {
        let screen = self.parser.screen();
        let mut cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
        cells.any(|cell| cell.inverse())
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        let status = eventually("the game end", || self.child.try_wait().unwrap());
        while self.read(PATIENCE) {}
        status
    }

    /// Whether the terminal is as a shell expects it.
    pub fn is_whole(&self) -> bool {
        let screen = self.parser.screen();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || has_mouse)
            && modes.contains("ICANON")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
