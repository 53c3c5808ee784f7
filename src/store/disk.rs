//! Versioned files that are never left half written, and never lost for being unreadable.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic_write::{self, read_if_there};
use super::paths::{make_private_folder, set_aside, shown};

/// The contents of one file in the data folder.
pub trait Document: Sized + Send + Sync + 'static {
    /// The format that is written. `Fields` reads every earlier one too.
    const FORMAT: u64 = 1;

    /// What the file holds beside its format number.
    type Fields: Serialize + DeserializeOwned;

    fn to_fields(&self) -> Self::Fields;

    /// `None` if the fields make no sense together.
    fn from_fields(fields: Self::Fields) -> Option<Self>;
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
}

impl Disk {
    pub fn new(folder: Option<PathBuf>, report: Box<dyn Fn(String) + Send + Sync>) -> Disk {
        Disk { folder, report, reported: Mutex::default(), cannot_save: Once::new() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn read<D: Document>(&self, name: &Path) -> Option<D> {
        let path = self.folder()?.join(name);
        match read_if_there(&path).and_then(|bytes| self.find(&path, bytes)) {
            Ok(Found::Document(document)) => return Some(document),
            Ok(Found::Nothing | Found::Newer) => {}
            Err(error) => self.report(format!("Can't read {}: {error}.", shown(&path))),
        }
        None
    }

    /// Writes what `update` makes of the document that is there.
    pub fn update<D: Document>(
        &self,
        name: &Path,
        update: impl Fn(Option<D>) -> D,
    ) -> io::Result<()> {
        self.change(name, |path| {
            atomic_write::update(path, |bytes| {
                let document = match self.find(path, bytes)? {
                    Found::Nothing => update(None),
                    Found::Document(on_disk) => update(Some(on_disk)),
                    Found::Newer => return Ok(None),
                };
                Ok(Some(serde_json::to_vec(&Versioned {
                    format: D::FORMAT,
                    fields: document.to_fields(),
                })?))
            })
        })
    }

    pub fn remove<D: Document>(&self, name: &Path) -> io::Result<()> {
        self.change(name, |path| match self.find::<D>(path, read_if_there(path)?)? {
            Found::Document(_) => fs::remove_file(path),
            Found::Nothing | Found::Newer => Ok(()),
        })
    }

    /// Makes the folder for `change`, and reports the first failure of any.
    fn change(&self, name: &Path, change: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let attempt = || {
            let folder =
                self.folder().ok_or_else(|| io::Error::other("there is no home folder"))?;
            let path = folder.join(name);
            make_private_folder(path.parent().unwrap_or(folder))?;
            change(&path)
        };
        attempt().inspect_err(|error| {
            let place =
                self.folder().map(|folder| format!(" in {}", shown(folder))).unwrap_or_default();
            self.cannot_save.call_once(|| {
                self.report(format!(
                    "Riser can't save{place}: {error}. You can play on: it keeps trying."
                ));
            });
        })
    }

    fn find<D: Document>(&self, path: &Path, bytes: Option<Vec<u8>>) -> io::Result<Found<D>> {
        let Some(bytes) = bytes else { return Ok(Found::Nothing) };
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
