//! The platform's clipboard programs. Unlike a request to the terminal, they say whether they
//! worked.

use std::io::{self, Write};
use std::process::{Command, Stdio};

/// Whether `text` is now known to be on the player's clipboard.
pub fn copy(text: &str) -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    programs(is_set).any(|words| run(words, text).unwrap_or(false))
}

fn programs(is_set: impl Fn(&str) -> bool) -> impl Iterator<Item = &'static [&'static str]> {
    // Over ssh they would fill the wrong machine's clipboard, unless X is forwarded.
    let is_local = !is_set("SSH_CONNECTION");
    let all: [(bool, &[&str]); 5] = [
        (is_local && cfg!(target_os = "macos"), &["pbcopy"]),
        (is_local && (cfg!(windows) || is_set("WSL_DISTRO_NAME")), &["clip.exe"]),
        (is_local && is_set("WAYLAND_DISPLAY"), &["wl-copy"]),
        (is_set("DISPLAY"), &["xclip", "-selection", "clipboard"]),
        (is_set("DISPLAY"), &["xsel", "--clipboard", "--input"]),
    ];
    all.into_iter().filter_map(|(applies, words)| applies.then_some(words))
}

fn run(words: &[&str], text: &str) -> io::Result<bool> {
    // clip.exe reads anything but UTF-16 in the console's code page, and would keep a byte order
    // mark.
    let bytes = if words[0] == "clip.exe" && !text.is_ascii() {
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
