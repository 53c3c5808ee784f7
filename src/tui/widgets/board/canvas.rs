//! Drawing a board, clipped to the window: first in pixels, and then in characters over those.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use crate::tui::Theme;

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    /// It lies behind glyphs, and is blank without colour.
    Ground(Color),
    /// It shows even without colour, as this texture.
    Solid(Color, char),
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// Nothing is drawn outside it.
    pub clip: Rect,
    /// The two halves of each character.
    pixels: Vec<[Paint; 2]>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, clip: Rect) -> Canvas<'a> {
        let clip = clip.intersection(buffer.area);
        Canvas {
            buffer,
            theme,
            clip,
            pixels: vec![[Paint::Ground(theme.paper); 2]; clip.area() as usize],
        }
    }

    fn index(&self, at: Position) -> Option<usize> {
        let Rect { x, y, width, .. } = self.clip;
        self.clip
            .contains(at)
            .then(|| usize::from(at.y - y) * usize::from(width) + usize::from(at.x - x))
    }

    pub fn paint(&mut self, pixel: Position, paint: Paint) {
        if let Some(index) = self.index(Position { y: pixel.y / 2, ..pixel }) {
            self.pixels[index][usize::from(pixel.y % 2)] = paint;
        }
    }

    pub fn paint_all(&mut self, pixels: Rect, paint: Paint) {
        pixels.positions().for_each(|pixel| self.paint(pixel, paint));
    }

    /// Turns the pixels into characters.
    pub fn show_pixels(&mut self) {
        use Paint::{Ground, Solid};
        let theme = self.theme;
        for (at, &halves) in self.clip.positions().zip(&self.pixels) {
            let [top, bottom] = halves.map(|(Ground(color) | Solid(color, _))| color);
            let (glyph, style) = match halves {
                [Ground(_), Ground(_)] if top == bottom || !theme.has_half_blocks => {
                    (' ', Style::new().bg(top))
                }
                [Solid(ink, texture), _] | [_, Solid(ink, texture)] if theme.ascii => {
                    (texture, Style::new().fg(ink).bg(theme.paper).reversed())
                }
                [Solid(_, texture), Solid(..)] if theme.monochrome => (texture, Style::new()),
                [Solid(ink, _), _] | [_, Solid(ink, _)] if !theme.has_half_blocks => {
                    ('█', ink.into())
                }
                // The background as well, since not every font's block fills its cell.
                [Solid(..), Solid(..)] if top == bottom => ('█', (top, top).into()),
                // The terminal's own background can't be an ink.
                [Ground(_), Solid(..)] | [Ground(Color::Reset), _] => ('▄', (bottom, top).into()),
                _ => ('▀', (top, bottom).into()),
            };
            self.buffer[at].set_char(glyph).set_style(style);
        }
    }

    /// Whether a character has no water in it.
    pub fn is_ground(&self, at: Position) -> bool {
        self.index(at)
            .is_some_and(|index| self.pixels[index].iter().all(|it| matches!(it, Paint::Ground(_))))
    }

    /// Whether a glyph put on a character would hide nothing.
    pub fn is_blank(&self, at: Position) -> bool {
        self.buffer.cell(at).is_some_and(|cell| cell.symbol() == " ")
    }

    pub fn style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area.intersection(self.clip), style);
    }

    /// A character stands on the floor, unless `style` has a background.
    pub fn put(&mut self, at: impl Into<Position>, glyph: char, style: impl Into<Style>) {
        let at = at.into();
        let Some(halves) = self.index(at).map(|index| self.pixels[index]) else { return };
        let behind = match glyph {
            '▄' => &halves[..1],
            '▀' => &halves[1..],
            _ => &halves,
        };
        let mut grounds = behind.iter().filter_map(|&half| match half {
            Paint::Ground(color) => Some(color).filter(|&color| color != self.theme.paper),
            Paint::Solid(..) => None,
        });
        let cell = &mut self.buffer[at];
        cell.reset();
        cell.set_char(glyph)
            .set_bg(grounds.next_back().unwrap_or(self.theme.paper))
            .set_style(style);
    }

    /// Text whose characters are one column wide.
    pub fn print(&mut self, start: impl Into<Position>, text: &str, style: impl Into<Style>) {
        let (Position { x, y }, style) = (start.into(), style.into());
        (x..).zip(text.chars()).for_each(|(x, glyph)| self.put((x, y), glyph, style));
    }
}
