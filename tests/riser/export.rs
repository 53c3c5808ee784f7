//! `riser replay --export`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::riser;

const NAME: &str = "<b> & \"quotes\"";

fn export(file: &str) -> String {
    let folder = TempDir::new().unwrap();
    let level =
        format!("format = 1\nname = '{NAME}'\nboard = '> . . W'\npar = 2\nsolution = '> - - W'");
    riser()
        .args(["replay", "-", "--export", file])
        .current_dir(&folder)
        .write_stdin(level)
        .assert()
        .success()
        .stdout("");
    fs::read_to_string(folder.path().join(file)).unwrap()
}

#[test]
fn an_asciicast_plays_from_the_inlet_to_the_delivery() {
    let lines: Vec<Value> =
        export("run.cast").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines[0]["version"].as_u64(), lines[0]["title"].as_str()), (Some(2), Some(NAME)));
    assert!(lines[1..].is_sorted_by_key(|event| event[0].as_f64().unwrap()));
    let mut player = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let mut play = |event: &Value| {
        player.process(event[2].as_str().unwrap().as_bytes());
        player.screen().contents()
    };
    let screens: Vec<_> = lines[1..].iter().map(&mut play).collect();
    assert!(screens[1].contains("Score 0") && screens[1].contains(NAME));
    assert!(
        screens.last().unwrap().contains("Score 2 of par 2")
            && screens.last().unwrap().contains("Delivered")
    );
}

#[test]
fn an_svg_moves_and_keeps_a_name_as_text() {
    let svg = export("run.SVG");
    assert!(
        svg.contains("<svg")
            && svg.contains("Delivered")
            && svg.contains("&lt;b&gt; &amp;")
            && !svg.contains("<b>")
    );
}

#[test]
fn a_level_without_a_solution_has_nothing_to_replay() {
    let refused = riser()
        .args(["replay", "-"])
        .write_stdin("format = 1\nname = 'a'\nboard = '> . W'")
        .assert()
        .code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("no solution"));
}
