//! What stands beside a run: its timeline, how it stands, what a tick did, and what a cell holds.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use itertools::Itertools;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, SparklineBar};

use super::RunViewer;
use crate::rules::{Cell, Flow, Outcome, Side};
use crate::tui::Target;
use crate::tui::widgets::Panel;
use crate::tui::widgets::board::BoardView;
use crate::words::counted;

impl RunViewer {
    /// "Flowing ×2" and "tick 9", which `more` follows.
    pub fn add_state(&self, panel: &mut Panel, more: &str) {
        let theme = panel.theme;
        let word = match self.outcome() {
            Some(Outcome::Delivered) => "Delivered".fg(theme.good),
            Some(Outcome::Spilled) => "Spilled".fg(theme.bad),
            None if self.playback.is_playing() => "Flowing".fg(theme.water),
            None => "Paused".fg(theme.key),
        };
        let speed = match self.playback.speed() {
            speed if speed == 1.0 || self.outcome().is_some() => String::new(),
            speed if speed < 1.0 => format!(" ×1/{}", 1.0 / speed),
            speed => format!(" ×{speed}"),
        };
        panel.pair(word.bold() + speed.fg(theme.dim), format!("tick {}{more}", self.tick()));
    }

    /// What the current tick did.
    pub fn narration(&self) -> String {
        let (flow, tick) = (self.flow(), self.tick());
        let mut layer = flow.layer(tick);
        let wets = match (layer.len(), layer.next()) {
            (1, Some(at)) if self.outcome().is_none() => format!("wets the pipe at {at}"),
            (count, _) => format!("wets {}", counted(count, "pipe")),
        };
        let and = if flow.layer(tick).len() == 0 { String::new() } else { format!("{wets} and ") };
        let before = flow.layer(tick.saturating_sub(1)).len();
        match self.outcome() {
            Some(Outcome::Spilled) => {
                format!("Tick {tick} {and}spills. {}", spill_story(flow))
            }
            Some(Outcome::Delivered) if flow.spills().is_empty() => {
                format!("Tick {tick} {and}reaches the outlet.")
            }
            Some(Outcome::Delivered) => format!(
                "Tick {tick} {and}reaches the outlet, just in time to outrun {}.",
                counted(flow.spills().len(), "leak")
            ),
            None if self.playback.tick() < self.recording.lead_in => {
                "The countdown runs.".to_owned()
            }
            None if tick == 0 => "Tick 0 wets the inlet.".to_owned(),
            None if flow.layer(tick).len() > before => {
                format!("Tick {tick} splits at a cross and {wets}.")
            }
            None if flow.layer(tick).len() < before => {
                format!("Tick {tick} joins fronts and {wets}.")
            }
            None => format!("Tick {tick} {wets}."),
        }
    }

    /// The cell that is being inspected, in words.
    pub fn inspection(&self, view: &BoardView) -> Option<String> {
        let at = self.is_inspecting.then_some(view.focus)?;
        let cell = self.recording.board_at(self.playback.position()).get(at);
        let what = match cell {
            Cell::Rock => return Some(format!("At {at}: a rock.")),
            Cell::Empty => return Some(format!("At {at}:\nempty, code 0")),
            Cell::Pipe(pipe) => pipe.glyph().to_string(),
            Cell::Inlet(_) => "IN".to_owned(),
            Cell::Outlet(_) => "OUT".to_owned(),
        };
        let tick = self.flow().wetted_on(at);
        let fate = tick.map_or("stays dry".to_owned(), |tick| format!("fills on tick {tick}"));
        Some(format!("At {at}:\n{what} {fate}\n{}", code_as_sum(cell)))
    }
}

/// "code 6 = south 2 + west 4".
fn code_as_sum(cell: Cell) -> String {
    let end = match cell {
        Cell::Inlet(_) => Some(format!("IN {}", Cell::INLET)),
        Cell::Outlet(_) => Some(format!("OUT {}", Cell::OUTLET)),
        _ => None,
    };
    let sides = Side::in_mask(cell.openings()).map(|side| format!("{side} {}", side.bit()));
    format!("code {} = {}", cell.code(), end.into_iter().chain(sides).join(" + "))
}

/// Where a run spilled, and why.
pub fn spill_story(flow: &Flow) -> String {
    let [first, others @ ..] = flow.spills() else { return String::new() };
    let others = match others.len() {
        0 => String::new(),
        count => format!(" It also spills at {}.", counted(count, "other opening")),
    };
    format!("The water at {first}.{others}")
}

impl RunViewer {
    /// A bar for the pipes that each tick wets, over a track with the playhead on it.
    pub fn add_timeline(&self, panel: &mut Panel, bar_rows: u16) {
        /// A sparkline takes whole numbers, and a column may stand for the mean of many ticks.
        const PRECISION: usize = 100;
        let (theme, width, now) = (panel.theme, panel.rest.width, self.playback.tick());
        let wet_by =
            |tick: usize| self.flow().score_at(tick.saturating_sub(self.recording.lead_in));
        let (mut bars, mut track, mut tallest) = (Vec::new(), Line::default(), 2 * PRECISION);
        let head = (2 * now + 1) * usize::from(width) / (2 * self.playback.length() + 2);
        for column in 0..width.into() {
            let (first, last) = self.ticks_of(column, width).into_inner();
            let (rail, rail_ink) = match column.cmp(&head) {
                Ordering::Less => ("━", theme.water),
                Ordering::Equal => ("▲", theme.key),
                Ordering::Greater => ("─", theme.rule),
            };
            let ink = if (first..=last).contains(&now) { theme.key } else { rail_ink };
            let rate =
                PRECISION * (wet_by(last) - wet_by(first.saturating_sub(1))) / (last + 1 - first);
            bars.push(SparklineBar::from(rate as u64).style(Style::from(ink)));
            track += rail.fg(rail_ink);
            tallest = tallest.max(rate);
        }
        let place = panel
            .add(bar_rows, Sparkline::default().data(bars).max(tallest as u64))
            .union(panel.line(track));
        panel.target(place, Target::Timeline);
    }

    /// The ticks that a column of the timeline stands for.
    pub(super) fn ticks_of(&self, column: usize, width: u16) -> RangeInclusive<usize> {
        let edge =
            |column: usize| column * (self.playback.length() + 1) / usize::from(width.max(1));
        edge(column)..=edge(column + 1).saturating_sub(1).max(edge(column))
    }
}
