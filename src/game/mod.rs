//! Games in progress, apart from how they are shown. Time comes in as an argument.

pub mod arcade;
mod argue;
mod attempt;
mod board_order;
pub mod campaign;
mod catalog;
mod daily_lessons;
mod editing;
mod edition;
mod finishes;
mod hint;
mod history;
mod lesson;
mod moves;
mod origin;
mod outlook;
mod pack_entry;
mod par;
mod playback;
mod progress;
mod pull;
mod puzzle;
mod recording;
mod refusal;
mod shared_day;
mod shown_board;
mod slide;
mod stroke;
mod variants;
mod walkthrough;
mod wanted;
mod work;

pub use argue::argue;
pub use attempt::{
    Advice, AgainstPar, Attempt, Delivery, Distance, Milestone, NoSolution, Question, Told, Whose,
};
pub use board_order::{BoardOrder, SortBy};
pub use catalog::{Catalog, Pack};
pub use daily_lessons::lessons_due;
pub use editing::{
    Changed, Clue, Detail, Draft, DraftId, Drafts, Editing, Original, SaveStep, SaveTo, SavedWith,
    SeenFile, Survey, Unsaved,
};
pub use edition::{Edition, EditionLevel, News};
pub use finishes::{Effort, EndlessRecord, Finish, Finishes, star_glyphs};
pub use hint::{Hint, HintMove};
pub use history::History;
pub use lesson::{Lesson, Tool};
pub use moves::{Move, Piece};
pub use origin::{CatalogPlace, Generated, Origin};
pub use outlook::{NextStar, Outlook};
pub use pack_entry::{JudgeBoard, PackEntry, SourceFile};
pub use par::{KnownPar, Par, ParSearch, has_wrong_par, unconfirmed_par, wrong_par};
pub use playback::Playback;
pub use progress::{Best, InMemory, Progress};
pub use pull::pull;
pub use puzzle::{Fingerprint, GivenScore, Puzzle};
pub use recording::Recording;
pub use refusal::Refusal;
pub use shown_board::ShownBoard;
pub use slide::Slide;
pub use stroke::Stroke;
pub use variants::{Attainable, Variant, Variants, stars_on_variants};
pub use walkthrough::{Stage, Walkthrough};
pub use wanted::Wanted;
pub use work::{Checkpoints, OwnBoards, Saved, Work};

// What the layers above may know of those below: their values, and none of their functions.
pub use crate::generator::{Difficulty, PuzzleKind, Recipe};
#[cfg(test)]
pub use crate::reasoner::Marks;
pub use crate::reasoner::{Bound, KnownSides, Route, Sketch, Technique};
pub use crate::solver::{FewestChanges, SearchResult, Track};
