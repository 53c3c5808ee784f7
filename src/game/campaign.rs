//! The levels that are built into the program: a pack for each folder of `levels/`.

use include_dir::{Dir, File, include_dir};

use super::{Catalog, Pack};
use crate::formats::{Contents, judge, level};
use crate::rules::GivenPipes;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The file in a pack's folder that holds its title, and then a few words on it.
pub const DESCRIPTION: &str = "about.txt";

/// Folders and files come in the order of their names. The contest's boards, last, are an extra.
pub fn catalog() -> Catalog {
    let mut folders: Vec<_> = LEVELS.dirs().collect();
    folders.sort_by_key(|folder| folder.path());
    let mut packs: Vec<_> = folders.into_iter().map(chapter).collect();
    packs.iter_mut().rev().skip(1).for_each(|pack| pack.is_chapter = true);
    Catalog { packs }
}

fn chapter(folder: &Dir) -> Pack {
    let (descriptions, mut files): (Vec<_>, Vec<_>) =
        folder.files().partition(|file| file.path().ends_with(DESCRIPTION));
    files.sort_by_key(|file| file.path());
    let description = descriptions.first().and_then(|file| file.contents_utf8());
    let mut pack = Pack::described(description.unwrap_or_default());
    // A test reads every file, so none is passed over here.
    for contents in files.into_iter().filter_map(read) {
        pack.add(contents, None, GivenPipes::Keep);
    }
    pack
}

fn read(file: &File) -> Option<Contents> {
    if file.path().extension()? == "toml" {
        return Some(Contents::Level {
            level: Box::new(level::read(file.contents()).ok()?),
            laid: None,
        });
    }
    let mut reader = judge::Reader::new(file.contents());
    Some(Contents::Boards(std::iter::from_fn(|| reader.next_board().ok()?).collect()))
}
