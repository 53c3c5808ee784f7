//! A whole board in a few characters, with the part that is in the window lit.

use std::collections::BTreeMap;
use std::ops::Range;

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, Paint};
use super::scale::Window;
use super::scene::Scene;
use super::water::Liquid;
use crate::rules::{Board, Cell, Pos};
use crate::tui::Theme;
use crate::tui::input::Pointer;
use crate::tui::page::to_u16;
use ratatui::buffer::Buffer;

/// What a pixel shows, the least important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Ground,
    Rock,
    Pipe,
    Water(Liquid),
    Outlet,
    Inlet,
    Leak,
    Cursor,
}

impl Feature {
    fn ink(self, in_window: bool, theme: &Theme) -> Color {
        match self {
            Feature::Ground if in_window => theme.cursor_tile,
            Feature::Ground => theme.tiles[0],
            Feature::Rock => theme.paper,
            Feature::Pipe if in_window => theme.dim,
            Feature::Pipe => theme.rule,
            // Arms' colours would be noise at this size.
            Feature::Water(Liquid::Arm(_)) => theme.water,
            Feature::Water(liquid) => liquid.color(theme),
            Feature::Outlet => theme.good,
            Feature::Inlet => theme.key,
            Feature::Leak => theme.bad,
            Feature::Cursor => theme.text,
        }
    }

    fn glyph(self) -> char {
        match self {
            Feature::Ground => '·',
            Feature::Rock => ' ',
            Feature::Pipe => ':',
            Feature::Water(Liquid::Front) => '•',
            Feature::Water(_) => '~',
            Feature::Outlet => 'O',
            Feature::Inlet => 'I',
            Feature::Leak => '✕',
            Feature::Cursor => '@',
        }
    }
}

/// Returns the part of `room` that it took. Without a `window`, it shows the cursor instead.
pub fn draw(
    buffer: &mut Buffer,
    theme: &Theme,
    room: Rect,
    scene: &Scene,
    window: Option<&Window>,
) -> Rect {
    let board = scene.board;
    let (width, height) = (usize::from(room.width), 2 * usize::from(room.height));
    let columns = width.min((height * board.width()).div_ceil(board.height()));
    // A whole number of pixels to a cell, where there are enough.
    let columns = if columns > board.width() { columns - columns % board.width() } else { columns };
    let rows = (columns * board.height()).div_ceil(2 * board.width());
    let area = room.centered(Length(to_u16(columns)), Length(to_u16(rows)));
    // A replay's map shows from the start where to look.
    let leaks =
        scene.race.and_then(|race| race.open_ends().next()).map(|end| (end.at, Feature::Leak));
    let mut canvas = Canvas::new(buffer, theme, area);
    let cursor = scene.cursor.filter(|_| window.is_none()).map(|at| (at, Feature::Cursor));
    let mut points = BTreeMap::new();
    // Later ones win, and a leak beside an end must not hide it.
    for (at, feature) in leaks
        .into_iter()
        .chain([(board.inlet(), Feature::Inlet), (board.outlet(), Feature::Outlet)])
        .chain(cursor)
    {
        for y in share(at.row, board.height(), 2 * usize::from(area.height)) {
            points
                .extend(share(at.col, board.width(), area.width.into()).map(|x| ((x, y), feature)));
        }
    }
    for at in area.positions() {
        let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
        let cols = share(x, area.width.into(), board.width());
        let halves = [y, y + 1].map(|y| {
            let rows = share(y, 2 * usize::from(area.height), board.height());
            let in_window = window.is_none_or(|window| window.overlaps(&rows, &cols));
            (
                points.get(&(x, y)).copied().unwrap_or_else(|| terrain(scene, &rows, &cols)),
                in_window,
            )
        });
        if theme.rich {
            for ((feature, in_window), y) in halves.into_iter().zip(2 * at.y..) {
                canvas.paint((at.x, y).into(), Paint::Ground(feature.ink(in_window, theme)));
            }
        } else {
            let feature = halves[0].0.max(halves[1].0);
            let style = Style::new().fg(if feature > Feature::Pipe {
                feature.ink(true, theme)
            } else {
                theme.dim
            });
            let is_lit = window.is_some() && (halves[0].1 || halves[1].1);
            canvas.put(at, feature.glyph(), if is_lit { style.reversed() } else { style });
        }
    }
    if theme.rich {
        canvas.show_pixels();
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

fn terrain(scene: &Scene, rows: &Range<usize>, cols: &Range<usize>) -> Feature {
    // On a large board one cell stands for many, so that the cost does not grow with the board.
    let some = |range: &Range<usize>| {
        if range.len() > 5 { range.start..range.start + 1 } else { range.clone() }
    };
    let samples = some(rows).flat_map(|row| some(cols).map(move |col| Pos::new(row, col)));
    let liquids = samples.filter_map(|at| scene.liquid(at, None));
    // The front must show wherever it is.
    let liquid = liquids.max();
    match (liquid, scene.board.get(Pos::new(rows.start, cols.start))) {
        (Some(liquid), _) => Feature::Water(liquid),
        (None, Cell::Empty) => Feature::Ground,
        (None, Cell::Rock) => Feature::Rock,
        (None, _) => Feature::Pipe,
    }
}
