//! `riser solve`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{fixture, riser};

/// The JSON that `riser` prints with these arguments.
fn ask(file: &Path, args: &[&str]) -> Value {
    let run = riser().args(args).arg("--json").arg(file).assert().success();
    assert!(!String::from_utf8_lossy(&run.get_output().stderr).contains("warning"));
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn solve(name: &str, args: &[&str]) -> Value {
    ask(&fixture(name), &[&["solve"], args].concat())
}

fn failure(command: &mut assert_cmd::Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).get_output().stderr.clone()).unwrap()
}

#[test]
fn pars_are_those_that_another_solver_proved() {
    let table = fs::read_to_string(fixture("solver/pars.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    // The rest take too long in a debug build, and are checked by benches/solve.py.
    let is_quick = |name: &str| {
        name < "07x07-h" || ["08x08-a", "08x08-d", "09x09-b", "10x10-b"].contains(&name)
    };
    let rows: Vec<_> = rows.filter(|row| is_quick(row[0])).collect();
    assert_eq!(rows.len(), 29);
    for row in rows {
        let answer = solve(&format!("solver/{}.toml", row[0]), &[]);
        let par = row[2].parse::<usize>().ok();
        assert_eq!(answer["score"], json!(par), "{}", row[0]);
        assert_eq!(answer["bound"], par.unwrap_or(0));
        assert_eq!(answer["proven"], true);
        assert_eq!(answer["board"].is_null(), par.is_none());
        assert!(answer["seconds"].is_f64());
    }
}

#[test]
fn it_prints_the_board_and_what_is_proven() {
    let print = |board: &str| {
        let level = format!("format = 1\nboard = \"{board}\"");
        riser().args(["solve", "-"]).write_stdin(level).assert().success()
    };
    print("> . W\\n# # #").stdout("> ─ W\n# # #\nPar 1, proven.\n");
    print("> # W").stdout("There is no route from the inlet to the outlet.\n");
}

#[test]
fn a_judge_board_is_solved_under_each_choice_of_pipes() {
    let score = |pipes, seconds| {
        let flags = ["--case", "1", "--pipes", pipes, "--time-limit", seconds];
        solve("judge/sample.in", &flags)["score"].as_u64()
    };
    assert!(score("clear", "600") > Some(18));
    // With no time to search, only pipes that deliver as they lie give a score.
    assert_eq!(
        ["keep", "clear", "scramble"].map(|pipes| score(pipes, "0")),
        [Some(18), None, None]
    );
    let locked = |board: &str| {
        let run =
            riser().args(["solve", "-", "--pipes", "lock"]).write_stdin(board).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    assert!(locked("1 3\n17 5 36\n0 0 0\n0 0 0\n").ends_with("Par 1, proven.\n"));
    assert!(locked("1 3\n17 10 36\n0 0 0\n0 0 0\n").starts_with("There is no route"));
}

#[test]
fn a_search_that_is_out_of_time_claims_no_proof() {
    let answer = solve("solver/50x50-open.toml", &["--time-limit", "0"]);
    assert_eq!((&answer["proven"], &answer["score"]), (&json!(false), &Value::Null));
    assert_eq!(answer["bound"], 2423);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_board_so_far_and_writes_no_par() {
    let home = tempdir().unwrap();
    let script = "exec riser solve ../solver/50x50-open.toml --output $HOME/out.toml";
    let mut pty = crate::pty::Pty::start(home.path(), script);
    pty.shows(": best ").send("\x03").shows("Par is at most");
    assert!(pty.exit().success());
    let out = home.path().join("out.toml");
    assert!(!fs::read_to_string(&out).unwrap().contains("par ="));
    assert_eq!(ask(&out, &["score"])["delivered"], true);
}

#[test]
fn the_result_is_written_as_a_level_or_a_judge_file() {
    let folder = tempdir().unwrap();
    for (name, mark) in [("out.toml", "par = 23\n"), ("out.in", "1\n6\n")] {
        let out = folder.path().join(name);
        solve("solver/06x06-d.toml", &["--output", out.to_str().unwrap()]);
        assert!(fs::read_to_string(&out).unwrap().contains(mark));
        let run = ask(&out, &["score"]);
        assert_eq!((&run["score"], &run["delivered"]), (&json!(23), &json!(true)));
    }
    let level = fixture("solver/06x06-d.toml");
    let judge = fs::read_to_string(folder.path().join("out.in")).unwrap();
    riser().args(["solve", "--format", "judge"]).arg(level).assert().success().stdout(judge);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn writing_onto_the_input_updates_it_and_keeps_the_rest() {
    let folder = tempdir().unwrap();
    let two = "# Two\r\n2\r\n2\r\n17 36\r\n0 0\r\n2\r\n17 0\r\n0 40\r\nOutput\r\n0\r\n0\r\n";
    let level = "# Mine\nname = 'a'\nboard = '> . W' # short\npar = 1\n";
    for (name, before, case, after) in [
        ("two.dat", two, "2", two.replace("17 0\r\n0", "17 6\r\n0")),
        ("level.txt", level, "1", format!("{level}solution = \"\"\"\n> ─ W\n\"\"\"\n")),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, before).unwrap();
        riser().arg("solve").arg(&file).args(["--case", case, "-o"]).arg(&file).assert().success();
        assert_eq!(fs::read_to_string(&file).unwrap(), after);
    }
    let file = folder.path().join("two.dat");
    riser().args(["solve", "-", "-o"]).arg(&file).pipe_stdin(&file).unwrap().assert().success();
    assert!(fs::read_to_string(&file).unwrap().contains("17 6"));
    assert_eq!(fs::read_to_string(folder.path().join("two.dat.old-1")).unwrap(), two);
    let boards = fs::read(&file).unwrap();
    riser().arg("solve").arg(&file).args(["--format=level", "-o"]).arg(&file).assert().success();
    assert_eq!(fs::read(folder.path().join("two.dat.old-2")).unwrap(), boards);
}

#[test]
fn it_says_which_of_many_boards_it_took() {
    let run = riser().arg("solve").arg(fixture("judge/sample.in")).assert().success();
    run.stderr("riser: sample.in: taking board 1 of 2; --case picks another\n");
}

#[test]
fn a_file_is_left_alone_when_there_is_nothing_to_write() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.toml");
    fs::write(&out, "mine").unwrap();
    let level = fixture("solver/06x06-no-route-1.toml");
    let message = failure(riser().arg("solve").arg(level).arg("-o").arg(&out), 1);
    assert!(message.ends_with("out.toml: there is no route from the inlet to the outlet\n"));
    assert_eq!(fs::read_to_string(out).unwrap(), "mine");
}

#[test]
fn what_cannot_be_done_is_refused_before_the_search() {
    // With no time limit, a search of this level would not end.
    let refusal = |args: &[&str], code| {
        failure(riser().arg("solve").arg(fixture("solver/50x50-open.toml")).args(args), code)
    };
    assert!(refusal(&["-o", "no/such/folder.toml"], 1).contains("can't write no/such/folder.toml"));
    assert!(refusal(&["--case", "2"], 1).contains("out of range"));
    assert!(refusal(&["--json", "--format", "level"], 2).contains("--output"));
    for limit in ["-1", "nan", "soon", "1e99"] {
        assert!(refusal(&["--time-limit", limit], 2).contains("a number of seconds"));
    }
}

#[test]
fn repair_and_turn_pars_are_those_that_another_solver_proved() {
    let table = fs::read_to_string(fixture("repair/pars.tsv")).unwrap();
    let flags = ["--changes=1", "--changes=2", "--changes=3", "--changes=4", "--pipes=turn"];
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 10);
    for row in rows {
        for (flag, par) in flags.iter().zip(&row[1..]) {
            let answer = solve("repair/boards.in", &["--case", row[0], flag]);
            assert_eq!(
                (&answer["score"], &answer["proven"]),
                (&json!(par.parse::<usize>().ok()), &json!(true)),
                "{row:?} {flag}"
            );
        }
    }
}

#[test]
fn a_repair_puzzle_keeps_its_limit_through_a_level_file_and_a_share_code() {
    for format in ["level", "code"] {
        let mut show = riser();
        show.args(["show", "--case=7", "--changes=3", "--format", format])
            .arg(fixture("repair/boards.in"));
        let converted = show.assert().success().get_output().stdout.clone();
        for (flags, par) in [(&[][..], 23), (&["--changes=4"], 24)] {
            let solved = riser()
                .args(["solve", "--json", "-"])
                .args(flags)
                .write_stdin(converted.clone())
                .assert()
                .success();
            assert_eq!(
                serde_json::from_slice::<Value>(&solved.get_output().stdout).unwrap()["score"],
                par
            );
        }
    }
}

#[test]
fn limits_and_days_that_cannot_be_had_are_refused() {
    let (judge, level) = (fixture("judge/sample.in"), fixture("levels/format-1.toml"));
    assert!(
        failure(riser().args(["solve", "--changes=1", "--pipes=lock"]).arg(judge), 2)
            .contains("keep or turn")
    );
    assert!(
        failure(riser().args(["solve", "--changes=1"]).arg(level), 1)
            .contains("no pipes to repair")
    );
    assert!(failure(riser().args(["daily", "--date=9999-01-01"]), 1).contains("has not come yet"));
    assert!(
        failure(riser().args(["daily", "--date=2025-02-30"]), 2).contains("day of the calendar")
    );
    assert!(
        failure(riser().args(["daily", "--date=2000-01-01", "--kind=repair"]), 1)
            .contains("logic, turn and classic")
    );
}
