//! Running the binary and finding fixtures.

use std::path::{Path, PathBuf};

use assert_cmd::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_riser");

pub fn riser() -> Command {
    Command::new(BINARY)
}

/// A path under `tests/fixtures`.
pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}
