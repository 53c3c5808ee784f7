//! Parts that more than one screen is made of.

pub mod board;
pub mod chrome;
mod field;
pub mod gauges;
pub mod logo;
mod menu;
mod notices;
mod remark;
mod run_viewer;

pub use field::Field;
pub use menu::{Chosen, Menu};
pub use notices::Notices;
pub use remark::Remark;
pub use run_viewer::{RunViewer, spill_story};
