//! `riser generate`.

use serde_json::Value;

use crate::support::riser;

fn generate(flags: &str) -> String {
    let done = riser().arg("generate").args(flags.split_whitespace()).assert().success().stderr("");
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_seed_prints_the_file_that_the_manual_shows() {
    let level = generate("--kind logic --size 6 --difficulty medium --seed 4");
    assert!(include_str!("../../docs/generator.md").replace('\r', "").contains(&level), "{level}");
}

#[test]
fn the_printed_solution_delivers_the_printed_par() {
    for difficulty in ["easy", "medium", "HARD"] {
        let level = generate(&format!("--size 12 --difficulty {difficulty} --seed 1"));
        let scored = riser().args(["score", "--json"]).write_stdin(level.clone()).output().unwrap();
        let run: Value = serde_json::from_slice(&scored.stdout).unwrap();
        assert_eq!(run["delivered"], true);
        assert!(level.contains(&format!("\npar = {}\n", run["score"])), "{level}");
    }
}

#[test]
fn a_level_without_a_seed_says_how_to_make_it_again() {
    let level = generate("--size 5");
    let flags = level.lines().next().unwrap().strip_prefix("# riser generate").unwrap();
    assert_eq!(generate(flags), level);
}

#[test]
fn values_out_of_range_are_bad_usage() {
    for flag in ["--size=4", "--size=51", "--difficulty=fiendish", "--seed=-1"] {
        riser().args(["generate", flag]).assert().code(2).stdout("");
    }
}

#[test]
fn a_logic_level_says_how_to_make_it_again_and_has_its_own_sizes() {
    let level = generate("--kind logic --size 6 --difficulty hard");
    let flags = level.lines().next().unwrap().strip_prefix("# riser generate").unwrap();
    assert_eq!(generate(flags), level);
    riser().args(["generate", "--kind=logic", "--size=13"]).assert().code(2).stdout("");
}
