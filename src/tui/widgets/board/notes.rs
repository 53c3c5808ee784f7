//! What a hint or the player has noted on the board: joins, walls, routes and their ticks.
//!
//! What a step shows is in the hint's colour, and older notes are plain. What is only supposed is
//! dashed, and has a question mark.

use std::iter::repeat;

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::floor::dry_note;
use super::scale::{Scale, Window};
use super::scene::Scene;
use super::square::Square;
use crate::game::{Bound, Route, Sketch};
use crate::rules::{Board, Cell, Pos, Side};
use crate::tui::Theme;

/// The glyph for each mask of sides.
type Lines = [char; 16];
const THIN: Lines =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];
const HEAVY: Lines =
    [' ', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];
const DASHED: Lines =
    [' ', '?', '?', '?', '?', '╌', '?', '?', '?', '?', '╎', '?', '?', '?', '?', '?'];

/// A sketch, and how it is drawn.
struct Layer<'a> {
    sketch: &'a Sketch,
    ink: Color,
    is_supposed: bool,
}

pub fn draw(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    let (theme, slide) = (canvas.theme, scene.slide);
    let layers = [
        (scene.notes, theme.text, false),
        (slide.map(|slide| &slide.shown), theme.hint, false),
        (slide.map(|slide| &slide.supposed), theme.key, true),
    ];
    let layer = |(sketch, ink, is_supposed): (Option<_>, _, _)| {
        Some(Layer { sketch: sketch?, ink, is_supposed })
    };
    let layers: Vec<Layer> = layers.into_iter().filter_map(layer).collect();
    if layers.is_empty() {
        return;
    }
    let routes = slide.map_or(&[][..], |slide| &slide.routes);
    routes.iter().for_each(|route| draw_route(canvas, window, scene, route));
    for (at, square) in window
        .cells()
        .filter(|&(at, _)| scene.fixed.get(at) != Cell::Rock && !scene.board.get(at).is_end())
    {
        draw_joins(canvas, square, &layers, at);
    }
    window.cells().for_each(|(at, square)| draw_walls(canvas, square, &layers, scene.board, at));
    let numbered = |at| window.square(at).filter(|_| !scene.board.get(at).is_end());
    let counted = routes
        .iter()
        .flat_map(|route| route.stops.iter().map(|&(at, ticks)| (at, route.bound, ticks)));
    let stated = slide.iter().flat_map(|slide| slide.times.iter().copied());
    for ((at, bound, ticks), is_stated) in
        counted.zip(repeat(false)).chain(stated.zip(repeat(true)))
    {
        if let Some(square) = numbered(at) {
            draw_ticks(canvas, square, (bound, ticks), is_stated);
        }
    }
}

fn ink_of(bound: Bound, theme: &Theme) -> Color {
    if bound == Bound::Least { theme.good } else { theme.water }
}

fn draw_route(canvas: &mut Canvas, window: &Window, scene: &Scene, route: &Route) {
    let (ink, route) = (ink_of(route.bound, canvas.theme), &route.stops);
    // ASCII has one weight of line, which the joins need.
    let lines = if canvas.theme.ascii { ['~'; 16] } else { THIN };
    for (index, &(at, _)) in route.iter().enumerate() {
        let beside = route[index.saturating_sub(1)..route.len().min(index + 2)].iter();
        let sides =
            beside.filter_map(|&(next, _)| at.toward(next)).fold(0, |all, side| all | side.bit());
        if let Some(square) = window.square(at).filter(|_| !scene.board.get(at).is_end()) {
            draw_lines(canvas, square, sides, lines, ink);
        }
    }
}

fn draw_lines(canvas: &mut Canvas, square: Square, sides: u8, lines: Lines, ink: Color) {
    for side in Side::in_mask(sides) {
        let straight = lines[usize::from(side.bit() | side.opposite().bit())];
        canvas.fill(square.arm(side), straight, ink);
        canvas.put(square.hub(), lines[usize::from(sides)], ink);
    }
}

fn draw_joins(canvas: &mut Canvas, square: Square, layers: &[Layer], at: Pos) {
    let (mut drawn, mut is_dry) = (0, false);
    for &Layer { sketch, ink, is_supposed } in layers {
        let new = sketch.sides(at).joins & !drawn;
        drawn |= new;
        draw_lines(canvas, square, new, if is_supposed { DASHED } else { HEAVY }, ink);
        match (new, is_supposed) {
            (0, _) if sketch.is_dry(at) && !std::mem::replace(&mut is_dry, true) => {
                let note = dry_note(square).to_owned() + if is_supposed { "?" } else { "" };
                let note = &note[..note.len().min(square.area.width.into())];
                canvas.print(
                    square.centred(note),
                    note,
                    Style::new().fg(ink).bg(canvas.theme.paper),
                );
            }
            (0, _) => {}
            (_, true) => canvas.put(square.hub(), '?', Style::new().fg(ink).bold()),
            (_, false) => canvas.put(square.hub(), HEAVY[usize::from(drawn)], ink),
        }
    }
}

/// Those to the east and the south. One against a dry cell would say nothing.
fn draw_walls(canvas: &mut Canvas, square: Square, layers: &[Layer], board: &Board, at: Pos) {
    let is_dry = |at| layers.iter().any(|layer| layer.sketch.is_dry(at));
    for side in [Side::East, Side::South] {
        let is_said = board.neighbour(at, side).is_some_and(|next| !is_dry(at) && !is_dry(next));
        let has_wall = |layer: &&Layer| is_said && layer.sketch.sides(at).get(side) == Some(false);
        let Some(layer) = layers.iter().find(has_wall) else { continue };
        let mark = if layer.is_supposed { "×?" } else { "×" };
        let (area, hub) = (square.area, square.hub());
        let style = Style::new().fg(layer.ink).bg(canvas.theme.paper).bold();
        match (side, square.scale < Scale::Small) {
            (Side::East, false) => canvas.print((area.right() - 1, hub.y), mark, style),
            (_, false) => canvas.print((hub.x, area.bottom() - 1), mark, style),
            (Side::East, true) => canvas.put((area.right() - 1, hub.y), '×', style),
            (_, true) => canvas.style(area, Style::new().fg(layer.ink).underlined()),
        }
    }
}

/// A time that the words state stands out from those that are only counted through. The two bounds
/// take a row each, since two counts may cross.
fn draw_ticks(
    canvas: &mut Canvas,
    square: Square,
    (bound, ticks): (Bound, isize),
    is_stated: bool,
) {
    let (beside, is_row) = (square.arm(Side::East), square.scale < Scale::Small);
    // The water's own numbers are hidden meanwhile, so these need no sign.
    let text = match (ticks, bound) {
        (..0, _) => (if is_row { "»" } else { "late" }).to_owned(),
        _ if is_row || !is_stated => ticks.to_string(),
        (_, Bound::Least) => format!("{ticks}+"),
        (0, Bound::Most) => "0".to_owned(),
        (_, Bound::Most) => format!("0-{ticks}"),
    };
    let mut start: Position = if is_row { beside.into() } else { square.centred(&text) };
    start.y += u16::from(bound == Bound::Most && !is_row);
    let style = Style::new().fg(ink_of(bound, canvas.theme)).bg(canvas.theme.paper);
    canvas.print(start, &text, if is_stated { style.bold().reversed() } else { style });
}
