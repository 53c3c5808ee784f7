//! The rules a page at a time, and every key of the screen beneath. Choosing a key here presses it.

mod techniques;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use self::techniques::Techniques;
use crate::tui::action::Action;
use crate::tui::areas::{centred, take_columns, take_rows, to_u16, wrap};
use crate::tui::canvas::{Canvas, Target};
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen, Topic};
use crate::tui::widgets::board::{Labels, draw_illustration};
use crate::tui::widgets::{Menu, chrome};

struct Page {
    title: &'static str,
    /// A board, written as in a level file.
    picture: &'static str,
    text: &'static str,
}

const PAGES: [Page; 6] = [
    Page {
        title: "Rules",
        picture: ". ┌ ─ ─ ─ . \n > ┼ ─ ─ ─ W \n . └ ─ ─ ─ .",
        text: "\
Lead the water from IN to OUT. Each pipe that it wets scores 1.
It moves a cell a tick, and a cross splits it. The run ends on the tick that it reaches OUT or spills from any open end. That tick still counts, so a leak can be outrun.
Par is the best score there is.
★ deliver   ★★ 80% of par   ★★★ par",
    },
    Page {
        title: "Timing",
        picture: ". ┌ ─ ─ # # \n > ┼ ─ ─ ─ W \n . └ ─ ─ ─ #",
        text: "\
An open end must fill on OUT's tick or the one before: ✓ is in time, ✕ early and » late. () marks a dead end.
Water changes check colour every tick. Cells of IN's colour fill on even ticks, the others on odd ones. So a dead end of OUT's colour must fill on OUT's tick, and one of the other colour a tick before. -3 is three ticks before OUT.",
    },
    Page {
        title: "Drawing",
        picture: ". . │ . . . \n > ─ ┼ ┐ ┌ W \n . . │ └ ┘ .",
        text: "\
With the pen down, the arrows draw and backing up erases. Drawing across a line, or out of its side, makes a cross.
A pull moves a stretch sideways: two longer, or back and two shorter.
The pen and the pull leave alone what you mark as certain (!) or dry.
Mouse: drag to draw, click twice for the next pipe, right-click to erase.",
    },
    Page {
        title: "Reasoning",
        picture: "# # │ # # # \n > ─ ┼ ─ W # \n # # │ # # #",
        text: "\
A cross adds two streams. Each stops at a loose end, where it leaks, or the two meet in a loop. Once the crosses are used up, nothing else leaks, so every corner is a bend.
A hint names cells as (row,column) and lights them up. A stub is a known join, and a dim × a side with none.
Pipes with double walls are fixed.",
},
Page {
title: "Repair and turn",
picture: ". ┌ ┐ . . . \n > ┘ └ ┐ ┌ W \n . . . └ ┘ .",
text: "\
Some levels start full of pipes.
Repair: change at most so many cells. A changed cell has a *, and putting its pipe back refunds the change.
Turn: pipes only rotate. A click turns one, and marking those that you are sure of helps.",
},
    Page {
        title: "Arcade",
        picture: ". ┌ ─ ┐ . . \n > ┘ . └ ─ W",
        text: "\
Pipes come in a fixed order, and the water starts after a countdown. Keep laying ahead of it, and lead it to OUT.
A pipe that you have no use for goes on any cell out of the way.
Each wet pipe earns points. Once the route is ready, rush the water for a bonus. A spill ends the game.",
    },
];
/// The page after those.
const TECHNIQUES: usize = PAGES.len();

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
    scrolled: usize,
    /// Worked out when its page is first turned to.
    techniques: Option<Techniques>,
}

impl Help {
    pub fn new(mut bindings: Vec<Binding>, over_text: bool, topic: Topic) -> Help {
        let title = match topic {
            Topic::Rules => "Rules",
            Topic::RepairAndTurn => "Repair and turn",
            Topic::Arcade => "Arcade",
        };
        bindings.retain(|binding| binding.click() != Some(Action::Help));
        Help {
            bindings,
            over_text,
            menu: Menu::default(),
            is_small: false,
            page: None,
            first_page: PAGES.iter().position(|page| page.title == title).unwrap_or(0),
            scrolled: 0,
            techniques: None,
        }
    }

    fn turn_page(&mut self, forwards: bool) {
        let pages: Vec<_> =
            self.is_small.then_some(None).into_iter().chain((0..=TECHNIQUES).map(Some)).collect();
        let shown = self.page.or((!self.is_small).then_some(self.first_page));
        let now = pages.iter().position(|&page| page == shown).unwrap_or(0);
        let step = if forwards { 1 } else { pages.len() - 1 };
        (self.page, self.scrolled) = (pages[(now + step) % pages.len()], 0);
    }

    fn draw_keys(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let theme = canvas.theme;
        self.menu.draw(canvas, area, self.bindings.len(), |row| {
            let binding = &self.bindings[row];
            let keys: Vec<_> = (0..2)
                .filter_map(|which| {
                    chrome::keys_of(binding, &context.keymap, which, self.over_text)
                })
                .collect();
            [binding.label.into(), keys.join(" ").fg(theme.key).bold().into()]
        });
    }

    fn draw_page(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let (theme, number) = (canvas.theme, self.page.unwrap_or(self.first_page));
        let title = PAGES.get(number).map_or("Techniques", |page| page.title);
        let title = format!("‹ {title} ›").fg(theme.key).bold()
            + format!("  {} of {}", number + 1, TECHNIQUES + 1).fg(theme.dim);
        let row = canvas.line(&mut area, title.centered());
        canvas.target(row, Target::Action(Action::RIGHT));
        let Some(page) = PAGES.get(number) else {
            return self
                .techniques
                .iter()
                .for_each(|techniques| techniques.draw_chosen(canvas, area));
        };
        let lines = wrap(page.text, area.width);
        if !self.is_small {
            let spare = area.height.saturating_sub(to_u16(lines.len()));
            draw_illustration(
                canvas,
                take_rows(&mut area, spare.min(11)),
                page.picture,
                Labels::Ticks,
            );
        }
        self.scrolled = self.scrolled.min(lines.len().saturating_sub(area.height.into()));
        canvas.text(&mut area, &lines[self.scrolled..].join("\n"), theme.text);
    }
}

impl Screen for Help {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Help".to_owned()]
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let hides_keys = self.is_small && self.page.is_some();
        match input {
            Input::Action(Action::Help) => return Nav::Pop,
            Input::Action(way @ (Action::LEFT | Action::RIGHT)) => {
                self.turn_page(way == Action::RIGHT);
                if self.page == Some(TECHNIQUES) {
                    self.techniques.get_or_insert_with(|| Techniques::new(context));
                }
            }
            _ if self.page == Some(TECHNIQUES) => {
                self.techniques.iter_mut().for_each(|techniques| techniques.handle(&input))
            }
            Input::Action(Action::UP) if hides_keys => {
                self.scrolled = self.scrolled.saturating_sub(1)
            }
            Input::Action(Action::DOWN) if hides_keys => self.scrolled += 1,
            _ if hides_keys => {}
            _ => {
                let chosen = self.menu.handle(&input, self.bindings.len());
                if let Some(action) = chosen.and_then(|chosen| self.bindings[chosen.row()].click())
                {
                    return Nav::Return(Reply::Press(action));
                }
            }
        }
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.is_small = area.width < 78 || area.height < 21;
        if !self.is_small {
            let mut both = centred(area, 78, 34);
            self.draw_page(canvas, take_columns(&mut both, 40));
            take_columns(&mut both, 2);
            match self.techniques.as_mut().filter(|_| self.page == Some(TECHNIQUES)) {
                Some(techniques) => techniques.draw_list(canvas, both),
                None => self.draw_keys(canvas, both, context),
            }
        } else if self.page.is_some() {
            self.draw_page(canvas, area);
        } else {
            self.draw_keys(canvas, centred(area, 40, area.height), context);
        }
    }
}
