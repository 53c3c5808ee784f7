//! Stepping through the argument that leads from a bare level to a solution.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use super::waiting::Waiting;
use crate::game::Puzzle;
use crate::reasoner::{Argument, Sketch, Technique, settled_by};
use crate::rules::{Pos, Solution, Timing};
use crate::tui::action::Action;
use crate::tui::areas::take_rows;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::within;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{BoardView, Labels, Panel, Scene, Water};
use crate::tui::widgets::gauges;
use crate::words::counted;

/// After this the argument chooses where it would have supposed.
const SUPPOSING_TIME: Duration = Duration::from_secs(3);

pub struct Walkthrough {
    puzzle: Arc<Puzzle>,
    solution: Solution,
    argument: Argument,
    /// The player's pipes that the solution does not keep.
    changed: BTreeSet<Pos>,
    /// The step on show. One past the last is the finished board.
    place: usize,
    view: BoardView,
}

impl Walkthrough {
    pub fn open(
        puzzle: Arc<Puzzle>,
        solution: Solution,
        changed: BTreeSet<Pos>,
        context: &Context,
    ) -> Nav {
        let argue = move || {
            let argument =
                Argument::new(&puzzle.level, &solution, &within(SUPPOSING_TIME, &|| false));
            let mut view = BoardView::at_mouth(solution.board());
            if Timing::of(solution.board()).splits() {
                view.usual_labels = Labels::Ticks;
            }
            Walkthrough { puzzle, solution, argument, changed, place: 0, view }
        };
        Nav::push(Waiting::new("Reasoning it out…", context, argue, |screen, _| {
            Nav::replace(screen)
        }))
    }

    /// Whether a place is worth stopping at for someone who can follow forced openings.
    fn is_idea(&self, place: usize) -> bool {
        self.argument.steps.get(place).is_none_or(|step| step.technique != Technique::ForcedOpening)
    }

    /// The pipes that a free level starts with are no part of the argument.
    fn ending(&self) -> String {
        let verdict = match self.argument.choices() {
            0 => "That is the only solution, and it took no guess.".to_owned(),
            choices => format!("That is a solution. It took {}.", counted(choices, "choice")),
        };
        let changed =
            if self.changed.is_empty() { "" } else { "\nLit cells differ from your board." };
        verdict + changed
    }
}

impl Screen for Walkthrough {
    fn heading(&self) -> [String; 2] {
        ["Reasoning".to_owned(), self.puzzle.level.name.clone()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let own = [
            Binding::new(Action::RIGHT, "step"),
            Binding::new(Action::LEFT, "step back"),
            Binding::new(Action::DOWN, "next idea"),
            Binding::new(Action::UP, "idea before"),
            Binding::quiet(Action::Step, "step"),
            Binding::quiet(Action::Confirm, "step"),
            Binding::quiet(Action::First, "rewind"),
            Binding::new(Action::Last, "finish"),
        ];
        own.into_iter().chain(self.view.bindings()).collect()
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        let (place, end) = (self.place, self.argument.steps.len());
        self.place = match input {
            Input::Action(Action::RIGHT | Action::Step | Action::Confirm) => end.min(place + 1),
            Input::Action(Action::LEFT) => place.saturating_sub(1),
            Input::Action(Action::DOWN) => {
                (place + 1..end).find(|&next| self.is_idea(next)).unwrap_or(end)
            }
            Input::Action(Action::UP) => (0..place).rfind(|&next| self.is_idea(next)).unwrap_or(0),
            Input::Action(Action::First) => 0,
            Input::Action(Action::Last) => end,
            _ => {
                self.view.handle(&input);
                return Nav::Stay;
            }
        };
        let step = self.argument.steps.get(self.place);
        self.view.focus =
            step.and_then(|step| step.subjects.first().copied()).unwrap_or(self.view.focus);
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Rect, _: &Context) {
        let (theme, steps, fixed) = (canvas.theme, &self.argument.steps, &self.puzzle.level.board);
        let (step, taken) = (steps.get(self.place), &steps[..steps.len().min(self.place + 1)]);
        let board = settled_by(taken, self.puzzle.level.untouched(), self.solution.board());
        // In a turn puzzle every cell has a pipe, so the settled ones are marked.
        let is_marked = step.is_some() && !self.puzzle.level.limits.is_free();
        let settled = taken
            .iter()
            .flat_map(|step| &step.settled)
            .filter(|&&at| is_marked && self.puzzle.level.is_free(at));
        let marks = settled.map(|&at| board.index(at)).collect();
        let lit =
            step.map_or_else(|| self.changed.clone(), |step| step.cells.iter().copied().collect());
        let (sketch, timing) = (Sketch::of(taken, fixed).counting(step), Timing::of(&board));
        let scene = Scene {
            water: if step.is_some() { Water::Off } else { Water::Preview(&timing) },
            timing: Some(&timing),
            marks: Some(&marks),
            lit: Some(&lit),
            sketch: Some(&sketch),
            ..Scene::new(&board, fixed)
        };
        let Panel { mut area, compact } = self.view.draw(canvas, &scene);
        let title = step.map_or("Solved", |step| step.technique.title());
        let count = format!("{}/{}", taken.len(), steps.len());
        gauges::pair(canvas, &mut area, title.fg(theme.hint).bold(), count.fg(theme.dim));
        if !compact {
            gauges::bar(canvas, &mut area, taken.len(), steps.len());
            take_rows(&mut area, 1);
        }
        canvas.text(
            &mut area,
            &step.map_or_else(|| self.ending(), |step| step.text.clone()),
            theme.text,
        );
        if !compact && step.is_some() {
            take_rows(&mut area, 1);
            canvas.text(
                &mut area,
                "Cells are (row,column). A stub is a known join, × is a side with none, and -3 is three ticks before OUT.",
                theme.dim,
            );
        }
    }
}
