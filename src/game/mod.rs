//! Games in progress, apart from how they are shown. Time comes in as an argument.

pub mod arcade;
pub mod campaign;
mod catalog;
mod draft;
mod history;
mod origin;
mod par;
mod playback;
mod puzzle;
mod recording;
mod stroke;

pub use catalog::{Catalog, Entry, Fingerprint, GivenScore, Pack, Setup};
pub use draft::Draft;
pub use history::History;
pub use origin::{Endless, Origin};
pub use par::{KnownPar, Par};
pub use playback::Playback;
pub use puzzle::{Move, Puzzle, Refusal};
pub use recording::Recording;
pub use stroke::Stroke;
