//! The end of a chapter: its levels strung on a pipe, what is left, and what comes next.

use std::time::Duration;

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Play;
use crate::game::library::{CatalogPlace, Origin};
use crate::game::play::{Milestone, Progress};
use crate::tui::widgets::{Heading, Panel, gauges};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status, Theme};
use crate::words::counted;

/// How long the water takes to pass each level.
const BEAT: Duration = Duration::from_millis(90);
/// With more levels than this left to perfect, they are counted and not named.
const MOST_NAMED: usize = 3;

pub struct ChapterEnd {
    last_played: CatalogPlace,
    /// Of each level of the chapter's course.
    stars: Vec<u8>,
    /// Of each level of every chapter, if the whole course ends here.
    all_stars: Option<Vec<u8>>,
    /// How many levels the water has passed.
    passed: f64,
}

impl ChapterEnd {
    pub fn new(last_played: CatalogPlace, milestone: Milestone, progress: &Progress) -> ChapterEnd {
        let all = last_played.catalog.chapters().flat_map(|pack| progress.stars_on(pack.course()));
        ChapterEnd {
            stars: progress.stars_on(last_played.pack().course()),
            all_stars: (milestone == Milestone::Campaign).then(|| all.collect()),
            last_played,
            passed: 0.0,
        }
    }

    fn next_chapter(&self) -> Option<CatalogPlace> {
        let mut later = self.last_played.onwards().filter(|_| self.all_stars.is_none());
        later.find(|place| place.pack != self.last_played.pack)
    }

    fn what_is_left(&self) -> String {
        let levels = self.last_played.pack().entries.iter().zip(&self.stars);
        let left: Vec<_> = levels
            .filter(|&(_, &stars)| stars < 3)
            .map(|(entry, _)| entry.puzzle().level.name.clone())
            .collect();
        match left.len() {
            0 => "Every level at par.".to_owned(),
            1..=MOST_NAMED => format!("Left to perfect: {}.", left.join(", ")),
            count => format!("{} are left to perfect.", counted(count, "level")),
        }
    }

    fn pipe(&self, width: u16, theme: &Theme) -> Line<'static> {
        let length = usize::from(width).saturating_sub(8) / (self.stars.len() + 1);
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
        line.centered()
    }
}

impl Screen for ChapterEnd {
    type Answer = Origin;

    fn heading(&self) -> Heading {
        Heading::new("", format!("Chapter {}", self.last_played.pack + 1))
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let on = if self.all_stars.is_some() { "go on" } else { "next chapter" };
        vec![Binding::new(Action::Confirm, on), Binding::new(Action::Back, "levels")]
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match (input, self.next_chapter()) {
            (Input::Action(Action::Confirm), Some(next)) => {
                Nav::replace(Play::listed(next, context))
            }
            _ => Nav::answer(Origin::Listed(self.last_played.clone())),
        }
    }

    fn update(&mut self, elapsed: Duration, context: &Context) -> Nav<Self> {
        self.passed += if context.settings.reduced_motion {
            f64::INFINITY
        } else {
            elapsed.div_duration_f64(BEAT)
        };
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status { is_animating: self.passed < self.stars.len() as f64, ..Status::default() }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, title) = (&context.theme, &self.last_played.pack().title);
        let cheer = if self.stars.contains(&0) {
            format!("The end of {title}")
        } else {
            format!("{title}: complete")
        };
        let area = page.centred(64, 14);
        let mut panel = Panel::new(page, area, theme);
        panel.line(Line::from(cheer.fg(theme.good).bold()).centered());
        panel.take(panel.page.gap());
        panel.line(self.pipe(panel.rest.width, theme));
        panel.line(gauges::star_total(&self.stars, theme).centered());
        panel.take(panel.page.gap());
        panel.centred_text(&self.what_is_left(), theme.text);
        let challenges = self.last_played.pack().challenges();
        if challenges > 0 {
            let offer =
                format!("It also has {}, under Levels.", counted(challenges, "optional challenge"));
            panel.centred_text(&offer, theme.dim);
        }
        panel.take(1 + panel.page.gap());
        if let Some(next) = self.next_chapter() {
            panel.line(
                ("Next: ".fg(theme.dim) + next.pack().title.clone().fg(theme.water).bold())
                    .centered(),
            );
            panel.centred_text(&next.pack().about, theme.dim);
        }
        if let Some(stars) = &self.all_stars {
            panel.centred_text(&course_end(stars), theme.good);
            panel.line(gauges::star_total(stars, theme).centered());
        }
    }
}

fn course_end(stars: &[u8]) -> String {
    let below = |least| stars.iter().filter(|&&stars| stars < least).count();
    match (below(1), below(3)) {
        (0, 0) => "The whole course is at par. The daily puzzles and Endless go on.".to_owned(),
        (0, short) => format!(
            "You have finished the course, and can still reach par on {}.",
            counted(short, "level")
        ),
        (dry, _) => format!(
            "That is the end of the course, with {} still to deliver.",
            counted(dry, "level")
        ),
    }
}
