//! Where commands write: files, and standard output.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use super::messages;
use crate::store::shown;
use crate::store::user_file::{self, NewContents};

/// The file that `--output` names, unless it is `-` for standard output.
pub fn file(output: Option<&Path>) -> Option<&Path> {
    output.filter(|&path| path != Path::new("-"))
}

/// For saying before long work what would keep its result from being written.
pub fn check(path: &Path) -> anyhow::Result<()> {
    user_file::check(path, None).with_context(|| cannot_write(path))
}

/// A reader that leaves early, as `head` does, is no fault and changes no verdict.
pub fn write(path: &Path, contents: &NewContents) -> anyhow::Result<()> {
    match user_file::write(path, contents) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        written => {
            if let Some(copy) = written.with_context(|| cannot_write(path))?.copy {
                messages::note(&format!("{}: what it held is in {}", shown(path), shown(&copy)));
            }
        }
    }
    Ok(())
}

pub fn write_text(path: &Path, text: impl Into<String>) -> anyhow::Result<()> {
    write(path, &NewContents::Text(text.into()))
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
