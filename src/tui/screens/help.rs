//! The rules, and every key of the screen beneath. Choosing a key here presses it.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, centred, take_columns, take_rows, wrap};
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::draw_illustration;
use crate::tui::widgets::{Menu, chrome};

const RULES: &str = "\
Lead the water from IN to OUT. Each pipe that it wets scores 1.
It moves a cell a tick, and a cross splits it. The run ends on the tick that it reaches OUT or spills from any open end. That tick still counts, so a leak can be outrun, as above.
Par is the best score there is.
★ deliver   ★★ 80% of par   ★★★ par";
const MOUSE: &str = "Mouse: drag to draw, click twice for the next pipe, right-click to erase.";
const PICTURE: &str = ". ┌ ─ ─ ─ . \n > ┼ ─ ─ ─ W \n . └ ─ ─ ─ .";

pub struct Help {
    bindings: Vec<Binding>,
    /// The screen beneath takes characters as text, so they are not among its keys.
    over_text: bool,
    menu: Menu,
    /// A small window has a page for the rules and one for the keys.
    is_paged: bool,
    on_rules: bool,
    rules_scrolled: usize,
}

impl Help {
    pub fn new(mut bindings: Vec<Binding>, over_text: bool) -> Help {
        bindings.retain(|binding| binding.click() != Some(Action::Help));
        Help {
            bindings,
            over_text,
            menu: Menu::default(),
            is_paged: false,
            on_rules: false,
            rules_scrolled: 0,
        }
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
}

impl Screen for Help {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Help".to_owned()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = Menu::bindings("press that key");
        if self.is_paged {
            bindings.insert(
                0,
                Binding::new(Action::RIGHT, if self.on_rules { "keys" } else { "rules" }),
            );
            bindings.push(Binding::quiet(Action::LEFT, "other page"));
        }
        bindings.push(Binding::new(Action::Help, "close"));
        bindings
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        let on_rules = self.is_paged && self.on_rules;
        match input {
            Input::Action(Action::Help) => return Nav::Pop,
            Input::Action(Action::LEFT | Action::RIGHT) => self.on_rules = !self.on_rules,
            Input::Action(Action::UP) if on_rules => {
                self.rules_scrolled = self.rules_scrolled.saturating_sub(1)
            }
            Input::Action(Action::DOWN) if on_rules => self.rules_scrolled += 1,
            _ if on_rules => {}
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
        let theme = canvas.theme;
        self.is_paged = area.width < 78 || area.height < 21;
        if !self.is_paged {
            let mut page = centred(area, 78, 34);
            let mut rules = take_columns(&mut page, 40);
            let gap = u16::from(rules.height > 22);
            take_rows(&mut rules, gap);
            let picture = take_rows(&mut rules, 9);
            draw_illustration(canvas, picture, PICTURE);
            take_rows(&mut rules, gap);
            canvas.text(&mut rules, RULES, theme.text);
            take_rows(&mut rules, 1);
            canvas.text(&mut rules, MOUSE, theme.dim);
            take_columns(&mut page, 2);
            self.draw_keys(canvas, page, context);
        } else if self.on_rules {
            let (text, mut area) = (format!("{}\n{MOUSE}", RULES.replace(", as above", "")), area);
            let lines = wrap(&text, area.width);
            self.rules_scrolled =
                self.rules_scrolled.min(lines.len().saturating_sub(area.height.into()));
            canvas.text(&mut area, &lines[self.rules_scrolled..].join("\n"), theme.text);
        } else {
            self.draw_keys(canvas, centred(area, 40, area.height), context);
        }
    }
}
