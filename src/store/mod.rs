//! What is kept on disk between runs. Trouble is reported and never stops the game.

mod config;
mod disk;
mod documents;
pub mod folder;
mod records;
pub mod settings;
#[cfg(test)]
mod tests;
mod writer;

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use jiff::civil::Date;

pub use self::config::ConfigFile;
use self::disk::{Disk, Document};
pub use self::disk::{shown, write_atomically};
pub use self::documents::Unsaved;
use self::documents::{Bookmark, SavedPuzzle};
pub use self::records::{HighScore, Records};
use self::writer::Writer;
use crate::game::{Best, Fingerprint, Listing, Origin, Progress, Puzzle, Setup};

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
}

impl Store {
    /// `report` is given each trouble once, from any thread.
    pub fn open(folder: Option<PathBuf>, report: impl Fn(String) + Send + Sync + 'static) -> Store {
        let disk = Arc::new(Disk::new(folder, Box::new(report)));
        Store { writer: Writer::new(Arc::clone(&disk)), disk, known: RefCell::default() }
    }

    /// Waits until everything has been written.
    pub fn flush(&self) {
        self.writer.finish();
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
        bookmark.generated.map(Origin::Generated).or_else(|| {
            let setup = Arc::clone(self.get::<SavedPuzzle>(LAST_OPENED.into())?.0.setup());
            (setup.fingerprint == bookmark.puzzle)
                .then(|| Origin::Listed(Listing::alone("", setup)))
        })
    }

    /// The editor's unsaved work on `subject`.
    pub fn draft(&self, subject: Fingerprint) -> Option<Arc<Unsaved>> {
        self.get(filed("drafts", subject))
    }

    /// The subject of the draft that was last worked on.
    pub fn latest_draft(&self) -> Option<Fingerprint> {
        self.flush();
        let drafts = fs::read_dir(self.disk.folder()?.join("drafts")).ok()?.flatten();
        let dated = drafts.filter_map(|file| {
            let name = file.file_name();
            let subject = Fingerprint::parse(name.to_str()?.strip_suffix(".json")?)?;
            Some((file.metadata().ok()?.modified().ok()?, subject))
        });
        dated.max_by_key(|&(modified, _)| modified).map(|(_, subject)| subject)
    }

    pub fn save_draft(&self, subject: Fingerprint, draft: Unsaved) {
        self.put(filed("drafts", subject), draft);
    }

    pub fn drop_draft(&self, subject: Fingerprint) {
        let path = filed("drafts", subject);
        self.known.borrow_mut().insert(path.clone(), Box::new(None::<Arc<Unsaved>>));
        self.writer.queue(path, Box::new(Disk::remove::<Unsaved>));
    }

    /// The folder whose levels are the player's own.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        self.disk.folder().map(|folder| folder.join("levels"))
    }

    fn get<D: Document>(&self, path: PathBuf) -> Option<Arc<D>> {
        let mut known = self.known.borrow_mut();
        let held = known
            .entry(path)
            .or_insert_with_key(|path| Box::new(self.disk.read::<D>(path).map(Arc::new)));
        held.downcast_ref::<Option<Arc<D>>>()?.clone()
    }

    fn put<D: Document>(&self, path: PathBuf, document: D) {
        let document = Arc::new(document);
        self.known.borrow_mut().insert(path.clone(), Box::new(Some(Arc::clone(&document))));
        self.writer.queue(path, Box::new(move |disk, path| disk.write(path, &*document)));
    }
}

impl Progress for Store {
    fn resume(&self, setup: &Arc<Setup>) -> Option<Puzzle> {
        let SavedPuzzle(saved) = &*self.get(filed("puzzles", setup.fingerprint))?;
        (saved.setup().fingerprint == setup.fingerprint)
            .then(|| saved.clone().on(Arc::clone(setup)))
    }

    fn save_puzzle(&self, puzzle: &Puzzle) {
        self.put(filed("puzzles", puzzle.setup().fingerprint), SavedPuzzle(puzzle.clone()));
    }

    fn best(&self, puzzle: Fingerprint) -> Option<Arc<Best>> {
        self.get(filed("results", puzzle))
    }

    fn offer_best(&self, puzzle: Fingerprint, run: Best) {
        let best = self.best(puzzle).map_or(run.clone(), |earlier| run.merged_with(&earlier));
        self.put(filed("results", puzzle), best);
    }

    fn add_daily(&self, date: Date, stars: u8) {
        self.update_records(|records| records.add_daily(date, stars));
    }

    fn streak(&self, today: Date) -> usize {
        self.records().streak(today)
    }

    /// A puzzle from a file is kept too, since the file may go.
    fn set_bookmark(&self, puzzle: Option<(&Origin, &Arc<Setup>)>) {
        let Some((origin, setup)) = puzzle else {
            return self.put(BOOKMARK.into(), Bookmark::campaign());
        };
        self.put(BOOKMARK.into(), Bookmark::new(origin, setup));
        if origin.listing().is_some() && origin.campaign().is_none() {
            self.put(LAST_OPENED.into(), SavedPuzzle(Puzzle::new(Arc::clone(setup))));
        }
    }
}
