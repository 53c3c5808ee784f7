//! What a pack held when it was last opened, so that the player can be told what has changed.
//! Stars need none of this: they are filed by fingerprint, and so stay with a level that is the
//! same.

use std::collections::{HashMap, HashSet};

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
    pub news: Option<News>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum News {
    /// An earlier edition had another puzzle of this name.
    Changed,
    New,
}

impl Edition {
    pub fn of(pack: &Pack) -> Edition {
        let entries = if pack.is_large() { &[] } else { &pack.entries[..] };
        let levels = entries.iter().map(|entry| entry.puzzle()).map(|puzzle| EditionLevel {
            fingerprint: puzzle.fingerprint,
            name: shortened(&puzzle.level.name, 60),
            news: None,
        });
        Edition { title: pack.title.clone(), levels: levels.collect() }
    }

    /// Whether the two are of one pack, wherever their files are.
    pub fn is_same_pack(&self, other: &Edition) -> bool {
        self.title == other.title && !self.fingerprints().is_disjoint(&other.fingerprints())
    }

    pub fn fingerprints(&self) -> HashSet<Fingerprint> {
        self.levels.iter().map(|level| level.fingerprint).collect()
    }

    pub fn news(&self) -> HashMap<Fingerprint, News> {
        self.levels.iter().filter_map(|level| Some((level.fingerprint, level.news?))).collect()
    }

    /// Marks the levels that differ from `earlier`, and says which, if any do.
    pub fn follow(&mut self, earlier: &Edition) -> Option<String> {
        if self.levels.is_empty() || earlier.levels.is_empty() {
            return None;
        }
        let (known, still_news, kept) =
            (earlier.fingerprints(), earlier.news(), self.fingerprints());
        let mut gone: Vec<_> = earlier
            .levels
            .iter()
            .filter(|old| !kept.contains(&old.fingerprint))
            .map(|old| clean(&old.name))
            .collect();
        let (mut changed, mut new) = (Vec::new(), Vec::new());
        for level in &mut self.levels {
            level.news = if known.contains(&level.fingerprint) {
                still_news.get(&level.fingerprint).copied()
            } else if let Some(place) = gone.iter().position(|name| *name == level.name) {
                changed.push(gone.remove(place));
                Some(News::Changed)
            } else {
                new.push(level.name.clone());
                Some(News::New)
            };
        }
        let lists = [("Changed", changed), ("New", new), ("Gone", gone)];
        let lists = lists.iter().filter(|(_, names)| !names.is_empty());
        let told: String =
            lists.map(|(word, names)| format!(" {word}: {}.", listed(names))).collect();
        let rest = if kept.is_disjoint(&known) { "" } else { " The others keep their stars." };
        (!told.is_empty())
            .then(|| format!("{} has a new edition.{told}{rest}", shortened(&self.title, 60)))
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
            news: None,
        };
        Edition { title: "Friday".to_owned(), levels: levels.iter().map(level).collect() }
    }

    #[test]
    fn a_second_edition_tells_of_changed_puzzles_and_not_of_new_names_or_places() {
        let first = edition(&[(1, "Pond"), (2, "Lake"), (3, "Sea"), (4, "Weir")]);
        assert_eq!(
            edition(&[(4, "Dam"), (1, "Pond"), (2, "Lake"), (3, "Sea")]).follow(&first),
            None
        );
        let mut second = edition(&[(1, "Pool"), (5, "Lake"), (4, "Weir"), (6, "Brook")]);
        assert_eq!(
            second.follow(&first).unwrap(),
            "Friday has a new edition. Changed: Lake. New: Brook. Gone: Sea. The others keep \
             their stars."
        );
        let mut reopened = edition(&[(1, "Pool"), (5, "Lake"), (4, "Weir"), (6, "Brook")]);
        assert_eq!(reopened.follow(&second), None);
        assert_eq!(
            reopened.news(),
            [(Fingerprint(5), News::Changed), (Fingerprint(6), News::New)].into()
        );
    }
}
