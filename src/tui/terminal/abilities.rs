//! What the environment says that the terminal can show.

use crate::store::settings::Colors;

/// These have true colour, and ssh passes on their `TERM` but not their `COLORTERM`.
const TRUE_COLOR_TERMS: [&str; 7] =
    ["direct", "kitty", "alacritty", "foot", "ghostty", "wezterm", "contour"];

#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    pub colors: Colors,
    pub no_color: bool,
    pub light: bool,
    pub unicode: bool,
    /// The Linux console has few glyphs, and no bright backgrounds.
    pub is_console: bool,
    /// tmux and GNU screen hold Esc back, and send it with the next key as if that had Alt.
    pub delays_esc: bool,
    pub is_gnu_screen: bool,
}

impl Abilities {
    /// For recordings, which are watched on some other terminal.
    pub const FULL: Abilities = Abilities {
        colors: Colors::True,
        no_color: false,
        light: false,
        unicode: true,
        is_console: false,
        delays_esc: false,
        is_gnu_screen: false,
    };

    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Abilities {
        let set = |name: &str| {
            variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
        };
        let term = set("TERM").unwrap_or_default();
        let claims_true = matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || TRUE_COLOR_TERMS.iter().any(|name| term.contains(name))
            || set("WT_SESSION").is_some()
            // Every console of Windows 10 has it, and none says so.
            || cfg!(windows) && term.is_empty();
        // GNU screen inherits such claims, and garbles the colours.
        let is_screen = set("STY").is_some() || term.starts_with("screen") && set("TMUX").is_none();
        let is_console = term.starts_with("linux");
        let colors = match term.contains("256") {
            _ if claims_true && !is_screen && !is_console => Colors::True,
            true => Colors::Indexed,
            false => Colors::Basic,
        };
        let background =
            set("COLORFGBG").and_then(|both| both.rsplit(';').next()?.parse::<u8>().ok());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Abilities {
            colors,
            no_color: set("NO_COLOR").is_some()
                || ["dumb", "vt100", "vt220"].contains(&term.as_str()),
            light: matches!(background, Some(7 | 15)),
            // No locale at all is more often a container, or Windows, than an old terminal.
            unicode: locale.is_none_or(|locale| locale.contains("utf")),
            is_console,
            delays_esc: is_screen || term.starts_with("tmux") || set("TMUX").is_some(),
            is_gnu_screen: is_screen,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &str) -> Abilities {
        Abilities::detect(|name| {
            variables
                .split(' ')
                .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        })
    }

    #[test]
    fn colours_go_as_deep_as_the_terminal_really_does() {
        for (variables, colors) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Colors::True),
            ("TERM=xterm-kitty", Colors::True),
            ("TERM=foot", Colors::True),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=1", Colors::True),
            ("TERM=screen.xterm-256color COLORTERM=truecolor STY=1", Colors::Indexed),
            ("TERM=screen COLORTERM=truecolor", Colors::Basic),
            ("TERM=linux", Colors::Basic),
        ] {
            assert_eq!(detect(variables).colors, colors, "{variables}");
        }
        assert!(detect("NO_COLOR=1").no_color && !detect("NO_COLOR=").no_color);
        assert!(detect("COLORFGBG=0;default;15").light && !detect("COLORFGBG=15;0").light);
    }

    #[test]
    fn only_a_locale_that_says_so_is_unicode() {
        for locale in ["LANG=C.UTF-8", "LC_CTYPE=UTF-8", "LANG=de_DE.utf8@euro", ""] {
            assert!(detect(locale).unicode, "{locale}");
        }
        for locale in ["LANG=zh_CN", "LANG=de_DE@euro", "LANG=zh_CN.GBK", "LC_ALL=C LANG=C.UTF-8"] {
            assert!(!detect(locale).unicode, "{locale}");
        }
    }
}
