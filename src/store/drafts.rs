//! The editor's unsaved work.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::disk::Document;
use super::{Store, filed};
use crate::formats::level;
use crate::game::{DraftId, Drafts, Fingerprint, Unsaved, UserFile};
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
        self.writer.queue(path_of(id), move || {
            disk.write(&path_of(id), &*draft)?;
            earlier.map_or(Ok(()), |earlier| disk.remove::<Unsaved>(&path_of(earlier)))
        });
    }

    fn drop_draft(&self, id: DraftId) {
        let disk = Arc::clone(&self.disk);
        self.remember::<Unsaved>(path_of(id), None);
        self.writer.queue(path_of(id), move || disk.remove::<Unsaved>(&path_of(id)));
    }

    fn levels_folder(&self) -> Option<PathBuf> {
        self.disk.folder().map(|folder| folder.join("levels"))
    }

    fn add_own_level(&self, path: &Path) {
        self.update_records(|records| records.levels.extend(path.to_str().map(str::to_owned)));
    }
}
