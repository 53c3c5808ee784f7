//! Why a move was not made.

use crate::rules::{Cell, PipeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("A rock takes no pipe.")]
    Rock,
    #[error("That pipe is fixed.")]
    Fixed,
    #[error("The inlet stays as it is.")]
    Inlet,
    #[error("The outlet stays as it is.")]
    Outlet,
    #[error("No {} left in stock.", .0.plural())]
    OutOfStock(PipeKind),
    #[error("No changes left. Put a changed pipe back first.")]
    NoChangesLeft,
    #[error("Pipes can only be turned here: none is added, swapped or taken away.")]
    OnlyTurns,
    #[error("That is the edge of the board.")]
    Edge,
    #[error("There is no opening on that side.")]
    Closed,
    #[error("You marked that cell as dry.")]
    MarkedDry,
    #[error("You marked that pipe as certain.")]
    MarkedCertain,
    #[error("A pull goes sideways, across a line of pipe.")]
    NotSideways,
    #[error("A pull needs two free cells beside the line.")]
    NoRoomToPull,
    #[error("A note goes between two cells that could join.")]
    NothingToNote,
    #[error("Nothing is plainly forced from here.")]
    NothingForced,
    #[error("Nothing is filled in: your pipes and notes can't all be right for par.")]
    AtOdds,

    #[error("A wet pipe is final.")]
    Wet,
    #[error("Still replacing the last pipe.")]
    Busy,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("There is nothing to redo.")]
    NothingToRedo,
}

impl Refusal {
    /// Refuses unless `given`, a cell of a level's own board, is free.
    pub(super) fn unless_free(given: Cell) -> Result<(), Refusal> {
        match given {
            Cell::Empty => Ok(()),
            Cell::Rock => Err(Refusal::Rock),
            Cell::Pipe(_) => Err(Refusal::Fixed),
            Cell::Inlet(_) => Err(Refusal::Inlet),
            Cell::Outlet(_) => Err(Refusal::Outlet),
        }
    }
}
