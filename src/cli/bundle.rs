//! `riser bundle`: levels as one pack file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::messages;
use super::output::{self, cannot_write};
use crate::formats::{self, Contents, pack, text};
use crate::game::{Pack, PackEntry};
use crate::rules::{GivenPipes, Level};
use crate::store::{folder, shown};
use crate::words::counted;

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
    text::check_length("it", typed, text::LONGEST_NAME).map(|()| text::clean(typed))
}

struct Bundle<'a> {
    output: &'a Path,
    writer: pack::Writer,
    /// The title and the words of each folder and pack that has gone in.
    descriptions: Vec<(String, String)>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut bundle =
        Bundle { output: &args.output, writer: pack::Writer::default(), descriptions: Vec::new() };
    args.paths.iter().try_for_each(|path| bundle.add_path(path))?;
    let Bundle { writer, descriptions, .. } = bundle;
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
    let Some(path) = path else { return Ok(io::stdout().write_all(file.as_bytes())?) };
    output::write(path, &file)?;
    messages::note(&format!(
        "wrote {} to {}, as \"{title}\"",
        counted(count, "level"),
        shown(path)
    ));
    Ok(())
}

impl Bundle<'_> {
    fn add_path(&mut self, path: &Path) -> anyhow::Result<()> {
        if path.is_dir() {
            let Pack { title, about, .. } = folder::description(path)?;
            self.descriptions.push((title, about));
        }
        for file in folder::files_under(path).with_context(|| shown(path))? {
            let loaded = formats::load(&file)?;
            let is_input = output::file(Some(self.output))
                .map_or(Ok(()), |output| output::protect(&loaded, output));
            match &loaded.contents {
                // The pack's last edition lies among its levels.
                Contents::Pack(_) if is_input.is_err() && path.is_dir() => continue,
                Contents::Pack(pack) => {
                    if let Some((number, error)) = pack.left_out.first() {
                        bail!("{}: level {number}: {error}", shown(&file));
                    }
                    let description = (pack.title.clone(), pack.about.clone());
                    self.descriptions.extend((!pack.title.is_empty()).then_some(description));
                }
                Contents::Level { .. } | Contents::Boards(_) => {}
            }
            is_input?;
            messages::warn(&loaded.warnings);
            for entry in &Pack::of_file(loaded, GivenPipes::Keep).entries {
                self.writer
                    .add(&level_of(entry))
                    .context("the pack")
                    .with_context(|| cannot_write(self.output))?;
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
