//! Progress survives kills, other games and disks that take nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::pty::{Pty, eventually};

fn saves(home: &Path, folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(home.join(".local/share/riser").join(folder)).into_iter().flatten();
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .collect()
}

/// The length of the undo history on disk, which must be readable at every moment.
fn moves_saved(home: &Path) -> usize {
    let undo = |save: &PathBuf| {
        serde_json::from_slice::<serde_json::Value>(&fs::read(save).unwrap()).unwrap()["undo"]
            .take()
    };
    saves(home, "puzzles").iter().map(|save| undo(save).as_array().unwrap().len()).sum()
}

#[test]
fn repeated_kills_damage_nothing_and_keep_what_was_written() {
    let home = TempDir::new().unwrap();
    let mut kept = 0;
    for round in 0..12 {
        let mut game = Pty::start(home.path(), "exec riser sample.in --pipes clear");
        game.shows("? help");
        // Moves never stop, and each round's kill falls at another point between two writes.
        let mut keep_playing = || game.send(" ").read(Duration::from_millis(2));
        eventually("a write", || (keep_playing(), moves_saved(home.path()) > kept).1.then_some(()));
        let kill_time = Instant::now() + Duration::from_millis(140 + 7 * round);
        while Instant::now() < kill_time {
            keep_playing();
        }
        let seen = moves_saved(home.path());
        game.signal("KILL").exit();
        kept = moves_saved(home.path());
        assert!(kept >= seen && !game.wrote("damaged"));
    }
}

#[test]
fn two_games_at_once_both_keep_their_results() {
    let home = TempDir::new().unwrap();
    let mut games = ["sample.in", "edges.in"]
        .map(|file| Pty::start(home.path(), &format!("exec riser {file} --pipes lock")));
    for game in &mut games {
        game.shows("? help");
    }
    for game in &mut games {
        game.send("\r").shows("Delivered");
    }
    for game in &mut games {
        game.send("q").exit();
    }
    assert_eq!(saves(home.path(), "results").len(), 2);
}

#[test]
fn a_draft_survives_a_signal() {
    let home = TempDir::new().unwrap();
    Pty::start(home.path(), "exec riser edit ~/new.toml")
        .shows("34 open")
        .send("j#")
        .shows("33 open")
        .signal("TERM")
        .exit();
    let mut editor = Pty::start(home.path(), "exec riser edit");
    editor
        .shows("unsaved work is back")
        .shows("33 open")
        .send("s")
        .shows("Saved to ~/new.toml")
        .send("q")
        .exit();
    assert!(fs::read_to_string(home.path().join("new.toml")).unwrap().contains("par = "));
    assert_eq!(saves(home.path(), "drafts").len(), 0);
}

#[test]
fn a_full_disk_is_reported_once_and_play_goes_on() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(home.path(), "trap '' XFSZ; ulimit -f 0; exec riser sample.in");
    game.shows("Play it as")
        .send("\r")
        .shows("can't save")
        .send("\r\r")
        .shows("Delivered")
        .send("q")
        .exit();
    assert_eq!(game.parser.screen().contents().matches("can't save").count(), 1);
}
