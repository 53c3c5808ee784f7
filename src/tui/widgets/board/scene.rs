//! What a screen wants shown of a board, and what that means for each cell.

use std::collections::BTreeSet;
use std::time::Duration;

use super::effects::{self, SETTLING};
use super::liquid::{Liquid, Wetness};
use super::scale::Scale;
use super::tile::{Label, Tile};
use crate::formats::picture::Numbering;
use crate::game::play::{Slide, Stage};
use crate::game::{Recording, Sketch};
use crate::rules::{Board, Cell, EndTiming, Flow, Pipe, Pos, Side, Timing};

/// How far behind its leading edge the water is bright, in ticks.
const FRONT: f64 = 0.7;
/// How far from the cursor the smallest cells show their ticks. All of them would be a wall of
/// digits.
const NUMBERED_REACH: usize = 2;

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

impl From<Numbering> for Labels {
    fn from(numbering: Numbering) -> Labels {
        match numbering {
            Numbering::Ticks => Labels::Ticks,
            Numbering::Codes => Labels::Codes,
        }
    }
}

impl Labels {
    pub fn next(self) -> Labels {
        [Labels::Ticks, Labels::Codes, Labels::None][self as usize]
    }

    /// Whether the water shows its ticks as stripes, for want of room for numbers.
    pub(super) fn are_stripes_at(self, scale: Scale) -> bool {
        self == Labels::Ticks && scale <= Scale::Tiny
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
    /// Whether the pipes that the next tick wets are shown.
    pub shows_next: bool,
    /// Whether the run's delivery is one of par.
    pub makes_par: bool,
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
    /// The joins and walls that are noted already.
    pub notes: Option<&'a Sketch>,
    /// The step of an argument that is on show.
    pub slide: Option<&'a Slide>,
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
            shows_next: false,
            makes_par: false,
            marks: None,
            shows_dead_ends: false,
            is_tool_down: false,
            cursor: None,
            ghost: None,
            lit: None,
            notes: None,
            slide: None,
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
        let Stage { puzzle, board, notes, marks, slide } = stage;
        Scene {
            notes: Some(notes),
            slide: Some(slide),
            marks: Some(marks),
            ..Scene::new(board, &puzzle.level.board)
        }
    }

    pub(super) fn tile(&self, at: Pos, scale: Scale) -> Tile {
        let ghost = self.ghost.filter(|&(place, _)| place == at);
        let cell = ghost.map_or(self.board.get(at), |(_, pipe)| Cell::Pipe(pipe));
        let is_cursor = self.cursor == Some(at);
        let plain = Tile {
            is_odd: self.board.is_odd(at),
            shows_colour: self.slide.is_some_and(|slide| slide.shows_colours),
            fixed: self.fixed.get(at).pipe().is_some(),
            cursor: is_cursor,
            is_tool_down: is_cursor && self.is_tool_down,
            ..Tile::loose(cell, ghost.is_some())
        };
        if plain.ghost {
            return plain;
        }
        let mut lights = self.lit.into_iter().chain(self.slide.map(|slide| &slide.lit));
        let (leaks, end_timing) = (self.leaks(at), self.end_timing(at));
        let has_spilled =
            matches!(self.water, Water::Running { .. }) && leaks != 0 && end_timing.is_none();
        Tile {
            joins: self.joins(at),
            marked: self.marks.is_some_and(|marks| marks.contains(&self.board.index(at))),
            is_changed: self.before_changes.is_some_and(|before| before.get(at) != cell),
            is_lit: lights.any(|lit| lit.contains(&at)),
            is_dead_end: self.shows_dead_ends
                && cell == Cell::Empty
                && self.fixed.is_dead_end(at)
                && !self.has_drawn_join(at),
            is_unreached: self.is_unreached(at),
            is_at_fault: has_spilled || self.slide.is_some_and(|slide| slide.broken == Some(at)),
            label: self.label(at, scale),
            leaks,
            end_timing,
            wetness: self.wetness(at, scale),
            ..plain
        }
    }

    fn has_drawn_join(&self, at: Pos) -> bool {
        let of_slide = self.slide.into_iter().flat_map(Slide::sketches);
        self.notes.into_iter().chain(of_slide).any(|sketch| sketch.sides(at).joins != 0)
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
            // An untouched board always leaks at its inlet, whose arrow says more than a mark
            // would.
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
        if is_open_end { self.board.get(at).openings() & !self.joins(at) } else { 0 }
    }

    fn joins(&self, at: Pos) -> u8 {
        let openings = Side::in_mask(self.board.get(at).openings());
        openings.filter(|&side| self.board.is_joined(at, side)).map(Side::bit).sum()
    }

    fn is_unreached(&self, at: Pos) -> bool {
        let timing =
            if let Water::Preview(timing) = self.water { Some(timing) } else { self.timing };
        timing.is_some_and(|timing| timing.tick(at) > Some(timing.last_tick()))
    }

    fn end_timing(&self, at: Pos) -> Option<EndTiming> {
        match self.water {
            Water::Preview(timing) if self.leaks(at) != 0 => timing.open_end(at)?.timing,
            Water::Running { flow, .. } if flow.delivered() => Some(EndTiming::InTime),
            _ => None,
        }
    }

    fn label(&self, at: Pos, scale: Scale) -> Option<Label> {
        let cell = self.board.get(at);
        let is_near = self.cursor.is_some_and(|cursor| cursor.distance(at) <= NUMBERED_REACH);
        let has_room = scale > Scale::Tiny || is_near;
        // Along thin lines, minus signs would pass for pipe. The count matters most at the ends.
        let is_end = self.joins(at) != cell.openings() || at.distance(self.board.outlet()) == 1;
        let counts_back = scale > Scale::Small || is_end || self.cursor == Some(at);
        match self.labels {
            Labels::Codes if cell.openings() != 0 => Some(Label::Code(cell.code())),
            Labels::Ticks if cell.pipe().is_some() && has_room => {
                let tick =
                    self.water_tick(at).or(self.next_tick(at)).or_else(|| self.timing?.tick(at));
                let timing = self.timing.filter(|_| counts_back);
                tick.map(Label::Tick)
                    .or_else(|| timing?.ticks_before_outlet(at).map(Label::BeforeOutlet))
            }
            _ => None,
        }
    }

    /// The tick of a cell that is shown to be among the next.
    fn next_tick(&self, at: Pos) -> Option<usize> {
        let Water::Running { flow, position, .. } = self.water else { return None };
        flow.wetted_on(at).filter(|&tick| self.shows_next && tick as f64 == position + 1.0)
    }

    pub(super) fn wetness(&self, at: Pos, scale: Scale) -> Wetness {
        match (self.water, self.water_tick(at)) {
            (Water::Running { flow, position, since_end }, Some(tick)) => {
                let has_arrived = flow.delivered() && position >= flow.tick() as f64;
                let (shine, bright) = match has_arrived {
                    true => effects::shine(flow.tick(), since_end, self.makes_par),
                    false => (Liquid::Front, (0.0, FRONT)),
                };
                let (age, settled) = (position - (tick as f64 - 1.0), self.settled(tick, scale));
                if age >= 1.0 && (age < bright.0 || age - 1.0 >= bright.1) {
                    return Wetness::Even(settled);
                }
                Wetness::Filling { age, entries: self.entries(flow, at), bright, shine, settled }
            }
            (_, Some(_)) if !self.is_unreached(at) => Wetness::Even(Liquid::Preview),
            _ if self.next_tick(at).is_some() => Wetness::Even(Liquid::Preview),
            _ => Wetness::Dry,
        }
    }

    /// The water of a tick, once the front has passed.
    fn settled(&self, tick: usize, scale: Scale) -> Liquid {
        let is_striped = self.labels.are_stripes_at(scale);
        match tick {
            _ if self.by_layer => Liquid::Layer(tick % Liquid::LAYERS),
            _ if is_striped && tick / Liquid::STRIPE % 2 == 1 => Liquid::Stripe,
            _ => Liquid::Water,
        }
    }

    /// The mask of the sides that water comes into a cell by.
    fn entries(&self, flow: &Flow, at: Pos) -> u8 {
        let feeds = |&side: &Side| {
            let theirs =
                self.board.neighbour_facing(at, side).and_then(|next| flow.wetted_on(next));
            theirs.is_some() && theirs < flow.wetted_on(at)
        };
        Side::in_mask(self.board.get(at).openings()).filter(feeds).map(Side::bit).sum()
    }
}
