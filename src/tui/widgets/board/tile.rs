//! One cell, with all that decides how it looks at any scale.

use ratatui::style::Color;

use crate::game::KnownSides;
use crate::rules::{Cell, EndTiming, Side};
use crate::tui::Theme;

#[derive(Clone, Copy)]
pub enum Label {
    Tick(usize),
    /// For a pipe that is joined to the outlet and not to the water.
    BeforeOutlet(usize),
    Code(u8),
}

impl Label {
    /// In no more than `room` characters. A longer number shows its last digits.
    pub fn text(self, room: usize) -> String {
        let (sign, number) = match self {
            Label::Tick(tick) => ("", tick),
            // The sign gives way before a digit does.
            Label::BeforeOutlet(ticks) if ticks > 0 && ticks.to_string().len() < room => {
                ("-", ticks)
            }
            Label::BeforeOutlet(ticks) => ("", ticks),
            Label::Code(code) => ("", code.into()),
        };
        let digits = number.to_string();
        format!("{sign}{}", &digits[digits.len().saturating_sub(room - sign.len())..])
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
        /// The ages between which water is bright.
        bright: (f64, f64),
    },
}

/// What is inside a pipe at one spot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liquid {
    Preview,
    Water,
    Front,
    /// Water coloured by its tick, in a cycle of [`Liquid::LAYERS`].
    Layer(usize),
}

impl Liquid {
    pub const LAYERS: usize = 4;

    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Liquid::Preview => theme.preview,
            Liquid::Water => theme.water,
            Liquid::Front => theme.front,
            Liquid::Layer(layer) => [theme.water, theme.good, theme.key, theme.hint][layer],
        }
    }

    /// What stands for it where colours are few.
    pub fn texture(self, theme: &Theme) -> char {
        let [unicode, ascii] = match self {
            Liquid::Preview => ['░', ':'],
            Liquid::Water => ['█', '~'],
            Liquid::Front => ['▓', '*'],
            Liquid::Layer(layer) => [['█', '~'], ['▒', ':'], ['▓', '*'], ['░', '.']][layer],
        };
        if theme.ascii { ascii } else { unicode }
    }
}

pub struct Tile {
    pub cell: Cell,
    /// Which of the two colours of the board's checks it has.
    pub is_odd: bool,
    pub fixed: bool,
    pub cursor: bool,
    pub is_tool_down: bool,
    pub ghost: bool,
    pub marked: bool,
    pub is_changed: bool,
    pub is_lit: bool,
    pub known: KnownSides,
    pub is_dead_end: bool,
    pub label: Option<Label>,
    /// The mask of the sides at which it leaks, and how that stands against the outlet.
    pub leaks: u8,
    pub end_timing: Option<EndTiming>,
    pub wetness: Wetness,
}

/// The mark of an open end, and its colour.
pub fn end_mark(timing: Option<EndTiming>, theme: &Theme) -> (char, Color) {
    match timing {
        None | Some(EndTiming::Early(_)) => ('✕', theme.bad),
        Some(EndTiming::InTime) => ('✓', theme.good),
        Some(EndTiming::Late(_)) => ('»', theme.key),
    }
}

impl Tile {
    /// A cell that is on no board.
    pub fn loose(cell: Cell, ghost: bool) -> Tile {
        Tile {
            cell,
            is_odd: true,
            fixed: false,
            cursor: false,
            is_tool_down: false,
            ghost,
            marked: false,
            is_changed: false,
            is_lit: false,
            known: KnownSides::default(),
            is_dead_end: false,
            label: None,
            leaks: 0,
            end_timing: None,
            wetness: Wetness::Dry,
        }
    }

    pub fn ground(&self, theme: &Theme) -> Color {
        let checks = if self.is_lit && theme.rich { theme.lit_tiles } else { theme.tiles };
        checks[usize::from(self.is_odd)]
    }

    pub fn cursor_ink(&self, theme: &Theme) -> Option<Color> {
        let ink = match self {
            Tile { ghost: true, .. } => theme.hint,
            Tile { is_tool_down: true, .. } => theme.good,
            _ => theme.cursor,
        };
        self.cursor.then_some(ink)
    }

    pub fn end_name(&self) -> &'static str {
        if matches!(self.cell, Cell::Inlet(_)) { "IN" } else { "OUT" }
    }

    /// The colour of the thing itself, apart from any water in it.
    pub fn ink(&self, theme: &Theme) -> Color {
        match self.cell {
            _ if self.ghost => theme.hint,
            Cell::Empty => theme.rule,
            Cell::Rock => theme.rock,
            Cell::Inlet(_) => theme.water,
            Cell::Outlet(_) => theme.good,
            Cell::Pipe(_) if self.fixed => theme.fixed,
            Cell::Pipe(_) if self.is_changed => theme.hint,
            Cell::Pipe(_) if self.marked => theme.text,
            Cell::Pipe(_) => theme.pipe,
        }
    }

    /// The arrow of an end, which points the way that the water goes.
    pub fn arrow(&self) -> Option<char> {
        let way = match self.cell {
            Cell::Inlet(side) => side,
            Cell::Outlet(side) => side.opposite(),
            _ => return None,
        };
        Some(['▶', '▼', '◀', '▲'][way as usize])
    }

    /// Whether its leaks are those of real water, and not of the preview.
    pub fn has_spilled(&self) -> bool {
        self.end_timing.is_none() && self.liquid() > Some(Liquid::Preview)
    }

    /// What is in the middle of the pipe.
    pub fn liquid(&self) -> Option<Liquid> {
        self.liquid_at(0.0, 0.0, None)
    }

    /// Whether a pixel is inside the pipe, and if so what is in it. The cell is `size` pixels
    /// square, and `inset` of them lie between its edge and the pipe's bore.
    pub fn pixel(&self, x: u16, y: u16, size: u16, inset: u16) -> Option<Option<Liquid>> {
        let part = |at: u16, low: Side, high: Side| {
            (at < inset).then_some(low).or((at >= size - inset).then_some(high))
        };
        let arm = match (part(x, Side::West, Side::East), part(y, Side::North, Side::South)) {
            (None, None) => None,
            (Some(arm), None) | (None, Some(arm)) if self.cell.opens(arm) => Some(arm),
            _ => return None,
        };
        let from_middle = |at: u16| (f64::from(at) + 0.5) / f64::from(size) - 0.5;
        Some(self.liquid_at(from_middle(x), from_middle(y), arm))
    }

    /// Water runs in along the arms that it enters by, and from the middle out along the rest.
    fn liquid_at(&self, x: f64, y: f64, arm: Option<Side>) -> Option<Liquid> {
        let (age, entries, bright) = match self.wetness {
            Wetness::Dry => return None,
            Wetness::Even(liquid) => return Some(liquid),
            Wetness::Filling { age, entries, bright } => (age, entries, bright),
        };
        let towards = |side: Side| [x, y, -x, -y][side as usize];
        let way_in = match arm {
            Some(arm) if entries & arm.bit() == 0 => 0.5 + towards(arm),
            _ => Side::in_mask(entries).map(|entry| 0.5 - towards(entry)).fold(1.0, f64::min),
        };
        let age = age - way_in;
        (age >= 0.0).then_some(if (bright.0..bright.1).contains(&age) {
            Liquid::Front
        } else {
            Liquid::Water
        })
    }
}
