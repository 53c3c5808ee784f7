//! Colours and glyphs, chosen from the settings and from what the terminal can do.

use std::collections::HashMap;

use ratatui_core::style::{Color, Style};

use crate::store::settings::{Colors, Glyphs, Settings, ThemeName};

/// What the environment says of the terminal.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    pub colors: Colors,
    pub no_color: bool,
    pub light: bool,
    pub unicode: bool,
}

impl Abilities {
    /// For recordings, which are watched on some other terminal.
    pub const FULL: Abilities =
        Abilities { colors: Colors::True, no_color: false, light: false, unicode: true };

    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Abilities {
        let set = |name: &str| {
            variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
        };
        let term = set("TERM").unwrap_or_default();
        let is_true = matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
        let colors = match term.as_str() {
            _ if is_true || term.ends_with("direct") || set("WT_SESSION").is_some() => Colors::True,
            term if term.contains("256") => Colors::Indexed,
            _ => Colors::Basic,
        };
        let background =
            set("COLORFGBG").and_then(|both| both.rsplit(';').next()?.parse::<u8>().ok());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        // A locale that names no encoding is more often unset than old.
        let is_legacy = locale.is_some_and(|locale| match locale.split_once('.') {
            Some((_, encoding)) => !encoding.starts_with("utf"),
            None => locale == "c" || locale == "posix",
        });
        Abilities {
            colors,
            no_color: set("NO_COLOR").is_some()
                || ["dumb", "vt100", "vt220"].contains(&term.as_str()),
            light: matches!(background, Some(7 | 15)),
            unicode: !is_legacy,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Theme {
    pub paper: Color,
    pub text: Color,
    pub dim: Color,
    pub rule: Color,
    pub key: Color,
    selected: Color,
    /// The board's checks: cells that fill on even ticks, and on odd ones.
    pub tiles: [Color; 2],
    pub cursor: Color,
    pub cursor_tile: Color,
    pub lit_tiles: [Color; 2],
    pub pipe: Color,
    /// The inside of a dry pipe.
    pub bore: Color,
    pub fixed: Color,
    pub fixed_tile: Color,
    pub rock: Color,
    pub rock_shade: Color,
    /// Rocks in cells too small for a boulder.
    pub rock_flat: Color,
    pub water: Color,
    pub front: Color,
    pub preview: Color,
    pub good: Color,
    pub bad: Color,
    pub hint: Color,
    pub monochrome: bool,
    pub ascii: bool,
    /// Whether there are shades and half blocks enough to tell things apart without outlines.
    pub rich: bool,
}

impl Theme {
    pub fn new(settings: &Settings, terminal: Abilities) -> Theme {
        let source = match settings.theme {
            ThemeName::Auto if terminal.no_color => {
                include_str!("../../assets/themes/monochrome.toml")
            }
            ThemeName::Auto if terminal.light => include_str!("../../assets/themes/light.toml"),
            ThemeName::Auto | ThemeName::Dark => include_str!("../../assets/themes/dark.toml"),
            ThemeName::Light => include_str!("../../assets/themes/light.toml"),
            ThemeName::HighContrast => include_str!("../../assets/themes/high-contrast.toml"),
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
        let monochrome = palette.is_empty();
        let ascii = settings.glyphs == Glyphs::Ascii
            || (settings.glyphs == Glyphs::Auto && !terminal.unicode);
        Theme {
            paper: color("paper"),
            text: color("text"),
            dim: color("dim"),
            rule: color("rule"),
            key: color("key"),
            selected: color("selected"),
            tiles: [color("tile"), color("other_tile")],
            cursor: color("cursor"),
            cursor_tile: color("cursor_tile"),
            lit_tiles: [color("lit_tile"), color("other_lit_tile")],
            pipe: color("pipe"),
            bore: color("bore"),
            fixed: color("fixed"),
            fixed_tile: color("fixed_tile"),
            rock: color("rock"),
            rock_shade: color("rock_shade"),
            rock_flat: color("rock_flat"),
            water: color("water"),
            front: color("front"),
            preview: color("preview"),
            good: color("good"),
            bad: color("bad"),
            hint: color("hint"),
            monochrome,
            ascii,
            rich: !monochrome && !ascii && depth != Colors::Basic,
        }
    }

    /// The look of the chosen row of a list.
    pub fn selection(&self) -> Style {
        if self.monochrome { Style::new().reversed() } else { Style::new().bg(self.selected) }
    }

    /// Whether cells can be told apart by their checks, or need a dot each.
    pub fn has_checks(&self) -> bool {
        self.tiles[0] != self.tiles[1]
    }
}

/// The ASCII for a glyph that riser draws. Letters, as in a level's name, stay as they are.
pub fn to_ascii(glyph: char) -> char {
    match glyph {
        '─' | '━' | '–' | '—' | '☆' => '-',
        '│' | '┃' => '|',
        '┌' => 'F',
        '┐' => '7',
        '┘' => 'J',
        '└' => 'L',
        '═' => '=',
        '←' | '◀' | '‹' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '→' | '▶' | '›' => '>',
        '★' | '✦' => '*',
        '·' | '…' | '░' | '▁' => '.',
        '▒' | '▂' | '▃' => ':',
        '•' | '∘' | '○' => 'o',
        '✓' => '@',
        '»' => '>',
        '×' => 'x',
        '✕' => 'X',
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '▛' | '▙' => '[',
        '▜' | '▟' => ']',
        '║'..='╬' | '▀'..='▟' => '#',
        '─'..='╿' => '+',
        _ => glyph,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &[(&str, &str)]) -> Abilities {
        Abilities::detect(|name| {
            variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
        })
    }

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
                let checks = [(t.tiles[0], t.tiles[1], 1.2)];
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
    fn the_environment_picks_depth_ground_and_glyphs() {
        assert_eq!(
            detect(&[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")]).colors,
            Colors::True
        );
        assert_eq!(detect(&[("TERM", "screen-256color")]).colors, Colors::Indexed);
        assert_eq!(detect(&[("TERM", "linux")]).colors, Colors::Basic);
        assert!(detect(&[("NO_COLOR", "1")]).no_color && !detect(&[("NO_COLOR", "")]).no_color);
        assert!(
            detect(&[("COLORFGBG", "0;default;15")]).light
                && !detect(&[("COLORFGBG", "15;0")]).light
        );
        assert!(
            detect(&[("LANG", "C.UTF-8")]).unicode && !detect(&[("LANG", "zh_CN.GBK")]).unicode
        );
    }
}
