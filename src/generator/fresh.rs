//! Passing over dull seeds, when it is the game that picks one.

use super::appraisal::Appraisal;
use super::{Progress, Recipe};
use crate::rules::Level;

/// The score at which a seed is not dull.
const GOOD_ENOUGH: usize = 70;
const MOST_SEEDS: u64 = 8;

impl Recipe {
    /// The first level from this seed on that is not dull, or else the best of those that there was
    /// time for. The first is made however late it gets.
    pub fn first_good<E>(
        self,
        progress: Progress<E>,
        is_late: &dyn Fn() -> bool,
    ) -> Result<(Recipe, Level), E> {
        let scored = |recipe, level: Level| (Appraisal::of(&level, recipe).score, recipe, level);
        let mut best = scored(self, self.try_generate(progress)?);
        // The error is `None` for lateness.
        let in_time = |boards| if is_late() { Err(None) } else { progress(boards).map_err(Some) };
        for later in 1..MOST_SEEDS {
            if best.0 >= GOOD_ENOUGH {
                break;
            }
            let recipe = Recipe { seed: self.seed.wrapping_add(later), ..self };
            let next = match in_time(0).and_then(|()| recipe.try_generate(&in_time)) {
                Ok(level) => scored(recipe, level),
                Err(None) => break,
                Err(Some(error)) => return Err(error),
            };
            best = std::cmp::max_by_key(next, best, |&(score, ..)| score);
        }
        Ok((best.1, best.2))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::generator::{Difficulty, PuzzleKind};

    const DULL: Recipe =
        Recipe { kind: PuzzleKind::Turn, side: 7, difficulty: Difficulty::Medium, seed: 11 };

    #[test]
    fn a_dull_seed_is_passed_over_unless_time_is_up() {
        let pick = |is_late| DULL.first_good::<()>(&|_| Ok(()), &|| is_late).unwrap();
        let (recipe, level) = pick(false);
        assert!(recipe.seed > DULL.seed && !Appraisal::of(&level, recipe).is_mechanical);
        assert_eq!(level, recipe.generate());
        assert_eq!(pick(true), (DULL, DULL.generate()));
    }

    #[test]
    fn no_board_is_tried_after_the_search_is_called_off() {
        // On the first seed, and on a later one.
        for allowed in [3, 60] {
            let asked = Cell::new(0);
            let progress = |_| {
                asked.set(asked.get() + 1);
                if asked.get() > allowed { Err("cancelled") } else { Ok(()) }
            };
            assert_eq!(DULL.first_good(&progress, &|| false), Err("cancelled"));
            assert_eq!(asked.get(), allowed + 1);
        }
    }
}
