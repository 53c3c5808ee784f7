//! The packs and folders that have been played, which stay in the list of levels.

use std::fs;
use std::path::Path;

use jiff::Timestamp;

use super::records::ListedPack;
use super::{Store, folder};
use crate::game::{Catalog, CatalogPlace, Drafts, Edition, Fingerprint, Pack, campaign};
use crate::rules::GivenPipes;

/// The campaign, the player's own levels and the listed packs, and what there is to say of them.
pub fn catalog(store: &Store) -> (Catalog, Vec<String>) {
    let (mut catalog, own) = (campaign::catalog(), folder::own_levels(store));
    catalog.packs.extend(Some(own.pack).filter(|pack| !pack.entries.is_empty()));
    let mut notices = own.warnings;
    for mut pack in packs(store) {
        notices.extend(add(store, &mut pack));
        catalog.packs.push(pack);
    }
    (catalog, notices)
}

pub fn packs(store: &Store) -> Vec<Pack> {
    store.records().listed_packs().filter_map(|(path, _)| reopen(path)).collect()
}

/// The place of a puzzle in a listed pack.
pub fn find(store: &Store, puzzle: Fingerprint) -> Option<CatalogPlace> {
    let records = store.records();
    let holding =
        records.listed_packs().filter(|(_, edition)| edition.fingerprints().contains(&puzzle));
    holding
        .filter_map(|(path, _)| reopen(path))
        .find_map(|pack| CatalogPlace::first_in(pack).find(puzzle))
}

/// One that has gone may be on a disk that comes back, so it is passed over and not forgotten.
fn reopen(path: &str) -> Option<Pack> {
    let path = Some(Path::new(path)).filter(|path| path.is_file() || path.is_dir())?;
    let mut pack = folder::open(path, GivenPipes::Keep).ok().filter(|opened| opened.is_pack)?.pack;
    pack.path = Some(path.to_owned());
    Some(pack)
}

/// Lists `pack`, and says how it differs from its earlier edition. A pack file takes the place of
/// that edition even under another name, since a second download is seldom saved over the first.
pub fn add(store: &Store, pack: &mut Pack) -> Option<String> {
    let own = store.levels_folder().and_then(|own| fs::canonicalize(own).ok());
    pack.path.take_if(|path| Some(&*path) == own.as_ref() || path.to_str().is_none());
    let path = pack.path.as_deref()?.to_str()?.to_owned();
    let (records, mut edition) = (store.records(), Edition::of(pack));
    let is_folder = |path: &str| Path::new(path).is_dir();
    let here = records.listed_packs().find(|&(listed, _)| listed == path);
    let earlier = here.or_else(|| {
        records.listed_packs().find(|&(other, earlier)| {
            earlier.is_same_pack(&edition) && !is_folder(other) && !is_folder(&path)
        })
    });
    let changes = earlier.and_then(|(_, earlier)| edition.follow(earlier));
    pack.news = edition.news();
    if earlier != Some((&path, &edition)) {
        if let Some((earlier, _)) = earlier {
            set(store, earlier, None);
        }
        set(store, &path, Some(edition));
    }
    changes
}

/// Takes `pack` off the list. Its file and its stars stay.
pub fn remove(store: &Store, pack: &Pack) {
    if let Some(path) = pack.path.as_deref().and_then(Path::to_str) {
        set(store, path, None);
    }
}

fn set(store: &Store, path: &str, edition: Option<Edition>) {
    store.update_records(|records| {
        // Later than what it replaces, even if the clock has been put back.
        let last = records.packs.get(path).map_or(0, |listed| listed.changed.saturating_add(1));
        let changed = Timestamp::now().as_microsecond().max(last);
        records.packs.insert(path.to_owned(), ListedPack { edition, changed });
    });
}
