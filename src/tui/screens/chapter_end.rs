//! The end of a chapter: its levels strung on a pipe, what is left in it, and what comes next.

use std::time::Duration;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::Play;
use crate::game::{CatalogPlace, Origin, Progress};
use crate::store::Store;
use crate::tui::action::Action;
use crate::tui::areas::{centred, take_rows, wrap};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::gauges;
use crate::words::counted;

/// How long the water takes to pass each level.
const BEAT: Duration = Duration::from_millis(90);
/// With more levels than this left to perfect, they are counted and not named.
const MOST_NAMED: usize = 3;

pub struct ChapterEnd {
    last_played: CatalogPlace,
    /// Of each of the chapter's levels.
    stars: Vec<u8>,
    /// How many levels the water has passed.
    passed: f64,
}

impl ChapterEnd {
    pub fn new(last_played: CatalogPlace, store: &Store) -> ChapterEnd {
        ChapterEnd { stars: store.stars_in(last_played.pack()), last_played, passed: 0.0 }
    }

    fn next_chapter(&self) -> Option<CatalogPlace> {
        self.last_played.onwards().find(|place| place.pack != self.last_played.pack)
    }

    fn what_is_left(&self) -> String {
        let levels = self.last_played.pack().entries.iter().zip(&self.stars);
        let left: Vec<_> = levels
            .filter(|&(_, &stars)| stars < 3)
            .map(|(entry, _)| entry.puzzle().level.name.as_str())
            .collect();
        match left.len() {
            0 => "Every level at par.".to_owned(),
            1..=MOST_NAMED => format!("Left to perfect: {}.", left.join(", ")),
            count => format!("{} are left to perfect.", counted(count, "level")),
        }
    }

    fn draw_pipe(&self, canvas: &mut Canvas, area: &mut Rect) {
        let theme = canvas.theme;
        let length = usize::from(area.width).saturating_sub(8) / (self.stars.len() + 1);
        let stretch = |place: usize| {
            let (glyph, ink) = if self.passed >= place as f64 {
                ("━", theme.water)
            } else {
                ("─", theme.rule)
            };
            glyph.repeat(length.saturating_sub(1)).fg(ink)
        };
        let mut line = Line::from("IN ".fg(theme.water).bold());
        for (place, &stars) in self.stars.iter().enumerate() {
            line.push_span(stretch(place));
            line.extend(gauges::level_marks(
                &[if self.passed >= place as f64 { stars } else { 0 }],
                theme,
            ));
        }
        line.extend([stretch(self.stars.len()), " OUT".fg(theme.good).bold()]);
        canvas.line(area, line.centered());
    }
}

impl Screen for ChapterEnd {
    fn heading(&self) -> [String; 2] {
        [String::new(), format!("Chapter {}", self.last_played.pack + 1)]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![Binding::new(Action::Confirm, "next chapter"), Binding::new(Action::Back, "levels")]
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match (input, self.next_chapter()) {
            (Input::Action(Action::Confirm), Some(next)) => {
                Nav::replace(Play::listed(next, context))
            }
            _ => Nav::Pop,
        }
    }

    fn parting_reply(&self) -> Option<Reply> {
        Some(Reply::Visited(Origin::Listed(self.last_played.clone())))
    }

    fn advance(&mut self, elapsed: Duration, context: &Context) {
        self.passed += if context.settings.reduced_motion {
            f64::INFINITY
        } else {
            elapsed.div_duration_f64(BEAT)
        };
    }

    fn is_animating(&self) -> bool {
        self.passed < self.stars.len() as f64
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (theme, gap, title) =
            (canvas.theme, u16::from(area.height > 14), &self.last_played.pack().title);
        let page = &mut centred(area, 64, 14);
        let cheer = if self.stars.contains(&0) {
            format!("The end of {title}")
        } else {
            format!("{title}: complete")
        };
        canvas.line(page, Line::from(cheer.fg(theme.good).bold()).centered());
        take_rows(page, gap);
        self.draw_pipe(canvas, page);
        canvas.line(page, gauges::star_total(&self.stars, theme).centered());
        take_rows(page, gap);
        for line in wrap(&self.what_is_left(), page.width) {
            canvas.line(page, Line::from(line).centered());
        }
        take_rows(page, 1 + gap);
        let Some(next) = self.next_chapter() else { return };
        canvas.line(
            page,
            ("Next: ".fg(theme.dim) + next.pack().title.as_str().fg(theme.water).bold()).centered(),
        );
        for line in wrap(&next.pack().about, page.width) {
            canvas.line(page, Line::from(line.fg(theme.dim)).centered());
        }
    }
}
