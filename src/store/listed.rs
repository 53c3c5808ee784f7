//! The packs and folders that have been played, which stay in the list of levels.

use std::fs;
use std::path::Path;

use jiff::Timestamp;

use super::{Store, folder};
use crate::game::Fingerprint;
use crate::game::library::{
    Catalog, CatalogPlace, Edition, Pack, PackEntry, PackKind, campaign, daily,
};
use crate::game::play::{ListedPack, Progress};
use crate::rules::GivenPipes;

/// The campaign, the player's own levels and the listed packs, and what there is to say of them.
pub fn catalog(store: &Store, progress: &Progress) -> (Catalog, Vec<String>) {
    let (mut catalog, own) = (campaign::catalog(), folder::own_levels(store, progress));
    let mut notices = own.warnings.clone();
    catalog.packs.extend(Some(own).filter(|pack| !pack.entries.is_empty()));
    for mut pack in packs(progress) {
        notices.extend(add(store, progress, &mut pack));
        catalog.packs.push(pack);
    }
    catalog.packs.extend(unfinished(store, &catalog));
    (catalog, notices)
}

/// The boards in progress that no list and no day leads to. A seed may no longer do so either.
fn unfinished(store: &Store, catalog: &Catalog) -> Option<Pack> {
    let mut puzzles = store.unfinished().to_vec();
    let packs = catalog.packs.iter().filter(|pack| !pack.is_large());
    let listed = packs.flat_map(|pack| &pack.entries).map(|entry| entry.puzzle().fingerprint);
    for reached in listed.chain(daily::fingerprints()) {
        puzzles.first()?;
        puzzles.retain(|puzzle| puzzle.fingerprint != reached);
    }
    puzzles.sort_by_cached_key(|puzzle| (puzzle.level.name.clone(), puzzle.fingerprint));
    let entries: Vec<_> =
        puzzles.into_iter().map(|puzzle| PackEntry::Level(puzzle, None)).collect();
    let pack =
        Pack::described("In progress\nBoards that you have begun, from seeds, codes and files.");
    (!entries.is_empty()).then_some(Pack { entries, kind: PackKind::FromSave, ..pack })
}

pub fn packs(progress: &Progress) -> Vec<Pack> {
    progress.records().listed_packs().filter_map(|(path, _)| reopen(path)).collect()
}

/// The place of a puzzle in a listed pack.
pub fn find(progress: &Progress, puzzle: Fingerprint) -> Option<CatalogPlace> {
    let records = progress.records();
    let holding =
        records.listed_packs().filter(|(_, edition)| edition.fingerprints().contains(&puzzle));
    holding
        .filter_map(|(path, _)| reopen(path))
        .find_map(|pack| CatalogPlace::first_in(pack).find(puzzle))
}

/// One that has gone may be on a disk that comes back, so it is passed over and not forgotten.
fn reopen(path: &str) -> Option<Pack> {
    let path = Some(Path::new(path)).filter(|path| path.is_file() || path.is_dir())?;
    let mut pack = folder::open(path, GivenPipes::Keep).ok()?;
    pack.path()?;
    pack.kind = PackKind::Listed(path.to_owned());
    Some(pack)
}

/// Lists `pack`, and says how it differs from its earlier edition. A pack file takes the place of
/// that edition even under another name, since a second download is seldom saved over the first.
pub fn add(store: &Store, progress: &Progress, pack: &mut Pack) -> Option<String> {
    let own = store.levels_folder().and_then(|own| fs::canonicalize(own).ok());
    if pack.path().is_some_and(|path| Some(path) == own.as_deref() || path.to_str().is_none()) {
        pack.kind = PackKind::Loose;
    }
    let path = pack.path()?.to_str()?.to_owned();
    let (records, edition) = (progress.records(), Edition::of(pack));
    let is_folder = |path: &str| Path::new(path).is_dir();
    let here = records.listed_packs().find(|&(listed, _)| listed == path);
    let earlier = here.or_else(|| {
        records.listed_packs().find(|&(other, earlier)| {
            earlier.is_same_pack(&edition) && !is_folder(other) && !is_folder(&path)
        })
    });
    let changes = earlier.and_then(|(_, earlier)| edition.changes_since(earlier));

    if earlier != Some((&path, &edition)) {
        if let Some((earlier, _)) = earlier {
            set(progress, earlier, None);
        }
        set(progress, &path, Some(edition));
    }
    changes
}

/// Takes `pack` off the list. Its file and its stars stay.
pub fn remove(progress: &Progress, pack: &Pack) {
    if let Some(path) = pack.path().and_then(Path::to_str) {
        set(progress, path, None);
    }
}

fn set(progress: &Progress, path: &str, edition: Option<Edition>) {
    progress.update_records(|records| {
        // Later than what it replaces, even if the clock has been put back.
        let last = records.packs.get(path).map_or(0, |listed| listed.changed.saturating_add(1));
        let changed = Timestamp::now().as_microsecond().max(last);
        records.packs.insert(path.to_owned(), ListedPack { edition, changed });
    });
}
