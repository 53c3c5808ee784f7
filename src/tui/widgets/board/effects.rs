//! The moment after a run: a delivery's sparks, and a spill's splash.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use ratatui::layout::Position;
use ratatui::style::Color;

use super::canvas::Canvas;
use super::scale::Window;
use super::scene::{Scene, Water};
use super::water::SETTLING;

pub fn draw(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    let theme = canvas.theme;
    let Water::Running { flow, position, since_end } = scene.water else { return };
    let progress = since_end.div_duration_f64(SETTLING);
    if flow.outcome().is_none() || position < flow.tick() as f64 || progress >= 1.0 {
        return;
    }
    if let Some(outlet) = window.square(scene.board.outlet()).filter(|_| flow.delivered()) {
        let (drops, reach, glyphs, ink) = match scene.makes_par {
            true => (70, 12.0, ['★', '✦', '·'], theme.key),
            false => (18, 5.0, ['•', '∘', '·'], theme.good),
        };
        let sparks = Spray { from: outlet.hub(), aim: 0.0, spread: TAU, drops, reach, glyphs, ink };
        return sparks.draw(canvas, progress);
    }
    let spills = flow.spills().iter().filter(|_| !flow.delivered());
    for spill in spills {
        let Some(square) = window.square(spill.at) else { continue };
        let splash = Spray {
            from: square.hub(),
            aim: f64::from(spill.side as u8) * FRAC_PI_2,
            spread: 0.7 * PI,
            drops: 14,
            reach: 1.8 * f64::from(window.scale.height()),
            glyphs: ['•', '∘', '·'],
            ink: theme.water,
        };
        splash.draw(canvas, progress);
    }
}

/// Drops that fly out from a place and slow to a stop.
struct Spray {
    from: Position,
    /// In radians, clockwise from east.
    aim: f64,
    spread: f64,
    drops: u32,
    /// In rows.
    reach: f64,
    glyphs: [char; 3],
    ink: Color,
}

impl Spray {
    fn draw(&self, canvas: &mut Canvas, progress: f64) {
        const GOLDEN: f64 = 0.618_034;
        let flown = 1.0 - (1.0 - progress).powi(3);
        for drop in 0..self.drops {
            let share = (f64::from(drop) + 0.5) / f64::from(self.drops);
            // Golden steps scatter the drops evenly, and the same way in every frame.
            let angle = self.aim + self.spread * ((f64::from(drop) * GOLDEN).fract() - 0.5);
            let distance = self.reach * share.sqrt() * flown;
            let x = f64::from(self.from.x) + 2.0 * distance * angle.cos();
            let y = f64::from(self.from.y) + 0.5 + distance * angle.sin();
            let at = Position::new(x as u16, y as u16);
            // Each drop dwindles, and is gone by the end.
            let glyph = self.glyphs.get((3.0 * progress + share * progress) as usize);
            let is_free = x.min(y) >= 0.0 && canvas.is_blank(at) && canvas.is_ground(at);
            if let Some(&glyph) = glyph.filter(|_| is_free) {
                canvas.put(at, glyph, self.ink);
            }
        }
    }
}
