//! Colours and glyphs, chosen from the settings and from what the terminal can do.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{anyhow, bail};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::Abilities;
use super::glyphs::{to_ascii, to_console};
use crate::formats::SavedText;
use crate::store::settings::{Colors, Glyphs, Settings, ThemeName};

#[derive(Clone, Debug)]
pub struct Theme {
    pub paper: Color,
    pub text: Color,
    pub dim: Color,
    pub rule: Color,
    pub key: Color,
    selected: Color,
    /// The floor's checks: dark, and light.
    pub tiles: [Color; 2],
    /// The same, where they are to be counted.
    pub counted_tiles: [Color; 2],
    pub cursor: Color,
    pub cursor_tile: Color,
    pub lit_tile: Color,
    pub fault_tile: Color,
    /// A dry pipe.
    pub pipe: Color,
    pub fixed: Color,
    pub fixed_tile: Color,
    /// The water before any cross, and that of the arms after one.
    pub water: Color,
    arms: [Color; 6],
    pub front: Color,
    pub gold: Color,
    /// What is written on the front and on gold.
    pub on_bright: Color,
    /// The pipes that a replay's next tick wets.
    pub next: Color,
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
        Theme::with_own(settings, terminal, &Palette::new())
    }

    /// The player's own colours take the place of those of the automatic theme.
    pub fn with_own(settings: &Settings, terminal: Abilities, own: &Palette) -> Theme {
        let name = match settings.theme {
            ThemeName::Auto if terminal.no_color => ThemeName::Monochrome,
            ThemeName::Auto if terminal.light => ThemeName::Light,
            name => name,
        };
        let source = match name {
            ThemeName::Auto | ThemeName::Dark => DARK,
            ThemeName::Light => include_str!("../../assets/themes/light.toml"),
            ThemeName::HighContrast => include_str!("../../assets/themes/high-contrast.toml"),
            ThemeName::Terminal => include_str!("../../assets/themes/terminal.toml"),
            ThemeName::Monochrome => include_str!("../../assets/themes/monochrome.toml"),
        };
        let depth = if settings.colors == Colors::Auto { terminal.colors } else { settings.colors };
        let mut palette = parse(source).unwrap_or_default();
        if settings.theme == ThemeName::Auto && !terminal.no_color {
            palette.extend(own.clone());
        }
        let color = |role: &str| match (palette.get(role), depth) {
            (None, _) => Color::Reset,
            (Some(&[full, ..]), Colors::Auto | Colors::True) => full,
            (Some(&[_, indexed, _]), Colors::Indexed) => indexed,
            (Some(&[.., basic]), Colors::Basic) => basic,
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
            tiles: [color("dark_tile"), color("light_tile")],
            counted_tiles: [color("darkest_tile"), color("lightest_tile")],
            cursor: color("cursor"),
            cursor_tile: ground("cursor_tile"),
            lit_tile: color("lit_tile"),
            fault_tile: color("fault_tile"),
            pipe: color("pipe"),
            fixed: color("fixed"),
            fixed_tile: color("fixed_tile"),
            water: color("water"),
            arms: [1, 2, 3, 4, 5, 6].map(|number| color(&format!("arm_{number}"))),
            front: color("front"),
            gold: color("gold"),
            on_bright: color("on_bright"),
            next: color("next"),
            good: color("good"),
            bad: color("bad"),
            hint: color("hint"),
            monochrome,
            ascii,
            rich: palette.contains_key("dark_tile") && !ascii && depth != Colors::Basic,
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

    /// The colour of the arm with this name.
    pub fn arm(&self, name: usize) -> Color {
        name.checked_sub(1).map_or(self.water, |index| self.arms[index % self.arms.len()])
    }
}

/// In true colour, as one of the 256, and as one of the 16.
pub type Palette = BTreeMap<String, [Color; 3]>;

pub const DARK: &str = include_str!("../../assets/themes/dark.toml");

pub fn parse(text: &str) -> anyhow::Result<Palette> {
    let roles: BTreeMap<String, (String, u8, String)> = toml::from_str(text).map_err(|error| {
        let line = text[..error.span().unwrap_or_default().start].split('\n').count();
        anyhow!("line {line} should be like `water = [\"#3aa7f5\", 39, \"lightblue\"]`")
    })?;
    let named = |name: &str| name.parse().map_err(|_| anyhow!("`{name}` is no colour"));
    let colours = |(role, (full, index, basic)): (String, (String, u8, String))| {
        Ok((role.to_lowercase(), [named(&full)?, Color::Indexed(index), named(&basic)?]))
    };
    roles.into_iter().map(colours).collect()
}

/// A player's own, which is empty if there is no such file.
pub fn read(path: &Path) -> anyhow::Result<Palette> {
    let bytes = if path.is_file() { fs::read(path)? } else { Vec::new() };
    let (own, known) = (parse(&SavedText::read(&bytes)?.text)?, parse(DARK)?);
    match own.keys().find(|&role| !known.contains_key(role)) {
        Some(role) => bail!("there is no role `{role}`"),
        None => Ok(own),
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
                    .into_iter()
                    .chain(t.arms)
                    .map(|ink| (ink, t.paper, 4.4))
                    .collect::<Vec<_>>();
                let shapes: Vec<_> = [t.pipe, t.fixed, t.water, t.cursor]
                    .into_iter()
                    .chain(t.arms)
                    .flat_map(|ink| t.tiles.map(|tile| (ink, tile, 2.5)))
                    .collect();
                // With 16 colours, glyphs and reverse video do the work of these.
                let checks = [
                    (t.tiles[0], t.paper, 1.15),
                    (t.tiles[1], t.paper, 1.15),
                    (t.counted_tiles[0], t.counted_tiles[1], 1.7),
                    (t.text, t.next, 4.4),
                    (t.on_bright, t.front, 4.4),
                    (t.on_bright, t.gold, 4.4),
                    (t.front, t.water, 1.7),
                ];
                let checks = if colors == Colors::Basic { &[] } else { &checks[..] };
                let lit = [t.text, t.dim, t.key].map(|ink| (ink, t.selected, 2.9));
                let held = [t.pipe, t.cursor].map(|ink| (ink, t.cursor_tile, 3.0));
                for (ink, ground, least) in [&words[..], &shapes, &lit, &held, checks].concat() {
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
