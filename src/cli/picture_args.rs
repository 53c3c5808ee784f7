//! How commands that print a board are told to draw it.

use std::io::{self, IsTerminal};

use anyhow::ensure;

use crate::formats::picture::Numbering;
use crate::rules::{Board, Flow};

/// Which moment of a run is shown, and how.
#[derive(clap::Args, Clone, Copy)]
pub struct MomentArgs {
    /// Show the water after this tick [default: the last in a picture, and 0 on the screen]
    #[arg(long, value_name = "T")]
    pub tick: Option<usize>,

    /// Number the cells
    #[arg(long)]
    pub labels: Option<Numbering>,
}

impl MomentArgs {
    pub fn is_given(&self) -> bool {
        self.tick.is_some() || self.labels.is_some()
    }

    /// The tick to picture, if one of the runs on `boards` has it.
    pub fn tick_of<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> anyhow::Result<usize> {
        let last = boards.into_iter().map(|board| Flow::run(board).tick()).max().unwrap_or(0);
        let tick = self.tick.unwrap_or(last);
        ensure!(tick <= last, "--tick {tick} is out of range: the run ends on tick {last}");
        Ok(tick)
    }
}

pub fn is_colour_wanted() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}
