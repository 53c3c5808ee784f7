//! Packs made of files: a folder of levels, and the player's own.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{Store, shown};
use crate::formats::{self, Contents, Loaded, SavedText, text};
use crate::game::{Catalog, Drafts, Pack, campaign};
use crate::rules::GivenPipes;

/// A pack, and what was wrong with any of its files.
pub struct Opened {
    pub pack: Pack,
    pub warnings: Vec<String>,
    /// Whether it is a folder or several share codes, and so opens on its list.
    pub is_pack: bool,
}

impl Opened {
    pub fn of_file(mut loaded: Loaded, pipes: GivenPipes) -> Opened {
        let (warnings, is_pack) =
            (std::mem::take(&mut loaded.warnings), matches!(loaded.contents, Contents::Codes(_)));
        Opened { pack: Pack::of_file(loaded, pipes), warnings, is_pack }
    }
}

/// Opens whatever a player can name: a folder, a file, `-` or a share code.
pub fn open(path: &Path, pipes: GivenPipes) -> anyhow::Result<Opened> {
    if !path.is_dir() {
        return Ok(Opened::of_file(formats::load(path)?, pipes));
    }
    let name = fs::canonicalize(path)
        .ok()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let saved = fs::read(path.join(campaign::DESCRIPTION))
        .ok()
        .and_then(|bytes| SavedText::read(&bytes).ok());
    let description = saved.map(|saved| saved.text).or(name).unwrap_or_default();
    let lines: Vec<_> = description.lines().take(20).map(text::clean).collect();
    let files = level_files(path).with_context(|| shown(path))?;
    let opened = gather(
        Pack { folder: fs::canonicalize(path).ok(), ..Pack::described(&lines.join("\n")) },
        files,
        pipes,
    );
    let why = opened.warnings.first().map_or("it has no .toml or .in file", String::as_str);
    ensure!(!opened.pack.entries.is_empty(), "{}: no level in this directory: {why}", shown(path));
    Ok(opened)
}

/// The campaign with the player's own levels and the folders that they have played after it,
/// and what was wrong with any of those.
pub fn campaign_and_own_levels(store: &Store) -> (Catalog, Vec<String>) {
    let own = gather(
        Pack::described("Your levels\nMade in the editor."),
        own_files(store),
        GivenPipes::Keep,
    );
    let mut catalog = campaign::catalog();
    catalog.packs.extend(Some(own.pack).filter(|pack| !pack.entries.is_empty()));
    // One that has gone may be on a disk that comes back, so it is passed over and not forgotten.
    let records = store.records();
    let played = records.folders.iter().map(Path::new).filter(|folder| folder.is_dir());
    catalog
        .packs
        .extend(played.filter_map(|folder| Some(open(folder, GivenPipes::Keep).ok()?.pack)));
    (catalog, own.warnings)
}

/// Keeps the folder that `pack` came from in the list of levels.
pub fn remember(store: &Store, pack: &Pack) {
    let own = store.levels_folder().and_then(|own| fs::canonicalize(own).ok());
    if let Some(folder) = pack
        .folder
        .as_deref()
        .filter(|&folder| Some(folder) != own.as_deref())
        .and_then(Path::to_str)
    {
        store.update_records(|records| records.folders.extend([folder.to_owned()]));
    }
}

/// `path` itself, or if it is a folder the level files in it and in its folders.
pub fn files_under(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    fn walk(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
        files.extend(level_files(folder)?);
        // Links are not followed, as they may go round in a circle.
        let is_inner = |entry: &fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_dir())
                && !entry.file_name().to_string_lossy().starts_with('.')
        };
        let mut inner: Vec<_> = fs::read_dir(folder)?.flatten().filter(is_inner).collect();
        inner.sort_by_key(|entry| counting_order(&entry.path()));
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
pub fn own_files(store: &Store) -> Vec<PathBuf> {
    let in_folder =
        store.levels_folder().and_then(|folder| level_files(&folder).ok()).unwrap_or_default();
    let records = store.records();
    let all = in_folder.into_iter().chain(records.levels.iter().map(PathBuf::from));
    let distinct: BTreeSet<_> = all.filter_map(|file| fs::canonicalize(file).ok()).collect();
    let mut files = Vec::from_iter(distinct);
    files.sort_by_cached_key(|path| counting_order(path));
    files
}

fn level_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_level = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        path.is_file() && ["toml", "in"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut files: Vec<_> =
        fs::read_dir(folder)?.flatten().map(|file| file.path()).filter(is_level).collect();
    files.sort_by_cached_key(|path| counting_order(path));
    Ok(files)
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

fn gather(mut pack: Pack, files: impl IntoIterator<Item = PathBuf>, pipes: GivenPipes) -> Opened {
    let mut warnings = Vec::new();
    for file in files {
        match formats::load(&file) {
            Ok(loaded) => {
                warnings.extend(loaded.warnings);
                pack.add(loaded.contents, loaded.path.as_deref(), pipes);
            }
            Err(error) => warnings.push(format!("{error:#}")),
        }
    }
    Opened { pack, warnings, is_pack: true }
}
