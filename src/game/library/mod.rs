//! What there is to play: the campaign, packs, judge boards and generated puzzles.

mod board_list;
pub mod campaign;
mod catalog;
pub mod daily;
mod edition;
mod origin;
mod pack_entry;
mod variants;

pub use self::board_list::BoardList;
pub use self::campaign::{Lesson, Tool};
pub use self::catalog::{Catalog, Pack, PackKind};
pub use self::edition::Edition;
pub use self::origin::{CatalogPlace, Generated, Origin};
pub use self::pack_entry::PackEntry;
pub use self::variants::{Attainable, Variant, Variants, puzzles_of_board};
