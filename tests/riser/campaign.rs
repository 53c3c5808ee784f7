//! What every level of the campaign promises, checked on the files in `levels/`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::riser;

/// The chapter that teaches crosses. Par needs none before it.
const CROSSES: usize = 3;

#[derive(Clone, Deserialize, Serialize)]
struct Level {
    format: u32,
    name: String,
    about: String,
    board: String,
    #[serde(skip_serializing)]
    par: u64,
    #[serde(skip_serializing)]
    solution: String,
    #[serde(default)]
    stock: HashMap<String, u64>,
    /// Counted from 1.
    #[serde(skip)]
    chapter: usize,
    #[serde(skip)]
    path: PathBuf,
}

impl Level {
    /// The proven best score, found without sight of the level's par or solution.
    fn best_score(&self) -> Option<u64> {
        let puzzle = toml::to_string(self).unwrap();
        let answer = json(riser().args(["solve", "--json", "-"]).write_stdin(puzzle));
        assert_eq!(answer["proven"], true, "{}", self.name);
        answer["score"].as_u64()
    }

    fn without_crosses(&self) -> Level {
        let mut level = self.clone();
        level.stock.insert("cross".to_owned(), 0);
        level
    }
}

fn json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap()
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The level files of every chapter, in order.
fn campaign() -> Vec<Level> {
    let mut levels = Vec::new();
    for (chapter, folder) in
        (1..).zip(listing(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")))
    {
        for path in listing(&folder) {
            if path.extension().is_some_and(|end| end == "toml") {
                let level = toml::from_str(&fs::read_to_string(&path).unwrap());
                let level = level.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
                levels.push(Level { chapter, path, ..level });
            }
        }
    }
    assert!(levels.len() >= 60, "the campaign has only {} levels", levels.len());
    levels
}

type Grid = Vec<Vec<char>>;

fn grid(board: &str) -> Grid {
    board.lines().map(|row| row.chars().filter(|&glyph| glyph != ' ').collect()).collect()
}

/// What `glyph` becomes when each of `from` is replaced by its counterpart in `to`.
fn swapped(glyph: char, from: &str, to: &str) -> char {
    from.chars().zip(to.chars()).find(|&(old, _)| old == glyph).map_or(glyph, |(_, new)| new)
}

fn mirrored(grid: &Grid) -> Grid {
    let mirror = |&glyph: &char| swapped(glyph, "┌┐└┘><EW", "┐┌┘└<>WE");
    grid.iter().map(|row| row.iter().rev().map(mirror).collect()).collect()
}

fn clockwise(grid: &Grid) -> Grid {
    let turn = |glyph| swapped(glyph, "─│┌┐┘└>v<^ESWN", "│─┐┘└┌v<^>SWNE");
    (0..grid[0].len()).map(|col| grid.iter().rev().map(|row| turn(row[col])).collect()).collect()
}

/// The one of a board's eight turns and reflections that stands for them all.
fn canonical(board: &str) -> Grid {
    let turns = std::iter::successors(Some(grid(board)), |grid| Some(clockwise(grid))).take(4);
    turns.flat_map(|grid| [mirrored(&grid), grid]).min().unwrap()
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
        assert_eq!(seen.insert(level.name.to_lowercase(), level.path), None, "{}", level.name);
    }
}

#[test]
fn every_solution_delivers_par() {
    for level in campaign() {
        let run = json(riser().args(["score", "--json"]).arg(&level.path));
        assert_eq!(run["delivered"], true, "{}", level.name);
        assert_eq!(run["score"], level.par, "{}", level.name);
    }
}

#[test]
fn the_solver_proves_every_par() {
    for level in campaign() {
        assert_eq!(level.best_score(), Some(level.par), "{}", level.name);
    }
}

#[test]
fn a_turned_or_mirrored_board_is_known_for_the_same() {
    let board = canonical("> ┐ #\n. ─ W");
    assert_eq!(board, canonical("# ┌ <\nE ─ ."));
    assert_eq!(board, canonical(". v\n│ ┘\nN #"));
    assert_ne!(board, canonical("> ┘ #\n. ─ W"));
}

#[test]
fn no_level_is_another_turned_or_mirrored() {
    let mut seen = HashMap::new();
    for level in campaign() {
        assert_eq!(seen.insert(canonical(&level.board), level.path), None, "{}", level.name);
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
fn par_needs_no_cross_until_crosses_are_taught() {
    for level in campaign().iter().filter(|level| level.chapter < CROSSES) {
        assert_eq!(count(&level.solution, "┼"), 0, "{}", level.name);
    }
}

#[test]
fn par_needs_a_cross_once_they_are_taught() {
    let mut levels = campaign();
    levels.retain(|level| level.chapter >= CROSSES && level.stock.get("cross") != Some(&0));
    assert!(levels.len() >= 36, "only {} levels allow a cross", levels.len());
    for level in levels {
        assert!(level.without_crosses().best_score() < Some(level.par), "{}", level.name);
    }
}
