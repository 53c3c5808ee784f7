//! What the editor opens on, and what it needs kept between runs of the game.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::Draft;
use crate::formats::level;
use crate::game::{Fingerprint, Progress, Puzzle, SourceFile};
use crate::rules::{Board, Level};

/// A person's file, and what it held when riser last read or wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenFile {
    pub path: PathBuf,
    /// `None` if there was no file.
    pub seen: Option<Fingerprint>,
}

impl SeenFile {
    /// A name for a file that has yet to be made.
    pub fn new(path: &Path) -> SeenFile {
        SeenFile { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), seen: None }
    }

    /// What its drafts are found by.
    pub fn subject(&self) -> Fingerprint {
        Fingerprint::of(self.path.as_os_str().as_encoded_bytes().iter().copied())
    }
}

/// A level as it stands before any unsaved work.
#[derive(Clone)]
pub struct Original {
    pub level: Level,
    /// The pipes that the player had on screen.
    pub laid: Option<Board>,
    pub file: Option<SeenFile>,
    pub source: Option<SourceFile>,
    /// What it is played as. A solution that the editor gives away is help with that.
    pub puzzle: Option<Arc<Puzzle>>,
}

impl Original {
    pub fn blank() -> Original {
        Original::of(Draft::blank())
    }

    pub fn of(level: Level) -> Original {
        Original { level, laid: None, file: None, source: None, puzzle: None }
    }

    /// What its drafts are found by.
    pub fn subject(&self) -> Fingerprint {
        let of_level = |level: &Level| Fingerprint::of(level::write(level).into_bytes());
        match (&self.file, &self.laid) {
            (Some(file), _) => file.subject(),
            (None, None) => of_level(&self.level),
            (None, laid) => {
                of_level(&Level { par: None, solution: laid.clone(), ..self.level.clone() })
            }
        }
    }
}

/// Each editor files its own draft, so that none can replace another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DraftId(pub u64);

impl DraftId {
    pub fn fresh() -> DraftId {
        DraftId(RandomState::new().hash_one(()))
    }
}

/// A level in the editor that differs from its file, or has none.
#[derive(Clone, Debug)]
pub struct Unsaved {
    /// Its solution is the pipes that the editor shows.
    pub level: Level,
    /// The run that the author has played, or that came with the file.
    pub run: Option<Board>,
    pub file: Option<SeenFile>,
    /// What it began as: its file's name, or else the level that was copied.
    pub subject: Option<Fingerprint>,
    pub changed: Timestamp,
}

pub trait Drafts: Progress {
    /// `earlier` is a draft that this one carries on, which goes once this is safe.
    fn save_draft(&self, id: DraftId, draft: Unsaved, earlier: Option<DraftId>);

    fn drop_draft(&self, id: DraftId);

    /// The folder whose levels are the player's own.
    fn levels_folder(&self) -> Option<PathBuf>;

    /// Lists a level file among the player's own, wherever it is.
    fn add_own_level(&self, path: &Path);
}
