//! The flags that override the config file for one run of the game.

use crate::store::settings::{Colors, Glyphs, Pace, Settings, ThemeName};
use crate::tui::{self, Start};

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Settings for this run", about = None, long_about = None)]
pub struct SettingFlags {
    /// The colours of the game
    #[arg(long)]
    pub theme: Option<ThemeName>,

    /// How many colours the terminal can show
    #[arg(long, value_name = "DEPTH")]
    colors: Option<Colors>,

    /// The characters to draw with
    #[arg(long)]
    glyphs: Option<Glyphs>,

    /// How fast the water runs in a level or a replay
    #[arg(long)]
    pub pace: Option<Pace>,

    /// Move the water a whole cell at a time, with no splashes
    #[arg(long, value_name = "on|off", num_args = 0..=1, require_equals = true, default_missing_value = "on", value_parser = switch(), hide_possible_values = true)]
    reduced_motion: Option<bool>,

    /// Show where the water would go while you build
    #[arg(long, value_name = "on|off", value_parser = switch(), hide_possible_values = true)]
    preview: Option<bool>,

    /// Use the mouse
    #[arg(long, value_name = "on|off", value_parser = switch(), hide_possible_values = true)]
    mouse: Option<bool>,

    /// Say in words what the cell under the cursor holds, for screen readers
    #[arg(long, value_name = "on|off", value_parser = switch(), hide_possible_values = true)]
    describe: Option<bool>,
}

fn switch() -> clap::builder::BoolishValueParser {
    clap::builder::BoolishValueParser::new()
}

impl SettingFlags {
    /// These flags, and where one is left out, `other`'s: they may stand before a command or after it.
    pub fn or(self, other: SettingFlags) -> SettingFlags {
        SettingFlags {
            theme: self.theme.or(other.theme),
            colors: self.colors.or(other.colors),
            glyphs: self.glyphs.or(other.glyphs),
            pace: self.pace.or(other.pace),
            reduced_motion: self.reduced_motion.or(other.reduced_motion),
            preview: self.preview.or(other.preview),
            mouse: self.mouse.or(other.mouse),
            describe: self.describe.or(other.describe),
        }
    }

    /// Exits as on bad usage if a flag is given that `what` has no use for.
    pub fn allow_only(self, honoured: &[&str], what: &str) {
        let flags = [
            ("--theme", self.theme.is_some()),
            ("--colors", self.colors.is_some()),
            ("--glyphs", self.glyphs.is_some()),
            ("--pace", self.pace.is_some()),
            ("--reduced-motion", self.reduced_motion.is_some()),
            ("--preview", self.preview.is_some()),
            ("--mouse", self.mouse.is_some()),
            ("--describe", self.describe.is_some()),
        ];
        if let Some((flag, _)) =
            flags.iter().find(|(flag, given)| *given && !honoured.contains(flag))
        {
            super::messages::exit_with_usage(&format!("{flag} does not apply to {what}"));
        }
    }

    pub fn apply(self, settings: &mut Settings) {
        settings.theme = self.theme.unwrap_or(settings.theme);
        settings.colors = self.colors.unwrap_or(settings.colors);
        settings.glyphs = self.glyphs.unwrap_or(settings.glyphs);
        settings.pace = self.pace.unwrap_or(settings.pace);
        settings.reduced_motion = self.reduced_motion.unwrap_or(settings.reduced_motion);
        settings.preview = self.preview.unwrap_or(settings.preview);
        settings.mouse = self.mouse.unwrap_or(settings.mouse);
        settings.describe = self.describe.unwrap_or(settings.describe);
    }

    pub fn open(self, start: Start, warnings: Vec<String>) -> anyhow::Result<()> {
        tui::run(start, warnings, |settings| self.apply(settings))
    }
}
