//! The characters that one cell takes on the screen, and where its parts lie at each scale.

use ratatui::layout::{Margin, Position, Rect};

use super::scale::Scale;
use crate::rules::Side;

#[derive(Clone, Copy)]
pub struct Square {
    pub area: Rect,
    pub scale: Scale,
}

impl Square {
    pub fn new(x: u16, y: u16, scale: Scale) -> Square {
        Square { area: Rect::new(x, y, scale.width(), scale.height()), scale }
    }

    /// Where thin lines meet.
    pub fn hub(self) -> Position {
        let Rect { x, y, width, height } = self.area;
        Position::new(if height == 1 { x } else { x + width / 2 }, y + (height - 1) / 2)
    }

    /// The way of a thin line from the hub to a side. At the smaller scales, the way north or west
    /// is the neighbour's to draw.
    pub fn arm(self, side: Side) -> Rect {
        let (area, Position { x, y }) = (self.area, self.hub());
        match side {
            Side::East => Rect::new(x + 1, y, area.right() - x - 1, 1),
            Side::South => Rect::new(x, y + 1, 1, area.bottom() - y - 1),
            Side::West => Rect::new(area.x, y, x - area.x, 1),
            Side::North => Rect::new(x, area.y, 1, y - area.y),
        }
    }

    /// The inside of the middle of a pipe.
    pub fn bore(self) -> Rect {
        let inset = (self.area.height - 1) / 4 + 1;
        match self.scale {
            Scale::Small => Rect::new(self.area.x + 1, self.area.y, 2, 1),
            scale if scale < Scale::Small => self.area,
            _ => self.area.inner(Margin::new(2 * inset, inset)),
        }
    }

    /// Where an opening meets the next cell. A cell of one row has room only for the east.
    pub fn mouth(self, side: Side) -> Rect {
        let (area, bore) = (self.frame(), self.bore());
        match side {
            Side::East => Rect { x: area.right() - 1, width: 1, ..bore },
            _ if self.scale < Scale::Small => Rect::ZERO,
            Side::South => Rect { y: area.bottom() - 1, height: 1, ..bore },
            Side::West => Rect { x: area.x, width: 1, ..bore },
            Side::North => Rect { y: area.y, height: 1, ..bore },
        }
    }

    /// The box that has the hub in its middle. Small cells share the row between them.
    pub fn frame(self) -> Rect {
        let above = u16::from(self.scale == Scale::Small).min(self.area.y);
        Rect { y: self.area.y - above, height: self.area.height + above, ..self.area }
    }

    /// Where a text starts if it is in the middle. One character stands on the hub.
    pub fn centred(self, text: &str) -> Position {
        let (hub, length) = (self.hub(), text.chars().count() as u16);
        Position::new(hub.x.saturating_sub(length / 2).max(self.area.x), hub.y)
    }
}
