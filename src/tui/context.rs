//! What every screen shares: settings, progress, and ways to reach outside the window.

use std::rc::Rc;
use std::sync::mpsc;
use std::time::Instant;

use jiff::civil::Date;

use super::terminal::clipboard;
use super::theme::{self, Palette};
use super::widgets::board::ChosenLabels;
use super::{Abilities, Event, Keymap, Theme};
use crate::formats::text::escape;
use crate::game::play::Progress;
use crate::store::settings::{Setting, Settings};
use crate::store::{ConfigFile, Folders, Store, calendar, shown};

pub struct Context {
    pub settings: Settings,
    pub theme: Theme,
    own_colours: Palette,
    pub keymap: Keymap,
    pub labels: ChosenLabels,
    pub progress: Rc<Progress>,
    pub store: Rc<Store>,
    pub config: Option<ConfigFile>,
    pub events: mpsc::Sender<Event>,
    /// The date, the time, a fresh seed and the clipboard. Tests give their own.
    pub today: fn() -> Date,
    pub now: fn() -> Instant,
    pub fresh_seed: fn() -> u64,
    pub clipboard: fn(&str) -> bool,
    pub abilities: Abilities,
}

impl Context {
    /// `flags` has the last word on the settings.
    pub fn new(
        folders: Option<Folders>,
        abilities: Abilities,
        flags: impl FnOnce(&mut Settings),
        events: mpsc::Sender<Event>,
    ) -> Context {
        let config = folders.as_ref().map(|folders| ConfigFile::in_folder(&folders.config));

        // With the mouse on, GNU screen keeps Esc until the next key.
        let usual = Settings { mouse: !abilities.is_gnu_screen, ..Settings::default() };
        let (mut settings, mut notices) = match &config {
            Some(config) => config.read(usual),
            None => (usual, Vec::new()),
        };
        let own_colours = config.as_ref().map(ConfigFile::theme_file).and_then(|file| {
            let told = |error| escape(&format!("{} is not used: {error}", shown(&file)));
            theme::read(&file).map_err(|error| notices.push(told(error))).ok()
        });
        let own_colours = own_colours.unwrap_or_default();
        flags(&mut settings);
        let (keymap, faults) = Keymap::new(&settings.keys);
        let file = config.as_ref().map(ConfigFile::shown).unwrap_or_default();
        notices.extend(faults.iter().map(|fault| format!("{file}: {fault}")));
        let reports = events.clone();
        let report = move |trouble| drop(reports.send(Event::Notice(trouble)));
        notices.into_iter().for_each(&report);
        let store = Rc::new(Store::open(folders.map(|folders| folders.data), report));
        Context {
            theme: Theme::with_own(&settings, abilities, &own_colours),
            own_colours,
            progress: Rc::new(Progress::kept_in(store.clone())),
            store,
            settings,
            keymap,
            labels: ChosenLabels::default(),
            config,
            events,
            today: calendar::today,
            now: Instant::now,
            // Short enough to pass on by word of mouth.
            fresh_seed: || jiff::Timestamp::now().as_microsecond().unsigned_abs() % 1_000_000,
            clipboard: clipboard::copy,
            abilities,
        }
    }

    /// Tells the player of trouble that belongs to no screen.
    pub fn notify(&self, notice: impl Into<String>) {
        self.send(Event::Notice(notice.into()));
    }

    /// Asks the terminal, which never says whether it has.
    pub fn copy(&self, text: &str) {
        self.send(Event::Copy(text.to_owned()));
    }

    fn send(&self, event: Event) {
        // The loop holds the other end for as long as there is anyone to tell.
        let _ = self.events.send(event);
    }

    /// Moves a setting to its next value, or to the one before, and keeps it for later runs.
    pub fn step_setting(&mut self, setting: Setting, forwards: bool) {
        let choice = self.settings.get_mut(setting);
        let count = choice.values().len();
        choice.choose((choice.chosen() + if forwards { 1 } else { count - 1 }) % count);
        let value = choice.to_toml();
        self.theme = Theme::with_own(&self.settings, self.abilities, &self.own_colours);
        if let Some(config) = &self.config {
            self.store.save_setting(config, setting.key(), value);
        }
    }
}
