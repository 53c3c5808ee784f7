//! `riser daily`.

use anyhow::ensure;
use jiff::civil::Date;

use super::setting_flags::SettingFlags;
use crate::generator::{PuzzleKind, daily_kinds};
use crate::store::calendar;
use crate::tui::Start;

/// Play a day's puzzles, which are the same for everyone
#[derive(clap::Args)]
pub struct Args {
    /// Which of them to open. Repair and turn come on alternate days
    #[arg(long, default_value_t = PuzzleKind::Logic, ignore_case = true)]
    kind: PuzzleKind,
    /// An earlier day, which leaves your streak as it is [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<Date>,
}

fn date(text: &str) -> Result<Date, &'static str> {
    Date::strptime("%Y-%m-%d", text)
        .ok()
        .filter(|date| date.year() >= 1000)
        .ok_or("it must be a day of the calendar, as in 2026-12-25")
}

pub fn run(&Args { kind, date }: &Args, settings: &SettingFlags) -> anyhow::Result<()> {
    let today = calendar::today();
    let date = date.unwrap_or(today);
    ensure!(date <= today, "--date {date} has not come yet: today is {today}");
    let [first, second, third] = daily_kinds(date);
    ensure!(
        [first, second, third].contains(&kind),
        "{date} has no {kind} puzzle: it has {first}, {second} and {third}. Repair and turn \
         come on alternate days"
    );
    settings.open(Start::Daily(date, kind), Vec::new())
}
