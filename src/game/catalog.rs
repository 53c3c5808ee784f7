//! Things to play, in packs: the campaign's chapters, a folder of levels, a judge file's boards.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Lesson, Puzzle};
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

/// What a puzzle was read from, as far as writing it back needs to know.
#[derive(Clone, Debug)]
pub enum SourceFile {
    LevelFile(Arc<Path>),
    JudgeBoard(JudgeBoard),
}

#[derive(Debug)]
pub enum PackEntry {
    Level(Arc<Puzzle>, Option<Arc<Path>>),
    /// A file may hold many thousands, so each becomes a level only when it is looked at.
    Judge {
        number: usize,
        board: JudgeBoard,
        pipes: GivenPipes,
        puzzle: OnceCell<Arc<Puzzle>>,
    },
}

impl PackEntry {
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        match self {
            PackEntry::Level(puzzle, _) => puzzle,
            PackEntry::Judge { number, board, pipes, puzzle } => puzzle.get_or_init(|| {
                Arc::new(Puzzle::of_judge_board(format!("Board {number}"), &board.given, *pipes))
            }),
        }
    }

    pub fn judge_board(&self) -> Option<&JudgeBoard> {
        match self {
            PackEntry::Level(..) => None,
            PackEntry::Judge { board, .. } => Some(board),
        }
    }

    pub fn source(&self) -> Option<SourceFile> {
        match self {
            PackEntry::Level(_, file) => file.clone().map(SourceFile::LevelFile),
            PackEntry::Judge { board, .. } => Some(SourceFile::JudgeBoard(board.clone())),
        }
    }

    /// Whether pipes came with the level, for [`GivenPipes`] to act on.
    pub fn has_given_pipes(&self) -> bool {
        self.judge_board().is_some() || self.puzzle().given_score.is_some()
    }

    /// Whether `pipes` has anything to act on here.
    pub fn takes(&self, pipes: GivenPipes) -> bool {
        self.has_given_pipes()
            || matches!(pipes, GivenPipes::Limit(_)) && self.puzzle().level.start.is_some()
    }

    /// Whether it is a judge board of which no kind of puzzle has been asked for yet.
    pub fn offers_kinds(&self) -> bool {
        matches!(self, PackEntry::Judge { pipes: GivenPipes::Keep, .. })
    }

    pub fn shows_solution(&self) -> bool {
        !self.has_given_pipes() && self.puzzle().level.solution.is_some()
    }

    /// What a replay shows: the pipes that came with the board, or else the level's solution or start.
    pub fn showing(&self) -> Option<&Board> {
        let puzzle = self.puzzle();
        if self.has_given_pipes() {
            Some(&puzzle.start)
        } else {
            puzzle.level.solution.as_ref().or(puzzle.level.start.as_ref())
        }
    }
}

#[derive(Debug, Default)]
pub struct Pack {
    pub title: String,
    pub about: String,
    pub entries: Vec<PackEntry>,
    /// Whether it is part of the campaign.
    pub is_chapter: bool,
    /// How many of its entries, at the end, are optional. Those before them are its course.
    pub challenges: usize,
    /// What its entries teach, each with the index of its entry.
    pub lessons: Vec<(usize, Lesson)>,
    /// The folder that it was read from, if it is one.
    pub folder: Option<PathBuf>,
}

impl Pack {
    /// An empty pack, from a text whose first line is its title.
    pub fn described(text: &str) -> Pack {
        let (title, about) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
        Pack { title: title.trim().to_owned(), about, ..Pack::default() }
    }

    pub fn course(&self) -> &[PackEntry] {
        &self.entries[..self.entries.len() - self.challenges]
    }

    pub fn of_file(loaded: Loaded, pipes: GivenPipes) -> Pack {
        let mut pack = Pack { title: loaded.name, ..Pack::default() };
        pack.add(loaded.contents, loaded.path.as_deref(), pipes);
        pack
    }

    pub fn add(&mut self, contents: Contents, file: Option<&Path>, pipes: GivenPipes) {
        let file = file.map(Arc::from);
        match contents {
            Contents::Level { level, laid } => {
                let puzzle = match (laid, pipes, level.start.clone()) {
                    (Some(given), ..) => Puzzle::with_given_pipes(*level, &given, pipes),
                    (None, GivenPipes::Limit(limits), start @ Some(_))
                        if limits != level.limits =>
                    {
                        Puzzle::new(level.starting_from(start, limits), None)
                    }
                    _ => Puzzle::new(*level, None),
                };
                self.entries.push(PackEntry::Level(Arc::new(puzzle), file));
            }
            Contents::Codes(codes) => {
                for (mut level, laid) in codes {
                    level.name_if_unnamed(&format!("Level {}", self.entries.len() + 1));
                    self.add(Contents::Level { level: Box::new(level), laid }, None, pipes);
                }
            }
            Contents::Boards(boards) => {
                for (index, given) in boards.into_iter().enumerate() {
                    self.entries.push(PackEntry::Judge {
                        number: self.entries.len() + 1,
                        board: JudgeBoard { given, index, file: file.clone() },
                        pipes,
                        puzzle: OnceCell::new(),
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
}

impl Catalog {
    pub fn chapters(&self) -> impl Iterator<Item = &Pack> {
        self.packs.iter().filter(|pack| pack.is_chapter)
    }
}

impl From<Pack> for Catalog {
    fn from(pack: Pack) -> Catalog {
        Catalog { packs: vec![pack] }
    }
}
