//! Things to play, in packs: the campaign's chapters, a folder of levels, a judge file's boards.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use super::Setup;
use crate::formats::{Contents, Loaded};
use crate::rules::{Board, GivenPipes};

/// A board of a judge file, as the file has it.
#[derive(Clone, Debug)]
pub struct JudgeBoard {
    pub given: Board,
    /// Which of the file's boards it is, from 0.
    pub index: usize,
    pub file: Option<Arc<Path>>,
}

#[derive(Debug)]
pub enum Entry {
    Level(Arc<Setup>),
    /// A file may hold many thousands, so each becomes a level only when it is looked at.
    Judge {
        number: usize,
        board: JudgeBoard,
        pipes: GivenPipes,
        setup: OnceCell<Arc<Setup>>,
    },
}

impl Entry {
    pub fn setup(&self) -> &Arc<Setup> {
        match self {
            Entry::Level(setup) => setup,
            Entry::Judge { number, board, pipes, setup } => setup.get_or_init(|| {
                Arc::new(Setup::of_judge_board(format!("Board {number}"), &board.given, *pipes))
            }),
        }
    }

    pub fn judge_board(&self) -> Option<&JudgeBoard> {
        match self {
            Entry::Level(_) => None,
            Entry::Judge { board, .. } => Some(board),
        }
    }

    /// What a replay shows: the pipes that came with the board, or else the level's solution.
    pub fn showing(&self) -> Option<&Board> {
        match self {
            Entry::Level(setup) if setup.given_score.is_some() => Some(&setup.start),
            Entry::Level(setup) => setup.level.solution.as_ref(),
            Entry::Judge { board, .. } => Some(&board.given),
        }
    }
}

#[derive(Debug, Default)]
pub struct Pack {
    pub title: String,
    pub about: String,
    pub entries: Vec<Entry>,
}

impl Pack {
    /// An empty pack, from a text whose first line is its title.
    pub fn described(text: &str) -> Pack {
        let (title, about) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
        Pack { title: title.trim().to_owned(), about, entries: Vec::new() }
    }

    pub fn of_file(loaded: Loaded, pipes: GivenPipes) -> Pack {
        let mut pack = Pack { title: loaded.name, ..Pack::default() };
        pack.add(loaded.contents, loaded.path.as_deref(), pipes);
        pack
    }

    pub fn add(&mut self, contents: Contents, file: Option<&Path>, pipes: GivenPipes) {
        match contents {
            Contents::Level { level, laid } => {
                self.entries.push(Entry::Level(Arc::new(Setup::new(*level, laid))));
            }
            Contents::Boards(boards) => {
                let file = file.map(Arc::from);
                for (index, given) in boards.into_iter().enumerate() {
                    self.entries.push(Entry::Judge {
                        number: self.entries.len() + 1,
                        board: JudgeBoard { given, index, file: file.clone() },
                        pipes,
                        setup: OnceCell::new(),
                    });
                }
            }
        }
    }
}

/// Packs that are played one after another. None of them is empty.
#[derive(Debug)]
pub struct Catalog {
    pub packs: Vec<Pack>,
    /// How many of the packs, from the first, make up the campaign.
    pub chapters: usize,
}

impl Catalog {
    pub fn chapters(&self) -> &[Pack] {
        &self.packs[..self.chapters]
    }
}

impl From<Pack> for Catalog {
    fn from(pack: Pack) -> Catalog {
        Catalog { packs: vec![pack], chapters: 0 }
    }
}
