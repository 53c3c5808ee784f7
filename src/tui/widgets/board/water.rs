//! What is inside a pipe at each moment, and how it looks with many colours, few or none.

use std::time::Duration;

use ratatui::style::{Color, Style};

use super::canvas::Paint;
use super::scene::{Scene, Water};
use crate::rules::{Pos, Side};
use crate::tui::Theme;

/// How long an ending moves before it comes to rest.
pub const SETTLING: Duration = Duration::from_millis(900);
/// How far behind its leading edge the water is bright, in ticks.
const FRONT: f64 = 0.7;

/// The least striking first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liquid {
    /// Where the next tick takes the water.
    Next,
    /// The water of the arm with this name.
    Arm(usize),
    Front,
    /// The shine of a run that makes par.
    Gold,
}

impl Liquid {
    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Liquid::Next => theme.next,
            Liquid::Arm(name) => theme.arm(name),
            Liquid::Front => theme.front,
            Liquid::Gold => theme.gold,
        }
    }

    /// What fills a character where there is no colour.
    pub fn texture(self, theme: &Theme) -> char {
        let [shade, plain] = match self {
            Liquid::Next => ['░', '.'],
            Liquid::Arm(0) => ['█', ' '],
            Liquid::Arm(name) => [['█', '~'], ['▓', ':'], ['▒', '\'']][name % 3],
            Liquid::Front | Liquid::Gold => ['▚', '*'],
        };
        if theme.ascii { plain } else { shade }
    }

    pub(super) fn paint(self, theme: &Theme) -> Paint {
        Paint::Solid(self.color(theme), self.texture(theme))
    }

    /// The style of what is written on it.
    pub(super) fn lettering(self, theme: &Theme) -> Style {
        match self {
            _ if !theme.rich => Style::new().fg(self.color(theme)).bg(theme.paper).reversed(),
            Liquid::Next => (theme.text, theme.next).into(),
            Liquid::Arm(name) => (theme.paper, theme.arm(name)).into(),
            Liquid::Front | Liquid::Gold => (theme.on_bright, self.color(theme)).into(),
        }
    }
}

impl Scene<'_> {
    /// What is in the cell `at`: in its middle, or on the way to a side, so many cells from that.
    pub(super) fn liquid(&self, at: Pos, part: Option<(Side, f64)>) -> Option<Liquid> {
        let settled =
            || Liquid::Arm(self.race.and_then(|race| race.arm(at)).map_or(0, |arm| arm.name));
        let (flow, position, since_end) = match self.water {
            Water::Off => return None,
            Water::Preview => {
                return self
                    .race
                    .filter(|race| race.tick(at).is_some_and(|it| it <= race.last_tick()))
                    .map(|_| settled());
            }
            Water::Running { flow, position, since_end } => (flow, position, since_end),
        };
        let tick = flow.wetted_on(at)?;
        let is_way_in = |side| {
            let feeder = self.board.neighbour_facing(at, side).and_then(|it| flow.wetted_on(it));
            feeder.is_some_and(|earlier| earlier < tick)
        };
        let past_middle = part.map_or(0.0, |(side, far)| if is_way_in(side) { -far } else { far });
        // A cell that is wetted on tick `t` fills while `position` goes from `t - 1` to `t`.
        let age = position - (tick as f64 - 0.5) - past_middle;
        if age < 0.0 {
            return (self.shows_next && tick as f64 == position + 1.0).then_some(Liquid::Next);
        } else if position < flow.tick() as f64 || flow.outcome().is_none() {
            return Some(if age < FRONT { Liquid::Front } else { settled() });
        }
        // A gleam runs back from the outlet, or for par a wave of gold that is as long as the run.
        let length = flow.tick() as f64 + 1.0;
        let (shine, width) =
            if self.makes_par { (Liquid::Gold, length) } else { (Liquid::Front, length / 5.0) };
        let oldest = 1.0 + (length + width) * since_end.div_duration_f64(SETTLING);
        Some(if flow.delivered() && (oldest - width..oldest).contains(&age) {
            shine
        } else {
            settled()
        })
    }
}
