//! What a screen wants shown of a board, and what that means for each cell.

use std::collections::BTreeSet;
use std::time::Duration;

use super::water::SETTLING;
use crate::formats::picture::Numbering;
use crate::game::play::Slide;
use crate::game::{Recording, Sketch};
use crate::rules::{Board, Cell, Ending, Flow, Pipe, Pos, Race, Side, StreamEnd};

#[derive(Clone, Copy)]
pub enum Water<'a> {
    Off,
    /// As opening the valve would leave it.
    Preview,
    /// `position` is in ticks.
    Running {
        flow: &'a Flow,
        position: f64,
        since_end: Duration,
    },
}

/// The number that each pipe shows.
pub type Labels = Option<Numbering>;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    /// The level's own board, whose pipes are fixed.
    pub fixed: &'a Board,
    /// Cells that differ from this are marked as changed.
    pub before_changes: Option<&'a Board>,
    pub water: Water<'a>,
    pub labels: Labels,
    /// Where the ticks and the arms' colours come from.
    pub race: Option<&'a Race>,
    /// Whether light and dark cells are there to be counted.
    pub shows_colours: bool,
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
            labels: None,
            race: None,
            shows_colours: false,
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
            race: Some(&run.race),
            before_changes: run.before_changes.as_ref(),
            ..Scene::new(run.board(), &run.fixed)
        }
    }

    pub(super) fn ghost(&self, at: Pos) -> Option<Pipe> {
        self.ghost.filter(|&(place, _)| place == at).map(|(_, pipe)| pipe)
    }

    pub(super) fn is_fixed(&self, at: Pos) -> bool {
        self.fixed.get(at).pipe().is_some()
    }

    pub(super) fn is_marked(&self, at: Pos) -> bool {
        self.marks.is_some_and(|marks| marks.contains(&self.board.index(at)))
    }

    pub(super) fn is_changed(&self, at: Pos) -> bool {
        self.before_changes.is_some_and(|before| before.get(at) != self.board.get(at))
    }

    pub(super) fn is_lit(&self, at: Pos) -> bool {
        self.lit.into_iter().chain(self.slide.map(|slide| &slide.lit)).any(|lit| lit.contains(&at))
    }

    pub(super) fn is_dead_end(&self, at: Pos) -> bool {
        let mut sketches =
            self.notes.into_iter().chain(self.slide.into_iter().flat_map(Slide::sketches));
        self.shows_dead_ends
            && self.fixed.is_dead_end(at)
            && sketches.all(|it| it.sides(at).joins == 0)
    }

    /// Whether a run has spilled here, or a supposition breaks here.
    pub(super) fn is_at_fault(&self, at: Pos) -> bool {
        let has_spilled = |flow: &Flow| {
            !flow.delivered()
                && flow.is_late(at)
                && flow.wetted_on(at) < Some(flow.tick())
                && self.joins(at) != self.board.get(at).openings()
        };
        self.finished_run().is_some_and(has_spilled)
            || self.slide.is_some_and(|it| it.broken == Some(at))
    }

    fn finished_run(&self) -> Option<&Flow> {
        let Water::Running { flow, position, .. } = self.water else { return None };
        Some(flow).filter(|flow| flow.outcome().is_some() && position >= flow.tick() as f64)
    }

    /// The race, where all of it is on show: in the preview, and once a run is over.
    fn whole_race(&self) -> Option<&Race> {
        self.race.filter(|_| matches!(self.water, Water::Preview) || self.finished_run().is_some())
    }

    /// The name of the arm that would wet a cell, however late.
    pub(super) fn foreseen_arm(&self, at: Pos) -> Option<usize> {
        Some(self.whole_race()?.arm(at)?.name)
    }

    pub(super) fn tick(&self, at: Pos) -> Option<usize> {
        match self.water {
            Water::Running { flow, .. } if self.whole_race().is_none() => {
                flow.wetted_on(at).filter(|_| self.liquid(at, None).is_some())
            }
            _ => self.race?.tick(at),
        }
    }

    /// The end of a stream that is shown at a cell.
    pub(super) fn end(&self, at: Pos) -> Option<StreamEnd> {
        // An untouched board always leaks at its inlet, whose arrow says more than a mark would.
        let is_untouched = at == self.board.inlet()
            && self.finished_run().is_none()
            && self.board.mouth().is_some_and(|mouth| self.board.get(mouth) == Cell::Empty);
        match self.whole_race() {
            Some(race) => race.end(at).filter(|_| !is_untouched),
            None => self
                .is_at_fault(at)
                .then_some(StreamEnd { at, tick: 0, ending: Ending::Leak, name: 0, timing: None })
                .filter(|_| self.finished_run().is_some()),
        }
    }

    /// The mask of the sides at which a cell is shown to leak.
    pub(super) fn leaks(&self, at: Pos) -> u8 {
        self.end(at).map_or(0, |_| self.board.get(at).openings() & !self.joins(at))
    }

    /// The mask of its openings that a neighbour opens back to.
    pub(super) fn joins(&self, at: Pos) -> u8 {
        Side::mask(|side| self.board.is_joined(at, side))
    }
}
