//! Things to play, in packs: a chapter, a pack file, a folder of levels, a judge file's boards.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::pack_entry::Unpacked;
use super::{Lesson, PackEntry};
use crate::formats::{self, Contents, Loaded};
use crate::game::{JudgeBoard, Puzzle};
use crate::rules::GivenPipes;

#[derive(Debug, Default)]
pub struct Pack {
    pub title: String,
    pub about: String,
    pub entries: Vec<PackEntry>,
    pub kind: PackKind,
    pub left_out: formats::LeftOut,
    /// What was odd about its files.
    pub warnings: Vec<String>,
    /// What its packed entries share.
    pub unpacked: Arc<Mutex<Unpacked>>,
}

#[derive(Debug, Default, PartialEq)]
pub enum PackKind {
    /// A part of the campaign. Its first entries are its `course`, and the rest are optional. Each
    /// lesson has the index of its entry.
    Chapter { course: usize, lessons: Vec<(usize, Lesson)> },
    /// A pack file or a folder, which stays in the list of levels once it is played.
    Listed(PathBuf),
    /// Several levels that can't be read again from a path.
    Loose,
    /// A level, or the boards of a judge file.
    #[default]
    File,
    /// Puzzles that came back from saves, with no word of their files.
    FromSave,
}

impl Pack {
    pub fn is_chapter(&self) -> bool {
        matches!(self.kind, PackKind::Chapter { .. })
    }

    pub fn teaches(&self, lesson: Lesson) -> bool {
        matches!(&self.kind, PackKind::Chapter { lessons, .. } if lessons.iter().any(|it| it.1 == lesson))
    }

    pub fn path(&self) -> Option<&Path> {
        if let PackKind::Listed(path) = &self.kind { Some(path) } else { None }
    }

    /// How many of its entries, at the end, are optional.
    pub fn challenges(&self) -> usize {
        self.entries.len() - self.course().len()
    }

    /// An empty pack, from a text whose first line is its title.
    pub fn described(text: &str) -> Pack {
        let (title, about) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        let about = about.split_whitespace().join(" ");
        Pack { title: title.trim().to_owned(), about, ..Pack::default() }
    }

    pub fn course(&self) -> &[PackEntry] {
        match self.kind {
            PackKind::Chapter { course, .. } => &self.entries[..course],
            _ => &self.entries,
        }
    }

    pub fn of_file(loaded: Loaded, pipes: GivenPipes) -> Pack {
        let mut pack = Pack {
            title: loaded.name.clone(),
            left_out: loaded.left_out.clone(),
            ..Pack::default()
        };
        if let Contents::Pack(file) = &loaded.contents {
            if !file.title.is_empty() {
                pack.title.clone_from(&file.title);
            }
            pack.about.clone_from(&file.about);
            pack.kind = loaded.path.clone().map_or(PackKind::Loose, PackKind::Listed);
        }
        pack.add(loaded, pipes);
        pack
    }

    /// The entry to open at once, where there is no list to choose from first.
    pub fn first_entry(&self) -> Option<usize> {
        (self.kind == PackKind::File).then_some(0)
    }

    pub fn is_of_judge_boards(&self) -> bool {
        self.entries.iter().all(|entry| entry.judge_board().is_some())
    }

    /// What one of its entries is called.
    pub fn noun(&self) -> &'static str {
        if self.is_of_judge_boards() { "board" } else { "level" }
    }

    /// The number of each entry in its file, from 1, where levels that were left out count too.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        formats::numbers(&self.left_out).take(self.entries.len())
    }

    /// Whether looking at every entry would take too long, as a total of its stars must.
    pub fn is_large(&self) -> bool {
        self.entries.len() > 1000
            || self.entries.iter().map(PackEntry::cells).sum::<usize>() > 16_000_000
    }

    pub fn add(&mut self, loaded: Loaded, pipes: GivenPipes) {
        self.warnings.extend(loaded.warnings);
        let (file, before) = (loaded.path.map(Arc::from), self.entries.len());
        match loaded.contents {
            Contents::Level { level, laid } => {
                let puzzle = Puzzle::of_level(*level, laid, pipes);
                self.entries.push(PackEntry::Level(Arc::new(puzzle), file));
            }
            Contents::Pack(pack) => {
                for level in pack.levels {
                    let (index, unpacked) = (self.entries.len(), Arc::clone(&self.unpacked));
                    self.entries.push(PackEntry::Packed { index, level, pipes, unpacked });
                }
            }
            Contents::Boards(boards) => {
                for (given, number) in boards.into_iter().zip(formats::numbers(&loaded.left_out)) {
                    self.entries.push(PackEntry::Judge {
                        number: before + number,
                        board: JudgeBoard { given, index: number - 1, file: file.clone() },
                        pipes,
                        puzzle: OnceCell::new(),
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
}

impl Catalog {
    pub fn chapters(&self) -> impl Iterator<Item = &Pack> {
        self.packs.iter().filter(|pack| pack.is_chapter())
    }
}

impl From<Pack> for Catalog {
    fn from(pack: Pack) -> Catalog {
        Catalog { packs: vec![pack] }
    }
}
