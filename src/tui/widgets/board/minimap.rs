//! A whole board in a few characters, with the window marked on it.

use std::ops::Range;

use ratatui::layout::Rect;

use super::scale::Window;
use super::scene::{Liquid, Scene};
use crate::rules::{Board, Cell, Pos};
use crate::tui::canvas::{Canvas, cells, centred};
use crate::tui::screen::Pointer;

/// What a pixel shows, the least important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Ground,
    Pipe,
    Window,
    Water,
    Outlet,
    Inlet,
}

/// Returns the part of `room` that it took.
pub fn draw(canvas: &mut Canvas, room: Rect, scene: &Scene, window: Option<&Window>) -> Rect {
    let (theme, board) = (canvas.theme, scene.board);
    let (width, height) = (usize::from(room.width), 2 * usize::from(room.height));
    let columns = width.min((height * board.width()).div_ceil(board.height())).min(board.width());
    let rows = (columns * board.height()).div_ceil(2 * board.width());
    let area = centred(room, cells(columns), cells(rows));
    for at in area.positions() {
        let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
        let cols = share(x, area.width.into(), board.width());
        let halves = [y, y + 1].map(|y| {
            sight(
                scene,
                window,
                share(y, 2 * usize::from(area.height), board.height()),
                cols.clone(),
            )
        });
        let inks = [theme.tiles[1], theme.rule, theme.key, theme.water, theme.good, theme.front];
        if theme.rich {
            canvas.pixels(at.x, at.y, halves.map(|half| Some(inks[half as usize])));
        } else {
            let most = halves[0].max(halves[1]) as usize;
            canvas.put(
                at.x,
                at.y,
                ['·', '░', '█', '~', 'O', 'I'][most],
                if most < 2 { theme.dim } else { inks[most] },
            );
        }
    }
    area
}

pub fn cell_at(pointer: &Pointer, board: &Board) -> Pos {
    let (x, y) = pointer.offset();
    let middle = |index, parts: u16, length| {
        let cells = share(index, parts.max(1).into(), length);
        cells.start + cells.len() / 2
    };
    Pos::new(
        middle(y, pointer.area.height, board.height()),
        middle(x, pointer.area.width, board.width()),
    )
}

/// The cells, at least one, that fall to one of `parts` pixels.
fn share(index: usize, parts: usize, length: usize) -> Range<usize> {
    let start = index * length / parts;
    start..((index + 1) * length / parts).max(start + 1)
}

fn sight(scene: &Scene, window: Option<&Window>, rows: Range<usize>, cols: Range<usize>) -> Sight {
    let holds = |at: Pos| rows.contains(&at.row) && cols.contains(&at.col);
    let on_frame = |window: &Window| {
        let (top, left) = (window.origin.row, window.origin.col);
        let (bottom, right) =
            (top + window.rows.saturating_sub(1), left + window.columns.saturating_sub(1));
        let overlaps =
            rows.start <= bottom && top < rows.end && cols.start <= right && left < cols.end;
        overlaps
            && (rows.contains(&top)
                || rows.contains(&bottom)
                || cols.contains(&left)
                || cols.contains(&right))
    };
    // One cell stands for them all, so that the cost does not grow with the board.
    let sample = scene.tile(Pos::new(rows.start + rows.len() / 2, cols.start + cols.len() / 2));
    match sample.cell {
        _ if holds(scene.board.inlet()) => Sight::Inlet,
        _ if holds(scene.board.outlet()) => Sight::Outlet,
        _ if window.is_some_and(on_frame) => Sight::Window,
        _ if sample.liquid() >= Some(Liquid::Preview) => Sight::Water,
        Cell::Empty => Sight::Ground,
        _ => Sight::Pipe,
    }
}
