//! Everything that a screen can tell the one beneath it as it closes.

use std::sync::Arc;

use super::action::Action;
use crate::game::arcade::Arcade;
use crate::game::{Clue, Detail, GivenScore, Origin, Puzzle};
use crate::rules::{Board, Level, Pos};
use crate::store::Written;
use crate::store::folder::Opened;

pub enum Reply {
    /// From the help: do as if this key had been pressed.
    Press(Action),
    /// The puzzle that was open last, so that a list can follow the player through it.
    Visited(Origin),
    /// An arcade game that was left unfinished.
    ArcadeLeft(Box<Arcade>, Option<u64>),
    /// From the replay of a run: go back to building on its board.
    TakeOver,
    /// What came of reading a file, a folder or a share code.
    Opened(anyhow::Result<Opened>),
    /// A level has been made, to be played in place of the one beneath.
    Generated(Origin, Arc<Puzzle>),
    /// How the player wants the solution shown.
    Show(Showing),
    Seed(u64),
    GoToCell(Pos),
    /// A board of a judge file, from 0.
    GoToBoard(usize),
    /// The side and the score of every board of a judge file.
    Scored(Vec<(usize, GivenScore)>),
    Detail(Detail),
    FixPipe(Clue),
    /// How the editor's trial was left, and its best delivered board.
    Tried {
        board: Board,
        best: Option<Board>,
    },
    /// What is to become of the editor's unsaved work on the way out.
    Unsaved(UnsavedWork, Leaving),
    /// Whether the draft is safe on disk, so that the editor can be left.
    DraftKept(std::io::Result<()>, Leaving),
    /// Which solution the editor is to save.
    Solution(SolutionToSave, Option<Leaving>),
    LevelSaved {
        written: Written,
        level: Box<Level>,
        then: Option<Leaving>,
    },
    Exported(Written),
    /// Why a file was not written.
    NotWritten(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnsavedWork {
    Save,
    KeepAsDraft,
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionToSave {
    LaidPipes,
    BetterRun,
}

/// What the editor is left for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Back,
    NewLevel,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Reasoning,
    Run,
}
