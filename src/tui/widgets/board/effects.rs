//! What is drawn over the cells: the marks of leaks, a spill's splash and a delivery's sparks.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};

use super::lines;
use super::scale::{Scale, Window};
use super::scene::{Scene, Water};
use crate::rules::{Cause, Cell, Side};
use crate::tui::canvas::Canvas;

/// How long an ending moves before it comes to rest.
pub const SETTLING: Duration = Duration::from_millis(1200);

pub fn draw(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    let theme = canvas.theme;
    let (flow, settled) = match scene.water {
        Water::Preview(flow) if !flow.delivered() => (flow, None),
        Water::Running { flow, position, since_end }
            if flow.outcome().is_some() && position >= flow.tick() as f64 =>
        {
            (flow, Some(since_end.div_duration_f64(SETTLING).min(1.0)))
        }
        _ => return,
    };
    for spill in
        flow.spills().iter().filter(|spill| scene.ghost.is_none_or(|(at, _)| at != spill.at))
    {
        let Some(place) = window.place(spill.at) else { continue };
        let mouth = if window.scale.is_lines(theme) {
            lines::beside(place, spill.side)
        } else {
            mouth(place, spill.side)
        };
        let is_spill = settled.is_some() && !flow.delivered();
        if let Some(settled) = settled {
            let aim = f64::from(spill.side as u8) * FRAC_PI_2;
            let reach = if is_spill { 1.3 } else { 0.6 };
            Spray {
                from: mouth,
                aim,
                spread: 0.8 * PI,
                reach,
                glyphs: ['•', '∘', '·'],
                ink: theme.water,
            }
            .draw(canvas, window, scene, settled);
        }
        // An untouched board always leaks at its inlet, whose arrow says more than a mark would.
        let is_untouched =
            spill.at == scene.board.inlet() && spill.cause == Cause::Blocked(Cell::Empty);
        if flow.delivered() || (is_untouched && !is_spill) {
            continue;
        }
        let is_on_solid = window.scale == Scale::Small && theme.rich;
        let mark = Style::new().fg(theme.bad).bg(theme.paper).bold();
        let style = if is_spill || is_on_solid { mark.reversed() } else { mark };
        for at in mouth.positions() {
            canvas.put(at.x, at.y, '✕', style);
        }
    }
    let sparkling = settled.filter(|&settled| flow.delivered() && settled < 1.0);
    if let Some((settled, from)) = sparkling.zip(window.place(scene.board.outlet())) {
        Spray {
            from, aim: 0.0, spread: TAU, reach: 2.5, glyphs: ['✦', '★', '·'], ink: theme.key
        }
        .draw(canvas, window, scene, settled);
    }
}

/// The characters of a cell at which an opening meets the next cell.
pub fn mouth(place: Rect, side: Side) -> Rect {
    let bore = match place.height {
        ..=2 => place.inner(Margin::new(1, 0)),
        height => {
            let inset = (height - 1) / 4 + 1;
            place.inner(Margin::new(2 * inset, inset))
        }
    };
    match side {
        Side::East => Rect { x: place.right() - 1, width: 1, ..bore },
        Side::South => Rect { y: place.bottom() - 1, height: 1, ..bore },
        Side::West => Rect { x: place.x, width: 1, ..bore },
        Side::North => Rect { y: place.y, height: 1, ..bore },
    }
}

/// Drops that fly out from a place and slow to a stop.
struct Spray {
    from: Rect,
    /// In radians, clockwise from east.
    aim: f64,
    spread: f64,
    /// In cells.
    reach: f64,
    glyphs: [char; 3],
    ink: Color,
}

impl Spray {
    fn draw(&self, canvas: &mut Canvas, window: &Window, scene: &Scene, progress: f64) {
        const GOLDEN: f64 = 0.618_034;
        let drops = 6 * u32::from(window.scale.height());
        let flown = 1.0 - (1.0 - progress).powi(3);
        let middle = |start: u16, length: u16| f64::from(start) + f64::from(length) / 2.0;
        let bounds = window.area.outer(Margin::new(1, 0));
        let ends = [scene.board.inlet(), scene.board.outlet()]
            .map(|end| window.place(end).unwrap_or_default());
        for drop in 0..drops {
            let share = (f64::from(drop) + 0.5) / f64::from(drops);
            // Golden steps scatter the drops evenly, and the same way in every frame.
            let angle = self.aim + self.spread * ((f64::from(drop) * GOLDEN).fract() - 0.5);
            let distance = self.reach * share * flown * f64::from(window.scale.height());
            let x = middle(self.from.x, self.from.width) + 2.0 * distance * angle.cos();
            let y = middle(self.from.y, self.from.height) + distance * angle.sin();
            let at = Position::new(x as u16, y as u16);
            if bounds.contains(at)
                && !ends.iter().any(|end| end.contains(at))
                && canvas.is_blank(at)
            {
                canvas.put(at.x, at.y, self.glyphs[(share * 3.0) as usize], self.ink);
            }
        }
    }
}
