//! What frames every screen: the heading above, and the keys below.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use crate::tui::action::Action;
use crate::tui::areas::{centred, take_last_rows, to_u16, wrap};
use crate::tui::canvas::{Canvas, Target};
use crate::tui::keymap::Keymap;
use crate::tui::page_layout::TWO_ROW_FOOTER;
use crate::tui::screen::Binding;

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 12;
const KEY_GAP: u16 = 2;

pub fn fits(window: Rect) -> bool {
    window.width >= LEAST_WIDTH && window.height >= LEAST_HEIGHT
}

pub fn draw_too_small(canvas: &mut Canvas, window: Rect, keymap: &Keymap) {
    let quit = keymap.label(Action::Quit);
    let text = format!(
        "Window too small.\nPaused until it is {LEAST_WIDTH}×{LEAST_HEIGHT}.\n{quit} quits."
    );
    let lines = wrap(&text, window.width);
    let mut area = centred(window, window.width, to_u16(lines.len()));
    for line in lines {
        canvas.line(&mut area, Line::from(line).centered());
    }
}

pub fn draw_heading(canvas: &mut Canvas, [place, name]: [String; 2]) {
    let (theme, row) = (canvas.theme, canvas.layout.heading);
    let dot = if place.is_empty() || name.is_empty() { "" } else { " · " };
    let brand = if place.is_empty() && name.is_empty() { "" } else { "RISER  " };
    let mut parts =
        vec![brand.fg(theme.water).bold(), format!("{place}{dot}").fg(theme.dim), name.bold()];
    while parts.len() > 1 && Line::from(parts.clone()).width() + 4 > row.width.into() {
        parts.remove(0);
    }
    let heading = Line::from(parts);
    let is_whole = heading.width() <= row.width.into();
    canvas.write(row, if is_whole { heading.centered() } else { heading });
}

/// A way back for the mouse, in a window whose footer has no room for one.
pub fn draw_back_button(canvas: &mut Canvas, window: Rect) {
    if window.height < TWO_ROW_FOOTER {
        let place = Rect { width: 2, height: 1, ..window };
        canvas.write(place, "‹ ".fg(canvas.theme.key).bold());
        canvas.target(place, Target::Action(Action::Back));
    }
}

pub fn draw_key_note(canvas: &mut Canvas, note: &str) {
    let mut area = canvas.layout.footer;
    let lines = wrap(note, area.width);
    let mut area = take_last_rows(&mut area, to_u16(lines.len()));
    for line in lines {
        canvas.line(&mut area, Line::from(line).fg(canvas.theme.key).centered());
    }
}

/// The keys of a binding as one word: `u`, `1-7`, `shift+←↑↓→`. `which` picks among each action's
/// keys. Where characters are text, they are no keys.
pub fn keys_of(
    binding: &Binding,
    keymap: &Keymap,
    which: usize,
    takes_text: bool,
) -> Option<String> {
    let label = |&action: &Action| {
        let mut keys =
            keymap.keys(action).iter().filter(|key| !takes_text || key.typed().is_none());
        keys.nth(which).map(|key| key.label())
    };
    let labels: Vec<_> = binding.actions.iter().map(label).collect::<Option<_>>()?;
    let prefix = if labels.iter().all(|label| label.starts_with("shift+")) { "shift+" } else { "" };
    let bare: Vec<_> = labels.iter().map(|label| &label[prefix.len()..]).collect();
    let joined =
        bare.join(if bare.iter().all(|label| label.chars().count() == 1) { "" } else { "/" });
    Some(if joined == "1234567" { "1-7".to_owned() } else { format!("{prefix}{joined}") })
}

/// As many keys as fit, each of which can be clicked. The way to the rest is always among them.
pub fn draw_footer(canvas: &mut Canvas, bindings: &[Binding], keymap: &Keymap, takes_text: bool) {
    let (theme, area) = (canvas.theme, canvas.layout.footer);
    let entries = bindings.iter().filter(|binding| binding.in_footer).filter_map(|binding| {
        let second = binding.shows_second_keys.then(|| keys_of(binding, keymap, 1, takes_text));
        let keys = second.flatten().or_else(|| keys_of(binding, keymap, 0, takes_text))?;
        Some((binding, keys.fg(theme.key).bold() + format!(" {}", binding.label).fg(theme.dim)))
    });
    let is_vital = |binding: &Binding| match binding.click() {
        Some(Action::Help) => true,
        Some(Action::Back | Action::Quit) => area.height > 1 || area.width > 60 || takes_text,
        _ => false,
    };
    let (vital, mut others): (Vec<_>, Vec<_>) = entries.partition(|(binding, _)| is_vital(binding));
    let span = |row: &[(&Binding, Line)]| -> u16 {
        row.iter().map(|(_, line)| to_u16(line.width()) + KEY_GAP).sum()
    };
    let room = area.width + KEY_GAP;
    while span(&others) + span(&vital) > room
        && let Some(last) = others.iter().rposition(|(binding, _)| binding.is_optional)
    {
        others.remove(last);
    }
    let mut rows = vec![Vec::new(); area.height.into()];
    for entry in others {
        let fits = |index: usize| {
            let reserved = if index + 1 == rows.len() { span(&vital) } else { 0 };
            span(&rows[index]) + to_u16(entry.1.width()) + KEY_GAP + reserved <= room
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
    for (y, row) in (area.top()..area.bottom()).rev().zip(rows.into_iter().rev()) {
        let mut x = area.x + room.saturating_sub(span(&row)) / 2;
        for (binding, line) in row {
            let place = Rect::new(x, y, to_u16(line.width()), 1);
            canvas.write(place, line);
            canvas.targets.extend(binding.click().map(|action| (place, Target::Action(action))));
            x += place.width + KEY_GAP;
        }
    }
}
