//! The end of the campaign.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use crate::game::{CatalogPlace, Origin, Progress};
use crate::store::Store;
use crate::tui::action::Action;
use crate::tui::areas::{centred, take_columns, take_rows};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::gauges;
use crate::tui::widgets::logo::{draw_logo, draw_sample_board};
use crate::words::counted;

pub struct Ending {
    /// Each chapter's title, and the stars of each of its levels.
    chapters: Vec<(String, Vec<u8>)>,
    last_played: CatalogPlace,
}

impl Ending {
    pub fn new(last_played: CatalogPlace, store: &Store) -> Ending {
        let chapters = last_played.catalog.chapters();
        let chapters = chapters.map(|pack| (pack.title.clone(), store.stars_in(pack))).collect();
        Ending { chapters, last_played }
    }

    fn words(&self) -> (&'static str, String) {
        let below = |stars| {
            self.chapters
                .iter()
                .flat_map(|(_, levels)| levels)
                .filter(|&&earned| earned < stars)
                .count()
        };
        match (below(1), below(3)) {
            (0, 0) => (
                "Every level at par.",
                "Nobody can wet one pipe more. The daily puzzle and Endless go on.".to_owned(),
            ),
            (0, short) => (
                "The water runs everywhere.",
                format!("You have delivered every level, and can still reach par on {short}."),
            ),
            (dry, _) => (
                "The last valve is open.",
                format!("You have {} still to deliver, whenever you like.", counted(dry, "level")),
            ),
        }
    }
}

impl Screen for Ending {
    fn heading(&self) -> [String; 2] {
        [String::new(), "The end of the line".to_owned()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![Binding::new(Action::Confirm, "go on")]
    }

    fn handle(&mut self, _: Input, _: &mut Context) -> Nav {
        Nav::Pop
    }

    fn parting_reply(&self) -> Option<Reply> {
        Some(Reply::Visited(Origin::Listed(self.last_played.clone())))
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (theme, (cheer, rest)) = (canvas.theme, self.words());
        let mut page = centred(area, 72, 21);
        if page.width == 72 && page.height == 21 {
            draw_logo(canvas, &mut page);
            canvas.line(&mut page, Line::from("Thank you for playing.".fg(theme.dim)).centered());
            take_rows(&mut page, 1);
            draw_sample_board(canvas, take_columns(&mut page, 36));
            take_columns(&mut page, 4);
        }
        canvas.line(&mut page, cheer.fg(theme.good).bold());
        canvas.text(&mut page, &rest, theme.text);
        take_rows(&mut page, 1);
        for (title, levels) in &self.chapters {
            gauges::pair(canvas, &mut page, title.as_str(), gauges::star_total(levels, theme));
        }
    }
}
