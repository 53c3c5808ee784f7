//! A whole board in a few characters, with the part that is in the window lit.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::scale::Window;
use super::scene::Scene;
use crate::rules::{Board, Cell, Pos};
use crate::tui::canvas::{Canvas, cells, centred};
use crate::tui::screen::Pointer;

/// What a pixel shows, the least important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Ground,
    Pipe,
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
            let rows = share(y, 2 * usize::from(area.height), board.height());
            let in_window = window.is_none_or(|window| window.overlaps(&rows, &cols));
            (sight(scene, &rows, &cols), in_window)
        });
        let ink = |(sight, in_window): (Sight, bool)| {
            let [ground, pipe] =
                if in_window { [theme.rule, theme.dim] } else { [theme.tiles[0], theme.tiles[1]] };
            [ground, pipe, theme.water, theme.good, theme.key][sight as usize]
        };
        if theme.rich {
            canvas.pixels(at.x, at.y, halves.map(|half| Some(ink(half))));
        } else {
            let sight = halves[0].0.max(halves[1].0);
            let style = Style::new().fg(ink((sight.max(Sight::Pipe), true)));
            let is_marked = window.is_some() && (halves[0].1 || halves[1].1);
            let glyph = ['·', ':', '~', 'O', 'I'][sight as usize];
            canvas.put(at.x, at.y, glyph, if is_marked { style.reversed() } else { style });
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

fn sight(scene: &Scene, rows: &Range<usize>, cols: &Range<usize>) -> Sight {
    let holds = |at: Pos| rows.contains(&at.row) && cols.contains(&at.col);
    // On a large board one cell stands for many, so that the cost does not grow with the board.
    let some = |range: &Range<usize>| {
        if range.len() > 5 { range.start..range.start + 1 } else { range.clone() }
    };
    let mut samples = some(rows).flat_map(|row| some(cols).map(move |col| Pos::new(row, col)));
    match scene.board.get(Pos::new(rows.start, cols.start)) {
        _ if holds(scene.board.inlet()) => Sight::Inlet,
        _ if holds(scene.board.outlet()) => Sight::Outlet,
        _ if samples.any(|at| scene.has_water(at)) => Sight::Water,
        Cell::Empty => Sight::Ground,
        _ => Sight::Pipe,
    }
}
