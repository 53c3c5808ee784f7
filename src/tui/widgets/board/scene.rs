//! What a screen wants shown of a board, and what that means for each cell.

use std::time::Duration;

use ratatui::style::Color;

use super::SETTLING;
use crate::game::Recording;
use crate::rules::{Board, Cell, Flow, Pipe, Pos, Side};
use crate::tui::theme::Theme;

/// How far behind its leading edge the water is bright, in ticks.
const FRONT: f64 = 0.7;
/// How long the shine of a delivery takes to run from inlet to outlet.
const SHINE: Duration = Duration::from_millis(900);

#[derive(Clone, Copy)]
pub enum Water<'a> {
    Off,
    /// Where the water would go.
    Preview(&'a Flow),
    /// A cell that is wetted on tick `t` fills while `position` goes from `t - 1` to `t`.
    Running {
        flow: &'a Flow,
        position: f64,
        since_end: Duration,
    },
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    /// The level's own board, whose pipes are fixed.
    pub fixed: &'a Board,
    pub water: Water<'a>,
    pub cursor: Option<Pos>,
    /// A pipe that is suggested, and shown in place of what is there.
    pub ghost: Option<(Pos, Pipe)>,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, fixed: &'a Board) -> Scene<'a> {
        Scene { board, fixed, water: Water::Off, cursor: None, ghost: None }
    }

    /// A run that has ended and come to rest.
    pub fn of_run(run: &'a Recording) -> Scene<'a> {
        let water =
            Water::Running { flow: &run.flow, position: run.length() as f64, since_end: SETTLING };
        Scene { water, ..Scene::new(run.board(), &run.fixed) }
    }

    pub(super) fn tile(&self, at: Pos) -> Tile {
        let ghost = self.ghost.filter(|&(place, _)| place == at);
        Tile {
            cell: ghost.map_or(self.board.get(at), |(_, pipe)| Cell::Pipe(pipe)),
            check: (at.row + at.col) % 2,
            fixed: self.fixed.get(at).pipe().is_some(),
            cursor: self.cursor == Some(at),
            ghost: ghost.is_some(),
            wetness: if ghost.is_some() { Wetness::Dry } else { self.wetness(at) },
        }
    }

    /// Whether water is shown in a cell, or previewed.
    pub(super) fn has_water(&self, at: Pos) -> bool {
        match self.water {
            Water::Off => false,
            Water::Preview(flow) => flow.wetted_on(at).is_some(),
            Water::Running { flow, position, .. } => {
                flow.wetted_on(at).is_some_and(|tick| position > tick as f64 - 1.0)
            }
        }
    }

    fn wetness(&self, at: Pos) -> Wetness {
        let (flow, position, since_end) = match self.water {
            _ if !self.has_water(at) => return Wetness::Dry,
            Water::Off | Water::Preview(_) => return Wetness::Even(Liquid::Preview),
            Water::Running { flow, position, since_end } => (flow, position, since_end),
        };
        let tick = flow.wetted_on(at).unwrap_or(0);
        let (age, length) = (position - (tick as f64 - 1.0), flow.tick() as f64);
        let bright = if flow.delivered() && position >= length {
            let width = FRONT.max(length / 6.0);
            let newest = (length + width) * (1.0 - since_end.div_duration_f64(SHINE)) - width;
            (newest, newest + width)
        } else {
            (0.0, FRONT)
        };
        if age >= 1.0 && (age < bright.0 || age - 1.0 >= bright.1) {
            return Wetness::Even(Liquid::Water);
        }
        let feeds = |&side: &Side| {
            let next = self.board.neighbour_facing(at, side);
            next.and_then(|next| flow.wetted_on(next)).is_some_and(|theirs| theirs < tick)
        };
        let entries =
            Side::in_mask(self.board.get(at).openings()).filter(feeds).map(Side::bit).sum();
        Wetness::Filling { age, entries, bright }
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
}

impl Liquid {
    pub fn color(self, theme: &Theme) -> Color {
        [theme.preview, theme.water, theme.front][self as usize]
    }
}

pub struct Tile {
    pub cell: Cell,
    /// Which of the two colours of the board's checks it has.
    check: usize,
    pub fixed: bool,
    pub cursor: bool,
    pub ghost: bool,
    wetness: Wetness,
}

impl Tile {
    /// A pipe that is on no board.
    pub fn loose(pipe: Pipe, ghost: bool) -> Tile {
        Tile {
            cell: Cell::Pipe(pipe),
            check: 1,
            fixed: false,
            cursor: false,
            ghost,
            wetness: Wetness::Dry,
        }
    }

    pub fn ground(&self, theme: &Theme) -> Color {
        if self.cursor { theme.cursor_tile } else { theme.tiles[self.check] }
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
