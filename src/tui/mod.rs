//! The game on a terminal. It shows the rules and holds none of them.

mod abilities;
mod action;
mod app;
mod areas;
mod canvas;
mod cast;
mod clipboard;
mod context;
mod event;
mod event_loop;
mod input;
mod job;
mod keymap;
mod page_layout;
mod painter;
mod platform;
mod reply;
mod screen;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod typed_path;
mod widgets;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;

use anyhow::{Context as _, bail, ensure};

use self::abilities::Abilities;
use self::app::App;
pub use self::cast::asciicast;
use self::context::Context;
use self::event::Event;
use self::event_loop::Exit;
pub use self::keymap::Keymap;
pub use self::screens::Start;
use crate::store::Folders;
use crate::store::settings::Settings;

/// Plays until the player quits. `warnings` are shown on the first screen, and `flags` overrides
/// the config file.
pub fn run(
    start: Start,
    warnings: Vec<String>,
    flags: impl FnOnce(&mut Settings),
) -> anyhow::Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the game needs a terminal, and standard output is not one (`riser score` and `riser solve` print plain text)"
    );
    let (sender, events) = mpsc::channel();
    let abilities = Abilities::detect(|name| std::env::var(name).ok());
    let context = Context::new(Folders::of_user(), abilities, flags, sender);
    warnings.into_iter().for_each(|warning| context.notify(warning));
    let screens = start.screens(&context);
    let mut app = App::new(context, screens);
    let exit = event_loop::run(&mut app, &events);

    // Said again where they can be read at leisure, with any from the last writes.
    let notices = app.finish();
    let late = events
        .try_iter()
        .filter_map(|event| if let Event::Notice(notice) = event { Some(notice) } else { None });
    for notice in notices.into_iter().chain(late) {
        let _ = writeln!(io::stderr(), "riser: warning: {notice}");
    }
    match exit.context("the terminal failed")? {
        Exit::Quit => Ok(()),
        Exit::Signalled(signal) => Ok(platform::end_as_signalled(signal)?),
        Exit::Panicked => bail!("the game stopped on the fault above"),
    }
}
