//! `riser bundle`, and the other commands on what it writes.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::{fixture, riser};

/// The exit code, standard output and standard error of a command that is run in `folder`.
fn run(folder: &Path, args: &str) -> (i32, String, String) {
    let output = riser().current_dir(folder).args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn sample() -> String {
    fs::read_to_string(fixture("levels/format-3.toml")).unwrap()
}

/// A folder with the sample as `sample.toml`, and its levels as files in `friday`.
fn workshop() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("sample.toml"), sample()).unwrap();
    fs::create_dir(home.path().join("friday")).unwrap();
    fs::write(
        home.path().join("friday/about.txt"),
        "Three for Friday\nShort ones,\nthen a mend.\n",
    )
    .unwrap();
    for (case, name) in [(1, 1), (2, 2), (3, 10)] {
        let args = format!("show sample.toml --case {case} -o friday/{name}.toml");
        assert_eq!(run(home.path(), &args).0, 0);
    }
    home
}

#[test]
fn a_folder_is_bundled_with_nothing_lost_and_again_over_its_last_edition() {
    let home = workshop();
    for _ in 0..2 {
        assert_eq!(run(home.path(), "bundle friday -o friday/all.toml").0, 0);
        assert_eq!(fs::read_to_string(home.path().join("friday/all.toml")).unwrap(), sample());
    }
    assert_eq!(run(home.path(), "bundle sample.toml -o -").1, sample());
}

#[test]
fn paths_go_in_their_order_under_the_title_that_is_given() {
    let home = workshop();
    fs::copy(fixture("judge/sample.in"), home.path().join("judge.in")).unwrap();
    run(home.path(), "bundle friday/10.toml judge.in friday/1.toml --title Mixed -o mixed");
    let pack = fs::read_to_string(home.path().join("mixed")).unwrap();
    assert!(pack.starts_with("format = 3\ntitle = \"Mixed\"\n\n[[level]]"), "{pack}");
    assert_eq!(run(home.path(), "score mixed").1, "2\n18\n14\n6\n");
}

#[test]
fn nothing_is_written_over_an_input_or_without_a_bad_level() {
    let home = workshop();
    let before = fs::read(home.path().join("friday/2.toml")).unwrap();
    for args in [
        "bundle friday -o friday/2.toml",
        "bundle sample.toml -o sample.toml",
        "solve sample.toml -o sample.toml",
    ] {
        let (code, _, message) = run(home.path(), args);
        assert!(code == 1 && message.contains("it is the input"), "{args}: {message}");
    }
    assert_eq!(fs::read(home.path().join("friday/2.toml")).unwrap(), before);
    fs::write(home.path().join("friday/3.toml"), "board = '> . .'").unwrap();
    let (code, _, message) = run(home.path(), "bundle friday -o out.toml");
    assert!(
        code == 1 && message.contains("3.toml: line 1") && !home.path().join("out.toml").exists()
    );
}

#[test]
fn levels_keep_their_numbers_beside_a_bad_one() {
    let home = workshop();
    fs::write(home.path().join("bad.toml"), sample().replace("par = 4", "par = 9")).unwrap();
    let (code, report, _) = run(home.path(), "check bad.toml");
    assert!(code == 1 && report.ends_with("3 levels checked, 1 wrong.\n"), "{report}");
    assert!(
        report.contains("level 2: line 31: par is 9") && report.contains("level 3: par 2"),
        "{report}"
    );
    assert_eq!(run(home.path(), "score bad.toml").1, "6\n2\n");
    for command in ["score", "show", "solve", "explain", "replay --export a.svg"] {
        let of = |file: &str| run(home.path(), &format!("{command} {file}"));
        let (good, alone, bad) =
            (of("bad.toml --case 3"), of("friday/10.toml"), of("bad.toml --case 2"));
        assert_eq!((good.0, good.1.lines().last()), (0, alone.1.lines().last()), "{command}");
        assert!(bad.0 == 1 && bad.2.contains("level 2: line 31"), "{command}: {}", bad.2);
    }
}

#[test]
fn making_codes_lists_all_that_they_drop() {
    let home = workshop();
    let (_, codes, notes) = run(home.path(), "show sample.toml --format code --pipes clear");
    assert!(
        notes.contains("the hint, the level's text, the pack's text, the pack's title"),
        "{notes}"
    );
    fs::write(home.path().join("codes"), codes).unwrap();
    assert_eq!(run(home.path(), "score codes").1, "0\n0\n0\n");
}

#[test]
fn thousands_of_huge_codes_are_unpacked_only_as_they_are_needed() {
    let home = TempDir::new().unwrap();
    let rows = format!(">W{}\n", ".".repeat(998)) + &format!("{}\n", ".".repeat(1000)).repeat(999);
    fs::write(home.path().join("huge.toml"), format!("board = \"\"\"\n{rows}\"\"\"")).unwrap();
    let code = run(home.path(), "show huge.toml --format code").1;
    fs::write(home.path().join("codes"), code.repeat(5000)).unwrap();
    assert_eq!(run(home.path(), "show codes --case 5000 --format code").1, code);
    let (status, _, message) = run(home.path(), "show codes");
    assert!(status == 1 && message.contains("--case picks one"), "{message}");
}
