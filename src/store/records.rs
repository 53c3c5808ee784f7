//! What belongs to no one puzzle: daily and endless results, arcade scores, the techniques that
//! have been met, the player's level files and the packs that they have played.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::disk::Document;
use super::fields::{EditionFields, EffortFields, GeneratedFields};
use crate::game::{Edition, Finish, Finishes, Generated, PuzzleKind, Technique};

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
    arcade: Vec<HighScore>,
    /// The level files that the editor has saved.
    pub levels: BTreeSet<String>,
    /// The pack files and folders that have been played, by their paths.
    pub(super) packs: BTreeMap<String, ListedPack>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ListedPack {
    /// `None` once it has been taken off the list, so that no other window puts it back.
    pub edition: Option<Edition>,
    /// When, in microseconds since 1970. Of two windows' words on a pack, the later holds.
    pub changed: i64,
}

impl Records {
    pub(super) fn listed_packs(&self) -> impl Iterator<Item = (&str, &Edition)> {
        self.packs.iter().filter_map(|(path, pack)| Some((path.as_str(), pack.edition.as_ref()?)))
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

#[derive(Serialize, Deserialize)]
pub struct RecordsFields {
    /// Format 1 had these in place of `finishes`: the stars earned on each day's classic puzzle.
    #[serde(default, skip_serializing)]
    daily: BTreeMap<Date, u8>,
    #[serde(default)]
    finishes: Vec<FinishFields>,
    #[serde(default)]
    begun_on_time: Vec<GeneratedFields>,
    #[serde(default)]
    techniques: Vec<String>,
    arcade: Vec<HighScore>,
    levels: BTreeSet<String>,
    /// The folders that were played before their editions were kept.
    #[serde(default, skip_serializing)]
    folders: BTreeSet<String>,
    #[serde(default)]
    packs: BTreeMap<String, PackFields>,
}

#[derive(Serialize, Deserialize)]
struct PackFields {
    changed: i64,
    edition: Option<EditionFields>,
}

#[derive(Serialize, Deserialize)]
struct FinishFields {
    #[serde(flatten)]
    puzzle: GeneratedFields,
    stars: u8,
    effort: Option<EffortFields>,
    keeps_streak: bool,
}

impl Document for Records {
    const FORMAT: u64 = 2;
    type Fields = RecordsFields;

    fn to_fields(&self) -> RecordsFields {
        let Records { finishes, techniques, arcade, levels, packs } = self.clone();
        let begun_on_time = finishes.begun_on_time().map(GeneratedFields::from).collect();
        let finishes =
            finishes.iter().map(|(puzzle, Finish { stars, effort, keeps_streak })| FinishFields {
                puzzle: puzzle.into(),
                stars,
                effort: effort.map(Into::into),
                keeps_streak,
            });
        let techniques = techniques.iter().map(|technique| technique.key().to_owned()).collect();
        let packs = packs.into_iter().map(|(path, ListedPack { edition, changed })| {
            (path, PackFields { changed, edition: edition.map(EditionFields::from) })
        });
        RecordsFields {
            daily: BTreeMap::new(),
            finishes: finishes.collect(),
            begun_on_time,
            techniques,
            arcade,
            levels,
            folders: BTreeSet::new(),
            packs: packs.collect(),
        }
    }

    fn from_fields(fields: RecordsFields) -> Option<Records> {
        let RecordsFields { daily, techniques, arcade, levels, folders, .. } = fields;
        let mut finishes = Finishes::default();
        for (date, stars) in daily {
            finishes.add(
                Generated::Daily(date, PuzzleKind::Classic),
                Finish { stars, effort: None, keeps_streak: true },
            );
        }
        for FinishFields { puzzle, stars, effort, keeps_streak } in fields.finishes {
            finishes.add(
                puzzle.read()??,
                Finish { stars, effort: effort.map(Into::into), keeps_streak },
            );
        }
        for puzzle in fields.begun_on_time {
            finishes.begin_on_time(puzzle.read()??);
        }
        let is_met = |technique: &Technique| techniques.iter().any(|key| key == technique.key());
        let techniques = Technique::PROVING.into_iter().filter(is_met).collect();
        let is_sound = finishes.iter().all(|(_, finish)| (1..=3).contains(&finish.stars));
        let unknown = ListedPack { edition: Some(Edition::default()), changed: 0 };
        let mut packs: BTreeMap<_, _> =
            folders.into_iter().map(|path| (path, unknown.clone())).collect();
        packs.extend(fields.packs.into_iter().map(|(path, PackFields { changed, edition })| {
            (path, ListedPack { edition: edition.map(Edition::from), changed })
        }));
        is_sound.then_some(Records { finishes, techniques, arcade, levels, packs })
    }

    fn to_fields_over(&self, on_disk: &Records) -> RecordsFields {
        let mut merged = on_disk.clone();
        self.finishes.iter().for_each(|(puzzle, finish)| merged.finishes.add(puzzle, finish));
        self.finishes.begun_on_time().for_each(|puzzle| merged.finishes.begin_on_time(puzzle));
        self.arcade.iter().for_each(|&score| merged.add_high_score(score));
        merged.techniques.extend(&self.techniques);
        merged.levels.extend(self.levels.iter().cloned());
        let is_later = |(path, ours): &(String, ListedPack)| {
            on_disk.packs.get(path).is_none_or(|theirs| theirs.changed < ours.changed)
        };
        merged.packs.extend(self.packs.clone().into_iter().filter(is_later));
        merged.to_fields()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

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
