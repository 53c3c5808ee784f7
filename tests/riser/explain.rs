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
        (&json!("forced_opening"), &json!([[1, 1, "east"]]))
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
