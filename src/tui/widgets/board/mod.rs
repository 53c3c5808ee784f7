//! The one view of a board, which play, replay, the editor and the arcade all use.
//!
//! It looks only at the cells in the window, so a frame costs the same on any board.

mod canvas;
mod description;
mod effects;
mod layout;
mod lines;
mod minimap;
mod notes;
mod rulers;
mod scale;
mod scene;
mod square;
#[cfg(test)]
mod tests;
mod tile;
mod view;
mod water;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use self::canvas::Canvas;
use self::scale::{Scale, Window};
pub use self::scene::{Labels, Scene, Water};
use self::tile::Tile;
pub use self::tile::end_mark;
pub use self::view::{BoardView, ChosenLabels};
pub use self::water::{Liquid, SETTLING};
use crate::formats::level;
use crate::game::Recording;
use crate::rules::Pos;
use crate::tui::Theme;

/// The cells of a board that are in a window.
fn draw_cells(buffer: &mut Buffer, theme: &Theme, scene: &Scene, window: &Window) {
    let (area, rim) = (window.area, window.rim);
    let canvas = &mut Canvas::new(
        buffer,
        theme,
        Rect { y: area.y - rim, height: area.height + rim, ..area },
    );
    let tiles: Vec<_> =
        window.cells().map(|(at, square)| Tile::new(scene, theme, at, square)).collect();
    tiles.iter().for_each(|tile| tile.paint(canvas));
    canvas.show_pixels();
    tiles.iter().for_each(|tile| tile.draw(canvas));
    notes::draw(canvas, window, scene);
    tiles.iter().for_each(|tile| tile.draw_marks(canvas));
    effects::draw(canvas, window, scene);
}

/// A whole board, centred. One that can't fit is drawn as a map.
pub struct Picture<'a>(pub Scene<'a>, pub &'a Theme);

impl Widget for Picture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Picture(ref scene, theme) = self;
        match Scale::down_from(Scale::Usual).find(|scale| scale.fits(scene.board, area.as_size())) {
            Some(scale) => {
                let window =
                    &Window::default().scrolled(area, scale, scene.board, Pos::default(), 0);
                draw_cells(buffer, theme, scene, window);
            }
            None => drop(minimap::draw(buffer, theme, area, scene, None)),
        }
    }
}

/// A small board, written as in a level file, at the end of its run.
pub struct Illustration<'a> {
    pub glyphs: &'a str,
    pub labels: Labels,
    pub theme: &'a Theme,
}

impl Widget for Illustration<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if let Ok(board) = level::read_board(self.glyphs) {
            let run = Recording::new(board.without_pipes(), board);
            Picture(Scene { labels: self.labels, ..Scene::of_run(&run) }, self.theme)
                .render(area, buffer);
        }
    }
}
