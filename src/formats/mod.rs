//! Boards in and out of text: judge files, level files, packs and share codes.
//!
//! The readers take what people really save and paste, and refuse what they would have to guess
//! at. The writers give one plain form. `docs/formats.md` describes both.

pub mod code;
mod detect;
mod encoding;
mod error;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub mod judge;
pub mod level;
pub mod pack;
pub mod picture;
mod source;
pub mod svg;
pub mod text;

pub use encoding::SavedText;
pub use error::{Error, check_length};
pub use source::{
    Contents, LeftOut, Loaded, Source, Stream, is_playable, load, load_pasted, numbers,
};
