//! What is drawn over the cells: a spill's splash and a delivery's sparks.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Color;

use super::canvas::Canvas;
use super::hollow;
use super::scale::Window;
use super::scene::{Scene, Water};

/// How long an ending moves before it comes to rest.
pub const SETTLING: Duration = Duration::from_millis(1200);

pub fn draw(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    let theme = canvas.theme;
    let Water::Running { flow, position, since_end } = scene.water else { return };
    if flow.outcome().is_none() || position < flow.tick() as f64 {
        return;
    }
    let settled = since_end.div_duration_f64(SETTLING).min(1.0);
    for spill in flow.spills() {
        let Some(place) = window.place(spill.at) else { continue };
        let splash = Spray {
            from: if window.scale.is_lines() { place } else { hollow::mouth(place, spill.side) },
            aim: f64::from(spill.side as u8) * FRAC_PI_2,
            spread: 0.8 * PI,
            reach: if flow.delivered() { 0.6 } else { 1.3 },
            glyphs: ['•', '∘', '·'],
            ink: theme.water,
        };
        splash.draw(canvas, window, scene, settled);
    }
    if let Some(from) =
        window.place(scene.board.outlet()).filter(|_| flow.delivered() && settled < 1.0)
    {
        let sparks = Spray {
            from,
            aim: 0.0,
            spread: TAU,
            reach: 2.5,
            glyphs: ['✦', '★', '·'],
            ink: theme.key,
        };
        sparks.draw(canvas, window, scene, settled);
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
