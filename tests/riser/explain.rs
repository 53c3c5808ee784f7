//! `riser explain`.

use serde_json::{Value, json};

use crate::support::riser;

fn explain(level: &str, flags: &[&str]) -> String {
    let done = riser().args(["explain", "-"]).args(flags).write_stdin(level).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn report(level: &str) -> Value {
    serde_json::from_str(&explain(level, &["--json"])).unwrap()
}

#[test]
fn a_corridor_is_solved_by_joins_that_count_from_one() {
    let corridor = "board = '> . W'";
    let report = report(corridor);
    assert_eq!((&report["solved"], &report["grade"]), (&json!(true), &json!("easy")));
    let first = &report["steps"][0];
    assert_eq!(
        (&first["technique"], &first["joins"]),
        (&json!("forced_opening"), &json!([[1, 1, "east"], [1, 2, "east"]]))
    );
    assert!(explain(corridor, &[]).contains("1. Forced openings: IN has one opening"));
}

#[test]
fn a_choice_is_not_passed_off_as_a_solution() {
    let report = report("board = \"#...# \\n >.#.W \\n #...#\"\nstock.cross = 0");
    assert_eq!(report["solved"], json!(false));
    assert!(report["steps"].as_array().unwrap().iter().any(|step| step["technique"] == "choice"));
}

#[test]
fn a_level_with_no_route_has_no_steps() {
    let report = report("board = '> # W'");
    assert_eq!((&report["solved"], &report["steps"]), (&json!(false), &json!([])));
}

const RING: &str = "board = \"...###\\n.#.###\\n.....W\\n##...#\\n##...#\\n##^###\"";

#[test]
fn a_time_comes_with_its_route_and_a_supposition_with_its_chain() {
    let report = report(RING);
    let step = |name| report["steps"].as_array().unwrap().iter().find(|it| it["technique"] == name);
    let corridor = step("mistimed_end").unwrap();
    assert_eq!(
        (&corridor["ticks"], &corridor["routes"][0][0]),
        (&json!([[3, 3, 5, null]]), &json!([3, 3]))
    );
    assert!((1..=6).contains(&step("suppose").unwrap()["chain"].as_array().unwrap().len()));
}

#[test]
fn explain_and_check_agree_on_whether_there_is_one_solution() {
    let two_ways = "board = \"#...# \\n >.#.W \\n #...#\"\nstock.cross = 0";
    for (level, is_unique) in [(RING, true), (two_ways, false)] {
        let done = riser().args(["check", "-", "--json"]).write_stdin(level).assert().success();
        let checked: Value = serde_json::from_slice(&done.get_output().stdout).unwrap();
        assert_eq!(
            (&report(level)["unique"], checked["solutions"] == 1),
            (&json!(is_unique), is_unique)
        );
    }
    assert!(report(two_ways)["steps"].as_array().unwrap().iter().any(|step| step["free"] == true));
}

#[test]
fn with_no_time_it_says_what_is_unfinished() {
    let solved = "board = '> . . W'\nsolution = '> ─ ─ W'";
    let flags = ["--time-limit", "0.000000001"];
    assert!(explain(solved, &flags).contains("Time ran out"));
}
