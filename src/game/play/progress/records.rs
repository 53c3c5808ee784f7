//! What belongs to no one puzzle: daily and endless results, arcade scores, the techniques that
//! have been met, the player's level files and the packs that they have played.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Finishes;
use crate::game::Technique;
use crate::game::library::Edition;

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    pub finishes: Finishes,
    pub techniques: BTreeSet<Technique>,
    /// Highest first.
    pub arcade: Vec<HighScore>,
    /// The level files that the editor has saved.
    pub levels: BTreeSet<String>,
    /// The pack files and folders that have been played, by their paths.
    pub packs: BTreeMap<String, ListedPack>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedPack {
    /// `None` once it has been taken off the list, so that no other window puts it back.
    pub edition: Option<Edition>,
    /// When, in microseconds since 1970. Of two windows' words on a pack, the later holds.
    pub changed: i64,
}

impl Records {
    pub fn listed_packs(&self) -> impl Iterator<Item = (&str, &Edition)> {
        self.packs.iter().filter_map(|(path, pack)| Some((path.as_str(), pack.edition.as_ref()?)))
    }

    /// With all that another window has recorded.
    pub fn merged_with(&self, mut theirs: Records) -> Records {
        self.finishes.iter().for_each(|(puzzle, finish)| theirs.finishes.add(puzzle, finish));
        self.finishes.begun_on_time().for_each(|puzzle| theirs.finishes.begin_on_time(puzzle));
        self.arcade.iter().for_each(|&score| theirs.add_high_score(score));
        theirs.techniques.extend(&self.techniques);
        theirs.levels.extend(self.levels.iter().cloned());
        for (path, ours) in &self.packs {
            if theirs.packs.get(path).is_none_or(|theirs| theirs.changed < ours.changed) {
                theirs.packs.insert(path.clone(), ours.clone());
            }
        }
        theirs
    }

    pub fn add_high_score(&mut self, score: HighScore) {
        self.arcade.push(score);
        self.arcade.sort_by_key(|score| Reverse((score.points, score.round)));
        let mut games = BTreeSet::new();
        self.arcade.retain(|score| games.insert(score.game));
        self.arcade.truncate(HIGH_SCORES);
    }
}
