//! What every level of the campaign promises, checked on the files in `levels/`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::support::riser;

#[derive(Deserialize)]
struct Level {
    name: String,
    about: String,
    #[serde(default)]
    hint: String,
    board: String,
    par: u64,
    solution: String,
    start: Option<String>,
    limits: Option<toml::Table>,
    #[serde(skip)]
    path: PathBuf,
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The level files of every chapter, in order: its course, and then its challenges.
fn campaign() -> Vec<Level> {
    let mut levels = Vec::new();
    for folder in listing(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")) {
        let challenges = Some(folder.join("challenges")).filter(|inner| inner.is_dir());
        for path in [folder].iter().chain(&challenges).flat_map(|folder| listing(folder)) {
            if path.extension().is_some_and(|end| end == "toml") {
                let level = toml::from_str(&fs::read_to_string(&path).unwrap());
                let level = level.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
                levels.push(Level { path, ..level });
            }
        }
    }
    assert!(levels.len() >= 100, "the campaign has only {} levels", levels.len());
    levels
}

fn count(board: &str, glyphs: &str) -> u64 {
    board.chars().filter(|&glyph| glyphs.contains(glyph)).count() as u64
}

#[test]
fn names_are_unique_and_texts_fit_the_screen() {
    let mut seen = HashMap::new();
    for level in campaign() {
        assert!((1..=20).contains(&level.name.chars().count()), "{}", level.name);
        assert!((1..=130).contains(&level.about.chars().count()), "{}", level.name);
        assert!(level.hint.chars().count() <= 130, "{}", level.name);
        assert_eq!(seen.insert(level.name.to_lowercase(), level.path), None, "{}", level.name);
    }
}

#[test]
fn most_of_every_par_is_left_for_the_player_to_lay() {
    for level in campaign() {
        let pipes = |board| count(board, "─│┌┐┘└┼");
        let fixed = pipes(&level.board);
        assert!(fixed * 2 < level.par, "{} comes with {fixed} pipes", level.name);
        assert!(pipes(&level.solution) - fixed >= 4, "{} takes too few moves", level.name);
    }
}

#[test]
fn a_cross_and_a_won_race_come_within_the_first_six_levels() {
    let wets_on_the_last_tick = |level: &Level| {
        let done =
            riser().args(["score", "--json", "--layers"]).arg(&level.path).assert().success();
        let run: Value = serde_json::from_slice(&done.get_output().stdout).unwrap();
        run["layers"].as_array().unwrap().last().unwrap()[0].is_array()
    };
    assert!(
        campaign()[..6]
            .iter()
            .any(|level| count(&level.solution, "┼") > 0 && wets_on_the_last_tick(level))
    );
}

#[test]
fn the_race_decides_much_of_the_course_and_the_opener_of_each_chapter_on_timing() {
    let is_course = |level: &Level| !level.path.parent().unwrap().ends_with("challenges");
    let free: Vec<_> =
        campaign().into_iter().filter(|it| is_course(it) && it.limits.is_none()).collect();
    let done =
        riser().args(["check", "--json"]).args(free.iter().map(|it| &it.path)).assert().success();
    let reports =
        serde_json::Deserializer::from_slice(&done.get_output().stdout).into_iter::<Value>();
    let raced = free.iter().zip(reports).filter(|(_, it)| it.as_ref().unwrap()["decoys"] != 0);
    let names: Vec<_> = raced.map(|(level, _)| level.name.as_str()).collect();
    let openers = ["Counting back", "False start", "Neighbours", "Short circuit"];
    assert!(names.len() >= 24 && openers.iter().all(|it| names.contains(it)), "{names:?}");
}

#[test]
fn riser_check_passes_and_a_cross_that_a_solution_lays_is_needed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let done = riser().args(["check", "--json", "--time-limit=600"]).arg(folder).assert().success();
    let reports =
        serde_json::Deserializer::from_slice(&done.get_output().stdout).into_iter::<Value>();
    for (level, report) in campaign().iter().zip(reports.map(Result::unwrap)) {
        assert!(report["proven"] == true && report["par"] == level.par, "{report}");
        if level.start.is_none() && count(&level.solution, "┼") > count(&level.board, "┼") {
            assert!(report["without_crosses"].as_u64() < Some(level.par), "{report}");
        }
    }
}
