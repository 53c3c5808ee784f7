//! The keys that matter now, each of which can be clicked. The way to the rest is always among
//! them.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::tui::input::Prominence;
use crate::tui::page::to_u16;
use crate::tui::{Action, Binding, Context, Page, Target};

const GAP: u16 = 2;

type Entry<'a> = (&'a Binding, Line<'static>);

fn span(row: &[Entry]) -> u16 {
    row.iter().map(|(_, line)| to_u16(line.width()) + GAP).sum()
}

pub fn draw(page: &mut Page, bindings: &[Binding], takes_text: bool, context: &Context) {
    let area = page.parts.footer;
    let (theme, room) = (&context.theme, area.width + GAP);
    let shown = bindings.iter().filter(|binding| binding.prominence != Prominence::HelpOnly);
    let entries = shown.filter_map(|binding| {
        // Not every terminal sends Shift with an arrow.
        let which = usize::from(binding.actions == Action::DRAWS);
        let keys = binding.keys(&context.keymap, which, takes_text)?;
        Some((binding, keys.fg(theme.key).bold() + format!(" {}", binding.label).fg(theme.dim)))
    });
    let is_vital = |(binding, _): &Entry| match binding.click() {
        Some(Action::Help) => true,
        Some(Action::Back | Action::Quit) => area.height > 1 || area.width > 60 || takes_text,
        _ => false,
    };
    let (vital, mut others): (Vec<_>, Vec<_>) = entries.partition(is_vital);
    while span(&others) + span(&vital) > room
        && let Some(last) =
            others.iter().rposition(|(binding, _)| binding.prominence == Prominence::IfRoom)
    {
        others.remove(last);
    }

    for (line, row) in area.rows().rev().zip(fill_rows(others, vital, area).into_iter().rev()) {
        let mut x = area.x + room.saturating_sub(span(&row)) / 2;
        for (binding, words) in row {
            let place = Rect { x, width: to_u16(words.width()), ..line };
            page.draw(place.intersection(area), words);
            page.targets.extend(binding.click().map(|action| (place, Target::Action(action))));
            x += place.width + GAP;
        }
    }
}

/// As many of `others` as fit, with room kept at the end for those that are `vital`.
fn fill_rows<'a>(others: Vec<Entry<'a>>, vital: Vec<Entry<'a>>, area: Rect) -> Vec<Vec<Entry<'a>>> {
    let (mut rows, room) = (vec![Vec::new(); area.height.into()], area.width + GAP);
    for entry in others {
        let fits = |index: usize| {
            let reserved = if index + 1 == rows.len() { span(&vital) } else { 0 };
            span(&rows[index]) + to_u16(entry.1.width()) + GAP + reserved <= room
        };
        let current = rows.iter().rposition(|row| !row.is_empty()).unwrap_or(0);
        if let Some(index) = (current..rows.len()).find(|&index| fits(index)) {
            rows[index].push(entry);
        }
    }
    rows.retain(|row| !row.is_empty());
    match rows.last_mut() {
        Some(last) if span(last) + span(&vital) <= room => last.extend(vital),
        _ => rows.push(vital),
    }
    rows
}
