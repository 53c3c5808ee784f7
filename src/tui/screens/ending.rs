//! The end of the campaign.

use ratatui::Frame;
use ratatui::style::Stylize;

use crate::game::library::{CatalogPlace, Origin};
use crate::game::play::Progress;
use crate::tui::widgets::{Heading, Panel, gauges, logo};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen};
use crate::words::counted;

pub struct Ending {
    /// Each chapter's title, and the stars of each of its levels.
    chapters: Vec<(String, Vec<u8>)>,
    /// How many levels of the course have not been delivered.
    dry: usize,
    last_played: CatalogPlace,
}

impl Ending {
    pub fn new(last_played: CatalogPlace, progress: &Progress) -> Ending {
        let chapters = last_played.catalog.chapters();
        let chapters =
            chapters.map(|pack| (pack.title.clone(), progress.stars_on(&pack.entries))).collect();
        let course =
            last_played.catalog.chapters().flat_map(|pack| progress.stars_on(pack.course()));
        Ending { chapters, dry: course.filter(|&stars| stars == 0).count(), last_played }
    }

    fn words(&self) -> (&'static str, String) {
        let levels = self.chapters.iter().flat_map(|(_, levels)| levels);
        match (self.dry, levels.filter(|&&stars| stars < 3).count()) {
            (0, 0) => (
                "Every level at par.",
                "Nobody can wet one pipe more. The daily puzzle and Endless go on.".to_owned(),
            ),
            (0, short) => (
                "The water runs everywhere.",
                format!(
                    "You have finished the course, and can still reach par on {}.",
                    counted(short, "level")
                ),
            ),
            (dry, _) => (
                "The last valve is open.",
                format!("You have {} still to deliver, whenever you like.", counted(dry, "level")),
            ),
        }
    }
}

impl Screen for Ending {
    type Answer = Origin;

    fn heading(&self) -> Heading {
        Heading::new("", "The end of the line")
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![Binding::new(Action::Confirm, "go on"), Binding::quiet(Action::Back, "back")]
    }

    fn handle(&mut self, _: Input, _: &mut Context) -> Nav<Self> {
        Nav::answer(Origin::Listed(self.last_played.clone()))
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let (theme, (cheer, rest)) = (&context.theme, self.words());
        let mut panel = Panel::new(page.centred(72, 21), theme);
        if panel.rest.as_size() == (72, 21).into() {
            logo::masthead(&mut panel, "Thank you for playing.");
        }
        panel.line(cheer.fg(theme.good).bold());
        panel.text(&rest, theme.text);
        for (title, levels) in &self.chapters {
            panel.pair(title.as_str(), gauges::star_total(levels, theme));
        }
        page.show(frame, panel);
    }
}
