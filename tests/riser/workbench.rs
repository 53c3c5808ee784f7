//! `riser show` and `check`.

use serde_json::{Value, json};

use crate::support::riser;

const TIE: &str = "1\n3\n17 15 36\n0 10 0\n0 0 0\n";

/// The exit code, standard output and standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let done = riser().args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

#[test]
fn a_board_is_drawn_at_any_tick() {
    let drawn = |flags: &[&str]| run(&[&["show", "-"], flags].concat(), TIE);
    assert_eq!(
        drawn(&["--tick", "1", "--labels", "ticks"]).1,
        "> ╋ W    0 1 .\n. │ .    . . .\n. . .    . . .\nTick 1 of 2: 1 wet pipe.\n"
    );
    assert!(drawn(&[]).1.starts_with("> ╋ W\n. ┃ .\n. . .\nDelivered on tick 2: 2 wet pipes.\n"));
    assert_eq!((drawn(&["--tick", "3"]).0, drawn(&["--tick", "1", "--format", "code"]).0), (1, 2));
    let report: Value =
        serde_json::from_str(&run(&["score", "--json", "--layers"], TIE).1).unwrap();
    assert_eq!(report["layers"], json!([[[1, 2]], [[2, 2]]]));
}

#[test]
fn boards_go_round_the_formats_and_losses_are_named() {
    let convert = |format, input: &str| run(&["show", "-", "--format", format], input);
    let whole = run(&["show", "-", "--format=code", "--pipes=keep"], &convert("level", TIE).1).1;
    assert_eq!(convert("judge", &whole).1, TIE);
    let bare = run(&["show", "-", "--format=code", "--pipes=clear"], &convert("level", TIE).1).1;
    assert_eq!(convert("judge", &bare).1, "1\n3\n17 0 36\n0 0 0\n0 0 0\n");
    let several = run(&["cases", "--count", "5"], "").1;
    assert_eq!(convert("judge", &convert("code", &several).1).1, several);
    assert!(convert("judge", "board = \"> W \\n # .\"").2.contains("rocks"));
}

#[test]
fn check_counts_solutions_and_names_what_is_wrong() {
    let check = |level: &str| {
        let (code, out, _) = run(&["check", "-", "--json"], level);
        (code, serde_json::from_str::<Value>(&out).unwrap())
    };
    let (code, report) = check("board = \"#...# \\n >.#.W \\n #...#\"\nstock.cross = 0");
    let facts = ["ok", "par", "solutions", "all_counted", "without_crosses", "grade"]
        .map(|key| report[key].clone());
    assert_eq!((code, json!(facts)), (0, json!([true, 5, 2, true, 5, null])));
    for (level, problem) in [
        ("board = '> . . W'\npar = 1", "par of 1 is wrong: it is 2"),
        ("board = '> # W'", "no route"),
        ("board = '> . W'\nsolution = '> | W'", "does not deliver"),
        ("board = '> . W'\nsolution = '> - W'\nstock.straight = 0", "than the stock has"),
    ] {
        let (code, report) = check(level);
        assert!(code == 1 && report["problems"][0].as_str().unwrap().contains(problem), "{report}");
    }
    assert!(run(&["solve", "-"], "board = '> . . W'\npar = 1").2.contains("par of 1 is wrong"));
}

#[test]
fn a_turned_or_mirrored_level_is_a_duplicate() {
    let code = |board| run(&["show", "-", "--format", "code"], &format!("board = \"{board}\"")).1;
    let codes =
        ["> ┐ # \\n . . W", "# ┌ < \\n E . .", ". v \\n . ┘ \\n N #", "> . # \\n . . W"].map(code);
    let (_, out, _) = run(&["check", "-"], &codes.concat());
    assert_eq!(
        out.lines().map(|line| line.contains("duplicate")).collect::<Vec<_>>(),
        [false, true, true, false, false]
    );
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_two_guides_run_as_written() {
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    let folder = tempfile::tempdir().unwrap();
    let wrong_program = folder.path().join("a.out");
    std::fs::write(&wrong_program, "#!/bin/sh\nriser score | sed 's/^3$/4/'\n").unwrap();
    std::fs::set_permissions(&wrong_program, PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(crate::support::BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for guide in [include_str!("../../docs/contest.md"), include_str!("../../docs/authoring.md")] {
        let blocks = guide.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let lines: Vec<&str> = blocks.flat_map(str::lines).collect();
        assert!(lines.len() > 5);
        for line in lines {
            let mut shell = assert_cmd::Command::new("sh");
            shell
                .args(["-c", line])
                .current_dir(&folder)
                .env("PATH", &path)
                .assert()
                .code(i32::from(line.contains("# exits with 1")));
        }
    }
}

#[test]
fn a_verdict_stands_when_nobody_reads_it() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = std::process::Command::new(crate::support::BINARY);
    assert_eq!(
        check.args(["check", "no-such-level"]).stdout(writer).status().unwrap().code(),
        Some(1)
    );
}

#[test]
fn a_large_bare_board_is_read_wherever_its_head_is_cut() {
    for indent in 0..4 {
        let row = "─ ".repeat(298);
        let rows = format!("{}> {row}W\n", " ".repeat(indent)) + &format!(". {row}.\n").repeat(299);
        assert_eq!(run(&["score"], &rows).1, "298\n");
    }
}

#[test]
fn an_enormous_stock_is_as_good_as_none() {
    let level = format!("board = '> . W'\n[stock]\nstraight = '{}'\nelbow = 1", usize::MAX);
    assert!(run(&["explain", "-"], &level).1.contains("the only solution"));
}
