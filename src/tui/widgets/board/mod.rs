//! The one view of a board, which play, replay, the editor and the arcade all use.
//!
//! It looks only at the cells in the window, so a frame costs the same on any board.

mod canvas;
mod description;
mod effects;
mod floor;
mod hollow;
mod layout;
mod liquid;
mod marks;
mod minimap;
mod notes;
mod row;
mod rulers;
mod scale;
mod scene;
mod small;
mod square;
#[cfg(test)]
mod tests;
mod tile;
mod view;

use std::cmp::Ordering::{Equal, Greater, Less};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use self::canvas::Canvas;
use self::description::describe;
pub use self::effects::SETTLING;
pub use self::liquid::Liquid;
use self::scale::{Scale, Window};
pub use self::scene::{Labels, Scene, Water};
use self::square::Square;
use self::tile::Tile;
pub use self::tile::end_mark;
pub use self::view::{BoardView, ChosenLabels};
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
        // A small cell reaches into the row above it.
        let reach = window.square(window.origin).map_or(window.area, Square::frame);
        let clip = Rect { y: reach.y, height: window.area.bottom() - reach.y, ..window.area };
        let canvas = &mut Canvas { buffer, theme, clip };
        let tiles: Vec<_> =
            window.cells().map(|(at, square)| (square, scene.tile(at, window.scale))).collect();
        let paint = |canvas: &mut Canvas, layer: fn(&mut Canvas, Square, &Tile)| {
            tiles.iter().for_each(|(square, tile)| layer(canvas, *square, tile));
        };
        paint(canvas, floor::draw);
        paint(canvas, draw_contents);
        paint(canvas, marks::draw_light);
        notes::draw(canvas, window, scene);
        paint(canvas, marks::draw_frame);
        paint(canvas, marks::draw_badges);
        paint(canvas, marks::draw_leaks);
        effects::draw(canvas, window, scene);
    }
}

fn draw_contents(canvas: &mut Canvas, square: Square, tile: &Tile) {
    match (tile.cell, square.scale.cmp(&Scale::Small)) {
        (Cell::Empty, _) => {}
        (Cell::Rock, _) => floor::draw_rock(canvas, square),
        (Cell::Pipe(pipe), Less) => row::draw_pipe(canvas, square, tile, pipe),
        (Cell::Pipe(pipe), Equal) => small::draw_pipe(canvas, square, tile, pipe),
        (Cell::Pipe(_), Greater) => hollow::draw_pipe(canvas, square, tile),
        (Cell::Inlet(side) | Cell::Outlet(side), Less) => row::draw_end(canvas, square, tile, side),
        (Cell::Inlet(side) | Cell::Outlet(side), Equal) => {
            small::draw_end(canvas, square, tile, side)
        }
        (Cell::Inlet(side) | Cell::Outlet(side), Greater) => {
            hollow::draw_end(canvas, square, tile, side)
        }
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
            None => drop(minimap::draw(&mut Canvas::new(buffer, theme), area, scene, None)),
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
        let square = Square::new(area.x, area.y, Scale::Usual);
        if area.union(square.area) == area {
            let tile = Tile::loose(Cell::Pipe(self.pipe), self.is_next);
            let canvas = &mut Canvas::new(buffer, self.theme);
            floor::draw(canvas, square, &tile);
            draw_contents(canvas, square, &tile);
        }
    }
}
