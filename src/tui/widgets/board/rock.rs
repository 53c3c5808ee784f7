//! A rock: a boulder lit from the top left, for the large scales.

use ratatui::layout::Rect;

use super::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, place: Rect) {
    let theme = canvas.theme;
    let from_middle = |pixel: u16| (2.0 * f64::from(pixel) + 1.0) / f64::from(place.width) - 1.0;
    let radius = if place.width > 8 { 0.92 } else { 1.0 };
    let is_inside = |x: f64, y: f64| x * x + y * y < radius * radius;
    for at in place.positions() {
        let x = from_middle(at.x - place.x);
        let halves = [0, 1].map(|half| {
            let y = from_middle(2 * (at.y - place.y) + half);
            let is_lit = is_inside(x + 0.3, y + 0.3);
            is_inside(x, y).then_some(if is_lit { theme.rock } else { theme.rock_shade })
        });
        if theme.rich {
            canvas.pixels(at.x, at.y, halves);
        } else if halves.iter().all(Option::is_some) {
            // A texture, because solid blocks are water here.
            canvas.put(at.x, at.y, if theme.ascii { '%' } else { '▚' }, theme.rock);
        }
    }
}
