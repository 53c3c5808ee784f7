//! `riser cases`: test data for the contest problem.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::builder::RangedU64ValueParser;

use super::{messages, output};
use crate::contest;
use crate::formats::judge;
use crate::rules::{Board, Flow};
use crate::store::shown;
use crate::words::counted;

/// Several, so that a program which clears nothing between boards fails.
const BOARDS_PER_FILE: usize = 25;

/// Print a judge file of test data for FZU 1892
///
/// It has deliveries, spills of every cause, ties, streams that meet, and sides from 5 to 50.
/// `riser score` gives its answers.
#[derive(clap::Args)]
pub struct Args {
    /// How many boards, up to 100,000
    #[arg(
        long,
        value_name = "N",
        default_value_t = contest::DEFAULT_COUNT,
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000)
    )]
    count: usize,

    /// Another seed gives other boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Write them with their answers, as the data folder of a Kattis or DOMjudge problem
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let boards = contest::cases(args.count, args.seed);
    match &args.folder {
        Some(folder) => write_folder(folder, &boards),
        None => Ok(io::stdout().write_all(judge::write(&boards)?.as_bytes())?),
    }
}

fn write_folder(folder: &Path, boards: &[Board]) -> anyhow::Result<()> {
    let [sample, secret] = ["sample", "secret"].map(|name| folder.join(name));
    let mut files = Vec::from(pair(&sample, "1", &judge::read_all(contest::SAMPLE.as_bytes())?)?);
    let parts = boards.chunks(BOARDS_PER_FILE);
    // Judges take the files in the order of their names.
    let digits = parts.len().to_string().len().max(2);
    for (part, number) in parts.zip(1..) {
        files.extend(pair(&secret, &format!("{number:0digits$}"), part)?);
    }
    for (path, text) in &files {
        ensure!(
            !path.is_file() || fs::read(path).is_ok_and(|old| old == text.as_bytes()),
            "{} holds other data, so nothing was written; remove it, or name another folder",
            shown(path)
        );
    }
    let others = [&sample, &secret].into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_other_case = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "in") && files.iter().all(|(own, _)| own != path)
    };
    let others: BTreeSet<_> = others.map(|file| file.path()).filter(is_other_case).collect();
    let is_numbered = |path: &&PathBuf| {
        path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().iter().all(u8::is_ascii_digit))
    };
    if let Some(stale) = others.iter().find(is_numbered) {
        bail!(
            "{} is left from other data, so nothing was written; remove it, or name another folder",
            shown(stale)
        );
    }
    for inner in [sample, secret] {
        fs::create_dir_all(&inner).with_context(|| output::cannot_write(&inner))?;
    }
    files.iter().try_for_each(|(path, text)| output::write_text(path, text))?;
    let written = counted(boards.len(), "board");
    messages::note(&format!("{}: wrote the contest's sample and {written}", shown(folder)));
    for other in others {
        messages::note(&format!(
            "{} was there already, and a judge will use it too",
            shown(&other)
        ));
    }
    Ok(())
}

/// The input file and the answer file.
fn pair(folder: &Path, name: &str, boards: &[Board]) -> anyhow::Result<[(PathBuf, String); 2]> {
    let answers = boards.iter().map(|board| format!("{}\n", Flow::run(board).score())).collect();
    let path = |ending| folder.join(name).with_extension(ending);
    Ok([(path("in"), judge::write(boards)?), (path("ans"), answers)])
}
