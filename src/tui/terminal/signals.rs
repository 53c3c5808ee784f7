//! Signals and job control, which only Unix has.

pub use self::native::{can_stop, end_as_signalled, stop, watch};

#[cfg(unix)]
mod native {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use rustix::process::{self, Signal};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;

    use crate::tui::Event;

    /// Sends signals down the channel.
    pub fn watch(events: &Sender<Event>) -> io::Result<()> {
        let mut signals =
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
        let signalled = events.clone();
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                signalled.send(match signal {
                    SIGTSTP => Event::Suspend,
                    SIGCONT => Event::Resume,
                    // The size is asked for when the frame is drawn.
                    SIGWINCH => Event::Terminal(terminput::Event::Resize { rows: 0, cols: 0 }),
                    _ => Event::Terminate(signal),
                })
            })
        });
        Ok(())
    }

    /// Whether a shell is there to start the game again. One would have given it a group of its
    /// own.
    pub fn can_stop() -> bool {
        process::getsid(None) != Ok(process::getpgrp())
    }

    /// Stops the job, as Ctrl-Z would. [`Event::Resume`] comes when it goes on.
    pub fn stop() -> io::Result<()> {
        // The whole job, or a shell would go on waiting for a script that started the game.
        if rustix::termios::tcgetpgrp(io::stdout()) == Ok(process::getpgrp()) {
            Ok(process::kill_current_process_group(Signal::STOP)?)
        } else {
            Ok(process::kill_process(process::getpid(), Signal::STOP)?)
        }
    }

    /// Ends the process so that its parent sees which signal did it.
    pub fn end_as_signalled(signal: i32) -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(signal)
    }
}

#[cfg(not(unix))]
mod native {
    use std::io;
    use std::sync::mpsc::Sender;

    use crate::tui::Event;

    pub fn watch(_: &Sender<Event>) -> io::Result<()> {
        Ok(())
    }

    pub fn can_stop() -> bool {
        false
    }

    pub fn stop() -> io::Result<()> {
        Ok(())
    }

    pub fn end_as_signalled(_: i32) -> io::Result<()> {
        Ok(())
    }
}
