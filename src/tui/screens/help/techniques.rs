//! The page of the techniques that the player has met. Each picture is a step of its lesson, as
//! the reasoner takes it, so it can't be wrong.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::game::Technique;
use crate::game::library::{Lesson, campaign};
use crate::game::play::Example;
use crate::tui::widgets::board::{Picture, Scene};
use crate::tui::widgets::{Menu, Panel, rows_for};
use crate::tui::{Context, Input, Page, Theme};

/// In the order of [`Technique::PROVING`].
const SUMMARIES: [&str; Technique::PROVING.len()] = [
    "A wet cell that can't leak needs a way in and a way out. If it has only two, its pipe is \
     known.",
    "A cell with one way in can be wet only as the end of a stream, just as the run ends.",
    "Par says how many cells stay dry. Once you know which, all the others are wet.",
    "When the last pipe of a kind has its place, no other cell takes one.",
    "No join may close a group of cells off from the water, or finish the route too soon.",
    "A cross adds two streams, which leak or meet in a loop. When those are found, nothing \
     else leaks.",
    "If a region has one door, the water goes through it.",
    "A pocket beside the way has one door. Water that must both enter it and go on splits \
     there, at a cross.",
    "Each join links a dark cell to a light one, so count both. A colour with too many must \
     leave some dry.",
    "A stream may leak only on OUT's tick or the one before. Any earlier cell is sealed.",
    "If a dead end anywhere along a corridor would fill at the wrong time, the corridor runs \
     on to its end.",
    "Each cell is fed by one that filled a tick sooner. Count back from OUT and from the dead \
     ends.",
    "Joined cells fill one tick apart, so cells that are out of step don't join.",
    "A leak must be among the last cells to fill. One whose water has far to go, or that is \
     passed early, can't be.",
    "Draw a join or a wall in, and count again. If OUT or a leak now comes too soon, it was wrong.",
    "Suppose one thing, and follow what is forced. If that breaks a rule, the opposite is true.",
];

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

    pub fn draw_list(&mut self, frame: &mut Frame, page: &mut Page, area: Rect, theme: &Theme) {
        let mut panel = Panel::new(area, theme);
        panel.line(
            format!("  Met so far: {} of {}", self.examples.len(), Technique::PROVING.len())
                .fg(theme.dim),
        );
        self.menu.draw(frame, page, theme, panel.rest, self.examples.len(), |row| {
            [self.examples[row].technique.title().into(), "".into()]
        });
        page.show(frame, panel);
    }

    pub fn add_chosen<'a>(&'a self, panel: &mut Panel<'a>) {
        let theme = panel.theme;
        let Some(Example { technique, fixed, board, notes, slide }) =
            self.examples.get(self.menu.row)
        else {
            let words = "\nEach way of reasoning that a hint or a lesson shows you is kept \
                         here, with a picture. You have met none yet.";
            return panel.text(words, theme.text);
        };
        let summary = SUMMARIES[*technique as usize];
        let room = panel.rest.height.saturating_sub(rows_for(summary, panel.rest.width) + 1);
        let (notes, shows_colours) = (Some(notes), slide.shows_colours);
        let scene = Scene { notes, slide: Some(slide), shows_colours, ..Scene::new(board, fixed) };
        panel.add(room.min(17), Picture(scene, theme));
        panel.line(technique.title().fg(theme.hint).bold());
        panel.text(summary, theme.text);
    }
}
