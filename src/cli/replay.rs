//! `riser replay`: on the screen, or into a file.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::board_args::BoardArgs;
use super::messages::{self, exit_with_usage};
use super::output;
use super::picture_args::MomentArgs;
use super::setting_flags::SettingFlags;
use crate::formats::{self, svg};
use crate::game::library::Pack;
use crate::store::settings::{Setting, Settings, ThemeName};
use crate::store::user_file::NewContents;
use crate::tui::{self, Start};

/// Step through a judge board as given, or a level's solution
#[derive(clap::Args)]
pub struct Args {
    /// A level, a pack, a judge file or a share code; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    /// Write the run to OUT.svg as a moving picture, or to OUT.cast as an asciicast. With --tick or
    /// --labels, an SVG is a still
    #[arg(long, value_name = "OUT", value_parser = export, value_hint = clap::ValueHint::FilePath)]
    export: Option<Export>,

    #[command(flatten)]
    moment: MomentArgs,
}

#[derive(Clone)]
enum Export {
    Svg(PathBuf),
    Asciicast(PathBuf),
}

impl Export {
    /// Not the config file's, so that a command makes the same picture on every machine.
    fn settings(&self, flags: &SettingFlags, moment: MomentArgs) -> Settings {
        use Setting::{Colors, Glyphs, Pace, ReducedMotion, Theme};
        let mut settings = Settings::default();
        flags.apply(&mut settings);
        let is_drawn =
            matches!(settings.theme, ThemeName::Auto | ThemeName::Dark | ThemeName::Light);
        match self {
            Export::Asciicast(_) if moment.is_given() => {
                exit_with_usage("an asciicast takes no --tick or --labels")
            }
            Export::Asciicast(_) => {
                flags.allow_only(&[Theme, Colors, Glyphs, Pace, ReducedMotion], "an asciicast")
            }
            Export::Svg(_) if !is_drawn => exit_with_usage("an SVG's --theme is dark or light"),
            Export::Svg(_) if moment.is_given() => flags.allow_only(&[Theme], "a still"),
            Export::Svg(_) => flags.allow_only(&[Theme, Pace], "an SVG"),
        }
        settings
    }
}

fn export(path: &str) -> Result<Export, &'static str> {
    match Path::new(path).extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Export::Svg(path.into())),
        Some(extension) if extension == "cast" => Ok(Export::Asciicast(path.into())),
        _ => Err("the name must end in .svg or .cast"),
    }
}

pub fn run(args: Args, flags: &SettingFlags) -> anyhow::Result<()> {
    let settings =
        args.export.as_ref().map(|to| to.settings(flags, args.moment)).unwrap_or_default();
    let pack = Pack::of_file(formats::load(&args.file)?, args.board.pipes());
    let index = args.board.choose(&pack)?;
    let entry = &pack.entries[index];
    let laid = &entry.showing().with_context(|| {
        format!("{}: it has no solution to replay; `riser solve` can find one", pack.title)
    })?;
    let (path, contents) = match args.export {
        None => {
            let MomentArgs { tick, labels } = args.moment;
            let tick = if tick.is_some() { args.moment.tick_of([laid])? } else { 0 };
            return flags.open(Start::Replay { pack, entry: index, tick, labels }, Vec::new());
        }
        Some(Export::Svg(path)) => {
            let palette = if settings.theme == ThemeName::Light { &svg::LIGHT } else { &svg::DARK };
            let level = &entry.puzzle().level;
            let subject = svg::Subject {
                name: &level.name,
                fixed: &level.board,
                before_changes: level.before_changes(),
                laid,
            };
            let text = if args.moment.is_given() {
                svg::still(subject, args.moment.tick_of([laid])?, args.moment.labels, palette)
            } else {
                svg::write(subject, svg::Style { palette, speed: settings.pace.speed() })
            };
            (path, NewContents::Export(text, svg::is_export))
        }
        Some(Export::Asciicast(path)) => {
            let text = tui::asciicast(&entry.puzzle(), laid, &settings);
            (path, NewContents::Export(text, tui::is_asciicast))
        }
    };
    args.board.refuse_bad_boards(&pack)?;
    messages::warn(&pack.warnings);
    args.board.mention_choice(&pack);
    output::write(&path, &contents)
}
