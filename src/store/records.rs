//! `records.json`: what belongs to no one puzzle.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::disk::Document;
use super::documents::{EffortFields, GeneratedFields};
use crate::game::library::{Edition, Generated};
use crate::game::play::{Finish, Finishes, HighScore, ListedPack, Records};
use crate::game::{PuzzleKind, Technique};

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
    /// Early saves of format 2 had these in place of `packs`.
    #[serde(default, skip_serializing)]
    folders: BTreeSet<String>,
    #[serde(default)]
    packs: BTreeMap<String, ListedPack>,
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
        RecordsFields {
            daily: BTreeMap::new(),
            finishes: finishes.collect(),
            begun_on_time,
            techniques,
            arcade,
            levels,
            folders: BTreeSet::new(),
            packs,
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
                puzzle.read()?,
                Finish { stars, effort: effort.map(Into::into), keeps_streak },
            );
        }
        for puzzle in fields.begun_on_time {
            finishes.begin_on_time(puzzle.read()?);
        }
        let is_met = |technique: &Technique| techniques.iter().any(|key| key == technique.key());
        let techniques = Technique::PROVING.iter().copied().filter(is_met).collect();
        let is_sound = finishes.iter().all(|(_, finish)| (1..=3).contains(&finish.stars));
        let unknown = ListedPack { edition: Some(Edition::default()), changed: 0 };
        let mut packs: BTreeMap<_, _> =
            folders.into_iter().map(|path| (path, unknown.clone())).collect();
        packs.extend(fields.packs);
        is_sound.then_some(Records { finishes, techniques, arcade, levels, packs })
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
        let points: Vec<_> = records.arcade.iter().map(|score| score.points).collect();
        assert_eq!(points, [50, 10, 9, 8, 7, 6, 5, 4, 3, 2]);
    }
}
