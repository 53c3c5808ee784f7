//! The editor's unsaved work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::disk::{Disk, Document};
use super::paths::make_private_folder;
use super::{Store, filed, user_file};
use crate::formats::level;
use crate::game::{DraftId, Drafts, Fingerprint, SeenFile, Unsaved};
use crate::rules::Board;

const FOLDER: &str = "drafts";

fn path_of(id: DraftId) -> PathBuf {
    filed(FOLDER, Fingerprint(id.0))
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
            Some(seen) => SeenFile { path: path.into(), seen: Fingerprint::parse(seen) },
            None => user_file::as_it_is(Path::new(&path)),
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

/// A game locks the drafts that it has written for as long as it runs, and no other removes them.
#[derive(Default)]
pub struct Locks(Mutex<BTreeMap<DraftId, File>>);

impl Locks {
    /// The lock's file, unless another game has it.
    fn take(&self, id: DraftId, disk: &Disk) -> io::Result<Option<PathBuf>> {
        let folder = disk.folder().ok_or(io::ErrorKind::NotFound)?.join("locks");
        let path = folder.join(Fingerprint(id.0).to_string());
        let mut own = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        own.remove(&id);
        make_private_folder(&folder)?;
        let file = File::create(&path)?;
        let is_free = !matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        own.insert(id, file);
        Ok(is_free.then_some(path))
    }

    fn remove_draft(&self, id: DraftId, disk: &Disk) -> io::Result<()> {
        let Some(lock) = self.take(id, disk)? else { return Ok(()) };
        disk.remove::<Unsaved>(&path_of(id))?;
        fs::remove_file(lock)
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
            ids.into_iter().filter_map(|id| Some((id, self.get(path_of(id))?))).collect();
        // A draft that names no subject is filed under it.
        drafts.retain(|(id, draft)| {
            subject.is_none_or(|subject| subject == draft.subject.unwrap_or(Fingerprint(id.0)))
        });
        drafts.sort_by_key(|(_, draft)| std::cmp::Reverse(draft.changed));
        drafts
    }

    /// A wait, for another thread, until the draft is on disk or has failed to get there.
    pub fn confirm_draft(
        &self,
        id: DraftId,
    ) -> impl FnOnce() -> std::io::Result<()> + Send + use<> {
        let failures = self.writer.flush();
        move || {
            failures.recv().map_err(std::io::Error::other)?.remove(&path_of(id)).map_or(Ok(()), Err)
        }
    }
}

impl Drafts for Store {
    fn save_draft(&self, id: DraftId, draft: Unsaved, earlier: Option<DraftId>) {
        let (disk, draft) = (Arc::clone(&self.disk), Arc::new(draft));
        self.remember(path_of(id), Some(Arc::clone(&draft)));
        if let Some(earlier) = earlier {
            self.remember::<Unsaved>(path_of(earlier), None);
        }
        let locks = Arc::clone(&self.draft_locks);
        self.writer.queue(path_of(id), move || {
            disk.write(&path_of(id), &*draft)?;
            locks.take(id, &disk)?;
            earlier.map_or(Ok(()), |earlier| locks.remove_draft(earlier, &disk))
        });
    }

    fn drop_draft(&self, id: DraftId) {
        let (disk, locks) = (Arc::clone(&self.disk), Arc::clone(&self.draft_locks));
        self.remember::<Unsaved>(path_of(id), None);
        self.writer.queue(path_of(id), move || locks.remove_draft(id, &disk));
    }

    fn levels_folder(&self) -> Option<PathBuf> {
        self.disk.folder().map(|folder| folder.join("levels"))
    }

    fn add_own_level(&self, path: &Path) {
        self.update_records(|records| records.levels.extend(path.to_str().map(str::to_owned)));
    }
}
