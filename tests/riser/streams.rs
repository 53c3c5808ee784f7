//! An output file that is one of the shell's streams is added to, and never replaced.

use std::fs;

use tempfile::TempDir;

use crate::support::shell;

#[test]
fn a_log_keeps_what_comes_before_and_after() {
    for script in [
        "echo before > log; write /dev/stdout >> log; echo after >> log",
        "{ echo before; write /dev/stdout; echo after; } > log",
        "{ echo before; write /dev/stderr 2>&1 > /dev/null; echo after; } > log",
        "{ echo before; write /dev/fd/3; echo after; } >> log 3>> log",
        "echo before > log; write /dev/fd/3 3>> log; echo after >> log",
        "ln -s /dev/stdout link; { echo before; write link; echo after; } >> log",
        "{ echo before; write log; echo after; } >> log",
        "{ echo before; write /dev/stdout; echo after; } | cat > log",
    ] {
        for command in ["show", "solve --format level"] {
            let folder = TempDir::new().unwrap();
            let write = format!("write() {{ echo '> - W' | riser {command} - -o \"$1\"; }}");
            shell(folder.path(), &format!("{write}; {script}")).assert().success();
            let log = fs::read_to_string(folder.path().join("log")).unwrap();
            let is_whole = log.starts_with("before\n") && log.ends_with("\nafter\n");
            assert!(is_whole && log.contains(" W\n"), "{command}: {script}\n{log}");
        }
    }
}
