//! One thing to play in a pack, which becomes a puzzle only when it is looked at.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::formats::pack::PackedLevel;
use crate::game::{JudgeBoard, Puzzle, SourceFile};
use crate::rules::{Board, GivenPipes};

#[derive(Debug)]
pub enum PackEntry {
    Level(Arc<Puzzle>, Option<Arc<Path>>),
    Packed { index: usize, level: PackedLevel, pipes: GivenPipes, unpacked: Arc<Mutex<Unpacked>> },
    Judge { number: usize, board: JudgeBoard, pipes: GivenPipes, puzzle: OnceCell<Arc<Puzzle>> },
}

impl PackEntry {
    pub fn puzzle(&self) -> Arc<Puzzle> {
        match self {
            PackEntry::Level(puzzle, _) => Arc::clone(puzzle),
            PackEntry::Packed { index, level, pipes, unpacked } => {
                unpacked.lock().unwrap_or_else(PoisonError::into_inner).get(*index, level, *pipes)
            }
            PackEntry::Judge { number, board, pipes, puzzle } => {
                Arc::clone(puzzle.get_or_init(|| {
                    Arc::new(Puzzle::of_judge_board(
                        format!("Board {number}"),
                        &board.given,
                        *pipes,
                    ))
                }))
            }
        }
    }

    /// The size of its board, which is known without making the puzzle.
    pub fn cells(&self) -> usize {
        match self {
            PackEntry::Level(puzzle, _) => puzzle.start.codes().len(),
            PackEntry::Packed { level, .. } => level.cells(),
            PackEntry::Judge { board, .. } => board.given.codes().len(),
        }
    }

    pub fn judge_board(&self) -> Option<&JudgeBoard> {
        match self {
            PackEntry::Level(..) | PackEntry::Packed { .. } => None,
            PackEntry::Judge { board, .. } => Some(board),
        }
    }

    pub fn source(&self) -> Option<SourceFile> {
        match self {
            PackEntry::Level(_, file) => file.clone().map(SourceFile::LevelFile),
            PackEntry::Packed { .. } => None,
            PackEntry::Judge { board, .. } => Some(SourceFile::JudgeBoard(board.clone())),
        }
    }

    /// Whether pipes came with the level, for [`GivenPipes`] to act on.
    pub fn has_given_pipes(&self) -> bool {
        self.judge_board().is_some() || self.puzzle().given_score.is_some()
    }

    /// Whether it is a judge board of which no kind of puzzle has been asked for yet.
    pub fn offers_kinds(&self) -> bool {
        matches!(self, PackEntry::Judge { pipes: GivenPipes::Keep, .. })
    }

    /// What a replay shows: the pipes that came with the board, or else the level's solution or
    /// start.
    pub fn showing(&self) -> Option<Board> {
        let puzzle = self.puzzle();
        if self.has_given_pipes() {
            Some(puzzle.start.clone())
        } else {
            puzzle.level.solution.as_ref().or(puzzle.level.start.as_ref()).cloned()
        }
    }
}

/// The puzzles that have been made of one pack's entries, as many as there is room for.
#[derive(Debug, Default)]
pub struct Unpacked {
    puzzles: HashMap<usize, Arc<Puzzle>>,
    cells: usize,
}

impl Unpacked {
    /// Enough for a window's list of the largest boards.
    const MOST_CELLS: usize = 40_000_000;

    fn get(&mut self, index: usize, level: &PackedLevel, pipes: GivenPipes) -> Arc<Puzzle> {
        if let Some(puzzle) = self.puzzles.get(&index) {
            return Arc::clone(puzzle);
        }
        if self.cells + level.cells() > Unpacked::MOST_CELLS {
            *self = Unpacked::default();
        }
        self.cells += level.cells();
        let (mut level, laid) = level.unpack();
        level.name_if_unnamed(&format!("Level {}", index + 1));
        let puzzle = Arc::new(Puzzle::of_level(level, laid, pipes));
        self.puzzles.insert(index, Arc::clone(&puzzle));
        puzzle
    }
}
