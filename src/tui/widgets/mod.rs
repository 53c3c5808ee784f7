//! Parts that more than one screen is made of.

pub mod board;
pub mod chrome;
mod field;
pub mod gauges;
mod menu;
mod notices;
mod remark;
mod transport;

pub use field::Field;
pub use menu::{Chosen, Menu};
pub use notices::Notices;
pub use remark::Remark;
pub use transport::{Transport, spill_story};
