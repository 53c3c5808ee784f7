//! What the player asks for: keys, the actions that they stand for, and the pointer.

pub mod action;
mod binding;
mod keymap;
mod typed_path;

use jiff::civil::Date;
use ratatui::layout::{Position, Rect};

pub use self::action::Action;
pub use self::binding::{Binding, Prominence};
pub use self::keymap::{Key, Keymap, narrowed};
pub use self::typed_path::typed_path;
use crate::rules::{Pos, Side};

#[derive(Clone, Debug)]
pub enum Input {
    Action(Action),
    Pointer(Pointer),
    /// The wheel, on a screen with a board.
    Scroll(Side),
    /// For a screen that takes text: a key that is none of its actions.
    Key(Key),
    Paste(String),
}

impl Input {
    pub fn action(&self) -> Option<Action> {
        if let Input::Action(action) = *self { Some(action) } else { None }
    }

    /// What the main button has just gone down on.
    pub fn pressed(&self) -> Option<Target> {
        match self {
            Input::Pointer(Pointer { gesture: Gesture::Press, target, .. }) => Some(*target),
            _ => None,
        }
    }
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Action(Action),
    /// A row of a list.
    Item(usize),
    /// A button on a row of a list, which is chosen first.
    ItemButton(usize, Action),
    Board,
    /// Words that name a cell.
    Cell(Pos),
    /// A day of the calendar.
    Day(Date),
    Minimap,
    Timeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    RightPress,
    Drag,
    Release,
}

/// A drag and a release belong to the target that was pressed, wherever they have got to.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub gesture: Gesture,
    pub at: Position,
    pub target: Target,
    pub area: Rect,
}

impl Pointer {
    /// The character under the pointer, counted from the target's corner and kept inside it.
    pub fn offset(&self) -> (usize, usize) {
        let within = |at: u16, start: u16, length: u16| {
            at.saturating_sub(start).min(length.saturating_sub(1)).into()
        };
        (
            within(self.at.x, self.area.x, self.area.width),
            within(self.at.y, self.area.y, self.area.height),
        )
    }
}
