//! What has gone into a puzzle. Starting afresh takes none of it back.

use std::time::Duration;

use crate::formats::text::clock;
use crate::words::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub time: Duration,
    pub help: Help,
}

/// From the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Help {
    #[default]
    None,
    /// So many, or 0 from a save that did not count them.
    Hints(u32),
    Solution,
}

impl Help {
    pub fn and_a_hint(self) -> Help {
        match self {
            Help::Hints(hints) => Help::Hints(hints.saturating_add(1)),
            other => other.max(Help::Hints(1)),
        }
    }
}

impl Effort {
    /// "4:05, 2 hints".
    pub fn words(self) -> String {
        let help = match self.help {
            Help::None => "no help".to_owned(),
            Help::Hints(0) => "with help".to_owned(),
            Help::Hints(hints) => counted(hints as usize, "hint"),
            Help::Solution => "saw the solution".to_owned(),
        };
        format!("{}, {help}", clock(self.time))
    }
}
