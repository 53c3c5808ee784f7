//! Pipes, boards and the flow of water. Nothing here knows of a terminal, a clock or a file.

mod board;
mod cell;
mod decoys;
mod dice;
mod flow;
mod geometry;
mod given_pipes;
mod level;
mod limits;
mod race;
mod scorer;
mod shapes;
#[cfg(test)]
pub mod testing;

pub use board::{Board, BoardError, MAX_SIDE};
pub use cell::{Cell, Pipe, PipeKind};
pub use decoys::{Decoys, joins_of};
pub use dice::Dice;
pub use flow::{Cause, Flow, Outcome, Spill};
pub use geometry::{Edge, Pos, Side};
pub use given_pipes::{GivenPipes, scrambled};
pub use level::{Breach, Level, Rival, Solution, stars, two_star_score};
pub use limits::{Limits, Stock, Tally};
pub use race::{ArmNames, EndTiming, Ending, Race, StreamEnd};
pub use scorer::Scorer;
pub use shapes::Shapes;
