//! The settings screen. A change shows at once on a sample board, and is saved at once.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::store::settings::Setting;
use crate::tui::page::to_u16;
use crate::tui::widgets::{Chosen, Heading, Menu, Panel, logo};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen};

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
}

impl Screen for SettingsScreen {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Settings")
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        [Menu::form_bindings("next value"), vec![Binding::quiet(Action::Settings, "close")]]
            .concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match self.menu.handle(&input, Setting::ALL.len()) {
            Some(Chosen::Entered(row)) => context.step_setting(Setting::ALL[row], true),
            Some(Chosen::Stepped(row, by)) => context.step_setting(Setting::ALL[row], by > 0),
            _ if input.action() == Some(Action::Settings) => return Nav::CLOSE,
            _ => {}
        }
        Nav::STAY
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, is_wide) = (&context.theme, page.parts.body.width >= 78);
        let row = |&setting: &Setting| (setting.title(), context.settings.get(setting).name());
        let rows: Vec<_> = Setting::ALL.iter().map(row).collect();
        let area = page.centred(if is_wide { 78 } else { 39 }, to_u16(rows.len()) + 9);
        let [form, sample] = area.layout(&Layout::horizontal([Length(39), Fill(1)]));
        let mut panel = Panel::new(page, form, theme);
        self.menu.draw_form(&mut panel, &rows, 13);
        panel.gap();
        panel.indent();
        panel.text(Setting::ALL[self.menu.row].about(), theme.text);
        if let Some(config) = &context.config {
            panel.gap();
            panel.text(&format!("Keys can be rebound in\n{}", config.shown()), theme.dim);
        }
        panel.place(Rect { height: sample.height.min(12), ..sample }, logo::sample_board(theme));
    }
}
