//! The puzzles that were chosen for each day, which `tools/dailies.py` adds to.

use jiff::civil::Date;

use crate::formats::code;
use crate::game::{Fingerprint, Puzzle, PuzzleKind};
use crate::generator::daily_kinds;
use crate::rules::Level;

/// A line is a date, and a share code with its solution for each of its puzzles.
const DAYS: &str = include_str!("../../../assets/dailies.txt");

fn level_of(word: &str, kind: PuzzleKind) -> Option<Level> {
    let (level, solution) = code::read(word).ok()?;
    Some(Level { solution, about: kind.about(&level), ..level })
}

pub fn chosen(day: Date, kind: PuzzleKind) -> Option<Level> {
    let (date, place) = (day.to_string(), daily_kinds(day).iter().position(|&own| own == kind)?);
    let codes = DAYS.lines().find_map(|line| line.strip_prefix(&date))?;
    level_of(codes.split_whitespace().nth(place)?, kind)
}

pub fn fingerprints() -> impl Iterator<Item = Fingerprint> {
    let levels = DAYS.split_whitespace().filter_map(|word| Some(code::read(word).ok()?.0));
    levels.map(|level| Puzzle::new(level, None).fingerprint)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;
    use crate::game::library::Generated;
    use crate::reasoner::{Grader, Reasoner, Technique};
    use crate::rules::{Decoys, Flow, PipeKind};

    #[test]
    fn the_released_days_keep_their_boards() {
        let released = include_str!("../../../tests/fixtures/saves/daily-fingerprints.txt");
        let line = |day: Date| {
            let puzzles = Generated::of_day(day).map(|it| it.puzzle(&|| true).unwrap());
            format!(
                "{day} {}\n",
                puzzles.map(|it: Arc<Puzzle>| it.fingerprint.to_string()).join(" ")
            )
        };
        assert_eq!(
            date(2026, 12, 1).series(1.day()).take(62).map(line).collect::<String>(),
            released.replace('\r', "")
        );
    }

    #[test]
    fn every_logic_puzzle_has_the_race_that_its_weekday_asks_for() {
        // The last of these days are past those that are chosen.
        for day in date(2027, 2, 1).series(1.day()).take(DAYS.lines().count() - 62 + 7) {
            let [logic, second, classic] =
                Generated::of_day(day).map(|it| it.puzzle(&|| false).unwrap());
            for Puzzle { level, best_given, .. } in [&*logic, &second, &classic] {
                let run = best_given.as_ref().unwrap();
                assert!(
                    Some(run.score()) == level.par && Flow::run(run.board()).race_share() >= 25,
                    "{day}"
                );
            }
            let (level, par) = (&logic.level, logic.level.board.open_cells());
            let (crosses, decoys) = [(1, 0), (1, 1), (1, 1), (1, 2), (1, 2), (2, 5), (2, 5)]
                [day.weekday().to_monday_zero_offset() as usize];
            let found =
                Decoys::of(&level.board, level.solution.as_ref().unwrap(), 5, &|| false).found;
            assert!(
                level.stock[PipeKind::Cross] >= Some(crosses) && found.len() >= decoys,
                "{day}"
            );
            assert_eq!(
                Grader::new(level, par, Technique::EqualArms, &|| false).unknown_sides(),
                0,
                "{day}"
            );
            let mut plain = Reasoner::new(level, par, &level.board);
            plain.follow_plainly(true);
            assert!(!plain.is_complete(), "{day}");
        }
        assert!(chosen(date(2030, 2, 1), PuzzleKind::Logic).is_some());
    }

    #[test]
    fn the_first_two_chapters_teach_all_that_a_mondays_logic_puzzle_needs() {
        let chapters = &crate::game::library::campaign::catalog().packs[..2];
        let is_taught = |idea| {
            chapters.iter().any(|it| it.teaches(crate::game::library::Lesson::Technique(idea)))
        };
        for monday in date(2027, 2, 1).series(1.week()).take(150) {
            let level = chosen(monday, PuzzleKind::Logic).unwrap();
            let needed = crate::reasoner::ideas(&level, level.par.unwrap());
            assert!(!needed.is_empty() && needed.into_iter().all(is_taught), "{monday}");
        }
    }
}
