//! A flag is honoured, or refused.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use crate::support::{fixture, riser};

/// The exit code of `riser replay`, and what it exported.
fn export(input: &str, to: &str, flags: &str) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    let mut command = riser();
    command.arg("replay").arg(fixture(input)).args(["--export", to]).args(flags.split_whitespace());
    let code = command.current_dir(&folder).output().unwrap().status.code().unwrap();
    (code, fs::read_to_string(folder.path().join(to)).unwrap_or_default())
}

#[track_caller]
fn assert_each_makes_a_difference(input: &str, to: &str, flags: &[&str]) {
    let mut seen = HashSet::new();
    for flags in [""].iter().chain(flags) {
        let (code, file) = export(input, to, flags);
        assert!(code == 0 && seen.insert(file), "{flags} on {input} to {to}");
    }
}

#[test]
fn pipes_act_on_a_judge_board_and_on_a_share_code() {
    for input in ["judge/sample.in", "levels/code-1.txt"] {
        assert_each_makes_a_difference(
            input,
            "a.svg",
            &["--pipes lock", "--pipes clear", "--pipes scramble"],
        );
    }
}

#[test]
fn an_export_takes_the_settings_that_can_show_in_it() {
    let (level, both) = ("levels/format-1.toml", ["--theme light", "--pace fast"]);
    let cast_only = ["--theme monochrome", "--colors 16", "--glyphs ascii", "--reduced-motion"];
    assert_each_makes_a_difference(level, "a.svg", &both);
    assert_each_makes_a_difference(level, "a.cast", &[&both[..], &cast_only].concat());
}

#[test]
fn a_flag_that_could_do_nothing_is_bad_usage() {
    for line in [
        "replay LEVEL --preview off --export a.cast",
        "replay LEVEL --tick 1 --export a.cast",
        "replay LEVEL --colors 16 --export a.svg",
        "--theme high-contrast replay LEVEL --export a.svg",
        "--theme light score LEVEL",
        "solve LEVEL --pace fast",
        "show LEVEL --tick 1 --format code",
        "arcade --pace fast",
    ] {
        riser().args(line.split_whitespace()).assert().code(2);
    }
}

#[test]
fn a_refused_argument_is_quoted_without_its_control_codes() {
    for arguments in [["keys", "\x1b[2J"], ["--theme", "\x1b[2J"], ["score", "--\x1b[2J"]] {
        let output = riser().args(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.contains(r"\x1b[2J") && !said.contains("\x1b[2J"), "{said:?}");
    }
}
