//! Versioned files that are never left half written, and never lost for being unreadable.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic_write::{sweep, write_atomically};
use super::paths::{make_private_folder, set_aside, shown};

/// Many times as long as a game holds the lock for a write.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const LOCK_POLL: Duration = Duration::from_millis(5);

/// The contents of one file in the data folder.
pub trait Document: Sized + Send + Sync + 'static {
    /// The format that is written. `Fields` reads every earlier one too.
    const FORMAT: u64 = 1;

    /// What the file holds beside its format number.
    type Fields: Serialize + DeserializeOwned;

    fn to_fields(&self) -> Self::Fields;

    /// `None` if the fields make no sense together.
    fn from_fields(fields: Self::Fields) -> Option<Self>;

    /// What to write when another game may have written `on_disk`. By default the last word wins.
    fn to_fields_over(&self, _on_disk: &Self) -> Self::Fields {
        self.to_fields()
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<Fields> {
    format: u64,
    #[serde(flatten)]
    fields: Fields,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

enum Found<D> {
    Nothing,
    Document(D),
    /// A later riser's, which is not ours to read, replace or remove.
    Newer,
}

pub struct Disk {
    folder: Option<PathBuf>,
    report: Box<dyn Fn(String) + Send + Sync>,
    reported: Mutex<HashSet<String>>,
    cannot_save: Once,
    pub(super) lock_patience: Duration,
    /// The last wait for the lock was in vain, so the next write does not wait again.
    is_lock_stuck: AtomicBool,
}

impl Disk {
    pub fn new(folder: Option<PathBuf>, report: Box<dyn Fn(String) + Send + Sync>) -> Disk {
        Disk {
            folder,
            report,
            reported: Mutex::default(),
            cannot_save: Once::new(),
            lock_patience: LOCK_PATIENCE,
            is_lock_stuck: AtomicBool::new(false),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn read<D: Document>(&self, name: &Path) -> Option<D> {
        let path = self.folder()?.join(name);
        match self.find(&path) {
            Ok(Found::Document(document)) => return Some(document),
            Ok(Found::Nothing | Found::Newer) => {}
            Err(error) => self.report(format!("Can't read {}: {error}.", shown(&path))),
        }
        None
    }

    pub fn write<D: Document>(&self, name: &Path, document: &D) -> io::Result<()> {
        self.update(name, |on_disk| match on_disk {
            None => document.to_fields(),
            Some(on_disk) => document.to_fields_over(&on_disk),
        })
    }

    /// Writes what `update` makes of the document that is there.
    pub fn update<D: Document>(
        &self,
        name: &Path,
        update: impl FnOnce(Option<D>) -> D::Fields,
    ) -> io::Result<()> {
        self.change(name, |path| {
            let fields = match self.find(path)? {
                Found::Nothing => update(None),
                Found::Document(on_disk) => update(Some(on_disk)),
                Found::Newer => return Ok(()),
            };
            write_atomically(path, &serde_json::to_vec(&Versioned { format: D::FORMAT, fields })?)
        })
    }

    pub fn remove<D: Document>(&self, name: &Path) -> io::Result<()> {
        self.change(name, |path| match self.find::<D>(path)? {
            Found::Document(_) => fs::remove_file(path),
            Found::Nothing | Found::Newer => Ok(()),
        })
    }

    /// Runs `change` while no other game can, so that nothing is written between its read and
    /// its write.
    fn change(&self, name: &Path, change: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let locked = || {
            let folder =
                self.folder().ok_or_else(|| io::Error::other("there is no home folder"))?;
            let path = folder.join(name);
            let parent = path.parent().unwrap_or(folder);
            make_private_folder(parent)?;
            let lock = File::create(folder.join("lock"))?;
            match self.wait_for(&lock) {
                Ok(()) => sweep(parent),
                // A game that is stuck in mid-write finds its unfinished file swept away when it
                // wakes. It then starts that write again, and merges this one.
                Err(TryLockError::WouldBlock) => {
                    self.report(format!(
                        "Another program is holding {}, so riser saves without waiting for it.",
                        shown(&folder.join("lock"))
                    ));
                    sweep(parent);
                }
                // Some network file systems have no locks, and saving unlocked beats not saving.
                Err(TryLockError::Error(_)) => {}
            }
            change(&path)
        };
        locked().inspect_err(|error| {
            let place =
                self.folder().map(|folder| format!(" in {}", shown(folder))).unwrap_or_default();
            self.cannot_save.call_once(|| {
                self.report(format!(
                    "Riser can't save{place}: {error}. You can play on: it keeps trying."
                ));
            });
        })
    }

    fn wait_for(&self, lock: &File) -> Result<(), TryLockError> {
        let (start, was_stuck) = (Instant::now(), self.is_lock_stuck.load(Ordering::Relaxed));
        loop {
            let result = lock.try_lock();
            let is_held = matches!(result, Err(TryLockError::WouldBlock));
            if !is_held || was_stuck || start.elapsed() >= self.lock_patience {
                self.is_lock_stuck.store(is_held, Ordering::Relaxed);
                return result;
            }
            std::thread::sleep(LOCK_POLL);
        }
    }

    fn find<D: Document>(&self, path: &Path) -> io::Result<Found<D>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let bytes = match fs::read(path) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
                return Ok(Found::Nothing);
            }
            result => result?,
        };
        let format = serde_json::from_slice::<Version>(&bytes).ok().map(|version| version.format);
        if format > Some(D::FORMAT) {
            self.report(format!("A save from a newer riser is left untouched: {}", shown(path)));
            return Ok(Found::Newer);
        }
        let fields = serde_json::from_slice(&bytes).ok().filter(|_| format >= Some(1));
        if let Some(document) = fields.and_then(D::from_fields) {
            return Ok(Found::Document(document));
        }
        self.report(format!("A damaged save was set aside as {}", shown(&set_aside(path)?)));
        Ok(Found::Nothing)
    }

    pub fn report(&self, trouble: String) {
        if self.reported.lock().is_ok_and(|mut reported| reported.insert(trouble.clone())) {
            (self.report)(trouble);
        }
    }
}
