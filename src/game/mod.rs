//! Games in progress, apart from how they are shown. Time comes in as an argument.

pub mod arcade;
mod attempt;
mod board_order;
pub mod campaign;
mod catalog;
mod draft;
mod editing;
mod finishes;
mod hint;
mod history;
mod moves;
mod origin;
mod par;
mod playback;
mod progress;
mod pull;
mod puzzle;
mod recording;
mod refusal;
mod shown_board;
mod stroke;
mod survey;
mod variants;
mod work;

pub use attempt::{
    Advice, AgainstPar, Attempt, Delivery, Distance, Milestone, NoSolution, Question, Told, Whose,
};
pub use board_order::{BoardOrder, SortBy};
pub use catalog::{Catalog, JudgeBoard, Pack, PackEntry, SourceFile};
pub use draft::{Detail, Draft};
pub use editing::{Changed, Editing};
pub use finishes::{Effort, EndlessRecord, Finish, Finishes, star_glyphs};
pub use hint::Hint;
pub use history::History;
pub use moves::{Move, Piece};
pub use origin::{CatalogPlace, Endless, Generated, Origin};
pub use par::{KnownPar, Par, ParSearch, wrong_par};
pub use playback::Playback;
pub use progress::{Best, InMemory, Progress};
pub use pull::pull;
pub use puzzle::{Fingerprint, GivenScore, Puzzle};
pub use recording::Recording;
pub use refusal::Refusal;
pub use shown_board::ShownBoard;
pub use stroke::Stroke;
pub use survey::{Clue, Survey};
pub use variants::{Attainable, Variants};
pub use work::{Checkpoints, Saved, Work};
