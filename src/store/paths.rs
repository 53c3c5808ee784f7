//! Naming files and making folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::formats::text;

/// Makes one of riser's own folders and any above it, for its owner alone as XDG asks.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// `NAME.word-1`, `NAME.word-2` and so on.
pub fn numbered_names(path: &Path, word: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| path.with_added_extension(format!("{word}-{number}")))
}

/// Renames a file that can't be read, and gives its new name.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let free = numbered_names(path, "damaged").find(|name| name.symlink_metadata().is_err());
    let aside = free.unwrap_or_default();
    fs::rename(path, &aside).map(|()| aside)
}

/// A path as a message shows it: safe to print, and with `~` for the home folder.
pub fn shown(path: &Path) -> String {
    let path = dunce::simplified(path);
    let home = etcetera::home_dir().ok().filter(|home| home.parent().is_some());
    let short =
        home.and_then(|home| path.strip_prefix(home).ok()).map(|rest| Path::new("~").join(rest));
    text::escape(&short.as_deref().unwrap_or(path).to_string_lossy())
}
