//! A flag is honoured or refused, never ignored.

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
    assert_eq!(export("levels/format-1.toml", "a.svg", "--pipes clear"), (1, String::new()));
}

#[test]
fn an_export_takes_the_settings_that_can_show_in_it_and_refuses_the_rest() {
    let (level, both) = ("levels/format-1.toml", ["--theme light", "--pace fast"]);
    let cast_only = ["--theme monochrome", "--colors 16", "--glyphs ascii", "--reduced-motion"];
    assert_each_makes_a_difference(level, "a.svg", &both);
    assert_each_makes_a_difference(level, "a.cast", &[&both[..], &cast_only].concat());
    let neither = ["--preview off", "--mouse off"];
    for (to, refused) in [("a.svg", &cast_only[..]), ("a.svg", &neither), ("a.cast", &neither)] {
        for flags in refused {
            assert_eq!(export(level, to, flags), (2, String::new()), "{flags} to {to}");
        }
    }
}

#[test]
fn a_flag_with_nothing_to_act_on_is_refused() {
    for command in ["score", "solve -", "generate", "keys", "man", "completions bash"] {
        riser().args(["--theme", "light"]).args(command.split(' ')).assert().code(2).stdout("");
    }
    let refused = riser().args(["edit", "not-there.toml", "--case", "2"]).assert().code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("--case"));
}

#[test]
fn a_refused_argument_is_quoted_without_its_control_codes() {
    for arguments in [["keys", "\x1b[2J"], ["--theme", "\x1b[2J"], ["score", "--\x1b[2J"]] {
        let output = riser().args(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.contains(r"\x1b[2J") && !said.contains("\x1b[2J"), "{said:?}");
    }
}

#[test]
fn a_copy_of_the_input_may_be_written_over_and_the_input_may_not() {
    let folder = TempDir::new().unwrap();
    fs::copy(fixture("judge/sample.in"), folder.path().join("a.in")).unwrap();
    let show = |to| riser().args(["show", "a.in", "-o", to]).current_dir(&folder).assert();
    show("b.in").success();
    show("b.in").success();
    show("./a.in").code(1);
}
