//! Where commands write: files, which must not be their input, and standard output.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::formats::{self, Contents, Loaded};
use crate::rules::Level;
use crate::store::{check_writable, shown, write_atomically};

/// The file that `--output` names, unless it is `-` for standard output.
pub fn file(output: Option<&Path>) -> Option<&Path> {
    output.filter(|&path| path != Path::new("-"))
}

/// Whether `file` holds just what was read. This goes by content, so that it sees through links
/// and redirections.
pub fn is_in_file(contents: &Contents, file: &Path) -> bool {
    let unnamed = |contents: &Contents| match contents.clone() {
        // A level with no name takes that of its file.
        Contents::Level { level, laid } => {
            Contents::Level { level: Box::new(Level { name: String::new(), ..*level }), laid }
        }
        boards => boards,
    };
    file.is_file()
        && formats::load(file).is_ok_and(|theirs| unnamed(&theirs.contents) == unnamed(contents))
}

/// Refuses to write over the input. A copy of a named file may be replaced.
pub fn protect(input: &Loaded, output: &Path) -> anyhow::Result<()> {
    let is_input = match &input.path {
        Some(path) => output.is_file() && same_file::is_same_file(path, output).unwrap_or(false),
        None => is_in_file(&input.contents, output),
    };
    ensure!(!is_input, "{}: it is the input", cannot_write(output));
    Ok(())
}

/// For saying before long work what would keep its result from being written.
pub fn check(path: &Path) -> anyhow::Result<()> {
    check_writable(path).with_context(|| cannot_write(path))
}

/// A reader that leaves early, as `head` does, is no fault and changes no verdict.
pub fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    match write_atomically(path, text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.with_context(|| cannot_write(path)),
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("can't write {}", shown(path))
}

/// Standard output for a command whose exit code is a verdict, which must be reached even if the
/// reader leaves early, as `head` does.
pub struct VerdictOutput;

impl Write for VerdictOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(bytes.len()),
            written => written,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
