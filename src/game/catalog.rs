//! Things to play, in packs: the campaign's chapters, a folder of levels, a judge file's boards.

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;

use crate::formats::{Contents, Loaded};
use crate::rules::{Board, Dice, Flow, GivenPipes, Kind, Level};

/// Names a puzzle by its content, whatever it is called and wherever its file is.
///
/// Saves are filed under it, so the way that it is made can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    /// FNV-1a, because the standard library's hashes may change between releases.
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Fingerprint {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Fingerprint(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// Reads what `Display` wrote.
    pub fn parse(text: &str) -> Option<Fingerprint> {
        u64::from_str_radix(text, 16).ok().map(Fingerprint)
    }

    fn of_puzzle(level: &Level, start: &Board) -> Fingerprint {
        let stock = Kind::ALL.map(|kind| level.stock[kind].map_or(u64::MAX, |most| most as u64));
        let numbers = [start.width() as u64].into_iter().chain(stock).flat_map(u64::to_le_bytes);
        Fingerprint::of(numbers.chain(level.board.codes().iter().chain(start.codes()).copied()))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// How a board does as it was given: the mark to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenScore {
    pub score: usize,
    pub delivered: bool,
}

impl GivenScore {
    fn of(board: &Board) -> GivenScore {
        let flow = Flow::run(board);
        GivenScore { score: flow.score(), delivered: flow.delivered() }
    }
}

/// A level, and the board that its player starts from.
#[derive(Debug)]
pub struct Setup {
    pub level: Level,
    pub start: Board,
    pub given_score: Option<GivenScore>,
    pub fingerprint: Fingerprint,
}

impl Setup {
    /// `laid` has pipes that came with the level and are free to change.
    pub fn new(level: Level, laid: Option<Board>) -> Setup {
        let given_score = laid.as_ref().map(GivenScore::of);
        let start = laid.unwrap_or_else(|| level.board.clone());
        Setup { fingerprint: Fingerprint::of_puzzle(&level, &start), level, start, given_score }
    }
}

#[derive(Debug)]
pub enum Entry {
    Level(Arc<Setup>),
    /// A file may hold many thousands, so each becomes a level only when it is looked at.
    Judge {
        number: usize,
        given: Board,
        pipes: GivenPipes,
        setup: OnceCell<Arc<Setup>>,
    },
}

impl Entry {
    pub fn setup(&self) -> &Arc<Setup> {
        match self {
            Entry::Level(setup) => setup,
            Entry::Judge { number, given, pipes, setup } => setup.get_or_init(|| {
                let level = Level::new(format!("Board {number}"), pipes.fixed(given));
                // The same scramble every time, so that work on it can be resumed.
                let mut dice = Dice::new(Fingerprint::of(given.codes().iter().copied()).0);
                let laid = pipes.laid(given, &mut dice);
                Arc::new(Setup {
                    given_score: Some(GivenScore::of(given)),
                    ..Setup::new(level, Some(laid))
                })
            }),
        }
    }

    /// A judge board with its pipes as the file has them.
    pub fn given(&self) -> Option<&Board> {
        match self {
            Entry::Level(_) => None,
            Entry::Judge { given, .. } => Some(given),
        }
    }

    /// What a replay shows: the pipes that came with the board, or else the level's solution.
    pub fn showing(&self) -> Option<&Board> {
        match self {
            Entry::Level(setup) if setup.given_score.is_some() => Some(&setup.start),
            Entry::Level(setup) => setup.level.solution.as_ref(),
            Entry::Judge { given, .. } => Some(given),
        }
    }
}

#[derive(Debug, Default)]
pub struct Pack {
    pub title: String,
    pub about: String,
    pub entries: Vec<Entry>,
}

impl Pack {
    /// An empty pack, from a text whose first line is its title.
    pub fn described(text: &str) -> Pack {
        let (title, about) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
        Pack { title: title.trim().to_owned(), about, entries: Vec::new() }
    }

    pub fn of_file(loaded: Loaded, pipes: GivenPipes) -> Pack {
        let mut pack = Pack { title: loaded.name, ..Pack::default() };
        pack.add(loaded.contents, pipes);
        pack
    }

    pub fn add(&mut self, contents: Contents, pipes: GivenPipes) {
        match contents {
            Contents::Level { level, laid } => {
                self.entries.push(Entry::Level(Arc::new(Setup::new(*level, laid))));
            }
            Contents::Boards(boards) => {
                for given in boards {
                    let number = self.entries.len() + 1;
                    self.entries.push(Entry::Judge {
                        number,
                        given,
                        pipes,
                        setup: OnceCell::new(),
                    });
                }
            }
        }
    }
}

/// Packs that are played one after another. None of them is empty.
#[derive(Debug)]
pub struct Catalog {
    pub packs: Vec<Pack>,
    /// How many of the packs, from the first, make up the campaign.
    pub chapters: usize,
}

impl Catalog {
    pub fn chapters(&self) -> &[Pack] {
        &self.packs[..self.chapters]
    }
}

impl From<Pack> for Catalog {
    fn from(pack: Pack) -> Catalog {
        Catalog { packs: vec![pack], chapters: 0 }
    }
}
