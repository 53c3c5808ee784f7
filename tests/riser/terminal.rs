//! The game leaves every terminal as it found it, and copes with what terminals do.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use portable_pty::{PtySize, native_pty_system};
use tempfile::TempDir;

use crate::pty::{END, Pty, command, eventually};
use crate::support::{fixture, riser};

fn playing(home: &TempDir, before: &str) -> Pty {
    let mut game = Pty::start(home.path(), &format!("{before} exec riser sample.in"));
    game.shows("Play it as").shows("Free").send(END).send("\r").shows("of par").shows("? help");
    game
}

#[test]
fn every_way_out_gives_the_terminal_back_and_saves() {
    for way in ["q", "\x03", "INT", "TERM", "HUP", "QUIT"] {
        let home = TempDir::new().unwrap();
        let mut game = playing(&home, "ulimit -c 0;");
        assert!(!game.send("x").shows("Wets 0").is_whole());
        let is_key = way.len() == 1;
        let status = if is_key { game.send(way) } else { game.signal(way) }.exit();
        assert!(game.is_whole() && status.success() == is_key, "{way:?}: {status}");
        playing(&home, "").shows("Resumed").shows("Wets 0");
    }
}

#[test]
fn ctrl_z_suspends_the_whole_job_and_fg_repaints() {
    let home = TempDir::new().unwrap();
    let mut shell = Pty::start(home.path(), "PS1='ready> ' exec sh -i");
    shell
        .shows("ready>")
        .send("cat sample.in | sh -c 'riser -; echo gone'\r")
        .shows("Play it as")
        .send("\r")
        .shows("Wets 18");
    shell
        .send("\r")
        .shows("Flowing")
        .send("\x1a")
        .shows("Stopped")
        .until("a whole terminal", Pty::is_whole)
        .until("the next prompt", |shell| shell.last_line().starts_with("ready>"));
    // The prompt can come before the game's reading thread has stopped, which would eat `fg`.
    while shell.read(Duration::from_millis(200)) {}
    shell
        .send("fg\r")
        .shows("Paused")
        .shows("? help")
        .send("q")
        .until("the end", |shell| shell.wrote("gone\r\n"));
}

#[test]
fn a_stop_from_outside_is_a_suspend_too() {
    let home = TempDir::new().unwrap();
    let mut game = playing(&home, "");
    game.signal("TSTP");
    eventually("a whole terminal", || {
        (!game.read(Duration::from_millis(200)) && game.is_whole()).then_some(())
    });
    game.signal("CONT").shows("Wets 18").send("x").shows("Wets 0");
}

#[test]
fn a_closed_terminal_ends_the_game_even_without_a_signal() {
    let (home, pair) =
        (TempDir::new().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut shell =
        pair.slave.spawn_command(command(home.path(), "trap '' HUP; riser; exit 7")).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(pair);
    assert_eq!(eventually("the game end", || shell.try_wait().unwrap()).exit_code(), 7);
}

#[test]
fn an_idle_game_writes_nothing_even_as_the_mouse_moves() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(home.path(), "exec riser");
    game.until("a whole frame", |game| game.output.ends_with(b"\x1b[?2026l"))
        .send(&"\x1b[<35;9;9M".repeat(50));
    assert!(!game.read(Duration::from_millis(400)));
    assert!(game.wrote("\x1b[?2026h") && !game.wrote("\x1b[6n"));
}

#[test]
fn resizes_down_to_nothing_and_back() {
    let home = TempDir::new().unwrap();
    let mut game = playing(&home, "");
    game.resize(30, 8).shows("too small").resize(0, 0).resize(500, 150).shows("Wets 18");
    game.resize(40, 12)
        .until("the small layout", |game| !game.parser.screen().contents().contains("deliver"))
        .send("x")
        .shows("Wets 0");
}

#[test]
fn joined_sequences_long_bursts_and_unmarked_pastes_do_no_harm() {
    let home = TempDir::new().unwrap();
    let mut game = playing(&home, "");
    game.send(&"lh".repeat(1500)).send("l\x08").shows("Wets 0");
    game.send("?").shows("Help").send("\x1b\x1b[<35;23;5M\x1bb\x1b[?1;2c").shows("Wets 0");
    game.send("г").shows("Wets 18");
    game.send(&format!("\x1b[200~{}", "q".repeat(5000))).shows("no share code");
    game.send("riser1-wm02dwc3hsf5w78gebfxr27azpg9").shows("Kept row");
}

#[test]
fn a_clipboard_program_gets_the_code_and_folders_are_private() {
    let home = TempDir::new().unwrap();
    let program = home.path().join("xclip");
    fs::write(&program, "#!/bin/sh\ncat > ~/clipboard\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let mut game = playing(&home, "export DISPLAY=:0 SSH_CONNECTION=x PATH=~:$PATH;");
    game.send("xc").shows("Copied.").send("q").exit();
    assert!(fs::read_to_string(home.path().join("clipboard")).unwrap().starts_with("riser1-"));
    let mode =
        |folder| fs::metadata(home.path().join(folder)).unwrap().permissions().mode() & 0o777;
    assert_eq!([".local", ".local/share/riser"].map(mode), [0o700; 2]);
}

#[test]
fn colours_go_as_deep_as_the_terminal() {
    let home = TempDir::new().unwrap();
    let codes = |variables: &str| {
        let game = playing(&home, &format!("export {variables};"));
        assert!(game.has_inverse(), "the cursor shows without colour");
        ["38;2;", "38;5;254", "38;5;"].map(|code| game.wrote(code))
    };
    assert_eq!(codes("COLORTERM=truecolor"), [true, false, false]);
    assert_eq!(codes("TERM=screen-256color"), [false, true, true]);
    assert_eq!(codes("TERM=linux"), [false, false, true]);
    assert_eq!(codes("NO_COLOR=1"), [false, false, false]);
    assert!(playing(&home, "export LC_ALL=C;").output.is_ascii());
}

#[test]
fn a_levels_text_never_reaches_the_terminal_as_codes() {
    let home = TempDir::new().unwrap();
    let level =
        "format = 1\nname = \"a\\u001b]0;x\\u0007b\"\nabout = \"c\\u202ed\"\nboard = \"> . W\"";
    fs::write(home.path().join("\x1b]0;y.toml"), level).unwrap();
    let mut game = Pty::start(home.path(), "exec riser ~/*.toml");
    game.shows("a]0;xb")
        .shows("cd")
        .send("c")
        .until("the clipboard's sequence", |game| game.wrote("\x1b]52;c;"));
    assert!(!game.wrote("\x1b]0") && !game.wrote("\u{202e}"));
}

#[test]
fn a_bad_file_is_refused_before_the_screen_is_taken() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(home.path(), "exec riser ../bad/ragged.toml");
    assert_eq!(game.exit().exit_code(), 1);
    assert!(game.wrote("ragged.toml") && game.wrote(": line ") && !game.wrote("\x1b"));
}

#[test]
fn without_a_terminal_the_game_says_so() {
    let refused = riser().arg(fixture("judge/sample.in")).assert().code(1).stdout("");
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("needs a terminal"));
}

#[test]
fn a_broken_config_is_reported_and_flags_override_a_good_one() {
    let home = TempDir::new().unwrap();
    let config = home.path().join(".config/riser/config.toml");
    fs::create_dir_all(config.parent().unwrap()).unwrap();
    fs::write(&config, "\ntheme = ").unwrap();
    Pty::start(home.path(), "exec riser").shows("config.toml, line 2").send("\r").shows("Wets 0");
    fs::write(&config, "pace = \"slow\"\nmouse = false").unwrap();
    let mut game = Pty::start(home.path(), "exec riser --pace fast");
    assert!(!game.shows("Levels").send(",").shows("fast").wrote("\x1b[?1000h"));
}
