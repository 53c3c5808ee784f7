//! All that is kept of a player between runs of the game, and what follows from it.

mod finishes;
mod records;
mod shared_day;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

pub use self::finishes::{Finish, Finishes};
pub use self::records::{HighScore, ListedPack, Records};
use super::Work;
use crate::game::library::{CatalogPlace, Generated, Lesson, Origin, PackEntry, Tool, campaign};
use crate::game::{Best, Fingerprint, Par, Puzzle};

/// What Continue opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bookmark {
    /// The last puzzle is done with, and nothing follows it.
    Campaign,
    /// One that has yet to be opened.
    Next(Generated),
    Puzzle {
        name: String,
        puzzle: Fingerprint,
        generated: Option<Generated>,
    },
}

/// Where progress outlasts the game. A part is loaded when it is first wanted.
pub trait Storage {
    fn records(&self) -> Option<Records>;
    fn bookmark(&self) -> Option<Bookmark>;
    fn work(&self, puzzle: Fingerprint) -> Option<Work>;
    fn best(&self, puzzle: Fingerprint) -> Option<Best>;
    fn save(&self, change: Change);
}

pub enum Change {
    Records(Arc<Records>),
    /// With its puzzle, if that could not be found again without.
    Bookmark(Bookmark, Option<Arc<Puzzle>>),
    Work(Box<Work>),
    Best(Fingerprint, Arc<Best>),
}

/// The default is kept nowhere, as for the trial of a level in the editor.
#[derive(Default)]
pub struct Progress {
    storage: Option<Rc<dyn Storage>>,
    records: OnceCell<RefCell<Arc<Records>>>,
    bookmark: OnceCell<RefCell<Option<Bookmark>>>,
    works: RefCell<HashMap<Fingerprint, Option<Work>>>,
    bests: RefCell<HashMap<Fingerprint, Option<Arc<Best>>>>,
}

impl Progress {
    pub fn kept_in(storage: Rc<dyn Storage>) -> Progress {
        Progress { storage: Some(storage), ..Progress::default() }
    }

    fn load<T>(&self, part: impl FnOnce(&dyn Storage) -> Option<T>) -> Option<T> {
        part(self.storage.as_deref()?)
    }

    fn save(&self, change: Change) {
        if let Some(storage) = &self.storage {
            storage.save(change);
        }
    }

    fn records_cell(&self) -> &RefCell<Arc<Records>> {
        self.records
            .get_or_init(|| Arc::new(self.load(|it| it.records()).unwrap_or_default()).into())
    }

    pub fn records(&self) -> Arc<Records> {
        self.records_cell().borrow().clone()
    }

    pub fn update_records(&self, update: impl FnOnce(&mut Records)) {
        let mut records = Records::clone(&self.records());
        update(&mut records);
        if records != *self.records() {
            self.records_cell().replace(Arc::new(records));
            self.save(Change::Records(self.records()));
        }
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.bookmark.get_or_init(|| self.load(|it| it.bookmark()).into()).borrow().clone()
    }

    pub(super) fn set_bookmark(&self, bookmark: Bookmark, puzzle: Option<Arc<Puzzle>>) {
        self.bookmark.get_or_init(RefCell::default).replace(Some(bookmark.clone()));
        self.save(Change::Bookmark(bookmark, puzzle));
    }

    /// The puzzle as it was left, if it has been worked on, under the name and par that it has
    /// today.
    pub fn work(&self, puzzle: &Arc<Puzzle>) -> Option<Work> {
        let (mut works, name) = (self.works.borrow_mut(), puzzle.fingerprint);
        let work = works.entry(name).or_insert_with(|| self.load(|it| it.work(name)));
        Some(work.clone()?.on(Arc::clone(puzzle)))
    }

    /// As another window may have saved it since.
    pub(super) fn stored_work(&self, puzzle: &Puzzle) -> Option<Work> {
        self.load(|it| it.work(puzzle.fingerprint))
    }

    pub(super) fn keep_work(&self, work: &Work) {
        self.works.borrow_mut().insert(work.puzzle().fingerprint, Some(work.clone()));
        self.save(Change::Work(Box::new(work.clone())));
    }

    pub fn best(&self, puzzle: &Puzzle) -> Option<Arc<Best>> {
        let (mut bests, name) = (self.bests.borrow_mut(), puzzle.fingerprint);
        // A file may have been copied under the wrong name.
        let fits = |best: &Best| puzzle.level.check(&best.board).is_ok();
        let stored = || self.load(|it| it.best(name)).filter(fits).map(Arc::new);
        bests.entry(name).or_insert_with(stored).clone()
    }

    /// Keeps a delivered run if it is the best so far.
    pub fn offer_best(&self, puzzle: &Puzzle, run: &Best) {
        let best = Arc::new(run.merged_with(self.best(puzzle).as_deref().unwrap_or(run)));
        self.bests.borrow_mut().insert(puzzle.fingerprint, Some(Arc::clone(&best)));
        self.save(Change::Best(puzzle.fingerprint, best));
    }

    pub fn par(&self, puzzle: &Puzzle) -> Par {
        Par::of(puzzle, self.best(puzzle).as_deref())
    }

    pub fn stars(&self, puzzle: &Puzzle) -> u8 {
        self.best(puzzle).map_or(0, |best| self.par(puzzle).stars(best.score))
    }

    pub fn stars_on(&self, entries: &[PackEntry]) -> Vec<u8> {
        entries.iter().map(|entry| self.stars(&entry.puzzle())).collect()
    }

    /// `place`, unless it was left finished, or else the first after it that was not.
    pub fn first_unfinished(&self, place: &CatalogPlace) -> Option<CatalogPlace> {
        place.onwards().find(|place| {
            let puzzle = place.puzzle();
            self.best(&puzzle).is_none()
                || self.work(&puzzle).is_some_and(|work| !work.flow().delivered())
        })
    }

    /// Whether the player has delivered the level that teaches `lesson`.
    pub fn has_had(&self, lesson: Lesson) -> bool {
        campaign::puzzle_for(lesson).is_some_and(|puzzle| self.best(&puzzle).is_some())
    }

    /// The tools that the player has been shown: in the campaign, those that it teaches up to this
    /// level, and elsewhere those whose levels they have delivered.
    pub fn tools_met(&self, origin: &Origin) -> Vec<Tool> {
        let lessons: Vec<_> = match origin.campaign() {
            Some(place) => std::iter::successors(Some(place.clone()), CatalogPlace::previous)
                .flat_map(|place| Vec::from_iter(place.lessons()))
                .collect(),
            None => {
                campaign::lessons().filter(|&it| it.tool().is_some() && self.has_had(it)).collect()
            }
        };
        lessons.into_iter().filter_map(Lesson::tool).collect()
    }
}
