//! What Continue opens: the puzzle in hand, or once that is finished, the next that is not.

use std::sync::Arc;

use super::Attempt;
use crate::game::Puzzle;
use crate::game::library::{CatalogPlace, Origin};
use crate::game::play::Bookmark;
use crate::rules::Limits;

impl Attempt {
    /// Whether it has been delivered, and has not been taken apart since.
    pub(super) fn is_finished(&self) -> bool {
        self.best().is_some() && self.work.flow().delivered()
    }

    pub(super) fn place_bookmark(&self) {
        match self.origin.next() {
            _ if !self.is_finished() => self.bookmark(&self.origin, self.work.puzzle()),
            // The limits that made a puzzle of one judge board may make none of the next.
            Some(Origin::Listed(next))
                if let Some(open) = self
                    .progress
                    .first_unfinished(&CatalogPlace { limits: Limits::Free, ..next.clone() }) =>
            {
                self.bookmark(&Origin::Listed(open.clone()), &open.puzzle());
            }
            Some(Origin::Generated(next)) => self.progress.set_bookmark(Bookmark::Next(next), None),
            _ => self.progress.set_bookmark(Bookmark::Campaign, None),
        }
    }

    /// Outside the campaign the puzzle is kept too, since its file may go.
    fn bookmark(&self, origin: &Origin, puzzle: &Arc<Puzzle>) {
        let (name, generated) = (puzzle.level.name.clone(), origin.generated());
        let bookmark = Bookmark::Puzzle { name, puzzle: puzzle.fingerprint, generated };
        self.progress
            .set_bookmark(bookmark, origin.campaign().is_none().then(|| Arc::clone(puzzle)));
    }
}
