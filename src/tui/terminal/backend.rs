//! A ratatui back end that gathers a frame's codes in a string.
//!
//! crossterm's writes the first 16 colours as only a 256-colour terminal knows them, drops reverse
//! video under `NO_COLOR`, and takes a third more bytes, which a player waits for over a slow link.

use std::convert::Infallible;
use std::fmt::Write;

use ratatui::Terminal;
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthChar;

const MODIFIERS: [(Modifier, &str); 4] = [
    (Modifier::BOLD, "1"),
    (Modifier::UNDERLINED, "4"),
    (Modifier::REVERSED, "7"),
    (Modifier::DIM, "2"),
];

#[derive(Default)]
pub struct Painter {
    size: Size,
    codes: String,
    /// Each is `None` where it is not known.
    cursor: Option<Position>,
    is_cursor_shown: Option<bool>,
    /// How the terminal would draw the next character.
    pen: (Color, Color, Modifier),
}

type Done = Result<(), Infallible>;

impl Backend for Painter {
    type Error = Infallible;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> Done {
        for (x, y, cell) in content {
            self.set_cursor_position((x, y))?;
            self.take_pen(cell);
            self.codes += cell.symbol();
            // Terminals disagree on wide characters, and on what follows the last column.
            let is_narrow = cell.symbol().parse().ok().and_then(char::width) == Some(1);
            self.cursor = (is_narrow && x + 1 < self.size.width).then(|| Position::new(x + 1, y));
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> Done {
        self.codes +=
            if self.is_cursor_shown.replace(false) == Some(false) { "" } else { "\x1b[?25l" };
        Ok(())
    }

    fn show_cursor(&mut self) -> Done {
        self.codes +=
            if self.is_cursor_shown.replace(true) == Some(true) { "" } else { "\x1b[?25h" };
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, to: P) -> Done {
        let to = to.into();
        let _ = match self.cursor.replace(to) {
            Some(at) if at == to => Ok(()),
            Some(at) if at.y == to.y && at.x < to.x => write!(self.codes, "\x1b[{}C", to.x - at.x),
            _ => write!(self.codes, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
        Ok(())
    }

    fn clear(&mut self) -> Done {
        self.pen = Default::default();
        self.codes += "\x1b[0m\x1b[2J";
        Ok(())
    }

    /// The game has the whole screen, so there is no smaller region.
    fn clear_region(&mut self, _: ClearType) -> Done {
        self.clear()
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> Done {
        Ok(())
    }
}

impl Painter {
    /// Its first frame starts by clearing the screen.
    pub fn terminal(size: Size) -> Terminal<Painter> {
        let mut painter = Painter { size, ..Painter::default() };
        let Ok(terminal) = painter.clear().and_then(|()| Terminal::new(painter));
        terminal
    }

    pub fn take_codes(&mut self) -> String {
        std::mem::take(&mut self.codes)
    }

    fn take_pen(&mut self, cell: &Cell) {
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
            let _ = write!(self.codes, "\x1b[{}m", changes.join(";"));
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
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let bright =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let index = match colour {
        Rgb(red, green, blue) => return format!("{};2;{red};{green};{blue}", base + 8),
        Indexed(index) => Some(index),
        named => dark
            .into_iter()
            .chain(bright)
            .zip(0..)
            .find(|&(known, _)| known == named)
            .map(|(_, index)| index),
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
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;
    use crate::rules::Dice;

    #[test]
    fn a_terminal_shows_each_frame_of_a_random_film() {
        let (dice, mut painter) = (&mut Dice::new(1), Painter::terminal(Size::new(9, 4)));
        let mut terminal = vt100::Parser::new(4.try_into().unwrap(), 9.try_into().unwrap(), 0);
        let mut paint = |next: &Buffer| {
            painter.draw(|frame| *frame.buffer_mut() = next.clone()).unwrap();
            painter.backend_mut().take_codes()
        };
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
            terminal.process(paint(&frame).as_bytes());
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
        assert_eq!(paint(&frame), "");
    }
}
