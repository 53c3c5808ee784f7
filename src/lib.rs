//! Riser, a terminal puzzle: lay pipes, open the valve, and wet as many as you can.
//!
//! Scripts use riser through its commands and files, so [`run`] is all that is public.
//! Imports point down this list:
//!
//! | module | job |
//! |---|---|
//! | `cli` | arguments, and one file a command |
//! | `tui` | the terminal, the app loop, keys, themes, screens and widgets |
//! | `store` | what is kept on disk between runs |
//! | `game` | a puzzle in progress, undo, playback, the editor's draft and the arcade |
//! | `solver`, `generator`, `formats`, `contest` | boards in, boards out |
//! | `reasoner` | the steps by which a person would solve a level |
//! | `rules` | pipes, boards and the flow |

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

pub use cli::run;
#[cfg(fuzzing)]
pub use formats::fuzz;
