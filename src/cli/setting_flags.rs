//! The flags that override the config file for one run of the game: one for each [`Setting`].

use clap::{Arg, ArgMatches, Command};

use super::messages;
use crate::store::settings::{Setting, Settings};
use crate::tui::{self, Start};

/// Each flag that was given, with the index of its value. The later holds.
#[derive(Clone, Default)]
pub struct SettingFlags(Vec<(Setting, usize)>);

fn flag(setting: Setting) -> String {
    setting.key().replace('_', "-")
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::ALL.iter().map(|&setting| {
            let arg = Arg::new(setting.key())
                .long(flag(setting))
                .value_name("VALUE")
                .value_parser(Settings::default().get(setting).values())
                .ignore_case(true)
                .help(setting.about().trim_end_matches('.'))
                .help_heading("Settings for this run");
            match setting {
                // It was released as a bare switch, which a file's name may follow.
                Setting::ReducedMotion => {
                    arg.num_args(0..=1).require_equals(true).default_missing_value("on")
                }
                _ => arg,
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        SettingFlags::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<SettingFlags, clap::Error> {
        let given = |&setting: &Setting| {
            let value: &String = matches.get_one(setting.key())?;
            Some((setting, Settings::default().get(setting).index_of(value)?))
        };
        Ok(SettingFlags(Setting::ALL.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        SettingFlags::from_arg_matches(matches).map(|flags| self.0.extend(flags.0))
    }
}

impl SettingFlags {
    /// These flags, and where one is left out, `other`'s: they may stand before a command or after
    /// it.
    pub fn or(self, other: SettingFlags) -> SettingFlags {
        SettingFlags([other.0, self.0].concat())
    }

    /// Warns of each flag that is given, and is not among those that `what` has a use for.
    pub fn warn_unless(&self, is_used: impl Fn(Setting) -> bool, what: &str) {
        for &(setting, _) in self.0.iter().filter(|&&(setting, _)| !is_used(setting)) {
            messages::warn_of_unused(&format!("--{}", flag(setting)), what);
        }
    }

    pub fn apply(&self, settings: &mut Settings) {
        self.0.iter().for_each(|&(setting, value)| settings.get_mut(setting).choose(value));
    }

    pub fn open(&self, start: Start, warnings: Vec<String>) -> anyhow::Result<()> {
        tui::run(start, warnings, |settings| self.apply(settings))
    }
}
