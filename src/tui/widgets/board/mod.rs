//! The one view of a board, which play, replay, the editor and the arcade all use.
//!
//! It looks only at the cells in the window, so a frame costs the same on any board.

mod canvas;
mod description;
mod effects;
mod hollow;
mod layout;
mod lines;
mod minimap;
mod rock;
mod rulers;
mod scale;
mod scene;
mod tile;
mod view;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use self::canvas::Canvas;
use self::description::describe;
pub use self::effects::SETTLING;
use self::scale::{Scale, Window};
pub use self::scene::{Labels, Scene, Water};
use self::tile::Tile;
pub use self::tile::end_mark;
pub use self::view::BoardView;
use crate::formats::level;
use crate::game::Recording;
use crate::rules::{Cell, Pipe, Pos};
use crate::tui::Theme;

/// The cells of a board that are in a window.
struct BoardWidget<'a> {
    scene: &'a Scene<'a>,
    window: &'a Window,
    theme: &'a Theme,
}

impl Widget for BoardWidget<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let BoardWidget { scene, window, theme } = self;
        let canvas = &mut Canvas { buffer, theme };
        let draw_tile = if window.scale.is_lines() { lines::draw } else { hollow::draw };
        for (at, place) in window.cells() {
            draw_tile(canvas, place, &scene.tile(at));
        }
        effects::draw(canvas, window, scene);
    }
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
                BoardWidget { scene, window, theme }.render(area, buffer);
            }
            None => drop(minimap::draw(&mut Canvas { buffer, theme }, area, scene, None)),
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

/// One pipe by itself.
pub struct LoosePipe<'a> {
    pub pipe: Pipe,
    pub is_next: bool,
    pub theme: &'a Theme,
}

impl Widget for LoosePipe<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let place = Rect { width: Scale::Usual.width(), height: Scale::Usual.height(), ..area };
        if area.union(place) == area {
            let tile = Tile::loose(Cell::Pipe(self.pipe), self.is_next);
            hollow::draw(&mut Canvas { buffer, theme: self.theme }, place, &tile);
        }
    }
}
