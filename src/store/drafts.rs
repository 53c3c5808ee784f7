//! The editor's unsaved work. Each editor files its own draft, so that none can replace another's.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::disk::{Disk, Document};
use super::paths::make_private_folder;
use super::user_file::{self, UserFile};
use super::{Store, filed};
use crate::formats::level;
use crate::game::editor::Editing;
use crate::game::{Fingerprint, Snapshot};
use crate::rules::{Board, Level};

const FOLDER: &str = "drafts";

#[derive(Clone, Debug)]
pub struct SavedDraft {
    /// Its solution is the pipes that the editor shows.
    pub level: Level,
    /// The run that the author has played, or that came with the file.
    pub run: Option<Board>,
    pub file: Option<UserFile>,
    /// What it began as. A draft of format 1 may have none, and is then filed under it.
    pub subject: Option<Fingerprint>,
    pub changed: i64,
}

#[derive(Serialize, Deserialize)]
pub struct DraftFields {
    level: String,
    file: Option<String>,
    /// The fingerprint of the file's contents, or empty if there was no file.
    seen: Option<String>,
    run: Option<String>,
    subject: Option<Fingerprint>,
    #[serde(default)]
    changed: i64,
}

impl Document for SavedDraft {
    /// It differs from 1 only in that its level may be of format 2.
    const FORMAT: u64 = 2;
    type Fields = DraftFields;

    fn to_fields(&self) -> DraftFields {
        let file = self.file.as_ref();
        DraftFields {
            level: level::write(&self.level),
            file: file.and_then(|file| file.path.to_str()).map(str::to_owned),
            seen: file.map(|file| file.seen.map(String::from).unwrap_or_default()),
            run: self.run.as_ref().map(Board::to_string),
            subject: self.subject,
            changed: self.changed,
        }
    }

    fn from_fields(
        DraftFields { level, file, seen, run, subject, changed }: DraftFields,
    ) -> Option<SavedDraft> {
        let file = file.map(|path| match seen {
            Some(seen) => UserFile { path: path.into(), seen: seen.try_into().ok() },
            None => user_file::as_it_is(Path::new(&path)),
        });
        let run = run.as_deref().map(level::read_board).transpose().ok()?;
        Some(SavedDraft { level: level::read(level.as_bytes()).ok()?, run, file, subject, changed })
    }
}

/// What the drafts of a level are found by: its file's name, or else the level that was copied.
pub fn subject(copied: &Snapshot, file: Option<&UserFile>) -> Fingerprint {
    let level = &copied.level;
    Fingerprint::of(match (file, copied.laid().cloned()) {
        (Some(file), _) => file.path.as_os_str().as_encoded_bytes().to_vec(),
        (None, None) => level::write(level).into_bytes(),
        (None, solution) => {
            level::write(&Level { par: None, solution, ..level.clone() }).into_bytes()
        }
    })
}

#[derive(Default)]
pub(super) struct Drafts {
    /// Those that this game has written or removed, which may not be on disk yet.
    changed: RefCell<BTreeMap<Fingerprint, Option<SavedDraft>>>,
    locks: Arc<Locks>,
}

/// A game locks the drafts that it has written for as long as it runs, and no other removes them.
#[derive(Default)]
struct Locks(Mutex<BTreeMap<Fingerprint, File>>);

impl Locks {
    /// The lock's file, unless another game has it.
    fn take(&self, id: Fingerprint, disk: &Disk) -> io::Result<Option<std::path::PathBuf>> {
        let folder = disk.folder().ok_or(io::ErrorKind::NotFound)?.join("locks");
        let path = folder.join(id.to_string());
        let mut own = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        own.remove(&id);
        make_private_folder(&folder)?;
        let file = File::create(&path)?;
        let is_free = !matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        own.insert(id, file);
        Ok(is_free.then_some(path))
    }
}

impl Store {
    /// The latest first. With a `subject`, only those that began as that.
    pub fn drafts(&self, subject: Option<Fingerprint>) -> Vec<(Fingerprint, SavedDraft)> {
        let folder = self.disk.folder().and_then(|folder| fs::read_dir(folder.join(FOLDER)).ok());
        let on_disk = folder.into_iter().flatten().flatten().filter_map(|file| {
            let id =
                file.file_name().to_str()?.strip_suffix(".json")?.to_owned().try_into().ok()?;
            Some((id, self.disk.read(&filed(FOLDER, id))))
        });
        let all: BTreeMap<_, _> = on_disk.chain(self.drafts.changed.borrow().clone()).collect();
        let mut drafts: Vec<_> =
            all.into_iter().filter_map(|(id, draft)| Some((id, draft?))).collect();
        drafts.retain(|(id, draft)| subject.is_none_or(|it| it == draft.subject.unwrap_or(*id)));
        drafts.sort_by_cached_key(|(_, draft)| std::cmp::Reverse(draft.changed));
        drafts
    }

    /// Writes the draft `id`, if there is one, and once that is safe removes those that are `done`.
    pub(super) fn file_draft(
        &self,
        id: Fingerprint,
        draft: Option<SavedDraft>,
        done: Vec<Fingerprint>,
    ) {
        let (disk, locks) = (Arc::clone(&self.disk), Arc::clone(&self.drafts.locks));
        let changes = done.iter().map(|&id| (id, None)).chain([(id, draft.clone())]);
        self.drafts.changed.borrow_mut().extend(changes);
        self.writer.queue(filed(FOLDER, id), move || {
            if let Some(draft) = &draft {
                disk.update(&filed(FOLDER, id), |_| draft.clone())?;
                locks.take(id, &disk)?;
            }
            done.iter().try_for_each(|&id| match locks.take(id, &disk)? {
                Some(lock) => {
                    disk.remove::<SavedDraft>(&filed(FOLDER, id)).and(fs::remove_file(lock))
                }
                None => Ok(()),
            })
        });
    }
}

/// Keeps one editor's unsaved work, and knows the file that it is for.
pub struct DraftKeeper {
    store: Rc<Store>,
    pub file: Option<UserFile>,
    subject: Fingerprint,
    id: Fingerprint,
    /// The draft that was brought back, which this one replaces unless that step is undone.
    resumed: Option<(Fingerprint, SavedDraft)>,
    has_replaced_it: bool,
}

impl DraftKeeper {
    pub fn new(store: Rc<Store>, subject: Fingerprint, file: Option<UserFile>) -> DraftKeeper {
        let id = Fingerprint(RandomState::new().hash_one(()));
        DraftKeeper { store, file, subject, id, resumed: None, has_replaced_it: false }
    }

    /// The file is as it was when the work began, so that changes to it since then are noticed.
    pub fn resuming(store: Rc<Store>, (id, draft): (Fingerprint, SavedDraft)) -> DraftKeeper {
        let keeper = DraftKeeper::new(store, draft.subject.unwrap_or(id), draft.file.clone());
        DraftKeeper { resumed: Some((id, draft)), ..keeper }
    }

    pub fn keep(&mut self, editing: &Editing) {
        let draft = editing.has_unsaved_work().then(|| SavedDraft {
            level: editing.level().clone(),
            run: editing.run().cloned(),
            file: self.file.clone(),
            subject: Some(self.subject),
            changed: Timestamp::now().as_microsecond(),
        });
        self.replace(draft, editing);
    }

    pub fn discard(&mut self, editing: &Editing) {
        self.replace(None, editing);
    }

    pub fn note_saved(&mut self, editing: &Editing, file: UserFile) {
        self.discard(editing);
        (self.subject, self.resumed) = (subject(&editing.snapshot(), Some(&file)), None);
        self.file = Some(file);
    }

    fn replace(&mut self, draft: Option<SavedDraft>, editing: &Editing) {
        let mut done = Vec::from_iter(draft.is_none().then_some(self.id));
        let had_replaced = std::mem::replace(&mut self.has_replaced_it, editing.is_resumed());
        match self.resumed.clone() {
            Some((id, _)) if editing.is_resumed() => done.push(id),
            Some((id, resumed)) if had_replaced => {
                self.store.file_draft(id, Some(resumed), Vec::new())
            }
            _ => {}
        }
        self.store.file_draft(self.id, draft, done);
    }

    /// A wait, for another thread, until the draft is on disk or has failed to get there.
    pub fn confirm(&self) -> impl FnOnce() -> io::Result<()> + Send + use<> {
        let (failures, path) = (self.store.writer.flush(), filed(FOLDER, self.id));
        move || failures.recv().map_err(io::Error::other)?.remove(&path).map_or(Ok(()), Err)
    }
}
