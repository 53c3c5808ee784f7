//! What is kept on disk between runs. Trouble is reported and never stops the game.

mod atomic_write;
pub mod calendar;
mod config;
mod disk;
mod documents;
pub mod drafts;
pub mod folder;
pub mod listed;
mod paths;
mod records;
pub mod settings;
mod stream;
#[cfg(test)]
mod tests;
pub mod user_file;
mod writer;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use etcetera::BaseStrategy;

pub use self::config::ConfigFile;
use self::disk::{Disk, Document};
pub use self::paths::shown;
use self::writer::Writer;
use crate::game::play::{Bookmark, Change, OwnBoards, Records, Storage, Work};
use crate::game::{Best, Fingerprint, Puzzle};

/// Where the platform keeps a program's settings and its data.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Option<Folders> {
        let base = etcetera::choose_base_strategy().ok()?;
        Some(Folders {
            config: base.config_dir().join("riser"),
            data: base.data_dir().join("riser"),
        })
    }
}

const RECORDS: &str = "records.json";
const BOOKMARK: &str = "continue.json";
const LAST_OPENED: &str = "last-opened.json";

fn filed(folder: &str, fingerprint: Fingerprint) -> PathBuf {
    Path::new(folder).join(format!("{fingerprint}.json"))
}

/// Writes go to a thread, so that no frame waits for one.
pub struct Store {
    disk: Arc<Disk>,
    writer: Writer,
    /// What this game has had of each puzzle that it has loaded. The writing thread keeps it up.
    own_boards: RefCell<HashMap<Fingerprint, Arc<Mutex<Option<OwnBoards>>>>>,
    drafts: drafts::Drafts,
    unfinished: OnceCell<Vec<Arc<Puzzle>>>,
}

impl Store {
    /// `report` is given each trouble once, from any thread.
    pub fn open(folder: Option<PathBuf>, report: impl Fn(String) + Send + Sync + 'static) -> Store {
        let disk = Arc::new(Disk::new(folder, Box::new(report)));
        let (writer, own_boards, drafts, unfinished) = Default::default();
        Store { disk, writer, own_boards, drafts, unfinished }
    }

    /// Waits until every write has been tried, and says whether all of them are on disk.
    pub fn flush(&self) -> bool {
        self.writer.flush().recv().is_ok_and(|failures| failures.is_empty())
    }

    pub fn save_setting(&self, config: &ConfigFile, name: &'static str, value: String) {
        let (disk, config) = (Arc::clone(&self.disk), config.clone());
        self.writer.queue(Path::new("settings").join(name), move || {
            config.write(name, &value).inspect_err(|error| {
                let file = config.shown();
                disk.report(format!("Can't write {file}: {error}. Settings last until you quit."));
            })
        });
    }

    /// The puzzle of a bookmark that leads out of the campaign. Earlier saves have a generated one
    /// only with its work.
    pub fn bookmarked(&self, puzzle: Fingerprint, is_generated: bool) -> Option<Arc<Puzzle>> {
        let kept = |path: PathBuf| Some(Arc::clone(self.disk.read::<Work>(&path)?.puzzle()));
        let places = [Some(LAST_OPENED.into()), is_generated.then(|| filed("puzzles", puzzle))];
        places.into_iter().flatten().filter_map(kept).find(|kept| kept.fingerprint == puzzle)
    }

    /// The puzzles that were left short of par with pipes laid, as they were at the first call.
    pub fn unfinished(&self) -> &[Arc<Puzzle>] {
        /// Larger saves would be slow to list, and come from files that can be opened again.
        const LARGEST: u64 = 1 << 20;
        let unfinished = |file: fs::DirEntry| {
            let puzzle =
                Fingerprint::try_from(file.path().file_stem()?.to_str()?.to_owned()).ok()?;
            let is_open = file.metadata().ok()?.len() < LARGEST
                && self.best(puzzle).is_none_or(|best| best.score < best.par);
            let work: Work = is_open.then(|| self.disk.read(&filed("puzzles", puzzle)))??;
            Some(Arc::clone(work.puzzle())).filter(|puzzle| puzzle.start != *work.board())
        };
        self.unfinished.get_or_init(|| {
            let files =
                self.disk.folder().and_then(|folder| fs::read_dir(folder.join("puzzles")).ok());
            files.into_iter().flatten().flatten().filter_map(unfinished).collect()
        })
    }

    /// The folder whose levels are the player's own.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        self.disk.folder().map(|folder| folder.join("levels"))
    }

    /// `merge` is given what another game may have written.
    fn queue<D: Document>(&self, path: PathBuf, merge: impl Fn(Option<D>) -> D + Send + 'static) {
        let disk = Arc::clone(&self.disk);
        self.writer.queue(path.clone(), move || disk.update(&path, &merge));
    }
}

impl Storage for Store {
    fn records(&self) -> Option<Records> {
        self.disk.read(Path::new(RECORDS))
    }

    fn bookmark(&self) -> Option<Bookmark> {
        self.disk.read(Path::new(BOOKMARK))
    }

    fn work(&self, puzzle: Fingerprint) -> Option<Work> {
        let found = self.disk.read::<Work>(&filed("puzzles", puzzle));
        let found = found.filter(|work| work.puzzle().fingerprint == puzzle);
        let own = || Arc::new(Mutex::new(found.as_ref().map(OwnBoards::starting_with)));
        self.own_boards.borrow_mut().entry(puzzle).or_insert_with(own);
        found
    }

    fn best(&self, puzzle: Fingerprint) -> Option<Best> {
        self.disk.read(&filed("results", puzzle))
    }

    fn save(&self, change: Change) {
        match change {
            Change::Records(ours) => {
                self.queue(RECORDS.into(), move |theirs| {
                    ours.merged_with(theirs.unwrap_or_default())
                });
            }
            Change::Bookmark(bookmark, puzzle) => {
                self.queue(BOOKMARK.into(), move |_| bookmark.clone());
                if let Some(puzzle) = puzzle {
                    self.queue(LAST_OPENED.into(), move |_| Work::new(Arc::clone(&puzzle)));
                }
            }
            Change::Best(puzzle, ours) => self.queue(filed("results", puzzle), move |theirs| {
                ours.merged_with(theirs.as_ref().unwrap_or(&ours))
            }),
            Change::Work(ours) => {
                let puzzle = ours.puzzle().fingerprint;
                let own = Arc::clone(self.own_boards.borrow_mut().entry(puzzle).or_default());
                self.queue(filed("puzzles", puzzle), move |theirs: Option<Work>| {
                    let theirs = theirs.filter(|work| work.puzzle().fingerprint == puzzle);
                    let bare = || OwnBoards::starting_with(&Work::new(Arc::clone(ours.puzzle())));
                    let mut own = own.lock().unwrap_or_else(PoisonError::into_inner);
                    own.get_or_insert_with(bare).merge(&ours, theirs.as_ref())
                });
            }
        }
    }
}
