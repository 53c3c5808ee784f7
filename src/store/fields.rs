//! The game's values as the files hold them.

use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::formats::text;
use crate::game::{
    Difficulty, Edition, EditionLevel, Effort, Fingerprint, Generated, News, PuzzleKind, Recipe,
};

/// The words that are saved, which stay as they are whatever the screen calls these things.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(remote = "Difficulty", rename_all = "lowercase")]
enum SavedDifficulty {
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(remote = "PuzzleKind", rename_all = "lowercase")]
enum SavedKind {
    Classic,
    Logic,
    Repair,
    Turn,
}

/// Side, difficulty and seed.
#[derive(Clone, Serialize, Deserialize)]
struct EndlessFields(usize, #[serde(with = "SavedDifficulty")] Difficulty, u64);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GeneratedFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    endless: Option<EndlessFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<Date>,
    #[serde(default, with = "SavedKind")]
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
    /// The outer `None` is for fields that make no sense, and the inner for none at all.
    pub fn read(self) -> Option<Option<Generated>> {
        let GeneratedFields { endless, daily, kind } = self;
        let Some(EndlessFields(side, difficulty, seed)) = endless else {
            return Some(daily.map(|date| Generated::Daily(date, kind)));
        };
        let level = Generated::Endless(Recipe { kind, side, difficulty, seed });
        kind.sides().contains(&side).then_some(Some(level))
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

#[derive(Serialize, Deserialize)]
pub struct EditionFields {
    title: String,
    levels: Vec<EditionLevelFields>,
}

#[derive(Serialize, Deserialize)]
struct EditionLevelFields {
    puzzle: String,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    news: Option<SavedNews>,
}

#[derive(Serialize, Deserialize)]
struct SavedNews(#[serde(with = "NewsWords")] News);

#[derive(Serialize, Deserialize)]
#[serde(remote = "News", rename_all = "lowercase")]
enum NewsWords {
    Changed,
    New,
}

impl From<Edition> for EditionFields {
    fn from(Edition { title, levels }: Edition) -> EditionFields {
        let levels = levels.into_iter().map(|EditionLevel { fingerprint, name, news }| {
            EditionLevelFields { puzzle: fingerprint.to_string(), name, news: news.map(SavedNews) }
        });
        EditionFields { title, levels: levels.collect() }
    }
}

impl From<EditionFields> for Edition {
    fn from(EditionFields { title, levels }: EditionFields) -> Edition {
        let levels = levels.into_iter().filter_map(|EditionLevelFields { puzzle, name, news }| {
            let (fingerprint, news) = (Fingerprint::parse(&puzzle)?, news.map(|saved| saved.0));
            Some(EditionLevel { fingerprint, name: text::clean(&name), news })
        });
        Edition { title, levels: levels.collect() }
    }
}
