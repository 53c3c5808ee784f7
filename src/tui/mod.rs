//! The game on a terminal. It shows the rules and holds none of them.

mod app;
mod cast;
mod context;
mod glyphs;
mod input;
mod job;
mod page;
mod screen;
mod screens;
mod stack;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;

use anyhow::{Context as _, ensure};

use self::app::App;
pub use self::cast::{asciicast, is_asciicast};
use self::context::Context;
pub use self::input::Keymap;
use self::input::{Action, Binding, Input, Target};
use self::job::Job;
use self::page::Page;
use self::screen::{Attention, Nav, Screen, Status};
pub use self::screens::Start;
use self::terminal::{Abilities, Event, Exit};
use self::theme::Theme;
use crate::store::settings::Settings;
use crate::store::{Folders, calendar};

/// Plays until the player quits. `warnings` are shown on the first screen, and `flags` overrides
/// the config file.
pub fn run(
    start: Start,
    warnings: Vec<String>,
    flags: impl FnOnce(&mut Settings),
) -> anyhow::Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the game needs a terminal, and standard output is not one (`riser score` and `riser \
         solve` print plain text)"
    );
    let (sender, events) = mpsc::channel();
    let abilities = Abilities::detect(|name| std::env::var(name).ok());
    let context = Context::new(Folders::of_user(), abilities, flags, sender);
    warnings.into_iter().chain(calendar::warning()).for_each(|warning| context.notify(warning));
    let mut app = App::new(context, start);
    let exit = terminal::run(&mut app, &events);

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
        Exit::Signalled(signal) => Ok(terminal::end_as_signalled(signal)?),
    }
}
