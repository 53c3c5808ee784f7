//! What Continue opens: the puzzle in hand, or once that is finished, the next that is not.

use std::sync::Arc;

use super::Attempt;
use crate::game::{CatalogPlace, Origin, Progress, Puzzle};
use crate::rules::Limits;

impl Attempt {
    /// Whether it has been delivered, and has not been taken apart since.
    pub(super) fn is_finished(&self) -> bool {
        self.best().is_some() && self.work.flow().delivered()
    }

    pub(super) fn place_bookmark(&self) {
        let progress = &*self.progress;
        if !self.is_finished() {
            return progress.set_bookmark(Some((&self.origin, self.work.puzzle())));
        }
        match self.origin.next() {
            Some(Origin::Listed(next)) => {
                // The limits that made a puzzle of one judge board may make none of the next.
                let onwards = CatalogPlace { limits: Limits::Free, ..next }.onwards();
                let open = onwards
                    .map(|place| (place.puzzle(), Origin::Listed(place)))
                    .find(|(puzzle, _)| !was_left_finished(puzzle, progress));
                progress.set_bookmark(open.as_ref().map(|(puzzle, origin)| (origin, puzzle)));
            }
            Some(Origin::Generated(next)) => progress.set_bookmark_ahead(next),
            Some(Origin::Trial) | None => progress.set_bookmark(None),
        }
    }
}

fn was_left_finished(puzzle: &Arc<Puzzle>, progress: &dyn Progress) -> bool {
    progress.best(puzzle).is_some()
        && progress.resume(puzzle).is_none_or(|work| work.flow().delivered())
}
