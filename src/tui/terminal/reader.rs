//! Reading the terminal. On Unix, `decoder` makes events of its bytes. Everywhere, `timing` then
//! undoes what only the gaps between keys can show.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use super::{Event, timing};

/// Reads the terminal on a thread that is never joined, since a read can't be called off.
pub fn forward(events: Sender<Event>) -> io::Result<()> {
    let keys = native::keys()?;
    thread::spawn(move || {
        timing::pass_on(timing::with_codes_as_pastes(keys), |event| {
            // The loop holds the other end for as long as there is anyone to tell.
            let _ = events.send(Event::Terminal(event));
        });
        let _ = events.send(Event::Closed);
    });
    Ok(())
}

/// crossterm's own reader takes a split escape sequence for keys, and blocks on an unknown one.
#[cfg(unix)]
mod native {
    use std::collections::VecDeque;
    use std::fs::File;
    use std::io::{self, ErrorKind, IsTerminal, Read};
    use std::os::fd::AsFd;
    use std::sync::mpsc;
    use std::thread;
    use std::time::Duration;

    use terminput::Event;

    use crate::tui::terminal::decoder;
    use crate::tui::terminal::stream::Stream;

    pub fn keys() -> io::Result<Stream<Event>> {
        let mut terminal = if io::stdin().is_terminal() {
            File::from(io::stdin().as_fd().try_clone_to_owned()?)
        } else {
            File::open("/dev/tty")?
        };
        // A thread and not `poll`, which on macOS does not work on terminals.
        let (sender, reads) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            loop {
                match terminal.read(&mut buffer).map_err(|error| error.kind()) {
                    Err(ErrorKind::Interrupted | ErrorKind::WouldBlock) => {
                        thread::sleep(Duration::from_millis(10));
                    }
                    Ok(length @ 1..) if sender.send(buffer[..length].to_vec()).is_ok() => {}
                    _ => return,
                }
            }
        });
        let mut read = VecDeque::new();
        let bytes = Stream::new(move |patience| {
            if read.is_empty() {
                read = reads.recv_timeout(patience).ok()?.into();
            }
            read.pop_front()
        });
        let is_remote = std::env::var_os("SSH_CONNECTION").is_some();
        Ok(decoder::decode(
            bytes,
            if is_remote { decoder::REMOTE_ESC_WAIT } else { decoder::ESC_WAIT },
        ))
    }
}

#[cfg(not(unix))]
mod native {
    use std::io;

    use crossterm::event::{Event, MouseEventKind, poll, read};

    use crate::tui::terminal::stream::{FOREVER, Stream};

    pub fn keys() -> io::Result<Stream<terminput::Event>> {
        Ok(Stream::new(|patience| {
            while patience == FOREVER || poll(patience).ok()? {
                match read().ok()? {
                    Event::Key(key) if key.is_release() => {}
                    Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
                    event => {
                        if let Ok(event) = terminput_crossterm::to_terminput(event) {
                            return Some(event);
                        }
                    }
                }
            }
            None
        }))
    }
}
