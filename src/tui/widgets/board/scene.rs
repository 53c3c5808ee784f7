//! What a screen wants shown of a board, and what that means for each cell.

use std::collections::BTreeSet;
use std::time::Duration;

use super::SETTLING;
use super::tile::{Label, Liquid, Tile, Wetness};
use crate::game::{Recording, Sketch, Stage};
use crate::rules::{Board, Cell, EndTiming, Flow, Pipe, Pos, Side, Timing};

/// How far behind its leading edge the water is bright, in ticks.
const FRONT: f64 = 0.7;
/// How long the shine of a delivery takes to run from inlet to outlet.
const SHINE: Duration = Duration::from_millis(900);

#[derive(Clone, Copy)]
pub enum Water<'a> {
    Off,
    /// Where the water would go, if no spill stopped it.
    Preview(&'a Timing),
    /// A cell that is wetted on tick `t` fills while `position` goes from `t - 1` to `t`.
    Running {
        flow: &'a Flow,
        position: f64,
        since_end: Duration,
    },
}

/// The number that each pipe shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    #[default]
    None,
    Ticks,
    Codes,
}

impl Labels {
    pub fn next(self) -> Labels {
        [Labels::Ticks, Labels::Codes, Labels::None][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    /// The level's own board, whose pipes are fixed.
    pub fixed: &'a Board,
    /// Cells that differ from this are marked as changed.
    pub before_changes: Option<&'a Board>,
    pub water: Water<'a>,
    pub labels: Labels,
    /// Where ticks come from while no water is shown.
    pub timing: Option<&'a Timing>,
    /// Whether each tick's water has a colour of its own.
    pub by_layer: bool,
    /// The indices of the cells that have a pencil mark.
    pub marks: Option<&'a BTreeSet<usize>>,
    /// Whether the board is there to be built on, so that its dead ends matter.
    pub shows_dead_ends: bool,
    pub cursor: Option<Pos>,
    /// Whether the arrows change the board, and not just the cursor.
    pub is_tool_down: bool,
    /// A pipe that is suggested, and shown in place of what is there.
    pub ghost: Option<(Pos, Pipe)>,
    /// The cells that the words beside the board are about.
    pub lit: Option<&'a BTreeSet<Pos>>,
    /// What reasoning has shown of cells that have no pipe yet.
    pub sketch: Option<&'a Sketch>,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, fixed: &'a Board) -> Scene<'a> {
        Scene {
            board,
            fixed,
            before_changes: None,
            water: Water::Off,
            labels: Labels::None,
            timing: None,
            by_layer: false,
            marks: None,
            shows_dead_ends: false,
            is_tool_down: false,
            cursor: None,
            ghost: None,
            lit: None,
            sketch: None,
        }
    }

    /// A run that has ended and come to rest.
    pub fn of_run(run: &'a Recording) -> Scene<'a> {
        let water =
            Water::Running { flow: &run.flow, position: run.length() as f64, since_end: SETTLING };
        Scene {
            water,
            before_changes: run.before_changes.as_ref(),
            ..Scene::new(run.board(), &run.fixed)
        }
    }

    pub fn of_stage(stage: &'a Stage) -> Scene<'a> {
        let Stage { puzzle, board, sketch, lit, marks } = stage;
        Scene {
            lit: Some(lit),
            sketch: Some(sketch),
            marks: Some(marks),
            ..Scene::new(board, &puzzle.level.board)
        }
    }

    pub(super) fn tile(&self, at: Pos) -> Tile {
        let ghost = self.ghost.filter(|&(place, _)| place == at);
        let cell = ghost.map_or(self.board.get(at), |(_, pipe)| Cell::Pipe(pipe));
        let is_cursor = self.cursor == Some(at);
        let plain = Tile {
            is_odd: self.board.is_odd(at),
            fixed: self.fixed.get(at).pipe().is_some(),
            cursor: is_cursor,
            is_tool_down: is_cursor && self.is_tool_down,
            ..Tile::loose(cell, ghost.is_some())
        };
        if plain.ghost {
            return plain;
        }
        let sketch = self.sketch.filter(|_| cell == Cell::Empty);
        Tile {
            marked: self.marks.is_some_and(|marks| marks.contains(&self.board.index(at)))
                || sketch.is_some_and(|sketch| sketch.is_dry(at)),
            is_changed: self.before_changes.is_some_and(|before| before.get(at) != cell),
            is_lit: self.lit.is_some_and(|lit| lit.contains(&at)),
            known: sketch
                .filter(|sketch| !sketch.is_dry(at))
                .map(|sketch| sketch.sides(at))
                .unwrap_or_default(),
            is_dead_end: self.shows_dead_ends && cell == Cell::Empty && self.fixed.is_dead_end(at),
            label: self.label(at),
            leaks: self.leaks(at),
            end_timing: self.end_timing(at),
            wetness: self.wetness(at),
            ..plain
        }
    }

    /// The tick of a cell in which water is shown, or previewed.
    pub fn water_tick(&self, at: Pos) -> Option<usize> {
        match self.water {
            Water::Off => None,
            Water::Preview(timing) => timing.tick(at),
            Water::Running { flow, position, .. } => {
                flow.wetted_on(at).filter(|&tick| position > tick as f64 - 1.0)
            }
        }
    }

    /// The cells at which the water spills, or would.
    pub(super) fn spilling_cells(&self) -> Vec<Pos> {
        match self.water {
            Water::Preview(timing) => {
                let spilling = timing
                    .open_ends()
                    .iter()
                    .filter(|end| matches!(end.timing, None | Some(EndTiming::Early(_))));
                spilling.map(|end| end.at).collect()
            }
            // A replay's map shows from the start where to look.
            Water::Running { flow, .. } => flow.spills().iter().map(|spill| spill.at).collect(),
            Water::Off => Vec::new(),
        }
    }

    /// The mask of the sides at which a cell is shown to leak.
    fn leaks(&self, at: Pos) -> u8 {
        let is_open_end = match self.water {
            Water::Off => false,
            // An untouched board always leaks at its inlet, whose arrow says more than a mark would.
            Water::Preview(_)
                if at == self.board.inlet()
                    && self
                        .board
                        .mouth()
                        .is_some_and(|mouth| self.board.get(mouth) == Cell::Empty) =>
            {
                false
            }
            Water::Preview(timing) => timing.tick(at).is_some(),
            Water::Running { flow, position, .. } => {
                let has_ended = flow.outcome().is_some() && position >= flow.tick() as f64;
                has_ended && flow.wetted_on(at).is_some_and(|tick| tick + 1 == flow.tick())
            }
        };
        let openings = if is_open_end { self.board.get(at).openings() } else { 0 };
        Side::in_mask(openings).filter(|&side| !self.board.is_joined(at, side)).map(Side::bit).sum()
    }

    fn end_timing(&self, at: Pos) -> Option<EndTiming> {
        match self.water {
            Water::Preview(timing) if self.leaks(at) != 0 => timing.open_end(at)?.timing,
            Water::Running { flow, .. } if flow.delivered() => Some(EndTiming::InTime),
            _ => None,
        }
    }

    fn label(&self, at: Pos) -> Option<Label> {
        let cell = self.board.get(at);
        let counted = self.sketch.and_then(|sketch| sketch.ticks_before_outlet(at));
        match self.labels {
            _ if counted.is_some() && !cell.is_end() => counted.map(Label::BeforeOutlet),
            Labels::Codes if cell.openings() != 0 => Some(Label::Code(cell.code())),
            Labels::Ticks if cell.pipe().is_some() => {
                let tick = self.water_tick(at).or_else(|| self.timing?.tick(at));
                tick.map(Label::Tick)
                    .or_else(|| self.timing?.ticks_before_outlet(at).map(Label::BeforeOutlet))
            }
            _ => None,
        }
    }

    fn wetness(&self, at: Pos) -> Wetness {
        let Some(tick) = self.water_tick(at) else { return Wetness::Dry };
        let (flow, position, since_end) = match self.water {
            Water::Preview(timing) if timing.outlet_tick().is_some_and(|finish| tick > finish) => {
                return Wetness::Dry;
            }
            Water::Off | Water::Preview(_) => return Wetness::Even(Liquid::Preview),
            Water::Running { .. } if self.by_layer => {
                return Wetness::Even(Liquid::Layer(tick % Liquid::LAYERS));
            }
            Water::Running { flow, position, since_end } => (flow, position, since_end),
        };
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
