//! One tick of a run, as a picture that does not move.

use super::palette::Palette;
use super::{PictureSize, Subject, changes, flood_squares, marks, paths, rocks_and_dry_pipes};
use crate::formats::picture::{Numbering, ending};
use crate::rules::{Flow, Race};

/// As [`super::write`], once `tick` has run. Labels are left off a board that is drawn in blocks.
pub fn still(
    subject: Subject,
    tick: usize,
    labels: Option<Numbering>,
    palette: &Palette,
) -> String {
    let Palette { water, foam, panel, ink, .. } = *palette;
    let laid = subject.laid;
    let (size, flow) = (PictureSize::for_board(laid), Flow::run(laid));
    let has_ended = tick == flow.tick();
    let is_wet = |at| flow.is_wet_by(at, tick);
    let mut picture = if size.block == 1 {
        let race = Race::of(laid);
        let arm = |colour| {
            let wet = paths::pipes(laid, &|at| is_wet(at) && palette.water_at(&race, at) == colour);
            format!(r#"<path d="{wet}" stroke="{colour}"/>"#)
        };
        let wet = arm(water) + &palette.arms.map(arm).concat();
        let front = paths::pipes(laid, &|at| !has_ended && flow.wetted_on(at) == Some(tick));
        rocks_and_dry_pipes(subject, palette)
            + &format!(r#"<g stroke-width="7.6">{wet}<path d="{front}" stroke="{foam}"/></g>"#)
            + &changes(subject, palette)
    } else {
        let squares = flood_squares(
            laid.positions().filter(|&at| is_wet(at)),
            size.block,
            &mut Default::default(),
        );
        format!(r#"<path d="{squares}" fill="{water}"/>"#)
    };
    picture += &marks(laid, &flow, 2 * size.block - 1, has_ended.then(String::new), palette);
    if let Some(labels) = labels.filter(|_| size.block == 1) {
        picture += r#"<g font-size="5" font-weight="bold" text-anchor="middle">"#;
        for (at, _) in laid.cells().filter(|(_, cell)| cell.openings() != 0) {
            let ((x, y), number) = (paths::centre(at), labels.number(laid, &flow, tick, at));
            picture.extend(number.map(|number| {
                format!(r#"<circle cx="{x}" cy="{y}" r="4.4" fill="{panel}"/><text x="{x}" y="{y}" dy="1.8" fill="{ink}">{number}</text>"#)
            }));
        }
        picture += "</g>";
    }
    let ending = if has_ended { format!(": {}", ending(&flow)) } else { String::new() };
    let standing = format!("{} wet, tick {tick} of {}{ending}", flow.score_at(tick), flow.tick());
    size.write(
        subject,
        &standing,
        &picture,
        &format!(r#"<text y="40" fill="{ink}">{standing}</text>"#),
        palette,
    )
}
