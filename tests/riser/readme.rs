//! The README's `riser` commands run as written, from the root of a clone. `.ci/run` runs the rest.

use std::time::Duration;

use tempfile::TempDir;

use crate::pty::Pty;

#[test]
fn every_command_in_the_readme_runs_as_written() {
    let blocks = include_str!("../../README.md").split("```sh\n").skip(1);
    let lines = blocks.flat_map(|rest| rest.split("```").next().unwrap().lines());
    let lines: Vec<&str> = lines.filter(|line| !line.starts_with("cargo ")).collect();
    assert!(lines.len() >= 5);
    for line in lines {
        let home = TempDir::new().unwrap();
        let script = format!("cd '{}' && {line}", env!("CARGO_MANIFEST_DIR"));
        let mut run = Pty::start(home.path(), &script);
        while !run.wrote("\x1b[?2026l") && run.read(Duration::from_secs(60)) {}
        if run.parser.screen().alternate_screen() {
            run.send("q");
        }
        assert!(run.exit().success(), "{line}\n{}", run.parser.screen().contents());
        if let Some((_, printed)) = line.split_once("# prints ") {
            assert!(run.wrote(&printed.replace(" and ", "\r\n")), "{line}");
        }
    }
}
