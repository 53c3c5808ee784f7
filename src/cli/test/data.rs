//! The inputs that a program is tested on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::trial::right_answers;
use crate::cli::messages;
use crate::contest::{self, Answers};
use crate::formats::text::escape;
use crate::formats::{self, Contents};
use crate::rules::Board;
use crate::store::folder;

/// What one run of the program reads.
pub struct Input {
    /// Its file's path, safe to show.
    pub name: Option<String>,
    pub boards: Vec<Board>,
}

pub fn gather(paths: &[PathBuf], seed: u64) -> anyhow::Result<Vec<Input>> {
    if paths.is_empty() {
        return Ok(vec![Input {
            name: None,
            boards: contest::cases(contest::DEFAULT_COUNT, seed),
        }]);
    }
    let mut inputs = Vec::new();
    for path in paths {
        for file in judge_files(path).with_context(|| escape(&path.to_string_lossy()))? {
            inputs.push(read(&file)?);
        }
    }
    Ok(inputs)
}

fn judge_files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = folder::files_under(path)?;
    if path.is_dir() {
        files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("in")));
        ensure!(!files.is_empty(), "it has no .in file");
    }
    Ok(files)
}

fn read(file: &Path) -> anyhow::Result<Input> {
    let (loaded, name) = (formats::load(file)?, escape(&file.to_string_lossy()));
    if let Some((_, fault)) = loaded.left_out.first() {
        bail!("{name}: {fault}");
    }
    messages::warn(&loaded.warnings);
    let Contents::Boards(boards) = loaded.contents else {
        bail!("{name}: it is no judge file; `riser show --format judge` converts it");
    };
    if let Ok(text) = fs::read_to_string(file.with_extension("ans")) {
        let right = right_answers(&boards);
        let answers = Answers::read(&text, &right);
        if answers.count_right(&right) < right.len() {
            messages::warn(&[format!(
                "{name}: its .ans file differs from the rules, which decide"
            )]);
        }
    }
    if let Some(index) = boards.iter().position(|board| !contest::SIDES.contains(&board.width())) {
        let (side, sides) = (boards[index].width(), contest::SIDES);
        messages::warn(&[format!(
            "{name}: board {} has side {side}, and the contest's have {} to {}",
            index + 1,
            sides.start(),
            sides.end()
        )]);
    }
    Ok(Input { name: Some(name), boards })
}
