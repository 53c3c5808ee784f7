//! The settings screen. A change shows at once on a sample board, and is saved at once.

use ratatui_core::layout::Rect;

use crate::tui::action::Action;
use crate::tui::areas::{centred, take_columns, take_rows, to_u16};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::logo::draw_sample_board;
use crate::tui::widgets::{Chosen, Menu};

/// In the order of `Settings::choices`.
const ROWS: [(&str, &str); 8] = [
    (
        "Theme",
        "Auto is dark, light if the terminal says that it is light, and monochrome under NO_COLOR.",
    ),
    ("Colours", "How many colours the terminal can show. Choose fewer if they look wrong."),
    ("Glyphs", "Choose ASCII if the lines of the pipes don't meet."),
    ("Pace", "How fast the water runs when the valve opens."),
    ("Reduced motion", "The water moves a whole cell at a time, with no splashes or sparks."),
    ("Preview", "While you build, show where the water would go."),
    ("Mouse", "Off gives the mouse back to the terminal, for selecting text."),
    (
        "Describe cells",
        "For screen readers: say what the cell holds, and show the terminal's own cursor.",
    ),
];

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
}

impl Screen for SettingsScreen {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Settings".to_owned()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let own = vec![
            Binding::family(&[Action::LEFT, Action::RIGHT], "change"),
            Binding::quiet(Action::Settings, "close"),
        ];
        [Menu::bindings("next value"), own].concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let forwards = match (self.menu.handle(&input, ROWS.len()), input) {
            (_, Input::Action(Action::Settings)) => return Nav::Pop,
            (Some(Chosen::Entered(_)), _) | (_, Input::Action(Action::RIGHT)) => true,
            (_, Input::Action(Action::LEFT)) => false,
            _ => return Nav::Stay,
        };
        let (name, _) = context.settings.choices()[self.menu.row];
        context.step_setting(name, forwards);
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut page = centred(area, if area.width >= 78 { 78 } else { 39 }, 17);
        let mut form = take_columns(&mut page, 39);
        let values = context.settings.clone().choices().map(|(_, choice)| choice.name());
        let rows: Vec<_> = ROWS.iter().map(|(name, _)| *name).zip(values).collect();
        self.menu.draw_form(canvas, take_rows(&mut form, to_u16(rows.len())), &rows, 13);
        take_rows(&mut form, 1);
        take_columns(&mut form, 2);
        canvas.text(&mut form, ROWS[self.menu.row].1, canvas.theme.text);
        if let Some(config) = &context.config {
            take_rows(&mut form, 1);
            canvas.text(
                &mut form,
                &format!("Keys can be rebound in\n{}", config.shown()),
                canvas.theme.dim,
            );
        }
        if page.width > 36 {
            take_columns(&mut page, 2);
            draw_sample_board(canvas, take_rows(&mut page, 12));
        }
    }
}
