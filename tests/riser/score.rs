//! `riser score`, and through it the way that every command reads its input.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, fixture, riser};

/// The exit code, standard output and standard error.
fn outcome(command: &mut assert_cmd::Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn score(path: &str, flags: &[&str]) -> (i32, String, String) {
    outcome(riser().arg("score").arg(fixture(path)).args(flags))
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn clean_and_messy_files_give_the_judges_answers() {
    let mut files = [files_in("judge"), files_in("messy")].concat();
    files.retain(|path| path.extension().unwrap() == "in");
    assert!(files.len() > 15);
    for path in files {
        let answers = fs::read_to_string(path.with_extension("out")).unwrap();
        let warns = path.file_name().unwrap().to_str().unwrap().starts_with("warn-");
        let named = outcome(riser().arg("score").arg(&path));
        let piped = outcome(riser().arg("score").write_stdin(fs::read(&path).unwrap()));
        for (code, out, err) in [named, piped] {
            assert_eq!((code, &out, !err.is_empty()), (0, &answers, warns), "{path:?}: {err}");
        }
    }
}

#[test]
fn bad_files_are_refused_with_the_place_and_the_cause() {
    let cases = [
        ("empty.in", "", "no board"),
        ("tee-piece.in", "", "line 4: 7 is none of the seven pipes"),
        ("letter-o-for-zero.in", "", "line 5: `1O` is not a whole number"),
        (
            "short-row.in",
            "",
            "line 4: row 2 of board 1 has 4 numbers where 5 are due, in `10 3 15 6`",
        ),
        ("no-inlet.in", "", "line 2: board 1 has no inlet"),
        (
            "two-outlets.in",
            "18\n",
            "board 2 has two outlets, at row 1, column 5 and at row 3, column 5",
        ),
        (
            "inlet-with-two-openings.in",
            "",
            "line 6: 19 would be an inlet with 2 openings, and an inlet has one opening",
        ),
        ("cut-off.in", "18\n", "line 11: board 2 ends after 3 of 5 rows"),
        ("negative.in", "", "line 3: `-5` is not a whole number from 0 up"),
        ("huge-side.in", "", "line 2: board 1 has a side of 4000000000, past the limit of 1000"),
        ("line-breaks-lost.in", "", "have run together, as when line breaks are lost"),
        ("escape-codes.in", "", r"line 3: `\x1b` is not a number, in `3 5 \x1b[2J 6 0`"),
        ("typo-in-first-small-board.in", "", "line 4: `O` is not a whole number"),
        (
            "short-row-in-first-small-board.in",
            "",
            "line 3: row 2 of board 1 has 1 number where 2 are due",
        ),
        ("bare-rows-no-inlet.txt", "", "the board has no inlet"),
        ("bare-rows-no-outlet.txt", "", "the board has no outlet"),
        ("ragged.toml", "", "line 5: row 2 of the board has 2 cells where 3 are due"),
        ("newer-format.toml", "", "line 1: format 99 needs a newer riser"),
        ("solution-moves-a-fixed-pipe.toml", "", "line 4: row 1, column 2 of the solution"),
    ];
    assert_eq!(cases.len(), files_in("bad").len());
    for (name, before, message) in cases {
        let (code, out, err) = score(&format!("bad/{name}"), &[]);
        assert_eq!((code, out.as_str()), (1, before), "{name}");
        assert!(err.contains(name) && err.contains(message), "{err}");
    }
}

#[test]
fn what_is_no_text_file_is_refused() {
    for (path, message) in [
        (fixture("absent\x1b[2J"), r"absent\x1b[2J: no such file"),
        (fixture("judge"), "judge: is a directory"),
        (BINARY.into(), "is a binary file"),
        #[cfg(unix)]
        ("/dev/zero".into(), "/dev/zero: is a binary file"),
    ] {
        let (code, _, err) = outcome(riser().arg("score").arg(path));
        assert!(code == 1 && err.contains(message), "{err}");
    }
}

#[test]
fn a_level_is_told_from_a_code_and_a_judge_file_by_all_that_it_holds() {
    for (file, name) in [
        ("name = 'Riser2-pond'\nboard = '> . W'", "Riser2-pond"),
        ("Riser2-pond\n> . W", "Riser2-pond"),
        ("> 7 . 7\n. L - W\n", "standard input"),
        ("# . . W\n# > . .\n", "standard input"),
        ("## Level 10\n\n```\n> 7 .\n. L W\n```\nHave fun!\n", "Level 10"),
    ] {
        let (_, out, err) =
            outcome(riser().args(["show", "-", "--format=level"]).write_stdin(file));
        assert!(out.contains(&format!("name = \"{name}\"")), "{file}: {out}{err}");
    }
    let (_, _, err) = outcome(riser().arg("score").write_stdin("My pond\n. x .\n> - W\n"));
    assert!(err.contains("line 2: row 1, column 2 of the board"), "{err}");
}

#[test]
fn case_picks_one_board() {
    assert_eq!(score("judge/sample.in", &["--case", "2"]), (0, "14\n".into(), String::new()));
    for case in ["0", "3"] {
        let (code, out, err) = score("judge/sample.in", &["--case", case]);
        assert_eq!((code, out.as_str()), (1, ""));
        assert!(
            err.contains(&format!("sample.in: --case {case} is out of range: it has 2 boards"))
        );
    }
}

#[test]
fn json_tells_how_each_run_ended() {
    let (_, out, _) = score("judge/edges.in", &["--json"]);
    let runs: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let table = fs::read_to_string(fixture("judge/edges.tsv")).unwrap();
    assert_eq!(runs.len(), table.lines().count() - 1);
    for (run, row) in runs.iter().zip(table.lines().skip(1)) {
        let ending = if run["delivered"] == true { "delivered" } else { "spilled" };
        assert!(row.ends_with(&format!("\t{}\t{}\t{ending}", run["score"], run["ticks"])), "{row}");
    }
    let (_, out, _) = outcome(riser().args(["score", "--json"]).write_stdin("> ─ # W"));
    let spill = json!({"row": 1, "column": 2, "side": "east", "cause": "rock"});
    let run = json!({"score": 1, "ticks": 2, "delivered": false, "spills": [spill]});
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), run);
}

#[test]
fn a_level_is_scored_by_its_solution_and_a_code_by_its_pipes() {
    let six = (0, "6\n".to_owned(), String::new());
    assert_eq!(score("levels/format-1.toml", &[]), six);
    assert_eq!(score("levels/code-1.txt", &[]), six);
    let code = fs::read_to_string(fixture("levels/code-1.txt")).unwrap();
    assert_eq!(outcome(riser().args(["score", &code])), six);
    let (status, _, err) = outcome(riser().args(["score", &code[..30]]));
    assert!(status == 1 && err.contains("share code: the code is mistyped or cut short"), "{err}");
}

#[test]
fn scores_come_as_boards_do_and_stop_quietly_when_nobody_reads_them() {
    let mut command = Command::new(BINARY);
    command.arg("score").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let sample = fs::read(fixture("judge/sample.in")).unwrap();
    input.write_all(&sample).unwrap();
    let scores: Vec<_> = BufReader::new(output).lines().take(2).map(Result::unwrap).collect();
    assert_eq!(scores, ["18", "14"]);
    while input.write_all(&sample).is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn the_examples_in_the_manual_are_true() {
    let manual = include_str!("../../docs/formats.md").replace('\r', "");
    let example = |kind: &str| {
        let (_, rest) = manual.split_once(&format!("```{kind}\n")).unwrap();
        rest.split_once("```").unwrap().0.to_owned()
    };
    riser()
        .args(["score", "--json"])
        .write_stdin(example("judge"))
        .assert()
        .stdout(example("json"));
    for (kind, path) in [("toml", "levels/format-1.toml"), ("code", "levels/code-1.txt")] {
        assert_eq!(example(kind), fs::read_to_string(fixture(path)).unwrap());
    }
}
