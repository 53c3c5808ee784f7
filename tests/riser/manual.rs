//! What riser says about itself, and what the docs say about riser.

use std::fs;
use std::path::Path;

use crate::support::riser;

fn output(args: &[&str]) -> String {
    String::from_utf8(riser().args(args).assert().success().get_output().stdout.clone()).unwrap()
}

fn commands() -> Vec<String> {
    let help = output(&["--help"]);
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

#[test]
fn every_command_and_flag_is_in_the_docs_the_man_page_and_the_completions() {
    let docs =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/commands.md")).unwrap();
    let (man, completions) =
        (output(&["man"]).replace("\\-", "-"), output(&["completions", "bash"]));
    assert!(commands().len() >= 11);
    for command in commands() {
        assert!(
            docs.contains(&format!("riser {command}")) && man.contains(&format!("riser {command}")),
            "{command}"
        );
        let help = output(&[&command, "--help"]);
        let words = help.split(|c: char| !c.is_alphanumeric() && c != '-');
        for flag in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(
                docs.contains(flag) && man.contains(flag) && completions.contains(flag),
                "{command} {flag}"
            );
        }
    }
}

#[test]
fn the_version_is_cargos_and_bad_usage_exits_with_2() {
    assert_eq!(output(&["--version"]), format!("riser {}\n", env!("CARGO_PKG_VERSION")));
    for usage in [
        &["--case", "2"][..],
        &["--theme", "pink"],
        &["replay", "a.in", "--export", "a.gif"],
        &["play"],
    ] {
        riser().args(usage).assert().code(2).stdout("");
    }
}

#[test]
fn imports_point_down_the_layers() {
    const LAYERS: [&[&str]; 6] = [
        &["cli"],
        &["tui"],
        &["store"],
        &["game"],
        &["solver", "generator", "formats"],
        &["rules"],
    ];
    fn sources(folder: &Path) -> String {
        let read = |path: &Path| {
            if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap() }
        };
        fs::read_dir(folder).unwrap().map(|file| read(&file.unwrap().path())).collect()
    }
    for (depth, modules) in LAYERS.iter().enumerate() {
        for module in *modules {
            let source = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
            for above in LAYERS[..depth].concat() {
                assert!(!source.contains(&format!("crate::{above}")), "{module} imports {above}");
            }
        }
    }
}
