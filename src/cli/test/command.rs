//! The command that runs a program: the files that it names, and why it would not start.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::formats::text::escape;

/// The files that `command` may run: its words, those of any script for a shell among them, and
/// its first word in each folder of the PATH.
pub fn files_of(command: &[OsString]) -> impl Iterator<Item = PathBuf> {
    let scripts = command.iter().filter_map(|word| shlex::split(word.to_str()?)).flatten();
    let folders =
        Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
    let on_path = folders.into_iter().map(|folder| folder.join(&command[0]));
    command.iter().map(PathBuf::from).chain(scripts.map(PathBuf::from)).chain(on_path)
}

pub fn advice(program: &Path, error: &io::Error) -> String {
    let name = escape(&program.to_string_lossy());
    let is_bare = program.parent() == Some(Path::new(""));
    if program.is_dir() {
        return "it is a folder; name the program in it".to_owned();
    } else if !program.is_file() {
        return match error.kind() {
            ErrorKind::NotFound if name.contains(' ') && (is_bare || !name.starts_with('.')) => {
                "there is no such program; if those are several words, leave the quotes off, \
                 as there is no shell"
                    .to_owned()
            }
            ErrorKind::NotFound if is_bare => {
                "no program of that name is on the PATH or in this folder".to_owned()
            }
            ErrorKind::NotFound => "there is no such file; has it been compiled?".to_owned(),
            _ => error.to_string(),
        };
    }
    let typed = for_shell(&name);
    match (interpreter(program), for_source(program, &typed), error.kind()) {
        (None, Some(advice), _) => advice,
        (.., ErrorKind::NotFound) if is_bare => {
            format!("try `{}`", for_shell(&format!(".{}{name}", std::path::MAIN_SEPARATOR)))
        }
        (.., ErrorKind::PermissionDenied) => {
            format!("it is not executable; try `chmod +x {typed}`")
        }
        (Some(line), _, ErrorKind::NotFound) if line.ends_with('\r') => {
            "its `#!` line ends in CR LF; save it with Unix line ends".to_owned()
        }
        (Some(line), _, ErrorKind::NotFound) => {
            format!("its first line names `{}`, which is not there", escape(line.trim()))
        }
        _ => format!(
            "{error}; a script needs a `#!` line, and a program must be compiled for this system"
        ),
    }
}

/// What follows `#!` on a script's first line.
fn interpreter(script: &Path) -> Option<String> {
    let mut head = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut head).ok()?;
    let line = head.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    Some(String::from_utf8_lossy(line).into_owned())
}

fn for_source(file: &Path, typed: &str) -> Option<String> {
    let compile = |compiler: &str| {
        format!(
            "it is source code, so compile it first: `{compiler} {typed} -o a.out`, and then \
             test `./a.out`"
        )
    };
    let run_with = |runner: &str| format!("it does not run by itself; try `{runner} {typed}`");
    Some(match file.extension()?.to_ascii_lowercase().to_str()? {
        "c" => compile("cc -O2"),
        "cpp" | "cc" | "cxx" | "c++" => compile("c++ -O2"),
        "rs" => compile("rustc -O"),
        "go" | "cs" | "kt" | "pas" | "hs" => "it is source code, so compile it first".to_owned(),
        "py" => run_with("python3"),
        "js" => run_with("node"),
        "rb" => run_with("ruby"),
        "sh" => run_with("sh"),
        "jar" => run_with("java -jar"),
        ending @ ("java" | "class") => {
            let folder = file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
            let [folder, class] = [folder.as_os_str(), file.file_stem()?]
                .map(|word| for_shell(&escape(&word.to_string_lossy())));
            let java = format!("`java -cp {folder} {class}`");
            if ending == "java" {
                format!(
                    "it is source code, so compile it first: `javac {typed}`, and then test {java}"
                )
            } else {
                format!("it does not run by itself; try {java}")
            }
        }
        _ => return None,
    })
}

pub fn for_shell(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "/._-~".contains(c) || std::path::is_separator(c);
    if word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
