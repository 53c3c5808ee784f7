//! What belongs to no one puzzle: daily results, arcade scores and the player's level files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::disk::Document;
use crate::game;

const HIGH_SCORES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub points: usize,
    pub round: usize,
    pub seed: u64,
    pub date: Date,
    /// Tells games apart, so that each has one line however often it is recorded.
    pub game: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    /// The stars earned on each day's puzzle.
    daily: BTreeMap<Date, u8>,
    /// Highest first.
    arcade: Vec<HighScore>,
    /// The level files that the editor has saved.
    pub levels: BTreeSet<String>,
    /// The folders that have been played.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub folders: BTreeSet<String>,
}

impl Records {
    pub fn has_daily(&self) -> bool {
        !self.daily.is_empty()
    }

    pub fn daily_stars(&self, date: Date) -> Option<u8> {
        self.daily.get(&date).copied()
    }

    pub fn add_daily(&mut self, date: Date, stars: u8) {
        let best = self.daily.entry(date).or_default();
        *best = stars.max(*best);
    }

    pub fn streak(&self, today: Date) -> usize {
        game::streak(today, &self.daily)
    }

    pub fn high_scores(&self) -> &[HighScore] {
        &self.arcade
    }

    pub fn add_high_score(&mut self, score: HighScore) {
        self.arcade.push(score);
        self.arcade.sort_by_key(|score| Reverse((score.points, score.round)));
        let mut games = BTreeSet::new();
        self.arcade.retain(|score| games.insert(score.game));
        self.arcade.truncate(HIGH_SCORES);
    }
}

impl Document for Records {
    type Fields = Records;

    fn to_fields(&self) -> Records {
        self.clone()
    }

    fn from_fields(records: Records) -> Option<Records> {
        records.daily.values().all(|stars| (1..=3).contains(stars)).then_some(records)
    }

    fn to_fields_over(&self, on_disk: &Records) -> Records {
        let mut merged = on_disk.clone();
        merged.folders.extend(self.folders.iter().cloned());
        for (&date, &stars) in &self.daily {
            merged.add_daily(date, stars);
        }
        for &score in &self.arcade {
            merged.add_high_score(score);
        }
        merged.levels.extend(self.levels.iter().cloned());
        merged
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let mut records = Records::default();
        for day in [date(2026, 12, 29), date(2026, 12, 31), date(2027, 1, 1)] {
            records.add_daily(day, 1);
        }
        assert_eq!([1, 2, 3].map(|day| records.streak(date(2027, 1, day))), [2, 2, 0]);
    }

    #[test]
    fn a_game_has_one_line_in_the_best_ten() {
        let mut records = Records::default();
        for (game, points) in (0..12).zip(0..).chain([(11, 50), (11, 20)]) {
            records.add_high_score(HighScore {
                points,
                round: 1,
                seed: 0,
                date: date(2027, 1, 1),
                game,
            });
        }
        let points: Vec<_> = records.high_scores().iter().map(|score| score.points).collect();
        assert_eq!(points, [50, 10, 9, 8, 7, 6, 5, 4, 3, 2]);
    }
}
