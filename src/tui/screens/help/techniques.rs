//! The page of the techniques that the player has met. Each picture is a step of its lesson, as
//! the reasoner takes it, so it can't be wrong.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::game::Technique;
use crate::game::library::{Lesson, campaign};
use crate::game::play::Example;
use crate::tui::widgets::board::{Picture, Scene};
use crate::tui::widgets::{Menu, Panel, rows_for};
use crate::tui::{Context, Input, Page, Theme};

pub struct Techniques {
    examples: Vec<Example>,
    menu: Menu,
}

impl Techniques {
    pub fn new(context: &Context) -> Techniques {
        let met = &context.progress.records().techniques;
        let taught = campaign::lessons().filter_map(Lesson::technique);
        let examples = taught.filter(|it| met.contains(it)).filter_map(Example::of).collect();
        Techniques { examples, menu: Menu::default() }
    }

    pub fn handle(&mut self, input: &Input) {
        self.menu.handle(input, self.examples.len());
    }

    pub fn draw_list(&mut self, page: &mut Page, area: Rect, theme: &Theme) {
        let mut panel = Panel::new(page, area, theme);
        panel.line(
            format!("  Met so far: {} of {}", self.examples.len(), Technique::PROVING.len())
                .fg(theme.dim),
        );
        self.menu.draw(&mut panel, self.examples.len(), &|row| {
            [self.examples[row].technique.title().into(), "".into()]
        });
    }

    pub fn add_chosen(&self, panel: &mut Panel) {
        let theme = panel.theme;
        let Some(Example { technique, fixed, board, notes, slide }) =
            self.examples.get(self.menu.row)
        else {
            let words = "\nEach way of reasoning that a hint or a lesson shows you is kept \
                         here, with a picture. You have met none yet.";
            return panel.text(words, theme.text);
        };
        let summary = &format!("{}.\n{}", technique.idea(), slide.text);
        let room = panel.rest.height.saturating_sub(rows_for(summary, panel.rest.width) + 1);
        let (notes, shows_colours) = (Some(notes), slide.shows_colours);
        let scene = Scene { notes, slide: Some(slide), shows_colours, ..Scene::new(board, fixed) };
        panel.add(room.min(17), Picture(scene, theme));
        panel.line(technique.title().fg(theme.hint).bold());
        panel.text(summary, theme.text);
    }
}
