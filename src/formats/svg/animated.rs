//! A run as a looping animation. It has no script, so it also plays in a README's `<img>`.
//!
//! Each element's own attributes show the end of the run, for viewers that do not animate.

use std::collections::{BTreeMap, HashSet};

use super::palette::Palette;
use super::paths::{self, HALF};
use super::{MARGIN, PictureSize, Subject, changes, flood_squares, marks, rocks_and_dry_pipes};
use crate::formats::picture::ending;
use crate::rules::{Board, Flow, Race};

#[derive(Clone, Copy)]
pub struct Style {
    pub palette: &'static Palette,
    /// As a multiple of the usual speed.
    pub speed: f64,
}

/// The picture of the water running through the pipes.
pub fn write(subject: Subject, style: Style) -> String {
    let (Style { palette, speed }, laid) = (style, subject.laid);
    let (size, flow) = (PictureSize::for_board(laid), Flow::run(laid));
    let (block, clock) = (size.block, Clock::new(flow.tick(), speed));
    let picture = [
        if block == 1 {
            rocks_and_dry_pipes(subject, palette)
                + &water(laid, &flow, &clock, palette)
                + &changes(subject, palette)
        } else {
            flood(&flow, block, &clock, palette)
        },
        marks(laid, &flow, 2 * block - 1, Some(clock.reveal(flow.tick())), palette),
    ];
    let footer = footer(&flow, size.width - 2 * MARGIN, &clock, palette);
    let summary = format!("{} with a score of {}", ending(&flow), flow.score());
    size.write(subject, &summary, &picture.join("\n"), &footer, palette)
}

/// Each stream is one long dash that slides in along its path. It is drawn twice, the pale one a
/// little ahead, which makes a bright front.
fn water(board: &Board, flow: &Flow, clock: &Clock, palette: &Palette) -> String {
    let (whole, race) = ((2 * flow.tick() + 1) * HALF, Race::of(board));
    let mut arms = BTreeMap::<_, String>::new();
    for (journey, paths) in paths::streams(board, flow, |at| palette.water_at(&race, at)) {
        // A bend is shorter than a straight and takes as long, which `pathLength` evens out.
        let length = paths.len() * journey.length * HALF;
        let (path, dash, gap) = (paths.concat(), whole - journey.start * HALF, 3 * whole);
        *arms.entry(journey.colour).or_default() +=
            &format!(r#"<path d="{path}" pathLength="{length}" stroke-dasharray="{dash} {gap}"/>"#);
    }
    let (mut shapes, mut fronts, mut bodies) = (String::new(), String::new(), String::new());
    for (id, (colour, paths)) in arms.iter().enumerate() {
        shapes += &format!(r#"<g id="w{id}">{paths}</g>"#);
        fronts += &format!(r##"<use href="#w{id}" stroke="{}"/>"##, palette.foam);
        bodies += &format!(r##"<use href="#w{id}" stroke="{colour}"/>"##);
    }
    let [ahead, behind] =
        [0, HALF / 2].map(|lag| clock.sweep("stroke-dashoffset", whole + lag, lag));
    format!(
        r#"<g stroke-width="7.6">{}<defs>{shapes}</defs><g>{ahead}{fronts}</g><g>{behind}{bodies}</g></g>"#,
        clock.fade()
    )
}

/// For a board whose pipes are too small to see: squares of `block` cells a side, which fill when
/// the water first reaches them.
fn flood(flow: &Flow, block: usize, clock: &Clock, palette: &Palette) -> String {
    let Palette { water, .. } = *palette;
    const WAVES: usize = 100;
    let mut reached = HashSet::new();
    let mut svg = format!(r#"<g fill="{water}" shape-rendering="crispEdges">{}"#, clock.fade());
    let length = flow.tick().div_ceil(WAVES);
    for first in (1..=flow.tick()).step_by(length) {
        let wet = (first..=flow.tick()).take(length).flat_map(|tick| flow.layer(tick));
        let squares = flood_squares(wet, block, &mut reached);
        svg += &format!(r#"<path d="{squares}">{}</path>"#, clock.reveal(first));
    }
    svg + "</g>"
}

/// A bar for the time, the score as it rises, and the ending.
fn footer(flow: &Flow, width: usize, clock: &Clock, palette: &Palette) -> String {
    let Palette { tile, steel, water, good, bad, ink, .. } = *palette;
    const MOST_READINGS: usize = 150;
    const LINE: usize = 40;
    // The readings are a strip of text that jumps past a window, so one animation shows them all.
    let steps = flow.tick().min(MOST_READINGS);
    let ticks: Vec<usize> = (0..=steps).map(|step| step * flow.tick() / steps).collect();
    let readings = ticks.iter().zip(0..).map(|(&tick, step)| {
        let (y, score) = (step * LINE + 46, flow.score_at(tick));
        format!(r#"<text y="{y}"><tspan class="score">{score}</tspan> wet, tick {tick}</text>"#)
    });
    let (readings, last) = (readings.collect::<String>(), steps * LINE);
    let (sweep, scroll) = (clock.sweep("width", 0, width), clock.scroll(&ticks[1..], LINE));
    let (ending, reveal) = (ending(flow), clock.reveal(flow.tick()));
    let colour = if flow.delivered() { good } else { bad };
    format!(
        r#"<rect y="14" width="{width}" height="3" fill="{tile}"/>
<rect y="14" width="{width}" height="3" fill="{water}">{sweep}</rect>
<style>.score{{fill:{ink};font-size:22px;font-weight:bold}}</style>
<clipPath id="window"><rect y="18" width="{width}" height="{LINE}"/></clipPath>
<g clip-path="url(#window)" fill="{steel}" font-size="14">
<g transform="translate(0 -{last})">{scroll}{readings}</g></g>
<text x="{width}" y="46" text-anchor="end" font-size="20" font-weight="bold" fill="{colour}">{ending}{reveal}</text>"#
    )
}

/// In seconds.
const BEFORE: f64 = 0.7;
const AFTER: f64 = 2.8;

pub struct Clock {
    ticks: usize,
    run: f64,
}

impl Clock {
    /// A long run goes faster, though not so much that it is over as soon.
    pub fn new(ticks: usize, speed: f64) -> Clock {
        let run = (ticks as f64 * 0.22).min((ticks as f64).sqrt()).clamp(0.5, 15.0);
        Clock { ticks, run: run / speed }
    }

    /// Takes its element's `attribute` evenly from one value to another during the run.
    pub fn sweep(&self, attribute: &str, from: usize, to: usize) -> String {
        let values = format!("{from};{from};{to};{to}");
        self.animate(attribute, &values, &[0.0, BEFORE, self.end_of(self.ticks), self.seconds()])
    }

    /// Shows its element once `tick` has ended.
    pub fn reveal(&self, tick: usize) -> String {
        let time = self.end_of(tick);
        self.animate("opacity", "0;0;1;1", &[0.0, time, time + 0.15, self.seconds()])
    }

    /// Fades its element out as the loop ends.
    pub fn fade(&self) -> String {
        self.animate("opacity", "1;1;0", &[0.0, self.seconds() - 0.4, self.seconds()])
    }

    /// Moves its element up by `height` at the end of each of `ticks`.
    pub fn scroll(&self, ticks: &[usize], height: usize) -> String {
        let places: Vec<_> =
            (0..=ticks.len()).map(|step| format!("0 -{}", step * height)).collect();
        let times: Vec<_> =
            [0.0].into_iter().chain(ticks.iter().map(|&tick| self.end_of(tick))).collect();
        format!(
            r#"<animateTransform attributeName="transform" type="translate" calcMode="discrete" {}/>"#,
            self.schedule(&places.join(";"), &times)
        )
    }

    fn animate(&self, attribute: &str, values: &str, times: &[f64]) -> String {
        format!(r#"<animate attributeName="{attribute}" {}/>"#, self.schedule(values, times))
    }

    fn schedule(&self, values: &str, times: &[f64]) -> String {
        let seconds = self.seconds();
        let shares: Vec<_> =
            times.iter().map(|time| ((time / seconds * 1e4).round() / 1e4).to_string()).collect();
        let shares = shares.join(";");
        format!(
            r#"values="{values}" keyTimes="{shares}" dur="{seconds:.2}s" repeatCount="indefinite""#
        )
    }

    fn end_of(&self, tick: usize) -> f64 {
        BEFORE + self.run * tick as f64 / self.ticks as f64
    }

    fn seconds(&self) -> f64 {
        BEFORE + self.run + AFTER
    }
}
