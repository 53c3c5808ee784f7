//! Parts that more than one screen is made of.

pub mod board;
pub mod chrome;
mod field;
pub mod footer;
pub mod gauges;
pub mod lanes;
pub mod logo;
mod menu;
mod notices;
mod panel;
mod remark;
mod run_viewer;
pub mod slide;

pub use chrome::Heading;
pub use field::Field;
pub use menu::{Chosen, Menu, draw_scrollbar};
pub use notices::Notices;
pub use panel::{Panel, rows_for, wrapped};
pub use remark::Remark;
pub use run_viewer::{RunViewer, spill_story};
