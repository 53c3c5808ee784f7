//! What a pack held when it was last opened, so that the player can be told when it has changed.
//! Stars need none of this: they are filed by fingerprint.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Pack;
use crate::formats::text::shortened;
use crate::game::Fingerprint;
use crate::words::counted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    pub title: String,
    /// Empty if they are not known, as those of a large pack are not.
    pub levels: Vec<EditionLevel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditionLevel {
    pub puzzle: Fingerprint,
}

impl Edition {
    pub fn of(pack: &Pack) -> Edition {
        let entries = if pack.is_large() { &[] } else { &pack.entries[..] };
        let levels =
            entries.iter().map(|entry| EditionLevel { puzzle: entry.puzzle().fingerprint });
        Edition { title: pack.title.clone(), levels: levels.collect() }
    }

    /// Whether the two are of one pack, wherever their files are.
    pub fn is_same_pack(&self, other: &Edition) -> bool {
        self.title == other.title && !self.fingerprints().is_disjoint(&other.fingerprints())
    }

    pub fn fingerprints(&self) -> HashSet<Fingerprint> {
        self.levels.iter().map(|level| level.puzzle).collect()
    }

    /// Says how many of its puzzles `earlier` did not have, if any.
    pub fn changes_since(&self, earlier: &Edition) -> Option<String> {
        let new = self.fingerprints().difference(&earlier.fingerprints()).count();
        let (title, levels) = (shortened(&self.title, 60), counted(new, "new or changed level"));
        let notice = format!("{title} has {levels}. The others keep their stars.");
        (new > 0 && !earlier.levels.is_empty()).then_some(notice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edition(ids: &[u64]) -> Edition {
        let levels = ids.iter().map(|&id| EditionLevel { puzzle: Fingerprint(id) });
        Edition { title: "Friday".to_owned(), levels: levels.collect() }
    }

    #[test]
    fn a_second_edition_tells_of_other_puzzles_and_not_of_another_order() {
        let first = edition(&[1, 2, 3, 4]);
        assert_eq!(edition(&[4, 1, 2, 3]).changes_since(&first), None);
        assert_eq!(
            edition(&[1, 5, 4, 6]).changes_since(&first).unwrap(),
            "Friday has 2 new or changed levels. The others keep their stars."
        );
    }
}
