//! Riser, a terminal puzzle: lay pipes, open the valve, and wet as many as you can.
//!
//! Scripts use riser through its commands and files, so [`run`] is all that is public.
//! `docs/architecture.md` describes the modules.

mod cli;
mod contest;
mod formats;
mod game;
mod generator;
mod reasoner;
mod rules;
mod solver;
mod store;
mod tui;
mod words;

pub use cli::run;
#[cfg(fuzzing)]
pub use formats::fuzz;
