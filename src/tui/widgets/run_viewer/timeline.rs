//! A run's ticks from left to right, which can be clicked.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, SparklineBar};

use super::RunViewer;
use crate::tui::Target;
use crate::tui::widgets::Panel;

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
