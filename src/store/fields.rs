//! The parts that more than one kind of file holds.

use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::game::{Effort, Endless, Generated};
use crate::generator::{Difficulty, PuzzleKind};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GeneratedFields {
    /// Side, difficulty and seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    endless: Option<(usize, String, u64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<Date>,
    /// Classic, if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
}

impl From<Generated> for GeneratedFields {
    fn from(generated: Generated) -> GeneratedFields {
        let (endless, kind) = match generated {
            Generated::Endless(Endless { kind, side, difficulty, seed }) => {
                (Some((side, difficulty.to_string(), seed)), kind)
            }
            Generated::Daily(_, kind) => (None, kind),
        };
        GeneratedFields { endless, daily: generated.date(), kind: Some(kind.to_string()) }
    }
}

impl GeneratedFields {
    /// The outer `None` is for fields that make no sense, and the inner for none at all.
    pub fn read(self) -> Option<Option<Generated>> {
        let kind = self.kind.as_deref().unwrap_or(PuzzleKind::Classic.name());
        let kind = PuzzleKind::ALL.into_iter().find(|known| known.name() == kind)?;
        let Some((side, grade, seed)) = self.endless else {
            return Some(self.daily.map(|date| Generated::Daily(date, kind)));
        };
        let difficulty = Difficulty::ALL.into_iter().find(|known| known.name() == grade)?;
        kind.sides().contains(&side).then_some(Some(Generated::Endless(Endless {
            kind,
            side,
            difficulty,
            seed,
        })))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct EffortFields {
    milliseconds: u64,
    checks: u32,
    hints: u32,
    saw_solution: bool,
    helped: bool,
}

impl From<Effort> for EffortFields {
    fn from(Effort { time, checks, hints, saw_solution, helped }: Effort) -> EffortFields {
        let [checks, hints] = [checks, hints].map(|count| count.try_into().unwrap_or(u32::MAX));
        EffortFields {
            milliseconds: time.as_millis().try_into().unwrap_or(u64::MAX),
            checks,
            hints,
            saw_solution,
            helped,
        }
    }
}

impl From<EffortFields> for Effort {
    fn from(
        EffortFields { milliseconds, checks, hints, saw_solution, helped }: EffortFields,
    ) -> Effort {
        let [checks, hints] = [checks, hints].map(|count| count as usize);
        Effort { time: Duration::from_millis(milliseconds), checks, hints, saw_solution, helped }
    }
}
