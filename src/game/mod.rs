//! Games in progress, apart from how they are shown. Time comes in as an argument.

pub mod arcade;
pub mod campaign;
mod draft;
mod history;
mod par;
mod place;
mod playback;
mod puzzle;
mod recording;
mod shelf;
mod stroke;

pub use draft::Draft;
pub use history::History;
pub use par::{Par, Standard};
pub use place::{Endless, Place};
pub use playback::Playback;
pub use puzzle::{Move, Puzzle, Refusal};
pub use recording::Recording;
pub use shelf::{Entry, Fingerprint, Mark, Pack, Setup, Shelf};
pub use stroke::Stroke;
