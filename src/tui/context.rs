//! What every screen shares: settings, progress, and ways to reach outside the window.

use std::sync::mpsc;

use jiff::civil::Date;

use super::event::Event;
use super::keymap::Keymap;
use super::theme::{Abilities, Theme};
use crate::game::Origin;
use crate::game::arcade::Arcade;
use crate::store::settings::{Settings, ThemeName};
use crate::store::{ConfigFile, Folders, Store, shown};

pub struct Context {
    pub settings: Settings,
    pub theme: Theme,
    pub keymap: Keymap,
    pub store: Store,
    pub config: Option<ConfigFile>,
    pub events: mpsc::Sender<Event>,
    /// Trouble that the player has yet to be told of.
    pub notices: Vec<String>,
    /// Text on its way to the terminal's clipboard.
    pub to_copy: Option<String>,
    /// The puzzle that was open last, so that a list can follow the player through it.
    pub last_origin: Option<Origin>,
    /// An arcade game that was left unfinished, with its name among the high scores.
    pub parked_arcade: Option<(Arcade, u64)>,
    /// The date and a fresh seed. Tests give their own.
    pub today: fn() -> Date,
    pub fresh_seed: fn() -> u64,
    abilities: Abilities,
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
        let (mut settings, mut notices) = config.as_ref().map(ConfigFile::read).unwrap_or_default();
        if abilities.no_color {
            settings.theme = ThemeName::Auto;
        }
        flags(&mut settings);
        let (keymap, faults) = Keymap::new(&settings.keys);
        let file = config.as_ref().map(ConfigFile::shown).unwrap_or_default();
        notices.extend(faults.iter().map(|fault| format!("{file}: {fault}")));
        let reports = events.clone();
        let report = move |trouble| drop(reports.send(Event::Notice(trouble)));
        Context {
            theme: Theme::new(&settings, abilities),
            store: Store::open(folders.map(|folders| folders.data), report),
            settings,
            keymap,
            config,
            events,
            notices,
            to_copy: None,
            last_origin: None,
            parked_arcade: None,
            today: || jiff::ZonedDateTime::now().date(),
            // Short enough to pass on by word of mouth.
            fresh_seed: || jiff::Timestamp::now().as_microsecond().unsigned_abs() % 1_000_000,
            abilities,
        }
    }

    /// Moves a setting to its next value, or to the one before, and keeps it for later runs.
    pub fn step_setting(&mut self, name: &str, forwards: bool) {
        let Some(choice) = self.settings.choice(name) else { return };
        let count = choice.names().len();
        choice.choose((choice.chosen() + if forwards { 1 } else { count - 1 }) % count);
        let value = choice.to_toml();
        self.theme = Theme::new(&self.settings, self.abilities);
        let Some(config) = &self.config else { return };
        match config.write(name, value) {
            Ok(None) => {}
            Ok(Some(aside)) => {
                self.notices.push(format!("The broken config was set aside as {}", shown(&aside)))
            }
            Err(error) => {
                self.notices.push(format!(
                    "Can't write {}: {error}. Settings last until you quit.",
                    config.shown()
                ));
                self.config = None;
            }
        }
    }
}
