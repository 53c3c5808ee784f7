//! The editor's unsaved work. Each editor files its own, so that none can replace another's.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::disk::Document;
use super::{Store, UserFile, filed};
use crate::formats::level;
use crate::game::Fingerprint;
use crate::rules::{Board, Level};

const FOLDER: &str = "drafts";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DraftId(pub(super) u64);

impl DraftId {
    pub fn fresh() -> DraftId {
        DraftId(RandomState::new().hash_one(()))
    }

    fn path(self) -> PathBuf {
        filed(FOLDER, Fingerprint(self.0))
    }
}

/// A level in the editor that differs from its file, or has none.
#[derive(Clone, Debug)]
pub struct Unsaved {
    /// Its solution is the pipes that the editor shows.
    pub level: Level,
    /// The run that the author has played, or that came with the file.
    pub run: Option<Board>,
    pub file: Option<UserFile>,
    /// What it began as: its file's name, or else the level that was copied.
    pub subject: Option<Fingerprint>,
    pub changed: Timestamp,
}

#[derive(Serialize, Deserialize)]
pub struct UnsavedFields {
    level: String,
    file: Option<String>,
    /// The fingerprint of the file's contents, or empty if there was no file.
    seen: Option<String>,
    run: Option<String>,
    subject: Option<String>,
    #[serde(default)]
    changed: i64,
}

impl Document for Unsaved {
    /// It differs from 1 only in that its level may be of format 2.
    const FORMAT: u64 = 2;
    type Fields = UnsavedFields;

    fn to_fields(&self) -> UnsavedFields {
        let file = self.file.as_ref();
        UnsavedFields {
            level: level::write(&self.level),
            file: file.and_then(|file| file.path.to_str()).map(str::to_owned),
            seen: file.map(|file| file.seen.map(|seen| seen.to_string()).unwrap_or_default()),
            run: self.run.as_ref().map(Board::to_string),
            subject: self.subject.map(|subject| subject.to_string()),
            changed: self.changed.as_microsecond(),
        }
    }

    fn from_fields(fields: UnsavedFields) -> Option<Unsaved> {
        let file = fields.file.map(|path| match &fields.seen {
            Some(seen) => UserFile { path: path.into(), seen: Fingerprint::parse(seen) },
            None => UserFile::as_it_is(Path::new(&path)),
        });
        Some(Unsaved {
            level: level::read(fields.level.as_bytes()).ok()?,
            run: fields.run.as_deref().map(level::read_board).transpose().ok()?,
            file,
            subject: fields.subject.as_deref().and_then(Fingerprint::parse),
            changed: Timestamp::from_microsecond(fields.changed).ok()?,
        })
    }
}

impl Store {
    /// The latest first. With a `subject`, only those that began as that.
    pub fn drafts(&self, subject: Option<Fingerprint>) -> Vec<(DraftId, Arc<Unsaved>)> {
        let folder = self.disk.folder().and_then(|folder| fs::read_dir(folder.join(FOLDER)).ok());
        let on_disk = folder.into_iter().flatten().flatten().map(|file| file.path());
        let known: Vec<_> =
            self.known.borrow().keys().filter(|path| path.starts_with(FOLDER)).cloned().collect();
        let id = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
            Some(DraftId(Fingerprint::parse(name)?.0))
        };
        let ids: BTreeSet<_> = on_disk.chain(known).filter_map(id).collect();
        let mut drafts: Vec<(DraftId, Arc<Unsaved>)> =
            ids.into_iter().filter_map(|id| Some((id, self.get(id.path())?))).collect();
        // A draft that names no subject is filed under it.
        drafts.retain(|(id, draft)| {
            subject.is_none_or(|subject| subject == draft.subject.unwrap_or(Fingerprint(id.0)))
        });
        drafts.sort_by_key(|(_, draft)| std::cmp::Reverse(draft.changed));
        drafts
    }

    /// `earlier` is a draft that this one carries on, which goes once this one is safe.
    pub fn save_draft(&self, id: DraftId, draft: Unsaved, earlier: Option<DraftId>) {
        let (disk, draft) = (Arc::clone(&self.disk), Arc::new(draft));
        self.remember(id.path(), Some(Arc::clone(&draft)));
        earlier.into_iter().for_each(|earlier| self.remember::<Unsaved>(earlier.path(), None));
        self.writer.queue(id.path(), move || {
            disk.write(&id.path(), &*draft)?;
            earlier.map_or(Ok(()), |earlier| disk.remove::<Unsaved>(&earlier.path()))
        });
    }

    pub fn drop_draft(&self, id: DraftId) {
        let disk = Arc::clone(&self.disk);
        self.remember::<Unsaved>(id.path(), None);
        self.writer.queue(id.path(), move || disk.remove::<Unsaved>(&id.path()));
    }

    /// A wait, for another thread, until the draft is on disk or has failed to get there.
    pub fn confirm_draft(
        &self,
        id: DraftId,
    ) -> impl FnOnce() -> std::io::Result<()> + Send + use<> {
        let failures = self.writer.flush();
        move || {
            failures.recv().map_err(std::io::Error::other)?.remove(&id.path()).map_or(Ok(()), Err)
        }
    }
}
