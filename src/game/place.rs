//! Where a puzzle comes from, which decides what it is called and what follows it.

use std::rc::Rc;
use std::sync::Arc;

use jiff::civil::Date;

use super::{Entry, Fingerprint, Pack, Setup, Shelf};
use crate::generator::{self, Difficulty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endless {
    pub side: usize,
    pub difficulty: Difficulty,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub enum Place {
    Shelved { shelf: Rc<Shelf>, pack: usize, entry: usize },
    Endless(Endless),
    Daily(Date),
}

impl Place {
    /// An entry of a pack that stands by itself.
    pub fn in_pack(pack: Pack, entry: usize) -> Place {
        Place::Shelved { shelf: Rc::new(pack.into()), pack: 0, entry }
    }

    pub fn alone(title: &str, setup: Arc<Setup>) -> Place {
        Place::in_pack(Pack { entries: vec![Entry::Level(setup)], ..Pack::described(title) }, 0)
    }

    pub fn find(shelf: &Rc<Shelf>, fingerprint: Fingerprint) -> Option<Place> {
        shelf.packs.iter().enumerate().find_map(|(pack, Pack { entries, .. })| {
            let entry =
                entries.iter().position(|entry| entry.setup().fingerprint == fingerprint)?;
            Some(Place::Shelved { shelf: Rc::clone(shelf), pack, entry })
        })
    }

    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Place::Shelved { shelf, pack, entry } => Some(&shelf.packs[*pack].entries[*entry]),
            Place::Endless(_) | Place::Daily(_) => None,
        }
    }

    pub fn setup(&self) -> Arc<Setup> {
        let level = match self {
            Place::Shelved { shelf, pack, entry } => {
                return Arc::clone(shelf.packs[*pack].entries[*entry].setup());
            }
            Place::Endless(endless) => {
                generator::generate(endless.side, endless.difficulty, endless.seed)
            }
            Place::Daily(date) => generator::daily(*date),
        };
        Arc::new(Setup::new(level, None))
    }

    /// What stands before the level's name in a heading.
    pub fn title(&self) -> String {
        match self {
            Place::Shelved { shelf, pack, entry } => match &shelf.packs[*pack] {
                Pack { title, entries, .. } if entries.len() == 1 => title.clone(),
                Pack { title, entries, .. } => {
                    format!("{title} {} of {}", entry + 1, entries.len())
                }
            },
            Place::Endless(Endless { difficulty, seed, .. }) => {
                format!("Endless, {difficulty}, seed {seed}")
            }
            Place::Daily(date) => format!("Daily {date}"),
        }
    }

    pub fn next(&self) -> Option<Place> {
        match *self {
            Place::Shelved { ref shelf, pack, entry } => {
                let is_last = entry + 1 == shelf.packs[pack].entries.len();
                let (pack, entry) = if is_last { (pack + 1, 0) } else { (pack, entry + 1) };
                (pack < shelf.packs.len()).then(|| Place::Shelved {
                    shelf: Rc::clone(shelf),
                    pack,
                    entry,
                })
            }
            Place::Endless(endless) => {
                Some(Place::Endless(Endless { seed: endless.seed.checked_add(1)?, ..endless }))
            }
            Place::Daily(_) => None,
        }
    }

    pub fn previous(&self) -> Option<Place> {
        match *self {
            Place::Shelved { ref shelf, pack, entry } => {
                let (pack, entry) = match entry.checked_sub(1) {
                    Some(entry) => (pack, entry),
                    None => (pack.checked_sub(1)?, shelf.packs[pack - 1].entries.len() - 1),
                };
                Some(Place::Shelved { shelf: Rc::clone(shelf), pack, entry })
            }
            Place::Endless(endless) => {
                Some(Place::Endless(Endless { seed: endless.seed.checked_sub(1)?, ..endless }))
            }
            Place::Daily(_) => None,
        }
    }

    /// The shelf, if this is a level of the campaign on it.
    pub fn campaign(&self) -> Option<&Rc<Shelf>> {
        match self {
            Place::Shelved { shelf, pack, .. } if *pack < shelf.chapters => Some(shelf),
            _ => None,
        }
    }
}
