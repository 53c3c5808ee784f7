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
fn zsh_looks_for_the_command_in_the_first_word_and_switches_offer_on_and_off() {
    let zsh = output(&["completions", "zsh"]);
    assert!(zsh.contains("case $line[1] in") && !zsh.contains("$line[2]"));
    assert!(zsh.contains("{_riser_commands; _files}") && zsh.contains(":VALUE:(off on)"));
    assert!(output(&["completions", "bash"]).contains("\"off on\""));
}

#[test]
fn the_man_page_has_its_version_after_the_date() {
    let title = format!(".TH RISER 1 \" \" \"riser {}\"", env!("CARGO_PKG_VERSION"));
    assert!(output(&["man"]).contains(&title));
}
