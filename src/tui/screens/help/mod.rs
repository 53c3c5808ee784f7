//! The rules a page at a time, and every key of the screen beneath. Choosing a key here presses it.

mod techniques;

use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;

use self::techniques::Techniques;
use crate::formats::picture::Numbering;
use crate::tui::screen::Topic;
use crate::tui::widgets::board::Illustration;
use crate::tui::widgets::{Heading, Menu, Panel, rows_for, wrapped};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status, Target};

struct Article {
    /// The screens whose help opens on it.
    topic: Option<Topic>,
    title: &'static str,
    /// A board, written as in a level file.
    picture: &'static str,
    text: &'static str,
}

const PAGES: [Article; 6] = [
    Article {
        topic: Some(Topic::Rules),
        title: "Rules",
        picture: ". ┌ ─ ─ ─ . \n > ┼ ─ ─ ─ W \n . └ ─ ─ ─ .",
        text: "\
Lead the water from IN to OUT. Each pipe that it wets scores 1.
It moves a cell a tick, and a cross splits it. The run ends on the tick that it reaches OUT \
or spills from any open end. That tick still counts, so a leak on it does no harm.
Par is the best score there is.
★ deliver   ★★ 80% of par   ★★★ par",
    },
    Article {
        topic: None,
        title: "Race",
        picture: ". ┌ ─ ─ # # \n > ┼ ─ ─ ─ W \n . └ ─ ─ ─ #",
        text: "\
A cross sends water down arms, and each has a colour. The panel shows their lengths. Every arm \
must end on OUT's tick or the one before: ✓ is in time, ✕ early and » late.
A way grows or shrinks by two pipes at a time, so to add 4 takes two pulls. Each pipe's number is \
the tick on which it fills.",
    },
    Article {
        topic: None,
        title: "Drawing",
        picture: ". . │ . . . \n > ─ ┼ ┐ ┌ W \n . . │ └ ┘ .",
        text: "\
With the pen down, the arrows draw and backing up erases. Drawing across wet pipe, or out of \
its side, makes a cross. Dry pipe is drawn over.
A pull moves a stretch sideways: two longer, or back and two shorter.
The pen and the pull leave alone what you mark as certain (!) or dry.
Mouse: drag to draw, click twice for the next pipe, right-click to erase.",
    },
    Article {
        topic: None,
        title: "Reasoning",
        picture: "# # │ # # # \n > ─ ┼ ─ W # \n # # │ # # #",
        text: "\
A cross adds two streams. Each stops at a loose end, where it leaks, or the two meet in a \
loop. Once the crosses are used up, nothing else leaks, so every corner is a bend.
A hint gives letters to the cells that it means. A stub is a join, and × a side with \
none. To note your own, mark a cell and then draw from it.
Pipes with double walls are fixed.",
    },
    Article {
        topic: Some(Topic::RepairAndTurn),
        title: "Repair and turn",
        picture: ". ┌ ┐ . . . \n > ┘ └ ┐ ┌ W \n . . . └ ┘ .",
        text: "\
Some levels start full of pipes.
Repair: change at most so many cells. A changed cell has a *, and putting its pipe back \
refunds the change.
Turn: pipes only rotate. A click turns one, and marking those that you are sure of helps.",
    },
    Article {
        topic: Some(Topic::Arcade),
        title: "Arcade",
        picture: ". ┌ ─ ┐ . . \n > ┘ . └ ─ W",
        text: "\
Pipes come in a fixed order, and the water starts after a countdown. Keep laying ahead of it, \
and lead it to OUT.
A pipe that you have no use for goes on any cell out of the way.
Each wet pipe earns points. Once the route is ready, rush the water for a bonus. A spill ends \
the game.",
    },
];
/// The page after those.
const TECHNIQUES: usize = PAGES.len();

#[derive(Default)]
pub struct Help {
    bindings: Vec<Binding>,
    /// The screen beneath takes characters as text, so they are not among its keys.
    over_text: bool,
    menu: Menu,
    /// A small window has no room for the keys beside a page, and starts with them on their own.
    is_small: bool,
    /// `None` until it is turned.
    page: Option<usize>,
    /// The page that a large window shows until then.
    first_page: usize,
    scrolled: u16,
    /// Worked out when its page is first turned to.
    techniques: Option<Techniques>,
}

impl Help {
    pub fn new(mut bindings: Vec<Binding>, Status { takes_text, topic, .. }: Status) -> Help {
        bindings.retain(|binding| binding.click() != Some(Action::Help));
        let first_page = PAGES.iter().position(|page| page.topic == Some(topic)).unwrap_or(0);
        Help { bindings, over_text: takes_text, first_page, ..Help::default() }
    }

    fn turn_page(&mut self, forwards: bool) {
        let pages: Vec<_> =
            self.is_small.then_some(None).into_iter().chain((0..=TECHNIQUES).map(Some)).collect();
        let shown = self.page.or((!self.is_small).then_some(self.first_page));
        let now = pages.iter().position(|&page| page == shown).unwrap_or(0);
        let step = if forwards { 1 } else { pages.len() - 1 };
        (self.page, self.scrolled) = (pages[(now + step) % pages.len()], 0);
    }

    fn draw_keys(&mut self, page: &mut Page, area: Rect, context: &Context) {
        self.menu.draw(&mut Panel::new(page, area, &context.theme), self.bindings.len(), &|row| {
            let binding = &self.bindings[row];
            let keys: Vec<_> = (0..2)
                .filter_map(|which| binding.keys(&context.keymap, which, self.over_text))
                .collect();
            [binding.label.into(), keys.join(" ").fg(context.theme.key).bold().into()]
        });
    }

    fn add_page(&mut self, panel: &mut Panel) {
        let (theme, number) = (panel.theme, self.page.unwrap_or(self.first_page));
        let title = PAGES.get(number).map_or("Techniques", |page| page.title);
        let title = format!("‹ {title} ›").fg(theme.key).bold()
            + format!("  {} of {}", number + 1, TECHNIQUES + 1).fg(theme.dim);
        let row = panel.line(title.centered());
        panel.target(row, Target::Action(Action::RIGHT));
        let Some(article) = PAGES.get(number) else {
            if let Some(techniques) = &self.techniques {
                techniques.add_chosen(panel);
            }
            return;
        };
        let rows = rows_for(article.text, panel.rest.width);
        if !self.is_small {
            let picture =
                Illustration { glyphs: article.picture, labels: Some(Numbering::Ticks), theme };
            panel.add(panel.rest.height.saturating_sub(rows).min(11), picture);
        }
        self.scrolled = self.scrolled.min(rows.saturating_sub(panel.rest.height));
        panel.add(rows, wrapped(article.text).scroll((self.scrolled, 0)));
    }
}

impl Screen for Help {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Help")
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = vec![
            Binding::new(Action::RIGHT, "next page"),
            Binding::quiet(Action::LEFT, "page before"),
        ];
        let mut list = Menu::bindings("press that key");
        list.drain(..usize::from(self.page == Some(TECHNIQUES)));
        bindings.extend(list);
        bindings.push(Binding::new(Action::Help, "close"));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        let hides_keys = self.is_small && self.page.is_some();
        match input {
            Input::Action(Action::Help) => return Nav::CLOSE,
            Input::Action(way @ (Action::LEFT | Action::RIGHT)) => {
                self.turn_page(way == Action::RIGHT);
                if self.page == Some(TECHNIQUES) {
                    self.techniques.get_or_insert_with(|| Techniques::new(context));
                }
            }
            _ if self.page == Some(TECHNIQUES) => {
                if let Some(techniques) = &mut self.techniques {
                    techniques.handle(&input);
                }
            }
            Input::Action(Action::UP) if hides_keys => {
                self.scrolled = self.scrolled.saturating_sub(1)
            }
            Input::Action(Action::DOWN) if hides_keys => self.scrolled += 1,
            _ if hides_keys => {}
            _ => {
                let row = self.menu.pick(&input, self.bindings.len());
                if let Some(action) = row.and_then(|row| self.bindings[row].click()) {
                    return Nav::press(action);
                }
            }
        }
        Nav::STAY
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let body = page.parts.body;
        self.is_small = body.width < 78 || body.height < 21;
        let [words, list] = match (self.is_small, self.page) {
            (false, _) => page.centred(78, 34).layout(&Layout::horizontal([40, 36]).spacing(2)),
            (true, Some(_)) => [body, Rect::ZERO],
            (true, None) => [Rect::ZERO, page.centred(40, body.height)],
        };
        match self.techniques.as_mut().filter(|_| self.page == Some(TECHNIQUES)) {
            Some(techniques) => techniques.draw_list(page, list, &context.theme),
            None => self.draw_keys(page, list, context),
        }
        let mut panel = Panel::new(page, words, &context.theme);
        self.add_page(&mut panel);
    }
}
