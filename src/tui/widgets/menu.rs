//! A list with one row chosen, worked by keys or mouse. Only the rows in view are made.

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    HighlightSpacing, List, ListState, Scrollbar, ScrollbarState, StatefulWidget,
};

use super::Panel;
use crate::tui::page::to_u16;
use crate::tui::{Action, Binding, Input, Page, Target, Theme};

/// A row that the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chosen {
    Entered(usize),
    /// A click on a row that was not the current one.
    Pointed(usize),
    /// An arrow of a form's row: -1 or 1.
    Stepped(usize, isize),
}

#[derive(Clone, Debug, Default)]
pub struct Menu {
    pub row: usize,
    first_shown: usize,
    /// How many rows were in view.
    pub page: usize,
}

impl Menu {
    /// For a list that is too short for pages. `confirm` says what choosing a row does.
    pub fn row_bindings(confirm: &'static str) -> Vec<Binding> {
        vec![
            Binding::new(Action::Confirm, confirm),
            Binding::family(&[Action::UP, Action::DOWN], "choose"),
            Binding::family(&[Action::Next, Action::Previous], "next, previous").in_footer(false),
        ]
    }

    pub fn bindings(confirm: &'static str) -> Vec<Binding> {
        let jumps = vec![
            Binding::family(&[Action::PageUp, Action::PageDown], "page").in_footer(false),
            Binding::family(&[Action::First, Action::Last], "first, last").in_footer(false),
        ];
        [Menu::row_bindings(confirm), jumps].concat()
    }

    pub fn form_bindings(confirm: &'static str) -> Vec<Binding> {
        [Menu::bindings(confirm), vec![Binding::family(&[Action::LEFT, Action::RIGHT], "change")]]
            .concat()
    }

    /// For a form, where a click chooses a row, and only a second one is Enter.
    pub fn handle(&mut self, input: &Input, rows: usize) -> Option<Chosen> {
        let (before, last) = (self.row, rows.checked_sub(1)?);
        let (row, action) = match (input.pressed(), input.action()) {
            (Some(Target::Item(row)), _) if row == before => (row, Some(Action::Confirm)),
            (Some(Target::Item(row)), _) => (row, None),
            (Some(Target::ItemButton(row, action)), _) => (row, Some(action)),
            (_, action) => (before, Some(action?)),
        };
        self.row = last.min(match action {
            Some(Action::UP | Action::Previous) => row.checked_sub(1).unwrap_or(last),
            Some(Action::DOWN | Action::Next) => (row + 1) % rows,
            Some(Action::PageUp) => row.saturating_sub(self.page),
            Some(Action::PageDown) => row + self.page,
            Some(Action::First) => 0,
            Some(Action::Last) => last,
            _ => row,
        });
        match action {
            None => Some(Chosen::Pointed(self.row)),
            Some(Action::Confirm) => Some(Chosen::Entered(self.row)),
            Some(Action::LEFT) => Some(Chosen::Stepped(self.row, -1)),
            Some(Action::RIGHT) => Some(Chosen::Stepped(self.row, 1)),
            Some(_) => None,
        }
    }

    /// For a list, where a click is Enter: the row that either has picked.
    pub fn pick(&mut self, input: &Input, rows: usize) -> Option<usize> {
        match self.handle(input, rows)? {
            Chosen::Entered(row) | Chosen::Pointed(row) => Some(row),
            Chosen::Stepped(..) => None,
        }
    }

    /// `content` gives what stands at the left of a row, and at its right.
    pub fn draw<'t>(
        &mut self,
        panel: &mut Panel,
        rows: usize,
        content: &dyn Fn(usize) -> [Line<'t>; 2],
    ) -> Rect {
        let (area, theme, page) = (panel.take(to_u16(rows)), panel.theme, &mut *panel.page);
        self.page = area.height.max(1).into();
        self.row = self.row.min(rows.saturating_sub(1));
        let hidden = rows.saturating_sub(self.page);
        self.first_shown =
            self.first_shown.clamp((self.row + 1).saturating_sub(self.page), self.row.min(hidden));
        let shown = self.first_shown..rows.min(self.first_shown + self.page);
        let (lefts, rights): (Vec<_>, Vec<_>) =
            shown.clone().map(|row| content(row).into()).unzip();
        let list = List::new(lefts)
            .highlight_symbol("› ".fg(theme.key).bold())
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(theme.selection());
        let mut state = ListState::default().with_selected(Some(self.row - shown.start));
        StatefulWidget::render(list, area, &mut page.buffer, &mut state);
        for ((index, row), mut right) in shown.zip(area.rows()).zip(rights) {
            page.targets.push((row, Target::Item(index)));
            page.chosen =
                page.chosen.or((index == self.row).then(|| Position::new(row.x + 2, row.y)));
            right.spans.insert(0, Span::raw(" "));
            page.draw(Rect { width: row.width.saturating_sub(1), ..row }, right.right_aligned());
        }
        draw_scrollbar(page, area, self.first_shown, hidden, theme);
        area
    }

    /// As [`Menu::draw`], for rows of a name and a value. Each value has arrows to click.
    pub fn draw_form(&mut self, panel: &mut Panel, rows: &[(&str, String)], value_width: usize) {
        let (current, theme) = (self.row, panel.theme);
        let area = self.draw(panel, rows.len(), &|index| {
            let ((name, value), ink) =
                (&rows[index], if index == current { theme.key } else { theme.dim });
            let arrows =
                "‹ ".fg(ink) + format!("{value:^value_width$}").fg(theme.text) + " ›".fg(ink);
            [Line::from(*name), if value.is_empty() { Line::default() } else { arrows }]
        });
        let with_values = (self.first_shown..rows.len())
            .zip(area.rows())
            .filter(|&(index, _)| !rows[index].1.is_empty());
        for (index, row) in with_values {
            for (from_right, action) in
                [(to_u16(value_width) + 6, Action::LEFT), (3, Action::RIGHT)]
            {
                let place = Rect { x: row.right().saturating_sub(from_right), width: 3, ..row };
                panel.target(place, Target::ItemButton(index, action));
            }
        }
    }
}

/// Down the right edge of `area`, if any rows are `hidden`.
pub fn draw_scrollbar(page: &mut Page, area: Rect, scrolled: usize, hidden: usize, theme: &Theme) {
    if hidden > 0 && !area.is_empty() {
        let bar = Scrollbar::default().begin_symbol(None).end_symbol(None).track_symbol(None);
        let mut state = ScrollbarState::new(hidden + 1).position(scrolled);
        bar.thumb_symbol("┃").thumb_style(theme.dim).render(area, &mut page.buffer, &mut state);
    }
}
