//! `riser bundle`: levels as one pack file.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::messages;
use super::output::{self, cannot_write};
use super::status_line::StatusLine;
use crate::formats::{self, Contents, check_length, pack, text};
use crate::game::library::{Pack, PackEntry};
use crate::game::{unconfirmed_par, wrong_par};
use crate::rules::{GivenPipes, Level, Solution};
use crate::solver;
use crate::store::{folder, shown, user_file};
use crate::words::counted;

const TIME_PER_LEVEL: Duration = Duration::from_secs(1);
const TIME_IN_ALL: Duration = Duration::from_secs(10);

/// Write levels and folders of levels as one pack file, in that order
///
/// The title and a few words come from the first folder's about.txt, or from the first pack.
#[derive(clap::Args)]
pub struct Args {
    /// Levels, packs, judge files, share codes and folders, with the folders inside them
    #[arg(required = true, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// What the pack is called [default: its folder's title, or else the name of OUT]
    #[arg(long, value_name = "TEXT", value_parser = title)]
    title: Option<String>,

    /// The pack file to write; - is standard output
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    output: PathBuf,
}

fn title(typed: &str) -> Result<String, formats::Error> {
    check_length("it", typed, text::LONGEST_NAME).map(|()| text::clean(typed))
}

#[derive(Default)]
struct Bundle {
    writer: pack::Writer,
    /// The title and the words of each folder and pack that has gone in.
    descriptions: Vec<(String, String)>,
    /// Each with where it came from.
    levels: Vec<(String, Level)>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut bundle = Bundle::default();
    args.paths.iter().try_for_each(|path| bundle.add_path(path, &args.output))?;
    let Bundle { writer, descriptions, levels } = bundle;
    ensure!(
        writer.count() > 0,
        "there is no level to bundle, beside those in {}",
        shown(&args.output)
    );

    let (path, count) = (output::file(Some(&args.output)), writer.count());
    let name = path.and_then(Path::file_stem).map(|name| text::clean(&name.to_string_lossy()));
    let title = args
        .title
        .clone()
        .or_else(|| Some(descriptions.first()?.0.clone()))
        .or(name)
        .unwrap_or_default();
    let mut described = descriptions.iter().filter(|(_, about)| !about.is_empty());
    let about = described.next().map_or("", |(_, about)| about);
    let file = writer.finish(&title, about).context("the pack")?;
    for (title, _) in described {
        messages::note(&format!("left out, as a pack has one text of its own: that of {title}"));
    }
    name_faults(&levels);
    let Some(path) = path else { return Ok(io::stdout().write_all(file.as_bytes())?) };
    output::write_text(path, file)?;
    messages::note(&format!(
        "wrote {} to {}, as \"{title}\"",
        counted(count, "level"),
        shown(path)
    ));
    Ok(())
}

/// Warns of each level that a short search finds to have a wrong par, or no route.
fn name_faults(levels: &[(String, Level)]) {
    let (start, status) = (Instant::now(), StatusLine::new());
    let (mut warnings, mut unsettled) = (Vec::new(), 0);
    for ((place, level), number) in levels.iter().zip(1..) {
        status.show(|| format!("Checking level {number} of {}.", levels.len()));
        let Some(left) = TIME_IN_ALL.checked_sub(start.elapsed()) else {
            unsettled += 1;
            continue;
        };
        let (deadline, is_enough) = (Instant::now() + left.min(TIME_PER_LEVEL), Cell::new(false));
        let result = solver::solve(
            level,
            &|| is_enough.get() || Instant::now() >= deadline,
            &mut |result| {
                is_enough.set(result.best.as_ref().map(Solution::score) > level.par);
            },
        );
        let no_route =
            (result.proven && result.best.is_none()).then(|| "there is no route".to_owned());
        match wrong_par(level, &result).or(no_route).or_else(|| unconfirmed_par(level, &result)) {
            Some(fault) => warnings.push(format!("{place}: {fault}")),
            None => unsettled += usize::from(result.best.is_none()),
        }
    }
    drop(status);
    messages::warn(&warnings);
    if unsettled > 0 {
        let levels = counted(unsettled, "level");
        messages::note(&format!("there was no time to check {levels}; `riser check` takes longer"));
    }
}

impl Bundle {
    fn add_path(&mut self, path: &Path, output: &Path) -> anyhow::Result<()> {
        if path.is_dir() {
            let Pack { title, about, .. } = folder::description(path)?;
            self.descriptions.push((title, about));
        }
        for file in folder::files_under(path).with_context(|| shown(path))? {
            let loaded = formats::load(&file)?;
            let is_output =
                output::file(Some(output)).is_some_and(|it| user_file::is_same(it, &file));
            if let Some((number, error)) = loaded.left_out.first().filter(|_| !is_output) {
                bail!("{}: level {number}: {error}", shown(&file));
            }
            match &loaded.contents {
                // The pack's last edition lies among its levels.
                Contents::Pack(_) if is_output && path.is_dir() => continue,
                _ if is_output => bail!("{}: it is the input", cannot_write(&file)),
                Contents::Pack(pack) => {
                    let description = (pack.title.clone(), pack.about.clone());
                    self.descriptions.extend((!pack.title.is_empty()).then_some(description));
                }
                Contents::Level { .. } | Contents::Boards(_) => {}
            }
            messages::warn(&loaded.warnings);
            let pack = Pack::of_file(loaded, GivenPipes::Keep);
            for (entry, number) in pack.entries.iter().zip(1..) {
                let level = level_of(entry);
                self.writer
                    .add(&level)
                    .context("the pack")
                    .with_context(|| cannot_write(output))?;
                let case = if pack.entries.len() > 1 {
                    format!(", {} {number}", pack.noun())
                } else {
                    String::new()
                };
                self.levels.push((shown(&file) + &case, level));
            }
        }
        Ok(())
    }
}

/// A judge board's pipes are where play starts, and those of a share code are its solution.
fn level_of(entry: &PackEntry) -> Level {
    let puzzle = entry.puzzle();
    let pipes = Some(puzzle.start.clone()).filter(|start| start != puzzle.level.start());
    match (entry.judge_board(), pipes) {
        (_, None) => puzzle.level.clone(),
        (Some(_), start) => Level { start, ..puzzle.level.clone() },
        (None, solution) => Level { solution, ..puzzle.level.clone() },
    }
}
