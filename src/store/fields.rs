//! The game's values as the files hold them.

use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::game::library::Generated;
use crate::game::play::{Effort, Help};
use crate::game::{Difficulty, PuzzleKind, Recipe};

/// Side, difficulty and seed.
#[derive(Clone, Serialize, Deserialize)]
struct EndlessFields(usize, Difficulty, u64);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GeneratedFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    endless: Option<EndlessFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<Date>,
    #[serde(default)]
    kind: PuzzleKind,
}

impl From<Generated> for GeneratedFields {
    fn from(generated: Generated) -> GeneratedFields {
        let (endless, kind) = match generated {
            Generated::Endless(Recipe { kind, side, difficulty, seed }) => {
                (Some(EndlessFields(side, difficulty, seed)), kind)
            }
            Generated::Daily(_, kind) => (None, kind),
        };
        GeneratedFields { endless, daily: generated.date(), kind }
    }
}

impl GeneratedFields {
    pub fn read(self) -> Option<Generated> {
        let GeneratedFields { endless, daily, kind } = self;
        let Some(EndlessFields(side, difficulty, seed)) = endless else {
            return daily.map(|date| Generated::Daily(date, kind));
        };
        let level = Generated::Endless(Recipe { kind, side, difficulty, seed });
        kind.sides().contains(&side).then_some(level)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct EffortFields {
    milliseconds: u64,
    /// These count as hints.
    checks: u32,
    hints: u32,
    saw_solution: bool,
    helped: bool,
}

impl From<Effort> for EffortFields {
    fn from(Effort { time, help }: Effort) -> EffortFields {
        EffortFields {
            milliseconds: time.as_millis().try_into().unwrap_or(u64::MAX),
            checks: 0,
            hints: if let Help::Hints(hints) = help { hints } else { 0 },
            saw_solution: help == Help::Solution,
            helped: help != Help::None,
        }
    }
}

impl From<EffortFields> for Effort {
    fn from(fields: EffortFields) -> Effort {
        let help = match fields {
            EffortFields { saw_solution: true, .. } => Help::Solution,
            EffortFields { helped: false, .. } => Help::None,
            EffortFields { hints, checks, .. } => Help::Hints(hints.saturating_add(checks)),
        };
        Effort { time: Duration::from_millis(fields.milliseconds), help }
    }
}
