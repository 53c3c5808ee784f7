//! One cell, with all that decides how it looks at any scale.

use ratatui::style::{Color, Style};

use super::liquid::{Liquid, Wetness};
use crate::formats::picture::WET;
use crate::rules::{Cell, EndTiming, Pipe, Side};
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

pub struct Tile {
    pub cell: Cell,
    /// The mask of its openings that a neighbour opens back to.
    pub joins: u8,
    /// Which of the two colours of the board's checks it has.
    pub is_odd: bool,
    /// The checks are there to be counted.
    pub shows_colour: bool,
    pub fixed: bool,
    pub cursor: bool,
    pub is_tool_down: bool,
    pub ghost: bool,
    pub marked: bool,
    pub is_changed: bool,
    pub is_lit: bool,
    pub is_dead_end: bool,
    /// It is joined to the inlet, but the run ends before the water gets there.
    pub is_unreached: bool,
    /// A run has spilled here, or a supposition breaks here.
    pub is_at_fault: bool,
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
            joins: 0,
            is_odd: true,
            shows_colour: false,
            fixed: false,
            cursor: false,
            is_tool_down: false,
            ghost,
            marked: false,
            is_changed: false,
            is_lit: false,
            is_dead_end: false,
            is_unreached: false,
            is_at_fault: false,
            label: None,
            leaks: 0,
            end_timing: None,
            wetness: Wetness::Dry,
        }
    }

    pub fn ground(&self, theme: &Theme) -> Color {
        let check = usize::from(self.is_odd != theme.is_light);
        match self {
            Tile { cursor: true, shows_colour: false, is_lit: false, .. } => theme.cursor_tile,
            _ if !theme.rich => theme.tiles[check],
            Tile { is_at_fault: true, .. } => theme.fault_tile,
            Tile { shows_colour: true, .. } if check == 1 && self.cell != Cell::Rock => {
                theme.shaded_tiles[usize::from(self.is_lit)]
            }
            Tile { is_lit: true, .. } => theme.lit_tiles[check],
            Tile { fixed: true, shows_colour: false, .. } => theme.fixed_tile,
            _ => theme.tiles[check],
        }
    }

    pub fn cursor_ink(&self, theme: &Theme) -> Option<Color> {
        let ink = match self {
            Tile { ghost: true, .. } => theme.hint,
            Tile { is_tool_down: true, .. } => theme.good,
            _ => theme.cursor,
        };
        self.cursor.then_some(ink)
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

    /// The glyph of `pipe` in this tile's weight of line.
    pub fn line(&self, pipe: Pipe, is_heavy: bool, theme: &Theme) -> char {
        const THIN: [char; 7] = ['─', '│', '╭', '╮', '╯', '╰', '┼'];
        const DOUBLE: [char; 7] = ['═', '║', '╔', '╗', '╝', '╚', '╬'];
        const ASCII_DOUBLE: [char; 7] = ['=', 'H', '┌', '┐', '┘', '└', '#'];
        match (theme.ascii, self.fixed) {
            (true, true) => pipe.pick(ASCII_DOUBLE),
            (true, false) => pipe.glyph(),
            (false, true) => pipe.pick(DOUBLE),
            (false, false) => pipe.pick(if is_heavy { WET } else { THIN }),
        }
    }

    /// The style of its number.
    pub fn lettering(&self, theme: &Theme) -> Style {
        match (self.liquid(), self.label) {
            (Some(liquid), _) => liquid.lettering(theme),
            _ if self.is_unreached && theme.monochrome => Style::new().dim(),
            _ if self.is_unreached => Style::new().fg(theme.dim),
            (None, Some(Label::BeforeOutlet(_))) => Style::new().fg(theme.good).bold(),
            _ => Style::new().fg(theme.text).bold(),
        }
    }

    pub fn end_name(&self) -> &'static str {
        if matches!(self.cell, Cell::Inlet(_)) { "IN" } else { "OUT" }
    }

    /// The style of an end that is a solid block, which shines as the water does.
    pub fn end_style(&self, theme: &Theme) -> Style {
        match self.liquid() {
            Some(shine @ (Liquid::Front | Liquid::Gold)) => shine.lettering(theme).bold(),
            _ => Style::new().fg(self.ink(theme)).bg(theme.paper).bold().reversed(),
        }
    }

    /// The arrow of an end, which points the way that the water goes.
    pub fn arrow(&self) -> char {
        let way = match self.cell {
            Cell::Inlet(side) => side,
            Cell::Outlet(side) => side.opposite(),
            _ => return ' ',
        };
        ['▶', '▼', '◀', '▲'][way as usize]
    }

    pub fn is_joined(&self, side: Side) -> bool {
        self.joins & side.bit() != 0
    }

    /// What is in the middle of the pipe.
    pub fn liquid(&self) -> Option<Liquid> {
        self.wetness.in_middle()
    }
}
