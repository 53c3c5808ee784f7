//! What is inside a pipe, and how it looks with many colours, few or none.

use ratatui::style::{Color, Style};

use crate::rules::Side;
use crate::tui::Theme;

/// What is inside a pipe at one spot, the least striking first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liquid {
    /// Where water is going to be.
    Preview,
    Water,
    /// The water of every other [`Liquid::STRIPE`] ticks, where there is no room for numbers.
    Stripe,
    /// Water coloured by its tick, in a cycle of [`Liquid::LAYERS`].
    Layer(usize),
    Front,
    /// The shine of a run that makes par.
    Gold,
}

impl Liquid {
    pub const STRIPE: usize = 5;
    pub const LAYERS: usize = 4;

    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Liquid::Preview => theme.preview,
            Liquid::Water => theme.water,
            Liquid::Stripe => theme.stripe,
            Liquid::Layer(layer) => [theme.water, theme.good, theme.key, theme.hint][layer],
            Liquid::Front => theme.front,
            Liquid::Gold => theme.gold,
        }
    }

    /// The style of what is written on it.
    pub fn lettering(self, theme: &Theme) -> Style {
        let ink = match self {
            Liquid::Preview if !theme.rich => return Style::new().fg(theme.text).bold(),
            Liquid::Front if theme.monochrome => return Style::new().reversed().underlined(),
            _ if !theme.rich => {
                return Style::new().fg(self.color(theme)).bg(theme.paper).reversed();
            }
            Liquid::Preview => theme.text,
            Liquid::Front | Liquid::Gold => theme.on_bright,
            _ => theme.paper,
        };
        Style::new().fg(ink).bg(self.color(theme))
    }

    /// A character that is full of it. A texture stands in for a colour that the theme lacks.
    pub fn body(self, theme: &Theme) -> (char, Style) {
        let ink = Style::new().fg(self.color(theme));
        let [shade, plain] = match self {
            _ if theme.rich => return (' ', self.lettering(theme)),
            Liquid::Preview => ['▒', ':'],
            Liquid::Stripe | Liquid::Layer(1) => ['▓', '-'],
            _ if !theme.monochrome => ['█', '~'],
            Liquid::Layer(2) => ['▒', ':'],
            Liquid::Layer(3) => ['░', '.'],
            Liquid::Water | Liquid::Layer(_) => ['█', '~'],
            Liquid::Front => return ('•', ink.reversed()),
            Liquid::Gold => return ('★', ink.reversed()),
        };
        match self {
            _ if !theme.ascii => (shade, ink),
            Liquid::Preview => (plain, ink),
            _ => (plain, ink.bg(theme.paper).reversed()),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Wetness {
    Dry,
    /// The same all through, as most wet cells are.
    Even(Liquid),
    Filling {
        /// The ticks since water came to the cell's edge.
        age: f64,
        /// The mask of the sides that it came in by.
        entries: u8,
        /// The ages between which the water is `shine`. Elsewhere it is `settled`.
        bright: (f64, f64),
        shine: Liquid,
        settled: Liquid,
    },
}

impl Wetness {
    /// At `x` and `y` cells from the middle, which is in `arm`. Water runs in along the arms that
    /// it enters by, and from the middle out along the rest.
    pub fn at(self, x: f64, y: f64, arm: Option<Side>) -> Option<Liquid> {
        match self {
            Wetness::Dry => None,
            Wetness::Even(liquid) => Some(liquid),
            Wetness::Filling { age, entries, bright, shine, settled } => {
                let towards = |side: Side| [x, y, -x, -y][side as usize];
                let way_in = match arm {
                    Some(arm) if entries & arm.bit() == 0 => 0.5 + towards(arm),
                    _ => Side::in_mask(entries).map(|side| 0.5 - towards(side)).fold(1.0, f64::min),
                };
                let age = age - way_in;
                let is_bright = (bright.0..bright.1).contains(&age);
                (age >= 0.0).then_some(if is_bright { shine } else { settled })
            }
        }
    }

    pub fn in_middle(self) -> Option<Liquid> {
        self.at(0.0, 0.0, None)
    }

    /// Near the end of an arm.
    pub fn in_arm(self, side: Side) -> Option<Liquid> {
        let [x, y] = [[0.4, 0.0], [0.0, 0.4], [-0.4, 0.0], [0.0, -0.4]][side as usize];
        self.at(x, y, Some(side))
    }
}
