//! Having a puzzle generated, in a way that can be watched and called off.

use std::sync::Arc;

use super::Generated;
use crate::game::{Puzzle, Recipe};
use crate::generator::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Exactly(Generated),
    /// An endless level whose seed is the game's to pick, from this one on.
    Fresh(Recipe),
}

impl Wanted {
    /// This can take seconds. Once `is_late`, a fresh level is the best that there has been time
    /// for.
    pub fn make<E>(
        self,
        progress: Progress<E>,
        is_late: &dyn Fn() -> bool,
    ) -> Result<(Generated, Arc<Puzzle>), E> {
        let (made, level) = match self {
            Wanted::Exactly(wanted) => (wanted, wanted.recipe().try_generate(progress)?),
            Wanted::Fresh(first) => {
                let (recipe, level) = first.first_good(progress, is_late)?;
                (Generated::Endless(recipe), level)
            }
        };
        Ok((made, Arc::new(Puzzle::new(level, None))))
    }
}
