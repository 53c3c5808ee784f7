//! Games in progress, apart from how they are shown. Time comes in as an argument.

pub mod arcade;
mod attempt;
pub mod campaign;
mod catalog;
mod draft;
mod history;
mod origin;
mod par;
mod playback;
mod progress;
mod puzzle;
mod recording;
mod setup;
mod stroke;

pub use attempt::{Advice, AgainstPar, Attempt, Delivery, NoSolution, Question, Shown};
pub use catalog::{Catalog, Entry, JudgeBoard, Pack};
pub use draft::{Detail, Draft};
pub use history::History;
pub use origin::{Endless, Generated, Listing, Origin};
pub use par::{KnownPar, Par, ParSearch};
pub use playback::Playback;
pub use progress::{Best, InMemory, Progress, streak};
pub use puzzle::{Move, Puzzle, Refusal};
pub use recording::Recording;
pub use setup::{Fingerprint, GivenScore, Setup};
pub use stroke::Stroke;
