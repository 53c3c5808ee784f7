//! Colours and glyphs, chosen from the settings and from what the terminal can do.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::Abilities;
use super::glyphs::{to_ascii, to_console};
use crate::store::settings::{Colors, Glyphs, Settings, ThemeName};

#[derive(Clone, Debug)]
pub struct Theme {
    pub paper: Color,
    pub text: Color,
    pub dim: Color,
    pub rule: Color,
    pub key: Color,
    selected: Color,
    /// Hints call the odd cells light, so on light paper it is the even ones that are shaded.
    pub is_light: bool,
    /// The board's checks: the plain one, and the shaded one.
    pub tiles: [Color; 2],
    pub cursor: Color,
    pub cursor_tile: Color,
    pub lit_tiles: [Color; 2],
    /// Odd cells that are to be counted: plain, and lit.
    pub shaded_tiles: [Color; 2],
    pub fault_tile: Color,
    /// A dry pipe that is a line.
    pub pipe: Color,
    /// The outline of a hollow pipe.
    pub wall: Color,
    /// The inside of a dry pipe.
    pub bore: Color,
    pub fixed: Color,
    pub fixed_bore: Color,
    pub fixed_tile: Color,
    pub rock: Color,
    pub rock_shade: Color,
    pub water: Color,
    pub stripe: Color,
    pub front: Color,
    pub gold: Color,
    /// What is written on the front, on gold and on a bore.
    pub on_bright: Color,
    pub preview: Color,
    pub good: Color,
    pub bad: Color,
    pub hint: Color,
    pub monochrome: bool,
    pub ascii: bool,
    /// Whether there are shades enough to tell things apart without outlines.
    pub rich: bool,
    pub has_half_blocks: bool,
    /// Whether the cell under the cursor is put in words.
    pub describes: bool,
    is_console: bool,
}

impl Theme {
    pub fn new(settings: &Settings, terminal: Abilities) -> Theme {
        let name = match settings.theme {
            ThemeName::Auto if terminal.no_color => ThemeName::Monochrome,
            ThemeName::Auto if terminal.light => ThemeName::Light,
            name => name,
        };
        let source = match name {
            ThemeName::Auto | ThemeName::Dark => include_str!("../../assets/themes/dark.toml"),
            ThemeName::Light => include_str!("../../assets/themes/light.toml"),
            ThemeName::HighContrast => include_str!("../../assets/themes/high-contrast.toml"),
            ThemeName::Terminal => include_str!("../../assets/themes/terminal.toml"),
            ThemeName::Monochrome => include_str!("../../assets/themes/monochrome.toml"),
        };
        let depth = if settings.colors == Colors::Auto { terminal.colors } else { settings.colors };
        let palette: HashMap<String, (String, u8, String)> =
            toml::from_str(source).unwrap_or_default();
        let color = |role: &str| match (palette.get(role), depth) {
            (None, _) => Color::Reset,
            (Some((_, index, _)), Colors::Indexed) => Color::Indexed(*index),
            (Some((_, _, name)), Colors::Basic) | (Some((name, ..)), _) => {
                name.parse().unwrap_or_default()
            }
        };
        let is_console = terminal.is_console && settings.glyphs == Glyphs::Auto;
        // The console shows a bright background as its dark twin, so the greys vanish into the
        // paper.
        let ground = |role: &str| match color(role) {
            Color::DarkGray if terminal.is_console => Color::Blue,
            Color::Gray if terminal.is_console => Color::Cyan,
            other => other,
        };
        let monochrome = palette.is_empty();
        let ascii = settings.glyphs == Glyphs::Ascii
            || (settings.glyphs == Glyphs::Auto && !terminal.unicode);
        Theme {
            paper: color("paper"),
            text: color("text"),
            dim: color("dim"),
            rule: color("rule"),
            key: color("key"),
            selected: ground("selected"),
            tiles: [color("tile"), color("other_tile")],
            cursor: color("cursor"),
            cursor_tile: ground("cursor_tile"),
            lit_tiles: [color("lit_tile"), color("other_lit_tile")],
            shaded_tiles: [color("shaded_tile"), color("lit_shaded_tile")],
            fault_tile: color("fault_tile"),
            pipe: color("pipe"),
            wall: color("wall"),
            bore: color("bore"),
            fixed: color("fixed"),
            fixed_bore: color("fixed_bore"),
            fixed_tile: color("fixed_tile"),
            rock: color("rock"),
            rock_shade: color("rock_shade"),
            water: color("water"),
            stripe: color("stripe"),
            front: color("front"),
            gold: color("gold"),
            on_bright: color("on_bright"),
            preview: color("preview"),
            good: color("good"),
            bad: color("bad"),
            hint: color("hint"),
            monochrome,
            is_light: name == ThemeName::Light,
            ascii,
            rich: palette.contains_key("tile") && !ascii && depth != Colors::Basic,
            has_half_blocks: !ascii && !is_console,
            describes: settings.describe,
            is_console,
        }
    }

    /// Ends a frame: what has no colour gets the theme's, and a glyph that the terminal lacks a
    /// plainer one.
    pub fn finish(&self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            let or = |own, usual| if own == Color::Reset { usual } else { own };
            (cell.fg, cell.bg) = (or(cell.fg, self.text), or(cell.bg, self.paper));
            if let (Some(plainer), Ok(glyph)) = (self.plainer_glyph(), cell.symbol().parse()) {
                cell.set_char(plainer(glyph));
            }
        }
    }

    fn plainer_glyph(&self) -> Option<fn(char) -> char> {
        if self.ascii { Some(to_ascii) } else { self.is_console.then_some(to_console) }
    }

    /// The look of the chosen row of a list.
    pub fn selection(&self) -> Style {
        match self.selected {
            Color::Reset => Style::new().reversed(),
            ground => Style::new().bg(ground),
        }
    }

    /// Whether cells can be told apart by their checks, or need a dot each.
    pub fn has_checks(&self) -> bool {
        self.tiles[0] != self.tiles[1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it, with xterm's values for the 256 colours.
    fn contrast(a: Color, b: Color) -> f64 {
        let luminance = |color| {
            let cube = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
            let rgb = match color {
                Color::Rgb(r, g, b) => [r, g, b],
                Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
                Color::Indexed(index) => [36, 6, 1].map(|place| cube((index - 16) / place % 6)),
                other => panic!("{other:?} is missing or misspelt"),
            };
            let [r, g, b] = rgb.map(|part| ((f64::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn every_theme_is_legible_at_every_depth() {
        for name in [ThemeName::Dark, ThemeName::Light, ThemeName::HighContrast] {
            for colors in [Colors::True, Colors::Indexed, Colors::Basic] {
                let t = Theme::new(
                    &Settings { theme: name, colors, ..Settings::default() },
                    Abilities::FULL,
                );
                let words = [t.text, t.dim, t.key, t.good, t.bad, t.hint, t.water]
                    .map(|ink| (ink, t.paper, 4.4));
                let shapes = [t.pipe, t.fixed, t.water, t.cursor].map(|ink| (ink, t.tiles[1], 2.5));
                let scenery = [(t.rock, t.tiles[1], 1.9)];
                // With 16 colours, textures and reverse video do the work of these.
                let checks = [
                    (t.tiles[0], t.tiles[1], 1.2),
                    (t.tiles[0], t.shaded_tiles[0], 1.7),
                    (t.lit_tiles[0], t.shaded_tiles[1], 1.7),
                    (t.bore, t.tiles[1], 2.2),
                    (t.text, t.preview, 4.4),
                    (t.paper, t.stripe, 4.4),
                    (t.on_bright, t.front, 4.4),
                    (t.on_bright, t.bore, 4.4),
                    (t.on_bright, t.gold, 4.4),
                    (t.front, t.water, 1.7),
                ];
                let checks = if colors == Colors::Basic { &[] } else { &checks[..] };
                let lit = [t.text, t.dim, t.key].map(|ink| (ink, t.selected, 2.9));
                let held = [t.pipe, t.cursor].map(|ink| (ink, t.cursor_tile, 3.0));
                for (ink, ground, least) in
                    [&words[..], &shapes, &lit, &held, &scenery, checks].concat()
                {
                    let legible = match colors {
                        Colors::Basic => {
                            ink != ground && ink != Color::Reset && ground != Color::Reset
                        }
                        _ => contrast(ink, ground) >= least,
                    };
                    assert!(legible, "{name:?}: {ink:?} on {ground:?}");
                }
            }
        }
    }

    #[test]
    fn the_linux_console_gets_only_what_it_can_show() {
        let console = Abilities { colors: Colors::Basic, is_console: true, ..Abilities::FULL };
        for name in [ThemeName::Dark, ThemeName::Light, ThemeName::HighContrast] {
            let theme = Theme::new(&Settings { theme: name, ..Settings::default() }, console);
            for ground in [theme.cursor_tile, theme.selected] {
                assert!(![Color::DarkGray, Color::Gray, theme.paper].contains(&ground), "{name:?}");
            }
            let shown: String =
                "▀▄▛▜▙▟★☆✕╭┌═█é".chars().map(theme.plainer_glyph().unwrap()).collect();
            assert_eq!(shown, "##[][]*-X┌┌═█é");
        }
    }
}
