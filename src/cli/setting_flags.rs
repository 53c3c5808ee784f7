//! The flags that override the config file for one run of the game: one for each [`Setting`].

use clap::{Arg, ArgMatches};

use super::messages::exit_with_usage;
use crate::store::settings::{Setting, Settings};
use crate::tui::{self, Start};

/// Each flag that was given, with the index of its value. The later holds.
pub struct SettingFlags(Vec<(Setting, usize)>);

fn flag(setting: Setting) -> String {
    setting.key().replace('_', "-")
}

pub fn arg(setting: Setting) -> Arg {
    let arg = Arg::new(setting.key())
        .long(flag(setting))
        .value_name("VALUE")
        .value_parser(Settings::default().get(setting).values())
        .ignore_case(true)
        .help(setting.about().trim_end_matches('.'))
        .help_heading("Settings for this run");
    match setting {
        // It is a switch, which a file's name may follow.
        Setting::ReducedMotion => {
            arg.num_args(0..=1).require_equals(true).default_missing_value("on")
        }
        _ => arg,
    }
}

impl SettingFlags {
    /// They may stand before a command or after it.
    pub fn given_in(riser: &ArgMatches) -> SettingFlags {
        let given = |matches: &ArgMatches, setting: Setting| {
            let value: &String = matches.try_get_one(setting.key()).ok()??;
            Some((setting, Settings::default().get(setting).index_of(value)?))
        };
        let places = [riser].into_iter().chain(riser.subcommand().map(|(_, command)| command));
        let flags =
            places.flat_map(|it| Setting::ALL.iter().filter_map(move |&one| given(it, one)));
        SettingFlags(flags.collect())
    }

    /// Refuses any flag that `what` has no use for.
    pub fn allow_only(&self, used: &[Setting], what: &str) {
        if let Some(&(setting, _)) = self.0.iter().find(|(setting, _)| !used.contains(setting)) {
            exit_with_usage(&format!("{what} takes no --{}", flag(setting)));
        }
    }

    pub fn apply(&self, settings: &mut Settings) {
        self.0.iter().for_each(|&(setting, value)| settings.get_mut(setting).choose(value));
    }

    pub fn open(&self, start: Start, warnings: Vec<String>) -> anyhow::Result<()> {
        tui::run(start, warnings, |settings| self.apply(settings))
    }
}
