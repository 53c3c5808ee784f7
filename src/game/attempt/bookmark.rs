//! What Continue opens: the puzzle in hand, or once that is finished, the next that is not.

use super::Attempt;
use crate::game::{CatalogPlace, Origin, Progress};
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
                let open = CatalogPlace { limits: Limits::Free, ..next }.first_unfinished(progress);
                let open = open.map(|place| (place.puzzle(), Origin::Listed(place)));
                progress.set_bookmark(open.as_ref().map(|(puzzle, origin)| (origin, puzzle)));
            }
            Some(Origin::Generated(next)) => progress.set_bookmark_ahead(next),
            Some(Origin::Trial) | None => progress.set_bookmark(None),
        }
    }
}

impl CatalogPlace {
    /// This one, unless it was left finished, or else the first after it that was not.
    pub fn first_unfinished(&self, progress: &dyn Progress) -> Option<CatalogPlace> {
        self.onwards().find(|place| {
            let puzzle = place.puzzle();
            progress.best(&puzzle).is_none()
                || progress.resume(&puzzle).is_some_and(|work| !work.flow().delivered())
        })
    }
}
