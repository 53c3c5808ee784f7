//! A path as people type it, or as a terminal writes a file that is dropped on it.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// It may be in quotes, have a shell's escapes, be a `file://` address, or start from `~`.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let plain = from_home(typed.trim_matches(['\'', '"']));
    let decoded = match typed.strip_prefix("file://") {
        Some(address) => address.find('/').map(|start| {
            let path = percent_decode_str(&address[start..]).decode_utf8_lossy();
            // There a path starts with its drive.
            path[usize::from(cfg!(windows))..].to_owned()
        }),
        // A backslash is Windows' separator.
        None if cfg!(windows) => None,
        None => {
            shlex::split(typed).filter(|words| words.len() == 1).and_then(|mut words| words.pop())
        }
    };
    decoded.filter(|_| !plain.exists()).map_or(plain, |decoded| from_home(&decoded))
}

fn from_home(path: &str) -> PathBuf {
    let rest = Path::new(path).strip_prefix("~").ok();
    let from_home = rest.and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    from_home.unwrap_or_else(|| if path.is_empty() { "." } else { path }.into())
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_is_found_however_the_terminal_writes_it() {
        for dropped in [
            "/no/Li's 水.toml",
            "/no/Li\\'s\\ 水.toml ",
            "'/no/Li'\\''s 水.toml' ",
            "\"/no/Li's 水.toml\"",
            "file:///no/Li's%20%E6%B0%B4.toml\r\n",
            "file://laptop/no/Li%27s%20水.toml",
        ] {
            assert_eq!(typed_path(dropped), Path::new("/no/Li's 水.toml"), "{dropped}");
        }
    }

    #[test]
    fn a_name_that_only_looks_escaped_is_taken_as_it_is() {
        let file = tempfile::Builder::new().prefix("a\\b").tempfile().unwrap();
        assert_eq!(typed_path(file.path().to_str().unwrap()), file.path());
    }
}
