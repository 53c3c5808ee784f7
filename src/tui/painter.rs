//! The fewest bytes, near enough, that turn one frame into the next. They are what a player
//! waits for over a slow link.

use std::fmt::Write;

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Position;
use ratatui_core::style::{Color, Modifier};

use super::canvas::Caret;

const MODIFIERS: [(Modifier, &str); 4] = [
    (Modifier::BOLD, "1"),
    (Modifier::UNDERLINED, "4"),
    (Modifier::REVERSED, "7"),
    (Modifier::DIM, "2"),
];

/// What the terminal shows, and how it would draw the next character.
pub struct Painter {
    shown: Buffer,
    /// `None` where it is not known.
    cursor: Option<Position>,
    /// `None` where it is not known.
    is_cursor_shown: Option<bool>,
    pen: (Color, Color, Modifier),
}

impl Painter {
    pub fn new() -> Painter {
        Painter {
            shown: Buffer::default(),
            cursor: None,
            is_cursor_shown: None,
            pen: (Color::Reset, Color::Reset, Modifier::empty()),
        }
    }

    /// The codes that show `frame`. One of another size starts by clearing the screen.
    pub fn paint(&mut self, mut frame: Buffer) -> String {
        let mut codes = String::new();
        if frame.area != self.shown.area {
            *self = Painter { shown: Buffer::empty(frame.area), ..Painter::new() };
            codes += "\x1b[0m\x1b[2J";
        }
        for cell in frame.content.iter_mut().filter(|cell| is_blank(cell)) {
            (cell.fg, cell.modifier) = (Color::Reset, Modifier::empty());
        }
        for (x, y, cell) in self.shown.diff(&frame) {
            self.move_to(Position::new(x, y), &mut codes);
            self.take_pen(cell, &mut codes);
            codes += cell.symbol();
            // Terminals disagree on wide characters, and on what follows the last column.
            let is_narrow = cell.symbol().chars().count() == 1
                && textwrap::core::display_width(cell.symbol()) == 1;
            self.cursor =
                (is_narrow && x + 1 < frame.area.right()).then(|| Position::new(x + 1, y));
        }
        self.shown = frame;
        codes
    }

    /// The codes that leave the terminal's own cursor on `caret`, where screen readers look.
    pub fn rest_cursor(&mut self, caret: Option<Caret>) -> String {
        let (mut codes, caret) =
            (String::new(), caret.filter(|caret| self.shown.area.contains(caret.at)));
        if let Some(Caret { at, .. }) = caret {
            self.move_to(at, &mut codes);
            self.cursor = Some(at);
        }
        let is_shown = caret.is_some_and(|caret| caret.is_shown);
        if self.is_cursor_shown.replace(is_shown) != Some(is_shown) {
            codes += if is_shown { "\x1b[?25h" } else { "\x1b[?25l" };
        }
        codes
    }

    fn move_to(&self, to: Position, codes: &mut String) {
        let _ = match self.cursor {
            Some(at) if at == to => Ok(()),
            Some(at) if at.y == to.y && at.x < to.x => write!(codes, "\x1b[{}C", to.x - at.x),
            _ => write!(codes, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
    }

    fn take_pen(&mut self, cell: &Cell, codes: &mut String) {
        let (mut fg, mut bg, mut modifier) = self.pen;
        // A blank shows nothing of the ink, so it can be drawn with whichever is at hand.
        let (ink, wanted) = if is_blank(cell) {
            (fg, modifier & (Modifier::BOLD | Modifier::DIM))
        } else {
            (cell.fg, cell.modifier)
        };
        let mut changes = Vec::new();
        if !wanted.contains(modifier) {
            (fg, bg, modifier) = (Color::Reset, Color::Reset, Modifier::empty());
            changes.push("0".to_owned());
        }
        let added = MODIFIERS.iter().filter(|(flag, _)| (wanted - modifier).contains(*flag));
        changes.extend(added.map(|&(_, code)| code.to_owned()));
        changes.extend((ink != fg).then(|| colour(ink, 30)));
        changes.extend((cell.bg != bg).then(|| colour(cell.bg, 40)));
        if !changes.is_empty() {
            let _ = write!(codes, "\x1b[{}m", changes.join(";"));
        }
        self.pen = (ink, cell.bg, wanted);
    }
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && !cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED)
}

/// `base` is 30 for ink and 40 for the ground. The first 16 colours get their short codes, as a
/// 16-colour terminal may know no others.
fn colour(colour: Color, base: u8) -> String {
    use Color::*;
    const NAMED: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    let index = match colour {
        Rgb(red, green, blue) => return format!("{};2;{red};{green};{blue}", base + 8),
        Indexed(index) => Some(index),
        named => (0..).zip(NAMED).find(|&(_, known)| known == named).map(|(index, _)| index),
    };
    match index {
        None => (base + 9).to_string(),
        Some(dark @ 0..8) => (base + dark).to_string(),
        Some(bright @ 8..16) => (base + 52 + bright).to_string(),
        Some(index) => format!("{};5;{index}", base + 8),
    }
}

#[cfg(test)]
mod tests {
    use ratatui_core::layout::Rect;
    use ratatui_core::style::Style;

    use super::*;
    use crate::rules::Dice;

    #[test]
    fn a_terminal_shows_each_frame_of_a_random_film() {
        let (dice, mut painter, mut terminal) = (
            &mut Dice::new(1),
            Painter::new(),
            vt100::Parser::new(4.try_into().unwrap(), 9.try_into().unwrap(), 0),
        );
        let colours = [
            (Color::Reset, vt100::Color::Default),
            (Color::Red, vt100::Color::Idx(1)),
            (Color::White, vt100::Color::Idx(15)),
            (Color::Indexed(200), vt100::Color::Idx(200)),
            (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
        ];
        let seen_as = |colour| colours.iter().find(|known| known.0 == colour).unwrap().1;
        let mut frame = Buffer::empty(Rect::new(0, 0, 9, 4));
        for _ in 0..300 {
            for _ in 0..dice.below(9) {
                let modifier = MODIFIERS[..3]
                    .iter()
                    .filter(|_| dice.below(3) == 0)
                    .fold(Modifier::empty(), |all, (flag, _)| all | *flag);
                let style = Style::reset()
                    .fg(dice.pick(&colours).0)
                    .bg(dice.pick(&colours).0)
                    .add_modifier(modifier);
                frame.content[dice.below(36)]
                    .set_char(dice.pick(&[' ', 'a', '┼']))
                    .set_style(style);
            }
            terminal.process(painter.paint(frame.clone()).as_bytes());
            for at in frame.area.positions() {
                let (wanted, seen) = (&frame[at], terminal.screen().cell(at.y, at.x).unwrap());
                let flags = [seen.bold(), seen.underline(), seen.inverse()];
                assert_eq!(
                    (seen.contents().trim(), seen.bgcolor()),
                    (wanted.symbol().trim(), seen_as(wanted.bg))
                );
                let hidden = usize::from(is_blank(wanted));
                assert_eq!(
                    flags[hidden..],
                    MODIFIERS.map(|(flag, _)| wanted.modifier.contains(flag))[hidden..3]
                );
                assert!(is_blank(wanted) || seen.fgcolor() == seen_as(wanted.fg));
            }
        }
        assert_eq!(painter.paint(frame), "");
    }
}
