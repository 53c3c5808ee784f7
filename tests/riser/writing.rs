//! No command destroys a file, or passes a guess for a fact.

use std::fs;

use tempfile::TempDir;

use crate::support::shell;

const LEVEL: &str = "# Mine\nname = 'Dip'\nboard = '''\n> . W\n. . .\n. # .\n'''\n";
const BOARDS: &str = "2\n3\n17 0 36\n0 0 0\n0 0 0\n2\n17 36\n0 0\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Folder {
        let folder = TempDir::new().unwrap();
        let usual = [("a.toml", LEVEL.as_bytes()), ("s.in", BOARDS.as_bytes())];
        for (name, bytes) in usual.iter().chain(files) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Folder(folder)
    }

    /// All that `script` prints, given that it exits with `code`.
    #[track_caller]
    fn run(&self, script: &str, code: i32) -> String {
        let output = shell(self.0.path(), script).assert().code(code).get_output().clone();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }
}

#[test]
fn every_command_keeps_what_it_writes_over_and_can_be_run_again() {
    for (script, code) in [
        ("riser solve a.toml -o x.svg", 0),
        ("riser show a.toml -o x.svg", 0),
        ("riser bundle -o x.svg a.toml", 0),
        ("riser replay s.in --export x.svg", 0),
        ("riser test s.in -o x.svg -- echo 7", 1),
    ] {
        let folder = Folder::with(&[("x.svg", b"precious")]);
        assert!(folder.run(script, code).contains("x.svg: what it held is in x.svg.old-1"));
        assert!(!folder.run(script, code).contains("what it held"), "{script}");
        assert_eq!(folder.read("x.svg.old-1").unwrap(), b"precious");
    }
}

#[test]
fn solving_in_place_keeps_a_copy_only_of_what_is_lost() {
    let folder = Folder::with(&[]);
    folder.run("riser solve s.in -o s.in && riser solve a.toml -o a.toml", 0);
    assert_eq!(folder.read("s.in.old-1").unwrap(), BOARDS.as_bytes());
    assert_eq!(folder.read("a.toml.old-1"), None);
}

#[test]
fn an_export_that_is_made_afresh_leaves_no_copy() {
    for file in ["run.svg", "run.cast"] {
        let folder = Folder::with(&[]);
        let script = format!("for n in 1 2; do riser replay s.in --case $n --export {file}; done");
        folder.run(&script, 0);
        assert!(folder.read(file).is_some() && folder.read(&format!("{file}.old-1")).is_none());
    }
}

#[test]
fn the_program_under_test_is_not_written_on() {
    let folder = Folder::with(&[("sol.sh", b"echo 1")]);
    for command in ["sh sol.sh", "sh -c 'sh ./sol.sh'"] {
        let said = folder.run(&format!("riser test -o sol.sh -- {command}"), 1);
        assert!(said.contains("it is the program under test"), "{said}");
    }
    assert_eq!(folder.read("sol.sh").unwrap(), b"echo 1");
}

#[test]
fn another_encoding_plays_and_is_never_written_back() {
    let level = b"name = \"Gr\xf6\xdfe \x95\\\"\nboard = '> . W'\n";
    let glyphs = b"board = '> \xa9\xa4 W'\n";
    let folder = Folder::with(&[("old.toml", level), ("glyphs.toml", glyphs)]);
    assert!(folder.run("riser solve old.toml", 0).contains("save the file as UTF-8"));
    assert!(folder.run("riser show glyphs.toml", 1).contains("save the file as UTF-8"));
    for command in ["solve", "show"] {
        folder.run(&format!("riser {command} old.toml -o old.toml"), 1);
        assert_eq!(folder.read("old.toml").unwrap(), level);
    }
}

#[test]
fn bundle_and_check_name_the_levels_that_are_not_as_they_seem() {
    let turn = "board = '> . W'\nstart = '> - W'\nlimits.turn_only = true";
    let folder = Folder::with(&[
        ("f/1.toml", format!("par = 5\n{LEVEL}").as_bytes()),
        ("f/2.toml", b"board = '> # W'"),
        ("f/3.toml", turn.as_bytes()),
        ("f/._3.toml", b"\0\x05\x16\x07"),
        ("f/__MACOSX/3.toml", b"\0\x05\x16\x07"),
    ]);
    let said = folder.run("riser bundle f -o pack.toml", 0);
    assert!(said.contains("1.toml: the file's par of 5 is wrong"), "{said}");
    assert!(said.contains("2.toml: there is no route") && said.contains("wrote 3 levels"));
    assert!(folder.run("riser check f/3.toml", 1).contains("it is solved as given"));
}

#[test]
fn a_conversion_says_what_it_loses_and_a_code_keeps_the_solution_secret() {
    let folder = Folder::with(&[]);
    assert!(folder.run("riser solve a.toml -o b.in", 0).contains("can't hold it: rocks"));
    folder.run("riser solve a.toml -o a.toml", 0);
    let score = |flags| {
        folder.run(&format!("riser show a.toml --format code {flags} 2>log | riser score"), 0)
    };
    assert_eq!([score(""), score("--pipes keep")], ["0\n", "2\n"]);
}

#[test]
fn cases_left_from_other_data_are_not_passed_over() {
    let folder = Folder::with(&[("d/secret/mine.in", BOARDS.as_bytes())]);
    assert!(folder.run("riser cases --count 50 --folder d", 0).contains("mine.in was there"));
    assert!(folder.run("riser cases --count 25 --folder d", 1).contains("02.in is left from"));
}

#[test]
fn a_bad_board_costs_no_other() {
    let good = "3\n17 5 36\n0 0 0\n0 0 0\n";
    for bad in [
        "3\n17 7 36\n0 0 0\n0 0 0\n",
        "3\n17 5 36\n0 0\n0 0 0\n",
        "3\n0 5 36\n0 0 0\n0 0 0\n",
        "3\n17 5 36\n0 0 0\n",
        "3\n17 5 36\n0 0 0\n0 0 0\n0 0 0\n",
    ] {
        for place in 1..=3 {
            let mut boards = [good; 3];
            boards[place - 1] = bad;
            let folder = Folder::with(&[("x.in", format!("3\n{}", boards.concat()).as_bytes())]);
            for case in 1..=3 {
                folder.run(&format!("riser show x.in --case {case}"), (case == place).into());
            }
            assert!(folder.run("riser show x.in", 1).contains(&format!("board {place}")));
        }
    }
}
