//! A flag is honoured or warned of, and one that a release accepted is never refused.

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

/// Each of these ran in an earlier release. The flags in brackets do nothing there.
#[test]
fn a_flag_that_does_nothing_gets_a_warning_and_changes_nothing() {
    for line in [
        "replay LEVEL [--preview off --mouse off] --export a.cast",
        "replay LEVEL [--preview no --mouse 0 --colors 16 --glyphs ascii --reduced-motion] --export a.svg",
        "replay LEVEL [--theme monochrome] --export a.svg",
        "[--theme high-contrast] replay LEVEL --export a.svg",
        "replay LEVEL [--pipes lock] --export a.svg",
        "[--theme light] score LEVEL",
        "[--pace fast] solve LEVEL",
        "solve LEVEL [--pipes clear]",
        "[--mouse off] generate --seed 1",
        "[--glyphs ascii] keys",
        "[--colors 16] man",
        "[--reduced-motion] completions bash",
    ] {
        let run = |line: &str| {
            let folder = TempDir::new().unwrap();
            fs::copy(fixture("levels/format-1.toml"), folder.path().join("LEVEL")).unwrap();
            let done =
                riser().args(line.split_whitespace()).current_dir(&folder).assert().success();
            let exports = ["a.cast", "a.svg"].map(|name| fs::read(folder.path().join(name)).ok());
            let output = done.get_output().clone();
            ((output.stdout, exports), String::from_utf8(output.stderr).unwrap())
        };
        let [before, idle, after] = line.split(['[', ']']).collect::<Vec<_>>()[..] else {
            panic!()
        };
        let (with, said) = run(&format!("{before} {idle} {after}"));
        assert!((with, String::new()) == run(&format!("{before} {after}")), "{line}");
        for flag in idle.split(' ').filter(|word| word.starts_with("--")) {
            assert!(said.contains(&format!("warning: {flag} does nothing")), "{line}: {said}");
        }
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

#[cfg(unix)]
#[test]
fn today_is_the_date_in_any_form_of_time_zone_or_there_is_a_warning() {
    let said = |zone: &str| {
        let run = riser().args(["daily", "--date", "9999-01-01"]).env("TZ", zone).output().unwrap();
        String::from_utf8(run.stderr).unwrap()
    };
    // These are more than a day apart, so UTC's date can't be right for both.
    let [east, west] = ["EAST-13EASTS", "WEST+13WESTS"].map(said);
    assert!(east != west && !east.contains("warning"), "{east}{west}");
    assert!(said("Asia/Tokio").contains("warning: TZ=Asia/Tokio is no known time zone"));
}
