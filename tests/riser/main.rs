//! Tests of the real binary, one module a topic.

#![allow(clippy::unwrap_used, reason = "a failed helper should fail its test")]

mod generate;
mod score;
mod solve;
mod support;
