//! Tests of the real binary, one module a topic.

#![allow(clippy::unwrap_used, reason = "a failed helper should fail its test")]

mod campaign;
mod explain;
mod export;
mod flags;
mod generate;
#[cfg(unix)]
mod judge;
mod layers;
mod manual;
mod packs;
#[cfg(unix)]
mod progress;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod readme;
mod score;
mod solve;
#[cfg(unix)]
mod streams;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod uses;
mod workbench;
#[cfg(unix)]
mod writing;
