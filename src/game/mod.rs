//! Games in progress, apart from how they are shown. Time comes in as an argument.
//!
//! Each folder has one job. `editor` builds on `play`, and `play` on `library`. The files here are
//! what they share, with each other and with `arcade`.

pub mod arcade;
mod argue;
pub mod editor;
mod history;
pub mod library;
mod par;
pub mod play;
mod playback;
mod puzzle;
mod refusal;
pub mod review;
mod snapshot;

pub use argue::argue;
pub use history::History;
pub use par::{Best, KnownPar, Par, unconfirmed_par, wrong_par};
pub use playback::{Playback, Recording};
pub use puzzle::{Fingerprint, GivenScore, Puzzle};
pub use refusal::Refusal;
pub use snapshot::{JudgeBoard, Snapshot, SourceFile};

// All that `tui` and `store` may know of the layers below.
pub use crate::generator::{Difficulty, PuzzleKind, Recipe};
#[cfg(test)]
pub use crate::reasoner::Marks;
pub use crate::reasoner::{KnownSides, Sketch, Technique};
pub use crate::solver::{FewestChanges, SearchResult, solve};
