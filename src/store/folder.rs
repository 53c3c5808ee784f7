//! Packs made of files: a folder of levels, and the player's own.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{Store, shown};
use crate::formats::{self, SavedText, check_length, text};
use crate::game::library::{Pack, PackKind, campaign};
use crate::game::play::Progress;
use crate::rules::GivenPipes;

/// Opens whatever a player can name: a folder, a file, `-` or a share code.
pub fn open(path: &Path, pipes: GivenPipes) -> anyhow::Result<Pack> {
    if !path.is_dir() {
        return Ok(Pack::of_file(formats::load(path)?, pipes));
    }
    let files = level_files(path).with_context(|| shown(path))?;
    let described = description(path).unwrap_or_else(|error| Pack {
        warnings: vec![format!("{error:#}")],
        ..Pack::described(&name_of(path))
    });
    let kind = fs::canonicalize(path).map_or(PackKind::Loose, PackKind::Listed);
    let pack = gather(Pack { kind, ..described }, files, pipes);
    let why = pack.warnings.first().map_or("it has no .toml or .in file", String::as_str);
    ensure!(!pack.entries.is_empty(), "{}: no level in this directory: {why}", shown(path));
    Ok(pack)
}

/// A folder's title and what it says of itself, in a pack that is still empty.
pub fn description(folder: &Path) -> anyhow::Result<Pack> {
    let file = folder.join(campaign::DESCRIPTION);
    let mut pack = read_description(&file).with_context(|| shown(&file))?;
    if pack.title.is_empty() {
        pack.title = name_of(folder);
    }
    Ok(pack)
}

fn read_description(file: &Path) -> anyhow::Result<Pack> {
    // More than the longest texts take in any encoding.
    const MOST_BYTES: u64 = 1 << 16;
    let Some(found) = fs::metadata(file).ok().filter(fs::Metadata::is_file) else {
        return Ok(Pack::default());
    };
    ensure!(found.len() <= MOST_BYTES, "is larger than the limit of {} KiB", MOST_BYTES >> 10);
    let saved = SavedText::read(&fs::read(file)?)?;
    let lines: Vec<_> = saved.text.split(['\n', '\r']).map(text::clean).collect();
    let pack = Pack::described(&lines.join("\n"));
    check_length("the title", &pack.title, text::LONGEST_NAME)?;
    check_length("the text", &pack.about, text::LONGEST_TEXT)?;
    Ok(pack)
}

fn name_of(folder: &Path) -> String {
    let folder = fs::canonicalize(folder).unwrap_or_default();
    text::clean(&folder.file_name().unwrap_or_default().to_string_lossy())
}

/// The levels that the player has made, which may be none.
pub fn own_levels(store: &Store, progress: &Progress) -> Pack {
    gather(
        Pack::described("Your levels\nMade in the editor."),
        own_files(store, progress),
        GivenPipes::Keep,
    )
}

/// `path` itself, or if it is a folder the level files in it and in its folders.
pub fn files_under(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    fn walk(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
        files.extend(level_files(folder)?);
        // Links are not followed, as they may go round in a circle.
        let is_inner = |entry: &fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_hidden(&entry.path())
        };
        let mut inner: Vec<_> = fs::read_dir(folder)?.flatten().filter(is_inner).collect();
        inner.sort_by_cached_key(|entry| counting_order(&entry.path()));
        inner.iter().try_for_each(|entry| walk(&entry.path(), files))
    }
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    walk(path, &mut files)?;
    ensure!(!files.is_empty(), "it has no .toml or .in file");
    Ok(files)
}

/// The files in the player's own folder, and those that the editor has saved elsewhere.
pub fn own_files(store: &Store, progress: &Progress) -> Vec<PathBuf> {
    let in_folder =
        store.levels_folder().and_then(|folder| level_files(&folder).ok()).unwrap_or_default();
    let records = progress.records();
    let all = in_folder.into_iter().chain(records.levels.iter().map(PathBuf::from));
    let distinct: BTreeSet<_> = all.filter_map(|file| fs::canonicalize(file).ok()).collect();
    let mut files = Vec::from_iter(distinct);
    files.sort_by_cached_key(|path| counting_order(path));
    files
}

fn level_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_level = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        path.is_file()
            && !is_hidden(path)
            && ["toml", "in"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut files: Vec<_> =
        fs::read_dir(folder)?.flatten().map(|file| file.path()).filter(is_level).collect();
    files.sort_by_cached_key(|path| counting_order(path));
    Ok(files)
}

/// macOS adds files such as `._1.toml` to what it copies, and `__MACOSX` to what it zips.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
}

/// The order that people count in: `2-pond` comes before `10-lake`.
fn counting_order(path: &Path) -> (String, Option<u64>, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (words, rest) =
        name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
    let number =
        rest.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
    (words.to_owned(), number, rest.to_owned())
}

fn gather(mut pack: Pack, files: impl IntoIterator<Item = PathBuf>, pipes: GivenPipes) -> Pack {
    for file in files {
        match formats::load(&file) {
            Ok(loaded) => pack.add(loaded, pipes),
            Err(error) => pack.warnings.push(format!("{error:#}")),
        }
    }
    pack
}
