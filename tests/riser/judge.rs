//! `riser cases` and `riser test`, on programs that are shell scripts.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::pty::eventually;
use crate::support::{BINARY, fixture, shell};

/// The exit code, and all that was printed.
fn run(folder: &Path, script: &str) -> (i32, String) {
    let done = shell(folder, script).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

/// Judges `program` on the contest's sample, whose answers are 18 and 14.
fn judged(program: &str, flags: &str) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("program"), program).unwrap();
    fs::copy(fixture("judge/sample.in"), folder.path().join("sample.in")).unwrap();
    run(folder.path(), &format!("ulimit -c 0; riser test sample.in {flags} -- sh program"))
}

fn report(program: &str, flags: &str) -> Value {
    serde_json::from_str(&judged(program, &format!("--json {flags}")).1).unwrap()
}

#[test]
fn a_right_solution_passes_with_its_time_and_memory() {
    let (code, out) = run(Path::new("."), "riser test --time-limit 60 -- riser score");
    assert!(code == 0 && out.starts_with("Right on all 300 boards.\nIt took "), "{out}");
    let report = report("riser score", "--time-limit 60");
    let facts = ["verdict", "boards", "passed", "mistake", "smallest"].map(|key| &report[key]);
    assert_eq!(json!(facts), json!(["right", 2, 2, null, null]));
    assert!(report["seconds"].as_f64() > Some(0.0));
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_is_the_programs_own_however_much_riser_holds() {
    let folder = tempfile::tempdir().unwrap();
    let script = "riser cases --count 20000 > big.in; riser test big.in --json -- sleep 0.2";
    let report: Value = serde_json::from_str(&run(folder.path(), script).1).unwrap();
    assert!((100..4096).contains(&report["peak_kib"].as_u64().unwrap()), "{report}");
}

#[test]
fn each_failure_is_told_with_its_cause() {
    let trace =
        "echo BurstPipe >&2; for n in $(seq 40); do printf '\\tat flow\\n' >&2; done; exit 1";
    for (program, verdict, words) in [
        (
            "riser score | sed s/14/-1/",
            "wrong",
            "The right answer is 14, and the program printed -1.",
        ),
        ("echo oops >&2; exit 3", "crash", "Crash: it ended with exit status: 3.\n  oops"),
        (trace, "crash", "\n  BurstPipe\n      at flow\n"),
        ("riser score; exit 1", "crash", "`return 0`"),
        ("kill -SEGV $$", "crash", "more on the stack than its limit"),
        ("sh -c 'kill -FPE $$'; exit $?", "crash", "by zero"),
        ("printf 'Case\\033[2J'", "malformed", "line 1 is `Case\\x1b[2J`"),
        ("riser score | sed 's/^/Case 1: /'", "malformed", "only the layout is wrong"),
        ("riser score | xargs", "malformed", "only the layout is wrong"),
        ("echo Case 1: 18; echo Case 2: 9", "malformed", "numbers are wrong as well"),
        ("echo at 3 >&2; echo 1; echo 2", "wrong", "logged:\n  at 3"),
        ("echo 18", "malformed", "it gave 1 answer for 2 boards"),
        ("true", "malformed", "flush"),
        ("riser score >&2", "malformed", "its answers went to standard error"),
        ("yes 1234567890123456789012345678901", "malformed", "more than 8 MiB to standard output"),
    ] {
        let (code, out) = judged(program, "--time-limit 60");
        assert!(code == 1 && out.contains(words), "{program}\n{out}");
        assert_eq!(report(program, "--time-limit 60")["verdict"], verdict, "{program}");
    }
}

#[test]
fn what_a_judge_might_refuse_passes_with_a_word() {
    for (program, words) in [
        ("riser score | sed s/^/+/", "Remark: line 1 has a sign"),
        ("riser score; echo", "Remark: line 3 is blank"),
        ("yes log | head -c 10485760 >&2; riser score", "10 MB to standard error"),
        ("sleep 1.1; riser score", "past the contest's time limit of 1 s"),
        ("dd if=/dev/zero of=/dev/null bs=50000k count=1; riser score", "memory limit of 32 MB"),
    ] {
        let (code, out) = judged(program, "--time-limit 60");
        assert!(code == 0 && out.contains(words), "{program}\n{out}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn risers_own_memory_is_not_counted_as_the_programs() {
    let folder = TempDir::new().unwrap();
    let script = "riser cases | riser test - --json --time-limit 60 -- sh -c 'sleep 0.1'";
    let report: Value = serde_json::from_str(&run(folder.path(), script).1).unwrap();
    assert!(report["peak_kib"].as_u64() < Some(4096), "{report}");
}

#[test]
fn a_crash_that_a_larger_stack_cures_is_an_overflow() {
    let program = "[ $(ulimit -s) -gt 20000 ] || kill -SEGV $$; riser score";
    let script = format!("ulimit -c 0; ulimit -S -s 8192; riser test -- sh -c '{program}'");
    let out = run(Path::new("."), &script).1;
    assert!(out.contains("limit here is 8 MB") && out.contains("overflows the stack"), "{out}");
}

#[test]
fn a_time_out_shows_a_board_that_really_hangs_a_slow_starter() {
    let program =
        "sleep 0.3; cat > input; grep -q '^10 10 0 0 40' input && sleep 600; riser score input";
    let report = report(program, "--time-limit 2");
    let smallest = report["smallest"].as_str().unwrap();
    assert_eq!(report["verdict"], "timeout");
    assert!(smallest.starts_with("1\n") && smallest.contains("\n10 10 0 0 40"), "{report}");
}

#[test]
fn a_command_that_will_not_start_gets_the_one_that_would() {
    let folder = TempDir::new().unwrap();
    for (name, text, mode) in [
        ("a.out", "#!/bin/sh\n", 0o755),
        ("main.cpp", "int main() {}", 0o644),
        ("main.py", "print(1)", 0o755),
        ("Main.class", "", 0o644),
        ("locked", "#!/bin/sh\n", 0o644),
        ("dos", "#!/bin/sh\r\n", 0o755),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    for (words, code, advice) in [
        ("-- a.out", 1, "can't run a.out: try `./a.out`"),
        ("-- ./main.cpp", 1, "compile it first"),
        ("-- main.py", 1, "try `python3 main.py`"),
        ("-- Main.class", 1, "try `java -cp . Main`"),
        ("-- ./locked", 1, "`chmod +x ./locked`"),
        ("-- ./dos", 1, "CR LF"),
        ("-- ./b.out", 1, "no such file"),
        ("-- 'python3 main.py'", 1, "leave the quotes off"),
        ("./a.out", 2, "goes after `--`"),
    ] {
        let said = run(folder.path(), &format!("riser test {words}"));
        assert!(said.0 == code && said.1.contains(advice), "{words}: {said:?}");
    }
}

#[test]
fn a_signal_ends_the_programs_children_and_then_riser() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = TempDir::new().unwrap();
        let mut test = Command::new(BINARY);
        test.args(["test", "--time-limit", "600", "--", "sh", "-c", "echo $$ > pid; sleep 600"]);
        let mut riser = test.current_dir(&folder).spawn().unwrap();
        let pid = || fs::read_to_string(folder.path().join("pid")).ok()?.trim().parse().ok();
        let program = Pid::from_raw(eventually("the program start", pid)).unwrap();
        kill_process(Pid::from_child(&riser), signal).unwrap();
        assert_eq!(riser.wait().unwrap().signal(), Some(signal.as_raw()));
        assert!(test_kill_process(program).is_err());
    }
}

#[test]
fn a_data_folder_is_written_tested_on_and_never_written_over() {
    let folder = TempDir::new().unwrap();
    let run = |script: &str| run(folder.path(), script);
    let write = "riser cases --count 30 --folder data";
    assert_eq!((run(write).0, run(write).0), (0, 0));
    assert_eq!(run("cat data/sample/1.ans").1, "18\n14\n");
    let answers = run("riser cases --count 30 | riser score").1;
    assert_eq!(run("cat data/secret/01.ans data/secret/02.ans").1, answers);
    assert!(run(&format!("{write} --seed 2")).1.contains("01.in holds other data"));
    assert!(
        run("riser test data -- riser score").1.starts_with("Right on all 32 boards, in 3 files.")
    );

    let wrong = "riser test data/sample data/secret/02.in -- sh -c 'riser score | sed s/^18$/17/'";
    let (code, out) = run(wrong);
    assert!(code == 1 && out.starts_with("data/sample/1.in: Wrong answer on 1 of 2"), "{out}");
    let (code, out) = run("echo 1 > data/sample/1.ans; riser test data -- riser score");
    assert!(code == 0 && out.contains("1.in: its .ans file differs"), "{out}");
}
