//! Imports point down the layers of `docs/architecture.md`.

use std::fs;
use std::path::Path;

/// Each folder, and all that it may import.
const IMPORTS: [(&str, &[&str]); 10] = [
    (
        "cli",
        &["tui", "store", "game", "generator", "contest", "solver", "reasoner", "formats", "rules"],
    ),
    ("tui", &["store", "game", "formats", "rules"]),
    ("store", &["game", "formats", "rules"]),
    ("game", &["generator", "solver", "reasoner", "formats", "rules"]),
    ("generator", &["solver", "reasoner", "rules"]),
    ("contest", &["rules"]),
    ("solver", &["rules"]),
    ("reasoner", &["rules"]),
    ("formats", &["rules"]),
    ("rules", &[]),
];

/// The modules of `root` that `source` names, which is `depth` modules below it.
fn modules_named(source: &str, root: &str, depth: usize) -> Vec<String> {
    let source: String = source.split_whitespace().collect();
    let roots = [root.to_owned(), "super::".repeat(depth)];
    let paths = roots.iter().flat_map(|root| source.split(root.as_str()).skip(1));
    paths.flat_map(first_segments).collect()
}

/// `a` of `a::b`, and `a` and `c` of `{a::{b}, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let word = |text: &str| text.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    if !path.starts_with('{') {
        return vec![word(path)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (index, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (depth, c) {
            (0, _) => break,
            (1, '{' | ',') => names.push(word(&path[index + 1..])),
            _ => {}
        }
    }
    names
}

fn check(path: &Path, root: &str, depth: usize, barred: &[&str]) {
    if path.is_dir() {
        for file in fs::read_dir(path).unwrap().map(|file| file.unwrap().path()) {
            check(&file, root, depth + usize::from(!file.ends_with("mod.rs")), barred);
        }
    } else if path.extension().is_some_and(|end| end == "rs") {
        for module in modules_named(&fs::read_to_string(path).unwrap(), root, depth) {
            assert!(!barred.contains(&module.as_str()), "{} imports {module}", path.display());
        }
    }
}

#[test]
fn every_way_of_naming_a_module_is_seen() {
    let source = "use crate::{\n rules::{Board, Pos},\n tui::run };\n crate::cli::run(); \
                  use super::super::store; use super::sibling;";
    assert_eq!(modules_named(source, "crate::", 2), ["rules", "tui", "cli", "store"]);
}

#[test]
fn each_job_of_the_game_imports_only_those_that_it_builds_on() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game");
    for entry in fs::read_dir(&game).unwrap().flatten().filter(|it| it.file_name() != "mod.rs") {
        let barred: &[&str] = match entry.file_name().to_str().unwrap() {
            "editor" => &["arcade"],
            "play" => &["arcade", "editor"],
            "library" => &["arcade", "editor", "play"],
            "arcade" => &["editor", "play", "library"],
            _ => &["arcade", "editor", "play", "library"],
        };
        check(&entry.path(), "crate::game::", 1, barred);
    }
}

#[test]
fn imports_point_down_the_layers() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = IMPORTS.map(|(folder, _)| folder);
    assert_eq!(
        fs::read_dir(&src).unwrap().flatten().filter(|file| file.path().is_dir()).count(),
        folders.len()
    );
    for (folder, allowed) in IMPORTS {
        let is_barred = |other: &&str| *other != folder && !allowed.contains(other);
        check(
            &src.join(folder),
            "crate::",
            1,
            &folders.into_iter().filter(is_barred).collect::<Vec<_>>(),
        );
    }
}
