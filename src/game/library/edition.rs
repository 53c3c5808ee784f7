//! What a pack held when it was last opened, so that the player can be told what has changed.
//! Stars need none of this: they are filed by fingerprint, and so stay with a level that is the
//! same.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Pack;
use crate::formats::text::{clean, shortened};
use crate::game::Fingerprint;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    pub title: String,
    /// Empty if they are not known, as those of a large pack are not.
    pub levels: Vec<EditionLevel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditionLevel {
    #[serde(rename = "puzzle")]
    pub fingerprint: Fingerprint,
    pub name: String,
}

impl Edition {
    pub fn of(pack: &Pack) -> Edition {
        let entries = if pack.is_large() { &[] } else { &pack.entries[..] };
        let levels = entries.iter().map(|entry| entry.puzzle()).map(|puzzle| EditionLevel {
            fingerprint: puzzle.fingerprint,
            name: shortened(&puzzle.level.name, 60),
        });
        Edition { title: pack.title.clone(), levels: levels.collect() }
    }

    /// Whether the two are of one pack, wherever their files are.
    pub fn is_same_pack(&self, other: &Edition) -> bool {
        self.title == other.title && self.shares_a_level(other)
    }

    pub fn fingerprints(&self) -> HashSet<Fingerprint> {
        self.levels.iter().map(|level| level.fingerprint).collect()
    }

    /// Says which levels differ from `earlier`, if any do.
    pub fn changes_since(&self, earlier: &Edition) -> Option<String> {
        self.levels.first().and(earlier.levels.first())?;
        let (new, gone) = (self.names_not_in(earlier), earlier.names_not_in(self));
        let (changed, new): (Vec<_>, _) = new.into_iter().partition(|name| gone.contains(name));
        let gone = gone.into_iter().filter(|name| !changed.contains(name)).collect();
        let lists = [("Changed", changed), ("New", new), ("Gone", gone)];
        let lists = lists.iter().filter(|(_, names)| !names.is_empty());
        let told: String =
            lists.map(|(word, names)| format!(" {word}: {}.", listed(names))).collect();
        let rest = if self.shares_a_level(earlier) { " The others keep their stars." } else { "" };
        (!told.is_empty())
            .then(|| format!("{} has a new edition.{told}{rest}", shortened(&self.title, 60)))
    }

    fn names_not_in(&self, other: &Edition) -> Vec<String> {
        let known = other.fingerprints();
        let own = self.levels.iter().filter(|level| !known.contains(&level.fingerprint));
        own.map(|level| clean(&level.name)).collect()
    }

    fn shares_a_level(&self, other: &Edition) -> bool {
        !self.fingerprints().is_disjoint(&other.fingerprints())
    }
}

fn listed(names: &[String]) -> String {
    const MOST_NAMED: usize = 5;
    match names.split_at(names.len().min(MOST_NAMED)) {
        (named, []) => named.join(", "),
        (named, rest) => format!("{} and {} more", named.join(", "), rest.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edition(levels: &[(u64, &str)]) -> Edition {
        let level = |&(id, name): &(u64, &str)| EditionLevel {
            fingerprint: Fingerprint(id),
            name: name.to_owned(),
        };
        Edition { title: "Friday".to_owned(), levels: levels.iter().map(level).collect() }
    }

    #[test]
    fn a_second_edition_tells_of_changed_puzzles_and_not_of_new_names_or_places() {
        let first = edition(&[(1, "Pond"), (2, "Lake"), (3, "Sea"), (4, "Weir")]);
        assert_eq!(
            edition(&[(4, "Dam"), (1, "Pond"), (2, "Lake"), (3, "Sea")]).changes_since(&first),
            None
        );
        let second = edition(&[(1, "Pool"), (5, "Lake"), (4, "Weir"), (6, "Brook")]);
        assert_eq!(
            second.changes_since(&first).unwrap(),
            "Friday has a new edition. Changed: Lake. New: Brook. Gone: Sea. The others keep \
             their stars."
        );
        assert_eq!(second.changes_since(&second), None);
    }
}
