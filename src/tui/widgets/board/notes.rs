//! What a hint or the player has noted on the board: joins, walls, routes and their ticks.
//!
//! What is known is in the hint's colour. What is only supposed is dashed, and has a question mark.

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::floor::dry_note;
use super::scale::{Scale, Window};
use super::scene::Scene;
use super::square::Square;
use super::tile::Label;
use crate::game::Sketch;
use crate::rules::{Cell, Pos, Side};

/// The glyph for each mask of sides.
type Lines = [char; 16];
const THIN: Lines =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];
const HEAVY: Lines =
    [' ', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];
const DASHED: Lines =
    [' ', '?', '?', '?', '?', '╌', '?', '?', '?', '?', '╎', '?', '?', '?', '?', '?'];

pub fn draw(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    scene.routes.iter().for_each(|route| draw_route(canvas, window, scene, route));
    if scene.sketch.is_some() || scene.supposed.is_some() {
        window.cells().for_each(|(at, square)| draw_joins(canvas, square, scene, at));
        window.cells().for_each(|(at, square)| draw_walls(canvas, square, scene, at));
    }
    let counted = scene.sketch.into_iter().flat_map(|sketch| {
        window.cells().filter_map(|(at, _)| Some((at, sketch.ticks_before_outlet(at)?)))
    });
    for (at, ticks) in counted.chain(scene.routes.iter().flatten().copied()) {
        if let Some(square) = window.square(at).filter(|_| !scene.board.get(at).is_end()) {
            draw_ticks(canvas, square, ticks);
        }
    }
}

fn draw_route(canvas: &mut Canvas, window: &Window, scene: &Scene, route: &[(Pos, usize)]) {
    for (index, &(at, _)) in route.iter().enumerate() {
        let beside = route[index.saturating_sub(1)..route.len().min(index + 2)].iter();
        let sides =
            beside.filter_map(|&(next, _)| at.toward(next)).fold(0, |all, side| all | side.bit());
        if let Some(square) = window.square(at).filter(|_| !scene.board.get(at).is_end()) {
            draw_lines(canvas, square, sides, THIN, canvas.theme.hint);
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

fn draw_joins(canvas: &mut Canvas, square: Square, scene: &Scene, at: Pos) {
    if scene.board.get(at) != Cell::Empty {
        return;
    }
    let theme = canvas.theme;
    let joins = |sketch: Option<&Sketch>| sketch.map_or(0, |sketch| sketch.sides(at).joins);
    let is_dry = |sketch: Option<&Sketch>| sketch.is_some_and(|sketch| sketch.is_dry(at));
    let (known, supposed) = (joins(scene.sketch), joins(scene.supposed) & !joins(scene.sketch));
    draw_lines(canvas, square, known, HEAVY, theme.hint);
    draw_lines(canvas, square, supposed, DASHED, theme.key);
    if supposed != 0 {
        canvas.put(square.hub(), '?', Style::new().fg(theme.key).bold());
    } else if is_dry(scene.supposed) && !is_dry(scene.sketch) {
        let note = format!("{}?", &dry_note(square)[..usize::from(square.area.width - 1).min(3)]);
        canvas.print(square.centred(&note), &note, theme.key);
    }
}

/// Those to the east and the south. One against a rock or a dry cell would say nothing.
fn draw_walls(canvas: &mut Canvas, square: Square, scene: &Scene, at: Pos) {
    let theme = canvas.theme;
    let sketches = [(scene.sketch, "×", theme.hint), (scene.supposed, "×?", theme.key)];
    let is_open = |at| {
        let is_dry = sketches.iter().any(|(sketch, ..)| sketch.is_some_and(|it| it.is_dry(at)));
        scene.board.get(at) != Cell::Rock && !is_dry
    };
    for side in [Side::East, Side::South] {
        let has_wall = |sketch: &Sketch| sketch.sides(at).walls & side.bit() != 0;
        let Some(&(_, mark, ink)) = sketches.iter().find(|(it, ..)| it.is_some_and(has_wall))
        else {
            continue;
        };
        if !is_open(at) || !scene.board.neighbour(at, side).is_some_and(is_open) {
            continue;
        }
        let (area, hub, style) = (square.area, square.hub(), Style::new().fg(ink).bold());
        match (side, square.scale < Scale::Small) {
            (Side::East, false) => canvas.print((area.right() - 1, hub.y), mark, style),
            (_, false) => canvas.print((hub.x, area.bottom() - 1), mark, style),
            (Side::East, true) => canvas.put((area.right() - 1, hub.y), '×', style),
            (_, true) => canvas.style(area, Style::new().fg(ink).underlined()),
        }
    }
}

fn draw_ticks(canvas: &mut Canvas, square: Square, ticks: usize) {
    let (theme, beside) = (canvas.theme, square.arm(Side::East));
    let is_row = square.scale < Scale::Small;
    let text = Label::BeforeOutlet(ticks).text(if is_row { beside.width.into() } else { 3 });
    let start: Position = if is_row { beside.into() } else { square.centred(&text) };
    canvas.print(start, &text, Style::new().fg(theme.good).bg(theme.paper).bold());
}
