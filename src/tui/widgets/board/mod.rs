//! The one view of a board, which play, replay, the editor and the arcade all use.
//!
//! It looks only at the cells in the window, so a frame costs the same on any board.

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

use ratatui_core::layout::Rect;

pub use self::effects::SETTLING;
pub use self::scale::Scale;
use self::scale::Window;
pub use self::scene::{Labels, Scene, Water};
use self::tile::Tile;
pub use self::tile::end_mark;
pub use self::view::{BoardView, Panel};
use crate::formats::level;
use crate::game::Recording;
use crate::rules::{Cell, Pipe, Pos};
use crate::tui::canvas::Canvas;

/// A whole board, centred, no larger than `largest`. One that can't fit is drawn as a map.
pub fn draw_picture(canvas: &mut Canvas, area: Rect, scene: &Scene, largest: Scale) {
    match Scale::down_from(largest).find(|scale| scale.fits(scene.board, area)) {
        Some(scale) => draw_window(
            canvas,
            &Window::default().scrolled(area, scale, scene.board, Pos::default(), 0),
            scene,
        ),
        None => drop(minimap::draw(canvas, area, scene, None)),
    }
}

/// A small board, written as in a level file, at the end of its run.
pub fn draw_illustration(canvas: &mut Canvas, area: Rect, glyphs: &str, labels: Labels) {
    if let Ok(board) = level::read_board(glyphs) {
        let run = Recording::new(board.without_pipes(), board);
        draw_picture(canvas, area, &Scene { labels, ..Scene::of_run(&run) }, Scale::Usual);
    }
}

/// One pipe by itself, at the top left of `area`.
pub fn draw_pipe(canvas: &mut Canvas, area: Rect, pipe: Pipe, is_next: bool) {
    let scale = Scale::Usual;
    if area.width >= scale.width() && area.height >= scale.height() {
        let place = Rect { width: scale.width(), height: scale.height(), ..area };
        hollow::draw(canvas, place, &Tile::loose(Cell::Pipe(pipe), is_next));
    }
}

fn draw_window(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    let draw_tile = if window.scale.is_lines() { lines::draw } else { hollow::draw };
    for (at, place) in window.cells() {
        draw_tile(canvas, place, &scene.tile(at));
    }
    effects::draw(canvas, window, scene);
}
