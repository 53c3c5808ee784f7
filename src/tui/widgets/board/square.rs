//! Where the parts of one cell lie on the screen, at any scale.
//!
//! A *pixel* is half a character, and so about square. Water and the floor are laid out in pixels,
//! and lines and words in characters.

use ratatui::layout::{Position, Rect};

use super::scale::Scale;
use crate::rules::Side;

#[derive(Clone, Copy)]
pub struct Square {
    /// In characters.
    pub area: Rect,
    pub scale: Scale,
}

impl Square {
    pub fn new(x: u16, y: u16, scale: Scale) -> Square {
        Square { area: Rect::new(x, y, scale.width(), scale.height()), scale }
    }

    /// The character in which lines meet.
    pub fn hub(self) -> Position {
        let Rect { x, y, width, height } = self.area;
        Position::new(if height == 1 { x } else { x + width / 2 }, y + (height - 1) / 2)
    }

    /// In pixels. With an even height it starts half a row up, so that the hub is in its middle.
    pub fn floor(self) -> Rect {
        let Rect { y, height, .. } = self.area;
        Rect { y: (2 * y).saturating_sub(self.scale.rim()), height: 2 * height, ..self.area }
    }

    /// The pixels of the middle of a pipe.
    pub fn bore(self) -> Rect {
        let (Rect { x, width, height, .. }, hub) = (self.area, self.hub());
        match height {
            1 => Rect::new(x, 2 * hub.y, width - 1, 1),
            2 | 3 => Rect::new(hub.x - 1, 2 * hub.y, 2, 2),
            _ => Rect::new(hub.x - 2, 2 * hub.y - 1, 4, 4),
        }
    }

    /// The pixels from the bore to a side. In a cell of one row, the way north or west is the
    /// neighbour's.
    pub fn bore_to(self, side: Side) -> Rect {
        between(self.bore(), self.floor(), side)
    }

    /// The characters from the hub to a side. Cells of an even height share the row between them.
    pub fn line_to(self, side: Side) -> Rect {
        between(Rect::new(self.hub().x, self.hub().y, 1, 1), characters(self.floor()), side)
    }

    /// The last of those, if there is one.
    pub fn mouth(self, side: Side) -> Option<Position> {
        let mut line = self.line_to(side).positions();
        if matches!(side, Side::East | Side::South) { line.last() } else { line.next() }
    }

    /// Where a text starts if it is in the middle.
    pub fn centred(self, text: &str) -> Position {
        let (hub, length) = (self.hub(), text.chars().count() as u16);
        let before = if self.bore().width == 2 { length.div_ceil(2) } else { length / 2 };
        Position::new(hub.x.saturating_sub(before).max(self.area.x), hub.y)
    }
}

/// The strip from `inner` to a side of `outer`.
fn between(inner: Rect, outer: Rect, side: Side) -> Rect {
    match side {
        Side::East => Rect { x: inner.right(), width: outer.right() - inner.right(), ..inner },
        Side::South => Rect { y: inner.bottom(), height: outer.bottom() - inner.bottom(), ..inner },
        Side::West => Rect { x: outer.x, width: inner.x - outer.x, ..inner },
        Side::North => Rect { y: outer.y, height: inner.y - outer.y, ..inner },
    }
}

/// The characters that hold some pixels.
pub fn characters(pixels: Rect) -> Rect {
    Rect { y: pixels.y / 2, height: pixels.bottom().div_ceil(2) - pixels.y / 2, ..pixels }
}
