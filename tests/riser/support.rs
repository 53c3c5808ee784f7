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

/// `script` for `sh`, in `folder`, with `riser` on the path.
#[cfg(unix)]
pub fn shell(folder: &Path, script: &str) -> Command {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder);
    shell.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
    shell
}
