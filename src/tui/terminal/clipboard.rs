//! The platform's clipboard programs. Unlike a request to the terminal, they say whether they
//! worked.

use std::io::{self, Write};
use std::process::{Command, Stdio};

/// Whether `text` is now known to be on the player's clipboard.
pub fn copy(text: &str) -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    programs(is_set).any(|program| run(program, text).unwrap_or(false))
}

struct Program {
    words: &'static [&'static str],
    /// Windows reads anything else in the console's code page, and would keep a byte order mark.
    needs_utf16: bool,
}

fn programs(is_set: impl Fn(&str) -> bool) -> impl Iterator<Item = Program> {
    let plain = |words| Program { words, needs_utf16: false };
    // Over ssh they would fill the wrong machine's clipboard, unless X is forwarded.
    let is_local = !is_set("SSH_CONNECTION");
    let is_windows = cfg!(windows) || is_set("WSL_DISTRO_NAME");
    let all = [
        // It reads by the locale.
        (is_local && cfg!(target_os = "macos"), plain(&["env", "LC_ALL=en_US.UTF-8", "pbcopy"])),
        (is_local && is_windows, Program { words: &["clip.exe"], needs_utf16: true }),
        (is_local && is_set("WAYLAND_DISPLAY"), plain(&["wl-copy"])),
        (is_set("DISPLAY"), plain(&["xclip", "-selection", "clipboard"])),
        (is_set("DISPLAY"), plain(&["xsel", "--clipboard", "--input"])),
    ];
    all.into_iter().filter_map(|(applies, program)| applies.then_some(program))
}

fn run(Program { words, needs_utf16 }: Program, text: &str) -> io::Result<bool> {
    let bytes = if needs_utf16 && !text.is_ascii() {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else {
        text.as_bytes().to_vec()
    };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // xclip stays behind to serve the text, and must not be stopped or hung up with the game.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    let written = child.stdin.take().map(|mut input| input.write_all(&bytes));
    Ok(child.wait()?.success() && matches!(written, Some(Ok(()))))
}
