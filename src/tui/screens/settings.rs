//! The settings screen. A change shows at once on a sample board, and is saved at once.

use ratatui_core::layout::Rect;

use crate::tui::action::Action;
use crate::tui::areas::{centred, take_columns, take_rows, to_u16};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::logo::draw_sample_board;
use crate::tui::widgets::{Chosen, Menu};

use crate::store::settings::Setting;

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
        let forwards = match (self.menu.handle(&input, Setting::ALL.len()), input) {
            (_, Input::Action(Action::Settings)) => return Nav::Pop,
            (Some(Chosen::Entered(_)), _) | (_, Input::Action(Action::RIGHT)) => true,
            (_, Input::Action(Action::LEFT)) => false,
            _ => return Nav::Stay,
        };
        context.step_setting(Setting::ALL[self.menu.row], forwards);
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut page = centred(area, if area.width >= 78 { 78 } else { 39 }, 17);
        let mut form = take_columns(&mut page, 39);
        let rows: Vec<_> = Setting::ALL
            .iter()
            .map(|&setting| (setting.title(), context.settings.get(setting).name()))
            .collect();
        self.menu.draw_form(canvas, take_rows(&mut form, to_u16(rows.len())), &rows, 13);
        take_rows(&mut form, 1);
        take_columns(&mut form, 2);
        canvas.text(&mut form, Setting::ALL[self.menu.row].about(), canvas.theme.text);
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
