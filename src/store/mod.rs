//! What is kept on disk between runs. Trouble is reported and never stops the game.

mod atomic_write;
pub mod calendar;
mod config;
mod disk;
mod documents;
mod drafts;
mod fields;
pub mod folder;
pub mod listed;
pub mod originals;
mod paths;
mod records;
pub mod settings;
mod stream;
#[cfg(test)]
mod tests;
pub mod user_file;
mod writer;

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use etcetera::BaseStrategy;
use jiff::civil::Date;

pub use self::config::ConfigFile;
use self::disk::{Disk, Document};
use self::documents::{Bookmark, SavedWork};
pub use self::paths::shown;
pub use self::records::{HighScore, Records};
use self::writer::Writer;
use crate::game::Technique;
use crate::game::{
    Best, CatalogPlace, Effort, Fingerprint, Finish, Generated, Origin, OwnBoards, Progress,
    Puzzle, Work,
};
use crate::rules::Board;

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

/// The player's progress. Reads are remembered and writes go to a thread, so no frame waits for a
/// write, and a game that can't save still keeps what it has done until it ends.
pub struct Store {
    disk: Arc<Disk>,
    writer: Writer,
    /// For each path, an `Option<Arc<D>>` of the document that lives there.
    known: RefCell<HashMap<PathBuf, Box<dyn Any>>>,
    /// What this game has had of each puzzle that it has saved. The writing thread keeps it up.
    own_boards: RefCell<HashMap<Fingerprint, Arc<Mutex<OwnBoards>>>>,
    draft_locks: Arc<drafts::Locks>,
}

impl Store {
    /// `report` is given each trouble once, from any thread.
    pub fn open(folder: Option<PathBuf>, report: impl Fn(String) + Send + Sync + 'static) -> Store {
        let disk = Arc::new(Disk::new(folder, Box::new(report)));
        Store {
            writer: Writer::default(),
            disk,
            known: RefCell::default(),
            own_boards: RefCell::default(),
            draft_locks: Arc::default(),
        }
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

    pub fn records(&self) -> Arc<Records> {
        self.get(RECORDS.into()).unwrap_or_default()
    }

    pub fn update_records(&self, update: impl FnOnce(&mut Records)) {
        let mut records = Records::clone(&self.records());
        update(&mut records);
        self.put(RECORDS.into(), records);
    }

    pub fn bookmark(&self) -> Option<Arc<Bookmark>> {
        self.get(BOOKMARK.into())
    }

    /// Where the bookmark leads, unless that is into the campaign.
    pub fn bookmarked_origin(&self) -> Option<Origin> {
        let bookmark = self.bookmark()?;
        let in_pack = || listed::find(self, bookmark.puzzle).map(Origin::Listed);
        bookmark.generated.map(Origin::Generated).or_else(|| {
            let puzzle = Arc::clone(self.get::<SavedWork>(LAST_OPENED.into())?.0.puzzle());
            (puzzle.fingerprint == bookmark.puzzle)
                .then(|| in_pack().unwrap_or_else(|| Origin::Listed(CatalogPlace::alone(puzzle))))
        })
    }

    fn get<D: Document>(&self, path: PathBuf) -> Option<Arc<D>> {
        let mut known = self.known.borrow_mut();
        let held = known
            .entry(path)
            .or_insert_with_key(|path| Box::new(self.disk.read::<D>(path).map(Arc::new)));
        held.downcast_ref::<Option<Arc<D>>>()?.clone()
    }

    fn put<D: Document>(&self, path: PathBuf, document: D) {
        let (disk, document) = (Arc::clone(&self.disk), Arc::new(document));
        self.remember(path.clone(), Some(Arc::clone(&document)));
        self.writer.queue(path.clone(), move || disk.write(&path, &*document));
    }

    fn remember<D: Document>(&self, path: PathBuf, document: Option<Arc<D>>) {
        self.known.borrow_mut().insert(path, Box::new(document));
    }
}

impl Progress for Store {
    fn resume(&self, puzzle: &Arc<Puzzle>) -> Option<Work> {
        let SavedWork(saved) = &*self.get(filed("puzzles", puzzle.fingerprint))?;
        (saved.puzzle().fingerprint == puzzle.fingerprint)
            .then(|| saved.clone().on(Arc::clone(puzzle)))
    }

    fn save_work(&self, work: &Work) {
        let (puzzle, mut own_boards) = (work.puzzle(), self.own_boards.borrow_mut());
        let own = Arc::clone(own_boards.entry(puzzle.fingerprint).or_insert_with(|| {
            let found = self.resume(puzzle).unwrap_or_else(|| Work::new(Arc::clone(puzzle)));
            Arc::new(Mutex::new(OwnBoards::starting_with(&found)))
        }));
        let (path, fingerprint) = (filed("puzzles", puzzle.fingerprint), puzzle.fingerprint);
        let (disk, ours) = (Arc::clone(&self.disk), Arc::new(SavedWork(work.clone())));
        self.remember(path.clone(), Some(Arc::clone(&ours)));
        self.writer.queue(path.clone(), move || {
            disk.update(&path, |on_disk: Option<SavedWork>| {
                let theirs = on_disk.map(|saved| saved.0);
                let theirs = theirs.filter(|work| work.puzzle().fingerprint == fingerprint);
                let mut own = own.lock().unwrap_or_else(PoisonError::into_inner);
                SavedWork(own.merge(&ours.0, theirs.as_ref())).to_fields()
            })
        });
    }

    fn effort_elsewhere(&self, puzzle: &Puzzle) -> Effort {
        let on_disk = self.disk.read::<SavedWork>(&filed("puzzles", puzzle.fingerprint));
        on_disk.map(|saved| saved.0.saved().effort).unwrap_or_default()
    }

    fn best(&self, puzzle: &Puzzle) -> Option<Arc<Best>> {
        // A file may have been copied under the wrong name.
        let outline =
            |board: &Board| (board.width(), board.height(), board.inlet(), board.outlet());
        self.get::<Best>(filed("results", puzzle.fingerprint))
            .filter(|best| outline(&best.board) == outline(&puzzle.start))
    }

    fn offer_best(&self, puzzle: &Puzzle, run: Best) {
        let best = run.merged_with(self.best(puzzle).as_deref().unwrap_or(&run));
        self.put(filed("results", puzzle.fingerprint), best);
    }

    fn begin_on_time(&self, daily: Generated) {
        if !self.is_on_time(daily) {
            self.update_records(|records| records.finishes.begin_on_time(daily));
        }
    }

    fn is_on_time(&self, daily: Generated) -> bool {
        self.records().finishes.is_on_time(daily)
    }

    fn add_finish(&self, puzzle: Generated, finish: Finish) {
        self.update_records(|records| records.finishes.add(puzzle, finish));
    }

    fn meet(&self, technique: Technique) {
        if !self.records().techniques.contains(&technique) {
            self.update_records(|records| records.techniques.extend([technique]));
        }
    }

    fn streak(&self, today: Date) -> usize {
        self.records().finishes.streak(today)
    }

    fn set_bookmark_ahead(&self, puzzle: Generated) {
        self.put(BOOKMARK.into(), Bookmark::ahead(puzzle));
    }

    /// A puzzle from a file is kept too, since the file may go.
    fn set_bookmark(&self, puzzle: Option<(&Origin, &Arc<Puzzle>)>) {
        let Some((origin, puzzle)) = puzzle else {
            return self.put(BOOKMARK.into(), Bookmark::campaign());
        };
        self.put(BOOKMARK.into(), Bookmark::new(origin, puzzle));
        if origin.place().is_some() && origin.campaign().is_none() {
            self.put(LAST_OPENED.into(), SavedWork(Work::new(Arc::clone(puzzle))));
        }
    }
}
