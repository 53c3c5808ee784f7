//! Playing a puzzle: the moves, the help, what a run earns, and the player's progress.

mod attempt;
mod effort;
mod example;
mod hint;
mod moves;
mod outlook;
mod progress;
mod pull;
mod slide;
mod stroke;
mod work;

pub use self::attempt::{
    AgainstPar, Attempt, Climb, Delivery, Milestone, NoSolution, Rung, Shown, Whose,
};
pub use self::effort::{Effort, Help};
pub use self::example::Example;
pub use self::hint::{Hint, HintMove};
pub use self::moves::{Move, Piece};
pub use self::outlook::{NextStar, Outlook};
pub use self::progress::{
    Bookmark, Change, Finish, Finishes, HighScore, ListedPack, Progress, Records, Storage,
};
pub use self::pull::pull;
pub use self::slide::Slide;
pub use self::stroke::Stroke;
pub use self::work::{OwnBoards, Pieces, Work};
