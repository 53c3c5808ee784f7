//! The end of a chapter: its levels strung on a pipe, what is left, and what comes next.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Play;
use crate::game::library::{CatalogPlace, Origin};
use crate::game::play::{Milestone, Progress};
use crate::tui::widgets::{Heading, Panel, gauges};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Theme};
use crate::words::counted;

/// With more levels than this left to perfect, they are counted and not named.
const MOST_NAMED: usize = 3;

pub struct ChapterEnd {
    last_played: CatalogPlace,
    /// Of each level of the chapter's course.
    stars: Vec<u8>,
    /// Of each level of every chapter, if the whole course ends here.
    all_stars: Option<Vec<u8>>,
}

impl ChapterEnd {
    pub fn new(last_played: CatalogPlace, milestone: Milestone, progress: &Progress) -> ChapterEnd {
        let all = last_played.catalog.chapters().flat_map(|pack| progress.stars_on(pack.course()));
        ChapterEnd {
            stars: progress.stars_on(last_played.pack().course()),
            all_stars: (milestone == Milestone::Campaign).then(|| all.collect()),
            last_played,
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
        let stretch = "━".repeat(length.saturating_sub(1)).fg(theme.water);
        let mut line = Line::from("IN ".fg(theme.water).bold());
        for mark in gauges::level_marks(&self.stars, theme) {
            line.extend([stretch.clone(), mark]);
        }
        line.extend([stretch, " OUT".fg(theme.good).bold()]);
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
    let (dry, short) = (counted(below(1), "level"), counted(below(3), "level"));
    match (below(1), below(3)) {
        (0, 0) => "The whole course is at par. The daily puzzles and Endless go on.".to_owned(),
        (0, _) => format!("You have finished the course, and can still reach par on {short}."),
        _ => format!("That is the end of the course, with {dry} still to deliver."),
    }
}
