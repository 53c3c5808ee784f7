//! How one cell is drawn. Every scale is drawn in this one way, from its [`Square`].

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, Paint};
use super::lines::{self, DOUBLE, HEAVY};
use super::scale::Scale;
use super::scene::{Scene, Water};
use super::square::{Square, characters};
use super::water::Liquid;
use crate::formats::picture::Numbering;
use crate::rules::{Cell, EndTiming, Pos, Side};
use crate::tui::Theme;

pub struct Tile<'a> {
    scene: &'a Scene<'a>,
    theme: &'a Theme,
    at: Pos,
    square: Square,
    cell: Cell,
    /// What is in the middle of its pipe.
    liquid: Option<Liquid>,
}

/// The mark of an open end, and its colour.
pub fn end_mark(timing: Option<EndTiming>, theme: &Theme) -> (char, Color) {
    match timing {
        None | Some(EndTiming::Early(_)) => ('✕', theme.bad),
        Some(EndTiming::InTime) => ('✓', theme.good),
        Some(EndTiming::Late(_)) => ('»', theme.key),
    }
}

impl<'a> Tile<'a> {
    pub fn new(scene: &'a Scene, theme: &'a Theme, at: Pos, square: Square) -> Tile<'a> {
        let cell = scene.ghost(at).map_or(scene.board.get(at), Cell::Pipe);
        Tile { scene, theme, at, square, cell, liquid: scene.liquid(at, None) }
    }

    /// Whole characters of water in cells of one row would run together into a slab.
    fn has_body(&self) -> bool {
        self.theme.has_half_blocks || !self.square.scale.is_one_row()
    }

    fn is_cursor(&self) -> bool {
        self.scene.cursor == Some(self.at)
    }

    /// The floor, and the water on it.
    pub fn paint(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        canvas.paint_all(square.floor(), Paint::Ground(self.ground()));
        if !self.has_body() || self.cell.openings() == 0 {
            return;
        }
        let bore = square.bore();
        for side in Side::in_mask(self.cell.openings()) {
            let way = square.bore_to(side);
            for pixel in way.positions() {
                let (far, length) = match side {
                    Side::East => (pixel.x - way.x, way.width),
                    Side::South => (pixel.y - way.y, way.height),
                    Side::West => (way.right() - 1 - pixel.x, way.width),
                    Side::North => (way.bottom() - 1 - pixel.y, way.height),
                };
                let stops_short = far + 1 == length && !scene.board.is_joined(at, side);
                let part = (side, (f64::from(far) + 0.8) / f64::from(2 * length));
                if let Some(liquid) = scene.liquid(at, Some(part)).filter(|_| !stops_short) {
                    canvas.paint(pixel, liquid.paint(theme));
                }
            }
        }
        if let Some(liquid) = self.liquid {
            canvas.paint_all(bore, liquid.paint(theme));
        }
    }

    fn ground(&self) -> Color {
        let Tile { scene, theme, at, .. } = *self;
        let check = usize::from(scene.board.is_odd(at));
        match self.cell {
            _ if self.is_cursor() && !scene.is_lit(at) => theme.cursor_tile,
            Cell::Rock => theme.paper,
            _ if scene.is_at_fault(at) => theme.fault_tile,
            _ if scene.shows_colours => theme.counted_tiles[check],
            _ if scene.is_lit(at) => theme.lit_tile,
            _ if scene.is_fixed(at) => theme.fixed_tile,
            _ => theme.tiles[check],
        }
    }

    /// What the cell holds, over the pixels.
    pub fn draw(&self, canvas: &mut Canvas) {
        match self.cell {
            Cell::Empty => self.draw_floor(canvas),
            Cell::Rock if self.theme.rich => {}
            Cell::Rock => canvas.put(self.square.hub(), '#', Style::from(self.theme.rule).dim()),
            Cell::Pipe(_) => self.draw_lines(canvas),
            Cell::Inlet(side) | Cell::Outlet(side) => {
                self.draw_lines(canvas);
                self.draw_end(canvas, side);
            }
        }
    }

    fn draw_floor(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        let is_tiny = square.scale <= Scale::Tiny;
        let (note, ink) = match scene.board.is_odd(at) {
            _ if scene.slide.is_some_and(|slide| slide.letters.of(at).is_some()) => return,
            _ if scene.is_marked(at) => (if is_tiny { "dr" } else { "dry" }, theme.key),
            true if scene.shows_colours => ("○", theme.text),
            false if scene.shows_colours => ("●", theme.dim),
            _ if scene.is_dead_end(at) => (if is_tiny { "()" } else { "end" }, theme.dim),
            _ if theme.rich => return,
            _ => ("·", theme.dim),
        };
        canvas.print(if note.is_ascii() { square.centred(note) } else { square.hub() }, note, ink);
    }

    /// The pipe, wherever no water covers it. A fixed one shows through the water too.
    fn draw_lines(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        let (is_fixed, openings) = (scene.is_fixed(at), self.cell.openings());
        let joins = if scene.ghost(at).is_some() { openings } else { scene.joins(at) };
        let glyphs = if is_fixed { DOUBLE } else { HEAVY };
        let is_wet_line = self.liquid.is_some() && !self.has_body();
        let style = if is_wet_line { Style::from(self.ink()).bold() } else { self.ink().into() };
        for side in Side::in_mask(openings) {
            let (line, is_joined) = (square.line_to(side), joins & side.bit() != 0);
            let straight = lines::glyph(glyphs, side.bit() | side.opposite().bit(), theme);
            for place in line.positions() {
                let glyph = match straight {
                    '─' | '━' if is_wet_line && is_joined => '~',
                    _ if is_joined || square.mouth(side) != Some(place) => straight,
                    // A row that two cells share is left clear, and a longer line loses its end.
                    _ if line.area() > 1
                        || square.scale == Scale::Small && place.x == square.hub().x =>
                    {
                        continue;
                    }
                    _ if square.scale.is_one_row() || !theme.has_half_blocks => continue,
                    _ => HEAVY[usize::from(side.opposite().bit())],
                };
                match self.liquid {
                    _ if canvas.is_ground(place) => canvas.put(place, glyph, style),
                    Some(liquid) if is_fixed && square.scale > Scale::Small => {
                        canvas.put(place, glyph, liquid.lettering(theme))
                    }
                    _ => {}
                }
            }
        }
        let hub = match self.cell.pipe() {
            Some(pipe) if square.scale.is_one_row() && !is_fixed => {
                lines::by_joins(pipe, joins, theme)
            }
            _ => lines::glyph(glyphs, openings, theme),
        };
        match self.liquid.filter(|_| self.has_body()) {
            None => canvas.put(square.hub(), hub, style),
            Some(liquid) if is_fixed && !square.scale.is_one_row() => {
                canvas.put(square.hub(), hub, liquid.lettering(theme))
            }
            Some(_) => {}
        }
    }

    /// The colour of its lines. Those that the water comes to too late have that of their arm.
    fn ink(&self) -> Color {
        let Tile { scene, theme, at, .. } = *self;
        match (self.liquid, scene.foreseen_arm(at)) {
            _ if scene.ghost(at).is_some() => theme.hint,
            (Some(liquid), _) => liquid.color(theme),
            (None, Some(name)) => theme.arm(name),
            _ if scene.is_fixed(at) => theme.fixed,
            _ if scene.is_changed(at) => theme.hint,
            _ if matches!(self.cell, Cell::Inlet(_)) => theme.water,
            _ if self.cell.is_end() => theme.good,
            _ => theme.pipe,
        }
    }

    /// A block with as much of its name as fits, and an arrow the way that the water goes.
    fn draw_end(&self, canvas: &mut Canvas, side: Side) {
        let Tile { scene, theme, square, .. } = *self;
        let (name, way, ink) = match self.cell {
            Cell::Inlet(_) => ("IN", side, theme.water),
            _ => ("OUT", side.opposite(), theme.good),
        };
        let (arrow, width) = (['▶', '▼', '◀', '▲'][way as usize], square.area.width.min(4));
        let (name, room) =
            (if name.len() < width.into() { name } else { &name[..1] }, usize::from(width - 1));
        let words = match side {
            _ if scene.labels == Some(Numbering::Codes) => {
                format!("{:^1$}", self.cell.code(), room + 1)
            }
            Side::West => format!("{arrow}{name:room$}"),
            _ => format!("{name:>room$}{arrow}"),
        };
        let style = match self.liquid {
            Some(shine @ (Liquid::Front | Liquid::Gold)) => shine.lettering(theme),
            _ => Style::new().fg(ink).bg(theme.paper).reversed(),
        };
        canvas.print(
            (square.area.x + (square.area.width - width) / 2, square.hub().y),
            &words,
            style.bold(),
        );
    }

    /// What lies over a cell and any notes on it.
    pub fn draw_marks(&self, canvas: &mut Canvas) {
        self.draw_label(canvas);
        self.draw_badges(canvas);
        self.draw_leaks(canvas);
        self.draw_cursor(canvas);
        self.draw_letter(canvas);
    }

    /// It stands clear of the pipe, where there is room.
    fn draw_letter(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        let Some(letter) = scene.slide.and_then(|slide| slide.letters.of(at)) else { return };
        let (hub, area) = (square.hub(), square.area);
        let place = match area.height {
            _ if scene.end(at).and_then(|end| end.letter()) == Some(letter) => return,
            _ if self.cell == Cell::Empty => hub,
            1 | 2 => Position::new(area.x, hub.y),
            _ => Position::new(square.bore().x - 1, hub.y - 1),
        };
        canvas.put(place, letter, Style::new().fg(theme.text).bg(theme.paper).bold().reversed());
    }

    fn draw_label(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        let number = match scene.labels {
            _ if self.cell.pipe().is_none() => return,
            Some(Numbering::Ticks) if square.scale.is_one_row() && scene.end(at).is_some() => {
                return;
            }
            Some(Numbering::Codes) => Some(self.cell.code().into()),
            Some(Numbering::Ticks) => {
                scene.tick(at).filter(|&tick| square.scale.has_room_for(tick))
            }
            None => return,
        };
        let Some(text) = number.map(|number| number.to_string()) else { return };
        let style = self.liquid.map_or(Style::from(self.ink()).bold(), |it| it.lettering(theme));
        let text = if self.liquid.is_some() && text.len() == 1 && square.bore().width == 2 {
            format!(" {text}")
        } else {
            text
        };
        canvas.print(
            if text.len() == 1 { square.hub() } else { square.centred(&text) },
            &text,
            style,
        );
    }

    fn draw_badges(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        let (area, is_one_row) = (square.area, square.scale.is_one_row());
        let (left, right, y) = (
            area.x + u16::from(area.width > 4),
            area.right() - 1 - u16::from(area.width > 4),
            area.bottom() - 1,
        );
        let badge = |ink| Style::new().fg(ink).bg(theme.paper).bold().reversed();
        match scene.is_marked(at) && self.cell != Cell::Empty {
            true if is_one_row => canvas.style(area, Style::new().underlined()),
            true => canvas.put((left, y), '!', badge(theme.key)),
            false => {}
        }
        // Half a character can't have a texture.
        if let Some(liquid @ (Liquid::Front | Liquid::Next)) = self.liquid
            && is_one_row
            && theme.monochrome
        {
            canvas.put(square.hub(), liquid.texture(theme), Style::new());
        }
        if scene.is_changed(at) {
            canvas.put((right, y), '*', badge(theme.hint));
        } else if scene.is_lit(at) && (!theme.rich || scene.shows_colours) {
            canvas.put((right, y), '•', theme.hint);
        }
    }

    /// The mark goes on the side that leaks, or is an arrow where that side has no character. The
    /// letter of its stream stands beside it.
    fn draw_leaks(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, at, square, .. } = *self;
        let Some(end) = scene.end(at) else { return };
        let (leaks, (mark, ink)) = (scene.leaks(at), end_mark(end.timing, theme));
        let (area, bore) = (square.area, square.bore());
        let beside = Position::new((bore.right() + 1).min(area.right() - 1), square.hub().y);
        let letter_place = match square.scale.is_one_row() {
            true => square.hub(),
            false if leaks & Side::East.bit() == 0 => beside,
            false => Position { x: bore.x.saturating_sub(2).max(area.x), ..beside },
        };
        let is_loop =
            !end.matters() && matches!(scene.water, Water::Preview) && square.scale > Scale::Small;
        if let Some(letter) = end.letter().or(is_loop.then_some('○')) {
            canvas.put(letter_place, letter, Style::from(theme.arm(end.name)).bold());
        }
        let is_harmful = matches!(end.timing, Some(EndTiming::Early(_))) || scene.is_at_fault(at);
        let style = Style::from(ink).bold();
        let style = if is_harmful { style.bg(theme.paper).reversed() } else { style };
        for side in Side::in_mask(leaks) {
            match square.mouth(side).filter(|&mouth| canvas.clip.contains(mouth)) {
                Some(mouth) => canvas.put(mouth, mark, style),
                None => canvas.put(beside, ['→', '↓', '←', '↑'][side as usize], style),
            }
        }
    }

    /// The corners of a cell, or the whole of one that has none to spare.
    fn draw_cursor(&self, canvas: &mut Canvas) {
        let Tile { scene, theme, square, .. } = *self;
        let is_building = !matches!(scene.water, Water::Running { .. });
        let ink = match scene.is_tool_down {
            _ if !self.is_cursor() && is_building && scene.is_at_fault(self.at) => theme.bad,
            _ if !self.is_cursor() => return,
            true => theme.good,
            false => theme.cursor,
        };
        if square.scale.is_one_row() {
            // The pipe is drawn as a line here, whose shape the cursor can't hide.
            let style = Style::new().fg(ink).bg(theme.paper).bold().reversed();
            if self.liquid.is_some() && !self.cell.is_end() {
                let east = if self.cell.opens(Side::East) { '━' } else { ' ' };
                square.area.positions().for_each(|place| canvas.put(place, east, style));
                canvas.put(square.hub(), lines::glyph(HEAVY, self.cell.openings(), theme), style);
            }
            return canvas.style(square.area, style);
        }
        let frame @ Rect { x, y, .. } = characters(square.floor());
        let (right, bottom) = (frame.right() - 1, frame.bottom() - 1);
        let glyphs = match square.scale.rim() {
            _ if scene.is_tool_down && !theme.has_half_blocks => ['█'; 4],
            1 if theme.has_half_blocks => ['▄', '▄', '▀', '▀'],
            _ => ['▛', '▜', '▟', '▙'],
        };
        let style = if theme.ascii { Style::from(ink).bold().reversed() } else { ink.into() };
        for (corner, glyph) in
            [(x, y), (right, y), (right, bottom), (x, bottom)].into_iter().zip(glyphs)
        {
            canvas.put(
                corner,
                if scene.is_tool_down && theme.monochrome { '█' } else { glyph },
                style,
            );
        }
    }
}
