//! How each generated puzzle was finished, and the streaks and records that follow from that.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use crate::game::library::Generated;
use crate::game::play::Effort;
use crate::generator::{Difficulty, PuzzleKind, daily_kinds};

/// The first delivery that earned so many stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub stars: u8,
    /// `None` if it is from before this was kept.
    pub effort: Option<Effort>,
    /// Whether it is a daily puzzle that was opened on its own day.
    pub keeps_streak: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finishes {
    finished: BTreeMap<Generated, Finish>,
    /// The daily puzzles that were opened on their own day, and have yet to keep the streak.
    begun_on_time: BTreeSet<Generated>,
}

impl Finishes {
    pub fn begin_on_time(&mut self, puzzle: Generated) {
        if !self.is_on_time(puzzle) {
            self.begun_on_time.insert(puzzle);
        }
    }

    pub fn begun_on_time(&self) -> impl Iterator<Item = Generated> {
        self.begun_on_time.iter().copied()
    }

    /// Whether it is a daily puzzle that was opened on its own day, so that it keeps the streak.
    pub fn is_on_time(&self, puzzle: Generated) -> bool {
        self.begun_on_time.contains(&puzzle)
            || self.get(puzzle).is_some_and(|finish| finish.keeps_streak)
    }

    pub fn add(&mut self, puzzle: Generated, new: Finish) {
        if new.keeps_streak {
            self.begun_on_time.remove(&puzzle);
        }
        let kept = self.finished.entry(puzzle).or_insert(new);
        let rank =
            |finish: &Finish| (finish.stars, Reverse(finish.effort.map(|effort| effort.time)));
        let better = if rank(&new) > rank(kept) { new } else { *kept };
        *kept = Finish { keeps_streak: kept.keeps_streak || new.keeps_streak, ..better };
    }

    pub fn get(&self, puzzle: Generated) -> Option<Finish> {
        self.finished.get(&puzzle).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Generated, Finish)> {
        self.finished.iter().map(|(&puzzle, &finish)| (puzzle, finish))
    }

    pub fn of_day(&self, date: Date) -> [(PuzzleKind, Option<Finish>); 3] {
        daily_kinds(date).map(|kind| (kind, self.get(Generated::Daily(date, kind))))
    }

    /// The stars of each of a day's puzzles.
    pub fn stars_on(&self, date: Date) -> [u8; 3] {
        self.of_day(date).map(|(_, finish)| finish.map_or(0, |finish| finish.stars))
    }

    pub fn streak_days(&self) -> BTreeSet<Date> {
        self.iter()
            .filter(|(_, finish)| finish.keeps_streak)
            .filter_map(|(puzzle, _)| puzzle.date())
            .collect()
    }

    /// The days in a row up to `today`, which does not break the streak until it is over.
    pub fn streak(&self, today: Date) -> usize {
        let kept = self.streak_days();
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        days.skip(usize::from(!kept.contains(&today))).take_while(|day| kept.contains(day)).count()
    }

    pub fn longest_streak(&self) -> usize {
        let days = Vec::from_iter(self.streak_days());
        let runs =
            days.chunk_by(|day, next| day.tomorrow().is_ok_and(|tomorrow| tomorrow == *next));
        runs.map(<[_]>::len).max().unwrap_or(0)
    }

    pub fn endless_at_par(&self, kind: PuzzleKind, difficulty: Difficulty) -> usize {
        let is_like = |puzzle| matches!(puzzle, Generated::Endless(it) if (it.kind, it.difficulty) == (kind, difficulty));
        self.iter().filter(|&(puzzle, finish)| is_like(puzzle) && finish.stars == 3).count()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use std::time::Duration;

    use super::*;
    use crate::game::Recipe;
    use crate::game::play::Help;

    fn finish(stars: u8, seconds: u64, hints: u32, keeps_streak: bool) -> Finish {
        let effort = Effort {
            time: Duration::from_secs(seconds),
            help: if hints > 0 { Help::Hints(hints) } else { Help::None },
        };
        Finish { stars, effort: Some(effort), keeps_streak }
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let mut finishes = Finishes::default();
        for (day, on_time) in [(1, true), (2, true), (3, true), (4, false), (5, true), (6, true)] {
            finishes.add(
                Generated::Daily(date(2027, 1, day), PuzzleKind::Logic),
                finish(1, 0, 0, on_time),
            );
        }
        assert_eq!([6, 7, 8].map(|day| finishes.streak(date(2027, 1, day))), [2, 2, 0]);
        assert_eq!(finishes.longest_streak(), 3);
    }

    #[test]
    fn a_shared_day_tells_of_the_first_run_with_the_most_stars() {
        let (mut finishes, day) = (Finishes::default(), date(2027, 1, 4));
        for run in [finish(1, 30, 0, true), finish(3, 65, 2, false), finish(3, 90, 3, false)] {
            finishes.add(Generated::Daily(day, PuzzleKind::Logic), run);
        }
        finishes.add(Generated::Daily(day, PuzzleKind::Classic), finish(2, 3700, 0, false));
        assert_eq!(
            finishes.shared_day(day, day).lines().collect::<Vec<_>>(),
            [
                "Riser daily 2027-01-04 · streak 1",
                "●━╋━╋━━━━━┓ Logic ★★★ 1:05, 2 hints",
                "┌╌╌╌╌╌╌╌╌╌┘ Repair not solved",
                "┗━━━━━━╌╌╌○ Classic ★★☆ 1:01:40, no help (played later)"
            ]
        );
    }

    #[test]
    fn the_shared_pipe_runs_back_through_the_second_puzzle() {
        let (mut finishes, day) = (Finishes::default(), date(2027, 1, 4));
        finishes.add(Generated::Daily(day, PuzzleKind::Repair), finish(1, 30, 9, true));
        let shared = finishes.shared_day(day, day);
        assert_eq!(shared.lines().nth(2), Some("┌╌╌╌╌╌╌━╋━┛ Repair ★☆☆ 0:30, 9 hints"));
    }

    #[test]
    fn endless_puzzles_at_par_are_counted_for_each_kind_and_difficulty() {
        let (mut finishes, kind, difficulty) =
            (Finishes::default(), PuzzleKind::Turn, Difficulty::Hard);
        for (run, seed) in [finish(2, 5, 0, false), finish(3, 9, 1, false), finish(3, 20, 0, false)]
            .into_iter()
            .zip(0..)
        {
            finishes.add(Generated::Endless(Recipe { kind, side: 6, difficulty, seed }), run);
        }
        assert_eq!(finishes.endless_at_par(kind, difficulty), 2);
        assert_eq!(finishes.endless_at_par(kind, Difficulty::Easy), 0);
    }
}
