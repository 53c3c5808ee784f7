//! Where a puzzle comes from, which decides what it is called and what follows it.

use std::rc::Rc;
use std::sync::Arc;

use jiff::civil::Date;

use super::{Catalog, Entry, Fingerprint, Pack, Setup};
use crate::generator::{self, Difficulty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endless {
    pub side: usize,
    pub difficulty: Difficulty,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Listed { catalog: Rc<Catalog>, pack: usize, entry: usize },
    Endless(Endless),
    Daily(Date),
}

impl Origin {
    /// An entry of a pack that stands by itself.
    pub fn in_pack(pack: Pack, entry: usize) -> Origin {
        Origin::Listed { catalog: Rc::new(pack.into()), pack: 0, entry }
    }

    pub fn alone(title: &str, setup: Arc<Setup>) -> Origin {
        Origin::in_pack(Pack { entries: vec![Entry::Level(setup)], ..Pack::described(title) }, 0)
    }

    pub fn find(catalog: &Rc<Catalog>, fingerprint: Fingerprint) -> Option<Origin> {
        catalog.packs.iter().enumerate().find_map(|(pack, Pack { entries, .. })| {
            let entry =
                entries.iter().position(|entry| entry.setup().fingerprint == fingerprint)?;
            Some(Origin::Listed { catalog: Rc::clone(catalog), pack, entry })
        })
    }

    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Origin::Listed { catalog, pack, entry } => Some(&catalog.packs[*pack].entries[*entry]),
            Origin::Endless(_) | Origin::Daily(_) => None,
        }
    }

    pub fn setup(&self) -> Arc<Setup> {
        let level = match self {
            Origin::Listed { catalog, pack, entry } => {
                return Arc::clone(catalog.packs[*pack].entries[*entry].setup());
            }
            Origin::Endless(endless) => {
                generator::generate(endless.side, endless.difficulty, endless.seed)
            }
            Origin::Daily(date) => generator::daily(*date),
        };
        Arc::new(Setup::new(level, None))
    }

    /// What stands before the level's name in a heading.
    pub fn title(&self) -> String {
        match self {
            Origin::Listed { catalog, pack, entry } => match &catalog.packs[*pack] {
                Pack { title, entries, .. } if entries.len() == 1 => title.clone(),
                Pack { title, entries, .. } => {
                    format!("{title} {} of {}", entry + 1, entries.len())
                }
            },
            Origin::Endless(Endless { difficulty, seed, .. }) => {
                format!("Endless, {difficulty}, seed {seed}")
            }
            Origin::Daily(date) => format!("Daily {date}"),
        }
    }

    pub fn next(&self) -> Option<Origin> {
        match *self {
            Origin::Listed { ref catalog, pack, entry } => {
                let is_last = entry + 1 == catalog.packs[pack].entries.len();
                let (pack, entry) = if is_last { (pack + 1, 0) } else { (pack, entry + 1) };
                (pack < catalog.packs.len()).then(|| Origin::Listed {
                    catalog: Rc::clone(catalog),
                    pack,
                    entry,
                })
            }
            Origin::Endless(endless) => {
                Some(Origin::Endless(Endless { seed: endless.seed.checked_add(1)?, ..endless }))
            }
            Origin::Daily(_) => None,
        }
    }

    pub fn previous(&self) -> Option<Origin> {
        match *self {
            Origin::Listed { ref catalog, pack, entry } => {
                let (pack, entry) = match entry.checked_sub(1) {
                    Some(entry) => (pack, entry),
                    None => (pack.checked_sub(1)?, catalog.packs[pack - 1].entries.len() - 1),
                };
                Some(Origin::Listed { catalog: Rc::clone(catalog), pack, entry })
            }
            Origin::Endless(endless) => {
                Some(Origin::Endless(Endless { seed: endless.seed.checked_sub(1)?, ..endless }))
            }
            Origin::Daily(_) => None,
        }
    }

    /// The catalog, if this is a level of the campaign in it.
    pub fn campaign(&self) -> Option<&Rc<Catalog>> {
        match self {
            Origin::Listed { catalog, pack, .. } if *pack < catalog.chapters => Some(catalog),
            _ => None,
        }
    }
}
